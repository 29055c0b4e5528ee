"""The dice of an attack: to hit, to wound and to save; and the scores that they need."""

from functools import partial

from msgspec import Struct

from rules.dice import Dice, Faces
from rules.odds import Chances, chances_of, sum_of
from rules.whfb.tables import Tables

_LOWEST, _HIGHEST = 2, 6


class Step(Struct, frozen=True):
    name: str
    needed: int | None  # None cannot be rolled
    why: str = ""
    saving: bool = False  # a success takes a wound away, instead of carrying it on


class Rolled(Struct, frozen=True):
    step: Step
    faces: Faces
    left: int


def _on_a_die(needed: int) -> int | None:
    return max(_LOWEST, needed) if needed <= _HIGHEST else None


def _signed(amount: int, reason: str) -> str:
    return f", {amount:+} {reason}".replace("-", "−") if amount else ""


def to_hit_in_melee(ws: int, enemy_ws: int, modifier: int, tables: Tables) -> list[Step]:
    needed = tables.hit_usually
    if ws > enemy_ws:
        needed = tables.hit_with_higher_skill
    elif enemy_ws > 2 * ws:
        needed = tables.hit_against_over_double
    why = f"WS {ws} against {enemy_ws}{_signed(modifier, 'modifier')}"
    return [Step("To hit", _on_a_die(min(_HIGHEST, needed - modifier)), why)]


def to_hit_at_range(bs: int, modifier: int, tables: Tables) -> list[Step]:
    needed, why = tables.shooting_base - bs - modifier, f"BS {bs}{_signed(modifier, 'modifier')}"
    if needed <= _HIGHEST:
        return [Step("To hit", _on_a_die(needed), why)]
    second = tables.long_shots[needed - _HIGHEST - 1 :]
    first = Step("To hit", _HIGHEST if second else None, f"{why}, so {needed} is needed")
    return [first, *(Step("Then", score) for score in second[:1])]


def to_wound_and_save(
    strength: int, toughness: int, save: int | None, ward: int | None, tables: Tables
) -> list[Step]:
    row = tables.wounds_on[max(0, tables.wound_from - (strength - toughness)) :]
    steps = [Step("To wound", row[0] if row else None, f"S {strength} against T {toughness}")]
    if save:
        worse = max(0, strength - tables.armour_ignores_strength)
        why = f"{save}+{_signed(-worse, 'for Strength')}" * bool(worse)
        steps.append(Step("Armour", _on_a_die(save + worse), why, saving=True))
    if ward:
        steps.append(Step("Ward", _on_a_die(ward), saving=True))
    return steps


def roll_attack(count: int, steps: tuple[Step, ...], dice: Dice) -> tuple[Rolled, ...]:
    rolled = []
    for step in steps:
        faces = dice.roll(f"whfb.{step.name.lower()}", count if step.needed else 0)
        successes = sum(face >= (step.needed or 0) for face in faces)
        count = count - successes if step.saving else successes
        rolled.append(Rolled(step, faces, count))
        if count == 0:
            break
    return tuple(rolled)


def wound_chances(count: int, steps: tuple[Step, ...]) -> Chances[int]:
    """One attack a step at a time, added up over all of them."""

    def through(step: Step, left: int) -> Chances[int]:
        return chances_of(lambda dice: roll_attack(left, (step,), dice)[-1].left)

    one = through(steps[0], 1)
    for step in steps[1:]:
        one = one.then(partial(through, step))
    return sum_of(one, count)
