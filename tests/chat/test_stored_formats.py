"""What a release stored, and the buttons that it posted, still work."""

import sqlite3
from contextlib import closing

import discord
import pytest

from tests.club import INPUTS, Club


@pytest.mark.parametrize(
    ("code", "button", "damage"),
    [
        ("ohw-small", "u1:1:s8:8.0:next", 16),
        ("ohw-large", "u1:2:s9:9.0:next", 16),
        ("kow", "u1:3:s6:9.3:next", 1),
        ("whfb", "u1:4:s6:8.0:next", 1),
    ],
)
async def test_a_format_1_battle_opens_whole_and_plays_on(tmp_path, code, button, damage):
    path = tmp_path / "umpire.db"
    with closing(sqlite3.connect(path)) as stored:
        stored.executescript((INPUTS / "format-1.sql").read_text("utf-8"))
    async with Club(path) as club:
        with closing(sqlite3.connect(path)) as stored, stored:
            stored.execute("UPDATE battles SET channel_id = -id")
            stored.execute(
                "UPDATE battles SET channel_id = ? WHERE system = ?", (club.channel.id, code)
            )
            for table in ("people", "armies"):
                stored.execute(f"UPDATE {table} SET discord_id = ?", (club.red.id,))
        exported = await club.export()
        assert exported["sides"][1]["units"][0]["damage"] == damage
        assert "Kept since format 1" in await club.red("battle log")
        assert (await club.red("terrain show")).last.attachments

        view = discord.ui.View().add_item(discord.ui.Button(label="Next", custom_id=button))
        view.stop()
        posted = await club.client.get_channel(club.channel.id).send(view=view)
        assert not club.heard(await club.red.actor.click(posted, custom_id=button)).private

        actions = sum(entry["previous"] is not None for entry in exported["log"])
        await club.red("battle undo", steps=actions + 1)
        assert await club.units() == {}
        await club.red("army load", name=f"Saved {code}")
        assert len(await club.units()) == len(exported["sides"][0]["units"])
