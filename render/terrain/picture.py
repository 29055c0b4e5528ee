"""The table as a PNG. It takes real processor time, so call it off the event loop."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from math import ceil, dist, sqrt
from random import Random

import shapely
from PIL import Image, ImageDraw, ImageOps
from shapely import affinity

from render.terrain.canvas import Canvas, Ink, font, shade
from render.terrain.painters import paint
from rules.terrain import shapes
from rules.terrain.ground import Ground
from rules.terrain.state import Piece, Point

# A phone shows this at about a quarter size, which is what the lettering is sized for.
WIDTH = 1280
_LEFT, _RIGHT, _TOP, _BELOW = 76, 40, 96, 76
_TALLEST_TABLE = 1000
_OVERSAMPLE = 2
_RULE = 9
_LEGEND_ROW, _SWATCH = 84, (104, 70)
_BADGE = 23
PAPER, INK, FAINT, WHITE = (244, 237, 218), (44, 38, 30), (112, 100, 80), (255, 255, 255)
_ZONES: tuple[tuple[str, Ink], ...] = (
    ("Red deploys", (176, 44, 36)),
    ("Blue deploys", (32, 78, 170)),
)
_ARROW = (255, 214, 64)
_GRASS: dict[str, Ink] = {
    "plains": (172, 184, 108),
    "forest": (132, 164, 96),
    "hills": (150, 172, 108),
    "swamp": (136, 156, 104),
}
_USUAL_GRASS = (146, 176, 102)
_MOST_ALT_TEXT = 1024
_MOST_BYTES = 400_000


@lru_cache(maxsize=4)
def _meadow(size: tuple[int, int], grass: Ink) -> Image.Image:
    rng = Random(1)
    coarse = (max(2, size[0] // 110), max(2, size[1] // 110))
    noise = Image.frombytes("L", coarse, rng.randbytes(coarse[0] * coarse[1]))
    # A few flat tones read as a painted mat, and keep the file small.
    tones = noise.resize(size, Image.Resampling.BICUBIC).point(lambda value: value // 86 * 127)
    meadow = ImageOps.colorize(tones, shade(grass, 0.975), shade(grass, 1.025))
    draw = ImageDraw.Draw(meadow)
    for _ in range(size[0] * size[1] // 14_000):
        x, y = rng.uniform(0, size[0]), rng.uniform(0, size[1])
        for lean in (-7, 0, 7):
            draw.line((x + lean / 2, y, x + lean, y - 11), shade(grass, 0.87), 2)
    return meadow


def _room_at(point: Point, ground: Ground) -> float:
    distances = (shapes.footprint(piece).distance(shapely.Point(point)) for piece in ground.pieces)
    return min(distances, default=ground.layout.table.width)


def _mark_out(canvas: Canvas, ground: Ground, unit: float) -> None:
    table = ground.layout.table
    edges = ((0.0, table.deployment), (table.depth, table.depth - table.deployment))
    for (name, ink), (edge, line) in zip(_ZONES, edges, strict=True):
        canvas.fill(shapely.box(0, edge, table.width, line), (255, 250, 220, 30))
        # Named once, wherever the zone is emptiest.
        spots = [
            (table.width * share / 20, (edge + line) / 2) for share in (10, 8, 12, 6, 14, 4, 16)
        ]
        spot = max(spots, key=lambda at: min(110 * unit, _room_at(at, ground)))
        canvas.draw.text(canvas.at(spot), name, ink, font(32 * _OVERSAMPLE), "mm")
        limit = shapely.LineString([(0, line), (table.width, line)])
        canvas.dashes(limit, ink, 3 * unit, 20 * unit, 12 * unit)
    x, y = table.width / 2, table.depth / 2
    ring = shapely.Point(x, y).buffer(ground.clear_centre).boundary
    canvas.dashes(ring, (250, 250, 235), 2.5 * unit, 8 * unit, 10 * unit)
    for east, north in ((12 * unit, 0), (0, 12 * unit)):
        canvas.line(((x - east, y - north), (x + east, y + north)), (250, 250, 235), 2.5 * unit)


def _arrow(canvas: Canvas, start: Point, end: Point, unit: float) -> None:
    length = dist(start, end)
    east, north = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    head = min(22 * unit, length * 0.7)
    neck = end[0] - east * head, end[1] - north * head
    barbs = [
        (neck[0] + side * north * head * 0.6, neck[1] - side * east * head * 0.6)
        for side in (-1, 1)
    ]
    arrow = shapely.LineString([start, neck]).buffer(3.6 * unit) | shapely.Polygon([end, *barbs])
    canvas.fill(arrow.buffer(2.2 * unit), INK)
    canvas.fill(arrow, _ARROW)


def _draw_table(ground: Ground, pixels: float) -> Image.Image:
    """Drawn large and scaled down, since Pillow does not smooth edges."""
    layout, unit = ground.layout, 1 / pixels
    size = (
        round(layout.table.width * pixels) * _OVERSAMPLE,
        round(layout.table.depth * pixels) * _OVERSAMPLE,
    )
    image = _meadow(size, _GRASS.get(layout.region, _USUAL_GRASS)).copy()
    canvas = Canvas(image, pixels * _OVERSAMPLE)
    _mark_out(canvas, ground, unit)
    shifted = [
        (piece, piece.came_from, (piece.x or 0, piece.y or 0))
        for piece in (*ground.pieces, *layout.lost)
        if piece.came_from
    ]
    for piece, start, end in shifted:
        ghost = affinity.translate(shapes.footprint(piece), start[0] - end[0], start[1] - end[1])
        canvas.dashes(ghost.boundary, (255, 255, 240, 170), 2 * unit, 6 * unit, 6 * unit)
    for piece in sorted(ground.pieces, key=lambda piece: not piece.breadth):
        paint(canvas, piece, ground.kind(piece), layout.scale)
    for _, start, end in shifted:
        inside = min(max(end[0], 0), layout.table.width), min(max(end[1], 0), layout.table.depth)
        if dist(start, inside) > 0:
            _arrow(canvas, start, inside, unit)
    return image.reduce(_OVERSAMPLE)


@lru_cache(maxsize=128)
def _badge(label: str, fill: Ink, ink: Ink) -> Image.Image:
    size = 2 * _BADGE * 3
    badge = Image.new("RGBA", (size, size), (*INK, 0))
    draw = ImageDraw.Draw(badge)
    draw.ellipse((0, 0, size - 1, size - 1), fill, INK, 8)
    draw.text(
        (size / 2, size / 2), label, ink, font(100 if len(label) == 1 else 82), "mm", stroke_width=2
    )
    return badge.reduce(3)


def _label_spot(ground: Ground, piece: Piece, room: float, taken: Sequence[Point]) -> Point:
    """On the piece if it has the room, else beside it; off arrows and other labels."""
    table, centre = ground.layout.table, (piece.x or 0, piece.y or 0)
    lost = piece in ground.layout.lost
    shape = shapes.footprint(piece)
    small = not piece.breadth and sqrt(shape.area) < 4 * room
    reach = sqrt(shape.area) / 2 + room / 2 if small else 1.3 * room
    busy = piece.came_from or small or piece.kind == "stream with bridge"
    if lost:
        centre, reach = piece.came_from or centre, 1.3 * room
    elif piece.breadth and busy:
        reach = 2.2 * room
    offsets = [shapes.heading(bearing, reach) for bearing in (315, 45, 225, 135, 0, 180, 270, 90)]
    spots = [
        (
            min(max(centre[0] + x, room), table.width - room),
            min(max(centre[1] + y, room), table.depth - room),
        )
        for x, y in ([] if busy else [(0.0, 0.0)]) + offsets
    ]
    return max(spots, key=lambda spot: min([2 * room, *(dist(spot, other) for other in taken)]))


def _number_the_pieces(page: Image.Image, canvas: Canvas, ground: Ground) -> None:
    pieces = [*ground.pieces, *ground.layout.lost]
    taken = [
        (
            start[0] + ((piece.x or 0) - start[0]) * share,
            start[1] + ((piece.y or 0) - start[1]) * share,
        )
        for piece in pieces
        if (start := piece.came_from)
        for share in (0, 0.25, 0.5, 0.75, 1)
    ]
    for piece in pieces:
        taken.append(_label_spot(ground, piece, _BADGE / canvas.pixels, taken))
        label, fill, ink = str(piece.number), PAPER, INK
        if piece in ground.layout.lost:
            fill, ink = FAINT, PAPER
        elif piece.waits_for:
            fill = _ARROW
        x, y = canvas.at(taken[-1])
        badge = _badge(label, fill, ink)
        page.paste(badge, (round(x - _BADGE), round(y - _BADGE)), badge)


def _rule_the_edges(canvas: Canvas, ground: Ground) -> None:
    table, draw = ground.layout.table, canvas.draw
    step = next(step for step in (3, 6, 12, 24, 48) if step * canvas.pixels >= 60)
    (left, bottom), (right, top) = canvas.at((0, 0)), canvas.at((table.width, table.depth))
    draw.rectangle((left - _RULE, top - _RULE, right + _RULE, bottom + _RULE), INK)
    for n in range(ceil(table.width / step)):
        start, end = (canvas.at((min(at * step, table.width), 0))[0] for at in (n, n + 1))
        for y in (top - _RULE + 2, bottom + 2) if n % 2 else ():
            draw.rectangle((start, y, end, y + _RULE - 4), PAPER)
    for n in range(ceil(table.depth / step)):
        end, start = (canvas.at((0, min(at * step, table.depth)))[1] for at in (n, n + 1))
        for x in (left - _RULE + 2, right + 2) if n % 2 else ():
            draw.rectangle((x, start, x + _RULE - 4, end), PAPER)
    labelled = step if step * canvas.pixels >= 100 else 2 * step
    for inches in range(0, int(table.width) + 1, labelled):
        draw.text((canvas.at((inches, 0))[0], bottom + _RULE + 8), str(inches), INK, font(34), "mt")
    for inches in range(labelled, int(table.depth) + 1, labelled):
        draw.text((left - _RULE - 6, canvas.at((0, inches))[1]), str(inches), INK, font(34), "rm")


def _head(draw: ImageDraw.ImageDraw, ground: Ground) -> None:
    table, title = ground.layout.table, (ground.layout.region or "the table").capitalize()
    draw.text((_LEFT - _RULE, 64), title, INK, font(54), "ls", stroke_width=1)
    after = _LEFT + 16 + draw.textlength(title, font(54))
    draw.text((after, 64), f'{table.width:g} x {table.depth:g}"', FAINT, font(40), "ls")
    x = WIDTH - _RIGHT - 14
    draw.polygon([(x, 12), (x - 19, 72), (x, 58)], INK)
    draw.polygon([(x, 12), (x + 19, 72), (x, 58)], WHITE, INK, 2)
    draw.text((x - 28, 64), "N", INK, font(44), "rs", stroke_width=1)


_swatches: dict[tuple[str, object], Image.Image] = {}


def _swatch(ground: Ground, name: str) -> Image.Image:
    kind = ground.tables.kinds[name]
    if (name, kind) not in _swatches:
        length = 9.0 if kind.shape in ("line", "course") else kind.length[0]
        image = Image.new("RGB", (_SWATCH[0] * 3, _SWATCH[1] * 3), _USUAL_GRASS)
        pixels = min(image.width / length, image.height / kind.breadth) * (
            1.15 if kind.shape == "course" else 0.9
        )
        piece = Piece(number=0, kind=name, x=image.width / pixels / 2, y=image.height / pixels / 2)
        shapes.shape_up(piece, kind, 1, 90, length, Random(3))
        paint(Canvas(image, pixels), piece, kind, 1)
        _swatches[name, kind] = ImageOps.expand(image.reduce(3), 2, INK)
    return _swatches[name, kind]


def _legend_rows(ground: Ground) -> list[tuple[str, str, str]]:
    """Each kind, with its pieces' numbers and its going."""
    numbers: dict[tuple[str, str], list[str]] = {}
    for piece in ground.pieces:
        going = piece.going or ground.kind(piece).going or "going not yet diced"
        going = "misfire: to be replaced" if piece.waits_for else going
        numbers.setdefault((piece.kind, going.partition(";")[0]), []).append(str(piece.number))
    rows = [(kind, ", ".join(found), going) for (kind, going), found in numbers.items()]
    return rows + [(p.kind, str(p.number), "left the table") for p in ground.layout.lost]


