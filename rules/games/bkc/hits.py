"""Attack dice on one unit: hits, saves, and then suppression or falling back."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct, structs

from rules.armies.missing import lacking
from rules.dice.answers import Odds
from rules.dice.odds import Chances, certain, chances_of, sum_of
from rules.dice.pools import Rolled, Step, pool_chances, roll_pool
from rules.dice.sources import Dice, Faces
from rules.games.bkc.ground import fall_back
from rules.games.bkc.state import BkcBattle, BkcGame, BkcUnit, Target
from rules.games.bkc.tables import Cover, Tables
from rules.model.battle import Unit, Who
from rules.model.outcome import AttackMade, Outcome, attack_between
from rules.model.words import counted

MAX_ATTACKS = 100
NO_SAVE = 7
Verdict = Literal["Unharmed", "Hit", "Suppressed", "Falls back", "Knocked out"]
_COVERS: dict[Cover, str] = {
    "open": "in the open",
    "partial": "partial cover",
    "hard": "hard cover",
    "building": "in a building",
    "ruin": "in a ruin",
}


class Salvo(Struct, frozen=True):
    """Some attack dice, with every number that they are rolled against."""

    dice: int
    steps: tuple[Step, ...]
    hits_value: int | None
    taken: int
    suppressed: bool
    knocked_out_beyond: int

    def destroys(self, unsaved: int) -> bool:
        return self.hits_value is not None and self.taken + unsaved >= self.hits_value

    def score(self, face: int) -> int:
        """Return what one of the last dice adds: centimetres of falling back, or a suppression."""
        return face if self.suppressed else self.steps[0].passes(face)

    def verdict(self, unsaved: int, score: int) -> Verdict:
        if unsaved == 0:
            return "Unharmed"
        if self.destroys(unsaved) or (self.suppressed and score > self.knocked_out_beyond):
            return "Knocked out"
        if self.suppressed:
            return "Falls back"
        return "Suppressed" if score else "Hit"


class Fired(Outcome, frozen=True, tag="bkc.fire"):
    attackers: tuple[Who, ...]
    target: Who | None
    attack: Salvo
    rolled: tuple[Rolled, ...]
    last_dice: Faces
    verdict: Verdict
    chance: Fraction
    left: str = ""  # the building that it fell back out of
    fell_back: float | None = None  # how far it went, where the bot moved it on the table

    def attacks_made(self) -> list[AttackMade]:
        each = (
            attack_between(attacker, self.target, is_a_shot=True) for attacker in self.attackers
        )
        return [attack for attacks in each for attack in attacks]


def lacks_defence(unit: BkcUnit | None, said: Target) -> Unit | None:
    """Return the unit if neither its list nor the player has given its Hits and its save."""
    return lacking(unit, hits=said.hits, save=said.save)


def filled_in(said: Target, battle: BkcBattle, unit: BkcUnit) -> Target:
    """Return what the player said of a unit, with its own numbers for the rest."""
    return Target(
        said.cover or battle.cover_of(unit),
        said.save or unit.save,
        said.hits or unit.hits,
        unit.damage if said.taken is None else said.taken,
        unit.suppressed if said.suppressed is None else said.suppressed,
    )


def salvo_at(target: Target, dice: int, tables: Tables) -> Salvo:
    cover = target.cover or "open"
    steps = [Step("To hit", getattr(tables.to_hit, cover), _COVERS[cover])]
    if target.save and target.save < NO_SAVE:
        steps.append(Step("Save", target.save, saving=True))
    taken, suppressed = target.taken or 0, bool(target.suppressed)
    return Salvo(dice, tuple(steps), target.hits, taken, suppressed, tables.knocked_out_beyond)


def _last_dice(salvo: Salvo, count: int, dice: Dice) -> Faces:
    return dice.roll("bkc.fall-back" if salvo.suppressed else "bkc.suppress", count)


def verdict_chances(salvo: Salvo) -> Chances[Verdict]:
    one = chances_of(lambda dice: int(salvo.score(_last_dice(salvo, 1, dice)[0])))

    def after(unsaved: int) -> Chances[Verdict]:
        scores = certain(0) if salvo.destroys(unsaved) else sum_of(one, unsaved)
        return scores.map(lambda score: salvo.verdict(unsaved, score))

    return pool_chances(salvo.dice, salvo.steps).then(after)


def odds(salvo: Salvo, target: Who | None) -> Odds:
    chances = verdict_chances(salvo)
    verdicts: list[Verdict] = ["Unharmed"]
    verdicts += ["Falls back"] if salvo.suppressed else ["Hit", "Suppressed"]
    if salvo.hits_value or salvo.suppressed:  # otherwise there is no telling
        verdicts.append("Knocked out")
    title = counted(salvo.dice, "attack")
    if target:
        title += f" on {target}"
    return Odds(title, tuple((verdict, chances.of(verdict)) for verdict in verdicts))


def roll(salvo: Salvo, attackers: tuple[Who, ...], target: Who | None, dice: Dice) -> Fired:
    """Roll to hit, to save, and to suppress or fall back. Change no unit."""
    rolled = roll_pool("bkc", salvo.dice, salvo.steps, dice)
    unsaved = rolled[-1].left
    last = _last_dice(salvo, 0 if salvo.destroys(unsaved) else unsaved, dice)
    verdict = salvo.verdict(unsaved, sum(map(salvo.score, last)))
    chance = verdict_chances(salvo).of(verdict)
    return Fired(attackers, target, salvo, rolled, last, verdict, chance)


def suffer(
    game: BkcGame, unit: BkcUnit, fired: Fired, enemy: BkcUnit | None = None
) -> list[Outcome]:
    """Put the result on the unit. Return that result, and then any move that it forces."""
    unit.damage = fired.attack.taken + fired.rolled[-1].left
    unit.removed = fired.verdict == "Knocked out"
    unit.suppressed = fired.attack.suppressed or fired.verdict == "Suppressed"
    if fired.verdict != "Falls back":
        return [fired]
    building = game.battle.building_of(unit)
    driven, lodged = fall_back(game.board, unit, sum(fired.last_dice), enemy)
    if building and unit.building != building.number:
        fired = structs.replace(fired, left=building.name)
    if driven is None:
        return [fired]
    return [structs.replace(fired, fell_back=driven.distance), driven, *lodged]
