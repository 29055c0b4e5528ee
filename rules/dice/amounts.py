"""A number that a list may give as dice, such as Attacks `D6+12` or Blast `D3`."""

import re

from msgspec import Struct

from rules.dice.sources import Dice, Faces, numbered_die


class Amount(Struct, frozen=True):
    dice: int = 0
    sides: int = 6
    plus: int = 0

    def __str__(self) -> str:
        dice = f"{self.dice if self.dice > 1 else ''}D{self.sides}" if self.dice else ""
        return "+".join(filter(None, [dice, str(self.plus or "")]))

    @property
    def most(self) -> int:
        return self.dice * self.sides + self.plus

    @property
    def average(self) -> float:
        return self.dice * (self.sides + 1) / 2 + self.plus

    def roll(self, purpose: str, dice: Dice, times: int = 1) -> tuple[Faces, int]:
        """Roll it so many times over. Return the faces and the total."""
        faces = dice.roll(purpose, times * self.dice, numbered_die(self.sides))
        return faces, sum(faces) + times * self.plus


def read_amount(text: str) -> Amount | None:
    """Read such as `3`, `D3` or `2D6+1`. Return None for anything else."""
    match = re.fullmatch(
        r"([1-9][0-9]?)?d([1-9][0-9]?)(?:\+([0-9]{1,2}))?|([0-9]{1,3})",
        text.lower().replace(" ", ""),
    )
    if match is None:
        return None
    if match[4]:
        return Amount(plus=int(match[4]))
    return Amount(int(match[1] or 1), int(match[2]), int(match[3] or 0))
