"""What one unit can see of another, and whom it can reach."""

from collections.abc import Collection
from functools import lru_cache
from itertools import product
from math import dist

from rules.model.battle import U, Unit, Who
from rules.model.colours import Colour, enemy_of
from rules.model.lookup import find_unit
from rules.model.outcome import Found, Outcome
from rules.model.refusal import Refusal
from rules.model.terrain import MARKS, Measure
from rules.model.words import listed
from rules.table import boxes, geometry, screening
from rules.table.board import Board, Feature, pose_of
from rules.table.boxes import Box
from rules.table.geometry import Arc
from rules.table.outlines import Outline
from rules.table.table_rules import Reach


class View(Outcome, frozen=True, tag="table.view"):
    """What one unit sees of another: the distance, the arcs, and anything in between."""

    who: Who
    target: Who
    distance: float
    measure: Measure
    bearing: int
    arc: Arc  # of the unit, that the target is in
    arc_of_target: Arc
    blockers: tuple[str, ...]
    cover: str  # the piece that gives it, and how
    cover_counts: bool = True  # whether it changes this game's dice

    @property
    def shelter(self) -> str:
        if not self.cover:
            return "no cover"
        return f"in cover {self.cover}" if self.cover_counts else f"{self.cover} (no modifier)"

    @property
    def length(self) -> str:
        return f"{self.distance:g}{MARKS[self.measure]}"

    @property
    def sight(self) -> str:
        return f"out of sight behind {listed(self.blockers)}" if self.blockers else "in sight"


def _screens(board: Board, unit: Unit, other: Unit, among: list[Feature]) -> list[Feature]:
    """Return the pieces that could block sight between these two, less any that either is in."""
    rules = board.terrain.on_table
    occupied = [*board.standing_in(unit), *board.standing_in(other)]
    height = max((rules.heights.get(each.piece.kind, 0) for each in occupied), default=0)
    large = board.base(unit).large or board.base(other).large
    # By the class of screen that data/tables/terrain.yaml gives each kind of piece.
    seen_over = {"all": height > 1, "regular": height > 0, "low": height > 0 or large}

    def screens(kind: str) -> bool:
        if kind in rules.heights:
            return height < rules.heights[kind]
        return kind in rules.screens and not seen_over.get(rules.screens[kind], False)

    return [f for f in among if screens(f.piece.kind) and all(f is not each for each in occupied)]


@lru_cache(maxsize=1024)
def _is_hidden(one: Box, other: Box, screens: tuple[Outline, ...]) -> bool:
    """Whether every line between the centres and corners of two bases is blocked."""
    lookouts = ([*box.corners(-geometry.HAIR), (box.x, box.y)] for box in (one, other))
    return all(any(screen.hides(*ends) for screen in screens) for ends in product(*lookouts))


def blockers(board: Board, unit: Unit, other: Unit) -> tuple[str, ...]:
    """Name the pieces that hide one unit from the other, or none if it can be seen.

    It can be seen if any line between their centres and corners is clear. The pieces named are
    those on the line between the centres. Where units have heights, `screening` decides instead.
    """
    if board.base(unit).height:
        return _screened(board, unit, other).blockers
    own, theirs = pose_of(unit).at, pose_of(other).at
    between = [feature for feature in board.features if feature.outline.hides(own, theirs)]
    if between:
        between = _screens(board, unit, other, between)
    if not between or not board.gap(unit, other):
        return ()
    screens = tuple(each.outline for each in _screens(board, unit, other, board.features))
    if not _is_hidden(board.box(unit), board.box(other), screens):
        return ()
    return tuple(screen.name for screen in between)


def _screened(board: Board, unit: Unit, other: Unit) -> screening.Screened:
    if not board.gap(unit, other):
        return screening.Screened()
    own, theirs = board.box(unit), board.box(other)
    line, slack = boxes.line((own.x, own.y), (theirs.x, theirs.y)), max(own.radius, theirs.radius)

    def is_near(outline: Outline) -> bool:
        middle = outline.x, outline.y
        return dist(middle, line.nearest_to(middle)) <= outline.radius + slack

    near = [feature for feature in board.features if is_near(feature.outline)]
    return screening.screened(board, unit, other, near and _screens(board, unit, other, near))


