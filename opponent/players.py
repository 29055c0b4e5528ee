"""The automatic players, which are defined so that figures compare from release to release."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple, Protocol

from rules.common.manoeuvres import aimed, charges_of
from rules.common.move_rules import move_rules_of
from rules.common.moving import Charge, Move, free_to_move
from rules.engine.action import Action
from rules.engine.game import AnyGame
from rules.model.battle import Unit
from rules.model.colours import Colour
from rules.table import sight


class Choice(NamedTuple):
    """What a player does next."""

    action: Action
    reasons: tuple[str, ...] = ()  # a few words of plain text for each unit that it concerns


class Player(Protocol):
    def choose(self, game: AnyGame, side: Colour) -> Choice:
        """Pick a legal action for a side that the game is waiting for. Change nothing."""


def usual_deployment(game: AnyGame, side: Colour) -> Action | None:
    """Return what the green button does, if the side has units to put on the table."""
    for owed in game.waiting_for():
        if owed.side == side and owed.kind in ("deploy", "reserves"):
            return owed.usual
    return None


class RandomPlayer:
    """Picks evenly among the legal actions."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, game: AnyGame, side: Colour) -> Choice:
        if deployment := usual_deployment(game, side):
            return Choice(deployment)
        # The first legal one in a shuffle is an even pick, and spares checking them all.
        candidates = list(game.candidates(side))
        self._rng.shuffle(candidates)
        return Choice(next(action for action in candidates if game.is_legal(side, action)))


class Novice:
    """Makes a plain advance, and never aims for a flank, waits or looks at an objective.

    A unit that can shoot something shoots the nearest. Otherwise it charges the nearest enemy that
    it can reach, or else moves toward the nearest. Other decisions go as the green button would.
    """

    def choose(self, game: AnyGame, side: Colour) -> Choice:
        return Choice(
            usual_deployment(game, side) or next(self._in_order_of_preference(game, side))
        )

    def _in_order_of_preference(self, game: AnyGame, side: Colour) -> Iterator[Action]:
        yield from game.legal_attacks(side, "shoot")
        yield from game.legal_attacks(side, "cast")  # which takes the place of shooting
        yield from game.legal_attacks(side, "charge")
        # The foremost go first, so that none waits behind a friend.
        for unit in sorted(free_to_move(game, side), key=game.board.distance_to_the_enemy):
            if not sight.in_reach(game.board, unit, "shoot"):  # or it stays where it is, to shoot
                yield from filter(game.allows, _advances(game, unit))
        for owed in game.waiting_for():
            if owed.side in (None, side) and owed.usual:
                yield owed.usual
        yield from game.legal(side)


def _advances(game: AnyGame, unit: Unit) -> Iterator[Move]:
    """Yield the unit's charges, the nearest first, and then its move toward the nearest enemy."""
    board = game.board
    for charge in charges_of(game, unit):
        yield Charge.of(unit, charge.leg)
    if board.has_had_an_order(unit) or move_rules_of(game).allowance(board, unit).only_back:
        return
    if nearest := board.nearest_enemy(unit):
        yield Move.of(unit, aimed("toward", nearest))
