"""`/battle replay`, which is drawn in a worker."""

from collections.abc import Sequence
from itertools import chain

import discord

from cogs.battle.records import read_steps, whole_battle
from cogs.core.umpire import Umpire
from cogs.core.uploads import upload_limit
from render.history.score import running_score
from render.history.stretches import is_play
from render.passage import Wordings
from render.replay.animation import animate
from render.replay.scenes import scenes_of
from render.reply import File, Reply
from render.status import result_of
from render.text import bold, dotted
from rules.engine.game import AnyGame
from rules.engine.records import Entry
from rules.model.refusal import Advice, Refusal
from rules.model.words import counted


async def replay(umpire: Umpire, interaction: discord.Interaction, number: int | None) -> Reply:
    lock = umpire.locks.replay(interaction.user.id)
    if lock.locked():
        raise Refusal("I am still drawing your last replay.", Advice("again once it is here"))
    async with lock:
        opened, entries = await whole_battle(umpire, interaction, number)
        limit = upload_limit(interaction)
        drawn = await umpire.workers.run_long(draw, opened.game, entries, opened.wordings, limit)
    if drawn is None:
        raise Refusal("No unit has moved or fought on my table in that battle.", "/battle report")
    if not drawn:
        raise Refusal("Even the smallest replay is over the upload limit here.", "/battle report")
    battle = opened.battle
    turns = counted(battle.turn, "turn")
    alt_text = f"An animation of {turns} of {battle.red.name} against {battle.blue.name}."
    text = dotted([f"🎬 **Replay** · {bold(opened.title)}", turns, result_of(battle)])
    return Reply(text, files=[File(f"battle-{opened.record.number}-replay.gif", drawn, alt_text)])


def draw(game: AnyGame, entries: Sequence[Entry], wordings: Wordings, limit: int) -> bytes | None:
    """Return the GIF. It is None if there is nothing to show, and empty if it cannot fit."""
    steps = filter(is_play, read_steps(game, entries, wordings))
    first = next(steps, None)
    scenes = scenes_of(chain([first], steps)) if first else []
    if first is None or not any(scene.has_moves or scene.has_blows for scene in scenes):
        return None
    return animate(scenes, running_score(first.before), limit) or b""
