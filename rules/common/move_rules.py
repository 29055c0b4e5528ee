"""What a game's rules have to say about orders on the table."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, cast

from rules.dice.sources import TableDice
from rules.engine.action import Objection
from rules.engine.game import AnyGame, B, Game, T
from rules.model.battle import U
from rules.model.colours import Colour
from rules.model.outcome import Outcome
from rules.table.following import Arrival
from rules.table.table_rules import TableRules


class MovePermission(NamedTuple):
    """What came of a test, if any, that a unit must pass in order to move."""

    granted: bool = True
    outcomes: Sequence[Outcome] = ()
    why: str = ""  # where it is refused with no roll to show
    chance: Fraction | None = None  # in a preview, of passing the test


class MoveRules(TableRules[B, U, T]):
    """A game's table rules, with when its units may move and what their moves set off.

    In a preview nothing may be rolled, and `dice` is None.
    """

    @abstractmethod
    def is_to_move(self, game: Game[B, T], side: Colour) -> bool:
        """Whether the turn sequence has come to this side's movement."""

    def yet_to_move(self, game: Game[B, T], side: Colour) -> Iterable[U]:
        """Return the units that are worth offering a manoeuvre, if nothing objects to it."""
        board = game.board
        standing = game.battle.side(side).standing
        return (unit for unit in standing if board.holds(unit) and not board.has_had_an_order(unit))

    def objections(self, game: Game[B, T], unit: U, charging: U | None) -> Iterable[Objection]:
        """Yield what stands against giving this unit an order now."""
        return ()

    def objections_together(self, game: Game[B, T], units: Sequence[U]) -> Iterable[Objection]:
        """Yield what stands against ordering all of these at once."""
        return ()

    def before_moving(
        self, game: Game[B, T], dice: TableDice | None, unit: U, charging: U | None
    ) -> MovePermission:
        """Do what must come before the unit moves, such as a command test."""
        return MovePermission()

    def fails_its_charge(self, game: Game[B, T], unit: U, target: U) -> bool:
        """Whether a charge that cannot arrive goes a normal move, instead of being no order."""
        return False

    def after_moving(
        self, game: Game[B, T], dice: TableDice | None, unit: U, arrival: Arrival
    ) -> Sequence[Outcome]:
        """Record what the unit's move has set off, such as a melee."""
        return ()

    def after_orders(self, game: Game[B, T], units: Sequence[U], *, final: bool) -> None:
        """Note that these units have had their orders. `final` says that no more are coming."""


def move_rules_of(game: AnyGame) -> MoveRules[Any, Any, Any]:
    return cast(MoveRules[Any, Any, Any], game.system.table_rules)
