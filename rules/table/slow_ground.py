"""What slow ground does to one straight run."""

from itertools import pairwise
from typing import NamedTuple

from rules.model.battle import Unit
from rules.table import geometry
from rules.table.board import Board
from rules.table.geometry import HAIR, Pose
from rules.table.table_rules import MoveAllowance
from rules.terrain.shapes import heading

_ROAD_CHECKS = 4  # a move is on a road if the base is at its start and after each of so many parts


class Stretch(NamedTuple):
    """A part of a run, in which some of the base is on one piece of slow ground."""

    start: float
    end: float
    cost: float
    name: str


def stretches(
    board: Board, unit: Unit, allowance: MoveAllowance, pose: Pose, bearing: float, far: float
) -> list[Stretch]:
    """Return the parts of the run that are slow to this unit. A flyer feels only where it lands."""
    if allowance.slow_ground == "ignored":
        return []
    base, (east, north) = geometry.core(pose, board.base(unit).size), heading(bearing)
    found = [
        Stretch(start, end, cost, feature.name)
        for outline, cost, feature in board.going_for(unit).slow
        for start, end in outline.stretches(base, east, north, far)
    ]
    if allowance.passes == "everything":
        return [each for each in found if each.end >= far - HAIR]
    return found


def cross(rough: list[Stretch], far: float, room: float) -> tuple[float, float, list[str]]:
    """Return how far of `far` a unit gets with `room` to spend, what it spends, and what on."""
    # The cost changes only at these distances. Where pieces overlap, the worst counts.
    marks = sorted({0.0, far, *(min(far, at) for each in rough for at in (each.start, each.end))})
    spent, entered = 0.0, []
    for start, end in pairwise(marks):
        here = [(each.cost, each.name) for each in rough if each.start <= start < each.end]
        cost, name = max(here, default=(1, ""))
        if name and spent < room:
            entered.append(name)
        if spent + (end - start) * cost > room:
            return start + (room - spent) / cost, room, entered
        spent += (end - start) * cost
    return far, spent, entered


def is_by_road(board: Board, unit: Unit, pose: Pose, bearing: float, far: float) -> bool:
    """Whether some of the base would be on a road all along the run."""
    roads, size = [f.outline for f in board.features if f.family == "road"], board.base(unit).size
    steps = (pose.shifted(bearing, far * n / _ROAD_CHECKS) for n in range(_ROAD_CHECKS + 1))
    return bool(roads) and all(
        any(road.overlaps(geometry.core(step, size)) for road in roads) for step in steps
    )
