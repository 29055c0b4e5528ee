"""In every game, what a reply says of the table is what the table shows."""

import pytest

import bot
from render.account import SHARED_WORDINGS, account
from rules.common.corrections import CorrectUnit, SetPresence
from rules.common.deploying import Place
from rules.common.lifecycle import EndBattle
from rules.common.moving import Move, read_move
from rules.common.roster import Muster, sample_army
from rules.games.aoa import reading as aoa
from rules.games.aoa.claims import NameObjectives
from rules.games.aoa.reckoning import UNTYPED
from rules.games.aoa.system import AOA
from rules.games.bkc import reading as bkc
from rules.games.bkc.buildings import Saved
from rules.games.bkc.system import BKC
from rules.games.kow.melee import Strike as KowStrike
from rules.games.kow.system import KOW
from rules.games.ohw.melee import FightMelees
from rules.games.ohw.system import SYSTEMS
from rules.games.push import melee as push
from rules.games.push.charging import Charge
from rules.games.push.falling_back import CheckLeadership
from rules.games.push.reaction import HoldFire
from rules.games.push.rounds import BreakOff
from rules.games.push.system import PUSH
from rules.games.whfb.flight import Flee
from rules.games.whfb.pursuit import Pursue
from rules.games.whfb.system import WHFB
from rules.model.colours import COLOURS
from rules.model.refusal import Refusal
from rules.table import sight
from rules.table.geometry import Pose
from rules.table.legs import Leg
from storage.codec import pack
from tests.rules.playing import on_table, play

OHW = SYSTEMS["small"]


def said(game, wanted, *args, **options):
    """Play, and return the reply's text."""
    outcomes, _ = play(game, wanted, *args, **options)
    wordings = {**SHARED_WORDINGS, **bot.PRESENTERS[game.system.game].wordings}
    return str(account(outcomes, wordings=wordings))


def gap(game, first="R1", second="B1"):
    return game.board.gap(game.battle.unit(first), game.battle.unit(second))


def monster_has_hit(blue="trooper", **others):
    """A monster has charged north into B1 at 10,16, and may push one trooper 5″."""
    places = {"R1": (10, 10, 0), "B1": (10, 16, 180), **others}
    game = on_table(PUSH, "monster", blue, places)
    game.battle.begin("red", "action")
    play(game, Charge("R1", "B1"))
    play(game, HoldFire())
    play(game, push.Strike(), dice="4 1 1 1")
    return game


def test_a_blocked_push_is_told_as_made_and_the_model_is_run_down_from_there():
    game = monster_has_hit("trooper; paladin", B2=(10, 18.8, 180))
    assert "trooper 1.8″ and no further, as B2 Paladin is in the way" in said(game, push.Shove())
    assert gap(game) == 1.8
    reply = said(game, CheckLeadership(), dice="1 1")
    assert "Falls back 0″" in reply and game.battle.unit("B1").removed


def test_a_push_with_no_room_at_all_leaves_the_models_in_contact():
    game = monster_has_hit("trooper; paladin", B2=(10, 17, 180))
    assert "**No push** · B2 Paladin is in the way" in said(game, push.Shove())
    assert game.battle.fight.knots


def test_a_model_that_is_pushed_and_falls_back_in_the_clear_gets_away():
    game = monster_has_hit()
    play(game, push.Shove())
    assert "Gets away" in said(game, CheckLeadership(), dice="1 1") and gap(game) == 8


def pushed_and_steady():
    game = monster_has_hit()
    play(game, push.Shove())
    play(game, CheckLeadership(), dice="6 6")
    return game


def test_closing_goes_no_further_than_it_says_and_touches_only_if_it_arrives():
    game = pushed_and_steady()
    reply = said(game, push.Close())
    assert "up to 3″" in reply and "2″ short of R1" in reply and "into" not in reply
    assert (gap(game), game.battle.fight.knots) == (2, [])


def test_consolidating_moves_the_block_and_a_fight_that_is_out_of_reach_ends():
    game = pushed_and_steady()
    assert "no enemy within 6″" in said(game, push.Consolidate())
    assert (gap(game), game.battle.fight) == (8, None)


def test_breaking_off_within_reach_does_not_claim_that_no_enemy_is_near():
    reply = said(pushed_and_steady(), BreakOff())
    assert "broken off" in reply and "no enemy" not in reply


def test_an_advance_crosses_the_gap_that_a_push_has_opened():
    game = monster_has_hit("Pair: 2 troopers")
    play(game, Place("B1", Pose(10, 19, 180)))
    assert game.battle.fight.knots == []
    game.battle.fight.may_advance = [0]
    play(game, push.Advance((1,)))
    assert gap(game) == 0 and game.battle.fight.knots


