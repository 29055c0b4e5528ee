"""A campaign's map as a PNG. It takes real processor time, so call it off the event loop."""

from collections.abc import Collection, Mapping, Sequence
from itertools import cycle
from math import ceil
from textwrap import wrap

import shapely
from PIL import Image, ImageDraw

from render.campaign.map_layout import lay_out
from render.campaign.territory import by_holder
from render.reply import File
from render.table.symbols import swords
from render.terrain.canvas import FAINT, INK, PAPER, WHITE, Ink, font, lettered, rounded
from render.terrain.picture import MOST_ALT_TEXT, WIDTH, encoded
from rules.campaign.state import Campaign
from rules.campaign.territory import Holding, power_of
from rules.model.terrain import Point
from rules.model.words import listed

# Each is a fill and its letters. Dark and pale alternate, and every place names its holder too.
_INKS: tuple[tuple[Ink, Ink], ...] = (
    ((150, 28, 26), WHITE), ((150, 200, 240), INK), ((20, 100, 62), WHITE), ((246, 200, 60), INK),
    ((84, 48, 140), WHITE), ((244, 160, 110), INK), ((24, 60, 120), WHITE), ((176, 216, 130), INK),
    ((96, 64, 36), WHITE), ((238, 176, 214), INK),
)  # fmt: skip
_NOBODY: tuple[Ink, Ink] = ((226, 220, 204), INK)
_FINE = 2
_TITLE, _KEY_ROW, _KEY_COLUMNS = 110, 70, 2
_WIDEST_SPOT = 420
_HALF_WIDTH, _HALF_HEIGHT = 0.39, 0.26  # of a place, as shares of the distance between spots
_BENDS = (0, 0.55, -0.55, 0.9, -0.9, 1.5, -1.5)


def map_picture(campaign: Campaign, held: Mapping[str, Holding], at_war: Collection[str]) -> File:
    """Draw the places in their holders' colours, with swords on those in `at_war`."""
    places, holders = campaign.settings.places, by_holder(held)
    spots = lay_out(places)
    across, down = (max(spot[axis] for spot in spots) for axis in (0, 1))
    scale = _FINE * min(_WIDEST_SPOT, (WIDTH - 20) / (across + 1))
    left, top = (_FINE * WIDTH - across * scale) / 2, _FINE * _TITLE + 0.42 * scale
    centres = [(left + x * scale, top + y * scale) for x, y in spots]
    key_top = round(top + (down + 0.5) * scale)
    height = key_top + _FINE * (_KEY_ROW * ceil(len(holders) / _KEY_COLUMNS) + 20)
    page = Image.new("RGB", (_FINE * WIDTH, height), PAPER)
    draw = ImageDraw.Draw(page)

    title = lettered(campaign.settings.name) or "The map"
    _write(draw, (_FINE * WIDTH / 2, _FINE * 62), [title], INK, _FINE * 64, _FINE * (WIDTH - 60))
    _draw_roads(draw, campaign, centres, scale)
    inks = _inks_of(campaign, holders)
    for number, (place, centre) in enumerate(zip(places, centres, strict=True), 1):
        holder = held[place.name].holder
        name = lettered(place.name) or f"No. {number}"
        _draw_place(draw, centre, scale, name, lettered(holder), inks[holder])
        if place.name in at_war:
            mark = swords().resize((round(0.2 * scale),) * 2, Image.Resampling.LANCZOS)
            page.paste(
                mark, (round(centre[0] + 0.25 * scale), round(centre[1] - 0.39 * scale)), mark
            )
    _draw_key(draw, key_top, holders, inks)
    told = ". ".join(
        f"{holder or 'Nobody'} holds {listed(names)}" for holder, names in holders.items()
    )
    return File(
        "map.png", encoded(page.reduce(_FINE)), f"The campaign's map. {told}."[:MOST_ALT_TEXT]
    )


def _inks_of(campaign: Campaign, holders: Collection[str]) -> dict[str, tuple[Ink, Ink]]:
    """Give out colours in the order of joining, so that a faction keeps its own as places fall."""
    joined = (power_of(m) for m in campaign.members if m.playing or power_of(m) in holders)
    powers = dict.fromkeys([*joined, *sorted(filter(None, holders))])
    return dict(zip(powers, cycle(_INKS), strict=False)) | {"": _NOBODY}


