"""What shared code needs in order to show a system's battle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from render.passage import Wordings
from render.reply import Button, Row
from rules.engine.action import Attack
from rules.engine.game import AnyGame, B, Game, T
from rules.model.battle import U
from rules.model.colours import Colour

MEASURED = "T"  # among a picker's switches, in place of those that the table settles


@dataclass(frozen=True)
class Prompt:
    """What comes next. Shared code names who is up ahead of `text`, and adds Status and Undo."""

    text: str  # its first line is the task, such as "move, then tap Done"
    rows: Sequence[Row] = ()
    tools: Sequence[Button] = ()  # for the last row


@dataclass(frozen=True)
class Picker:
    """One kind of attack, as the menus offer it."""

    question: str
    verb: str
    command: str  # an example that does the same
    switches: Mapping[str, str]  # a letter and its label
    hint: str = ""
    exclusive: str = ""  # letters of which only one can be on
    measured: str = ""  # letters that the table settles, for a unit that is on it
    # Letters that matter only against some targets, each with a test for such a target.
    only_against: Mapping[str, Callable[[Any], bool]] = field(default_factory=dict)
    # What to list in place of the legal attacks, for a menu that an earlier release posted.
    attacks: Callable[[AnyGame, Colour], Iterable[Attack]] | None = None

    def toggled(self, switches: str, letter: str) -> str:
        rivals = set(self.exclusive) - {letter} if letter in self.exclusive else set()
        return "".join(sorted((set(switches) ^ {letter}) - rivals))


class Presenter(ABC, Generic[B, U, T]):
    title: str
    main_commands: Sequence[str]  # those of the game's that /help lists
    pickers: Mapping[str, Picker]  # by the `act` of each kind of `Attack`
    wordings: Wordings

    @abstractmethod
    def prompt(self, game: Game[B, T]) -> Prompt:
        """Ask for what `game.system.waiting_for` names, with buttons for legal actions alone."""

    def other_ways_to_muster(self, colour: Colour) -> list[Button]:
        return []

    def choices_of_rules(self, game: Game[B, T]) -> list[Button]:
        """Return a button for any choice between sets of rules, to offer while setting up."""
        return []

    @abstractmethod
    def progress(self, battle: B, tables: T) -> str:
        """Return the turn and phase, for the top of the status."""

    @abstractmethod
    def unit_notes(self, battle: B, unit: U, tables: T) -> list[str]:
        """Return, in markdown, whatever has happened to a unit that is still on the table."""

    @abstractmethod
    def menu_detail(self, battle: B, unit: U) -> str:
        """Return plain text for under a unit's name in a menu."""

    def preset_switches(self, unit: U, act: str) -> str:
        return ""

    def side_notes(self, battle: B, colour: Colour, tables: T) -> list[str]:
        return []

    def rule_facts(self, tables: T) -> Mapping[str, str]:
        """Return passages that the rule texts may name in braces, like the tables' numbers."""
        return {}


AnyPresenter = Presenter[Any, Any, Any]
