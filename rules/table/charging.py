"""Finding a way into contact. A charger stops where it touches; `aligning` may square it up."""

from collections.abc import Iterator
from functools import cached_property
from math import asin, degrees, dist, inf
from typing import Literal, NamedTuple

from rules.model.battle import Unit
from rules.table import boxes, geometry, sight
from rules.table.board import Board, pose_of
from rules.table.boxes import Box
from rules.table.geometry import Arc, Pose, bearing_to, shorter_way
from rules.table.march import March
from rules.table.routes import Goal, Pathfinder
from rules.table.table_rules import MoveAllowance

Side = Arc | Literal[""]
# Within this many inches of its target, a unit may have to edge back to make room for its pivot.
_AT_ARMS_LENGTH = 1.5
_LEAST_CONTACT = 0.4  # inches of its front that a charger aims to bring against a corner
_RUN_UPS = 4  # how many places it tries straight ahead, to pivot at


class ChargePlan(NamedTuple):
    """The move that would bring a charger into contact, or the reason that there is none."""

    march: March | None  # a move that ends in contact, if there is one
    why_not: str = ""
    side: Side = ""  # of the target, that it would hit
    blocked_by: Unit | None = None  # a unit that stops the charge head on


def bearing_of_nearest(board: Board, unit: Unit, other: Unit) -> float:
    """Return the bearing of the shortest line from the unit's base to the other's."""
    own, theirs = board.box(unit), board.box(other)
    if boxes.gap(own, theirs) < 1e-6:
        return bearing_to(pose_of(unit).at, pose_of(other).at)
    return bearing_to(*boxes.shortest_line(own, theirs))


def start_of_charge(board: Board, unit: Unit, allowance: MoveAllowance) -> Pose:
    """Return where a charge is judged from.

    For a unit with one move a turn, the charge is the whole of that move, so it starts where the
    unit began the turn.
    """
    return board.set_out_from(unit) if allowance.moves == 1 else pose_of(unit)


def _ruled_out(board: Board, unit: Unit, target: Unit, allowance: MoveAllowance) -> str | None:
    """Return why the charge cannot be made by any path, or None if it is worth trying."""
    gap, reach = board.gap(unit, target), allowance.charge * allowance.moves
    if allowance.only_back or not reach:
        return allowance.only_back or "it cannot charge"
    if gap > reach + allowance.road_bonus:
        length = board.table.length
        return f"it is {length(gap)} off, and the charge reaches {length(reach)}"
    if not (allowance.charges_ahead or allowance.charges_by_sight):
        return None
    start = start_of_charge(board, unit, allowance)
    if allowance.charges_ahead and not board.faces(unit, target, start):
        return "it is outside the front arc"
    hidden_by = sight.blockers(board, unit, target)
    return f"it is out of sight behind {hidden_by[0]}" if hidden_by else None


