"""Putting each unit's id, sign and damage where they hide the least."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot
from typing import Any

from PIL import Image

from render.table.symbols import HURT, name_plate, plate
from render.terrain.canvas import INK, Canvas
from rules.table.board import Board, pose_of
from rules.terrain.shapes import heading
from rules.terrain.state import Point

Box = tuple[float, float, float, float]
_SMALLEST_ID, _LARGEST_ID, _TAG, _NARROWEST_BASE = 30, 48, 28, 24  # in pixels
_AROUND = (180, 270, 90, 0, 225, 135, 315, 45)  # from its facing, the rear first


def _box(at: Point, image: Image.Image) -> Box:
    x, y, across, down = *at, image.width / 2, image.height / 2
    return x - across, y - down, x + across, y + down


def _overlap(a: Box, b: Box) -> float:
    return max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))


def _side_by_side(images: Sequence[Image.Image]) -> Image.Image:
    strip = Image.new("RGBA", (sum(i.width for i in images), max(i.height for i in images)))
    x = 0
    for image in images:
        strip.paste(image, (x, (strip.height - image.height) // 2))
        x += image.width
    return strip


@dataclass
class Labeller:
    page: Image.Image
    canvas: Canvas
    board: Board
    frame: Box
    taken: list[tuple[Box, float]]  # each with how much it matters

    def _paste(self, image: Image.Image, at: Point, weight: float) -> None:
        box = _box(at, image)
        self.page.paste(image, (round(box[0]), round(box[1])), image)
        self.taken.append((box, weight))

    def _bounds(self, unit: Any) -> Box:
        west, south, east, north = self.board.shape(unit).bounds
        return *self.canvas.at((west, north)), *self.canvas.at((east, south))

    def _beside(self, unit: Any, image: Image.Image) -> Point:
        pose, size, pixels = pose_of(unit), self.board.base(unit).size, self.canvas.pixels
        x, y = self.canvas.at(pose.at)
        reach = hypot(*size) * pixels + 2 * image.width + 60
        near = [
            (b, w)
            for b, w in self.taken
            if _overlap(b, (x - reach, y - reach, x + reach, y + reach))
        ]

        def spot(angle: float) -> Point:
            right, ahead = (round(part) for part in heading(angle, 1.2))
            edge = self.canvas.at(pose.to_table(right * size[0] / 2, ahead * size[1] / 2))
            east, north = heading(pose.facing + angle)
            out = (
                min(
                    image.width / 2 / max(abs(east), 1e-6), image.height / 2 / max(abs(north), 1e-6)
                )
                - 3
            )
            return edge[0] + east * out, edge[1] - north * out

        def cost(angle: float) -> float:
            box = _box(spot(angle), image)
            outside = image.width * image.height - _overlap(box, self.frame)
            hidden = sum(weight * _overlap(box, other) for other, weight in near)
            return hidden + outside + 60 * _AROUND.index(angle)

        return spot(min(_AROUND, key=cost))

    def label(self, units: Sequence[Any]) -> None:
        """The name goes on a base that can hold it; anything else hangs beside it."""
        board, pixels, beside = self.board, self.canvas.pixels, []
        for unit in units:
            base, parts = board.base(unit), []
            across, along = (side * pixels for side in base.size)
            if along >= _NARROWEST_BASE and across >= 2 * _NARROWEST_BASE:
                size = round(max(_SMALLEST_ID, min(_LARGEST_ID, along * 0.8, across * 0.42)))
                name = name_plate(unit.id, base.symbol, size, framed=False)
                # It lies along the base, and is never upside down.
                tilt = (
                    (unit.facing + 45) % 90 - 45
                    if along >= name.width
                    else (unit.facing + 89) % 180 - 89
                )
                name = name.rotate(-tilt, Image.Resampling.BICUBIC, expand=True) if tilt else name
                self._paste(name, self.canvas.at(pose_of(unit).at), 1 if tilt else 4)
            else:
                parts.append(name_plate(unit.id, base.symbol, _SMALLEST_ID, framed=True))
                self.taken.append((self._bounds(unit), 3))
            if state := f"{unit.damage or ''}{board.drill.markers(board.battle, unit)}":
                parts.append(plate(state, HURT, INK, _TAG))
            beside += [(unit, _side_by_side(parts))] if parts else []
        self.taken += ((self._bounds(unit), 0.6) for unit in units)
        for unit, strip in sorted(beside, key=lambda each: -each[1].width):
            self._paste(strip, self._beside(unit, strip), 3)
