"""Mustering armies, in any system."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from msgspec import Struct, structs

from rules.armies.army import ArmyList, too_many_units
from rules.common.detaching import detach_as_the_scenario_says
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection, forbid
from rules.engine.asker import AnyAsker
from rules.engine.game import AnyGame
from rules.engine.system import AnySystem
from rules.model import shipped
from rules.model.battle import MAX_UNITS, Battle, Side, Team, Unit, Who
from rules.model.colours import COLOURS, Colour, enemy_of
from rules.model.decoding import Text
from rules.model.outcome import Caution, Outcome
from rules.model.points import Points, add_points
from rules.model.refusal import Refusal
from rules.model.words import MAX_NAME, clean_name, clip, fold, listed


class Listed(Struct, frozen=True):
    who: Who
    group: str
    profile: str
    points: Points


class Roster(Outcome, frozen=True, tag="roster"):
    """An army as it was understood. It has a team once it is in a battle."""

    team: Team | None
    name: str
    units: tuple[Listed, ...]
    notes: tuple[str, ...] = ()
    added: bool = False
    extra_points: Points = 0


def as_shown(system: AnySystem, tables: object, unit: Unit) -> Listed:
    profile = system.profile(unit)
    if unit.notes:
        profile += f"\nNotes: {', '.join(unit.notes)}"
    if unit.service:
        profile += f"\nService: {unit.service}"
    return Listed(unit.who, unit.group, profile, system.points(unit, tables))


def roster_of(
    system: AnySystem, tables: object, army: ArmyList[Any], team: Team | None = None
) -> Roster:
    units = tuple(as_shown(system, tables, unit) for unit in army.units)
    notes = (*army.notes, *_note_of_missing_numbers(system, army.units))
    return Roster(
        team, team.name if team else army.name, units, notes, extra_points=army.extra_points
    )


def _note_of_missing_numbers(system: AnySystem, units: Sequence[Unit]) -> list[str]:
    incomplete = [unit for unit in units if unit.missing]
    if not incomplete:
        return []
    labels = [b.label for b in system.blanks if any(b.key in u.missing for u in incomplete)]
    whose = "any unit"
    if len(incomplete) < len(units) or len(units) == 1:
        whose = listed(unit.id or unit.name for unit in incomplete)
    elif any(unit.missing != units[0].missing for unit in units):
        whose = "some units"
    return [
        f"The list gives no {listed(labels, 'or')} for {whose}. I will ask when they are first"
        " needed, or /unit numbers takes them now."
    ]


def points_spent(system: AnySystem, side: Side[Any], tables: object) -> Points:
    return add_points([*(system.points(unit, tables) for unit in side.units), side.extra_points])


def army_of(system: AnySystem, side: Side[Any]) -> ArmyList[Any]:
    """Return the side's army as it took the field, to be saved."""
    if not side.units:
        raise Refusal(f"{side.name} has no army yet.", f"/army set side:{side.colour}")
    name = "" if fold(side.name) == side.colour else side.name
    units = [system.as_mustered(unit) for unit in side.units]
    return ArmyList(name, units, extra_points=side.extra_points)


class Muster(Action, frozen=True, tag="muster"):
    in_play = False

    colour: Colour
    army: ArmyList[Any]

    def sides(self, game: AnyGame) -> tuple[Colour, ...]:
        return (self.colour,)

    def objections(self, game: AnyGame) -> Iterator[Objection]:
        yield from objections_to_mustering(game, self.colour)

    def apply(self, game: AnyGame, dice: TableDice) -> list[Outcome]:
        return muster(game, self.colour, deepcopy(self.army))


class MusterSample(Action, frozen=True, tag="muster-sample"):
    """Field the shipped army that is meant for this side."""

    in_play = False

    colour: Colour

    @classmethod
    def candidates(cls, game: AnyGame, side: Colour) -> Iterator[Action]:
        if not game.system.has_begun(game.battle):
            yield cls(side)

    def sides(self, game: AnyGame) -> tuple[Colour, ...]:
        return (self.colour,)

    def objections(self, game: AnyGame) -> Iterator[Objection]:
        yield from objections_to_mustering(game, self.colour)

    def apply(self, game: AnyGame, dice: TableDice) -> list[Outcome]:
        return muster(game, self.colour, sample_army(game.system, game.tables, self.colour))


class AddUnits(Action, frozen=True, tag="add-units"):
    in_play = False

    colour: Colour
    army: ArmyList[Any]

    def sides(self, game: AnyGame) -> tuple[Colour, ...]:
        return (self.colour,)

    def objections(self, game: AnyGame) -> Iterator[Objection]:
        if len(game.battle.side(self.colour).units) + len(self.army.units) > MAX_UNITS:
            refusal = too_many_units()
            yield forbid(refusal.cause, refusal.example)

    def apply(self, game: AnyGame, dice: TableDice) -> list[Outcome]:
        side, army = game.battle.side(self.colour), deepcopy(self.army)
        with correcting(game, self.colour) as cautions:
            _enlist(side, army.units)
            side.extra_points += army.extra_points
        added = roster_of(game.system, game.tables, army, side.team)
        return [structs.replace(added, added=True), *cautions]


