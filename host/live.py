"""Running the bot on Discord."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from time import time

import aiohttp
import discord

from cogs.alarms import ring_alarms
from cogs.core import erasure
from cogs.core.client import UmpireClient
from host.command_scope import clear_other_scopes
from host.settings import CannotStart, Settings
from rules.model.times import HOUR
from rules.model.words import one_line
from storage.files import sole_use

log = logging.getLogger(__name__)

OpenBot = Callable[..., AbstractAsyncContextManager[UmpireClient]]

_SECONDS_TO_FINISH = 25
_SECONDS_BETWEEN_PURGES = 6 * HOUR
_SECONDS_BETWEEN_ALARMS = 30
_NO_MEMBER = 0
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)


def _invite(client: UmpireClient) -> str:
    return discord.utils.oauth_url(
        client.application_id or 0,
        permissions=_PERMISSIONS,
        scopes=("bot", "applications.commands"),
    )


async def _log_in(client: UmpireClient, settings: Settings) -> None:
    try:
        await client.login(settings.token)
    except discord.HTTPException as error:
        if settings.guild_id and isinstance(error, discord.Forbidden | discord.NotFound):
            raise CannotStart(
                f"The bot is not in the UMPIRE_GUILD_ID server; invite it: {_invite(client)}"
            ) from error
        raise
    await clear_other_scopes(client)


async def _purge_from_time_to_time(client: UmpireClient) -> None:
    await client.wait_until_ready()
    while True:
        try:
            # A server in an outage is still listed, and with a shard down none can be judged.
            if not any(shard.is_closed() for shard in client.shards.values()):
                present = {guild.id for guild in client.guilds} | client.heard_from
                client.heard_from = set()
                for guild_id in await client.umpire.eraser.due(present, int(time())):
                    await erasure.erase_server(client.umpire, guild_id)
        except Exception:
            log.exception("The purge of departed servers failed, and will be tried again")
        await asyncio.sleep(_SECONDS_BETWEEN_PURGES)


async def _ring_alarms_from_time_to_time(client: UmpireClient) -> None:
    await client.wait_until_ready()
    while True:
        try:
            # Like a command, it is given time to finish if the bot is stopping.
            with client.throttle.serving(_NO_MEMBER):
                await ring_alarms(client, int(time()))
        except Exception:
            log.exception("The search for reminders failed, and will be tried again")
        await asyncio.sleep(_SECONDS_BETWEEN_ALARMS)


def _stop_at_a_signal() -> asyncio.Event:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def _serve(client: UmpireClient, stop: asyncio.Event) -> None:
    """Stay connected until that fails for good or `stop` is set, then finish the work in hand."""
    connection = asyncio.create_task(client.connect())
    stopped = asyncio.create_task(stop.wait())
    purging = asyncio.create_task(_purge_from_time_to_time(client))
    ringing = asyncio.create_task(_ring_alarms_from_time_to_time(client))
    await asyncio.wait([connection, stopped], return_when=asyncio.FIRST_COMPLETED)
    client.stopping = True
    with suppress(TimeoutError):
        await asyncio.wait_for(client.throttle.idle.wait(), _SECONDS_TO_FINISH)
    # A task can lose a cancellation that comes just as its wait ends.
    while running := [task for task in (connection, stopped, purging, ringing) if task.cancel()]:
        await asyncio.wait(running, timeout=1)
    with suppress(asyncio.CancelledError):
        await connection


async def _run(open_bot: OpenBot, settings: Settings) -> None:
    async with open_bot(settings.database, guild_id=settings.guild_id) as client, client:
        client.shard_count = None  # type: ignore[assignment]  # as many as Discord advises
        await _log_in(client, settings)
        gc.freeze()  # all that is loaded by now stays, so collections need not look through it
        gc.set_threshold(10_000)  # a burst of commands spends a fifth less time with this
        stop = _stop_at_a_signal()
        print(f"Invite the bot: {_invite(client)}", flush=True)
        print(f"Battles are kept in {settings.database}", flush=True)
        await _serve(client, stop)


def run_live(open_bot: OpenBot, settings: Settings) -> None:
    """Run the bot until it is stopped. Raise `CannotStart` if Discord cannot be used."""
    sys.setswitchinterval(0.001)  # so that a heavy job's thread soon gives way to the event loop
    try:
        with sole_use(settings.database):
            asyncio.run(_run(open_bot, settings))
    except discord.LoginFailure as error:
        raise CannotStart(
            "Discord refused DISCORD_TOKEN; copy a new one from your application's Bot page."
        ) from error
    except (discord.DiscordServerError, discord.RateLimited) as error:
        raise CannotStart(
            f"Discord is failing or busy ({one_line(str(error))}); try later."
        ) from error
    except discord.HTTPException as error:
        raise CannotStart(f"Discord refused a request: {one_line(str(error))}") from error
    except aiohttp.ClientConnectorCertificateError as error:
        raise CannotStart(
            f"Discord's certificate could not be verified ({error.certificate_error}); check this"
            " machine's clock and root certificates, and on macOS run Python's Install"
            " Certificates.command."
        ) from error
    except discord.ConnectionClosed as error:
        raise CannotStart(f"Discord closed the connection with code {error.code}.") from error
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        raise CannotStart("Discord cannot be reached; check this machine's connection.") from error
