"""Putting an action's outcomes into the text of its reply."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from render import alternating, house_rules, notation, opponent, orders, outcomes, unknown_rules
from render.passage import Passage, Weight, Wordings
from render.scenarios import wording as scenarios
from render.table import wording as table
from render.terrain import wording as terrain
from render.text import dotted, escape, lines, percent
from rules.dice.sources import Throw
from rules.model.outcome import Caution, Outcome

SHARED_WORDINGS: Wordings = {
    kind: wording
    for module in (
        alternating,
        house_rules,
        notation,
        opponent,
        orders,
        outcomes,
        scenarios,
        table,
        terrain,
        unknown_rules,
    )
    for kind, wording in module.WORDINGS.items()
}


def passages_of(happened: Sequence[Outcome], wordings: Wordings) -> list[Passage]:
    """Word each outcome but the warnings, and join up those that follow on from another."""
    passages: list[Passage] = []
    for outcome in happened:
        if isinstance(outcome, Caution):
            continue
        passage = wordings[type(outcome)](outcome)
        if passage.follows and passages:
            last = passages[-1]
            weight = max(last.weight, passage.weight, key=get_args(Weight).index)
            passages[-1] = replace(last, text=lines(last.text, passage.text), weight=weight)
        else:
            passages.append(passage)
    return passages


def account(
    happened: Sequence[Outcome],
    throws: Sequence[Throw] = (),
    setting: str = "",
    wordings: Wordings = SHARED_WORDINGS,
) -> str:
    """Give the verdicts and their working, then the warnings, then the small print."""
    passages = passages_of(happened, wordings)
    chances = [
        "" if passage.chance is None else f"{percent(passage.chance)} chance of this"
        for passage in passages
    ]
    is_a_batch = sum(map(bool, chances)) > 1
    ours = ", ".join(dict.fromkeys(passage.ours for passage in passages if passage.ours))
    small_print = dotted([chances.pop(), _provenance(throws), setting, ours and f"Ours: {ours}"])
    texts = [
        lines(passage.text, chance and f"-# {chance}")
        for passage, chance in zip(passages, [*chances, ""], strict=True)
    ]
    warnings = dict.fromkeys(each.text for each in happened if isinstance(each, Caution))
    return lines(
        ("\n\n" if is_a_batch else "\n").join(texts),
        *(f"⚠️ {escape(warning)}" for warning in warnings),
        small_print and f"-# {small_print}",
    )


def _provenance(throws: Sequence[Throw]) -> str:
    """Say where the dice came from, if the bot did not roll them all just now."""
    notes = []
    by_hand = [throw for throw in throws if throw.by_hand]
    if by_hand and len(by_hand) == len(throws):
        notes.append("✋ hand-rolled")
    elif by_hand:
        notes.append(f"✋ {sum(len(t.faces) for t in by_hand)} hand-rolled, the rest by me")
    if any(throw.kept for throw in throws):
        notes.append("same dice as before the undo")
    return dotted(notes)
