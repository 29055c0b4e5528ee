"""The map, and armies that carry over."""

import sqlite3
from contextlib import closing
from functools import partial
from io import BytesIO
from math import dist

import pytest
from PIL import Image

from render.campaign.map_layout import lay_out
from rules.campaign.state import Place
from tests.chat.campaigning import pair, posts


async def holders(war):
    return (await war.bystander("campaign map")).text.splitlines()[1:]


@pytest.fixture
async def mapped(war):
    await war.referee("campaign settings", key="conquest", value="on")
    await war.referee("campaign place", name="Towton", owner="lancaster")
    await war.referee(
        "campaign place", name="York", region="plains", owner="Ruby", neighbours="tow"
    )
    await war.referee("campaign place", name="Derby", region="plains", owner="Tudor")
    return war


async def test_the_winner_takes_the_place_and_a_correction_gives_it_back(mapped):
    await mapped.red.at(await pair(mapped, place="Towton"))("battle end", result="red")
    assert "York now holds Towton" in posts(mapped.news)[-1]
    assert await holders(mapped) == ["York: Towton · York", "Tudor: Derby"]
    assert "Towton is held by Lancaster" in await mapped.referee(
        "campaign result", battle=1, result="draw"
    )
    assert "Lancaster: Towton" in await holders(mapped)
    picture = Image.open(BytesIO(await (await mapped.red("campaign map")).file()))
    assert picture.width == 1280


async def test_a_round_is_fought_on_the_border_even_if_that_has_seen_the_most_battles(mapped):
    await mapped.referee("campaign place", name="Free", region="plains", neighbours="York")
    for place in ("Towton", "York"):
        await pair(mapped, place=place)
    await mapped.referee("campaign round")
    assert mapped.channel.threads[-1].name.endswith(("at Towton", "at York"))


async def test_a_correction_says_why_it_leaves_the_map_alone(mapped):
    for result in ("red", "blue"):
        await mapped.red.at(await pair(mapped, place="Towton"))("battle end", result=result)
    said = await mapped.referee("campaign result", battle=1, result="draw")
    assert "held by Lancaster, by battle 2" in said
    await mapped.referee("campaign place", name="Towton", owner="Tudor")
    said = await mapped.referee("campaign result", battle=2, result="red")
    assert "held by Tudor, since a GM gave it after this battle" in said


async def test_without_conquest_a_battle_takes_nothing(mapped):
    await mapped.referee("campaign settings", key="conquest", value="off")
    await mapped.red.at(await pair(mapped, place="Towton"))("battle end", result="red")
    assert "Lancaster: Towton" in await holders(mapped)


async def test_neighbours_are_mutual_and_a_bad_one_changes_nothing(mapped):
    place = partial(mapped.referee, "campaign place", name="Towton")
    assert "Next to York and Derby" in await place(neighbours="Derby")
    assert (await place(owner="none", neighbours="-York, Atlantis")).refused
    assert "Held by Lancaster · Next to Derby" in await place(neighbours="-York")
    await mapped.referee("campaign place", name="Derby", remove=True)
    assert "Next to" not in await place()


def test_a_ring_of_places_is_laid_out_with_each_beside_its_neighbours():
    ring = [Place(str(n), "", neighbours=[str((n + 1) % 12), str((n - 1) % 12)]) for n in range(12)]
    spots = lay_out(ring)
    assert len(set(spots)) == 12 and max(map(dist, spots, spots[1:] + spots[:1])) < 1.01


@pytest.fixture
async def bloodied(war):
    """Red has lost R1 to R3, whose recovery dice will be 3, 6 and 1."""
    await war.referee("campaign settings", key="carry-over", value="on")
    thread = await pair(war)
    with closing(sqlite3.connect(war.database)) as db, db:
        db.execute("UPDATE fixtures SET seed = 72")
    await war.red.at(thread)("army set", list="knights, archers, levy, men-at-arms")
    await war.blue.at(thread)("army set", list="2 levy")
    await war.red.at(thread)("unit set", unit="R4", damage=3)
    for unit in ("R1", "R2", "R3"):
        await war.red.at(thread)("unit remove", unit=unit)
    await war.red.at(thread)("battle end", result="red")
    return war


async def red_units(war, thread):
    return (await war.export(war.red.at(thread)))["sides"][0]["units"]


