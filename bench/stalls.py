"""The longest that any command holds the event loop, in battles of up to 100 units a side.

A referee plays each game through the real cogs: every button and menu of each prompt, and typed
commands. A stall is the processor time of one callback of the loop, SimCord's share included.
"""

import asyncio
import gc
import sys
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time, thread_time
from typing import Any
from unittest.mock import patch

import discord
import simcord

import bot
from bench.crowds import army_of
from cogs.core.umpire import Umpire
from rules.common.moving import free_to_move
from rules.engine.game import AnyGame
from rules.engine.system import AnySystem
from rules.model.colours import COLOURS

STEPS = 18
# Units a side, and whether they have positions. The smaller are the most that stay on the loop.
BATTLES = ((100, True), (100, False), (30, True), (30, False))
_NEVER = ("Undo", "Join")
_TYPED: dict[str, dict[str, Any]] = {
    "roll": {"expression": "2d6"},
    "battle status": {},
    "table show": {},
    "table measure": {"unit": "R50", "target": "B50"},
    "table move": {"orders": "all 3", "preview": True},
    "army show": {},
    "battle log": {},
    "battle export": {},
    "battle report": {},
    "battle recap": {},
}


@contextmanager
def timing_callbacks(times: list[float]) -> Iterator[None]:
    run = asyncio.Handle._run

    def timed(handle: asyncio.Handle) -> None:
        start = thread_time()
        run(handle)
        times.append(thread_time() - start)

    with patch.object(asyncio.Handle, "_run", timed):
        yield


def orders_to_close(game: AnyGame) -> str:
    """Write an order for each unit that may move: a charge if it is near, or else an advance."""
    board, orders = game.board, []
    for unit in [unit for side in COLOURS for unit in free_to_move(game, side)]:
        if enemy := board.nearest_enemy(unit):
            verb = "charge" if board.gap(unit, enemy) < 5 else "toward"
            orders.append(f"{unit.id} {verb} {enemy.id}")
    return ";".join(orders)


class Referee:
    def __init__(self, env: simcord.Env, umpire: Umpire) -> None:
        guild = env.create_guild()
        role = guild.create_role("GMs", permissions=discord.Permissions(manage_guild=True))
        self.umpire, self.channel = umpire, guild.create_text_channel("table")
        self.actor = guild.add_member(env.create_user("Referee"), roles=[role])
        self.stalls: dict[str, float] = {}
        self.costs: dict[str, float] = {}  # on every thread
        self.prompt: Any = None

    async def do(self, name: str, interaction: Awaitable[Any]) -> Any:
        """Time an interaction, and return the last message that answered it."""
        times: list[float] = []
        start = process_time()
        with timing_callbacks(times):
            result = await interaction
        self.costs[name] = max(self.costs.get(name, 0), process_time() - start)
        self.stalls[name] = max([self.stalls.get(name, 0), *times])
        messages = [each for each in (result.response, *result.followups) if each]
        if messages and not messages[-1].ephemeral and messages[-1].components:
            self.prompt = messages[-1]
        return messages[-1] if messages else None

    async def type(self, command: str, **options: Any) -> None:
        await self.do(f"/{command}", self.actor.slash(self.channel, command, **options))

    async def tap(self, button: dict[str, Any]) -> None:
        """Tap a button, and take the first choice of up to two private menus that follow."""
        name = f"the {button['custom_id'].split(':')[4].partition('[')[0]} button"
        answer = await self.do(name, self.actor.click(self.prompt, custom_id=button["custom_id"]))
        for _ in range(2):
            menus = [each for each in controls_of(answer) if "options" in each]
            if not (menus and answer.ephemeral):
                return
            first = menus[0]["options"][: menus[0].get("min_values") or 1]
            values = [option["value"] for option in first]
            picking = self.actor.select(answer, values, custom_id=menus[0]["custom_id"])
            answer = await self.do(f"{name}'s menu", picking)

    async def game(self) -> AnyGame:
        (record,) = await self.umpire.journal.battles(self.channel.id, None, 1)
        return (await self.umpire.games.open(record)).game

    async def deploy(self) -> None:
        await self.type("terrain generate", region="plains")
        await self.type("table deploy")
        for unit in (await self.game()).battle.units:
            if unit.x is None:  # a small table has no room for them all
                await self.type("unit remove", unit=unit.id)

    async def take_a_step(self) -> None:
        """Try whatever asks a question, and then move the game on."""
        for button in (
            each for each in controls_of(self.prompt) if each.get("label", "").endswith("…")
        ):
            if button in controls_of(self.prompt):
                await self.tap(button)
        if orders := orders_to_close(await self.game()):
            await self.type("table move", orders=orders)
        buttons = [
            each
            for each in controls_of(self.prompt)
            if not each.get("label", "Undo").startswith(_NEVER)
        ]
        await self.tap(
            min(
                buttons,
                key=lambda each: (
                    not each["label"].startswith("Skip"),
                    each["label"].endswith("…"),
                    each["style"] != discord.ButtonStyle.success.value,
                ),
            )
        )


def controls_of(message: Any) -> list[dict[str, Any]]:
    return [each for row in (message.components if message else ()) for each in row["components"]]


async def play(system: AnySystem, units: int, on_a_table: bool, database: Path) -> Referee:
    async with (
        bot.open_bot(database) as client,
        simcord.run(client, settle_timeout=120) as env,
    ):
        client.umpire.rng = Random(1)
        referee = Referee(env, client.umpire)
        await referee.type("battle start", system=system.code)
        for colour in COLOURS:
            await referee.type("army set", side=colour, list=army_of(system, units))
        if on_a_table:
            await referee.deploy()
        for step in range(STEPS):
            await referee.take_a_step()
            for command, options in _TYPED.items():
                if step % 9 == 8 or command == "roll":
                    await referee.type(command, **options)
        await referee.type("battle undo")
        return referee


def longest(times: dict[str, float]) -> str:
    name = max(times, key=lambda name: times[name])
    return f"{times[name] * 1000:.0f} ms ({name})"


def main() -> None:
    """Play every system, or those named on the command line."""
    for system in (each for each in bot.SYSTEMS if each.code in (sys.argv[1:] or [each.code])):
        for units, on_a_table in BATTLES:
            gc.collect()
            gc.freeze()  # as the live bot does once it has started
            with TemporaryDirectory() as folder:
                referee = asyncio.run(play(system, units, on_a_table, Path(folder) / "umpire.db"))
            battle = f"{system.code}, {units} a side{' on a table' if on_a_table else ''}"
            stall, work = longest(referee.stalls), longest(referee.costs)
            print(f"{battle}: stall {stall}; most work {work}", flush=True)


if __name__ == "__main__":
    main()
