"""What comes next in a Kings of War battle."""

from dataclasses import replace

from render.buttons import button_for, green_button, menu_for
from render.games.kow import command_panel
from render.pickers import attack_button
from render.presenter import Prompt
from render.reply import MENU_SIZE, Button, Menu, Option, Row
from render.table.prompt import ids, move_buttons
from render.text import code, dotted, escape, lines, unit
from rules.common.move_rules import move_rules_of
from rules.engine.action import Action, Attack
from rules.games.kow import melee, nerve, turn, vanguard
from rules.games.kow.regrouping import Regroup, regroupers
from rules.games.kow.sequence import BeginBattle, EndTurn, waiting_for
from rules.games.kow.shooting import Volley
from rules.games.kow.spells import Cast
from rules.games.kow.state import KowGame
from rules.games.kow.support import helpers
from rules.games.kow.vanguard import VANGUARD
from rules.model.colours import COLOURS, Colour
from rules.model.words import clip, counted, listed

_MOST_RULES, _LONGEST_RULE = 8, 40
# With no positions the bot cannot see these, so the players must.
_REMINDERS = {
    "shoot": "-# Not while wavering or disordered, after moving at the double, or into a melee.",
    "melee": "-# Chargers fight where they touched, without aligning.",
}


def prompt(game: KowGame) -> Prompt:
    owed = waiting_for(game)
    if owed.side is None:
        buttons = [
            button_for(
                f"Begin: {begin.first.title()} first",
                begin,
                "success" if begin == owed.usual else "primary",
            )
            for begin in map(BeginBattle, COLOURS)
        ]
        return Prompt(lines("begin the battle", _unplaced_vanguard(game)), [buttons])
    if owed.kind == VANGUARD:
        return _vanguard(game, owed.side)
    if owed.kind == "regroup":
        return _regroup(game, owed.side)
    if owed.kind != "move":
        return _attacks(game, owed.side, owed.kind)
    if game.board.in_use:
        return _moves(game, owed.side)
    battle, tables = game.battle, game.tables
    if battle.commanding == "book":
        return Prompt("move", [_ways_onward(game)])
    text, rows = command_panel.text(battle, tables), command_panel.rows(battle, tables)
    return Prompt(text, rows, _ways_onward(game))


def _unplaced_vanguard(game: KowGame) -> str:
    """Remind the players of Vanguard moves that the bot cannot make for them."""
    early = [each for each in game.battle.units if each.traits.has("moves before the battle")]
    early = [each for each in early if not (each.removed or game.board.holds(each))]
    return f"-# First take turns to make the Vanguard moves of {ids(early)}." if early else ""


def _vanguard(game: KowGame, side: Colour) -> Prompt:
    how_many = "one Vanguard unit" if vanguard.goes_singly(game, side) else "your Vanguard"
    text = lines(
        f"move {how_many} before the battle, with no test and no charge",
        f"-# Yet to go: {ids(vanguard.yet_to_go(game, side))}",
    )
    return Prompt(text, [move_buttons(game, side), [green_button("The rest stay put")]])


def _regroup(game: KowGame, side: Colour) -> Prompt:
    forward, back = game.tables.regroup_dice
    ways = {"forward": f"goes D{forward}″ forward", "back": f"goes D{back}″ back"}
    choices: dict[str, Action] = {}
    for each in game.legal(side, Regroup):
        how = ways.get(each.way) or f"pivots to face {game.battle.unit(each.enemy).who}"
        choices[f"{each.unit} {how}"] = each
    text = f"regroup {ids(regroupers(game))} after the rout, or stay put"
    return Prompt(text, [menu_for("Regroup", choices), [green_button("Stay put, end turn")]])


def _yours_to_apply(game: KowGame, phase: str) -> str:
    """Name, before any button rolls for them, the rules that the players apply themselves."""
    if not any(each.unapplied_rules for each in game.battle.units):
        return ""
    attacks: list[Attack] = list(melee.unfought_charges(game))
    if phase != "move":
        attacks = list(game.legal_attacks(game.battle.active, phase))
    parties = {each.id: each for attack in attacks for each in attack.involves(game)}
    named = [
        f"{code(each.id)} {escape(clip(rule, _LONGEST_RULE))}"
        for each in map(game.battle.unit, parties)
        for rule in each.unapplied_rules
        if rule not in each.unknown_rules
    ]
    if not named:
        return ""
    command = "/kow shoot" if phase == "shoot" else "/kow melee"
    return f"✏️ Yours to apply, so type those with `{command}`: {dotted(named[:_MOST_RULES])}"


