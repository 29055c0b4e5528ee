"""Command tests in a battle: who must test, who gives the order, and what the test leaves."""

from collections.abc import Iterator

from msgspec import structs

from rules.common.alternating import MUSTER, out_of_phase
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection
from rules.games.kow import command_dice
from rules.games.kow.command_dice import Blundered, CommandTest, Conditions
from rules.games.kow.state import KowBattle, KowGame, KowUnit
from rules.games.kow.vanguard import VANGUARD
from rules.model.battle import MAX_UNITS, Who
from rules.model.colours import Colour
from rules.model.outcome import Found, Outcome
from rules.model.words import fold
from rules.table import forced, sight

_OFFSETS = {"forward": 0, "right": 90, "back": 180, "left": 270}
_AS_IT_STANDS = Conditions()


class Exempt(Outcome, frozen=True, tag="kow.exempt"):
    who: Who
    reason: str


class RollCommand(Action, frozen=True, tag="kow.command"):
    """Test whether a unit obeys. On the table this measures, and a blunder moves the unit."""

    colour: Colour
    unit: str = ""  # empty for troops that are on no roster
    conditions: Conditions = _AS_IT_STANDS
    name: str = ""  # what the player calls such troops, if anything
    leader: Who | None = None  # None for the best one

    @classmethod
    def candidates(cls, game: KowGame, side: Colour) -> Iterator[Action]:
        """On the table a move rolls its own test, so there this is never offered."""
        battle = game.battle
        if (battle.active, battle.phase) == (side, "move") and not game.board.in_use:
            yield from (cls(side, who.id) for who in unordered(battle) if who.id)

    def sides(self, game: KowGame) -> tuple[Colour, ...]:
        return (self.colour,)

    def involves(self, game: KowGame) -> list[KowUnit]:
        return [game.battle.unit(self.unit)] if self.unit else []

    def objections(self, game: KowGame) -> Iterator[Objection]:
        battle, unit = game.battle, self._unit(game)
        if unit and exemption(game.battle, unit):
            return
        if battle.commanding == "book":
            yield Objection("This battle is under the book's rules, which have no command test.")
        if self.leader and self.leader.id and not battle.unit(self.leader.id).leader:
            yield Objection(f"{self.leader} is not a leader. /unit set key:leader makes it one.")
        if battle.phase != MUSTER:
            yield from out_of_phase(battle, self.colour, "move")
        if (unit and unit.order) or self._is_among_the_named(battle):
            yield _second_test(self.who(game))

    def apply(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        battle, unit = game.battle, self._unit(game)
        if unit and exemption(game.battle, unit):
            return [Exempt(unit.who, exemption(game.battle, unit))]
        if battle.phase == MUSTER:
            battle.begin(self.colour)
        command = battle.command(self.colour)
        command.tests += 1
        if self.name and not self._is_among_the_named(battle) and len(command.named) < MAX_UNITS:
            command.named.append(self.name)

        leader, conditions, found = self._work_out(game)
        own_dice = dice.of(self.unit or self.colour)
        tested = command_dice.take_test(self.who(game), leader, conditions, game.tables, own_dice)
        if leader is None and conditions.target is None and battle.side(self.colour).units:
            tested = structs.replace(tested, leaderless=True)
        if unit:
            unit.order = tested.order
            tested = structs.replace(tested, horde=unit.moves_as_a_horde, wavering=unit.wavering)
            tested = structs.replace(tested, on_table=game.board.holds(unit))
            if tested.blundered and tested.on_table:
                found.append(_blunder(game, unit, tested.blundered, tested.speed or 0))
        return [tested, *found, *command_dice.cautions(self.conditions)]

    def odds(self, game: KowGame) -> list[Outcome]:
        unit = self._unit(game)
        if unit and exemption(game.battle, unit):
            return [Exempt(unit.who, exemption(game.battle, unit))]
        _, _, found = self._work_out(game)
        return [command_dice.odds_of(self.who(game), self.test(game)), *found]

    def who(self, game: KowGame) -> Who | None:
        if unit := self._unit(game):
            return unit.who
        return Who("", self.name) if self.name else None

    def test(self, game: KowGame) -> CommandTest:
        _, conditions, _ = self._work_out(game)
        return command_dice.work_out(conditions, game.tables)

    def _unit(self, game: KowGame) -> KowUnit | None:
        return game.battle.unit(self.unit) if self.unit else None

    def _is_among_the_named(self, battle: KowBattle) -> bool:
        return bool(self.name) and fold(self.name) in map(fold, battle.command(self.colour).named)

    def _work_out(self, game: KowGame) -> tuple[Who | None, Conditions, list[Outcome]]:
        """Return who gives the order, the conditions filled in, and what the table shows."""
        unit, conditions = self._unit(game), self.conditions
        if conditions.erratic is None:
            own = unit.erratic if unit else None
            erratic = game.battle.command(self.colour).erratic if own is None else own
            conditions = structs.replace(conditions, erratic=erratic)
        if unit and not conditions.speed and "speed" not in unit.missing:
            conditions = structs.replace(conditions, speed=unit.speed)
        leaders = self._leaders(game)
        if conditions.target is not None or not leaders:
            return self.leader, conditions, []

        board = game.board
        views = [
            sight.look(board, each, unit) for each in leaders if unit and board.holds(each, unit)
        ]
        if not views:
            leader = max(leaders, key=lambda each: each.c_in_c)
            return leader.who, _under(leader, conditions), []

        def seen_from(view: sight.View) -> Conditions:
            return _under(game.battle.unit(view.who.id), conditions, view)

        def merit(view: sight.View) -> tuple[int, float]:
            return command_dice.work_out(seen_from(view), game.tables).target, -view.distance

        best = max(views, key=merit)
        return best.who, seen_from(best), [Found(f"{best.length} from {best.who}, {best.sight}")]

    def _leaders(self, game: KowGame) -> list[KowUnit]:
        """Return the units that might give the order."""
        if self.leader and self.leader.id:
            return [game.battle.unit(self.leader.id)]
        return [unit for unit in game.battle.side(self.colour).standing if unit.leader]


class RollCommands(Action, frozen=True, tag="kow.commands"):
    """Roll a list of command tests, one after another."""

    tests: tuple[RollCommand, ...]

    def sides(self, game: KowGame) -> tuple[Colour, ...]:
        return tuple(dict.fromkeys(test.colour for test in self.tests))

    def involves(self, game: KowGame) -> list[KowUnit]:
        return [unit for test in self.tests for unit in test.involves(game)]

    def objections(self, game: KowGame) -> Iterator[Objection]:
        listed = set()
        for test in self.tests:
            yield from test.objections(game)
            key = test.unit or fold(test.name)
            if key in listed:
                yield _second_test(test.who(game))
            listed.add(key)

    def apply(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        return [outcome for test in self.tests for outcome in test.apply(game, dice)]

    def odds(self, game: KowGame) -> list[Outcome]:
        return [outcome for test in self.tests for outcome in test.odds(game)]


def exemption(battle: KowBattle, unit: KowUnit) -> str:
    """Return why the unit moves without a test, or nothing if it must take one."""
    if battle.commanding == "book":
        return "under the book's rules"
    if battle.phase == VANGUARD:
        return "making a Vanguard move"
    if unit.leader:
        return "a leader"
    return "an individual" if unit.is_an_individual else ""


def unordered(battle: KowBattle) -> list[Who]:
    """Return the active side's units that have yet to test, or with no roster last turn's names."""
    side, command = battle.side(battle.active), battle.command(battle.active)
    if side.units:
        mobile = (unit for unit in side.standing if unit.may_have("speed"))
        return [unit.who for unit in mobile if unit.order is None and not exemption(battle, unit)]
    done = set(map(fold, command.named))
    return [Who("", name) for name in command.named_before if fold(name) not in done]


def _second_test(who: Who | None) -> Objection:
    return Objection(f"{who} has already tested this turn, and a unit tests only once.")


def _under(leader: KowUnit, conditions: Conditions, view: sight.View | None = None) -> Conditions:
    """Fill in what the player left unsaid from this leader's rank, and its view of the unit."""
    if conditions.c_in_c is None:
        conditions = structs.replace(conditions, c_in_c=leader.c_in_c)
    if view and conditions.distance is None:
        conditions = structs.replace(conditions, distance=view.distance)
    if view and conditions.in_sight is None:
        conditions = structs.replace(conditions, in_sight=not view.blockers)
    return conditions


def _blunder(game: KowGame, unit: KowUnit, blundered: Blundered, speed: int) -> Outcome:
    blunder, far = blundered.blunder, speed + blundered.extra
    bearing = (unit.facing or 0) + blunder.pivot + _OFFSETS[blunder.direction]
    return forced.drive(game.board, unit, "blunders", bearing, far, pivot=blunder.pivot)
