"""Taking the panic tests that are due. A unit takes one in a phase at most."""

from rules.dice.sources import TableDice
from rules.games.whfb import morale
from rules.games.whfb.contact import enemies_in_contact
from rules.games.whfb.state import WhfbGame, WhfbUnit, fighter_of
from rules.model.outcome import Outcome


def heavy_losses(game: WhfbGame, unit: WhfbUnit) -> str:
    """Say what the unit has lost in this phase, if that is enough for a test."""
    began_with = unit.began_phase_with or unit.models_left
    lost = began_with - unit.models_left
    is_enough = lost > 0 and 100 * lost >= game.tables.panic_percent * began_with
    return f"it has lost {lost} of {began_with} in this phase" if is_enough else ""


def note_heavy_losses(game: WhfbGame) -> None:
    for unit in game.battle.units:
        unit.panic = unit.panic or heavy_losses(game, unit)


def take_tests(game: WhfbGame, dice: TableDice) -> list[Outcome]:
    """Test each unit that has cause to, and then any that those flights give cause to."""
    outcomes: list[Outcome] = []
    while unit := next((each for each in game.battle.units if each.panic), None):
        cause, unit.panic = unit.panic, ""
        if game.battle.counts_turns and not enemies_in_contact(game.board, unit):
            outcomes += take_test(game, unit, cause, dice)
    return outcomes


def take_test(game: WhfbGame, unit: WhfbUnit, cause: str, dice: TableDice) -> list[Outcome]:
    """Test the unit, unless it is beyond panic or has tested in this phase."""
    is_spared = unit.removed or unit.fleeing or unit.panic_tested or unit.has("fearless")
    if is_spared or unit.missing:
        return []
    test = morale.usual_test(game.board, unit, "panic", cause)
    return morale.take_test(fighter_of(unit), test, game.tables, dice, game.board)
