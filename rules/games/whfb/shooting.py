"""Shooting: who may do it, and what makes it harder."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, structs

from rules.common.alternating import out_of_phase
from rules.dice.amounts import read_amount
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection, forbid
from rules.games.whfb import artillery
from rules.games.whfb.artillery import Aim
from rules.games.whfb.contact import enemies_in_contact
from rules.games.whfb.fighting import Arms, Numbers, Pool, UnitAttack
from rules.games.whfb.state import MAGIC, SHOOT, WhfbGame, WhfbUnit, fighter_of
from rules.games.whfb.tables import Tables
from rules.model.colours import Colour
from rules.model.outcome import Modifier, Outcome
from rules.table import clashes, sight
from rules.table.board import Board

Cover = Literal["none", "soft", "hard"]


class Conditions(Struct, frozen=True, omit_defaults=True):
    """How a shot is taken. Whatever is None comes from the table, or does not apply."""

    moved: bool | None = None
    long_range: bool | None = None
    cover: Cover | None = None

    def modifiers(self, tables: Tables) -> tuple[Modifier, ...]:
        applies = {
            "moving": self.moved,
            "long range": self.long_range,
            "soft cover": self.cover == "soft",
            "hard cover": self.cover == "hard",
        }
        return tuple(_penalty(why, tables) for why, is_true in applies.items() if is_true)


class Shoot(UnitAttack, frozen=True, tag="whfb.shoot"):
    act = "shoot"

    conditions: Conditions = Conditions()
    aim: Aim = Aim()  # of a war machine

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> Iterator[Action]:
        if (game.battle.active, game.battle.phase) == (side, SHOOT):
            for unit in shooters(game):
                yield from (cls(unit.id, target.id) for target in targets_of(game.board, unit))

    def pools(self, game: WhfbGame) -> list[Pool]:
        if self._machine(game):
            return []
        attacker, target = self.parties(game)
        conditions = self.conditions
        if (view := self.view(game)) and attacker.unit and target.unit:
            seen = _as_measured(game.board, attacker.unit, target.unit, view.distance)
            said = {
                key: value for key, value in structs.asdict(conditions).items() if value is not None
            }
            # A spell, or a weapon that is on no list, has penalties that only its player knows.
            conditions = conditions if self.numbers.strength else structs.replace(seen, **said)
        arms = arms_of(attacker.unit, target.unit, conditions.modifiers(game.tables), game.tables)
        return [Pool("shoot", attacker, target, self.numbers, game.tables, arms)]

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        battle, (side,) = game.battle, self.sides(game)
        if self._machine(game):
            if self.numbers != Numbers():
                cause = (
                    "A war machine takes its numbers from the rosters. Give shots for a plain shot."
                )
                yield forbid(cause, f"/unit set unit:{self.attacker} key:missile value:7")
            yield from artillery.objections(game, *self._units(game), self.aim)
        elif self.aim.guess is not None:
            cause = "Only a cannon or a stone thrower guesses, and at a unit on a roster."
            yield forbid(cause, "/whfb shoot attacker:R1 target:B1")
        yield from super().objections(game)
        if not battle.counts_turns:
            return
        if not self._is_the_players_own(game):
            yield from out_of_phase(battle, side, SHOOT)
            if self.target and enemies_in_contact(game.board, battle.unit(self.target)):
                yield Objection(f"{battle.unit(self.target).who} is in combat, and is not shot at.")
        if self.attacker:
            unit = battle.unit(self.attacker)
            yield from _objections_to_shooter(game.board, battle.body_of(unit))
            has_moved = (
                _has_moved(game.board, unit)
                if self.conditions.moved is None
                else self.conditions.moved
            )
            if has_moved and unit.has("must halt to shoot") and not self.numbers.strength:
                yield Objection(f"{unit.who} has moved, and its weapon shoots only if it has not.")
            if unit.shot and self.numbers.attacks is None:
                yield Objection(f"{unit.who} has already shot this turn.")

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        attacker, target = self.parties(game)
        clashes.record(game.battle, "shot", attacker.unit, target.unit)
        if self._machine(game):
            outcomes = artillery.fire(game, *self._units(game), self.aim, dice)
        else:
            measured = self.measured(game)
            attacked, *after = self.pools(game)[0].roll(dice, game.board)
            outcomes = [attacked, *measured, *after]
        if attacker.unit and game.battle.counts_turns:
            attacker.unit.shot = True
        game.battle.forget_the_fallen()
        return outcomes

    def odds(self, game: WhfbGame) -> list[Outcome]:
        if self._machine(game):
            return artillery.odds(game, *self._units(game), self.aim)
        return super().odds(game)

    def _units(self, game: WhfbGame) -> tuple[WhfbUnit, WhfbUnit]:
        return game.battle.unit(self.attacker), game.battle.unit(self.target)

    def _machine(self, game: WhfbGame) -> bool:
        """Whether a war machine fires, and its player has not typed an ordinary shot for it."""
        is_typed = self.numbers.attacks or self.numbers.skill or not (self.attacker and self.target)
        return not is_typed and game.battle.unit(self.attacker).is_a_machine

    def _is_the_players_own(self, game: WhfbGame) -> bool:
        """Whether it is a spell, or a weapon that is on no list, typed in the magic phase.

        The shoot phase ends when no listed weapon has a target, so those come before it.
        """
        battle = game.battle
        in_own_magic = battle.phase == MAGIC and self.sides(game) == (battle.active,)
        return in_own_magic and self.numbers.strength is not None


class Volley(Action, frozen=True, tag="whfb.volley"):
    """On the table, have each unit of the active side that can shoot at its nearest enemy."""

    heavy = True

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> list[Action]:
        return [cls()] if game.battle.phase == SHOOT else []

    def shots(self, game: WhfbGame) -> Iterator[Shoot]:
        """Yield each shot in turn, so that none is at a target which an earlier one destroyed."""
        board = game.board
        for unit in filter(board.holds, shooters(game)):
            if nearest := next(filter(board.holds, targets_of(board, unit)), None):
                yield Shoot(unit.id, nearest.id)

    def sides(self, game: WhfbGame) -> tuple[Colour, ...]:
        return (game.battle.active,)

    def lacks_numbers(self, game: WhfbGame) -> list[WhfbUnit]:
        return [unit for shot in self.shots(game) for unit in shot.lacks_numbers(game)]

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        if not any(self.shots(game)):
            yield forbid(
                "No unit on the table that may shoot has an enemy in reach.", "/table show"
            )
        yield from out_of_phase(game.battle, game.battle.active, SHOOT)

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        return [outcome for shot in self.shots(game) for outcome in shot.apply(game, dice)]


def arms_of(
    unit: WhfbUnit | None, target: WhfbUnit | None, to_hit: tuple[Modifier, ...], tables: Tables
) -> Arms:
    """Return the shots of the unit's front rank, with these modifiers and the target's own."""
    if target:
        to_hit += tuple(target.traits.modifiers("easier to hit", tables))
    if unit is None:
        return Arms(to_hit=to_hit)
    rolled = read_amount(unit.dice_for("bs"))
    skill = round(rolled.average) if rolled else unit.bs
    shots = min(unit.files, unit.models_left)
    return Arms(shots, "its front rank", skill, unit.missile, to_hit=to_hit)


def stand_and_shoot(
    game: WhfbGame, unit: WhfbUnit, charger: WhfbUnit, gap: float, dice: TableDice
) -> list[Outcome]:
    """Shoot at a charger that began this far off."""
    tables = game.tables
    conditions = Conditions(long_range=gap > range_of(unit, tables) / 2)
    to_hit = (_penalty("standing and shooting", tables), *conditions.modifiers(tables))
    arms = arms_of(unit, charger, to_hit, tables)
    clashes.record(game.battle, "shot", unit, charger)
    pool = Pool("shoot", fighter_of(unit), fighter_of(charger), Numbers(), tables, arms)
    return pool.roll(dice, game.board)


def range_of(unit: WhfbUnit, tables: Tables) -> int:
    machines = (*unit.traits.making("fires a ball"), *unit.traits.making("lobs a stone"))
    return unit.range or next((held.amount(tables) for held in machines), tables.on_table.range)


def shooters(game: WhfbGame) -> Iterator[WhfbUnit]:
    """Yield the active side's units that are able to shoot and have something to shoot at."""
    board = game.board
    for unit in game.battle.side(game.battle.active).standing:
        may_be_armed = unit.missile or unit.is_a_machine or "bs" in unit.missing
        if not may_be_armed or unit.shot or unit.removed:
            continue
        if any(_objections_to_shooter(board, unit)):
            continue
        if unit.has("must halt to shoot") and _has_moved(board, unit):
            continue
        if targets_of(board, unit):
            yield unit


