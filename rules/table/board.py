"""A battle as things on a table."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from math import dist, hypot, inf
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Literal, NamedTuple
from zlib import crc32

from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from rules.model.battle import Trail, U, Unit
from rules.model.colours import enemy_of
from rules.model.memory import Memory, remembered
from rules.model.points import Points
from rules.model.terrain import Piece, Point, Table
from rules.table import boxes, geometry
from rules.table.boxes import Box
from rules.table.geometry import TOUCH, Arc, Pose, Size
from rules.table.outlines import Outline, outline_of, with_gaps
from rules.terrain.effects import own_going
from rules.terrain.ground import name_of
from rules.terrain.tables import CROSSING, WATERS, TerrainTables

if TYPE_CHECKING:
    from rules.table.table_rules import AnyTableRules

Symbol = Literal[
    "foot", "heavy foot", "light foot", "wild foot", "bows",
    "horse", "heavy horse", "guns", "armour", "monster", "leader",
]  # fmt: skip
_CORNER = 0.25  # a contact this near to a corner belongs to neither of its edges
_TENTH = 0.1  # gaps are rounded to this, so a search by distance looks this much further
_ROOM_TO_CROSS = 0.75  # inches on either side of a base, at a ford or bridge
EDGE = "the table's edge"


class Base(Struct, frozen=True):
    """A unit's base: its size and symbol, and the terrain that it treats differently."""

    size: Size
    symbol: Symbol
    kind: str  # the game's word for that symbol
    large: bool = False
    barred: tuple[str, ...] = ()  # families of terrain that it cannot enter
    at_home: tuple[str, ...] = ()  # and those that are open going to it
    height: int = 0  # 0 in a game where no unit hides another
    screens: bool = False  # whether it hides those behind it, and must face what it looks at

    @property
    def radius(self) -> float:
        return hypot(*self.size) / 2


class Feature(NamedTuple):
    """A piece of terrain with its shape on the table."""

    piece: Piece
    family: str
    outline: Outline

    @property
    def shape(self) -> BaseGeometry:
        return self.outline.shape

    @property
    def name(self) -> str:
        return name_of(self.piece)

    @property
    def at(self) -> Point:
        return self.piece.x or 0, self.piece.y or 0


class Obstacle(NamedTuple):
    """Something that stops a move: a unit, or a piece of impassable terrain."""

    form: Box | Outline
    unit: Unit | None = None
    feature: Feature | None = None

    @property
    def name(self) -> str:
        if self.feature:
            return f"{self.feature.name} (impassable)"
        return str(self.unit.who) if self.unit else ""


class SlowGround(NamedTuple):
    """A piece of terrain, or a part of one, that slows a unit."""

    outline: Outline
    cost: float  # how many inches of its move an inch of this takes
    feature: Feature


class Going(NamedTuple):
    """The terrain as it is to one sort of unit."""

    barriers: list[Obstacle]
    slow: list[SlowGround]


def pose_of(unit: Unit) -> Pose:
    """Return the position and facing of a unit, which must be on the table."""
    assert unit.x is not None and unit.y is not None
    return Pose(unit.x, unit.y, unit.facing or 0)


