"""Reminders and deadlines, for the host to ring from time to time.

Each is marked as done before it is posted, so none goes twice, whenever the bot is stopped.
"""

import logging
from collections.abc import Awaitable

from cogs.battle.slow_play import remind
from cogs.campaign.matches import missing_players
from cogs.campaign.news import post_what_waits
from cogs.core.answering import post
from cogs.core.client import UmpireClient
from cogs.core.delivery import SEND_ERRORS
from render.campaign import orders
from render.reply import Reply
from rules.campaign.state import Campaign, Line

log = logging.getLogger(__name__)


async def ring_alarms(client: UmpireClient, now: int) -> None:
    umpire = client.umpire
    for channel_id in await umpire.journal.due_a_reminder(now):
        await _whatever_comes_of(remind(client, umpire, channel_id, now))
    for campaign in await umpire.campaigns.with_an_alarm(now):
        await _whatever_comes_of(_attend_to_the_deadline(client, campaign, now))


async def _whatever_comes_of(alarm: Awaitable[None]) -> None:
    """Ring one alarm, and let no failure of it keep the others waiting."""
    try:
        await alarm
    except SEND_ERRORS as error:
        log.warning("A reminder or a deadline could not be posted: %s", error)
    except Exception:
        log.exception("A reminder or a deadline failed")


async def _attend_to_the_deadline(client: UmpireClient, campaign: Campaign, now: int) -> None:
    """Remind those who are missing or, if it is too late for that, tell the GMs."""
    umpire = client.umpire
    async with umpire.locks.server(campaign.guild_id):
        campaign = await umpire.campaigns.load(campaign.id)
        deadline = campaign.settings.deadline
        if deadline is None or deadline.alarm_at is None or deadline.alarm_at > now:
            return  # a GM has just changed it
        deadline.remind_at, deadline.has_passed = None, deadline.at <= now
        gm, this_round = campaign.by_id(deadline.set_by).person, campaign.settings.round
        passed = Line(
            person=gm, at=deadline.at, round=this_round, kind="deadline", text=deadline.awaits
        )
        await umpire.campaigns.save(campaign, [passed] if deadline.has_passed else [])
    if deadline.has_passed:
        await post_what_waits(client, umpire, campaign.id)
    elif missing := await missing_players(umpire, campaign, deadline.awaits):
        reminder = Reply(orders.reminder(campaign, missing), ping=missing)
        await post(client, campaign.settings.news, reminder)
