"""The Nerve test."""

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
from rules.games.kow.charges import chargers_of, fall_back
from rules.games.kow.special_rules import Traits, with_typed
from rules.games.kow.state import KowBattle, KowGame, KowUnit, Nerve, NerveDue
from rules.games.kow.support import helpers, support_for
from rules.games.kow.tables import Tables
from rules.model.battle import Who
from rules.model.outcome import Found, Outcome

Verdict = Literal["Steady", "Wavering", "Routed"]
VERDICTS: tuple[Verdict, ...] = ("Steady", "Wavering", "Routed")
EXAMPLE = "/kow nerve nerve:13/15 damage:6"


class NerveTest(Struct, frozen=True):
    nerve: Nerve
    damage: int
    brutal: int = 0
    inspired: bool = False
    rallied: int = 0

    @property
    def values(self) -> Nerve:
        """Its Nerve, with what Rallying friends add."""
        waver, rout = self.nerve.waver, self.nerve.rout
        return Nerve(waver and waver + self.rallied, rout + self.rallied)


class NerveTested(Outcome, frozen=True, tag="kow.nerve"):
    who: Who | None
    test: NerveTest
    throws: tuple[Faces, ...]  # two, where a rout was re-rolled
    verdict: Verdict
    chance: Fraction
    regained: int
    fall_back: int  # the inches that its chargers go back
    could_be_inspired: bool
    regroups: bool = False  # whether its chargers may regroup, and the players must move them


class Inspired(Outcome, frozen=True, tag="kow.inspired"):
    who: Who
    inspired: bool


class Rallied(Outcome, frozen=True, tag="kow.rallied"):
    who: Who
    amount: int


def _throw(test: NerveTest, dice: Dice) -> tuple[Faces, Verdict]:
    faces = dice.roll("kow.nerve", 2)
    total, waver = sum(faces) + test.damage + test.brutal, test.values.waver
    if faces == (1, 1):
        return faces, "Steady"
    if total >= test.values.rout:
        return faces, "Routed"
    return faces, "Wavering" if waver and (total >= waver or faces == (6, 6)) else "Steady"


def _is_rerolled(test: NerveTest, verdict: Verdict) -> bool:
    return test.inspired and verdict == "Routed"


def roll_nerve(test: NerveTest, dice: Dice) -> tuple[tuple[Faces, ...], Verdict]:
    """Roll the test, and again if an inspired unit routs. Return each throw and the verdict."""
    first, verdict = _throw(test, dice)
    if not _is_rerolled(test, verdict):
        return (first,), verdict
    second, verdict = _throw(test, dice)
    return (first, second), verdict


@lru_cache(maxsize=1024)
def verdict_chances(test: NerveTest) -> Chances[Verdict]:
    # A throw at a time, which has far fewer branches than `roll_nerve` whole.
    once = chances_of(lambda dice: _throw(test, dice)[1])
    return once.then(lambda verdict: once if _is_rerolled(test, verdict) else certain(verdict))


def odds_of(title: str, chances: Chances[Verdict]) -> Odds:
    return Odds(title, tuple((verdict, chances.of(verdict)) for verdict in VERDICTS))


def take_test(
    who: Who | None, test: NerveTest, due: NerveDue, tables: Tables, dice: Dice
) -> NerveTested:
    """Roll the test and say what follows from it, without changing any unit."""
    throws, verdict = roll_nerve(test, dice)
    heals = verdict == "Steady" and due.iron_resolve
    rebuffs = verdict != "Routed" and due.charged
    return NerveTested(
        who,
        test,
        throws,
        verdict,
        verdict_chances(test).of(verdict),
        regained=min(test.damage, tables.iron_resolve) if heals else 0,
        fall_back=tables.fall_back if rebuffs else 0,
        could_be_inspired=False,
    )


def _odds_of_test(who: Who | None, test: NerveTest) -> Odds:
    title = f"Nerve{f' of {who}' if who else ''}: {test.values}, {test.damage} damage"
    return odds_of(title, verdict_chances(test))


class PlainNerve(Roll, frozen=True, tag="kow.plain-nerve"):
    """A test for troops that are on no roster."""

    who: Who | None
    test: NerveTest
    iron_resolve: bool = False

    def roll(self, tables: Tables, dice: TableDice) -> list[Outcome]:
        due = NerveDue(iron_resolve=self.iron_resolve)
        return [take_test(self.who, self.test, due, tables, dice)]

    def odds(self, tables: Tables) -> list[Outcome]:
        return [_odds_of_test(self.who, self.test)]


