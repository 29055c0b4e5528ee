"""What shared code needs in order to show a system's battle."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from render.reply import Button, Row
from rules.battle import Colour, U
from rules.scene import B, T


@dataclass(frozen=True)
class Prompt:
    """What comes next. Shared code adds the Status and Undo buttons to `tools`."""

    text: str
    rows: Sequence[Row] = ()
    tools: Sequence[Button] = ()
    mustering: bool = False


class Presenter(ABC, Generic[B, U, T]):
    title: str
    quick_start: str

    @abstractmethod
    def prompt(self, battle: B, tables: T) -> Prompt: ...

    @abstractmethod
    def progress(self, battle: B, tables: T) -> str:
        """The turn and phase, for the top of the status."""

    @abstractmethod
    def unit_notes(self, battle: B, unit: U, tables: T) -> list[str]:
        """In markdown, whatever has happened to a unit that is still on the table."""

    def side_notes(self, battle: B, colour: Colour, tables: T) -> list[str]:
        return []

    def rule_facts(self, tables: T) -> Mapping[str, str]:
        """Ready-made passages that the rule texts may name beside the tables' own numbers."""
        return {}


AnyPresenter = Presenter[Any, Any, Any]
