"""Rolling to hit and to damage, and the exact odds of it. This knows numbers, and no units."""

from msgspec import Struct

from rules.dice.amounts import Amount
from rules.dice.odds import Chances, chances_of, sum_of
from rules.dice.sources import Dice, Faces
from rules.model.outcome import Modifier

_HIGHEST_FACE = 6


class Score(Struct, frozen=True):
    """A number to roll, with what helps or hinders the roll."""

    base: int
    modifiers: tuple[Modifier, ...] = ()
    rerolls_ones: bool = False

    @property
    def needed(self) -> int:
        return max(2, self.base - sum(modifier.amount for modifier in self.modifiers))

    @property
    def beyond_a_die(self) -> bool:
        return self.needed > _HIGHEST_FACE


class AttackDice(Struct, frozen=True):
    """How many dice an attack rolls, and what they need."""

    attacks: int
    hit: Score
    damage: Score
    multiplier: Modifier | None = None
    blast: Amount | None = None

    @property
    def dice(self) -> int:
        dice = self.attacks * (self.multiplier.amount if self.multiplier else 1)
        return dice // 2 if self.hit.beyond_a_die else dice


class Rolled(Struct, frozen=True):
    """The dice of one step: to hit, or to damage."""

    faces: Faces
    rerolled: Faces
    successes: int


class Struck(Struct, frozen=True):
    """All the dice of an attack, as they fell."""

    hits: Rolled
    blast_faces: Faces
    hits_after_blast: int
    damage: Rolled


def _roll_for(count: int, score: Score, purpose: str, dice: Dice) -> Rolled:
    needed = min(score.needed, _HIGHEST_FACE)
    faces = dice.roll(purpose, count)
    rerolled = dice.roll(f"{purpose}-reroll", faces.count(1) if score.rerolls_ones else 0)
    return Rolled(faces, rerolled, sum(face >= needed for face in faces + rerolled))


def _roll_hits(attack: AttackDice, count: int, dice: Dice) -> Rolled:
    return _roll_for(count, attack.hit, "kow.hit", dice)


def _roll_blast(attack: AttackDice, hits: int, dice: Dice) -> tuple[Faces, int]:
    return (attack.blast or Amount(plus=1)).roll("kow.blast", dice, hits)


def _roll_damage(attack: AttackDice, hits: int, dice: Dice) -> Rolled:
    return _roll_for(0 if attack.damage.beyond_a_die else hits, attack.damage, "kow.damage", dice)


def roll_attack(attack: AttackDice, dice: Dice) -> Struck:
    hits = _roll_hits(attack, attack.dice, dice)
    faces, multiplied = _roll_blast(attack, hits.successes, dice)
    return Struck(hits, faces, multiplied, _roll_damage(attack, multiplied, dice))


def damage_chances(attack: AttackDice) -> Chances[int]:
    """Return the chance of each amount of damage, by following one die and adding up."""
    hits = chances_of(
        lambda dice: _roll_blast(attack, _roll_hits(attack, 1, dice).successes, dice)[1]
    )
    per_hit = chances_of(lambda dice: _roll_damage(attack, 1, dice).successes)
    return sum_of(hits.then(lambda count: sum_of(per_hit, count)), attack.dice)
