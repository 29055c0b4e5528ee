"""What the enemy could do to a unit before it next moves, and what it could then do itself."""

from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from opponent.veteran.appraisal import Appraisal
from opponent.veteran.reach import Reach, is_way_clear
from rules.common.tactics import Assault
from rules.model.battle import Unit
from rules.table import sight
from rules.table.board import pose_of
from rules.table.surroundings import Surroundings

_ENEMIES_HEEDED = 7  # the nearest so many of those that could come into it
_SHOTS_HEEDED = 3  # by it or at it, since each needs a line of sight
_IF_BLOCKED = 0.25  # how much a charge counts when something is in its way, which may move
_NEXT_WORST = 0.5  # each threat counts this much less than the one before
_DISTRACTION = 0.5  # how much of an enemy's best other attack is set against its attack here
_IF_ITS_FRONT_IS_TAKEN = 0.5  # how much a frontal charge counts against a unit in melee
_CHANCE_TO_BE_THE_TARGET = 0.5  # of a shooter that has it in range
_WELCOME = 0.25  # how much it counts that an enemy could make a charge which would go badly for it
_IF_IT_CAN_MOVE = 0.5  # how much an opening counts when the enemy may move out of it


class Opening(NamedTuple):
    """An attack that could be made, and what it is worth to whoever makes it."""

    worth: float = 0
    enemy: Unit | None = None  # who would make it if it is a danger, or else suffer it
    kind: str = ""  # "shot", or the side that would be charged


@dataclass
class Outlook:
    """The whole table, as one side sees it while it plans its moves."""

    appraisal: Appraisal

    def __post_init__(self) -> None:
        self.board = board = self.appraisal.game.board
        self.reaches = {u.id: Reach.of(board, self.appraisal.tactics, u) for u in board.units}
        self.own = [unit for unit in board.units if unit.colour == self.appraisal.side]
        self.enemies = [unit for unit in board.units if unit.colour != self.appraisal.side]
        # What each enemy could gain from each unit of ours, where that now stands.
        self._temptations: dict[str, dict[str, float]] = {enemy.id: {} for enemy in self.enemies}
        self._arounds: dict[str, Surroundings] = {}
        for unit in self.own:
            self._note_temptations(unit)

    def note_move(self, unit: Unit) -> None:
        """Take account of a move that has been planned, and of any melee that it starts."""
        self._arounds = {}
        for each in (unit, *self.board.enemies(unit, 0)):
            self.reaches[each.id] = Reach.of(self.board, self.appraisal.tactics, each)
        self._note_temptations(unit)

    def note_leaving(self, unit: Unit) -> None:
        unit.removed = True
        self._arounds = {}
        self.own.remove(unit)
        for temptations in self._temptations.values():
            del temptations[unit.id]

    def is_urgent(self, least: float) -> bool:
        """Whether either side has a charge to make that is worth at least this."""
        threats = (worth for each in self._temptations.values() for worth in each.values())
        chances = (Neighbourhood(self, unit, 0).best_charge().worth for unit in self.own)
        return any(worth >= least for worth in threats) or any(worth >= least for worth in chances)

    def other_temptation(self, enemy: Unit, unit: Unit) -> float:
        """Return the most that the enemy could gain by charging some other unit of ours."""
        others = self._temptations[enemy.id].items()
        return max([0.0, *(worth for each, worth in others if each != unit.id)])

    def can_see(self, unit: Unit, other: Unit) -> bool:
        return not sight.blockers(self.board, unit, other)

    def around(self, unit: Unit) -> Surroundings:
        """Return what could get in the way of the unit's charge."""
        if unit.id not in self._arounds:
            reach = self.reaches[unit.id]
            around = Surroundings(self.board, unit, reach.charge + reach.move)
            self._arounds[unit.id] = around.keeping(lambda _: False) if reach.flies else around
        return self._arounds[unit.id]

    def _note_temptations(self, unit: Unit) -> None:
        box = self.board.box(unit)
        for enemy in self.enemies:
            theirs = self.board.box(enemy)
            side = self.reaches[enemy.id].side_it_could_charge(theirs, box)
            worth = 0.0
            if side and is_way_clear(self.around(enemy), theirs, box, side):
                worth = -self.appraisal.adding(Assault(enemy.id, unit.id, side)).net
            self._temptations[enemy.id][unit.id] = worth


