"""A line of units that turns as one, about the front corner on the inside of the turn."""

from collections.abc import Sequence
from math import ceil, copysign, dist, hypot, radians

from msgspec import structs

from rules.model.battle import Unit
from rules.model.terrain import Point
from rules.table import geometry
from rules.table.board import Board, pose_of
from rules.table.geometry import Pose
from rules.table.legs import Leg
from rules.table.march import March

# The places on a unit's arc that are checked are at most this far apart.
_STEP_INCHES, _STEP_DEGREES = 0.5, 10
_ROUNDING = 0.1  # facings are kept to a tenth of a degree
_HALF_TURN = 180


def hinge_of(board: Board, units: Sequence[Unit], angle: float) -> Point:
    """Return the point that the line turns about."""
    first = pose_of(units[0])
    corners = [first.from_table(corner) for unit in units for corner in board.box(unit).corners()]
    inside = max if angle > 0 else min
    return first.to_table(inside(right for right, _ in corners), max(ahead for _, ahead in corners))


def wheel(march: March, angle: float, hinge: Point) -> float:
    """Swing one unit clockwise about the hinge, and return the angle that it turned.

    `hinge` is how far that point is to the unit's right, and how far ahead. The wheel counts as one
    pivot, and as the distance that the unit's centre goes.
    """
    start, centre = march.pose, march.pose.to_table(*hinge)
    right, ahead = hinge
    asked = copysign(min(abs(angle), _HALF_TURN), angle)
    # Pivot on the spot to learn how much the game allows, then put the unit back to walk the arc.
    # A pivot takes the shorter way, so only one of less than a half turn is sure of its direction.
    march.turn(copysign(min(abs(angle), _HALF_TURN - _ROUNDING), angle))
    allowed = geometry.shorter_way(march.pose.facing - start.facing) if march.stopped else asked
    why_cut, march.stopped, march.pose = march.stopped, "", start
    if asked != angle and not why_cut:
        why_cut = f"a wheel is {_HALF_TURN}° at most"
    arc = hypot(*hinge) * radians(abs(allowed))
    steps = ceil(max(arc / _STEP_INCHES / march.board.table.per_inch, abs(allowed) / _STEP_DEGREES))

    def after(by: float) -> Pose:
        x, y = Pose(*centre, start.facing + by).to_table(-right, -ahead)
        return Pose(round(x, 3), round(y, 3), start.turned(by).facing)

    may_pass_through = march.overruled and not march.around.in_the_way(after(allowed))
    turned = 0.0
    for step in range(1, steps + 1):
        by = allowed * step / steps
        march.step_to(after(by), may_pass_through=may_pass_through)
        if march.stopped:
            return turned
        turned = by
    march.stopped = why_cut
    return turned


def as_one(board: Board, units: Sequence[Unit], leg: Leg) -> tuple[dict[str, Leg], list[Unit]]:
    """Return each unit's part in a wheel, by its id, and the units from the outside inward."""
    hinge = hinge_of(board, units, leg.amount or 0)
    parts = {unit.id: structs.replace(leg, hinge=pose_of(unit).from_table(hinge)) for unit in units}
    return parts, sorted(units, key=lambda unit: -dist(pose_of(unit).at, hinge))


def cut_to_fit(
    board: Board, units: Sequence[Unit], parts: dict[str, Leg], *, overruled: bool
) -> dict[str, Leg]:
    """Cut a wheel to the angle that every unit can make, so that the line stays straight."""
    wanted = least = abs(parts[units[0].id].amount or 0)
    why = ""
    for unit in units:
        leg, allowance = parts[unit.id], board.table_rules.allowance(board, unit)
        if (allowance.held and not overruled) or leg.hinge is None:
            continue
        march = March(board, unit, allowance, overruled=overruled)
        march.around = march.around.without(units)
        turned = abs(wheel(march, leg.amount or 0, leg.hinge))
        if turned < least - _ROUNDING:
            least = int(turned)
            wheels = f"wheels only {least}°" if least else "cannot wheel"
            why = f"the line {wheels}. For {unit.id}, {march.stopped}"
    if least == wanted:
        return parts
    return {
        unit_id: structs.replace(leg, amount=copysign(least, leg.amount or 0), cut_short=why)
        for unit_id, leg in parts.items()
    }
