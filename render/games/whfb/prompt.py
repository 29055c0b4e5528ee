"""What comes next in a Warhammer battle."""

from render import alternating
from render.buttons import button_for, green_button, if_legal, menu_for
from render.games.whfb import questions
from render.pickers import attack_button
from render.presenter import Prompt
from render.reply import MENU_SIZE, Button, Row
from render.table.prompt import ids, move_buttons
from render.text import code, dotted, lines, team
from rules.common.move_rules import move_rules_of
from rules.engine.action import Action
from rules.games.whfb import contact, melee, reactions, sequence, turn
from rules.games.whfb.morale import RallyAll, due_to_rally
from rules.games.whfb.pursuit import DeclinePursuit, Pursue, PursueAll
from rules.games.whfb.reactions import React, ReactAsUsual
from rules.games.whfb.rounds import Fight
from rules.games.whfb.sequence import CheckForTheEnd, EndTurn, NextPhase
from rules.games.whfb.shooting import Shoot, Volley
from rules.games.whfb.state import COMBAT, MAGIC, MOVE, SHOOT, WhfbGame
from rules.model.colours import COLOURS, Colour
from rules.model.words import counted, listed

_REACTIONS = {"hold": "holds", "shoot": "stands and shoots", "flee": "flees"}
_MOST_ON_A_BUTTON = 3
_MOST_LISTED = 6


def prompt(game: WhfbGame) -> Prompt:
    owed = sequence.waiting_for(game)
    if owed.side is None:
        return _before_the_sequence(game)
    by_kind = {
        MOVE: _move,
        MAGIC: _magic,
        SHOOT: _shoot,
        "reaction": _reaction,
        "fight": _fight,
        "pursuit": _pursuit,
        "end turn": _end_of_turn,
    }
    return by_kind[owed.kind](game, owed.side)


def _before_the_sequence(game: WhfbGame) -> Prompt:
    check = CheckForTheEnd.due(game)
    label = f"🎲 Turn {check.turn} is over"
    if game.battle.turn > 1:
        return Prompt(f"play turn {game.battle.turn}", [[button_for(label, check, "success")]])
    text = lines(
        "begin, to step through the turns with me",
        f"-# Or just play, and tap when turn {check.turn} is over: nothing is needed before then.",
    )
    begin = alternating.begin_buttons("whfb") + if_legal(game, label, check, "primary")
    return Prompt(text, [begin, questions.characters_button(game, COLOURS)])


def _onward(game: WhfbGame) -> list[Button]:
    """Return the button for the next phase, and a short cut if that is not the turn's last."""
    stop = turn.next_stop(game)
    if stop is None:
        return [green_button("End turn")]
    buttons = [green_button(stop.capitalize())]
    if stop == MAGIC and turn.next_stop(game, MAGIC) == SHOOT:
        buttons += if_legal(game, "Skip to shooting", NextPhase(skips_magic=True))
    if not turn.has_fighting_left(game):
        buttons += if_legal(game, "End turn", EndTurn())
    elif stop != COMBAT:
        buttons += if_legal(game, "Skip to combat", EndTurn())
    return buttons


def _move(game: WhfbGame, side: Colour) -> Prompt:
    rules, moving = move_rules_of(game), move_buttons(game, side)
    task, notes, rally = "move", [], []
    if moving:
        unmoved = rules.yet_to_move(game, side)
        free = [each for each in unmoved if not rules.allowance(game.board, each).held]
        notes.append(f"-# Yet to go: {ids(free)}")
    elif game.board.in_use:
        task = "end the move phase"
    if fleeing := due_to_rally(game.battle, side):
        notes.append(f"-# To rally, now or as the phase ends: {ids(fleeing)}")
        rally = if_legal(
            game, f"🎲 Rally {counted(len(fleeing), 'unit')}", RallyAll(side), "primary"
        )
    if not game.board.in_use and all(each.units for each in game.battle.sides):
        moving = [Button("Charges…", "whfb.charges", (), "primary", "shared")]
    moving += questions.characters_button(game, [side])
    return Prompt(lines(task, *notes), [moving, rally + _onward(game)])


def _reaction(game: WhfbGame, side: Colour) -> Prompt:
    usual, choices = ReactAsUsual(side).reactions(game), list(game.legal(side, React))
    others: dict[str, Action] = {
        f"{each.unit} {_REACTIONS[each.reaction]}": each for each in choices if each not in usual
    }
    label = ", ".join(f"{each.unit} {_REACTIONS[each.reaction]}" for each in usual)
    if len(usual) > _MOST_ON_A_BUTTON:
        label = "All hold or shoot"
    buttons = [button_for(label, ReactAsUsual(side), "success")]
    rows: list[Row] = [buttons]
    if len(usual) == 1:
        buttons += [button_for(words, action) for words, action in others.items()]
    elif others:
        rows.append(menu_for("Or answer for one unit", others))
    buttons.append(button_for("📌 Always hold or shoot", ReactAsUsual(side, always=True)))
    charges = [f"{code(each.charger)} at {code(each.target)}" for each in game.battle.charges]
    task = "answer the charges" if reactions.charged_units(game)[1:] else "answer the charge"
    return Prompt(lines(task, f"-# {_the_first_few(charges)}"), rows)


