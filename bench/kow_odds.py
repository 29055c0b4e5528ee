"""The odds of a Kings of War attack against icepool's, and what they cost other channels."""

import asyncio
import platform
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from statistics import median
from time import perf_counter

import icepool

from rules.dice import odds
from rules.dice.answers import Odds
from rules.games.kow import nerve
from rules.games.kow.attacks import PlainAttack
from rules.games.kow.combat import Numbers
from rules.games.kow.state import Nerve
from rules.games.kow.system import KOW

ATTACKS, WAVER, ROUT, TAKEN = 75, 21, 23, 0
RUNS = 31


def our_odds(attacks: int = ATTACKS, rules: str = "elite, vicious") -> dict[str, Fraction]:
    # Cold, as for the first player to ask.
    nerve.verdict_chances.cache_clear()
    odds._throws.cache_clear()
    typed = Numbers(attacks, 4, 5, Nerve(WAVER, ROUT), TAKEN, inspired=True, rules=rules)
    verdicts = PlainAttack("melee", typed).odds(KOW.shipped_tables)[0]
    assert isinstance(verdicts, Odds)
    return dict(verdicts.rows)


def icepool_odds() -> dict[str, Fraction]:
    """Return the same odds by icepool's quick way: one attack, added up and capped."""
    die = icepool.Die(range(1, 7)).reroll([1], depth=1)
    damage = (ATTACKS @ ((die >= 4) @ (die >= 5))).clip(0, ROUT)
    two_dice = 2 @ icepool.d6

    def test(done: int) -> "icepool.Die[str] | str":
        def verdict(roll: int) -> str:
            total = roll + done + TAKEN
            if roll > 2 and total >= ROUT:
                return "Routed"
            return "Wavering" if roll == 12 or (roll > 2 and total >= WAVER) else "Steady"

        if done == 0:
            return "Steady"
        once = two_dice.map(verdict)
        return once.map(lambda first: once if first == "Routed" else first)

    result = damage.map(test)
    return {str(verdict): Fraction(result.probability(verdict)) for verdict in result.outcomes()}


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


async def longest_pause(work: Callable[[], object]) -> tuple[float, float]:
    """Return how long the work takes on its thread, and the event loop's longest wait."""
    task = asyncio.create_task(asyncio.to_thread(seconds, work))
    longest = 0.0
    while not task.done():
        start = perf_counter()
        await asyncio.sleep(0)
        longest = max(longest, perf_counter() - start)
    return await task, longest


def main() -> None:
    assert our_odds() == icepool_odds()
    pairs = [(seconds(our_odds), seconds(icepool_odds)) for _ in range(RUNS)]
    ours, theirs = (median(times) for times in zip(*pairs, strict=True))
    print(f"Python {platform.python_version()} on {platform.machine()}; medians of {RUNS} runs")
    print(
        f"{ATTACKS} attacks, Elite, Vicious, Inspiring: {ours * 1000:.1f} ms,"
        f" icepool {theirs * 1000:.1f} ms, ratio {ours / theirs:.2f}"
    )
    for blast in ("D6+1", "2D6"):
        rules = f"elite, vicious, blast {blast}"
        took, pause = asyncio.run(longest_pause(partial(our_odds, 200, rules)))
        print(
            f"200 attacks, {rules}: {took * 1000:.0f} ms,"
            f" longest pause of the event loop {pause * 1000:.0f} ms"
        )


if __name__ == "__main__":
    main()
