"""Orders for the GMs, whispers and deadlines."""

from tests.chat.campaigning import pair, posts, ring
from tests.chat.test_privacy import count, on_disk

READERS = ("orders show", "campaign letters", "campaign chronicle", "campaign status")


async def can_read(member, words):
    return words in str([(await member(command)).raw for command in READERS])


async def test_the_gms_read_orders_meant_for_them_and_never_sealed_ones(war):
    form = await war.red("orders seal", gm_only=True)
    assert "Only the GMs read them" in str(form.boxes)
    said = await war.red.paste("March by night", form)
    assert said.messages[0].ephemeral and "to the GMs" in said.messages[0].content
    assert "not even a GM" in str((await war.red("orders seal")).boxes)
    await war.red("orders seal", text="Hold the ford")
    own = await war.red("orders show")
    assert (
        "No GM can read these:\n> Hold the ford" in own and "for the GMs:\n> March by night" in own
    )
    assert "From Ruby:\n> March by night" in await war.referee("orders show")
    assert not await can_read(war.referee, "ford") and not await can_read(war.blue, "night")

    assert "night" not in await war.blue("orders seal", text="Wait")
    files = (await war.blue("campaign export")).last.attachments
    assert "night" not in str([posts(war.news), [await file.read() for file in files]])
    assert not await can_read(war.blue, "night") and await can_read(war.referee, "night")


async def test_a_new_round_begins_a_new_set_of_orders_unless_it_is_taken_back(war):
    await war.red("orders seal", text="March by night", gm_only=True)
    await war.referee("campaign round")
    assert "night" not in await war.referee("orders show")
    await war.referee("campaign round", take_back=True)
    assert "night" in await war.referee("orders show")


async def test_a_whisper_reaches_its_faction_alone_even_if_a_direct_message_fails(war):
    ally = war.member("Ally")
    await ally("campaign join", faction="york")
    assert (await war.red("campaign whisper", text="x", faction="York")).refused
    assert (await war.referee("campaign whisper", text="x")).refused
    war.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    said = await war.referee("campaign whisper", text="@everyone A spy!", faction="YORK")
    assert said.private and "did not reach Ruby." in said
    assert "A spy!" in posts(ally.actor.user.dm_channel)[-1]
    await war.restart()
    await war.blue("campaign join", faction="York")
    assert await can_read(war.red, "A spy!") and not await can_read(war.blue, "spy")


async def test_erasing_a_member_or_a_server_takes_the_letters(war):
    await war.red("orders seal", text="March by night", gm_only=True)
    await war.referee("campaign whisper", text="A spy!", player=war.red.actor)
    await war.referee("campaign whisper", text="Rain", player=war.blue.actor)
    await war.referee("campaign place", name="Towton", owner="Ruby")
    await war.referee("campaign deadline", when="2h")
    assert "whispers" in await war.red("privacy")
    await war.red.tap("Yes", await war.red("privacy", erase="me"))
    assert not any(words in on_disk(war) for words in (b"by night", b"A spy", b"Ruby"))
    assert count(war, "letters") == 1
    await war.referee.tap("Yes", await war.referee("privacy", erase="server"))
    await ring(war, 3)
    assert count(war, "letters") == 0


async def test_a_deadline_reminds_the_missing_and_tells_the_gm_once_each_across_restarts(war):
    assert (await war.red("campaign deadline", when="3 days")).refused
    await war.referee("campaign deadline", when="3 days")
    await war.red("orders seal", text="March", gm_only=True)
    seen = len(posts(war.news))
    for hours in (47, 2, 1, 23, 1):
        await war.restart()
        await ring(war, hours)
    reminder, note = posts(war.news)[seen:]
    assert f"Still waiting for <@{war.blue.id}>:" in reminder
    assert f"has passed.\n<@{war.referee.id}> Still missing: <@{war.blue.id}>." in note
    assert (await war.blue("orders seal", text="Late")).refused
    await war.referee("campaign deadline", when="1h", remind=0)
    assert not (await war.blue("orders seal", text="Late")).refused


async def test_a_deadline_for_battles_calls_whoever_is_up_and_its_note_waits_for_the_news(war):
    await war.red.at(await pair(war))("army set", list="knights")
    await war.referee("campaign deadline", when="10h", awaits="battles")
    await ring(war, 6)
    assert f"Still waiting for <@{war.blue.id}>:" in posts(war.news)[-1]
    war.env.inject_error("POST", f"/channels/{war.news.id}/messages", status=403, code=50013)
    await ring(war, 6)
    assert "could not be posted" in await war.red("campaign status")
    await war.referee("campaign news")
    assert "The deadline for battles has passed" in posts(war.news)[-1]


async def test_four_long_orders_are_revealed_in_full(war):
    players = [war.red, war.blue, war.bystander, war.member("Fourth")]
    for player in players[2:]:
        await player("campaign join")
    for number, player in enumerate(players):
        said = await player("orders seal", text=f"{'word ' * 290}end{number}")
    assert all(f"end{number}" in said for number in range(4))
    assert said.text.count("orders revealed") == 1


async def test_orders_left_sealed_in_an_ended_battle_open_and_new_ones_go_to_the_campaign(war):
    thread = await pair(war)
    await war.red.at(thread)("orders seal", text="Hold the ford")
    await war.red.at(thread)("battle end", result="red")
    assert "Roses" in await war.red.at(thread)("orders seal", text="March on")
    assert (await war.blue.at(thread)("orders reveal")).refused
    said = await war.red.at(thread)("orders reveal")
    assert "Hold the ford" in said and "March on" not in said
