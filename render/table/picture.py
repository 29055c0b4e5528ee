"""The battle as a PNG. It takes real processor time, so call it off the event loop."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from render.reply import File
from render.table import key, scenario
from render.table.labels import Labeller
from render.table.story import Story, draw_flight, draw_ghost, draw_landing, draw_moves
from render.table.symbols import FILLS, LETTERS
from render.terrain.canvas import ARROW, FAINT, INK, PAPER, Canvas, Ink, font
from render.terrain.field import OVERSAMPLE, bare_ground
from render.terrain.painters import paint
from render.terrain.picture import MOST_ALT_TEXT, WIDTH, encoded
from rules.model.battle import Unit
from rules.model.colours import Colour
from rules.model.terrain import MARKS, Point
from rules.table import geometry
from rules.table.board import Board, Feature, pose_of
from rules.table.geometry import Pose, Size

_LEFT, _RIGHT, _TOP, _BELOW = 58, 10, 58, 46
_TALLEST = 1212
_CLOSE_UP = 1.25  # how many times as wide as deep it is
_STEPS = {"inches": (2, 3, 6, 12, 24), "centimetres": (5, 10, 20, 50)}
_RANGE: Ink = (150, 40, 190)
_OUTLINE: Ink = (16, 12, 8)
_CHARGE: Ink = (255, 140, 40)


@dataclass(frozen=True)
class Window:
    """The part of the table that a picture shows, in the table's own measure."""

    west: float
    south: float
    width: float
    depth: float

    @property
    def pixels(self) -> float:
        """The pixels to each inch, or centimetre, of the table."""
        return min((WIDTH - _LEFT - _RIGHT) / self.width, _TALLEST / self.depth)

    @cached_property
    def shape(self) -> shapely.Polygon:
        return shapely.box(self.west, self.south, self.west + self.width, self.south + self.depth)


def _reaches(board: Board, unit: Unit) -> list[tuple[str, float, Ink]]:
    """Return the name, distance and colour of each ring to draw around the unit."""
    rules = board.table_rules
    allowance = rules.allowance(board, unit)
    shooting = rules.reach(board, unit, rules.shooting)
    found: list[tuple[str, float, Ink]] = [("move", allowance.move, ARROW)]
    if allowance.charge > allowance.move:
        found.append(("charge", allowance.charge, _CHARGE))
    if shooting and shooting.distance:
        found.append(("range", shooting.distance, _RANGE))
    return found


def _window(board: Board, focus: Unit | None) -> Window:
    """Return the whole table, or the part around the `focus` unit."""
    table = board.table
    if focus is None:
        return Window(0, 0, table.width, table.depth)
    reach = min(24 * table.per_inch, max(far for _, far, _ in _reaches(board, focus)))
    side = 2 * (
        max(reach, 8 * table.per_inch) + max(board.base(focus).size) / 2 + 2 * table.per_inch
    )
    width, depth = min(side, table.width), min(side, table.depth)
    x, y = pose_of(focus).at
    west = min(max(x - width / 2, 0), table.width - width)
    south = min(max(y - depth / 2, 0), table.depth - depth)
    return Window(west, south, width, depth)


def _close_up(board: Board, story: Story) -> Window | None:
    """Return the part of a long table that has all the units, if that is much the shorter."""
    table = board.table
    width = _CLOSE_UP * table.depth
    if width > 0.7 * table.width or not board.units or board.table_rules.is_deploying(board.battle):
        return None
    bases = [board.shape(unit) for unit in (*board.units, *story.lost)]
    clashes = [shapely.Point(at) for c in story.shots for at in (c.start, c.end) if at]
    places = scenario.places_to_show(board)
    west, _, east, _ = shapely.total_bounds([*bases, *clashes, *places]).tolist()
    if east - west > width - 6 * table.per_inch:
        return None
    west = min(max((west + east - width) / 2, 0), table.width - width)
    return Window(west, 0, width, table.depth)


def _ticks(board: Board, window: Window) -> tuple[list[int], list[int]]:
    steps = _STEPS[board.table.measure]
    step = next((step for step in steps if step * window.pixels >= 72), steps[-1])

    def along(start: float, length: float) -> list[int]:
        return list(range(ceil(start / step) * step, int(start + length) + 1, step))

    return along(window.west, window.width), along(window.south, window.depth)


