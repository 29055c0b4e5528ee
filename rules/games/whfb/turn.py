"""Stepping from one phase to the next, past any in which nobody can do anything."""

from rules.common import turns
from rules.common.lifecycle import finish
from rules.dice.sources import TableDice
from rules.games.whfb import contact, ending, panic, victory
from rules.games.whfb.pursuit import open_pursuits
from rules.games.whfb.shooting import shooters
from rules.games.whfb.state import COMBAT, MAGIC, MOVE, PHASES, SHOOT, WhfbBattle, WhfbGame
from rules.model.battle import Team
from rules.model.colours import Colour, enemy_of
from rules.model.outcome import Outcome


class PhaseSkipped(Outcome, frozen=True, tag="whfb.skipped"):
    team: Team
    phase: str


def is_idle(game: WhfbGame, phase: str) -> bool:
    """Whether the bot knows that there is nothing to do in this phase of the active side's turn."""
    battle, board = game.battle, game.board
    if battle.awaits_reserves or not all(side.units for side in battle.sides):
        return False
    own = battle.side(battle.active).standing
    if phase == MOVE:
        return all(contact.enemies_in_contact(board, unit) for unit in own)
    if phase == MAGIC:
        return not own  # no roster says who is a wizard
    if phase == SHOOT:
        return not any(shooters(game))
    enemies = battle.side(enemy_of(battle.active)).standing
    sees_every_contact = (
        battle.charges_named or board.holds(*own, *enemies) or not (own and enemies)
    )
    return sees_every_contact and not has_fighting_left(game)


def has_fighting_left(game: WhfbGame) -> bool:
    return bool(contact.combats(game.board) or open_pursuits(game))


def next_stop(game: WhfbGame, after: str = "") -> str | None:
    """Return the first phase after this one, or the one named, that is not idle, if any is."""
    later = PHASES[PHASES.index(after or game.battle.phase) + 1 :]
    return next((phase for phase in later if not is_idle(game, phase)), None)


def move_on(game: WhfbGame, dice: TableDice) -> list[Outcome]:
    """Go to the next phase that is not idle, which may be in the next side's turn."""
    return _step(game, dice) + settle(game, dice)


def settle(game: WhfbGame, dice: TableDice) -> list[Outcome]:
    """Skip the phase that has just begun for as long as it is idle, and announce where it stops."""
    battle = game.battle
    outcomes: list[Outcome] = []
    while not battle.result and is_idle(game, battle.phase):
        outcomes.append(PhaseSkipped(battle.side(battle.active).team, battle.phase))
        outcomes += _step(game, dice)
    if not battle.result:
        outcomes.append(battle.announce())
    return outcomes


def close_turn(game: WhfbGame, dice: TableDice, *, asked: bool) -> list[Outcome]:
    """Check for the end of the battle, and failing that begin the next turn."""
    battle = game.battle
    _forget_the_turn(game)
    outcomes = turns.close_turn(game) if battle.scenario else _roll_for_the_end(game, dice, asked)
    if battle.result:
        return outcomes
    battle.turn += 1
    # Players who only want this roll have never begun the sequence, and are not led into it.
    if battle.counts_turns:
        _hand_over(battle, battle.first)
    return outcomes + turns.open_turn(game, dice)


def _roll_for_the_end(game: WhfbGame, dice: TableDice, asked: bool) -> list[Outcome]:
    if game.board.shows_an_army_wiped_out():
        return [finish(game.battle, victory.result(game.battle, game.tables))]
    checked = ending.check(game.battle.turn, game.tables, dice)
    if checked.ends:
        return [checked, finish(game.battle, victory.result(game.battle, game.tables))]
    return [checked] if asked or checked.face else []


def enter(game: WhfbGame, phase: str, dice: TableDice) -> list[Outcome]:
    """Take the panic tests that the phase under way has earned, and go to this later one."""
    battle = game.battle
    if battle.phase in (MAGIC, SHOOT):
        panic.note_heavy_losses(game)
    outcomes = panic.take_tests(game, dice)
    _forget_the_phase(battle)
    battle.phase = phase
    return outcomes


def _forget_the_phase(battle: WhfbBattle) -> None:
    battle.charges = []
    for unit in battle.units:
        unit.began_phase_with, unit.panic, unit.panic_tested = unit.models_left, "", False


def _step(game: WhfbGame, dice: TableDice) -> list[Outcome]:
    battle = game.battle
    if battle.phase != COMBAT:
        return enter(game, PHASES[PHASES.index(battle.phase) + 1], dice)
    if battle.active != battle.first:
        return close_turn(game, dice, asked=False)
    _forget_the_turn(game)
    _hand_over(battle, enemy_of(battle.first))
    return []


def _hand_over(battle: WhfbBattle, colour: Colour) -> None:
    battle.active, battle.phase = colour, MOVE
    for unit in battle.side(colour).units:
        # A flight or a pursuit in the enemy's half of the turn uses up none of its own move.
        if unit.trail and unit.trail.turn == battle.turn:
            unit.trail = None


def _forget_the_turn(game: WhfbGame) -> None:
    battle = game.battle
    _forget_the_phase(battle)
    battle.pursuits, battle.blows, battle.charges_named = [], [], False
    for unit in battle.units:
        unit.won_last_round = unit.won_last_round and unit.fought
        unit.has_fought_before &= bool(contact.enemies_in_contact(game.board, unit))
        unit.fled = None
        unit.halted = unit.rallied = unit.afraid = False
        unit.declared_a_charge = unit.shot = unit.fought = unit.pursued = False
    battle.forget_the_fallen()
