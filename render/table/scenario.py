"""A scenario on the picture: objectives and who holds them, exits, zones and reserves."""

from collections.abc import Iterator

import shapely
from PIL import Image

from render.scenario_terms import letter_of, worth
from render.table import symbols
from render.table.key import Entry, shortened
from render.table.labels import Labeller
from render.table.prompt import id_runs
from render.table.symbols import FILLS, GOLD, LETTERS
from render.terrain.canvas import INK, WHITE, Canvas, lettered
from render.terrain.field import SIDE_INKS, arrow
from rules.common import reserves
from rules.common.scoring import holder_on
from rules.model.battle import Unit
from rules.model.colours import COLOURS, Colour
from rules.model.scenario import Edge, Objective, Reserve
from rules.model.terrain import Point
from rules.table import edges, exits
from rules.table.board import Board
from rules.table.geometry import Pose

# In pixels.
_BAND, _BETWEEN_CHEVRONS, _ENTRY_ARROW = 40, 56, 64
_MOST_RUNS_NAMED = 2


def objectives_of(board: Board) -> tuple[Objective, ...]:
    scenario = board.battle.scenario
    return scenario.objectives if scenario else ()


def places_to_show(board: Board) -> list[shapely.Geometry]:
    """Return the scenario's places, which a picture of part of the table must not leave out."""
    places: list[shapely.Geometry] = [_ring(objective) for objective in objectives_of(board)]
    for colour in COLOURS:
        if way_out := exits.exit_of(board, colour):
            places.append(shapely.LineString(exits.ends_of(board, way_out)))
    return places


def draw_zones(canvas: Canvas, board: Board, dot: float) -> None:
    """Tint and outline the ground on which each side deploys."""
    table = board.table
    inside = shapely.box(0, 0, table.width, table.depth).buffer(-dot)
    for colour in COLOURS:
        south_west, north_east = edges.zone_of(board, colour).area
        zone = shapely.box(*south_west, *north_east)
        canvas.fill(zone, (*SIDE_INKS[colour][:3], 34))
        canvas.dashes(zone.boundary & inside, SIDE_INKS[colour], 4 * dot, 20 * dot, 12 * dot)


def draw_ground(canvas: Canvas, board: Board, dot: float) -> None:
    """Draw what lies under the units: exits, the objectives' rings and where reserves come on."""
    for colour in COLOURS:
        _draw_exit(canvas, board, colour, dot)
    for objective in objectives_of(board):
        ring, holder = _ring(objective), holder_on(board, objective)
        ink = SIDE_INKS[holder] if holder else GOLD
        canvas.fill(ring, (*ink[:3], 42))
        canvas.stroke(ring, WHITE if holder else INK, 9 * dot)
        canvas.stroke(ring, ink, 5.5 * dot)
    for units, at, edge in _entries(board):
        tip = _inward(at, edge, _ENTRY_ARROW * dot)
        arrow(canvas, _inward(at, edge, 4 * dot), tip, 1.3 * dot, FILLS[units[0].colour])


def label(labeller: Labeller, window: shapely.Polygon) -> None:
    """Plant the flags, and name the exits, empty zones and reserves, clear of the units."""
    board, dot = labeller.board, 1 / labeller.canvas.pixels
    for objective in _seen(board, window):
        labeller.mark(flag_of(board, objective, 46), objective.at, objective.radius)
    for colour in COLOURS:
        if way_out := exits.exit_of(board, colour):
            middle = shapely.LineString(exits.ends_of(board, way_out)).centroid
            is_shut = way_out.turn > board.battle.turn
            text = f"{colour.title()} exit" + (f" from turn {way_out.turn}" if is_shut else "")
            if window.intersects(middle):
                at = _inward((middle.x, middle.y), way_out.edge, _BAND / 2 * dot)
                labeller.mark(_plate(text, colour), at, 3 * _BAND * dot)
    for units, at, edge in _entries(board):
        if window.intersects(shapely.Point(at)):
            plate = _plate(_when(units), units[0].colour)
            half = (plate.height if edges.runs_east(edge) else plate.width) / 2
            ahead = _inward(at, edge, (_ENTRY_ARROW + 10 + half) * dot)
            labeller.mark(plate, ahead, _ENTRY_ARROW * dot)
    for colour in _yet_to_deploy(board):
        zone = edges.zone_of(board, colour)
        at = zone.to_table(zone.width / 2, zone.depth / 2)
        if window.intersects(shapely.Point(at)):
            labeller.mark(_plate(f"{colour.title()} deploys", colour), at, zone.width)


