"""Making a Warhammer army out of the records of a list."""

import re
from collections.abc import Mapping

from rules.battle import MAX_UNITS
from rules.lists.army import ArmyList, Faults, Unreadable, checked_name, too_many_units
from rules.lists.records import read_listing
from rules.lists.source import Source
from rules.lists.values import is_none, read_number, read_optional_score, read_switch
from rules.whfb.state import MAX_MODELS, MAX_MOVE, MAX_STAT, WhfbUnit
from rules.whfb.tables import Tables
from rules.words import MAX_NAME, clip, fold, listed, one_line, quoted, squash

STATS = {
    "move": "M",
    "ws": "WS",
    "bs": "BS",
    "strength": "S",
    "toughness": "T",
    "wounds": "W",
    "initiative": "I",
    "attacks": "A",
    "leadership": "Ld",
}
MAX_UNIT_POINTS = 9999
_COLUMNS = {
    "name": ("name", "unitname", "unit"),
    "models": ("models", "qty", "quantity", "count", "number", "size", "no"),
    **{stat: (short.lower(), stat) for stat, short in STATS.items()},
    "save": ("sv", "save", "armour", "armor", "armoursave", "as"),
    "ward": ("ward", "wardsave"),
    "points": ("pts", "points", "cost"),
    "files": ("files", "width", "frontage"),
    "standard": ("standard", "banner"),
    "missile": ("missile", "missilestrength"),
    "unit_strength": ("us", "unitstrength"),
}
_COLUMNS |= {
    "move": ("m", "move", "movement"),
    "ws": ("ws", "weaponskill"),
    "bs": ("bs", "ballisticskill"),
}
_EXAMPLE = "20 Spearmen M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+ 140pts standard"
_LONGEST_LINE = 400
_MOST_NUMBERS_IN_A_TITLE = 2
_SECTIONS = ("lords", "heroes", "characters", "core", "special", "rare")
_VALUE = r"([0-9]{1,2}|[-–])"
_PROFILE = re.compile(
    r"(?:^| )"
    + "[ ,]+".join(rf"(?:{short}:? ?)?{_VALUE}" for short in STATS.values())
    + r"(?![\w+]| ?(?:pts|points|wide|files))",
    re.IGNORECASE,
)
# What may follow the profile, in any order.
_EXTRAS = {
    "ward": r"ward(?: save)?:? ?([1-7]\+?)|([1-7])\+\+|([1-7]\+) ward(?: save)?(?! ?[1-7]\+)",
    "save": r"(?:sv|save|armou?r|as):? ?([1-7]\+?|-)|([1-7]\+)(?: (?:save|armou?r))?",
    "points": r"[(\[]?([0-9]{1,4}) ?(?:pts?|points)[)\]]?|\[([0-9]{1,4})\]",
    "files": r"(?:files|width):? ?([0-9]{1,3})|([0-9]{1,3}) (?:wide|files)",
    "missile": r"missile:? ?s?([0-9]{1,2})",
    "unit_strength": r"us:? ?([0-9]{1,2})",
    "standard": r"(standard|banner|full command)",
}


def _read_extras(text: str) -> dict[str, str]:
    found: dict[str, str] = {}
    while text := text.lstrip(" ,/"):
        matches = (
            (key, re.match(f"(?:{form})(?![\\w+])", text, re.I)) for key, form in _EXTRAS.items()
        )
        key, match = next(((key, match) for key, match in matches if match), ("", None))
        if match is None or key in found:
            raise Unreadable(
                f"I cannot use {quoted(text)}; after the profile I know Sv5+, ward 5+, 140pts,"
                " standard, files 6, missile 4 and US2"
            )
        found[key] = "yes" if key == "standard" else next(filter(None, match.groups()))
        text = text[match.end() :]
    return found


