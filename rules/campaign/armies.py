"""Armies that carry over.

No roster is stored. Each is worked out from its player's last battle, so that it follows any
correction of that battle.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from rules.armies.army import ArmyList
from rules.campaign.state import Campaign, Fixture, Honour, Member
from rules.engine.game import AnyGame
from rules.model.battle import Service, Side, Unit
from rules.model.colours import COLOURS, Colour
from rules.model.lookup import find_unit
from rules.model.refusal import Refusal
from rules.model.shipped import DATA
from rules.model.words import clean_name, fold, quoted


class CarryOverTables(Struct, frozen=True, forbid_unknown_fields=True):
    recovers_on: int
    winners_bonus: int
    most_honours: int


@cache
def carry_over_tables() -> CarryOverTables:
    return msgspec.yaml.decode((DATA / "campaign.yaml").read_bytes(), type=CarryOverTables)


class Played(NamedTuple):
    fixture: Fixture
    game: AnyGame


@dataclass(frozen=True)
class Veteran:
    unit: Unit  # at full strength, with its id in the last battle
    service: Service
    face: int | None = None  # of its recovery roll, if it was lost
    returns: bool = True


@dataclass(frozen=True)
class Army:
    """A player's army as one battle left it or, if that is live, as it took the field."""

    played: Played
    colour: Colour
    veterans: list[Veteran]
    needs: int  # on a recovery die

    @property
    def side(self) -> Side[Any]:
        side: Side[Any] = self.played.game.battle.side(self.colour)
        return side

    @property
    def is_in_the_field(self) -> bool:
        return self.played.game.battle.result is None

    def to_muster(self) -> ArmyList[Any]:
        name = "" if fold(self.side.name) in COLOURS else self.side.name
        units = [veteran.unit for veteran in self.veterans if veteran.returns]
        return ArmyList(name, units, extra_points=self.side.extra_points)


def armies_of(campaign: Campaign, battles: Sequence[Played], member: Member) -> Iterator[Army]:
    """Yield the member's army after each of their battles, the newest first.

    After those come the armies of anyone whom they replaced. A battle that ended with no result
    counts for nothing.
    """
    own: list[tuple[Played, Colour]] = []
    inherited: list[tuple[Played, Colour]] = []
    for played in reversed(battles):
        fixture, battle = played.fixture, played.game.battle
        if battle.result and battle.result.kind == "unfinished":
            continue
        for side in (each for each in battle.sides if each.units and not each.is_lent):
            if campaign.heir_of(fixture, side.colour).id != member.id:
                continue
            is_their_own = fixture.player(side.colour) == member.id
            (own if is_their_own else inherited).append((played, side.colour))
    for played, colour in own + inherited:
        yield army_after(campaign, played, colour)


def army_after(campaign: Campaign, played: Played, colour: Colour) -> Army:
    tables, (fixture, game) = carry_over_tables(), played
    result = game.battle.result
    needs = tables.recovers_on - (tables.winners_bonus if result and result.winner == colour else 0)
    veterans = []
    for unit in game.battle.side(colour).units:
        before = unit.service or Service(f"{fixture.number} {colour} {fold(unit.name)}")
        honours = tuple(each.text for each in campaign.settings.honours if each.unit == before.key)
        service = Service(before.key, before.battles + bool(result), honours)
        fresh = game.system.as_mustered(unit)
        fresh.id, fresh.service = unit.id, service
        face = _recovery_die(fixture, unit) if result and unit.lost else None
        veterans.append(Veteran(fresh, service, face, face is None or face >= needs))
    return Army(played, colour, veterans, needs)


def _recovery_die(fixture: Fixture, unit: Unit) -> int:
    # Of `Random`'s methods, only `random` is promised to give the same in every version of Python.
    return 1 + int(6 * Random(f"{fixture.seed} {unit.id}").random())


def out_of_step(army: Army, later: Army) -> tuple[list[Unit], list[Unit]]:
    """Return the units that a later battle should not have, and those that it lacks."""
    fielded = {unit.service.key: unit for unit in later.side.units if unit.service}
    gone = [
        fielded[v.service.key] for v in army.veterans if not v.returns and v.service.key in fielded
    ]
    lacking = [v.unit for v in army.veterans if v.returns and v.service.key not in fielded]
    return gone, lacking if fielded else []


def honour(campaign: Campaign, army: Army, typed_unit: str, typed: str, *, remove: bool) -> Unit:
    """Give one of the army's units this honour, or take it away. Return the unit."""
    unit = find_unit([veteran.unit for veteran in army.veterans], typed_unit, [army.colour])
    service = next(veteran.service for veteran in army.veterans if veteran.unit is unit)
    text, honours = clean_name(typed, "honour:Held the ford"), campaign.settings.honours
    same = [each for each in honours if each.unit == service.key and fold(each.text) == fold(text)]
    if remove != bool(same):
        cause = f"{unit.name} {'has no' if remove else 'already has the'} honour {quoted(text)}."
        raise Refusal(cause, "/campaign army")
    if remove:
        honours.remove(same[0])
    elif len(service.honours) >= carry_over_tables().most_honours:
        raise Refusal(f"{unit.name} has as many honours as a unit may.", "remove:True")
    else:
        honours.append(Honour(service.key, text))
    return unit
