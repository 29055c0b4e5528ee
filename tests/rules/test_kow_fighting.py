from fractions import Fraction

import pytest
from icepool import d3, d6

from bench.kow_odds import icepool_odds, our_odds
from rules.dice.amounts import Amount
from rules.dice.odds import chances_of
from rules.games.kow import reading
from rules.games.kow.attack_dice import AttackDice, Score, damage_chances
from rules.games.kow.nerve import NerveTest, roll_nerve, verdict_chances
from rules.games.kow.sequence import EndPhase, EndTurn
from rules.games.kow.state import Nerve
from rules.games.kow.system import KOW
from rules.model.refusal import Refusal
from tests.rules.kow import attack, kow_game
from tests.rules.playing import REFERENCE, play

RED = """
Lancers 8 3+ - 5+ 2 14/16 200 Thunderous Charge (2), Crushing Strength (1), Brutal
Bows 5 5+ 4+ 3+ 4 10/12 100 Piercing (1)
King, Hero (Cav) 8 3+ - 5+ 2 14/16 100 Individual
"""
BLUE = """
Foot 5 4+ 4+ 6+ 2 6/8 100 Headstrong, Iron Resolve, Thunderous Charge (1)
Pikes 5 4+ - 6+ 2 6/8 40 Phalanx, Stealthy
Cannon, War Engine 0 - 5+ 5+ 1 10/12 160
Banner, Hero (Inf) 5 5+ - 4+ 1 -/8 100 Individual, Inspiring
"""


@pytest.fixture
def game():
    return kow_game(RED, BLUE)


OPTIONS = ("attacks", "hit", "defence", "nerve", "damage", "inspired", "rules")
CASES = {
    "12 at 4+ on De4, 13/15": (12, 4, 4, "13/15"),
    "12 at 4+ on De4, 13/15, inspired": (12, 4, 4, "13/15", 0, True),
    "16 at 3+, Thunderous Charge 2, on De4, 13/15": (16, 3, 4, "13/15", 0, False, "TC 2"),
    "25 at 3+, Crushing Strength 1, Elite, Vicious, on De5, 21/23, 4 damage": (
        *(25, 3, 5, "21/23", 4, False, "CS 1, elite, vicious"),
    ),
}


@pytest.mark.parametrize(
    ("case", "expected"), REFERENCE["kow attack and nerve (no test without damage)"].items()
)
def test_the_odds_are_the_reference(case, expected):
    (odds, _), _ = attack("melee", odds=True, **dict(zip(OPTIONS, CASES[case], strict=False)))
    assert {verdict: round(float(chance), 6) for verdict, chance in odds.rows} == expected


def test_the_odds_agree_with_icepool():
    assert our_odds() == icepool_odds()
    die = d6.reroll([1], depth=1)
    independent = ((9 @ (die >= 5)) @ (d3 + 1)) @ (die >= 3)
    ours = damage_chances(
        AttackDice(9, Score(5, (), True), Score(3, (), True), None, Amount(1, 3, 1))
    )
    assert [ours.of(n) for n in range(37)] == [independent.probability(n) for n in range(37)]


def test_the_quick_nerve_odds_are_those_of_the_whole_roll():
    test = NerveTest(Nerve(13, 15), 7, 1, inspired=True)
    whole = chances_of(lambda dice: roll_nerve(test, dice)[1])
    assert all(verdict_chances(test).of(v) == whole.of(v) for v in whole.weights)


def test_two_hundred_attacks_with_blast_have_odds_even_in_the_rear():
    numbers = {"attacks": 200, "hit": 4, "defence": 6, "rules": "blast D6+1", "facing": "rear"}
    (chart,), _ = attack("melee", odds=True, **numbers)
    assert chart.average == Fraction(600 * 9, 2 * 2 * 6)


@pytest.mark.parametrize(
    ("request_", "dice", "damage"),
    [
        ({}, "1 4 6  3 4", 1),
        ({"hit": 1, "defence": 2, "rules": "CS 3"}, "1 2 2  1 2", 1),
        ({"rules": "elite, vicious"}, "1 1 4  1 5  1 4  6", 2),
        ({"hit": 6, "modifier": -1}, "6  4", 1),
        ({"hit": 6, "modifier": -3}, "5", 0),
        ({"defence": 7}, "4 4 4", 0),
        ({"defence": 7, "rules": "crushing strength (1)"}, "4 4 1  5 6", 1),
        ({"rules": "blast 2"}, "4 1 1  4 4", 2),
        ({"rules": "Blast (D3+1)"}, "4 4 1  1 2  4 4 4 4 1", 4),
        ({"rules": "piercing 2"}, "4 1 1  3", 0),
    ],
)
def test_the_dice_of_an_attack(request_, dice, damage):
    numbers = {"attacks": 3, "hit": 4, "defence": 4} | request_
    (attacked,), _ = attack("melee", dice=dice, **numbers)
    assert attacked.struck.damage.successes == damage


