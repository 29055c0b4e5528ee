"""The plan that is put together by taps."""

import pytest

from tests.chat.test_table import place, where
from tests.rules.test_table import KOW_ARMY


def menu(plan, words):
    """The options of the menu whose placeholder holds the words, by their values."""
    found = (each for each in plan.menus if words in each["placeholder"])
    return {option["value"]: option for each in found for option in each["options"]}


@pytest.fixture
async def ohw(club):
    await club.start("ohw-small", "knights, archers, levy", "levy, archers, warband")
    await club.red("terrain add", kind="small hill", place="30,18")
    await place(club, R1=(6, 10, 0), R2=(16, 10, 0), R3=(26, 4, 0))
    await place(club, B1=(6, 20, 180), B2=(16, 23, 180), B3=(30, 33, 180))
    await club.red("battle next", dice="6 1")
    await club.red("battle next")
    return club


@pytest.fixture
async def kow(club):
    await club.start("kow", KOW_ARMY, KOW_ARMY)
    await place(club, R1=(20, 10, 0), R2=(40, 10, 0), R3=(60, 10, 0), R4=(5, 10, 0))
    await place(club, B1=(20, 20, 90), B2=(40, 40, 180), B3=(60, 44, 180), B4=(20, 45, 180))
    await club.red("battle next")
    return club


async def test_a_plan_is_one_private_message_that_changes_nothing_until_it_is_given(ohw):
    before, opened = await ohw.export(), await ohw.red.tap("Move…")
    assert opened.private and opened.pictured and "What next for R1-R3" in opened
    bare_table = await opened.file()
    plan = await ohw.red.pick("R2", opened, "R3")
    assert await plan.file() == bare_table
    plan = await ohw.red.pick("half", plan)
    assert [each.id for each in plan.messages] == [opened.last.id] and plan.private
    assert len(plan.last.attachments) == 1 and await plan.file() != bare_table
    assert "R3 Levy: advance half a move · 3″" in plan and "What next for R1 Knights" in plan
    plan = await ohw.red.pick("R1 charge B1", plan)
    assert await ohw.export() == before

    given = await ohw.red.tap("Give orders", plan)
    tidied, result = given.messages
    assert tidied.id == opened.last.id and not (tidied.components or tidied.attachments)
    assert not result.ephemeral and result.attachments and f"<@{ohw.blue.id}>" in result.content
    assert [await where(ohw, each) for each in ("R1", "R2", "R3")] == [(6, 18), (16, 13), (26, 7)]


async def test_a_whole_army_closes_in_with_three_taps_and_its_shooters_stay_to_shoot(ohw):
    plan = await ohw.red.tap("Close in", await ohw.red.tap("Move…"))
    assert "Left to shoot: R2" in plan
    said = await ohw.red.tap("rest hold", plan)
    assert "R1 Knights charges" in said and "R3 Levy moves 6″" in said and "Blue: move" in said
    assert await where(ohw, "R2") == (16, 10)


async def test_giving_only_some_orders_leaves_the_move_open(ohw):
    plan = await ohw.red.tap("One by one", await ohw.red.tap("Move…"))
    plan = await ohw.red.tap("Advance", await ohw.red.tap("Hold", plan))
    assert "What next for R3 Levy" in plan
    assert "finish moving" in await ohw.red.tap("Give orders", plan)
    assert "What next for R3 Levy" in await ohw.red.tap("Move…")


async def test_a_step_is_taken_back(ohw):
    plan = await ohw.red.pick("R3", await ohw.red.tap("Move…"))
    plan = await ohw.red.tap("Advance", await ohw.red.pick("make for 1", plan))
    plan = await ohw.red.tap("Back", plan)
    assert "make for small hill 1" in plan and "What next for R1-R2" in plan
    await ohw.red.tap("Give orders", plan)
    assert await where(ohw, "R1") == (6, 10) and await where(ohw, "R3") == (27.6, 9.8)


async def test_a_manoeuvre_that_would_do_nothing_is_not_offered(ohw):
    await place(ohw, R3=(26, 1, 0))
    offered = menu(await ohw.red.pick("R3", await ohw.red.tap("Move…")), "Manoeuvre")
    assert "fall back" not in offered and offered["advance"]["description"] == "moves 6″"


