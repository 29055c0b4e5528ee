"""The shoot phase: who may shoot at what."""

from collections.abc import Iterator

from rules.common.alternating import out_of_phase
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection, forbid
from rules.games.kow.attack_modifiers import Circumstances
from rules.games.kow.attacks import UnitAttack
from rules.games.kow.special_rules import HARMFUL, Held, effect_of, spell_of
from rules.games.kow.state import KowGame, KowUnit
from rules.games.kow.tables import Tables
from rules.model.battle import Unit
from rules.model.colours import Colour
from rules.model.outcome import Outcome
from rules.table import sight
from rules.table.table_rules import Reach


class Shoot(UnitAttack, frozen=True, tag="kow.shoot"):
    act = "shoot"

    @classmethod
    def candidates(cls, game: KowGame, side: Colour) -> Iterator[Action]:
        if (game.battle.active, game.battle.phase) == (side, "shoot"):
            for unit in _shooters(game):
                yield from (cls(unit.id, target.id) for target in targets_of(game, unit))

    def objections(self, game: KowGame) -> Iterator[Objection]:
        yield from super().objections(game)
        unit, target = self.units(game)
        if target and is_in_melee(game, target):
            yield Objection(f"{target.who} is in a melee, and cannot be shot at.")
        for side in self.sides(game):
            yield from out_of_phase(game.battle, side, "shoot")
        if unit:
            yield from objections_to_shooter(unit)
            if not self.spell and self.how.moved is not False and _must_reload(game, unit):
                yield Objection(f"{unit.who} has moved, and shoots only if it halted.")

    def reach(self, game: KowGame, unit: KowUnit) -> Reach | None:
        if self.spell:
            return reach_of_spell(unit, spell_of(*self.spell), game.tables)
        return super().reach(game, unit)

    def circumstances(self, game: KowGame) -> tuple[Circumstances, list[Outcome]]:
        (unit, _), view = self.units(game), self.view(game)
        if unit is None or view is None:
            return Circumstances(moved=unit is not None and unit.moved), []
        known = Circumstances(_has_moved(game, unit), bool(view.cover), view.arc_of_target)
        return known, [sight.measured(view, None)]

    def apply(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        attacked, after = self.roll(game, dice)
        if self.attacker:
            game.battle.unit(self.attacker).shot = True
        return [attacked, *after]


class Volley(Action, frozen=True, tag="kow.volley"):
    """On the table, have each unit of the active side that can shoot at its nearest enemy."""

    heavy = True

    @classmethod
    def candidates(cls, game: KowGame, side: Colour) -> list[Action]:
        return [cls()] if game.battle.phase == "shoot" else []

    def shots(self, game: KowGame) -> Iterator[Shoot]:
        board = game.board
        for unit in filter(board.holds, _shooters(game)):
            if nearest := next(filter(board.holds, targets_of(game, unit)), None):
                yield Shoot(unit.id, nearest.id)

    def sides(self, game: KowGame) -> tuple[Colour, ...]:
        return (game.battle.active,)

    def involves(self, game: KowGame) -> list[Unit]:
        return [unit for shot in self.shots(game) for unit in shot.involves(game)]

    def lacks_numbers(self, game: KowGame) -> list[Unit | None]:
        return [unit for shot in self.shots(game) for unit in shot.lacks_numbers(game)]

    def objections(self, game: KowGame) -> Iterator[Objection]:
        if not game.board.in_use:
            yield forbid("No unit has a place on the table yet.", "/table deploy")
        elif not any(self.shots(game)):
            yield forbid("No unit that may shoot has an enemy in reach.", "/table show")
        yield from out_of_phase(game.battle, game.battle.active, "shoot")

    def apply(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        return [outcome for shot in self.shots(game) for outcome in shot.apply(game, dice)]


def targets_of(game: KowGame, unit: KowUnit) -> Iterator[KowUnit]:
    """Yield the enemies that the unit could shoot at, the nearest first."""
    in_reach = sight.targets_of(game.board, unit, "shoot")
    return (enemy for enemy in in_reach if not is_in_melee(game, enemy))


def reach_of(unit: KowUnit, tables: Tables) -> Reach | None:
    """Return the reach of its weapon or, if it has none, of its furthest spell that does damage."""
    if not unit.ranged:
        harmful = [each for each in unit.spells if effect_of(each) in HARMFUL]
        breaths = [each for each in harmful if effect_of(each) == "breathes"]
        reaches = [reach_of_spell(unit, each, tables) for each in breaths or harmful]
        return max(reaches, key=lambda reach: reach.distance or 0, default=None)
    usual = tables.on_table.war_engine_range if unit.is_a_war_engine else tables.on_table.range
    distance = unit.range or unit.traits.highest("range", tables) or usual
    least = unit.traits.highest("least range", tables)
    return Reach(distance, ahead=not unit.is_an_individual, least=least)


def reach_of_spell(unit: KowUnit, spell: Held, tables: Tables) -> Reach:
    own = unit.range if effect_of(spell) == "breathes" and not unit.ranged else 0
    return Reach(own or spell.rule.number_in(tables), ahead=not unit.is_an_individual)


def has_shots(game: KowGame) -> bool:
    """Whether the active side has anything to shoot at, or for all the bot knows may have."""
    for unit in unhampered(game):
        if unit.attack_dice and not (unit.has_attacks or unit.spells):
            return True  # only its player knows what such an attack can reach
    return any(any(targets_of(game, unit)) for unit in _shooters(game))


def _shooters(game: KowGame) -> Iterator[KowUnit]:
    for unit in unhampered(game):
        has_a_weapon = unit.may_have("ranged") and unit.has_attacks
        if (has_a_weapon or unit.traits.has("breathes")) and not _must_reload(game, unit):
            yield unit


def unhampered(game: KowGame) -> Iterator[KowUnit]:
    """Yield the active side's units that nothing this turn has kept from shooting or casting."""
    standing = game.battle.side(game.battle.active).standing
    return (unit for unit in standing if not any(objections_to_shooter(unit)))


def _has_moved(game: KowGame, unit: KowUnit) -> bool:
    if not game.board.holds(unit):
        return unit.moved
    return game.board.has_moved(unit) or unit.order == "Blunder"


def _must_reload(game: KowGame, unit: KowUnit) -> bool:
    return unit.traits.has("must halt to shoot") and _has_moved(game, unit)


def objections_to_shooter(unit: KowUnit) -> Iterator[Objection]:
    if unit.shot:
        yield Objection(f"{unit.who} has already shot or cast this turn.")
    if unit.wavering:
        yield Objection(f"{unit.who} is wavering, and cannot shoot.")
    if unit.disordered:
        yield Objection(f"{unit.who} is disordered, and cannot shoot.")
    if unit.doubled:
        yield Objection(f"{unit.who} moved at the double, and cannot shoot.")
    if unit.charge or unit.fought:
        yield Objection(f"{unit.who} has charged, and cannot shoot.")


def is_in_melee(game: KowGame, unit: KowUnit) -> bool:
    return game.board.holds(unit) and bool(game.board.enemies(unit, 0))
