"""Reading a Kings of War list from text: a list builder's printed page, or a unit a line."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from rules.kow.profiles import other_edition
from rules.kow.special_rules import read_traits, split_rules
from rules.lists.army import Faults, Unreadable
from rules.lists.records import Record
from rules.refusal import Refusal
from rules.words import fold, one_line, quoted

STATS = ("speed", "melee", "ranged", "defence", "attacks", "nerve", "points")
_HEADER = ["sp", "me", "ra", "de", "at", "ne", "pts"]
_LONGEST_LINE = 1000
_DASH = "[-–—−]"
_SCORE = rf"(?:[0-9]\+|{_DASH})"
_SIZE = r"(?:(?:troop|regiment|horde|legion) ?(?:\( ?[0-9]+ ?\))?|\( ?[0-9]+ ?\))"
_TYPE = (
    r"(?:(?:large |monstrous |heavy )?(?:infantry|cavalry)|monster"
    r"|war ?(?:engine|machine)|chariots?|swarm|titan"
    r"|hero(?: ?\([^()]*\))?)"
)
# Speed, Melee, Ranged and Defence, which every edition has; then whatever columns follow.
_PROFILE = re.compile(rf"(?:^| )((?:[0-9]+\"?|{_DASH}) {_SCORE} {_SCORE} [0-9]\+)((?: \S+)*)$")
_COLUMN = re.compile(
    rf"(?:[0-9]*d[0-9]+(?:\+[0-9]+)?|\[?[0-9]+\]?|[*★]|{_DASH}|\S*/[0-9]+),?", re.I
)


@dataclass
class Page:
    title: str = ""
    total: int | None = None
    records: list[Record] = field(default_factory=list)


def _is_header(line: str) -> bool:
    words = re.findall(r"[a-z]+", fold(line))
    if not ({"sp", "me", "de"} <= set(words)):
        return False
    if _PROFILE.search(line):
        raise Refusal(
            "That list has lost its line breaks, as anything pasted into an option does."
            " Leave out the list to get a form to paste it into, or attach it.",
            "/army set",
        )
    columns = ["at" if word == "att" else word for word in words[words.index("sp") :]]
    if columns[: len(_HEADER)] == _HEADER != columns:
        raise Refusal(
            f"The headings {quoted(line)} need a Name among them.", "Name,Sp,Me,Ra,De,At,Ne,Pts"
        )
    if columns != _HEADER:
        raise other_edition(f"its columns are {quoted(line)}")
    return True


def _split_profile(line: str) -> tuple[str, dict[str, str], str] | None:
    """What comes before a profile, its numbers, and what comes after."""
    match = _PROFILE.search(line)
    if match is None:
        return None
    rest = match[2].split()
    numbers = next((i for i, word in enumerate(rest) if not _COLUMN.fullmatch(word)), len(rest))
    columns = [word.rstrip(",") for word in (*match[1].split(), *rest[:numbers])]
    if len(columns) > len(STATS):
        raise other_edition(f"{quoted(line)} has {len(columns)} columns")
    if len(columns) < len(STATS):
        raise Unreadable("a profile is the seven numbers Sp Me Ra De At Ne Pts")
    stats = dict(zip(STATS, columns, strict=True))
    return line[: match.start()].strip(" ,:"), stats, " ".join(rest[numbers:])


def _take(pattern: str, text: str) -> tuple[str, str]:
    """The text without this ending, and the ending."""
    match = re.search(rf"(?:^|[ ,]+|(?=\())({pattern})$", text, re.IGNORECASE)
    return (text[: match.start()].strip(" ,:"), match[1]) if match else (text, "")


def _name_and_type(text: str) -> dict[str, str]:
    wide = re.fullmatch(r"(.*\S)(?:\s{2,}|\t|, )\s*(\S.*)", text.strip())
    if wide and re.fullmatch(_TYPE, one_line(wide[2]), re.IGNORECASE):
        return {"name": one_line(wide[1]), "type": one_line(wide[2])}
    name, kind = _take(_TYPE, one_line(text))
    if not kind:
        name, bracketed = _take(rf"\({_TYPE}\)", name)
        kind = bracketed[1:-1]
    return {"name": name or kind, "type": kind}


def _is_a_name(line: str) -> bool:
    if _is_header(line) or _PROFILE.search(line) or re.match(_DASH, line):
        return False
    rules = split_rules(line)
    return len(read_traits(tuple(rules)).unapplied) == len(rules)


def _continued(rules: str, line: str) -> str:
    """The rules so far and another line of them, which may finish a rule that the page wrapped."""
    last, first = rules.rpartition(",")[2].strip(), line.partition(",")[0]
    mends = read_traits((last,)).unapplied and not read_traits((f"{last} {first}",)).unapplied
    return f"{rules}{' ' if last and (mends or line.startswith('(')) else ', '}{line}"


class _PageReader:
    def __init__(self, faults: Faults) -> None:
        self.page = Page()
        self._faults = faults
        self._entry: dict[str, str] | None = None  # the name and type above the latest header
        self._rows: list[dict[str, str]] = []  # those that a line of rules would belong to
        self._rules_seen = False

    def read(self, records: list[Record]) -> Page:
        filled = [record for record in records if re.search(r"\w", record.text)]
        after_gap = {b.place for a, b in pairwise(records) if not a.text.strip()}
        for index, record in enumerate(filled):
            with self._faults.at(record.place, record.text):
                if len(record.text) > _LONGEST_LINE:
                    _is_header(one_line(record.text[:_LONGEST_LINE]).rpartition(" ")[0])
                    raise Unreadable("the line is far too long")
                following = (
                    one_line(filled[index + 1].text[:_LONGEST_LINE]) if filled[index + 1 :] else ""
                )
                if _is_header(following) and _is_a_name(one_line(record.text)):
                    self._entry, self._rows = _name_and_type(record.text), []
                else:
                    self._read_line(record, first=index == 0, apart=record.place in after_gap)
        return self.page

    def _read_line(self, record: Record, *, first: bool, apart: bool) -> None:
        line = one_line(record.text)
        total = re.fullmatch(
            r"(?:total\b\D*)?([0-9]{1,6})(?: ?/ ?[0-9]+)?(?: ?(?:pts|points))?", fold(line)
        )
        if total:
            self.page.total = int(total[1])
        elif _is_header(line):
            if self._entry is None:
                raise Unreadable("the unit's name is missing above it")
        elif profile := _split_profile(line):
            self._add_row(record, *profile)
        elif len(re.findall(r"\b[0-9]\+|[0-9-]/[0-9]", line)) > 1 or re.match(_SIZE, fold(line)):
            raise Unreadable("a profile is the seven numbers Sp Me Ra De At Ne Pts")
        elif first:
            title = re.sub(r"^army: ?| ?\((?:good|neutral|evil|\d+ ?pts)\)$", "", line, flags=re.I)
            self.page.title = title
        elif (
            self._entry
            and self._rows
            and (re.match(_DASH, line) or not (apart and self._rules_seen))
        ):
            self._add_rules(line)
        else:
            raise Unreadable("it has no profile, such as 5 4+ - 3+ 15 13/15 115")

    def _add_row(self, record: Record, before: str, stats: dict[str, str], after: str) -> None:
        ahead = re.match(r"([0-9]{1,3}) ?[x×] ", before.lstrip("•*- "))
        behind = re.search(r"(?:^| )[x×] ?([0-9]{1,3})$", after)
        if times := ahead or behind:
            stats["count"] = times[1]
        after = after[: behind.start()] if times is behind and behind else after
        before, size = _take(_SIZE, before.lstrip("•*- ")[ahead.end() if ahead else 0 :])
        if before and not (self._entry and before.isdecimal()):
            self._entry = None
        elif self._entry is None:
            raise Unreadable("the unit has no name")
        row = {**(self._entry or _name_and_type(before)), "size": size, **stats, "rules": after}
        if self._rules_seen:
            self._rows, self._rules_seen = [], False
        self._rows.append(row)
        self.page.records.append(Record(record.place, record.text, row))

    def _add_rules(self, line: str) -> None:
        """Rules are for every row above them; an item, already in its points, is for the last."""
        item = re.fullmatch(rf"{_DASH} ?(.+?)(?: [\[(]?-?[0-9]+[\])]?)?", line)
        rules = item[1] if item else re.sub("^special( rules)?: ?", "", line, flags=re.IGNORECASE)
        for row in self._rows[-1:] if item else self._rows:
            row["rules"] = _continued(row["rules"], rules)
        self._rules_seen = True


def read_page(records: list[Record], faults: Faults) -> Page:
    # A typed list has no line breaks, so semicolons stand between its units.
    lines = [
        Record(record.place, part)
        for record in records
        for part in (record.text.split(";") if record.text.count("/") > 1 else [record.text])
    ]
    return _PageReader(faults).read(lines)
