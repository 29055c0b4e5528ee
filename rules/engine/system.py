"""What shared code needs from a game system."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any, Generic

from rules.armies.army import ArmyList
from rules.armies.missing import Blank, Question
from rules.armies.source import Source
from rules.armies.special_rules import Catalogue
from rules.dice.luck import Trials
from rules.dice.sources import TableDice
from rules.engine.action import Action, Decision, Objection
from rules.engine.game import B, Game, T
from rules.model import shipped
from rules.model.battle import Result, Side, U, Unit
from rules.model.fields import Field
from rules.model.outcome import Outcome
from rules.model.points import Points
from rules.model.terrain import Table
from rules.table.table_rules import AnyTableRules
from rules.terrain.tables import TerrainTables


class System(ABC, Generic[B, U, T]):
    code: str  # what `/battle start` takes
    game: str  # systems of one game share its tables, rule texts, cog and saved armies
    title: str
    battle_type: type[B]
    unit_type: type[U]
    tables_type: type[T]
    table_rules: AnyTableRules
    actions: Sequence[type[Action]]  # the game's own
    common_actions: Sequence[type[Action]]
    trials: Trials  # which of its outcomes count toward a side's luck
    has_a_turn_limit = True
    turn_limit_field = ""  # where its battle keeps the last turn, if it does, as in `options.turns`
    turns_in_a_round = 1  # 2 where each side's turn has a number of its own
    damage_word = "damage"
    mending = "damage:0"  # the options of `/unit set` that let a destroyed unit stand again
    blanks: Sequence[Blank] = ()  # the numbers that a list may leave out, in the rulebook's order
    optional_words = ""  # what a player may add to those, as a form puts it
    special_rules: Catalogue[Any, Any] | None = None

    @cached_property
    def shipped_tables(self) -> T:
        return shipped.read_tables(self.game, self.tables_type)

    @abstractmethod
    def new_battle(self, tables: T) -> B: ...

    @abstractmethod
    def table(self, battle: B, tables: T) -> Table: ...

    @cached_property
    def action_types(self) -> Mapping[str, type[Action]]:
        """Every kind of action that `Game.legal` looks through or a button carries, by its tag."""
        kinds = (*self.actions, *self.common_actions)
        return {str(kind.__struct_config__.tag): kind for kind in kinds}

    @abstractmethod
    def setting_up(self, game: Game[B, T]) -> Sequence[Decision]:
        """Return what is owed of armies, terrain and deployment, which comes before play."""

    @abstractmethod
    def waiting_for(self, game: Game[B, T]) -> Sequence[Decision]:
        """Return what the turn sequence is waiting for, which is never nothing."""

    def usual_answer(self, owed: Sequence[Decision]) -> Action | None:
        """Return what the green button does for someone who owes all of these decisions."""
        return owed[0].usual

    @abstractmethod
    def objections_to_play(self, game: Game[B, T]) -> Iterable[Objection]:
        """Yield what stands against every action that is `in_play`."""

    @abstractmethod
    def carry_on(self, game: Game[B, T], dice: TableDice) -> Sequence[Outcome]:
        """After an action in play, take the steps that need nobody's decision."""

    def has_begun(self, battle: B) -> bool:
        return not self.table_rules.is_deploying(battle)

    @abstractmethod
    def position(self, battle: B, tables: T) -> Hashable:
        """Return where the turn sequence stands. Buttons go stale when this changes."""

    @abstractmethod
    def read_army(self, source: Source, tables: T) -> ArmyList[U]: ...

    @abstractmethod
    def as_mustered(self, unit: U) -> U:
        """Return a copy of the unit with nothing that happened in the battle."""

    @abstractmethod
    def points(self, unit: U, tables: T) -> Points: ...

    @abstractmethod
    def profile(self, unit: U) -> str:
        """Describe the unit in plain text, as its list did. Lines after the first go below it."""

    def question(self, unit: U) -> Question:
        """Say what a form should ask about a unit that has numbers missing."""
        blanks = [blank for blank in self.blanks if blank.key in unit.missing]
        return Question(str(unit.who), blanks, self.optional_words)

    def fill_in(self, unit: U, values: Mapping[str, str], words: str, tables: T) -> None:
        """Give a unit the answer to its question: a value for each blank, and any other words.

        It raises `Unreadable` for a bad answer. Only a game that has `blanks` is ever asked.
        """
        raise NotImplementedError

    def explain(self, unit: U, rule: str, typed: str) -> str:
        """Note on the unit what one of its `unknown_rules` does, and return that as it is kept.

        It raises `Unreadable` for a bad answer. Only a game whose units have such rules is asked.
        """
        raise NotImplementedError

    def army_faults(self, battle: B, side: Side[U], tables: T) -> list[str]:
        """Return a sentence for each of the game's soft limits that this army breaks."""
        return []

    @abstractmethod
    def option_fields(self, tables: T) -> list[Field]: ...

    @abstractmethod
    def unit_fields(self, tables: T) -> list[Field]: ...

    @abstractmethod
    def tidy(self, battle: B, tables: T) -> None:
        """Bring the state into line after a roster, an option or the terrain has changed."""

    def own_terrain(self, shared: TerrainTables, tables: T) -> TerrainTables:
        """Return the terrain tables, changed wherever this game has rules of its own."""
        return shared

    def standing_result(self, game: Game[B, T]) -> Result:
        """Return the result if the players stop now and declare none."""
        return Result(None, "unfinished")


def as_listed(unit: U, profile: type[Unit]) -> U:
    """Return a copy with only the fields that an army list gives, which are those of `profile`."""
    listed = {*profile.__struct_fields__} - {*Unit.__struct_fields__}
    listed |= {"name", "group", "missing", "notes"}
    return type(unit)(**{name: deepcopy(getattr(unit, name)) for name in listed})


AnySystem = System[Any, Any, Any]
