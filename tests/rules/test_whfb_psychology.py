"""Leadership, fear, panic and the rules that change a break test in Warhammer."""

from fractions import Fraction

import pytest

from rules.common.moving import read_move
from rules.games.whfb import morale, reading, reading_moves
from rules.games.whfb.combat import BreakTest
from rules.games.whfb.fighting import Numbers
from rules.games.whfb.melee import Strike
from rules.games.whfb.pursuit import MadeToPursue
from rules.games.whfb.sequence import NextPhase
from rules.games.whfb.shooting import Shoot
from tests.rules.playing import play
from tests.rules.whfb import APART, MISS, TOUCHING, begun, green, of_kind, owed, troops

GENERAL = "General 4 5 3 4 4 2 5 3 9 100pts general"
ENSIGN = "Ensign 4 4 3 4 4 2 4 2 7 50pts battle standard"


def chance_to_hold(game, lost_by=2):
    return morale.passing_chances(BreakTest("R1", "break-test", lost_by=lost_by).test(game)).of(
        True
    )


@pytest.mark.parametrize(
    ("red", "blue", "holds"),
    [
        (troops(), troops(), Fraction(10, 36)),  # 5 or less
        (troops(more="stubborn"), troops(), Fraction(21, 36)),  # 7 or less
        (troops(), troops(more="fear"), Fraction(10, 36)),
        (troops(), troops(more="fear", models=11), Fraction(1, 36)),
        (troops(more="fear"), troops(more="fear", models=11), Fraction(10, 36)),
        (troops(more="immune to psychology"), troops(more="terror", models=11), Fraction(10, 36)),
    ],
)
def test_the_chance_to_hold_after_losing_by_two(red, blue, holds):
    assert chance_to_hold(begun(red, blue, TOUCHING, "combat")) == holds


@pytest.mark.parametrize(
    ("leader", "gap", "holds"),
    [
        (GENERAL, 12, Fraction(21, 36)),
        (GENERAL, 12.2, Fraction(10, 36)),
        (ENSIGN, 12, 1 - Fraction(26, 36) ** 2),
        (ENSIGN, 12.2, Fraction(10, 36)),
    ],
)
def test_the_general_and_the_battle_standard_reach_twelve_inches(leader, gap, holds):
    places = {**TOUCHING, "R2": (22.4 + gap, 20, 0)}
    assert chance_to_hold(begun(f"{troops()}; {leader}", troops(), places, "combat")) == holds


def test_a_character_lends_its_unit_leadership_even_without_positions():
    game = begun(f"{troops()}; {GENERAL}", troops())
    assert chance_to_hold(game) == Fraction(10, 36)
    play(game, reading_moves.join, "R2", "R1")
    assert chance_to_hold(game) == Fraction(21, 36)


def blue_loses_by_four(more, test_dice="", red=""):
    """Three wounds and outnumbering, with the ranks level."""
    game = begun(troops(initiative=4, more=red), troops(more=more), TOUCHING, "combat")
    return game, green(game, f"4 4 4 1 1  4 4 4    1 1    {test_dice}")


def test_the_unbreakable_take_no_test():
    game, _ = blue_loses_by_four("unbreakable")
    assert (game.battle.unit("B1").models_left, game.battle.unit("B1").fleeing) == (7, False)


def test_the_undead_lose_a_wound_for_each_point_and_never_run():
    game, _ = blue_loses_by_four("undead")
    assert (game.battle.unit("B1").models_left, game.battle.unit("B1").fleeing) == (3, False)


def test_frenzy_is_lost_with_a_round():
    game = begun(troops(initiative=4), troops(more="frenzy"), TOUCHING, "combat")
    green(game, "4 4 4 1 1  4 4 4    1 1 1 1    1 1")
    game.battle.unit("B1").damage = 0
    assert Strike("B1", "R1").pools(game)[0].count == 5


