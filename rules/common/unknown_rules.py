"""Asking once, before a unit's first roll, about any rule of its that the bot does not know."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy

from rules.armies.army import Unreadable
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection, forbid
from rules.engine.game import AnyGame
from rules.model.battle import Unit, Who
from rules.model.outcome import Outcome
from rules.model.refusal import Advice, Refusal
from rules.model.words import fold, listed, quoted


class UnknownRules(Refusal):
    """Raised before any die is rolled. The cogs answer it with a question about these units."""

    def __init__(self, units: Sequence[Unit]) -> None:
        cause = f"I do not know {listed(map(quoted, rules_to_ask_about(units)))}."
        super().__init__(cause, f"/unit set unit:{units[0].id} key:item")
        self.units = units


class RuleExplained(Outcome, frozen=True, tag="rule-explained"):
    rule: str
    meaning: str
    units: tuple[Who, ...]


def ask_about(units: Iterable[Unit]) -> None:
    """Stop and ask, if any of these units has a rule that the bot has yet to ask about."""
    if doubtful := {unit.id: unit for unit in units if unit.unknown_rules}:
        raise UnknownRules(list(doubtful.values()))


def rules_to_ask_about(units: Iterable[Unit]) -> list[str]:
    """Return the units' unknown rules, each once however it is capitalised."""
    first: dict[str, str] = {}
    for rule in (rule for unit in units for rule in unit.unknown_rules):
        first.setdefault(fold(rule), rule)
    return list(first.values())


def units_with(units: Iterable[Unit], rule: str) -> list[Unit]:
    return [unit for unit in units if fold(rule) in map(fold, unit.unknown_rules)]


class ExplainRules(Action, frozen=True, tag="explain-rules"):
    """Say what unknown rules do, for every unit that has them.

    Either side may, so that nobody waits a day for what is in the rulebook.
    """

    in_play = False

    meanings: dict[str, str]  # by the rule, as a list writes it

    def objections(self, game: AnyGame) -> Iterator[Objection]:
        for rule, typed in self.meanings.items():
            for unit in units_with(game.battle.units, rule)[:1]:
                try:
                    game.system.explain(deepcopy(unit), rule, typed)
                except Unreadable as fault:
                    cure = Advice("/rules special-rules, for the rules that I know")
                    yield forbid(f"For {quoted(rule)}: {fault}.", cure)

    def apply(self, game: AnyGame, dice: TableDice) -> list[Outcome]:
        outcomes: list[Outcome] = []
        for rule, typed in self.meanings.items():
            if units := units_with(game.battle.units, rule):
                meaning, *_ = [game.system.explain(unit, rule, typed) for unit in units]
                outcomes.append(RuleExplained(rule, meaning, tuple(unit.who for unit in units)))
        return outcomes
