"""Special rules in a fight. Each expected figure is worked out from the rules' own words."""

from fractions import Fraction

import pytest
from msgspec import structs

from rules.common.corrections import read_correction
from rules.dice.answers import Odds, Spread
from rules.games.kow import reading
from rules.games.kow.charges import Baulked
from rules.games.kow.combat import Attacked
from rules.games.kow.melee import Strike
from rules.games.kow.nerve import NerveTested, RollNerve
from rules.games.kow.recovery import Regenerated
from rules.games.kow.sequence import EndTurn
from rules.games.kow.shooting import Shoot
from rules.games.kow.state import NerveDue
from rules.games.kow.system import KOW
from rules.model.decoding import Text
from rules.model.refusal import Refusal
from tests.rules.kow import attack, field, hero, kow_game, the, troops
from tests.rules.playing import play


def duel(own, theirs, phase, **red):
    game = kow_game(troops(own, **red), troops(theirs))
    game.battle.phase = phase
    return game


def average(happened):
    return the(Spread, happened).average


# Twelve dice on 4+ and 4+ do 3 damage on average.
@pytest.mark.parametrize(
    ("own", "theirs", "how", "expected"),
    [
        ("", "", {}, 3),
        ("", "Ensnare", {}, 12 * Fraction(1, 3) / 2),
        ("", "Ensnare", {"facing": "flank"}, 6),
        ("", "Big Shield", {}, 6 * Fraction(1, 6)),
        ("CS 2", "Big Shield", {}, 3),
        ("", "Big Shield", {"facing": "rear"}, 9),
        ("TC 1", "", {"hindered": True}, 2),
        ("TC 1, Strider", "", {"hindered": True}, 4),
        ("TC 1, Pathfinder", "", {"hindered": True}, 4),
        ("Elite (melee)", "", {}, Fraction(7, 2)),
        ("Elite (ranged)", "", {}, 3),
        ("CS 1, Brew = Crushing Strength (1)", "", {}, 5),
        ("Brew = Elite and +1 CS", "", {}, 7 * Fraction(2, 3)),
        ("Individual", "War Engine", {}, 9),
    ],
)
def test_the_average_damage_in_melee(own, theirs, how, expected):
    game = duel(own, theirs, "melee")
    assert average(attack("melee", "R1", "B1", game=game, odds=True, **how)) == expected


@pytest.mark.parametrize(
    ("own", "theirs", "how", "expected"),
    [
        ("", "", {"moved": True}, 2),
        ("Nimble", "", {"moved": True}, 3),
        ("Fly", "", {"moved": True}, 3),
        ("Individual", "", {"moved": True}, 3),
        ("Indirect Fire", "", {"cover": True}, 3),
        ("", "Ensnare", {}, 3),
        ("", "Big Shield", {}, 1),
        ("", "Big Shield", {"facing": "flank"}, 3),
    ],
)
def test_the_average_damage_at_range(own, theirs, how, expected):
    game = duel(own, theirs, "shoot", ranged="4+")
    assert average(attack("shoot", "R1", "B1", game=game, odds=True, **how)) == expected


@pytest.mark.parametrize(
    ("rule", "dice"), [("Breath Attack (10)", 10), ("Breath Attack (Att)", 12)]
)
def test_a_breath_attack_hits_on_four_whatever_the_modifiers(rule, dice):
    game = duel(f"{rule}, Piercing (1)", "Stealthy", "shoot")
    odds = attack("shoot", "R1", "B1", game=game, odds=True, moved=True, cover=True)
    assert average(odds) == Fraction(dice, 2) * Fraction(2, 3)
    assert list(game.legal("red", Shoot)) == [Shoot("R1", "B1")]


@pytest.mark.parametrize(
    ("rules", "kind", "inches"),
    [
        ("Pistols", "Infantry Regiment(20)", 12),
        ("Throwing Weapons", "Infantry Regiment(20)", 12),
        ("Carbines", "Infantry Regiment(20)", 18),
        ("Crossbows", "Infantry Regiment(20)", 24),
        ("Long Rifles", "Infantry Regiment(20)", 36),
        ("Heavy crossbows", "Infantry Regiment(20)", 36),
        ("", "War Engine (1)", 48),
    ],
)
def test_a_range_comes_from_the_weapon(rules, kind, inches):
    game = field([troops(rules, kind, ranged="4+")], [troops()], {"R1": (20, 5, 0)})
    assert (
        game.board.table_rules.reach(game.board, game.battle.unit("R1"), "shoot").distance == inches
    )


