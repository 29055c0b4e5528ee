"""Quick guesses at whom a unit could charge or shoot in its next turn.

The real search for a charge takes far too long to try from every place that a unit might go.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import hypot, inf
from typing import Any

from rules.common.tactics import Tactics
from rules.model.battle import Unit
from rules.table import boxes
from rules.table.board import Board, pose_of
from rules.table.boxes import Box
from rules.table.geometry import Arc, Pose
from rules.table.surroundings import Surroundings

# A charger can get at a flank from this much further out for each inch that it stands ahead.
_SLANT = 0.2
_SQUEEZE = 0.7  # the share of its frontage that a charger needs clear, since it can angle its run


@dataclass
class Reach:
    """How far one unit can strike in its next turn."""

    unit: Unit
    move: float
    charge: float  # 0 if it cannot
    charges_ahead: bool
    start_decides_side: bool
    range: float  # 0 if it cannot shoot
    shoots_ahead: bool
    creep: float  # how far it can move and still shoot
    is_pinned: bool  # whether a melee, wavering or the scenario keeps it from attacking
    flies: bool
    least_range: float

    @classmethod
    def of(cls, board: Board, tactics: Tactics[Any, Any, Any], unit: Unit) -> "Reach":
        allowance = board.table_rules.allowance(board, unit)
        shooting = board.table_rules.reach(board, unit, "shoot")
        is_pinned = bool(allowance.held or allowance.only_back)
        can_charge = tactics.can_charge(unit) and not is_pinned
        return cls(
            unit,
            allowance.move,
            allowance.charge if can_charge else 0,
            allowance.charges_ahead,
            allowance.start_decides_side,
            (shooting.distance or inf) if shooting and not is_pinned else 0,
            bool(shooting and shooting.ahead),
            allowance.move if shooting and tactics.may_shoot_after(unit, allowance.move) else 0,
            is_pinned,
            allowance.passes == "everything",
            shooting.least if shooting else 0,
        )

    def side_it_could_charge(self, own: Box, target: Box) -> Arc | None:
        """Return the best side of the target that it could reach over open ground, if any."""
        x, y = own.x - target.x, own.y - target.y
        right = abs(x * target.north - y * target.east) - target.half_width
        ahead = x * target.east + y * target.north
        beyond = abs(ahead) - target.half_depth
        gap = hypot(right if right > 0 else 0, beyond if beyond > 0 else 0) - own.half_depth
        if gap > self.charge or not self.charge:
            return None
        if self.charges_ahead and not boxes.is_in_front_arc(own, target):
            return None
        if self.start_decides_side or ahead < 0:
            if right > beyond:
                return "flank"
        elif right > beyond or right > own.half_width + _SLANT * beyond:
            return "flank"
        return "front" if ahead >= 0 else "rear"

    def has_in_range(self, own: Box, target: Box) -> bool:
        """Whether the target is near enough to shoot, and in the right arc."""
        if not self.range or _range_to(own, target) > self.range:
            return False
        if self.least_range and _range_to(own, target) <= self.least_range:
            return False
        return not self.shoots_ahead or boxes.is_in_front_arc(own, target)

    def could_move_into_range(self, own: Box, target: Box) -> bool:
        return self.creep > 0 and _range_to(own, target) <= self.range + self.creep


def _range_to(own: Box, target: Box) -> float:
    x, y = target.nearest_to((own.x, own.y))
    return hypot(x - own.x, y - own.y) - own.half_depth


def is_way_clear(around: Surroundings, own: Box, target: Box, side: Arc) -> bool:
    """Whether nothing stands between a charger and that side of its target."""
    x, y = target.nearest_to((own.x, own.y))
    if side == "flank":
        is_to_its_right = (own.x - target.x) * target.north > (own.y - target.y) * target.east
        out = target.half_width + own.half_width * _SQUEEZE
        out = out if is_to_its_right else -out
        x, y = target.x + target.north * out, target.y - target.east * out
    far = hypot(x - own.x, y - own.y)
    if far <= own.half_depth:
        return True
    east, north = (x - own.x) / far, (y - own.y) / far
    base = Box(own.x, own.y, east, north, own.half_width * _SQUEEZE, own.half_depth, own.radius)
    _, met = around.first_met(base, east, north, far - own.half_depth)
    return met is None or met.form is target


@contextmanager
def imagined_at(unit: Unit, pose: Pose) -> Iterator[None]:
    """Stand the unit there for a moment, so that the table's own rules can measure from it."""
    before = pose_of(unit)
    unit.x, unit.y, unit.facing = pose
    try:
        yield
    finally:
        unit.x, unit.y, unit.facing = before
