"""Finding a way into contact. A charger stops where it touches, and does not align."""

from collections.abc import Iterator
from math import inf

from shapely.ops import nearest_points

from rules.battle import Unit
from rules.table import geometry, sight
from rules.table.board import Board, pose_of
from rules.table.drill import Gait
from rules.table.march import March

# So near, there is no room to pivot, and a unit shuffles straight in.
_SHUFFLE = 1.5


def bearing_of_nearest(board: Board, unit: Unit, other: Unit) -> float:
    own, theirs = nearest_points(board.shape(unit), board.shape(other))
    if own.distance(theirs) < 1e-6:
        return geometry.bearing_to(pose_of(unit).at, pose_of(other).at)
    return geometry.bearing_to((own.x, own.y), (theirs.x, theirs.y))


def _pivots(board: Board, unit: Unit, target: Unit) -> Iterator[float]:
    """Straight on if that will do; else at its centre, its nearest point or a corner."""
    pose = pose_of(unit)
    yield 0
    aims = [pose_of(target).at, *geometry.corners(pose_of(target), board.base(target).size)]
    bearings = [geometry.bearing_to(pose.at, aim) for aim in aims]
    bearings.insert(1, bearing_of_nearest(board, unit, target))
    yield from (geometry.shorter_way(bearing - pose.facing) for bearing in bearings)


def _ruled_out(board: Board, unit: Unit, target: Unit, gait: Gait) -> str:
    gap, reach = board.gap(unit, target), gait.charge * gait.moves
    if gait.only_back or not reach:
        return gait.only_back or "it cannot charge"
    if gap > reach + gait.road_bonus:
        length = board.table.length
        return f"it is {length(gap)} off, and the charge reaches {length(reach)}"
    if gait.charges_ahead and not board.faces(unit, target):
        return "it is outside the front arc"
    if gait.charges_ahead and (hidden := sight.blockers(board, unit, target)):
        return f"it is out of sight behind {hidden[0]}"
    return ""


def plan_charge(
    board: Board, unit: Unit, target: Unit, gait: Gait, *, overruled: bool = False
) -> March | str:
    """A move that ends in contact, or else why there is none."""
    if not overruled and (why := _ruled_out(board, unit, target, gait)):
        return why
    if not board.gap(unit, target):
        return March(board, unit, gait)
    reasons = []
    for pivot in _pivots(board, unit, target):
        march = March(board, unit, gait, overruled=overruled)
        march.turn(pivot)
        march.go(inf, charging=True)
        march.settle()
        if march.met is target:
            march.stopped = ""
            return march
        slowed = f" through {march.slowed_by[0]}" if march.slowed_by else ""
        reasons.append(march.stopped or f"it is too far to reach{slowed}")
    if gait.pivot != 0 or not gait.charges_ahead:
        march = March(board, unit, gait)
        march.slide(
            bearing_of_nearest(board, unit, target), _SHUFFLE * board.table.per_inch, closing=True
        )
        if march.met is target:
            march.stopped, march.trail.spent = "", march.trail.spent + march.gone
            return march
    return reasons[1]
