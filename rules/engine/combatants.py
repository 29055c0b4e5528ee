"""Finding who acts and who is acted on, with or without a roster."""

from dataclasses import dataclass
from typing import Any, Generic, Literal

from rules.engine.asker import AnyAsker
from rules.model.battle import U, Who
from rules.model.colours import Colour, enemy_of
from rules.model.lookup import find_unit, is_unit_id, matching_units
from rules.model.refusal import Refusal
from rules.model.words import clean_name, fold


@dataclass(frozen=True)
class Combatant(Generic[U]):
    """A unit of the battle, a bare name, or nobody in particular."""

    who: Who | None = None
    unit: U | None = None

    @property
    def owner(self) -> str:
        """The id that its throws are put down to."""
        return self.unit.id if self.unit else ""


def label(typed: str) -> Who:
    return Who("", clean_name(typed, "Ironclad"))


def acting_side(asker: AnyAsker) -> Colour:
    side: Colour = asker.own_sides[0] if len(asker.own_sides) == 1 else asker.battle.side_to_act
    return side


def find_combatant(
    asker: AnyAsker,
    typed: str | None,
    role: Literal["actor", "target"],
    acting: Colour | None = None,
) -> Combatant[Any]:
    """Find the unit named, on the likelier side first. With no roster the name is only a label.

    `acting` is the side that acts, if that is known. Someone who only watches a battle is refused
    if they name one of its units.
    """
    if not typed:
        return Combatant()
    if not (asker.in_battle or _names_a_watched_unit(asker, typed)):
        return Combatant(label(typed))
    battle, colour = asker.battle, acting or acting_side(asker)
    side = battle.side(colour if role == "actor" else enemy_of(colour))
    if not side.units:
        names = {fold(name) for unit in battle.units for name in (unit.id, unit.name)}
        if (role == "actor" and acting) or fold(typed) not in names:
            return Combatant(label(typed))
    among = battle.units
    if role == "target" and acting and matching_units(side.units, typed):
        among = side.units
    unit = find_unit(among, typed, [side.colour], joined=True)
    return Combatant(unit.who, unit)


def _names_a_watched_unit(asker: AnyAsker, typed: str) -> bool:
    units = asker.watched.units if asker.watched else []
    return bool(units) and (is_unit_id(typed) or bool(matching_units(units, typed)))


def find_opponents(
    asker: AnyAsker, attacker: str | None, target: str | None
) -> tuple[Combatant[Any], Combatant[Any]]:
    first = find_combatant(asker, attacker, "actor")
    second = find_combatant(asker, target, "target", first.unit.colour if first.unit else None)
    if first.unit and second.unit and first.unit.colour == second.unit.colour:
        raise Refusal(f"{first.who} and {second.who} are on the same side.", "/battle status")
    return first, second
