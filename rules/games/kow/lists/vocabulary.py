"""Recognising the names of special rules and spells in running text."""

import re

from rules.games.kow.special_rules import CATALOGUE, understand

_NOT_APPLIED = ("Blood Boil", "Soul Drain")
_TYPES = ("War Engine",)


def _pattern_of(name: str) -> str:
    return re.sub("[ -]", ".?", name.removesuffix("!")) + "!?"


# A weapon is often part of a unit's name or an option's, so only the other rules are looked for.
_NAMES = "|".join(
    _pattern_of(name)
    for name in sorted((*CATALOGUE.rules, *_NOT_APPLIED), key=len, reverse=True)
    if name not in _TYPES
    if name in _NOT_APPLIED or CATALOGUE.rules[name].effects[0].changes != "range"
)
# A rule, with its number or its condition if it has one. The first group is its name.
RULE = rf"\b({_NAMES})(?!\w)(?: ?\([^()]*\))?"


def is_a_rule(text: str) -> bool:
    """Whether the text is one whole rule, or an item with what it does."""
    text = text.strip()
    return bool(re.fullmatch(RULE, text, re.IGNORECASE)) or not understand((text,)).unknown
