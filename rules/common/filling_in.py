"""Giving units the numbers that their list left out, in a battle and in a saved army."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from rules.armies.army import ArmyList, Unreadable
from rules.armies.missing import read_answer
from rules.common.roster import Listed, as_shown, correcting
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection, forbid
from rules.engine.asker import AnyAsker
from rules.engine.game import AnyGame
from rules.engine.system import AnySystem
from rules.model.battle import Side, Unit
from rules.model.lookup import find_units
from rules.model.outcome import Outcome
from rules.model.refusal import Refusal
from rules.model.words import quoted


class NumbersGiven(Outcome, frozen=True, tag="numbers-given"):
    units: tuple[Listed, ...]


def _is_like(unit: Unit, other: Unit) -> bool:
    """Whether one answer does for both, as for `Pikes 1` and `Pikes 2`."""
    return (unit.colour, unit.entry, unit.missing) == (other.colour, other.entry, other.missing)


def one_of_each(units: Sequence[Unit]) -> list[Unit]:
    """Return those that have numbers missing, less any that is like an earlier one."""
    found: list[Unit] = []
    for unit in units:
        if unit.missing and not any(_is_like(unit, earlier) for earlier in found):
            found.append(unit)
    return found


def find_incomplete(asker: AnyAsker, typed: str) -> list[Unit]:
    """Return those of the units named that have numbers missing, or refuse if none has."""
    units: list[Unit] = find_units(asker.battle.units, typed, asker.own_sides)
    if incomplete := [unit for unit in units if unit.missing]:
        return incomplete
    raise Refusal(f"{units[0].who} has all its numbers.", f"/unit set unit:{units[0].id}")


class GiveNumbers(Action, frozen=True, tag="give-numbers"):
    """Fill in each unit and its namesakes.

    Either side may, so that nobody waits a day for a number that is in the rulebook.
    """

    in_play = False

    answers: dict[str, str]  # by the unit's id

    def objections(self, game: AnyGame) -> Iterator[Objection]:
        for unit_id, typed in self.answers.items():
            unit = deepcopy(game.battle.unit(unit_id))
            question = game.system.question(unit)
            try:
                game.system.fill_in(unit, *read_answer(typed, question), game.tables)
            except Unreadable as fault:
                yield forbid(
                    f"I cannot use {quoted(typed)} for {question.subject}: {fault}.",
                    f"/unit numbers unit:{unit.id} numbers:{question.example}",
                )

    def apply(self, game: AnyGame, dice: TableDice) -> list[Outcome]:
        system = game.system
        filled: list[Unit] = []
        with correcting(game) as cautions:
            for unit_id, typed in self.answers.items():
                unit = game.battle.unit(unit_id)
                if not unit.missing:
                    continue  # a namesake's answer has served
                answer = read_answer(typed, system.question(unit))
                alike = [other for other in game.battle.units if _is_like(unit, other)]
                for each in alike:
                    system.fill_in(each, *answer, game.tables)
                filled += alike
        shown = tuple(as_shown(system, game.tables, unit) for unit in filled)
        return [NumbersGiven(shown), *cautions]


def read_numbers(asker: AnyAsker, answers: Mapping[str, str]) -> GiveNumbers:
    answered = {name: typed for name, typed in answers.items() if typed.strip()}
    if not answered:
        raise Refusal("That form had no numbers in it.", "/unit numbers")
    return GiveNumbers(
        {find_incomplete(asker, name)[0].id: text for name, text in answered.items()}
    )


def fill_in_saved(system: AnySystem, saved: ArmyList[Any], side: Side[Any]) -> bool:
    """If the saved army is the one that this side fields, copy to it the answers that it lacks.

    It is that army if most of its units stand in the same places under the same names.
    Return whether anything was copied.
    """
    pairs = enumerate(zip(saved.units, side.units, strict=False))
    same = [index for index, (kept, fielded) in pairs if kept.name == fielded.name]
    if 2 * len(same) <= max(len(saved.units), len(side.units)):
        return False
    gained = [index for index in same if _has_gained(saved.units[index], side.units[index])]
    for index in gained:
        saved.units[index] = system.as_mustered(side.units[index])
    return bool(gained)


def _has_gained(kept: Unit, fielded: Unit) -> bool:
    if {*fielded.unknown_rules} < {*kept.unknown_rules}:
        return True
    if not kept.missing or len(fielded.missing) > len(kept.missing):
        return False
    return fielded.missing != kept.missing or fielded.entry != kept.entry
