"""Noting on a unit what an item, or any rule that the bot does not know, does."""

import re

from rules.armies.army import Unreadable
from rules.games.kow.special_rules import MINE, NOTHING, read_meaning, understand
from rules.model.words import fold, one_line, quoted, squash

EXAMPLE = "Caterpillar = Pathfinder"
_LONGEST = 200
_SYNONYMS = dict.fromkeys(("", "none", "no", NOTHING), NOTHING) | {MINE: MINE, "yours": MINE}


def checked_meaning(typed: str) -> str:
    """Return what a player says that an item does, in the form that is kept."""
    if word := _SYNONYMS.get(squash(typed)):
        return word
    meaning = re.sub(r" ?[,;] ?", " and ", one_line(typed).strip(" .,;"))
    if read_meaning(meaning) is None:
        raise Unreadable(
            f"{quoted(typed)} is no rule that I know, or lacks its number. An item does such as"
            f" Pathfinder, or CS 1 and Elite, or {NOTHING}, or is {MINE} if you will apply it"
        )
    return meaning


def read_item(typed: str) -> tuple[str, str]:
    """Split such as `Caterpillar = Pathfinder` into the item and what it does."""
    item, equals, meaning = one_line(typed).partition("=")
    if not (equals and squash(item) and squash(meaning)) or len(typed) > _LONGEST:
        raise Unreadable(f"write the item and what it does, as in {EXAMPLE}")
    return item.strip(), checked_meaning(meaning)


def items_called(rules: list[str], name: str) -> list[str]:
    """Return those of the rules that are items or unknown, and have this name or hold it."""
    unknown = understand(tuple(rules)).unknown
    items = [rule for rule in rules if "=" in rule or rule in unknown]
    exact = [rule for rule in items if fold(name) in (fold(rule), fold(_name_of(rule)))]
    part = re.compile(rf"(?<!\w){re.escape(fold(name))}(?!\w)")
    return exact or [rule for rule in items if part.search(fold(_name_of(rule)))]


def with_item(rules: list[str], name: str, meaning: str) -> list[str]:
    """Return the rules with the item's meaning noted. It is added if the unit did not have it."""
    named = items_called(rules, name)
    noted = [f"{_name_of(rule)} = {meaning}" if rule in named else rule for rule in rules]
    return noted if named else [*rules, f"{name} = {meaning}"]


def _name_of(rule: str) -> str:
    return rule.partition("=")[0].strip()
