"""Byes, tiebreaks, taking a round back, and who may change a result."""

import pytest

from rules.campaign.standings import of_players
from rules.campaign.state import Campaign, Fixture, Member, Settings
from rules.engine.records import Person
from rules.model.battle import Result
from tests.chat.campaigning import pair, posts


async def test_the_bye_goes_to_the_lowest_placed_who_has_had_none_and_can_score(war):
    await war.red.at(await pair(war))("battle end", result="red")
    await war.bystander("campaign join")
    await war.referee("campaign settings", key="bye", value="2")
    said = await war.referee("campaign round")
    assert "Bluebell (Lancaster) sits this round out, for 2 points" in said
    await war.referee("campaign result", battle=2, result="draw")
    assert "Bluebell (Lancaster) · 2 points\n0 won, 0 drawn, 1 lost, 1 bye" in await war.red(
        "campaign standings"
    )
    assert "Watcher sits this round out" in await war.referee("campaign round")


@pytest.mark.parametrize(
    ("wins", "order"),
    [
        ("BA AC DB", "DBAC"),  # of three on 3 points, B beat A, and D beat B and has no loss
        ("AC BD CE", "ABCDE"),  # A and B are level, until their opponents' points are counted
    ],
)
def test_equal_points_are_parted(wins, order):
    members = [Member(id=ord(n), person=Person(ord(n), n), playing=True) for n in sorted(order)]
    settings = Settings(name="", system="", channel=1, news=1)
    results = [
        (Fixture(number=0, round=0, place="", red=ord(a), blue=ord(b)), Result("red", "victory"))
        for a, b in wins.split()
    ]
    table = of_players(Campaign(guild_id=1, settings=settings, members=members), results)
    assert [(r.rank, r.name) for r in table[:3]] == list(enumerate(order[:3], 1))


async def test_a_second_round_is_asked_about_while_the_first_is_live(war):
    await war.referee("campaign round")
    asked = await war.referee("campaign round")
    assert asked.private and len(war.channel.threads) == 1
    assert "round 2" in (await war.referee.tap("anyway", asked)).headline
    assert (await war.referee.tap("anyway", asked)).refused and len(war.channel.threads) == 2


async def test_a_round_is_taken_back_with_its_bye_until_a_battle_has_begun(war):
    await war.bystander("campaign join")
    before = (await war.red("campaign standings")).text
    paired = await war.referee("campaign round")
    thread = war.referee.at(war.channel.threads[-1])
    await thread("army set", side="red", list="2 knights")
    assert (await war.red.tap("Take it back", paired)).refused
    await war.restart()
    assert "1 battle called off" in await war.referee.tap("Take it back", paired)
    assert (await war.red("campaign standings")).text == before
    assert "0 live battles, 0 over" in await war.red("campaign status")
    assert "called off" in posts(thread.channel)[-1] and "taken round 1 back" in posts(war.news)[-1]
    assert "2 units" in await thread("army save", side="red", name="Kept")

    assert "round 1" in (await war.referee("campaign round")).headline
    thread = war.referee.at(war.channel.threads[-1])
    for side in ("red", "blue"):
        await thread("army set", side=side, list="knights")
    await thread("battle next")
    said = await war.referee("campaign round", take_back=True)
    assert said.refused and "Battle 1 has begun" in said


async def test_finished_battles_are_listed_offered_and_known_by_their_campaign_number(war):
    await war.red.at(await pair(war, place="Towton"))("battle end", result="red")
    second = war.red.at(await pair(war))
    assert "Battle 2" in await second("battle status")
    assert "Ruby (York) beats Bluebell (Lancaster)\nBattle 1 at Towton" in await war.blue(
        "campaign battles"
    )
    assert "1. 🏆 Ruby (York) beats" in await war.blue("campaign status")
    assert await war.referee.offered("campaign result", "battle") == [2, 1]


async def test_the_news_names_who_changed_a_result_and_only_a_gm_changes_an_earlier_rounds(war):
    await war.referee("campaign round")
    loser = war.blue.at(war.channel.threads[-1])
    await loser("battle end", result="draw")
    await loser("battle end", result="red")
    assert "Bluebell changed the earlier result" in posts(war.news)[-1]
    await war.referee("campaign round")
    assert (await loser("battle end", result="blue")).refused and (
        await loser("battle undo")
    ).refused
    assert not (await war.referee.at(loser.channel)("battle undo")).refused


async def test_a_result_given_in_the_news_channel_shows_there_once(war):
    await pair(war)
    await war.referee.at(war.news)("campaign result", battle=1, result="red")
    assert sum("beats" in text for text in posts(war.news)) == 1


async def test_a_battle_reopened_after_a_replacement_goes_to_the_newcomer(war):
    thread = await pair(war)
    await war.red.at(thread)("battle end", result="red")
    await war.referee("campaign replace", player=war.red.actor, by=war.bystander.actor)
    await war.blue.at(thread).tap("Undo", await war.blue.at(thread)("battle status"))
    assert [s["players"] for s in (await war.export(war.blue.at(thread)))["sides"]] == [
        ["Watcher"],
        ["Bluebell"],
    ]
    assert (await war.red.at(thread)("battle end", result="red")).refused


async def test_kept_terrain_keeps_a_buildings_name_and_stone(war):
    await war.referee("campaign settings", key="system", value="bkc")
    first = war.red.at(await pair(war, place="Towton"))
    await first("terrain add", kind="building")
    number = (await war.export(first))["terrain"][-1]["number"]
    await first("bkc add-building", name="Church", structure="stone", piece=str(number))
    await first("battle end", result="draw")
    buildings = (await war.export(war.red.at(await pair(war, place="Towton"))))["state"][
        "buildings"
    ]
    assert ("Church", "stone") in [(each["name"], each["structure"]) for each in buildings]


async def test_taking_back_spares_a_single_battle_a_deadline_and_the_next_pairing(war):
    await war.referee("campaign deadline", when="5 days")
    paired = await war.referee("campaign round")
    await pair(war)
    assert "1 battle called off" in await war.referee.tap("Take it back", paired)
    status = await war.red("campaign status")
    assert "1 live battle" in status and "Orders are due" in status
    await war.referee("campaign round")
    assert (await war.referee.tap("Take it back", paired)).refused