class Neighbourhood:
    """The enemies and friends that matter to one unit, wherever within `move` it goes.

    Its methods measure from where the unit stands, so a caller imagines it in each place in turn.
    """

    def __init__(self, outlook: Outlook, unit: Unit, move: float) -> None:
        self.outlook, self.unit = outlook, unit
        self.board, self.appraisal = outlook.board, outlook.appraisal
        self.reach = own = outlook.reaches[unit.id]
        box, at = self.board.box(unit), pose_of(unit).at

        def gap_to(other: Unit) -> float:
            return dist(at, pose_of(other).at) - box.radius - self.board.box(other).radius - move

        gaps = sorted(((gap_to(enemy), enemy) for enemy in outlook.enemies), key=lambda x: x[0])
        reaches = [(gap, outlook.reaches[enemy.id]) for gap, enemy in gaps]
        self._chargers = [
            (
                each,
                outlook.around(each.unit).without([unit]),
                outlook.other_temptation(each.unit, unit),
            )
            for each in [r for gap, r in reaches if r.charge and gap <= r.charge][:_ENEMIES_HEEDED]
        ]
        shooters = [r for gap, r in reaches if r.range and gap <= r.range + r.creep]
        self._shooters = shooters[:_SHOTS_HEEDED]
        self._prey = [r for gap, r in reaches if own.charge and gap <= own.charge][:_ENEMIES_HEEDED]
        targets = [r.unit for gap, r in reaches if own.range and gap <= own.range]
        self._targets = sorted(
            targets[:_ENEMIES_HEEDED], key=lambda enemy: -self.appraisal.shot(unit, enemy)
        )
        friends = (outlook.reaches[friend.id] for friend in outlook.own if friend is not unit)
        self._friends = [r for r in friends if r.charge and gap_to(r.unit) <= r.charge]
        self._around = outlook.around(unit)

    @property
    def is_quiet(self) -> bool:
        """Whether it could neither attack nor be attacked, wherever it went."""
        return not (self._chargers or self._shooters or self._prey or self._targets)

    def danger(self, after: Assault | None = None) -> Opening:
        """Return what the unit stands to lose, with the worst of the threats.

        `after` is a charge that the unit would have made, whose target is then no further threat.
        """
        threats = sorted(self._charges_at_it(after) + self._shots_at_it(after), key=lambda x: -x[0])
        if not threats:
            return Opening()
        if threats[0].worth < 0:
            return Opening(_WELCOME * threats[0].worth)
        worths = (max(0, each.worth) * _NEXT_WORST**place for place, each in enumerate(threats))
        return threats[0]._replace(worth=min(sum(worths), self.appraisal.worth(self.unit)))

    def best_charge(self) -> Opening:
        """Return the best charge that the unit could make in its next turn."""
        unit, box, best = self.unit, self.board.box(self.unit), Opening()
        for prey in self._prey:
            theirs = self.board.box(prey.unit)
            if side := self.reach.side_it_could_charge(box, theirs):
                worth = self.appraisal.adding(Assault(unit.id, prey.unit.id, side)).net
                if not prey.is_pinned:
                    worth *= _IF_IT_CAN_MOVE
                if worth > best.worth and not is_way_clear(self._around, box, theirs, side):
                    worth *= _IF_BLOCKED
                if worth > best.worth:
                    best = Opening(worth, prey.unit, side)
        return best

    def best_shot(self, *, moved: bool) -> Opening:
        board, unit, box = self.board, self.unit, self.board.box(self.unit)
        in_range = [each for each in self._targets if self.reach.has_in_range(box, board.box(each))]
        for target in in_range[:_SHOTS_HEEDED]:
            if not sight.blockers(board, unit, target):
                cover = bool(sight.cover(board, unit, target))
                worth = self.appraisal.shot(unit, target, moved=moved, cover=cover)
                return Opening(worth, target, "shot")
        return Opening()

    def supporters(self) -> int:
        """Count the free friends that could reach a melee here."""
        at = pose_of(self.unit).at
        return sum(dist(at, pose_of(each.unit).at) <= each.charge + 2 for each in self._friends)

    def _charges_at_it(self, after: Assault | None) -> list[Opening]:
        unit, box, tactics, found = self.unit, self.board.box(self.unit), self.appraisal.tactics, []
        for reach, around, elsewhere in self._chargers:
            enemy, theirs = reach.unit, self.board.box(reach.unit)
            side = reach.side_it_could_charge(theirs, box)
            if side is None or (after and after.target == enemy.id):
                continue
            chance = tactics.obeys(enemy)
            if not is_way_clear(around, theirs, box, side):
                if side == "flank" and not reach.start_decides_side and not after:
                    side = "front"
                if side != "front" or not is_way_clear(around, theirs, box, side):
                    chance *= _IF_BLOCKED
            if after and side == "front":
                chance *= _IF_ITS_FRONT_IS_TAKEN
            ground = unit.id if tactics.has_the_ground(unit, enemy) else ""
            assault = Assault(enemy.id, unit.id, side, has_the_ground=ground)
            worth = -self.appraisal.adding(assault, after=after).net
            if worth > 0:
                worth -= _DISTRACTION * min(worth, elsewhere)
            found.append(Opening(chance * worth, enemy, side))
        return found

    def _shots_at_it(self, after: Assault | None) -> list[Opening]:
        board, unit, box, found = self.board, self.unit, self.board.box(self.unit), []
        for reach in self._shooters:
            enemy, theirs = reach.unit, board.box(reach.unit)
            if after and after.target == enemy.id:
                continue
            must_move = not reach.has_in_range(theirs, box)
            if must_move and not reach.could_move_into_range(theirs, box):
                continue
            if not sight.blockers(board, enemy, unit):
                cover = bool(sight.cover(board, enemy, unit))
                worth = self.appraisal.shot(enemy, unit, moved=must_move, cover=cover)
                found.append(Opening(_CHANCE_TO_BE_THE_TARGET * worth, enemy, "shot"))
        return found