async def test_paces_that_would_all_end_in_one_place_are_offered_once(kow):
    await place(kow, B1=(20, 16, 180))
    offered = menu(await kow.red.pick("R1", await kow.red.tap("Move…")), "Manoeuvre")
    assert offered["advance"]["description"].endswith("it must halt 1″ short of B1 Spears")
    assert not {"double", "half"} & set(offered)


async def test_a_line_with_a_horde_is_offered_no_wheel_and_cannot_be_ordered_one(kow):
    plan = await kow.red.tap("Move…")
    assert "wheel 30" not in menu(plan, "Manoeuvre")
    assert "wheel 30" in menu(await kow.red.pick("R1", plan, "R4"), "Manoeuvre")
    typed = await kow.red("table move", orders="R1-R2 wheel right 30", preview=True)
    assert "the line cannot wheel. For R2, a horde" in typed


@pytest.mark.parametrize(("dice", "advice"), [("3 3", "never both"), ("6 6 2", "stop short")])
async def test_a_command_test_says_how_to_move_only_a_unit_that_the_bot_does_not_move(
    kow, dice, advice
):
    assert advice not in await kow.red("kow command", unit="R2", dice=dice)
    await kow.red("table clear")
    assert advice in await kow.red("kow command", unit="R2", dice=dice)


@pytest.mark.parametrize(("system", "deed"), [("bkc", "makes"), ("kow", "charges or makes")])
async def test_the_hint_speaks_of_charging_only_in_a_game_with_charges(club, system, deed):
    await club.start(system)
    await club.red.tap("Sample Red")
    await club.blue.tap("Sample Blue")
    await club.red("table deploy")
    await club.blue("table deploy")
    await club.red.tap("Red first")
    assert f"each {deed} for an enemy" in await club.red.tap("Move…")


async def test_a_move_that_a_road_lengthens_says_so(ohw):
    await ohw.red("terrain add", kind="road", path="26,0 to north")
    offered = menu(await ohw.red.pick("R3", await ohw.red.tap("Move…")), "Manoeuvre")
    assert offered["advance"]["description"] == "moves 9″ by road"
    assert offered["half"]["description"] == "moves 3″"
    assert "moves 9″ by road to 26,13" in await ohw.red("table move", orders="R3 advance")


async def test_the_menu_says_what_slows_a_move(ohw):
    await ohw.red("terrain add", kind="field", place="26,8")
    offered = menu(await ohw.red.pick("R3", await ohw.red.tap("Move…")), "Manoeuvre")
    assert offered["advance"]["description"].endswith("″ through field 2")


async def test_a_charge_shows_the_odds_that_the_fight_then_has(ohw):
    detail = menu(await ohw.red.tap("Move…"), "Charge")["R1 charge B1"]["description"]
    # Knights roll a die plus 2 and are not armoured; levy roll a plain die. 26 and 6 ways in 36.
    assert detail == "Front · 72% to win · 17% to lose"


async def test_a_charge_may_go_round_to_the_flank_by_menu_or_by_typing(ohw):
    await place(ohw, R1=(13, 15, 0), B2=(26, 28, 180))
    typed = await ohw.red("table move", orders="R1 charge B1 in the flank", preview=True)
    plan = await ohw.red.tap("Move…")
    offered = menu(plan, "Charge")
    assert offered["R1 charge B1"]["description"].startswith("Front · 72% to win")
    assert offered["R1 charge B1 flank"]["description"].startswith("Flank · 97% to win")
    plan = await ohw.red.pick("R1 charge B1 flank", plan)
    given = await ohw.red.tap("Give orders", plan)
    assert "Flank or rear" in given and "Flank or rear" in typed


async def test_a_line_is_offered_a_wheel_and_units_that_face_apart_are_not(ohw):
    await place(ohw, R1=(11.5, 10, 0), R3=(26, 4, 90))
    plan = await ohw.red.tap("Move…")
    assert "wheel 30" not in menu(plan, "Manoeuvre")
    plan = await ohw.red.pick("wheel 30", await ohw.red.pick("R1", plan, "R2"))
    await ohw.red.tap("Give orders", plan)
    units = await ohw.units()
    assert units["R1"]["facing"] == units["R2"]["facing"] == 30
    assert units["R1"]["y"] - units["R2"]["y"] == pytest.approx(4.5 / 2, abs=0.05)


