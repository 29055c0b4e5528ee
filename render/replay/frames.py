"""Drawing one frame of a replay."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist

import shapely
from msgspec import structs
from PIL import Image, ImageDraw

from render.history.score import RunningScore
from render.replay.scenes import Figure, Scene
from render.table import scenario, symbols
from render.table.picture import Window, draw_base, draw_the_ground
from render.table.symbols import FILLS, FIRE, LETTERS
from render.terrain.canvas import FAINT, INK, PAPER, Canvas, font, lettered
from render.terrain.field import OVERSAMPLE
from rules.engine.game import AnyGame
from rules.model.battle import Clash
from rules.model.colours import colour_of
from rules.model.terrain import Point
from rules.model.words import clip
from rules.table.board import Board
from rules.table.geometry import Pose

_MARGIN = 4  # inches round the units
_TRACER = 0.25  # the share of its flight that a shot's tail covers
_LONGEST_NAME = 18
_CROWD = 40  # units, above which labels are smaller


class Stage:
    """The table that a replay plays on, at one size. Its ground is drawn only once."""

    def __init__(self, scenes: Sequence[Scene], width: int) -> None:
        board = _without_units(scenes[-1].ending)  # so that no objective's ring shows a holder
        self._window = window = _window_for(scenes)
        self._pixels = min(width / window.width, 0.9 * width / window.depth)
        self._ground, _ = draw_the_ground(board, window, self._pixels)
        self._width, self._bar = width, width // 9
        self._label = width // (44 if len(scenes[-1].after) > _CROWD else 32)

    def frame(
        self, scene: Scene, score: RunningScore, title: str, moved: float, struck: float
    ) -> Image.Image:
        """Draw the scene when its moves and its blows have each gone this share of their way."""
        window, fine, dot = self._window, self._pixels * OVERSAMPLE, 0.6 / self._pixels
        image = self._ground.copy()
        canvas = Canvas(image, fine, (-window.west * fine, -window.south * fine))
        shown = figures_at(scene, moved, struck)
        for unit, path in scene.paths.items():
            if 0 < moved < 1 and unit in shown:
                behind = [*_passed(path, moved), shown[unit][0].pose.at]
                canvas.line(behind, FILLS[colour_of(unit)], 4 * dot)
        for unit, (figure, opacity) in shown.items():
            draw_base(canvas, figure.pose, figure.size, colour_of(unit), dot, round(255 * opacity))
        for shot in (each for each in scene.clashes if each.kind == "shot" and 0 < struck < 1):
            _draw_shot(canvas, shot, scene, struck, dot)

        field = image.reduce(OVERSAMPLE)
        self._mark(field, scene, shown, struck)
        page = Image.new("RGB", (self._width, self._bar + field.height), PAPER)
        page.paste(field, ((self._width - field.width) // 2, self._bar))
        self._draw_bar(ImageDraw.Draw(page), scene, score, title)
        return page

    def _mark(
        self,
        field: Image.Image,
        scene: Scene,
        shown: dict[str, tuple[Figure, float]],
        struck: float,
    ) -> None:
        """Put on the objectives' flags, the units' ids and the swords of each melee."""
        window, pixels, board = self._window, self._pixels, scene.ending.board
        canvas = Canvas(field, pixels, (-window.west * pixels, -window.south * pixels))
        marks = [
            (scenario.flag_of(board, objective, self._label), objective.at)
            for objective in scenario.objectives_of(board)
        ]
        for unit, (figure, opacity) in shown.items():
            if opacity > 0.5:
                plate = symbols.name_plate(unit, figure.symbol, self._label, framed=False)
                marks.append((plate, figure.pose.at))
        for melee in (each for each in scene.clashes if each.kind == "melee" and 0 < struck < 1):
            marks.append((symbols.swords(), _between(*_ends(melee, scene), 0.5)))
        for image, place in marks:
            x, y = canvas.at(place)
            field.paste(image, (round(x - image.width / 2), round(y - image.height / 2)), image)

    def _draw_bar(
        self, draw: ImageDraw.ImageDraw, scene: Scene, score: RunningScore, title: str
    ) -> None:
        """Write the turn in the middle, and each side's name and score at its own end."""
        width, bar = self._width, self._bar
        large, small = font(round(bar * 0.44)), font(round(bar * 0.29))
        draw.text((width / 2, bar * 0.36), title, INK, large, "mm", stroke_width=0.5)
        draw.text((width / 2, bar * 0.78), score.measure, FAINT, small, "mm")
        for side, middle in zip(scene.ending.battle.sides, (0.16, 0.84), strict=True):
            fill, ink, x = FILLS[side.colour], LETTERS[side.colour], width * middle
            draw.rectangle((x - width * 0.16, 0, x + width * 0.16, bar - 1), fill)
            name = clip(lettered(side.name), _LONGEST_NAME).replace("…", ".")
            draw.text((x, bar * 0.24), name or side.colour.title(), ink, small, "mm")
            draw.text(
                (x, bar * 0.68), str(score.of[side.colour]), ink, large, "mm", stroke_width=0.5
            )