def side_to_muster(asker: AnyAsker, typed: str | None) -> Side[Any]:
    """Return the side meant. For someone who runs both, that is the first without an army."""
    empty = [side.colour for side in asker.battle.sides if not side.units]
    return asker.own_side(typed, empty[0] if empty else None)


def read_added_units(asker: AnyAsker, typed: str, side: str | None, name: str | None) -> AddUnits:
    colour = asker.own_side(side).colour
    army = asker.game.system.read_army(Text(typed), asker.tables)
    if name:
        for unit in army.units:
            unit.name = clean_name(name, "name:Old Guard")
    return AddUnits(colour, army)


def sample_army(system: AnySystem, tables: object, colour: Colour) -> ArmyList[Any]:
    samples = list(shipped.sample_armies(system.code).values())
    return system.read_army(Text(samples[COLOURS.index(colour)]), tables)


def objections_to_mustering(game: AnyGame, colour: Colour) -> Iterator[Objection]:
    units = game.battle.side(colour).units
    if units:
        yield Objection("This replaces the side's earlier army; /battle undo brings it back.")
    if any(unit.x is not None for unit in units):
        yield Objection("The new army has no place on the table until /table deploy.")


def muster(game: AnyGame, colour: Colour, army: ArmyList[Any]) -> list[Outcome]:
    """Make these units the side's army, and warn of any limit that it breaks."""
    system, battle, side = game.system, game.battle, game.battle.side(colour)
    side.units, side.extra_points, side.is_lent = [], army.extra_points, False
    if (card := battle.progress.card) and card.unit and card.side == colour:
        battle.progress.card = None  # it fell on a unit of the earlier army
    system.tidy(battle, game.tables)
    if army.name and fold(army.name) != fold(battle.side(enemy_of(colour)).name):
        side.name = army.name
    _enlist(side, army.units)
    _keep_the_records(side)
    system.tidy(battle, game.tables)
    detach_as_the_scenario_says(battle, colour)
    faults = army_faults(system, battle, side, game.tables)
    return [roster_of(system, game.tables, army, side.team), *map(Caution, faults)]


def _keep_the_records(side: Side[Any]) -> None:
    """Remember a campaign's veterans, and give each its record back if it is listed again."""
    for unit in side.units:
        name = fold(unit.name)
        if unit.service:
            side.veterans[name] = unit.service
        else:  # the only one of its kind loses its number
            unit.service = side.veterans.get(name) or side.veterans.get(f"{name} 1")


def army_faults(
    system: AnySystem, battle: Battle[Any], side: Side[Any], tables: object
) -> list[str]:
    if not side.units:
        return []
    spent = points_spent(system, side, tables) if battle.points else 0
    over = [f"{spent} points is over the agreed limit of {battle.points}."]
    faults = (over if spent > battle.points else []) + system.army_faults(battle, side, tables)
    return [f"{side.name}: {fault}" for fault in faults]


def _enlist(side: Side[Any], units: Sequence[Unit]) -> None:
    """Give out ids, and numbers to tell namesakes apart."""
    taken = {fold(unit.name) for unit in side.units}
    # One more `Levy` joins the numbering of those already there. In a new list it keeps its name.
    numbered_already = {name.removesuffix(" 1") for name in taken if name.endswith(" 1")}
    wanted = Counter(fold(unit.name) for unit in units)
    for unit in units:
        name = fold(unit.name)
        if wanted[name] > 1 or name in taken or name in numbered_already:
            stem = clip(unit.name, MAX_NAME - len(f" {MAX_UNITS}"))
            numbered = (f"{stem} {n}" for n in range(1 + (name in taken), 3 * MAX_UNITS))
            unit.name = next(n for n in numbered if fold(n) not in taken and fold(n) not in wanted)
        taken.add(fold(unit.name))
        unit.id = f"{side.colour[0].upper()}{len(side.units) + 1}"
        side.units.append(unit)


@contextmanager
def correcting(game: AnyGame, only: Colour | None = None) -> Iterator[list[Outcome]]:
    """Tidy up after a change. The list then holds a warning for each army limit newly broken."""

    def faults() -> list[str]:
        sides = [game.battle.side(only)] if only else game.battle.sides
        return [
            f for side in sides for f in army_faults(game.system, game.battle, side, game.tables)
        ]

    before = faults()
    cautions: list[Outcome] = []
    yield cautions
    game.system.tidy(game.battle, game.tables)
    cautions += [Caution(fault) for fault in faults() if fault not in before]
