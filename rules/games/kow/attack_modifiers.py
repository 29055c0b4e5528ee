"""What special rules and circumstances, such as cover or a flank, do to the dice of an attack."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from msgspec import Struct

from rules.common.alternating import Facing
from rules.games.kow.attack_dice import AttackDice, Score
from rules.games.kow.special_rules import Fact, Held, Traits, effect_of, given_by
from rules.games.kow.tables import Tables
from rules.model.outcome import Modifier

Kind = Literal["shoot", "melee"]


class Circumstances(Struct, frozen=True, omit_defaults=True):
    """How an attack is made. Whatever is None comes from the battle, or does not apply."""

    moved: bool | None = None
    cover: bool | None = None
    facing: Facing | None = None
    hindered: bool | None = None
    counter_charge: bool | None = None

    def or_else(self, known: "Circumstances") -> "Circumstances":
        """Return these, with whatever is None taken from `known`."""
        return Circumstances(
            known.moved if self.moved is None else self.moved,
            known.cover if self.cover is None else self.cover,
            self.facing or known.facing,
            known.hindered if self.hindered is None else self.hindered,
            known.counter_charge if self.counter_charge is None else self.counter_charge,
        )


@dataclass(frozen=True)
class Situation:
    """Everything about an attack but its three numbers: the rules of both units, and the moment."""

    kind: Kind
    how: Circumstances
    own: Traits
    theirs: Traits
    tables: Tables
    disordered: bool = False  # the attacker
    spell: Held | None = None  # or the breath, that takes the place of a weapon

    @cached_property
    def facts(self) -> set[Fact]:
        """What a special rule may depend on."""
        how, is_melee = self.how, self.kind == "melee"
        is_hindered = is_melee and how.hindered and not self._never_hindered
        truths: dict[Fact, object] = {
            "melee": is_melee,
            "ranged": not is_melee,
            "a spell": self.spell and effect_of(self.spell) != "breathes",
            "front": how.facing in (None, "front"),
            "hindered": is_hindered,
            "disordered": self.disordered,
            "a counter-charge": how.counter_charge,
            "at an individual": self.theirs.has("is an individual"),
            "at a war engine": self.theirs.has("is a war engine"),
        }
        facts = {fact for fact, is_true in truths.items() if is_true}
        return facts | {"Phalanx"} if self.theirs.has("stops thunder", facts) else facts

    def dice(self, attacks: int, hit: int, defence: int, modifier: int = 0) -> AttackDice:
        """Return the dice to roll with these Attacks, score to hit and Defence."""
        own, facts, tables = self.own, self.facts, self.tables
        to_hit = [*self._to_hit(), Modifier("modifier", modifier)]
        to_damage = own.modifiers("to damage", tables, facts)
        if self.spell:
            to_damage += given_by(self.spell).modifiers("to damage", tables, {"ranged"})
        shields = self.theirs.modifiers("defence", tables, facts)
        to_damage += (Modifier(each.reason, min(0, defence - each.amount)) for each in shields)
        blast = next((held.value for held in own.making("hits for each hit", facts)), None)
        return AttackDice(
            attacks,
            Score(hit, _that_count(to_hit), own.has("re-rolls to hit", facts)),
            Score(defence, _that_count(to_damage), own.has("re-rolls to damage", facts)),
            self._multiplier(),
            blast,
        )

    def remarks(self) -> list[str]:
        """Say why a rule that might have applied does not."""
        how, own, remarks = self.how, self.own, []
        if self.kind == "melee":
            if "front" not in self.facts and self._multiplier() is None:
                remarks.append(f"No {how.facing} bonus with an individual")
            if how.hindered and self._never_hindered:
                remarks.append(f"{self._never_hindered} is never hindered")
        elif not self.spell:
            if how.moved:
                remarks += (f"{h.name}: no −1 for moving" for h in own.making("shoots on the move"))
            if how.cover:
                remarks += (f"{held.name} ignores cover" for held in own.making("ignores cover"))
        return remarks + own.spoiled("to damage", self.facts)

    @property
    def _never_hindered(self) -> str:
        """The name of what keeps this charge from being hindered, if anything does."""
        if self.how.counter_charge:
            return "A counter-charge"
        return next((held.name for held in self.own.making("never hindered")), "")

    def _to_hit(self) -> list[Modifier]:
        if self.spell:
            return []
        is_a_shot, own = self.kind == "shoot", self.own
        penalties = {
            "moved": is_a_shot and self.how.moved and not own.has("shoots on the move"),
            "cover": is_a_shot and self.how.cover and not own.has("ignores cover"),
            "hindered": "hindered" in self.facts,
        }
        found = [Modifier(why, self.tables.hit_penalty) for why, has in penalties.items() if has]
        found += self.theirs.modifiers("harder to hit", self.tables, self.facts)
        return [Modifier(each.reason, -each.amount) for each in found]

    def _multiplier(self) -> Modifier | None:
        """Return what the Attacks are multiplied by, if anything."""
        tables, facing = self.tables, self.how.facing or "front"
        if self.kind != "melee":
            return None
        if "at a war engine" in self.facts:
            return Modifier("war engine", tables.war_engine_multiplier)
        if (
            facing == "front"
            or "at an individual" in self.facts
            or self.own.has("is an individual")
        ):
            return None
        times = tables.flank_multiplier if facing == "flank" else tables.rear_multiplier
        return Modifier(facing, times)


def _that_count(modifiers: list[Modifier]) -> tuple[Modifier, ...]:
    return tuple(each for each in modifiers if each.amount)
