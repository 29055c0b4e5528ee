"""Starting a battle and ending it, in any system."""

from collections.abc import Iterator
from typing import Any, Literal

from rules.common import reserves, scoring
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection
from rules.engine.asker import AnyAsker
from rules.engine.game import AnyGame
from rules.engine.system import AnySystem
from rules.model.battle import Battle, Result, Team
from rules.model.outcome import Outcome
from rules.model.refusal import Refusal
from rules.model.words import clean_name

Declared = Literal["red", "blue", "draw"]


class Started(Outcome, frozen=True, tag="started"):
    title: str
    name: str
    points: int


class BroughtIn(Outcome, frozen=True, tag="imported"):
    title: str
    name: str
    entries: int
    had_secrets: bool


class Ended(Outcome, frozen=True, tag="ended"):
    result: Result
    winner: Team | None


def start(
    system: AnySystem, tables: object, name: str | None, points: int | None
) -> tuple[Battle[Any], Started]:
    battle: Battle[Any] = system.new_battle(tables)
    battle.name = clean_name(name, "name:Stoke Field") if name else ""
    battle.points = points or 0
    return battle, Started(system.title, battle.name, battle.points)


def finish(battle: Battle[Any], result: Result) -> Ended:
    battle.result = result
    return Ended(result, battle.side(result.winner).team if result.winner else None)


class EndBattle(Action, frozen=True, tag="end"):
    """End the battle with the result declared, or else with the game's own as things stand."""

    in_play = False

    declared: Declared | None = None
    ruling: bool = False  # whether a campaign's GM declares it

    def objections(self, game: AnyGame) -> Iterator[Objection]:
        if game.battle.result and game.battle.result.kind != "unfinished":
            yield Objection("This replaces the result that the battle had ended with.")

    def apply(self, game: AnyGame, dice: TableDice) -> list[Outcome]:
        reason = "Declared by a GM." if self.ruling else "Declared by the players."
        if self.declared is None:
            result = scoring.result_as_it_stands(game)
        elif self.declared == "draw":
            result = Result(None, "draw", reason, self.ruling)
        else:
            result = Result(self.declared, "victory", reason, self.ruling)
        return [finish(game.battle, result)]


class CallOff(Action, frozen=True, tag="call-off"):
    """End a battle whose round a GM has taken back."""

    in_play = False

    def apply(self, game: AnyGame, dice: TableDice) -> list[Outcome]:
        return [finish(game.battle, Result(None, "unfinished", "A GM took its round back.", True))]


def read_next_step(asker: AnyAsker) -> Action:
    """Return the usual answer to what the turn sequence wants of the asker, as `/battle next` does.

    It passes over the optional steps of setting up, and so begins the battle.
    """
    if due := reserves.waiting_for(asker.game):
        colours = [each.side for each in due if each.side]
        return reserves.BringOn(next((c for c in colours if c in asker.own_sides), colours[0]))
    owed = asker.game.system.waiting_for(asker.game)
    own = [each for each in owed if each.side is None or each.side in asker.own_sides]
    usual = asker.game.system.usual_answer(own or owed)
    if usual is None:
        raise Refusal("The next step is a choice that I cannot make for you.", "/battle status")
    return usual
