"""Moves that a rule makes for a unit: blunders, pushes, falling back and flight."""

from msgspec import structs

from rules.model.battle import Unit, Who
from rules.model.outcome import Outcome
from rules.model.terrain import Measure, Point
from rules.table import geometry
from rules.table.board import EDGE, Board, pose_of
from rules.table.charging import bearing_of_nearest
from rules.table.following import Marched
from rules.table.march import March
from rules.table.table_rules import MoveAllowance

_FLIGHT_STEP = 0.25


class Driven(Outcome, frozen=True, tag="table.driven"):
    """A unit was moved by a rule, and not by its player."""

    who: Who
    verb: str
    distance: float
    measure: Measure
    to: Point | None  # None for off the table
    stopped: str = ""  # why it went a shorter or a longer way than the rule asked


def away_from(board: Board, unit: Unit, enemy: Unit | None = None) -> float:
    """Return the bearing directly away from this enemy, or else from the nearest one."""
    if not board.holds(enemy):
        enemy = next(iter(board.enemies(unit)), None)
    own = pose_of(unit)
    return geometry.bearing_to(pose_of(enemy).at, own.at) if enemy else own.facing + 180


def drive(
    board: Board,
    unit: Unit,
    verb: str,
    bearing: float,
    distance: float,
    *,
    pivot: float = 0,
    closing: bool = False,
) -> Driven:
    """Pivot the unit, then slide it up to `distance` along `bearing`, whatever its own move.

    It stops short of units, impassable ground and the edge. With `closing` it may touch an enemy.
    `verb` words the move, as in `falls back`.
    """
    march = March(board, unit, MoveAllowance(distance))
    pivots = march.trail.pivots  # a forced pivot is not one of the unit's own
    march.turn(pivot)
    march.slide(bearing, distance, closing=closing)
    march.settle()
    march.trail.pivots, march.trail.pivoting = pivots, False
    march.commit()
    gone = round(march.gone, 1)
    return Driven(unit.who, verb, gone, board.table.measure, march.pose.at, march.stopped)


def pivot(board: Board, unit: Unit, angle: float) -> Marched:
    """Pivot the unit clockwise on the spot, as far as it has room to, whatever its own move."""
    driven, facing = drive(board, unit, "pivots", 0, 0, pivot=angle), pose_of(unit).facing
    return Marched(
        unit.who, 0, driven.measure, pose_of(unit).at, facing, driven.stopped, tested=True
    )


def room_for(board: Board, unit: Unit, bearing: float, distance: float) -> tuple[float, str]:
    """Return how far `drive` would take the unit, and why if that falls short. Move nothing."""
    march = March(board, unit, MoveAllowance(distance))
    march.slide(bearing, distance)
    return round(march.gone, 1), march.stopped


def close_with(board: Board, unit: Unit, enemy: Unit, verb: str, distance: float) -> Driven:
    """Slide the unit up to `distance` toward the enemy, stopping in contact."""
    bearing, gap = bearing_of_nearest(board, unit, enemy), board.gap(unit, enemy)
    driven = drive(board, unit, verb, bearing, min(distance, gap + 0.1), closing=True)
    if left := board.gap(unit, enemy):
        short = f"that leaves it {board.table.length(left)} short of {enemy.who}"
        return structs.replace(driven, stopped=driven.stopped or short)
    return structs.replace(driven, stopped="")


def flee(board: Board, unit: Unit, bearing: float, distance: float) -> Driven:
    """Turn the unit to `bearing` and move it `distance`, through anything in the way.

    If it would end on something, it goes on until it is clear. At the table's edge it is removed.
    """
    start, trail = pose_of(unit), board.trail(unit)
    turned, why = start.turned(bearing - start.facing), ""
    while True:
        pose = turned.shifted(bearing, distance)
        under = board.in_the_way(unit, pose)
        if EDGE in under:
            unit.removed = True
            return Driven(unit.who, "flees", round(distance, 1), board.table.measure, None)
        if not under:
            break
        why = why or f"it goes on until it is clear of {under[0]}"
        distance += _FLIGHT_STEP * board.table.per_inch
    unit.x, unit.y, unit.facing = pose
    unit.trail = trail
    trail.path.append(pose.at)
    return Driven(unit.who, "flees", round(distance, 1), board.table.measure, pose.at, why)
