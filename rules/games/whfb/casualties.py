"""Taking off models: what that leaves of a unit's base, and whom its loss shakes."""

from math import ceil

from rules.games.whfb.characters import step_out
from rules.games.whfb.state import WhfbBattle, WhfbUnit
from rules.model.battle import Who
from rules.model.outcome import Outcome
from rules.model.terrain import Point
from rules.table.board import Board, pose_of


class RanksClosed(Outcome, frozen=True, tag="whfb.ranks-closed"):
    """A unit's base has shrunk, which shifts its centre."""

    who: Who
    ranks: int
    to: Point


def wound(board: Board, unit: WhfbUnit, wounds: int) -> list[Outcome]:
    """Take the wounds off the unit. If they destroy it, its characters stand where it stood."""
    unit.began_phase_with = unit.began_phase_with or unit.models_left
    unit.damage += min(wounds, unit.wounds_left)
    if unit.models_left or unit.lost:
        return []
    characters = board.battle.characters_in(unit)
    destroy(board, unit)
    return [each for character in characters for each in step_out(board, character, unit)]


def destroy(board: Board, unit: WhfbUnit) -> None:
    shake_friends(board, unit, "was destroyed")
    unit.removed, unit.away, unit.joined = True, None, ""


def shake_friends(board: Board, unit: WhfbUnit, fate: str) -> None:
    """Have each friend near the unit test for panic, once the action is over."""
    if board.holds(unit):
        for friend in board.friends(unit, board.tables.panic_range):
            friend.panic = friend.panic or f"{unit.who} {fate} {board.gap(unit, friend):g}″ away"


def close_ranks(board: Board) -> list[Outcome]:
    """Shrink each base that has lost a rank or a file, unless that would part it from an enemy."""
    battle: WhfbBattle = board.battle
    outcomes: list[Outcome] = []
    for unit in board.units:
        if _block(unit, unit.models_left) != _block(unit, unit.models_on_its_base):
            in_a_round = any(unit.id in (blow.attacker, blow.target) for blow in battle.blows)
            if not in_a_round and _shrink(board, unit):
                outcomes.append(
                    RanksClosed(unit.who, _block(unit, unit.on_base)[1], pose_of(unit).at)
                )
    return outcomes


def _block(unit: WhfbUnit, models: int) -> tuple[int, int]:
    """Return the files and the ranks that so many of its models stand in."""
    return min(models, unit.files), ceil(models / unit.files)


def _shrink(board: Board, unit: WhfbUnit) -> bool:
    """Shrink the base from its rear, or else from its front. Return whether either would do."""
    start, was_on_base, touching = pose_of(unit), unit.on_base, board.enemies(unit, 0)
    _, depth = board.base(unit).size
    unit.on_base = unit.models_left
    board.forget_the_base(unit)
    lost_depth = depth - board.base(unit).size[1]
    for way in (0, 180):
        unit.x, unit.y, _ = start.shifted(start.facing + way, lost_depth / 2)
        if not any(board.gap(unit, enemy) for enemy in touching):
            return True
    unit.x, unit.y, unit.on_base = *start.at, was_on_base
    board.forget_the_base(unit)
    return False
