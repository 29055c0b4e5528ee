"""The turning point of a battle, and each side's best unit."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from render.history.score import points_of, running_score
from render.history.stretches import Stretch
from render.report.narration import named
from rules.engine.game import AnyGame
from rules.model.battle import Unit
from rules.model.colours import COLOURS, Colour, colour_of, enemy_of
from rules.model.words import counted

_AN_ATTACK = 0.1  # of a point of damage, so that a unit which only ran its enemy down has a share
_A_FAIR_SHARE = 0.25  # of all that was done to a unit, to be named in its loss


def turning_point(game: AnyGame, turns: Mapping[int, Stretch]) -> str:
    """Tell of the turn in which the winner took the lead for good, or else of the widest swing."""
    score, result = running_score(game), game.battle.result
    ahead = (result.winner if result else None) or max(COLOURS, key=score.lead)
    scores = {n: (running_score(t.before), running_score(t.after)) for n, t in turns.items()}
    swings = {n: after.lead(ahead) - before.lead(ahead) for n, (before, after) in scores.items()}
    overtakings = [n for n, (was, now) in scores.items() if was.lead(ahead) <= 0 < now.lead(ahead)]
    side, enemy = game.battle.side(ahead), enemy_of(ahead)
    if overtakings and result and result.winner and score.lead(ahead) > 0:
        number = overtakings[-1]
        text = f"{side.name} took the lead for good in turn {number}"
    elif any(swing > 0 for swing in swings.values()):
        number = max(swings, key=swings.__getitem__)
        text = f"The greatest swing to {side.name} came in turn {number}"
    else:
        return ""
    before, after = (f"{each.of[ahead]}–{each.of[enemy]}" for each in scores[number])
    text += f": {score.measure} went from {before} to {after}"
    if lost := [unit for unit in turns[number].lost if unit.colour == enemy]:
        text += f", as {game.battle.side(enemy).name} lost {named(lost)}"
    return f"{text}."


def best_units(game: AnyGame, steps: Sequence[Stretch]) -> dict[Colour, str]:
    """Tell of each side's unit with the greatest share, by points, in the enemy's losses.

    Between equals, it is the one that dealt the most damage.
    """
    units = {unit.id: unit for unit in game.battle.units}
    merit: defaultdict[str, float] = defaultdict(float)
    dealt: defaultdict[str, float] = defaultdict(float)
    victims: defaultdict[str, list[Unit]] = defaultdict(list)
    for target, by_attacker in _harm_done(steps).items():
        victim = units.get(target)
        for attacker, harm in by_attacker.items():
            share = harm / sum(by_attacker.values())
            dealt[attacker] += harm
            if victim and victim.lost:
                merit[attacker] += share * (points_of(game, victim) or 1)
                victims[attacker] += [victim] if share >= _A_FAIR_SHARE else []
    attacks = Counter(attack.attacker for step in steps for attack in step.attacks)
    told = {}
    for side in game.battle.sides:
        fighters = (unit for unit in side.units if unit.id in dealt)
        if best := max(fighters, key=lambda unit: (merit[unit.id], dealt[unit.id]), default=None):
            deeds = f"made {counted(attacks[best.id], 'attack')}"
            if victims[best.id]:
                deeds += f" and had a hand in the loss of {named(victims[best.id])}"
            told[side.colour] = f"{best.who} {deeds}{', but was lost' if best.lost else ''}."
    return told


def _harm_done(steps: Sequence[Stretch]) -> dict[str, defaultdict[str, float]]:
    """Return the damage that each enemy did to each unit. One action's is shared out evenly."""
    done: dict[str, defaultdict[str, float]] = {}
    for step in (each for each in steps if each.attacks):
        hostile = [a for a in step.attacks if colour_of(a.attacker) != colour_of(a.target)]
        sharing, harm = Counter(attack.target for attack in hostile), step.harm
        for attacker, target, _ in hostile:
            share = harm.get(target, 0) / sharing[target]
            done.setdefault(target, defaultdict(float))[attacker] += share + _AN_ATTACK
    return done
