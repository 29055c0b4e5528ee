"""Kings of War on the table."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules.common.alternating import AlternatingMoveRules
from rules.common.move_rules import MovePermission
from rules.dice.sources import TableDice
from rules.engine.action import Objection
from rules.games.kow import charges, shooting, vanguard
from rules.games.kow.attack_modifiers import Circumstances
from rules.games.kow.command import RollCommand, exemption
from rules.games.kow.command_dice import order_chances
from rules.games.kow.state import MAY_MOVE, Charge, KowBattle, KowGame, KowUnit
from rules.games.kow.tables import Tables
from rules.games.kow.vanguard import VANGUARD
from rules.model.colours import Colour, enemy_of
from rules.model.outcome import Found, Outcome
from rules.model.words import squash
from rules.table.board import Base, Board, Symbol
from rules.table.charging import start_of_charge
from rules.table.following import Arrival
from rules.table.table_rules import CONTACT, MoveAllowance, Reach

_SYMBOLS: dict[str, Symbol] = {
    "infantry": "foot",
    "cavalry": "horse",
    "large infantry": "heavy foot",
    "large cavalry": "heavy horse",
    "monster": "monster",
    "war engine": "guns",
}


@lru_cache(maxsize=256)
def _sort_of(typed: str) -> str:
    """Return the key of `_SYMBOLS` for a unit's type, however its list spells it."""
    text = squash(typed)
    if "war" in text and ("engine" in text or "machine" in text):
        return "war engine"
    if "mon" in text or "titan" in text:
        return "monster"
    sort = "cavalry" if "cav" in text or "chariot" in text else "infantry"
    return f"large {sort}" if "large" in text or "lrg" in text or "chariot" in text else sort


