"""What has just happened on the table: the latest moves, shots, melees and losses."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import dist

import shapely
from shapely.geometry.base import BaseGeometry

from render.table.symbols import FILLS, FIRE, LETTERS
from render.terrain.canvas import INK, Canvas
from render.terrain.field import arrow
from rules.model.battle import Clash, Trail, Unit
from rules.model.colours import COLOURS
from rules.model.terrain import Point
from rules.model.words import listed
from rules.table import geometry
from rules.table.board import Board, pose_of
from rules.table.clashes import recently_lost

# In pixels.
_BETWEEN_DOTS, _DOT, _SHORTEST_ARROW = 17, 3.8, 6


@dataclass(frozen=True)
class Story:
    """The latest attacks and losses. Two units that struck each other make one melee."""

    shots: list[Clash] = field(default_factory=list)
    melees: list[Clash] = field(default_factory=list)
    lost: list[Unit] = field(default_factory=list)

    @classmethod
    def of(cls, board: Board) -> "Story":
        return cls.telling(board.battle.clashes, recently_lost(board.battle))

    @classmethod
    def telling(cls, clashes: list[Clash], lost: list[Unit]) -> "Story":
        melees = {frozenset((c.attacker, c.target)): c for c in clashes if c.kind == "melee"}
        shots = {(c.attacker, c.target or c.end): c for c in clashes if c.kind == "shot"}
        return cls(list(shots.values()), list(melees.values()), lost)

    def in_words(self) -> str:
        """Tell it for those who cannot see the picture."""
        parts = {
            "Lost": [unit.id for unit in self.lost],
            "Melees": [f"{clash.attacker} with {clash.target}" for clash in self.melees],
            "Shots": [
                f"{clash.attacker or 'a barrage'} at {clash.target or _rounded(clash.end)}"
                for clash in self.shots
            ],
        }
        return " ".join(f"{title}: {listed(told)}." for title, told in parts.items() if told)


def _rounded(at: Point) -> str:
    return f"{at[0]:.0f},{at[1]:.0f}"


def _base_at(board: Board, unit_id: str | None, at: Point) -> BaseGeometry:
    """Return the unit's base if it is still at this point, and otherwise only the point."""
    for unit in board.battle.units:
        if unit.id == unit_id and (unit.x, unit.y) == at:
            return board.shape(unit)
    return shapely.Point(at)


def place_of_melee(board: Board, clash: Clash) -> Point:
    """Return the middle of where the two bases meet, or met."""
    start = clash.start or clash.end
    one, other = _base_at(board, clash.attacker, start), _base_at(board, clash.target, clash.end)
    middle = one.buffer(0.1).intersection(other.buffer(0.1)).centroid
    if middle.is_empty:
        middle = shapely.shortest_line(one, other).centroid
    return middle.x, middle.y


def _last_moves(board: Board) -> Iterator[tuple[Unit, Trail]]:
    """Yield each side's units that moved this turn or, if none did, last turn, with trails."""
    for colour in COLOURS:
        moved = [
            (u, u.trail) for u in board.units if u.colour == colour and u.trail and u.trail.turn
        ]
        latest = max([board.battle.turn - 1, *(trail.turn for _, trail in moved)])
        yield from ((unit, trail) for unit, trail in moved if trail.turn == latest)


def _outside(path: list[Point], *bases: BaseGeometry) -> list[Point]:
    """Return the points of the path, less what lies under the bases."""
    line: BaseGeometry = shapely.LineString(path)
    for base in bases:
        line = line.difference(base)
    return [(x, y) for x, y in shapely.get_coordinates(line).tolist()]


