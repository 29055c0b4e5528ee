"""The `/battle` commands and the buttons that every system shares."""

from dataclasses import replace
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.battle import opponent as automatic
from cogs.battle import quick, seats, slow_play
from cogs.battle.forecast import Forecaster
from cogs.battle.looking_back import LookingBack
from cogs.battle.undo import undo
from cogs.core import commit, finding, options
from cogs.core.answering import answered
from cogs.core.cog import tap
from cogs.core.members import person_of
from cogs.core.options import DICE
from cogs.core.umpire import Umpire
from opponent.forecast import MOST_GAMES, USUAL_GAMES
from render import status
from render.reply import Reply
from rules.common import corrections, lifecycle
from rules.engine.codes import decode
from rules.model.fields import find_field


class BattleCog(LookingBack):
    battle = LookingBack.battle

    def __init__(self, umpire: Umpire) -> None:
        super().__init__(umpire)
        self._forecaster = Forecaster(umpire)

    @battle.command(description="Start a battle in this channel, with you as red")
    @app_commands.describe(
        system="The game to play",
        opponent="Who plays blue; leave out to run both sides",
        name="What to call the battle",
        points="The agreed limit for each army",
        scenario=finding.SCENARIO,
    )
    @app_commands.autocomplete(system=options.systems, scenario=finding.scenarios)
    @answered()
    async def start(
        self,
        interaction: discord.Interaction,
        system: str,
        opponent: discord.User | None = None,
        name: str | None = None,
        points: Range[int, 1, corrections.MAX_POINTS] | None = None,
        scenario: str | None = None,
    ) -> Reply:
        chosen = seats.find_system(self.umpire, system)
        rival = seats.rival_of(opponent)
        found = None
        if scenario:
            found = await finding.find_scenario(self.umpire, interaction.user.id, scenario)
        async with self.umpire.request(interaction) as request:
            return await seats.start(self.umpire, request, chosen, rival, name, points, found)

    @battle.command(name="quick", description="Play the bot now, on a table that is set")
    @app_commands.describe(
        system="The game; small One-Hour Wargames if left out",
        scenario=finding.SCENARIO,
        level="How well the bot plays; veteran if left out",
    )
    @app_commands.autocomplete(system=options.systems, scenario=finding.scenarios)
    @answered(slow=True)
    async def start_quickly(
        self,
        interaction: discord.Interaction,
        system: str | None = None,
        scenario: str | None = None,
        level: Literal["veteran", "novice", "random"] = "veteran",
    ) -> Reply:
        return await quick.start(self.umpire, interaction, system, scenario, level)

    @tap("quick", slow=True)
    async def on_quick(self, interaction: discord.Interaction) -> Reply:
        return await quick.start(self.umpire, interaction)

    @battle.command(description="Take the free side, or share one")
    @app_commands.describe(side="red, blue or a side's name; the free one if left out")
    @app_commands.autocomplete(side=options.sides)
    @answered()
    async def join(self, interaction: discord.Interaction, side: str | None = None) -> Reply:
        return await self.on_join(interaction, side)

    @tap("join")
    async def on_join(self, interaction: discord.Interaction, side: str | None) -> Reply:
        async with self.umpire.request(interaction) as request:
            return await seats.join(request, side)

    @battle.command(description="Give up your seat; the battle goes on")
    @app_commands.describe(player="Someone else to unseat (needs Manage Server)")
    @answered()
    async def leave(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> Reply:
        async with self.umpire.request(interaction) as request:
            return await seats.leave(request, person_of(player) if player else None)

    @battle.command(name="opponent", description="Hand a side to the bot, or take it back")
    @app_commands.describe(
        side="red, blue or a side's name",
        level="How well the bot plays; off takes the side back",
        style="How the veteran plays; diced in secret if left out",
    )
    @app_commands.autocomplete(side=options.sides)
    @answered()
    async def hand_over(
        self,
        interaction: discord.Interaction,
        side: str,
        level: automatic.Level,
        style: automatic.Style | None = None,
    ) -> Reply:
        async with self.umpire.request(interaction) as request:
            return await automatic.hand_over(request, side, level, style)

    @battle.command(description="See what the veteran would do for your side now, and why")
    @answered(private=True, slow=True)
    async def suggest(self, interaction: discord.Interaction) -> Reply:
        return await automatic.suggest(self.umpire, interaction)

    @battle.command(name="options", description="See this battle's options, or change one")
    @app_commands.describe(key="The option", value="Its new value")
    @app_commands.autocomplete(**options.keys_and_values(corrections.option_fields))
    @answered()
    async def set_option(
        self, interaction: discord.Interaction, key: str | None = None, value: str | None = None
    ) -> Reply:
        async with self.umpire.request(interaction) as request:
            if value is not None:
                read = partial(corrections.read_option, key=key, value=value)
                return await commit.carry_out(request, read)
            known = corrections.option_fields(request.opened.system, request.opened.tables)
            shown = [find_field(known, key)] if key else known
            return Reply(status.options(request.opened, shown), private=True)

    @battle.command(
        name="status", description="The turn, who is up, every unit and the next buttons"
    )
    @answered()
    async def show_status(self, interaction: discord.Interaction) -> Reply:
        return replace(await self.on_status(interaction), private=False)

    @tap("status", private=True)
    async def on_status(self, interaction: discord.Interaction) -> Reply:
        async with self.umpire.request(interaction) as request:
            return await request.show(status.status(request.opened), private=True, pictured=True)

    @battle.command(
        name="next", description="Take the next step of the turn, with any roll that is due"
    )
    @app_commands.describe(dice=DICE)
    @answered()
    async def next_step(self, interaction: discord.Interaction, dice: str | None = None) -> Reply:
        return await self.on_next(interaction, dice)

    @tap("next")
    async def on_next(self, interaction: discord.Interaction, dice: str | None = None) -> Reply:
        async with self.umpire.request(interaction) as request:
            return await commit.carry_out(request, lifecycle.read_next_step, dice=dice)

    @tap("do")
    async def on_do(self, interaction: discord.Interaction, code: str) -> Reply:
        return await self.perform(interaction, lambda asker: decode(code, asker.game.system))

    @battle.command(name="undo", description="Take back the last action, in the open")
    @app_commands.describe(
        steps="How many actions to take back",
        fresh_dice="Drop the undone dice, instead of reusing them for the same roll",
    )
    @answered()
    async def take_back(
        self,
        interaction: discord.Interaction,
        steps: Range[int, 1, 100] = 1,
        fresh_dice: bool = False,
    ) -> Reply:
        async with self.umpire.request(interaction) as request:
            return await undo(request, steps, fresh_dice)

    @tap("undo")
    async def on_undo(self, interaction: discord.Interaction) -> Reply:
        async with self.umpire.request(interaction) as request:
            return await undo(request)

    @battle.command(description="Each side's chance of winning from here")
    @app_commands.describe(
        games=f"The most to play in half a minute; {USUAL_GAMES} if left out",
        level="Who plays them; the best that is quick enough if left out",
    )
    @answered(private=True, slow=True)
    async def forecast(
        self,
        interaction: discord.Interaction,
        games: Range[int, 1, MOST_GAMES] | None = None,
        level: Literal["veteran", "novice"] | None = None,
    ) -> Reply:
        return await self._forecaster.forecast(interaction, games, level)

    @battle.command(description="Ping whoever is up, if they have kept you waiting")
    @answered()
    async def nudge(self, interaction: discord.Interaction) -> Reply:
        async with self.umpire.request(interaction) as request:
            return await slow_play.nudge(request)

    @battle.command(description="End the battle and keep it, or correct its result")
    @app_commands.describe(result="The winner, or a draw")
    @answered()
    async def end(
        self, interaction: discord.Interaction, result: lifecycle.Declared | None = None
    ) -> Reply:
        return await self.on_end(interaction, result)

    @tap("end")
    async def on_end(
        self, interaction: discord.Interaction, result: lifecycle.Declared | None
    ) -> Reply:
        async with self.umpire.request(interaction) as request:
            request.even_if_ended = result is not None
            ruling = request.gm and not request.own_sides
            request.respect_the_result()
            return await commit.carry_out(request, lifecycle.EndBattle(result, ruling))