async def test_a_kings_of_war_charge_gives_its_side_and_its_chances_to_rout_and_to_obey(kow):
    detail = menu(await kow.red.tap("Move…"), "Charge")["R1 charge B1"]["description"]
    tested = await kow.red("table move", orders="R1 charge B1", dice="3 3")
    odds = await kow.red("kow melee", attacker="R1", odds=True)
    routed = next(line for line in odds.text.splitlines() if "Routed" in line)
    chance = float(next(word for word in routed.split() if word.endswith("%"))[:-1])
    assert detail.startswith(f"Flank · {chance:.0f}% to rout it · about ")
    assert detail.endswith("72% to pass its test") and "needed 8 or less" in tested


async def test_nobody_plans_or_gives_the_other_sides_moves(ohw):
    for member in (ohw.blue, ohw.bystander):
        assert (await member.tap("Move…")).refused
    plan = await ohw.red.tap("Advance", await ohw.red.tap("Move…"))
    await ohw.red("battle leave")
    assert not (await ohw.bystander("battle join", side="red")).refused
    assert "You are watching" in await ohw.red.tap("Give orders", plan)
    assert await where(ohw, "R1") == (6, 10)


async def test_a_plan_that_the_battle_has_overtaken_is_shown_again_and_not_given(ohw):
    plan = await ohw.red.tap("Advance", await ohw.red.pick("R3", await ohw.red.tap("Move…")))
    plan = await ohw.red.pick("R1 charge B1", plan)
    await ohw.blue("unit remove", unit="B1")
    plan = await ohw.red.tap("Give orders", plan)
    assert plan.private and "has changed" in plan and "charge" not in plan
    assert await where(ohw, "R3") == (26, 4)
    await ohw.red.tap("Give orders", plan)
    assert await where(ohw, "R3") == (26, 10) and await where(ohw, "R1") == (6, 10)


async def test_a_second_plan_cannot_move_the_same_units_again(ohw):
    first, second = [await ohw.red.tap("Advance", await ohw.red.tap("Move…")) for _ in range(2)]
    await ohw.red.tap("Give orders", first)
    said = await ohw.red.tap("Give orders", second)
    assert said.private and "out of date" in said and not said.buttons
    assert await where(ohw, "R3") == (26, 10)


async def test_after_a_restart_it_says_that_the_plan_is_lost_and_begins_another(ohw):
    plan = await ohw.red.tap("Advance", await ohw.red.tap("Move…"))
    await ohw.restart()
    plan = await ohw.red.tap("Give orders", plan)
    assert "I restarted" in plan and await where(ohw, "R3") == (26, 4)
    await ohw.red.tap("Give orders", await ohw.red.tap("Advance", plan))
    assert await where(ohw, "R3") == (26, 10)


async def test_a_large_army_plans_one_battle_at_a_time(club):
    army = "Van: 2 levy\nMain: 2 levy\nRear: 2 levy"
    await club.start("ohw-large", army, army)
    await club.referee("table deploy")
    await club.red("battle next", dice="6 1")
    plan = await club.red.tap("Move…")
    assert "What next for R1-R2" in plan
    plan = await club.red.pick("R1", plan, "R3")
    assert "cannot all move at once" in plan
    plan = await club.red.tap("Advance", await club.red.pick("@R5", plan))
    assert plan.buttons == ["Give orders", "Back"]
    assert "R6 Levy 6 moves 6″" in await club.red.tap("Give orders", plan)


async def test_a_hundred_units_are_picked_across_pages_and_fit_one_message(club):
    await club.start("ohw-small", "100 levy", "levy")
    rows = "; ".join(f"R{n + 1}-R{n + 8} at 18,{1 + n * 5 / 16}" for n in range(0, 96, 8))
    await club.referee("table move", orders=f"{rows}; R97-R100 at 18,31; B1 at 2,35")
    await club.red("battle next", dice="6 1")
    await club.red("battle next")
    plan = await club.red.pick("R2", await club.red.tap("Move…"))
    for _ in range(3):
        plan = await club.red.tap("More units", plan)
    plan = await club.red.pick("R100", plan)
    assert "What next for R2 R100?" in plan
    plan = await club.red.pick("fall back", await club.red.tap("Hold", plan))
    assert len(plan.messages) == 1 and "R1 R3-R99: fall back" in plan
    await club.red.tap("Give orders", plan)
    assert await where(club, "R100") == (24.8, 31) and (await where(club, "R99"))[1] < 31
