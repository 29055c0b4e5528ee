"""The move phase's prompt with no positions: an optional unit, then a tap on the number needed."""

from zlib import crc32

from render.reply import MENU_SIZE, Button, Menu, Option, Row
from render.text import dotted, lines, unit
from rules.games.kow.command import unordered
from rules.games.kow.state import KowBattle
from rules.games.kow.tables import Tables
from rules.model.battle import Who
from rules.model.words import counted

NOBODY = "-"
_TARGETS_IN_A_ROW = 4
_MOST_MENUS = 2
_MOST_NAMED = 12


def key_of(who: Who) -> str:
    """Return a key that is short enough for a control's id, which a name need not be."""
    return who.id or f"n{crc32(who.name.encode()):x}"


def text(battle: KowBattle, tables: Tables) -> str:
    waiting, command = unordered(battle), battle.command(battle.active)
    more = f"and {len(waiting) - _MOST_NAMED} more" if waiting[_MOST_NAMED:] else ""
    task = "move. To test a unit, tap the number needed."
    if waiting:
        wavering = {member.id for member in battle.units if member.wavering}
        names = (
            f"{unit(who)} (wavering)" if who.id in wavering else unit(who)
            for who in waiting[:_MOST_NAMED]
        )
        progress = f"Unordered: {dotted([*names, more])}"
    elif battle.side(battle.active).units:
        task, progress = "finish moving", "Every unit has had its order."
    else:
        progress = f"{counted(command.tests, 'test')} so far this turn."
    reminder = (
        f"-# {tables.command_value}, −1 for each full {tables.inches_per_penalty}″,"
        f" −{tables.unseen_penalty} unseen, −{tables.subordinate_penalty} not the C-in-C."
    )
    if battle.contact == "house":
        reminder += " Chargers stop at contact and do not align."
    # Once tests are under way, the less that stands between verdict and buttons the better.
    return lines(task, f"-# {progress}", "" if command.tests else reminder)


def rows(battle: KowBattle, tables: Tables, picked: str = NOBODY) -> list[Row]:
    # The menus empty as units are ordered, so the rest of a huge army comes into view.
    waiting = unordered(battle)[: _MOST_MENUS * (MENU_SIZE - 1)]
    found: list[Row] = []
    for start in range(0, len(waiting), MENU_SIZE - 1):
        options = [
            Option(key_of(who), str(who), chosen=key_of(who) == picked)
            for who in waiting[start : start + MENU_SIZE - 1]
        ]
        clear = [Option(NOBODY, "No unit")] if picked != NOBODY else []
        found.append(
            Menu("More units" if start else "Unit (optional)", "kow.unit", (), options + clear)
        )
    top = tables.command_value
    for highest in (top, top - _TARGETS_IN_A_ROW):
        targets = map(str, range(highest, highest - _TARGETS_IN_A_ROW, -1))
        found.append(
            [Button(target, "kow.test", (picked, target), "primary") for target in targets]
        )
    return found
