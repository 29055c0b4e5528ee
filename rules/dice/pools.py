"""A handful of dice rolled a step at a time, such as to hit, to wound and to save."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from rules.dice.odds import Chances, chances_of, sum_of
from rules.dice.sources import Dice, Faces

MAX_DICE = 500


class Step(Struct, frozen=True):
    """One stage of a pool, such as rolling to hit."""

    name: str
    needed: int | None  # None cannot be rolled
    why: str = ""
    saving: bool = False  # a success stops the die, instead of carrying it on
    under: bool = False  # a success is at or under the score, instead of at or over it
    rerolls: str = ""  # the name of a rule by which its failures are rolled once more

    def passes(self, face: int) -> bool:
        return face <= (self.needed or 0) if self.under else face >= (self.needed or 0)


class Rolled(Struct, frozen=True):
    """One step as it fell. `left` is the number of dice that go on to the next."""

    step: Step
    faces: Faces
    left: int
    again: Faces = ()  # the failures, re-rolled


def reason(amount: int, why: str) -> str:
    """Word a modifier for a step's `why`, as in `, +1 omen`. An amount of 0 gives nothing."""
    if not amount:
        return ""
    sign = "+" if amount > 0 else "−"
    return f", {sign}{abs(amount)} {why}"


def roll_pool(game: str, count: int, steps: Sequence[Step], dice: Dice) -> tuple[Rolled, ...]:
    """Roll `count` dice through the steps in turn, stopping early if none is left."""
    rolled = []
    for step in steps:
        faces = dice.roll(f"{game}.{step.name.lower()}", count if step.needed else 0)
        failures = sum(not step.passes(face) for face in faces) if step.rerolls else 0
        again = dice.roll(f"{game}.{step.name.lower()}-reroll", failures)
        successes = sum(map(step.passes, faces + again))
        count = count - successes if step.saving else successes
        rolled.append(Rolled(step, faces, count, again))
        if count == 0:
            break
    return tuple(rolled)


def pool_chances(count: int, steps: Sequence[Step]) -> Chances[int]:
    """Return the chances of how many of `count` dice get through all the steps."""

    def through(step: Step, left: int) -> Chances[int]:
        return chances_of(lambda dice: roll_pool("", left, (step,), dice)[-1].left)

    one = through(steps[0], 1)
    for step in steps[1:]:
        one = one.then(partial(through, step))
    return sum_of(one, count)
