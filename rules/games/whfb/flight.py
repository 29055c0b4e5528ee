"""Fleeing: the roll for it, and the move that it makes on the table."""

from fractions import Fraction
from math import ceil

from rules.armies.missing import lacking
from rules.dice.answers import spread
from rules.dice.odds import Chances, chances_of
from rules.dice.sources import Dice, Faces, TableDice
from rules.engine.action import Action, Roll
from rules.engine.combatants import Combatant
from rules.games.whfb.state import Fighter, WhfbBattle, WhfbGame, WhfbUnit
from rules.games.whfb.tables import Tables
from rules.model.battle import Unit, Who
from rules.model.colours import Colour, colour_of
from rules.model.outcome import AttackMade, Outcome, attack_between
from rules.table import forced, geometry
from rules.table.board import Board, pose_of
from rules.table.geometry import Pose


class Ran(Outcome, frozen=True, tag="whfb.ran"):
    who: Who | None
    pursuing: bool
    faces: Faces
    chance: Fraction
    quarry: Who | None = None
    fled: int | None = None
    caught: bool | None = None
    moved: bool = False  # whether the bot has moved the pursuer on the table
    blocked: str = ""  # why it could not have caught the enemy there, whatever it rolled

    def attacks_made(self) -> list[AttackMade]:
        return attack_between(self.who, self.quarry, is_a_shot=False) if self.caught else []


class PlainFlight(Roll, frozen=True, tag="whfb.plain-flight"):
    who: Who | None = None
    move: int | None = None

    def roll(self, tables: Tables, dice: TableDice) -> list[Outcome]:
        return flee(Combatant(self.who), tables, dice, None, self.move)

    def odds(self, tables: Tables) -> list[Outcome]:
        title = f"Inches {self.who or 'the unit'} flees"
        return [spread(title, distance_chances(self.move, tables))]


class Flee(Action, frozen=True, tag="whfb.flee"):
    unit: str
    move: int | None = None  # None for the unit's own

    def sides(self, game: WhfbGame) -> tuple[Colour, ...]:
        return (colour_of(self.unit),)

    def lacks_numbers(self, game: WhfbGame) -> list[Unit | None]:
        return [lacking(game.battle.unit(self.unit), move=self.move)]

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        return flee(game.battle.fighter(self.unit), game.tables, dice, game.board, self.move)

    def odds(self, game: WhfbGame) -> list[Outcome]:
        unit = game.battle.unit(self.unit)
        return PlainFlight(unit.who, self.move or game.battle.pace_of(unit)).odds(game.tables)


def roll_distance(move: int | None, purpose: str, tables: Tables, dice: Dice) -> Faces:
    """Roll the inches that troops with this Move flee or pursue."""
    swift = (move or 0) > tables.swift_above_move
    return dice.roll(purpose, tables.swift_flee_dice if swift else tables.flee_dice)


def distance_chances(move: int | None, tables: Tables) -> Chances[int]:
    return chances_of(lambda dice: sum(roll_distance(move, "", tables, dice)))


def flee(
    fighter: Fighter,
    tables: Tables,
    dice: TableDice,
    board: Board | None,
    move: int | None = None,
    bearing: float | None = None,
) -> list[Outcome]:
    """Roll the flight, and on the table make it: along `bearing`, or from the nearest enemy."""
    unit = fighter.unit
    move = move or (board.battle.pace_of(unit) if unit and board else None)
    faces = roll_distance(move, "whfb.flee", tables, dice.of(fighter.owner))
    inches = sum(faces)
    ran: list[Outcome] = [Ran(fighter.who, False, faces, distance_chances(move, tables).of(inches))]
    if unit and board:
        unit.fleeing, unit.fled = True, inches
        if board.holds(unit):
            start, away = (
                pose_of(unit),
                forced.away_from(board, unit) if bearing is None else bearing,
            )
            driven = forced.flee(board, unit, away, inches)
            unit.fled = ceil(driven.distance)  # more than it rolled, if it ran through something
            _shake_those_in_the_way(board, unit, Pose(*start.at, away), driven.distance)
            ran.append(driven)
        battle: WhfbBattle = board.battle
        battle.charges = [c for c in battle.charges if unit.id not in (c.charger, c.target)]
        battle.forget_the_fallen()
    return ran


def _shake_those_in_the_way(board: Board, unit: WhfbUnit, start: Pose, distance: float) -> None:
    """Have each friend that the unit has fled through test for panic, once the action is over."""
    base = geometry.core(start, board.base(unit).size)
    for friend in (each for each in board.units if each.colour == unit.colour and each is not unit):
        # A neighbour that it only clips as it turns about is not fled through.
        if 0 < board.box(friend).first_touch(base, base.east, base.north, distance) <= distance:
            friend.panic = friend.panic or f"{unit.who} fled through it"
