import pytest

from rules.house.overrides import HouseRules
from rules.house.values import as_plain
from tests.club import Member


async def rule(club, key, value):
    return await club.referee("house-rules set", key=key, value=value)


async def test_a_number_changes_the_roll_the_odds_and_the_footer_in_this_server_alone(club):
    assert (await club.red("house-rules set", key="kow.command_value", value="7")).refused
    assert "9 → 7" in await rule(club, "KOW.command value", "7")
    await club.restart()
    said = await club.red("kow command", dice="4 4")
    assert "Fails" in said.headline and said.text.endswith("house rules")
    assert (
        "Obeys: 55.6%" in (odds := await club.red("kow command", odds=True))
        and "house rules" in odds
    )
    assert "house rules" not in await club.red("ohw shoot", attacker="archers")
    elsewhere = club.env.create_guild()
    stranger = Member(
        club, elsewhere.add_member(club.env.create_user("S")), elsewhere.create_text_channel("c")
    )
    assert "Obeys" in (await stranger("kow command", dice="4 4")).headline
    await club.referee("house-rules reset")
    assert "house rules" not in await club.red("kow command")


async def test_a_running_battle_keeps_the_rules_that_it_began_with(club):
    await rule(club, "kow.command_value", "7")
    await club.start("kow")
    await rule(club, "kow.command_value", "10")
    assert "needed 7 or less" in (said := await club.red("kow command")) and "house rules" in said
    await club.red("battle end")
    assert "needed 10 or less" in await club.red("kow command")


async def test_new_troops_regions_and_saves_are_offered_and_used(club):
    await rule(club, "ohw.troops.Pikes", "{points: 1, morale: +1, move: 6, melee: 1}")
    await rule(club, "terrain.regions.desert", "{picks: 2, choices: [[[rocky outcrop], 2]]}")
    await rule(club, "bkc.structures.wood.save", "8+")
    assert "pikes" in await club.red.offered("ohw morale", "troop")
    assert "desert" in await club.red.offered("terrain generate", "region")
    said = await club.red("terrain generate", region="desert")
    assert said.text.count("Rocky outcrop") == 2 and "house rules" in said
    assert "needed 8 or more" in await club.red("bkc building", structure="wood")
    assert "Pikes 2" in await club.start("ohw-small", "levy", "2 pikes")


@pytest.mark.parametrize(
    ("key", "value", "told"),
    [
        ("kow.command_value", "99", "a whole number from 0 to 20"),
        ("kow.command_value", "8.5", "a whole number"),
        ("kow.comand_value", "8", "did you mean command_value"),
        ("kow.command_value.x", "8", "has no parts"),
        ("chess.board", "8", "The keys there are"),
        ("kow", "8", "a mapping of"),
        ("ohw.troops.levy.elite", "perhaps", "on or off"),
        ("ohw.troops.pikes", "{points: 1}", "needs morale, move and melee"),
        ("ohw.troops.pikes.points", "1", "needs morale"),
        ("terrain.pond_going", "[wet]", "a list of 6 items, each difficult"),
        ("terrain.regions.moon", "{picks: 1, choices: [[[crater], 1]]}", "unknown kind crater"),
        ("terrain.kinds.bog.sight", "[x](http://a.b)", "not valid YAML"),
        ("terrain.kinds.bog.sight", "**@everyone**", "plain punctuation"),
        ("dice.weather", "{roll: 2d6, 2-6: Rain, 8-12: Sun}", "7, which has no row"),
        ("dice.2d6", "Rain, Sun", "already means some dice"),
    ],
)
async def test_a_mistake_is_named_and_changes_nothing(club, key, value, told):
    said = await rule(club, key, value)
    assert said.refused and told in said
    assert "YAML" in told or key.split(".")[0] in said
    assert "0 changes" in await club.red("house-rules show")


async def test_a_dice_table_rolls_takes_dice_and_has_odds(club):
    await rule(club, "dice.weather", "{roll: 2d6, 2-4: '*Rain*', 5-9: Fog, 10-12: Sun}")
    said = await club.red("roll", expression="Weather", dice="1 2")
    assert said.headline == "🎲 *Rain* · weather" and "16.7%" in said and "house rules" in said
    assert "Fog: 66.7%" in await club.red("roll", expression="weather", odds=True)


