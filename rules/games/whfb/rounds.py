"""A whole round of combat: both sides strike in order, and then come the result and the tests."""

from collections.abc import Iterator

from rules.common.alternating import out_of_phase
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection, forbid
from rules.games.whfb import contact
from rules.games.whfb.combat import round_of
from rules.games.whfb.contact import Combat
from rules.games.whfb.melee import Strike, yet_to_strike_for
from rules.games.whfb.state import COMBAT, WhfbGame, WhfbUnit
from rules.games.whfb.strikers import Striker
from rules.model.battle import Who
from rules.model.colours import Colour
from rules.model.outcome import Outcome


class RoundBegun(Outcome, frozen=True, tag="whfb.round"):
    red: tuple[Who, ...]
    blue: tuple[Who, ...]


class Fight(Action, frozen=True, tag="whfb.fight"):
    """Fight this turn's round of every combat, or of one. A player of either side may."""

    heavy = True

    unit: str = ""  # any in the one combat

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> Iterator[Action]:
        if game.battle.phase == COMBAT and (combats := contact.combats(game.board)):
            yield cls()
            if len(combats) > 1:
                yield from (cls(combat[0].id) for combat in combats)

    def combats(self, game: WhfbGame) -> list[Combat]:
        if not self.unit:
            return contact.combats(game.board)
        unit = game.battle.body_of(game.battle.unit(self.unit))
        return [combat] if (combat := contact.combat_of(game.board, unit)) else []

    def lacks_numbers(self, game: WhfbGame) -> list[WhfbUnit]:
        units = [unit for combat in self.combats(game) for unit in combat]
        return units + [each for unit in units for each in game.battle.characters_in(unit)]

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        if not self.combats(game):
            whose = f"{game.battle.unit(self.unit).who} is in no" if self.unit else "I know of no"
            yield forbid(f"{whose} combat that is waiting.", "/whfb melee attacker:R1 target:B1")
        if game.battle.counts_turns:
            yield from out_of_phase(game.battle, game.battle.active, COMBAT)

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        return [each for combat in self.combats(game) for each in _fight(game, combat, dice)]


def _fight(game: WhfbGame, combat: Combat, dice: TableDice) -> list[Outcome]:
    battle, board = game.battle, game.board
    red, blue = (tuple(u.who for u in combat if u.colour == side) for side in ("red", "blue"))
    outcomes: list[Outcome] = [RoundBegun(red, blue)]
    characters = [each for unit in combat for each in battle.characters_in(unit)]
    strikers = _in_order(game, combat) if battle.counts_turns else []
    for striker in strikers:
        body = battle.body_of(striker.unit)
        enemies = contact.targets(board, body)
        if striker.unit.lost or not enemies:
            continue
        strike = Strike(body.id, enemies[0].id)
        pool = strike.pool_of(game, striker, dice, is_first=True)
        if pool.count or striker.line is None:  # riderless mounts need no word
            outcomes += strike.strike_with(game, pool, dice)
    for striker in strikers:
        striker.unit.fought = True
    # A character whose unit has fallen round it fights on by itself.
    fighting = [*combat, *(each for each in characters if not each.removed and each not in combat)]
    return outcomes + round_of(game, fighting).roll(dice)


def _in_order(game: WhfbGame, combat: Combat) -> list[Striker]:
    """Return all in the combat who have yet to strike, in the order in which they do."""
    battle = game.battle

    def place(striker: Striker) -> tuple[bool, bool, int, bool, bool]:
        body = battle.body_of(striker.unit)
        return contact.place_in_order(game.board, body, striker.initiative, striker.strikes_last)

    present = (unit for unit in combat if not unit.removed)
    return sorted((each for unit in present for each in yet_to_strike_for(game, unit)), key=place)
