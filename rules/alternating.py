"""What games share where one side takes a whole turn and then the other, and points decide it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, Literal

from rules.battle import Battle, Result, Side, Team, U, Who
from rules.colours import Colour, enemy_of
from rules.lookup import find_unit, is_unit_id, matching_units
from rules.outcome import Odds, Outcome
from rules.refusal import Refusal
from rules.scene import AnyScene
from rules.words import clean_name, fold

MUSTER = "muster"
Facing = Literal["front", "flank", "rear"]


class AlternatingBattle(Battle[U], Generic[U], kw_only=True):
    phase: str = MUSTER
    first: Colour = "red"
    active: Colour = "red"

    @property
    def phase_name(self) -> str:
        return MUSTER if self.phase == MUSTER else f"{self.phase} phase"

    @property
    def up(self) -> tuple[Colour, ...]:
        return () if self.phase == MUSTER else (self.active,)

    def begin(self, first: Colour) -> None:
        self.first = self.active = first
        self.phase = "move"

    def announce(self, last_turn: bool = False) -> "PhaseBegun":
        return PhaseBegun(self.side(self.active).team, self.turn, self.phase_name, last_turn)


class PhaseBegun(Outcome, frozen=True, tag="phase"):
    team: Team
    turn: int
    phase: str
    last_turn: bool


def warn_unless_its_phase(scene: AnyScene, colour: Colour, phase: str) -> None:
    battle = scene.battle
    if (battle.active, battle.phase) != (colour, phase):
        whose = f" of {battle.side(battle.active).name}" * (battle.phase != MUSTER)
        scene.warn(f"Out of phase: the game is at the {battle.phase_name}{whose}.")


def begin_with(scene: AnyScene, first: Colour) -> None:
    battle = scene.battle
    if battle.phase != MUSTER:
        scene.require(battle.active)
        scene.warn(f"The battle had begun; turn {battle.turn} starts again with this side.")
    battle.begin(first)


def require_a_turn_under_way(scene: AnyScene) -> None:
    if scene.battle.phase == MUSTER:
        raise Refusal("No side's turn is under way.", "/battle next")
    scene.require(scene.battle.active)


@dataclass(frozen=True)
class Party(Generic[U]):
    """A unit of the battle, a bare name, or nobody in particular."""

    who: Who | None = None
    unit: U | None = None

    @property
    def owner(self) -> str:
        """Whose dice its throws are."""
        return self.unit.id if self.unit else ""


def label(typed: str) -> Who:
    return Who("", clean_name(typed, "Ironclad"))


def acting_side(scene: AnyScene) -> Colour:
    return scene.own_sides[0] if len(scene.own_sides) == 1 else scene.battle.active


def find_party(
    scene: AnyScene,
    typed: str | None,
    role: Literal["actor", "target"],
    actor: Colour | None = None,
) -> Party[Any]:
    """A name is looked for on the side that it is likeliest to be. With no roster it is a label."""
    if not typed:
        return Party()
    if not scene.in_battle:
        watched = scene.watched.units if scene.watched else []
        if not (watched and (is_unit_id(typed) or matching_units(watched, typed))):
            return Party(label(typed))
    battle, colour = scene.battle, actor or acting_side(scene)
    side = battle.side(colour if role == "actor" else enemy_of(colour))
    by_id_or_whole_name = (fold(name) for unit in battle.units for name in (unit.id, unit.name))
    certainly_that_side = role == "actor" and actor is not None
    if not side.units and (certainly_that_side or fold(typed) not in by_id_or_whole_name):
        return Party(label(typed))
    only_that_side = role == "target" and actor and matching_units(side.units, typed)
    unit = find_unit(side.units if only_that_side else battle.units, typed, [side.colour])
    return Party(unit.who, unit)


def find_opponents(
    scene: AnyScene, attacker: str | None, target: str | None
) -> tuple[Party[Any], Party[Any]]:
    first = find_party(scene, attacker, "actor")
    second = find_party(scene, target, "target", first.unit.colour if first.unit else None)
    if first.unit and second.unit and first.unit.colour == second.unit.colour:
        raise Refusal(f"{first.who} and {second.who} are on the same side.", "/battle status")
    return first, second


def attacking_side(attacker: Party[Any], target: Party[Any]) -> Colour | None:
    if attacker.unit:
        colour: Colour = attacker.unit.colour
        return colour
    return enemy_of(target.unit.colour) if target.unit else None


def last_turn_odds(first: int, chance_of_ending: Callable[[int], Fraction]) -> Odds:
    """From this turn on, until some turn is certain to be the last."""
    rows, going_on, turn = [], Fraction(1), first
    while going_on:
        chance = going_on * chance_of_ending(turn)
        rows.append((f"Turn {turn}", chance))
        going_on, turn = going_on - chance, turn + 1
    return Odds("Which turn will be the last", tuple(rows))


def result_on_points(
    battle: Battle[U], worth: Callable[[U], int], lost: Callable[[Side[U]], int], percent: int
) -> Result:
    sizes = [sum(map(worth, side.units)) for side in battle.sides]
    if not all(sizes):
        return Result(None, "unfinished", "There are no two armies with points to count.")
    size = battle.points or max(sizes)
    red, blue = lost(battle.blue), lost(battle.red)
    margin = -(-size * percent // 100)
    reason = (
        f"{battle.red.name} scored {red} points and {battle.blue.name} {blue}."
        f" A lead of {margin} wins ({percent}% of {size})."
    )
    if abs(red - blue) < max(1, margin):
        return Result(None, "draw", reason)
    return Result("red" if red > blue else "blue", "victory", reason)
