"""Charges, the answers to them, and marching in Warhammer."""

import pytest

from rules.common.moving import read_move
from rules.games.whfb import reading_moves
from rules.games.whfb.fighting import Attacked
from rules.games.whfb.morale import RallyAll
from rules.games.whfb.reactions import React, ReactAsUsual, Reacted
from rules.games.whfb.shooting import shooters
from rules.model.refusal import Refusal
from tests.rules.playing import play
from tests.rules.whfb import APART, MISS, begun, green, of_kind, owed, troops


def charge_at(more="", at=26, red=""):
    game = begun(troops(more=red), troops(more=more), {**APART, "B1": (20, at, 180)})
    play(game, read_move, "R1 charge B1")
    return game


def choices(game):
    return [each.reaction for each in game.legal("blue", React)]


@pytest.mark.parametrize(
    ("more", "at", "offered"),
    [
        ("", 26, ["hold", "flee"]),
        ("bows", 26, ["hold", "shoot", "flee"]),
        ("bows", 25.6, ["hold", "flee"]),  # exactly half of 8 inches away
        ("bows, immune to psychology", 26, ["hold", "shoot"]),
        ("immune to psychology", 26, []),
    ],
)
def test_the_target_is_asked_only_what_it_may_do(more, at, offered):
    game = charge_at(more, at)
    assert choices(game) == offered
    assert owed(game) == (("blue", "reaction") if offered else ("red", "move"))


def test_standing_and_shooting_is_at_minus_one_and_may_panic_the_charger():
    game = charge_at("bows")
    outcomes = green(game, "5 5 5 4 4  4 4 4    4 4  1 1")
    assert [rolled.left for rolled in of_kind(Attacked, outcomes)[0].rolled] == [3, 3]
    assert game.battle.unit("R1").fleeing


@pytest.mark.parametrize(("dice", "caught", "ends_at"), [("1 2", True, 27.4), ("2 2", False, 24)])
def test_a_target_that_flees_is_destroyed_if_it_is_still_in_reach(dice, caught, ends_at):
    game = charge_at()
    play(game, React("B1", "flee"), dice=dice)
    assert game.battle.unit("B1").removed is caught
    assert game.battle.unit("R1").y == pytest.approx(ends_at, abs=0.06)


def test_a_charge_that_is_too_far_goes_a_normal_move():
    game = charge_at(at=30)
    assert (game.battle.unit("R1").y, game.battle.charges) == (24, [])


def test_a_unit_that_flees_over_the_edge_is_lost():
    game = begun(troops(), troops(), {"R1": (20, 38, 0), "B1": (20, 44, 180)})
    play(game, read_move, "R1 charge B1")
    play(game, React("B1", "flee"), dice="3 3")
    assert game.battle.unit("B1").lost


@pytest.mark.parametrize(
    ("standing", "more", "dice", "reaction"),
    [("shoot", "bows", MISS, "shoot"), ("shoot", "", None, "hold"), ("flee", "", "6 6", "flee")],
)
def test_a_standing_reaction_is_taken_without_waiting(standing, more, dice, reaction):
    game = begun(troops(), troops(more=more), APART)
    play(game, reading_moves.react, "B1", standing)
    outcomes, _ = play(game, read_move, "R1 charge B1", dice=dice)
    assert [each.reaction for each in of_kind(Reacted, outcomes)] == [reaction]
    assert owed(game) == ("red", "move")


def test_answering_as_usual_can_be_made_to_stand():
    game = charge_at()
    play(game, ReactAsUsual("blue", always=True))
    assert game.battle.unit("B1").reaction == "shoot"


@pytest.mark.parametrize(("gap", "goes"), [(8, 4), (8.2, 8)])
def test_nobody_marches_from_within_eight_inches_of_an_enemy(gap, goes):
    game = begun(troops(), troops(), {"R1": (20, 20, 0), "B1": (24 + gap, 20, 180)})
    assert play(game, read_move, "R1 8")[0][0].distance == goes


def test_without_positions_charges_are_typed_and_answered_in_the_same_way():
    game = begun(f"{troops()}; {troops('Wing')}", troops(more="bows"))
    play(game, reading_moves.charges, "R1 charge B1, wing into b1 flank")
    assert choices(game) == ["hold", "shoot", "flee"]
    assert game.battle.unit("R2").contact_with("B1").facing == "flank"
    with pytest.raises(Refusal, match="named twice"):
        play(game, reading_moves.charges, "R1 B1; R1 B1")


def test_nobody_stands_and_shoots_at_a_charge_in_the_rear():
    game = begun(troops(), troops(more="bows"), {**APART, "B1": (20, 26, 0)})
    play(game, read_move, "R1 charge B1")
    assert choices(game) == ["hold", "flee"]


def test_a_unit_that_has_just_rallied_or_charged_does_not_charge():
    game = begun(f"{troops(more='bows')}; {troops()}", f"{troops()}; {troops()}")
    game.battle.unit("R1").fleeing = True
    play(game, RallyAll("red"), dice="1 1")
    assert list(shooters(game)) == []
    play(game, reading_moves.charges, "R2 B1")
    play(game, React("B1", "flee"), dice="1 1")
    assert len(play(game, reading_moves.charges, "R1 B2; R2 B2")[1]) == 2
