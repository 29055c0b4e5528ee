"""A battle with the rules that it is played by. It knows nothing of Discord, SQL or wording."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from rules.dice.sources import TableDice
from rules.engine.action import Action, Attack, Decision, Objection
from rules.engine.rulebook import Rulebook
from rules.model.battle import Battle
from rules.model.colours import Colour
from rules.model.memory import Memory
from rules.model.outcome import JoinedUnitLost, Outcome
from rules.model.sealing import Vault
from rules.table import clashes
from rules.table.board import Board
from rules.table.holding import Watch
from rules.terrain.effects import OwnRules
from rules.terrain.ground import Ground
from rules.terrain.tables import shipped_terrain

if TYPE_CHECKING:
    from rules.engine.system import AnySystem

A = TypeVar("A", bound=Action)
B = TypeVar("B", bound=Battle[Any])
T = TypeVar("T")


@dataclass
class Game(Generic[B, T]):
    system: "AnySystem"
    rulebook: Rulebook[T]
    battle: B
    vault: Vault = field(default_factory=Vault)  # the texts of the battle's sealed envelopes
    memory: Memory | None = field(default=None, init=False)

    @staticmethod
    def shipped(system: "AnySystem") -> "AnyGame":
        """Return a battle that has yet to be set up, under the shipped rules."""
        tables = system.shipped_tables
        rulebook = Rulebook(tables, system.own_terrain(shipped_terrain(), tables))
        return Game(system, rulebook, system.new_battle(tables))

    def waiting_for(self) -> Sequence[Decision]:
        """Return which side owes what. It is empty only once the battle has ended."""
        if self.battle.result:
            return ()
        return self.system.setting_up(self) or self.system.waiting_for(self)

    @overload
    def legal(self, side: Colour) -> Iterator[Action]: ...
    @overload
    def legal(self, side: Colour, kind: type[A]) -> Iterator[A]: ...
    def legal(self, side: Colour, kind: type[Action] = Action) -> Iterator[Action]:
        """Yield what the side may do now, or only the actions of one kind. It is lazy."""
        return (action for action in self.candidates(side, kind) if self.is_legal(side, action))

    def candidates(self, side: Colour, kind: type[Action] = Action) -> Iterator[Action]:
        """Yield the actions that might be legal, for a caller that will check only a few."""
        if not self.battle.result:
            for action_type in _kinds_of(self.system, kind):
                yield from action_type.candidates(self, side)

    def is_legal(self, side: Colour, action: Action) -> bool:
        """Whether a candidate is the side's alone, and nothing stands against it."""
        return {side}.issuperset(action.sides(self)) and self.allows(action)

    def objections(self, action: Action) -> list[Objection]:
        """Return what stands against the action, up to the first objection that is hard."""
        found = []
        for objection in self._each_objection(action):
            found.append(objection)
            if objection.refusal:
                break
        return found

    def apply(self, action: Action, dice: TableDice) -> list[Outcome]:
        """Carry out the action, and then any steps after it that need nobody's decision."""
        standing = [unit for unit in self.battle.units if unit.is_in_play]
        joined = [unit for unit in standing if unit.away == "joined"]
        turn, held = self.battle.turn, Watch(self.battle)
        outcomes = list(action.apply(self, dice))
        self.refresh()
        if held and not self.battle.result:
            outcomes += held.free_the_attacked(self.board)
        if action.in_play and not self.battle.result:
            outcomes += self.system.carry_on(self, dice)
            self.refresh()
        clashes.bring_up_to_date(self.battle, standing, turn)
        return outcomes + [JoinedUnitLost(unit.who) for unit in joined if unit.lost]

    def copy(self) -> "Game[B, T]":
        return replace(self, battle=deepcopy(self.battle), vault=replace(self.vault))

    def allows(self, action: Action) -> bool:
        return next(self._each_objection(action), None) is None

    def legal_attacks(self, side: Colour, act: str) -> Iterator[Attack]:
        """Yield the side's legal attacks with this `act`, each unit's nearest target first."""
        for kind in _kinds_of(self.system, Attack):
            if issubclass(kind, Attack) and kind.act == act:
                yield from self.legal(side, kind)

    def can(self, side: Colour, kind: type[Action]) -> bool:
        """Whether the side has any legal action of this kind."""
        return next(self.legal(side, kind), None) is not None

    def _each_objection(self, action: Action) -> Iterator[Objection]:
        yield from action.objections(self)
        if action.in_play:
            yield from self.system.objections_to_play(self)

    @property
    def tables(self) -> T:
        return self.rulebook.game

    @property
    def ground(self) -> Ground | None:
        """The terrain, once any has been laid."""
        layout = self.battle.layout
        if layout is None:
            return None
        return Ground(layout, self.battle.terrain, self.rulebook.terrain, self.terrain_rules)

    @cached_property
    def terrain_rules(self) -> OwnRules:
        """Where this game's going and cover depart from the terrain tables."""
        rules = self.system.table_rules
        return OwnRules(rules.sorts(self.tables), rules.shelters(self.board), rules.has_cover)

    @cached_property
    def board(self) -> Board:
        """The battle as shapes on a table. There is one even if no unit has a position."""
        system, terrain = self.system, self.rulebook.terrain
        table = system.table(self.battle, self.tables)
        return Board(self.battle, self.tables, terrain, table, system.table_rules, system.points)

    @contextmanager
    def standing_still(self) -> Iterator[None]:
        """Promise not to change the battle, so that asking what is legal can reuse its working."""
        board = self.board
        self.memory = board.memory = {}
        try:
            yield
        finally:
            self.memory = board.memory = None

    def refresh(self) -> None:
        """Drop the board, which remembers the terrain's shapes and the size of each base."""
        self.__dict__.pop("board", None)


@cache
def _kinds_of(system: "AnySystem", kind: type[Action]) -> list[type[Action]]:
    return [each for each in system.action_types.values() if issubclass(each, kind)]


AnyGame = Game[Any, Any]