def _draw_legend(page: Image.Image, ground: Ground, top: int) -> None:
    draw, rows, column = ImageDraw.Draw(page), _legend_rows(ground), (WIDTH - _LEFT) // 2
    for index, (kind, numbers, going) in enumerate(rows):
        x, y = _LEFT - _RULE + index % 2 * column, top + index // 2 * _LEGEND_ROW
        page.paste(_swatch(ground, kind), (x, y))
        x += _SWATCH[0] + 18
        title, room = f"{numbers}  {kind.capitalize()}", column - _SWATCH[0] - 30
        size = min(40, int(40 * room / draw.textlength(title, font(40))))
        draw.text((x, y + 35), title, INK, font(size), "ls")
        draw.text((x, y + 68), going, FAINT, font(31), "ls")


def draw_picture(ground: Ground) -> bytes:
    table = ground.layout.table
    across = WIDTH - _LEFT - _RIGHT
    pixels = min(across / table.width, _TALLEST_TABLE / table.depth)
    field = _draw_table(ground, pixels)
    legend_top = _TOP + field.height + _BELOW
    height = legend_top + ceil(len(_legend_rows(ground)) / 2) * _LEGEND_ROW + 12
    page, left = Image.new("RGB", (WIDTH, height), PAPER), _LEFT + (across - field.width) // 2
    canvas = Canvas(page, pixels, (left, height - _TOP - field.height))
    _head(canvas.draw, ground)
    _rule_the_edges(canvas, ground)
    page.paste(field, (left, _TOP))
    _number_the_pieces(page, canvas, ground)
    _draw_legend(page, ground, legend_top)
    png = _encoded(page)
    # Only a table crowded by hand is this large, and it can spare some colours.
    return (
        png if len(png) < _MOST_BYTES else _encoded(page.quantize(method=Image.Quantize.FASTOCTREE))
    )


def _encoded(page: Image.Image) -> bytes:
    saved = BytesIO()
    page.save(saved, "PNG", compress_level=3)
    return saved.getvalue()


def alt_text(ground: Ground) -> str:
    table = ground.layout.table
    pieces = "; ".join(f"{p.number} {p.kind} at {p.x:.0f},{p.y:.0f}" for p in ground.pieces)
    text = (
        f"Map of a {table.width:g} by {table.depth:g} inch table; red deploys in the south."
        f" Inches east and north: {pieces or 'no terrain yet'}."
    )
    return text[:_MOST_ALT_TEXT]