@pytest.mark.parametrize(
    ("rule", "to_hit"), [("frenzy", f"4 4 4 1 1 {MISS}"), ("hatred", "4 4 4 1 1 1 1")]
)
def test_frenzy_and_hatred_pursue_unasked(rule, to_hit):
    game = begun(troops(initiative=4, more=rule), troops(), TOUCHING, "combat")
    outcomes = green(game, f"{to_hit}  4 4 4    1 1    6 6  3 3    3 3")
    assert of_kind(MadeToPursue, outcomes) and game.battle.unit("B1").lost


@pytest.mark.parametrize(
    ("rule", "dice", "ends_at"),
    [("fear", "3 4", 24.4), ("fear", "4 4", 20), ("terror", "4 4 1 2", 17)],
)
def test_charging_something_fearful_takes_a_test(rule, dice, ends_at):
    game = begun(troops(), troops(more=rule), APART)
    play(game, read_move, "R1 charge B1", dice=dice)
    assert game.battle.unit("R1").y == pytest.approx(ends_at, abs=0.06)


@pytest.mark.parametrize(
    ("rule", "models", "dice", "flees"),
    [("fear", 10, "4 4", False), ("fear", 11, "4 4 6 6", True), ("terror", 5, "4 4 6 6", True)],
)
def test_failing_the_test_when_charged(rule, models, dice, flees):
    game = begun(troops(more=rule, models=models), troops(), APART)
    play(game, read_move, "R1 charge B1", dice=dice)
    assert game.battle.unit("B1").fleeing is flees
    if not flees:
        assert Strike("B1", "R1").pools(game)[0].steps()[0].needed == 6


def test_terror_is_tested_for_once_a_battle():
    game = begun(troops(), troops(more="terror"), APART)
    game.battle.unit("R1").has_faced_terror = True
    (tested,) = play(game, read_move, "R1 charge B1", dice="6 6")[0]
    assert tested.test.kind == "fear" and not game.battle.unit("R1").fleeing


def panics(outcomes):
    return [each.who.id for each in of_kind(morale.Tested, outcomes) if each.test.kind == "panic"]


@pytest.mark.parametrize(
    ("more", "slain", "tests"), [("", 2, []), ("", 3, ["B1"]), ("immune to psychology", 3, [])]
)
def test_losing_a_quarter_in_a_phase_causes_panic_as_it_ends(more, slain, tests):
    game = begun(troops(), troops(more=more, models=12), APART, "magic")
    play(game, Shoot("R1", "B1", Numbers(slain, strength=3)), dice="4 " * 2 * slain)
    assert panics(play(game, NextPhase(), dice="1 1" if tests else None)[0]) == tests


def test_a_unit_that_breaks_panics_friends_within_six_inches_once():
    places = {**TOUCHING, "B2": (30, 23, 180), "B3": (9.8, 23, 180)}
    game = begun(troops(initiative=4), "; ".join([troops()] * 3), places, "combat")
    assert panics(green(game, "4 4 4 1 1  4 4 4    1 1    6 6  1 1    1 1")) == ["B2"]
    assert owed(game) == ("red", "pursuit")
    assert panics(green(game, "1 1")) == []


def test_a_friend_that_is_fled_through_tests_for_panic():
    game = begun(troops(), f"{troops()}; {troops()}", {**APART, "B2": (20, 34, 180)})
    assert panics(play(game, reading.flee, "B1", dice="6 6  1 1")[0]) == ["B2"]


@pytest.mark.parametrize(("left", "dice", "rallies"), [(3, "1 1", True), (2, "1 1", False)])
def test_rallying_needs_a_quarter_of_the_models(left, dice, rallies):
    game = begun(troops(models=12), troops())
    unit = game.battle.unit("R1")
    unit.fleeing, unit.damage = True, 12 - left
    play(game, morale.RallyAll("red"), dice=dice)
    assert unit.fleeing is not rallies
