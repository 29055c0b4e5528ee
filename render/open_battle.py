"""A stored battle, opened with the rules and the wording of its system."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from render.account import SHARED_WORDINGS
from render.passage import Wordings
from render.presenter import AnyPresenter
from render.reply import Drawn
from rules.engine import seating
from rules.engine.game import AnyGame
from rules.engine.records import BattleRecord
from rules.engine.rulebook import Rulebook
from rules.engine.system import AnySystem
from rules.model.battle import Battle
from rules.model.colours import COLOURS, Colour


@dataclass
class OpenBattle:
    record: BattleRecord
    game: AnyGame
    presenter: AnyPresenter

    @property
    def system(self) -> AnySystem:
        return self.game.system

    @property
    def battle(self) -> Battle[Any]:
        battle: Battle[Any] = self.game.battle
        return battle

    @property
    def rulebook(self) -> Rulebook[Any]:
        return self.game.rulebook

    @property
    def tables(self) -> Any:
        return self.game.tables

    @property
    def wordings(self) -> Wordings:
        """The function that words each kind of outcome in this game."""
        return {**SHARED_WORDINGS, **self.presenter.wordings}

    @property
    def title(self) -> str:
        return self.battle.name or f"Battle {self.record.fixture_number or self.record.number}"

    @property
    def drawn(self) -> Drawn:
        """The present moment of the battle, to stamp controls with."""
        record = self.record
        return Drawn(record.id, record.last_seq, record.step, self.battle.turn, record.head)

    @property
    def position(self) -> Hashable:
        """A value that stands for the step being played. Most buttons go stale when it changes."""
        battle = self.battle
        terrain = battle.layout and battle.layout.changes
        return battle.turn, battle.result, terrain, self.system.position(battle, self.tables)

    @property
    def stage(self) -> Hashable:
        """A value that changes when a side may have finished moving, so that a picture is due."""
        battle = self.battle
        return battle.turn, battle.result, self.system.table_rules.stage(battle, self.tables)

    def sides_up(self) -> list[Colour]:
        """Return the sides that owe a decision. There are none if either side may take the step."""
        return list(dict.fromkeys(owed.side for owed in self.game.waiting_for() if owed.side))

    def players_up(self) -> list[int]:
        """Return the Discord ids of the players whom the battle is waiting for."""
        owed = self.game.waiting_for()
        sides = {decision.side for decision in owed}
        if None in sides or (sides & {*seating.free(self.battle, self.record.seats)}):
            sides = {*COLOURS}  # either side may take the step, or one player runs both
        return [seat.person.discord_id for seat in self.record.seats if seat.colour in sides]
