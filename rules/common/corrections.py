"""Correcting a unit or an option by hand, in any system."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import Struct, structs

from rules.common import turns
from rules.common.returning import find_room
from rules.common.roster import correcting
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection, forbid
from rules.engine.asker import AnyAsker
from rules.engine.game import AnyGame
from rules.engine.system import AnySystem
from rules.model import fields
from rules.model.battle import Unit, Who
from rules.model.colours import Colour, colour_of
from rules.model.fields import Field, find_field
from rules.model.lookup import find_unit
from rules.model.outcome import Caution, Outcome
from rules.model.refusal import Refusal
from rules.model.words import fold
from rules.table.board import Base

MAX_DAMAGE = 999
MAX_POINTS = 100_000
_LONGEST_REMINDER = 30 * 24


class Change(Struct, frozen=True):
    key: str
    before: str
    after: str


class Corrected(Outcome, frozen=True, tag="corrected"):
    who: Who | None  # None for the battle's options
    changes: tuple[Change, ...]


class Presence(Outcome, frozen=True, tag="presence"):
    who: Who
    removed: bool


class CorrectUnit(Action, frozen=True, tag="correct-unit"):
    in_play = False

    unit: str
    values: dict[str, str]  # by the key of each field, and already checked by it

    def sides(self, game: AnyGame) -> tuple[Colour, ...]:
        return (colour_of(self.unit),)

    def apply(self, game: AnyGame, dice: TableDice) -> list[Outcome]:
        unit = game.battle.unit(self.unit)
        was_removed, was_lost, footing = unit.removed, unit.lost, _footing(game, unit)
        with correcting(game, unit.colour) as cautions:
            changes = _set_unit_fields(unit, unit_fields(game.system, game.tables), self.values)
        outcomes: list[Outcome] = [Corrected(unit.who, changes), *cautions]
        if unit.removed != was_removed:
            outcomes.append(Presence(unit.who, unit.removed))
        elif was_lost:
            outcomes.append(
                Caution(f"{unit.who} is still off the table; /unit restore puts it back.")
            )
        game.refresh()
        if _footing(game, unit) != footing:
            outcomes += find_room(game.board, unit)
        return outcomes


class SetPresence(Action, frozen=True, tag="set-presence"):
    """Take a unit off the table as lost, or put it back."""

    in_play = False

    unit: str
    removed: bool

    def sides(self, game: AnyGame) -> tuple[Colour, ...]:
        return (colour_of(self.unit),)

    def objections(self, game: AnyGame) -> Iterator[Objection]:
        if self.removed:
            return
        trial = game.copy()
        unit = trial.battle.unit(self.unit)
        unit.removed = False
        game.system.tidy(trial.battle, trial.tables)
        if unit.removed:
            cause = f"{unit.who} has taken too much harm to stand. Correct that first."
            yield forbid(cause, f"/unit set unit:{unit.id} {game.system.mending}")

    def apply(self, game: AnyGame, dice: TableDice) -> list[Outcome]:
        unit = game.battle.unit(self.unit)
        with correcting(game, unit.colour) as cautions:
            unit.removed, unit.away, unit.reserve = self.removed, None, None
        return [Presence(unit.who, self.removed), *cautions, *find_room(game.board, unit)]


class SetOption(Action, frozen=True, tag="set-option"):
    in_play = False

    key: str
    value: str

    def apply(self, game: AnyGame, dice: TableDice) -> list[Outcome]:
        known = option_fields(game.system, game.tables)
        footings = [(unit, _footing(game, unit)) for unit in game.battle.units]
        with correcting(game) as cautions:
            changes = set_fields(game.battle, known, {self.key: self.value})
        turns.follow_the_limit(game)
        game.refresh()
        outcomes: list[Outcome] = [Corrected(None, changes), *cautions]
        for unit, footing in footings:
            if _footing(game, unit) != footing:
                outcomes += find_room(game.board, unit)
        return outcomes


def read_correction(
    asker: AnyAsker,
    typed: str,
    *,
    damage: int | None = None,
    name: str | None = None,
    key: str | None = None,
    value: str | None = None,
) -> CorrectUnit:
    system = asker.game.system
    unit = find_unit(asker.battle.units, typed, asker.own_sides, removed=None)
    asker.require(unit.colour)
    if (key is None) != (value is None):
        raise Refusal("Give key and value together.", f"/unit set unit:{unit.id} key:name value:Ox")
    asked = [(system.damage_word, damage), ("name", name), (key, value)]
    wanted = {str(field): str(given) for field, given in asked if given is not None}
    if not wanted:
        raise Refusal("Say what to change.", f"/unit set unit:{unit.id} damage:3")
    return CorrectUnit(unit.id, _checked(unit_fields(system, asker.tables), wanted))


def read_presence(asker: AnyAsker, typed: str, removed: bool) -> SetPresence:
    unit = find_unit(asker.battle.units, typed, asker.own_sides, removed=not removed, joined=True)
    return SetPresence(unit.id, removed)


def read_option(asker: AnyAsker, key: str | None, value: str) -> SetOption:
    if key is None:
        raise Refusal("Say which option to set.", "/battle options key:points value:12")
    (checked,) = _checked(option_fields(asker.game.system, asker.tables), {key: value}).items()
    return SetOption(*checked)


def _footing(game: AnyGame, unit: Unit) -> Base | None:
    """Return the base that the unit has on the table, if it is there."""
    return game.board.base(unit) if game.board.holds(unit) and not unit.removed else None


def _checked(known: Sequence[Field], typed: dict[str, str]) -> dict[str, str]:
    """Return the values under their fields' own keys, or refuse one that does not fit."""
    checked = {}
    for key, value in typed.items():
        field = find_field(known, key)
        field.parse(value)
        checked[field.key] = value
    return checked


