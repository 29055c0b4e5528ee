"""Dice, and where their faces come from."""

import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random, SystemRandom

from msgspec import Struct

from rules.model.refusal import Advice, Refusal
from rules.model.words import counted, quoted

Faces = tuple[int, ...]

HIT = -1
MISFIRE = 0


@dataclass(frozen=True)
class Die:
    name: str
    faces: Sequence[int]  # equally likely, so a repeated face is likelier
    shows: str
    words: tuple[tuple[str, int], ...] = ()
    ordered: bool = False  # whether it matters which die of a throw shows which face

    def read(self, typed: str, count: int) -> int:
        """Return the face that a player typed, or refuse if this die has no such face."""
        words = dict(self.words)
        if typed in words:
            return words[typed]
        number = re.fullmatch(r'([0-9]{1,4})[°"″]?', typed)
        if number and int(number[1]) in self.faces:
            return int(number[1])
        raise Refusal(
            f"{quoted(typed)} is not on the {self.name}, which shows {self.shows}.",
            "dice:" + " ".join([str(self.faces[-1])] * count),
        )


def numbered_die(sides: int) -> Die:
    return Die(f"D{sides}", range(1, sides + 1), f"1 to {sides}")


D6 = numbered_die(6)
D66_DIGIT = Die("D6", D6.faces, D6.shows, ordered=True)
# Two faces in six are Hits; an arrow may point along any bearing.
SCATTER = Die(
    "scatter die",
    (HIT,) * 180 + tuple(range(360)),
    "hit or a bearing from 0 to 360",
    (("hit", HIT), ("360", 0), ("360°", 0)),
)
ARTILLERY = Die(
    "artillery die", (MISFIRE, 2, 4, 6, 8, 10), "2, 4, 6, 8, 10 or misfire", (("misfire", MISFIRE),)
)


class Throw(Struct, frozen=True):
    """Dice of one kind rolled together, as the journal keeps them."""

    purpose: str
    owner: str  # a unit's id, a side's colour, or nothing
    die: str
    faces: Faces
    by_hand: bool = False
    kept: bool = False


class KeptThrow(Throw, frozen=True):
    """An undone throw, which waits for its owner to make that roll again."""

    turn: int = 0  # it is dropped once this turn is over


class Dice(ABC):
    """What a rule rolls with. A rule may not depend on the order of a throw's faces."""

    @abstractmethod
    def roll(self, purpose: str, count: int = 1, die: Die = D6, owner: str = "") -> Faces:
        """Roll `count` dice. After an undo, the same `purpose` and `owner` get them again."""

    def together(self, example: str) -> None:  # noqa: B027 - only hand-rolled dice can fall short
        """Declare that the next rolls, one for each face in `example`, are a single throw.

        A player who types the faces must then give all of them or none.
        """

    def of(self, owner: str) -> "Dice":
        """Return the same dice, with each throw recorded as `owner`'s."""
        return _OwnedDice(self, owner)


@dataclass
class _OwnedDice(Dice):
    source: Dice
    owner: str

    def roll(self, purpose: str, count: int = 1, die: Die = D6, owner: str = "") -> Faces:
        return self.source.roll(purpose, count, die, owner or self.owner)

    def together(self, example: str) -> None:
        self.source.together(example)


class TableDice(Dice):
    """The dice of one action: those rolled by hand, then those kept from an undo, then new ones."""

    def __init__(self, typed: str | None = None, rng: Random | None = None) -> None:
        self.rng = rng or SystemRandom()
        self.throws: list[Throw] = []
        self._typed = deque(re.findall(r"[^\s,;+]+", (typed or "").lower()))
        self.kept: list[KeptThrow] = []  # each is taken out as it is used
        if typed and not self._typed:
            raise Refusal(f"There are no faces in {quoted(typed)}.", "dice:3 5")

    def roll(self, purpose: str, count: int = 1, die: Die = D6, owner: str = "") -> Faces:
        if count == 0:
            return ()
        earlier = self._take_kept(purpose, die, owner)
        if self._typed:
            throw = Throw(purpose, owner, die.name, self._read_typed(count, die), by_hand=True)
        else:
            faces = earlier.faces[:count] if earlier else ()
            faces += tuple(self.rng.choice(die.faces) for _ in range(count - len(faces)))
            by_hand = earlier is not None and earlier.by_hand
            throw = Throw(purpose, owner, die.name, faces, by_hand, kept=earlier is not None)
        self.throws.append(throw)
        return throw.faces

    def together(self, example: str) -> None:
        if 0 < len(self._typed) < len(example.split()):
            raise Refusal(
                "That is only part of a throw: those dice go together.", f"dice:{example}"
            )

    def refuse_spare_faces(self) -> None:
        """Refuse the action if the player typed more faces than it rolled."""
        if not self._typed:
            return
        used = [str(face) for throw in self.throws for face in throw.faces]
        spare = quoted(" ".join(self._typed))
        raise Refusal(
            f"This rolls {counted(len(used), 'die', 'dice')}, which leaves {spare} spare.",
            f"dice:{' '.join(used)}" if used else Advice("the same command without dice"),
        )

    def _read_typed(self, count: int, die: Die) -> Faces:
        faces = tuple(
            die.read(self._typed.popleft(), count) for _ in range(min(count, len(self._typed)))
        )
        if len(faces) < count:
            whole = [face for throw in self.throws for face in throw.faces] + list(faces)
            whole += [die.faces[-1]] * (count - len(faces))
            raise Refusal(
                f"That is only part of a throw: {count}{die.name} needs {count} faces,"
                f" and got {len(faces)}.",
                f"dice:{' '.join(map(str, whole))}",
            )
        return faces

    def _take_kept(self, purpose: str, die: Die, owner: str) -> Throw | None:
        for throw in self.kept:
            if (throw.purpose, throw.die, throw.owner) == (purpose, die.name, owner):
                self.kept.remove(throw)
                return throw
        return None
