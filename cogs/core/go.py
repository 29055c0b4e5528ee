"""A go: many actions that are chosen in a worker, carried out here, and stored all or none."""

import logging
from dataclasses import dataclass, field, replace
from functools import partial

from msgspec import structs

from cogs.core import commit
from cogs.core.request import BattleRequest
from opponent import choosing
from opponent.players import Choice
from opponent.workers import WorkerDied, Workers
from render import opponent_go
from render.opponent import why
from render.opponent_go import Step
from render.reply import Reply
from render.terrain.picture import with_picture
from render.text import MESSAGE_LIMIT, escape, lines, width
from rules.engine.action import Decision
from rules.engine.asker import AnyAsker
from rules.engine.records import AUTOMATIC, Origin
from rules.model.opponent import Opponent
from storage.codec import pack
from storage.journal import Written

log = logging.getLogger(__name__)

_SPARE = 150  # characters of a message, for the commands in it to grow into links


@dataclass
class Go:
    """`origin` is that of its first action. The others are marked as having followed from it."""

    request: BattleRequest
    workers: Workers
    origin: Origin
    steps: list[Step] = field(default_factory=list)
    written: list[Written] = field(default_factory=list)
    _receipts: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._owed_before = self.request.opened.game.waiting_for()
        self._stage_before = self.request.opened.stage
        self._damage_before = {unit.id: unit.damage for unit in self.request.opened.battle.units}

    async def choose(self, owed: Decision, opponent: Opponent, moment: str) -> Choice:
        """Ask a worker what to do. If the player has a fault, the novice answers for it."""
        seen = choosing.as_seen_by(self.request.opened.game, opponent.colour)
        try:
            return await self.workers.run(choosing.choose, seen, owed, opponent, moment)
        except WorkerDied:
            raise
        except Exception:
            log.exception("The %s failed to choose, so the novice did", opponent.level)
            novice = structs.replace(opponent, level="novice")
            return await self.workers.run(choosing.choose, seen, owed, novice, moment)

    async def take(self, asker: AnyAsker, owed: Decision, choice: Choice, *, own: bool) -> bool:
        """Carry out the choice with the battle's dice. Return whether it changed anything.

        If it is the member's `own`, they are told in private of any secret that it seals.
        """
        work = partial(self._take, asker, owed, choice)
        has_changed = await self.request.work_out(work, heavy=choice.action.heavy)
        if own:
            self._receipts.append(choice.action.receipt(asker.game))
        return has_changed

    def _take(self, asker: AnyAsker, owed: Decision, choice: Choice) -> bool:
        opened, action = self.request.opened, choice.action
        game, record = opened.game, opened.record
        origin = self.origin
        if self.steps:
            origin = Origin(origin.person, None, AUTOMATIC, origin.at)
        before, could_undo = pack(game.battle), record.undoable
        commit.renew_the_vault(opened, game.vault.texts)

        entry, outcomes = commit.act(replace(self.request, origin=origin), asker, action)
        entry.snapshot = pack(game.battle)
        if origin.command == AUTOMATIC and not could_undo:
            entry.previous, record.undoable = None, False  # there is no decision to go back to
        # Why it sealed a secret would give the secret away.
        reasons = choice.reasons if game.vault.added is None else ()
        entry.text = lines(entry.text, *map(why, reasons))
        self.steps.append(Step(owed.side, action, outcomes, reasons, entry))
        self.written.append(Written(entry, origin, game.vault.added))
        return entry.snapshot != before

    async def finish(self, heading: str, note: str = "", *, by_hand: bool = False) -> Reply:
        """Tell the whole go in one message, and store it. `by_hand` is as `with_prompt` has it."""
        reply = await self.request.work_out(partial(self._tell, heading, note, by_hand), heavy=True)
        record = self.request.opened.record
        self.request.note_the_change()
        await self.request.journal.append_all(record, self.written)
        return reply

    def _tell(self, heading: str, note: str, by_hand: bool) -> Reply:
        opened = self.request.opened
        board = opened.game.board
        is_due = opened.stage != self._stage_before or board.digest != opened.battle.pictured
        pictured = is_due and not self.request.opponent_is_up(by_hand=by_hand)
        if pictured and board.in_use:
            opened.battle.pictured = board.digest
            self.written[-1].entry.snapshot = pack(opened.battle)
        reply = self.request.with_prompt(
            "", pictured=pictured, owed_before=self._owed_before, by_hand=by_hand
        )
        room = MESSAGE_LIMIT - _SPARE - width(heading + note + reply.text)
        told = opponent_go.digest(opened, self.steps, self._damage_before, room)
        if not board.in_use and any(step.action.shows == "terrain" for step in self.steps):
            reply = with_picture(reply, opened.game.ground)
        return replace(
            reply,
            text=lines(heading, told, note) + reply.text,
            rows=opponent_go.with_the_whole_go(reply.rows, self.steps),
            confided=escape(lines(*self._receipts)),
        )
