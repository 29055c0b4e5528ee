import csv
import io
from collections import Counter
from itertools import combinations
from random import Random

import discord
import pytest

from rules.campaign.pairing import pair_everyone
from rules.campaign.state import Campaign, Fixture, Member, Settings
from rules.engine.records import Person
from tests.chat.campaigning import pair, posts


async def test_a_battle_opens_in_a_thread_with_the_campaigns_settings(war):
    await war.referee("campaign settings", key="turn-limit", value="8")
    await war.referee("campaign settings", key="points", value="12")
    thread = await pair(war, place="tow")
    assert "Ruby v Bluebell at Towton" in thread.name and thread.last_message.attachments
    export = await war.export(war.red.at(thread))
    assert (export["state"]["turn_limit"], export["state"]["points"]) == (8, 12)
    assert [side["players"] for side in export["sides"]] == [["Ruby"], ["Bluebell"]]
    assert Counter(piece["kind"] for piece in export["terrain"])["large hill"] >= 2
    assert (await war.bystander.at(thread)("battle join", side="red")).refused
    assert "waiting for" in (status := await war.bystander("campaign status")) and "<t:" in status


async def test_a_place_keeps_its_terrain(war):
    first = war.red.at(await pair(war, place="Towton"))
    await first("terrain add", kind="pond")
    await first("battle end", result="draw")
    second = war.red.at(await pair(war, place="Towton"))
    assert (await war.export(second))["terrain"] == (await war.export(first))["terrain"]
    await war.referee("campaign place", name="Towton", keep_terrain=False)
    third = war.red.at(await pair(war, place="Towton"))
    assert (await war.export(third))["terrain"] != (await war.export(first))["terrain"]


async def test_results_reach_the_news_and_corrections_the_standings(war):
    await war.referee("campaign settings", key="win", value="5")
    thread = await pair(war)
    await war.red.at(thread)("battle end", result="red")
    assert "Ruby (York) beats Bluebell" in posts(war.news)[-1]
    assert "1. Ruby (York) · 5 points" in await war.blue("campaign standings")
    await war.blue.at(thread)("battle undo")
    assert "Reopened" in posts(war.news)[-1]
    assert "5 points" not in await war.blue("campaign standings")
    await war.restart()
    assert (await war.red("campaign result", battle=1, result="red")).refused
    await war.referee("campaign result", battle=1, result="draw")
    assert "Drawn" in posts(war.news)[-1] and "by a GM" in posts(thread)[-1]
    assert (await war.blue("campaign standings")).text.count("· 1 point\n") == 4


async def test_co_gms_and_the_gm_role_correct_only_the_campaigns_battles(war):
    role = war.guild.create_role("Umpires")
    helper, thread = war.member("Helper", role), await pair(war)
    await war.red.at(thread)("army set", list="knights")
    for gm, office in ((helper, {"role": role}), (war.bystander, {"member": war.bystander.actor})):
        assert (await gm.at(thread)("unit set", unit="R1", damage=3)).refused
        assert (await gm("campaign gm", **office)).refused
        await war.referee("campaign gm", **office)
        assert "by a GM" in await gm.at(thread)("unit set", unit="R1", damage=3)
    await war.start("ohw-small", "knights")
    assert (await helper("unit set", unit="R1", damage=3)).refused


async def test_a_replacement_takes_the_live_battles_and_leaves_the_finished(war):
    await war.red.at(await pair(war))("battle end", result="red")
    thread = await pair(war)
    assert (await war.referee("campaign replace", player=war.red.actor, by=war.blue.actor)).refused
    await war.referee("campaign replace", player=war.red.actor, by=war.bystander.actor)
    assert (
        "replaced Ruby" in posts(thread)[-1] and "replaced Ruby with Watcher" in posts(war.news)[-1]
    )
    assert (await war.red.at(thread)("battle end", result="red")).refused
    await war.bystander.at(thread)("battle end", result="red")
    table = await war.red("campaign standings")
    assert (
        "Ruby (York) · 3" in table and "Watcher (York) · 3" in table and "York · 6 points" in table
    )


