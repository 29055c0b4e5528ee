"""Running down a fleeing enemy: by a pursuit, which the winner may decline, or by a charge."""

from collections.abc import Iterator

from msgspec import structs

from rules.armies.missing import lacking
from rules.dice.answers import Odds, spread
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection, Roll, forbid
from rules.games.whfb import casualties
from rules.games.whfb.contact import enemies_in_contact
from rules.games.whfb.flight import Ran, distance_chances, roll_distance
from rules.games.whfb.state import WhfbGame, WhfbUnit
from rules.games.whfb.tables import Tables
from rules.model.battle import Unit, Who
from rules.model.colours import Colour, colour_of
from rules.model.outcome import AttackMade, Outcome, attack_between
from rules.model.words import listed
from rules.table import forced
from rules.table.board import Board


class PursuitDeclined(Outcome, frozen=True, tag="whfb.no-pursuit"):
    units: tuple[Who, ...]


class MadeToPursue(Outcome, frozen=True, tag="whfb.must-pursue"):
    who: Who
    rule: str


class RunDown(Outcome, frozen=True, tag="whfb.run-down"):
    charger: Who
    quarry: Who

    def attacks_made(self) -> list[AttackMade]:
        return attack_between(self.charger, self.quarry, is_a_shot=False)


class PlainPursuit(Roll, frozen=True, tag="whfb.plain-pursuit"):
    who: Who | None = None
    quarry: Who | None = None
    move: int | None = None
    fled: int | None = None
    blocked: str = ""  # what the table shows between it and the quarry

    def chase(self, tables: Tables, dice: TableDice) -> Ran:
        """Roll the distance, which catches the enemy if it is at least as far as that fled."""
        own_dice = dice.of(self.who.id if self.who else "")
        faces = roll_distance(self.move, "whfb.pursue", tables, own_dice)
        chances, fled = distance_chances(self.move, tables), self.fled
        if fled is None:
            return Ran(self.who, True, faces, chances.of(sum(faces)), self.quarry)
        if self.blocked:
            chance = chances.of(sum(faces))
            return Ran(
                self.who, True, faces, chance, self.quarry, fled, False, blocked=self.blocked
            )
        caught = sum(faces) >= fled
        chance = chances.where(lambda inches: (inches >= fled) == caught)
        return Ran(self.who, True, faces, chance, self.quarry, fled, caught)

    def roll(self, tables: Tables, dice: TableDice) -> list[Outcome]:
        return [self.chase(tables, dice)]

    def odds(self, tables: Tables) -> list[Outcome]:
        chances, fled = distance_chances(self.move, tables), self.fled
        if fled is None:
            return [spread("Inches pursued", chances)]
        catches = chances.where(lambda inches: inches >= fled and not self.blocked)
        return [Odds(f"Pursuit over {fled}″", (("Caught", catches), ("Escapes", 1 - catches)))]


class Pursue(Action, frozen=True, tag="whfb.pursue"):
    unit: str
    quarry: str = ""
    move: int | None = None  # None for the unit's own
    fled: int | None = None  # None for the distance that the quarry rolled
    label: str = ""  # what to call a quarry that is on no roster

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> list[Action]:
        return [cls(*pair) for pair in game.battle.pursuits if colour_of(pair[0]) == side]

    def sides(self, game: WhfbGame) -> tuple[Colour, ...]:
        return (colour_of(self.unit),)

    def lacks_numbers(self, game: WhfbGame) -> list[Unit | None]:
        return [lacking(game.battle.unit(self.unit), move=self.move)]

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        battle = game.battle
        unit, quarry = battle.unit(self.unit), battle.fighter(self.quarry).unit
        if quarry and not (self.fled or quarry.fled):
            yield forbid(f"{quarry.who} has not fled this turn, so say how far it went.", "fled:7")
        if unit.pursued and battle.counts_turns:
            yield Objection(f"{unit.who} has already pursued this turn.")
        if unit.fleeing:
            yield Objection(f"{unit.who} is fleeing.")
        holding_it = [str(e.who) for e in enemies_in_contact(game.board, unit) if e is not quarry]
        if holding_it:
            yield Objection(f"{unit.who} is still fighting {listed(holding_it)}, so cannot pursue.")

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        battle = game.battle
        unit, quarry = battle.unit(self.unit), battle.fighter(self.quarry).unit
        ran = self._as_a_roll(game).chase(game.tables, dice)
        unit.pursued = True
        battle.pursuits = [pair for pair in battle.pursuits if pair[0] != unit.id]
        if quarry and ran.caught:
            _catch(game, quarry)
        battle.forget_the_fallen()
        if not game.board.holds(unit):
            return [ran]
        bearing = _bearing_of(game.board, unit, quarry)
        driven = forced.drive(game.board, unit, "pursues", bearing, sum(ran.faces))
        return [structs.replace(ran, moved=True), driven]

    def odds(self, game: WhfbGame) -> list[Outcome]:
        return self._as_a_roll(game).odds(game.tables)

    def _as_a_roll(self, game: WhfbGame) -> PlainPursuit:
        unit, quarry = game.battle.unit(self.unit), game.battle.fighter(self.quarry, self.label)
        fled = self.fled or (quarry.unit.fled if quarry.unit else None)
        blocked = ""
        if fled and quarry.unit and game.board.holds(unit, quarry.unit):
            blocked = _what_blocks(game, unit, quarry.unit, fled)
        return PlainPursuit(
            unit.who, quarry.who, self.move or game.battle.pace_of(unit), fled, blocked
        )


