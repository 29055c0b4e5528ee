import pytest

from cogs.core import controls


@pytest.fixture
async def begin(club):
    return await club.start("ohw-small", "6 archers", "6 levy")


async def test_two_taps_act_once_and_the_second_is_offered_the_current_buttons(club, begin):
    first = await club.red.tap("Begin", begin)
    before = await club.export()
    second = await club.blue.tap("Begin", begin)
    assert second.private and "already been used" in second
    assert second.buttons == [label for label in first.buttons if "Recap" not in label]
    assert await club.export() == before


async def test_a_button_from_an_earlier_step_says_so_and_the_one_offered_works(club, begin):
    await club.red("battle next", dice="6 1")
    stale = await club.red.tap("Begin", begin)
    assert stale.private and "earlier step" in stale
    assert "goes first" in await club.red.tap("Red first", stale)


async def test_a_button_from_an_earlier_battle_cannot_touch_the_new_one(club, begin):
    await club.red("battle end")
    await club.start("ohw-small")
    before = await club.export()
    for words in ("Begin", "Undo"):
        assert "earlier battle" in await club.red.tap(words, begin)
    assert await club.export() == before


async def test_notes_rolls_and_the_other_sides_muster_leave_a_button_good(club):
    started = await club.start("ohw-small")
    await club.blue("army set", list="6 levy")
    await club.blue("battle note", text="Ready")
    await club.bystander("roll", expression="d6")
    form = await club.red.tap("Muster Red", started)
    assert "6 units" in await club.red.paste("3 knights\n3 levy", form)


async def test_buttons_that_keep_the_step_still_act_only_once(club):
    started = await club.start("ohw-small", blue="6 levy")
    await club.red.tap("Random Red", started)
    state = await club.state()
    assert "already been used" in await club.red.tap("Random Red", started)
    assert await club.state() == state


async def test_an_old_undo_button_cannot_undo_something_newer(club, begin):
    await club.red("unit set", unit="R1", damage=2)
    assert "earlier step" in await club.red.tap("Undo", begin)
    assert (await club.units())["R1"]["damage"] == 2


async def test_buttons_menus_and_forms_work_after_a_restart(club, begin):
    form = await club.blue("army set")
    await club.restart()
    await club.blue.paste("6 warband", form)
    await club.red("battle next", dice="6 1")
    await club.red.tap("Red first")
    await club.restart()
    shooters = await club.red.tap("Shoot…")
    await club.restart()
    targets = await club.red.pick("R2", shooters)
    await club.restart()
    assert "R2 Archers 2 at B3 Warband 3" in await club.red.pick("B3", targets)
    await club.restart()
    assert "already been used" in await club.red.pick("B3", targets)


async def test_menus_reach_every_unit_of_a_huge_army_and_carry_their_switches(club):
    await club.start("ohw-small", "100 levy", "100 warband")
    await club.red("battle next", dice="6 1")
    await club.red("battle next")
    attackers = await club.red.tap("Engage…")
    assert sum(len(menu["options"]) for menu in attackers.menus) == 100
    targets = await club.red.tap("Flank", await club.red.pick("R100", attackers))
    targets = await club.red.tap("I am in cover", targets)
    await club.red.pick("B100", targets)
    await club.red("ohw melee", dice="3 4")
    units = await club.units()
    assert (units["B100"]["damage"], units["R100"]["damage"]) == (6, 3)


async def test_a_menu_shoots_once_and_does_not_outlast_the_turn(club, begin):
    await club.red("battle next", dice="6 1")
    await club.red("battle next")
    await club.red.tap("Red shoots")
    targets = await club.red.pick("R1", await club.red.tap("Shoot…"))
    assert "Blue moves" not in club.newest.buttons
    assert (await club.red.pick("B1", targets)).warnings == []
    assert "already shot" in await club.red.pick("B2", targets)
    assert (await club.units())["B2"]["damage"] == 0
    await club.red("ohw morale")
    assert "earlier step" in await club.red.pick("B2", targets)


async def test_an_unknown_button_gets_an_answer(club, monkeypatch):
    monkeypatch.setattr(controls, "_custom_id", lambda *parts: f"other:{parts[2:]}")
    started = await club.start("ohw-small")
    assert (await club.red.tap("Status", started)).refused
