"""The real cogs and SQLite under SimCord's browser preview, with no token and no network."""

import asyncio
import logging
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import discord

from host.live import OpenBot
from host.settings import CannotStart
from rules import shipped
from rules.words import listed

if TYPE_CHECKING:
    from simcord import Preview

_WELCOME = (
    "Welcome! Tap the newest buttons to play. “Viewing as”, at the top, switches between the"
    " players; the Referee can play both sides. Type / for the commands."
)


def _follow_the_channel(snapshot: Any) -> None:
    """Focus each new message. The preview stops scrolling after a typed command, or 50 messages."""
    window = snapshot._history_window
    newest: dict[str, int] = {}

    def following(page: Any, visible: list[Any]) -> Any:
        if visible and newest.get(page.id) != visible[-1].id:
            newest[page.id] = page.target_id = visible[-1].id
            page.window_end_id = None
        return window(page, visible)

    snapshot._history_window = following


@asynccontextmanager
async def open_demo(open_bot: OpenBot, system: str, port: int | None) -> AsyncIterator["Preview"]:
    # Importing SimCord builds a throwaway client, whose lack of intents discord.py warns of.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    try:
        import simcord  # noqa: PLC0415 - only the demo needs it installed
        from simcord.preview import _snapshot  # noqa: PLC0415
    except ImportError as error:
        raise CannotStart("The demo needs SimCord: pip install -r requirements.txt") from error
    _follow_the_channel(_snapshot)

    # SimCord's ids repeat from run to run, so the database has to be a fresh one.
    with TemporaryDirectory(prefix="wargame-umpire-") as folder:
        async with open_bot(Path(folder) / "demo.db") as client:
            if system not in client.umpire.systems:
                raise CannotStart(f"--system takes {listed(client.umpire.systems, 'or')}.")
            async with simcord.run(client) as env:
                assert client.user is not None
                await client.user.edit(username="Wargame Umpire")
                guild = env.create_guild("Wargame Umpire demo")
                channel = guild.create_text_channel("battlefield")
                managers = guild.create_role(
                    "Referees", permissions=discord.Permissions(manage_guild=True)
                )
                red, blue = (
                    guild.add_member(env.create_user(f"{c} player")) for c in ("Red", "Blue")
                )
                referee = guild.add_member(env.create_user("Referee"), roles=[managers])
                await red.slash(channel, "battle start", system=system, opponent=blue)
                for player, army in zip((red, blue), shipped.sample_armies(system), strict=False):
                    await player.slash(channel, "army load", name=army)
                await red.slash(channel, "battle status")
                await referee.slash(channel, "battle note", text=_WELCOME)
                async with AsyncExitStack() as serving:
                    try:
                        preview = await serving.enter_async_context(
                            env.preview(
                                channel, viewers=[red, blue, referee], layout="channel", port=port
                            )
                        )
                    except simcord.SetupError as error:
                        raise CannotStart(f"The demo cannot start: {error}.") from error
                    yield preview


async def run_demo(open_bot: OpenBot, system: str, port: int | None, browser: bool) -> None:
    async with open_demo(open_bot, system, port) as preview:
        print(f"The demo is at {preview.url}", flush=True)
        print("Press Ctrl-C to leave. Nothing is kept.", flush=True)
        if browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()
