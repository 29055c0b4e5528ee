"""What the table needs from a game system."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct, structs

from rules.model.battle import Battle, U
from rules.model.colours import Colour
from rules.table.board import Base, Board

B = TypeVar("B", bound=Battle[Any])
T = TypeVar("T")
Rank = Literal["front", "behind", "edge"]


class MoveAllowance(Struct, frozen=True):
    """How a unit may move now."""

    move: float
    charge: float = 0  # 0 where it cannot
    double: float = 0  # straight ahead, without a pivot
    moves: int = 1  # how many such moves it has this turn
    held: str = ""  # why it cannot move at all
    only_back: str = ""  # why it can only pivot or go back
    # The largest pivot, in degrees, that it may make as part of an advance; it gets one a move.
    # With None it turns freely. With 0, as for a horde, a pivot takes the whole move.
    pivot: float | None = None
    extra_pivots: int = 0  # of up to 90°, which it may make in any move, a charge or double too
    bends: bool = True  # whether a way that is found for it may turn between its start and end
    sidestep_cost: float = 1  # how much of its move an inch back or aside takes
    road_bonus: float = 0  # added to a move that is all on a road
    charges_ahead: bool = False  # only at what it can see in its front arc
    charges_by_sight: bool = False  # only at what it can see, in any arc
    slow_ground: Literal["slows", "bars the double", "ignored"] = "slows"
    passes: Literal["", "friends", "everything"] = ""  # friends not in a charge; it must end clear
    no_double: str = ""  # why it has no `double` just now
    start_decides_side: bool = False  # whether a charge hits the side whose arc it set out from
    meets_the_front: bool = False  # whether it hits the front, wherever it set out from
    any_move_closes: bool = False  # whether it may touch an enemy without charging

    @property
    def normal_reach(self) -> float:
        """How far its normal moves take it this turn."""
        return self.moves * self.move

    @property
    def charge_reach(self) -> float:
        """The furthest that it could charge this turn, with any road's bonus."""
        return self.moves * self.charge + self.road_bonus

    def against_going(self, offset: float) -> str:
        """Return why it may not go at this angle from its facing, or nothing if it may."""
        if self.only_back:
            return "" if offset == 180 else self.only_back
        if self.pivot == 0 and offset:
            return "a horde never steps aside, and goes back only when it is wavering"
        return ""


class Reach(Struct, frozen=True):
    """Whom an attack can be made on. A distance of 0 is contact, and None is any."""

    distance: float | None
    ahead: bool = True  # whether the target must be in the front arc
    sight: bool = True  # whether it must be in sight
    least: float = 0  # the target must be further off than this


CONTACT = Reach(0, ahead=False, sight=False)


class TableRules(ABC, Generic[B, U, T]):
    """A game's rules for the table. It is generic in the game's battle, unit and tables."""

    shooting = "shoot"  # the act whose reach a zoomed picture shows
    has_cover = True  # whether cover changes the dice of an attack
    marker_names: Mapping[str, str] = {}  # by the letter that the picture shows

    @abstractmethod
    def base(self, unit: U, tables: T) -> Base:
        """Return the unit's base."""

    @abstractmethod
    def own_allowance(self, board: Board, unit: U, charging: U | None = None) -> MoveAllowance:
        """Return `allowance` by the game's rules alone, with no scenario and no chance card."""

    @abstractmethod
    def own_reach(self, board: Board, unit: U, act: str) -> Reach | None:
        """Return `reach` by the game's rules alone, with no chance card."""

    def allowance(self, board: Board, unit: U, charging: U | None = None) -> MoveAllowance:
        """Return how the unit may move now, or how it may charge the enemy `charging`."""
        own, card = self.own_allowance(board, unit, charging), board.battle.progress.card
        if unit.hold:
            return structs.replace(own, held=unit.hold.reason)
        if card and card.pace != 100 and card.touches(unit.colour):
            move, charge, double = (n * card.pace / 100 for n in (own.move, own.charge, own.double))
            return structs.replace(own, move=move, charge=charge, double=double)
        return own

    def reach(self, board: Board, unit: U, act: str) -> Reach | None:
        """Return the reach of the unit's attack called `act`, or None if it has no such attack."""
        own, card = self.own_reach(board, unit, act), board.battle.progress.card
        if own and card and card.sight and act == self.shooting and card.touches(unit.colour):
            sight = round(card.sight * board.table.per_inch)
            return structs.replace(own, distance=min(own.distance or sight, sight))
        return own

    @abstractmethod
    def markers(self, battle: B, unit: U) -> str:
        """Return the letters, from `marker_names`, to show beside the unit in a picture."""

    @abstractmethod
    def is_deploying(self, battle: B) -> bool:
        """Whether the armies are still being set out."""

    @abstractmethod
    def stage(self, battle: B, tables: T) -> Hashable:
        """Return a value that changes when a side may have finished moving: a picture is due."""

    def after_placing(self, board: Board, units: Sequence[U]) -> None:
        """Update the game's own state after a player put these units down, or picked them up."""

    def acting_with(self, board: Board, named: Sequence[U], others: list[U]) -> list[U]:
        """Return those of the others that "the rest" means, in orders that have named these."""
        return others

    def rank(self, unit: U, tables: T) -> Rank:
        """Return where in its side's zone the unit is deployed."""
        return "behind" if self.base(unit, tables).symbol in ("leader", "guns") else "front"

    def deploys_first(self, battle: B) -> Colour | None:
        """Return the side that must deploy before the other, if the game has such a rule."""
        return None

    def sorts(self, tables: T) -> Sequence[Base]:
        """Return a base of every sort of unit, if any sort is `barred` or `at_home` anywhere."""
        return ()

    def shelters(self, board: Board) -> Sequence[str]:
        """Return the families of terrain that give cover to the units in them."""
        return board.terrain.on_table.cover_inside

    def chain(self, battle: B, tables: T) -> float | None:
        """Return how near each unit must deploy to another of its group, or None for any."""
        return None


AnyTableRules = TableRules[Any, Any, Any]
