"""The dice of shots and blows, and the hits, kills and markers that they leave."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from operator import add
from typing import Literal

from msgspec import Struct, structs

from rules.dice.answers import Odds, spread
from rules.dice.odds import Chances, certain
from rules.dice.pools import Rolled, Step, pool_chances, roll_pool
from rules.dice.sources import Dice, TableDice
from rules.engine.action import Roll
from rules.games.push.state import PushBattle, PushUnit
from rules.games.push.tables import Tables
from rules.model.battle import Who
from rules.model.outcome import AttackMade, Caution, Outcome, attack_between
from rules.model.words import counted

Kind = Literal["shots", "charge", "defensive fire", "supporting fire", "blows"]


class Numbers(Struct, frozen=True, omit_defaults=True):
    """What a player typed in place of the models' own numbers."""

    count: int | None = None
    hit: int | None = None
    armour: int | None = None


AS_LISTED = Numbers()


class Volley(Struct, frozen=True):
    """Dice that are rolled together, at models that have the same armour."""

    dice: Sequence[tuple[int, int]]  # how many, and their score to hit
    armour: int
    victims: Sequence[int] | None = None  # in the order in which they fall, if they are known
    label: str = ""

    def given(self, typed: Numbers) -> "Volley":
        """Return it with the numbers that the player typed in place of its own."""
        dice = self.dice
        if typed.hit:
            dice = [(typed.count or sum(count for count, _ in dice), typed.hit)]
        elif typed.count and dice:
            dice = [(typed.count, dice[0][1])]
        return structs.replace(self, dice=dice, armour=typed.armour or self.armour)

    def chances(self) -> Chances[int]:
        """Return the chance of each number of kills."""
        kill = Step("To kill", self.armour)
        each = (pool_chances(count, (Step("To hit", hit), kill)) for count, hit in self.dice)
        kills = reduce(lambda a, b: a.combine(b, add), each, certain(0))
        if self.victims is None:
            return kills
        most = len(self.victims)
        return kills.map(lambda number: min(number, most))


class Bout(Struct, frozen=True):
    label: str
    to_hit: tuple[Rolled, ...]
    to_kill: Rolled | None
    kills: int

    @property
    def hits(self) -> int:
        return sum(rolled.left for rolled in self.to_hit)


class Tally(Struct, frozen=True):
    dead: str
    models_left: int
    hits: int
    markers: int


class Fought(Outcome, frozen=True, tag="push.fought"):
    kind: Kind
    attacker: Who | None
    target: Who | None
    bouts: tuple[Bout, ...]
    tally: Tally | None
    chance: Fraction

    def attacks_made(self) -> list[AttackMade]:
        return attack_between(self.attacker, self.target, self.kind not in ("charge", "blows"))


def by_score(dice: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Gather the dice that hit on the same score into one throw, the best score first."""
    counts: Counter[int] = Counter()
    for count, hit in dice:
        counts[hit] += count
    return [(counts[hit], hit) for hit in sorted(counts) if counts[hit]]


def aimed_at(
    dice: Sequence[tuple[int, int]], target: PushUnit, queue: Sequence[int], label: str
) -> Volley:
    """Aim dice at the first model of the queue, and at the others that have its armour."""
    armour = target.models[queue[0]].profile.armour
    victims = [index for index in queue if target.models[index].profile.armour == armour]
    return Volley(dice, armour, victims, label)


def _roll_to_hit(volley: Volley, dice: Dice) -> tuple[Rolled, ...]:
    return tuple(
        roll_pool("push", count, [Step("To hit", hit)], dice)[0] for count, hit in volley.dice
    )


def _roll_to_kill(volley: Volley, to_hit: tuple[Rolled, ...], dice: Dice) -> Bout:
    hits = sum(rolled.left for rolled in to_hit)
    if not hits:
        return Bout(volley.label, to_hit, None, 0)
    (to_kill,) = roll_pool("push", hits, [Step("To kill", volley.armour, "armour")], dice)
    most = to_kill.left if volley.victims is None else len(volley.victims)
    return Bout(volley.label, to_hit, to_kill, min(most, to_kill.left))


def _kill_chances(volleys: Sequence[Volley]) -> Chances[int]:
    return reduce(lambda a, b: a.combine(b, add), (volley.chances() for volley in volleys))


def odds(volleys: Sequence[Volley]) -> list[Outcome]:
    kills = _kill_chances(volleys)
    dice = counted(sum(count for volley in volleys for count, _ in volley.dice), "die", "dice")
    rows = (("At least one kill", 1 - kills.of(0)), ("No kill", kills.of(0)))
    return [spread(f"Kills from {dice}", kills, most=15), Odds("In all", rows)]


def slay(battle: PushBattle, unit: PushUnit, indexes: Sequence[int]) -> None:
    for index in indexes:
        unit.models[index].dead = True
    unit.slain += len(indexes)
    unit.removed = not unit.living
    fight = battle.fight
    if fight and unit.id in (fight.red, fight.blue):
        fight.release(unit.colour, indexes)


def _roll(
    kind: Kind, attacker: Who | None, target: Who | None, volleys: Sequence[Volley], dice: Dice
) -> Fought:
    """Roll every volley to hit, and then every volley to kill."""
    own_dice = dice.of(attacker.id if attacker else "")
    hits = [(volley, _roll_to_hit(volley, own_dice)) for volley in volleys]
    bouts = tuple(_roll_to_kill(volley, to_hit, own_dice) for volley, to_hit in hits)
    chance = _kill_chances(volleys).of(sum(bout.kills for bout in bouts))
    return Fought(kind, attacker, target, bouts, None, chance)


def resolve(
    battle: PushBattle,
    kind: Kind,
    attacker: PushUnit,
    target: PushUnit,
    volleys: Sequence[Volley],
    dice: Dice,
) -> Fought:
    """Roll the volleys, and put their hits and kills on the target."""
    fought = _roll(kind, attacker.who, target.who, volleys, dice)
    pairs = zip(volleys, fought.bouts, strict=True)
    dead = [index for volley, bout in pairs for index in (volley.victims or ())[: bout.kills]]
    target.damage += sum(bout.hits for bout in fought.bouts)
    slay(battle, target, dead)
    names = target.named(dead) if dead else ""
    tally = Tally(names, target.models_left, target.damage, target.markers(battle.options))
    return structs.replace(fought, tally=tally)


class PlainAttack(Roll, frozen=True, tag="push.plain-attack"):
    """Shots or blows that leave no mark on any unit."""

    kind: Kind
    volley: Volley
    attacker: Who | None = None
    target: Who | None = None

    def roll(self, tables: Tables, dice: TableDice) -> list[Outcome]:
        outcomes: list[Outcome] = [
            _roll(self.kind, self.attacker, self.target, [self.volley], dice)
        ]
        if self.target and self.target.id:
            text = f"This is not part of a fight, so {self.target} is left as it was."
            outcomes.append(Caution(text))
        return outcomes

    def odds(self, tables: Tables) -> list[Outcome]:
        return odds([self.volley])