def _moves(game: KowGame, side: Colour) -> Prompt:
    movers = list(move_rules_of(game).yet_to_move(game, side))
    text = lines(
        "move" if game.battle.commanding == "book" else "move. Each order rolls its command test.",
        f"-# Yet to go: {ids(movers)}" if movers else "",
        _yours_to_apply(game, "move"),
    )
    return Prompt(text, [move_buttons(game, side), _ways_onward(game)])


def _attacks(game: KowGame, side: Colour, phase: str) -> Prompt:
    """Ask for the shots or the strikes of this phase, and then for the Nerve tests."""
    shooting = phase == "shoot"
    buttons = attack_button(game, side, phase, "Shoot…" if shooting else "Strike…")
    task = "shoot" if shooting else "strike with each unit that charged"
    if game.can(side, Cast):
        task = "shoot and cast" if buttons else "cast"
        buttons.append(Button("Cast…", "kow.spells", (), "primary", "shared"))
    is_done, inspiration = turn.is_idle(game, phase), _inspiration_menu(game)
    if is_done and inspiration:
        task = "tick any unit that a friend supports, then test Nerve"
    elif is_done:
        task = "test Nerve" if nerve.tests_due(game.battle) else "go on"
    elif not buttons:
        task += f", using `/kow {phase}`"
    for volley in game.legal(side, Volley):
        label = f"🏹 {len(list(volley.shots(game)))} at the nearest"
        buttons.insert(0, button_for(label, volley, "primary"))
    reminder = "" if game.board.in_use or is_done else _REMINDERS[phase]
    if not shooting and game.battle.contact == "book":
        reminder = ""
    green, *end_turn = _ways_onward(game)
    rows = [*inspiration, [*buttons, green]]
    return Prompt(
        lines(task, _nerve_due(game), _yours_to_apply(game, phase), reminder), rows, end_turn
    )


def _ways_onward(game: KowGame) -> list[Button]:
    """Return the green button, and one to end the turn if the green one would not."""
    nerve_first = "🎲 Nerve, then " if nerve.tests_due(game.battle) else ""
    ending = f"{nerve_first}end turn" if nerve_first else "End turn"
    if charges := melee.unfought_charges(game):
        ending = f"🎲 Fight {counted(len(charges), 'charge')}, end turn"
    following = turn.next_phase(game)
    if following is None:
        return [green_button(ending)]
    name = "shooting" if following == "shoot" else "melee"
    onward = f"{nerve_first}{name}" if nerve_first else name.capitalize()
    return [green_button(onward), button_for(ending if charges else "End turn", EndTurn())]


def _nerve_due(game: KowGame) -> str:
    names = [unit(each.who) for each in nerve.tests_due(game.battle)]
    if len(names) > MENU_SIZE:
        names[MENU_SIZE:] = [f"{len(names) - MENU_SIZE} more"]
    return f"Nerve is due for {listed(names)}" if names else ""


def _inspiration_menu(game: KowGame) -> list[Row]:
    """Ask which of the units due to test are Inspired or Rallied, where the table cannot say."""
    battle, inspiring, rallying = game.battle, [], []
    for tested in nerve.tests_due(battle):
        due = tested.nerve_due
        if due is None or game.board.holds(tested):
            continue
        if helpers(battle, tested, "inspires within"):
            tick = "☑" if nerve.is_inspired(due, tested.traits) else "☐"
            inspiring.append(Option(tested.id, f"{tick} {tested.who}"))
        if helpers(battle, tested, "nerve of friends"):
            rallying.append(Option(tested.id, f"+{due.rallied or 0} {tested.who}"))
    menus = [
        Menu(f"Anyone Inspired? ({game.tables.inspiring_range}″)", "kow.inspire", (), inspiring),
        Menu("Anyone Rallied? Each pick adds 1", "kow.rally", (), rallying),
    ]
    return [replace(menu, options=menu.options[:MENU_SIZE]) for menu in menus if menu.options]
