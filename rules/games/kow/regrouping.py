"""The move that a unit may make once it has routed its enemy in melee."""

from collections.abc import Iterator
from typing import Literal

from msgspec import structs

from rules.dice.sources import TableDice, numbered_die
from rules.engine.action import Action, Objection, forbid
from rules.games.kow.state import KowBattle, KowGame, KowUnit
from rules.model.battle import Who
from rules.model.colours import Colour, colour_of
from rules.model.outcome import Outcome
from rules.table import forced
from rules.table.board import pose_of
from rules.table.geometry import bearing_to, shorter_way

Way = Literal["forward", "back", "pivot"]
_ENEMIES_TO_FACE = 3
_WORTH_A_PIVOT = 10  # degrees


class Regrouped(Outcome, frozen=True, tag="kow.regrouped"):
    who: Who
    way: Way
    die: int = 0  # its sides
    inches: int = 0


class Regroup(Action, frozen=True, tag="kow.regroup"):
    unit: str
    way: Way
    enemy: str = ""  # the one that it pivots to face
    bearing: int | None = None  # or else the way that it pivots to face

    @classmethod
    def candidates(cls, game: KowGame, side: Colour) -> Iterator[Action]:
        for unit in regroupers(game):
            for enemy in game.board.enemies(unit)[:_ENEMIES_TO_FACE]:
                facing_it = cls(unit.id, "pivot", enemy.id)
                if abs(facing_it.turn(game)) >= _WORTH_A_PIVOT:
                    yield facing_it
            yield from (cls(unit.id, "forward"), cls(unit.id, "back"))

    def sides(self, game: KowGame) -> tuple[Colour, ...]:
        return (colour_of(self.unit),)

    def objections(self, game: KowGame) -> Iterator[Objection]:
        unit = game.battle.unit(self.unit)
        if not game.board.holds(unit):
            return  # its Nerve test may have ended the turn, and nothing is kept to check
        is_aimless = self.bearing is None and not (
            self.enemy and game.board.holds(game.battle.unit(self.enemy))
        )
        if self.way == "pivot" and is_aimless:
            example = f"/kow regroup unit:{unit.id} way:pivot facing:90"
            yield forbid("Say which way it faces: a bearing, or a unit on the table.", example)
        if not unit.may_regroup:
            yield Objection(f"{unit.who} has no regroup to make: it follows a rout in melee.")

    def apply(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        board, unit = game.board, game.battle.unit(self.unit)
        unit.may_regroup = False
        regrouped = Regrouped(unit.who, self.way)
        if self.way != "pivot":
            sides = game.tables.regroup_dice[self.way == "back"]
            (inches,) = dice.roll("kow.regroup", 1, numbered_die(sides), unit.id)
            regrouped = structs.replace(regrouped, die=sides, inches=inches)
        if not board.holds(unit):
            return [regrouped]
        if self.way == "pivot":
            return [regrouped, forced.pivot(board, unit, self.turn(game))]
        bearing = pose_of(unit).facing + (180 if self.way == "back" else 0)
        return [regrouped, forced.drive(board, unit, "goes", bearing, regrouped.inches)]

    def turn(self, game: KowGame) -> float:
        """Return how far clockwise a pivot turns the unit."""
        pose, bearing = pose_of(game.battle.unit(self.unit)), float(self.bearing or 0)
        if self.enemy:
            bearing = bearing_to(pose.at, pose_of(game.battle.unit(self.enemy)).at)
        return shorter_way(bearing - pose.facing)


def regroupers(game: KowGame) -> list[KowUnit]:
    """Return the active side's units on the table that have yet to make or forgo a regroup."""
    battle: KowBattle = game.battle
    able = [each for each in battle.side(battle.active).standing if each.may_regroup]
    if not able or game.board.shows_an_army_wiped_out():
        return []
    return [unit for unit in able if game.board.holds(unit)]