@dataclass
class Board:
    """Measures a battle: where its units and terrain are, and what lies between them."""

    # Both are of the game's own types, whose fields its table rules read through the board.
    battle: Any
    tables: Any
    terrain: TerrainTables
    usual_table: Table
    table_rules: "AnyTableRules"
    points: Callable[[Any, Any], Points]  # what a unit costs, by the tables
    memory: Memory | None = None
    _bases: dict[str, Base] = field(default_factory=dict)
    _goings: dict[Base, Going] = field(default_factory=dict)

    @property
    def table(self) -> Table:
        table: Table = self.battle.layout.table if self.battle.layout else self.usual_table
        return table

    @property
    @remembered
    def units(self) -> list[Any]:
        """The units that have a position and are still in play."""
        return [unit for unit in self.battle.units if unit.x is not None and not unit.removed]

    @property
    @remembered
    def in_use(self) -> bool:
        """Whether this battle keeps positions at all."""
        return any(unit.x is not None for unit in self.battle.units)

    def shows_an_army_wiped_out(self) -> bool:
        """Whether a side has lost every unit. Without positions, its roster may be only a part."""
        return self.in_use and any(side.is_wiped_out for side in self.battle.sides)

    @property
    def digest(self) -> int:
        """A checksum of the positions, which changes when any unit moves."""
        return crc32(repr([(unit.id, *pose_of(unit)) for unit in self.units]).encode())

    @cached_property
    def features(self) -> list[Feature]:
        """The pieces of terrain that have a place on the table."""
        return [
            Feature(piece, self.terrain.kinds[piece.kind].family, outline_of(piece))
            for piece in self.battle.terrain
            if piece.x is not None
        ]

    def holds(self, *units: Unit | None) -> bool:
        """Whether every one of these is a unit with a position."""
        for unit in units:  # noqa: SIM110 - a generator takes three times as long
            if unit is None or unit.x is None:
                return False
        return True

    def base(self, unit: Unit) -> Base:
        if unit.id not in self._bases:
            self._bases[unit.id] = self.table_rules.base(unit, self.tables)
        return self._bases[unit.id]

    def forget_the_base(self, unit: Unit) -> None:
        """Work out the unit's base afresh, since its size has changed."""
        self._bases.pop(unit.id, None)

    def shape(self, unit: Unit) -> BaseGeometry:
        """Return the unit's base for shapely, to draw it or to lay it over terrain."""
        return geometry.polygon(pose_of(unit), self.base(unit).size)

    def box(self, unit: Unit) -> Box:
        """Return the unit's base, to measure from."""
        base = self._bases.get(unit.id) or self.base(unit)
        return geometry.box(unit.x, unit.y, unit.facing or 0, base.size)

    def gap(self, unit: Unit, other: Unit) -> float:
        """Return the distance between two bases, rounded to the tenth that every rule goes by."""
        return round(boxes.gap(self.box(unit), self.box(other)), 1)

    def arc(self, unit: Unit, point: Point) -> Arc:
        """Return which of the unit's arcs the point is in."""
        return geometry.arc_of(pose_of(unit), self.base(unit).size, point)

    def side_touched(self, target: Unit, unit: Unit, at_pose: Pose | None = None) -> Arc:
        """Return the edge of `target` that `unit` touches; at a corner, the one that it faces."""
        pose, size, own = pose_of(target), self.base(target).size, at_pose or pose_of(unit)
        width, depth = self.base(unit).size
        touching = boxes.box_at(*own, width + TOUCH, depth + TOUCH)
        at = boxes.middle_of_contact(self.box(target), touching)
        if at is None:
            return self.arc(target, own.at)
        if all(dist(at, corner) > _CORNER for corner in geometry.corners(pose, size)):
            return self.arc(target, at)
        head_on = abs(geometry.shorter_way(own.facing + 180 - pose.facing)) <= 45
        _, ahead = pose.from_table(at)
        return "front" if head_on and ahead > 0 else self.arc(target, own.at)

    def faces(self, unit: Unit, other: Unit, pose: Pose | None = None) -> bool:
        """Whether any part of `other` is in the unit's front arc, from `pose` if that is given."""
        own = geometry.box(*pose, self.base(unit).size) if pose else self.box(unit)
        return boxes.is_in_front_arc(own, geometry.core(pose_of(other), self.base(other).size))

    def enemies(self, unit: U, within: float | None = None) -> list[U]:
        """Return the enemies on the table, or those within this distance, the nearest first."""
        own = self.box(unit)
        near = self._near(own, within, self.battle.side(enemy_of(unit.colour)).units)
        gaps = [(round(boxes.gap(own, box), 1), enemy) for enemy, box in near]
        gaps.sort(key=itemgetter(0))
        return [enemy for gap, enemy in gaps if within is None or gap <= within]

    def distance_to_the_enemy(self, unit: Unit) -> float:
        """Return how far its centre is from the nearest enemy's, or infinity if there is none."""
        army, at = self.battle.side(enemy_of(unit.colour)).standing, pose_of(unit).at
        return min([dist(at, (u.x, u.y)) for u in army if u.x is not None], default=inf)

    def nearest_enemy(self, unit: U) -> U | None:
        """Return the first of `enemies`, without measuring to them all."""
        base, distance = self.box(unit), self.distance_to_the_enemy(unit)
        if distance == inf:
            return None
        # No gap is more than the distance between the centres, less the narrow way of this base.
        widest_gap = max(0.0, distance - min(base.half_width, base.half_depth))
        return self.enemies(unit, widest_gap + _TENTH)[0]

    def friends(self, unit: U, within: float) -> list[U]:
        """Return the other units of its side that are within this distance."""
        near = self._near(self.box(unit), within, self.battle.side(unit.colour).units)
        return [u for u, _ in near if u is not unit and self.gap(unit, u) <= within]

    def _near(self, box: Box, within: float | None, among: list[U]) -> list[tuple[U, Box]]:
        """Quickly find the units that may be `within` range of a base. Some will be further off."""
        x, y = box.x, box.y
        reach = inf if within is None else within + _TENTH + box.radius
        limit = reach + self.widest
        found = []
        for other in among:
            if other.x is None or other.y is None or other.removed:
                continue
            apart = hypot(other.x - x, other.y - y)
            if apart <= limit and apart <= reach + (theirs := self.box(other)).radius:
                found.append((other, theirs))
        return found

    @cached_property
    def widest(self) -> float:
        """The greatest radius of any base."""
        return max(self.base(unit).radius for unit in self.battle.units)

    def standing_in(self, unit: Unit) -> list[Feature]:
        """Return the pieces of terrain that the unit's centre is in."""
        x, y = pose_of(unit).at
        return [feature for feature in self.features if feature.outline.contains(x, y)]

    def height(self, unit: Unit) -> int:
        """Return the height of the ground under the unit, which is 0 on the flat."""
        heights = self.terrain.on_table.heights
        return max((heights.get(f.piece.kind, 0) for f in self.standing_in(unit)), default=0)

    def going(self, unit: Unit, feature: Feature) -> str:
        """Return what a piece is to this unit, such as `open`, `difficult` or `impassable`."""
        piece, kind = feature.piece, self.terrain.kinds[feature.piece.kind]
        going = own_going(self.base(unit), kind) or piece.going or kind.going or "difficult"
        return going.partition(";")[0]  # anything after a semicolon is a note for the players

    def going_for(self, unit: Unit) -> Going:
        """Return the terrain that the unit cannot enter, and that which slows it."""
        base = self.base(unit)
        if base not in self._goings:
            found = self._goings[base] = Going([], [])
            for feature in self.features:
                going = self.going(unit, feature)
                if going == "impassable":
                    found.barriers.extend(
                        Obstacle(part, None, feature)
                        for part in self._less_crossings(feature, base)
                    )
                elif (cost := self.terrain.on_table.slowing.get(going, 1)) > 1:
                    found.slow.extend(
                        SlowGround(part, cost, feature)
                        for part in self._less_crossings(feature, base)
                    )
        return self._goings[base]

    def _less_crossings(self, feature: Feature, base: Base) -> list[Outline]:
        """Return a piece's outline. Water has a gap at each crossing, wide enough for this base."""
        if feature.family not in WATERS:
            return [feature.outline]
        crossings = tuple(
            each.at
            for each in self.features
            if each.family == CROSSING or (each is feature and "bridge" in each.piece.kind)
        )
        if not crossings:
            return [feature.outline]
        half_gap = base.radius + _ROOM_TO_CROSS * self.table.per_inch
        decks = tuple(each.outline for each in self.features if each.family == CROSSING)
        # A circle of this radius cuts each bank `half_gap` to either side of the crossing.
        radius = hypot(half_gap, feature.piece.breadth / 2)
        return with_gaps(feature.outline, crossings, radius, decks)

    def obstacles(self, unit: Unit, at: Box, within: float | None = None) -> list[Obstacle]:
        """Return the other units near `at`, and all the terrain that the unit cannot enter."""
        near = self._near(at, within, self.battle.units)
        units = [Obstacle(box, other) for other, box in near if other is not unit]
        return units + self.going_for(unit).barriers

    def in_the_way(self, unit: Unit, pose: Pose) -> list[str]:
        """Name all that the unit would overlap at `pose`, with `EDGE` if it would overhang."""
        core = geometry.core(pose, self.base(unit).size)
        under = [each.name for each in self.obstacles(unit, core, 0) if each.form.overlaps(core)]
        return under if geometry.is_on(self.table, core) else [*under, EDGE]

    def trail(self, unit: Unit) -> Trail:
        """Return the unit's trail for this turn, or an empty one if it has not moved.

        Moves made while deploying count against no turn.
        """
        turn = 0 if self.table_rules.is_deploying(self.battle) else self.battle.turn
        if turn and unit.trail and unit.trail.turn == turn:
            return unit.trail
        return Trail(turn=turn, path=[pose_of(unit).at], facing=pose_of(unit).facing)

    def set_out_from(self, unit: Unit) -> Pose:
        """Return where the unit stood, and how it faced, before it moved this turn."""
        trail = self.trail(unit)
        return Pose(*trail.path[0], trail.facing)

    def has_had_an_order(self, unit: Unit) -> bool:
        """Whether the unit has been told this turn to move, or to hold."""
        return unit.trail is not None and self.trail(unit) is unit.trail

    def has_moved(self, unit: Unit) -> bool:
        """Whether the unit has spent any of its move, or pivoted, this turn."""
        trail = self.trail(unit)
        return bool(trail.spent or trail.pivots)
