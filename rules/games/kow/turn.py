"""Going from one phase or turn to the next: what is rolled on the way, and what wears off."""

from rules.common import turns
from rules.common.alternating import MUSTER
from rules.common.lifecycle import finish
from rules.common.moving import Move
from rules.dice.sources import TableDice
from rules.games.kow import length, melee, nerve, recovery, shooting, vanguard
from rules.games.kow.nerve import RollNerveDue
from rules.games.kow.regrouping import regroupers
from rules.games.kow.spells import useful_casts
from rules.games.kow.state import KowBattle, KowGame
from rules.games.kow.vanguard import VANGUARD
from rules.model.battle import Team
from rules.model.colours import Colour, enemy_of
from rules.model.outcome import Outcome

PHASES = ("move", "shoot", "melee")


class PhasesSkipped(Outcome, frozen=True, tag="kow.skipped"):
    """Phases in a row in which a side had nothing, or nothing more, to do."""

    team: Team
    phases: tuple[str, ...]


def announce(battle: KowBattle) -> Outcome:
    return battle.announce(battle.turn == battle.last_turn)


def begin(game: KowGame, first: Colour) -> list[Outcome]:
    """Begin the battle with any Vanguard moves, or else with this side's first turn."""
    battle = game.battle
    has_begun = battle.phase != MUSTER
    forget_orders(battle, battle.active)
    battle.begin(first)
    if not (has_begun or vanguard.is_over(game)):
        battle.phase = VANGUARD
        vanguard.pass_to(game, first)
    return [announce(battle)]


def after_a_vanguard_move(game: KowGame, dice: TableDice) -> list[Outcome]:
    """Start the first turn if no Vanguard unit is left to move."""
    battle = game.battle
    if vanguard.is_over(game):
        forget_orders(battle, "red")
        forget_orders(battle, "blue")
        return _open_side_turn(game, battle.first, dice)
    vanguard.pass_to(game, battle.active)
    return []


def is_idle(game: KowGame, phase: str) -> bool:
    """Whether the bot can be sure that the active side has nothing to do in this phase."""
    battle = game.battle
    own = battle.side(battle.active)
    if not all(side.units for side in battle.sides) or any(unit.missing for unit in own.standing):
        return False
    if phase == "shoot":
        return not (shooting.has_shots(game) or any(useful_casts(game)))
    if phase == "melee":
        return not (melee.has_strikes(game) or regroupers(game))
    if not game.board.holds(*own.standing):
        return False
    return not game.can(own.colour, Move)  # a charge is a move too


def next_phase(game: KowGame) -> str | None:
    """Return the active side's next phase that is not idle, or None if its turn would end."""
    later = PHASES[PHASES.index(game.battle.phase) + 1 :]
    return next((phase for phase in later if not is_idle(game, phase)), None)


def end_phase(game: KowGame, dice: TableDice, *, idle: bool = False) -> list[Outcome]:
    """Test Nerve, and go on to the next phase that has anything in it.

    `idle` says that the phase which is ending was itself left with nothing to do.
    """
    battle = game.battle
    outcomes = [] if battle.phase == "melee" else RollNerveDue().apply(game, dice)
    following, now = next_phase(game), PHASES.index(battle.phase)
    skipped = PHASES[now if idle else now + 1 : PHASES.index(following) if following else None]
    if skipped:
        outcomes.append(PhasesSkipped(battle.side(battle.active).team, skipped))
    if following is None:
        return outcomes + end_side_turn(game, dice)
    battle.phase = following
    return [*outcomes, announce(battle)]


def end_side_turn(game: KowGame, dice: TableDice) -> list[Outcome]:
    """Roll all that is due in the rest of the active side's turn, and start the next one.

    It stops short of that if those rolls give a unit the chance to regroup.
    """
    battle = game.battle
    outcomes = [] if battle.phase == "melee" else RollNerveDue().apply(game, dice)
    for strike in melee.unfought_charges(game):
        outcomes += strike.apply(game, dice)
    outcomes += RollNerveDue().apply(game, dice)
    if outcomes and regroupers(game):
        battle.phase = "melee"
        return outcomes
    outcomes += close_side_turn(game, dice)
    if battle.active == battle.first:
        return outcomes + _open_side_turn(game, enemy_of(battle.first), dice)
    outcomes += turns.close_turn(game)
    if battle.result:
        return outcomes
    was_the_last = battle.last_turn and battle.turn >= battle.last_turn
    if was_the_last or game.board.shows_an_army_wiped_out():
        return [*outcomes, _conclude(game)]
    return outcomes + open_turn(game, battle.turn + 1, dice)


def close_side_turn(game: KowGame, dice: TableDice) -> list[Outcome]:
    """Test any Nerve that is due, and clear what lasts only for the active side's turn."""
    battle, tested = game.battle, RollNerveDue().apply(game, dice)
    if battle.phase != MUSTER:
        wear_off(battle, battle.active)
    # Both sides, since either may have acted out of turn.
    for side in battle.sides:
        forget_orders(battle, side.colour)
    return tested


def open_turn(game: KowGame, turn: int, dice: TableDice) -> list[Outcome]:
    """Start this turn with the side that goes first, after any end-of-game die."""
    battle, tables = game.battle, game.tables
    outcomes: list[Outcome] = []
    if turn > tables.turns and not battle.scenario:
        checked = length.check(turn, battle.length == "book", tables, dice)
        outcomes.append(checked)
        battle.checked_turn = turn
        if checked.book and not checked.last:
            battle.turn = battle.last_turn = turn - 1
            return [*outcomes, _conclude(game)]
        battle.last_turn = turn if checked.last else None
    battle.turn = turn
    outcomes += turns.open_turn(game, dice)
    return outcomes + _open_side_turn(game, battle.first, dice)


def forget_orders(battle: KowBattle, colour: Colour) -> None:
    """Clear the record of what the side's units have done this turn."""
    command = battle.command(colour)
    command.named_before, command.named = command.named or command.named_before, []
    command.tests = 0
    for unit in battle.side(colour).units:
        unit.order, unit.shot, unit.fought = None, False, False
        unit.charge, unit.doubled, unit.times_ordered = None, False, 0
        unit.blessings, unit.surged, unit.baulked, unit.may_regroup = [], False, False, False


def wear_off(battle: KowBattle, colour: Colour, *, entirely: bool = False) -> None:
    """End the side's wavering and disorder, less any gained in its own turn unless `entirely`."""
    for unit in battle.side(colour).units:
        lasting = [] if entirely else unit.lingering
        unit.wavering = unit.wavering and "wavering" in lasting
        unit.disordered = unit.disordered and "disordered" in lasting
        unit.lingering, unit.charged_by = [], []


def has_nothing_to_do(game: KowGame) -> bool:
    """Whether the phase under way is idle, with no Nerve test waiting at its end."""
    battle = game.battle
    return not (battle.awaits_reserves or nerve.tests_due(battle)) and is_idle(game, battle.phase)


def _open_side_turn(game: KowGame, colour: Colour, dice: TableDice) -> list[Outcome]:
    battle = game.battle
    battle.active, battle.phase = colour, "move"
    for unit in battle.side(colour).units:
        # A Vanguard move, or a wind in the enemy's half of the turn, uses up none of its own move.
        if unit.trail and unit.trail.turn == battle.turn:
            unit.trail = None
    return [*recovery.recover(game, colour, dice), announce(battle)]


def _conclude(game: KowGame) -> Outcome:
    return finish(game.battle, length.result(game.battle, game.tables))
