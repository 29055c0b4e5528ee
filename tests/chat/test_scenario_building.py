"""Building a scenario on the table with commands, and giving one to a campaign."""

import pytest
import yaml

from tests.chat.campaigning import pair, posts
from tests.chat.test_privacy import count
from tests.chat.test_scenario_library import GRANARY, exported, upload

ARMY = "2 knights, 3 levy"


async def build(member, *commands):
    for command, options in commands:
        said = await member(f"scenario {command}", **options)
        assert not (said.private or said.warnings), said
    return said


async def test_a_player_builds_saves_and_shares_a_scenario_with_no_managers_rights(club):
    await club.red("battle start", system="ohw-small")
    for side in ("red", "blue"):
        await club.red("army set", list=ARMY, side=side)
    await club.red("terrain add", kind="road", path="0,14 to 36,14")
    await club.red("terrain add", kind="small hill", place="20,22", name="Beacon")
    await build(
        club.red,
        ("terms", {"briefing": "Light *it*, @everyone.", "turns": 5, "ties": "blue"}),
        ("terms", {"chance": True}),
        ("objective", {"name": "Beacon", "worth": 3}),
        ("objective", {"name": "beacon", "scored": "each turn", "turn": 2, "side": "blue"}),
        ("objective", {"name": "Mistake", "at": "3,3"}),
        ("objective", {"name": "mistake", "remove": True}),
        ("reserve", {"units": "B1-B3", "turn": 3, "roll": 4, "edge": "east", "road": True}),
        ("reserve", {"units": "B3", "remove": True}),
        ("hold", {"units": "R3 R4", "until": 3}),
        ("exit", {"side": "red", "edge": "north", "between": "16 to 4", "worth": 2}),
        ("side", {"side": "blue", "zone": "36,26 to 16,36", "aim": "Stop them.", "kills": 1}),
    )
    await club.red("table deploy", side="red")
    built = await club.units()
    assert "Saved Beacon Night" in await club.red("scenario save", name="Beacon Night")

    file = await exported(club.red, "Beacon Night")
    written = yaml.safe_load(file)
    assert written["objectives"] == [
        {"name": "Beacon", "at": [20, 22], "worth": 3, "side": "blue"}
        | {"scored": "each turn", "turn": 2}
    ]
    assert written["blue"]["zone"] == [[16, 26], [36, 36]]
    await upload(club.blue, file)
    other = club.blue.at(club.guild.create_text_channel("other"))
    started = await other("battle start", system="ohw-small", scenario="beacon night")
    for words in (
        "5 turns · 36×36″ · a chance card each turn",
        "a tie goes to Blue",
        "A Beacon: 3 a turn from turn 2, for Blue only",
        "Scores 2 for each unit that leaves by the north edge, between 4 and 16″",
        "R3-R4 cannot move until turn 3, unless attacked",
        "B1-B2 in reserve: on a roll of 4+ each turn from turn 3, by the road on the east edge",
        "Stop them.",
    ):
        assert words in started
    assert "Light \\*it\\*, @\u200beveryone." in started.raw
    red, _ = (await club.export(other))["sides"]
    assert [(u["x"], u["y"]) for u in red["units"]] == [
        (unit["x"], unit["y"]) for name, unit in built.items() if name[0] == "R"
    ]


@pytest.mark.parametrize("system", ["ohw-large", "kow", "whfb", "push", "bkc", "aoa"])
async def test_a_table_of_any_game_saves_and_starts_again_with_its_armies(club, system):
    await club.red("battle start", system=system)
    for colour in ("Red", "Blue"):
        await club.red.tap(f"Sample {colour}")
    await build(club.red, ("reserve", {"units": "B1", "turn": 3}))
    built = {name: (unit["name"], unit["away"]) for name, unit in (await club.units()).items()}
    assert not (await club.red("scenario save", name="Again")).refused
    await club.red("battle end")
    started = await club.red("battle start", system=system, scenario="Again")
    assert "B1 in reserve: on turn 3" in started
    assert built == {name: (u["name"], u["away"]) for name, u in (await club.units()).items()}


