"""Missiles, war machines, shrinking bases and victory by the book in Warhammer."""

from fractions import Fraction

import pytest

from rules.common.corrections import read_correction
from rules.common.moving import read_move
from rules.games.whfb import victory
from rules.games.whfb.artillery import Aim, Fired, Smashed
from rules.games.whfb.fighting import Numbers
from rules.games.whfb.shooting import Shoot, range_of
from tests.rules.playing import play
from tests.rules.whfb import APART, begun, of_kind, troops

CANNON = "Great Cannon 4 3 3 3 7 3 3 3 7 100pts"
CATAPULT = CANNON.replace("Great Cannon", "Stone Thrower")
OGRES = "3 Ogres 6 3 2 4 4 3 2 3 7 Sv2+ 100pts"
BLOCK = troops(models=20, more="Sv2+")  # four ranks, 3.2 inches deep


@pytest.mark.parametrize(
    ("weapon", "reach", "strength"),
    [
        ("short bows", 16, 3),
        ("slings", 18, 3),
        ("bows", 24, 3),
        ("longbows", 30, 3),
        ("crossbows", 30, 4),
        ("handguns", 24, 4),
    ],
)
def test_each_missile_weapon(weapon, reach, strength):
    game = begun(troops(more=weapon), troops())
    unit = game.battle.unit("R1")
    assert (range_of(unit, game.tables), unit.missile) == (reach, strength)


@pytest.mark.parametrize(
    ("gap", "order", "target", "ground", "needed"),
    [
        (12, "hold", "", None, 4),
        (12.2, "hold", "", None, 5),
        (12, "1", "", None, 5),
        (12, "hold", "large target", None, 3),
        (12, "hold", "", "woods", 5),
        (12, "hold", "", "ruins", 6),
    ],
)
def test_the_table_gives_the_penalties_to_hit(gap, order, target, ground, needed):
    pieces = [(ground, 15, 32, 25, 37)] if ground else []
    places = {**APART, "B1": (20, 21.6 + gap, 180)}
    game = begun(troops(more="bows"), troops(more=target), places, pieces=pieces)
    play(game, read_move, f"R1 {order}")
    assert Shoot("R1", "B1").pools(game)[0].steps()[0].needed == needed


@pytest.mark.parametrize(
    ("weapon", "may"), [("bows", True), ("crossbows", False), ("handguns", False)]
)
def test_crossbows_and_handguns_do_not_shoot_after_moving(weapon, may):
    game = begun(troops(more=weapon), troops(), APART)
    play(game, read_move, "R1 1")
    game.battle.phase = "shoot"
    assert game.can("red", Shoot) is may


def fire(machine, target, guess, dice):
    """Fire at a target whose front is 20 inches off."""
    game = begun(machine, target, phase="shoot")
    outcomes, _ = play(game, Shoot("R1", "B1", aim=Aim(guess, 20)), dice=dice)
    return game, outcomes


@pytest.mark.parametrize(
    ("guess", "dice", "slain"),
    [
        (12, "6 8  2 2 2 1", 3),  # from 18 to 26, through all four ranks
        (11, "6 4  2 2", 2),  # from 17 to 21, through two
        (10, "2 4", 0),
        (15, "6 misfire  2", 1),  # it sticks at 21
    ],
)
def test_a_cannonball_hits_one_model_in_each_rank_with_no_armour_save(guess, dice, slain):
    game, _ = fire(CANNON, BLOCK, guess, dice)
    assert game.battle.unit("B1").damage == slain


@pytest.mark.parametrize(
    ("machine", "die", "wounds"), [(CANNON, 2, 2), (f"{CANNON} Multiple Wounds (D6)", 6, 3)]
)
def test_a_ball_does_several_wounds_to_one_model(machine, die, wounds):
    game, _ = fire(machine, OGRES.replace("3 Ogres", "5 Ogres"), 12, f"6 8  2  {die}")
    assert game.battle.unit("B1").damage == wounds


def test_a_stone_hits_those_under_its_template_and_hardest_at_the_centre():
    # On the middle model of the second rank, whose eight neighbours are within 1.5 inches.
    _, outcomes = fire(CATAPULT, BLOCK, 21.2, "2 hit  2  3 3 3 2 2 2 2 2")
    assert [(each.hits, each.slain) for each in of_kind(Smashed, outcomes)] == [(1, 1), (8, 3)]


@pytest.mark.parametrize(("die", "mishap"), [(1, "destroyed"), (3, "jammed"), (4, "no shot")])
def test_a_misfire_loses_the_shot_or_worse(die, mishap):
    game, outcomes = fire(CANNON, BLOCK, 12, f"misfire {die}")
    assert of_kind(Fired, outcomes)[0].mishap == mishap
    game.battle.unit("R1").shot, game.battle.turn = False, 2
    game.battle.begin("red", "shoot")
    assert game.can("red", Shoot) is (mishap == "no shot")


def test_the_odds_of_a_cannon():
    # From a guess of 11 it lands at 13, 15, 17, 19 or 21, and 2, 3, 4, 5 or all 6 bounces hit.
    game = begun(CANNON, BLOCK, phase="shoot")
    (odds,), _ = play(game, Shoot("R1", "B1", aim=Aim(11, 20)), odds=True)
    assert dict(odds.rows)["Hits"] == Fraction(2 + 3 + 4 + 5 + 6, 36)


def test_a_base_shrinks_from_the_rear_as_its_ranks_fall():
    game = begun(troops(), BLOCK, {**APART, "B1": (20, 30, 180)}, "magic")
    play(game, Shoot("R1", "B1", Numbers(5, strength=3, save=7)), dice="4 " * 10)
    unit = game.battle.unit("B1")
    assert (*game.board.base(unit).size, unit.y) == pytest.approx((4, 2.4, 29.6))


def test_victory_by_the_book():
    blue = "; ".join([troops(), troops(more="standard"), "Lord 4 5 3 4 4 2 5 3 9 130pts", troops()])
    places = {"R1": (10, 10, 0), "R2": (80, 40, 0), "B1": (70, 30, 180)}
    game = begun(f"{troops()}; {troops()}", blue, places)
    play(game, read_correction, "B1", damage=6)
    play(game, read_correction, "B3", damage=2)
    caught = game.battle.unit("B2")
    caught.removed = caught.lost_its_standard = True
    assert victory.points_of(game.battle, "red", game.tables) == 100 + 130
    game.battle.victory = "book"
    # Half of B1, and 100 each for the general, the standard and the south-west quarter.
    assert victory.points_of(game.battle, "red", game.tables) == 230 + 50 + 300
