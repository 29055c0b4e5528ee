"""The actions that run the turn, and what the game is waiting for at each step of it."""

from collections.abc import Iterator

from rules.common.alternating import MUSTER, Begin
from rules.dice.sources import TableDice
from rules.engine.action import Action, Decision, Objection, Roll, forbid
from rules.games.kow import length, melee, turn, vanguard
from rules.games.kow.nerve import RollNerveDue, tests_due
from rules.games.kow.regrouping import regroupers
from rules.games.kow.state import KowGame
from rules.games.kow.tables import Tables
from rules.games.kow.vanguard import VANGUARD
from rules.model.battle import Team, Unit
from rules.model.colours import Colour, enemy_of
from rules.model.outcome import Outcome
from rules.model.words import counted


class BeginBattle(Begin, frozen=True, tag="kow.first"):
    def apply(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        return turn.begin(game, self.first)


class VanguardHeld(Outcome, frozen=True, tag="kow.vanguard-held"):
    team: Team


class EndTurn(Action, frozen=True, tag="kow.end-turn"):
    """End the active side's turn, first fighting its charges on the table and testing Nerve."""

    heavy = True

    @classmethod
    def candidates(cls, game: KowGame, side: Colour) -> list[Action]:
        return [cls()]

    def sides(self, game: KowGame) -> tuple[Colour, ...]:
        return game.battle.up

    def rolls(self, game: KowGame) -> list[Action]:
        """Return what it would roll on the way."""
        return [RollNerveDue(), *melee.unfought_charges(game)]

    def involves(self, game: KowGame) -> list[Unit]:
        return [unit for action in self.rolls(game) for unit in action.involves(game)]

    def lacks_numbers(self, game: KowGame) -> list[Unit | None]:
        return [unit for action in self.rolls(game) for unit in action.lacks_numbers(game)]

    def objections(self, game: KowGame) -> Iterator[Objection]:
        if game.battle.phase == MUSTER:
            yield forbid("No side's turn is under way.", "/battle next")

    def apply(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        if game.battle.phase == VANGUARD:
            held = VanguardHeld(game.battle.side(game.battle.active).team)
            vanguard.decline(game)
            return [held]
        return self._go_on(game, dice)

    def _go_on(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        return turn.end_side_turn(game, dice)


class EndPhase(EndTurn, frozen=True, tag="kow.end-phase"):
    """Go on to the next phase in which there is something to do, which may end the turn."""

    def rolls(self, game: KowGame) -> list[Action]:
        return super().rolls(game) if game.battle.phase == "melee" else [RollNerveDue()]

    def _go_on(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        return turn.end_phase(game, dice)


class PlainEndCheck(Roll, frozen=True, tag="kow.plain-end-check"):
    """The end-of-game die for a turn, which changes no battle."""

    turn: int

    def roll(self, tables: Tables, dice: TableDice) -> list[Outcome]:
        if self.turn <= tables.turns:
            return [length.NoEndCheck(self.turn, tables.turns + 1)]
        return [length.check(self.turn, False, tables, dice)]

    def odds(self, tables: Tables) -> list[Outcome]:
        return length.odds(self.turn, False, tables)


class JumpToTurn(Action, frozen=True, tag="kow.jump"):
    """Go to the start of a turn and roll its end-of-game die, for those who count their own."""

    turn: int

    def lacks_numbers(self, game: KowGame) -> list[Unit | None]:
        return list(RollNerveDue().lacks_numbers(game))

    def objections(self, game: KowGame) -> Iterator[Objection]:
        battle, last_of_book = game.battle, game.tables.turns + 1
        if battle.length == "book" and self.turn > last_of_book:
            cause = f"A book game has {last_of_book} turns at most."
            yield forbid(cause, f"/kow end-check turn:{last_of_book}")
        if self.turn == battle.checked_turn:
            yield Objection(f"The die for turn {self.turn} had been rolled; this roll replaces it.")
        elif battle.last_turn:
            yield Objection(f"Turn {battle.last_turn} had been rolled as the last.")
        elif self.turn < battle.turn:
            yield Objection(f"That goes back from turn {battle.turn}.")
        elif 1 < battle.turn < self.turn - 1:  # at turn 1, nobody has been counting with the bot
            yield Objection(f"That jumps ahead from turn {battle.turn}.")
        if unfought := melee.unfought_charges(game):
            yield Objection(f"That leaves {counted(len(unfought), 'charge')} unfought.")

    def apply(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        battle, turns = game.battle, game.tables.turns
        outcomes = turn.close_side_turn(game, dice)
        # Whatever the bot missed, the side that goes second has just had a turn.
        turn.wear_off(battle, enemy_of(battle.first), entirely=True)
        battle.last_turn = None
        if self.turn <= turns:
            outcomes.append(length.NoEndCheck(self.turn, turns + 1))
        return outcomes + turn.open_turn(game, self.turn, dice)

    def odds(self, game: KowGame) -> list[Outcome]:
        return length.odds(self.turn, game.battle.length == "book", game.tables)


def waiting_for(game: KowGame) -> Decision:
    battle = game.battle
    if battle.phase == MUSTER:
        return Decision(None, "begin", BeginBattle("red"))
    if regroupers(game) and not (melee.unfought_charges(game) or tests_due(battle)):
        return Decision(battle.active, "regroup", EndPhase())
    return Decision(battle.active, battle.phase, EndPhase())


def skip_idle_phases(game: KowGame, dice: TableDice) -> list[Outcome]:
    outcomes: list[Outcome] = []
    if game.battle.phase == VANGUARD:
        outcomes += turn.after_a_vanguard_move(game, dice)
    while not game.battle.result and game.battle.phase != VANGUARD and turn.has_nothing_to_do(game):
        outcomes += turn.end_phase(game, dice, idle=True)
    return outcomes
