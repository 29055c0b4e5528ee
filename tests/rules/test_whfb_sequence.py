"""What is legal and what is due in a Warhammer turn."""

import pytest

from render.games.whfb.prompt import prompt
from rules.common.corrections import read_correction
from rules.common.moving import Move, read_move
from rules.dice.sources import TableDice
from rules.engine.asker import Asker, perform
from rules.games.whfb import contact, morale, reading, reading_moves
from rules.games.whfb.combat import ScoreCombats
from rules.games.whfb.fighting import Attacked, Numbers
from rules.games.whfb.melee import Strike
from rules.games.whfb.pursuit import DeclinePursuit, Pursue, RunDown
from rules.games.whfb.reading import TypedSide, TypedTest
from rules.games.whfb.rounds import Fight
from rules.games.whfb.scores import CombatResult
from rules.games.whfb.sequence import CheckForTheEnd, ChooseFirst, EndTurn, NextPhase
from rules.games.whfb.shooting import Shoot
from rules.games.whfb.state import Blow, Contact
from rules.games.whfb.system import WHFB
from rules.games.whfb.turn import PhaseSkipped
from rules.model.outcome import Caution
from rules.model.refusal import Refusal
from tests.rules.playing import NoDice, game_of, play
from tests.rules.whfb import APART, MISS, TOUCHING, begun, green, of_kind, owed, troops

SLOW, QUICK, BOWS = troops("Slow", 2), troops("Quick", 4), troops("Bows", more="missile 3")
ON_THE_FLANK = {**TOUCHING, "B2": (22.8, 19, 270)}


def warnings_for(colour, game, action, dice=None):
    """Do the action as a player who runs only this side."""
    happened = perform(Asker(game.tables, game, (colour,)), action, TableDice(dice, NoDice()))
    return [each.text for each in happened if isinstance(each, Caution)]


def charged(red=SLOW, blue=QUICK):
    game = begun(red, blue, APART)
    play(game, read_move, "R1 charge B1")
    green(game)  # it holds
    play(game, EndTurn())
    return game


def order_of(outcomes):
    return [blow.attacker.id for blow in of_kind(Attacked, outcomes)]


def test_a_charger_strikes_first_the_slain_do_not_strike_back_and_there_is_one_result():
    game = charged()
    assert owed(game) == ("red", "fight") and game.can("blue", Fight)
    outcomes = green(game, "4 4 1 1 1  4 4    4 1 1  4    1 2")
    blows = [(blow.attacker.id, blow.attacks) for blow in of_kind(Attacked, outcomes)]
    assert blows == [("R1", 5), ("B1", 3)]
    (result,), (test,) = of_kind(CombatResult, outcomes), of_kind(morale.Tested, outcomes)
    assert [score.total for score in result.scores] == [2 + 1 + 1, 1 + 1] and test.passed
    assert (game.battle.active, game.battle.phase) == ("blue", "magic")


def test_in_the_next_round_initiative_decides():
    game = charged()
    green(game, f"{MISS} {MISS}")
    green(game)
    assert play(game, Strike("R1", "B1"), dice=MISS)[1] == [
        "B1 Quick strikes before R1 Slow: Initiative 4 against 2."
    ]


def test_with_equal_initiative_the_last_winner_strikes_first_or_else_the_side_whose_turn_it_is():
    game = begun(SLOW, SLOW, TOUCHING, "combat")
    assert order_of(green(game, "4 1 1 1 1  4    1 1 1 1    1 1")) == ["R1", "B1"]
    green(game)
    assert game.battle.active == "blue"
    assert order_of(green(game, f"{MISS} {MISS} 1 1")) == ["R1", "B1"]


def test_a_unit_whose_front_rank_is_slain_strikes_no_blow():
    outcomes = green(charged(), "4 4 4 4 4  4 4 4 4 4    1 1")
    assert [blow.attacks for blow in of_kind(Attacked, outcomes)] == [5, 0]


