"""Shorthand for playing Warhammer."""

from rules.common.lifecycle import read_next_step
from rules.games.whfb.system import WHFB
from tests.rules.playing import game_of, on_table, play

MISS = "1 1 1 1 1"
APART = {"R1": (20, 20, 0), "B1": (20, 26, 180)}  # with 4.4 inches between their fronts
TOUCHING = {"R1": (20, 20, 0), "B1": (20, 21.6, 180)}


def troops(name="Troops", initiative=3, more="", attacks=1, models=10):
    """Ten models, on a base 4 inches wide and 1.6 deep, who hit and wound their like on 4+."""
    return f"{models} {name} 4 3 3 3 3 1 {initiative} {attacks} 7 100pts {more}"


def begun(red, blue, places=None, phase="move", pieces=()):
    game = on_table(WHFB, red, blue, places, pieces) if places else game_of(WHFB, red, blue)
    game.battle.begin("red", phase)
    return game


def owed(game):
    (decision,) = game.waiting_for()
    return decision.side, decision.kind


def green(game, dice=None):
    outcomes, warnings = play(game, read_next_step, dice=dice)
    assert warnings == []
    return outcomes


def of_kind(kind, outcomes):
    return [each for each in outcomes if isinstance(each, kind)]
