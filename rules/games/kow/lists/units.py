"""Making units out of rows of text, whichever layout the rows came from."""

import re
from collections.abc import Mapping
from copy import deepcopy

from rules.armies.army import Unreadable, as_notes, checked_name
from rules.armies.missing import Blank
from rules.armies.values import (
    is_dice,
    is_none,
    read_number,
    read_optional_score,
    read_score,
    read_switch,
)
from rules.games.kow import profiles
from rules.games.kow.lists.options import add_words, apply_option
from rules.games.kow.lists.rows import Row
from rules.games.kow.profiles import other_edition
from rules.games.kow.special_rules import DICE_ATTACKS, split_rules
from rules.games.kow.state import KowUnit, Nerve
from rules.model.battle import MAX_UNITS
from rules.model.points import MAX_UNIT_POINTS
from rules.model.words import fold, quoted

COLUMNS = {
    "name": ("name", "unitname", "unit"),
    "type": ("type", "unittype"),
    "size": ("size", "unitsize"),
    "models": ("models",),
    "speed": ("sp", "speed"),
    "melee": ("me", "melee"),
    "ranged": ("ra", "ranged"),
    "defence": ("de", "defence", "defense"),
    "attacks": ("at", "att", "attacks"),
    "nerve": ("ne", "nerve"),
    "waver": ("waver",),
    "rout": ("rout",),
    "points": ("pts", "points", "cost"),
    "rules": ("specialrules", "special", "rules"),
    "items": ("items", "item", "artefact", "upgrades"),
    "count": ("qty", "quantity", "count"),
    "leader": ("leader",),
    "c_in_c": ("cinc", "general"),
    "erratic": ("erratic",),
    "later_edition": ("us", "unitstrength", "sh", "ht", "height"),
}
BLANKS = (
    Blank("speed", "Sp", "5", ("speed",)),
    Blank("melee", "Me", "4+", ("melee",)),
    Blank("ranged", "Ra", "-", ("ranged",)),
    Blank("defence", "De", "4+", ("defence", "defense")),
    Blank("attacks", "At", "12", ("attacks", "att")),
    Blank("nerve", "Ne", "13/15", ("nerve",)),
)
MAX_RULES = 20
_LONGEST_RULE = 200
_MOST_MODELS = 200


def make_units(row: Row) -> list[KowUnit]:
    """Make the unit, as many times as the row says. Its points do not yet hold its options'."""
    cells = dict(row.cells)
    if "later_edition" in cells:
        raise other_edition("it has a column for Unit Strength, Shoot or Height")
    if "rout" in cells:
        cells["nerve"] = f"{cells.get('waver', '-')}/{cells['rout']}"
    if re.fullmatch("[0-9]{1,2}", cells.get("nerve", "")):
        raise other_edition(f"the Nerve of {quoted(cells.get('name', ''))} is a single number")
    name, unique = re.subn(r" ?\[1\]$", "", cells.get("name", ""))
    if not name:
        raise Unreadable("it has no name")
    unit = KowUnit(
        name=checked_name(name),
        type=checked_name(cells.get("type", "")),
        size=checked_name(cells.get("size", "")),
        defence=0,
        nerve=Nerve(None, 0),
        points=_number(cells, "points", MAX_UNIT_POINTS),
        c_in_c=bool(read_switch(cells, "c_in_c")),
        erratic=read_switch(cells, "erratic"),
        missing=[blank.key for blank in BLANKS],
        notes=["unique"] if unique else [],
    )
    if any(cells.get(blank.key) for blank in BLANKS):
        # Beside other numbers, an empty Me or Ra means that it has none.
        cells = {"melee": "-", "ranged": "-"} | cells
    add_words(unit, split_rules(f"{cells.get('rules', '')}, {cells.get('items', '')}"))
    _set_stats(unit, cells)
    for option in row.options:
        apply_option(unit, option.text)
    if (models := _number(cells, "models", _MOST_MODELS)) and "(" not in unit.size:
        unit.size += f"({models})"
    _settle(unit)
    if (leader := read_switch(cells, "leader")) is not None:
        unit.leader = leader or unit.c_in_c
    count = _number(cells, "count", MAX_UNITS) if "count" in cells else 1
    return [deepcopy(unit) for _ in range(count)]


def fill_in(unit: KowUnit, values: Mapping[str, str], words: str) -> None:
    """Take a form's answer, in which the points may follow the profile as they do in the book."""
    _set_stats(unit, values)
    rules = split_rules(words)
    for index, rule in enumerate(rules):
        if priced := re.match(r"([0-9]{1,4})(?: ?pts| points)?(?: |$)", rule):
            unit.points = unit.points or int(priced[1])
            rules[index] = rule[priced.end() :]
    # `Infantry Regiment` is a type and a size, with no comma between.
    apart = re.sub(r"(?<=\S) (?=troop|regiment|horde|legion)", ", ", ", ".join(rules), flags=re.I)
    add_words(unit, [word for word in split_rules(apart) if word not in (unit.type, *unit.rules)])
    _settle(unit)


def _number(cells: Mapping[str, str], key: str, most: int) -> int:
    return 0 if is_none(cells.get(key, "")) else read_number(cells[key], key.title(), most)


def _set_stats(unit: KowUnit, cells: Mapping[str, str]) -> None:
    """Set each missing stat that the cells give."""
    for key in [key for key in unit.missing if cells.get(key)]:
        text = cells[key]
        if key == "speed":
            unit.speed = _number(cells, key, profiles.MAX_SPEED)
        elif key == "defence":
            unit.defence = read_score(text, "Defence")
        elif key == "nerve":
            unit.nerve = profiles.read_nerve(text)
        elif key == "attacks":
            _set_attacks(unit, text)
        else:
            setattr(unit, key, read_optional_score(text, key.title()))
        unit.missing.remove(key)


def _set_attacks(unit: KowUnit, text: str) -> None:
    bare = text.strip("()*") or text
    if is_dice(bare) or bare in ("*", "★"):
        unit.rules.append(DICE_ATTACKS + bare)
    elif not is_none(bare):
        unit.attacks = read_number(bare, "Attacks", profiles.MAX_ATTACKS)


def _settle(unit: KowUnit) -> None:
    """Work out what follows from its type and size, and hold its text to the limits."""
    if len(unit.rules) > MAX_RULES or any(len(rule) > _LONGEST_RULE for rule in unit.rules):
        raise Unreadable(f"a unit takes {MAX_RULES} rules of {_LONGEST_RULE} characters at most")
    described = fold(f"{unit.size or unit.name} {unit.type}")
    unit.horde |= bool(re.search(r"\b(horde|legion)\b", described))
    unit.leader |= unit.c_in_c or "hero" in fold(unit.type)
    unit.type, unit.notes = checked_name(unit.type), as_notes(unit.notes)
