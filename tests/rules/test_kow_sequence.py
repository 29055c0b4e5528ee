"""What is legal and what is due at each step of a turn."""

import pytest

from render.games.kow.prompt import prompt
from rules.common.deploying import Place
from rules.common.moving import Charge, Move, read_move
from rules.games.kow import reading
from rules.games.kow.combat import Attacked
from rules.games.kow.command_dice import Conditions
from rules.games.kow.melee import Strike
from rules.games.kow.nerve import NerveTested
from rules.games.kow.sequence import EndPhase, EndTurn
from rules.games.kow.shooting import Shoot, Volley
from rules.games.kow.system import KOW
from rules.games.kow.turn import PhasesSkipped
from rules.model.refusal import Refusal
from rules.table.geometry import Pose
from tests.rules.kow import attack, kow_game
from tests.rules.playing import on_table, play

SPEARS = "Spears 5 4+ - 4+ 2 14/16 100"
BOWS = "Bows 5 5+ 4+ 4+ 2 14/16 100"
LORD = "Lord, Hero (Inf) 5 4+ - 4+ 2 14/16 100"
ARMY = f"{SPEARS}; {BOWS}; {LORD}"
PLACES = {
    "R1": (20, 10, 0),
    "R2": (30, 10, 0),
    "R3": (25, 5, 0),
    "B1": (20, 20, 180),
    "B2": (32, 30, 180),
    "B3": (70, 46, 180),
}


def table(red=ARMY, **places):
    game = on_table(KOW, red, ARMY, PLACES | places)
    game.battle.phase = "move"
    return game


def pairs(game, kind):
    return [f"{each.attacker} {each.target}" for each in game.legal(game.battle.active, kind)]


def chargers(game):
    return [charge.orders[0].units[0] for charge in game.legal(game.battle.active, Charge)]


def order(game, unit, dice):
    return play(game, reading.command, unit, conditions=Conditions(), dice=dice)


def step(game):
    return game.battle.active, game.battle.phase


def green(game):
    shown = prompt(game)
    buttons = [button for row in shown.rows if isinstance(row, list) for button in row]
    (label,) = (each.label for each in [*buttons, *shown.tools] if each.style == "success")
    return label


@pytest.mark.parametrize(("inches", "shots"), [(5, ["R2 B2"]), (6, [])])
def test_a_unit_that_moved_at_the_double_is_offered_no_shot(inches, shots):
    game = table()
    play(game, read_move, f"R2 {inches}", dice="3 3")
    game.battle.phase = "shoot"
    assert sorted(pairs(game, Shoot)) == shots
    warnings = attack("shoot", "R2", "B2", game=game, dice="1 1")[1]
    assert warnings == ([] if shots else ["R2 Bows moved at the double, and cannot shoot."])


def test_a_unit_in_melee_is_no_target_and_a_shooter_shoots_once():
    game = table()
    play(game, read_move, "R1 charge B1", dice="3 3")
    play(game, EndPhase())
    assert pairs(game, Shoot) == ["R2 B2"]
    assert "in a melee" in game.objections(Shoot("R2", "B1"))[0].text
    (shot, _), warnings = play(game, Volley(), dice="6 1 6")
    assert (shot.target.id, warnings) == ("B2", [])
    assert "already shot" in game.objections(Shoot("R2", "B2"))[0].text


def test_a_unit_that_charged_does_not_shoot():
    game = table(B2=(30, 20, 180))
    play(game, read_move, "R2 charge B2", dice="3 3")
    game.battle.phase = "shoot"
    assert [each.text for each in game.objections(Shoot("R2", "B1"))][-1].endswith(
        "has charged, and cannot shoot."
    )


@pytest.mark.parametrize(
    ("result", "was_charged", "may_charge"),
    [
        ("Obeys", False, True),
        ("Fails", False, False),
        ("Fails", True, True),
        ("Blunder", False, False),
        ("Blunder", True, False),
    ],
)
def test_a_command_test_decides_who_is_offered_a_charge(result, was_charged, may_charge):
    placed, unplaced = table(), kow_game(ARMY, ARMY)
    unplaced.battle.phase = "melee"
    for unit in (placed.battle.unit("R1"), unplaced.battle.unit("R1")):
        unit.order, unit.charged_by = result, ["B1"] if was_charged else []
    assert ("R1" in chargers(placed)) is may_charge
    assert ("R1 B1" in pairs(unplaced, Strike)) is may_charge
    assert ("R1 B2" in pairs(unplaced, Strike)) is (result == "Obeys")
    movers = {move.orders[0].units[0] for move in placed.legal("red", Move) if type(move) is Move}
    assert ("R1" in movers) is (result == "Obeys")


def test_with_no_positions_a_counter_charge_is_known_from_last_turns_melee():
    game = kow_game(ARMY, ARMY)
    game.battle.phase = "melee"
    attack("melee", "R1", "B1", game=game, dice="1 1")
    play(game, EndTurn())
    order(game, "B1", "5 5")
    game.battle.phase = "melee"
    (struck,), warnings = attack("melee", "B1", "R1", game=game, dice="1 1", hindered=True)
    assert (struck.attack.hit.needed, warnings) == (4, [])


