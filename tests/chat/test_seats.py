import discord
import pytest

CHANGES = [
    ("battle next", {}),
    ("battle undo", {}),
    ("battle end", {}),
    ("battle note", {"text": "hi"}),
    ("battle options", {"key": "points", "value": "9"}),
    ("army set", {"side": "red", "list": "levy"}),
    ("army set", {"side": "red"}),
    ("army load", {"side": "red", "name": "Border Raiders"}),
    ("unit set", {"unit": "R1", "damage": 3}),
    ("unit add", {"unit": "levy", "side": "red"}),
    ("unit remove", {"unit": "R1"}),
    ("ohw initiative", {}),
    ("ohw activate", {"action": "move", "side": "red"}),
    ("ohw shoot", {"attacker": "R1", "target": "B1"}),
    ("ohw engage", {"attacker": "R1", "target": "B1"}),
    ("ohw melee", {}),
    ("ohw morale", {}),
    ("ohw morale", {"unit": "R1"}),
    ("ohw army-morale", {"side": "red"}),
    ("ohw random-army", {"side": "red"}),
    ("ohw play-on", {}),
]


@pytest.fixture
async def battle(club):
    await club.start("ohw-small", "6 archers", "6 levy")


async def test_a_bystander_can_look_and_roll_but_change_nothing(club, battle):
    before = await club.export()
    for command, options in CHANGES:
        said = await club.bystander(command, **options)
        assert said.refused and "watching" in said, command
    assert (await club.bystander.tap("Begin")).refused
    assert await club.export() == before
    assert "R1 Archers 1" in await club.bystander("battle status")
    state = await club.state()
    assert "hit" in await club.bystander("ohw shoot", attacker="archers", target="levy")
    assert await club.state() == state


async def test_nobody_acts_for_the_other_side(club, battle):
    before = await club.export()
    for command, options in CHANGES:
        if {"red", "R1"} & set(options.values()):
            said = await club.blue(command, **options)
            assert said.refused and "not your side" in said, command
    assert await club.export() == before
    await club.red("battle next", dice="6 1")
    assert (await club.blue("battle next")).refused
    assert (await club.blue.tap("Blue first")).refused


async def test_a_referee_acts_for_either_side_in_the_open(club, battle):
    said = await club.referee("unit set", unit="B1", damage=4)
    assert "by a referee" in said and (await club.units())["B1"]["damage"] == 4
    assert (await club.red("battle leave", player=club.blue.actor)).refused
    await club.referee("battle leave", player=club.blue.actor)
    assert "watching" in await club.blue("battle next")


async def test_an_ended_battle_refuses_play_but_takes_notes_and_loose_rolls(club, battle):
    await club.red("battle end", result="blue")
    state = await club.state()
    for command, options in CHANGES:
        if command not in ("battle undo", "battle note"):
            said = await club.red(command, **options)
            assert said.refused and "has ended" in said, command
    assert not (await club.red("battle note", text="Well fought")).private
    assert not (await club.red("ohw shoot", attacker="archers", target="levy")).private
    assert await club.state() == state


async def test_the_starter_runs_both_sides_until_someone_joins(club):
    started = await club.red("battle start", system="ohw-small")
    await club.red("army set", list="6 levy")
    await club.red("army set", list="6 archers")
    assert (await club.units())["B1"]["troop"] == "archers"
    await club.blue.tap("Join", started)
    assert (await club.red("unit remove", unit="B1")).refused
    await club.blue("battle leave")
    assert not (await club.red("unit remove", unit="B1")).private


async def test_players_share_a_side_unless_the_seats_are_closed(club, battle):
    assert (await club.bystander("battle join")).refused
    await club.bystander("battle join", side="blue")
    assert not (await club.bystander("unit remove", unit="B1")).private
    await club.red("battle options", key="open-seats", value="off")
    assert (await club.member("Late")("battle join", side="red")).refused


async def test_next_pings_whoever_is_up_and_nobody_else(club, battle):
    said = await club.red("battle next", dice="1 6")
    assert [user.id for user in said.last.message.mentions] == [club.blue.id]


async def test_a_channel_and_its_thread_are_separate_battles(club, battle):
    assert (await club.blue("battle start", system="ohw-large")).refused
    channel = club.client.get_channel(club.channel.id)
    await channel.create_thread(name="side table", type=discord.ChannelType.public_thread)
    await club.env.settle()
    in_thread = club.blue.at(club.channel.threads[0])
    await in_thread("battle start", system="ohw-large")
    await in_thread("battle end")
    assert (await club.export(in_thread))["system"] == "ohw-large"
    assert (await club.export())["result"] is None


async def test_a_solo_battle_in_a_direct_message(club):
    user = club.red.actor.user
    await user.slash("battle start", system="ohw-small")
    said = club.heard(await user.slash("battle next", dice="6 1"))
    assert "Red wins the initiative" in said and "<@" not in said.raw
