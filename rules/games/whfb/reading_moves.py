"""Reading what players type in the move phase: charges, reactions, joining and leaving."""

import re
from collections.abc import Sequence
from typing import cast

from rules.common.alternating import Facing
from rules.engine.action import Action
from rules.games.whfb.characters import Join
from rules.games.whfb.charges import DeclareCharges, TypedCharge
from rules.games.whfb.reactions import OrderReaction, React
from rules.games.whfb.state import Standing, WhfbAsker, WhfbUnit
from rules.model.colours import enemy_of
from rules.model.lookup import find_unit, find_units
from rules.model.refusal import Refusal
from rules.model.words import fold, quoted

CHARGES = "R1 charge B2; R3 charge B1 flank"
_CHARGE = re.compile(
    r"(?:(?P<id>[rb][0-9]+) (?=[rb][0-9]+\b)|(?P<name>.+?) (?:charges?|at|into|->|→) )"
    r"(?P<target>.+?)(?: (?:in the )?(?P<facing>front|flank|rear))?"
)


def charges(asker: WhfbAsker, typed: str) -> Action:
    """Read a list of charges, such as `R1 charge B2; R3 B1 flank`."""
    battle, found = asker.battle, {}
    for entry in filter(None, map(fold, re.split(r"[;,\n]", typed.rstrip(" .")))):
        match = _CHARGE.fullmatch(entry)
        if match is None:
            raise Refusal(f"I cannot read {quoted(entry)} as a charge.", CHARGES)
        unit = find_unit(battle.units, match["id"] or match["name"], [battle.active])
        target = find_unit(battle.units, match["target"], [enemy_of(unit.colour)])
        if unit.colour == target.colour:
            raise Refusal(f"{unit.who} and {target.who} are on the same side.", CHARGES)
        if unit.id in found:
            raise Refusal(f"{unit.who} is named twice, and charges only once.", CHARGES)
        found[unit.id] = TypedCharge(unit.id, target.id, cast(Facing, match["facing"] or "front"))
    if not found:
        raise Refusal("That names no charge.", CHARGES)
    return DeclareCharges(tuple(found.values()))


def react(
    asker: WhfbAsker, typed: str, reaction: Standing, *, standing: bool | None = None
) -> Action:
    """Read the answer to a charge. For a unit that is not being charged, it is a standing one."""
    battle = asker.battle
    units: list[WhfbUnit]
    if fold(typed) == "all":
        units = asker.own_side(None, enemy_of(battle.active)).surviving
    else:
        units = find_units(battle.units, typed, asker.own_sides)
    if not units:
        raise Refusal("That side has no units.", "/army set")
    if standing is False and (len(units) > 1 or reaction == "ask"):
        cause = "Answer a charge for one unit at a time, with hold, shoot or flee."
        raise Refusal(cause, f"/whfb react unit:{units[0].id} reaction:hold")
    is_charged = len(units) == 1 and battle.charges_at(units[0])
    if reaction != "ask" and (standing is False or (is_charged and not standing)):
        return React(units[0].id, reaction)
    return OrderReaction(tuple(unit.id for unit in units), reaction)


def join(asker: WhfbAsker, character: str, unit: str | None = None) -> Join:
    """Read a character's joining a unit or, if none is named, leaving the one that it is in."""
    units = asker.battle.units
    own = find_unit(units, character, asker.own_sides, joined=True)
    return Join(((own.id, find_unit(units, unit, [own.colour]).id if unit else ""),))


def picked_joins(asker: WhfbAsker, picked: Sequence[str]) -> Action:
    """Read the picks from the menu of characters. Each character takes the first of its own."""
    pairs: dict[str, str] = {}
    for pick in picked:
        for character, unit in join(asker, *pick.split()).pairs:
            pairs.setdefault(character, unit)
    return Join(tuple(pairs.items()))
