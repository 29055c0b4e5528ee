"""Finding the unit or side that a player means."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

from rules.model.battle import Battle, Side, U, Unit
from rules.model.colours import Colour
from rules.model.refusal import Refusal
from rules.model.words import fold, nearest, quoted, squash


def matching_units(units: Sequence[U], typed: str, prefer: Collection[Colour] = ()) -> list[U]:
    """Return the units that match by id, else by whole name, else by part of a name or kind.

    If some of them are on a side in `prefer`, only those are returned.
    """
    text = fold(typed)
    if by_id := [unit for unit in units if unit.id.lower() == text]:
        return by_id
    # "Knights 1" is no part of "Knights 10".
    part = re.compile(re.escape(text) + (r"(?!\d)" if text[-1:].isdigit() else ""))
    tests: list[Callable[[Unit], object]] = [
        lambda unit: fold(str(unit.who)) == text,
        lambda unit: fold(unit.name) == text,
        lambda unit: part.search(fold(unit.name)) or squash(unit.kind) == (squash(text) or None),
    ]
    if is_unit_id(text):
        del tests[-1]
    if not text:
        return []
    for test in tests:
        if found := [unit for unit in units if test(unit)]:
            return [unit for unit in found if unit.colour in prefer] or found
    return []


def is_unit_id(typed: str) -> bool:
    return re.fullmatch(r"[rb]\d+", fold(typed)) is not None


def find_unit(
    units: Sequence[U],
    typed: str,
    prefer: Collection[Colour] = (),
    *,
    removed: bool | None = False,
    joined: bool = False,
) -> U:
    """Return the one unit that `typed` means, or refuse.

    It must still be in play, unless `removed` is True (it must be lost) or None (either will do).
    It may be inside another unit only with `joined`.
    """
    found = matching_units(units, typed, prefer)
    if not found:
        raise _unknown(units, typed)
    found = [unit for unit in found if unit.is_in_play != bool(removed)] or found
    if len(found) > 1:
        raise Refusal(
            f"{quoted(typed)} could be any of these. Use the id.",
            found[0].id,
            [str(unit.who) for unit in found],
        )
    unit = found[0]
    if removed is False and unit.reserve:
        raise Refusal(f"{unit.who} is in reserve, and has yet to come on.", "/battle status")
    if removed is False and unit.away == "joined" and not joined:
        raise Refusal(f"{unit.who} is inside another unit, and goes with it.", "/battle status")
    if removed is False and not unit.is_in_play:
        raise Refusal(f"{unit.who} is no longer on the table.", f"/unit restore unit:{unit.id}")
    if removed and unit.is_in_play:
        raise Refusal(f"{unit.who} is still on the table.", f"/unit remove unit:{unit.id}")
    return unit


def _unknown(units: Sequence[Unit], typed: str) -> Refusal:
    if not units:
        return Refusal(f"There is no unit {quoted(typed)}: no army is mustered.", "/army set")
    unit_id = nearest(typed, {squash(unit.name): unit.id for unit in units})
    closest = next(unit for unit in units if unit.id == unit_id)
    hint = "" if is_unit_id(typed) else f" The nearest is {closest.who}."
    return Refusal(f"There is no unit {quoted(typed)}.{hint}", closest.id)


def find_side(battle: Battle[Any], typed: str) -> Side[Any]:
    text = fold(typed)
    tests: list[Callable[[Side[Any]], bool]] = [
        lambda side: side.colour == text,
        lambda side: fold(side.name) == text,
        lambda side: text in fold(side.name),
    ]
    for test in tests:
        found = [side for side in battle.sides if test(side)]
        if len(found) == 1:
            return found[0]
    raise Refusal(
        f"{quoted(typed)} does not pick out one side.",
        "side:red",
        [f"{side.colour}: {side.name}" for side in battle.sides],
    )


def split_names(typed: str) -> list[str]:
    """Split a list of units such as `R1, R2` or `R1 R2`. Names need the commas; ids do not."""
    names: list[str] = []
    for part in re.split("[,;+]", typed):
        words = part.split()
        names += words if all(map(is_unit_id, words)) else [part.strip()]
    return names


def find_units(units: Sequence[U], typed: str, prefer: Collection[Colour] = ()) -> list[U]:
    """Return the units in a typed list. A group's name stands for all that are left of it."""
    found: dict[str, U] = {}
    is_one_name = any(fold(unit.name) == fold(typed) for unit in units)
    names = [] if is_one_name else split_names(typed)
    for name in names or [typed]:
        group = [u for u in units if fold(u.group) == fold(name) and u.group and not u.removed]
        group = [unit for unit in group if unit.colour in prefer] or group
        found |= {unit.id: unit for unit in group or [find_unit(units, name, prefer)]}
    return list(found.values())
