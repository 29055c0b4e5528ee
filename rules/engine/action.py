"""Actions: everything that can be done to a battle, as frozen data that knows its own rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from msgspec import Struct

from rules.dice.sources import TableDice
from rules.model.battle import Unit
from rules.model.colours import Colour, colour_of, enemy_of
from rules.model.outcome import Outcome
from rules.model.refusal import Advice, Refusal

if TYPE_CHECKING:
    from rules.engine.game import AnyGame


@dataclass(frozen=True)
class Objection:
    """A reason why an action is not legal now, in plain text.

    Most are soft: no button offers the action, but a typed command goes through with a warning.
    """

    text: str
    # The side whose decision the action would pass over. Whoever runs that side is not warned.
    skips: Colour | None = None
    refusal: Refusal | None = None  # set if it is hard, so that nobody can do it


def forbid(cause: str, example: str, details: Sequence[str] = ()) -> Objection:
    """Make a hard objection, with an example of what would work."""
    return Objection(cause, refusal=Refusal(cause, example, details))


class Action(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """One thing that a player does. Its fields are ids and numbers, never names as typed.

    The journal stores it and buttons carry it, so its tag and the order of its fields are for good.
    """

    in_play: ClassVar[bool] = True  # False for setting up and for corrections
    heavy: ClassVar[bool] = False  # whether to work on another thread
    shows: ClassVar[Literal["table", "terrain"] | None] = None  # a picture that its reply must have

    @classmethod
    def candidates(cls, game: "AnyGame", side: Colour) -> Iterable["Action"]:
        """Yield the actions of this kind to check. Those with no objection are legal."""
        return ()

    def sides(self, game: "AnyGame") -> tuple[Colour, ...]:
        """Return the sides that it acts for. With none, any player of the battle may do it."""
        return ()

    def lacks_numbers(self, game: "AnyGame") -> Iterable[Unit | None]:
        """Return the units that it cannot go ahead without, if they have numbers missing."""
        return ()

    def involves(self, game: "AnyGame") -> Iterable[Unit]:
        """Return the units whose rules could change it. A player is asked about any unknown."""
        return ()

    def objections(self, game: "AnyGame") -> Iterable[Objection]:
        """Yield all that stands against it, the hard objections first. Roll and change nothing."""
        return ()

    def apply(self, game: "AnyGame", dice: TableDice) -> Sequence[Outcome]:
        """Change the battle and say what happened. With no hard objection, this never refuses."""
        raise NotImplementedError

    def odds(self, game: "AnyGame") -> Sequence[Outcome]:
        """Return the chance of each verdict. Roll nothing."""
        raise Refusal("That rolls no dice.", Advice("the same command without odds"))

    def receipt(self, game: "AnyGame") -> str:
        """Return plain text for its player's eyes alone, such as the secret that they handed in."""
        return ""


class Attack(Action, frozen=True):
    """One unit against another. The attack menus and the automatic players know these."""

    act: ClassVar[str]  # "shoot", "charge" or the game's word for close combat

    attacker: str  # either is empty for troops that are on no roster
    target: str

    def sides(self, game: "AnyGame") -> tuple[Colour, ...]:
        if self.attacker:
            return (colour_of(self.attacker),)
        return (enemy_of(colour_of(self.target)),) if self.target else ()


class Roll(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """A test taken with plain numbers. It needs no battle, and changes none."""

    heavy: ClassVar[bool] = False

    def roll(self, tables: Any, dice: TableDice) -> Sequence[Outcome]:
        raise NotImplementedError

    def odds(self, tables: Any) -> Sequence[Outcome]:
        raise Refusal("That rolls no dice.", Advice("the same command without odds"))


@dataclass(frozen=True)
class Decision:
    """Something that the game is waiting for."""

    side: Colour | None  # None if either side may settle it
    kind: str  # a word that tells the game's presenter which prompt to show
    usual: Action | None = None  # what the green button does; None if only a form can answer
