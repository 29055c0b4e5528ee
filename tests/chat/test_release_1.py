"""The first release's commands, battles and posted controls all still work.

This reaches the bot only as Discord does, so that it holds however the code is arranged.
"""

import json
import lzma
import sqlite3
from contextlib import asynccontextmanager, closing
from functools import partial

import discord
import pytest
import pytest_asyncio

import bot
from tests.club import INPUTS, Club

RELEASE = INPUTS / "release-1"
COMMANDS = json.loads((RELEASE / "command-tree.json").read_bytes())
BATTLES = json.loads((RELEASE / "battles.json").read_bytes())
CONTROLS = json.loads((RELEASE / "controls.json").read_bytes())
ERASERS = [name for name, control in CONTROLS.items() if "erases" in control]
GROUPED = (discord.AppCommandOptionType.subcommand, discord.AppCommandOptionType.subcommand_group)

on_the_shared_server = pytest.mark.asyncio(loop_scope="module")


def commands_in(payloads, group=""):
    """Each command's full name and its options, as Discord is told them."""
    for payload in payloads:
        name, options = group + payload["name"], payload.get("options", [])
        if any(discord.AppCommandOptionType(option["type"]) in GROUPED for option in options):
            yield from commands_in(options, f"{name} ")
        else:
            yield name, options


def narrowings(then, now):
    """The ways in which an option turns away something that it took in the release."""
    if now["type"] != then["type"]:
        yield "has another type"
    if now.get("required") and not then.get("required"):
        yield "has become required"
    for key in ("choices", "channel_types"):
        took, takes = (
            {each["value"] if key == "choices" else each for each in option.get(key, ())}
            for option in (then, now)
        )
        if takes and not (took and took <= takes):
            yield f"has fewer {key}"
    for key in ("min_value", "min_length"):
        if key in now and not (key in then and now[key] <= then[key]):
            yield f"has a higher {key}"
    for key in ("max_value", "max_length"):
        if key in now and not (key in then and now[key] >= then[key]):
            yield f"has a lower {key}"


def breaks(released, options):
    then, now = ({option["name"]: option for option in each} for each in (released, options))
    for name, option in then.items():
        for fault in narrowings(option, now[name]) if name in now else ["is gone"]:
            yield f"{name} {fault}"
    for name, option in now.items():
        if name not in then and option.get("required"):
            yield f"{name} is new and required"
    if [name for name in now if name in then] != [name for name in then if name in now]:
        yield "the options are in another order"


async def test_every_released_command_takes_all_that_it_took(tmp_path):
    async with bot.open_bot(tmp_path / "umpire.db") as client:
        now = dict(commands_in(each.to_dict(client.tree) for each in client.tree.get_commands()))
    faults = [
        f"/{name}: {fault}"
        for name, released in COMMANDS.items()
        for fault in (breaks(released, now[name]) if name in now else ["is gone"])
    ]
    assert not faults, "\n".join(faults)


def sql(club, statement, *values):
    with closing(sqlite3.connect(club.database)) as database, database:
        database.execute("PRAGMA synchronous = OFF")
        return database.execute(statement, values).fetchall()


def players(club):
    return {"Ruby": club.red, "Bluebell": club.blue, "Referee": club.referee}


async def add_form_command(club):
    """Only an interaction can be answered with a form, so a command shows the released ones."""

    @club.client.tree.command(name="released-form", description="Show a form with this id")
    async def show(interaction: discord.Interaction, custom_id: str, field: str) -> None:
        form = discord.ui.Modal(title="Released", custom_id=custom_id)
        form.add_item(
            discord.ui.Label(text="Text", component=discord.ui.TextInput(custom_id=field))
        )
        form.stop()
        await interaction.response.send_modal(form)

    await club.client.tree.sync()


@asynccontextmanager
async def released_server(folder):
    """The stored server, with its ids changed to those of this one."""
    path = folder / "umpire.db"
    path.write_bytes(lzma.decompress((RELEASE / "umpire.sqlite.xz").read_bytes()))
    async with Club(path) as club:
        for table in ("battles", "people", "campaigns", "house_rules"):
            sql(club, f"UPDATE {table} SET guild_id = ?", club.guild.id)
        sql(club, "UPDATE people SET discord_id = -discord_id")  # SimCord may reuse one
        for name, member in players(club).items():
            sql(club, "UPDATE people SET discord_id = ? WHERE name = ?", member.id, name)
        await add_form_command(club)
        yield club


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def server(tmp_path_factory):
    """One bot serves every test, since each has stored battles of its own."""
    async with released_server(tmp_path_factory.mktemp("release-1")) as club:
        yield club


def enter(club, channel):
    """Puts a stored channel's battles in the club's channel, in place of any that were there."""
    sql(club, "UPDATE battles SET channel_id = -id WHERE channel_id = ?", club.channel.id)
    sql(club, "UPDATE battles SET channel_id = ? WHERE channel_id = ?", club.channel.id, channel)


