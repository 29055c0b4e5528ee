"""The action that moves units on the table."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self

from msgspec import Struct, structs

from rules.common.manoeuvres import HOLD, aimed, charges_of, manoeuvres_of
from rules.common.move_rules import MovePermission, move_rules_of
from rules.common.placing import PlaceAll, read_places
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection
from rules.engine.asker import AnyAsker, check
from rules.engine.combatants import acting_side
from rules.engine.game import AnyGame
from rules.model.battle import Unit
from rules.model.colours import COLOURS, Colour, colour_of
from rules.model.outcome import Caution, Outcome
from rules.model.refusal import Refusal
from rules.table import exits
from rules.table.board import Board, pose_of
from rules.table.following import Arrival, Marched, charged_by, follow, for_each_unit, try_order
from rules.table.legs import Leg
from rules.table.order_text import TypedOrder, read_orders


class Order(Struct, frozen=True):
    units: tuple[str, ...]
    legs: tuple[Leg, ...]


class Move(Action, frozen=True, tag="table.move"):
    heavy = True

    orders: tuple[Order, ...]
    overruled: bool = False
    final: bool = False  # whether the player has no more moves to give for now

    @classmethod
    def of(cls, unit: Unit, leg: Leg) -> Self:
        return cls((Order((unit.id,), (leg,)),))

    @classmethod
    def candidates(cls, game: AnyGame, side: Colour) -> Iterator[Action]:
        """Yield the manoeuvres of each unit that has yet to move."""
        for unit in free_to_move(game, side):
            if may_manoeuvre(game, unit):
                yield from (cls.of(unit, each.leg) for each in manoeuvres_of(game.board, unit))

    def sides(self, game: AnyGame) -> tuple[Colour, ...]:
        return tuple(dict.fromkeys(colour_of(order.units[0]) for order in self.orders))

    def involves(self, game: AnyGame) -> list[Unit]:
        moves = (order for order in self.orders if any(leg != HOLD for leg in order.legs))
        return [game.battle.unit(unit) for order in moves for unit in order.units]

    def objections(self, game: AnyGame) -> Iterator[Objection]:
        rules, moving = move_rules_of(game), []
        if self.overruled:
            yield Objection("Overruled: no move, going or obstacle on the way limits these orders.")
        for order in self.orders:
            if all(leg == HOLD for leg in order.legs):
                continue
            for unit in map(game.battle.unit, order.units):
                moving.append(unit)
                yield from rules.objections(game, unit, charged_by(game.board, order.legs))
        yield from rules.objections_together(game, moving)

    def apply(self, game: AnyGame, dice: TableDice | None) -> list[Outcome]:
        """Carry out the orders. With no dice this is a preview, in which every test is passed."""
        return [outcome for move in self.carry_out(game, dice) for outcome in move.outcomes]

    def carry_out(self, game: AnyGame, dice: TableDice | None) -> list["UnitMove"]:
        """Do as `apply` does, and return what happened to each unit."""
        moves = [
            UnitMove(unit, legs)
            for order in self.orders
            for unit, legs in for_each_unit(
                game.board, list(map(game.battle.unit, order.units)), order.legs, self.overruled
            )
        ]
        queue, starts = deque(moves), {move.unit.id: pose_of(move.unit).at for move in moves}
        while queue and not game.battle.result:
            move = queue.popleft()
            hold = None if self.overruled else move.unit.hold
            if hold and any(leg != HOLD for leg in move.legs):  # no test, which it might blunder
                move.outcomes, move.is_void = [stays(game.board, move.unit, hold.reason)], True
            elif not (move.unit.removed or _carry_out(game, dice, move, self.overruled, queue)):
                queue.append(move)
        valid = {move.unit.id for move in moves if not move.is_void}
        ordered = [each for order in self.orders for each in order.units if each in valid]
        if units := list(map(game.battle.unit, ordered)):
            move_rules_of(game).after_orders(game, units, final=self.final)
        for move in moves:
            if move.permission and move.permission.granted:
                start = starts[move.unit.id]
                move.outcomes += exits.leave_if_there(game.board, move.unit, start, move.legs[-1])
        return moves


class Charge(Move, frozen=True, tag="table.charge"):
    """A move into contact. It is a kind of its own so that a menu can ask for these alone."""

    def objections(self, game: AnyGame) -> Iterator[Objection]:
        yield from super().objections(game)
        for unit in (game.battle.unit(order.units[0]) for order in self.orders):
            if all(free is not unit for free in move_rules_of(game).yet_to_move(game, unit.colour)):
                yield Objection(f"{unit.who} has had its move.")

    @classmethod
    def candidates(cls, game: AnyGame, side: Colour) -> Iterator[Action]:
        """Yield each charge that would reach, the nearest enemy first for each unit."""
        for unit in free_to_move(game, side):
            yield from (cls.of(unit, each.leg) for each in charges_of(game, unit))


def free_to_move(game: AnyGame, side: Colour) -> Iterator[Unit]:
    """Yield each unit that has yet to move and is not held, if it is the side's move."""
    board, rules = game.board, move_rules_of(game)
    if not (board.in_use and game.system.has_begun(game.battle) and rules.is_to_move(game, side)):
        return
    for unit in rules.yet_to_move(game, side):
        if not rules.allowance(board, unit).held:
            yield unit


def may_manoeuvre(game: AnyGame, unit: Unit) -> bool:
    """Whether nothing stands against a free unit making a move that is no charge."""
    return not any(move_rules_of(game).objections(game, unit, None))


