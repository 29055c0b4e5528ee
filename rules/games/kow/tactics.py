"""What an automatic player needs to know of Kings of War."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import dist
from typing import NamedTuple

from msgspec import structs

from rules.common.charge_odds import Prospect
from rules.common.tactics import Assault, Losses, Tactics
from rules.dice.amounts import read_amount
from rules.dice.odds import TooManyBranches
from rules.engine.action import Action, Decision
from rules.games.kow import charges, nerve
from rules.games.kow.attack_dice import AttackDice, damage_chances
from rules.games.kow.attack_modifiers import Circumstances, Kind
from rules.games.kow.choices import best_regroup, best_spell
from rules.games.kow.combat import Combat, Fighter, Numbers
from rules.games.kow.command import exemption
from rules.games.kow.nerve import NerveTest
from rules.games.kow.special_rules import AT_FRIENDS, HARMFUL, Held, effect_of
from rules.games.kow.state import KowBattle, KowGame, KowUnit
from rules.games.kow.support import Support, support_for
from rules.games.kow.tables import Tables
from rules.games.kow.vanguard import goes_singly
from rules.model.colours import Colour
from rules.model.terrain import Point
from rules.table.board import pose_of

Damage = dict[int, float]  # the chance of each amount

_USUAL_POINTS = 100  # for a unit whose list gave none
_WORTH_WHEN_SPENT = 0.5  # of a unit that any damage would rout
_COST_OF_WAVERING = 0.15  # as a share of its worth, for the turn that it loses
_COST_OF_DISORDER = 0.12  # likewise, for a unit that shoots
_COUNTER_CHARGE = 0.7  # how much the enemy's reply counts, since the chargers will reply in turn
_SECOND_CHARGE = 0.6  # how much it counts that chargers who fail to rout can try again
_USUAL_OBEDIENCE = 0.8
_AFTER_LIFELEECH = 0.8
_INSPIRATION = 0.05  # as a share of the worth of each friend in range
_AID = 0.02  # likewise, for a caster that can help it
_COMMAND = 0.05  # likewise, for each point that it adds to a command test
_TURNS_PAST_THE_LIMIT = 2
_WORTH_QUOTING = 0.15  # the least chance of a rout


class _Struck(NamedTuple):
    loss: float
    routed: float
    steady: float
    damage: float


class KowTactics(Tactics[KowBattle, KowUnit, Tables]):
    def __init__(self, game: KowGame) -> None:
        super().__init__(game)
        self._support: dict[str, Support] = {}

    def worth(self, unit: KowUnit) -> float:
        return unit.points or _USUAL_POINTS

    def last_turn(self) -> int:
        battle, turns = self.game.battle, self.game.tables.turns
        likely = turns if battle.length == "book" else turns + _TURNS_PAST_THE_LIMIT
        return battle.last_turn or max(likely, battle.turn + 1)

    def can_charge(self, unit: KowUnit) -> bool:
        return bool(unit.melee and unit.has_attacks)

    def obeys(self, unit: KowUnit) -> float:
        return 1 if exemption(self.game.battle, unit) else _USUAL_OBEDIENCE

    def may_shoot_after(self, unit: KowUnit, distance: float) -> bool:
        furthest = 0 if unit.traits.has("must halt to shoot") else unit.speed
        return not (unit.wavering or unit.disordered) and distance <= furthest

    def shot(self, unit: KowUnit, target: KowUnit, *, moved: bool, cover: bool) -> float:
        """Weigh its weapon or, if it has none, its best spell that does damage."""
        if unit.ranged and unit.has_attacks:
            return self.harm(unit, target, Circumstances(moved=moved, cover=cover))
        harmful = (spell for spell in unit.spells if effect_of(spell) in HARMFUL)
        return max((self.harm(unit, target, Circumstances(), each) for each in harmful), default=0)

    def harm(
        self, unit: KowUnit, target: KowUnit, how: Circumstances, spell: Held | None = None
    ) -> float:
        """Return the worth that the target can expect to lose to one shot or spell."""
        damage, brutal = self._damage("shoot", unit, target, how, spell), self._brutal(unit)
        if target.nerve_due:  # it will test anyway, so only the difference counts
            anyway = self._strike(target, {0: 1}, brutal).loss
            return self._strike(target, damage, brutal).loss - anyway
        return self._strike(target, damage, brutal).loss

    def decide(self, owed: Decision, side: Colour, *, in_a_hurry: bool) -> Action | None:
        if owed.kind == "regroup":
            return best_regroup(self.game, side)
        return best_spell(self, side) if owed.kind == "shoot" else None

    def detachments(self, units: list[KowUnit]) -> list[list[KowUnit]]:
        return [units[:1]] if goes_singly(self.game, units[0].colour) else [units]

    def fight(self, assaults: Sequence[Assault]) -> Losses:
        """Strike with each target's chargers together, let it counter-charge, and strike again."""
        losses: Losses = {"red": 0, "blue": 0}
        for target in map(self.unit, dict.fromkeys(each.target for each in assaults)):
            together = [each for each in assaults if each.target == target.id]
            struck, twice = self._charged(target, together), self._charged(target, together * 2)
            losses[target.colour] += struck.loss + _SECOND_CHARGE * (twice.loss - struck.loss)
            if self.can_charge(target) and not target.is_a_war_engine:
                chargers = [self.unit(each.attacker) for each in together]
                reply = max(self._counter_charge(target, charger) for charger in chargers)
                is_furious = charges.may_charge_while_wavering(target, counter_charge=True)
                able = 1 - struck.routed if is_furious else struck.steady
                losses[chargers[0].colour] += _COUNTER_CHARGE * able * reply
        return losses

    def assaults(self) -> list[Assault]:
        charging = (unit for unit in self.game.board.units if unit.charge)
        return [self._assault_of(unit) for unit in charging]

    def prospects(self, unit: KowUnit, target: KowUnit) -> list[Prospect]:
        """Give the chance of a rout by all its chargers, or their damage if that is slim."""
        together = [self._assault_of(each) for each in charges.chargers_of(self.game, target)]
        struck = self._charged(target, together)
        if struck.routed < _WORTH_QUOTING:
            return [Prospect(Fraction(struck.damage), "damage", is_a_chance=False)]
        return [Prospect(Fraction(struck.routed), "to rout it")]

    def help_from(self, unit: KowUnit, at: Point) -> float:
        """Count the friends that it would inspire or command better than anyone else does."""
        battle, board, tables = self.game.battle, self.game.board, self.game.tables
        inspires = unit.traits.highest("inspires within", tables)
        rallies = [held.rule.number_in(tables) for held in unit.traits.making("nerve of friends")]
        aids = [s.rule.number_in(tables) for s in unit.spells if effect_of(s) in AT_FRIENDS]
        if not (unit.leader or inspires or rallies or aids):
            return 0
        total = 0.0
        for friend in board.units:
            if friend.colour != unit.colour or friend.leader or friend.is_an_individual:
                continue
            gap = dist(at, pose_of(friend).at) - board.base(friend).radius
            share = _INSPIRATION * sum(gap <= reach for reach in (inspires, *rallies) if reach)
            share += _AID * any(gap <= reach for reach in aids)
            if unit.leader and not exemption(battle, friend):
                share -= _COMMAND * gap / tables.inches_per_penalty
            total += share * self.worth(friend)
        return total

    def _assault_of(self, unit: KowUnit) -> Assault:
        assert unit.charge is not None
        return Assault(unit.id, unit.charge.target, unit.charge.facing, unit.charge.hindered)

    def _charged(self, target: KowUnit, together: Sequence[Assault]) -> _Struck:
        total: Damage = {0: 1}
        brutal = 0
        for assault in together:
            unit = self.unit(assault.attacker)
            counter = unit.was_charged_by(target)
            side = charges.side_struck(unit, target, assault.side)
            how = Circumstances(facing=side, hindered=assault.hindered, counter_charge=counter)
            damage = self._damage("melee", unit, target, how)
            if not unit.charge and (face := charges.halts_on(self.game, unit, target, how)):
                damage = _or_nothing(damage, float(charges.chance_to_charge(face)))
            total = _added(total, damage, target.nerve.rout)
            brutal = max(brutal, self._brutal(unit))
        struck = self._strike(target, total, brutal)
        if target.ranged:
            disorder = _COST_OF_DISORDER * self.worth(target) * (struck.steady - total.get(0, 0))
            return struck._replace(loss=struck.loss + disorder)
        return struck

    def _counter_charge(self, unit: KowUnit, charger: KowUnit) -> float:
        damage = self._damage("melee", unit, charger, Circumstances())
        return self._strike(charger, damage, self._brutal(unit)).loss

    def _brutal(self, unit: KowUnit) -> int:
        return unit.traits.highest("enemy nerve roll", self.game.tables)

    def _damage(
        self,
        kind: Kind,
        unit: KowUnit,
        target: KowUnit,
        how: Circumstances,
        spell: Held | None = None,
    ) -> Damage:
        attacks = None
        if not (spell or unit.attacks) and (amount := read_amount(unit.attack_dice)):
            attacks = int(amount.average)
        pair = Fighter(None, unit), Fighter(None, target)
        combat = Combat(kind, *pair, Numbers(attacks), how, self.game.tables, spell)
        return _damage_of(combat.attack_dice(), target.nerve.rout)

    def _strike(self, target: KowUnit, damage: Damage, brutal: int) -> _Struck:
        """Return what comes of the target's Nerve test, over every amount of damage."""
        if target.id not in self._support:
            self._support[target.id] = support_for(self.game, target)
        inspired, rallied, _ = self._support[target.id]
        verdicts = _verdicts(NerveTest(target.nerve, 0, brutal, inspired, rallied))
        lasting = _share_that_lasts(target, self.game.tables)
        left = routed = steady = 0.0
        for done, chance in damage.items():
            routs = wavers = 0.0
            if done or target.nerve_due:
                routs, wavers = verdicts[min(target.damage + done, len(verdicts) - 1)]
            left += chance * (
                (1 - routs) * _share_left(target, done * lasting) - wavers * _COST_OF_WAVERING
            )
            routed += chance * routs
            steady += chance * (1 - routs - wavers)
        loss = self.worth(target) * (_share_left(target, 0) - left)
        return _Struck(loss, routed, steady, sum(done * chance for done, chance in damage.items()))


