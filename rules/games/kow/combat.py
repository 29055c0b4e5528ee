"""One attack of any kind: finding its numbers, rolling it, recording its damage, and its odds."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from msgspec import Struct, structs

from rules.dice.amounts import read_amount
from rules.dice.answers import spread
from rules.dice.odds import Chances, TooManyBranches, certain
from rules.dice.sources import Dice
from rules.engine.action import Objection, forbid
from rules.engine.combatants import Combatant
from rules.games.kow import nerve
from rules.games.kow.attack_dice import AttackDice, Struck, damage_chances, roll_attack
from rules.games.kow.attack_modifiers import Circumstances, Kind, Situation
from rules.games.kow.nerve import NerveTest, Verdict
from rules.games.kow.special_rules import Held, Traits, split_typed, understand, with_typed
from rules.games.kow.state import KowUnit, Nerve, NerveDue
from rules.games.kow.support import NO_SUPPORT, Support
from rules.games.kow.tables import Tables
from rules.model.battle import Who
from rules.model.outcome import AttackMade, Outcome, attack_between
from rules.model.refusal import Refusal
from rules.model.words import listed, quoted

Fighter = Combatant[KowUnit]
_CHART_LINES = 15


class Numbers(Struct, frozen=True, omit_defaults=True):
    """The numbers that a player typed for an attack. Whatever is None comes from the units."""

    attacks: int | None = None
    hit: int | None = None
    defence: int | None = None
    nerve: Nerve | None = None
    damage: int | None = None  # that the target had already taken
    inspired: bool | None = None
    rules: str | None = None
    modifier: int = 0


class Attacked(Outcome, frozen=True, tag="kow.attack"):
    kind: Kind
    attacker: Who | None
    target: Who | None
    attack: AttackDice
    struck: Struck
    chance: Fraction | None
    total: int  # the target's damage now
    nerve_waits: bool
    fall_back: int
    remarks: tuple[str, ...]  # such as why a rule that might have applied did not
    unapplied: tuple[str, ...]
    spell: str = ""  # or the breath, that took the place of a weapon

    def attacks_made(self) -> list[AttackMade]:
        return attack_between(self.attacker, self.target, self.kind != "melee")


@dataclass(frozen=True)
class Combat:
    """One attack with all that is known of it, in or out of a battle."""

    kind: Kind
    attacker: Fighter
    target: Fighter
    typed: Numbers
    how: Circumstances
    tables: Tables
    cast: Held | None = None  # the spell that it is made with
    support: Support = NO_SUPPORT  # that the table shows the target to have

    @cached_property
    def situation(self) -> Situation:
        unit = self.attacker.unit
        own, theirs = (
            with_typed(each.unit.traits if each.unit else Traits(), self.typed.rules)
            for each in (self.attacker, self.target)
        )
        spell = self.cast
        has_a_weapon = self.typed.hit or (unit and unit.ranged)
        if self.kind == "shoot" and not (spell or has_a_weapon):
            spell = next(iter(own.making("breathes")), None)
        disordered = unit is not None and unit.disordered
        return Situation(self.kind, self.how, own, theirs, self.tables, disordered, spell)

    def lacks_a_number(self) -> Objection | None:
        """Return a hard objection if neither the player nor a roster gives a number it needs."""
        unit, typed, spell = self.attacker.unit, self.typed, self.situation.spell
        known = {
            "attacks": spell or typed.attacks or (unit and unit.has_attacks),
            "hit": spell or typed.hit or (unit and unit.may_have(self.skill)),
            "defence": typed.defence or self.target.unit,
        }
        if all(known.values()):
            return None
        cause = f"I need {listed(key for key, value in known.items() if not value)}."
        if unit and not known["hit"]:
            cause += f" {unit.who} has no {self.skill.title()} score."
        for party in (self.attacker, self.target):
            if party.who and not party.unit:
                cause += f" {quoted(party.who.name)} is on no roster here."
        attacks, hit, defence = self._numbers()
        if self.cast:
            return forbid(cause, f"/kow cast spell:{self.cast.name} {attacks} defence:4")
        example = f"attacks:{attacks or 12} hit:{hit or 4} defence:{defence or 4}"
        return forbid(cause, f"/kow {self.kind} {example}")

    def roll(self, dice: Dice, *, in_battle: bool) -> tuple[Attacked, list[Outcome]]:
        """Roll the attack and record its damage. A target on no roster also tests Nerve at once."""
        victim, own_dice = self.target.unit, dice.of(self.attacker.owner)
        combat, remarks = self._with_attacks_rolled(own_dice)
        attack = combat.attack_dice()
        struck = roll_attack(attack, own_dice)
        done, due = struck.damage.successes, self._nerve_due()
        total = self._damage_before + done
        remarks += [*self.situation.remarks(), *self._leech(done)]
        if victim:
            victim.damage = total
            if done:
                victim.nerve_due = due
            elif victim.nerve_due:
                victim.nerve_due.inspired = due.inspired
        elif done and self.target.who and in_battle and self.typed.damage is None:
            remarks.append("It is on no roster, so give its damage with its next attack or test.")
        waits = victim is not None and victim.nerve_due is not None
        rebuffed = self.kind == "melee" and not (done or waits)
        attacked = Attacked(
            self.kind,
            self.attacker.who,
            self.target.who,
            attack,
            struck,
            _chance_of(attack, done),
            total,
            waits,
            self.tables.fall_back if rebuffed else 0,
            tuple(remarks),
            self._unapplied_rules(),
            self.situation.spell.name if self.situation.spell else "",
        )
        if done and not victim and (test := self._nerve_test(total)):
            return attacked, [nerve.take_test(self.target.who, test, due, self.tables, dice)]
        return attacked, []

    def odds(self) -> list[Outcome]:
        """Return the chance of each Nerve verdict, if its Nerve is known, and of the damage."""
        unit, attack = self.attacker.unit, self.attack_dice()
        if unit and not attack.attacks:
            cause = f"{unit.who} has {unit.attack_dice} Attacks: give a number for the odds."
            raise Refusal(cause, f"/kow {self.kind} attacker:{unit.id} attacks:12 odds:True")
        who = self.attacker.who or f"{attack.attacks} attacks"
        title = f"{who} against {self.target.who or f'De {attack.damage.base}+'}"
        damage, test = damage_chances(attack), self._nerve_test(self._damage_before)
        if test is None:
            return [spread(f"Damage from {title}", damage, most=_CHART_LINES)]

        def verdicts(done: int) -> Chances[Verdict]:
            if done == 0:
                return certain("Steady")
            return nerve.verdict_chances(structs.replace(test, damage=test.damage + done))

        # Damage beyond the rout value changes nothing, so there are few tests to work out.
        chances = damage.map(lambda done: min(done, test.values.rout)).then(verdicts)
        chart = spread("Damage", damage, most=_CHART_LINES)
        return [nerve.odds_of(title[0].upper() + title[1:], chances), chart]

    def attack_dice(self) -> AttackDice:
        return self.situation.dice(*self._numbers(), self.typed.modifier)

    @property
    def skill(self) -> str:
        """The attacker's field that it hits on."""
        return "ranged" if self.kind == "shoot" else "melee"

    @property
    def _damage_before(self) -> int:
        if self.typed.damage is not None:
            return self.typed.damage
        return self.target.unit.damage if self.target.unit else 0

    def _unapplied_rules(self) -> tuple[str, ...]:
        rules = understand(tuple(split_typed(self.typed.rules))).unknown
        units = filter(None, (self.attacker.unit, self.target.unit))
        return rules + tuple(rule for unit in units for rule in unit.unapplied_rules)

    def _numbers(self) -> tuple[int, int, int]:
        """Return the Attacks, the score to hit and the Defence, each 0 if it is not known."""
        unit, victim, typed = self.attacker.unit, self.target.unit, self.typed
        defence = typed.defence or (victim.defence if victim else 0)
        if spell := self.situation.spell:
            return typed.attacks or spell.amount(self.tables), self.tables.spells_hit_on, defence
        attacks = typed.attacks or (unit.attacks if unit else None)
        hit = typed.hit or (getattr(unit, self.skill) if unit else None)
        return attacks or 0, hit or 0, defence

    def _with_attacks_rolled(self, dice: Dice) -> tuple["Combat", list[str]]:
        """Roll for Attacks that are dice. Return the attack with that number, and a remark."""
        unit = self.attacker.unit
        amount = read_amount(unit.attack_dice) if unit else None
        if amount is None or self._numbers()[0]:
            return self, []
        _, attacks = amount.roll("kow.attacks", dice)
        typed = structs.replace(self.typed, attacks=attacks)
        return replace(self, typed=typed), [f"Its {amount} Attacks came to {attacks}"]

    def _leech(self, done: int) -> list[str]:
        """Heal an attacker that feeds on the damage which it has done, and return a remark."""
        unit, situation = self.attacker.unit, self.situation
        for held in situation.own.making("heals as it harms", situation.facts):
            healed = min(done, held.amount(self.tables), unit.damage if unit else done)
            if unit:
                unit.damage -= healed
            if healed:
                return [f"{held.name}: the attacker heals {healed} damage"]
        return []

    def _nerve_due(self) -> NerveDue:
        """Return what this attack and the phase's earlier ones mean for the target's test."""
        earlier = (self.target.unit and self.target.unit.nerve_due) or NerveDue()
        situation, inspired = self.situation, self.typed.inspired
        if inspired is None:
            inspired = True if situation.theirs.has("inspires within") else earlier.inspired
        brutal = situation.own.highest("enemy nerve roll", self.tables, situation.facts)
        return NerveDue(
            max(earlier.brutal, brutal),
            inspired,
            earlier.charged or self.kind == "melee",
            self.typed.nerve or earlier.nerve,
            earlier.iron_resolve or situation.theirs.has("heals when steady"),
            earlier.rallied,
        )

    def _nerve_test(self, damage: int) -> NerveTest | None:
        due, victim = self._nerve_due(), self.target.unit
        values = due.nerve or (victim.nerve if victim else None)
        if values is None:
            return None
        support = self.support.unless_told(due.inspired, due.rallied)
        return NerveTest(values, damage, due.brutal, support.inspired, support.rallied)


def _chance_of(attack: AttackDice, done: int) -> Fraction | None:
    try:
        return damage_chances(attack).of(done)
    except TooManyBranches:
        return None