def test_a_result_typed_too_soon_warns_and_is_still_the_only_one():
    game = begun(SLOW, QUICK, phase="combat")
    play(game, Strike("R1", "B1"), dice=MISS)
    assert warnings_for("red", game, ScoreCombats()) == ["B1 Quick has yet to strike."]
    assert not game.can("blue", Strike)
    assert "has had its result" in play(game, Strike("B1", "R1"), dice=MISS)[1][0]
    with pytest.raises(Refusal, match="No blows are waiting"):
        play(game, ScoreCombats())
    assert (
        "has had its result" in play(game, reading.combat, TypedSide("R1"), TypedSide("B1"))[1][0]
    )


def test_a_typed_break_test_stands_for_the_result():
    game = charged()
    play(game, Strike("R1", "B1"), dice=MISS)
    play(game, Strike("B1", "R1"), dice=MISS)
    assert play(game, TypedTest("break-test", "B1", lost_by=1).read, dice="6 6  3 3")[1] == []
    assert owed(game) == ("red", "pursuit") and not game.can("red", ScoreCombats)


def test_typed_attacks_may_follow_a_units_own_with_no_warning():
    game = charged()
    play(game, Strike("R1", "B1"), dice=MISS)
    assert play(game, Strike("R1", "B1", Numbers(attacks=1)), dice="1")[1] == []
    assert "already struck" in play(game, Strike("R1", "B1"), dice=MISS)[1][0]


def test_end_turn_stops_at_the_combats_and_then_fights_them():
    game = charged()
    assert game.battle.phase == "combat"
    assert warnings_for("red", game, EndTurn(), "4 1 1 1 1  4  1 1 1 1  1 1") == []
    assert (game.battle.unit("B1").damage, game.battle.active) == (1, "blue")


def red_broken():
    game = begun(SLOW, QUICK, TOUCHING, "combat")
    green(game, "4 4 1 1 1  4 4    1 1 1    6 6  3 3")
    return game


def test_the_pursuit_is_the_winners_to_make_in_the_losers_turn():
    game = red_broken()
    assert owed(game) == ("blue", "pursuit") and not game.can("red", EndTurn)
    assert list(game.legal("blue")) == [Pursue("B1", "R1"), DeclinePursuit("blue")]
    assert warnings_for("red", game, EndTurn()) == ["Blue has yet to choose whether to pursue."]


def test_the_winner_may_decline_to_pursue():
    game = red_broken()
    (declined, *_), warnings = play(game, reading.no_pursuit)
    assert ([who.id for who in declined.units], warnings) == (["B1"], [])
    assert owed(game) == ("blue", "move") and game.battle.unit("B1").y == 21.6
    with pytest.raises(Refusal, match="no pursuit to decline"):
        play(game, reading.no_pursuit, "B1")


def test_a_pursuit_in_the_enemys_turn_leaves_the_unit_its_own_move():
    game = red_broken()
    green(game, "1 2")
    assert owed(game) == ("blue", "move") and game.can("blue", Move)
    assert play(game, read_move, "B1 back 4")[0][0].distance == 4


def test_a_combat_holds_every_unit_in_contact():
    game = begun(QUICK, f"{SLOW}; {troops('Wing', 2)}", ON_THE_FLANK, "combat")
    play(game, Strike("R1", "B2"), dice=MISS)
    play(game, Strike("B2", "R1"), dice=MISS)
    assert contact.due_to_strike(game.board) == [game.battle.unit("B1")]
    result = play(game, ScoreCombats(), dice="1 1")[0][0]
    assert [who.id for who in result.scores[1].units] == ["B1", "B2"]


