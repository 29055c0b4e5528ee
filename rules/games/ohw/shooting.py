"""Shooting, and the marker that any hit brings."""

from collections.abc import Iterator
from fractions import Fraction

from rules.dice.answers import spread
from rules.dice.sources import TableDice
from rules.engine.action import Action, Attack, Objection, Roll, forbid
from rules.games.ohw import turn
from rules.games.ohw.hits import Blow, Combatant, Hits, blow_against, hit_chances, roll_hits
from rules.games.ohw.morale import hold_chance
from rules.games.ohw.state import Activation, OhwBattle, OhwGame, OhwUnit
from rules.games.ohw.tables import Tables
from rules.model.battle import Who
from rules.model.colours import Colour
from rules.model.memory import remembered
from rules.model.outcome import AttackMade, Modifier, Outcome, attack_between
from rules.table import clashes, sight


class Shot(Outcome, frozen=True, tag="ohw.shot"):
    attacker: Who
    target: Who | None
    hits: Hits
    chance: Fraction
    total: int | None = None  # the target's hits now, where it is a unit of the battle
    holds: Fraction | None = None  # its chance in a morale test, where it is marked

    def attacks_made(self) -> list[AttackMade]:
        return attack_between(self.attacker, self.target, is_a_shot=True)


class PlainShot(Roll, frozen=True, tag="ohw.plain-shot"):
    troop: str
    target: str | None = None  # its troop type
    cover: bool = False

    def roll(self, tables: Tables, dice: TableDice) -> list[Outcome]:
        return [_resolve(*self._combatants(), self.cover, tables, dice)]

    def odds(self, tables: Tables) -> list[Outcome]:
        return [_odds(*self._combatants(), self.cover, tables)]

    def _combatants(self) -> tuple[Combatant, Combatant | None]:
        return Combatant(self.troop), Combatant(self.target) if self.target else None


class Shoot(Attack, frozen=True, tag="ohw.shoot"):
    act = "shoot"

    cover: bool | None = None  # None reads it from the table
    troop: str = ""  # the type of whichever of the two is on no roster
    final: bool = False  # whether it ends the order, though others could shoot

    @classmethod
    def candidates(cls, game: OhwGame, side: Colour) -> Iterator[Action]:
        for order in turn.orders_in_hand(game, side, "shoot"):
            for unit in shooters(game, order):
                for target in sight.targets_of(game.board, unit, "shoot"):
                    yield cls(unit.id, target.id)

    def objections(self, game: OhwGame) -> Iterator[Objection]:
        if not self.attacker:
            return
        unit = game.battle.unit(self.attacker)
        if view := self._view(game):
            reach = game.board.table_rules.reach(game.board, unit, "shoot")
            if fault := sight.out_of_reach(view, reach):
                yield Objection(fault)
        yield from _objections_to_shooter(game.battle, unit)
        yield from turn.objections_to_acting(game, unit, "shoot")

    def apply(self, game: OhwGame, dice: TableDice) -> list[Outcome]:
        cover, found = self._measure(game)
        shooter, victim = self._combatants(game)
        clashes.record(game.battle, "shot", shooter.unit, victim.unit)
        outcomes = [_resolve(shooter, victim, cover, game.tables, dice), *found]
        if unit := shooter.unit:
            unit.shot = True
            outcomes += turn.act_with(game, unit, "shoot")
            order = turn.order_for(game.battle, unit, "shoot")
            more = not self.final and bool(shooters(game, order))
            turn.keep_open(game.battle, order, more_to_do=more)
        return outcomes

    def odds(self, game: OhwGame) -> list[Outcome]:
        cover, found = self._measure(game)
        return [_odds(*self._combatants(game), cover, game.tables), *found]

    def _combatants(self, game: OhwGame) -> tuple[Combatant, Combatant]:
        def combatant(unit_id: str) -> Combatant:
            unit = game.battle.unit(unit_id) if unit_id else None
            return Combatant(unit.troop if unit else self.troop, unit)

        return combatant(self.attacker), combatant(self.target)

    def _view(self, game: OhwGame) -> sight.View | None:
        unit, target = (each.unit for each in self._combatants(game))
        if unit and target and game.board.holds(unit, target):
            return sight.look(game.board, unit, target)
        return None

    def _measure(self, game: OhwGame) -> tuple[bool, list[Outcome]]:
        """Return whether the target has cover, and what the table shows."""
        view = self._view(game)
        if view is None:
            return bool(self.cover), []
        return bool(view.cover) if self.cover is None else self.cover, [sight.measured(view, None)]


