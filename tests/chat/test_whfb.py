from tests.chat.two_players import TwoPlayers
from tests.rules.whfb import troops


async def test_terrain_and_the_end_roll_alone_cost_nothing_in_turns_one_to_five(club):
    await club.red("battle start", system="whfb")
    await club.red("terrain generate", region="standard", scatter=True, dice="hit 2 " * 6)
    assert "🎲 Turn 6 is over" in club.newest.buttons
    assert "Play on" in (await club.red("whfb end-check", dice="3")).headline
    assert club.newest.buttons[0] == "🎲 Turn 7 is over"
    while "Battle ends" not in (await club.red.tap("is over")).headline:
        assert club.interactions < 6
    await club.red.tap("Red won")
    exported = await club.export()
    assert exported["result"]["winner"] == "red" and 7 <= exported["turn"] <= 9


async def test_next_rolls_for_the_end_after_turn_six_and_not_before(club):
    await club.red("battle start", system="whfb")
    await club.red("battle next")
    for _ in range(11):
        assert "D6" not in await club.red.tap("End turn")
    for _ in range(3):
        await club.red("battle next")
    assert "Battle ends" in (await club.red("battle next", dice="4")).headline
    assert (await club.export())["turn"] == 6


async def test_an_attack_shows_each_step(club):
    numbers = {"attacks": 3, "ws": 4, "enemy_ws": 3, "strength": 4, "toughness": 3, "save": 4}
    said = await club.red("whfb melee", dice="3 3 2 3 3 5 4", **numbers)
    assert said.text.splitlines()[:5] == [
        "⚔️ 1 wound",
        "3 attacks",
        "To hit 3+ (WS 4 against 3): 3 3 2 → 2",
        "To wound 3+ (S 4 against T 3): 3 3 → 2",
        "Armour 5+ (4+, −1 for Strength): 5 4 → 1 unsaved",
    ]
    assert "At least one wound: 65.2%" in await club.red("whfb melee", odds=True, **numbers)


async def test_every_test_stands_alone_and_has_odds(club):
    for command, options, odds in [
        ("leadership", {"leadership": 7}, "Passes: 58.3%"),
        ("panic", {"leadership": 8}, "Panics: 27.8%"),
        ("rally", {"leadership": 7, "modifier": 1}, "Rallies: 72.2%"),
        ("break-test", {"leadership": 7, "lost_by": 9}, "Holds: 2.8%"),
        ("combat", {"wounds": 2, "enemy_leadership": 8}, "Holds: 41.7%"),
        ("flee", {"move": 8}, "10.5 on average"),
        ("pursue", {"fled": 12}, "Caught: 2.8%"),
        ("end-check", {"turn": 7}, "Battle ends: 66.7%"),
    ]:
        assert "chance of this" in await club.red(f"whfb {command}", **options)
        said = await club.red(f"whfb {command}", odds=True, **options)
        assert said.private and odds in said


async def test_two_players_fight_the_sample_armies_to_a_verdict_on_points(club):
    await club.start("whfb")
    await TwoPlayers(club, positions=True).fight()
    exported = await club.export()
    kinds = {outcome["type"] for entry in exported["log"] for outcome in entry["outcomes"]}
    assert kinds >= {"whfb.attack", "whfb.fired", "whfb.reaction", "whfb.combat", "whfb.ran"}
    red, blue = (
        sum(unit["points"] for unit in side["units"] if unit["removed"] or unit["fleeing"])
        for side in exported["sides"]
    )
    winner = None if abs(blue - red) < 98 else "red" if blue > red else "blue"
    assert red + blue > 0 and exported["result"]["winner"] == winner


async def test_a_turn_of_three_combats_and_two_volleys_takes_at_most_twelve_interactions(club):
    red, blue = [troops()] * 3 + [troops(more="bows")] * 2, [troops()] * 5
    await club.start("whfb", "; ".join(red), "; ".join(blue))
    places = [
        f"R{n} at {15 * n},20 facing north; B{n} at {15 * n},26 facing south" for n in range(1, 6)
    ]
    await club.referee("table move", orders="; ".join(places))
    await club.red("whfb first", side="red")
    before = club.interactions
    plan = await club.red.tap("Move…")
    charges = next(menu for menu in plan.menus if "Charge" in menu["placeholder"])
    first, *others = (option["value"] for option in charges["options"][:3])
    await club.red.tap("rest hold", await club.red.pick(first, plan, *others))
    await club.blue.tap("B1 holds, B2 holds, B3 holds")
    for words in ("Skip to shooting", "2 at the nearest", "Fight all 3"):
        await club.red.tap(words)
    while "pursue, or stay put" in club.newest:
        await (club.red if "Red: pursue" in club.newest else club.blue).tap("pursue")
    assert "Blue: move" in club.newest and club.interactions - before <= 12


async def test_the_players_may_declare_another_result_in_the_open(club):
    await club.start("whfb")
    await club.red("battle end", result="red")
    assert (await club.bystander("battle end", result="blue")).refused
    said = await club.blue("battle end", result="draw")
    assert "replaces the result" in said.warnings[0]
    await club.red("battle undo")
    assert (await club.export())["result"]["winner"] == "red"


async def test_the_winner_is_named_and_pinged_for_a_pursuit_and_may_decline_it(club):
    pikes = "10 Pikes 4 3 3 3 3 1 3 1 7 100pts"
    await club.start("whfb", pikes, pikes)
    for _ in range(3):
        await club.red("battle next")
    await club.red("whfb melee", attacker="R1", target="B1", dice="1 1 1 1 1")
    said = await club.red("whfb fight", dice="4 4 1 1 1  4 4    6 6  3 3")
    assert f"Blue: pursue, or stay put <@{club.blue.id}>" in said
    assert said.buttons[:2] == ["🎲 B1 pursues R1", "No pursuit"] and "End turn" not in said.buttons
    assert (await club.red("whfb no-pursuit", unit="B1")).refused
    said = await club.blue("whfb no-pursuit")
    assert "No pursuit · B1 Pikes" in said and "Red: end the turn" in said


async def test_characters_join_by_a_menu_and_charges_are_typed_and_answered_with_no_table(club):
    await club.start("whfb", f"{troops()}; Hero 4 5 3 4 4 2 5 3 9 100pts", troops(more="bows"))
    await club.red("whfb first", side="red")
    assert (await club.blue.tap("Characters…")).refused
    assert "R2 Hero joins R1" in await club.red.pick("R2 R1", await club.red.tap("Characters…"))
    said = await club.red.paste("R1 charge B1", await club.red.tap("Charges…"))
    assert f"Blue: answer the charge <@{club.blue.id}>" in said
    assert (await club.red.tap("B1 holds")).refused
    said = await club.blue("whfb react", unit="B1", reaction="hold")
    await club.red.tap("Skip to combat")
    assert "R2 Hero against B1" in await club.blue.tap("Fight the round")


async def test_a_character_goes_into_reserve_with_its_unit(club):
    await club.start("whfb", f"{troops()}; Hero 4 5 3 4 4 2 5 3 9 100pts; {troops()}", troops())
    await club.red("whfb join", character="R2", unit="R1")
    assert not (await club.red("scenario reserve", units="R1", turn=2)).refused
    assert (await club.units())["R2"]["away"] == "joined"
