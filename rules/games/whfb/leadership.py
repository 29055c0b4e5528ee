"""Whose Leadership a unit tests on, and whom it fears."""

from typing import Literal

from rules.games.whfb.state import WhfbBattle, WhfbUnit
from rules.games.whfb.tables import Tables
from rules.model.colours import Colour
from rules.table.board import Board

Dread = Literal["fear", "terror"]


def general_of(battle: WhfbBattle, colour: Colour) -> WhfbUnit | None:
    """Return the general that the list names, or else its character of highest Leadership."""
    units = battle.side(colour).units
    named = next((unit for unit in units if unit.general), None)
    characters = (unit for unit in units if unit.is_a_character)
    return named or max(characters, key=lambda unit: unit.leadership, default=None)


def leader_for(board: Board, unit: WhfbUnit) -> WhfbUnit:
    """Return whoever has the best Leadership that the unit may use, which may be itself."""
    battle: WhfbBattle = board.battle
    leaders = battle.with_its_characters(unit)
    general = general_of(battle, unit.colour)
    if general and _reaches(board, general, unit, is_said_to=unit.near_general):
        leaders.append(general)
    return max(leaders, key=lambda each: 0 if "leadership" in each.missing else each.leadership)


def has_the_battle_standard(board: Board, unit: WhfbUnit) -> bool:
    """Whether the battle standard is near enough to re-roll the unit's break test."""
    bearers = (each for each in board.battle.side(unit.colour).units if each.battle_standard)
    return any(_reaches(board, each, unit, is_said_to=unit.near_standard) for each in bearers)


def _reaches(board: Board, character: WhfbUnit, unit: WhfbUnit, *, is_said_to: bool) -> bool:
    """Whether the character is near the unit. Without positions, the players say."""
    tables: Tables = board.tables
    body: WhfbUnit = board.battle.body_of(character)
    if body.removed or body.fleeing:
        return False
    if board.holds(body, unit):
        return board.gap(body, unit) <= tables.command_range
    return body is unit or is_said_to


def dread_of(battle: WhfbBattle, unit: WhfbUnit, enemy: WhfbUnit) -> Dread | None:
    """Return the test that the unit must take to face this enemy, if any."""

    def causes(change: Literal["causes fear", "causes terror"], body: WhfbUnit) -> bool:
        return any(each.has(change) for each in battle.with_its_characters(body))

    if unit.has("fearless") or causes("causes terror", unit):
        return None
    if causes("causes terror", enemy):
        return "fear" if unit.has_faced_terror or causes("causes fear", unit) else "terror"
    return "fear" if causes("causes fear", enemy) and not causes("causes fear", unit) else None