class PursueAll(Action, frozen=True, tag="whfb.pursue-all"):
    """Pursue with each of a side's units that may, until their enemies are caught."""

    colour: Colour

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> list[Action]:
        return [cls(side)] if len(pursuits_of(game, side)) > 1 else []

    def sides(self, game: WhfbGame) -> tuple[Colour, ...]:
        return (self.colour,)

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        if not pursuits_of(game, self.colour):
            yield forbid("None of those units has a pursuit to make.", "/battle status")

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        outcomes: list[Outcome] = []
        while pursuits := pursuits_of(game, self.colour):
            outcomes += pursuits[0].apply(game, dice)
        return outcomes


class DeclinePursuit(Action, frozen=True, tag="whfb.no-pursuit"):
    colour: Colour
    unit: str = ""  # empty for all of the side's units that could pursue

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> list[Action]:
        return [cls(side)]

    def sides(self, game: WhfbGame) -> tuple[Colour, ...]:
        return (self.colour,)

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        if not self._pursuers(game):
            battle = game.battle
            who = battle.unit(self.unit).who if self.unit else battle.side(self.colour).name
            yield forbid(f"{who} has no pursuit to decline.", "/battle status")

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        battle, staying = game.battle, self._pursuers(game)
        battle.pursuits = [pair for pair in battle.pursuits if pair[0] not in staying]
        return [PursuitDeclined(tuple(battle.unit(each).who for each in staying))]

    def _pursuers(self, game: WhfbGame) -> list[str]:
        able = dict.fromkeys(pursuit.unit for pursuit in open_pursuits(game))
        return [each for each in able if colour_of(each) == self.colour and self.unit in ("", each)]


def open_pursuits(game: WhfbGame) -> list[Pursue]:
    """Return the pursuits that the winners have yet to make or decline."""
    pursuits = (Pursue(*pair) for pair in dict.fromkeys(game.battle.pursuits))
    return [pursuit for pursuit in pursuits if not any(pursuit.objections(game))]


def pursuits_of(game: WhfbGame, side: Colour) -> list[Pursue]:
    return [pursuit for pursuit in open_pursuits(game) if colour_of(pursuit.unit) == side]


def pursue_if_they_must(game: WhfbGame, dice: TableDice) -> list[Outcome]:
    """Make each pursuit that a unit's own rules leave it no choice about."""
    outcomes: list[Outcome] = []
    for pursuit in open_pursuits(game):
        unit = game.battle.unit(pursuit.unit)
        rules = unit.traits.making("must pursue", unit.facts)
        if rules and pursuit in open_pursuits(game):
            ran, *moved = pursuit.apply(game, dice)
            outcomes += [ran, *moved, MadeToPursue(unit.who, rules[0].name)]
    return outcomes


def run_down(game: WhfbGame, charger: WhfbUnit) -> list[Outcome]:
    """Destroy each fleeing enemy that the charger has reached."""
    caught = [enemy for enemy in game.board.enemies(charger, 0) if enemy.fleeing]
    for enemy in caught:
        _catch(game, enemy)
    game.battle.forget_the_fallen()
    return [RunDown(charger.who, enemy.who) for enemy in caught]


def _catch(game: WhfbGame, unit: WhfbUnit) -> None:
    """Destroy a fleeing unit with its characters, and take their standards."""
    for each in game.battle.with_its_characters(unit):
        each.lost_its_standard = each.standard or each.battle_standard
    casualties.destroy(game.board, unit)


def _bearing_of(board: Board, unit: WhfbUnit, quarry: WhfbUnit | None) -> float:
    if board.holds(quarry):
        return forced.away_from(board, unit, quarry) + 180
    return unit.facing or 0


def _what_blocks(game: WhfbGame, unit: WhfbUnit, quarry: WhfbUnit, fled: int) -> str:
    """Return why the pursuer would stop before it got to the quarry, or nothing if it would not."""
    bearing = _bearing_of(game.board, unit, quarry)
    far = min(fled, game.board.gap(unit, quarry))
    trial = game.copy()
    trial.battle.unit(quarry.id).removed = True  # so that it is not itself in the way
    return forced.room_for(trial.board, trial.battle.unit(unit.id), bearing, far)[1]
