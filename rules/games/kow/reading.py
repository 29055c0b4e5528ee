"""Reading the names and numbers of each `/kow` command into an action, or a plain roll."""

import re

from rules.armies.army import Faults, Unreadable
from rules.engine.action import Action, Roll
from rules.engine.combatants import acting_side, find_combatant, find_opponents, label
from rules.games.kow import charges, nerve, order_list, shooting
from rules.games.kow.attack_modifiers import Circumstances, Kind
from rules.games.kow.attacks import PlainAttack
from rules.games.kow.combat import Numbers
from rules.games.kow.command import RollCommand, RollCommands, exemption, unordered
from rules.games.kow.command_dice import Conditions, PlainCommand, PlainCommands
from rules.games.kow.melee import Strike
from rules.games.kow.nerve import Inspire, NerveTest, PlainNerve, Rally, RollNerve, RollNerveDue
from rules.games.kow.profiles import typed_nerve
from rules.games.kow.regrouping import Regroup, Way
from rules.games.kow.sequence import BeginBattle, JumpToTurn, PlainEndCheck
from rules.games.kow.shooting import Shoot
from rules.games.kow.special_rules import Traits, with_typed
from rules.games.kow.state import KowAsker, KowGame, KowUnit
from rules.model.battle import Who
from rules.model.colours import Colour, enemy_of
from rules.model.lookup import find_side, find_unit
from rules.model.refusal import Advice, Refusal
from rules.model.words import fold, quoted


def first(asker: KowAsker, side: str) -> Action:
    return BeginBattle(find_side(asker.battle, side).colour)


def command(
    asker: KowAsker,
    unit: str | None = None,
    leader: str | None = None,
    *,
    conditions: Conditions,
    colour: Colour | None = None,
    hand_rolled: bool = False,
) -> Action | Roll:
    if not asker.in_battle:
        return PlainCommands((_plain_command(asker, unit, leader, conditions),))
    test = _command(asker, unit, leader, conditions, colour)
    if hand_rolled and test.unit and not asker.odds_only:
        tested = asker.battle.unit(test.unit)
        if reason := exemption(asker.battle, tested):
            cause = f"No test is needed: {tested.who} is {reason}, and moves itself freely."
            raise Refusal(cause, Advice("another unit"))
    return test


def orders(asker: KowAsker, typed: str) -> Action | Roll:
    """Read a list of command tests. If any entry cannot be read, refuse them all and say which."""
    known: list[Who] = []
    if asker.in_battle:
        known = [*(unit.who for unit in asker.battle.units), *unordered(asker.battle)]
    names = {fold(name) for who in known for name in (who.id, who.name) if name}
    faults, tests, plain_tests = Faults(order_list.EXAMPLE), [], []
    for number, text in enumerate(order_list.split_entries(typed), 1):
        with faults.at(f"Order {number}", text):
            entry = order_list.read_entry(text, names)
            if not asker.in_battle:
                plain_tests.append(_plain_command(asker, entry.unit, None, entry.conditions))
                continue
            try:
                tests.append(_command(asker, entry.unit, entry.leader, entry.conditions))
            except Refusal as refusal:
                raise Unreadable(f"{refusal.cause} {', '.join(refusal.details)}".strip()) from None
    faults.refuse_any(len(tests) + len(plain_tests))
    return RollCommands(tuple(tests)) if tests else PlainCommands(tuple(plain_tests))


def attack(
    asker: KowAsker,
    kind: Kind,
    attacker: str | None = None,
    target: str | None = None,
    *,
    typed: Numbers,
    how: Circumstances,
) -> Action | Roll:
    one, other = find_opponents(asker, attacker, target)
    with_typed(Traits(), typed.rules)  # refuses a rule that it cannot read
    if not (one.unit or other.unit):
        plain = PlainAttack(kind, typed, how, one.who, other.who, asker.in_battle)
        if (lack := plain.combat(asker.tables).lacks_a_number()) and lack.refusal:
            raise lack.refusal
        return plain
    target_id = other.owner
    if one.unit and not target and (usual := _usual_target(asker.game, one.unit, kind)):
        target_id = usual.id
    name = next((each.who.name for each in (one, other) if each.who and not each.unit), "")
    action = Shoot if kind == "shoot" else Strike
    return action(one.owner, target_id, how, typed, name)


