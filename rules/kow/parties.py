"""Who attacks and who is attacked: a unit of the battle, a bare name, or nobody in particular."""

from dataclasses import dataclass
from typing import Literal

from rules.battle import Colour, Who, enemy_of
from rules.kow.special_rules import Traits
from rules.kow.state import KowScene, KowUnit
from rules.lookup import find_unit, is_unit_id, matching_units
from rules.words import clean_name, fold


@dataclass(frozen=True)
class Party:
    who: Who | None = None
    unit: KowUnit | None = None

    @property
    def traits(self) -> Traits:
        return self.unit.traits if self.unit else Traits()


def label(typed: str) -> Who:
    return Who("", clean_name(typed, "Ironclad"))


def acting_side(scene: KowScene) -> Colour:
    return scene.own_sides[0] if len(scene.own_sides) == 1 else scene.battle.active


def find_party(
    scene: KowScene,
    typed: str | None,
    role: Literal["actor", "target"],
    actor: Colour | None = None,
) -> Party:
    """A name is looked for on the side that it is likeliest to be. With no roster it is a label."""
    if not typed:
        return Party()
    if not scene.in_battle:
        watched = scene.watched.units if scene.watched else []
        if not (watched and (is_unit_id(typed) or matching_units(watched, typed))):
            return Party(label(typed))
    battle, colour = scene.battle, actor or acting_side(scene)
    side = battle.side(colour if role == "actor" else enemy_of(colour))
    by_id_or_whole_name = (fold(name) for u in battle.units for name in (u.id, u.name))
    certainly_that_side = role == "actor" and actor is not None
    if not side.units and (certainly_that_side or fold(typed) not in by_id_or_whole_name):
        return Party(label(typed))
    only_that_side = role == "target" and actor and matching_units(side.units, typed)
    unit = find_unit(side.units if only_that_side else battle.units, typed, [side.colour])
    return Party(unit.who, unit)
