"""Undo: an entry that puts an earlier snapshot back in force."""

from dataclasses import replace

from msgspec import structs

from cogs.core.request import BattleRequest
from render import journal
from render.reply import Reply
from rules.dice.sources import KeptThrow
from rules.engine.records import AUTOMATIC, Entry
from rules.model.refusal import Refusal
from rules.model.words import counted
from storage.codec import unpack

_A_REVEAL = "Undo cannot cross the reveal of a secret."
_NO_DECISION = "Undo takes back your decisions, as far as the start or the reveal of a secret."
_LEFT_OUT = "Undo stops there: the export that this battle came from left out older snapshots."


def _no_further(possible: int, why: str) -> Refusal:
    """Refuse an undo of more actions than the `possible` number."""
    if possible:
        cause = f"Only {counted(possible, 'action')} can be undone. {why}".strip()
        return Refusal(cause, f"/battle undo steps:{possible}")
    return Refusal(why or "There is nothing to undo in this battle.", "/battle log")


async def undo(request: BattleRequest, steps: int = 1, fresh_dice: bool = False) -> Reply:
    """Take back the last `steps` actions, each with whatever the bot did in answer to it.

    Their dice are kept for reuse unless `fresh_dice`.
    """
    opened = request.as_player()
    record = opened.record
    request.respect_the_result()

    async def entry_at(seq: int) -> Entry:
        return (await request.journal.entries(record.id, seq, seq))[0]

    undone: list[Entry] = []
    target = await entry_at(record.head)
    decisions = 0
    while decisions < steps:
        if target.previous is None and target.command == AUTOMATIC:
            raise _no_further(decisions, _NO_DECISION)
        if target.previous is None:
            raise _no_further(decisions, _A_REVEAL if target.seq > 1 else "")
        earlier = await entry_at(target.previous)
        if earlier.snapshot is None:
            raise _no_further(decisions, _LEFT_OUT)
        undone.append(target)
        if target.command != AUTOMATIC:
            decisions += 1
        target = earlier

    assert target.snapshot is not None
    rolled = [
        KeptThrow(**structs.asdict(throw), turn=entry.turn)
        for entry in reversed(undone)
        for throw in entry.throws
    ]
    if fresh_dice:
        record.kept = []
    else:
        record.kept = [throws for throws in (rolled, *record.kept) if throws]
    position_before = opened.position
    owed_before = opened.game.waiting_for()
    digest_before = opened.game.board.digest
    opened.game = replace(opened.game, battle=unpack(target.snapshot, opened.system.battle_type))
    text = journal.undone(undone, fresh_dice, bool(rolled))
    entry = request.entry(text if request.own_sides else f"{text}\n-# {request.office}")
    record.head, record.undoable = target.seq, target.previous is not None
    if opened.position != position_before:
        record.step = entry.seq
    units_moved = opened.game.board.digest != digest_before
    reply = await request.show(entry.text, pictured=units_moved, owed_before=owed_before)
    await request.commit(entry, undone=[each.seq for each in undone])
    return reply