async def test_survivors_the_recovered_and_their_honours_take_the_field_again(bloodied):
    war = bloodied
    assert "Knights recovers (D6: 3, needed 3)" in posts(war.news)[-1]
    assert "Levy is gone for good (D6: 1, needed 3)" in posts(war.news)[-1]
    honour = {"player": war.red.actor, "unit": "men-at", "honour": "Held the *ford*"}
    assert (await war.red("campaign honour", **honour)).refused
    await war.referee("campaign honour", **honour)
    assert (await war.referee("campaign honour", **honour)).refused

    second = await pair(war)
    assert "Ruby brings 3 units from battle 1" in posts(second)[0]
    units = await red_units(war, second)
    assert [(u["name"], u["damage"]) for u in units] == [
        ("Knights", 0),
        ("Archers", 0),
        ("Men-at-arms", 0),
    ]
    assert "Service: 1 battle · 🎖️ Held the *ford*" in await war.blue.at(second)("army show")
    await war.red.at(second)("army set", list="men-at-arms, skirmishers")
    await war.red.at(second)("battle end", result="draw")
    said = await war.blue("campaign army", player=war.red.actor)
    assert (
        "Men-at-arms · 2 battles · 🎖️ Held the *ford*" in said and "Skirmishers · 1 battle" in said
    )


async def test_a_correction_keeps_the_dice_and_changes_the_army(bloodied):
    await bloodied.referee("campaign result", battle=1, result="blue")
    assert "Knights · is gone for good (D6: 3, needed 4)" in await bloodied.red("campaign army")
    assert len(await red_units(bloodied, await pair(bloodied))) == 2


async def test_a_correction_names_what_a_later_battle_already_has_or_lacks(bloodied):
    await pair(bloodied)
    said = await bloodied.referee("campaign result", battle=1, result="draw")
    assert (
        "Battle 2 already has the army of Ruby, which I cannot change: it has Knights, now gone"
        in said
    )
    assert "army of Bluebell" not in said


async def test_a_replacement_takes_over_the_army(bloodied):
    await bloodied.referee(
        "campaign replace", player=bloodied.red.actor, by=bloodied.bystander.actor
    )
    assert "Watcher, after battle 1 · 3 units" in await bloodied.bystander("campaign army")


async def test_a_scenarios_own_army_does_not_take_the_place_of_a_players(bloodied):
    await bloodied.red.at(await pair(bloodied, scenario="Two Fords"))("battle end", result="red")
    assert "after battle 1 · 3 units" in await bloodied.red("campaign army")


async def test_a_replaced_player_who_joins_again_begins_afresh(bloodied):
    war = bloodied
    await war.referee("campaign replace", player=war.red.actor, by=war.bystander.actor)
    await war.red("campaign join")
    assert (await war.red("campaign army")).refused and "3 units" in await war.bystander(
        "campaign army"
    )


async def test_a_player_who_replaces_another_keeps_an_army_of_their_own(bloodied):
    war, newcomer = bloodied, bloodied.member("Newcomer")
    await war.referee("campaign battle", red=newcomer.actor, blue=war.bystander.actor)
    await newcomer.at(war.channel.threads[-1])("army set", list="2 knights")
    await war.referee("campaign result", battle=2, result="red")
    await war.referee("campaign replace", player=newcomer.actor, by=war.red.actor)
    assert "after battle 1 · 3 units" in await war.red("campaign army")


async def test_an_honour_and_a_record_follow_a_units_name_through_any_lists(war):
    await war.referee("campaign settings", key="carry-over", value="on")
    first = war.red.at(await pair(war))
    await first("army set", list="2 knights, levy")
    await war.referee("campaign honour", player=war.red.actor, unit="Knights 1", honour="Bold")
    await first("army set", list="levy, 2 knights")
    await first("battle end", result="draw")
    second = war.red.at(await pair(war))
    for army in ("archers", "knights"):
        await second("army set", list=army)
    assert "Knights · 1 battle · 🎖️ Bold" in await war.red("campaign army")


async def test_an_owner_may_be_a_mention_of_a_player_and_of_nobody_else(mapped):
    place = partial(mapped.referee, "campaign place", name="Derby")
    assert "Held by Lancaster" in await place(owner=f"<@{mapped.blue.id}>")
    assert (await place(owner=f"<@{mapped.bystander.id}>")).refused
