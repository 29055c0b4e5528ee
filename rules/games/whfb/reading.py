"""Reading what players type into actions, or into plain rolls if they name no unit."""

from typing import NamedTuple

from rules.common.alternating import Facing
from rules.engine.action import Action, Roll
from rules.engine.combatants import acting_side, find_combatant, find_opponents
from rules.games.whfb import contact, ending, morale
from rules.games.whfb.artillery import Aim
from rules.games.whfb.combat import (
    NO_BLOWS,
    TYPED_RESULT,
    BreakTest,
    PlainCombat,
    ScoreCombat,
    ScoreCombats,
)
from rules.games.whfb.fighting import Numbers, PlainAttack
from rules.games.whfb.flight import Flee, PlainFlight
from rules.games.whfb.melee import Strike
from rules.games.whfb.morale import PlainTest, RallyAll, TakeTest, Test
from rules.games.whfb.pursuit import DeclinePursuit, PlainPursuit, Pursue, PursueAll, open_pursuits
from rules.games.whfb.reactions import React
from rules.games.whfb.rounds import Fight
from rules.games.whfb.scores import read_claim
from rules.games.whfb.sequence import CheckForTheEnd, ChooseFirst
from rules.games.whfb.shooting import Conditions, Shoot
from rules.games.whfb.state import Fighter, WhfbAsker
from rules.model.colours import colour_of
from rules.model.lookup import find_side, find_unit
from rules.model.refusal import Refusal

_AS_MEASURED, _NO_GUESS = Conditions(), Aim()


class TypedSide(NamedTuple):
    """What a player typed for one side of a combat."""

    unit: str | None = None
    wounds: int | None = None
    bonuses: str | None = None
    leadership: int | None = None


class TypedTest(NamedTuple):
    """What a player typed for a test of Leadership, of any kind."""

    kind: morale.Kind
    unit: str | None = None
    leadership: int | None = None
    modifier: int = 0
    lost_by: int = 0
    move: int | None = None

    def read(self, asker: WhfbAsker) -> Action | Roll:
        kind, unit, leadership, modifier, lost_by, move = self
        if kind == "rally" and asker.near_battle and not (unit or leadership):
            return RallyAll(acting_side(asker), modifier)
        tested = find_combatant(asker, unit, "actor")
        if kind != "leadership":
            _refuse_if_joined(asker, tested)
        if tested.unit:
            action = BreakTest if kind == "break-test" else TakeTest
            return action(tested.unit.id, kind, leadership, modifier, lost_by, move)
        if leadership is None:
            example = f"/whfb {kind} leadership:7"
            if kind == "break-test":
                example += " lost_by:2"
            raise Refusal("I need its leadership, or a unit on a roster.", example)
        return PlainTest(Test(kind, leadership, modifier, lost_by), tested.who, move)


def first(asker: WhfbAsker, side: str) -> Action:
    return ChooseFirst(find_side(asker.battle, side).colour)


def end_check(asker: WhfbAsker, turn: int | None = None, *, by_hand: bool = False) -> Action | Roll:
    """Read the roll for the end of the battle. `by_hand` says that the player typed its die."""
    battle = asker.battle if asker.in_battle or (asker.near_battle and turn is None) else None
    turn = turn or ending.turn_to_check(battle, asker.tables)
    if battle is None or asker.odds_only:
        return ending.PlainEndCheck(turn)
    if by_hand and contact.combats(asker.game.board):
        raise Refusal("A combat is waiting for its result, which comes first.", "/whfb combat")
    return CheckForTheEnd(turn)


def shoot(
    asker: WhfbAsker,
    attacker: str | None,
    target: str | None,
    numbers: Numbers,
    conditions: Conditions = _AS_MEASURED,
    aim: Aim = _NO_GUESS,
) -> Action | Roll:
    own, enemy = find_opponents(asker, attacker, target)
    if own.unit or enemy.unit:
        return Shoot(own.owner, enemy.owner, numbers, _label(own, enemy), conditions, aim)
    to_hit = conditions.modifiers(asker.tables)
    return _plain(asker, PlainAttack("shoot", numbers, own.who, enemy.who, to_hit))


def strike(
    asker: WhfbAsker,
    attacker: str | None,
    target: str | None,
    numbers: Numbers,
    facing: Facing | None = None,
    high_ground: bool | None = None,
) -> Action | Roll:
    own, enemy = find_opponents(asker, attacker, target)
    if own.unit or enemy.unit:
        return Strike(own.owner, enemy.owner, numbers, _label(own, enemy), facing, high_ground)
    return _plain(asker, PlainAttack("melee", numbers, own.who, enemy.who))


