"""Telling the news channel. Whatever cannot be posted waits, and goes out with the next news."""

from collections.abc import Sequence

import discord

from cogs.campaign.desk import matches_of
from cogs.core.answering import post
from cogs.core.umpire import Umpire
from render.campaign import wording
from render.campaign.wording import Match
from render.reply import Reply
from render.text import escape, lines

_ARCHIVED, _LOCKED = 50083, 160005


def trouble(error: discord.HTTPException, channel_id: int, permissions: str, if_gone: str) -> str:
    """What went wrong with a channel, and its cure."""
    if error.code in (_ARCHIVED, _LOCKED):
        return f"<#{channel_id}> is archived or locked. Someone with Manage Threads can reopen it."
    if isinstance(error, discord.NotFound):
        return if_gone
    if isinstance(error, discord.Forbidden):
        return f"I lack a permission in <#{channel_id}>. Give me {permissions} there."
    return f"Discord answered with error {error.status} for <#{channel_id}>. Try again in a while."


def unannounced(matches: Sequence[Match]) -> list[Match]:
    return [match for match in matches if match.result_key != match.fixture.announced]


async def herald(
    umpire: Umpire, interaction: discord.Interaction, campaign_id: int
) -> Reply | None:
    async with umpire.server_lock(interaction.guild_id or 0):
        store = umpire.campaigns
        campaign = await store.load(campaign_id)
        news = campaign.settings.news
        channel = interaction.client.get_partial_messageable(news)
        try:
            for line in await store.chronicle(campaign_id, unposted=True):
                # What was said in the news channel itself needs no repeating there.
                if (news, line.at) != (
                    interaction.channel_id,
                    int(interaction.created_at.timestamp()),
                ):
                    footer = f"-# {escape(campaign.settings.name)}"
                    await post(channel, Reply(lines(wording.line_text(line), footer)))
                await store.mark_posted(line)
            for match in unannounced(await matches_of(umpire, campaign)):
                await post(channel, Reply(wording.result_news(match)))
                await store.mark_announced(match.fixture, match.result_key)
        except discord.HTTPException as error:
            cure = trouble(
                error, news, "View Channel and Send Messages", "The news channel has been deleted."
            )
            then = (
                "Nothing is lost: a GM's `/campaign news`, with that channel or another, posts it."
            )
            return Reply(f"⚠️ The campaign's news could not be posted. {cure} {then}", private=True)
    return None
