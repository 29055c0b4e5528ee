"""Sight in a game where units have heights, and so hide each other and give each other cover."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from rules.model.battle import Unit
from rules.model.terrain import Point
from rules.table import boxes
from rules.table.board import Board, Feature, pose_of
from rules.table.boxes import Box
from rules.table.geometry import HAIR

_LINES = 6  # from the eye to places spread evenly across the target


class Screened(NamedTuple):
    blockers: tuple[str, ...] = ()  # empty if any line of sight is clear
    cover: str = ""  # the name of a unit that stands across at least half of them


def screened(board: Board, unit: Unit, target: Unit, terrain: Sequence[Feature]) -> Screened:
    """Look from the middle of the unit's front, past other units and these pieces of terrain."""
    eye, theirs = _eye(board, unit), board.box(target)
    others = [each for each in _between(board, eye, theirs) if each.id not in (unit.id, target.id)]
    if not (others or terrain):
        return Screened()
    ends = _spread_across(eye, theirs)
    crossed = [
        [each for each in others if board.box(each).overlaps(boxes.line(eye, end))] for end in ends
    ]
    enough = max(_top(board, unit), _top(board, target)) if others else 0
    names: dict[str, None] = {}
    for end, units in zip(ends, crossed, strict=True):
        hiding = [str(each.who) for each in units if _top(board, each) >= enough]
        hiding = hiding or [piece.name for piece in terrain if piece.outline.hides(eye, end)]
        if not hiding:
            return Screened(cover=_cover(board, unit, crossed))
        names[hiding[0]] = None
    return Screened(tuple(names))


def _eye(board: Board, unit: Unit) -> Point:
    """Return the middle of its front, or its centre if it may turn any way to look."""
    base = board.base(unit)
    return pose_of(unit).to_table(0, base.size[1] / 2 - HAIR if base.screens else 0)


def _top(board: Board, unit: Unit) -> int:
    return board.base(unit).height + board.height(unit)


def _between(board: Board, eye: Point, target: Box) -> list[Unit]:
    """Quickly find the units that may stand between the eye and the target."""
    x, y = eye
    far = hypot(target.x - x, target.y - y) or HAIR
    east, north, found = (target.x - x) / far, (target.y - y) / far, []
    for unit in board.units:
        ahead = (unit.x - x) * east + (unit.y - y) * north
        aside = abs((unit.x - x) * north - (unit.y - y) * east)
        reach = board.widest + target.radius
        if -reach < ahead < far + reach and aside < reach and board.base(unit).screens:
            found.append(unit)
    return found


def _spread_across(eye: Point, target: Box) -> list[Point]:
    """Return places evenly spaced between the target's two outermost corners, as seen."""
    x, y = eye

    def slant(corner: Point) -> float:
        aside = (corner[0] - x) * (target.y - y) - (corner[1] - y) * (target.x - x)
        return aside / (hypot(corner[0] - x, corner[1] - y) or HAIR)

    corners = target.corners(-2 * HAIR)
    (x1, y1), (x2, y2) = min(corners, key=slant), max(corners, key=slant)
    shares = (number / (_LINES - 1) for number in range(_LINES))
    return [(x1 + (x2 - x1) * share, y1 + (y2 - y1) * share) for share in shares]


def _cover(board: Board, unit: Unit, crossed: list[list[Unit]]) -> str:
    """Name a unit that gives cover. From a hill, those no taller than the hill give none."""
    if not any(crossed):
        return ""
    hill = board.height(unit)
    screens = [[each for each in units if _top(board, each) > hill] for units in crossed]
    covered = [units[0] for units in screens if units]
    return str(covered[0].who) if 2 * len(covered) >= _LINES else ""
