"""Which of this game's rolls count toward a side's luck."""

from collections.abc import Iterable

from rules.dice.luck import Trial, passing
from rules.games.kow.attack_dice import Rolled, Score
from rules.games.kow.combat import Attacked
from rules.games.kow.command_dice import Commanded, order_chances
from rules.games.kow.nerve import NerveTested, verdict_chances
from rules.games.kow.state import MAY_MOVE
from rules.games.kow.tables import Tables
from rules.model.battle import Who
from rules.model.outcome import by_outcome


def _commanded(test: Commanded, tables: Tables) -> Iterable[Trial]:
    chance = order_chances(test.test).where(lambda order: order in MAY_MOVE)
    return [passing("Command tests passed", test.who, chance, test.order in MAY_MOVE)]


def _nerve(test: NerveTested, tables: Tables) -> Iterable[Trial]:
    chance = verdict_chances(test.test).of("Steady")
    return [passing("Nerve tests steady", test.who, chance, test.verdict == "Steady")]


def _attacked(attacked: Attacked, tables: Tables) -> Iterable[Trial]:
    attack, struck = attacked.attack, attacked.struck
    return [
        *_step("Rolls to hit made", attacked.attacker, attack.hit, struck.hits),
        *_step("Rolls to damage made", attacked.attacker, attack.damage, struck.damage),
    ]


def _step(name: str, by: Who | None, score: Score, rolled: Rolled) -> list[Trial]:
    chance = (7 - min(score.needed, 6)) / 6 * (7 / 6 if score.rerolls_ones else 1)
    trial = Trial(name, by, (1 - chance, chance), rolled.successes, len(rolled.faces))
    return [trial] if rolled.faces else []


TRIALS = by_outcome(_commanded, _nerve, _attacked)