async def test_a_bad_command_is_refused_and_changes_nothing(club):
    await club.start("ohw-small", ARMY, ARMY)
    await club.red("scenario reserve", units="R1", turn=4)
    before = await club.state()
    for command, options, words in (
        ("objective", {"name": "Mill"}, "Say where it is"),
        ("objective", {"name": "Mill", "at": "99,1"}, "off a table"),
        ("objective", {"name": "Mill", "at": "the moon"}, "is not a point"),
        ("objective", {"name": "M" * 41, "at": "1,1"}, "40 characters"),
        ("objective", {"name": "Mill", "at": "1,1", "turn": 2}, "scores each turn"),
        ("objective", {"name": "Mill", "remove": True}, "No objective"),
        ("reserve", {"units": "R9"}, "no unit"),
        ("reserve", {"units": "B1"}, "not your side"),
        ("reserve", {"units": "R2", "road": True}, "No road"),
        ("hold", {"units": " , "}, "Name some units"),
        ("exit", {"side": "red"}, "which edge"),
        ("exit", {"side": "red", "edge": "north", "between": "30 to 40"}, "only 36″ long"),
        ("exit", {"side": "red", "edge": "north", "turn": 99}, "never comes"),
        ("side", {"side": "red", "zone": "0,0 to 0,9"}, "two opposite corners"),
        ("side", {"side": "red", "zone": "0,0 to 40,9"}, "runs off"),
        ("side", {"side": "red", "edge": "north"}, "Both sides"),
        ("side", {"side": "red", "start": 3, "wins_at": 2}, "before it began"),
        ("terms", {"turns": 3}, "until turn 4"),
        ("terms", {}, "change nothing"),
        ("bring-on", {}, "no reserves that are due"),
    ):
        said = await club.red(f"scenario {command}", **options)
        assert said.refused and words in said, said
    assert (await club.bystander("scenario terms", turns=9)).refused
    assert await club.state() == before


async def test_saving_again_keeps_the_earlier_scenario_unless_told_to_replace_it(club):
    await club.start("ohw-small", ARMY, ARMY)
    await club.red("scenario save", name="Field")
    await club.red("scenario terms", turns=4)
    assert (await club.red("scenario save", name="field")).refused
    assert "turns: 15" in await exported(club.red, "Field")
    assert (
        b"turns: 15" in await (await club.red("scenario save", name="Field", replace=True)).file()
    )
    assert "turns: 4" in await exported(club.red, "Field")


async def test_undo_takes_back_a_change_but_never_the_scenario_that_was_started(club):
    await upload(club.red)
    await club.red("battle start", system="ohw-small", scenario="The Granary")
    await club.red("scenario objective", name="Barn", remove=True)
    await club.red("battle undo")
    assert (await club.red("battle undo")).refused
    assert "A Barn: ⚪ empty · 2 at the end" in await club.red("battle status")


async def test_a_gm_gives_a_scenario_to_one_battle(war):
    await upload(war.referee)
    thread = await pair(war, place="Towton", scenario="The Granary")
    assert "The flour must not burn." in posts(thread)[0] and "York" in posts(thread)[0]
    export = await war.export(war.red.at(thread))
    assert (export["state"]["turn_limit"], export["terrain"]) == (3, [])
    assert (await war.export(war.red.at(await pair(war))))["state"]["scenario"] is None


async def test_a_place_keeps_its_own_copy_of_a_scenario(war):
    await upload(war.referee)
    await upload(war.referee, GRANARY.replace("[ohw-small]", "[ohw-large]"), name="Large")
    assert "Large" not in await war.referee.offered("campaign place", "scenario")
    for member, name in ((war.referee, "Large"), (war.red, "Two Fords")):
        assert (await member("campaign place", name="Ketter", scenario=name)).refused
    await war.referee("campaign place", name="Towton", remove=True)
    assert "The Granary" in await war.referee("campaign place", name="Ketter", scenario="granary")
    await war.referee("scenario delete", name="The Granary")
    await war.referee("campaign round")
    assert "The flour must not burn." in posts(war.channel.threads[-1])[0]

    await war.referee("campaign settings", key="system", value="kow")
    assert "scenario of Ketter is not for" in await war.referee("campaign round", anyway=True)
    assert count(war, "battles") == 1
    assert (await war.referee("campaign place", name="Ketter", scenario="none")).refused
    await war.referee("campaign place", name="Ketter", scenario="none", region="plains")
    await war.referee("campaign round")
    assert count(war, "battles") == 2
