"""One unit's move, a leg at a time. Nothing changes until it is committed."""

from copy import copy
from math import copysign, dist, inf

from rules.model.battle import Trail, Unit
from rules.model.terrain import Point
from rules.table import geometry, passing, slow_ground
from rules.table.board import EDGE, Board, pose_of
from rules.table.geometry import HAIR, TOUCH, Pose
from rules.table.limits import distance_allowed, pivot_rule, why_no_further
from rules.table.surroundings import Surroundings
from rules.table.table_rules import MoveAllowance
from rules.terrain.shapes import heading

_NOTHING = 0.05  # less than a tape shows
_PIVOT_STEP = 5  # degrees between the facings that a unit with no room to turn tries
_LONGEST_PATH = 12  # how many of its latest bends and pivots a trail keeps
_EDGING_STEPS = 10  # how many places `make_room` tries each way, out to half the base's length
_SIGHTED_MOVES = 1.5  # how far ahead it looks for units in its way
_NO_ROOM = "it has no room to stop further on"


def _fell_short(gone: float, wanted: float | None) -> bool:
    """Whether it went less far than it was told to or, if told no distance, went nowhere."""
    if wanted is None:
        return gone < _NOTHING
    if wanted == inf:
        return gone == 0
    return gone < wanted - _NOTHING