def _magic(game: WhfbGame, side: Colour) -> Prompt:
    return Prompt("work any magic, with `/roll`", [_onward(game)])


def _shoot(game: WhfbGame, side: Colour) -> Prompt:
    shoot = attack_button(game, side, "shoot", "Shoot…")
    task = "roll each volley"
    if not shoot and all(each.units for each in game.battle.sides):
        task = "end the shoot phase"
    rows: list[Row] = []
    for volley in game.legal(side, Volley):
        label = f"🏹 {len(list(volley.shots(game)))} at the nearest"
        shoot.insert(0, button_for(label, volley, "primary"))
        shots = {_shot_label(game, each): each for each in game.legal(side, Shoot)}
        if len(shots) <= MENU_SIZE:  # so that a shot is one pick
            rows, shoot = [menu_for("Or pick one shot", shots)], shoot[:1]
    return Prompt(task, [*rows, shoot + _onward(game)])


def _shot_label(game: WhfbGame, shot: Shoot) -> str:
    unit, target = game.battle.unit(shot.attacker), game.battle.unit(shot.target)
    far = f", {game.board.gap(unit, target):g}″" if game.board.holds(unit, target) else ""
    return f"{unit.id} at {target.who}{far}"


def _strike_button(game: WhfbGame, side: Colour) -> list[Button]:
    return attack_button(game, side, "melee", "Strike…")


def _fight(game: WhfbGame, side: Colour) -> Prompt:
    board, combats = game.board, contact.combats(game.board)
    task, label = "fight the combat", "⚔️ Fight the round"
    rows: list[Row] = []
    if len(combats) > 1:
        task, label = "fight the combats", f"⚔️ Fight all {len(combats)}"
        singly = {" ".join(each.id for each in combat): Fight(combat[0].id) for combat in combats}
        rows.append(menu_for("Or fight one", singly))
    may_have_charged = any(melee.possible_new_contacts(game, side))
    if may_have_charged:
        task = f"strike with any more units that charged, and then {task}"
    has_a_choice = any(contact.targets(board, each)[1:] for each in contact.due_to_strike(board))
    strike = _strike_button(game, side) if may_have_charged or has_a_choice else []
    named = [
        " against ".join(ids([each for each in combat if each.colour == c]) for c in COLOURS)
        for combat in combats
    ]
    rows = [[button_for(label, Fight(), "success"), *strike], *rows, *questions.nearness_menu(game)]
    return Prompt(lines(task, f"-# {_the_first_few(named)}"), rows)


def _pursuit(game: WhfbGame, side: Colour) -> Prompt:
    battle, (usual, *others) = game.battle, game.legal(side, Pursue)
    green = button_for(f"🎲 {usual.unit} pursues {usual.quarry}", usual, "success")
    if others:
        green = button_for("🎲 All pursue", PursueAll(side), "success")
    rows: list[Row] = [[green, *if_legal(game, "No pursuit", DeclinePursuit(side))]]
    labelled: dict[str, Action] = {
        f"{battle.unit(each.unit).who} pursues {battle.unit(each.quarry).who}": each
        for each in (usual, *others)
    }
    if others:
        rows.append(menu_for("Or pursue with one", labelled))
    quarries = map(battle.unit, dict.fromkeys(each.quarry for each in (usual, *others)))
    flights = [f"{code(quarry.id)} fled {quarry.fled}″" for quarry in quarries]
    return Prompt(lines("pursue, or stay put", f"-# {_the_first_few(flights)}"), rows)


def _end_of_turn(game: WhfbGame, side: Colour) -> Prompt:
    strike, task = _strike_button(game, side), "end the turn"
    if shaken := sequence.may_panic(game):
        task = f"end the turn\n-# First, any `/whfb panic` tests for {listed(map(team, shaken))}."
    elif not all(each.units for each in game.battle.sides):
        task = "fight any combats, and end the turn"
    elif strike:
        task = "strike with any unit that charged, or end the turn"
    return Prompt(task, [[*strike, button_for("End turn", EndTurn(), "success")]])


def _the_first_few(parts: list[str]) -> str:
    shown = parts[:_MOST_LISTED]
    if len(parts) > _MOST_LISTED:
        shown.append(f"{len(parts) - _MOST_LISTED} more")
    return dotted(shown)
