"""What a rule reports. Outcomes are stored, so a tag or field name never changes its meaning."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar, get_type_hints

import msgspec
from msgspec import Struct

from rules.model.battle import Who

R = TypeVar("R")


class AttackMade(NamedTuple):
    attacker: str  # both are ids
    target: str
    is_a_shot: bool


def attack_between(attacker: Who | None, target: Who | None, is_a_shot: bool) -> list[AttackMade]:
    """Return this one attack, or none if either party is on no roster."""
    if attacker and target and attacker.id and target.id:
        return [AttackMade(attacker.id, target.id, is_a_shot)]
    return []


class Outcome(Struct, frozen=True, tag_field="type"):
    """The base of everything that a rule reports. `render` words each kind."""

    def attacks_made(self) -> list[AttackMade]:
        """Return who attacked whom in it, for a battle's story. No rule reads this."""
        return []


class Modifier(Struct, frozen=True):
    reason: str
    amount: int


class Found(Outcome, frozen=True, tag="found"):
    """What the table showed for the outcome before this one, such as the range, in plain text."""

    text: str


class Caution(Outcome, frozen=True, tag="caution"):
    """A warning in plain text: the action went through, but the players should know this."""

    text: str


class JoinedUnitLost(Outcome, frozen=True, tag="joined-lost"):
    """A unit that was inside another is lost, most often because that one is."""

    who: Who


def by_outcome(*functions: Callable[..., R]) -> dict[type[Outcome], Callable[..., R]]:
    """Index functions by the type of outcome that each takes as its first argument."""
    return {next(iter(get_type_hints(function).values())): function for function in functions}


def _exact(kind: type, value: float) -> Fraction:
    if kind is not Fraction:
        raise NotImplementedError(kind)
    return Fraction(value)


def read_outcomes(stored: bytes, known: Iterable[type[Outcome]]) -> list[Outcome]:
    """Decode stored outcomes, passing over any whose kind is unknown or no longer fits."""
    kinds = {kind.__struct_config__.tag: kind for kind in known}
    outcomes = []
    for fields in msgspec.json.decode(stored, type=list[dict[str, Any]]):
        with suppress(KeyError, TypeError, msgspec.ValidationError):
            outcomes.append(msgspec.convert(fields, kinds[fields["type"]], dec_hook=_exact))
    return outcomes
