"""Squaring a charger up against the side of the enemy that it has hit."""

from collections.abc import Iterator
from math import copysign, dist

from rules.model.battle import Unit
from rules.model.terrain import Point
from rules.table.board import Board, pose_of
from rules.table.forced import Driven
from rules.table.geometry import Arc, Pose

_LEAST_CONTACT = 0.8  # inches, which is one model
_STEP = 0.2  # inches between the places that it tries along that side


def align(board: Board, unit: Unit, target: Unit, side: Arc, came_from: Point) -> Driven | None:
    """Put the unit flush with that side, as near as it can to where it touched.

    Return None, and move nothing, if it is flush already or there is no room.
    """
    start = pose_of(unit)
    places = _flush_places(board, unit, target, side, came_from)
    pose = next((each for each in places if not board.in_the_way(unit, each)), None)
    if pose is None or (dist(start.at, pose.at) < _STEP / 2 and start.facing == pose.facing):
        return None
    trail = unit.trail = board.trail(unit)
    trail.path = [*trail.path, pose.at]
    unit.x, unit.y, unit.facing = pose
    distance = round(dist(start.at, pose.at), 1)
    return Driven(unit.who, "aligns, shifting", distance, board.table.measure, pose.at)


def _flush_places(
    board: Board, unit: Unit, target: Unit, side: Arc, came_from: Point
) -> Iterator[Pose]:
    """Yield each place along that side, the nearest to the unit first."""
    theirs, (length, thickness) = pose_of(target), board.base(target).size
    turn = {"front": 0, "rear": 180}.get(side, copysign(90, theirs.from_table(came_from)[0]))
    if side == "flank":
        length, thickness = thickness, length
    outward = theirs.turned(turn)  # as if that side were its front
    frontage, depth = board.base(unit).size
    furthest = (length + frontage) / 2 - min(_LEAST_CONTACT, length, frontage)
    touched_at = max(-furthest, min(furthest, outward.from_table(pose_of(unit).at)[0]))
    steps = round(2 * furthest / _STEP)
    offsets = (touched_at + n * _STEP for n in sorted(range(-steps, steps + 1), key=abs))
    for offset in (each for each in offsets if abs(each) <= furthest):
        x, y = outward.to_table(offset, (thickness + depth) / 2)
        yield Pose(round(x, 3), round(y, 3), outward.turned(180).facing)
