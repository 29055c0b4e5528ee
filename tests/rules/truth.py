"""Checks that what an action says, and what a game records, agree with the table.

They measure with shapely for themselves, so that a fault in the board's geometry shows too.
"""

from itertools import combinations, pairwise
from math import dist, hypot
from typing import NamedTuple

from shapely import LineString, Point, affinity, box

from rules.common.deploying import Deployed
from rules.common.move_rules import move_rules_of
from rules.common.moving import Move
from rules.dice.sources import TableDice
from rules.games.bkc.hits import Fired
from rules.games.push.falling_back import FellBack
from rules.games.push.melee import Moved, Pushed
from rules.games.whfb.casualties import RanksClosed
from rules.games.whfb.flight import Ran
from rules.model.colours import enemy_of
from rules.table.following import Marched
from rules.table.forced import Driven
from rules.table.legs import Leg

TOUCHING = 0.05  # a smaller gap measures as none
ROUNDING = 0.06  # of a distance that is given to a tenth
CORNER = 0.3  # so near a corner, either of its edges may be the one touched
SKIN = 0.005


class Footing(NamedTuple):
    x: float
    y: float
    facing: float
    size: tuple[float, float]

    @property
    def at(self):
        return self.x, self.y

    def placed(self, shape):
        """Put a shape that is drawn around the origin, facing north, where this base is."""
        return affinity.translate(affinity.rotate(shape, -self.facing, (0, 0)), *self.at)

    def base(self, inset=0):
        right, ahead = (side / 2 - inset for side in self.size)
        return self.placed(box(-right, -ahead, right, ahead))

    def front_edge(self):
        right, ahead = (side / 2 for side in self.size)
        return self.placed(LineString([(-right, ahead), (right, ahead)]))

    def touches(self, other):
        is_near = dist(self.at, other.at) < sum(self.size) + sum(other.size)
        return is_near and self.base().distance(other.base()) <= TOUCHING

    def is_outflanked_by(self, other):
        """Whether the other touches only a flank or the rear, or None if that is a near thing."""
        contact = self.base().boundary.intersection(other.base().buffer(2 * TOUCHING))
        front = self.front_edge()
        if contact.distance(front) > CORNER:
            return True
        is_more_than_a_corner = contact.length > 1 or contact.distance(front.boundary) > CORNER
        if is_more_than_a_corner and front.buffer(3 * TOUCHING).covers(contact):
            return False
        return None

    def arcs_holding(self, point):
        """Return the arc that the point is in, or both if it is on the line between two."""
        moved = affinity.translate(Point(point), -self.x, -self.y)
        local = affinity.rotate(moved, self.facing, (0, 0))
        aside = (abs(local.x) - self.size[0] / 2) - (abs(local.y) - self.size[1] / 2)
        arcs = {"flank"} if aside > -SKIN else set()
        return arcs | ({"front" if local.y > 0 else "rear"} if aside < SKIN else set())


class Scene:
    """The table as it stands at one moment."""

    def __init__(self, game):
        placed = [unit for unit in game.battle.units if unit.x is not None]
        self.of = {u.id: Footing(u.x, u.y, u.facing, game.board.base(u).size) for u in placed}
        self.standing = [unit.id for unit in placed if not unit.removed]
        self.clashes = set(game.battle.clashes)
        self.charges = {unit.id: getattr(unit, "charge", None) for unit in placed}

    def touch(self, first, second):
        return self.of[first].touches(self.of[second])


def check_the_table(game, before, outcomes):
    """Run every check on an action that has just been applied. Return the scene after it."""
    after = Scene(game)
    check_the_moves(before, after, outcomes)
    check_the_distances_that_games_announce(outcomes)
    check_the_bases(game, before, after)
    check_the_blows(game, before, after)
    if after.of and (check_its_own := _RECORDS.get(game.system.game)):
        check_its_own(game, before, after)
    return after