def planned(game, kind, *names, **request):
    """The dice rolled, and the scores needed to hit and to damage."""
    (attacked,), _ = attack(kind, *names, game=game, seed=1, **request)
    return attacked.attack.dice, attacked.attack.hit.needed, attacked.attack.damage.needed


@pytest.mark.parametrize(
    ("names", "request_", "expected"),
    [
        ("R1 B1", {}, (2, 3, 3)),
        ("R1 B1", {"facing": "flank"}, (4, 3, 3)),
        ("R1 B1", {"facing": "rear"}, (6, 3, 3)),
        ("R1 B1", {"hindered": True}, (2, 4, 5)),
        ("R1 B1", {"hindered": True, "counter_charge": True}, (2, 3, 3)),
        ("R1 B1", {"rules": "TC 0", "attacks": 5}, (5, 3, 5)),
        ("R1 B2", {}, (2, 3, 5)),
        ("R1 B2", {"facing": "flank"}, (4, 3, 3)),
        ("R1 B3", {"facing": "flank"}, (6, 3, 2)),
        ("R1 B4", {"facing": "rear"}, (2, 3, 2)),
        ("R3 B1", {"facing": "rear"}, (2, 3, 6)),
        ("R3 B3", {}, (6, 3, 5)),
    ],
)
def test_what_modifies_a_charge(game, names, request_, expected):
    assert planned(game, "melee", *names.split(), **request_) == expected


@pytest.mark.parametrize(
    ("target", "request_", "expected"),
    [
        ("B1", {}, (4, 4, 5)),
        ("B1", {"moved": True, "cover": True}, (4, 6, 5)),
        ("B2", {"moved": True, "cover": True}, (2, 7, 5)),
        ("B3", {}, (4, 4, 4)),
        ("B4", {}, (4, 5, 3)),
    ],
)
def test_what_modifies_a_shot(game, target, request_, expected):
    assert planned(game, "shoot", "R2", target, **request_) == expected


def test_a_unit_that_obeyed_is_taken_to_have_moved(game):
    game.battle.unit("R2").order = "Obeys"
    assert planned(game, "shoot", "R2", "B1")[1] == 5
    assert planned(game, "shoot", "R2", "B1", moved=False)[1] == 4


@pytest.mark.parametrize("rules", ["CS", "blast lots of", "elite headstrong", "blast 99"])
def test_a_known_rule_that_cannot_be_read_is_refused(rules):
    with pytest.raises(Refusal, match="cannot read the rule"):
        attack("melee", attacks=1, hit=4, defence=4, rules=rules)


def test_rules_need_no_commas_and_an_option_typed_among_them_is_pointed_out(game):
    assert planned(game, "melee", "R3", "B1", rules="CS1 TC2 elite & no vicious") == (2, 3, 3)
    with pytest.raises(Refusal, match="an option of its own"):
        planned(game, "melee", "R3", "B1", rules="CS 1, flank")


def test_inspiration_said_with_a_harmless_attack_still_counts(game):
    attack("melee", "R3", "B2", game=game, dice="3 1 6")
    attack("melee", "R1", "B2", game=game, dice="1 1", inspired=True)
    assert play(game, reading.nerve_test, dice="6 5 1 2")[0][0].verdict == "Steady"


def test_damage_typed_with_a_nerve_test_is_recorded(game):
    play(game, reading.nerve_test, "B2", None, 2, dice="1 2")
    assert game.battle.unit("B2").damage == 2


def test_a_jump_closes_the_turn_that_it_leaves(game):
    game.battle.unit("B2").wavering = True
    attack("melee", "B1", "R2", game=game, dice="4 1 6")
    assert "yet to test" in KOW.standing_result(game).reason
    with pytest.raises(Refusal, match="they come first"):
        play(game, reading.end_check, 7, dice="6", hand_rolled=True)
    game.battle.unit("R2").nerve = Nerve(1, 99)
    play(game, reading.end_check, 7, seed=1)
    assert (game.battle.unit("R2").wavering, game.battle.unit("B2").wavering) == (True, False)


