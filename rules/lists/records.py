"""Turning any source into the same flat records, for a system to make units of."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from io import StringIO

import yaml

from rules.lists.source import Source, Tree, Workbook
from rules.refusal import Advice, Refusal
from rules.words import listed, one_line, quoted, squash

# Each field with the headings that may stand for it, best first. The first field is required.
Columns = Mapping[str, Sequence[str]]

_HEADER_WITHIN = 40
_MOST_LINES = 2000
_CONTAINERS = ("units", "troops", "battles", "divisions", "groups", "army", "list", "roster")
_TITLES = ("name", "title", "army", "armyname", "battle", "division", "group")
_ABOUT = ("points", "pts", "total", "system", "game", "size", "notes", "note", "description")


@dataclass(frozen=True)
class Record:
    """A row with named fields or, where it has none, a line of free text."""

    place: str
    text: str
    fields: Mapping[str, str] | None = None
    group: str | None = None  # where the source itself says which group a record is in


@dataclass
class Listing:
    title: str = ""
    records: list[Record] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    free_text: bool = False  # whether the first line could still be a title

    def check_total(self, stated: int | None, points: int) -> None:
        if stated not in (None, points):
            self.notes.append(f"The list says {stated} points, but its units add up to {points}.")


def read_listing(source: Source, columns: Columns) -> Listing:
    if isinstance(source, Workbook):
        return _from_workbook(source, columns)
    if isinstance(source, Tree):
        listing = _TreeReader(columns).read(source.root)
    else:
        listing = _from_text(source.text, columns)
    listing.notes += source.notes
    return listing


def _from_text(text: str, columns: Columns) -> Listing:
    text = re.sub(r"^```\w*$|^```|```$", "", re.sub(r"\r\n?", "\n", text), flags=re.MULTILINE)
    text = text.rstrip(" \t\n,;")
    if sum(any(map(str.isalnum, line)) for line in text.split("\n")) > _MOST_LINES:
        raise Refusal(f"A list takes {_MOST_LINES:,} lines at most.", Advice("a shorter list"))
    hint = re.match(r'"?sep=(.)"?\n', text)
    if hint:
        text = text[hint.end() - 1 :]
    tables = [_split(text, delimiter) for delimiter in (hint[1] if hint else ",;\t|")]
    rows = max(tables, key=lambda rows: len(_find_header(rows, columns)[1]))
    if len(_find_header(rows, columns)[1]) > 1:
        return _from_rows(rows, columns)
    lines = enumerate(text.split("\n"), 1)
    return Listing(records=[Record(f"Line {n}", line) for n, line in lines], free_text=True)


def _split(text: str, delimiter: str) -> list[list[str]]:
    try:
        return list(csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True))
    except (csv.Error, ValueError):
        return []


def _from_workbook(workbook: Workbook, columns: Columns) -> Listing:
    filled = [sheet for sheet in workbook.sheets if any(map(any, sheet.rows))]
    if not filled:
        return Listing()
    sheet = max(filled, key=lambda sheet: len(_find_header(sheet.rows, columns)[1]) > 1)
    if _find_header(sheet.rows, columns)[1]:
        listing = _from_rows(sheet.rows, columns)
    else:
        lines = ("\t".join(filter(None, row)) for row in sheet.rows)
        records = [Record(f"Row {n}", line) for n, line in enumerate(lines, 1)]
        listing = Listing(records=records, free_text=True)
    if len(filled) > 1:
        listing.notes.append(f"Read the sheet {quoted(sheet.title)} only.")
    return listing


def _match_headings(headings: Sequence[str], columns: Columns) -> dict[str, int]:
    """Where each field is. Nothing, unless the required field is there."""
    free = {index: squash(heading.replace("#", "no")) for index, heading in enumerate(headings)}
    found: dict[str, int] = {}
    for name, spellings in columns.items():
        index = next((i for s in spellings for i, text in free.items() if text == s), None)
        if index is not None:
            found[name] = index
            del free[index]
    return found if next(iter(columns)) in found else {}


def _find_header(rows: Sequence[Sequence[str]], columns: Columns) -> tuple[int, dict[str, int]]:
    candidates = enumerate(_match_headings(row, columns) for row in rows[:_HEADER_WITHIN])
    return max(candidates, key=lambda candidate: len(candidate[1]), default=(0, {}))


def _numbers_the_rows(table: Sequence[Sequence[str]], column: int) -> bool:
    """A column headed `No.` or `#` is an index if it runs 1, 2, 3, and a count otherwise."""
    heading, *cells = (row[column].strip() for row in table if "".join(row[column : column + 1]))
    in_order = cells == [str(number) for number in range(1, len(cells) + 1)]
    return squash(heading) in ("", "no", "number") and in_order


def _from_rows(rows: Sequence[Sequence[str]], columns: Columns) -> Listing:
    start, where = _find_header(rows, columns)
    header = [one_line(cell) for cell in rows[start]]
    where = {name: i for name, i in where.items() if not _numbers_the_rows(rows[start:], i)}
    above = (one_line(cell) for row in rows[:start] for cell in row)
    titles = (cell for cell in above if cell and squash(cell) not in _TITLES)
    listing = Listing(next(titles, "").lstrip("# "))
    unused = [cell for index, cell in enumerate(header) if cell and index not in where.values()]
    if twice := [cell for cell in unused if cell in (header[i] for i in where.values())]:
        raise Refusal(
            f"The column {quoted(twice[0])} is there twice.", Advice("one army in one table")
        )
    if unused:
        listing.notes.append(f"Columns not used: {listed(map(quoted, unused[:10]))}.")
    for number, row in enumerate(rows[start + 1 :], start + 2):
        cells = [one_line(cell) for cell in row]
        # A ruled line, a comment, or the header again at the top of a printed page.
        if not squash("".join(cells)) or cells[0].startswith("# ") or cells == header:
            continue
        fields = {name: cells[i] for name, i in where.items() if i < len(cells) and cells[i]}
        if fields or any(cells[len(header) :]):
            listing.records.append(Record(f"Row {number}", ", ".join(filter(None, cells)), fields))
    return listing


def _pairs(node: yaml.MappingNode) -> Iterator[tuple[str, yaml.Node]]:
    own = {key.value for key, _ in node.value if isinstance(key, yaml.ScalarNode)}
    for key, value in node.value:
        if key.value != "<<":
            yield _flat(key), value
            continue
        for merged in value.value if isinstance(value, yaml.SequenceNode) else [value]:
            if isinstance(merged, yaml.MappingNode):
                yield from ((k, v) for k, v in _pairs(merged) if k not in own)


def _flat(node: yaml.Node) -> str:
    if isinstance(node, yaml.MappingNode):
        return ", ".join(f"{key} {_flat(value)}" for key, value in _pairs(node))
    if isinstance(node, yaml.SequenceNode):
        return ", ".join(map(_flat, node.value))
    return "" if node.tag.endswith(":null") else one_line(node.value)


class _TreeReader:
    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._listing = Listing()
        self._unused: dict[str, None] = {}

    def read(self, root: yaml.Node) -> Listing:
        self._walk(root, "", top=True)
        if self._unused:
            keys = listed(map(quoted, list(self._unused)[:10]))
            self._listing.notes.append(f"Keys not used: {keys}.")
        return self._listing

    def _add(self, node: yaml.Node, text: str, group: str, fields: dict[str, str] | None) -> None:
        place = f"Line {node.start_mark.line + 1}"
        self._listing.records.append(Record(place, text, fields, group))

    def _walk(self, node: yaml.Node, group: str, *, top: bool = False) -> None:
        if isinstance(node, yaml.SequenceNode):
            for item in node.value:
                self._walk(item, group)
        elif not isinstance(node, yaml.MappingNode):
            self._add(node, node.value if _flat(node) else "", group, None)
        elif not (self._is_unit(node, top) and self._add_unit(node, group)):
            self._walk_container(node, group, top)

    def _is_unit(self, node: yaml.MappingNode, top: bool) -> bool:
        return not top and not any(
            squash(key) in _CONTAINERS and not isinstance(value, yaml.ScalarNode)
            for key, value in _pairs(node)
        )

    def _add_unit(self, node: yaml.MappingNode, group: str) -> bool:
        pairs = [(key, _flat(value)) for key, value in _pairs(node)]
        keys = [key for key, _ in pairs]
        where = _match_headings(keys, self._columns)
        if not where:
            return False
        if len(set(keys)) < len(keys):
            line = node.start_mark.line + 1
            raise Refusal(
                f"The unit at line {line} has a key twice.", Advice("a dash before each unit")
            )
        self._unused |= {key: None for i, key in enumerate(keys) if i not in where.values()}
        fields = {name: pairs[i][1] for name, i in where.items() if pairs[i][1]}
        self._add(node, _flat(node), group, fields)
        return True

    def _walk_container(self, node: yaml.MappingNode, group: str, top: bool) -> None:
        rest = []
        for key, value in _pairs(node):
            if squash(key) in _TITLES and isinstance(value, yaml.ScalarNode):
                if top:
                    self._listing.title = _flat(value)
                else:
                    group = _flat(value)
            elif squash(key) not in _ABOUT:
                rest.append((key, value))
        for key, value in rest:
            if squash(key) in _CONTAINERS:
                self._walk(value, group, top=top and squash(key) == "army")
            elif isinstance(value, yaml.ScalarNode):
                self._add(value, f"{key}: {_flat(value)}".removesuffix(": "), group, None)
            else:
                self._walk(value, key)
