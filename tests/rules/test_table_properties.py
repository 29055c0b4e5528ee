from functools import cache
from itertools import combinations
from math import dist
from random import Random

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.common import deploying, moving
from rules.common.terrain.choosing import Generate
from rules.common.terrain.scatter import LeaveAsItIs
from rules.games.aoa.system import AOA
from rules.games.bkc.system import BKC
from rules.games.kow.system import KOW
from rules.games.ohw.system import SYSTEMS
from rules.games.push.system import PUSH
from rules.games.whfb.system import WHFB
from rules.model import shipped
from rules.model.colours import COLOURS
from rules.table import forced, sight
from rules.table.board import pose_of
from rules.table.geometry import Pose
from tests.rules.playing import on_table, play

EVERY_SYSTEM = [*SYSTEMS.values(), KOW, WHFB, BKC, AOA, PUSH]
REGIONS = ["standard", "populated", "forest", "swamp", "hills"]
often = settings(max_examples=60, deadline=None)


@cache
def laid_out(system, seed):
    """Shared between tests, which change only a copy."""
    game = on_table(system, *shipped.sample_armies(system.code).values())
    play(game, Generate(REGIONS[seed % len(REGIONS)]), seed=seed + 1)
    # Else the first move would settle it, and a pond could turn out impassable under a unit.
    play(game, LeaveAsItIs(), seed=seed + 1)
    return game


@cache
def in_a_huddle(system, seed):
    """Both armies at odd angles about the centre, where they get in each other's way."""
    game, rng = laid_out(system, seed).copy(), Random(seed)
    board, table = game.board, game.board.table
    for unit in game.battle.units:
        while unit.x is None:
            x, y = (
                rng.gauss(table.width / 2, table.depth / 4),
                rng.gauss(table.depth / 2, table.depth / 4),
            )
            pose = Pose(round(x, 1), round(y, 1), rng.choice([0, 180, rng.randrange(360)]))
            if not board.in_the_way(unit, pose):
                unit.x, unit.y, unit.facing = pose
    return game


def assert_all_stand_clear(board):
    cloth = shapely.box(0, 0, board.table.width, board.table.depth).buffer(0.01)
    shapes = {unit.id: board.shape(unit).buffer(-0.01) for unit in board.units}
    for (one, a), (other, b) in combinations(shapes.items(), 2):
        assert not a.intersects(b), (one, other)
    for unit in board.units:
        barred = [barrier.form.shape for barrier in board.going_for(unit).barriers]
        assert cloth.contains(board.shape(unit)), unit.id
        assert not any(shapes[unit.id].intersects(piece) for piece in barred), unit.id


lengths, angles, enemies = st.integers(0, 40), st.integers(0, 360), st.integers(1, 4)
steps = st.one_of(
    lengths.map(str),
    angles.map("left {}°".format),
    angles.map("face {}".format),
    angles.map("wheel right {}°".format),
    lengths.map("back {}".format),
    lengths.map("step right {}".format),
    enemies.map("toward B{}".format),
    st.tuples(st.integers(0, 36), st.integers(0, 36)).map("to {0[0]},{0[1]}".format),
)
orders = st.tuples(
    st.sampled_from(["R1", "R2", "R3", "R4", "R1-R4"]),
    st.lists(steps, max_size=3),
    st.one_of(steps, enemies.map("charge B{}".format)),
).map(lambda order: f"{order[0]} {' then '.join([*order[1], order[2]])}")


@settings(max_examples=250, deadline=None)
@given(
    st.sampled_from(EVERY_SYSTEM[:-1]),
    st.integers(0, 30),
    st.lists(orders, min_size=1, max_size=4),
    st.booleans(),
)
def test_no_move_ends_overlapping_or_off_the_table(system, seed, typed, overruled):
    game = in_a_huddle(system, seed).copy()
    play(game, moving.read_move, "; ".join(typed), overruled=overruled, seed=seed + 1)
    assert_all_stand_clear(game.board)


@often
@given(st.integers(0, 30), st.lists(orders, min_size=1, max_size=4))
def test_no_unit_goes_further_in_a_turn_than_its_move(seed, typed):
    game = in_a_huddle(SYSTEMS["large"], seed).copy()
    game.battle.phase = "action"
    before = {unit.id: pose_of(unit).at for unit in game.board.units}
    for order in typed:
        play(game, moving.read_move, order, seed=seed + 1)
    for unit in game.board.units:
        most = game.tables.troops[unit.troop].move + 3 * (REGIONS[seed % 5] == "populated")
        assert dist(before[unit.id], pose_of(unit).at) <= most + 0.15


@often
@given(st.integers(0, 30), st.integers(0, 7), angles, lengths, st.sampled_from([0, 45, -45]))
def test_a_forced_move_stands_clear_and_only_flight_leaves_the_table(
    seed, index, bearing, far, pivot
):
    board = in_a_huddle(KOW, seed).copy().board
    forced.drive(board, board.units[index], "blunders", bearing, far, pivot=pivot)
    assert len(board.units) == len(board.battle.units)
    fled = forced.flee(board, board.units[-1], bearing, far)
    assert (fled.to is None) == board.battle.units[-1].removed
    assert_all_stand_clear(board)


@often
@given(st.sampled_from(EVERY_SYSTEM), st.integers(0, 30))
def test_distance_and_sight_are_symmetric(system, seed):
    board = in_a_huddle(system, seed).copy().board
    for one, other in combinations(board.units[::2], 2):
        there, back = sight.look(board, one, other), sight.look(board, other, one)
        assert there.distance == back.distance
        if not board.base(one).height:  # or else each looks from the middle of its own front
            assert there.blockers == back.blockers
        assert there.distance <= dist(pose_of(one).at, pose_of(other).at)


@pytest.mark.parametrize("system", EVERY_SYSTEM, ids=lambda system: system.code)
@pytest.mark.parametrize("seed", range(5))
def test_deployment_is_legal(system, seed):
    game = laid_out(system, seed).copy()
    _, warnings = play(game, deploying.Deploy(COLOURS))
    board, table = game.board, game.board.table
    assert_all_stand_clear(board)
    assert warnings == [] and len(board.units) == len(game.battle.units)
    for unit in board.units:
        _, south, _, north = board.shape(unit).bounds
        assert (north if unit.colour == "red" else table.depth - south) <= table.deployment
        if system.code == "ohw-large":
            assert any(friend.group == unit.group for friend in board.friends(unit, 2))
