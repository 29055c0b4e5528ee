"""Lists in the layouts that players bring, and the numbers that they leave out."""

import json

import pytest

from tests.club import INPUTS

LISTS = INPUTS / "lists"
EXPECTED = json.loads((LISTS / "expected.json").read_text())
PIKES = "18 Mire Pikes w/ Command - 140\nBog Chief - 80"
MAN = "4 3 3 3 3 1 3 1 7"


async def muster(club, name):
    await club.start(EXPECTED[name]["system"])
    if EXPECTED[name]["given"] == "attach":
        return await club.red("army set", file=(name, (LISTS / name).read_bytes()))
    return await club.red.paste((LISTS / name).read_text(), await club.red("army set"))


def assert_it_is(unit, wanted, reply):
    for key, value in wanted.items():
        if key == "applied":
            assert set(value) <= set(unit["rules"])
            assert not any(rule in line for rule in value for line in unapplied(reply))
        elif key == "not_a_rule":
            assert not any(words in rule for words in value for rule in unit["rules"])
        elif key == "attack_dice":
            assert f"At {value}" in reply
        elif key == "models" and "size" in unit:
            assert unit["size"].endswith(f"({value})") if value > 1 else not unit["size"]
        elif key == "models" and value is None:
            assert key in unit["missing"]
        else:
            assert unit.get("dice", {}).get(key, unit[key]) == (
                value or 0 if key == "points" else value
            )


def unapplied(reply):
    return [line for line in reply.text.splitlines() if line.startswith("I will ask about")]


REFUSED = {
    "kow-split-columns.txt": "columns of that page were copied apart",
    "ohw-other-period.txt": "medieval rules, whose troops are knights, men-at-arms, levy, archers,"
    " skirmishers, warband, cavalry and artillery",
}


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - REFUSED))
async def test_each_sample_list_gives_its_expected_units(club, name):
    said, wanted = await muster(club, name), EXPECTED[name]
    side = (await club.export())["sides"][0]
    for unit, expected in zip(side["units"], wanted["units"], strict=True):
        assert_it_is(unit, expected, said)
        assert bool(unit["missing"]) == ("stats_present" in wanted)
    assert said.text.count("The list gives no") == ("stats_present" in wanted)
    assert side["name"] == wanted.get("army_name", side["name"])
    if "total" in wanted:
        total = wanted["total"] + wanted.get("points_without_a_unit", 0)
        assert said.headline.endswith(f" {total} points")


@pytest.mark.parametrize("name", REFUSED)
async def test_each_sample_that_cannot_be_read_says_why(club, name):
    said = await muster(club, name)
    assert said.refused and REFUSED[name] in said
    assert "nearest" not in said and "another edition" not in said


async def test_the_way_to_add_a_troop_works_as_the_refusal_gives_it(club):
    said = await muster(club, "ohw-other-period.txt")
    key, value = said.text.split("/house-rules set key:")[1].split(".\n")[0].split(" value:")
    await club.referee("house-rules set", key=key, value=value)
    await club.red("battle end", result="draw")
    assert "4 units" in await muster(club, "ohw-other-period.txt")


async def test_a_refused_form_reopens_with_its_text_for_its_own_player_only(club):
    await club.start("ohw-small")
    said = await club.red.paste("2 knights\n3 wizards", await club.red("army set"))
    again = await club.red.tap("Mend it", said)
    assert again.boxes[0]["component"]["value"] == "2 knights\n3 wizards"
    assert "5 units" in await club.red.paste("2 knights\n3 levy", again)
    await club.restart()
    assert "half an hour" in await club.red.tap("Mend it", said)


@pytest.mark.parametrize(
    ("system", "army", "command", "answer", "stat", "value"),
    [
        ("whfb", "18 Pikes - 140", "whfb melee", f"{MAN} light armour", "save", 6),
        ("whfb", "2 units of Pikes", "whfb melee", "Models 12 " + MAN, "models", 12),
        (
            "kow",
            "Pikes Horde - 200",
            "kow melee",
            "Cavalry 8 3+ - 5+ 9 -/15 Elite",
            "type",
            "Cavalry",
        ),
        ("bkc", "1 Sherman", "bkc fire", "20 3/60 4 5+ artillery", "range", 60),
        ("aoa", "20 Pikes", "aoa melee", "morale 8 melee 3 5 - 2 strength 1", "armour", 2),
        ("push", "5 Marines", "push charge", "2 6 1 1 3+ 5+ 3 4+ pistol", "missing", []),
    ],
)
async def test_the_first_fight_asks_in_one_form_and_then_goes_ahead(
    club, system, army, command, answer, stat, value
):
    await club.start(system, army, army)
    before = await club.export()
    form = await club.red(
        command, target="B1", **{"unit" if system == "push" else "attacker": "R1"}
    )
    assert [("R1" in box["label"], "B1" in box["label"]) for box in form.boxes] == [
        (True, False),
        (False, True),
    ]
    assert await club.export() == before
    said = await club.red.paste(answer, form, answer)
    log = (await club.export())["log"]
    assert [entry["command"] for entry in log[-2:]] == ["tap numbers", f"/{command}"]
    assert not log[-2]["throws"] and log[-1]["throws"] and len(said.messages) == 2
    units = await club.units()
    assert units["R1"][stat] == units["B1"][stat] == value
    assert not any(unit["missing"] for unit in units.values())