async def test_export_and_upload_round_trip_and_a_bad_file_changes_nothing(club):
    await rule(club, "ohw.troops.levy.shooting", "{range: 6, modifier: -3}")
    await rule(club, "ohw.troops.archers.shooting", "null")
    await rule(club, "kow.last_turn_on", "4, 1")
    await rule(club, "dice.loot", "no, 010, Gold")
    shown, file = (
        (await club.red("house-rules show")).text,
        await (await club.red("house-rules export")).file(),
    )
    await club.referee("house-rules reset")
    await club.referee("house-rules upload", file=("rules.yaml", file))
    for bad in (
        b"kow: {turns: 5, turns: 6}",
        b"kow:\n  turns: 5\n  nonsense: 1",
        b"a: &a [*a]",
        b"- 1",
        b"\xff\x00",
    ):
        assert (await club.referee("house-rules upload", file=("rules.yaml", bad))).refused
    assert (await club.red("house-rules show")).text == shown and "5 changes" in shown


async def test_every_shipped_value_can_be_set_to_itself(club):
    rules = await club.client.umpire.house_rules.of(1)

    def as_words(value):
        if isinstance(value, dict | list):
            return (
                {k: as_words(v) for k, v in value.items()}
                if isinstance(value, dict)
                else [*map(as_words, value)]
            )
        return None if value is None else str(value)

    assert rules.changed(as_words(as_plain(dict(rules.shipped)))).overrides == {}
    for game in rules.shipped:
        assert not (await club.red("house-rules show", key=game)).refused


@pytest.mark.parametrize(
    ("key", "value", "told"),
    [
        ("whfb.deployment", "120", "120 deep is more than half of whfb.depth, which is 48"),
        ("whfb.depth", "20", "whfb.deployment: a zone 12 deep"),
        ("aoa.deployment", "25", "half of aoa.depth"),
        ("push.deployment", "100", "half of push.depth"),
        ("bkc.deployment", "100", "half of bkc.depth"),
        ("ohw.small.deployment", "19", "half of ohw.small.depth"),
        ("ohw.large.deployment", "25", "half of ohw.large.depth"),
        ("terrain.deployment", "25", "half of terrain.depth"),
        ("kow.from_centre_line", "24", "leaves no zone"),
    ],
)
async def test_zones_must_fit_their_table(club, key, value, told):
    said = await rule(club, key, value)
    assert said.refused and told in said


async def test_a_stored_zone_that_is_too_deep_still_deploys_and_can_be_mended(club):
    umpire = club.client.umpire
    shipped = (await umpire.house_rules.of(club.guild.id)).shipped
    await umpire.house_rules.replace(club.guild.id, HouseRules(shipped, {"whfb.deployment": 120}))
    await club.restart()
    await club.start("whfb")
    await club.red.tap("Sample Red")
    await club.blue.tap("Sample Blue")
    assert (await club.referee("table deploy")).pictured
    for unit_id, unit in (await club.units()).items():
        assert (unit["y"] < 24) == unit_id.startswith("R")
    assert not (await rule(club, "kow.command_value", "7")).refused
    assert (await rule(club, "whfb.deployment", "119")).refused
    assert "120 → 24" in await rule(club, "whfb.deployment", "24")


@pytest.mark.parametrize(
    ("key", "example"),
    [
        ("whfb.flee_dice", "set key:whfb.flee_dice value:2"),
        ("whfb.fle_dice", "set key:whfb.flee_dice value:2"),
        ("kow.last_turn_on", "show key:kow.last_turn_on"),
        ("dice.weather", "set key:dice.weather value:Rain, Fog, Sun"),
    ],
)
async def test_a_bad_rule_is_shown_an_example_for_its_own_key(club, key, example):
    said = await club.referee("house-rules set", key=key, value="{a: b}")
    assert said.refused and f"Try /house-rules {example}" in said
