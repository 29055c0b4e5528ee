"""What each side has scored, and so who wins."""

from collections import Counter

from msgspec import structs

from rules.common.alternating import result_on_points
from rules.games.whfb.leadership import general_of
from rules.games.whfb.state import WhfbBattle, WhfbUnit
from rules.games.whfb.tables import Tables
from rules.model.battle import Result
from rules.model.colours import Colour, enemy_of
from rules.model.points import Points, add_points
from rules.model.words import counted, listed


def result(battle: WhfbBattle, tables: Tables) -> Result:
    scored = result_on_points(
        battle,
        lambda unit: unit.points,
        lambda side: points_of(battle, enemy_of(side.colour), tables),
        tables.victory_percent,
    )
    if battle.victory != "book" or scored.kind == "unfinished":
        return scored
    sentences = [
        f"{side.name} has {listed(f'{points} for {why}' for why, points in parts.items())}."
        for side in battle.sides
        if (parts := _parts(battle, side.colour, tables))
    ]
    return structs.replace(scored, reason=" ".join([scored.reason, *sentences]))


def points_of(battle: WhfbBattle, colour: Colour, tables: Tables) -> Points:
    """Return what the side would score if the battle ended now."""
    return add_points(_parts(battle, colour, tables).values())


def _parts(battle: WhfbBattle, colour: Colour, tables: Tables) -> dict[str, Points]:
    """Return the side's points, by what they are for."""
    enemies = battle.side(enemy_of(colour)).units
    beaten = [unit for unit in enemies if unit.lost or battle.body_of(unit).fleeing]
    parts = {"units destroyed or fleeing": add_points(unit.points for unit in beaten)}
    if battle.victory == "book":
        halved = (unit for unit in enemies if unit not in beaten and _is_below_half(unit))
        standards = sum(unit.lost_its_standard and unit.lost for unit in enemies)
        quarters = _quarters_held(battle, tables)[colour]
        has_the_general = general_of(battle, enemy_of(colour)) in beaten
        parts |= {
            "units below half strength": add_points(unit.points / 2 for unit in halved),
            "the general": tables.book_bonus if has_the_general else 0,
            counted(standards, "standard"): standards * tables.book_bonus,
            counted(quarters, "table quarter"): quarters * tables.book_bonus,
        }
    return {why: points for why, points in parts.items() if points}


def _is_below_half(unit: WhfbUnit) -> bool:
    if unit.models == 1:
        return 2 * unit.wounds_left < unit.wounds
    return 2 * unit.models_left < unit.models


def _quarters_held(battle: WhfbBattle, tables: Tables) -> Counter[Colour]:
    """Count the quarters in which only one side has a regiment that is not fleeing."""
    table = battle.layout.table if battle.layout else tables
    present: dict[tuple[bool, bool], set[Colour]] = {}
    for unit in battle.units:
        if unit.x is None or unit.y is None or unit.removed or unit.fleeing or unit.models == 1:
            continue
        quarter = unit.x > table.width / 2, unit.y > table.depth / 2
        present.setdefault(quarter, set()).add(unit.colour)
    return Counter(colour for sides in present.values() if len(sides) == 1 for colour in sides)
