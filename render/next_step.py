"""The prompt and the buttons under each reply: who must act, and with what."""

from collections.abc import Sequence
from dataclasses import replace

from render import set_up
from render.open_battle import OpenBattle
from render.presenter import Prompt
from render.reply import ROW_SIZE, Button, Row
from render.scenarios.standing import in_brief
from render.text import lines, mentions, team
from rules.common.automatic import bots_decision, plays_both_sides
from rules.common.handing_over import is_off_the_table
from rules.common.set_up import KINDS
from rules.engine import seating
from rules.engine.action import Decision
from rules.model.colours import COLOURS

RECAP = Button("🧭 Recap", "recap", lasts="battle")


def next_step(
    opened: OpenBattle, owed: Sequence[Decision], ping: Sequence[int] = (), *, by_hand: bool = False
) -> tuple[str, list[Row]]:
    """Return the prompt for what the game is waiting for, and its rows of controls.

    It mentions the users in `ping`. With `by_hand`, a step that is the bot's is put to the players
    instead.
    """
    if not owed:
        prompt = _after_the_end(opened)
        return prompt.text, [*prompt.rows, _tools(opened, prompt)]
    if not by_hand and bots_decision(opened.game):
        prompt = _for_the_opponent(opened)
        return prompt.text, [*prompt.rows, _tools(opened, prompt)]
    if owed[0].kind in KINDS:
        prompt = set_up.prompt(opened.game, opened.presenter, owed)
    else:
        prompt = opened.presenter.prompt(opened.game)
    rows = [row for row in prompt.rows if row]
    if owed[0].kind not in KINDS and not opened.system.has_begun(opened.battle):
        rows += set_up.formation_menu(opened.game)
        rows += filter(None, [set_up.open_questions(opened.game)])
    task, newline, more = lines(prompt.text, in_brief(opened.game, owed)).partition("\n")
    if ping:
        task += f" {mentions(ping)}"
    text = f"▶️ {_who_is_up(opened, owed)}: {task}{newline}{more}"
    if opened.battle.opponents and is_off_the_table(opened.game):
        text += "\n-# 🤖 I need the table to play a side: `/table deploy`. Until then it is yours."
    tools = _tools(opened, prompt, _offers_to_play(opened, owed))
    if ping and opened.system.has_begun(opened.battle):
        tools = [RECAP, *tools] if len(tools) < ROW_SIZE else [RECAP, *_without_status(tools)]
    return text, [*rows, tools]


def _without_status(tools: Sequence[Button]) -> list[Button]:
    return [tool for tool in tools if tool.action != "status"]


def _for_the_opponent(opened: OpenBattle) -> Prompt:
    """Offer to play on. Against a player the bot does so unasked, unless it was interrupted."""
    to_the_end = Button("Carry on", "opponent.play", ("end",), lasts="action")
    if not plays_both_sides(opened.game):
        return Prompt("-# 🤖 My go comes next. If it does not, tap **Carry on**.", (), [to_the_end])
    a_turn = Button("Play a turn", "opponent.play", ("turn",), "success", "action")
    buttons = [a_turn, replace(to_the_end, label="Play to the end", style="primary")]
    question = f"▶️ 🤖 I play both sides: on with **turn {opened.battle.turn}**?"
    return Prompt(lines(question, in_brief(opened.game, ())), [buttons])


def _offers_to_play(opened: OpenBattle, owed: Sequence[Decision]) -> list[Button]:
    """Offer a solo player an opponent while setting up, and suggestions once they have one."""
    game, record = opened.game, opened.record
    if is_off_the_table(game):
        return []
    if game.battle.opponents:
        is_up = any(each.side and each.usual and each.kind not in KINDS for each in owed)
        return [Button("💡 Suggest", "suggest", lasts="battle")] if is_up else []
    vacant = seating.vacant(record.seats)
    if len(vacant) != 1 or record.campaign_id or opened.system.has_begun(game.battle):
        return []
    return [Button("🤖 Play the bot", "opponent.hand-over", (vacant[0],), "primary", "battle")]


def _who_is_up(opened: OpenBattle, owed: Sequence[Decision]) -> str:
    sides = {decision.side for decision in owed}
    if None in sides:
        return " or ".join(team(side.team) for side in opened.battle.sides)
    return " and ".join(team(side.team) for side in opened.battle.sides if side.colour in sides)


def _after_the_end(opened: OpenBattle) -> Prompt:
    number, result = (str(opened.record.number),), opened.battle.result
    export = Button("Export", "export", number, lasts="always")
    if result and result.kind == "unfinished" and not result.ruled:
        won = [Button(f"{colour.title()} won", "end", (colour,), "primary") for colour in COLOURS]
        return Prompt("▶️ Who won?", [[*won, Button("Draw", "end", ("draw",))]], [export])
    report = Button("Report", "report", number, lasts="always")
    text = "-# The battle is over and kept. `/battle start` begins another."
    replay = Button("🎬 Replay", "replay", number, lasts="always")
    return Prompt(text, [[replay]] if opened.game.board.in_use else [], [export, report])


def _tools(opened: OpenBattle, prompt: Prompt, offers: Sequence[Button] = ()) -> list[Button]:
    tools = [*prompt.tools, *offers, Button("Status", "status", lasts="battle")]
    if opened.record.undoable:
        tools.append(Button("Undo", "undo", lasts="action"))
    if not (opened.battle.result or opened.system.has_begun(opened.battle)):
        for colour in seating.free(opened.battle, opened.record.seats):
            tools.append(Button(f"Join {colour.title()}", "join", (colour,), "primary", "battle"))
    if opened.game.board.in_use:
        tools.append(Button("Table", "table.show", lasts="battle"))
    return tools[:ROW_SIZE]