def _read_line(line: str) -> dict[str, str]:
    matches = [
        m for start in range(len(line)) if line[start] == " " and (m := _PROFILE.match(line, start))
    ]
    if not matches:
        raise Unreadable(f"it has no profile of {' '.join(STATS.values())}")
    profile = next(match for match in matches if match.end() == matches[-1].end())
    if profile is not matches[0] and not re.search("[a-z]", profile[0], re.IGNORECASE):
        raise Unreadable(
            "it has more than nine numbers in a row; write 140pts, or label the profile"
        )
    head = line[: profile.start()].strip(" ,:").lstrip("•*- ")
    ahead = re.fullmatch(r"([0-9]{1,4}) ?[x×]? (.+)", head)
    behind = re.fullmatch(r"(.+?),? (?:[x×] ?|\()?([0-9]{1,4})(?: models)?\)?", head)
    models, name = ahead.groups() if ahead else behind.groups()[::-1] if behind else ("1", head)
    if re.search(r",|[0-9] ?(pts|points)|\([0-9]+\)", name, re.IGNORECASE):
        raise Unreadable("only the number of models and the name go before the profile")
    stats = dict(zip(STATS, profile.groups(), strict=True))
    return {"name": name, "models": models, **stats, **_read_extras(line[profile.end() :])}


def _read_unit(fields: Mapping[str, str], tables: Tables) -> WhfbUnit:
    optional = ("bs", "initiative")
    if missing := [
        STATS.get(k, k) for k in ("name", *STATS) if k not in optional and not fields.get(k)
    ]:
        raise Unreadable(f"it has no {listed(missing, 'or')}")

    def number(key: str, most: int, default: int = 0, least: int = 0) -> int:
        text, what = fields.get(key, ""), STATS.get(key, key.replace("_", " "))
        return (
            default if is_none(text) and default >= least else read_number(text, what, most, least)
        )

    needed = ("toughness", "wounds", "leadership")
    stats = {
        key: number(key, MAX_MOVE if key == "move" else MAX_STAT, least=int(key in needed))
        for key in STATS
    }
    models = number("models", MAX_MODELS, 1, 1)
    return WhfbUnit(
        name=checked_name(fields["name"]),
        models=models,
        **stats,  # type: ignore[arg-type]
        save=read_optional_score(fields.get("save", ""), "the save"),
        ward=read_optional_score(fields.get("ward", ""), "the ward save"),
        points=number("points", MAX_UNIT_POINTS),
        files=number("files", MAX_MODELS, min(models, tables.usual_files), 1),
        standard=bool(read_switch(fields, "standard")),
        missile=number("missile", MAX_STAT) or None,
        unit_strength=number("unit_strength", MAX_STAT, 1, 1),
    )


def _is_title(line: str) -> bool:
    return len(re.findall("[0-9]+", line)) <= _MOST_NUMBERS_IN_A_TITLE and not re.match(
        "[0-9•*-]", line
    )


def read_army(source: Source, tables: Tables) -> ArmyList[WhfbUnit]:
    listing, faults = read_listing(source, _COLUMNS), Faults(_EXAMPLE)
    entries = [
        (record, one_line(part))
        for record in listing.records
        for part in ([record.text] if record.fields is not None else record.text.split(";"))
        if squash(part).removesuffix("units") not in ("", *_SECTIONS)
        and not squash(part).removesuffix("pts").removesuffix("sv").endswith("mwsbsstwiald")
    ]
    title, units, total = listing.title, [], None
    for index, (record, line) in enumerate(entries):
        with faults.at(record.place, line):
            if stated := re.fullmatch(
                r"(?:grand )?total\b[^a-z0-9]*(?:points:? ?)?([0-9]{1,6})?[0-9, ]*(?:pts|points)?",
                fold(line[:_LONGEST_LINE]),
            ):
                total = int(stated[1]) if stated[1] and record.fields is None else None
            elif record.fields is not None:
                units.append(_read_unit(record.fields, tables))
            elif len(line) > _LONGEST_LINE:
                raise Unreadable("the line is far too long")
            elif index == 0 and listing.free_text and _is_title(line):
                title = re.sub(
                    r"^army: ?| ?\(?[0-9]+ ?(pts|points)\)?$", "", line, flags=re.IGNORECASE
                )
            else:
                units.append(_read_unit(_read_line(line), tables))
        if len(units) > MAX_UNITS:
            raise too_many_units()
    faults.refuse_any(len(units))
    listing.check_total(total, sum(unit.points for unit in units))
    return ArmyList(clip(title, MAX_NAME), units, listing.notes)
