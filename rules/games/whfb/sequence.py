"""The actions that run the turn, and what the game is waiting for at each step of it."""

from collections.abc import Iterator

from rules.common.alternating import Begin
from rules.dice.sources import TableDice
from rules.engine.action import Action, Decision, Objection, forbid
from rules.games.whfb import casualties, contact, ending, panic, pursuit, reactions, turn
from rules.games.whfb.morale import RallyAll, due_to_rally
from rules.games.whfb.pursuit import PursueAll, open_pursuits, pursuits_of
from rules.games.whfb.reactions import ReactAsUsual
from rules.games.whfb.rounds import Fight
from rules.games.whfb.state import COMBAT, MAGIC, MOVE, SHOOT, WhfbGame, WhfbUnit
from rules.model.battle import Team
from rules.model.colours import Colour, colour_of, enemy_of
from rules.model.outcome import Outcome

_NO_TURN = "No side's turn is under way."


class ChooseFirst(Begin, frozen=True, tag="whfb.first"):
    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        game.battle.begin(self.first)
        return [game.battle.announce()]


class NextPhase(Action, frozen=True, tag="whfb.next"):
    """Leave the move, magic or shoot phase. Fleeing units try to rally as the move phase ends."""

    skips_magic: bool = False

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> list[Action]:
        return [cls()]

    def sides(self, game: WhfbGame) -> tuple[Colour, ...]:
        return (game.battle.active,)

    def lacks_numbers(self, game: WhfbGame) -> list[WhfbUnit]:
        return _yet_to_rally(game)

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        if not game.battle.counts_turns:
            yield forbid(_NO_TURN, "/battle next")
        elif game.battle.phase == COMBAT:
            yield forbid("Combat is the last phase of a turn.", "/whfb end-turn")
        yield from _objections_to_passing_over_reactions(game)

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        outcomes = _finish_moving(game, dice)
        if self.skips_magic and game.battle.phase == MOVE:
            outcomes += turn.enter(game, MAGIC, dice)
        return outcomes + turn.move_on(game, dice)


class EndTurn(Action, frozen=True, tag="whfb.end-turn"):
    """Skip the rest of the active side's turn, but never a combat.

    From an earlier phase it stops at the combats. In the combat phase it rolls all that is left of
    them, and stops if that gives a winner the choice of pursuing.
    """

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> list[Action]:
        return [cls()]

    def sides(self, game: WhfbGame) -> tuple[Colour, ...]:
        return (game.battle.active,) if game.battle.counts_turns else ()

    def lacks_numbers(self, game: WhfbGame) -> list[WhfbUnit]:
        return Fight().lacks_numbers(game) if game.battle.phase == COMBAT else _yet_to_rally(game)

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        if not game.battle.counts_turns:
            yield forbid(_NO_TURN, "/battle next")
        elif game.battle.phase == COMBAT:
            yield from _objections_to_passing_over_pursuits(game)
        yield from _objections_to_passing_over_reactions(game)

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        battle = game.battle
        if battle.phase == COMBAT:
            outcomes = _fight_to_the_end(game, dice)
            if outcomes and open_pursuits(game):
                return outcomes
        else:
            outcomes = _finish_moving(game, dice) + turn.enter(game, COMBAT, dice)
            if turn.has_fighting_left(game):
                return [*outcomes, battle.announce()]
        return outcomes + turn.move_on(game, dice)


class CheckForTheEnd(Action, frozen=True, tag="whfb.end-check"):
    """Roll at the end of a turn. The battle jumps there, so earlier turns need no counting."""

    turn: int

    @classmethod
    def due(cls, game: WhfbGame) -> "CheckForTheEnd":
        return cls(ending.turn_to_check(game.battle, game.tables))

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> list[Action]:
        battle = game.battle
        return [cls.due(game)] if battle.turn > 1 and not battle.counts_turns else []

    def lacks_numbers(self, game: WhfbGame) -> list[WhfbUnit]:
        return Fight().lacks_numbers(game)

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        battle = game.battle
        if self.turn < battle.turn:
            yield Objection(f"That goes back from turn {battle.turn}.")
        if not battle.counts_turns:
            return
        if self.turn > battle.turn:
            yield Objection(f"That jumps from turn {battle.turn} to the end of turn {self.turn}.")
        elif self.turn == battle.turn:
            last = battle.side(enemy_of(battle.first))
            if battle.active != last.colour:
                yield Objection(f"{last.name} has yet to play turn {battle.turn}.")
            elif battle.phase != COMBAT:
                yield Objection(f"{last.name} has yet to finish its turn.", skips=last.colour)
        yield from _objections_to_passing_over_pursuits(game)

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        battle = game.battle
        outcomes = _fight_to_the_end(game, dice)
        battle.turn = self.turn
        outcomes += turn.close_turn(game, dice, asked=True)
        return outcomes + turn.settle(game, dice) if battle.counts_turns else outcomes

    def odds(self, game: WhfbGame) -> list[Outcome]:
        return ending.PlainEndCheck(self.turn).odds(game.tables)


