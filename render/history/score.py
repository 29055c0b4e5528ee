"""How a battle stands at any moment, in a figure for each side."""

from typing import NamedTuple

from rules.common.scoring import holder, score_of
from rules.engine.game import AnyGame
from rules.model.battle import Unit
from rules.model.colours import COLOURS, Colour, enemy_of
from rules.model.points import Points, add_points


class RunningScore(NamedTuple):
    of: dict[Colour, Points]
    measure: str  # such as "points destroyed"

    def lead(self, colour: Colour) -> float:
        return self.of[colour] - self.of[enemy_of(colour)]


def running_score(game: AnyGame) -> RunningScore:
    """Return the scenario's score or, failing that, what each side has destroyed."""
    battle = game.battle
    if battle.scenario and battle.scenario.is_scored:
        return RunningScore({c: score_of(game, c).total for c in COLOURS}, "victory points")
    lost = {c: [u for u in battle.side(enemy_of(c)).units if u.lost] for c in COLOURS}
    if not any(points_of(game, unit) for unit in battle.units):
        return RunningScore({c: len(lost[c]) for c in COLOURS}, "units destroyed")
    points = {c: add_points(points_of(game, unit) for unit in lost[c]) for c in COLOURS}
    return RunningScore(points, "points destroyed")


def points_of(game: AnyGame, unit: Unit) -> Points:
    return game.system.points(unit, game.tables)


def places_taken(before: AnyGame, after: AnyGame, colour: Colour) -> list[str]:
    """Return the names of the objectives that the side holds now, and did not before."""
    scenario = after.battle.scenario
    objectives = scenario.objectives if scenario else ()
    return [o.name for o in objectives if holder(after, o) == colour != holder(before, o)]
