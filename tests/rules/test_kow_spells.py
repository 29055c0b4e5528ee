from fractions import Fraction

import pytest

from rules.dice.answers import Spread
from rules.games.kow.choices import best_spell
from rules.games.kow.combat import Attacked, Numbers
from rules.games.kow.melee import Strike
from rules.games.kow.reading_spells import cast
from rules.games.kow.sequence import EndTurn
from rules.games.kow.spells import Cast, SpellCast
from rules.games.kow.state import Charge
from rules.games.kow.system import KOW
from rules.games.kow.tactics import KowTactics
from rules.model.refusal import Refusal
from tests.rules.kow import attack, field, hero, kow_game, the, troops
from tests.rules.playing import play

PLACES = {"R1": (20, 10, 0), "R2": (26, 12, 0), "B1": (20, 20, 180), "B2": (60, 40, 180)}


def wizard(spell, friend="", enemy="", **places):
    red, blue = [hero(spell), troops(friend)], [troops(enemy), troops(name="Others")]
    return field(red, blue, PLACES | places, "shoot")


def casting(game, *names, typed=None, **how):
    return play(game, cast, *names, typed or Numbers(), **how)


@pytest.mark.parametrize(
    ("spell", "expected"),
    [
        ("Fireball (6)", Fraction(3, 2)),
        ("Lightning Bolt (3)", 1),
        ("Fireball (6), Piercing (2)", 1.5),
    ],
)
def test_a_harmful_spell_hits_on_four_whatever_the_target(spell, expected):
    odds = casting(wizard(spell, enemy="Stealthy"), "R1", None, "B1", odds=True)
    assert the(Spread, odds).average == expected


@pytest.mark.parametrize(
    ("spell", "inches"), [("Fireball", 12), ("Lightning Bolt", 24), ("Wind Blast", 18)]
)
def test_a_spell_has_its_range(spell, inches):
    assert wizard(f"{spell} (3)", B1=(20, 12.1 + inches, 180)).can("red", Cast)
    assert not wizard(f"{spell} (3)", B1=(20, 12.3 + inches, 180)).can("red", Cast)


def test_a_spell_takes_the_place_of_shooting_and_brings_a_nerve_test():
    game = wizard("Fireball (2), Lightning Bolt (2)")
    struck = the(Attacked, casting(game, "R1", "fireball", "B1", dice="4 3  4"))
    assert (struck.spell, struck.total, struck.nerve_waits) == ("Fireball", 1, True)
    assert not game.can("red", Cast)


def test_heal_works_on_a_friend_in_melee_and_stops_at_no_damage():
    game = wizard("Heal (3)", B1=(26, 15.2, 180))
    assert not game.can("red", Cast)
    game.battle.unit("R2").damage = 2
    assert list(game.legal("red", Cast)) == [Cast("R1", "R2", "Heal")]
    assert the(SpellCast, casting(game, "R1", "Heal", "R2", dice="4 5 6")).healed == 2
    assert game.battle.unit("R2").damage == 0


def test_bane_chant_adds_to_crushing_strength_for_this_turn():
    game = wizard("Bane Chant (2)", "CS 1", B1=(26, 15.2, 180))
    game.battle.unit("R2").charge = Charge("B1", "front", hindered=False, counter=False)
    assert best_spell(KowTactics(game), "red") == Cast("R1", "R2", "Bane Chant")
    casting(game, "R1", None, "R2", dice="1 4")
    assert the(Spread, attack("melee", "R2", "B1", game=game, odds=True)).average == 5
    play(game, EndTurn(), dice="1 " * 12)
    assert the(Spread, attack("melee", "R2", "B1", game=game, odds=True)).average == 4


def test_a_surge_moves_an_inch_a_hit_and_contact_is_a_charge():
    assert not wizard("Surge (4)").can("red", Cast)
    short = wizard("Surge (4)", "Shambling", B1=(26, 18, 90))
    game = short.copy()
    casting(short, "R1", None, "R2", dice="4 4 1 1")
    assert (short.battle.unit("R2").y, short.battle.unit("R2").charge) == (14, None)
    game.battle.unit("R2").order = "Fails"
    casting(game, "R1", None, "R2", dice="4 4 4 4")
    assert game.battle.unit("R2").charge == Charge("B1", "flank", hindered=False, counter=False)
    assert list(game.legal("red", Strike)) == [Strike("R2", "B1")]


@pytest.mark.parametrize("facing", [180, 0, 90, 270])
def test_a_wind_blast_moves_its_target_away_and_leaves_it_its_own_move(facing):
    game = wizard("Wind Blast (3)", B1=(20, 20, facing))
    casting(game, "R1", None, "B1", dice="6 6 1")
    unit = game.battle.unit("B1")
    assert (unit.x, unit.y, unit.facing) == (20, 22, facing)
    assert game.battle.active == "blue" and not game.board.has_had_an_order(unit)


def test_without_positions_a_surged_unit_may_strike_though_it_failed_its_order():
    game = kow_game(f"{hero('Surge (2)')}\n{troops('Shambling')}", troops())
    game.battle.phase, game.battle.unit("R2").order = "shoot", "Fails"
    casting(game, "R1", "surge", "R2", dice="4 4")
    assert list(game.legal("red", Strike)) == [Strike("R2", "B1")]


def test_a_spell_needs_no_battle():
    assert the(SpellCast, casting(KOW, None, "heal 3", None, dice="1 4 6")).rolled.left == 2
    bolt = casting(KOW, None, "Lightning Bolt (2)", None, typed=Numbers(defence=5), dice="4 4  4 3")
    assert the(Attacked, bolt).total == 1


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (("R1", "Blizzard", "B1"), "no spell"),
        (("R1", "Fireball", "B1"), "give its dice"),
        (("R1", "Heal 0", "R2"), "1 to 99"),
        (("R1", "Heal", "B1"), "its own side"),
        (("R1", "Heal", "R1"), "its own side"),
        (("R1", "Heal", None), "Say whom"),
    ],
)
def test_a_spell_that_cannot_be_read_is_refused(names, cause):
    with pytest.raises(Refusal, match=cause):
        casting(wizard("Heal (3)"), *names)
