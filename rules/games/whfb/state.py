"""What a Warhammer battle remembers."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field

from rules.common.alternating import MUSTER, AlternatingBattle, Facing
from rules.engine.asker import Asker
from rules.engine.combatants import Combatant
from rules.engine.game import Game
from rules.games.whfb.special_rules import Change, Fact, Traits, read_traits
from rules.games.whfb.tables import Tables
from rules.model.battle import Unit, Who
from rules.model.points import Points

MOVE, MAGIC, SHOOT, COMBAT = PHASES = ("move", "magic", "shoot", "combat")
MAX_MODELS = 200
MAX_STAT = 10
MAX_MOVE = 30
MAX_RANGE = 240
_WOUNDS_OF_A_MONSTER = 6
STATS = {
    "move": "M",
    "ws": "WS",
    "bs": "BS",
    "strength": "S",
    "toughness": "T",
    "wounds": "W",
    "initiative": "I",
    "attacks": "A",
    "leadership": "Ld",
}
NEVER_ZERO = ("toughness", "wounds", "leadership")
Reaction = Literal["hold", "shoot", "flee"]
Standing = Literal["hold", "shoot", "flee", "ask"]


class Statline(Struct, frozen=True):
    """One kind of model, with its stats as the list prints them. Dashes are left out."""

    name: str
    values: dict[str, str] = field(default_factory=dict)  # by the keys of STATS

    def number(self, stat: str) -> int:
        """Return the stat if it is a plain number, and otherwise 0."""
        value = self.values.get(stat, "")
        return int(value) if value.isdecimal() else 0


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
    points: Points = 0
    files: int
    standard: bool = False
    missile: int | None = None  # the Strength of its shots
    unit_strength: int = 1  # of each model
    range: int = 0  # of its shots; 0 for the usual one
    dice: dict[str, str] = field(default_factory=dict)  # stats such as Attacks D3, which hold 0
    save_worked_out: bool = False  # from its equipment, since the list gave none
    weapons: list[str] = field(default_factory=list)
    armour: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    champion: Statline | None = None
    mount: Statline | None = None
    other_models: list[Statline] = field(default_factory=list)  # such as a crew
    crewed: bool = False  # whether it is a machine or a chariot, for which those strike
    musician: bool = False
    general: bool = False
    battle_standard: bool = False

    def dice_for(self, stat: str) -> str:
        """Return the dice that the players roll for this stat, unless it has been set."""
        return "" if getattr(self, stat) else self.dice.get(stat, "")

    def models_at(self, damage: int) -> int:
        return max(0, self.models - damage // self.wounds)

    @property
    def models_left(self) -> int:
        return self.models_at(self.damage)

    @property
    def wounds_left(self) -> int:
        return max(0, self.models * self.wounds - self.damage)

    @property
    def traits(self) -> Traits:
        words = (*self.weapons, *self.rules, *self.notes)
        return read_traits(words, self.name if self.models == 1 else "")

    @property
    def is_a_machine(self) -> bool:
        return self.traits.has("fires a ball") or self.traits.has("lobs a stone")

    @property
    def is_drawn(self) -> bool:
        """Whether beasts draw it. Unlike a crew, they have a Move and no Ballistic Skill."""
        beasts = (each for each in self.other_models if not each.number("bs"))
        return self.crewed and any(each.number("move") for each in beasts)

    @property
    def is_a_character(self) -> bool:
        """Whether it is a single model that is no machine, chariot or monster."""
        if (
            self.models > 1
            or self.crewed
            or self.wounds >= _WOUNDS_OF_A_MONSTER
            or "models" in self.missing
        ):
            return False
        return not (self.is_a_machine or self.traits.has("easier to hit"))


class Contact(Struct, frozen=True):
    """How a unit stands against one enemy that it is fighting."""

    enemy: str
    facing: Facing = "front"  # the enemy's side that it is on
    high_ground: bool = False


class WhfbUnit(Profile, kw_only=True):
    fleeing: bool = False
    # Kept only where there are no positions to read it from. It counts if the enemy has it too.
    contacts: list[Contact] = field(default_factory=list)
    charged_by: list[str] = field(default_factory=list)  # on the table, until either flees
    won_last_round: bool = False
    has_fought_before: bool = False  # a round of the combat that it is in
    beaten_once: bool = False  # in any round of the battle
    has_faced_terror: bool = False
    lost_its_standard: bool = False
    jammed_until: int = 0  # the last turn in which a misfire keeps it from shooting
    on_base: int = 0  # the models that its base is the size for, once it has shrunk
    joined: str = ""  # the id of the unit that this character is in
    reaction: Standing = "ask"  # to a charge
    # What the players say, where there are no positions to measure from.
    near_general: bool = False
    near_standard: bool = False
    # What has happened to it in this phase.
    began_phase_with: int = 0  # models; 0 if that is not known
    panic: str = ""  # the cause of a test that it is about to take
    panic_tested: bool = False
    # What has happened to it in this side's turn.
    halted: bool = False  # whether it has no move left, whatever its trail shows
    rallied: bool = False
    afraid: bool = False
    fled: int | None = None
    declared_a_charge: bool = False
    shot: bool = False
    fought: bool = False
    pursued: bool = False

    @property
    def facts(self) -> set[Fact]:
        """What its special rules may depend on, in any phase."""
        truths: dict[Fact, bool] = {
            "beaten once": self.beaten_once,
            "drawn by beasts": self.is_drawn,
        }
        return {fact for fact, is_true in truths.items() if is_true}

    def has(self, change: Change) -> bool:
        """Whether any of its rules makes this change, as things stand with it."""
        return self.traits.has(change, self.facts)

    @property
    def models_on_its_base(self) -> int:
        return min(self.models, max(self.on_base or self.models, self.models_left))

    @property
    def holds_ground(self) -> bool:
        return not self.fleeing

    @property
    def engaged(self) -> bool:
        """Whether it has a remembered contact. A player may switch this off, but not on."""
        return bool(self.contacts)

    @engaged.setter
    def engaged(self, engaged: bool) -> None:
        if not engaged:
            self.contacts = []

    def contact_with(self, enemy_id: str) -> Contact | None:
        return next((contact for contact in self.contacts if contact.enemy == enemy_id), None)


class Blow(Struct, frozen=True):
    attacker: str  # either is empty for troops that are on no roster, such as a champion
    target: str
    wounds: int
    facing: Facing = "front"
    high_ground: bool = False


class Declared(Struct):
    """A charge that its target has yet to answer."""

    charger: str
    target: str
    start: tuple[float, float, float] | None = None  # where it stood, and how it faced
    gap: float = 0  # from there to the target
    faced: bool = False  # whether the target has taken any test for fear


class WhfbBattle(AlternatingBattle[WhfbUnit], kw_only=True):
    blows: list[Blow] = field(default_factory=list)  # those whose combat has no result yet
    pursuits: list[tuple[str, str]] = field(default_factory=list)  # who may pursue whom
    charges_named: bool = False  # without positions, whether the bot has been told of them all
    charges: list[Declared] = field(default_factory=list)
    victory: Literal["house", "book"] = "house"

    @property
    def counts_turns(self) -> bool:
        """Whether the players have begun the sequence. Some want only terrain and the end roll."""
        return self.phase != MUSTER

    def characters_in(self, unit: WhfbUnit) -> list[WhfbUnit]:
        return [each for each in self.side(unit.colour).units if each.joined == unit.id]

    def with_its_characters(self, unit: WhfbUnit) -> list[WhfbUnit]:
        return [unit, *self.characters_in(unit)]

    def charges_at(self, unit: WhfbUnit) -> list[Declared]:
        """Return the charges that the unit has yet to answer."""
        return [each for each in self.charges if each.target == unit.id]

    def body_of(self, unit: WhfbUnit) -> WhfbUnit:
        """Return the unit that a character is in, or the unit itself if it is in none."""
        return self.unit(unit.joined) if unit.joined else unit

    def pace_of(self, unit: WhfbUnit) -> int:
        """Return the unit's Move, or that of a slower character in it."""
        return min([unit.move, *(each.move for each in self.characters_in(unit) if each.move)])

    def unit_strength(self, units: Iterable[WhfbUnit]) -> int:
        """Add up the unit strength of those that still stand, with their characters."""
        members = (m for u in units if not u.removed for m in self.with_its_characters(u))
        return sum(member.models_left * member.unit_strength for member in members)

    def wounds_in_combat(self, unit: WhfbUnit) -> int:
        struck = sum(blow.wounds for blow in self.blows if blow.target == unit.id)
        return min(struck, unit.damage)  # its damage may since have been corrected

    def has_had_its_result(self, unit: WhfbUnit) -> bool:
        """Whether its combat has been scored this turn, which is what clears away its blows."""
        body = self.body_of(unit)
        return body.fought and all(body.id not in (b.attacker, b.target) for b in self.blows)

    def forget_the_fallen(self) -> None:
        """Drop the pursuits and contacts of units that are gone or, for contacts, have fled."""
        self._share_their_fate()
        standing = {unit.id for unit in self.units if not unit.removed}
        self.charges = [c for c in self.charges if standing >= {c.charger, c.target}]
        self.pursuits = [pair for pair in self.pursuits if standing >= set(pair)]
        # A unit that was destroyed in a combat is a part of it until the result.
        present = standing | {blow.target for blow in self.blows}
        fighting = {u.id: u for u in self.units if u.id in present and not u.fleeing}
        for unit in self.units:
            unit.charged_by = [e for e in unit.charged_by if fighting.keys() >= {unit.id, e}]
            unit.contacts = [
                contact
                for contact in unit.contacts
                if fighting.keys() >= {unit.id, contact.enemy}
                and fighting[contact.enemy].contact_with(unit.id)
            ]

    def _share_their_fate(self) -> None:
        """Have each character go the way of its unit, if that is no longer on the field."""
        for character in (each for each in self.units if each.joined or each.away == "joined"):
            own = self.side(character.colour).units
            unit = next((each for each in own if each.id == character.joined), None)
            if character.away != "joined":
                character.joined = ""
            elif unit is None:
                character.removed, character.away, character.joined = False, None, ""
            elif unit.removed and not unit.reserve:
                character.away, character.joined = "gone" if unit.away == "gone" else None, ""

    def fighter(self, unit_id: str, label: str = "") -> "Fighter":
        """Return the unit with this id, or with no id the troops that go by this label."""
        if unit_id:
            return fighter_of(self.unit(unit_id))
        return Combatant(Who("", label) if label else None)


Fighter = Combatant[WhfbUnit]
WhfbGame = Game[WhfbBattle, Tables]
WhfbAsker = Asker[WhfbBattle, Tables]


def fighter_of(unit: WhfbUnit) -> Fighter:
    return Combatant(unit.who, unit)
