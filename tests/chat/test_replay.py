"""The replay, and the story that the report tells."""

from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image

from cogs.battle.replay import replay
from render.history.stretches import Stretch
from render.replay import frames
from render.replay.scenes import MOST_SCENES, scenes_of
from rules.common.moving import read_move
from tests.chat.test_records import report
from tests.rules.playing import play
from tests.rules.whfb import APART, begun, troops

PLACES = (
    "R1 at 20,20 facing north; R2 at 40,20 facing north;"
    " B1 at 20,26 facing south; B2 at 40,32 facing south"
)


@pytest.fixture
async def fought(club):
    """Blue's bows slay two in turn 1. In turn 2, R1 charges and runs down B1."""
    await club.start(
        "whfb",
        f"{troops('Pikes')}; {troops('Levy')}",
        f"{troops('Orcs')}; {troops('Bows', more='bows')}",
    )
    await club.referee("table move", orders=PLACES)
    await club.red("whfb first", side="red")
    await club.red("table move", orders="R2 4")
    await club.red("whfb end-turn")
    await club.blue.tap("Skip to shooting")
    await club.blue("whfb shoot", attacker="B2", target="R2", dice="4 4 1 1 1  4 4")
    await club.red("table move", orders="R1 charge B1")
    await club.blue.tap("B1 holds")
    await club.red.tap("Skip to combat")
    await club.red("whfb fight", dice="4 4 4 1 1  4 4 4  1 1  6 6  1 1")
    await club.red("whfb pursue", dice="3 3")
    await club.red("battle end", result="red")
    return club


async def test_the_report_tells_each_turn_the_turning_point_and_the_best_units(fought):
    html, markdown = await report(fought.bystander)
    for told in (
        "Red advanced while Blue held its ground, and R2 Levy came under fire."
        " No unit was lost, and R2 Levy came off worst.",
        "R1 Pikes fell on B1 Orcs. Blue lost B1 Orcs to R1 Pikes.",
        "Red took the lead for good in turn 2: points destroyed went from 0–0 to 100–0",
        "R1 Pikes made 2 attacks and had a hand in the loss of B1 Orcs.",
        "B2 Bows made 1 attack.",
    ):
        assert told in markdown and told in html
    assert "(deployment.png)" in markdown and "routine" not in markdown


async def test_a_turn_with_no_rosters_is_told_by_its_verdicts(club):
    await club.start("kow")
    for dice in ("1 2", "2 2", "5 5"):
        await club.red("kow command", target=7, dice=dice)
    assert "“Obeys” twice" in (await report(club.red))[1]


async def test_the_replay_is_a_gif_in_which_things_move(fought):
    said = await fought.bystander.tap("Replay")
    gif = Image.open(BytesIO(await said.file()))
    assert not said.private and (gif.format, gif.info["loop"]) == ("GIF", 0) and gif.n_frames > 40


async def test_the_replay_gives_way_to_the_upload_limit(fought):
    class Asking:
        channel_id, user, filesize_limit = fought.channel.id, fought.red, 2**23

    (whole,) = (await replay(fought.client.umpire, Asking, None)).files
    Asking.filesize_limit = len(whole.content) // 3
    (small,) = (await replay(fought.client.umpire, Asking, None)).files
    assert len(small.content) <= Asking.filesize_limit


async def test_a_battle_with_no_table_has_no_replay(club):
    await club.start("whfb", troops(), troops())
    assert (await club.red("battle replay")).refused


def step(game, order):
    before = game.copy()
    play(game, read_move, order)
    return Stretch(game.battle.turn, before, game.copy(), [], [])


def test_a_unit_glides_round_the_bends_of_its_real_path():
    game = begun(troops(), troops(), {**APART, "B1": (60, 40, 180)})
    (scene,) = scenes_of([step(game, "R1 4 then right 90 then 4")])
    places = [frames.figures_at(scene, share, 0)["R1"][0].pose.at for share in (0.25, 0.5, 0.75)]
    assert places == [(20, 22), (20, 24), (22, 24)]


def test_a_long_battle_is_cut_into_few_scenes_that_follow_on_from_each_other():
    game = begun(troops(), troops(), {**APART, "B1": (60, 40, 180)})
    steps = []
    for game.battle.turn in range(1, 2 * MOST_SCENES):
        steps.append(step(game, "R1 left 30 then 1"))
    scenes = scenes_of(steps)
    assert len(scenes) == MOST_SCENES and scenes[-1].after["R1"].pose.x == game.battle.unit("R1").x
    assert all(one.after == other.before for one, other in pairwise(scenes))
