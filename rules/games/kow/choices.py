"""How an automatic player picks its spells and its regroups. No rule reads this."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rules.common.tactics import Assault
from rules.dice.odds import Chances, mean
from rules.dice.pools import Step, pool_chances
from rules.games.kow.attack_modifiers import Circumstances
from rules.games.kow.regrouping import Regroup
from rules.games.kow.shooting import targets_of
from rules.games.kow.special_rules import HARMFUL, effect_of
from rules.games.kow.spells import Cast
from rules.games.kow.state import KowGame, KowUnit
from rules.model.colours import Colour, enemy_of
from rules.table.board import pose_of
from rules.table.geometry import core
from rules.table.surroundings import Surroundings

if TYPE_CHECKING:
    from rules.games.kow.tactics import KowTactics

_HEALING = 0.8  # the share of a unit's worth that healing it from routed to unharmed would win back
_A_GUST = 0.02  # the share of an enemy's worth that it is to blow it back out of its charge
_AN_INCH = 0.003  # and of a friend's, to bring it an inch nearer to a fight that is far off
_FAR_OFF = 20  # inches


def best_spell(tactics: "KowTactics", side: Colour) -> Cast | None:
    """Return the spell that is worth most, if any is worth casting."""
    worths = {cast: _worth_of(tactics, cast) for cast in tactics.game.legal(side, Cast)}
    best = max(worths, key=worths.__getitem__, default=None)
    return best if best and worths[best] > 0 else None


def best_regroup(game: KowGame, side: Colour) -> Regroup | None:
    """Return a pivot toward the nearest enemy that could charge a unit from outside its front."""
    board = game.board
    for regroup in game.legal(side, Regroup):
        if regroup.enemy:
            unit, enemy = game.battle.unit(regroup.unit), game.battle.unit(regroup.enemy)
            ranked = [each for each in board.enemies(unit) if each.holds_ground]
            if ranked and ranked[0] is enemy:
                return regroup
    return None


def _worth_of(tactics: "KowTactics", cast: Cast) -> float:
    game, spell = tactics.game, cast.held(tactics.game)
    caster, target = tactics.unit(cast.attacker), tactics.unit(cast.target)
    effect, worth = effect_of(spell), tactics.worth(target)
    if effect in HARMFUL:
        return tactics.harm(caster, target, Circumstances(), spell)
    hits = pool_chances(spell.amount(game.tables), [Step("To hit", game.tables.spells_hit_on)])
    if effect == "casts healing":
        healed = mean(hits.map(lambda count: min(count, target.damage)))
        return _HEALING * worth * float(healed) / max(1, target.nerve.rout)
    if effect == "casts a blessing":
        before = _harm_to_come(tactics, target)
        with _blessed(target, spell.name):
            return float(1 - hits.of(0)) * (_harm_to_come(tactics, target) - before)
    if not game.board.holds(caster, target):
        return 0
    if effect == "casts a wind":
        return _A_GUST * worth if game.board.arc(target, pose_of(caster).at) == "front" else 0
    return _worth_of_a_surge(tactics, target, hits)


def _worth_of_a_surge(tactics: "KowTactics", unit: KowUnit, hits: Chances[int]) -> float:
    """Weigh the charge that a surge may bring, or else the ground that it gains."""
    board, most = tactics.game.board, max(hits.weights)
    base = core(pose_of(unit), board.base(unit).size)
    run, met = Surroundings(board, unit, most).first_met(base, base.east, base.north, most)
    enemy = met.unit if met else None
    if enemy is None or enemy.colour == unit.colour or not tactics.can_charge(unit):
        nearest = board.nearest_enemy(unit)
        is_far_off = nearest and board.faces(unit, nearest) and board.gap(unit, nearest) > _FAR_OFF
        return _AN_INCH * tactics.worth(unit) * min(run, float(mean(hits))) if is_far_off else 0
    losses = tactics.fight([Assault(unit.id, enemy.id, board.arc(enemy, pose_of(unit).at))])
    gain = losses[enemy.colour] - losses[unit.colour] / 2
    return float(hits.where(lambda inches: inches >= run)) * gain


def _harm_to_come(tactics: "KowTactics", unit: KowUnit) -> float:
    """Return what the unit's charge, or else its nearest shot, will cost the enemy this turn."""
    if unit.charge:
        together = [each for each in tactics.assaults() if each.target == unit.charge.target]
        return tactics.fight(together)[enemy_of(unit.colour)]
    target = next(targets_of(tactics.game, unit), None)
    return tactics.shot(unit, target, moved=False, cover=False) if target else 0


@contextmanager
def _blessed(unit: KowUnit, spell: str) -> Iterator[None]:
    """Put the spell on the unit for a moment, so that the rules' own odds can weigh it."""
    before, unit.blessings = unit.blessings, [*unit.blessings, spell]
    try:
        yield
    finally:
        unit.blessings = before