def _mark_out(canvas: Canvas, board: Board, window: Window, dot: float) -> None:
    """Draw the grid, each side's zone during deployment, and any scenario's places."""
    table = board.table
    xs, ys = _ticks(board, window)
    grid: list[tuple[Point, Point]] = [((x, 0), (x, table.depth)) for x in xs]
    grid += [((0, y), (table.width, y)) for y in ys]
    for line in grid:
        canvas.line(line, (30, 40, 10, 46), 1.2 * dot)
    if board.table_rules.is_deploying(board.battle):
        scenario.draw_zones(canvas, board, dot)
    scenario.draw_ground(canvas, board, dot)


def _draw_reach(canvas: Canvas, board: Board, unit: Unit, dot: float) -> None:
    pose, size, shape = pose_of(unit), board.base(unit).size, board.shape(unit)
    far = board.table.width + board.table.depth
    front = geometry.front_arc(pose, size, far)
    for index, corner in enumerate(geometry.corners(pose, size)):
        end = Pose(*corner, 0).shifted(pose.facing - 45 + 90 * index, far).at
        canvas.dashes(shapely.LineString([corner, end]), INK, 2.5 * dot, 14 * dot, 10 * dot)
    reach = board.table_rules.reach(board, unit, board.table_rules.shooting)
    allowance = board.table_rules.allowance(board, unit)
    ahead = {"range": reach and reach.ahead, "charge": allowance.charges_ahead}
    for name, distance, ink in _reaches(board, unit)[::-1]:
        zone: BaseGeometry = shape.buffer(distance)
        if ahead.get(name):
            zone = zone & front
        canvas.fill(zone, (*ink[:3], 44))
        canvas.stroke(zone, ink, 4 * dot)


def draw_base(
    canvas: Canvas, pose: Pose, size: Size, colour: Colour, dot: float, opacity: int = 255
) -> None:
    """Draw a unit's base, with a point on its front."""
    front, nose = size[1] / 2, min(15 * dot, size[0] / 2)
    for inset, body, tip in (
        (0, _OUTLINE, _OUTLINE),
        (2 * dot, FILLS[colour], LETTERS[colour]),
    ):
        reach = nose - 2 * inset
        corners = ((-reach, front), (0, front + reach * 0.8), (reach, front))
        canvas.polygon((pose.to_table(*corner) for corner in corners), (*tip[:3], opacity))
        canvas.polygon(geometry.corners(pose, size, inset), (*body[:3], opacity))


def draw_the_ground(board: Board, window: Window, pixels: float) -> tuple[Image.Image, Canvas]:
    """Draw the table with no units on it, oversized. Return it with a canvas to draw more on."""
    layout = board.battle.layout
    image = bare_ground(layout.region if layout else "", window.width, window.depth, pixels)
    fine, dot = pixels * OVERSAMPLE, 1 / pixels
    canvas = Canvas(image, fine, (-window.west * fine, -window.south * fine))
    if layout:
        pieces = [f.piece for f in board.features if f.shape.dwithin(window.shape, 1)]
        paint(canvas, pieces, board.terrain.kinds, layout.scale * board.table.per_inch)
    _mark_out(canvas, board, window, dot)
    return image, canvas


def _draw_field(board: Board, window: Window, focus: Unit | None, story: Story) -> Image.Image:
    image, canvas = draw_the_ground(board, window, window.pixels)
    dot = 1 / window.pixels
    if focus:
        _draw_reach(canvas, board, focus, dot)
    for unit in story.lost:
        draw_ghost(canvas, board, unit, dot)
    draw_moves(canvas, board, dot)
    for shot in story.shots:
        draw_flight(canvas, board, shot, dot)
    for unit in board.units:
        draw_base(canvas, pose_of(unit), board.base(unit).size, unit.colour, dot)
    for shot in story.shots:
        draw_landing(canvas, board, shot, dot)
    return image.reduce(OVERSAMPLE)


def _key(
    board: Board, window: Window, focus: Unit | None, shown: list[Unit], story: Story
) -> Image.Image:
    reaches = [
        key.Entry(Image.new("RGBA", (36, 10), ink), f"{name} {far:g}")
        for name, far, ink in (_reaches(board, focus) if focus else ())
    ]
    signs, terrain = key.signs_of(board, shown, story), key.terrain_of(_pieces_in(board, window))
    flags = scenario.key_entries(board, window.shape)
    return key.draw_key(board, shown, [*flags, *reaches, *signs, *terrain])


