"""Where a cannonball or a stone goes, and how many models of a block it touches."""

from collections.abc import Iterator
from math import cos, dist, radians
from typing import NamedTuple

from rules.dice.sources import ARTILLERY, HIT, MISFIRE, SCATTER, Dice
from rules.model.terrain import Point
from rules.table import boxes
from rules.table.boxes import Box
from rules.table.geometry import Pose, Size, bearing_to


class Block(NamedTuple):
    """A unit's models, which fill its base rank by rank from the front."""

    pose: Pose
    size: Size
    files: int
    ranks: int
    models: int

    def places(self) -> Iterator[tuple[int, int, Box]]:
        """Yield the rank, the file and the base of each model."""
        width, depth = self.size[0] / self.files, self.size[1] / self.ranks
        for number in range(self.models):
            rank, file = divmod(number, self.files)
            right, back = (file + 0.5) * width - self.size[0] / 2, (rank + 0.5) * depth
            at = self.pose.to_table(right, self.size[1] / 2 - back)
            yield rank, file, boxes.box_at(*at, self.pose.facing, width, depth)


class Flight(NamedTuple):
    """The dice of one shot, and where it came down."""

    artillery: int  # MISFIRE if it did not fire
    second: int = 0  # a ball's bounce, which is MISFIRE if it stuck; or a stone's scatter die
    landing: Point = (0, 0)
    end: Point | None = None  # of a ball's bounce


class Hits(NamedTuple):
    plain: int = 0
    central: int = 0  # 1 if a model is under the centre of a stone


def fire_a_ball(gun: Pose, guess: float, dice: Dice) -> Flight:
    (further,) = dice.roll("whfb.artillery", 1, ARTILLERY)
    if further == MISFIRE:
        return Flight(MISFIRE)
    (bounce,) = dice.roll("whfb.bounce", 1, ARTILLERY)
    landing = gun.shifted(gun.facing, guess + further)
    return Flight(further, bounce, landing.at, landing.shifted(gun.facing, bounce).at)


def lob_a_stone(gun: Pose, guess: float, dice: Dice) -> Flight:
    (wide,) = dice.roll("whfb.artillery", 1, ARTILLERY)
    if wide == MISFIRE:
        return Flight(MISFIRE)
    (arrow,) = dice.roll("whfb.scatter", 1, SCATTER)
    aim = gun.shifted(gun.facing, guess)
    return Flight(wide, arrow, aim.at if arrow == HIT else aim.shifted(arrow, wide).at)


def hits_on(block: Block, flight: Flight, template: float) -> Hits:
    """Count the models hit: one in each rank that a ball crosses, or those under a stone."""
    reach = template / 2 if flight.end is None else dist(flight.landing, flight.end)
    if flight.artillery == MISFIRE or dist(flight.landing, block.pose.at) > reach + max(block.size):
        return Hits()
    if flight.end is None:
        bases = [base for *_, base in block.places()]
        centre = next((base for base in bases if base.contains(*flight.landing)), None)
        under = [b for b in bases if b is not centre and dist((b.x, b.y), flight.landing) <= reach]
        return Hits(len(under), int(centre is not None))
    if not reach:
        return Hits(int(any(base.contains(*flight.landing) for *_, base in block.places())))
    path = boxes.line(flight.landing, flight.end)
    crossed = [(rank, file) for rank, file, base in block.places() if base.overlaps(path)]
    # From a flank, its files are the ranks that the ball ploughs through.
    slant = radians(bearing_to(flight.landing, flight.end) - block.pose.facing)
    is_lengthways = abs(cos(slant)) >= cos(radians(45))
    return Hits(len({rank if is_lengthways else file for rank, file in crossed}))