def test_with_no_positions_a_unit_that_shot_is_offered_no_strike():
    game = kow_game(ARMY, ARMY)
    play(game, EndPhase())
    play(game, Shoot("R2", "B1"), dice="1 1")
    assert {pair[:2] for pair in pairs(game, Strike)} == {"R1", "R3"}


def test_a_double_move_may_be_given_in_two_orders():
    game = table()
    play(game, read_move, "R1 2; R2 hold; R3 hold", dice="1 1")
    assert (step(game), chargers(game)[:1]) == (("red", "move"), ["R1"])
    play(game, read_move, "R1 2")
    assert step(game) == ("red", "shoot")


def test_a_wavering_units_test_is_no_fault():
    game = table()
    game.battle.unit("R1").wavering = True
    (tested, *_), warnings = play(game, read_move, "R1 back 2", dice="3 3")
    assert (tested.wavering, warnings) == (True, [])


def test_the_turn_passes_by_itself_once_a_side_has_nothing_left_to_do():
    game = table()
    outcomes, _ = play(game, read_move, "R1 hold; R2 9; R3 hold", dice="3 3")
    assert outcomes[-2] == PhasesSkipped(game.battle.red.team, ("move", "shoot", "melee"))
    assert step(game) == ("blue", "move")


@pytest.mark.parametrize(
    ("red", "blue", "phase"),
    [
        (SPEARS, ARMY, "melee"),
        (BOWS, ARMY, "shoot"),
        (f"{LORD} Fireball (6)", ARMY, "shoot"),
        ("Pikes Horde - 200", ARMY, "shoot"),
        (SPEARS, None, "shoot"),
        (None, None, "shoot"),
    ],
)
def test_shooting_is_skipped_only_where_the_rosters_rule_it_out(red, blue, phase):
    game = kow_game(red, blue)
    assert green(game) == {"shoot": "Shooting", "melee": "Melee"}[phase]
    play(game, EndPhase())
    assert step(game) == ("red", phase)


def test_a_side_that_has_been_wiped_out_is_never_asked():
    game = kow_game(SPEARS, SPEARS)
    game.battle.unit("B1").removed = True
    play(game, EndPhase())
    assert (game.battle.turn, *step(game)) == (2, "red", "move")


def test_the_green_button_fights_every_charge_and_tests_every_nerve():
    game = table()
    play(game, read_move, "R1 charge B1", dice="3 3")
    play(game, EndPhase())
    play(game, Shoot("R2", "B2"), dice="6 1 6")
    assert green(game) == "🎲 Nerve, then melee"
    (tested, _), _ = play(game, EndPhase(), dice="2 2")
    assert (tested.who.id, green(game)) == ("B2", "🎲 Fight 1 charge, end turn")
    outcomes, _ = play(game, EndPhase(), dice="6 1 6  2 2")
    rolled = [type(each) for each in outcomes if isinstance(each, Attacked | NerveTested)]
    assert (rolled, step(game)) == ([Attacked, NerveTested], ("blue", "move"))


def test_a_charger_whose_attacks_are_dice_has_them_rolled():
    game = table(f"Hydra 5 4+ - 4+ D3+1 14/16 100; {BOWS}; {LORD}")
    play(game, read_move, "R1 charge B1", dice="3 3")
    with pytest.raises(Refusal, match="give a number for the odds"):
        attack("melee", "R1", game=game, odds=True)
    (struck, *_), _ = play(game, EndTurn(), dice="2  1 1 1")
    assert (struck.attack.attacks, struck.remarks) == (3, ("Its D3+1 Attacks came to 3",))


def test_a_unit_put_in_contact_by_hand_has_a_charge_to_fight():
    game = table()
    play(game, Place("R1", Pose(20, 16.8, 0)))
    (struck, *_), _ = play(game, EndTurn(), dice="1 1")
    assert (struck.attacker.id, struck.target.id) == ("R1", "B1")


def test_a_jump_warns_of_the_turns_and_charges_that_it_passes_over():
    game = table()
    game.battle.turn = 2
    play(game, read_move, "R1 charge B1", dice="3 3")
    assert play(game, reading.end_check, 7, dice="1")[1] == [
        "That jumps ahead from turn 2.",
        "That leaves 1 charge unfought.",
    ]


def test_a_unit_that_has_counter_charged_takes_no_command_test_if_ordered_again():
    game = table()
    game.battle.unit("R1").charged_by = ["B1"]
    play(game, read_move, "R1 charge B1")
    play(game, read_move, "R1 4")
    assert game.battle.unit("R1").order is None


def test_the_rest_leaves_out_a_unit_that_failed_its_test():
    game = table()
    play(game, read_move, "R1 4", dice="5 6")
    assert play(game, read_move, "the rest 2", dice="2 2")[1] == []
