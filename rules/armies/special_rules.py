"""Special rules as entries in `data/special_rules/`, and reading them from a unit's own words.

An entry says what the rule changes, and when. A game's code never asks for a rule by name. It asks
what changes something, such as the roll to hit, given the facts of the moment, such as `melee`.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, Literal, Protocol, TypeVar

import msgspec
from msgspec import Struct

from rules.dice.amounts import Amount, read_amount
from rules.model.outcome import Modifier
from rules.model.shipped import DATA, Ruling
from rules.model.words import fold, listed, one_slip_from, squash

C = TypeVar("C", bound=str)  # the things that a game's rules can change
F = TypeVar("F", bound=str)  # the facts that they can depend on

_WRITTEN = re.compile(
    r"(?P<no>no )?(?P<name>(?:2 )?[a-z'! -]+?)[ :]*\(? ?\+?"
    r"(?P<value>(?:[0-9]|d[0-9]|(?<=\()).*?)? ?\)?"
)


class Effect(Struct, Generic[C, F], frozen=True, forbid_unknown_fields=True):
    changes: C
    when: tuple[F, ...] = ()  # all of these
    unless: tuple[F, ...] = ()  # any of these


class SpecialRule(Struct, Generic[C, F], frozen=True, forbid_unknown_fields=True):
    name: str
    origin: Literal["House", "Base", "Ours"]
    text: str  # follows its name in `/rules`, and may hold `{number}`
    effects: tuple[Effect[C, F], ...] = ()
    also: tuple[str, ...] = ()  # other ways to write its name
    includes: tuple[str, ...] = ()  # other rules that come with it
    gives: tuple[str, ...] = ()  # rules that a spell gives to its hits, or to a friend
    # What a list gives in brackets: a number, a score such as 5+, or dice. `any` is passed over.
    takes: Literal["", "number", "score", "dice", "any"] = ""
    usually: int | None = None  # if the list leaves that out
    most: int = 9
    # The rule's own figure, which a server may change; or the key of the tables that holds it.
    number: int | str | None = None

    def number_in(self, tables: "RuleNumbers") -> int:
        """Return the rule's own figure as these tables have it, or 1 if it has none."""
        if isinstance(self.number, str):
            return int(getattr(tables, self.number))
        return tables.special_rules.get(fold(self.name), self.number or 1)


class RuleNumbers(Protocol):
    """A game's tables, which hold the figure of each special rule that has one."""

    @property
    def special_rules(self) -> Mapping[str, int]: ...


@dataclass(frozen=True)
class Held(Generic[C, F]):
    """A rule as one unit has it."""

    rule: SpecialRule[C, F]
    value: Amount | None = None  # what its list gives in brackets
    only: str = ""  # a fact that its list limits it to, as in `Elite (melee)`
    name: str = ""  # its own, or that of the rule which it came with

    def amount(self, tables: RuleNumbers) -> int:
        """Return the number in its brackets, or else the rule's own figure."""
        return self.value.plus if self.value else self.rule.number_in(tables)


@dataclass(frozen=True)
class Traits(Generic[C, F]):
    """All the special rules of one unit."""

    held: tuple[Held[C, F], ...] = ()

    @cached_property
    def _effects(self) -> dict[C, list[tuple[Held[C, F], Effect[C, F]]]]:
        by_change: dict[C, list[tuple[Held[C, F], Effect[C, F]]]] = {}
        for held in self.held:
            for effect in held.rule.effects:
                by_change.setdefault(effect.changes, []).append((held, effect))
        return by_change

    def has(self, change: C, facts: Collection[F] = ()) -> bool:
        """Whether any rule makes this change, given these facts."""
        return change in self._effects and bool(self.making(change, facts))

    def making(self, change: C, facts: Collection[F] = ()) -> list[Held[C, F]]:
        """Return the rules that make this change, given these facts."""
        return [held for held, spoilers in self._due(change, facts) if not spoilers]

    def modifiers(
        self, change: C, tables: RuleNumbers, facts: Collection[F] = ()
    ) -> list[Modifier]:
        """Return how much each of those rules changes it, under the rule's name."""
        return [Modifier(held.name, held.amount(tables)) for held in self.making(change, facts)]

    def highest(self, change: C, tables: RuleNumbers, facts: Collection[F] = ()) -> int:
        """Return the greatest amount among those rules, or 0 if there is none."""
        return max((held.amount(tables) for held in self.making(change, facts)), default=0)

    def spoiled(self, change: C, facts: Collection[F]) -> list[str]:
        """Say of each rule that would have made this change why it does not."""
        due = self._due(change, facts)
        return [f"No {held.name}: {listed(spoilers)}" for held, spoilers in due if spoilers]

    def _due(self, change: C, facts: Collection[F]) -> Iterator[tuple[Held[C, F], list[F]]]:
        """Yield each rule whose moment this is, with any facts that spoil it."""
        for held, effect in self._effects.get(change, ()):
            if all(fact in facts for fact in effect.when) and (not held.only or held.only in facts):
                yield held, [fact for fact in effect.unless if fact in facts]


