"""Reading lists of named profiles, such as `Recce: 2 Daimlers attacks 2 hits 3 save 6+`.

A game declares its stats, and gets typed lines, spreadsheets, YAML and `/unit set` from them.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from rules import fields
from rules.battle import MAX_UNITS
from rules.lists.army import Faults, Unreadable, checked_name, too_many_units
from rules.lists.records import Listing, Record, read_listing
from rules.lists.source import Source
from rules.lists.values import is_none, read_number, read_switch
from rules.words import MAX_NAME, clip, fold, listed, one_line, one_slip_from, quoted, squash

V = TypeVar("V")
MAX_COUNT = 200
_LONGEST_LINE = 2000
_MOST_WORDS_IN_A_NAME = 40
_VALUE = r"[0-9]{1,6}(?:\+|[\"”″]| ?cm\b)?|[-–](?!\w)"
_CALIBRE = r"(?:mm|cm|pdrs?|pounders?|inch)\b"
_TITLE = r"#* ?([^\d]+?(?: [12][0-9]{3})?)(?:[ ,(-]+[0-9]+ ?(?:pts|points)\)?)?"
_TOTAL = r"(?:grand )?total\b[^a-z0-9]*(?:points:? ?)?([0-9]{1,6})?[0-9, ]*(?:pts|points)?"


@dataclass(frozen=True)
class Stat:
    key: str
    description: str
    most: int | None = None  # None makes it a flag
    least: int = 0
    aliases: tuple[str, ...] = ()
    required: bool = False

    @property
    def labels(self) -> tuple[str, ...]:
        return (self.key.replace("_", " "), *self.aliases)

    @property
    def field(self) -> fields.Field:
        key = self.key.replace("_", "-")
        if self.most is None:
            return fields.switch(key, self.description, self.key)
        return fields.number(key, self.description, self.least, self.most, self.key)

    def read(self, text: str) -> int | None:
        if self.most is None:
            return read_switch({self.key: text}, self.key)
        if is_none(text):
            return 0 if self.least == 0 else None
        bare = re.sub(r"\+$| ?cm$|[”″]$", "", text)
        return read_number(bare, self.labels[0], self.most, self.least)


POINTS = Stat("points", "its cost", 9999, aliases=("pts", "pt", "cost"))


@dataclass
class Entry:
    name: str
    count: int = 1
    group: str = ""
    values: dict[str, Any] = field(default_factory=dict)


@dataclass
class Muster(Generic[V]):
    title: str
    made: list[V]
    listing: Listing
    stated_total: int | None


@dataclass(frozen=True)
class ProfileReader:
    stats: Sequence[Stat]
    example: str
    name_headings: tuple[str, ...] = ("name", "unitname", "unit", "type")
    group_headings: tuple[str, ...] = ("group",)

    def read(self, source: Source, make: Callable[[Entry], V]) -> Muster[V]:
        """`make` may raise `Unreadable`, which is put down to the entry's line."""
        listing, faults = read_listing(source, self._columns), Faults(self.example)
        muster: Muster[V] = Muster(listing.title, [], listing, None)
        pieces = list(self._pieces(muster))
        for index, (record, text, group) in enumerate(pieces):
            with faults.at(record.place, text):
                if stated := re.fullmatch(_TOTAL, fold(text[:_LONGEST_LINE])):
                    if stated[1] and record.fields is None:
                        muster.stated_total = int(stated[1])
                    continue
                try:
                    muster.made.append(make(self._entry(record, text, group)))
                except Unreadable:
                    alone = listing.free_text and one_line(record.text) == text and len(pieces) > 1
                    title = alone and not (index or muster.title) and re.fullmatch(_TITLE, text)
                    if not title:
                        raise
                    muster.title = title[1]
                    listing.notes.append(f"Took {quoted(title[1])} as the army's name.")
            if len(muster.made) > MAX_UNITS * 5:
                raise too_many_units()
        faults.refuse_any(len(muster.made))
        muster.title = clip(muster.title, MAX_NAME)
        return muster

    def _entry(self, record: Record, text: str, group: str) -> Entry:
        entry = self._line(text) if record.fields is None else self._row(record.fields)
        entry.group = checked_name(entry.group or group)
        if missing := [s.key for s in self.stats if s.required and s.key not in entry.values]:
            raise Unreadable(f"it has no {listed(missing, 'or')}")
        return entry

    def _line(self, text: str) -> Entry:
        if len(text) > _LONGEST_LINE:
            raise Unreadable("the line is far too long")
        text = one_line(text).lstrip("•*- ")
        starts = [gap.end() for gap in re.finditer("[ ,(]+", text)][:_MOST_WORDS_IN_A_NAME]
        start = next((s for s in starts if self._begins_the_stats(text, s)), len(text))
        head, values = text[:start].strip(" ,:(-–"), self._values(text[start:])
        ahead = re.fullmatch(rf"([0-9]{{1,4}})(?: ?[x×] | |[x×])(?!{_CALIBRE})(.+)", head)
        behind = re.fullmatch(r"(.+?) (?:[x×] ?([0-9]{1,4})|\(([0-9]{1,4})\))", head)
        count, name = "1", head
        if ahead:
            count, name = ahead.groups()
        elif behind:
            count, name = behind[2] or behind[3], behind[1]
        self._check_the_name(name)
        return Entry(checked_name(name), read_number(count, "the count", MAX_COUNT, 1), "", values)

    @cached_property
    def _columns(self) -> dict[str, Sequence[str]]:
        return {
            "name": self.name_headings,
            "count": ("count", "qty", "quantity", "models", "number", "size", "no"),
            "group": self.group_headings,
            **{stat.key: [squash(label) for label in stat.labels] for stat in self.stats},
        }

    @cached_property
    def _forms(self) -> list[tuple[Stat, re.Pattern[str]]]:
        def form(stat: Stat) -> str:
            label = "|".join(sorted(stat.labels, key=len, reverse=True)).replace(" ", "[ _-]?")
            if stat.most is None:
                return f"(?:{label})()"
            after = rf"|([0-9]{{1,6}}) ?(?:{label})" if stat is POINTS else ""
            return f"(?:{label}) ?[:=]? ?({_VALUE}){after}"

        return [
            (stat, re.compile(rf"(?:{form(stat)})(?![\w+]|[.,][0-9])", re.I)) for stat in self.stats
        ]

    def _stat_at(self, text: str, start: int) -> tuple[Stat, re.Match[str]] | None:
        matches = ((stat, form.match(text, start)) for stat, form in self._forms)
        return next(((stat, match) for stat, match in matches if match), None)

    def _begins_the_stats(self, text: str, start: int) -> bool:
        found = self._stat_at(text, start)
        if found is None or re.fullmatch("[0-9]+ ?[x×]? ?", text[:start]):
            return False
        stat, match = found
        # "Orc General" is a name, and "Grak general" is Grak with a flag.
        is_a_word_of_the_name = match[0].istitle() and text[start - 2 : start] != ", "
        return stat.most is not None or (
            not is_a_word_of_the_name and self._is_all_stats(text[start:])
        )

    def _is_all_stats(self, text: str) -> bool:
        try:
            return bool(self._values(text))
        except Unreadable:
            return self._stat_at(text, 0) is not None and bool(re.search("[0-9]", text))

    def _values(self, text: str) -> dict[str, Any]:
        values: dict[str, Any] = {}
        while text := text.lstrip(" ,/()[]").removesuffix("."):
            found = self._stat_at(text, 0)
            if found is None:
                known = listed(stat.labels[0] for stat in self.stats)
                raise Unreadable(f"I cannot use {quoted(text)}; after the name I know {known}")
            stat, match = found
            if stat.key in values:
                raise Unreadable(f"it gives {stat.labels[0]} twice")
            given = next(filter(None, match.groups()), "yes")
            if (value := stat.read(given)) is not None:
                values[stat.key] = value
            text = text[match.end() :]
        return values

    def _check_the_name(self, name: str) -> None:
        """A misspelt first stat would otherwise pass for the end of the name."""
        if not re.search(r"[^\W\d]", name):
            raise Unreadable("it has no name")
        labels = {squash(label): stat.labels[0] for stat in self.stats for label in stat.labels}
        stray = re.search(r" ([^\W\d]+) ?(-?[0-9][0-9.,]*\+?)$", name)
        meant = stray and (labels.get(squash(stray[1])) or one_slip_from(stray[1], labels))
        if stray and (meant or stray[1].islower() or stray[2].endswith("+")):
            hint = f"; did you mean {meant}, with a whole number?" if meant else ""
            raise Unreadable(f"I cannot use {quoted(stray[0])}{hint}")

    def _row(self, cells: Mapping[str, str]) -> Entry:
        if not cells.get("name"):
            raise Unreadable("it has no name")
        read = {stat.key: stat.read(cells[stat.key]) for stat in self.stats if stat.key in cells}
        return Entry(
            checked_name(cells["name"]),
            read_number(cells.get("count", "1"), "the count", MAX_COUNT, 1),
            cells.get("group", ""),
            {key: value for key, value in read.items() if value is not None},
        )

    def _pieces(self, muster: Muster[Any]) -> Iterator[tuple[Record, str, str]]:
        """Each entry's text and group. A heading names the group until the next blank line."""
        heading = ""
        for record in muster.listing.records:
            if record.fields is not None:
                yield record, record.text, record.group or ""
                continue
            heading = heading if record.text.strip() else ""
            for part in filter(squash, map(one_line, record.text.split(";"))):
                label, colon, rest = part.partition(":")
                if not colon or self._is_a_stat(label):
                    label, rest = "", part
                if squash(label) in ("army", "armyname"):
                    muster.title = rest.strip()
                elif squash(label).startswith("total") and len(rest) < _MOST_WORDS_IN_A_NAME:
                    yield record, part, ""
                elif not rest:
                    heading = label.lstrip("#•*- ")
                else:
                    group = label.lstrip("•*- ") or record.group or heading
                    yield from ((record, text, group) for text in self._between_commas(rest))

    def _is_a_stat(self, before_a_colon: str) -> bool:
        *name, last = ["", *before_a_colon.split()]
        numbers = (stat for stat in self.stats if stat.most is not None)
        return len(name) > 1 and any(fold(last) in stat.labels for stat in numbers)

    def _between_commas(self, text: str) -> list[str]:
        if len(text) > _LONGEST_LINE:
            return [text]
        entries: list[str] = []
        for piece in filter(None, map(str.strip, re.split(r",(?![0-9]{3}\b)", text))):
            if entries and self._is_all_stats(piece):
                entries[-1] += f", {piece}"
            else:
                entries.append(piece)
        return entries
