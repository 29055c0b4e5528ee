"""Whether a battle that came from outside could have come from play."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from rules.armies.army import Unreadable
from rules.common import corrections
from rules.engine.rulebook import Rulebook
from rules.engine.system import AnySystem
from rules.model.battle import MAX_CLASHES, MAX_UNITS, Battle, Clash, Trail, Unit
from rules.model.colours import COLOURS
from rules.model.fields import Field
from rules.model.refusal import Refusal
from rules.model.words import MAX_NAME, one_line, quoted
from rules.terrain.ground import MAX_PIECES, scale_of

_LONGEST_TEXT = 2000
_LONGEST_LIST = 1000
_LARGEST = 2**32
_FURTHEST = 1000
_LAST_TURN = 9999


def _parts(value: object) -> Iterator[object]:
    yield value
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _parts(part)


def _check_sizes(value: object) -> None:
    for part in _parts(msgspec.to_builtins(value)):
        if isinstance(part, str) and len(part) > _LONGEST_TEXT:
            raise Unreadable(f"{quoted(part)} is far too long")
        if isinstance(part, list | tuple | dict) and len(part) > _LONGEST_LIST:
            raise Unreadable("a list in it is far too long")
        most = _LARGEST if isinstance(part, int) else 10 * _FURTHEST
        if isinstance(part, int | float) and abs(part) > most:
            raise Unreadable(f"{part:g} is out of all range")


def _check_numbers(owner: object, known: list[Field], whose: str) -> None:
    """Reject any number in these fields that a player could not have set."""
    for field in known:
        shown = field.show(owner)
        if re.fullmatch("-?[0-9]+", shown) and shown != "0" and not field.key.endswith("name"):
            try:
                field.parse(shown)
            except Refusal as refusal:
                raise Unreadable(f"{whose}: {refusal.cause.rstrip('.')}") from None


def _check_name(name: str, *, needed: bool = True) -> None:
    if name != one_line(name) or len(name) > MAX_NAME or (needed and not name):
        raise Unreadable(
            f"{quoted(name)} is no name: one takes 1 to {MAX_NAME} characters on one line"
        )


def _check_trail(trail: Trail, whose: str) -> None:
    on_the_table = all(abs(part) <= _FURTHEST for point in trail.path for part in point)
    if not (trail.path and on_the_table and trail.spent >= 0):
        raise Unreadable(
            f"the trail of {whose} needs a path on the table, and nothing less than 0 spent"
        )


def _check_clashes(clashes: list[Clash], ids: set[str]) -> None:
    if len(clashes) > MAX_CLASHES:
        raise Unreadable(f"it takes {MAX_CLASHES} recent clashes at most")
    for clash in clashes:
        for named in (clash.attacker, clash.target):
            if named is not None and named not in ids:
                raise Unreadable(f"a clash speaks of {quoted(named)}, and there is no such unit")
        is_a_barrage = clash.kind == "shot" and clash.target is None
        if not (is_a_barrage or (clash.attacker and clash.start and clash.target)):
            raise Unreadable("a clash needs its attacker, where that stood, and its target")


def _check_the_scenario(battle: Battle[Any], system: AnySystem) -> None:
    scenario, card = battle.scenario, battle.progress.card
    if card and card.unit is not None and all(unit.id != card.unit for unit in battle.units):
        raise Unreadable(
            f"its chance card speaks of {quoted(card.unit)}, and there is no such unit"
        )
    if scenario is None:
        if any(unit.away not in (None, "joined") for unit in battle.units):
            raise Unreadable("it has units in reserve or gone off the table, and no scenario")
        return
    forces = scenario.red, scenario.blue
    if (
        scenario.games != (system.code,)
        or scenario.terrain
        or any(f.army or f.roster for f in forces)
    ):
        raise Unreadable("its scenario has not been fitted to the battle")
    if min(scenario.table) < 1:
        raise Unreadable("its scenario has no table")
    for name in (scenario.name, *(objective.name for objective in scenario.objectives)):
        _check_name(name)
    for (west, south), (east, north) in (force.zone for force in forces if force.zone):
        if west >= east or south >= north:
            raise Unreadable("a zone of its scenario is inside out")


class ImportChecker:
    """Checks the battles in one export, and raises `Unreadable` at anything out of bounds.

    A log holds much the same battle many times over, so each part is checked only once.
    """

    def __init__(self, system: AnySystem, rulebook: Rulebook[Any]) -> None:
        self.system, self.rulebook = system, rulebook
        self._unit_fields = corrections.unit_fields(system, rulebook.game)
        self._option_fields = corrections.option_fields(system, rulebook.game)
        self._usual = system.new_battle(rulebook.game)  # which house rules may put out of range
        self._passed: set[bytes] = set()

    def _is_new(self, part: object) -> bool:
        before = len(self._passed)
        self._passed.add(msgspec.json.encode(part))
        return len(self._passed) > before

    def check_unit(self, unit: Unit) -> None:
        _check_sizes(unit)
        _check_name(unit.name)
        _check_name(unit.group, needed=False)
        _check_numbers(unit, self._unit_fields, unit.id)
        is_in_reserve = unit.away in ("reserve", "due")
        if (unit.away and not unit.removed) or is_in_reserve != bool(unit.reserve):
            raise Unreadable(f"{unit.id} is partly on the table and partly away from it")
        if (is_in_reserve or unit.away == "joined") and unit.x is not None:
            raise Unreadable(
                f"{unit.id} is in reserve or in another unit, and has a place on the table"
            )
        pose = unit.x, unit.y, unit.facing
        is_unplaced = all(part is None for part in pose)
        is_on_the_table = all(part is not None and 0 <= part <= _FURTHEST for part in pose)
        if not (is_unplaced or is_on_the_table):
            raise Unreadable(
                f"{unit.id} needs an x, a y and a facing on the table, or none of them"
            )
        if unit.trail and is_unplaced:
            raise Unreadable(f"{unit.id} has a trail, and no place on the table")
        if unit.trail:
            _check_trail(unit.trail, unit.id)
        self.system.points(unit, self.rulebook.game)

    def _check_ground(self, battle: Battle[Any]) -> None:
        terrain, layout = self.rulebook.terrain, battle.layout
        _check_sizes((battle.terrain, layout))
        if len(battle.terrain) > (MAX_PIECES if layout else 0):
            raise Unreadable(
                f"it takes {MAX_PIECES} pieces of terrain at most, and a layout for them"
            )
        if layout and not (0.05 <= layout.scale <= 1 and layout.region in ("", *terrain.regions)):
            raise Unreadable("its table has an unknown region or scale")
        if layout:
            scale_of(layout.table, terrain)
        for piece in [*battle.terrain, *(layout.lost if layout else ())]:
            if piece.kind not in terrain.kinds:
                raise Unreadable(f"{quoted(piece.kind)} is no kind of terrain")
            reach = max((abs(part) for point in piece.points for part in point), default=0)
            if piece.x is not None and (
                piece.y is None or len(piece.points) < 3 or not 0 < reach <= _FURTHEST / 2
            ):
                raise Unreadable(f"piece {piece.number} has no usable outline")

    def check(self, battle: Battle[Any]) -> None:
        if not 1 <= battle.turn <= _LAST_TURN:
            raise Unreadable(f"the turn takes 1 to {_LAST_TURN}, not {battle.turn}")
        _check_name(battle.name, needed=False)
        changed = [f for f in self._option_fields if f.show(battle) != f.show(self._usual)]
        _check_numbers(battle, changed, "its options")
        for colour, side in zip(COLOURS, battle.sides, strict=True):
            _check_name(side.name)
            ids = [f"{colour[0].upper()}{n}" for n in range(1, min(len(side.units), MAX_UNITS) + 1)]
            if side.colour != colour or [unit.id for unit in side.units] != ids:
                raise Unreadable(
                    f"{colour} takes up to {MAX_UNITS} units, with their ids in order from 1"
                )
        for unit in filter(self._is_new, battle.units):
            self.check_unit(unit)
        if self._is_new((battle.terrain, battle.layout)):
            self._check_ground(battle)
        _check_the_scenario(battle, self.system)
        _check_clashes(battle.clashes, {unit.id for unit in battle.units})
        rest = msgspec.structs.replace(battle, red=None, blue=None, terrain=[], layout=None)
        if self._is_new(rest):
            _check_sizes(rest)


def check_the_references(battle: Battle[Any]) -> None:
    """Raise `Unreadable` if the battle's state names a unit that it does not have."""
    ids = {unit.id for unit in battle.units}
    state = msgspec.structs.replace(battle, name="", red=None, blue=None, scenario=None)
    for part in _parts(msgspec.to_builtins(state)):
        if isinstance(part, str) and re.fullmatch("[RB][0-9]+", part) and part not in ids:
            raise Unreadable(f"it speaks of {part}, and has no such unit")
