"""What a Blitzkrieg Commander battle remembers."""

from copy import deepcopy
from typing import Any

from msgspec import Struct, field

from rules.common.alternating import AlternatingBattle
from rules.engine.asker import Asker
from rules.engine.game import Game
from rules.games.bkc.tables import Cover, Tables
from rules.model.battle import Battle, Unit
from rules.model.colours import Colour

COMMAND = "command"


class Profile(Unit, kw_only=True):
    """A unit as its army list gives it. Its `damage` is the hits that it has taken this turn."""

    hits: int
    attacks: int = 0
    range: int = 0
    move: int = 0
    save: int = 0  # 0 for none
    command: int = 0  # only a commander has one
    artillery: bool = False
    points: int = 0


class BkcUnit(Profile, kw_only=True):
    suppressed: bool = False
    cover: Cover = "open"  # where it is in no building that the battle knows
    building: int | None = None
    orders: int = 0  # this turn
    actions: int = 0  # that its latest order gave it, less any spent on firing
    moved: bool = False  # whether it has been told to move or to hold since that order
    reacted: bool = False  # whether it has fired in this turn of the enemy's
    finished: bool = False  # a commander that has failed an order this turn


class Building(Struct, kw_only=True):
    number: int
    name: str
    structure: str
    ruined: bool = False
    piece: tuple[int, int] | None = None  # which of the battle's tables, and its number on that
    named: bool = True  # whether the players named it, or it came with the terrain
    kind: str = "building"  # of that piece while it stands, which may be a town

    @property
    def cover(self) -> Cover:
        return "ruin" if self.ruined else "building"


class LastOrder(Struct, frozen=True):
    """What a button needs in order to give the same order again."""

    units: tuple[str, ...]
    commander: str | None
    value: int | None
    distance: float
    dense: bool
    given: int  # how many orders its units have now had


class Target(Struct, frozen=True):
    """What the player said of those shot at. Whatever is None is filled in from the unit."""

    cover: Cover | None = None
    save: int | None = None
    hits: int | None = None
    taken: int | None = None
    suppressed: bool | None = None


class Barrage(Struct, frozen=True):
    """A barrage that has landed, kept until the players say what is under it."""

    colour: Colour
    attacks: int
    aimed_at: str = ""
    clipped: str = ""
    structure: str | None = None
    troops: Target = Target()


class BkcBattle(AlternatingBattle[BkcUnit], kw_only=True):
    template: int
    cm_per_deviation_die: int
    buildings: list[Building] = field(default_factory=list)
    last_order: LastOrder | None = None
    barrage: Barrage | None = None
    fired_barrage: list[str] = field(default_factory=list)  # this turn's batteries
    orders_over: bool = False  # whether an army with no commander has failed an order this turn
    blundered: bool = False  # whether this turn's latest order was a blunder

    def take_after_the_terrain_of(self, earlier: Battle[Any]) -> None:
        if isinstance(earlier, BkcBattle):
            self.buildings = deepcopy(earlier.buildings)

    def building(self, number: int) -> Building:
        return next(each for each in self.buildings if each.number == number)

    def building_of(self, unit: BkcUnit) -> Building | None:
        return next((each for each in self.buildings if each.number == unit.building), None)

    def inside(self, building: Building) -> list[BkcUnit]:
        return [u for u in self.units if u.building == building.number and not u.removed]

    def cover_of(self, unit: BkcUnit) -> Cover:
        building = self.building_of(unit)
        return building.cover if building else unit.cover


BkcGame = Game[BkcBattle, Tables]
BkcAsker = Asker[BkcBattle, Tables]
