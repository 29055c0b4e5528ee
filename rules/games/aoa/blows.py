"""One unit's missiles or blows: the dice to roll, what they need, and the wounds that they do."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from rules.dice.answers import spread
from rules.dice.pools import MAX_DICE, Rolled, Step, pool_chances, reason, roll_pool
from rules.dice.sources import Dice, TableDice
from rules.engine.action import Objection, Roll, forbid
from rules.engine.combatants import Combatant
from rules.games.aoa.state import AoaUnit
from rules.games.aoa.tables import Tables
from rules.model.battle import Who
from rules.model.outcome import AttackMade, Caution, Outcome, attack_between
from rules.model.words import counted

AttackPhase = Literal["missiles", "melee"]


class Numbers(Struct, frozen=True, omit_defaults=True):
    """What a player typed of an attack. Whatever is None comes from the units and the clock."""

    attacks: int | None = None
    skill: int | None = None
    strength: int | None = None
    armour: int | None = None
    modifier: int = 0
    models: int | None = None  # how many of the attacker's take part
    immune: bool | None = None
    bad_light: bool | None = None


UNTYPED = Numbers()


class Struck(Outcome, frozen=True, tag="aoa.struck"):
    act: AttackPhase
    attacker: Who | None
    target: Who | None
    dice: int
    rolled: tuple[Rolled, ...]
    slain: int | None  # None with no unit to count for
    left: int | None
    ours: str
    chance: Fraction

    def attacks_made(self) -> list[AttackMade]:
        return attack_between(self.attacker, self.target, self.act != "melee")


class PlainAttack(Roll, frozen=True, tag="aoa.plain-attack"):
    """An attack in which neither party is on a roster."""

    phase: AttackPhase
    numbers: Numbers
    attacker: Who | None = None
    target: Who | None = None
    owner: str = ""  # the side whose dice these are, in a battle

    def roll(self, tables: Tables, dice: TableDice) -> list[Outcome]:
        blow = self.blow(tables)
        cautions = (Caution(objection.text) for objection in blow.objections())
        return [blow.roll(dice.of(self.owner)), *cautions]

    def odds(self, tables: Tables) -> list[Outcome]:
        return [self.blow(tables).odds()]

    def blow(self, tables: Tables) -> "Blow":
        attacker: Combatant[AoaUnit] = Combatant(self.attacker)
        return Blow(self.phase, attacker, Combatant(self.target), self.numbers, tables)


@dataclass(frozen=True)
class Blow:
    phase: AttackPhase
    attacker: Combatant[AoaUnit]
    target: Combatant[AoaUnit]
    numbers: Numbers
    tables: Tables

    def objections(self) -> Iterator[Objection]:
        unit, numbers = self.attacker.unit, self.numbers
        example = f"/aoa {self.phase} attacks:10 skill:3 strength:1 armour:3"
        if not numbers.skill:
            if unit is None:
                yield forbid("I need the skill, or the unit.", example)
            elif self.phase == "missiles" and not unit.may_have("missile"):
                yield forbid(f"{unit.who} has no missile skill.", example)
        if not self.count():
            yield forbid("I need the attacks, or the unit.", example)
        if numbers.attacks and numbers.models:
            yield Objection("With attacks given, the models are taken to be counted in them.")

    def odds(self) -> Outcome:
        count, steps = self.count(), self.steps()
        title = f"Wounds from {counted(count, 'attack')}"
        if self.target.who:
            title += f" on {self.target.who}"
        if ours := self._our_rulings(steps):
            title += f" (Ours: {ours})"
        return spread(title, pool_chances(count, steps), most=12)

    def roll(self, dice: Dice) -> Struck:
        """Roll to hit and to save, and put the wounds on the target if that is a unit."""
        count, steps = self.count(), self.steps()
        ours = self._our_rulings(steps)
        rolled = roll_pool("aoa", count, steps, dice)
        wounds, slain, left = rolled[-1].left, None, None
        if victim := self.target.unit:
            before = victim.alive()
            victim.damage = min(victim.damage + wounds, victim.models * victim.wounds)
            if self.phase == "melee":
                victim.suffered += wounds
            slain, left = before - victim.alive(), victim.alive()
        chance = pool_chances(count, steps).of(wounds)
        attacker, target = self.attacker.who, self.target.who
        return Struck(self.phase, attacker, target, count, rolled, slain, left, ours, chance)

    def count(self) -> int:
        """Return how many dice it rolls."""
        unit, numbers = self.attacker.unit, self.numbers
        if numbers.attacks or unit is None:
            return numbers.attacks or numbers.models or 0
        if self.phase == "missiles":
            return min(MAX_DICE, numbers.models or unit.fighting_models)
        return min(MAX_DICE, (numbers.models or front_rank(unit, self.tables)) * unit.attacks)

    def steps(self) -> list[Step]:
        """Return what each die needs, to hit and to get past any save."""
        unit, victim, numbers = self.attacker.unit, self.target.unit, self.numbers
        shooting = self.phase == "missiles"
        skill, strength = 0, 0
        if unit:
            skill = unit.missile if shooting else unit.melee
            strength = unit.missile_strength if shooting else unit.strength
        armour, immune = (victim.armour, victim.immune) if victim else (0, False)
        skill = numbers.skill or skill
        strength = strength if numbers.strength is None else numbers.strength
        armour = armour if numbers.armour is None else numbers.armour
        immune = immune if numbers.immune is None else numbers.immune

        light = -self.tables.bad_light if shooting and numbers.bad_light else 0
        changes = reason(light, "bad light") + reason(numbers.modifier, "modifier")
        needed = skill + light + numbers.modifier
        why = f"skill {skill}{changes}" if changes else ""
        steps = [Step("To hit", needed if needed > 0 else None, why, under=True)]
        if armour:
            save = armour - strength if armour > strength else None
            why = f"{armour}{reason(-strength, 'Strength')}" if strength else ""
            steps.append(Step("Armour", save, why, saving=True, under=True))
        if shooting and immune:
            steps.append(Step("Immunity", self.tables.immunity or None, saving=True, under=True))
        return steps

    def _our_rulings(self, steps: list[Step]) -> str:
        """List the rulings of our own that this attack depends on."""
        unit, rulings = self.attacker.unit, []
        if "bad light" in steps[0].why:
            rulings.append("bad light")
        if steps[-1].name == "Immunity":
            rulings.append("the immunity roll")
        by_rank = self.phase == "melee" and not (self.numbers.attacks or self.numbers.models)
        if by_rank and unit and front_rank(unit, self.tables) < unit.fighting_models:
            rulings.append("only the front rank fights")
        return ", ".join(rulings)


def front_rank(unit: AoaUnit, tables: Tables) -> int:
    return min(unit.fighting_models, unit.files or tables.usual_files)
