"""The prompts that lead through armies, terrain and deployment."""

from collections.abc import Sequence
from dataclasses import replace

from render import unknown_rules
from render.buttons import button_for, if_legal
from render.numbers import numbers_buttons
from render.presenter import AnyPresenter, Prompt
from render.reply import Button, Menu, Option, Row
from render.scenarios.reserves_prompt import reserves_prompt
from render.terrain import prompt as terrain
from rules.common.deploying import Deploy
from rules.common.roster import MusterSample
from rules.common.set_up import Skip
from rules.engine.action import Decision
from rules.engine.codes import encode
from rules.engine.game import AnyGame
from rules.model.colours import COLOURS, Colour
from rules.table.formations import Formation

_FORMATIONS: dict[Formation, str] = {
    "line": "Spread across the front of the zone",
    "refused left": "Forward on its right, with its left held back",
    "refused right": "Forward on its left, with its right held back",
    "column": "Narrow and deep, in the centre",
}


def prompt(game: AnyGame, presenter: AnyPresenter, owed: Sequence[Decision]) -> Prompt:
    """Ask for the step of setting up that is owed, above a way to begin without it."""
    kind, sides = owed[0].kind, [decision.side for decision in owed if decision.side]
    rows: list[Row]
    if kind == "terrain":
        return terrain.prompt(game)
    if kind == "reserves":
        return reserves_prompt(game, sides)
    if kind == "muster":
        text = "muster an army. `/army load` has your saved ones."
        rows = [_muster_row(colour, presenter) for colour in sides]
    elif kind == "region":
        text = "choose the terrain, or skip it if you lay your own"
        regions = Button("Terrain…", "terrain.regions", style="success")
        rows = [[regions, button_for("Skip terrain", Skip("terrain"))]]
    else:
        text = "deploy on the table"
        deploy = [button_for(f"🗺️ Deploy {c.title()}", Deploy((c,)), "success") for c in sides]
        skip = [] if _needs_the_table(game) else if_legal(game, "Skip the table", Skip("table"))
        rows = [deploy + skip]
        rows += formation_menu(game, sides)
    tools = open_questions(game)
    if kind == "muster" and not game.battle.layout:
        tools.append(Button("Terrain…", "terrain.regions"))
    begin = _ways_to_begin(game, presenter) + presenter.choices_of_rules(game)
    return Prompt(text, [*rows, begin, tools])


def open_questions(game: AnyGame) -> list[Button]:
    """Return the buttons that give the numbers, and explain the rules, that the lists left open."""
    return numbers_buttons(game.battle) + unknown_rules.buttons(game.battle)


def formation_menu(game: AnyGame, yet_to_deploy: Sequence[Colour] = ()) -> list[Row]:
    """Return a menu of formations for these sides, and for any that may still re-arrange."""
    options = []
    for colour in COLOURS:
        is_down = game.board.holds(*game.battle.side(colour).standing)
        if game.battle.opponent(colour):
            continue
        if (is_down or colour in yet_to_deploy) and game.allows(Deploy((colour,), "line")):
            options += [
                Option(encode(Deploy((colour,), name)), f"{colour.title()}: {name}", description)
                for name, description in _FORMATIONS.items()
            ]
    placeholder = "Or choose a formation" if yet_to_deploy else "Change a formation"
    return [Menu(placeholder, "do", (), options)] if options else []


def _needs_the_table(game: AnyGame) -> bool:
    """Whether the battle is scored by where units stand, so that no button should skip that."""
    scenario = game.battle.scenario
    return bool(scenario and (scenario.objectives or scenario.red.exit or scenario.blue.exit))


def _muster_row(colour: Colour, presenter: AnyPresenter) -> list[Button]:
    return [
        Button(f"Muster {colour.title()}…", "muster", (colour,), "success"),
        button_for(f"Sample {colour.title()} army", MusterSample(colour)),
        *presenter.other_ways_to_muster(colour),
    ]


def _ways_to_begin(game: AnyGame, presenter: AnyPresenter) -> list[Button]:
    """Return the first row of the game's own opening buttons, in grey, if it may begin now."""
    if game.system.has_begun(game.battle) or any(game.system.objections_to_play(game)):
        return []
    if _needs_the_table(game):
        return []
    first_row = next(iter(presenter.prompt(game).rows), ())
    if isinstance(first_row, Menu):
        return []
    return [replace(button, style="secondary") for button in first_row]