class March:
    """A move being worked out. `turn` and `go` change only this; `commit` moves the unit.

    Once the move falls short, `stopped` says why, and further turns and steps do nothing. An
    `overruled` move ignores the allowance.
    """

    def __init__(
        self, board: Board, unit: Unit, allowance: MoveAllowance, *, overruled: bool = False
    ) -> None:
        self.board = board
        self.unit = unit
        self.allowance = allowance
        self.overruled = overruled
        self.size = board.base(unit).size
        self.start = self.pose = pose_of(unit)
        self.trail: Trail = copy(board.trail(unit))  # its lists are replaced, never changed
        self.gone = 0.0  # the distance covered; `trail.spent` is what that has cost
        self.stopped = ""  # why it fell short
        self.met: Unit | None = None  # the unit that it has ended up touching
        self.slowed_by: tuple[str, ...] = ()
        # How far short of an enemy it stops, unless it may make contact.
        self.keep_off = board.terrain.on_table.keep_off * board.table.per_inch
        reach = max(allowance.move * _SIGHTED_MOVES, allowance.double, allowance.charge)
        reach = allowance.moves * reach + allowance.road_bonus + self.keep_off
        self.around = Surroundings(board, unit, None if overruled else reach)
        self._note_as_clear()

    def copy(self) -> "March":
        """Return the move so far, to try a way on from here."""
        trial = object.__new__(March)  # quicker than `copy`, and searches make many
        trial.__dict__ = {**self.__dict__, "trail": copy(self.trail)}
        return trial

    @property
    def left(self) -> float:
        """What is left of its normal move."""
        return self.allowance.normal_reach - self.trail.spent

    @property
    def doubled(self) -> bool:
        """Whether it has gone further than its normal move, and so at the double."""
        return (
            bool(self.allowance.double)
            and self.trail.spent > self.allowance.normal_reach + _NOTHING
        )

    @property
    def by_road(self) -> bool:
        """Whether a road has taken it further than its normal move."""
        has_the_bonus = self.allowance.road_bonus and not (self.trail.off_road or self.overruled)
        return bool(has_the_bonus) and self.left < -_NOTHING

    def _note_as_clear(self) -> None:
        """Note this as the last place where the unit overlapped nothing, for `settle`."""
        self._last_clear = self.pose, copy(self.trail), self.gone

    def turn(self, angle: float) -> None:
        """Pivot clockwise by `angle` degrees, or by as much of that as the allowance permits."""
        angle = round(geometry.shorter_way(angle), 1)
        if self.stopped or not angle:
            return
        trail = self.trail
        # Turns with no step between them count as one pivot.
        earlier = trail.pivots[:-1] if trail.pivoting else trail.pivots
        so_far = trail.pivots[-1] if trail.pivoting else 0

        def pivots(by: float) -> list[float]:
            return [*earlier, round(geometry.shorter_way(so_far + by), 1)]

        def allowed(by: float) -> bool:
            if self.overruled or self.allowance.pivot is None:
                return True
            return distance_allowed(self.allowance, pivots(by)) >= trail.spent - _NOTHING

        if not allowed(angle):
            self.stopped = pivot_rule(self.allowance, self.board.table)
            angle = copysign(self.allowance.pivot or 0, angle) - so_far
            if not (self.allowance.pivot and allowed(angle)):
                return
        trail.pivots, trail.pivoting = pivots(angle)[-_LONGEST_PATH:], True
        self.pose = self.pose.turned(angle)

    def face(self, point: Point) -> None:
        """Pivot toward a point, as far as the allowance permits."""
        self.turn(geometry.bearing_to(self.pose.at, point) - self.pose.facing)

    def is_too_close(self) -> bool:
        """Whether it overlaps something where it is now, or touches an enemy."""
        base = geometry.core(self.pose, self.size)
        enemies = (form for unit, form in self.around.units if unit.colour != self.unit.colour)
        width, depth = self.size
        with_a_margin = geometry.core(self.pose, (width + TOUCH, depth + TOUCH))
        if any(enemy.overlaps(with_a_margin) for enemy in enemies):
            return True
        return self.around.hangs_over(base) or self.around.under(base) is not None

    def make_room(self) -> None:
        """Edge backwards or aside, at no cost, until the pivoted base overlaps nothing."""
        steps = (max(self.size) * n / _EDGING_STEPS / 2 for n in range(_EDGING_STEPS + 1))
        ways = [self.pose.facing + offset for offset in (180, 135, 225)]
        poses = (self.pose.shifted(bearing, step) for step in steps for bearing in ways)
        clear = next((pose for pose in poses if not self.around.in_the_way(pose)), self.pose)
        self.gone += dist(self.pose.at, clear.at)
        self.pose = clear

    def _limit_and_room(
        self, wanted: float | None, offset: float, *, charging: bool
    ) -> tuple[float, float]:
        """Return its whole allowance for this turn, and how much of that is left.

        A step that leaves the road is noted in the trail, and loses the road's bonus for the turn.
        """
        allowance, trail = self.allowance, self.trail
        limit = distance_allowed(self.allowance, trail.pivots, ahead=not offset, charging=charging)
        if wanted is None:
            limit = min(limit, allowance.normal_reach)
        elif self.overruled:
            return inf, inf
        if allowance.road_bonus and not trail.off_road:
            far = max(0.0, min(wanted or inf, limit + allowance.road_bonus - trail.spent))
            run = self.pose, self.pose.facing + offset, far
            trail.off_road = not slow_ground.is_by_road(self.board, self.unit, *run)
            if not trail.off_road:
                limit += allowance.road_bonus
        return limit, max(0.0, limit - trail.spent)

    def _clear_run(
        self, bearing: float, far: float, among: Surroundings, *, closing: bool
    ) -> tuple[float, str, Unit | None]:
        """Return how far of `far` is clear, why it can go no further, and any unit that it meets.

        Unless it is `closing`, it keeps its distance from enemies.
        """
        base, (east, north) = geometry.core(self.pose, self.size), heading(bearing)
        edge = geometry.run_to_the_edge(self.board.table, base, east, north)
        far = min(far, edge)
        run, obstacle = among.first_met(base, east, north, far + self.keep_off)
        met = obstacle.unit if obstacle else None
        is_kept_off = bool(met and met.colour != self.unit.colour and not closing)
        run = max(0.0, run - (self.keep_off if is_kept_off else HAIR))
        if obstacle is None or run > far + HAIR:
            return far, f"{EDGE} is in the way" if far == edge else "", None
        if is_kept_off:
            gap = self.board.table.length(round(self.keep_off, 1))
            return min(run, edge), f"it must halt {gap} short of {obstacle.name}", None
        return min(run, edge), f"{obstacle.name} is in the way", met

    def _run_as_it_may(
        self, bearing: float, asked: float, charging: Unit | None, *, closing: bool
    ) -> tuple[float, str, Unit | None]:
        """Do as `_clear_run` does, but go through or over whatever the unit may pass."""
        if charging:
            return self._clear_run(bearing, asked, self.in_its_path(charging), closing=True)
        far, why, met = self._clear_run(bearing, asked, self.around, closing=closing)
        if self.overruled and asked < inf:
            if not self.around.in_the_way(self.pose.shifted(bearing, asked)):
                return asked, "", met
        elif why and self.allowance.passes:
            through, its_why, _ = self._clear_run(bearing, asked, self.in_its_path(), closing=False)
            run = self.pose, bearing, (far, through)
            if landing := passing.furthest_landing(self.around, self.unit, *run):
                return landing, its_why if landing == through else _NO_ROOM, None
        return far, why, met

    def in_its_path(self, charging: Unit | None = None) -> Surroundings:
        """Return what would stop it on its way, or on its way to charge this enemy."""
        return passing.in_its_path(self.around, self.unit, self.allowance, charging)

    def _rough(self, bearing: float, far: float) -> list[slow_ground.Stretch]:
        return slow_ground.stretches(self.board, self.unit, self.allowance, self.pose, bearing, far)

    def _without_doubling_over(self, bearing: float, far: float) -> tuple[float, str]:
        """Return how far of `far` it may go if slow ground bars the double, and that ground."""
        left = max(0.0, self.left)
        if far <= left + HAIR:
            return far, ""
        if self.slowed_by:
            return left, self.slowed_by[0]
        if first := min(self._rough(bearing, far), default=None):
            return max(left, first.start - 2 * HAIR), first.name
        return far, ""

    def go(
        self,
        wanted: float | None,
        offset: float = 0,
        *,
        charging: Unit | None = None,
        closing: bool = False,
    ) -> None:
        """Move up to `wanted`, or one normal move if that is None, stopping at any obstacle.

        `offset` is the direction in degrees from its facing: 0, 90, 180 or 270. It may touch an
        enemy only if it is `charging` one, or is `closing`.
        """
        allowance = self.allowance
        if not (self.stopped or self.overruled):
            self.stopped = allowance.against_going(offset)
        if self.stopped or wanted == 0:
            return
        limit, room = self._limit_and_room(wanted, offset, charging=charging is not None)
        rate = allowance.sidestep_cost if offset else 1
        bearing = self.pose.facing + offset
        asked = min(inf if wanted is None else wanted, room / rate)
        far, why, met = self._run_as_it_may(bearing, asked, charging, closing=closing)
        if allowance.slow_ground == "bars the double" and not (charging or self.overruled):
            allowed, ground = self._without_doubling_over(bearing, far)
            if ground:
                far, why, met = self._run_as_it_may(bearing, allowed, None, closing=closing)
                why = why or f"it cannot cross {ground} at the double"
        rough = self._rough(bearing, far)
        if self.overruled or allowance.slow_ground != "slows":
            rough = [each._replace(cost=1) for each in rough]
        gone, cost, entered = slow_ground.cross(rough, far, room / rate + HAIR)
        self.slowed_by = tuple(dict.fromkeys([*self.slowed_by, *entered]))
        self._advance(bearing, gone, cost * rate)
        if why and gone == far:
            self.met = met
            self.stopped = why if gone < asked - _NOTHING else ""
        elif _fell_short(gone, wanted):
            self.stopped = why_no_further(
                allowance, self.board.table, self.trail.pivots, limit, rate
            )

    def slide(self, bearing: float, distance: float, *, closing: bool = False) -> None:
        """Move along any bearing until an obstacle, ignoring the allowance and slow ground."""
        far, why, met = self._clear_run(bearing, distance, self.around, closing=closing)
        self._advance(bearing, far, 0)
        if why:
            self.met = met
            self.stopped = why if far < distance - _NOTHING else ""

    def step_to(self, pose: Pose, *, may_pass_through: bool) -> None:
        """Take one short step of a wheel, unless it lacks the move or something is there."""
        trial, distance = self.copy(), dist(self.pose.at, pose.at)
        trial.pose, base = pose, geometry.core(pose, self.size)
        allowance, going = self.allowance, self.board.going_for(self.unit)
        slow = [ground for ground in going.slow if ground.outline.overlaps(base)]
        cost = distance * max((ground.cost for ground in slow), default=1)
        limit = min(distance_allowed(allowance, self.trail.pivots), allowance.normal_reach)
        if not may_pass_through and trial.is_too_close():
            under = self.around.under(base)
            other = under.unit if under else None
            self.met = other if other and other.colour == self.unit.colour else None
            self.stopped = f"{self.around.in_the_way(pose) or 'the enemy'} is in the way"
        elif not self.overruled and self.allowance.only_back:
            self.stopped = self.allowance.only_back
        elif not self.overruled and self.trail.spent + cost > limit + HAIR:
            self.stopped = why_no_further(allowance, self.board.table, self.trail.pivots, limit)
        else:
            self.slowed_by += tuple(ground.feature.name for ground in slow)
            self.pose = Pose(*self.pose.at, pose.facing)
            self._advance(geometry.bearing_to(self.pose.at, pose.at), distance, cost)

    def _advance(self, bearing: float, distance: float, cost: float) -> None:
        """Move along a bearing that has been checked, and record the step and its cost."""
        if distance < HAIR:
            return
        trail = self.trail
        self.pose = self.pose.shifted(bearing, distance)
        self.gone += distance
        trail.spent, trail.pivoting = round(trail.spent + cost, 3), False
        origin, *bends = trail.path
        trail.path = [origin, *bends[-_LONGEST_PATH:], self.pose.at]
        if not self.around.in_the_way(self.pose):
            self._note_as_clear()

    def settle(self) -> None:
        """If the unit overlaps something, go back to its last clear place and turn what fits.

        A unit may pivot through its neighbours, but has to end clear of them.
        """
        if not (obstacle := self.around.in_the_way(self.pose)):
            return
        wanted = self.pose.facing
        self.pose, trail, self.gone = self._last_clear
        self.trail = copy(trail)  # every copy of this march shares `_last_clear`
        self.met, self.stopped = None, ""
        angle = geometry.shorter_way(wanted - self.pose.facing)
        steps = (copysign(by, angle) for by in range(_PIVOT_STEP, int(abs(angle)), _PIVOT_STEP))
        furthest = 0.0
        for step in steps:
            if self.around.in_the_way(self.pose.turned(step)):
                break
            furthest = step
        clear = self.pose, copy(self.trail)
        self.turn(furthest)
        if self.around.in_the_way(self.pose):
            self.pose, self.trail = clear
        self.stopped = f"{obstacle} leaves it no room to turn"

    def commit(self) -> None:
        """Put the unit where the move has ended, and give it the trail."""
        self.settle()
        unit = self.unit
        unit.x, unit.y, unit.facing = self.pose
        unit.trail = self.trail
