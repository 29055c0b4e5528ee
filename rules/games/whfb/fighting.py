"""What shooting and melee share: filling in the numbers, rolling, and taking off the casualties."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import add
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from rules.dice.answers import Odds, spread
from rules.dice.pools import Rolled, Step, pool_chances, roll_pool
from rules.dice.sources import TableDice
from rules.engine.action import Attack, Objection, Roll, forbid
from rules.engine.combatants import Combatant
from rules.games.whfb import attack, casualties
from rules.games.whfb.state import Fighter, WhfbGame, WhfbUnit
from rules.games.whfb.tables import Tables
from rules.model.battle import Who
from rules.model.outcome import AttackMade, Modifier, Outcome, attack_between
from rules.model.words import counted, listed
from rules.table import sight
from rules.table.board import Board
from rules.table.table_rules import Reach

NO_SAVE = 7
Kind = Literal["shoot", "melee"]


class Numbers(Struct, frozen=True, omit_defaults=True):
    """The numbers of an attack. Whatever a player leaves as None is filled in from the units."""

    attacks: int | None = None
    skill: int | None = None
    strength: int | None = None
    toughness: int | None = None
    save: int | None = None
    ward: int | None = None
    modifier: int = 0
    enemy_ws: int | None = None


class Arms(NamedTuple):
    """What the attacker's list and the battle give for one handful of dice."""

    attacks: int | None = None
    counted_as: str = ""  # how those were worked out
    skill: int | None = None
    strength: int | None = None
    weapon: str = ""  # what it adds to that Strength
    to_hit: tuple[Modifier, ...] = ()
    rerolls: str = ""  # the rule that re-rolls its misses
    only_sixes: bool = False
    name: str = ""  # of a mount or a crew


class Attacked(Outcome, frozen=True, tag="whfb.attack"):
    kind: Kind
    attacker: Who | None
    target: Who | None
    attacks: int
    counted_as: str  # how the attacks were worked out, if they were not given
    rolled: tuple[Rolled, ...]
    chance: Fraction
    slain: int | None
    models_left: int | None
    by: str = ""  # the attacker's mount or crew, if the blows were theirs

    def attacks_made(self) -> list[AttackMade]:
        return attack_between(self.attacker, self.target, self.kind == "shoot")


@dataclass(frozen=True)
class Pool:
    """One attack's handful of dice, and whom it is between."""

    kind: Kind
    attacker: Fighter
    target: Fighter
    typed: Numbers
    tables: Tables
    arms: Arms = Arms()  # noqa: RUF009 - a tuple

    @property
    def count(self) -> int:
        return self.typed.attacks or self.arms.attacks or 0

    def objections(self) -> Iterator[Objection]:
        """Forbid the attack if it needs a number that was not typed and that no roster gives."""
        needed = self._needed()
        if missing := [option for option, value in needed.items() if value is None]:
            cause = f"I need {listed(missing)}."
            if self.attacker.unit and "strength" in missing:
                cause += f" {self.attacker.who} has no missile weapon on its list."
            given = [f"{option}:{value or 3}" for option, value in needed.items() if value != 0]
            if self.attacker.unit and self.target.unit:  # plain numbers would record nothing
                given = [f"attacker:{self.attacker.owner} target:{self.target.owner} strength:3"]
            yield forbid(cause, f"/whfb {self.kind} {' '.join(given)}")

    def roll(self, dice: TableDice, board: Board | None = None) -> list[Outcome]:
        """Roll to hit, to wound and to save, and take the wounds off a target that is a unit."""
        steps, victim = self.steps(), self.target.unit
        rolled = roll_pool("whfb", self.count, steps, dice.of(self.attacker.owner))
        wounds = rolled[-1].left
        attacked = Attacked(
            self.kind,
            self.attacker.who,
            self.target.who,
            self.count,
            "" if self.typed.attacks else self.arms.counted_as,
            rolled,
            pool_chances(self.count, steps).of(wounds),
            slain=None,
            models_left=None,
            by=self.arms.name,
        )
        if not (victim and board):
            return [attacked]
        before, after = victim.models_left, casualties.wound(board, victim, wounds)
        left = victim.models_left
        return [structs.replace(attacked, slain=before - left, models_left=left), *after]

    def _needed(self) -> dict[str, int | None]:
        """Return the numbers that the attack cannot do without, by the command's options."""
        theirs, typed, arms = self.target.unit, self.typed, self.arms
        attacks = typed.attacks or arms.attacks
        skill = arms.skill if typed.skill is None else typed.skill
        wounding = {
            "strength": typed.strength or arms.strength,
            "toughness": _filled(typed.toughness, theirs, "toughness"),
        }
        if self.kind == "shoot":
            return {"shots": attacks, "bs": skill, **wounding}
        enemy_ws = _filled(typed.enemy_ws, theirs, "ws")
        return {"attacks": attacks, "ws": skill, "enemy_ws": enemy_ws, **wounding}

    def steps(self) -> list[Step]:
        """Return what each die needs, to hit, to wound and to get past any save."""
        known = {option: value or 0 for option, value in self._needed().items()}
        typed, arms, tables = self.typed, self.arms, self.tables
        if self.kind == "shoot":
            to_hit = attack.to_hit_at_range(known["bs"], typed.modifier, tables, arms.to_hit)
        elif arms.only_sixes:
            to_hit = [Step("To hit", 6, "it is afraid")]
        else:
            to_hit = attack.to_hit_in_melee(known["ws"], known["enemy_ws"], typed.modifier, tables)
        to_hit[0] = structs.replace(to_hit[0], rerolls=arms.rerolls)
        save = _filled(typed.save, self.target.unit, "save")
        ward = _filled(typed.ward, self.target.unit, "ward")
        save, ward = (None if score == NO_SAVE else score for score in (save, ward))
        stats, weapon = (
            (known["strength"], known["toughness"]),
            "" if typed.strength else arms.weapon,
        )
        return to_hit + attack.to_wound_and_save(*stats, save, ward, tables, weapon)


