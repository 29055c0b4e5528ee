"""For games of a move a day: the recap, the nudge and the reminder."""

from dataclasses import replace
from functools import partial
from math import ceil

import discord

from cogs.battle.records import read_steps
from cogs.core.answering import post
from cogs.core.request import BattleRequest
from cogs.core.throttle import off_the_loop
from cogs.core.umpire import Umpire
from render.history import recap as wording
from render.history.stretches import Stretch, joined
from render.next_step import next_step
from render.open_battle import OpenBattle
from render.reply import Reply
from render.table.picture import picture_of
from render.text import bold
from rules.engine import seating
from rules.model.refusal import Refusal
from rules.model.times import HOUR
from rules.model.words import counted

_QUIET_AFTER_A_MOVE = HOUR
_BETWEEN_NUDGES = 12 * HOUR


async def recap(request: BattleRequest) -> Reply:
    """Tell the member in private what has happened since their last action."""
    opened, person = request.opened, request.origin.person
    record = opened.record
    own = seating.seat_of(record.seats, person)
    last = await request.journal.last_action_by(record.id, person.discord_id) if own else 1
    entries = await request.journal.entries(record.id, last, record.last_seq)

    def look_back() -> tuple[str, Stretch | None]:
        steps = list(read_steps(opened.game, entries, opened.wordings))
        # Until the armies have mustered, there are no units to tell of.
        steps = [step for step in steps if step.before.battle.blue.units] or steps
        stretch = joined(steps) if steps else None
        return wording.recap(opened, stretch, entries[1:], own), stretch

    text, stretch = await off_the_loop(look_back)
    reply = await request.show(text, private=True, pictured=True)
    if stretch and reply.picture:
        picture = partial(picture_of, opened.game.board, close=True, story=stretch.story)
        return replace(reply, picture=picture)
    return reply


async def nudge(request: BattleRequest) -> Reply:
    """Ping whoever is up, unless that would pester them."""
    request.as_player()
    opened, asker, now = request.live(), request.origin.person, request.origin.at
    record = opened.record
    others = [player for player in opened.players_up() if player != asker.discord_id]
    if not others:
        raise Refusal("The battle is waiting for no other player.", "/battle status")
    waiting_since = max(record.updated_at, record.stepped_at)
    allowed_at = max(waiting_since + _QUIET_AFTER_A_MOVE, record.nudged_at + _BETWEEN_NUDGES)
    if now < allowed_at:
        wait = counted(ceil((allowed_at - now) / HOUR), "hour")
        cause = (
            f"It is too soon, by up to {wait}. I nudge only an hour after the last move, and once"
            f" in {_BETWEEN_NUDGES // HOUR} hours."
        )
        raise Refusal(cause, "/battle options key:reminder value:24")
    heading = f"👋 {bold(asker.name)} has been waiting since <t:{waiting_since}:R>."
    reply = await request.work_out(partial(_calling, opened, heading, others))
    await request.journal.mark_nudged(record.id, now)
    return reply


async def remind(client: discord.Client, umpire: Umpire, channel_id: int, now: int) -> None:
    """Post the reminder of the channel's battle. It may raise any of `SEND_ERRORS`."""
    async with umpire.locks.channel(channel_id):
        record = next(iter(await umpire.journal.battles(channel_id, None, 1)), None)
        if record is None or record.remind_at is None or record.remind_at > now:
            return  # somebody has just moved, or erased it
        await umpire.journal.mark_reminded(record.id)
        opened = await umpire.games.open(record)
    hours = counted(opened.battle.reminder, "hour")
    heading = f"⏰ {bold(opened.title)} has had no move for {hours}."
    reply = await off_the_loop(lambda: _calling(opened, heading, opened.players_up()))
    await post(client, channel_id, reply)


def _calling(opened: OpenBattle, heading: str, players: list[int]) -> Reply:
    """Return the battle's prompt under this heading, with a ping for each of the players."""
    prompt, rows = next_step(opened, opened.game.waiting_for(), players, by_hand=True)
    return Reply(f"{heading}\n\n{prompt}", rows, opened.drawn, ping=players)
