"""Wording a pool of dice, a step a line."""

from render.notation import faces_of
from render.text import escape
from rules.dice.pools import Rolled


def step_line(rolled: Rolled) -> str:
    step = rolled.step
    why = f" ({escape(step.why)})" if step.why else ""
    if step.needed is None:
        return f"{step.name}{why}: {'no save' if step.saving else 'impossible'}"
    needed = f"{step.needed} or less" if step.under else f"{step.needed}+"
    left = f"{rolled.left} unsaved" if step.saving else str(rolled.left)
    again = f"; {step.rerolls} re-rolls {faces_of(rolled.again)}" if rolled.again else ""
    return f"{step.name} {needed}{why}: {faces_of(rolled.faces) or 'no dice'}{again} → **{left}**"