def targets_of(board: Board, unit: WhfbUnit) -> list[WhfbUnit]:
    """Return the enemies that the unit could shoot at, the nearest first."""
    in_reach = sight.targets_of(board, unit, "shoot")
    return [enemy for enemy in in_reach if not enemies_in_contact(board, enemy)]


def _as_measured(board: Board, unit: WhfbUnit, target: WhfbUnit, distance: float) -> Conditions:
    tables: Tables = board.tables
    cover: Cover = "none"
    if shelter := sight.shelter(board, unit, target):
        cover = "hard" if shelter.piece.kind in tables.hard_cover else "soft"
    return Conditions(_has_moved(board, unit), distance > range_of(unit, tables) / 2, cover)


def _penalty(why: str, tables: Tables) -> Modifier:
    return Modifier(why, -tables.shooting_penalties.get(why, 0))


def _objections_to_shooter(board: Board, unit: WhfbUnit) -> Iterator[Objection]:
    if unit.fleeing:
        yield Objection(f"{unit.who} is fleeing.")
    elif enemies_in_contact(board, unit):
        yield Objection(f"{unit.who} is in combat, and so does not shoot.")
    elif unit.rallied:
        yield Objection(f"{unit.who} rallied this turn, and so does not shoot.")
    elif unit.declared_a_charge:
        yield Objection(f"{unit.who} charged this turn, and so does not shoot.")
    elif _has_marched(board, unit):
        yield Objection(f"{unit.who} marched this turn, and so does not shoot.")
    elif unit.jammed_until >= board.battle.turn:
        yield Objection(f"{unit.who} has misfired, and cannot shoot until it is mended.")


def _has_moved(board: Board, unit: WhfbUnit) -> bool:
    """Whether the table shows that it has moved. A war machine or a lone model turns for free."""
    if not board.holds(unit) or unit.colour != board.battle.active:
        return False
    return bool(board.trail(unit).spent) if unit.models == 1 else board.has_moved(unit)


def _has_marched(board: Board, unit: WhfbUnit) -> bool:
    if not board.holds(unit) or unit.colour != board.battle.active or unit.dice_for("move"):
        return False
    pace: int = board.battle.pace_of(unit)
    return round(board.trail(unit).spent, 1) > pace
