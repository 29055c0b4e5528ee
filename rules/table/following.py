"""Following one unit's order across the table, leg by leg."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import dist, inf

from msgspec import structs

from rules.model.battle import Unit, Who
from rules.model.outcome import Outcome
from rules.model.terrain import Measure, Point
from rules.table import geometry, wheeling
from rules.table.board import Board, pose_of
from rules.table.charging import plan_charge, start_of_charge
from rules.table.grouping import middle_of, nearest_first, own_part
from rules.table.legs import AS_FAR_AS_IT_CAN, Leg
from rules.table.march import March
from rules.table.routes import Goal
from rules.table.steering import Steering
from rules.table.table_rules import MoveAllowance
from rules.terrain.shapes import heading


class Marched(Outcome, frozen=True, tag="table.marched"):
    """A unit followed an order: how far it went, where it ended, and why if it fell short."""

    who: Who
    distance: float
    measure: Measure
    to: Point
    facing: float | None  # None if it is as it was
    stopped: str = ""
    slowed_by: tuple[str, ...] = ()
    doubled: bool = False
    charged: Who | None = None
    reached: bool = False
    tested: bool = False  # whether a roll came first
    way_round: str = ""  # the name of what it steered round
    by_road: bool = False  # whether a road took it further than its move


@dataclass(frozen=True)
class Arrival:
    """How a unit's move ended."""

    start: Point  # of its charge
    charged: str = ""  # the id of the enemy that it reached
    hindered: bool = False  # whether it crossed slow ground
    doubled: bool = False
    blocked_by: Unit | None = None  # a unit that stopped it, or that it had to go round


@dataclass
class _Progress:
    """Moves a unit by the legs of its order, and keeps count of how that has gone."""

    board: Board
    unit: Unit
    overruled: bool
    stopped: str = ""
    gone: float = 0
    slowed_by: tuple[str, ...] = ()
    doubled: bool = False
    by_road: bool = False
    way_round: str = ""
    blocked_by: Unit | None = None
    reached: Unit | None = None  # the enemy that it has made contact with

    def walk(self, legs: Sequence[Leg], *, before_a_charge: bool) -> None:
        """Take the legs that are no charge, as one march, and move the unit."""
        allowance = self.board.table_rules.allowance(self.board, self.unit)
        if before_a_charge and allowance.passes == "friends":
            allowance = structs.replace(allowance, passes="")
        march = March(self.board, self.unit, allowance, overruled=self.overruled)
        march.stopped = self.stopped
        for leg in legs:
            if march.stopped:
                break
            if leg.aim:
                march = self._head_for(march, leg, leg.aim)
            else:
                _step(march, leg)
        self._commit(march)
        self.doubled = march.doubled
        if march.met and march.met.colour != self.unit.colour:
            self.reached, self.stopped = march.met, ""  # its game lets any move make contact
        elif march.met and march.stopped:
            self.blocked_by = march.met

    def charge(self, target: Unit, leg: Leg, allowance: MoveAllowance) -> None:
        """Move the unit into contact with the target, or note why it cannot get there."""
        plan = plan_charge(
            self.board, self.unit, target, allowance, overruled=self.overruled, side=leg.side
        )
        if plan.march:
            self._commit(plan.march)
            self.reached = target
        self.stopped, self.blocked_by = plan.why_not, plan.blocked_by

    def _commit(self, march: March) -> None:
        march.commit()
        self.gone += march.gone
        self.slowed_by += march.slowed_by
        self.stopped, self.by_road = march.stopped, march.by_road

    def _head_for(self, march: March, leg: Leg, aim: Point) -> March:
        """Turn toward a leg's aim and, unless the leg only faces it, move that way."""
        unit = self.board.battle.unit(leg.unit) if leg.unit else None
        goal = Goal(pose_of(unit).at, unit) if unit else Goal(aim)
        if dist(march.pose.at, goal.at) < geometry.HAIR:
            return march
        if leg.kind == "face":
            march.face(goal.at)
            return march
        steering = Steering(march, goal, leg.amount, to_a_point=leg.kind == "to")
        steered = steering.best()
        self.blocked_by = steering.waits_for
        if steered.gone > march.gone:
            self.way_round = steering.way_round
        return steered


def _step(march: March, leg: Leg) -> None:
    """Take a leg that aims at nothing."""
    if leg.kind == "go":
        distance = inf if leg.amount == AS_FAR_AS_IT_CAN else leg.amount
        march.go(distance, leg.offset, closing=march.allowance.any_move_closes)
    elif leg.kind == "face":
        march.turn((leg.amount or 0) - march.pose.facing)
    elif leg.hinge:
        wheeling.wheel(march, leg.amount or 0, leg.hinge)
        march.stopped = march.stopped or leg.cut_short
    elif leg.kind in ("turn", "wheel"):
        march.turn(leg.amount or 0)