def test_a_unit_still_engaged_on_its_flank_does_not_pursue():
    game = begun(QUICK, f"{SLOW}; {troops('Wing', 2)}", ON_THE_FLANK, "combat")
    green(game, f"4 4 4 4 1  4 4 4 4    1    {MISS}    6 6  3 3    1 1")
    assert game.battle.unit("B1").fleeing and owed(game) == ("blue", "move")
    assert "still fighting B2 Wing" in play(game, Pursue("R1", "B1", fled=6), dice="1 1")[1][0]


def test_a_charger_that_meets_its_target_with_a_corner_is_not_outflanked_by_it():
    game = begun(SLOW, SLOW, {"R1": (20, 20, 0), "B1": (23, 26, 240)})
    play(game, read_move, "R1 charge B1")
    assert game.board.side_touched(*game.battle.units) == "flank"
    green(game)
    play(game, EndTurn())
    assert of_kind(CombatResult, green(game, f"{MISS} {MISS}"))[0].winner is None


def test_without_positions_the_prompt_says_whose_panic_tests_may_be_due():
    game = begun(SLOW, f"{QUICK}; {SLOW}")
    play(game, reading_moves.charges, "R1 charge B1")
    green(game)
    play(game, EndTurn())
    for dice in ("4 4 4 4 4  4 4 4 4 4    6 6  3 3", "1 1"):
        green(game, dice)
    assert owed(game) == ("red", "end turn")
    assert "`/whfb panic` tests for 🔵" in prompt(game).text


def test_a_shot_with_no_weapon_is_shown_a_form_that_keeps_its_units():
    with pytest.raises(Refusal) as refused:
        play(begun(SLOW, QUICK, phase="shoot"), Shoot("R1", "B1"))
    assert refused.value.example == "/whfb shoot attacker:R1 target:B1 strength:3"


def test_a_charger_that_reaches_a_fleeing_unit_destroys_it():
    game = begun(SLOW, f"{QUICK}; {SLOW}", {**APART, "B2": (60, 40, 180)})
    game.battle.unit("B1").fleeing = True
    outcomes, _ = play(game, read_move, "R1 charge B1", dice="1 1")
    assert of_kind(RunDown, outcomes) and game.battle.unit("B1").removed
    play(game, EndTurn())
    assert owed(game) == ("blue", "move")


def test_without_positions_a_fleeing_unit_is_in_no_combat():
    game = begun(SLOW, QUICK, phase="combat")
    game.battle.unit("B1").fleeing = True
    assert not (game.can("red", Strike) or game.can("blue", Strike))
    assert "fights no combat" in play(game, Strike("R1", "B1"), dice=MISS)[1][0]
    assert owed(game) == ("red", "end turn")


@pytest.mark.parametrize(
    ("enemy_at", "order", "warning"),
    [
        (40, "R1 4", None),
        (40, "R1 5", "marched this turn"),
        (40, "R1 charge B1", "charged this turn"),  # though it fails
        (21.6, "R1 hold", "is in combat"),
    ],
)
def test_a_unit_that_marched_charged_or_is_in_combat_does_not_shoot(enemy_at, order, warning):
    game = begun(BOWS, SLOW, {"R1": (20, 20, 0), "B1": (20, enemy_at, 180)})
    play(game, read_move, order)
    game.battle.phase = "shoot"
    assert game.can("red", Shoot) is (warning is None)
    expected = [f"R1 Bows {warning}, and so does not shoot."] if warning else []
    assert play(game, Shoot("R1", "B1"), dice=MISS)[1][-1:] == expected


def test_a_charger_that_has_run_down_its_target_does_not_shoot():
    game = begun(BOWS, f"{SLOW}; {QUICK}", {**APART, "B2": (20, 40, 180)})
    game.battle.unit("B1").fleeing = True
    play(game, read_move, "R1 charge B1", dice="1 1")
    game.battle.phase = "shoot"
    assert "charged this turn" in play(game, Shoot("R1", "B2"), dice=MISS)[1][0]


