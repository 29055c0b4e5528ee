"""What a unit's rules column and its options say of its type, its range and its rules."""

import re

from rules.games.kow.lists.rows import SIZE, TYPE
from rules.games.kow.lists.vocabulary import RULE, is_a_rule
from rules.games.kow.profiles import MAX_RANGE, MAX_SPEED
from rules.games.kow.special_rules import understand
from rules.games.kow.state import KowUnit
from rules.model.words import squash

_RANGE = r"\brange(?: of| to|:)? ?([0-9]{1,3})"
_GAIN = r"\b(?:gain|add|grant|giv|increas)\w*"
_LOSE = r"\b(?:los|remov|replac|exchang)\w*|\binstead of"


def add_words(unit: KowUnit, words: list[str]) -> None:
    """Give the unit these rules. Those that are really its type, size or range set that instead."""
    for word in words:
        names_a_hero = word.lower().startswith("hero") and "(" in word
        if re.fullmatch(TYPE, word, re.IGNORECASE) and (names_a_hero or not unit.type):
            unit.type = word
        elif re.fullmatch(SIZE, word, re.IGNORECASE) and not unit.size:
            unit.size = word
        elif _take_range(unit, word) or squash(word).startswith("basesize"):
            unit.notes.append(word)
        else:
            unit.rules.append(word)


def apply_option(unit: KowUnit, text: str) -> None:
    """Give the unit what the option grants. One that grants nothing that we know is an item."""
    if "=" in text:
        unit.rules.append(re.sub(" ?, ?", " and ", text))
        return
    if is_a_rule(text):
        _gain(unit, text)
        return
    changes = [
        _take_range(unit, text) or _take_weapon(unit, text),
        _take_mount(unit, text),
        _take_rules(unit, text),
    ]
    if any(changes):
        unit.notes.append(text)
    else:
        unit.rules.append(text)


def _take_range(unit: KowUnit, text: str) -> bool:
    if stated := re.search(_RANGE, text, re.IGNORECASE):
        unit.range = min(MAX_RANGE, int(stated[1]))
        return True
    if unit.range and re.search(r"\bhalv\w+ (?:\w+ )?range", text, re.IGNORECASE):
        unit.range //= 2
        return True
    return False


def _take_weapon(unit: KowUnit, text: str) -> bool:
    """Take the weapon in `Exchange bows for pistols` or `Throwing axes`, in place of its own."""
    offered = re.split(r"\b(?:for|with) ", text.partition("(")[0].partition(",")[0])[-1]
    weapon = re.sub(r"(?i)^(?:take|gain|add)\w* ", "", offered.strip())
    if not _is_a_weapon(weapon):
        return False
    unit.rules = [*(rule for rule in unit.rules if not _is_a_weapon(rule)), weapon]
    return True


def _is_a_weapon(text: str) -> bool:
    return understand((text,)).traits.has("range")


def _take_mount(unit: KowUnit, text: str) -> bool:
    hero = re.search(r"Hero ?\([^()]*\)", text)
    if hero:
        unit.type = hero[0]
    speed = re.search(r"\bSpeed (?:to )?([0-9]{1,2})\b", text)
    if speed:
        unit.speed = min(MAX_SPEED, int(speed[1]))
    return bool(hero or speed)


def _take_rules(unit: KowUnit, text: str) -> bool:
    """Take the rules in `Spades (gain Brutal, lose Nimble)` or `Rats (Lifeleech (2))`."""
    changed = False
    for rule in re.finditer(RULE + r"(?: to (\([^()]*\)))?", text, re.IGNORECASE):
        before, after = text[: rule.start()], text[rule.end() :]
        if re.match(r" (?!and|but|for|instead|to)\w", after):
            continue  # part of a longer name, such as Inspiring Talisman
        verbs = re.findall(f"({_GAIN})|{_LOSE}", before, re.IGNORECASE)
        swapped_for = re.search(r"\b(?:for|with) $", before)
        if verbs and not verbs[-1] and not swapped_for and not before.endswith("("):
            unit.rules = [kept for kept in unit.rules if _name_of(kept) != squash(rule[1])]
        elif verbs or re.search(r"(?:^|[(:,]|\band) ?$", before):
            _gain(unit, f"{rule[1]} {rule[2]}" if rule[2] else rule[0])
        else:
            continue  # the end of a longer name, such as Blade of Fury
        changed = True
    return changed


def _name_of(rule: str) -> str:
    return squash(rule.partition("(")[0])


def _number_of(rule: str) -> int:
    number = re.search(r"\(([0-9]{1,3})\)", rule)
    return int(number[1]) if number else 0


def _gain(unit: KowUnit, rule: str) -> None:
    """Add the rule. Where the unit has it already, the higher number stands."""
    for index, had in enumerate(unit.rules):
        if _name_of(had) == _name_of(rule):
            unit.rules[index] = max(rule, had, key=_number_of)
            return
    unit.rules.append(rule)
