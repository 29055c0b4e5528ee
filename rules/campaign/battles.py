"""A new battle with the campaign's settings, and the settings themselves."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from msgspec import structs

from rules.campaign.armies import Army
from rules.campaign.state import Place, Settings
from rules.common import corrections
from rules.common.corrections import Change, set_fields
from rules.common.roster import muster
from rules.common.terrain.choosing import Generate
from rules.dice.sources import TableDice
from rules.engine.asker import Asker, perform
from rules.engine.game import Game
from rules.engine.rulebook import Rulebook
from rules.engine.system import AnySystem
from rules.model import fields
from rules.model.battle import Battle
from rules.model.colours import Colour
from rules.model.fields import Field, find_field
from rules.model.scenario import Scenario
from rules.model.terrain import Table
from rules.model.words import squash
from rules.scenarios.setting_up import set_up

_MOST_POINTS = 100


def own_fields(systems: list[str]) -> list[Field]:
    return [
        fields.name("name", "what the campaign is called"),
        fields.choice("system", "the game that its battles are", systems),
        fields.number("points", "the limit for each army; 0 for none", 0, corrections.MAX_POINTS),
        *(
            fields.number(result, f"standings points for a {result}", -_MOST_POINTS, _MOST_POINTS)
            for result in ("win", "draw", "loss", "bye")
        ),
        fields.switch("conquest", "a battle's winner takes its place"),
        fields.switch(
            "carry-over", "each player's army goes on to their next battle", "carry_over"
        ),
        corrections.reminder_field(),
    ]


def with_the_options(settings: Settings, system: AnySystem, tables: object) -> Battle[Any]:
    """Return a new battle with the campaign's options, less any left over from another game."""
    battle: Battle[Any] = system.new_battle(tables)
    known = system.option_fields(tables)
    keys = {field.key for field in known}
    set_fields(
        battle, known, {key: value for key, value in settings.options.items() if key in keys}
    )
    return battle


def change(
    settings: Settings, systems: list[str], system: AnySystem, tables: object, key: str, value: str
) -> Change:
    own, options = own_fields(systems), system.option_fields(tables)
    field = find_field([*own, *options], key)
    if any(squash(field.key) == squash(each.key) for each in own):
        return set_fields(settings, own, {key: value})[0]
    (changed,) = set_fields(with_the_options(settings, system, tables), options, {key: value})
    settings.options[field.key] = changed.after
    return changed


def prepare(
    settings: Settings,
    system: AnySystem,
    rulebook: Rulebook[Any],
    place: Place | None,
    last_there: Battle[Any] | None,
    scenario: Scenario | None,
    armies: Mapping[Colour, Army],
    dice: TableDice,
) -> tuple[Battle[Any], bool]:
    """Return the battle, and whether it has the terrain that the place kept.

    `armies` are those that carry over. A scenario's own armies come before them.
    """
    battle = with_the_options(settings, system, rulebook.game)
    battle.name, battle.points = place.name if place else "", settings.points
    battle.open_seats, battle.reminder = False, settings.reminder
    game, kept = Game(system, rulebook, battle), False
    if scenario:
        set_up(game, scenario, dice)
    elif place and place.keeps_terrain and last_there:
        kept = _copy_terrain(last_there, battle, system.table(battle, rulebook.game), rulebook)
    if place and not (scenario or kept):
        perform(Asker(game.tables, game), Generate(place.region), dice)
    for side in battle.sides:
        side.is_lent = bool(side.units)
        if side.colour in armies and not side.is_lent:
            muster(game, side.colour, armies[side.colour].to_muster())
    system.tidy(battle, rulebook.game)
    return battle, kept


def _copy_terrain(
    earlier: Battle[Any], battle: Battle[Any], table: Table, rulebook: Rulebook[Any]
) -> bool:
    """Give the battle the earlier one's terrain as it lay in the end. Return False if it cannot."""
    if earlier.layout is None or earlier.layout.table.measure != table.measure:
        return False
    if any(piece.kind not in rulebook.terrain.kinds for piece in earlier.terrain):
        return False
    battle.terrain, battle.layout = deepcopy(earlier.terrain), deepcopy(earlier.layout)
    battle.layout.stage, battle.layout.up, battle.layout.lost = "done", None, []
    battle.layout.table = structs.replace(battle.layout.table, south="red")
    for piece in battle.terrain:
        piece.came_from = piece.shift = piece.waits_for = None
    battle.take_after_the_terrain_of(earlier)
    return True