def test_phases_with_nothing_to_do_are_skipped_with_a_word():
    game = begun(BOWS, SLOW, {"R1": (20, 5, 0), "B1": (20, 40, 180)}, "magic")
    assert play(game, Shoot("R1", "B1", Numbers(strength=4)), dice=MISS)[1] == [
        "From R1 Bows, B1 Slow is out of range (24″)."
    ]
    *skipped, announced = green(game)
    assert [each.phase for each in skipped if isinstance(each, PhaseSkipped)] == ["shoot", "combat"]
    assert (announced.team.colour, announced.phase) == ("blue", "move phase")


def test_with_no_rosters_no_phase_is_skipped():
    game = begun(None, None)
    assert [green(game)[0].phase for _ in range(3)] == [
        "magic phase",
        "shoot phase",
        "combat phase",
    ]


def test_without_positions_the_chargers_are_named_by_their_blows_and_remembered():
    game = begun(f"{SLOW}; {BOWS}", QUICK, phase="combat")
    play(game, Strike("R2", "B1", facing="flank"), dice=MISS)
    assert owed(game) == ("red", "fight")
    green(game, f"{MISS} 1 1")
    green(game)
    play(game, EndTurn())
    assert (game.battle.active, *owed(game)) == ("blue", "blue", "fight")
    (result,) = of_kind(CombatResult, green(game, f"{MISS} {MISS} 1 1"))
    assert "flank" in [part.reason for part in result.scores[0].parts]


def test_a_remembered_combat_can_be_ended_by_hand():
    game = begun(BOWS, QUICK, phase="combat")
    play(game, Strike("R1", "B1"), dice=MISS)
    play(game, EndTurn(), dice=MISS)
    game.battle.begin("red", "shoot")
    assert not game.can("red", Shoot)
    play(game, read_correction, "R1", key="engaged", value="no")
    assert game.can("red", Shoot) and not game.battle.unit("B1").contacts


def test_blows_stored_by_the_first_release_are_struck_back_at():
    game = begun(SLOW, QUICK, phase="combat")
    game.battle.blows, game.battle.unit("R1").fought = [Blow("R1", "B1", 0)], True
    assert order_of(green(game, MISS)) == ["B1"]


def test_attacks_that_are_dice_are_rolled_for_each_model():
    outcomes = green(charged(red=troops("Spawn", attacks="D3")), "1 1 1 1 3" + " 1" * 12)
    assert [blow.attacks for blow in of_kind(Attacked, outcomes)] == [1 + 1 + 1 + 1 + 3, 5]


def test_the_end_check_warns_of_what_it_passes_over():
    game = begun(None, None)
    game.battle.turn = 2
    assert play(game, reading.end_check, dice="1")[1] == [
        "That jumps from turn 2 to the end of turn 6."
    ]
    assert play(game, reading.end_check, dice="1")[1] == ["Blue has yet to play turn 7."]
    play(game, EndTurn())
    assert warnings_for("blue", game, CheckForTheEnd(8), "1") == []


def test_the_end_check_never_warns_players_who_count_no_turns():
    game = game_of(WHFB)
    assert play(game, reading.end_check, dice="1")[1] == []
    assert game.waiting_for()[0].usual == CheckForTheEnd(7)
    assert not game.can("red", NextPhase) and game.can("red", ChooseFirst)


def test_a_destroyed_unit_puts_nobody_in_two_combats():
    game = begun(f"{SLOW}\n{QUICK}", f"{SLOW}\n{QUICK}", phase="combat")
    battle = game.battle
    for red, blue in (("R1", "B1"), ("R2", "B1"), ("R2", "B2")):
        battle.unit(red).contacts.append(Contact(blue))
        battle.unit(blue).contacts.append(Contact(red))
    battle.blows = [Blow("B2", "R2", 10), Blow("R1", "B1", 0)]
    battle.unit("R2").removed = True
    found = [[unit.id for unit in combat] for combat in contact.combats(game.board)]
    assert found == [["R1", "B1"], ["R2", "B2"]]
