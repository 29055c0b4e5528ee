"""Reading one cell of a unit's profile."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from rules.lists.army import Unreadable
from rules.refusal import Refusal
from rules.words import fold, quoted, squash

V = TypeVar("V")
_NONE = ("", "-", "–", "—", "−", "n/a", "none")


def is_none(text: str) -> bool:
    return fold(text) in _NONE


def read_number(text: str, what: str, most: int, least: int = 0) -> int:
    digits = re.sub(r"(?<=[0-9])[, ](?=[0-9]{3}\b)", "", fold(text))
    match = re.fullmatch(r"\[?([0-9]{1,6})(?:[.,]0{1,2})?\]?(?: ?(?:pts|\"|′′))?", digits)
    if match is None or not least <= int(match[1]) <= most:
        raise Unreadable(f"{what} takes a whole number from {least} to {most}, not {quoted(text)}")
    return int(match[1])


def read_score(text: str, what: str) -> int:
    match = re.fullmatch(r"([1-7])(?:[.,]0{1,2})? ?\+{0,2}", fold(text))
    if match is None:
        raise Unreadable(f"{what} takes a score such as 4+, not {quoted(text)}")
    return int(match[1])


def read_optional_score(text: str, what: str) -> int | None:
    return None if is_none(text) else read_score(text, what)


def read_switch(fields: Mapping[str, str], key: str) -> bool | None:
    if key not in fields:
        return None
    if squash(fields[key]) in ("yes", "y", "true", "x", "1", "on") or fields[key] == "✓":
        return True
    if squash(fields[key]) in ("no", "n", "false", "0", "off", ""):
        return False
    raise Unreadable(f"{key.replace('_', '-')} takes yes or no, not {quoted(fields[key])}")


def as_typed(read: Callable[[str], V], example: str) -> Callable[[str], V]:
    """The same reader for a command's option, where a fault is a refusal."""

    def parse(typed: str) -> V:
        try:
            return read(typed)
        except Unreadable as fault:
            raise Refusal(f"{str(fault)[0].upper()}{str(fault)[1:]}.", example) from None

    return parse


typed_score = as_typed(lambda typed: read_score(typed, "that"), "value:4+")
typed_optional_score = as_typed(lambda typed: read_optional_score(typed, "that"), "value:4+")