def _plain(asker: WhfbAsker, attack: PlainAttack) -> PlainAttack:
    """Return the attack, or refuse it if a number is missing."""
    for objection in attack.pool(asker.tables).objections():
        if objection.refusal:
            raise objection.refusal
    return attack


def fight(asker: WhfbAsker, unit: str | None = None) -> Action:
    return Fight(
        find_unit(asker.battle.units, unit, asker.own_sides, joined=True).id if unit else ""
    )


def combat(asker: WhfbAsker, own: TypedSide, theirs: TypedSide) -> Action | Roll:
    if own == theirs == TypedSide():
        if not asker.near_battle:
            raise Refusal(NO_BLOWS, TYPED_RESULT)
        return ScoreCombats()
    unnamed = not (own.unit or theirs.unit) and own.wounds is None and theirs.wounds is None
    if unnamed and asker.in_battle and (waiting := contact.combats(asker.game.board)):
        example = f"/whfb combat unit:{waiting[0][0].id} leadership:9"
        raise Refusal("Say whose combat that is for.", example)
    unit, enemy = find_opponents(asker, own.unit, theirs.unit)
    _refuse_if_joined(asker, unit, enemy)
    claims = (
        read_claim(own.wounds, own.bonuses, own.leadership, asker.tables),
        read_claim(theirs.wounds, theirs.bonuses, theirs.leadership, asker.tables),
    )
    if unit.unit or enemy.unit:
        return ScoreCombat(unit.owner, enemy.owner, claims, _label(unit, enemy))
    return PlainCombat(claims, (unit.who, enemy.who))


def flee(asker: WhfbAsker, unit: str | None = None, move: int | None = None) -> Action | Roll:
    fleeing = find_combatant(asker, unit, "actor")
    _refuse_if_joined(asker, fleeing)
    is_charged = fleeing.unit and asker.battle.charges_at(fleeing.unit)
    if is_charged and not asker.odds_only:
        return React(fleeing.owner, "flee")
    return Flee(fleeing.unit.id, move) if fleeing.unit else PlainFlight(fleeing.who, move)


def pursue(
    asker: WhfbAsker,
    unit: str | None = None,
    target: str | None = None,
    move: int | None = None,
    fled: int | None = None,
) -> Action | Roll:
    pursuer, quarry = find_opponents(asker, unit, target)
    _refuse_if_joined(asker, pursuer, quarry)
    only_numbers = not (unit or target) and (move or fled)
    if asker.in_battle and not only_numbers:
        # Whatever is left unsaid is filled in, if only one of the pursuits on offer fits the rest.
        fitting = [
            each
            for each in open_pursuits(asker.game)
            if _may_be(pursuer, each.unit) and _may_be(quarry, each.quarry)
        ]
        own = [each for each in fitting if asker.runs(colour_of(each.unit))]
        if len(own) > 1 and not (unit or target or asker.odds_only):
            return PursueAll(colour_of(own[0].unit))
        if len(fitting) == 1:
            return Pursue(fitting[0].unit, fitting[0].quarry, move, fled)
    if pursuer.unit:
        return Pursue(pursuer.owner, quarry.owner, move, fled, _label(quarry))
    if quarry.unit:
        example = f"/whfb pursue unit:R1 target:{quarry.unit.id}"
        raise Refusal(f"Say who pursues {quarry.who}.", example)
    return PlainPursuit(pursuer.who, quarry.who, move, fled)


def no_pursuit(asker: WhfbAsker, unit: str | None = None) -> Action:
    if unit:
        staying = find_unit(asker.battle.units, unit, asker.own_sides)
        return DeclinePursuit(staying.colour, staying.id)
    winners = (colour_of(pursuit.unit) for pursuit in open_pursuits(asker.game))
    return DeclinePursuit(next(filter(asker.runs, winners), acting_side(asker)))


def _refuse_if_joined(asker: WhfbAsker, *fighters: Fighter) -> None:
    for character in (each.unit for each in fighters if each.unit and each.unit.joined):
        unit = asker.battle.unit(character.joined)
        raise Refusal(f"{character.who} goes with {unit.who}, so name that.", f"unit:{unit.id}")


def _may_be(named: Fighter, unit_id: str) -> bool:
    return named.who is None or named.who.id == unit_id


def _label(*fighters: Fighter) -> str:
    """Return the name that was typed for troops on no roster, if any of these are such."""
    return next((each.who.name for each in fighters if each.who and not each.unit), "")