@dataclass(frozen=True)
class Written(Generic[C, F]):
    """A known rule's name, with what was written round it."""

    rule: SpecialRule[C, F]
    held: Held[C, F] | None  # None if it is taken away, or if its value cannot be read
    is_readable: bool = True


class Catalogue(Generic[C, F]):
    """The special rules of one game, by the topic of `/rules` that lists them."""

    def __init__(self, game: str, entry: Any, limits: Mapping[str, F] | None = None) -> None:
        """`entry` is the game's `SpecialRule` type. `limits` are words for a rule's brackets."""
        source = (DATA / "special_rules" / f"{game}.yaml").read_bytes()
        self.topics: dict[str, list[SpecialRule[C, F]]]
        self.topics = msgspec.yaml.decode(source, type=dict[str, list[entry]])
        self.rules = {rule.name: rule for rules in self.topics.values() for rule in rules}
        self._limits = limits or {}
        self._spellings = {
            squash(spelling): rule.name
            for rule in self.rules.values()
            for spelling in (rule.name, *rule.also)
        }

    def numbers(self) -> dict[str, int]:
        """Return the figures that go into the game's tables, where house rules can reach them."""
        rules = self.rules.values()
        return {fold(rule.name): rule.number for rule in rules if isinstance(rule.number, int)}

    def named(self, name: str, *, exactly: bool = False) -> SpecialRule[C, F] | None:
        """Return the rule of this name, in the singular or plural, or else one slip away."""
        text, spellings = squash(name), self._spellings
        found = spellings.get(text) or spellings.get(text.removesuffix("s"))
        if not (found or exactly):
            found = one_slip_from(name, spellings)
        return self.rules[found] if found else None

    def read(self, text: str, *, exactly: bool = False) -> Written[C, F] | None:
        """Read such as `Crushing Strength (2)`, `CS 2` or `no elite`. None is no known rule."""
        match = _WRITTEN.fullmatch(fold(text))
        rule = self.named(match["name"], exactly=exactly) if match else None
        if match is None or rule is None:
            return None
        value = match["value"] or ""
        if match["no"] or (value == "0" and rule.takes != "dice"):
            return Written(rule, None)
        held = self._with_value(rule, value)
        return Written(rule, held, is_readable=held is not None)

    def _with_value(self, rule: SpecialRule[C, F], value: str) -> Held[C, F] | None:
        held = Held(rule, name=rule.name)
        if rule.takes == "any" or not (rule.takes or value):
            return held
        if not rule.takes:
            only = self._limits.get(value.removesuffix(" only"))
            return replace(held, only=only) if only else None
        amount = read_amount(value.removesuffix("+") or str(rule.usually))
        if amount is None or not 1 <= amount.most <= rule.most:
            return None
        return replace(held, value=amount) if rule.takes == "dice" or not amount.dice else None

    def traits(self, held: Iterable[Held[C, F]]) -> Traits[C, F]:
        """Return these rules, with those that they include."""
        found = {each.rule.name: each for each in held}
        queue = list(found.values())
        for each in queue:
            for name in each.rule.includes:
                if name not in found:
                    found[name] = Held(self.rules[name], name=each.name)
                    queue.append(found[name])
        return Traits(tuple(found.values()))

    def rulings(self, topic: str, tables: RuleNumbers) -> list[Ruling]:
        """Return the entries under a topic of `/rules`, with their figures filled in."""
        return [
            Ruling(
                rule.origin, f"**{rule.name}** {rule.text.format(number=rule.number_in(tables))}"
            )
            for rule in self.topics.get(topic, ())
        ]
