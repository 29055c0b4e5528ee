"""What a Warhammer battle remembers."""

from msgspec import Struct, field

from rules.alternating import AlternatingBattle, Facing
from rules.battle import Unit
from rules.scene import Scene
from rules.whfb.tables import Tables

MAX_MODELS = 200
MAX_STAT = 10
MAX_MOVE = 30


class Profile(Unit, kw_only=True):
    """A unit as its army list gives it. Its `damage` is the wounds that it has lost."""

    models: int
    move: int
    ws: int
    bs: int
    strength: int
    toughness: int
    wounds: int
    initiative: int
    attacks: int
    leadership: int
    save: int | None = None
    ward: int | None = None
    points: int = 0
    files: int
    standard: bool = False
    missile: int | None = None  # the Strength of its shots
    unit_strength: int = 1  # of each model

    def models_at(self, damage: int) -> int:
        return max(0, self.models - damage // self.wounds)

    @property
    def models_left(self) -> int:
        return self.models_at(self.damage)


class WhfbUnit(Profile, kw_only=True):
    fleeing: bool = False
    # What has happened to it in this side's turn.
    fled: int | None = None
    shot: bool = False
    fought: bool = False
    pursued: bool = False


class Blow(Struct, frozen=True):
    attacker: str  # empty for a champion or a mount that is on no roster
    target: str
    wounds: int
    facing: Facing = "front"
    high_ground: bool = False


class WhfbBattle(AlternatingBattle[WhfbUnit], kw_only=True):
    blows: list[Blow] = field(default_factory=list)  # those whose combat has no result yet
    pursuits: list[tuple[str, str]] = field(default_factory=list)  # who may pursue whom

    def wounds_in_combat(self, unit: WhfbUnit) -> int:
        struck = sum(blow.wounds for blow in self.blows if blow.target == unit.id)
        return min(struck, unit.damage)  # its damage may since have been corrected

    def forget_the_fallen(self) -> None:
        standing = {unit.id for unit in self.units if not unit.removed}
        self.pursuits = [pair for pair in self.pursuits if standing >= set(pair)]


WhfbScene = Scene[WhfbBattle, Tables]
