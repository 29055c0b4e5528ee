"""The one commit path: read what is wanted, carry it out, word it, and store it with its reply.

The reply is built before the commit, so that a fault in a rule or its wording changes nothing.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from cogs.core.request import BattleRequest
from render.account import SHARED_WORDINGS, account
from render.open_battle import OpenBattle
from render.passage import Wordings
from render.reply import Reply
from render.terrain.picture import with_picture
from render.text import dotted, escape
from rules.common.unknown_rules import ask_about
from rules.dice.sources import KeptThrow, TableDice
from rules.engine.action import Action, Roll
from rules.engine.asker import AnyAsker, Reader, check, perform
from rules.engine.records import Entry
from rules.model.colours import Colour
from rules.model.outcome import Caution, Outcome
from rules.model.sealing import Vault
from storage.codec import pack, to_json

HOUSE = "house rules"


async def carry_out(
    request: BattleRequest,
    read: Reader | Action,
    *,
    game: str | None = None,
    dice: str | None = None,
    odds: bool = False,
    wordings: Wordings = SHARED_WORDINGS,
) -> Reply:
    """Do what `read` makes of the request: an action, a plain roll, or the odds of either.

    `game` is that of a command which also works with no battle, and `wordings` are that game's.
    """
    asker = request.asker(game, odds=odds)
    if asker.in_battle:
        await load_the_secrets(request)
        wordings = request.opened.wordings
    wanted = read if isinstance(read, Action) else read(asker)
    if isinstance(wanted, Action) and not odds:
        return await _commit(request, asker, wanted, dice)
    return await roll_aside(request, asker, wanted, dice, wordings=wordings)


async def load_the_secrets(request: BattleRequest) -> None:
    """Give the game the texts of its sealed envelopes."""
    opened = request.opened
    secrets = await request.journal.sealed(opened.record.id) if opened.battle.envelopes else {}
    renew_the_vault(opened, secrets)


def renew_the_vault(opened: OpenBattle, secrets: Mapping[int, str]) -> None:
    """Make the vault ready for one action, whose secret would take the number of its entry."""
    opened.game.vault = Vault(secrets, opened.record.last_seq + 1)


async def roll_aside(
    request: BattleRequest,
    asker: AnyAsker,
    wanted: Action | Roll,
    typed_dice: str | None,
    *,
    private: bool = False,
    wordings: Wordings = SHARED_WORDINGS,
    illustrate: Callable[[Reply, Sequence[Outcome]], Reply] = lambda reply, _: reply,
) -> Reply:
    """Give odds, or make a roll that changes no battle. A live one logs a roll that is public.

    `illustrate` may add a picture or buttons to the reply, from the roll's outcomes.
    """
    dice = TableDice(None if asker.odds_only else typed_dice, request.rng)
    roll = partial(perform, asker, wanted, dice, strict=False)
    outcomes = await request.work_out(roll, heavy=wanted.heavy)
    house = HOUSE if asker.house else ""
    if asker.odds_only:
        answers = [outcome for outcome in outcomes if not isinstance(outcome, Caution)]
        return Reply(account(answers, (), house, wordings), private=True)
    opened = request.latest
    if private or not (dice.throws and opened and opened.record.live):
        text = account(outcomes, dice.throws, house, wordings)
        return illustrate(Reply(text, private=private), outcomes)
    text = account(outcomes, dice.throws, dotted([f"turn {opened.battle.turn}", house]), wordings)
    entry = request.entry(text, outcomes, dice.throws)
    entry.action = to_json(wanted)
    reply = illustrate(await request.show(text), outcomes)
    await request.commit(entry)
    return reply


async def _commit(
    request: BattleRequest, asker: AnyAsker, action: Action, typed_dice: str | None
) -> Reply:
    prepare = partial(_prepare, request, asker, action, typed_dice)
    entry, reply = await request.work_out(prepare, heavy=action.heavy)
    await request.commit(entry, sealed=asker.game.vault.added)
    return reply


def _prepare(
    request: BattleRequest, asker: AnyAsker, action: Action, typed_dice: str | None
) -> tuple[Entry, Reply]:
    """Carry out the action on the request's own battle, and return what to store and to say."""
    game, opened = asker.game, request.opened
    if any(unit.unknown_rules for unit in game.battle.units):
        check(asker, action)  # a refusal comes before any question
        ask_about(action.involves(game))
    stage, owed_before = opened.stage, game.waiting_for()
    entry, _ = act(request, asker, action, typed_dice, strict=request.by_button)
    # If the opponent's go follows at once, its picture shows these moves too.
    is_due = opened.stage != stage and not request.opponent_is_up()
    pictured = _note_a_picture(opened, asked=action.shows == "table", due=is_due)
    entry.snapshot = pack(game.battle)
    reply = request.with_prompt(entry.text, pictured=pictured, owed_before=owed_before)
    if action.shows == "terrain":
        reply = with_picture(reply, game.ground)
    return entry, replace(reply, confided=escape(action.receipt(game)))


def act(
    request: BattleRequest,
    asker: AnyAsker,
    action: Action,
    typed_dice: str | None = None,
    *,
    strict: bool = False,
) -> tuple[Entry, list[Outcome]]:
    """Carry out the action and make its entry. The caller adds the snapshot, and stores it."""
    game = asker.game
    opened, record = request.opened, request.opened.record
    turn, position = game.battle.turn, opened.position
    sides = action.sides(game)
    dice = TableDice(typed_dice, request.rng)
    dice.kept = [throw for throws in record.kept for throw in throws]
    outcomes = perform(asker, action, dice, strict=strict)

    moved_on = opened.position != position
    setting = _setting(request, asker, sides, dated=bool(dice.throws) and not moved_on)
    text = account(outcomes, dice.throws, setting, opened.wordings)
    entry = request.entry(text, outcomes, dice.throws, turn)
    entry.action = _as_stored(action, game.vault)
    entry.previous = None if game.vault.opened else record.head  # undo cannot cross a reveal
    record.head, record.undoable = entry.seq, not game.vault.opened
    record.kept = _still_kept(dice.kept, turn, game.battle.turn)
    if moved_on:
        record.step = entry.seq
    return entry, outcomes


def _as_stored(action: Action, vault: Vault) -> bytes:
    """Return the action as JSON, or only its kind if it holds a secret."""
    return to_json(action if vault.added is None else {"type": action.__struct_config__.tag})


def _still_kept(unused: Sequence[KeptThrow], turn_before: int, turn: int) -> list[list[KeptThrow]]:
    """Return the undone dice that were not used, less those of a turn that is now over."""
    kept = [throw for throw in unused if (throw.turn or turn_before) >= turn]
    return [kept] if kept else []


def _note_a_picture(opened: OpenBattle, *, asked: bool, due: bool) -> bool:
    """Decide whether to show the table, and if so remember that the channel has seen it."""
    board = opened.game.board
    if not (asked or due) or not board.in_use:
        return False
    changed = board.digest != opened.battle.pictured
    opened.battle.pictured = board.digest
    return asked or changed


def _setting(
    request: BattleRequest, asker: AnyAsker, sides: Sequence[Colour], *, dated: bool
) -> str:
    """Word the small print: the turn and side of a roll, any referee, and any house rules."""
    parts = []
    if dated:
        names = (escape(asker.battle.side(colour).name) for colour in sides[-1:])
        parts.append(", ".join([f"turn {asker.battle.turn}", *names]))
    if not asker.own_sides or not set(sides) <= {*asker.own_sides, *asker.minded}:
        parts.append(request.office)
    if asker.house:
        parts.append(HOUSE)
    return dotted(parts)
