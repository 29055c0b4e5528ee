"""Items, spells and the book's rules, as players meet them."""

from tests.rules.kow import hero, troops

RED = f"{troops('Odd Brew, Lucky Charm')}\n{hero('Fireball (6), Heal (3)')}"
BLUE = troops("lucky charm")
MISS = "1 " * 12


async def at_the_melee(club):
    await club.start("kow", RED, BLUE)
    for _ in range(3):
        await club.red("battle next")
    return await club.red("kow melee", attacker="R1", target="B1", dice=MISS)


async def test_an_unknown_rule_is_asked_about_before_its_first_roll_and_only_once(club):
    asked = await at_the_melee(club)
    assert asked.private and "Odd Brew · R1\n- Lucky Charm · R1 B1" in asked
    assert not (await club.units())["R1"]["fought"]
    said = await club.red.tap("No, carry on", asked)
    assert "Odd Brew changes nothing" in said and "0 damage" in said
    assert "Yours to apply" not in said
    await club.red("battle undo")
    assert "0 damage" in await club.red("kow melee", attacker="R1", target="B1", dice=MISS)
    assert (await club.red.tap("I apply", asked)).refused


async def test_the_form_says_what_each_does_and_a_bad_answer_can_be_mended(club):
    form = await club.red.tap("say how", await at_the_melee(club))
    refused = await club.red.paste("Digging", form, "")
    assert refused.refused and "Odd Brew" in refused
    said = await club.red.paste("Elite", await club.red.tap("Mend it", refused), "mine")
    assert "Odd Brew gives Elite" in said and "Elite re-rolls" in said
    assert "Yours to apply: Lucky Charm" in said


async def test_the_prompt_names_a_rule_of_the_players_own_before_any_roll(club):
    await club.start("kow", troops("Odd Brew = mine"), troops())
    await club.red("battle next")
    said = await club.red("battle next")
    assert "Yours to apply, so type those with /kow melee: R1 Odd Brew" in said


async def test_an_answer_at_the_muster_goes_into_the_saved_army(club):
    await club.start("kow", RED, BLUE)
    await club.red("army save", name="Brewers")
    await club.red.tap(
        "No, carry on", await club.red.tap("Red's items", await club.red("battle status"))
    )
    await club.red("army load", name="Brewers")
    assert (await club.units())["R1"]["rules"] == ["Odd Brew = nothing", "Lucky Charm = nothing"]


async def test_a_spell_is_two_taps_and_only_for_its_own_side(club):
    await club.start("kow", hero("Fireball (6), Heal (3)"), troops())
    await club.red("battle next")
    prompt = await club.red("battle next")
    assert (await club.blue.tap("Cast", prompt)).refused
    assert await club.red.offered("kow cast", "spell", caster="R1") == ["Fireball", "Heal"]
    assert await club.red.offered("kow cast", "target", caster="R1", spell="Fireball") == ["B1"]
    menus = await club.red.tap("Cast", prompt)
    assert [menu["placeholder"] for menu in menus.menus] == ["Fireball (6) · R1 Hero"]
    said = await club.red.pick(menus.menus[0]["options"][0]["value"], menus)
    assert "Fireball (6) on 4+" in said and "Cast…" not in said.buttons


async def test_the_book_is_one_tap_at_set_up_and_takes_away_the_command_tests(club):
    await club.start("kow", troops(), troops())
    assert "rules: house → book" in await club.blue.tap("Play by the book")
    assert "Use the house rules" in club.newest.buttons
    said = await club.red("battle next")
    assert "9" not in said.buttons
    assert "No test needed" in await club.red("kow command", unit="R1")


async def test_rules_gives_a_special_rule_with_its_origin_and_the_servers_figure(club):
    await club.referee("house-rules set", key="kow.special_rules.very inspiring", value="10")
    assert "Base · Very Inspiring does that within 10″." in await club.red(
        "rules", topic="very inspiring"
    )
