"""What the actions of shooting and melee share: who the parties are, and what the table shows."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from rules.armies.missing import lacking
from rules.dice.sources import TableDice
from rules.engine.action import Attack, Objection, Roll
from rules.games.kow.attack_modifiers import Circumstances, Kind
from rules.games.kow.combat import Attacked, Combat, Fighter, Numbers
from rules.games.kow.special_rules import spell_of
from rules.games.kow.state import KowGame, KowUnit
from rules.games.kow.support import NO_SUPPORT, support_for
from rules.games.kow.tables import Tables
from rules.model.battle import Unit, Who
from rules.model.outcome import Found, Outcome
from rules.table import clashes, sight
from rules.table.table_rules import Reach

NO_NUMBERS, NO_CIRCUMSTANCES = Numbers(), Circumstances()
Spell = tuple[str, int]  # its name, and its dice


class PlainAttack(Roll, frozen=True, tag="kow.plain-attack"):
    """An attack in which neither party is on a roster."""

    heavy = True

    kind: Kind
    typed: Numbers
    how: Circumstances = NO_CIRCUMSTANCES
    attacker: Who | None = None
    target: Who | None = None
    in_battle: bool = False
    spell: Spell | None = None

    def combat(self, tables: Tables) -> Combat:
        attacker, target = Fighter(self.attacker), Fighter(self.target)
        cast = spell_of(*self.spell) if self.spell else None
        return Combat(self.kind, attacker, target, self.typed, self.how, tables, cast)

    def roll(self, tables: Tables, dice: TableDice) -> list[Outcome]:
        attacked, tests = self.combat(tables).roll(dice, in_battle=self.in_battle)
        return [attacked, *tests]

    def odds(self, tables: Tables) -> list[Outcome]:
        return self.combat(tables).odds()


class UnitAttack(Attack, frozen=True):
    """The base of `Shoot` and `Strike`, in which at least one party is a unit of the battle."""

    act: ClassVar[Kind]
    heavy = True

    how: Circumstances = NO_CIRCUMSTANCES
    typed: Numbers = NO_NUMBERS
    name: str = ""  # what the player calls whichever of the two is on no roster
    spell: Spell | None = None  # that it is made with

    def circumstances(self, game: KowGame) -> tuple[Circumstances, list[Outcome]]:
        """Return the circumstances that the battle shows, and a line on any that were measured."""
        raise NotImplementedError

    def reach(self, game: KowGame, unit: KowUnit) -> Reach | None:
        return game.board.table_rules.reach(game.board, unit, self.act)

    def involves(self, game: KowGame) -> list[Unit]:
        return [unit for unit in self.units(game) if unit]

    def lacks_numbers(self, game: KowGame) -> list[Unit | None]:
        combat, typed = self.combat(game, self.how), self.typed
        attacker = None if self.spell else combat.attacker.unit
        return [
            lacking(attacker, attacks=typed.attacks, **{combat.skill: typed.hit}),
            lacking(combat.target.unit, defence=typed.defence, nerve=typed.nerve),
        ]

    def objections(self, game: KowGame) -> Iterator[Objection]:
        if objection := self.combat(game, self.how).lacks_a_number():
            yield objection
        unit, view = self.units(game)[0], self.view(game)
        if unit and view and (fault := sight.out_of_reach(view, self.reach(game, unit))):
            yield Objection(fault)

    def roll(self, game: KowGame, dice: TableDice) -> tuple[Attacked, list[Outcome]]:
        """Roll the attack and record its damage. Return it, and the outcomes that go after it."""
        known, found = self.circumstances(game)
        clashes.record(game.battle, "shot" if self.act == "shoot" else "melee", *self.units(game))
        attacked, tests = self.combat(game, self.how.or_else(known)).roll(dice, in_battle=True)
        return attacked, [*tests, *found]

    def odds(self, game: KowGame) -> list[Outcome]:
        known, found = self.circumstances(game)
        target = self.units(game)[1]
        support = support_for(game, target) if target else NO_SUPPORT
        combat = replace(self.combat(game, self.how.or_else(known)), support=support)
        return [*combat.odds(), *found, *map(Found, support.sources)]

    def units(self, game: KowGame) -> tuple[KowUnit | None, KowUnit | None]:
        attacker = game.battle.unit(self.attacker) if self.attacker else None
        return attacker, game.battle.unit(self.target) if self.target else None

    def view(self, game: KowGame) -> sight.View | None:
        """Return what the attacker sees of the target, if both are on the table."""
        unit, target = self.units(game)
        if unit and target and game.board.holds(unit, target):
            return sight.look(game.board, unit, target)
        return None

    def combat(self, game: KowGame, how: Circumstances) -> Combat:
        unrostered = Fighter(Who("", self.name) if self.name else None)
        attacker, target = (Fighter(u.who, u) if u else unrostered for u in self.units(game))
        cast = spell_of(*self.spell) if self.spell else None
        return Combat(self.act, attacker, target, self.typed, how, game.tables, cast)