def charged_by(board: Board, legs: Sequence[Leg]) -> Unit | None:
    """Return the enemy that these legs end by charging, if they do."""
    return board.battle.unit(legs[-1].unit) if legs[-1].kind == "charge" else None


def follow(
    board: Board, unit: Unit, legs: Sequence[Leg], overruled: bool
) -> tuple[Marched, Arrival]:
    """Move the unit as far along its order as it may go. If it cannot charge, it stays put.

    Return the outcome to report, and what the game's own rules need to know of the move.
    """
    start, trail, target = pose_of(unit), unit.trail, charged_by(board, legs)
    allowance = board.table_rules.allowance(board, unit, target)
    origin = start_of_charge(board, unit, allowance).at
    progress = _Progress(board, unit, overruled, stopped="" if overruled else allowance.held)
    if steps := legs[:-1] if target else legs:
        progress.walk(steps, before_a_charge=target is not None)
    if target and not (progress.stopped or progress.reached):
        progress.charge(target, legs[-1], allowance)
    if target and not progress.reached:
        unit.x, unit.y, unit.facing, unit.trail = *start, trail
        progress = replace(progress, gone=0, slowed_by=(), way_round="", by_road=False)
    end, reached = pose_of(unit), progress.reached
    charged = reached or target
    doubled = progress.doubled and not (charged or overruled)
    marched = Marched(
        who=unit.who,
        distance=round(progress.gone, 1),
        measure=board.table.measure,
        to=end.at,
        facing=None if end.facing == start.facing else end.facing,
        stopped=progress.stopped,
        slowed_by=tuple(dict.fromkeys(progress.slowed_by)),
        doubled=doubled,
        charged=charged.who if charged else None,
        reached=bool(reached),
        way_round=progress.way_round,
        by_road=progress.by_road,
    )
    arrival = Arrival(
        start=origin,
        charged=reached.id if reached else "",
        hindered=bool(progress.slowed_by),
        doubled=doubled,
        blocked_by=progress.blocked_by,
    )
    return marched, arrival


def try_order(
    board: Board, unit: Unit, legs: Sequence[Leg], overruled: bool = False
) -> tuple[Marched, Arrival]:
    """Return what `follow` would, and leave the unit where it stands."""
    before = *pose_of(unit), unit.trail
    result = follow(board, unit, legs, overruled)
    unit.x, unit.y, unit.facing, unit.trail = before
    return result


def for_each_unit(
    board: Board, units: Sequence[Unit], legs: Sequence[Leg], overruled: bool
) -> list[tuple[Unit, list[Leg]]]:
    """Turn a group's order into one for each unit, so that the group keeps its shape.

    The foremost unit comes first, or in a wheel the outermost, to clear the way for the others.
    """
    if len(units) == 1:
        return [(units[0], list(legs))]
    middle = middle_of(units)
    in_turn = _foremost_first(units, middle, legs)
    orders: dict[str, list[Leg]] = {unit.id: [] for unit in units}
    for number, leg in enumerate(legs):
        parts = dict.fromkeys(orders, leg)
        if leg.kind == "wheel":
            parts, outermost_first = wheeling.as_one(board, units, leg)
            if number == 0:
                parts = wheeling.cut_to_fit(board, units, parts, overruled=overruled)
                in_turn = outermost_first
        elif leg.aim and leg.kind != "charge":
            parts = {unit.id: own_part(board, unit, leg, middle) for unit in units}
            if number == 0 and leg in parts.values():
                in_turn = nearest_first(units, leg.aim)
        for unit_id, part in parts.items():
            orders[unit_id].append(part)
    return [(unit, orders[unit.id]) for unit in in_turn]


def _foremost_first(units: Sequence[Unit], middle: Point, legs: Sequence[Leg]) -> list[Unit]:
    """Sort a group by how far each unit stands in the direction of the order's first step."""
    bearing = pose_of(units[0]).facing
    for leg in legs:
        if leg.kind in ("turn", "face") and not leg.aim:
            angle = leg.amount or 0
            bearing = bearing + angle if leg.kind == "turn" else angle
        else:
            bearing = geometry.bearing_to(middle, leg.aim) if leg.aim else bearing + leg.offset
            break
    east, north = heading(bearing)
    return sorted(units, key=lambda u: -round(pose_of(u).x * east + pose_of(u).y * north, 1))