async def use(club, control):
    """Posts the control as the release did, and has its player use it."""
    actor, custom_id = players(club)[control["by"]].actor, control["custom_id"]
    if control["kind"] == "form":
        (field,) = control["fields"]
        form = await actor.slash(club.channel, "released-form", custom_id=custom_id, field=field)
        return club.heard(await actor.submit_modal(form, control["fields"]))
    if control["kind"] == "menu":
        values = control["values"]
        options = [discord.SelectOption(label=value) for value in values or ["unpicked"]]
        item = discord.ui.Select(
            custom_id=custom_id, options=options, min_values=0, max_values=len(options)
        )
    else:
        item = discord.ui.Button(label="Released", custom_id=custom_id)
    view = discord.ui.View().add_item(item)
    view.stop()
    posted = await club.client.get_channel(club.channel.id).send(control.get("message"), view=view)
    if control["kind"] == "menu":
        return club.heard(await actor.select(posted, control["values"], custom_id=custom_id))
    return club.heard(await actor.click(posted, custom_id=custom_id))


def journal_length(club):
    count = "SELECT count(*) FROM entries JOIN battles ON id = battle_id WHERE channel_id = ?"
    return sql(club, count, club.channel.id)[0][0]


async def assert_it_does_its_job(club, control):
    enter(club, control["channel"])
    club.rng.seed(1)
    before, did = journal_length(club), control["did"]
    said = await use(club, control)

    assert not said.refused, said
    assert "I do not know that button" not in said and "That button" not in said, said
    if did["private"] or did["stored"]:  # the rest may redraw the message that was tapped
        assert said.private == did["private"], said
    assert bool(said.result.modal) == did["form"], said
    assert (journal_length(club) > before) == did["stored"], said
    if did["outcomes"]:
        entries = (await club.export())["log"][before:]
        tags = [outcome["type"] for entry in entries for outcome in entry["outcomes"]]
        assert did["outcomes"][0] in tags, said
    if not did["stored"]:
        assert said.menus or not did["menu"], said
        assert said.menus or said.buttons or not did["buttons"], said
        assert said.pictured or not did["file"], said
    assert did.get("says", "") in said


@on_the_shared_server
@pytest.mark.parametrize("name", [name for name in CONTROLS if name not in ERASERS])
async def test_a_released_control_does_its_job(server, name):
    await assert_it_does_its_job(server, CONTROLS[name])


@pytest.mark.parametrize("name", ERASERS)
async def test_a_released_erase_button_erases(tmp_path, name):
    control, named = CONTROLS[name], "SELECT id FROM people WHERE name = ?"
    async with released_server(tmp_path) as club:
        assert sql(club, named, control["erases"])
        await assert_it_does_its_job(club, control)
        assert not sql(club, named, control["erases"])


@on_the_shared_server
@pytest.mark.parametrize("name", BATTLES)
async def test_a_released_battle_shows_its_status_and_exports_its_units(server, name):
    stored = BATTLES[name]
    enter(server, stored["channel"])
    status = await server.red("battle status")
    assert status.buttons and not status.refused, status

    export = await server.export()
    assert (export["system"], export["turn"]) == (stored["system"], stored["turn"])
    assert [side["players"] for side in export["sides"]] == [["Ruby"], ["Bluebell"]]
    assert [piece["kind"] for piece in export["terrain"]] == stored["terrain"]
    units = [unit for side in export["sides"] for unit in side["units"]]
    keys = ("id", "name", "damage", "removed", "x", "y")
    assert [{key: unit.get(key) for key in keys} for unit in units] == stored["units"]

    if name.endswith("placed"):
        assert (await (await server.red("battle replay")).file()).startswith(b"GIF89a")
        assert b"The deployment" in await (await server.red("battle report")).file()
        assert (await server.blue("battle recap")).pictured


@on_the_shared_server
async def test_the_released_campaign_keeps_its_players_and_chronicle(server):
    standings = await server.red("campaign standings", campaign="Roses")
    assert "York" in standings and "Lancaster" in standings
    assert "Winter 12" in await server.red("campaign chronicle", campaign="Roses")


async def test_the_released_campaign_takes_up_the_map_letters_deadlines_and_armies(tmp_path):
    async with released_server(tmp_path) as club:
        gm = partial(club.referee, campaign="Roses")
        await gm("campaign news", channel=club.channel)
        for key in ("conquest", "carry-over"):
            await gm("campaign settings", key=key, value="on")
        await gm("campaign result", battle=1, result="red")
        await gm("campaign place", name="Ludlow", region="hills", owner="York")
        assert (await gm("campaign map")).pictured
        assert "Knights · 1 battle" in await club.red("campaign army", campaign="Roses")
        assert "are due" in await gm("campaign deadline", when="2 days")
        await club.red("orders seal", text="By night", gm_only=True, campaign="Roses")
        assert "By night" in await gm("orders show")
        assert not sql(club, "PRAGMA foreign_key_check") and all(
            seed for (seed,) in sql(club, "SELECT seed FROM fixtures")
        )


async def test_a_replacement_that_the_release_made_is_known_after_the_upgrade(tmp_path):
    path = tmp_path / "umpire.db"
    path.write_bytes(lzma.decompress((RELEASE / "umpire.sqlite.xz").read_bytes()))
    with closing(sqlite3.connect(path)) as database, database:
        ((campaign, red, blue, last),) = database.execute(
            "SELECT campaign_id, red, blue, max(number) FROM fixtures"
        )
        row = (campaign, red, blue, 2**40)
        database.execute(
            "INSERT INTO chronicle VALUES (NULL, ?, ?, ?, ?, 0, 'replaced', '', 0)", row
        )
    async with bot.open_bot(path):
        pass
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT * FROM successions").fetchall()[-1] == (
            campaign,
            red,
            blue,
            last,
        )