def _pieces_in(board: Board, window: Window) -> list[Feature]:
    return [feature for feature in board.features if feature.shape.intersects(window.shape)]


def _draw_margins(canvas: Canvas, board: Board, window: Window, title: str) -> None:
    draw = canvas.draw
    xs, ys = _ticks(board, window)
    west, bottom = canvas.at((window.west, window.south))
    draw.text((14, 42), title, INK, font(38), "ls", stroke_width=0.6)
    measure = MARKS[board.table.measure].strip().replace("″", "inches")
    draw.text((WIDTH - 44, 42), f"{measure}   N", FAINT, font(32), "rs")
    draw.polygon([(WIDTH - 24, 10), (WIDTH - 36, 46), (WIDTH - 24, 38), (WIDTH - 12, 46)], INK)
    for x in xs:
        draw.text((min(canvas.at((x, 0))[0], WIDTH - 28), bottom + 8), str(x), INK, font(32), "mt")
    for y in filter(None, ys):
        face = font(32 if y < 100 else 28)  # the margin is too narrow for three large figures
        draw.text((west - 5, max(canvas.at((0, y))[1], _TOP + 12)), str(y), INK, face, "rm")


def _title(board: Board, focus: Unit | None) -> str:
    is_deploying = board.table_rules.is_deploying(board.battle)
    title = "Deployment" if is_deploying else f"Turn {board.battle.turn}"
    if board.battle.scenario and not is_deploying:
        title += f" of {board.battle.scenario.turns}"
    return f"{title}: {focus.id}" if focus else title


def draw_picture(
    board: Board,
    focus: Unit | None = None,
    *,
    preview: bool = False,
    close: bool = False,
    story: Story | None = None,
) -> bytes:
    """Return the table as a PNG, zoomed in on `focus` and its ranges if that is given.

    A preview leaves out the latest attacks and losses, so that the moves it tries stand out.
    With `close`, the empty ends of a long table are left out, so that the units are larger.
    A `story` is told in place of the latest attacks and losses.
    """
    story = story or (Story() if preview else Story.of(board))
    close_up = _close_up(board, story) if close else None
    window = close_up or _window(board, focus)
    units = [*board.units, *story.lost]
    seen = [unit for unit in units if shapely.intersects_xy(window.shape, *pose_of(unit).at)]
    field = _draw_field(board, window, focus, story)
    legend = _key(board, window, focus, seen, story)
    height = _TOP + field.height + _BELOW + legend.height
    page = Image.new("RGB", (WIDTH, height), PAPER)
    left = (WIDTH - _RIGHT + _LEFT - field.width) // 2
    origin = (
        left - window.west * window.pixels,
        _BELOW + legend.height - window.south * window.pixels,
    )
    canvas = Canvas(page, window.pixels, origin)
    frame = left, _TOP, left + field.width, _TOP + field.height
    page.paste(field, (left, _TOP))
    page.paste(legend, (0, height - legend.height))
    canvas.draw.rectangle(frame, outline=INK, width=2)
    title = "Preview" if preview else _title(board, focus)
    _draw_margins(canvas, board, window, f"{title}: part of the table" if close_up else title)
    labeller = Labeller(page, canvas, board, frame)
    labeller.label(seen, story)
    scenario.label(labeller, window.shape)
    for feature in _pieces_in(board, window):
        labeller.number(feature, window.shape)
    return encoded(page)


def picture_of(
    board: Board,
    focus: Unit | None = None,
    *,
    preview: bool = False,
    close: bool = False,
    story: Story | None = None,
) -> File:
    """Return that picture as a file to attach, with alt text that says where the units are."""
    units = "; ".join(f"{u.id} {u.x:.0f},{u.y:.0f}" for u in board.units)
    told = "" if preview else (story or Story.of(board)).in_words()[: MOST_ALT_TEXT // 3]
    where = f"Units, east and north: {units or 'none'}."
    places = scenario.in_words(board)[: MOST_ALT_TEXT // 3]
    text = " ".join(filter(None, [f"Map of the {board.table.size} table.", told, places, where]))
    png = draw_picture(board, focus, preview=preview, close=close, story=story)
    return File("table.png", png, text[:MOST_ALT_TEXT])
