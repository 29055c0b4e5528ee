"""Heading for a point or a unit by the best way that the game's rules for pivots allow."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, dist, inf, radians

from rules.model.battle import Unit
from rules.model.terrain import Point
from rules.table.geometry import HAIR, bearing_to, shorter_way
from rules.table.march import March
from rules.table.routes import Goal, Pathfinder, Route

# A pivot costs a horde its move, so it goes straight on if its aim is within so many degrees.
_DEAD_AHEAD = 5.0  # when it is sent to a point
_NEARLY_AHEAD = 22.5  # as a rule
_AHEAD_FROM_AFAR = 40.0  # when the aim is more than `_AFAR` moves away
_AHEAD_AFTER_A_PIVOT = 70.0  # or it would spend every turn facing an enemy that keeps moving
_AFAR = 3
_SOON = 0.25  # a horde that is blocked within this share of its move pivots instead
_ALREADY_FACING = 1  # degrees off its aim, at which a pivot would gain nothing

_FAN = (20, -20, 45, -45, 70, -70, 100, -100)  # degrees off its route that a hemmed-in unit tries
_SHORT_CUTS = (15, -15, 30, -30, 45, -45, 60, -60)  # degrees off a later point of its route
_TURNING_AWAY = 60  # degrees off the straight line to its goal
_WORTH_IT = 0.25  # inches that a move must gain
_MOST_OF_IT = 0.75  # the share of its move that it must make, to pass through rather than go round


class Steering:
    """Turns a route into this turn's move, for a `toward` order or, with `to_a_point`, a `to`.

    `toward` stops short of enemies, and `to` may touch them if the game lets any move do so. `most`
    is the distance that the order gave, if any. Each move is tried on a copy of `march`.
    """

    def __init__(self, march: March, goal: Goal, most: float | None, *, to_a_point: bool) -> None:
        self.start, self.goal, self.to_a_point = march, goal, to_a_point
        self.most = inf if most is None and to_a_point else most
        self.closing = to_a_point and march.allowance.any_move_closes
        self.finder = Pathfinder(march.around)
        self.route = self._route()
        self.aim = self.route.points[0]  # the first bend, or the goal if the way is straight

    def _route(self) -> Route:
        if self.start.overruled:
            return Route([self.goal.at])
        here = self.start.pose.at
        if self.start.allowance.passes and self._can_go_straight_through():
            return Route([self.goal.at])
        route = self.finder.find(here, self.goal)
        if friends := self._to_queue_behind(route):
            queue = Pathfinder(self.start.around.without(friends)).find(here, self.goal)
            return queue if queue.arrives else route
        return route

    def _can_go_straight_through(self) -> bool:
        """Whether it can pass through or over what is on the straight line, and stop well clear."""
        here = self.start.pose.at
        run, blocker = self.finder.blocker(here, self.goal.at, may_brush=True)
        if blocker is None or self.goal.is_met_by(blocker):
            return False
        march = self.start.copy()
        self._run_at(march, self.goal.at)
        march.settle()
        gone = march.gone - self.start.gone
        if gone > run + self._worth_it:  # it is past that
            return gone >= _MOST_OF_IT * min(self.start.left, dist(here, self.goal.at) / 2)
        _, in_its_path = Pathfinder(march.in_its_path()).blocker(here, self.goal.at, may_brush=True)
        return not march.stopped and (in_its_path is None or self.goal.is_met_by(in_its_path))

    def _to_queue_behind(self, route: Route) -> list[Unit]:
        """Return the friends that it would do better to wait behind than to take this route round.

        If they plug the only way past some terrain, that is all of them. If the route turns away
        from the goal, it is those that are on the move, since they will be gone by next turn.
        """
        board, here, colour = self.start.board, self.start.pose.at, self.start.unit.colour
        is_plugged = not route.arrives and route.blocker and route.blocker.feature
        aside = shorter_way(bearing_to(here, route.points[0]) - bearing_to(here, self.goal.at))
        if not is_plugged and abs(aside) <= _TURNING_AWAY:
            return []
        return [
            unit
            for unit, _ in self.start.around.units
            if unit.colour == colour and unit is not self.goal.unit
            if is_plugged or (board.trail(unit).spent and not board.enemies(unit, 0))
        ]

    def best(self) -> March:
        """Return the move that gets the unit furthest on its way."""
        march = self._along_the_route()
        if march.stopped and self._gain(march) < self._worth_it and not self._is_there(march):
            other = max(self._other_ways(), key=self._gain, default=march)
            if self._gain(other) >= self._worth_it:
                march = other
                march.stopped = ""
        if len(self.route.points) > 1 or march.pose.facing != self._bearing_from_the_start:
            march = self._facing_the_goal(march)
        return march

    @property
    def way_round(self) -> str:
        """The name of what it has to go round, if anything."""
        points, blocker, _ = self.route
        return blocker.name.removesuffix(" (impassable)") if blocker and len(points) > 1 else ""

    @property
    def waits_for(self) -> Unit | None:
        """The unit that stands on the straight line, which might yet move out of it."""
        return self.route.blocker.unit if self.route.blocker else None

    @property
    def _worth_it(self) -> float:
        """`_WORTH_IT` in the table's own measure."""
        return _WORTH_IT * self.start.board.table.per_inch

    @property
    def _bearing_from_the_start(self) -> float:
        return round(bearing_to(self.start.pose.at, self.goal.at), 1)

    def _is_there(self, march: March) -> bool:
        """Whether nothing but the goal, or the end of its move, is keeping it back."""
        if march.left < self._worth_it or march.allowance.only_back:
            return True
        run, blocker = self.finder.blocker(march.pose.at, self.goal.at, may_brush=True)
        return self.goal.is_met_by(blocker) and run <= march.keep_off + self._worth_it

    def _gain(self, march: March) -> float:
        """Return how much nearer a move gets to the first bend, with a little for facing it."""
        here, there = self.start.pose.at, march.pose.at
        off_course = abs(shorter_way(bearing_to(here, there) - bearing_to(here, self.aim)))
        # To pass a bend is a gain, but to pass the goal, or to go as far the wrong way, is not.
        if len(self.route.points) > 1 and march.gone > dist(here, self.aim) and off_course <= 90:
            return march.gone if there != here else 0
        return self._to_go(self.start) - self._to_go(march)

    def _to_go(self, march: March) -> float:
        """Return the distance left to the aim, plus up to a move for turning if pivots cost."""
        aim, pose = self.aim, march.pose
        turn = abs(shorter_way(bearing_to(pose.at, aim) - pose.facing))
        cost_of_turning = 0 if march.allowance.pivot is None else march.allowance.move * turn / 180
        return dist(pose.at, aim) + cost_of_turning

    def _go(self, march: March, distance: float, offset: float = 0) -> None:
        """Go this far, or as far as the order or a normal move allows."""
        if self.most is not None:
            distance = min(distance, self.most - (march.gone - self.start.gone))
            march.go(max(0.0, distance), offset, closing=self.closing)
        elif distance < march.left:
            march.go(distance, offset)
        elif march.left > HAIR or march.gone == self.start.gone:
            march.go(None, offset)

    def _run_at(self, march: March, aim: Point, distance: float | None = None) -> None:
        """Pivot to face a point, and go `distance` or else as far as the point."""
        march.face(aim)
        self._go(march, dist(march.pose.at, aim) if distance is None else distance)

    def _along_the_route(self) -> March:
        """Follow the route: round every bend if the game allows, or else in one straight run."""
        allowance, points = self.start.allowance, self.route.points
        is_a_horde = allowance.pivot == 0 and not (allowance.extra_pivots or self.start.overruled)
        if is_a_horde and (ahead := self._as_a_horde()):
            return ahead
        march = self.start.copy()
        if len(points) == 1 or (allowance.bends and allowance.pivot is None):
            for point in points:
                self._run_at(march, point)
                if march.stopped or dist(march.pose.at, point) > self._worth_it:
                    break
        else:
            run = self._one_straight_run()
            if short_cut := self._short_cut(run):
                self._run_at(march, short_cut)
            else:
                self._run_at(march, self.aim, run)
            if self.to_a_point and not march.stopped:
                march.stopped = "the way bends here, and it goes on next turn"
        march.settle()
        return march

    def _as_a_horde(self) -> March | None:
        """Return a move straight on, or None if the horde would do better to pivot."""
        march, aim = self.start.copy(), self.aim
        angle = abs(shorter_way(bearing_to(march.pose.at, aim) - march.pose.facing))
        near_enough = _NEARLY_AHEAD
        if self.to_a_point:
            near_enough = _DEAD_AHEAD
        elif (last := march.unit.trail) and last.pivoting and len(last.path) == 1:
            # Its last move was a pivot and nothing else.
            near_enough = _AHEAD_AFTER_A_PIVOT
        elif dist(march.pose.at, aim) > _AFAR * march.allowance.move:
            near_enough = _AHEAD_FROM_AFAR
        if angle > near_enough:
            return None
        self._go(march, self._one_straight_run())
        blocked_soon = march.stopped and march.gone - self.start.gone < self.start.left * _SOON
        return None if blocked_soon and angle > _ALREADY_FACING else march

    def _short_cut(self, run: float) -> Point | None:
        """Return the end of a straight run that leaves less to go than `run` along the route does.

        A unit that may not bend its move would otherwise spend a turn on a short step aside.
        """
        here, points, left = self.start.pose.at, self.route.points, self.start.left
        if run >= left - self._worth_it:
            return None
        legs = [dist(*ends) for ends in pairwise([here, *points])]
        to_beat, ways = sum(legs) - run - self._worth_it, []
        for number, rejoin in enumerate(points[1:], 2):
            far, bearing = min(left, dist(here, rejoin)), bearing_to(here, rejoin)
            for angle in _SHORT_CUTS:
                end = self.start.pose.shifted(bearing + angle, far).at
                if (to_go := dist(end, rejoin) + sum(legs[number:])) < to_beat:
                    ways.append((to_go, end, rejoin))
        for _, end, rejoin in sorted(ways):
            if self.finder.blocker(here, end, may_brush=True)[1]:
                continue
            _, blocker = self.finder.blocker(end, rejoin)
            if (blocker is None or self.goal.is_met_by(blocker)) and self.finder.fits_at(here, end):
                return end
        return None

    def _one_straight_run(self) -> float:
        """Return how far to go at the first bend: past it, if that brings the next one nearer."""
        here, (first, *others) = self.start.pose.at, self.route.points
        to_the_bend = dist(here, first)
        if not others or to_the_bend >= self.start.left:
            return to_the_bend
        second = others[0]
        turn = radians(bearing_to(first, second) - bearing_to(here, first))
        # It gets no nearer to the second bend once it has drawn level with it.
        furthest = min(self.start.left, to_the_bend + dist(first, second) * cos(turn))
        for run in (furthest, (furthest + to_the_bend) / 2):
            if run <= to_the_bend:
                break
            end = self.start.pose.shifted(bearing_to(here, first), run).at
            if self.finder.blocker(here, end, may_brush=True)[1]:
                continue
            _, blocker = self.finder.blocker(end, second)
            if blocker is None or self.goal.is_met_by(blocker):
                return run
        return to_the_bend

    def _other_ways(self) -> Iterator[March]:
        """Yield moves for a unit that has no room to turn onto its route where it stands."""
        start, aim = self.start, self.aim
        far, bearing = dist(start.pose.at, aim), bearing_to(start.pose.at, aim)
        # Pivot to one side of the aim, and go that way.
        for angle in _FAN:
            for distance in (far, far / 2):
                march = start.copy()
                march.turn(bearing + angle - march.pose.facing)
                self._go(march, distance)
                march.settle()
                yield march
        # Step ahead, back or aside without a pivot. Then stop there, or turn to the aim.
        for offset in (0, 180, 90, 270):
            for distance in (far, max(start.size), max(start.size) / 2):
                march = start.copy()
                self._go(march, distance, offset)
                yield march.copy()
                march.stopped = ""
                march.face(aim)
                if march.allowance.bends:
                    self._go(march, dist(march.pose.at, aim))
                march.settle()
                yield march

    def _facing_the_goal(self, march: March) -> March:
        """End a move toward a unit by facing it, if pivots are free and there is room."""
        if self.goal.unit is None or march.allowance.pivot is not None or march.met:
            return march
        turned = march.copy()
        turned.stopped = ""
        turned.face(self.goal.at)
        turned.stopped = march.stopped
        return march if turned.is_too_close() else turned