def odds_of(pools: Sequence[Pool]) -> list[Outcome]:
    """Return the chances of the wounds from all these pools, which have the one target."""
    each = (pool_chances(pool.count, pool.steps()) for pool in pools)
    chances = reduce(lambda so_far, more: so_far.combine(more, add), each)
    first, count = pools[0], sum(pool.count for pool in pools)
    title = f"Wounds from {counted(count, 'shot' if first.kind == 'shoot' else 'attack')}"
    if first.target.who:
        title += f" on {first.target.who}"
    rows = [("At least one wound", 1 - chances.of(0))]
    if victim := first.target.unit:
        rows.append((f"{victim.who} destroyed", chances.where(lambda n: n >= victim.wounds_left)))
    return [spread(title, chances, most=15), Odds("In all", tuple(rows))]


def _filled(typed: int | None, unit: WhfbUnit | None, stat: str) -> int | None:
    return getattr(unit, stat, None) if typed is None else typed


class PlainAttack(Roll, frozen=True, tag="whfb.plain-attack"):
    kind: Kind
    numbers: Numbers
    attacker: Who | None = None
    target: Who | None = None
    to_hit: tuple[Modifier, ...] = ()

    def pool(self, tables: Tables) -> Pool:
        attacker, target = Combatant[WhfbUnit](self.attacker), Combatant[WhfbUnit](self.target)
        return Pool(self.kind, attacker, target, self.numbers, tables, Arms(to_hit=self.to_hit))

    def roll(self, tables: Tables, dice: TableDice) -> list[Outcome]:
        return self.pool(tables).roll(dice)

    def odds(self, tables: Tables) -> list[Outcome]:
        return odds_of([self.pool(tables)])


class UnitAttack(Attack, frozen=True):
    """Shots or blows where the attacker, the target or both are units of the battle."""

    numbers: Numbers = Numbers()
    label: str = ""  # what to call whichever of the two is on no roster

    def pools(self, game: WhfbGame) -> list[Pool]:
        """Return each handful of dice that it would roll."""
        raise NotImplementedError

    def parties(self, game: WhfbGame) -> tuple[Fighter, Fighter]:
        battle = game.battle
        return battle.fighter(self.attacker, self.label), battle.fighter(self.target, self.label)

    def lacks_numbers(self, game: WhfbGame) -> list[WhfbUnit]:
        (attacker, target), typed = self.parties(game), self.numbers
        needed = [target.unit]  # its wounds are taken off as models, whatever is typed
        if attacker.unit and None in (typed.attacks, typed.skill, typed.strength):
            needed[:0] = game.battle.with_its_characters(attacker.unit)
        return [unit for unit in needed if unit and unit.missing]

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        if not self.lacks_numbers(game):  # else a form asks for them first
            for pool in self.pools(game)[:1]:
                yield from pool.objections()
        if (view := self.view(game)) and (fault := sight.out_of_reach(view, self._reach(game))):
            yield Objection(fault)

    def odds(self, game: WhfbGame) -> list[Outcome]:
        return odds_of(self.pools(game))

    def view(self, game: WhfbGame) -> sight.View | None:
        """Return what the attacker sees of the target, if both have a place on the table."""
        if not (self.attacker and self.target):
            return None
        unit, target = game.battle.unit(self.attacker), game.battle.unit(self.target)
        return sight.look(game.board, unit, target) if game.board.holds(unit, target) else None

    def measured(self, game: WhfbGame) -> list[Outcome]:
        view = self.view(game)
        return [sight.measured(view, self._reach(game))] if view else []

    def _reach(self, game: WhfbGame) -> Reach | None:
        return game.system.table_rules.reach(game.board, game.battle.unit(self.attacker), self.act)