def shelled(pieces=(), **places):
    """Red's guns and tank are south of blue's suppressed rifles, at 50,50."""
    usual = {"R1": (50, 35, 0), "R2": (50, 20, 0), "B1": (50, 50, 180), "B2": (90, 90, 180)}
    red = "Guns attacks 1 hits 2 artillery; Tank attacks 1 range 60 hits 4"
    game = on_table(BKC, red, "2 Rifles attacks 1 hits 6", usual | places, pieces)
    BKC.tidy(game.battle, game.tables)
    play(game, Place("B1", Pose(50, 50, 180)))
    game.battle.begin("red", "command")
    game.battle.unit("B1").suppressed = True
    return game


HOUSE = [("building", 44, 44, 56, 56)]


def test_troops_that_are_blocked_from_leaving_a_building_are_still_in_it():
    game = shelled(HOUSE, B2=(50, 56, 180))
    reply = said(game, bkc.shot, "R2", "B1", dice="6 3")
    assert "Still in Building 1" in reply and "It leaves" not in reply
    assert game.battle.cover_of(game.battle.unit("B1")) == "building"


def test_falling_back_further_than_was_rolled_says_why():
    game = shelled(HOUSE)
    reply = said(game, bkc.shot, "R2", "B1", dice="6 3")
    assert "**Falls back 6.5 cm**" in reply and "more than the 3 cm rolled" in reply
    assert game.battle.unit("B1").building is None


def test_a_building_that_is_not_on_the_table_stands_where_its_troops_do():
    game = shelled()
    play(game, bkc.add_building, "Mill", "stone")
    with pytest.raises(Refusal, match="Mill is not on the table"):
        play(game, bkc.barrage_on_the_table, "R1", "Mill")
    assert play(game, bkc.occupy, "B1", "Mill")[1] == []
    outcomes, _ = play(game, bkc.barrage_on_the_table, "R1", "Mill", distance=0, dice="1 6 6")
    assert [each.name for each in outcomes if isinstance(each, Saved)] == ["Mill"]


def test_a_barrage_finds_the_cover_that_its_target_stands_in():
    game = shelled([("woods", 40, 40, 60, 60)])
    assert "partial cover" in said(game, bkc.barrage_on_the_table, "R1", "B1", distance=0, dice="1")


def routed(**others):
    """B1 has fled 7″ north from R1."""
    troops = "10 Foot 4 3 3 3 3 1 3 1 7 100pts"
    places = {"R1": (20, 20, 0), "B1": (20, 21.6, 180), "B2": (60, 40, 180), **others}
    game = on_table(WHFB, troops, f"{troops}; {troops} immune to psychology", places)
    game.battle.begin("red")
    return game, said(game, Flee("B1"), dice="3 4")


@pytest.mark.parametrize(("others", "is_caught"), [({}, True), ({"B2": (20, 25, 180)}, False)])
def test_a_pursuer_catches_only_what_it_can_get_to(others, is_caught):
    game, _ = routed(**others)
    (odds,), _ = play(game, Pursue("R1", "B1"), odds=True)
    reply = said(game, Pursue("R1", "B1"), dice="6 6")
    assert game.battle.unit("B1").removed == bool(dict(odds.rows)["Caught"]) == is_caught
    assert ("no roll would catch it" in reply) != is_caught and "Move " not in reply


def test_a_flight_that_runs_on_through_a_friend_says_so_and_is_harder_to_catch():
    game, reply = routed(B2=(20, 29, 180))
    assert "until it is clear of B2" in reply and game.battle.unit("B1").fled == 9


@pytest.mark.parametrize(
    ("orders", "hits"), [("R1 back 6", [2, 4]), ("R1 about turn then 6", [2, 2])]
)
def test_a_unit_that_backs_into_an_enemy_is_struck_in_the_rear(orders, hits):
    game = on_table(OHW, "levy", "levy", {"R1": (10, 10, 180), "B1": (10, 15, 180)})
    play(game, read_move, orders)
    (combat, *_), _ = play(game, FightMelees(), dice="2 2", seed=1)
    assert [strike.hits.hits for strike in combat.strikes] == hits


def test_a_unit_that_touches_only_with_its_side_is_outflanked_though_it_sees_the_enemy():
    game = on_table(OHW, "levy", "levy", {"B1": (13.63, 11.54, 290)})
    play(game, Place("R1", Pose(10, 10, 0)))
    assert game.board.faces(*game.battle.units) and game.battle.engagements[0].target.flank


def test_turning_a_unit_by_hand_in_melee_changes_who_is_outflanked():
    game = on_table(OHW, "levy", "levy", {"R1": (10, 10, 0), "B1": (10, 15, 180)})
    play(game, read_move, "R1 charge B1")
    play(game, Place("B1", Pose(10, 15, 0)))
    assert game.battle.engagements[0].attacker.flank


def test_a_unit_does_not_pivot_into_a_friend_that_has_only_grazed_it():
    places = {"R1": (9.46, 7, 77.3), "R2": (10.777, 2.975, 58), "B1": (30, 30, 180)}
    game = on_table(OHW, "levy, levy", "levy", places)
    assert "no room to turn" in said(game, read_move, "R1 face 37")


