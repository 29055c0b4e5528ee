"""The moves that Vanguard units make before the first turn, the sides taking turns."""

from rules.games.kow.state import KowGame, KowUnit
from rules.model.colours import Colour, enemy_of

VANGUARD = "vanguard"  # the phase


def yet_to_go(game: KowGame, side: Colour) -> list[KowUnit]:
    """Return the side's units on the table that have a Vanguard move still to make or decline."""
    board = game.board
    return [
        unit
        for unit in game.battle.side(side).standing
        if unit.traits.has("moves before the battle") and unit.speed and not unit.hold
        if board.holds(unit) and not board.has_had_an_order(unit)
    ]


def pass_to(game: KowGame, side: Colour) -> None:
    """Give the next Vanguard move to this side, or to the other if this has none left."""
    game.battle.active = side if yet_to_go(game, side) else enemy_of(side)


def goes_singly(game: KowGame, side: Colour) -> bool:
    """Whether the side must move only one unit now, because the enemy's Vanguard comes next."""
    return game.battle.phase == VANGUARD and bool(yet_to_go(game, enemy_of(side)))


def decline(game: KowGame) -> None:
    """Have the rest of the active side's Vanguard stay where they are."""
    for unit in yet_to_go(game, game.battle.active):
        unit.trail = game.board.trail(unit)
    pass_to(game, enemy_of(game.battle.active))


def is_over(game: KowGame) -> bool:
    return not (yet_to_go(game, "red") or yet_to_go(game, "blue"))
