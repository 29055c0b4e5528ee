"""Special rules and the book's options on the table. A regiment is 4 inches by 3.2."""

import pytest

from rules.common.corrections import read_option
from rules.common.lifecycle import read_next_step
from rules.common.moving import Charge, read_move
from rules.games.kow import reading
from rules.games.kow.charges import Baulked
from rules.games.kow.regrouping import Regroup
from rules.games.kow.sequence import BeginBattle, EndTurn
from rules.table import sight
from rules.table.following import Marched
from tests.rules.kow import field, hero, the, troops
from tests.rules.playing import play

FAR_OFF = {"R1": (20, 10, 0), "R2": (60, 5, 0), "B1": (60, 40, 180)}
WOOD = [("brush", 10, 13, 30, 15)]


def table(rules="", pieces=(), friend=None, enemy=None, **places):
    red = [troops(rules), friend or troops(name="Friends")]
    return field(red, [enemy or troops()], FAR_OFF | places, pieces=pieces)


def marched(game, order, **how):
    return the(Marched, play(game, read_move, f"R1 {order}", **how))


@pytest.mark.parametrize(
    ("rules", "order", "inches"),
    [
        ("", "5", 5),
        ("", "10", 5),
        ("Strider", "10", 5),
        ("Pathfinder", "10", 10),
        ("Fly", "10", 10),
    ],
)
def test_difficult_ground_slows_nobody_and_bars_the_double(rules, order, inches):
    assert marched(table(rules, WOOD), order).distance == inches


def test_a_double_goes_up_to_difficult_ground_and_a_flyer_does_not_land_in_it():
    wood = [("brush", 10, 19.6, 30, 30)]
    for rules in ("", "Fly"):
        move = marched(table(rules, wood), "10")
        assert (move.distance, move.stopped) == (8, "it cannot cross brush 1 at the double")


def test_shambling_never_doubles_and_still_charges():
    assert (
        marched(table("Shambling"), "10").stopped
        == "its move is 5″, and Shambling units never double"
    )
    assert marched(table("Shambling", B1=(20, 23, 180)), "charge B1").reached


@pytest.mark.parametrize(
    ("rules", "order", "inches", "facing"),
    [
        ("", "right 45 then 3 then left 90 then 2", 3, 45),
        ("Nimble", "right 45 then 3 then left 90 then 2", 5, 315),
        ("", "right 45 then 10", 5, 45),
        ("Nimble", "right 45 then 10", 10, 45),
        ("Nimble", "right 170 then 5", 5, 170),
        ("Nimble", "right 45 then 2 then left 45 then 1 then right 45 then 1", 3, None),
    ],
)
def test_nimble_has_a_second_pivot(rules, order, inches, facing):
    move = marched(table(rules), order)
    assert (move.distance, move.facing) == (inches, facing)


def test_a_unit_passes_through_friends_and_never_ends_on_one():
    assert marched(table(R2=(20, 14, 0)), "10").distance == 10
    assert marched(table(R2=(20, 14, 0)), "5").distance == 0.8
    assert marched(table(R2=(20, 19, 0)), "10").distance == 5.8


def test_only_a_flyer_charges_over_a_friend_or_moves_over_an_enemy():
    low = {"friend": troops(kind="Infantry Troop(10)"), "R2": (20, 13, 0), "B1": (20, 22, 180)}
    for rules, reaches in (("Height (2)", False), ("Height (2), Fly", True)):
        assert marched(table(rules, **low), "charge B1").reached is reaches
    assert marched(table(B1=(20, 15, 180)), "10").distance == 0.8
    assert marched(table("Fly", B1=(20, 15, 180)), "10").distance == 10


@pytest.mark.parametrize(
    ("rules", "wood_to", "hindered"),
    [
        ("", 15, True),
        ("Strider", 15, False),
        ("Pathfinder", 15, False),
        ("Fly", 15, False),
        ("Fly", 19, True),
    ],
)
def test_what_hinders_a_charge(rules, wood_to, hindered):
    game = table(rules, [("bog", 10, 13, 30, wood_to)], B1=(20, 23, 180))
    marched(game, "charge B1")
    assert game.battle.unit("R1").charge.hindered is hindered


def test_a_yellow_bellied_charge_may_become_a_halt():
    game = table("Yellow-Bellied", B1=(20, 20, 180))
    assert marched(game.copy(), "charge B1", dice="2").reached
    assert the(Baulked, play(game, read_move, "R1 charge B1", dice="1")).halted
    assert game.battle.unit("R1").y == 10 and not game.can("red", Charge)


def test_fury_counter_charges_on_the_table():
    for rules, may in (("", False), ("Fury", True)):
        game = table(rules, B1=(20, 14.2, 180))
        game.battle.unit("R1").wavering, game.battle.unit("R1").charged_by = True, ["B1"]
        assert game.can("red", Charge) is may