def waiting_for(game: WhfbGame) -> Decision:
    battle = game.battle
    if charged := reactions.charged_units(game):
        return Decision(charged[0].colour, "reaction", ReactAsUsual(charged[0].colour))
    if battle.phase == COMBAT:
        return _step_of_combat(game)
    if battle.counts_turns:
        return Decision(battle.active, battle.phase, NextPhase())
    if battle.turn > 1:
        return Decision(None, "end roll", CheckForTheEnd.due(game))
    return Decision(None, "begin", ChooseFirst("red"))


def _step_of_combat(game: WhfbGame) -> Decision:
    if pursuits := open_pursuits(game):
        side = colour_of(pursuits[0].unit)
        has_several = len(pursuits_of(game, side)) > 1
        return Decision(side, "pursuit", PursueAll(side) if has_several else pursuits[0])
    if contact.combats(game.board):
        return Decision(game.battle.active, "fight", Fight())
    return Decision(game.battle.active, "end turn", EndTurn())


def skip_idle_steps(game: WhfbGame, dice: TableDice) -> list[Outcome]:
    """Take the reactions, tests and pursuits that nobody chooses, and leave a finished phase."""
    battle = game.battle
    battle.forget_the_fallen()
    outcomes = reactions.settle(game, dice) + _after_the_flights(game, dice)
    outcomes += casualties.close_ranks(game.board)
    has_shot = battle.phase == SHOOT and any(each.shot for each in battle.side(battle.active).units)
    has_fought = battle.phase == COMBAT and not may_panic(game)
    if (has_shot or has_fought) and turn.is_idle(game, battle.phase):
        outcomes += turn.move_on(game, dice)
    return outcomes


def may_panic(game: WhfbGame) -> list[Team]:
    """Return the sides that had a unit beaten this turn, with no positions to show who is near."""
    return [
        side.team
        for side in game.battle.sides
        if any(unit.fought and (unit.fleeing or unit.lost) for unit in side.units)
        if not game.board.in_use
    ]


def _yet_to_rally(game: WhfbGame) -> list[WhfbUnit]:
    battle = game.battle
    return due_to_rally(battle, battle.active) if battle.phase == MOVE else []


def _finish_moving(game: WhfbGame, dice: TableDice) -> list[Outcome]:
    """Answer any charges in the usual way, and try to rally those that are due to."""
    outcomes: list[Outcome] = []
    for side in dict.fromkeys(unit.colour for unit in reactions.charged_units(game)):
        outcomes += ReactAsUsual(side).apply(game, dice)
    if _yet_to_rally(game):
        outcomes += RallyAll(game.battle.active).apply(game, dice)
    return outcomes


def _fight_to_the_end(game: WhfbGame, dice: TableDice) -> list[Outcome]:
    return Fight().apply(game, dice) + _after_the_flights(game, dice)


def _after_the_flights(game: WhfbGame, dice: TableDice) -> list[Outcome]:
    """Take the panic tests that are due, and then the pursuits that are compulsory."""
    outcomes = panic.take_tests(game, dice) + pursuit.pursue_if_they_must(game, dice)
    return outcomes + panic.take_tests(game, dice)


def _objections_to_passing_over_reactions(game: WhfbGame) -> Iterator[Objection]:
    for colour in dict.fromkeys(unit.colour for unit in reactions.charged_units(game)):
        name = game.battle.side(colour).name
        yield Objection(
            f"{name} has a charge to answer, and this answers it as usual.", skips=colour
        )


def _objections_to_passing_over_pursuits(game: WhfbGame) -> Iterator[Objection]:
    for colour in dict.fromkeys(colour_of(each.unit) for each in open_pursuits(game)):
        name = game.battle.side(colour).name
        yield Objection(f"{name} has yet to choose whether to pursue.", skips=colour)
