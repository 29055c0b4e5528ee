"""Wording and controls for games where the sides take whole turns."""

from typing import Any

from render.outcomes import Passage, describe
from render.reply import Button
from render.text import dotted, team
from rules.alternating import MUSTER, AlternatingBattle, PhaseBegun
from rules.colours import COLOURS


@describe.register
def _phase(begun: PhaseBegun) -> Passage:
    turn = f"Turn {begun.turn}" + ", the last" * begun.last_turn
    return Passage(f"{team(begun.team)} · {turn} · **{begun.phase.capitalize()}**")


def progress(battle: AlternatingBattle[Any], last_turn: bool = False) -> str:
    active = "" if battle.phase == MUSTER else team(battle.side(battle.active).team)
    return dotted([f"**Turn {battle.turn}**" + ", the last" * last_turn, active, battle.phase_name])


def begin_buttons(game: str) -> list[Button]:
    return [Button(f"Begin: {c.title()} first", f"{game}.first", (c,), "success") for c in COLOURS]
