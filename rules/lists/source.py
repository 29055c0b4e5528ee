"""Opening an uploaded file safely, as text, as sheets of cells or as a YAML tree."""

import codecs
import re
from dataclasses import dataclass
from pathlib import PurePath

import yaml

from rules.lists.workbook import Sheet, read_workbook
from rules.lists.yaml_tree import read_tree
from rules.refusal import Advice, Refusal
from rules.words import quoted

MAX_FILE_BYTES = 256 * 1024
_FORMS = Advice("a .txt, .csv, .xlsx or .yaml file")
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@dataclass(frozen=True)
class Text:
    text: str
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Workbook:
    sheets: list[Sheet]


@dataclass(frozen=True)
class Tree:
    root: yaml.Node
    notes: tuple[str, ...] = ()


Source = Text | Workbook | Tree


def refuse_large_file(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal(
            f"An army file takes {MAX_FILE_BYTES // 1024} KB at most;"
            f" that one is {-(-size // 1024):,} KB.",
            Advice("a file with only the list in it"),
        )


def open_file(filename: str, content: bytes) -> Source:
    refuse_large_file(len(content))
    suffix = PurePath(filename).suffix.lower()
    if suffix not in ("", ".txt", ".md", ".csv", ".tsv", ".xlsx", ".yaml", ".yml"):
        raise Refusal(f"I cannot read {quoted(suffix)} files.", _FORMS)
    if suffix == ".xlsx" or content.startswith(b"PK\x03\x04"):
        return Workbook(read_workbook(content))
    text, notes = decode(content)
    if re.search(r"[\x00-\x08\x0e-\x19]", text) or text.startswith(("{\\rtf", "%PDF")):
        raise Refusal(f"{quoted(filename)} is not plain text.", _FORMS)
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return Tree(read_tree(text), notes) if suffix in (".yaml", ".yml") else Text(text, notes)


def decode(content: bytes) -> tuple[str, tuple[str, ...]]:
    encoding = next((name for bom, name in _BOMS if content.startswith(bom)), "utf-8")
    if encoding == "utf-8" and content.count(0) > len(content) // 4:
        encoding = "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    try:
        return content.decode(encoding), ()
    except UnicodeDecodeError:
        pass
    # Western text has an accent here and there; Cyrillic has whole words of high bytes.
    page = 1251 if re.search(rb"[\xc0-\xff]{4}", content) else 1252
    note = f"Read as Windows-{page}. If a name looks wrong, save the file as UTF-8."
    return content.decode(f"cp{page}", errors="replace"), (note,)
