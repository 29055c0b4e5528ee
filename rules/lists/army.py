"""An army on its way into a battle, and the faults found while reading one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic

import msgspec

from rules.battle import MAX_UNITS, U
from rules.refusal import Advice, Refusal
from rules.words import MAX_NAME, counted, one_line, quoted

_MOST_FAULTS_SHOWN = 20


class ArmyList(msgspec.Struct, Generic[U]):
    """Also the stored form of a saved army."""

    name: str
    units: list[U]
    notes: list[str] = msgspec.field(default_factory=list)  # what the reader corrected or assumed


class Unreadable(Exception):
    """Why one line of a list cannot be used."""


def too_many_units() -> Refusal:
    return Refusal(f"A side has {MAX_UNITS} units at most.", Advice("a shorter list"))


def checked_name(text: str) -> str:
    name = one_line(text)
    if len(name) > MAX_NAME:
        raise Unreadable(f"a name takes {MAX_NAME} characters at most, not {len(name)}")
    return name


@dataclass
class Faults:
    """Collects the bad lines, so that a player can mend them all in one go."""

    example: str
    found: list[str] = field(default_factory=list)

    @contextmanager
    def at(self, place: str, text: str) -> Iterator[None]:
        try:
            yield
        except Unreadable as fault:
            self.found.append(f"{place}, {quoted(text)}: {fault}")
            if len(self.found) == _MOST_FAULTS_SHOWN:
                cause = f"I stopped at {len(self.found)} entries that I cannot read."
                raise Refusal(f"{cause} Nothing has changed.", self.example, self.found) from None

    def refuse_any(self, units_read: int) -> None:
        if self.found:
            cause = f"I cannot read {counted(len(self.found), 'entry', 'entries')} of that list."
            raise Refusal(f"{cause} Nothing has changed.", self.example, self.found)
        if not units_read:
            raise Refusal("There are no units in that list.", self.example)