def key_entries(board: Board, window: shapely.Polygon) -> list[Entry]:
    entries = []
    for objective in _seen(board, window):
        name, holder = shortened(lettered(objective.name), 22), holder_on(board, objective)
        text = worth(objective) + (f" to {objective.side}" if objective.side else "")
        if holder:
            text += f", {holder} holds it"
        entries.append(Entry(flag_of(board, objective, 30), f"{name}: {text}" if name else text))
    return entries


def in_words(board: Board) -> str:
    """Tell of the objectives, for those who cannot see the picture."""
    said = (
        f"{each.name} at {each.at[0]:.0f},{each.at[1]:.0f}, held by"
        f" {holder_on(board, each) or 'nobody'}"
        for each in objectives_of(board)
    )
    return f"Objectives: {'; '.join(said)}." if objectives_of(board) else ""


def _yet_to_deploy(board: Board) -> list[Colour]:
    """Return the sides that have nobody on the table, while the armies are being set out."""
    if not board.table_rules.is_deploying(board.battle):
        return []
    return [colour for colour in COLOURS if all(unit.colour != colour for unit in board.units)]


def _ring(objective: Objective) -> shapely.Polygon:
    return shapely.Point(objective.at).buffer(objective.radius, quad_segs=24)


def _seen(board: Board, window: shapely.Polygon) -> list[Objective]:
    return [each for each in objectives_of(board) if window.intersects(shapely.Point(each.at))]


def flag_of(board: Board, objective: Objective, size: int) -> Image.Image:
    letter, holder = letter_of(board.battle.scenario, objective), holder_on(board, objective)
    if holder:
        return symbols.flag(letter, FILLS[holder], LETTERS[holder], size)
    return symbols.flag(letter, GOLD, INK, size)


def _plate(text: str, colour: Colour) -> Image.Image:
    return symbols.plate(text, FILLS[colour], LETTERS[colour], 32)


def _inward(at: Point, edge: Edge, distance: float) -> Point:
    return Pose(*at, edges.INWARD[edge]).to_table(0, distance)


def _draw_exit(canvas: Canvas, board: Board, colour: Colour, dot: float) -> None:
    """Draw a band along the edge, with chevrons that point off the table."""
    way_out = exits.exit_of(board, colour)
    if way_out is None:
        return
    start, end = exits.ends_of(board, way_out)
    line = shapely.LineString([start, end])
    canvas.fill(line.buffer(_BAND * dot, cap_style="flat"), (*SIDE_INKS[colour][:3], 170))
    number = max(1, int(line.length / (_BETWEEN_CHEVRONS * dot)))
    for index in range(number):
        middle = line.interpolate((index + 0.5) / number, normalized=True)
        pose = Pose(middle.x, middle.y, edges.INWARD[way_out.edge])
        chevron = ((0, 6), (15, 24), (15, 34), (0, 17), (-15, 34), (-15, 24))
        canvas.polygon((pose.to_table(x * dot, y * dot) for x, y in chevron), WHITE)


def _entries(board: Board) -> Iterator[tuple[list[Unit], Point, Edge]]:
    """Yield each party of reserves, with where it comes on: the edge's middle if that is open."""
    parties: dict[tuple[Colour, Reserve], list[Unit]] = {}
    for unit in board.battle.units:
        if unit.reserve:
            parties.setdefault((unit.colour, unit.reserve), []).append(unit)
    for (colour, reserve), units in parties.items():
        edge = reserves.edge_for(board, colour, reserve)
        view = edges.whole_table(board.table, edge)
        at = reserves.entry_of(board, colour, reserve) or view.to_table(view.width / 2, 0)
        yield units, at, edge


def _when(units: list[Unit]) -> str:
    """Name a party of reserves and say when it comes, as in `B5-B6 turn 3`."""
    runs, reserve = id_runs(units), units[0].reserve
    assert reserve is not None
    who = " ".join(runs) if len(runs) <= _MOST_RUNS_NAMED else f"{len(units)} units"
    if units[0].away == "due":
        return f"{who} due"
    if reserve.roll > 1:
        return f"{who} on {reserve.roll}+ from turn {reserve.turn}"
    return f"{who} turn {reserve.turn}"
