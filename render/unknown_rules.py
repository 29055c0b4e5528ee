"""Asking whether a rule that the bot does not know matters."""

from collections.abc import Sequence
from typing import Any
from zlib import crc32

from render.passage import Passage
from render.reply import FORM_SIZE, Box, Button, Drawn, Form, Reply
from render.table.prompt import ids
from render.text import bold, code, escape, lines
from rules.common.unknown_rules import RuleExplained, rules_to_ask_about, units_with
from rules.model.battle import Battle, Unit
from rules.model.outcome import by_outcome

_MEANINGS = {"nothing": "changes nothing", "mine": "is yours to apply, and I will remind you"}


def buttons(battle: Battle[Any]) -> list[Button]:
    """Return a button for each side that has rules which the bot has yet to ask about."""
    return [
        Button(f"❓ {side.colour.title()}'s items…", "rules.side", (side.colour,), lasts="battle")
        for side in battle.sides
        if any(member.unknown_rules for member in side.standing)
    ]


def asked_of(units: Sequence[Unit]) -> list[str]:
    """Return the rules that one question about these units covers, which fit in a form."""
    return rules_to_ask_about(units)[:FORM_SIZE]


def key_of(rules: Sequence[str]) -> str:
    """Return a short mark of these rules, to tell whether a question is still the same."""
    return f"{crc32(repr(rules).encode()):x}"


def question(units: Sequence[Unit], drawn: Drawn, waiting: str = "") -> Reply:
    """Ask in private. `waiting` is the key of the action that goes ahead once it is answered."""
    rules = asked_of(units)
    first_with_each = dict.fromkeys(units_with(units, rule)[0].id for rule in rules)
    args = (waiting, ",".join(first_with_each), key_of(rules))
    one = len(rules) == 1
    text = lines(
        f"❓ I do not know {'this rule. Does it' if one else 'these rules. Do they'} matter?",
        *(f"- {bold(rule)} · {ids(units_with(units, rule))}" for rule in rules),
        "-# I ask only once." + (" Nothing is rolled until you answer." if waiting else ""),
    )
    answers = [
        Button("No, carry on", "rules.answer", (*args, "nothing"), "success", "battle"),
        Button("Yes: say how…", "rules.form", args, "primary", "battle"),
        Button(
            f"I apply {'it' if one else 'them'}", "rules.answer", (*args, "mine"), lasts="battle"
        ),
    ]
    return Reply(text, [answers], drawn, private=True)


def form(rules: Sequence[str], args: tuple[str, ...]) -> Form:
    how = "Rules that I know. Empty if it changes nothing, or “mine” if you will apply it."
    example = "Such as Pathfinder, or CS 1 and Elite"
    boxes = [Box(rule, example, how, one_line=True, required=False, longest=100) for rule in rules]
    return Form("What does each do?", boxes, "rules.answer", args)


def _explained(explained: RuleExplained) -> Passage:
    meaning = _MEANINGS.get(explained.meaning) or f"gives {escape(explained.meaning)}"
    whose = " ".join(code(who.id) for who in explained.units)
    return Passage(f"📝 {bold(explained.rule)} {meaning} · {whose}", weight="hidden")


WORDINGS = by_outcome(_explained)