class KowTableRules(AlternatingMoveRules[KowBattle, KowUnit, Tables]):
    marker_names = {"W": "wavering", "D": "disordered"}  # noqa: RUF012

    def base(self, unit: KowUnit, tables: Tables) -> Base:
        sort = "war engine" if unit.is_a_war_engine else _sort_of(unit.type)
        hero = unit.is_an_individual or "hero" in unit.type.lower()
        sizes = tables.on_table.bases.get(sort) or next(iter(tables.on_table.bases.values()))
        if unit.wide:
            sizes = sizes | tables.book_bases.get(sort, {})
        unnamed = "horde" if unit.horde else ""
        named = next((name for name in sizes if name in unit.size.lower()), unnamed)
        size = sizes.get("hero" if hero else named) or next(iter(sizes.values()))
        symbol, kind = _SYMBOLS[sort], sort
        if hero or unit.leader:
            symbol, kind = "leader", "hero"
        elif sort == "infantry" and unit.ranged:
            symbol, kind = "bows", "shooters"
        large = sort.startswith(("large", "monster"))
        height = unit.traits.highest("height", tables) or tables.heights.get(sort, 1)
        return Base(size, symbol, kind, large, height=height, screens=not unit.is_an_individual)

    def own_allowance(
        self, board: Board, unit: KowUnit, charging: KowUnit | None = None
    ) -> MoveAllowance:
        rules, traits = board.tables.on_table, unit.traits
        is_early, counter = board.battle.phase == VANGUARD, unit.was_charged_by(charging)
        fast = 0 if traits.has("is a war engine") else unit.speed * rules.double
        plodding = traits.making("cannot double", ["a vanguard move"] if is_early else [])
        turns_freely = traits.has("is an individual") or counter
        pivot = 0 if unit.moves_as_a_horde else rules.pivot
        is_cowed = unit.wavering and not (
            charging and charges.may_charge_while_wavering(unit, counter_charge=counter)
        )
        return MoveAllowance(
            unit.speed,
            charge=0 if is_early else fast,
            double=0 if plodding else fast,
            no_double=f"{plodding[0].name} units never double" if plodding else "",
            moves=2 if unit.order == "Double move" else 1,
            held=_why_held(unit),
            only_back="it is wavering, and may only pivot or go back" if is_cowed else "",
            pivot=None if turns_freely else pivot,
            extra_pivots=traits.highest("extra pivots", board.tables),
            sidestep_cost=rules.sidestep_cost,
            charges_ahead=not turns_freely,
            charges_by_sight=not counter,
            slow_ground="ignored" if traits.has("ignores difficult ground") else "bars the double",
            passes="everything" if traits.has("flies") else "friends",
            start_decides_side=True,
            meets_the_front=counter,
        )

    def own_reach(self, board: Board, unit: KowUnit, act: str) -> Reach | None:
        return shooting.reach_of(unit, board.tables) if act == "shoot" else CONTACT

    def is_to_move(self, game: KowGame, side: Colour) -> bool:
        return game.battle.active == side and game.battle.phase in ("move", VANGUARD)

    def markers(self, battle: KowBattle, unit: KowUnit) -> str:
        return ("W" if unit.wavering else "") + ("D" if unit.disordered else "")

    def acting_with(
        self, board: Board, named: Sequence[KowUnit], others: list[KowUnit]
    ) -> list[KowUnit]:
        return [unit for unit in others if not _is_stuck(unit)] or others

    def yet_to_move(self, game: KowGame, side: Colour) -> Iterator[KowUnit]:
        board = game.board
        if game.battle.phase == VANGUARD:
            yield from vanguard.yet_to_go(game, side)
            return
        for unit in filter(board.holds, game.battle.side(side).standing):
            if _is_stuck(unit):
                continue
            has_a_second_move = unit.order == "Double move" and unit.times_ordered < 2
            if has_a_second_move or not board.has_had_an_order(unit):
                yield unit

    def objections(
        self, game: KowGame, unit: KowUnit, charging: KowUnit | None
    ) -> Iterator[Objection]:
        if (game.battle.active, game.battle.phase) != (unit.colour, VANGUARD):
            yield from super().objections(game, unit, charging)
        elif all(each is not unit for each in vanguard.yet_to_go(game, unit.colour)):
            yield Objection(f"{unit.who} has no Vanguard move to make, and those come first.")
        counter = unit.was_charged_by(charging)
        yield from charges.objections_from_its_order(unit, counter_charge=counter)
        if charging and not (unit.may_have("melee") and unit.has_attacks):
            yield Objection(f"{unit.who} cannot charge without a Melee score and Attacks.")

    def objections_together(self, game: KowGame, units: Sequence[KowUnit]) -> Iterator[Objection]:
        if len({unit.id for unit in units}) > 1 and vanguard.goes_singly(game, units[0].colour):
            yield Objection("The sides take turns to move one Vanguard unit each.")

    def before_moving(
        self, game: KowGame, dice: TableDice | None, unit: KowUnit, charging: KowUnit | None
    ) -> MovePermission:
        """Roll the unit's command test if it needs one, and then any die for its courage."""
        super().before_moving(game, dice, unit, charging)
        order = _its_order(game, dice, unit, charging)
        if not (order.granted and charging):
            return order
        start = start_of_charge(game.board, unit, self.allowance(game.board, unit, charging))
        how = Circumstances(
            facing=game.board.arc(charging, start.at), counter_charge=unit.was_charged_by(charging)
        )
        if not (face := charges.halts_on(game, unit, charging, how)):
            return order
        if dice is None:
            chance = charges.chance_to_charge(face)
            odds = Found(f"{unit.who} is Yellow-Bellied: {float(chance):.1%} to charge")
            return MovePermission(
                True, [*order.outcomes, odds], chance=(order.chance or 1) * chance
            )
        rolled = charges.roll_for_courage(unit, face, dice)
        return MovePermission(not rolled.halted, [*order.outcomes, rolled])

    def after_moving(
        self, game: KowGame, dice: TableDice | None, unit: KowUnit, arrival: Arrival
    ) -> Sequence[Outcome]:
        unit.doubled = unit.doubled or arrival.doubled
        return charges.arrive(game, unit, arrival) if arrival.charged else ()

    def after_orders(self, game: KowGame, units: Sequence[KowUnit], *, final: bool) -> None:
        for unit in units:
            unit.times_ordered += 1
        if game.battle.phase == VANGUARD:
            vanguard.pass_to(game, enemy_of(units[0].colour))

    def after_placing(self, board: Board, units: Sequence[KowUnit]) -> None:
        """Count a unit as charging if it is put in contact by hand in its own move phase."""
        battle: KowBattle = board.battle
        for unit in filter(board.holds, units):
            if (battle.active, battle.phase) != (unit.colour, "move"):
                continue
            touched = board.enemies(unit, 0)
            if not touched:
                unit.charge = None
            elif not (unit.charge and any(enemy.id == unit.charge.target for enemy in touched)):
                target = touched[0]
                facing = charges.side_struck(unit, target, board.side_touched(target, unit))
                counter = unit.was_charged_by(target)
                unit.charge = Charge(target.id, facing, hindered=False, counter=counter)


def _its_order(
    game: KowGame, dice: TableDice | None, unit: KowUnit, charging: KowUnit | None
) -> MovePermission:
    """Roll the unit's command test, unless it needs none or has had it."""
    if unit.order == "Blunder":
        return MovePermission(False, why="it has blundered")
    if exemption(game.battle, unit) or unit.was_charged_by(charging) or unit.order in MAY_MOVE:
        return MovePermission()
    if _why_held(unit):  # a blunder would move it
        return MovePermission()
    if unit.order == "Fails":
        return MovePermission(False, why="it failed its command test")
    command = RollCommand(unit.colour, unit.id)
    if dice is None:
        test = command.test(game)
        chance = order_chances(test).where(lambda order: order in MAY_MOVE)
        text = f"Command test of {unit.who}, needing {test.target} or less"
        odds = Found(f"{text}: {float(chance):.1%} to move")
        return MovePermission(outcomes=[odds], chance=chance)
    outcomes = command.apply(game, dice)
    return MovePermission(unit.order in MAY_MOVE, outcomes)


def _is_stuck(unit: KowUnit) -> bool:
    failed = unit.order == "Fails" and not unit.charged_by  # else it may still counter-charge
    return failed or unit.order == "Blunder" or bool(_why_held(unit))


def _why_held(unit: KowUnit) -> str:
    if unit.charge:
        return "it has charged"
    if unit.baulked:
        return "it has halted"
    return "" if unit.speed else "its Speed is 0"
