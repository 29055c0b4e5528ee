"""Opening a battle's thread and posting in it, and naming the cure when Discord will not."""

from typing import Final

import discord

from cogs.core.answering import post
from cogs.core.controls import fit
from cogs.core.delivery import SEND_ERRORS
from cogs.core.installs import INVITE_ME, lacks_the_bot
from render.reply import Reply
from rules.campaign.state import Campaign
from rules.model.words import counted

_A_WEEK: Final = 10080
_ARCHIVED, _LOCKED = 50083, 160005
_NO_CHANNEL = (
    "The campaign's channel is gone. Give the command in a text channel, and I will use that."
)


class NotOpened(Exception):
    """A battle's thread could not be opened. The message says how to mend that, in markdown."""


def explain_send_error(
    interaction: discord.Interaction,
    error: Exception,
    channel_id: int,
    permissions: str,
    if_gone: str,
) -> str:
    """Say what one of `SEND_ERRORS` means for this channel, and its cure."""
    if isinstance(error, discord.RateLimited):
        wait = counted(int(error.retry_after // 60) + 1, "minute")
        return f"Discord is limiting what I may do in <#{channel_id}>. Try again in {wait}."
    if not isinstance(error, discord.HTTPException):
        return "My connection to Discord failed. Try again in a while."
    if error.code in (_ARCHIVED, _LOCKED):
        return f"<#{channel_id}> is archived or locked. Someone with Manage Threads can reopen it."
    if isinstance(error, discord.NotFound | discord.Forbidden) and lacks_the_bot(interaction):
        return f"I am not a member of this server, so I cannot post by myself. {INVITE_ME}"
    if isinstance(error, discord.NotFound):
        return if_gone
    if isinstance(error, discord.Forbidden):
        return f"I lack a permission in <#{channel_id}>. Give me {permissions} there."
    return f"Discord answered with error {error.status} for <#{channel_id}>. Try again in a while."


def parent_for_threads(interaction: discord.Interaction) -> discord.TextChannel | None:
    """Return the text channel that the command was given in or under, if there is one."""
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent if isinstance(parent, discord.TextChannel) else None


async def new_thread(
    interaction: discord.Interaction, campaign: Campaign, name: str
) -> discord.Thread:
    """Open a thread in the campaign's channel or, if that is gone, in the command's."""
    home = interaction.client.get_channel(campaign.settings.channel)
    parent = home if isinstance(home, discord.TextChannel) else parent_for_threads(interaction)
    if parent is None:
        raise NotOpened(_NO_CHANNEL)
    kinds = discord.ChannelType
    try:
        return await parent.create_thread(
            name=fit(name, 100),
            type=kinds.news_thread if parent.is_news() else kinds.public_thread,
            auto_archive_duration=_A_WEEK,
        )
    except SEND_ERRORS as error:
        cure = explain_send_error(
            interaction, error, parent.id, "Create Public Threads", _NO_CHANNEL
        )
        raise NotOpened(cure) from error


async def post_in_thread(interaction: discord.Interaction, thread_id: int, reply: Reply) -> str:
    """Post the reply, or return a warning that it could not be. The battle is stored either way."""
    try:
        await post(interaction.client, thread_id, reply)
    except SEND_ERRORS as error:
        permissions = "View Channel, Send Messages in Threads and Attach Files"
        gone = "A battle's thread has been deleted; `/campaign result` can still settle it."
        cure = explain_send_error(interaction, error, thread_id, permissions, gone)
        return f"⚠️ {cure} Nothing is lost: `/battle status` in the thread shows the battle."
    return ""
