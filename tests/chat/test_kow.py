import re
import threading

import pytest

from rules.games.kow import combat
from tests.club import INPUTS

PRINTED = (INPUTS / "kow-printed.txt").read_text()


def unordered(said):
    return [option["label"] for menu in said.menus for option in menu["options"]]


@pytest.fixture
async def solo(club):
    await club.red("battle start", system="kow")
    await club.red.paste(PRINTED, await club.red.tap("Muster Red"))
    await club.red("army load", name="Mire Rabble")
    return await club.red.tap("Red first")


async def test_a_command_test_explains_every_modifier(club):
    said = await club.red("kow command", unit="Ironclad", distance=14, c_in_c=False, dice="3 5")
    assert said.text.splitlines() == [
        "❌ Fails · Ironclad must stay put, but may shoot or counter-charge",
        "2D6: 3 + 5 = 8, needed 7 or less (9, −1 for 14″, −1 not the C-in-C)",
        "38.9% chance of this · ✋ hand-rolled",
    ]


async def test_the_bot_rolls_the_blunder_that_the_hand_does_not_reach(club):
    said = await club.red("kow command", dice="6 6", speed=4)
    assert said.headline.startswith("💥 Blunder") and "″" in said.headline
    assert "2 hand-rolled, the rest by me" in said


async def test_a_test_is_one_tap_with_no_roster_and_names_are_learnt(club):
    await club.red("battle start", system="kow")
    await club.red.tap("Red first")
    club.interactions = 0
    for _ in range(3):
        assert "needed 7 or less" in await club.red.tap("7")
    assert club.interactions == 3 and "3 tests so far" in club.newest
    await club.red("kow orders", list="Ironclad 14, **Rangers 26 unseen, Horde 5")
    await club.red.tap("End turn")
    said = await club.red.tap("End turn")
    assert unordered(said) == ["Ironclad", "**Rangers", "Horde"]
    picked = await club.red.pick(said.menus[0]["options"][1]["value"], said)
    said = await club.red.tap("8", picked)
    assert "**Rangers" in said.headline and unordered(said) == ["Ironclad", "Horde"]


async def test_the_panel_takes_a_unit_over_a_restart_and_shows_who_is_unordered(club, solo):
    assert [label[:2] for label in unordered(solo)] == ["R1", "R2", "R3", "R4"]
    before = await club.export()
    picked = await club.red.pick("R2", solo)
    assert picked.text == solo.text and await club.export() == before
    await club.restart()
    said = await club.red.tap("6", picked)
    assert "R2 Pike Levy 2" in said.headline and "needed 6 or less" in said
    assert "Unordered: R1 Pike Levy 1 · R3 Household Lancers · R4" in said
    assert "already been used" in await club.red.tap("6", picked)
    assert "had its order" in await club.red.tap("7", picked)
    assert (await club.bystander.pick("R1", said)).refused
    assert (await club.bystander.tap("7", said)).refused


async def test_a_mistaken_number_is_mended_with_the_same_dice(club, solo):
    first = await club.red.tap("9", await club.red.pick("R1", solo))
    await club.red.tap("Undo")
    again = await club.red("kow command", unit="R1", distance=30)
    assert re.search(r"2D6: [^,]+", first.text)[0] in again and "same dice" in again


async def test_the_panel_is_the_active_sides_and_the_other_is_pinged_for_theirs(club):
    await club.start("kow")
    await club.red("battle next")
    assert (await club.blue.tap("7")).refused
    assert "Out of phase" in (await club.blue("kow command")).warnings[0]
    said = await club.red.tap("End turn")
    assert [user.id for user in said.last.message.mentions] == [club.blue.id]


async def test_a_hundred_units_fit_the_panel_and_one_list_of_orders(club):
    await club.start("kow")
    sheet = "Name,Sp,Me,De,At,Ne,Qty\nMob,5,5,3,10,9/11,100"
    await club.red("army set", file=("a.csv", sheet.encode()))
    await club.red("battle next")
    said = await club.red("kow orders", list=", ".join(f"R{n} 5" for n in range(1, 61)))
    assert unordered(said)[-1] == "R100 Mob 100"
    assert "R60 Mob 60" in (await said.file()).decode()


async def test_odds_give_the_verdicts_and_a_chart_off_the_event_loop(club, monkeypatch):
    threads, chances = [], combat.damage_chances
    monkeypatch.setattr(
        combat,
        "damage_chances",
        lambda a: threads.append(threading.current_thread()) or chances(a),
    )
    said = await club.red("kow melee", attacks=12, hit=4, defence=4, nerve="13/15", odds=True)
    assert said.private and "Steady: 80.3%\nWavering: 13.9%\nRouted: 5.8%" in said
    assert "3  25.8% ████████████" in said
    said = await club.red("kow shoot", attacks=200, hit=4, defence=4, rules="blast D6")
    assert len(said.messages) == 1 and "chance of this" in said
    assert len(threads) == 2 and threading.main_thread() not in threads