@pytest.mark.parametrize(("gap", "legal"), [(12, False), (12.1, True)])
def test_indirect_fire_does_not_shoot_within_twelve_inches(gap, legal):
    places = {"R1": (20, 10, 0), "B1": (20, 13.2 + gap, 180)}
    game = field([troops("Indirect Fire", ranged="4+")], [troops()], places, "shoot")
    assert game.can("red", Shoot) is legal


def test_reload_shoots_only_if_it_halted():
    game = duel("Reload!", "", "shoot", ranged="4+")
    assert game.can("red", Shoot)
    game.battle.unit("R1").order = "Obeys"
    assert not game.can("red", Shoot)
    assert "only if it halted" in attack("shoot", "R1", "B1", game=game.copy(), seed=1)[1][0]
    assert attack("shoot", "R1", "B1", game=game, seed=1, moved=False)[1] == []


@pytest.mark.parametrize(("taken", "dealt", "left"), [(5, 3, 3), (5, 1, 4), (1, 3, 0)])
def test_lifeleech_heals_what_it_deals_up_to_its_number(taken, dealt, left):
    game = duel("Lifeleech (2)", "", "melee")
    game.battle.unit("R1").damage = taken
    attack("melee", "R1", "B1", game=game, attacks=dealt, dice="6 " * 2 * dealt)
    assert game.battle.unit("R1").damage == left


def test_regeneration_rolls_a_die_for_each_damage_as_its_turn_starts():
    game = duel("", "Regeneration (5+)", "melee")
    game.battle.unit("B1").damage = 4
    healed = the(Regenerated, play(game, EndTurn(), dice="6 5 4 1"))
    assert (healed.total, game.battle.unit("B1").damage) == (2, 2)
    assert healed.chance == 6 * Fraction(1, 3) ** 2 * Fraction(2, 3) ** 2


def test_fury_counter_charges_while_wavering_and_makes_no_other_charge():
    game = kow_game(troops("Fury"), f"{troops()}\n{troops(name='Others')}")
    game.battle.phase, unit = "melee", game.battle.unit("R1")
    unit.wavering, unit.charged_by = True, ["B2"]
    assert list(game.legal("red", Strike)) == [Strike("R1", "B2")]


def test_yellow_bellied_halts_on_a_one():
    game = duel("Yellow-Bellied", "", "melee")
    first, *_ = attack("melee", "R1", "B1", game=game, odds=True)[0]
    assert dict(first.rows)["Halts"] == Fraction(1, 6)
    assert the(Attacked, attack("melee", "R1", "B1", game=game.copy(), dice="2" + " 1" * 12))
    assert the(Baulked, attack("melee", "R1", "B1", game=game, dice="1")).halted
    assert game.battle.unit("B1").damage == 0


@pytest.mark.parametrize(
    ("theirs", "how"),
    [
        ("", {"facing": "flank"}),
        ("", {"counter_charge": True}),
        ("Individual", {}),
        ("War Engine", {}),
    ],
)
def test_yellow_bellied_has_its_exceptions(theirs, how):
    game = duel("Yellow-Bellied", theirs, "melee")
    outcomes, _ = attack("melee", "R1", "B1", game=game, seed=1, **how)
    assert isinstance(outcomes[0], Attacked)


def supported(*friends):
    """B1 with 8 damage, so that a 7 routs it, and each friend this far from its flank."""
    places = {"R1": (20, 16.8, 0), "B1": (20, 20, 180)}
    for number, (_, gap) in enumerate(friends, 2):
        places[f"B{number}"] = (22.5 + gap, 16.5 + number, 180)
    blue = [troops(), *(hero(rules, f"Friend{'s' * n}") for n, (rules, _) in enumerate(friends))]
    game = field([troops()], blue, places, "melee")
    unit = game.battle.unit("B1")
    unit.damage, unit.nerve_due = 8, NerveDue()
    return game


