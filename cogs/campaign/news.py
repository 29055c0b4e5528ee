"""Telling the news channel. Whatever cannot be posted waits, and goes out with the next news."""

from collections.abc import Callable, Sequence
from typing import cast

import discord

from cogs.campaign.matches import matches_of, missing_players
from cogs.campaign.threads import explain_send_error
from cogs.core.answering import post
from cogs.core.delivery import SEND_ERRORS
from cogs.core.umpire import Umpire
from render.campaign import orders, wording
from render.campaign.match import Match
from render.reply import Reply
from render.text import escape, lines
from rules.campaign.state import Awaited, Campaign, Line


def unannounced(matches: Sequence[Match]) -> list[Match]:
    """Return the battles whose result has changed since the news channel was last told."""
    return [match for match in matches if match.result_key != match.fixture.announced]


async def post_news(
    umpire: Umpire, interaction: discord.Interaction, campaign_id: int
) -> Reply | None:
    """Post the waiting chronicle lines and results. Return a warning if that fails, else None."""
    news = (await umpire.campaigns.load(campaign_id)).settings.news
    asked_at = int(interaction.created_at.timestamp())

    def was_said_there(line: Line) -> bool:
        return interaction.channel_id == news and line.at == asked_at and line.kind != "deadline"

    try:
        await post_what_waits(interaction.client, umpire, campaign_id, was_said_there)
    except SEND_ERRORS as error:
        permissions, gone = "View Channel and Send Messages", "The news channel has been deleted."
        cure = explain_send_error(interaction, error, news, permissions, gone)
        then = "Nothing is lost: a GM's `/campaign news`, with that channel or another, posts it."
        return Reply(f"⚠️ The campaign's news could not be posted. {cure} {then}", private=True)
    return None


async def post_what_waits(
    client: discord.Client,
    umpire: Umpire,
    campaign_id: int,
    was_said_there: Callable[[Line], bool] = lambda _: False,
) -> None:
    """Post the waiting chronicle lines and results. It may raise any of `SEND_ERRORS`."""
    async with umpire.locks.campaign("news", campaign_id):
        store = umpire.campaigns
        campaign = await store.load(campaign_id)
        for line in await store.chronicle(campaign_id, unposted=True):
            if not was_said_there(line):
                await post(client, campaign.settings.news, await _line_news(umpire, campaign, line))
            await store.mark_posted(line)
        matches = await matches_of(umpire, campaign)
        for match in unannounced(matches):
            await post(
                client, campaign.settings.news, Reply(await _result_news(umpire, match, matches))
            )
            await store.mark_announced(match.fixture, match.result_key)


async def _result_news(umpire: Umpire, match: Match, matches: Sequence[Match]) -> str:
    record = match.opened.record
    # A change of result always begins a new step.
    (entry,) = await umpire.journal.entries(record.id, record.step, record.step)
    return wording.result_news(match, matches, entry.author)


async def _line_news(umpire: Umpire, campaign: Campaign, line: Line) -> Reply:
    """Word a line of the chronicle. One for a deadline calls the GMs, and says who is missing."""
    gms, note = [], ""
    if line.kind == "deadline":
        people = [line.person, *(member.person for member in campaign.members if member.gm)]
        gms = list(dict.fromkeys(person.discord_id for person in people if person.discord_id))
        missing = await missing_players(umpire, campaign, cast(Awaited, line.text))
        note = orders.note_for_the_gms(gms, missing)
    return Reply(
        lines(wording.line_text(line), note, f"-# {escape(campaign.settings.name)}"), ping=gms
    )