def check_the_moves(before, after, outcomes):
    """Each announced move starts where the unit was, and no unit moves unannounced."""
    at = {unit: footing.at for unit, footing in before.of.items()}
    facing = {unit: footing.facing for unit, footing in before.of.items()}
    for move in (each for each in outcomes if isinstance(each, Marched | Driven | RanksClosed)):
        unit = move.who.id
        if isinstance(move, RanksClosed):
            assert dist(at[unit], move.to) <= before.of[unit].size[1] / 2, f"too far: {move}"
            at[unit] = move.to
            continue
        if move.to is None:
            assert unit not in after.standing, f"{unit} left the table, and is still on it"
            continue
        straight = dist(at[unit], move.to)
        assert straight <= move.distance + ROUNDING, f"{unit} went further than it said: {move}"
        if isinstance(move, Driven) and move.verb != "charges":  # which may steer
            assert straight >= move.distance - ROUNDING, f"{unit} fell short of {move}"
        at[unit] = move.to
        if isinstance(move, Driven):
            facing[unit] = after.of[unit].facing  # these give no facing
        elif move.facing is not None:
            facing[unit] = move.facing
    if not any(isinstance(each, Deployed) for each in outcomes):
        for unit in at.keys() & after.of.keys():
            told = *at[unit], facing[unit]
            assert told == after.of[unit][:3], f"{unit} is not where the reply left it"


def check_the_distances_that_games_announce(outcomes):
    """A game's own word on a distance agrees with the move that follows, or that says why not."""
    for said, move in pairwise(outcomes):
        if not isinstance(move, Driven):
            continue
        if isinstance(said, FellBack):
            agrees = said.inches == move.distance
        elif isinstance(said, Fired):
            is_as_rolled = sum(said.last_dice) == move.distance
            agrees = said.fell_back == move.distance and (is_as_rolled or move.stopped)
        elif isinstance(said, Moved) and said.how != "charge":
            agrees = move.distance <= said.inches
        elif isinstance(said, Pushed):
            agrees = move.distance <= (said.room or max(said.split) or move.distance)
            agrees = agrees and not move.stopped
        elif isinstance(said, Ran):
            agrees = sum(said.faces) == move.distance or move.stopped or move.to is None
        else:
            continue
        assert agrees, f"two distances for one move: {said}, {move}"


def check_the_bases(game, before, after):
    """No base that has moved is on another, on impassable ground or over the edge."""
    board, table = game.board, game.board.table
    for unit in (each for each in after.standing if after.of[each] != before.of.get(each)):
        own = after.of[unit]
        base = own.base(SKIN)
        assert box(0, 0, table.width, table.depth).covers(base), f"{unit} is off the table"
        for other in (each for each in after.standing if each != unit):
            is_near = dist(own.at, after.of[other].at) < sum(own.size) + sum(after.of[other].size)
            assert not (is_near and base.intersects(after.of[other].base())), (
                f"{unit} is on {other}"
            )
        crossings = [each.shape for each in board.features if each.family == "crossing"]
        room = hypot(*own.size) / 2  # a crossing is widened until the base can turn on it
        for feature in board.features:
            if board.going(game.battle.unit(unit), feature) != "impassable":
                continue
            is_crossing = feature.family == "river" and any(
                base.dwithin(each, room) for each in crossings
            )
            assert is_crossing or not base.intersects(feature.shape), f"{unit} is in {feature.name}"


def check_the_blows(game, before, after):
    """Whoever struck in melee was touching its target. Either may have turned since."""
    for clash in set(game.battle.clashes) - before.clashes:
        if clash.kind == "melee":
            first, second = (
                [scene.of[unit]._replace(x=x, y=y) for scene in (before, after)]
                for unit, (x, y) in ((clash.attacker, clash.start), (clash.target, clash.end))
            )
            assert any(a.touches(b) for a in first for b in second), f"struck from afar: {clash}"


