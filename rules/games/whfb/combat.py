"""The one result that each combat has in a turn, with the loser's break tests."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import structs

from rules.common.alternating import out_of_phase
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection, Roll, forbid
from rules.engine.combatants import Combatant
from rules.games.whfb import break_tests, contact, morale
from rules.games.whfb.contact import Combat
from rules.games.whfb.melee import objections_to_passing_over
from rules.games.whfb.morale import Test
from rules.games.whfb.scores import Claim, CombatResult, score_of, units_among, winner_of
from rules.games.whfb.state import COMBAT, Fighter, WhfbBattle, WhfbGame, WhfbUnit, fighter_of
from rules.games.whfb.tables import Tables
from rules.model.battle import Who
from rules.model.colours import Colour, colour_of, enemy_of
from rules.model.outcome import Outcome
from rules.table.board import Board

NO_BLOWS = "No blows are waiting for a result, so give each side's score."
TYPED_RESULT = "/whfb combat wounds:3 bonuses:2 ranks, standard enemy_wounds:1 enemy_leadership:7"


@dataclass(frozen=True)
class Round:
    """One round of one combat, as it stands after the blows."""

    sides: tuple[list[Fighter], list[Fighter]]
    tables: Tables
    board: Board | None = None  # None outside a battle
    claims: tuple[Claim, Claim] = (Claim(), Claim())

    @property
    def units(self) -> list[WhfbUnit]:
        return units_among(self.sides[0] + self.sides[1])

    def roll(self, dice: TableDice) -> list[Outcome]:
        """Give the result, and roll the break tests and any flights."""
        result, tests = self._reckon()
        board = self.board
        # Who faced whom has to be read before anyone flees.
        opponents = {unit.id: contact.opponents(board, unit) for unit in self.units if board}
        outcomes: list[Outcome] = [result]
        for fighter, test in tests:
            if board and fighter.unit:
                outcomes += break_tests.lose(board, fighter.unit, test, dice)
            else:
                outcomes += morale.take_test(fighter, test, self.tables, dice)
        if board:
            winners = [] if result.winner is None else units_among(self.sides[result.winner])
            for loser in units_among([fighter for fighter, _ in tests]):
                _offer_pursuits(board.battle, loser, winners, opponents[loser.id])
            _close(board.battle, self.units, winners)
        return outcomes

    def odds(self) -> list[Outcome]:
        result, tests = self._reckon()
        odds = (
            break_tests.odds_of(each.unit, test) if each.unit else morale.odds_of(test, each.who)
            for each, test in tests
        )
        return [result, *odds]

    def _reckon(self) -> tuple[CombatResult, list[tuple[Fighter, Test]]]:
        """Return the result, and the break test that each of the losers must take."""
        battle, (first, second) = self.board.battle if self.board else None, self.sides
        scores = (
            score_of(first, second, self.claims[0], battle, self.tables),
            score_of(second, first, self.claims[1], battle, self.tables),
        )
        winner, margin = winner_of(scores), abs(scores[0].total - scores[1].total)
        if winner is None:
            return CombatResult(scores, None, margin, untested=False), []
        tests, untested = [], False
        for fighter in self.sides[1 - winner]:
            unit, leadership = fighter.unit, self.claims[1 - winner].leadership
            if unit and (unit.removed or unit.fleeing):
                continue
            if unit and self.board:
                test = morale.usual_test(self.board, unit, "break-test")
                if leadership:
                    test = Test("break-test", leadership)
                test = structs.replace(test, lost_by=margin)
                tests.append((fighter, break_tests.break_test(self.board, unit, test, self.units)))
            elif leadership:
                tests.append((fighter, Test("break-test", leadership, lost_by=margin)))
            else:
                untested = True
        return CombatResult(scores, winner, margin, untested), tests


class PlainCombat(Roll, frozen=True, tag="whfb.plain-combat"):
    claims: tuple[Claim, Claim]
    names: tuple[Who | None, Who | None] = (None, None)

    def roll(self, tables: Tables, dice: TableDice) -> list[Outcome]:
        return self._round(tables).roll(dice)

    def odds(self, tables: Tables) -> list[Outcome]:
        return self._round(tables).odds()

    def _round(self, tables: Tables) -> Round:
        own, enemy = self.names
        return Round(([Combatant(own)], [Combatant(enemy)]), tables, None, self.claims)


class ScoreCombats(Action, frozen=True, tag="whfb.combats"):
    """Give the result of each combat in which all have struck, or failing that of each begun."""

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> list[Action]:
        return [cls()] if game.battle.phase == COMBAT else []

    def combats(self, game: WhfbGame) -> list[Combat]:
        board = game.board
        begun = [c for c in contact.combats(board) if contact.has_had_a_blow(game.battle, c)]
        return [combat for combat in begun if not contact.yet_to_strike(board, combat)] or begun

    def lacks_numbers(self, game: WhfbGame) -> list[WhfbUnit]:
        return [unit for combat in self.combats(game) for unit in combat]

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        combats = self.combats(game)
        if not combats:
            yield forbid(NO_BLOWS, TYPED_RESULT)
        if game.battle.counts_turns:
            yield from out_of_phase(game.battle, game.battle.active, COMBAT)
        unstruck = (u for combat in combats for u in contact.yet_to_strike(game.board, combat))
        yield from objections_to_passing_over(unstruck)

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        return [outcome for each in self._rounds(game) for outcome in each.roll(dice)]

    def odds(self, game: WhfbGame) -> list[Outcome]:
        return [outcome for each in self._rounds(game) for outcome in each.odds()]

    def _rounds(self, game: WhfbGame) -> list[Round]:
        return [round_of(game, combat) for combat in self.combats(game)]


def round_of(game: WhfbGame, combat: Combat) -> Round:
    return Round((_side_of(combat, "red"), _side_of(combat, "blue")), game.tables, game.board)


class ScoreCombat(Action, frozen=True, tag="whfb.combat"):
    """Give the result of the combat that these units are in, with whatever the player has typed."""

    unit: str  # either may be empty, but not both
    enemy: str
    claims: tuple[Claim, Claim] = (Claim(), Claim())
    label: str = ""  # what to call whichever of the two is on no roster

    def lacks_numbers(self, game: WhfbGame) -> list[WhfbUnit]:
        return self._round(game).units

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        this_round = self._round(game)
        if scored := next(filter(game.battle.has_had_its_result, this_round.units), None):
            yield Objection(f"The combat of {scored.who} has had its result this turn.")
            return
        for side, claim in zip(this_round.sides, self.claims, strict=True):
            if claim.wounds is None:  # else its blows were rolled without the bot
                yield from objections_to_passing_over(
                    contact.yet_to_strike(game.board, units_among(side))
                )

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        return self._round(game).roll(dice)

    def odds(self, game: WhfbGame) -> list[Outcome]:
        return self._round(game).odds()

    def _round(self, game: WhfbGame) -> Round:
        battle, ids = game.battle, {self.unit, self.enemy}
        for named in map(battle.unit, filter(None, (self.unit, self.enemy))):
            ids |= {unit.id for unit in contact.combat_of(game.board, named)}
        units = [unit for unit in battle.units if unit.id in ids]
        own = colour_of(self.unit) if self.unit else enemy_of(colour_of(self.enemy))
        unrostered = [battle.fighter("", self.label)]
        sides = _side_of(units, own) or unrostered, _side_of(units, enemy_of(own)) or unrostered
        return Round(sides, game.tables, game.board, self.claims)


class BreakTest(morale.TakeTest, frozen=True, tag="whfb.break-test"):
    """A break test typed by players who scored the combat themselves, so that the bot does not."""

    def test(self, game: WhfbGame) -> Test:
        unit = game.battle.unit(self.unit)
        combat = contact.combat_of(game.board, unit)
        return break_tests.break_test(game.board, unit, super().test(game), combat)

    def odds(self, game: WhfbGame) -> list[Outcome]:
        return [break_tests.odds_of(game.battle.unit(self.unit), self.test(game))]

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        battle, unit = game.battle, game.battle.unit(self.unit)
        combat = contact.combat_of(game.board, unit)
        opponents = contact.opponents(game.board, unit)
        outcomes = break_tests.lose(game.board, unit, self.test(game), dice, self.move)
        if battle.phase == COMBAT or contact.has_had_a_blow(battle, combat):
            _offer_pursuits(battle, unit, list(map(battle.unit, opponents)), opponents)
            _close(battle, combat, [each for each in combat if each.colour != unit.colour])
        return outcomes


def _offer_pursuits(
    battle: WhfbBattle, loser: WhfbUnit, winners: list[WhfbUnit], opponents: list[str]
) -> None:
    """If the loser broke, let the winners that fought it pursue, or all if that is not known."""
    if loser.fleeing:
        pursuers = [unit for unit in winners if unit.id in opponents or not opponents]
        battle.pursuits += [(pursuer.id, loser.id) for pursuer in pursuers]


def _close(battle: WhfbBattle, combat: Combat, winners: list[WhfbUnit]) -> None:
    """Note that the combat has had its result."""
    for unit in combat:
        unit.fought, unit.won_last_round = battle.counts_turns, unit in winners
        unit.has_fought_before = battle.counts_turns
        unit.lost_its_standard |= unit.lost and (unit.standard or unit.battle_standard)
    ids = {unit.id for unit in combat}
    battle.blows = [blow for blow in battle.blows if not ids & {blow.attacker, blow.target}]
    battle.forget_the_fallen()


def _side_of(combat: Combat, colour: Colour) -> list[Fighter]:
    return [fighter_of(unit) for unit in combat if unit.colour == colour]
