"""Running the bot on Discord."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

import aiohttp
import discord

from cogs.core.cog import UmpireClient
from host.settings import CannotStart, Settings

OpenBot = Callable[..., AbstractAsyncContextManager[UmpireClient]]

_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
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


async def run_live(open_bot: OpenBot, settings: Settings) -> None:
    async with open_bot(settings.database, guild_id=settings.guild_id) as client, client:
        try:
            await client.login(settings.token)
        except discord.LoginFailure as error:
            raise CannotStart(
                "Discord refused DISCORD_TOKEN; copy a new one from your application's Bot page."
            ) from error
        except discord.HTTPException as error:
            if settings.guild_id and isinstance(error, discord.Forbidden | discord.NotFound):
                raise CannotStart(
                    f"The bot is not in the UMPIRE_GUILD_ID server; invite it: {_invite(client)}"
                ) from error
            raise CannotStart(f"Discord answered with error {error.status}; try later.") from error
        except (aiohttp.ClientError, OSError) as error:
            raise CannotStart(
                "Discord cannot be reached; check this machine's connection."
            ) from error
        print(f"Invite the bot: {_invite(client)}", flush=True)
        print(f"Battles are kept in {settings.database}", flush=True)
        await client.connect()