async def test_typed_numbers_need_no_form(club):
    await club.start("kow", "Pikes Horde - 200", "Axes Troop - 90")
    numbers = {"attacks": 3, "hit": 4, "defence": 4, "nerve": "13/15", "dice": "6 6 6 6 6 6"}
    assert "3 damage" in await club.red("kow melee", attacker="R1", target="B1", **numbers)


async def test_a_bad_answer_changes_nothing_and_can_be_mended(club):
    await club.start("whfb", PIKES, f"20 Axes {MAN}")
    form, before = await club.red("whfb melee", attacker="R1", target="B1"), await club.export()
    for typed in ("4 3 3", "4 3 3 3 - 1 3 1 7", "4 33 3 3 3 1 3 1 7"):
        said = await club.red.paste(typed, form)
        assert said.refused and await club.export() == before
        form = await club.red.tap("Mend it", said)
    assert "against B1" in await club.red.paste(MAN, form)


async def test_a_box_left_empty_is_asked_for_again_and_the_action_still_waits(club):
    await club.start("whfb", PIKES, PIKES)
    form = await club.red("whfb melee", attacker="R1", target="B1")
    said = await club.red.paste(MAN, form, "")
    assert "I need the numbers of B1 Mire Pikes" in said and said.last.ephemeral
    form = await club.red.tap("Give the numbers", said)
    assert "against B1" in await club.red.paste(MAN, form)


async def test_an_action_is_dropped_if_the_battle_has_moved_on_since(club):
    await club.start("whfb", PIKES, f"20 Axes {MAN}")
    form = await club.red("whfb melee", attacker="R1", target="B1")
    await club.blue("unit set", unit="B1", damage=1)
    said = await club.red.paste(MAN, form)
    assert "Numbers noted" in said and "against B1" not in said


async def test_deploying_asks_for_the_whole_army_a_few_at_a_time(club):
    await club.start(
        "whfb", "\n".join(f"10 {name}" for name in ["Axe", "Bow", "Cog", "Dog", "Elk", "Fox"])
    )
    said = await club.red("table deploy")
    form = await club.red.tap("Give the numbers", said)
    said = await club.red.paste(MAN, form, *[MAN] * 4)
    said = await club.red.paste(MAN, await club.red.tap("Give the numbers", said))
    assert said.pictured and all(unit["x"] for unit in (await club.units()).values())


async def test_numbers_are_remembered_in_the_saved_army_and_in_no_other(club):
    await club.start("whfb", "18 Mire Pikes w/ Command - 140\nGiant - 200\nTroll - 50", PIKES)
    await club.red("army save", name="Other")
    await club.red("army set", list=PIKES)
    for player in (club.red, club.blue):
        await player("army save", name="Fen")
    form = await club.red.tap("Red's numbers")
    await club.red.paste(MAN, form, "")
    await club.restart()
    stats = "M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7"
    assert stats in await club.red("army show", name="Fen")
    assert stats not in await club.red("army show", name="Other")
    assert stats not in await club.blue("army show", name="Fen")
    await club.red("army load", name="Fen")
    assert [bool(u["missing"]) for u in (await club.units()).values()] == [False, True, True, True]


async def test_a_bystander_is_not_asked_and_cannot_answer(club):
    await club.start("whfb", PIKES, PIKES)
    assert (await club.bystander("whfb melee", attacker="R1", target="B1", odds=True)).refused
    assert (await club.bystander("unit numbers", unit="R1", numbers=MAN)).refused
    await club.blue("unit numbers", unit="R1", numbers=MAN)
    await club.red("unit set", unit="R2", key="ws", value="5")
    units = await club.units()
    assert units["R1"]["missing"] == [] and len(units["R2"]["missing"]) == 8


async def test_attacks_that_are_dice_are_rolled_unless_they_are_typed(club):
    await club.start("whfb", "7 Gibberers 5 3 0 4 4 1 3 D3 7", f"20 Axes {MAN}")
    said = await club.red("whfb melee", attacker="R1", target="B1")
    assert "(5 in front, D3 each)" in said
    assert "9 attacks" in await club.red("whfb melee", attacker="R1", target="B1", attacks=9)


async def test_a_formation_counts_towards_the_limit_and_is_saved(club):
    await club.start("kow", points=120)
    file = (LISTS / "kow-formation-row.txt").read_bytes()
    said = await club.red("army set", file=("a.txt", file))
    assert "140 points is over the agreed limit of 120" in said.warnings[0]
    await club.red("army save", name="Sworn")
    assert "140 points" in await club.red("army load", name="Sworn")


async def test_saving_with_no_name_never_replaces_a_different_army(club):
    await club.start("ohw-small", "10 levy")
    await club.red("army save")
    assert "as Red." in await club.red("army save")
    await club.red("army set", list="12 archers")
    assert "as Red 2." in await club.red("army save")
    assert "10 units" in await club.red("army show", name="Red")
    assert "in place of" in await club.red("army save", name="red")
    assert "12 units" in await club.red("army show", name="Red")


async def test_house_rules_in_a_code_page_are_read_and_that_is_said(club):
    file = "dice:\n  pogoda: {roll: d6, 1-3: Mgła nad Łodzią, 4-6: Słońce}\n".encode("cp1250")
    assert "Read as Windows-1250" in await club.referee("house-rules upload", file=("a.yaml", file))
    assert "Słońce" in await club.red("roll", expression="pogoda", dice="5")


@pytest.mark.parametrize("mark", ['"', "”", "″", ' "'])
async def test_an_inch_mark_in_a_roll_is_ignored(club, mark):
    assert "3 + 5 = 8" in await club.red("roll", expression=f"2D6{mark}", dice="3 5")