def _arrows(board: Board, dot: float) -> Iterator[tuple[Unit, list[Point]]]:
    """Yield each unit whose last move is long enough to draw, with the points of its arrow."""
    for unit, trail in _last_moves(board):
        if len(trail.path) < 2:
            continue
        # The arrow ends at the edge of the base, which would otherwise hide its head.
        points = _outside(trail.path, board.shape(unit))
        # A last leg that is too short for the head is drawn as part of the one before.
        while len(points) > 2 and dist(points[-2], points[-1]) < 2 * _SHORTEST_ARROW * dot:
            del points[-2]
        if len(points) > 1 and dist(points[-2], points[-1]) > _SHORTEST_ARROW * dot:
            yield unit, points


def arrowheads(board: Board, story: Story, dot: float) -> list[Point]:
    """Return the middle of the head of each move and shot, for labels to keep off."""
    legs = [(points[-2], points[-1]) for _, points in _arrows(board, dot)]
    legs += filter(None, (_flight(board, shot) for shot in story.shots))
    return [_aimed(start, end).to_table(0, -10 * dot) for start, end in legs]


def _aimed(start: Point, end: Point) -> geometry.Pose:
    return geometry.Pose(*end, geometry.bearing_to(start, end))


def draw_moves(canvas: Canvas, board: Board, dot: float) -> None:
    """Draw an arrow along each unit's last move. `dot` is the table's length for one pixel."""
    for unit, points in _arrows(board, dot):
        bends, fill = points[:-1], FILLS[unit.colour]
        canvas.line(bends, INK, 8.5 * dot)
        for bend in bends:
            canvas.disc(bend, 4.2 * dot, INK)
        arrow(canvas, points[-2], points[-1], 0.85 * dot, fill, 1.4)
        canvas.line(bends, fill, 6 * dot)
        for bend in bends:
            canvas.disc(bend, 3 * dot, fill)


def draw_ghost(canvas: Canvas, board: Board, unit: Unit, dot: float) -> None:
    """Draw the base of a lost unit where it fell, faded and crossed out."""
    corners = geometry.corners(pose_of(unit), board.base(unit).size)
    fill, letters = FILLS[unit.colour], LETTERS[unit.colour]
    canvas.polygon(corners, (*fill[:3], 90))
    canvas.line([*corners, corners[0]], fill, 2.5 * dot)
    for ink, width in ((letters, 7), (fill, 4)):
        canvas.line(corners[::2], ink, width * dot)
        canvas.line(corners[1::2], ink, width * dot)


def _flight(board: Board, shot: Clash) -> tuple[Point, Point] | None:
    """Return where a shot left one base and met the other, or None if there is nothing between."""
    if shot.start is None or shot.start == shot.end:
        return None
    ends = _base_at(board, shot.attacker, shot.start), _base_at(board, shot.target, shot.end)
    points = _outside([shot.start, shot.end], *ends)
    return (points[0], points[-1]) if points else None


def draw_flight(canvas: Canvas, board: Board, shot: Clash, dot: float) -> None:
    """Draw a shot's dotted line, which passes under the bases."""
    if flight := _flight(board, shot):
        aim = _aimed(*flight)
        for back in range(2 * _BETWEEN_DOTS, int(dist(*flight) / dot), _BETWEEN_DOTS):
            canvas.disc(aim.to_table(0, -back * dot), (_DOT + 1.5) * dot, INK)
            canvas.disc(aim.to_table(0, -back * dot), _DOT * dot, FIRE)


def draw_landing(canvas: Canvas, board: Board, shot: Clash, dot: float) -> None:
    """Draw where a shot fell, over any base: an arrowhead at its target, or a barrage's ring."""
    if shot.target is None:
        ring = shapely.Point(shot.end).buffer(22 * dot).boundary
        canvas.stroke(ring, INK, 9 * dot)
        canvas.stroke(ring, FIRE, 5 * dot)
    elif flight := _flight(board, shot):
        aim = _aimed(*flight)
        for ink, tip, half_width, back in ((INK, 4, 14.5, -24), (FIRE, 0, 11, -22)):
            head = ((0, tip), (-half_width, back), (half_width, back))
            canvas.polygon((aim.to_table(x * dot, y * dot) for x, y in head), ink)
