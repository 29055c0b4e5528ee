"""The state that every battle has. A system subclasses `Unit` and `Battle` to add its own.

These structs are the stored format: add fields with defaults, and never rename one.
"""

import re
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct, field

from rules.model.colours import Colour, colour_of
from rules.model.opponent import Opponent
from rules.model.points import Points
from rules.model.scenario import Hold, Progress, Reserve, Scenario
from rules.model.sealing import Envelope
from rules.model.terrain import Layout, Piece, Point, Rights
from rules.model.words import counted

MAX_UNITS = 100
MAX_CLASHES = 400
ClashKind = Literal["shot", "melee"]


class Who(Struct, frozen=True):
    """A unit as an outcome names it. Troops that are on no roster have no id."""

    id: str
    name: str

    def __str__(self) -> str:
        return f"{self.id} {self.name}".strip()


class Team(Struct, frozen=True):
    """A side as an outcome names it."""

    colour: Colour
    name: str


class Trail(Struct, kw_only=True):
    """Where a unit went in the last turn that it moved, and how much of its move that took."""

    turn: int
    path: list[Point]
    facing: float = 0  # as it set out
    spent: float = 0
    pivots: list[float] = field(default_factory=list)
    pivoting: bool = False  # whether it has gone nowhere since the last of those
    off_road: bool = False

    def __post_init__(self) -> None:
        # A stored trail may end in a pivot that it does not list.
        self.pivoting = self.pivoting and bool(self.pivots)


class Clash(Struct, frozen=True, array_like=True):
    """A recent attack on the table, with where each party stood. No rule reads it."""

    kind: ClashKind
    side: Colour  # that attacked
    turn: int
    attacker: str | None  # None, as is `start`, for a barrage from off the table
    target: str | None  # None for a barrage, whose `end` is where it landed
    start: Point | None
    end: Point


class Service(Struct, frozen=True):
    """A unit's past in a campaign. No rule of a battle reads it."""

    key: str  # its first battle's number, and its side and name there, as in `3 red pikes`
    battles: int = 0
    honours: tuple[str, ...] = ()

    def __str__(self) -> str:
        fought = counted(self.battles, "battle")
        return " · ".join([fought, *(f"🎖️ {honour}" for honour in self.honours)])


class Unit(Struct, kw_only=True):
    id: str = ""
    name: str
    group: str = ""
    damage: int = 0
    removed: bool = False
    lost_in: int | None = None  # the turn in which it was removed
    x: float | None = None
    y: float | None = None
    facing: float | None = None
    trail: Trail | None = None
    # The fields that its list gave no number for. They hold placeholders, which no rule may use.
    missing: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # words of its list that mean nothing to the bot
    # Why it is `removed` though it is not lost: it has yet to come on, has left by an edge, or is
    # inside another unit.
    away: Literal["reserve", "due", "gone", "joined"] | None = None
    reserve: Reserve | None = None  # how it comes on, until it has
    hold: Hold | None = None  # what keeps it from moving, until it is freed
    service: Service | None = None

    @property
    def lost(self) -> bool:
        """Whether it is a casualty, which a unit in reserve or gone off by an edge is not."""
        return self.removed and not self.away

    @property
    def at(self) -> Point | None:
        """Where its centre is, or was when it was lost. None if it has no position."""
        return None if self.x is None or self.y is None else (self.x, self.y)

    @property
    def is_in_play(self) -> bool:
        """Whether it is on the field, by itself or inside another unit."""
        return not self.removed or self.away == "joined"

    @property
    def holds_ground(self) -> bool:
        """Whether it can hold an objective, or deny one to the enemy."""
        return True

    @property
    def unknown_rules(self) -> tuple[str, ...]:
        """Its rules that the bot does not know, and has yet to ask the players about."""
        return ()

    @property
    def colour(self) -> Colour:
        return colour_of(self.id)

    @property
    def who(self) -> Who:
        return Who(self.id, self.name)

    @property
    def kind(self) -> str:
        """What sort of unit this is, in the system's words. Players may find it by that too."""
        return ""

    @property
    def entry(self) -> str:
        """Its name without a closing number, so that `Pikes 1` and `Pikes 2` are both `Pikes`."""
        return re.sub(r" [0-9]+$", "", self.name)

    def may_have(self, stat: str) -> bool:
        """Whether it has a value for this field, or has yet to be given one."""
        return bool(getattr(self, stat)) or stat in self.missing