@pytest.mark.parametrize(
    ("friends", "routs"),
    [
        ([], Fraction(21, 36)),
        ([("Inspiring", 6)], Fraction(21, 36) ** 2),
        ([("Inspiring", 6.1)], Fraction(21, 36)),
        ([("Very Inspiring", 9)], Fraction(21, 36) ** 2),
        ([("Very Inspiring", 9.1)], Fraction(21, 36)),
        ([("Rallying! (1)", 6)], Fraction(15, 36)),
        ([("Rallying (1)", 6.1)], Fraction(21, 36)),
        ([("Rallying (2)", 3), ("Rallying (1)", 5)], Fraction(10, 36)),
    ],
)
def test_friends_nearby_change_the_chance_of_a_rout(friends, routs):
    assert (
        dict(the(Odds, play(supported(*friends), RollNerve("B1"), odds=True)).rows)["Routed"]
        == routs
    )


def test_the_odds_of_an_attack_count_the_friends_of_its_target():
    game = supported(("Rallying (2), Inspiring", 3))
    odds = the(Odds, attack("melee", "R1", "B1", game=game, attacks=1, odds=True))
    assert dict(odds.rows)["Routed"] == Fraction(1, 4) * Fraction(15, 36) ** 2


def test_without_positions_the_players_say_who_is_rallied():
    game = kow_game(troops(), f"{troops()}\n{hero('Rallying (1)')}")
    game.battle.unit("B1").damage, game.battle.unit("B1").nerve_due = 8, NerveDue()
    play(game, reading.rally, "B1")
    assert the(NerveTested, play(game, RollNerve("B1"), dice="3 4")).verdict == "Wavering"


def test_a_server_may_change_the_figure_of_a_rule():
    game = duel("", "Ensnare", "melee")
    tables = structs.replace(game.tables, special_rules={"ensnare": 2})
    game.rulebook = structs.replace(game.rulebook, game=tables)
    assert average(attack("melee", "R1", "B1", game=game, odds=True)) == 1


@pytest.mark.parametrize(
    "text",
    [
        troops("Potion of the Caterpillar = Pathfinder"),
        f"{troops('Potion of the Caterpillar')}\nCaterpillar = Pathfinder",
        f"caterpillar=pathfinder\n{troops('Potion of the Caterpillar')}",
        "Pikes   Infantry\nUnit Size Sp Me Ra De At Ne Pts\nRegiment(20) 5 4+ - 3+ 15 13/15 115\n"
        "- Potion of the Caterpillar 20\n\nCaterpillar = Pathfinder",
        "Pikes   Infantry\nUnit Size Sp Me Ra De At Ne Pts\nRegiment(20) 5 4+ - 3+ 15 13/15 115\n"
        "- Potion of the Caterpillar = Pathfinder 20",
    ],
)
def test_a_list_may_say_what_an_item_does(text):
    (unit,) = KOW.read_army(Text(text), KOW.shipped_tables).units
    assert unit.traits.has("ignores difficult ground") and unit.unknown_rules == ()


def test_unit_set_says_what_an_item_does_and_refuses_what_it_cannot_apply():
    game = duel("Potion of the Caterpillar", "", "move")
    play(game, read_correction, "R1", key="item", value="Caterpillar = Strider")
    play(game, read_correction, "R1", key="item", value="caterpillar = Pathfinder, Elite")
    assert game.battle.unit("R1").rules == ["Potion of the Caterpillar = Pathfinder and Elite"]
    for value in ("Caterpillar", "Caterpillar = Digging", "Brew = Crushing Strength"):
        with pytest.raises(Refusal):
            play(game, read_correction, "R1", key="item", value=value)


def test_an_option_may_change_the_weapon():
    page = (
        "Scouts   Infantry\nUnit Size Sp Me Ra De At Ne Pts\nTroop(10) 5 5+ 5+ 3+ 8 9/11 75 Bows\n"
    )
    option = "- Exchange bows for pistols, gaining Piercing (1) 15"
    (unit,) = KOW.read_army(Text(page + option), KOW.shipped_tables).units
    assert unit.rules == ["pistols", "Piercing (1)"]