async def test_inspiration_is_ticked_before_the_batch(club, solo):
    assert "no shot left to take" in await club.red("battle next")
    await club.red("unit set", unit="lancers", key="item", value="Lucky Charm = mine")
    said = await club.red(
        "kow melee", attacker="lancers", target="mudlarks", attacks=1, damage=20, dice="6 6"
    )
    assert "Yours to apply: Lucky Charm" in said and "disordered" in said
    assert "Inspired" in await club.red.pick("B2", said)
    said = await club.red("battle next", dice="6 5 1 1")
    assert said.headline.startswith("✅ Steady") and "rolled again" in said


async def test_a_saved_army_keeps_its_command_and_loses_its_wounds(club, solo):
    await club.red("unit set", unit="R3", damage=3, key="c-in-c", value="on")
    await club.red("unit set", unit="R3", key="wavering", value="on")
    await club.red("army save", name="Lords", side="red")
    await club.red("army load", name="Lords", side="blue")
    unit = (await club.units())["B3"]
    assert (unit["c_in_c"], unit["wavering"], unit["damage"]) == (True, False, 0)


async def test_every_field_of_a_unit_can_be_corrected_and_stored(club, solo):
    values = {"melee": "-", "ranged": "5+", "defence": "2", "nerve": "-/9", "rules": "CS 2, Dig"}
    for key, value in (values | {"erratic": "on", "type": "War Engine"}).items():
        assert not (await club.red("unit set", unit="R1", key=key, value=value)).private
        assert (await club.red("unit set", unit="R1", key="nerve", value=key)).refused
    said = await club.red("army show", side="red")
    assert "Sp 5 Me - Ra 5+ De 2+ At 15 Ne -/9\nCS 2\nI will ask about: Dig" in said


async def test_another_games_tests_stand_alone_in_this_battle(club, solo):
    state = await club.state()
    assert "Holds" in await club.red("ohw morale", troop="levy", hits=1)
    assert (await club.red("ohw engage", attacker="R1", target="B1")).refused
    assert await club.state() == state


async def test_the_contact_and_horde_rules_are_shown_where_they_bite(club, solo):
    assert "do not align" in solo
    assert "never both" in await club.red("kow command", unit="R2", dice="2 2")
    assert "never both" not in await club.red("kow command", unit="R1", dice="2 2")
    assert "Hordes" in (await club.red("rules", topic="horde")).headline
    said = await club.red("rules", topic="contact")
    assert "Contact" in said.headline and "9" in said.buttons


async def test_a_whole_solo_game_by_taps(club, solo):
    player = club.red
    await player("unit set", unit="lancers", key="item", value="Lucky Charm = nothing")
    while "Export" not in (said := club.newest).buttons:
        assert club.interactions < 800
        tool = next((label for label in said.buttons if label.endswith("…")), None)
        if "9" in said.buttons and said.menus:
            await player.tap("8", await player.pick(said.menus[0]["options"][0]["value"], said))
        elif tool and "damage" not in said.headline:
            menu = await player.tap(tool)
            if not menu.buttons and tool != "Cast…":
                menu = await player.pick(menu.menus[0]["options"][0]["value"], menu)
            await player.pick(menu.menus[0]["options"][0]["value"], menu)
        else:
            onward = ("Shooting", "Melee", "Nerve", "End turn")
            await player.tap(next(b for b in said.buttons if any(word in b for word in onward)))
        assert club.newest is not said
    exported = await club.export()
    checks = [o for e in exported["log"] for o in e["outcomes"] if o["type"] == "kow.end-check"]
    assert [check["turn"] for check in checks] == list(range(7, exported["turn"] + 1))
    assert [check["last"] for check in checks].index(True) == len(checks) - 1
    red, blue = (sum(u["points"] for u in s["units"] if u["removed"]) for s in exported["sides"])
    assert red + blue > 0
    lead = blue - red
    assert exported["result"]["winner"] == (
        None if abs(lead) < 100 else "red" if lead > 0 else "blue"
    )


async def test_a_game_with_no_rosters_ends_by_asking_who_won(club):
    await club.red("battle start", system="kow")
    assert "Last turn" in (await club.red("kow end-check", turn=12)).headline
    await club.red.tap("End turn")
    await club.red.tap("End turn")
    await club.red.tap("Blue won")
    exported = await club.export()
    assert (exported["turn"], exported["result"]["winner"]) == (12, "blue")


async def test_a_used_target_menu_does_not_shoot_again(club):
    bows = "2x Bows 5 5+ 4+ 3+ 8 10/12 100"
    await club.start("kow", bows, bows)
    for _ in range(2):
        await club.red("battle next")
    targets = await club.red.pick("R1", await club.red.tap("Shoot…"))
    assert "R1 Bows 1 at B1 Bows 1" in await club.red.pick("B1", targets)
    state = await club.state()
    again = await club.red.pick("B2", targets)
    assert again.refused and "already shot" in again and await club.state() == state
