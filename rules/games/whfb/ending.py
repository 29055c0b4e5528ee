"""The roll that may end the battle after a turn."""

from fractions import Fraction

from rules.common.alternating import last_turn_odds
from rules.dice.answers import Odds
from rules.dice.odds import Chances, chances_of
from rules.dice.sources import Dice, TableDice
from rules.engine.action import Roll
from rules.games.whfb.state import WhfbBattle
from rules.games.whfb.tables import Tables
from rules.model.outcome import Outcome


class EndChecked(Outcome, frozen=True, tag="whfb.end-check"):
    turn: int
    needed: int | None  # None before the first check, and at nightfall
    face: int | None
    ends: bool
    chance: Fraction | None


class PlainEndCheck(Roll, frozen=True, tag="whfb.plain-end-check"):
    turn: int

    def roll(self, tables: Tables, dice: TableDice) -> list[Outcome]:
        return [check(self.turn, tables, dice)]

    def odds(self, tables: Tables) -> list[Outcome]:
        now = _chances(self.turn, tables)
        rows = (("Battle ends", now.of(True)), ("Play on", now.of(False)))
        first = max(self.turn, tables.first_checked_turn)
        later = last_turn_odds(first, lambda turn: _chances(turn, tables).of(True))
        return [Odds(f"The end of turn {self.turn}", rows), later]


def check(turn: int, tables: Tables, dice: Dice) -> EndChecked:
    """Find out whether the battle ends with this turn, rolling if that turn takes a roll."""
    needed, face, ends = _roll(turn, tables, dice)
    chance = _chances(turn, tables).of(ends) if face else None
    return EndChecked(turn, needed, face, ends, chance)


def turn_to_check(battle: WhfbBattle | None, tables: Tables) -> int:
    return max(tables.first_checked_turn, battle.turn if battle else 0)


def _roll(turn: int, tables: Tables, dice: Dice) -> tuple[int | None, int | None, bool]:
    """Return the score needed, the face rolled and whether the battle ends."""
    index = turn - tables.first_checked_turn
    if not 0 <= index < len(tables.ends_on):
        return None, None, index >= 0
    (face,) = dice.roll("whfb.end-check")
    return tables.ends_on[index], face, face >= tables.ends_on[index]


def _chances(turn: int, tables: Tables) -> Chances[bool]:
    return chances_of(lambda dice: _roll(turn, tables, dice)[2])
