"""The latest shots, melees and losses, which a battle remembers only for its picture."""

from collections.abc import Iterable
from typing import Any

from rules.model.battle import MAX_CLASHES, Battle, Clash, ClashKind, Unit
from rules.model.colours import Colour
from rules.model.terrain import Point


def record(battle: Battle[Any], kind: ClashKind, unit: Unit | None, target: Unit | None) -> None:
    """Remember an attack, if both units have a position. Call it before either is driven back."""
    if unit and target and unit.at and target.at:
        _keep(battle, Clash(kind, unit.colour, battle.turn, unit.id, target.id, unit.at, target.at))


def record_barrage(battle: Battle[Any], side: Colour, guns: Iterable[Unit], centre: Point) -> None:
    """Remember where a barrage landed, once for each of its guns that is on the table."""
    firing = [(gun.id, gun.at) for gun in guns if gun.at]
    for gun, start in firing:
        _keep(battle, Clash("shot", side, battle.turn, gun, None, start, centre))
    if not firing:
        _keep(battle, Clash("shot", side, battle.turn, None, None, None, centre))


def recently_lost(battle: Battle[Any]) -> list[Unit]:
    """Return the units lost on the table in this turn or the last. Each is where it fell."""
    return [
        unit
        for unit in battle.units
        if unit.removed and unit.x is not None
        if unit.lost_in is not None and unit.lost_in >= battle.turn - 1
    ]


def bring_up_to_date(battle: Battle[Any], were_standing: Iterable[Unit], turn: int) -> None:
    """After an action that began in `turn`, date its losses and drop the clashes that are stale.

    A side's clashes of the last turn stay until it has one in this turn.
    """
    for unit in were_standing:
        unit.lost_in = turn if unit.lost else None
    if not battle.clashes:
        return
    placed = {unit.id for unit in battle.units if unit.x is not None}
    have_attacked = {clash.side for clash in battle.clashes if clash.turn == battle.turn}

    def is_current(clash: Clash) -> bool:
        if not placed or not placed.issuperset(filter(None, (clash.attacker, clash.target))):
            return False
        if clash.side in have_attacked:
            return clash.turn == battle.turn
        return clash.turn == battle.turn - 1

    battle.clashes = list(filter(is_current, battle.clashes))


def _keep(battle: Battle[Any], clash: Clash) -> None:
    """Add the clash, in place of any earlier one of its kind between the same two."""

    def pairing(each: Clash) -> tuple[object, ...]:
        return each.kind, each.side, each.attacker, each.target or each.end

    others = [each for each in battle.clashes if pairing(each) != pairing(clash)]
    battle.clashes = [*others[1 - MAX_CLASHES :], clash]
