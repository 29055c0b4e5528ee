"""Making a Kings of War army out of the records of a list."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy

from rules.battle import MAX_UNITS
from rules.kow import profiles
from rules.kow.army_text import Page, read_page
from rules.kow.profiles import other_edition
from rules.kow.special_rules import split_rules
from rules.kow.state import KowUnit
from rules.lists.army import ArmyList, Faults, Unreadable, checked_name, too_many_units
from rules.lists.records import Listing, read_listing
from rules.lists.source import Source
from rules.lists.values import is_none, read_number, read_optional_score, read_score, read_switch
from rules.words import MAX_NAME, clip, fold, listed, quoted

_COLUMNS = {
    "name": ("name", "unitname", "unit"),
    "type": ("type", "unittype"),
    "size": ("size", "unitsize"),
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
_REQUIRED = ("speed", "defence", "attacks", "nerve")
_EXAMPLE = "Pike Levy, Infantry Regiment(20) 5 4+ - 3+ 15 13/15 115 Phalanx"
MAX_RULES = 20
_LONGEST_RULE = 200


def read_army(source: Source) -> ArmyList[KowUnit]:
    listing, faults = read_listing(source, _COLUMNS), Faults(_EXAMPLE)
    page = _page(listing, faults)
    units: list[KowUnit] = []
    for record in page.records:
        with faults.at(record.place, record.text):
            units += _read_row(record.fields or {})
        if len(units) > MAX_UNITS:
            raise too_many_units()
    faults.refuse_any(len(units))
    listing.check_total(page.total, sum(unit.points for unit in units))
    return ArmyList(clip(page.title, MAX_NAME), units, listing.notes)


def _page(listing: Listing, faults: Faults) -> Page:
    if listing.free_text:
        return read_page(listing.records, faults)
    page = Page(listing.title)
    for record in listing.records:
        if record.fields is None:
            line = read_page([record], faults)
            page.records += line.records
            with faults.at(record.place, record.text):
                if line.title:
                    raise Unreadable("it has no profile")
        elif "defence" in record.fields or not re.match(r"(grand |sub)?total", fold(record.text)):
            page.records.append(record)
    return page


def _read_row(given: Mapping[str, str]) -> Iterator[KowUnit]:
    fields = dict(given)
    if "later_edition" in fields:
        raise other_edition("it has a column for Unit Strength, Shoot or Height")
    if "rout" in fields:
        fields["nerve"] = f"{fields.get('waver', '-')}/{fields['rout']}"
    if re.fullmatch("[0-9]{1,2}", fields.get("nerve", "")):
        raise other_edition(f"the Nerve of {quoted(fields.get('name', ''))} is a single number")
    if missing := [key for key in ("name", *_REQUIRED) if not fields.get(key)]:
        raise Unreadable(f"it has no {listed(missing, 'or')}")
    rules = split_rules(f"{fields.get('rules', '')}, {fields.get('items', '')}")
    attacks = None
    if re.fullmatch(r"[0-9]*d[0-9]+(\+[0-9]+)?|[*★]", fold(fields["attacks"])):
        rules.append(f"Attacks {fields['attacks']}")
    elif not is_none(fields["attacks"]):
        attacks = read_number(fields["attacks"], "Attacks", profiles.MAX_ATTACKS)
    if len(rules) > MAX_RULES or any(len(rule) > _LONGEST_RULE for rule in rules):
        raise Unreadable(f"a unit takes {MAX_RULES} rules of {_LONGEST_RULE} characters at most")

    def score(key: str) -> int | None:
        return read_optional_score(fields.get(key, ""), key.title())

    def number(key: str, most: int) -> int:
        return 0 if is_none(fields.get(key, "")) else read_number(fields[key], key.title(), most)

    kind, size = checked_name(fields.get("type", "")), checked_name(fields.get("size", ""))
    leader, c_in_c = read_switch(fields, "leader"), bool(read_switch(fields, "c_in_c"))
    unit = KowUnit(
        name=checked_name(fields["name"]),
        type=kind,
        size=size,
        speed=number("speed", profiles.MAX_SPEED),
        melee=score("melee"),
        ranged=score("ranged"),
        defence=read_score(fields["defence"], "Defence"),
        attacks=attacks,
        nerve=profiles.read_nerve(fields["nerve"]),
        points=number("points", profiles.MAX_UNIT_POINTS),
        rules=rules,
        horde=bool(re.search(r"\b(horde|legion)\b", fold(f"{size or fields['name']} {kind}"))),
        leader=c_in_c or ("hero" in fold(kind) if leader is None else leader),
        c_in_c=c_in_c,
        erratic=read_switch(fields, "erratic"),
    )
    return (deepcopy(unit) for _ in range(number("count", MAX_UNITS) if "count" in fields else 1))
