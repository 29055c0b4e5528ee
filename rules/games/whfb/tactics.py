"""What an automatic player needs to know of Warhammer."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, sqrt

from msgspec import structs

from rules.common.long_fights import Fighter, LongFightTactics, between, chance_to_be_ahead
from rules.common.tactics import Assault, Losses, chance_of_one_die
from rules.engine.action import Action, Decision
from rules.games.whfb import attack, reactions, shooting
from rules.games.whfb.characters import Join
from rules.games.whfb.fighting import Numbers, Pool
from rules.games.whfb.leadership import dread_of, general_of, has_the_battle_standard
from rules.games.whfb.morale import Test, passing_chances, usual_test
from rules.games.whfb.reactions import React
from rules.games.whfb.state import MOVE, WhfbBattle, WhfbGame, WhfbUnit, fighter_of
from rules.games.whfb.strikers import strikers_of
from rules.games.whfb.tables import Tables
from rules.model.colours import Colour

_USUAL_POINTS = 100  # for a unit whose list gave none
_WORTH_WHEN_SPENT = 0.3  # of its last model, since only a whole unit scores
_LOST_IF_IT_BREAKS = 0.8  # it may get away and rally
_MARGINS = 13  # a loser by more than this holds only on a double 1
_BALL_LANDS, _STONE_LANDS = 0.5, 0.33  # about how often a machine hits the unit that it aims at
_MODELS_UNDER_A_STONE = 10
_WILL_RALLY = 7  # the least Leadership with which it is worth fleeing
_HOPELESS = 0.6  # the share of its worth that a unit must stand to lose, for it to flee a charge


class WhfbTactics(LongFightTactics[WhfbBattle, WhfbUnit, Tables]):
    rounds = 2

    def __init__(self, game: WhfbGame) -> None:
        super().__init__(game)
        self._blows: dict[tuple[str, str, bool, bool], tuple[float, float]] = {}
        self._break_tests: dict[str, Test] = {}

    def worth(self, unit: WhfbUnit) -> float:
        members = self.game.battle.with_its_characters(unit)
        return sum(float(each.points or _USUAL_POINTS) for each in members)

    def can_charge(self, unit: WhfbUnit) -> bool:
        return not unit.is_a_machine or unit.is_drawn

    def may_shoot_after(self, unit: WhfbUnit, distance: float) -> bool:
        return distance <= (0 if unit.has("must halt to shoot") else unit.move)

    def decide(self, owed: Decision, side: Colour, *, in_a_hurry: bool) -> Action | None:
        if owed.kind == "reaction":
            return self._flight()
        return self._join(side) if owed.kind == MOVE and self.game.battle.turn == 1 else None

    def reason_for(self, answer: Action, side: Colour) -> str:
        return "it would be cut down if it held" if isinstance(answer, React) else ""

    def _flight(self) -> React | None:
        """Return the flight of a charged unit that would lose much, and take little with it."""
        for unit in reactions.charged_units(self.game):
            charges = self.game.battle.charges_at(unit)
            slack = max(2 * self.unit(each.charger).move - each.gap for each in charges)
            losses = self.fight([Assault(each.charger, unit.id) for each in charges])
            net = 2 * losses[unit.colour] - sum(losses.values())
            gets_away = slack < unit.move + 1 and self._break_test(unit).leadership >= _WILL_RALLY
            if net > _HOPELESS * self.worth(unit) and gets_away:
                return React(unit.id, "flee")
        return None

    def _join(self, side: Colour) -> Join | None:
        """Return a character's joining the dearest regiment in reach that it would not slow."""
        battle, merits = self.game.battle, {}
        for join in self.game.legal(side, Join):
            ((character_id, unit_id),) = join.pairs
            if unit_id:
                character, unit = self.unit(character_id), self.unit(unit_id)
                if character.move >= unit.move and not unit.missile:
                    is_the_general = character is general_of(battle, side)
                    merits[join] = not battle.characters_in(unit), is_the_general, unit.points
        return max(merits, key=merits.__getitem__, default=None)

    def last_turn(self) -> int:
        return max(self.game.tables.first_checked_turn + 1, self.game.battle.turn + 1)

    def share_left(self, unit: WhfbUnit, damage: float) -> float:
        spent = (unit.damage + damage) / (unit.models * unit.wounds)
        return 1 - (1 - _WORTH_WHEN_SPENT) * min(1, spent)

    def shot(self, unit: WhfbUnit, target: WhfbUnit, *, moved: bool, cover: bool) -> float:
        wounds = self._wounds_from_shots(unit, target, moved=moved, cover=cover)
        left = self.share_left(target, wounds) * (1 - _chance_to_die(target, wounds))
        return self.worth(target) * (self.share_left(target, 0) - left)

    def fight(self, assaults: Sequence[Assault]) -> Losses:
        """A charger that reaches a fleeing unit destroys it, and there is no combat."""
        losses = super().fight([each for each in assaults if not self.unit(each.target).fleeing])
        for target in map(self.unit, dict.fromkeys(each.target for each in assaults)):
            if target.fleeing:
                losses[target.colour] += self.worth(target) * self.share_left(target, 0) / 2
        return losses

    def blows(
        self, fighter: Fighter[WhfbUnit], victim: Fighter[WhfbUnit], *, first_round: bool
    ) -> float:
        """The models that fall before it strikes do not fight."""
        unit = fighter.unit
        troops, characters = self._usual_blows(fighter, victim.unit, first_round=first_round)
        whole_front = max(1, min(unit.files, unit.models_left))
        front = min(unit.files, _models_left(fighter))
        if self._strikes_after(fighter, victim, first_round=first_round):
            wounds = sum(self._usual_blows(victim, unit, first_round=first_round))
            front = max(0, front - wounds / unit.wounds**2)
        return troops * front / whole_front + characters

    def chance_to_break(
        self, fighter: Fighter[WhfbUnit], everyone: Sequence[Fighter[WhfbUnit]]
    ) -> float:
        own = [each for each in everyone if each.unit.colour == fighter.unit.colour]
        theirs = [each for each in everyone if each.unit.colour != fighter.unit.colour]
        lost_by = self._score(theirs, own) - self._score(own, theirs)
        luck = sqrt(0.5 + 0.7 * sum(each.taken for each in everyone))
        loses = chance_to_be_ahead(lost_by - 0.5, luck)
        margin = max(1 + luck / 2, lost_by)
        unit = fighter.unit
        if unit.has("crumbles"):
            return _chance_to_die(unit, fighter.damage + loses * margin)
        if unit.has("no break test"):
            return _chance_to_die(unit, fighter.damage)
        test = self._break_test(unit)
        is_afraid = any(dread_of(self.game.battle, unit, each.unit) for each in theirs)
        if is_afraid and _strength(theirs) > _strength(own):
            test = structs.replace(test, outnumbered_by="them")
        breaks = loses * between(_chances_to_break(test), margin)
        breaks *= max(each.standing for each in theirs)
        return max(_LOST_IF_IT_BREAKS * breaks, _chance_to_die(fighter.unit, fighter.damage))

    def has_the_ground(self, unit: WhfbUnit, enemy: WhfbUnit) -> bool:
        return self.game.board.height(unit) > self.game.board.height(enemy)

    def _strikes_after(
        self, fighter: Fighter[WhfbUnit], victim: Fighter[WhfbUnit], *, first_round: bool
    ) -> bool:
        if first_round and fighter.assault.is_new:
            return not fighter.is_the_attacker
        own, theirs = (
            (not each.unit.traits.has("strikes last", ["wielded"]), each.unit.initiative)
            for each in (fighter, victim)
        )
        return own < theirs

    def _score(self, own: list[Fighter[WhfbUnit]], theirs: list[Fighter[WhfbUnit]]) -> float:
        """Return one side's combat score, with the wounds of an average round."""
        tables = self.game.tables
        ranks = max(int(_models_left(each) + each.taken) // each.unit.files for each in own) - 1
        sides = [each.assault.side for each in own if each.is_the_attacker]
        earned = {
            "standard": any(each.unit.standard for each in own),
            "outnumbering": _strength(own) > _strength(theirs),
            "high ground": any(each.assault.has_the_ground == each.unit.id for each in own),
            "flank": "flank" in sides,
            "rear": "rear" in sides,
        }
        bonuses = sum(tables.bonuses.get(name, 0) for name, has in earned.items() if has)
        return sum(each.taken for each in theirs) + max(0, min(tables.most_ranks, ranks)) + bonuses

    def _break_test(self, unit: WhfbUnit) -> Test:
        if unit.id not in self._break_tests:
            board = self.game.board
            self._break_tests[unit.id] = Test(
                "break-test",
                usual_test(board, unit, "break-test").leadership,
                stubborn=unit.has("unmodified break test"),
                rerolled=has_the_battle_standard(board, unit),
            )
        return self._break_tests[unit.id]

    def _usual_blows(
        self, fighter: Fighter[WhfbUnit], target: WhfbUnit, *, first_round: bool
    ) -> tuple[float, float]:
        """Return the average wounds from a unit's whole front rank, and from its characters."""
        unit, battle, tables = fighter.unit, self.game.battle, self.game.tables
        is_first = first_round and fighter.assault.is_new
        charging = is_first and fighter.is_the_attacker
        key = unit.id, target.id, charging, is_first

        def wounds_from(member: WhfbUnit) -> float:
            strikers = strikers_of(
                member, self.game.tables, charging=charging, first_round=is_first
            )
            pair = fighter_of(member), fighter_of(target)
            return sum(
                _average(Pool("melee", *pair, Numbers(), tables, each.arms(battle, tables)))
                for each in strikers
            )

        if key not in self._blows:
            self._blows[key] = wounds_from(unit), sum(map(wounds_from, battle.characters_in(unit)))
        return self._blows[key]

    def _wounds_from_shots(
        self, unit: WhfbUnit, target: WhfbUnit, *, moved: bool, cover: bool
    ) -> float:
        board, tables = self.game.board, self.game.tables
        if moved and unit.has("must halt to shoot"):
            return 0
        if unit.is_a_machine:
            return _wounds_from_a_machine(unit, target, tables)
        reach = shooting.range_of(unit, tables)
        is_far = board.holds(unit, target) and board.gap(unit, target) > reach / 2
        to_hit = shooting.Conditions(moved, is_far, "soft" if cover else "none").modifiers(tables)
        arms = shooting.arms_of(unit, target, to_hit, tables)
        return _average(
            Pool("shoot", fighter_of(unit), fighter_of(target), Numbers(), tables, arms)
        )


def _average(pool: Pool) -> float:
    return 0 if any(pool.objections()) else pool.count * chance_of_one_die(*pool.steps())


def _wounds_from_a_machine(unit: WhfbUnit, target: WhfbUnit, tables: Tables) -> float:
    if unit.has("fires a ball"):
        hits = _BALL_LANDS * ceil(target.models_left / target.files) * min(2, target.wounds)
        strength = unit.missile or tables.artillery.cannon_strength
    else:
        hits = _STONE_LANDS * min(target.wounds_left, _MODELS_UNDER_A_STONE / target.unit_strength)
        strength = unit.missile or tables.artillery.stone_strength
    steps = attack.to_wound_and_save(strength, target.toughness, None, target.ward, tables)
    return hits * chance_of_one_die(*steps)


def _models_left(fighter: Fighter[WhfbUnit]) -> float:
    return max(0, fighter.unit.models_left - fighter.damage // fighter.unit.wounds)


def _strength(fighters: list[Fighter[WhfbUnit]]) -> float:
    return sum(_models_left(each) * each.unit.unit_strength for each in fighters)


def _chance_to_die(unit: WhfbUnit, wounds: float) -> float:
    """Return the chance that it loses its last model, if it takes this many wounds on average."""
    return chance_to_be_ahead(wounds - unit.wounds_left + 0.5, sqrt(0.05 + 0.7 * wounds))


@lru_cache(maxsize=128)
def _chances_to_break(test: Test) -> list[float]:
    tests = (structs.replace(test, lost_by=margin) for margin in range(_MARGINS))
    return [float(passing_chances(each).of(False)) for each in tests]