U = TypeVar("U", bound=Unit)


class Side(Struct, Generic[U]):
    colour: Colour
    name: str
    units: list[U] = field(default_factory=list)
    extra_points: Points = 0  # spent on no one unit, as on a formation
    is_lent: bool = False  # whether a campaign's scenario gave the army, so that it is nobody's own
    # The record of each unit that a campaign brought, by folded name, for if it is listed again.
    veterans: dict[str, Service] = field(default_factory=dict)

    @property
    def team(self) -> Team:
        return Team(self.colour, self.name)

    @property
    def standing(self) -> list[U]:
        """The units that have not been removed."""
        return [unit for unit in self.units if not unit.removed]

    @property
    def surviving(self) -> list[U]:
        """The units that are not lost: those standing, in reserve or gone off by an edge."""
        return [unit for unit in self.units if not unit.lost]

    @property
    def is_wiped_out(self) -> bool:
        return bool(self.units) and not self.surviving


class Result(Struct, frozen=True):
    winner: Colour | None
    kind: Literal["victory", "pyrrhic", "draw", "unfinished"]
    reason: str = ""
    ruled: bool = False  # by a campaign's GM, so that no player can change it


class Battle(Struct, Generic[U], kw_only=True):
    name: str = ""
    turn: int = 1
    points: int = 0  # the agreed limit; 0 for none
    open_seats: bool = True
    red: Side[U] = field(default_factory=lambda: Side("red", "Red"))
    blue: Side[U] = field(default_factory=lambda: Side("blue", "Blue"))
    terrain: list[Piece] = field(default_factory=list)
    layout: Layout | None = None
    terrain_rights: Rights | None = None
    envelopes: list[Envelope] = field(default_factory=list)
    skipped: list[Literal["terrain", "table"]] = field(default_factory=list)  # in setting up
    pictured: int = 0  # a digest of the positions that the channel was last shown
    result: Result | None = None
    clashes: list[Clash] = field(default_factory=list)  # of each side's latest turn
    opponents: list[Opponent] = field(default_factory=list)  # the sides that the bot plays
    scenario: Scenario | None = None
    progress: Progress = field(default_factory=Progress)
    chance: bool = False  # whether a chance card is drawn each turn
    reminder: int = 0  # the hours after which whoever is up is reminded; 0 for never

    @property
    def side_to_act(self) -> Colour:
        """The side that a player who runs both is taken to be acting for."""
        return "red"

    @property
    def awaits_reserves(self) -> bool:
        """Whether reserves are due. Until they are on, no step of the turn is passed as idle."""
        return self.scenario is not None and any(unit.away == "due" for unit in self.units)

    @property
    def sides(self) -> tuple[Side[U], Side[U]]:
        return self.red, self.blue

    @property
    def units(self) -> list[U]:
        return self.red.units + self.blue.units

    def side(self, colour: Colour) -> Side[U]:
        return self.red if colour == "red" else self.blue

    def opponent(self, colour: Colour) -> Opponent | None:
        """Return how the bot plays this side, or None if it does not."""
        return next((each for each in self.opponents if each.colour == colour), None)

    def take_after_the_terrain_of(self, earlier: "Battle[Any]") -> None:
        """Having been given an earlier battle's pieces, copy what else its game knew of them."""

    def unit(self, unit_id: str) -> U:
        return next(unit for unit in self.side(colour_of(unit_id)).units if unit.id == unit_id)
