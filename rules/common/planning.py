"""A side's moves put together a step at a time, and tried on a copy before they are given."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from msgspec import structs

from rules.common.charge_odds import Prospect, charge_odds_of
from rules.common.manoeuvres import HOLD, Manoeuvre, charges_of, manoeuvres_of
from rules.common.move_rules import move_rules_of
from rules.common.moving import Move, Order, UnitMove, free_to_move, may_manoeuvre, stays
from rules.engine.game import AnyGame
from rules.model.battle import Unit
from rules.model.colours import Colour
from rules.model.refusal import Refusal
from rules.table import sight
from rules.table.board import pose_of
from rules.table.following import Marched, try_order


class Planned(NamedTuple):
    """A manoeuvre, with the ids of the units that are to make it."""

    units: tuple[str, ...]
    manoeuvre: Manoeuvre

    @property
    def order(self) -> Order:
        return Order(self.units, (self.manoeuvre.leg,))

    @property
    def key(self) -> str:
        """A short text that tells it from the others in a menu."""
        kind, leg, _ = self.manoeuvre
        who = self.units[0] if kind == "charge" else ""
        angle = leg.amount if kind in ("turn", "wheel") else ""
        place = "{:g},{:g}".format(*leg.aim) if kind == "take" and leg.aim else ""
        parts = who, kind, leg.unit, leg.side, leg.piece, angle, place
        return " ".join(str(part) for part in parts if part)


class Step(NamedTuple):
    """What one tap added to a plan, and the units that were picked at the time."""

    orders: tuple[Planned, ...]
    picked: tuple[str, ...]


@dataclass(frozen=True)
class Plan:
    """The orders so far, and whom the next is for: those `picked`, or else all the rest."""

    side: Colour
    steps: tuple[Step, ...] = ()
    picked: tuple[str, ...] = ()
    singly: bool = False  # whether the rest are taken one at a time

    @property
    def orders(self) -> list[Planned]:
        return [planned for step in self.steps for planned in step.orders]

    def adding(self, orders: Sequence[Planned]) -> "Plan":
        if not orders:
            return self
        return replace(self, steps=(*self.steps, Step(tuple(orders), self.picked)), picked=())

    def less_a_step(self) -> "Plan":
        if not self.steps:
            return self
        return replace(self, steps=self.steps[:-1], picked=self.steps[-1].picked)

    def move(self, holding: Sequence[str] = (), *, final: bool = False) -> Move:
        """Return the action that gives these orders, and tells the units in `holding` to hold."""
        holds = [Order(tuple(holding), (HOLD,))] if holding else []
        return Move((*(planned.order for planned in self.orders), *holds), final=final)


class Forecast(NamedTuple):
    """What one unit would do under an order, if it passed any test."""

    planned: Planned
    marched: Marched
    obeys: Fraction | None = None  # the chance of passing that test
    side: str = ""  # of the enemy that it reaches, in a game where that matters
    prospects: Sequence[Prospect] = ()
    leaves: bool = False  # whether it goes off the table by its side's exit


class Rehearsal:
    """A plan made on a copy of the battle, with what could be added to it from there."""

    def __init__(self, game: AnyGame, plan: Plan) -> None:
        self.plan, self.game, self._rules = plan, game.copy(), move_rules_of(game)
        self._moves = _rehearse(self.game, plan.move()) if plan.steps else []

    @cached_property
    def free(self) -> list[Unit]:
        """The units that could still be given an order."""
        game = self.game
        with game.standing_still():
            return [
                unit
                for unit in free_to_move(game, self.plan.side)
                if may_manoeuvre(game, unit) or any(charges_of(game, unit))
            ]

    @cached_property
    def rest(self) -> list[Unit]:
        """Those of the free units that would naturally go next, and that may go together."""
        named = [self.game.battle.unit(each) for order in self.plan.orders for each in order.units]
        acting = {unit.id for unit in self._rules.acting_with(self.game.board, named, self.free)}
        rest = [unit for unit in self.free if unit.id in acting]
        if self.objection_to(rest):
            rest = [unit for unit in rest if unit.group == rest[0].group]
        return rest[:1] if self.objection_to(rest) else rest

    @cached_property
    def chosen(self) -> list[Unit]:
        """The units that the next order is for."""
        picked = [unit for unit in self.free if unit.id in self.plan.picked]
        return picked or (self.rest[:1] if self.plan.singly else self.rest)

    def objection_to(self, units: Sequence[Unit]) -> str:
        """Return why these cannot all be given orders at once, or nothing if they can."""
        return next((each.text for each in self._rules.objections_together(self.game, units)), "")

    def forecasts(self) -> list[Forecast]:
        """Return what each unit of the plan would do, in the order that they were given."""
        orders = (planned for planned in self.plan.orders for _ in planned.units)
        return [_forecast(self.game, *pair) for pair in zip(orders, self._moves, strict=True)]

    def manoeuvres(self) -> list[Planned]:
        """Return what the chosen units can do, each for those of them that are able to."""
        board = self.game.board
        units = [unit for unit in self.chosen if may_manoeuvre(self.game, unit)]
        forward = [unit for unit in units if not self._rules.allowance(board, unit).only_back]
        if not units:
            return [Planned(_ids(self.chosen), Manoeuvre("hold", HOLD))] if self.chosen else []
        able = {"hold": self.chosen, "fall back": units, "face": units, "turn": units}
        return [
            Planned(_ids(able.get(each.kind, forward)), each)
            for each in manoeuvres_of(board, *units)
        ]

    def try_alone(self, planned: Planned) -> Marched:
        """Return where a manoeuvre that is no charge would take its one unit."""
        unit = self.game.battle.unit(planned.units[0])
        marched, _ = try_order(self.game.board, unit, planned.order.legs)
        return marched

    def charges(self, most: int) -> list[Forecast]:
        """Return the chosen units' charges. If there are too many, keep each one's nearest."""
        each_units = [_charges(self.game, unit) for unit in self.chosen]
        with self.game.standing_still():
            found = list(islice(_in_turn(each_units), most))
        places = {unit.id: place for place, unit in enumerate(self.chosen)}
        forecasts = []
        for planned in sorted(found, key=lambda planned: places[planned.units[0]]):
            trial = self.game.copy()
            (move,) = _rehearse(trial, Move((planned.order,)))
            forecasts.append(_forecast(trial, planned, move))
        return forecasts

    def pick_charges(self, keys: Sequence[str]) -> list[Planned]:
        """Return the charges with these keys, less any that an earlier one rules out."""
        trial, found = self.game.copy(), []
        for unit in self.chosen:
            if any(key.startswith(f"{unit.id} ") for key in keys):
                own = _charges(trial, trial.battle.unit(unit.id))
                if planned := next((each for each in own if each.key in keys), None):
                    _rehearse(trial, Move((planned.order,)))
                    found.append(planned)
        return found

    def close_in(self) -> tuple[list[Planned], list[Unit]]:
        """Have each chosen unit charge the nearest enemy in reach, or else go toward the nearest.

        Return those orders, and the units left out because they have something to shoot at.
        Nobody is left out if all of them have.
        """
        trial, board = self.game.copy(), self.game.board
        shooters = [u for u in self.chosen if sight.in_reach(board, u, self._rules.shooting)]
        if len(shooters) == len(self.chosen):
            shooters = []
        units = [trial.battle.unit(unit.id) for unit in self.chosen if unit not in shooters]
        charges, others = [], []
        for unit in sorted(units, key=trial.board.distance_to_the_enemy):
            if planned := next(_charges(trial, unit), None):
                _rehearse(trial, Move((planned.order,)))
                charges.append(planned)
            elif may_manoeuvre(trial, unit):
                first_two = islice(manoeuvres_of(trial.board, unit), 2)
                if toward := next((each for each in first_two if each.kind == "toward"), None):
                    others.append(Planned((unit.id,), toward))
        # A charge may start a fight that stops every other move.
        return charges + [each for each in others if _is_legal(trial, each)], shooters


def brought_up_to_date(game: AnyGame, plan: Plan) -> Plan:
    """Return the plan for a battle that has changed, less the orders that are no longer legal."""
    free = {unit.id for unit in free_to_move(game, plan.side)}
    steps = []
    for step in plan.steps:
        kept = [each for each in step.orders if free >= {*each.units} and _is_legal(game, each)]
        if kept:
            steps.append(step._replace(orders=tuple(_aimed_afresh(game, each) for each in kept)))
    plan = replace(plan, steps=tuple(steps))
    return plan if game.allows(plan.move()) else Plan(plan.side)


def _aimed_afresh(game: AnyGame, planned: Planned) -> Planned:
    leg = planned.manoeuvre.leg
    if not leg.unit:
        return planned
    leg = structs.replace(leg, aim=pose_of(game.battle.unit(leg.unit)).at)
    return planned._replace(manoeuvre=planned.manoeuvre._replace(leg=leg))


def _is_legal(game: AnyGame, planned: Planned) -> bool:
    aim = planned.manoeuvre.leg.unit
    if aim and all(unit.id != aim for unit in game.board.units):
        return False
    return game.allows(Move((planned.order,)))


def _ids(units: Sequence[Unit]) -> tuple[str, ...]:
    return tuple(unit.id for unit in units)


def _charges(game: AnyGame, unit: Unit) -> Iterator[Planned]:
    return (Planned((unit.id,), charge) for charge in charges_of(game, unit))


def _in_turn(lists: Sequence[Iterator[Planned]]) -> Iterator[Planned]:
    """Yield the first of each list, then the second of each, and so on."""
    queue = deque(lists)
    while queue:
        if planned := next(queue[0], None):
            yield planned
            queue.rotate(-1)
        else:
            queue.popleft()


def _rehearse(game: AnyGame, move: Move) -> list[UnitMove]:
    moves = move.carry_out(game, None)
    game.refresh()
    return moves


def _forecast(game: AnyGame, planned: Planned, move: UnitMove) -> Forecast:
    """Sum up a unit's rehearsed move, on the table as the rehearsal has left it."""
    board, unit = game.board, move.unit
    marched = next((each for each in move.outcomes if isinstance(each, Marched)), None)
    marched = marched or stays(board, unit)  # the battle was over before it could move
    obeys = move.permission.chance if move.permission else None
    if not (marched.charged and marched.reached):
        return Forecast(planned, marched, obeys, leaves=unit.away == "gone")
    odds = charge_odds_of(game)
    target = game.battle.unit(marched.charged.id)
    if target.removed:
        return Forecast(planned, marched, obeys)
    try:
        prospects = odds.prospects(game, unit, target)
    except Refusal:  # its attacks are dice, or there are too many to work out
        prospects = []
    return Forecast(planned, marched, obeys, odds.side(game, unit, target), prospects)