def shelter(board: Board, unit: Unit, target: Unit) -> Feature | None:
    """Return the piece of terrain that gives the target cover from the unit, if any does."""
    rules = board.terrain.on_table
    for feature in board.standing_in(target):
        if feature.family in board.table_rules.shelters(board):
            return feature
    for feature in (f for f in board.features if f.family in rules.cover_behind):
        if not feature.outline.hides(pose_of(unit).at, pose_of(target).at):
            continue
        # Those who line a wall shoot over it.
        if not feature.shape.dwithin(board.shape(unit), board.table.per_inch * rules.keep_off):
            return feature
    return None


def cover(board: Board, unit: Unit, target: Unit) -> str:
    """Return the target's cover from the unit, as in `in woods 2`, or nothing if it has none."""
    if feature := shelter(board, unit, target):
        is_behind = feature.family in board.terrain.on_table.cover_behind
        return f"{'behind' if is_behind else 'in'} {feature.name}"
    if board.base(unit).height and (screen := screening.screened(board, unit, target, ()).cover):
        return f"behind {screen}"
    return ""


def look(board: Board, unit: Unit, target: Unit) -> View:
    """Measure everything between a unit and its target."""
    own, theirs = pose_of(unit).at, pose_of(target).at
    gap = board.gap(unit, target)
    return View(
        who=unit.who,
        target=target.who,
        distance=gap,
        measure=board.table.measure,
        bearing=round(geometry.bearing_to(own, theirs)) % 360,
        arc="front" if board.faces(unit, target) else board.arc(unit, theirs),
        arc_of_target=board.arc(target, own) if gap else board.side_touched(target, unit),
        blockers=blockers(board, unit, target),
        cover=cover(board, unit, target),
        cover_counts=board.table_rules.has_cover,
    )


def in_reach(board: Board, unit: U, act: str) -> list[U]:
    """Return the enemies that the unit could attack with `act` from there, the nearest first."""
    reach = board.table_rules.reach(board, unit, act)
    if reach is None:
        return []
    return [
        enemy
        for enemy in board.enemies(unit, reach.distance)
        if (not reach.ahead or board.faces(unit, enemy))
        and not (reach.least and board.gap(unit, enemy) <= reach.least)
        and not (reach.sight and blockers(board, unit, enemy))
    ]


def out_of_reach(view: View, reach: Reach | None) -> str:
    """Return a sentence on why the attack cannot be made from there, or nothing if it can."""
    if reach is None:
        return ""
    faults = []
    if reach.distance == 0 and view.distance:
        faults.append("not in contact")
    elif reach.distance and view.distance > reach.distance:
        faults.append(f"out of range ({reach.distance:g}{MARKS[view.measure]})")
    elif reach.least and view.distance <= reach.least:
        faults.append(f"too near (within {reach.least:g}{MARKS[view.measure]})")
    if reach.ahead and view.arc != "front":
        faults.append("outside the front arc")
    if reach.sight and view.blockers:
        faults.append(view.sight)
    return f"From {view.who}, {view.target} is {listed(faults)}." if faults else ""


def measured(view: View, reach: Reach | None) -> Found:
    """Say what the table shows of an attack."""
    if reach and reach.distance == 0:
        gap = view.length if view.distance else "In contact"
        return Found(f"{gap}, on its {view.arc_of_target}")
    return Found(f"{view.length}, {view.arc} arc, {view.sight}, {view.shelter}")


def targets_of(board: Board, unit: U, act: str) -> list[U]:
    """Return the enemies in the unit's reach, the nearest first, and any with no position."""
    enemies: list[U] = board.battle.side(enemy_of(unit.colour)).standing
    if unit.x is None:
        return enemies
    return in_reach(board, unit, act) + [enemy for enemy in enemies if enemy.x is None]


def placed_unit(board: Board, typed: str, prefer: Collection[Colour] = ()) -> Unit:
    """Return the unit that `typed` means, or refuse if it has no position."""
    unit: Unit = find_unit(board.battle.units, typed, prefer)
    if not board.holds(unit):
        raise Refusal(f"{unit.who} has no place on the table yet.", "/table deploy")
    return unit
