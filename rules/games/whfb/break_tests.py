"""What losing a round of combat does to a unit: a break test, or whatever takes its place."""

from collections.abc import Sequence

from msgspec import structs

from rules.dice.sources import TableDice
from rules.games.whfb import casualties, morale
from rules.games.whfb.leadership import dread_of, has_the_battle_standard
from rules.games.whfb.morale import Test
from rules.games.whfb.state import WhfbBattle, WhfbUnit, fighter_of
from rules.model.battle import Who
from rules.model.outcome import Outcome
from rules.table.board import Board


class StoodFirm(Outcome, frozen=True, tag="whfb.stood-firm"):
    """A unit lost a round, and by a rule of its own took no test."""

    who: Who
    rule: str
    wounds: int = 0  # that it lost instead
    models_left: int | None = None


class Calmed(Outcome, frozen=True, tag="whfb.calmed"):
    who: Who


def break_test(board: Board, unit: WhfbUnit, test: Test, combat: Sequence[WhfbUnit]) -> Test:
    """Return the test as the unit's rules, its battle standard and its fear would have it."""
    battle: WhfbBattle = board.battle
    winners = [each for each in combat if each.colour != unit.colour and not each.removed]
    friends = [each for each in combat if each.colour == unit.colour] or [unit]
    outnumbered = battle.unit_strength(winners) > battle.unit_strength(friends)
    feared = [each for each in winners if dread_of(battle, unit, each)]
    return structs.replace(
        test,
        stubborn=unit.has("unmodified break test"),
        outnumbered_by=str(feared[0].who) if feared and outnumbered else "",
        rerolled=has_the_battle_standard(board, unit),
    )


def lose(
    board: Board, unit: WhfbUnit, test: Test, dice: TableDice, move: int | None = None
) -> list[Outcome]:
    """Have the unit take its break test, or stand firm or crumble instead."""
    outcomes: list[Outcome] = []
    for each in board.battle.with_its_characters(unit):
        had_to_pursue, each.beaten_once = each.has("must pursue"), True
        if had_to_pursue and not each.has("must pursue"):
            outcomes.append(Calmed(each.who))
    instead = in_place_of_a_test(unit, test.lost_by)
    if instead is None:
        return outcomes + morale.take_test(fighter_of(unit), test, board.tables, dice, board, move)
    after = casualties.wound(board, unit, instead.wounds) if instead.wounds else []
    return [*outcomes, structs.replace(instead, models_left=unit.models_left), *after]


def in_place_of_a_test(unit: WhfbUnit, lost_by: int) -> StoodFirm | None:
    for held in unit.traits.making("crumbles"):
        return StoodFirm(unit.who, held.name, min(lost_by, unit.wounds_left))
    return next((StoodFirm(unit.who, h.name) for h in unit.traits.making("no break test")), None)


def odds_of(unit: WhfbUnit, test: Test) -> Outcome:
    return in_place_of_a_test(unit, test.lost_by) or morale.odds_of(test, unit.who)