def _outline(centre: Point, scale: float) -> tuple[float, float, float, float]:
    (x, y), across, down = centre, _HALF_WIDTH * scale, _HALF_HEIGHT * scale
    return x - across, y - down, x + across, y + down


def _draw_roads(
    draw: ImageDraw.ImageDraw, campaign: Campaign, centres: Sequence[Point], scale: float
) -> None:
    """Join each pair of neighbours, by whichever curve passes under the least of other places."""
    places = campaign.settings.places
    at = {place.name: centre for place, centre in zip(places, centres, strict=True)}
    boxes = {name: shapely.box(*_outline(centre, 1.1 * scale)) for name, centre in at.items()}
    for one, other in ((p.name, name) for p in places for name in p.neighbours if p.name < name):
        others = shapely.MultiPolygon([box for n, box in boxes.items() if n not in (one, other)])
        curves = [_curve(at[one], at[other], bend * scale) for bend in _BENDS]
        hidden = [shapely.LineString(curve).intersection(others).length for curve in curves]
        road = curves[hidden.index(min(hidden))]
        for ink, width in ((PAPER, 0.07), (FAINT, 0.04)):
            draw.line(road, ink, round(width * scale), "curve")


def _curve(start: Point, end: Point, bend: float) -> list[Point]:
    length = shapely.LineString([start, end]).length
    aside = (end[1] - start[1]) * bend / length, (start[0] - end[0]) * bend / length
    middle = (start[0] + end[0]) / 2 + aside[0], (start[1] + end[1]) / 2 + aside[1]
    return rounded([start, middle, end], closed=False)


def _draw_place(
    draw: ImageDraw.ImageDraw,
    centre: Point,
    scale: float,
    name: str,
    holder: str,
    inks: tuple[Ink, Ink],
) -> None:
    (x, y), (fill, letters), room = centre, inks, 1.84 * _HALF_WIDTH * scale
    draw.rounded_rectangle(_outline(centre, scale), 0.08 * scale, fill, INK, 3 * _FINE)
    rows = wrap(name, max(10, min(16, len(name) // 2 + 4)), max_lines=2, placeholder="...")
    _write(draw, (x, y - 0.06 * scale if holder else y), rows, letters, 0.145 * scale, room)
    if holder:
        short = wrap(holder, 18, max_lines=1, placeholder="...")
        _write(draw, (x, y + 0.18 * scale), short, letters, 0.11 * scale, room)


def _draw_key(
    draw: ImageDraw.ImageDraw,
    top: float,
    holders: Mapping[str, list[str]],
    inks: Mapping[str, tuple[Ink, Ink]],
) -> None:
    width, height = _FINE * (WIDTH - 40) / _KEY_COLUMNS, _FINE * _KEY_ROW
    for number, (holder, names) in enumerate(holders.items()):
        row, column = divmod(number, _KEY_COLUMNS)
        x, y = _FINE * 20 + (column + 0.5) * width, top + (row + 0.5) * height
        box = x - 0.48 * width, y - 0.43 * height, x + 0.48 * width, y + 0.43 * height
        draw.rounded_rectangle(box, 10 * _FINE, inks[holder][0], INK, 2 * _FINE)
        label = f"{lettered(holder) if holder else 'Nobody'}: {len(names)}".lstrip(": ")
        _write(draw, (x, y), [label], inks[holder][1], _FINE * 46, 0.9 * width)


def _write(
    draw: ImageDraw.ImageDraw,
    centre: Point,
    rows: Sequence[str],
    ink: Ink,
    size: float,
    room: float,
) -> None:
    """Write the rows round this centre, smaller than `size` if they would be wider than `room`."""
    widest = max(font(round(size)).getlength(row) for row in rows)
    face = font(round(size * min(1, room / widest)))
    draw.multiline_text(centre, "\n".join(rows), ink, face, "mm", 0, "center", stroke_width=1)