def _check_engagements(game, before, after):
    touching = {
        frozenset(pair)
        for pair in combinations(after.standing, 2)
        if pair[0][0] != pair[1][0] and after.touch(*pair)
    }
    recorded = {frozenset(each.units) for each in game.battle.engagements}
    assert recorded == touching, f"engaged or touching, but not both: {recorded ^ touching}"
    for melee in game.battle.engagements:
        mover, met = (after.of[unit] for unit in melee.units)
        assert met.is_outflanked_by(mover) in (None, melee.attacker.flank), f"flank: {melee}"
        assert mover.is_outflanked_by(met) in (None, melee.target.flank), f"flank: {melee}"


def _check_charges(game, before, after):
    for unit in (each for each in game.board.units if each.charge and not each.fought):
        charge, target = unit.charge, after.of[unit.charge.target]
        assert after.touch(unit.id, charge.target), f"{unit.id} charged, and is not in contact"
        if charge == before.charges[unit.id]:
            continue
        starts = before.of[unit.id].at, unit.trail.path[0]
        sides = {"front"} if charge.counter else set().union(*map(target.arcs_holding, starts))
        assert charge.facing in sides, f"flank: {unit.id} set out from the {sides}, not {charge}"


def _check_combats(game, before, after):
    for blow in game.battle.blows:
        if {blow.attacker, blow.target} <= set(after.standing):
            assert after.touch(blow.attacker, blow.target), f"not in contact: {blow}"
            on_its_front = after.of[blow.target].is_outflanked_by(after.of[blow.attacker]) is False
            assert blow.facing == "front" or not on_its_front, f"flank: {blow}"


def _check_knots(game, before, after):
    fight = game.battle.fight
    if fight and fight.knots:
        assert after.touch(fight.red, fight.blue), "models touch, and their blocks do not"


def _check_occupants(game, before, after):
    buildings = [each for each in game.board.features if each.family == "building"]
    for unit in game.board.units:
        under = {f.piece.number for f in buildings if f.shape.intersects(Point(unit.x, unit.y))}
        building = game.battle.building_of(unit)
        is_right = building.piece[1] in under if building else not under
        assert is_right, f"{unit.id} stands in {under}, and is recorded in {building}"


_RECORDS = {
    "ohw": _check_engagements,
    "kow": _check_charges,
    "whfb": _check_combats,
    "push": _check_knots,
    "bkc": _check_occupants,
}


def check_a_charge_that_may_not_arrive(game, rng):
    """On a copy, order some unit at any enemy. If it does not arrive, nothing may have changed,
    unless its game has it go a normal move.

    Return whether the charge failed. Legal charges all arrive, so random play tries no others.
    """
    rules, board = move_rules_of(game), game.board
    if not (board.in_use and game.system.has_begun(game.battle)):
        return False
    sides = [owed.side for owed in game.waiting_for() if owed.side]
    units = [u for s in sides if rules.is_to_move(game, s) for u in rules.yet_to_move(game, s)]
    unit = rng.choice(units) if units else None
    enemies = [each for each in board.units if unit and each.colour == enemy_of(unit.colour)]
    if not enemies:
        return False
    enemy, trial = rng.choice(enemies), game.copy()
    charge = Move.of(unit, Leg("charge", aim=(enemy.x, enemy.y), unit=enemy.id))
    if trial.objections(charge):
        return False
    dice = TableDice(rng=rng)
    outcomes = charge.apply(trial, dice)
    if not any(isinstance(each, Marched) and not each.reached for each in outcomes):
        return False
    if rules.fails_its_charge(game, unit, enemy):
        gone = dist((unit.x, unit.y), Scene(trial).of[unit.id].at)
        assert gone <= unit.move + ROUNDING, f"a failed charge went too far: {outcomes}"
        return True
    assert len(outcomes) == 1 and outcomes[0].stopped, f"a failed charge did more: {outcomes}"
    assert trial.battle == game.battle, f"a failed charge changed the battle: {charge}"
    return True
