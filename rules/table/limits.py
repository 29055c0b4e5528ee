"""How far an allowance lets a unit go once it has pivoted, and how to say why it must stop."""

from rules.model.terrain import Table
from rules.table.table_rules import MoveAllowance

_TOO_MANY_PIVOTS = -1  # less than any distance, so that even standing still is over the limit
_EXTRA_PIVOT = 90


def distance_allowed(
    allowance: MoveAllowance, pivots: list[float], *, ahead: bool = True, charging: bool = False
) -> float:
    """Return how far a unit may go in all this turn with these pivots; negative if too many.

    Where pivots are limited, each belongs to one of the unit's moves. A small pivot leaves that
    move an advance or a charge, and a larger one uses it up.
    """
    if charging:
        straight = allowance.charge
    elif ahead and allowance.double:
        straight = allowance.double
    else:
        straight = allowance.move
    if allowance.pivot is None:
        return allowance.moves * straight
    if ahead and allowance.extra_pivots:
        pivots = _less_the_extra(pivots, allowance.moves * allowance.extra_pivots)
    if len(pivots) > allowance.moves:
        return _TOO_MANY_PIVOTS
    small = sum(ahead and abs(angle) <= allowance.pivot for angle in pivots)
    with_a_pivot = straight if charging else allowance.move
    return (allowance.moves - len(pivots)) * straight + small * with_a_pivot


def _less_the_extra(pivots: list[float], extra: int) -> list[float]:
    """Return the pivots that are left, once each extra one has been spent on the largest."""
    left = sorted(map(abs, pivots))
    for _ in range(extra):
        if left and (rest := left.pop() - _EXTRA_PIVOT) > 0:
            left = sorted([*left, rest])
    return left


def pivot_rule(allowance: MoveAllowance, table: Table) -> str:
    """Return the reason to give when a pivot is more than the game allows."""
    if allowance.extra_pivots:
        return f"even a Nimble unit has only one more pivot, of {_EXTRA_PIVOT}° at most"
    if allowance.pivot == 0:
        return "a horde goes straight ahead or pivots, never both"
    advance = f"an advance of up to {table.length(round(allowance.move, 1))}"
    return f"only {advance} takes a pivot, and one of {allowance.pivot:g}° at most"


def why_no_further(
    allowance: MoveAllowance, table: Table, pivots: list[float], limit: float, rate: float = 1
) -> str:
    """Return the reason to give when a unit has spent its `limit`, at `rate` for each inch."""
    unturned = distance_allowed(allowance, [], ahead=rate == 1)
    if pivots and limit < min(unturned, allowance.move):
        if rate == 1 or not allowance.pivot:
            return pivot_rule(allowance, table)
        return "it cannot pivot and step back or aside"
    if rate > 1:
        how = " back or aside"
    elif pivots and limit < unturned:
        how = " with a pivot"
    else:
        how = f", and {allowance.no_double}" if allowance.no_double else ""
    return f"its move is {table.length(round(limit / rate, 1))}{how}"
