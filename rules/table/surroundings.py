"""What stands near a unit that is about to move, and how far it can slide among that."""

from collections.abc import Callable, Sequence
from copy import copy
from math import dist, hypot, inf
from operator import itemgetter

from rules.model.battle import Unit
from rules.table import boxes, geometry
from rules.table.board import EDGE, Board, Obstacle, pose_of
from rules.table.boxes import Box
from rules.table.geometry import Pose
from rules.table.outlines import Outline


class Surroundings:
    """The units within `reach` of one unit, or all of them, and the ground that it cannot enter."""

    def __init__(self, board: Board, unit: Unit, reach: float | None) -> None:
        self.board, self.table, self.size = board, board.table, board.base(unit).size
        start = geometry.core(pose_of(unit), self.size)
        self._start = start.x, start.y
        # Each obstacle after the least that it can be from the start, the nearest first, so that a
        # search can stop early.
        self._by_distance: list[tuple[float, Obstacle]] = []
        for obstacle in board.obstacles(unit, start, reach):
            form = obstacle.form
            least = hypot(form.x - start.x, form.y - start.y) - form.radius
            # Anything that the unit already overlaps is left out, so that it can walk clear.
            if least > start.radius or not form.overlaps(start):
                self._by_distance.append((least, obstacle))
            elif other := obstacle.unit:
                # A neighbour that came up to it may be within its skin, and is still in the way.
                core = geometry.core(pose_of(other), board.base(other).size)
                if not core.overlaps(start):
                    self._by_distance.append((least, Obstacle(core, other)))
        self._by_distance.sort(key=itemgetter(0))
        self._began_on_the_table = geometry.is_on(self.table, start)

    @property
    def units(self) -> list[tuple[Unit, Box | Outline]]:
        """The other units nearby, each with its base."""
        return [(each.unit, each.form) for _, each in self._by_distance if each.unit]

    def keeping(self, is_kept: Callable[[Obstacle], bool]) -> "Surroundings":
        """Return these surroundings with only some of the obstacles."""
        kept = copy(self)
        kept._by_distance = [(least, each) for least, each in self._by_distance if is_kept(each)]
        return kept

    def without(self, units: Sequence[Unit]) -> "Surroundings":
        """Return these surroundings as they will be once those units have moved away."""
        ids = {unit.id for unit in units}
        return self.keeping(lambda each: not (each.unit and each.unit.id in ids))

    def under(self, base: Box) -> Obstacle | None:
        """Return an obstacle that this base overlaps, if there is one."""
        x, y = base.x, base.y
        horizon = dist((x, y), self._start) + base.radius
        for least, obstacle in self._by_distance:
            if least > horizon:
                break
            form = obstacle.form
            if hypot(form.x - x, form.y - y) <= form.radius + base.radius and form.overlaps(base):
                return obstacle
        return None

    def hangs_over(self, base: Box) -> bool:
        """Whether the base is over the table's edge. A unit that began over it is excused."""
        return self._began_on_the_table and not geometry.is_on(self.table, base)

    def in_the_way(self, pose: Pose) -> str:
        """Name something that keeps the unit from standing there, or return "" if it can."""
        base = geometry.core(pose, self.size)
        if self.hangs_over(base):
            return EDGE
        obstacle = self.under(base)
        return obstacle.name if obstacle else ""

    def first_met(
        self, base: Box, east: float, north: float, far: float, *, may_brush: bool = True
    ) -> tuple[float, Obstacle | None]:
        """Return how far a base slides along a unit vector to the first obstacle, and which.

        If it meets none within `far`, return infinity and None. A pivot may leave a corner over a
        neighbour. With `may_brush` the base can slide clear of that, if its centre misses it.
        """
        x, y, whole_way, met = base.x, base.y, far, None
        slack = dist((x, y), self._start) + base.radius
        for least, obstacle in self._by_distance:
            if least - slack > far:
                break
            form = obstacle.form
            # Skip it if even the circles round the two would miss, lengthways or sideways.
            reach = form.radius + base.radius
            ahead = (form.x - x) * east + (form.y - y) * north
            if not -reach <= ahead <= far + reach:
                continue
            if abs((form.x - x) * north - (form.y - y) * east) > reach:
                continue
            run = form.first_touch(base, east, north, far)
            if run == 0 and may_brush:
                length = whole_way + 2 * base.radius
                if not form.overlaps(boxes.line((x, y), (x + east * length, y + north * length))):
                    continue
            if run <= far:
                far, met = run, obstacle
            if met and far == 0:
                break
        return (far, met) if met else (inf, None)
