"""What a Kings of War battle remembers."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct, field

from rules.common.alternating import MUSTER, AlternatingBattle, Facing
from rules.dice.amounts import read_amount
from rules.engine.asker import Asker
from rules.engine.game import Game
from rules.games.kow.items import with_item
from rules.games.kow.special_rules import DICE_ATTACKS, SPELLS, Held, Traits, Understood, understand
from rules.games.kow.tables import Tables
from rules.model.battle import Unit
from rules.model.colours import Colour
from rules.model.words import squash

Order = Literal["Obeys", "Double move", "Fails", "Blunder"]
MAY_MOVE: tuple[Order, ...] = ("Obeys", "Double move")
Condition = Literal["wavering", "disordered"]
Edition = Literal["house", "book"]


class Nerve(Struct, frozen=True):
    waver: int | None  # None cannot waver
    rout: int

    def __str__(self) -> str:
        return f"{self.waver or '-'}/{self.rout}"


class NerveDue(Struct):
    """What this phase's attacks on a unit mean for its test."""

    brutal: int = 0
    inspired: bool | None = None  # None leaves it to the unit's own rules
    charged: bool = False
    nerve: Nerve | None = None  # typed with an attack, in place of the unit's own
    iron_resolve: bool = False
    rallied: int | None = None  # None leaves it to the table


class Charge(Struct, frozen=True):
    target: str
    facing: Facing
    hindered: bool
    counter: bool


class Profile(Unit, kw_only=True):
    """A unit as its army list gives it."""

    type: str = ""
    size: str = ""
    speed: int = 0
    melee: int | None = None
    ranged: int | None = None
    defence: int
    attacks: int | None = None
    nerve: Nerve
    points: int = 0
    rules: list[str] = field(default_factory=list)
    horde: bool = False
    leader: bool = False
    c_in_c: bool = False
    erratic: bool | None = None  # None follows its side
    range: int = 0  # 0 for the usual one

    @property
    def kind(self) -> str:
        return self.type

    @property
    def entry(self) -> str:
        return f"{super().entry} {self.size}"

    @property
    def attack_dice(self) -> str:
        """Its Attacks, such as `D6+12` or `*`, if they are not a plain number."""
        dice = (rule for rule in self.rules if rule.startswith(DICE_ATTACKS))
        return next(dice, "").removeprefix(DICE_ATTACKS)

    @property
    def has_attacks(self) -> bool:
        """Whether it has Attacks that the bot can roll, or has yet to be given them."""
        return self.may_have("attacks") or read_amount(self.attack_dice) is not None


class KowUnit(Profile, kw_only=True):
    wavering: bool = False
    disordered: bool = False
    # Conditions gained in its own side's turn, which therefore outlast the end of that turn.
    lingering: list[Condition] = field(default_factory=list)
    nerve_due: NerveDue | None = None
    wide: bool = False  # whether a horde's base and moves are the book's
    # What it has done this turn, and what has been cast on it.
    blessings: list[str] = field(default_factory=list)
    surged: bool = False
    baulked: bool = False  # whether it halted instead of charging
    may_regroup: bool = False
    order: Order | None = None
    shot: bool = False
    fought: bool = False
    doubled: bool = False  # whether it moved at the double
    times_ordered: int = 0  # on the table, where a double move may be given in two parts
    charge: Charge | None = None
    charged_by: list[str] = field(default_factory=list)  # until the end of its own turn

    @property
    def _understood(self) -> Understood:
        rules = (*self.rules, "War Engine") if _is_an_engine(self.type) else tuple(self.rules)
        return understand(rules, self.attacks, tuple(self.blessings))

    @property
    def traits(self) -> Traits:
        return self._understood.traits

    @property
    def unknown_rules(self) -> tuple[str, ...]:
        return self._understood.unknown

    @property
    def unapplied_rules(self) -> tuple[str, ...]:
        """The rules that the players have taken on themselves, or have yet to be asked about."""
        return self._understood.players_own + self._understood.unknown

    @property
    def item(self) -> list[str]:
        """Its items, each with what it does. To set this notes one more, or changes one."""
        return [rule for rule in self.rules if "=" in rule]

    @item.setter
    def item(self, item: tuple[str, str]) -> None:
        self.rules = with_item(self.rules, *item)

    @property
    def spells(self) -> list[Held]:
        """Its spells and any breath attack, those that do damage first."""
        traits = self.traits
        return [held for change in SPELLS for held in traits.making(change)]

    @property
    def is_an_individual(self) -> bool:
        return self.traits.has("is an individual")

    @property
    def is_a_war_engine(self) -> bool:
        return self.traits.has("is a war engine")

    @property
    def holds_ground(self) -> bool:
        return not (self.is_an_individual or self.is_a_war_engine)

    @property
    def moves_as_a_horde(self) -> bool:
        return self.horde and not self.wide

    @property
    def moved(self) -> bool:
        """Whether it was allowed or made to move, and so is taken to have done so."""
        return self.order not in (None, "Fails")

    def was_charged_by(self, enemy: Unit | None) -> bool:
        """Whether a charge at this enemy would be a counter-charge."""
        return enemy is not None and enemy.id in self.charged_by


@lru_cache(maxsize=256)
def _is_an_engine(unit_type: str) -> bool:
    return squash(unit_type) in ("warengine", "warmachine")


class Command(Struct):
    """One side's chain of command."""

    erratic: bool = False
    c_in_c: str | None = None  # a unit's id; empty for nobody, and None before the muster
    tests: int = 0  # this turn
    # With no roster: the names ordered this turn, and in the side's last one.
    named: list[str] = field(default_factory=list)
    named_before: list[str] = field(default_factory=list)


class KowBattle(AlternatingBattle[KowUnit], kw_only=True):
    length: Edition = "house"
    commanding: Edition = "house"
    hordes: Edition = "house"
    contact: Edition = "house"
    last_turn: int | None = None
    checked_turn: int = 0  # the latest turn that the end-of-game die was rolled for
    red_command: Command = field(default_factory=Command)
    blue_command: Command = field(default_factory=Command)

    @property
    def rules(self) -> str:
        """`house` or `book` if all four of those options are, and else `mixed`."""
        chosen = {self.length, self.commanding, self.hordes, self.contact}
        return chosen.pop() if len(chosen) == 1 else "mixed"

    @rules.setter
    def rules(self, edition: Edition) -> None:
        self.length = self.commanding = self.hordes = self.contact = edition

    def command(self, colour: Colour) -> Command:
        return self.red_command if colour == "red" else self.blue_command

    def suffer(self, unit: KowUnit, condition: Condition) -> None:
        """Give the unit a condition, which lasts until the end of its next turn."""
        setattr(unit, condition, True)
        if unit.colour == self.active and self.phase != MUSTER:
            unit.lingering.append(condition)


KowGame = Game[KowBattle, Tables]
KowAsker = Asker[KowBattle, Tables]
