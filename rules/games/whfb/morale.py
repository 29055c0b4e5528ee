"""Every test of Leadership, and what follows from failing it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from msgspec import Struct, structs

from rules.armies.missing import lacking
from rules.dice.answers import Odds
from rules.dice.odds import Chances, certain, chances_of
from rules.dice.sources import Dice, Faces, TableDice
from rules.engine.action import Action, Objection, Roll, forbid
from rules.engine.combatants import Combatant
from rules.games.whfb.casualties import shake_friends
from rules.games.whfb.flight import flee
from rules.games.whfb.leadership import leader_for
from rules.games.whfb.state import MOVE, Fighter, WhfbBattle, WhfbGame, WhfbUnit, fighter_of
from rules.games.whfb.tables import Tables
from rules.model.battle import Unit, Who
from rules.model.colours import Colour, colour_of
from rules.model.outcome import Outcome
from rules.table.board import Board

Kind = Literal["leadership", "panic", "rally", "break-test", "fear", "terror"]
VERDICTS: dict[Kind, tuple[str, str]] = {
    "leadership": ("Passes", "Fails"),
    "panic": ("Holds", "Panics"),
    "rally": ("Rallies", "Flees on"),
    "break-test": ("Holds", "Breaks"),
    "fear": ("Unafraid", "Afraid"),
    "terror": ("Unafraid", "Terrified"),
}


class Test(Struct, frozen=True):
    kind: Kind
    leadership: int
    modifier: int = 0
    lost_by: int = 0
    lent_by: str = ""  # whose Leadership it is, if not the unit's own
    cause: str = ""
    # For a break test.
    stubborn: bool = False
    outnumbered_by: str = ""  # an enemy that it fears, so that only a double 1 holds
    rerolled: bool = False  # if it fails

    @property
    def added(self) -> int:
        """What losing adds to its roll."""
        return 0 if self.stubborn else self.lost_by


class TooFewToRally(Outcome, frozen=True, tag="whfb.too-few"):
    who: Who
    models_left: int
    models: int


class Tested(Outcome, frozen=True, tag="whfb.test"):
    who: Who | None
    test: Test
    faces: Faces
    passed: bool
    chance: Fraction
    first_faces: Faces = ()  # that failed, where the battle standard gave a re-roll
    effect: str = ""  # of failing, where that is no flight


class PlainTest(Roll, frozen=True, tag="whfb.plain-test"):
    test: Test
    who: Who | None = None
    move: int | None = None

    def roll(self, tables: Tables, dice: TableDice) -> list[Outcome]:
        return take_test(Combatant(self.who), self.test, tables, dice, move=self.move)

    def odds(self, tables: Tables) -> list[Outcome]:
        return [odds_of(self.test, self.who)]


class TakeTest(Action, frozen=True, tag="whfb.test"):
    unit: str
    kind: Kind
    leadership: int | None = None  # None for the unit's own, as with `move`
    modifier: int = 0
    lost_by: int = 0
    move: int | None = None

    def sides(self, game: WhfbGame) -> tuple[Colour, ...]:
        return (colour_of(self.unit),)

    def lacks_numbers(self, game: WhfbGame) -> list[Unit | None]:
        unit = game.battle.unit(self.unit)
        if self.kind == "leadership":
            return [lacking(unit, leadership=self.leadership)]
        return [lacking(unit, leadership=self.leadership, move=self.move)]  # it may have to flee

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        unit = game.battle.unit(self.unit)
        if unit.fleeing != (self.kind == "rally"):
            yield Objection(f"{unit.who} is {'already' if unit.fleeing else 'not'} fleeing.")
        if self.kind == "panic" and unit.has("fearless"):
            yield Objection(f"{unit.who} is Immune to Psychology, and ignores panic.")
        elif self.kind == "panic" and unit.panic_tested and game.battle.counts_turns:
            yield Objection(f"{unit.who} has tested for panic in this phase.")
        elif self.kind == "rally" and _is_too_few(unit, game.tables):
            yield Objection(f"{unit.who} has too few models left to rally.")

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        fighter = game.battle.fighter(self.unit)
        return take_test(fighter, self.test(game), game.tables, dice, game.board, self.move)

    def odds(self, game: WhfbGame) -> list[Outcome]:
        return [odds_of(self.test(game), game.battle.unit(self.unit).who)]

    def test(self, game: WhfbGame) -> Test:
        if self.leadership:
            return Test(self.kind, self.leadership, self.modifier, self.lost_by)
        usual = usual_test(game.board, game.battle.unit(self.unit), self.kind)
        return structs.replace(usual, modifier=self.modifier, lost_by=self.lost_by)


class RallyAll(Action, frozen=True, tag="whfb.rally"):
    """Test each of a side's fleeing units that has not fled in this same turn."""

    colour: Colour
    modifier: int = 0

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> list[Action]:
        return [cls(side)] if (game.battle.active, game.battle.phase) == (side, MOVE) else []

    def sides(self, game: WhfbGame) -> tuple[Colour, ...]:
        return (self.colour,)

    def lacks_numbers(self, game: WhfbGame) -> list[WhfbUnit]:
        return due_to_rally(game.battle, self.colour)

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        if not due_to_rally(game.battle, self.colour):
            name = game.battle.side(self.colour).name
            yield forbid(f"{name} has no unit that is due to rally.", "/whfb rally leadership:7")

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        outcomes: list[Outcome] = []
        for unit in due_to_rally(game.battle, self.colour):
            if _is_too_few(unit, game.tables):
                outcomes.append(TooFewToRally(unit.who, unit.models_left, unit.models))
                outcomes += flee(fighter_of(unit), game.tables, dice, game.board)
            else:
                outcomes += TakeTest(unit.id, "rally", modifier=self.modifier).apply(game, dice)
        return outcomes

    def odds(self, game: WhfbGame) -> list[Outcome]:
        return [
            TooFewToRally(unit.who, unit.models_left, unit.models)
            if _is_too_few(unit, game.tables)
            else TakeTest(unit.id, "rally", modifier=self.modifier).odds(game)[0]
            for unit in due_to_rally(game.battle, self.colour)
        ]