@pytest.mark.parametrize("size", [2, 4, 5, 6, 9])
def test_rounds_avoid_rematches_and_share_the_byes(size):
    members = [Member(id=n, person=Person(n, str(n)), playing=True) for n in range(1, size + 1)]
    campaign = Campaign(
        guild_id=1, settings=Settings(name="", system="", channel=1, news=1), members=members
    )
    fixtures, byes = [], []
    for _ in range(-(-size // 2)):  # for this long, a round with no rematch always exists
        pairs, bye = pair_everyone(campaign, [(each, None) for each in fixtures], Random(size))
        assert len({player for p in pairs for player in (p.red, p.blue)}) == size - size % 2
        fixtures += [Fixture(number=0, round=0, place="", red=p.red, blue=p.blue) for p in pairs]
        if bye:
            bye.byes += 1
            byes.append(bye.id)
    assert all({a.red, a.blue} != {b.red, b.blue} for a, b in combinations(fixtures, 2))
    assert len(set(byes)) == len(byes)


async def test_a_round_cut_short_by_a_missing_permission_is_taken_up_again(war):
    for name in "CDE":
        await war.member(name)("campaign join")
    war.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    said = await war.referee("campaign round")
    assert "Create Public Threads" in said and "sits this round out" in said
    said = await war.referee("campaign round")
    assert "round 1" in said.headline and len(war.channel.threads) == 2


async def test_news_waits_for_a_channel_and_an_archived_thread_loses_nothing(war):
    thread = await pair(war)
    await war.client.get_channel(war.news.id).delete()
    said = await war.red.at(thread)("battle end", result="blue")
    assert "has been deleted" in said and "/campaign news" in said
    assert "could not be posted" in await war.red("campaign status")
    await war.referee("campaign news", channel=(fresh := war.guild.create_text_channel("fresh")))
    assert "Bluebell (Lancaster) beats" in posts(fresh)[-1]
    war.env.inject_error("POST", f"/channels/{thread.id}/messages", status=400, code=50083)
    assert "is archived" in await war.referee("campaign result", battle=1, result="red")
    assert "1. Ruby (York) · 3" in await war.red("campaign standings")


async def test_a_channel_that_forbids_threads_opens_no_battle(club):
    shut = club.guild.create_text_channel(
        "shut",
        overwrites={
            club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)
        },
    )
    gm = club.referee.at(shut)
    await gm("campaign create", name="Roses", system="kow")
    said = await gm("campaign battle", red=club.red.actor, blue=club.blue.actor)
    assert said.refused and "Create Public Threads" in said
    assert "0 live battles" in await gm("campaign status")


async def test_names_stay_text_in_the_spreadsheets(war):
    await war.member("=1+1")("campaign join", faction="@SUM(A1);=2")
    await war.red("campaign note", text='-1,"quoted"\nline')
    await pair(war)
    files = {
        a.filename: await a.read() for a in (await war.red("campaign export")).last.attachments
    }
    rows = {
        name: list(csv.reader(io.StringIO(body.decode("utf-8-sig"))))
        for name, body in files.items()
    }
    assert ["1", "'=1+1", "'@SUM(A1);=2"] in [row[:3] for row in rows["standings.csv"]]
    assert (
        rows["chronicle.csv"][-1][-1] == '\'-1,"quoted"\nline'
        and rows["battles.csv"][1][8] == "live"
    )
    assert "quoted" in await war.bystander("campaign chronicle")


async def leaks(club, *commands):
    members = (club.blue, club.referee, club.bystander)
    seen = [(await member(command)).raw for member in members for command in commands]
    return "ford" in str(
        [seen, posts(club.channel), await club.blue.offered("orders seal", "campaign")]
    ).replace("You have sealed these orders:\\nHold the ford", "")


async def test_a_battles_orders_stay_sealed_until_both_are_in(club):
    await club.start("kow")
    await club.red("orders seal", text="Hold the ford")
    await club.bystander("battle join", side="red")
    assert not await leaks(club, "orders show", "battle status", "battle log", "battle stats")
    assert "the ford" not in str(await club.export())
    assert b"ford" not in await (await club.blue("battle report")).file()
    assert "ford" in await club.red("orders show") and (await club.blue("orders reveal")).refused
    said = await club.blue("orders seal", text="@everyone charge")
    assert "Hold the ford" in said.last.content and "@everyone" not in said.last.content
    assert (await club.red("battle undo")).refused


async def test_a_campaigns_orders_open_when_all_are_in_or_the_gm_says(war):
    await war.red("orders seal", text="Hold the ford")
    assert not await leaks(war, "orders show", "campaign status", "campaign chronicle")
    assert (await war.blue("orders reveal")).refused and (
        await war.bystander("orders seal", text="x")
    ).refused
    assert "Hold the ford" in await war.referee("orders reveal") and "ford" in posts(war.news)[-1]
    await war.red("orders seal", text="March")
    assert "all are in" in await war.blue("orders seal", text="Wait")
    assert "March" in await war.red("campaign chronicle")


async def test_a_gms_ruling_stands_and_a_change_of_faction_moves_no_points(war):
    loser = war.blue.at(await pair(war))
    assert "Declared by a GM" in await war.referee("campaign result", battle=1, result="red")
    assert (await loser("battle end", result="blue")).refused and (
        await loser("battle undo")
    ).refused
    await war.red("campaign join", faction="Tudor")
    assert (
        "York · 3 points" in (table := await war.red("campaign standings")) and "Tudor · 0" in table
    )


async def test_kept_terrain_is_that_of_the_last_battle_finished(war):
    first = war.red.at(await pair(war, place="Towton"))
    await pair(war, place="Towton")
    await first("terrain add", kind="pond")
    await first("battle end", result="draw")
    third = war.red.at(await pair(war, place="Towton"))
    assert (await war.export(third))["terrain"] == (await war.export(first))["terrain"]