def _without_units(game: AnyGame) -> Board:
    red, blue = (structs.replace(side, units=[]) for side in game.battle.sides)
    return replace(game, battle=structs.replace(game.battle, red=red, blue=blue)).board


def _window_for(scenes: Sequence[Scene]) -> Window:
    """Return the table, less any ends of it that no unit or objective is ever near."""
    board = scenes[-1].ending.board
    table, margin = board.table, _MARGIN * board.table.per_inch
    figures = [f for scene in scenes for f in (*scene.before.values(), *scene.after.values())]
    xs = [f.pose.x + way * max(f.size) / 2 for f in figures for way in (-1, 1)]
    xs += (objective.at[0] for objective in scenario.objectives_of(board))
    width = min(table.width, max(max(xs) - min(xs) + 2 * margin, table.depth / 0.9))
    west = min(max((min(xs) + max(xs) - width) / 2, 0), table.width - width)
    return Window(west, 0, width, table.depth)


def figures_at(scene: Scene, moved: float, struck: float) -> dict[str, tuple[Figure, float]]:
    """Return each unit that can be seen, where it has got to and how solid it is."""
    shown = {}
    for unit, figure in (scene.before | scene.after).items():
        stands = unit in scene.after and figure.is_standing
        opacity = min(1.0 if scene.stood(unit) else moved * stands, 1.0 if stands else 1 - struck)
        if opacity <= 0:
            continue
        was = scene.before.get(unit, figure)
        pose = figure.pose
        if path := scene.paths.get(unit):
            turn = (pose.facing - was.pose.facing + 180) % 360 - 180
            at = shapely.LineString(path).interpolate(moved * _length(path))
            pose = Pose(at.x, at.y, was.pose.facing + turn * moved)
        size = figure.size if moved == 1 else was.size
        shown[unit] = Figure(pose, size, figure.symbol, stands), opacity
    return shown


def _length(path: Sequence[Point]) -> float:
    return sum(map(dist, path, path[1:]))


def _passed(path: Sequence[Point], share: float) -> list[Point]:
    """Return the points of the path that lie within this share of its length."""
    gone = share * _length(path)
    return [point for count, point in enumerate(path, 1) if _length(path[:count]) <= gone]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _ends(clash: Clash, scene: Scene) -> tuple[Point, Point]:
    """Return where the two parties now stand, which in joined scenes is not where they fought."""
    start, end = (scene.after.get(unit or "") for unit in (clash.attacker, clash.target))
    return start.pose.at if start else clash.start or clash.end, end.pose.at if end else clash.end


def _draw_shot(canvas: Canvas, shot: Clash, scene: Scene, share: float, dot: float) -> None:
    start, end = _ends(shot, scene)
    flown = min(1, 1.4 * share)  # so that it lands before the lost have faded
    tail, head = _between(start, end, max(0, flown - _TRACER)), _between(start, end, flown)
    canvas.line((start, head), (*FIRE[:3], 120), 2.5 * dot)
    for ink, width in ((INK, 10), (FIRE, 6)):
        canvas.line((tail, head), ink, width * dot)
        canvas.disc(head, (width + (26 * share if flown == 1 else 0)) * dot, ink)