class Charger:
    """Plans one unit's charges. What it learns of its surroundings serves for every target."""

    def __init__(
        self, board: Board, unit: Unit, allowance: MoveAllowance, *, overruled: bool = False
    ) -> None:
        self.board, self.unit, self.allowance, self.overruled = board, unit, allowance, overruled
        self._reach = inf if overruled else allowance.charge_reach + geometry.HAIR
        self._places_ahead: list[March] | None = None

    def find(self, target: Unit, side: Side = "") -> ChargePlan:
        """Look for a move that ends touching the target, on this side of it if one is given.

        If something is in the way, the plan has no reason. `plan` takes the time to find one.
        """
        board, unit, allowance = self.board, self.unit, self.allowance
        if not self.overruled and (why := _ruled_out(board, unit, target, allowance)):
            return ChargePlan(None, why)
        # Some games settle the side that is hit before the charger moves, wherever it then touches.
        fixed_side: Side = "front" if allowance.meets_the_front else ""
        if allowance.start_decides_side and not fixed_side:
            fixed_side = board.arc(target, start_of_charge(board, unit, allowance).at)
        if side and fixed_side and side != fixed_side:
            return ChargePlan(None, f"it sets out from the {fixed_side} arc, not the {side}")
        for march in self._ways(target, "" if fixed_side else side):
            hit = fixed_side or board.side_touched(target, unit, march.pose)
            if side in ("", hit):
                return ChargePlan(march, side=hit)
        return ChargePlan(None)

    def plan(self, target: Unit, side: Side = "") -> ChargePlan:
        """Do as `find` does, and always say why not, from what stops a charge head on."""
        plan = self.find(target, side)
        if plan.march or plan.why_not:
            return plan
        if side and (other := self.find(target).side):
            return ChargePlan(None, f"it can reach the {other}, but not the {side}")
        march = self._start.copy()
        march.face(pose_of(target).at)
        march.go(inf, charging=target)
        march.settle()
        slowed = f" through {march.slowed_by[0]}" if march.slowed_by else ""
        why = march.stopped or f"it is too far to reach{slowed}"
        return ChargePlan(None, why, blocked_by=march.met)

    @cached_property
    def _start(self) -> March:
        """The move before it has begun. Each attempt works on a copy."""
        return March(self.board, self.unit, self.allowance, overruled=self.overruled)

    def _ways(self, target: Unit, side: Side) -> Iterator[March]:
        """Yield each move that ends touching the target, the plainest first."""
        gap = self.board.gap(self.unit, target)
        if not gap:
            yield self._start.copy()
            return
        yield from self._straight(self._start, target, side)
        if gap <= _AT_ARMS_LENGTH * self.board.table.per_inch:
            march = self._start.copy()
            march.turn(bearing_of_nearest(self.board, self.unit, target) - march.pose.facing)
            march.make_room()
            yield from _charge_home(march, target)
        if not self.allowance.bends or self.allowance.pivot == 0:
            return
        for run_up in self._run_ups(target):
            yield from self._straight(run_up, target, side)
        # A unit in ranks, which must see its target ahead, has only the one pivot unless Nimble.
        may_bend = self.allowance.extra_pivots or not self.allowance.charges_ahead
        if may_bend and self.allowance.passes != "everything" and self._can_get_out:
            yield from self._by_a_route(target, side)

    def _straight(self, march: March, target: Unit, side: Side) -> Iterator[March]:
        """Yield the charges from there that are one pivot and a straight run."""
        left, theirs = self._reach - march.trail.spent, self.board.box(target)
        x, y = march.pose.at
        if dist((x, y), theirs.nearest_to((x, y))) > left + self.board.base(self.unit).radius:
            return
        frontage, _ = march.size
        overhang = frontage / 2 - _LEAST_CONTACT * self.board.table.per_inch
        path = march.in_its_path(target)
        for bearing in _bearings_to_try(march.pose, theirs, overhang):
            # Sliding a box is far cheaper than making the move, and rules out most bearings.
            base = geometry.core(Pose(x, y, bearing), march.size)
            run, met = path.first_met(base, base.east, base.north, left)
            if met is None or met.unit is not target:
                continue
            end = Pose(x + base.east * run, y + base.north * run, bearing)
            if not side or self.board.side_touched(target, self.unit, end) == side:
                trial = march.copy()
                trial.turn(bearing - march.pose.facing)
                yield from _charge_home(trial, target)

    def _run_ups(self, target: Unit) -> list[March]:
        """Return the places straight ahead where it might pivot, once past what is in the way."""
        if self._places_ahead is None:  # they serve for any later target too
            self._places_ahead = []
            step = self.allowance.charge * self.allowance.moves / (_RUN_UPS + 1)
            for number in range(1, _RUN_UPS + 1):
                march = self._start.copy()
                march.go(number * step, charging=target)
                if march.met or march.stopped:
                    break
                self._places_ahead.append(march)
        return self._places_ahead

    @cached_property
    def _can_get_out(self) -> bool:
        """Whether it has room to step anywhere. If not, a search for a route is wasted."""
        return Pathfinder(self._start.around).can_leave(self._start.pose.at)

    def _by_a_route(self, target: Unit, side: Side) -> Iterator[March]:
        """Yield the charges that follow a route round obstacles, and then run straight in."""
        start = self._start
        finder = Pathfinder(start.around)
        goals = [Goal(pose_of(target).at, target)]
        if side:
            front, rear, *flanks = finder.off_each_side(target)
            flanks.sort(key=lambda place: dist(place, start.pose.at))
            goals = [Goal(at) for at in {"front": [front], "rear": [rear], "flank": flanks}[side]]
        longest = self._reach - start.trail.spent
        if not side:
            # The route runs on to the target's centre, but the charge ends when the bases touch.
            _, depth = start.size
            longest += self.board.base(target).radius + depth / 2
        for goal in goals:
            route = finder.find(start.pose.at, goal, longest)
            if not route.arrives:
                continue
            march = start.copy()
            bends = route.points if side else route.points[:-1]
            for point in bends:
                march.face(point)
                march.go(dist(march.pose.at, point), charging=target)
            if not (march.stopped or march.met):
                yield from self._straight(march, target, side)


def _charge_home(march: March, target: Unit) -> Iterator[March]:
    """Go straight ahead, and yield the move if it ends on the target."""
    march.go(inf, charging=target)
    march.settle()
    if march.met is target:
        march.stopped = ""
        yield march


def _bearings_to_try(pose: Pose, target: Box, overhang: float) -> Iterator[float]:
    """Yield the bearings on which a charge might hit the target, the plainest first.

    They are straight on, at its centre, at its nearest point, and at its two outermost corners.
    Last come bearings up to `overhang` wide of those, which hit with only the end of the front.
    """
    at = pose.at
    middle = bearing_to(at, (target.x, target.y))
    yield pose.facing
    yield middle
    yield bearing_to(at, target.nearest_to(at))
    angles = [(shorter_way(bearing_to(at, corner) - middle), corner) for corner in target.corners()]
    for wide in (0, overhang / 2, overhang):
        for (angle, corner), way in ((min(angles), -1), (max(angles), 1)):
            if 0 <= wide < dist(at, corner):
                yield middle + angle + way * degrees(asin(wide / dist(at, corner)))


def plan_charge(
    board: Board,
    unit: Unit,
    target: Unit,
    allowance: MoveAllowance,
    *,
    overruled: bool = False,
    side: Side = "",
) -> ChargePlan:
    """Look for a move that ends in contact with the target, without making it."""
    return Charger(board, unit, allowance, overruled=overruled).plan(target, side)
