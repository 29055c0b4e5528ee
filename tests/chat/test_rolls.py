"""Rolls on their own, and what they do to a battle that they are not part of."""

import pytest


async def test_the_verdict_comes_first_then_the_dice_then_the_chance(club):
    said = await club.red("ohw morale", troop="knights", hits=11, dice="2 3 3")
    assert said.text.splitlines() == [
        "❌ Breaks · Knights is removed",
        "3D6: 2 + 3 + 3, +2 knights = 10, needed 11 or more",
        "25.9% chance of this · ✋ hand-rolled",
    ]


@pytest.mark.parametrize(
    ("command", "options", "headline"),
    [
        ("roll", {"expression": "2D6+1", "label": "Luck", "dice": "3 5"}, "🎲 9 · Luck"),
        ("roll", {"expression": "3d6 4+", "dice": "4 1 2"}, "🎲 1 success"),
        (
            "roll",
            {"expression": "scatter", "dice": "90 6"},
            "🎲 Scatters 6″ toward 90° (3 o'clock)",
        ),
        ("roll", {"expression": "scatter", "dice": "hit misfire"}, "🎲 Misfire"),
        ("roll", {"expression": "artillery", "dice": "8"}, "🎲 8″"),
        ("ohw shoot", {"attacker": "archers", "target": "maa", "dice": "5"}, "🏹 3 hits"),
        ("ohw melee", {"attacker": "knights", "target": "levy", "dice": "1 4"}, "🔶 Marker on Kn"),
        (
            "ohw army-morale",
            {"size": "large", "remaining": 1, "elite": 1, "dice": "3 1"},
            "✅ Holds",
        ),
        ("ohw initiative", {"dice": "1 2"}, "🔵 Blue wins"),
        ("ohw random-army", {"points": 13}, "📜 Army"),
    ],
)
async def test_a_roll_needs_no_battle(club, command, options, headline):
    said = await club.red(command, **options)
    assert not said.private and said.headline.startswith(headline)


async def test_odds_are_private_and_record_nothing_whoever_asks(club):
    await club.start("ohw-small", "6 archers", "6 levy")
    await club.red("ohw engage", attacker="R1", target="B1")
    await club.blue("unit set", unit="B1", damage=9, key="marked", value="on")
    before = await club.export()
    for command, options, expected in [
        ("ohw shoot", {"attacker": "R2", "target": "B1", "cover": True}, "3  33.3%"),
        ("ohw melee", {}, "Tie: 11.1%"),
        ("ohw morale", {}, "Holds: 74.1%"),
        ("ohw army-morale", {"remaining": 3, "elite": 1}, "Holds: 75.0%"),
        ("roll", {"expression": "10d6 2+"}, "0  <0.1%"),
    ]:
        for member in (club.red, club.bystander):
            said = await member(command, odds=True, **options)
            assert said.private and expected in said
    assert await club.export() == before


async def test_public_rolls_are_logged_and_private_ones_are_not(club):
    await club.start("ohw-small")
    assert (await club.bystander("roll", expression="d6", label="secret", private=True)).private
    await club.bystander("roll", expression="d6", label="weather")
    log = await club.red("battle log")
    assert "weather" in log and "secret" not in log


async def test_typed_numbers_override_stored_ones(club):
    await club.start("ohw-small", "6 levy", "6 levy")
    await club.red("unit set", unit="R1", damage=18, key="marked", value="yes")
    said = await club.red("ohw morale", unit="R1", hits=5, troop="knights", dice="1 1 1")
    assert "Holds" in said.headline
    assert not (await club.units())["R1"]["marked"]


@pytest.mark.parametrize("dice", ["1 1 1 6", "1 1 1 6 6 6 6", "1 1 1 6 6 7"])
async def test_bad_dice_half_way_through_a_batch_change_nothing(club, dice):
    await club.start("ohw-small", "7 levy", "7 levy")
    for unit in ("R1", "R2"):
        await club.red("unit set", unit=unit, damage=9, key="marked", value="on")
    before = await club.export()
    assert (await club.red("ohw morale", dice=dice)).refused
    assert await club.export() == before


async def test_a_bucket_of_dice_is_tallied_or_attached(club):
    assert "6s ×" in await club.red("roll", expression="1000d6 4+")
    said = await club.red("roll", expression="1000d1000")
    assert (await said.file()).decode().count("×") > 500
