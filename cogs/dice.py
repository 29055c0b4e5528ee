"""`/roll`."""

import discord
from discord import app_commands

import render.notation  # noqa: F401 - registers the wording
from cogs.core.answering import answered
from cogs.core.cog import UmpireCog
from cogs.core.options import DICE, ODDS
from render.reply import Reply
from rules.dice import TableDice
from rules.notation.roll import roll
from rules.scene import Scene


class DiceCog(UmpireCog):
    @app_commands.command(description="Roll dice: a sum, a pool with a target, or scatter")
    @app_commands.describe(
        expression="Such as 2d6+1, 10d6 4+ reroll 1s, 20d6 3+ 4+, 3d6kh2, d66 or scatter",
        label="What the roll is for",
        private="Show it only to me, and keep it out of the log",
        dice=DICE,
        odds=ODDS,
    )
    @answered()
    async def roll(
        self,
        interaction: discord.Interaction,
        expression: str,
        label: app_commands.Range[str, 1, 200] | None = None,
        private: bool = False,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        source = TableDice(None if odds else dice, self.umpire.rng)
        async with self.umpire.visit(interaction) as visit:
            return await self.umpire.run_aside(
                visit,
                Scene(None, source, odds_only=odds),
                lambda scene: roll(scene, expression, label),
                private=private,
                heavy=True,
            )
