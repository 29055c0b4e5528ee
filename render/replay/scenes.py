"""Cutting a battle into scenes. In each, units move, then attacks land and the lost fade."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from math import dist

from render.history.score import RunningScore, running_score
from render.history.stretches import Stretch
from rules.engine.game import AnyGame
from rules.model.battle import Clash, Unit
from rules.model.colours import Colour, colour_of
from rules.model.terrain import Point
from rules.table.board import Symbol, pose_of
from rules.table.geometry import Pose, Size

MOST_SCENES = 48


@dataclass(frozen=True)
class Figure:
    """A unit as the replay draws it."""

    pose: Pose
    size: Size
    symbol: Symbol
    is_standing: bool


@dataclass(frozen=True)
class Scene:
    turn: int
    before: dict[str, Figure]  # by each unit's id
    after: dict[str, Figure]
    paths: dict[str, list[Point]]  # of those that move or turn
    clashes: list[Clash]
    score: RunningScore  # as it ends
    ending: AnyGame

    @property
    def fading(self) -> list[str]:
        """The units that leave the table in it."""
        standing = (unit for unit, figure in self.before.items() if figure.is_standing)
        return [u for u in standing if u not in self.after or not self.after[u].is_standing]

    @property
    def has_moves(self) -> bool:
        arrivals = (u for u, f in self.after.items() if f.is_standing and not self.stood(u))
        return bool(self.paths) or any(arrivals)

    @property
    def has_blows(self) -> bool:
        return bool(self.clashes or self.fading)

    @property
    def movers(self) -> set[Colour]:
        return set(map(colour_of, self.paths))

    def stood(self, unit: str) -> bool:
        return unit in self.before and self.before[unit].is_standing

    def then(self, later: "Scene") -> "Scene":
        paths = {
            u: self.paths.get(u, []) + later.paths.get(u, []) for u in self.paths | later.paths
        }
        clashes = self.clashes + later.clashes
        return replace(later, turn=self.turn, before=self.before, paths=paths, clashes=clashes)


def scenes_of(steps: Iterable[Stretch]) -> list[Scene]:
    """Return the scenes of the steps that were played on the table, `MOST_SCENES` at most."""
    scenes: list[Scene] = []
    for step in (each for each in steps if each.after.board.in_use):
        for scene in _scenes_of_a_step(step):
            if scenes and _is_one_scene(scenes[-1], scene):
                scenes[-1] = scenes[-1].then(scene)
            else:
                scenes.append(scene)
    while len(scenes) > MOST_SCENES:
        costs = [_cost_of_joining(*pair) for pair in pairwise(scenes)]
        at = costs.index(min(costs))
        scenes[at : at + 2] = [scenes[at].then(scenes[at + 1])]
    return scenes


def _is_one_scene(first: Scene, second: Scene) -> bool:
    """Whether the two can be shown as one, with nothing out of order."""
    if not (second.has_moves or second.has_blows):
        return True
    if first.turn != second.turn:
        return False
    return not second.has_moves or (not first.has_blows and first.movers >= second.movers)


def _cost_of_joining(first: Scene, second: Scene) -> tuple[bool, int]:
    """Put the quiet scenes of one turn together before the busy ones, or those of two turns."""
    events = sum(len(scene.paths) + len(scene.clashes) for scene in (first, second))
    return first.turn != second.turn, events


def _scenes_of_a_step(step: Stretch) -> Iterator[Scene]:
    before, after = _figures(step.before), _figures(step.after)
    paths = {
        now.id: _path(was, now)
        for was, now in step.pairs
        if now.id in before and now.id in after and before[now.id].pose != after[now.id].pose
    }
    scene = Scene(
        step.turn, before, after, paths, step.clashes, running_score(step.after), step.after
    )
    starts = {figure.pose.at for figure in before.values()}
    if paths and step.clashes and all(clash.end in starts for clash in step.clashes):
        # Its blows were struck before anyone fell back, fled or pursued.
        yield replace(scene, after=before, paths={}, score=running_score(step.before))
        yield replace(scene, clashes=[])
    else:
        yield scene


def _figures(game: AnyGame) -> dict[str, Figure]:
    figures = {}
    for unit in (each for each in game.battle.units if each.at):
        base = game.board.base(unit)
        figures[unit.id] = Figure(pose_of(unit), base.size, base.symbol, not unit.removed)
    return figures


def _path(was: Unit, now: Unit) -> list[Point]:
    """Return the way that the unit went: along its trail if that shows it, or else straight."""
    start, end = pose_of(was).at, pose_of(now).at
    trail = now.trail.path if now.trail else []
    joins = [index for index, point in enumerate(trail) if dist(point, start) < 0.01]
    if joins and dist(trail[-1], end) < 0.01:
        return [start, *trail[joins[-1] + 1 : -1], end]
    return [start, end]