def _share_that_lasts(unit: KowUnit, tables: Tables) -> float:
    """Return how much of new damage is likely to be left after the unit's own healing."""
    needed = unit.traits.highest("regenerates on", tables)
    if needed:
        return (needed - 1) / 6
    return _AFTER_LIFELEECH if unit.traits.has("heals as it harms", ["melee"]) else 1


def _or_nothing(damage: Damage, chance: float) -> Damage:
    """Return the damage of an attack that has only this chance of being made."""
    scaled = {done: chance * its_chance for done, its_chance in damage.items()}
    return scaled | {0: scaled.get(0, 0) + 1 - chance}


def _share_left(unit: KowUnit, damage: float) -> float:
    spent = min(1, (unit.damage + damage) / max(1, unit.nerve.rout - 3))
    return 1 - (1 - _WORTH_WHEN_SPENT) * spent


def _added(first: Damage, second: Damage, most: int) -> Damage:
    total: Damage = defaultdict(float)
    for one, chance in first.items():
        for other, its_chance in second.items():
            total[min(one + other, most)] += chance * its_chance
    return total


@lru_cache(maxsize=4096)
def _damage_of(attack: AttackDice, most: int) -> Damage:
    """Return the chance of each amount of damage. More than `most` changes nothing."""
    try:
        chances = damage_chances(attack).map(lambda done: min(done, most))
    except TooManyBranches:  # so many dice that they cannot fail
        return {most: 1}
    return {done: weight / chances.total for done, weight in chances.weights.items()}


@lru_cache(maxsize=256)
def _verdicts(test: NerveTest) -> list[tuple[float, float]]:
    """Return the chances of routing and of wavering with each amount of damage."""
    tests = (structs.replace(test, damage=damage) for damage in range(test.values.rout + 1))
    return [
        (float(chances.of("Routed")), float(chances.of("Wavering")))
        for chances in map(nerve.verdict_chances, tests)
    ]
