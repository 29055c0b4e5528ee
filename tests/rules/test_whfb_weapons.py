"""Who strikes in a Warhammer combat, how often, how hard and in what order."""

from fractions import Fraction

import pytest

from rules.common.corrections import read_correction, read_presence
from rules.common.moving import read_move
from rules.dice.pools import pool_chances
from rules.games.whfb import reading_moves
from rules.games.whfb.fighting import Attacked, Numbers
from rules.games.whfb.flight import Flee
from rules.games.whfb.melee import Strike
from rules.games.whfb.reactions import ReactAsUsual
from rules.games.whfb.rounds import Fight
from rules.games.whfb.scores import CombatResult
from rules.games.whfb.state import Statline
from rules.model.outcome import JoinedUnitLost
from rules.model.refusal import Refusal
from tests.rules.playing import play
from tests.rules.whfb import APART, TOUCHING, begun, of_kind, troops

HERO = "Hero 4 5 3 4 4 2 5 3 9 100pts"
HORSE = Statline("Horse", {"ws": "3", "strength": "3", "attacks": "1", "initiative": "1"})


def in_combat(more, *, charging=False, mounted=False, first_round=True):
    game = begun(troops(more=more), troops(initiative=2), TOUCHING, "combat")
    unit = game.battle.unit("R1")
    unit.declared_a_charge, unit.has_fought_before = charging, not first_round
    unit.mount = HORSE if mounted else unit.mount
    return game


def blows(game):
    return [(pool.count, pool.arms.strength) for pool in Strike("R1", "B1").pools(game)]


@pytest.mark.parametrize(
    ("more", "how", "attacks_and_strength"),
    [
        ("", {}, [(5, 3)]),
        ("halberds", {}, [(5, 4)]),
        ("great weapons", {}, [(5, 5)]),
        ("flails", {}, [(5, 5)]),
        ("flails", {"first_round": False}, [(5, 3)]),
        ("lances", {"mounted": True}, [(5, 3), (5, 3)]),
        ("lances", {"mounted": True, "charging": True}, [(5, 5), (5, 3)]),
        ("spears", {}, [(10, 3)]),
        ("spears", {"charging": True}, [(5, 3)]),
        ("spears", {"mounted": True}, [(5, 3), (5, 3)]),
        ("spears", {"mounted": True, "charging": True}, [(5, 4), (5, 3)]),
        ("additional hand weapons", {}, [(10, 3)]),
        ("halberds, great weapons", {}, [(5, 4)]),
        ("halberds, warhorses", {}, [(5, 4), (5, 3)]),
        ("frenzy", {}, [(10, 3)]),
        ("full command", {}, [(6, 3)]),
    ],
)
def test_each_weapon_changes_the_blows(more, how, attacks_and_strength):
    assert blows(in_combat(more, **how)) == attacks_and_strength


@pytest.mark.parametrize(("first_round", "hits"), [(True, Fraction(3, 4)), (False, Fraction(1, 2))])
def test_hatred_re_rolls_misses_in_the_first_round(first_round, hits):
    (pool,) = Strike("R1", "B1").pools(in_combat("hatred", first_round=first_round))
    assert pool_chances(1, pool.steps()).of(1) == hits / 2


def order(game):
    outcomes, _ = play(game, Fight(), seed=3)
    return [blow.by or blow.attacker.id for blow in of_kind(Attacked, outcomes)]


def test_a_great_weapon_strikes_last_unless_it_charged():
    assert order(in_combat("great weapons")) == ["B1", "R1"]
    assert order(in_combat("great weapons", charging=True)) == ["R1", "B1"]


def test_mounts_strike_at_their_own_initiative():
    assert order(in_combat("", mounted=True)) == ["R1", "B1", "Horse"]


def joined(hero=HERO):
    game = begun(f"{troops()}; {hero}", troops(), {**APART, "R2": (25, 20, 0)})
    assert play(game, reading_moves.join, "R2", "R1")[1] == []
    return game


def test_a_character_charges_with_its_unit_and_takes_a_place_in_its_front_rank():
    game = joined()
    play(game, read_move, "R1 charge B1")
    assert blows(game) == [(4, 3), (3, 4)]
    assert game.battle.unit_strength([game.battle.unit("R1")]) == 11


def test_a_slower_character_slows_its_unit():
    game = joined(HERO.replace("Hero 4", "Hero 3"))
    assert game.board.table_rules.allowance(game.board, game.battle.unit("R1")).charge == 6


def test_a_character_that_leaves_stands_clear_of_its_unit():
    game = joined()
    game.battle.unit("R2").halted = False
    assert play(game, reading_moves.join, "Hero")[1] == []
    unit, hero = game.battle.side("red").standing
    assert not game.board.in_the_way(hero, (hero.x, hero.y, 0)) and game.board.gap(unit, hero) < 1


def test_only_a_character_within_its_move_joins_a_regiment():
    game = begun(f"{troops()}; {HERO}; {troops()}", troops(), {**APART, "R2": (40, 10, 0)})
    with pytest.raises(Refusal, match="is no character"):
        play(game, reading_moves.join, "R3", "R1")
    assert "which can go 8″" in play(game, reading_moves.join, "R2", "R1")[1][0]


def test_a_character_whose_unit_is_wiped_out_fights_on_and_one_that_is_caught_is_lost():
    game = joined()
    game.battle.phase, game.battle.unit("R1").damage = "combat", 9
    play(game, Strike("B1", "R1"), dice="4 1 1 1 1  4")
    assert [unit.id for unit in game.battle.side("red").standing] == ["R2"]

    game = joined()
    game.battle.unit("R1").fleeing = True
    game.battle.begin("blue", "move")
    play(game, read_move, "B1 charge R1", dice="1 1")
    assert all(unit.lost for unit in game.battle.side("red").units)


def test_wounds_on_a_character_count_toward_the_result():
    game = joined()
    play(game, read_move, "R1 charge B1")
    play(game, ReactAsUsual("blue"))
    game.battle.phase = "combat"
    play(game, Strike("B1", "R2", Numbers(attacks=1)), dice="6 6")
    (result,) = of_kind(CombatResult, play(game, Fight(), dice="1 " * 7)[0])
    assert result.scores[1].parts[0].amount == 1


def test_without_positions_a_character_fights_on_when_its_unit_dies_round_it():
    game = begun(troops(), f"{troops(models=2)}; {HERO}")
    game.battle.phase = "muster"
    play(game, reading_moves.join, "B2", "B1")
    game.battle.phase = "move"
    play(game, reading_moves.charges, "R1 B1")
    play(game, ReactAsUsual("blue"))
    game.battle.phase = "combat"
    outcomes, _ = play(game, Fight(), dice="4 4 1 1 1  4 4    1 1 1    1 1")
    assert [blow.attacker.id for blow in of_kind(Attacked, outcomes)] == ["R1", "B2"]
    assert game.battle.unit("B2").contact_with("R1")


def test_a_character_outlives_a_correction_that_wipes_out_its_unit_but_not_its_removal():
    game = joined()
    play(game, read_correction, "R1", damage=10)
    assert [(unit.id, unit.x, unit.y) for unit in game.battle.red.standing] == [("R2", 20, 20)]
    outcomes, _ = play(joined(), read_presence, "R1", True)
    assert [each.who.id for each in of_kind(JoinedUnitLost, outcomes)] == ["R2"]


def test_a_character_on_foot_slows_the_flight_of_cavalry():
    game = joined()
    game.battle.unit("R1").move = 8
    assert len(play(game, Flee("R1"), dice="1 1")[0][0].faces) == 2