def with_b1_lost(r1):
    game = on_table(OHW, "levy", "levy, levy", {"B1": (10, 15, 180), "B2": (30, 30, 180)})
    play(game, SetPresence("B1", True))
    play(game, Place("R1", Pose(*r1)))
    return game


def test_a_unit_restored_into_contact_is_engaged():
    game = with_b1_lost((10, 13, 0))
    play(game, SetPresence("B1", False))
    assert [each.units for each in game.battle.engagements] == [("B1", "R1")]


def test_a_unit_restored_where_another_stands_is_put_on_the_nearest_clear_ground():
    game = with_b1_lost((10, 14.2, 0))
    (_, placed), (warning,) = play(game, SetPresence("B1", False))
    assert placed.pose == (10, 16.5, 180) and "would overlap R1 Levy" in warning
    assert (game.battle.unit("B1").y, game.battle.engagements) == (16.5, [])


def test_a_base_that_a_correction_enlarges_is_moved_off_its_neighbour():
    troops = "5 Pikes melee 3 morale 8"
    game = on_table(AOA, f"{troops}; {troops}", troops, {"R1": (10, 10, 0), "R2": (10, 11, 0)})
    play(game, CorrectUnit("R1", {"models": "20"}))
    unit = game.battle.unit("R1")
    assert game.board.in_the_way(unit, Pose(unit.x, unit.y, unit.facing)) == []


def test_a_counter_charge_meets_the_front_of_a_charger_that_came_in_at_an_angle():
    troops = "Spears 5 4+ - 4+ 2 14/16 100"
    game = on_table(KOW, troops, troops, {"R1": (31, 24.5, 150), "B1": (36, 24, 180)})
    red, blue = game.battle.units
    assert game.board.arc(red, (blue.x, blue.y)) == "flank"
    game.battle.begin("blue")
    blue.charged_by = ["R1"]
    assert "No charge" in said(
        game, Move.of(blue, Leg("charge", aim=(31, 24.5), unit="R1", side="flank"))
    )
    assert "On its front, a counter-charge" in said(game, read_move, "B1 charge R1")
    assert "Counter-charged its front" in said(game, KowStrike("B1", "R1"), dice="1 1", seed=1)


@pytest.mark.parametrize("enemy_at", [(20, 40), (20, 4)])
def test_a_charge_that_cannot_be_made_rolls_no_command_test_and_spends_no_order(enemy_at):
    troops = "Spears 5 4+ - 4+ 2 14/16 100"
    game = on_table(KOW, troops, troops, {"R1": (20, 10, 0), "B1": (*enemy_at, 180)})
    game.battle.begin("red")
    before = pack(game.battle)
    assert "No charge" in said(game, read_move, "R1 charge B1")  # with no dice to roll
    assert pack(game.battle) == before


def test_terrain_held_on_the_table_counts_whenever_the_score_is_worked_out():
    troops = "5 Pikes melee 3 morale 8 100 pts"
    places = {"R1": (10, 10, 0), "B1": (40, 40, 180)}
    game = on_table(AOA, troops, troops, places, [("woods", 5, 5, 15, 15)])
    play(game, NameObjectives("red", (1,)))
    game.battle.phase, worth = "movement", game.tables.objective_points
    (score,), _ = play(game, aoa.read_reckoning, UNTYPED)
    assert [each.total for each in score.scores] == [worth, 0]
    play(game, EndBattle())
    assert f"{worth} points to 0" in game.battle.result.reason


@pytest.mark.parametrize("crossing", ["ford", "bridge"])
def test_a_unit_on_the_bank_has_the_ground_against_one_on_a_crossing(crossing):
    pieces = [("river", 0, 16, 36, 20), (crossing, 7, 14, 13, 22)]
    game = on_table(OHW, "levy", "levy", {"B1": (10, 21, 180)}, pieces)
    play(game, Place("R1", Pose(10, 19, 0)))
    (melee,) = game.battle.engagements
    assert (melee.attacker.cover, melee.target.cover) == (False, True)


@pytest.mark.parametrize("system", bot.SYSTEMS, ids=lambda system: system.code)
def test_a_town_can_be_entered_and_gives_cover_in_every_game(system):
    game = on_table(system, None, None, pieces=[("town", 10, 10, 30, 30)])
    for colour in COLOURS:
        play(game, Muster(colour, sample_army(system, game.tables, colour)))
    play(game, Place("R1", Pose(20, 5, 0)))
    assert not any("impassable" in each for each in play(game, Place("B1", Pose(20, 20, 180)))[1])
    assert sight.cover(game.board, game.battle.unit("R1"), game.battle.unit("B1")) == "in town 1"


def test_a_town_is_a_building_in_blitzkrieg_commander_and_is_a_town_again_when_mended():
    game = shelled([("town", 44, 44, 56, 56)])
    assert game.battle.building_of(game.battle.unit("B1")).name == "Town 1"
    play(game, bkc.building_save, name="town 1", dice="1 1")
    assert game.battle.terrain[0].kind == "ruins"
    play(game, bkc.add_building, "Town 1", ruined=False)
    assert game.battle.terrain[0].kind == "town"