CAVALRY = troops(kind="Cavalry Troop(5)")


@pytest.mark.parametrize(
    ("screen", "x", "target", "hill", "blocked", "cover"),
    [
        (troops(), 20, None, False, True, False),
        (troops(), 20, CAVALRY, False, False, True),
        (CAVALRY, 20, CAVALRY, False, True, False),
        (troops(), 20, None, True, False, False),
        (CAVALRY, 20, None, True, True, False),
        (troops(), 22, None, False, False, True),
        (troops(), 22.9, None, False, False, False),
        (hero(), 20, None, False, False, False),
    ],
)
def test_units_block_sight_and_give_cover(screen, x, target, hill, blocked, cover):
    pieces = [("small hill", 15, 5, 25, 13)] if hill else []
    board = table("", pieces, screen, target, R2=(x, 20, 0), B1=(20, 30, 180)).board
    view = sight.look(board, board.battle.unit("R1"), board.battle.unit("B1"))
    assert (bool(view.blockers), bool(view.cover) and not view.blockers) == (blocked, cover)


def test_individuals_and_war_engines_hold_no_objective():
    red = [troops(), hero(), troops(kind="War Engine (1)")]
    units = field(red, [troops()], {}).battle.red.units
    assert [unit.holds_ground for unit in units] == [True, False, False]


def after_a_rout():
    game = table(B1=(20, 20, 180))
    game.battle.blue.units.append(table().battle.unit("B1"))
    game.battle.blue.units[1].id = "B2"
    game.battle.unit("B1").damage = 20
    marched(game, "charge B1")
    play(game, EndTurn(), dice="6 " + "1 " * 11 + "6  3 3")
    assert [(owed.side, owed.kind) for owed in game.waiting_for()] == [("red", "regroup")]
    return game


@pytest.mark.parametrize(
    ("words", "dice", "pose"),
    [
        (("forward",), "6", (20, 22.8, 0)),
        (("back",), "3", (20, 13.8, 0)),
        (("pivot", "200"), None, (20, 16.8, 200)),
    ],
)
def test_a_unit_regroups_after_a_rout_and_the_turn_then_ends(words, dice, pose):
    game = after_a_rout()
    assert [each.way for each in game.legal("red", Regroup)] == ["pivot", "forward", "back"]
    assert play(game, reading.regroup, "R1", *words, dice=dice)[1] == []
    unit = game.battle.unit("R1")
    assert (unit.x, round(unit.y, 1), unit.facing) == pose and game.battle.active == "blue"


def test_a_regroup_may_be_declined():
    game = after_a_rout()
    play(game, read_next_step)
    assert game.battle.active == "blue" and not game.battle.unit("R1").may_regroup


def test_vanguard_moves_alternate_and_leave_each_unit_its_first_turn():
    red = [troops("Vanguard, Shambling"), troops("Vanguard", name="Scouts")]
    game = field(red, [troops("Vanguard")], FAR_OFF, "muster")
    game.battle.commanding = "house"
    play(game, BeginBattle("red"))
    assert "take turns" in play(game.copy(), read_move, "R1 5; R2 5")[1][0]
    assert marched(game, "10").distance == 10
    assert (game.battle.active, game.battle.phase) == ("blue", "vanguard")
    play(game, read_next_step)
    assert (game.battle.active, game.battle.phase) == ("red", "vanguard")
    play(game, read_move, "R2 3")
    assert (game.battle.active, game.battle.phase, game.battle.turn) == ("red", "move", 1)
    assert marched(game, "10", dice="2 2").distance == 5


def test_one_choice_sets_the_four_book_options():
    game = table()
    battle = game.battle
    assert battle.rules == "mixed"
    play(game, read_option, "rules", "book")
    assert {battle.commanding, battle.hordes, battle.contact, battle.length} == {"book"}


def test_a_book_horde_is_wide_and_pivots_as_it_moves():
    game = field([troops(kind="Infantry Horde(40)"), troops()], [troops()], FAR_OFF)
    assert marched(game.copy(), "right 45 then 3").distance == 0
    play(game, read_option, "hordes", "book")
    assert game.board.base(game.battle.unit("R1")).size == (8, 3.2)
    assert marched(game, "right 45 then 3").distance == 3


@pytest.mark.parametrize(
    ("start", "edge"),
    [((23, 12, 340), {"y": 16.8, "facing": 0}), ((29, 19, 290), {"x": 23.6, "facing": 270})],
)
def test_a_book_charger_aligns_with_the_side_that_it_hit(start, edge):
    game = table(R1=start, B1=(20, 20, 180))
    play(game, read_option, "contact", "book")
    marched(game, "charge B1")
    unit = game.battle.unit("R1")
    assert {key: getattr(unit, key) for key in edge} == edge
    assert game.board.gap(unit, game.battle.unit("B1")) == 0