def nerve_test(
    asker: KowAsker,
    unit: str | None = None,
    values: str | None = None,
    damage: int | None = None,
    inspired: bool | None = None,
    rules: str | None = None,
    rallied: int | None = None,
) -> Action | Roll:
    if asker.near_battle and not (unit or values or rules or rallied) and damage is None:
        return RollNerveDue(inspired)
    tested = find_combatant(asker, unit, "target")
    typed, traits = typed_nerve(values) if values else None, with_typed(Traits(), rules)
    if tested.unit:
        return RollNerve(tested.unit.id, typed, damage, inspired, rules, rallied)
    if typed is None:
        give = f"{quoted(tested.who.name)} is on no roster here, so give" if tested.who else "Give"
        raise Refusal(f"{give} its Nerve and its damage.", nerve.EXAMPLE)
    inspired = traits.has("inspires within") if inspired is None else inspired
    brutal = traits.highest("enemy nerve roll", asker.tables)
    rallied = min(rallied or 0, asker.tables.most_rallying)
    test = NerveTest(typed, damage or 0, brutal, inspired, rallied)
    return PlainNerve(tested.who, test, traits.has("heals when steady"))


def inspire(asker: KowAsker, typed: str, inspired: bool | None = None) -> Action:
    return Inspire(_awaiting_its_test(asker, typed), inspired)


def rally(asker: KowAsker, typed: str, amount: int | None = None) -> Action:
    return Rally(_awaiting_its_test(asker, typed), amount=amount)


def _awaiting_its_test(asker: KowAsker, typed: str) -> str:
    unit = find_combatant(asker, typed, "target").unit
    if unit is None:
        cause = f"{quoted(typed)} is not waiting for a Nerve test."
        raise Refusal(cause, f"{nerve.EXAMPLE} inspired:True")
    unit_id: str = unit.id
    return unit_id


def regroup(asker: KowAsker, unit: str, way: Way, facing: str | None = None) -> Action:
    """Read a regroup. `facing` is a bearing or a unit."""
    own = find_unit(asker.battle.units, unit, asker.own_sides)
    if facing is None:
        return Regroup(own.id, way)
    if way != "pivot":
        raise Refusal("A unit pivots or moves as it regroups, and not both.", "way:pivot")
    if bearing := re.fullmatch(r"([0-9]{1,3})°?", fold(facing)):
        return Regroup(own.id, way, bearing=int(bearing[1]) % 360)
    return Regroup(own.id, way, find_unit(asker.battle.units, facing, [enemy_of(own.colour)]).id)


def end_check(asker: KowAsker, turn: int | None, *, hand_rolled: bool = False) -> Action | Roll:
    turns = asker.tables.turns
    if turn is None and not asker.near_battle:
        raise Refusal("Say which turn is starting.", f"/kow end-check turn:{turns + 1}")
    if turn and not asker.in_battle:
        return PlainEndCheck(turn)
    battle = asker.battle
    if turn is None and battle.checked_turn == battle.turn:
        if not asker.odds_only:
            cause = f"The die for turn {battle.turn} has been rolled."
            raise Refusal(cause, f"/kow end-check turn:{battle.turn + 1}")
        turn = battle.turn + 1
    turn = turn or battle.turn
    if not asker.odds_only:
        if turn == battle.turn and turn <= turns:
            return PlainEndCheck(turn)
        if hand_rolled and nerve.tests_due(battle):
            raise Refusal("Nerve tests are due, and they come first.", "/kow nerve")
    return JumpToTurn(turn)


def _plain_command(
    asker: KowAsker, unit: str | None, leader: str | None, conditions: Conditions
) -> PlainCommand:
    who = find_combatant(asker, unit, "actor").who
    return PlainCommand(who, label(leader) if leader else None, conditions)


def _command(
    asker: KowAsker,
    unit: str | None,
    leader: str | None,
    conditions: Conditions,
    colour: Colour | None = None,
) -> RollCommand:
    tested = find_combatant(asker, unit, "actor", colour)
    side = asker.battle.side(tested.unit.colour if tested.unit else colour or acting_side(asker))
    ordered_by = None
    if leader:
        ordered_by = find_unit(side.units, leader).who if side.units else label(leader)
    name = tested.who.name if tested.who and not tested.unit else ""
    return RollCommand(side.colour, tested.owner, conditions, name, ordered_by)


def _usual_target(game: KowGame, unit: KowUnit, kind: Kind) -> KowUnit | None:
    """Return the enemy on the table that the unit charged, or the nearest that it can shoot."""
    if not game.board.holds(unit):
        return None
    if kind == "melee":
        return charges.opponent_of(game, unit)
    return next(filter(game.board.holds, shooting.targets_of(game, unit)), None)