class RollNerve(Action, frozen=True, tag="kow.nerve"):
    """Test one unit. Whatever is None comes from the unit and the attacks on it."""

    unit: str
    nerve: Nerve | None = None
    damage: int | None = None
    inspired: bool | None = None
    rules: str | None = None
    rallied: int | None = None

    def involves(self, game: KowGame) -> list[KowUnit]:
        return [game.battle.unit(self.unit)]

    def lacks_numbers(self, game: KowGame) -> list[KowUnit | None]:
        unit = game.battle.unit(self.unit)
        typed = self.nerve or (unit.nerve_due and unit.nerve_due.nerve)
        return [unit] if lacking(unit, nerve=typed) else []

    def objections(self, game: KowGame) -> Iterator[Objection]:
        unit = game.battle.unit(self.unit)
        if not unit.nerve_due:
            yield Objection(f"{unit.who} has taken no new damage, so no test was due.")

    def apply(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        battle, unit = game.battle, game.battle.unit(self.unit)
        test, due, found = self._work_out(game)
        tested = take_test(unit.who, test, due, game.tables, dice.of(unit.id))
        unit.nerve_due, unit.damage = None, test.damage - tested.regained
        if tested.verdict == "Wavering":
            battle.suffer(unit, "wavering")
        elif tested.verdict == "Routed":
            unit.removed = True
            is_unmeasured = not game.board.holds(unit)
            in_doubt = is_unmeasured and due.inspired is None and not test.inspired
            tested = structs.replace(
                tested,
                could_be_inspired=in_doubt and bool(helpers(battle, unit, "inspires within")),
                regroups=is_unmeasured and due.charged,
            )
            for charger in chargers_of(game, unit):
                charger.may_regroup = charger.fought
        rebuffed = chargers_of(game, unit) if tested.fall_back else []
        return [tested, *found, *(fall_back(game, charger, unit) for charger in rebuffed)]

    def odds(self, game: KowGame) -> list[Outcome]:
        test, _, found = self._work_out(game)
        return [_odds_of_test(game.battle.unit(self.unit).who, test), *found]

    def _work_out(self, game: KowGame) -> tuple[NerveTest, NerveDue, list[Outcome]]:
        """Return the test, what the phase's attacks mean for it, and what the table shows."""
        unit = game.battle.unit(self.unit)
        traits, due = with_typed(unit.traits, self.rules), unit.nerve_due or NerveDue()
        inspired = due.inspired if self.inspired is None else self.inspired
        if inspired is None and self.rules and traits.has("inspires within"):
            inspired = True
        rallied = due.rallied if self.rallied is None else self.rallied
        support = support_for(game, unit).unless_told(inspired, rallied)
        iron_resolve = due.iron_resolve or traits.has("heals when steady")
        due = structs.replace(due, inspired=inspired, iron_resolve=iron_resolve)
        # Brutal is the attacker's rule, so the unit's own does not count.
        brutal = with_typed(Traits(), self.rules).highest("enemy nerve roll", game.tables)
        test = NerveTest(
            self.nerve or due.nerve or unit.nerve,
            unit.damage if self.damage is None else self.damage,
            max(due.brutal, brutal),
            support.inspired,
            support.rallied,
        )
        return test, due, list(map(Found, support.sources))


class RollNerveDue(Action, frozen=True, tag="kow.nerve-due"):
    """Test every unit that has been damaged since its last test, in id order."""

    inspired: bool | None = None

    def involves(self, game: KowGame) -> list[KowUnit]:
        return tests_due(game.battle)

    def lacks_numbers(self, game: KowGame) -> list[KowUnit | None]:
        return [unit for test in self._tests(game) for unit in test.lacks_numbers(game)]

    def objections(self, game: KowGame) -> Iterator[Objection]:
        if not tests_due(game.battle):
            yield forbid("No unit is waiting for a Nerve test.", EXAMPLE)

    def apply(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        return [outcome for test in self._tests(game) for outcome in test.apply(game, dice)]

    def odds(self, game: KowGame) -> list[Outcome]:
        return [outcome for test in self._tests(game) for outcome in test.odds(game)]

    def _tests(self, game: KowGame) -> list[RollNerve]:
        return [RollNerve(unit.id, inspired=self.inspired) for unit in tests_due(game.battle)]


class Inspire(Action, frozen=True, tag="kow.inspire"):
    """Say, ahead of its test, whether a unit is near an Inspiring friend."""

    unit: str
    inspired: bool | None = None  # None changes it to the other

    def objections(self, game: KowGame) -> Iterator[Objection]:
        unit = game.battle.unit(self.unit)
        if not unit.nerve_due:
            yield forbid(f"{unit.who} is not waiting for a Nerve test.", f"{EXAMPLE} inspired:True")

    def apply(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        unit = game.battle.unit(self.unit)
        due = unit.nerve_due
        assert due is not None
        due.inspired = not is_inspired(due, unit.traits) if self.inspired is None else self.inspired
        return [Inspired(unit.who, due.inspired)]


class Rally(Inspire, frozen=True, tag="kow.rally"):
    """Say, ahead of its test, what Rallying friends near a unit add to its Nerve."""

    amount: int | None = None  # None steps on to the next, and from the most back to 0

    def apply(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        unit = game.battle.unit(self.unit)
        due, most = unit.nerve_due, game.tables.most_rallying
        assert due is not None
        following = ((due.rallied or 0) + 1) % (most + 1)
        due.rallied = following if self.amount is None else min(most, self.amount)
        return [Rallied(unit.who, due.rallied)]


def tests_due(battle: KowBattle) -> list[KowUnit]:
    return [unit for unit in battle.units if unit.nerve_due and not unit.removed]


def is_inspired(due: NerveDue, traits: Traits) -> bool:
    return traits.has("inspires within") if due.inspired is None else due.inspired
