"""What a unit rolls for as its side's turn starts: Headstrong and Regeneration."""

from fractions import Fraction

from rules.dice.odds import chances_of
from rules.dice.pools import Rolled, Step, pool_chances, roll_pool
from rules.dice.sources import Dice, TableDice
from rules.games.kow.state import KowGame, KowUnit
from rules.model.battle import Who
from rules.model.colours import Colour
from rules.model.outcome import Outcome


class Headstrong(Outcome, frozen=True, tag="kow.headstrong"):
    who: Who
    face: int
    needed: int
    recovered: bool
    chance: Fraction


class Regenerated(Outcome, frozen=True, tag="kow.regenerated"):
    who: Who
    rolled: Rolled
    total: int  # its damage now
    chance: Fraction


def recover(game: KowGame, colour: Colour, dice: TableDice) -> list[Outcome]:
    """Roll for each of the side's units that may shake off wavering, or heal."""
    outcomes: list[Outcome] = []
    for unit in game.battle.side(colour).standing:
        if unit.wavering and (needed := unit.traits.highest("recovers on", game.tables)):
            outcomes.append(_test_headstrong(unit, needed, dice.of(unit.id)))
        if unit.damage and (needed := unit.traits.highest("regenerates on", game.tables)):
            outcomes.append(_regenerate(unit, needed, dice.of(unit.id)))
    return outcomes


def _test_headstrong(unit: KowUnit, needed: int, dice: Dice) -> Headstrong:
    def roll(source: Dice) -> tuple[int, bool]:
        (face,) = source.roll("kow.headstrong")
        return face, face >= needed

    face, recovered = roll(dice)
    if recovered:
        unit.wavering, unit.disordered = False, True
    chance = chances_of(lambda source: roll(source)[1]).of(recovered)
    return Headstrong(unit.who, face, needed, recovered, chance)


def _regenerate(unit: KowUnit, needed: int, dice: Dice) -> Regenerated:
    steps = [Step("Regeneration", needed)]
    (rolled,) = roll_pool("kow", unit.damage, steps, dice)
    chance = pool_chances(unit.damage, steps).of(rolled.left)
    unit.damage -= rolled.left
    return Regenerated(unit.who, rolled, unit.damage, chance)