def due_to_rally(battle: WhfbBattle, colour: Colour) -> list[WhfbUnit]:
    fleeing = [unit for unit in battle.side(colour).standing if unit.fleeing]
    if not battle.counts_turns:
        return fleeing  # no turn ever ends, so nothing says that it is too soon
    return [unit for unit in fleeing if unit.fled is None]


def _is_too_few(unit: WhfbUnit, tables: Tables) -> bool:
    return 100 * unit.models_left < tables.rally_percent * unit.models


def usual_test(board: Board, unit: WhfbUnit, kind: Kind, cause: str = "") -> Test:
    """Return a test on the best Leadership that the unit may use."""
    leader = leader_for(board, unit)
    lent_by = "" if leader is unit else str(leader.who)
    return Test(kind, leader.leadership, lent_by=lent_by, cause=cause)


def roll_test(fighter: Fighter, test: Test, dice: TableDice) -> Tested:
    """Roll the test, and note on the unit that it has been taken."""
    first, faces, passed = _roll_test(test, dice.of(fighter.owner))
    if unit := fighter.unit:
        unit.panic_tested |= test.kind == "panic"
        unit.has_faced_terror |= test.kind == "terror"
    return Tested(fighter.who, test, faces, passed, passing_chances(test).of(passed), first)


def take_test(
    fighter: Fighter,
    test: Test,
    tables: Tables,
    dice: TableDice,
    board: Board | None = None,
    move: int | None = None,
) -> list[Outcome]:
    """Roll the test, and the flight if it is failed and is not a plain Leadership test."""
    tested, unit = roll_test(fighter, test, dice), fighter.unit
    if unit and tested.passed and test.kind == "rally":
        unit.fleeing, unit.rallied = False, bool(board and board.battle.counts_turns)
    if tested.passed or test.kind == "leadership":
        return [tested]
    if unit and board and test.kind == "break-test":
        shake_friends(board, unit, "broke")
    return [tested, *flee(fighter, tables, dice, board, move)]


def odds_of(test: Test, who: Who | None) -> Odds:
    title = f"{test.kind.removesuffix('-test').capitalize()} test"
    if who:
        title += f" of {who}"
    chances, (passes, fails) = passing_chances(test), VERDICTS[test.kind]
    return Odds(title, ((passes, chances.of(True)), (fails, chances.of(False))))


def _throw(test: Test, dice: Dice) -> tuple[Faces, bool]:
    faces = dice.roll(f"whfb.{test.kind}", 2)
    if test.kind == "break-test" and faces == (1, 1):
        return faces, True
    is_low_enough = sum(faces) + test.added <= test.leadership + test.modifier
    return faces, is_low_enough and not test.outnumbered_by


def _roll_test(test: Test, dice: Dice) -> tuple[Faces, Faces, bool]:
    """Return any faces that failed and were re-rolled, the faces that count, and the verdict."""
    faces, passed = _throw(test, dice)
    if passed or not test.rerolled:
        return (), faces, passed
    return faces, *_throw(test, dice)


@lru_cache(maxsize=256)
def passing_chances(test: Test) -> Chances[bool]:
    # A throw at a time, which has far fewer branches than `_roll_test` whole.
    once = chances_of(lambda dice: _throw(test, dice)[1])
    return once.then(lambda passed: once if test.rerolled and not passed else certain(passed))
