"""The menus and the form that ask about characters, the general's reach, and charges."""

from collections.abc import Iterable

from render.reply import MENU_SIZE, Box, Button, Form, Menu, Option, Row
from rules.games.whfb import contact
from rules.games.whfb.characters import Join, conceivable_joins
from rules.games.whfb.leadership import general_of
from rules.games.whfb.reading_moves import CHARGES
from rules.games.whfb.state import WhfbAsker, WhfbGame
from rules.model.colours import COLOURS, Colour
from rules.model.refusal import Refusal
from rules.model.words import listed

CHARGES_FORM = Form(
    "Charges",
    [Box("All this turn's charges that will reach", CHARGES.replace("; ", "\n"))],
    "whfb.declare",
)


def _joins(game: WhfbGame, side: Colour) -> Iterable[Join]:
    return filter(game.allows, conceivable_joins(game, side))


def characters_button(game: WhfbGame, sides: Iterable[Colour]) -> list[Button]:
    """Return the button that opens the menu of characters, if any could join or leave a unit."""
    if not any(any(_joins(game, side)) for side in sides):
        return []
    return [Button("Characters…", "whfb.characters", lasts="shared")]


def characters_menus(asker: WhfbAsker) -> tuple[str, list[Row]]:
    game, options = asker.game, []
    for join in (each for side in filter(asker.runs, COLOURS) for each in _joins(game, side)):
        ((character_id, unit_id),) = join.pairs
        character = game.battle.unit(character_id)
        unit = game.battle.unit(unit_id or character.joined)
        label = f"{character.who} {'joins' if unit_id else 'leaves'} {unit.who}"
        options.append(Option(f"{character_id} {unit_id}".strip(), label))
    if not options:
        cause = "None of your characters can join or leave a unit now. The command does it anyway."
        raise Refusal(cause, "/whfb join character:R1 unit:R2")
    rows: list[Row] = []
    for start in range(0, len(options), MENU_SIZE):
        part = options[start : start + MENU_SIZE]
        whose = listed(dict.fromkeys(option.value.split()[0] for option in part))
        rows.append(Menu(f"Pick for {whose}", "whfb.join", (), part, "step", (1, MENU_SIZE)))
    return "**Who joins or leaves a unit?** A character in one moves and fights with it.", rows


def nearness_menu(game: WhfbGame) -> list[Row]:
    """Ask which units in combat are near their general or standard, where the table cannot say."""
    battle, options = game.battle, []
    for unit in (each for combat in contact.combats(game.board) for each in combat):
        general = general_of(battle, unit.colour)
        bearer = next(
            (each for each in battle.side(unit.colour).units if each.battle_standard), None
        )
        for key, leader, is_near, whom in (
            ("near-general", general, unit.near_general, "general"),
            ("near-standard", bearer, unit.near_standard, "battle standard"),
        ):
            is_elsewhere = leader and leader.is_in_play and battle.body_of(leader) is not unit
            if is_elsewhere and not (unit.removed or game.board.holds(unit)):
                label = f"{'☑' if is_near else '☐'} {unit.who} is near its {whom}"
                options.append(Option(f"{unit.id} {key} {'off' if is_near else 'on'}", label))
    placeholder = f"Anyone within {game.tables.command_range}″ of a leader?"
    return [Menu(placeholder, "whfb.near", (), options[:MENU_SIZE], "shared")] if options else []
