"""Where each place goes on a campaign's map. The same neighbours always give the same map."""

from collections.abc import Sequence
from math import ceil, dist, exp, sqrt
from random import Random

from rules.campaign.state import Place
from rules.model.terrain import Point

ROW = sqrt(3) / 2  # rows are staggered, so that each spot is 1 from six others
_SPARE_ROOM = 1.3
_TRIES_FOR_EACH_PLACE = 1200
_HOTTEST, _COLDEST = 4.0, 0.02
_PULL_TO_THE_MIDDLE = 0.05


def lay_out(places: Sequence[Place]) -> list[Point]:
    """Return a spot for each place, with x across and y down, and both beginning at 0.

    Places swap spots at random to shorten the roads. Swaps that lengthen them are allowed less and
    less often, which is simulated annealing.
    """
    columns = max(2, round(sqrt(0.8 * len(places))))
    rows = ceil(_SPARE_ROOM * len(places) / columns)
    spots = [(x + y % 2 / 2, y * ROW) for y in range(rows) for x in range(columns)]
    middle = (columns - 0.5) / 2, (rows - 1) * ROW / 2
    index = {place.name: number for number, place in enumerate(places)}
    roads = [[index[name] for name in place.neighbours] for place in places]

    def strain(number: int) -> float:
        if number >= len(places):  # an empty spot
            return 0
        here = spots[number]
        lengths = sum(dist(here, spots[other]) ** 3 for other in roads[number])
        return float(lengths + _PULL_TO_THE_MIDDLE * dist(here, middle))

    rng, tries = Random(1), _TRIES_FOR_EACH_PLACE * len(places)
    for attempt in range(tries):
        heat = _HOTTEST * (_COLDEST / _HOTTEST) ** (attempt / tries)
        one, other = rng.randrange(len(places)), rng.randrange(len(spots))
        before = strain(one) + strain(other)
        spots[one], spots[other] = spots[other], spots[one]
        worse_by = strain(one) + strain(other) - before
        if worse_by > 0 and rng.random() > exp(-worse_by / heat):
            spots[one], spots[other] = spots[other], spots[one]
    taken = spots[: len(places)]
    left, top = min(x for x, _ in taken), min(y for _, y in taken)
    return [(x - left, y - top) for x, y in taken]
