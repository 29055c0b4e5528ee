"""The base of every game's system, which gives it the set-up and the table that all share."""

from collections.abc import Iterator, Sequence

from rules.common import reserves, set_up, turns
from rules.common.charge_odds import ChargeOdds
from rules.common.corrections import SetOption
from rules.common.deploying import Deploy
from rules.common.moving import Charge, Move
from rules.common.roster import MusterSample
from rules.common.tactics import Tactics
from rules.common.terrain import decisions as terrain
from rules.dice.sources import TableDice
from rules.engine.action import Decision, Objection
from rules.engine.game import B, Game, T
from rules.engine.system import System
from rules.model.battle import U
from rules.model.outcome import Outcome


class CommonSystem(System[B, U, T]):
    common_actions = (
        Move,
        Charge,
        MusterSample,
        Deploy,
        set_up.Skip,
        SetOption,
        reserves.BringOn,
        *terrain.ACTIONS,
    )
    charge_odds: ChargeOdds[B, U, T] = ChargeOdds()
    tactics: type[Tactics[B, U, T]]

    def setting_up(self, game: Game[B, T]) -> Sequence[Decision]:
        if self.has_begun(game.battle):
            return terrain.waiting_for(game) or set_up.stranded(game) or reserves.waiting_for(game)
        return (
            terrain.waiting_for(game)
            or set_up.armies(game)
            or set_up.choice_of_terrain(game)
            or set_up.deployment(game)
        )

    def objections_to_play(self, game: Game[B, T]) -> Iterator[Objection]:
        yield from terrain.objections_to_settling(game)
        for owed in reserves.waiting_for(game):
            assert owed.side is not None
            yield Objection(f"{game.battle.side(owed.side).name} has reserves to bring on first.")
        if self.has_begun(game.battle):
            return
        if game.battle.opponents and not game.board.in_use:
            yield Objection("The opponent needs the table, and nobody has deployed.")
        for owed in set_up.stranded(game):
            assert owed.side is not None
            yield Objection(f"{game.battle.side(owed.side).name} has yet to deploy.")

    def carry_on(self, game: Game[B, T], dice: TableDice) -> Sequence[Outcome]:
        if not self.has_begun(game.battle):
            return ()
        turns.follow_the_limit(game)
        outcomes = [*terrain.settle(game, dice), *turns.end_if_won(game)]
        outcomes += turns.open_turn(game, dice)
        if game.battle.result or game.battle.awaits_reserves:
            return outcomes
        return [*outcomes, *self.skip_idle_steps(game, dice)]

    def skip_idle_steps(self, game: Game[B, T], dice: TableDice) -> Sequence[Outcome]:
        """Pass, with a word, each step of the turn in which nobody can do anything."""
        return ()