@dataclass
class UnitMove:
    """One unit's part of a `Move`, with what came of it."""

    unit: Unit
    legs: list[Leg]
    permission: MovePermission | None = None
    outcomes: list[Outcome] = field(default_factory=list)
    has_waited: bool = False
    is_void: bool = False  # a charge that cannot be made, or a held unit's move: no order at all


def stays(board: Board, unit: Unit, why: str = "") -> Marched:
    return Marched(unit.who, 0, board.table.measure, pose_of(unit).at, None, why)


def _waits(move: UnitMove, arrival: Arrival, to_come: Sequence[UnitMove]) -> bool:
    """Have the unit wait, once, if a friend in its way has yet to go. Return whether it does."""
    friend_to_go = any(later.unit is arrival.blocked_by for later in to_come)
    if not friend_to_go or move.has_waited or any(later.unit is move.unit for later in to_come):
        return False
    move.has_waited = True
    return True


def _carry_out(
    game: AnyGame,
    dice: TableDice | None,
    move: UnitMove,
    overruled: bool,
    to_come: Sequence[UnitMove],
) -> bool:
    """Move one unit. Return False if it should wait for a friend in its way that has yet to go."""
    board, rules, unit, legs = game.board, move_rules_of(game), move.unit, move.legs
    if all(leg == HOLD for leg in legs):
        unit.trail, move.outcomes = board.trail(unit), [stays(board, unit)]
        return True
    legs = _without_a_lost_target(game, legs)
    target, failed = charged_by(board, legs), None
    if move.permission is None and target:
        # A charge is tried first, so that one which cannot be made costs no test and no order.
        marched, arrival = try_order(board, unit, legs, overruled)
        if not marched.reached:
            if _waits(move, arrival, to_come):
                return False
            if not rules.fails_its_charge(game, unit, target):
                move.outcomes, move.is_void = [marched], True
                return True
            failed, legs, move.has_waited = marched, [aimed("toward", target)], True
    if move.permission is None:
        move.permission = rules.before_moving(game, dice, unit, target)
    granted, tests, why, _ = move.permission
    # A player can overrule a ban on moving, but not a test that the unit has just failed.
    if not granted and (tests or not overruled):
        move.outcomes = list(tests) or [stays(board, unit, why)]
        return True

    before = *pose_of(unit), unit.trail
    marched, arrival = follow(board, unit, legs, overruled)
    if _waits(move, arrival, to_come):
        unit.x, unit.y, unit.facing, unit.trail = before
        return False
    if failed:
        why = f"{failed.stopped}, so it fails and goes a normal move"
        marched = structs.replace(marched, charged=failed.charged, stopped=why)
    move.outcomes = _with_its_tests(marched, tests, is_a_preview=dice is None)
    move.outcomes += rules.after_moving(game, dice, unit, arrival)
    return True


def _without_a_lost_target(game: AnyGame, legs: list[Leg]) -> list[Leg]:
    """Turn an order at a unit that has since been removed into a move toward where it stood."""
    if legs[-1].unit and game.battle.unit(legs[-1].unit).removed:
        return [*legs[:-1], structs.replace(legs[-1], kind="toward", unit="")]
    return legs


def _with_its_tests(
    marched: Marched, tests: Sequence[Outcome], *, is_a_preview: bool
) -> list[Outcome]:
    if is_a_preview:  # it gives the move, and then the odds of being allowed it
        return [marched, *tests]
    return [*tests, structs.replace(marched, tested=bool(tests))]


def board_in_use(game: AnyGame) -> Board:
    if not game.board.in_use:
        raise Refusal("No unit has a place on the table yet.", "/table deploy")
    return game.board


def side_to_move(asker: AnyAsker) -> Colour:
    """Return the side whose units the asker's orders most likely name."""
    rules = move_rules_of(asker.game)
    for side in asker.own_sides or COLOURS:
        if rules.is_to_move(asker.game, side):
            return side
    return acting_side(asker)


def legal_charges(asker: AnyAsker) -> Iterator[Charge]:
    """Yield the charges of the side to move, and then those of any other side that they run."""
    for side in dict.fromkeys([side_to_move(asker), *asker.own_sides]):
        yield from asker.game.legal(side, Charge)


def typed_orders(asker: AnyAsker, typed: str) -> list[TypedOrder]:
    return read_orders(asker.game.board, typed, [side_to_move(asker)])


def _orders_of(typed: Sequence[TypedOrder]) -> tuple[Order, ...]:
    return tuple(Order(tuple(unit.id for unit in each.units), tuple(each.legs)) for each in typed)


def action_of(
    asker: AnyAsker, typed: Sequence[TypedOrder], *, overruled: bool = False, final: bool = False
) -> Move | PlaceAll:
    """Return the action that these orders ask for: moving their units, or putting them down."""
    if any(order.spot for order in typed):
        return read_places(asker, typed)
    return Move(_orders_of(typed), overruled, final)


def read_move(
    asker: AnyAsker, typed: str, *, overruled: bool = False, final: bool = False
) -> Move | PlaceAll:
    return action_of(asker, typed_orders(asker, typed), overruled=overruled, final=final)


def read_charges(asker: AnyAsker, picked: Sequence[str]) -> Charge:
    """Read the typed orders picked from the menu of charges. A unit takes the first of its own."""
    orders: dict[tuple[str, ...], Order] = {}
    for order in _orders_of(typed_orders(asker, ";".join(picked))):
        orders.setdefault(order.units, order)
    return Charge(tuple(orders.values()))


def preview(asker: AnyAsker, move: Move | PlaceAll) -> list[Outcome]:
    """Make the move with no dice, on the asker's own copy of the battle, which is never stored."""
    warnings = [Caution(objection.text) for objection in check(asker, move)]
    return [*move.apply(asker.game, None), *warnings]