class Volley(Action, frozen=True, tag="ohw.volley"):
    """On the table, have each unit of an order that can shoot at its nearest enemy."""

    colour: Colour
    battle: int = 0  # its place in the army

    @classmethod
    def candidates(cls, game: OhwGame, side: Colour) -> Iterator[Action]:
        for order in turn.orders_in_hand(game, side, "shoot") if game.board.in_use else ():
            yield cls(side, turn.index_of(game, order))

    def order(self, game: OhwGame) -> Activation:
        return Activation(self.colour, turn.group_at(game, self.colour, self.battle), "shoot")

    def shots(self, game: OhwGame) -> list[Shoot]:
        board = game.board
        return [
            Shoot(unit.id, nearest.id)
            for unit in shooters(game, self.order(game))
            if board.holds(unit)
            for nearest in sight.in_reach(board, unit, "shoot")[:1]
        ]

    def sides(self, game: OhwGame) -> tuple[Colour, ...]:
        return (self.colour,)

    def objections(self, game: OhwGame) -> Iterator[Objection]:
        if shots := self.shots(game):
            yield from shots[0].objections(game)
        else:
            yield forbid("None of those units has an enemy in reach.", "/table show")

    def apply(self, game: OhwGame, dice: TableDice) -> list[Outcome]:
        outcomes = [outcome for shot in self.shots(game) for outcome in shot.apply(game, dice)]
        # The first shot gives the order, which is told after them all.
        return sorted(outcomes, key=lambda outcome: isinstance(outcome, turn.Activated))


@remembered
def shooters(game: OhwGame, order: Activation) -> list[OhwUnit]:
    """Return the order's units that are able to shoot, and have something to shoot at."""
    return [unit for unit in _ready(game, order) if sight.targets_of(game.board, unit, "shoot")]


def _ready(game: OhwGame, order: Activation) -> Iterator[OhwUnit]:
    for unit in turn.units_of(game.battle, order):
        has_missiles = game.tables.troops[unit.troop].shooting
        if has_missiles and not any(_objections_to_shooter(game.battle, unit)):
            yield unit


def _objections_to_shooter(battle: OhwBattle, unit: OhwUnit) -> Iterator[Objection]:
    if unit.shot:
        yield Objection(f"{unit.who} has already shot this turn.")
    if unit.moved:
        yield Objection(f"{unit.who} moved this turn, and a unit that moved does not shoot.")
    elif battle.engagements_of(unit.id):
        yield Objection(f"{unit.who} is in melee.")


def _blow(shooter: Combatant, victim: Combatant | None, cover: bool, tables: Tables) -> Blow:
    shooting = tables.troops[shooter.troop].shooting
    assert shooting is not None
    modifier = Modifier(shooter.troop, shooting.modifier)
    return blow_against(victim.troop if victim else None, modifier, tables, cover=cover)


def _odds(shooter: Combatant, victim: Combatant | None, cover: bool, tables: Tables) -> Outcome:
    title = f"Hits from {shooter.who} shooting"
    if victim:
        title += f" at {victim.who}"
    if cover:
        title += " in cover"
    return spread(title, hit_chances(_blow(shooter, victim, cover, tables)))


def _resolve(
    shooter: Combatant, victim: Combatant | None, cover: bool, tables: Tables, dice: TableDice
) -> Outcome:
    """Roll the shot, and put its hits and marker on the target if that is a unit."""
    blow = _blow(shooter, victim, cover, tables)
    hits = roll_hits(blow, dice.of(shooter.who.id), "ohw.shoot")
    total = holds = None
    if victim and victim.unit:
        victim.unit.damage += hits.hits
        victim.unit.marked |= hits.hits > 0
        total = victim.unit.damage
        holds = hold_chance(victim.unit, tables) if victim.unit.marked else None
    who = victim.who if victim else None
    return Shot(shooter.who, who, hits, hit_chances(blow).of(hits.hits), total, holds)
