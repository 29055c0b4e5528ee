"""The processor time and the size of the replay of a battle between novices."""

from random import Random
from time import process_time

import bot
from bench.crowds import army_of
from bench.games import yardstick
from cogs.battle.replay import draw
from opponent.simulation import Match, actions_of, new_game
from rules.dice.sources import TableDice
from rules.engine.game import AnyGame
from rules.engine.records import Entry
from rules.engine.system import AnySystem
from rules.model.colours import COLOURS
from rules.model.decoding import Text
from storage.codec import pack, to_json

TURNS = 10
CASES = (("ohw-small", 10), ("ohw-large", 10), ("kow", 10), ("bkc", 10), ("kow", 100))
UPLOAD_LIMIT = 10 * 2**20


def journal_of(system: AnySystem, units: int) -> tuple[AnyGame, list[Entry]]:
    """Play up to `TURNS` turns with so many units a side, and return the game and its entries."""
    army = system.read_army(Text(army_of(system, units)), system.shipped_tables)
    match = Match(
        system, dict.fromkeys(COLOURS, army), dict.fromkeys(COLOURS, "novice"), "standard"
    )
    game, rng = new_game(system), Random(1)
    entries: list[Entry] = []
    for action in actions_of(match, game, rng):
        if (turn := game.battle.turn) > TURNS:
            break
        outcomes = to_json(game.apply(action, TableDice(rng=rng)))
        entry = Entry(
            seq=0, author="", at=0, command="", turn=turn, throws=[], outcomes=outcomes, text=""
        )
        entry.snapshot = pack(game.battle)
        entries.append(entry)
    return game, entries


def main() -> None:
    plain, systems = yardstick(), {system.code: system for system in bot.SYSTEMS}
    print(f"The yardstick: {plain * 1000:.0f} ms")
    for code, units in CASES:
        game, entries = journal_of(systems[code], units)
        start = process_time()
        gif = draw(game, entries, bot.PRESENTERS[game.system.game].wordings, UPLOAD_LIMIT) or b""
        seconds = process_time() - start
        print(
            f"{code}, {2 * units} units, {entries[-1].turn} turns: {seconds:.1f} s,"
            f" {seconds / plain:.0f} yardsticks, {len(gif) / 2**20:.1f} MB"
        )


if __name__ == "__main__":
    main()