def option_fields(system: AnySystem, tables: object) -> list[Field]:
    return [
        *system.option_fields(tables),
        fields.number("points", "the agreed limit for each army; 0 for none", 0, MAX_POINTS),
        fields.name("name", "the battle's name"),
        fields.name("red-name", "the red side's name", "red.name"),
        fields.name("blue-name", "the blue side's name", "blue.name"),
        fields.switch("open-seats", "anyone may join a side that has a player", "open_seats"),
        fields.switch("chance", "a card from the chance deck is drawn each turn"),
        reminder_field(),
    ]


def reminder_field() -> Field:
    described = "hours before I remind whoever is up; 0 is off"
    hours = fields.number("reminder", described, 0, _LONGEST_REMINDER)
    return replace(hours, parse=lambda typed: 0 if fold(typed) == "off" else hours.parse(typed))


def unit_fields(system: AnySystem, tables: object) -> list[Field]:
    return [
        *system.unit_fields(tables),
        fields.number(system.damage_word, "its total so far", 0, MAX_DAMAGE, "damage"),
        fields.name("name", "what it is called"),
    ]


def set_fields(owner: object, known: Sequence[Field], typed: dict[str, str]) -> tuple[Change, ...]:
    changes = []
    for key, value in typed.items():
        field = find_field(known, key)
        before = field.show(owner)
        field.assign(owner, value)
        changes.append(Change(field.key, before, field.show(owner)))
    return tuple(changes)


def _set_unit_fields(
    unit: Unit, known: Sequence[Field], typed: dict[str, str]
) -> tuple[Change, ...]:
    """Set the fields. Any that its list left out are no longer missing."""
    changes = []
    for change in set_fields(unit, known, typed):
        attribute = find_field(known, change.key).path or change.key
        if attribute in unit.missing:
            unit.missing.remove(attribute)
            changes.append(structs.replace(change, before="missing"))
        else:
            changes.append(change)
    return tuple(changes)
