"""The units that each side has lost, turn by turn, as the points of a chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from render.report.story import Chapter
from rules.model.colours import COLOURS, Colour

_LEFT, _TOP, _ACROSS, _DOWN = 44, 16, 560, 210
_MOST_TICKS = 8


@dataclass(frozen=True)
class Chart:
    turns: list[int]
    lost: dict[Colour, list[int]]  # in all, by the end of each turn

    @property
    def most(self) -> int:
        return max(1, *(count for counts in self.lost.values() for count in counts))

    def x(self, index: int) -> float:
        """Return the x of the turn at this index. Index -1 is the start, with nobody lost."""
        return round(_LEFT + _ACROSS * (index + 1) / len(self.turns), 1)

    def y(self, count: int) -> float:
        """Return the y of this many units lost."""
        return round(_TOP + _DOWN * (1 - count / self.most), 1)

    def line(self, colour: Colour) -> str:
        """Return one side's losses as the points of an SVG polyline."""
        counts = enumerate([0, *self.lost[colour]], -1)
        return " ".join(f"{self.x(index)},{self.y(count)}" for index, count in counts)

    @property
    def count_ticks(self) -> range:
        return range(0, self.most + 1, ceil(self.most / _MOST_TICKS))

    @property
    def turn_ticks(self) -> range:
        return range(0, len(self.turns), ceil(len(self.turns) / (2 * _MOST_TICKS)))


def losses(chapters: Sequence[Chapter]) -> Chart | None:
    """Return the chart of units lost, or None if the battle never had any units."""
    ended = [(chapter.turn, chapter.played.after.battle) for chapter in chapters if chapter.played]
    if not any(battle.units for _, battle in ended):
        return None
    lost = {
        colour: [sum(unit.lost for unit in battle.side(colour).units) for _, battle in ended]
        for colour in COLOURS
    }
    return Chart([turn for turn, _ in ended], lost)