def test_an_unknown_rule_is_flagged_and_a_slip_is_not():
    (attacked,), _ = attack("melee", attacks=1, hit=4, defence=4, rules="Dig, vicous", dice="1")
    assert (attacked.unapplied, attacked.attack.damage.rerolls_ones) == (("Dig",), True)


@pytest.mark.parametrize(
    ("values", "damage", "inspired", "dice", "verdict"),
    [
        ("13/15", 5, False, "3 4", "Steady"),
        ("13/15", 6, False, "3 4", "Wavering"),
        ("13/15", 8, False, "3 4", "Routed"),
        ("-/15", 7, False, "3 4", "Steady"),
        ("13/15", 30, False, "1 1", "Steady"),
        ("20/22", 1, False, "6 6", "Wavering"),
        ("-/22", 1, False, "6 6", "Steady"),
        ("13/15", 3, False, "6 6", "Routed"),
        ("13/15", 6, True, "3 4", "Wavering"),
        ("13/15", 8, True, "3 4 1 2", "Steady"),
        ("13/15", 8, True, "3 4 6 2", "Routed"),
    ],
)
def test_nerve(values, damage, inspired, dice, verdict):
    (tested,), _ = play(KOW, reading.nerve_test, None, values, damage, inspired, dice=dice)
    assert tested.verdict == verdict


def test_with_no_unit_to_remember_it_on_a_typed_nerve_is_tested_at_once():
    numbers = {"attacks": 1, "hit": 4, "defence": 4, "nerve": "13/15", "damage": 6}
    assert attack("shoot", dice="4 4 4 4", **numbers)[0][1].verdict == "Routed"
    assert len(attack("shoot", dice="4 1", **numbers)[0]) == 1


def test_nerve_waits_for_the_end_of_the_phase_and_is_tested_once_a_unit(game):
    game.battle.phase = "melee"
    attack("melee", "R3", "B2", game=game, dice="3 1 6")
    attack("melee", "R1", "B2", game=game, dice="3 1 5")
    attack("melee", "R2", "B1", game=game, dice="1 1 1 1")
    (tested, _), _ = play(game, EndPhase(), dice="2 3")
    assert (tested.test.damage, tested.test.brutal, tested.verdict) == (2, 1, "Routed")
    assert [unit.id for unit in game.battle.units if unit.removed] == ["B2"]


def test_an_inspiring_unit_inspires_itself_and_iron_resolve_heals(game):
    attack("melee", "R3", "B4", game=game, dice="3 3 6 6")
    attack("melee", "R2", "B1", game=game, dice="6 6 1 1 6 6")
    outcomes, _ = play(game, reading.nerve_test, dice="1 2  4 4 2 2")
    assert [(o.who.id, o.verdict, o.fall_back) for o in outcomes] == [
        ("B1", "Steady", 1),
        ("B4", "Steady", 1),
    ]
    assert game.battle.unit("B1").damage == 1


def test_wavering_and_disorder_last_through_the_victims_next_turn(game):
    foot = game.battle.unit("B1")
    attack("melee", "R3", "B1", game=game, dice="3 1 6")
    play(game, EndTurn(), dice="2 3  3")  # Nerve, then Headstrong
    assert (game.battle.active, foot.wavering, foot.disordered) == ("blue", True, True)
    game.battle.unit("B2").ranged = 4  # or the shoot phase would be skipped
    play(game, EndPhase())
    warnings = attack("shoot", "B1", "R1", game=game, dice="1 1")[1]
    assert "wavering" in warnings[0] and "disordered" in warnings[1]
    assert planned(game, "melee", "B1", "R2", hit=12)[2] == 3  # no Thunderous Charge
    game.battle.unit("R2").nerve_due = None
    play(game, EndTurn())
    assert (foot.wavering, foot.disordered) == (False, False)


def test_shooting_never_disorders_but_headstrong_turns_wavering_into_disorder(game):
    foot = game.battle.unit("B1")
    attack("shoot", "R2", "B1", game=game, dice="4 1 1 1 5")
    assert not foot.disordered
    play(game, EndTurn(), dice="2 3  4")
    assert (foot.wavering, foot.disordered) == (False, True)
    play(game, EndTurn())
    assert not foot.disordered


def test_a_condition_gained_in_a_units_own_turn_lasts_through_its_next(game):
    attack("melee", "B2", "R2", game=game, dice="4 1 6")
    disordered = []
    for dice in ("1 2", None, None):
        play(game, EndTurn(), dice=dice)
        disordered.append(game.battle.unit("R2").disordered)
    assert disordered == [True, True, False]
