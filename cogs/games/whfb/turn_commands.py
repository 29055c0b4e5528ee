"""The `/whfb` commands that only a battle has a use for."""

from functools import partial

import discord
from discord import app_commands

from cogs.core import options
from cogs.core.answering import answered
from cogs.core.options import DICE
from cogs.games.whfb import suggestions
from cogs.games.whfb.buttons import WhfbButtons
from render.reply import Reply
from rules.games.whfb import reading, reading_moves
from rules.games.whfb.sequence import EndTurn
from rules.games.whfb.shooting import Volley
from rules.games.whfb.state import Standing


class WhfbTurnCommands(WhfbButtons):
    whfb = app_commands.Group(name="whfb", description="Warhammer Fantasy campaign battles")

    @whfb.command(description="Begin the turn sequence, with this side moving first")
    @app_commands.describe(side="red, blue or a side's name")
    @app_commands.autocomplete(side=options.sides)
    @answered()
    async def first(self, interaction: discord.Interaction, side: str) -> Reply:
        return await self.perform(interaction, partial(reading.first, side=side))

    @whfb.command(description="With no positions: declare all this turn's charges")
    @app_commands.rename(typed="list")
    @app_commands.describe(typed=f"Such as {reading_moves.CHARGES}", dice=DICE)
    @answered()
    async def charge(
        self, interaction: discord.Interaction, typed: str, dice: str | None = None
    ) -> Reply:
        return await self.perform(interaction, partial(reading_moves.charges, typed=typed), dice)

    @whfb.command(description="Answer a charge, or say how a unit will answer any that comes")
    @app_commands.describe(
        unit="Your unit, several with commas between, or all",
        reaction="shoot is to stand and shoot; ask takes back a standing reaction",
        standing="Keep to it from now on (yes if it is not being charged)",
        dice=DICE,
    )
    @app_commands.autocomplete(unit=suggestions.own_units)
    @answered()
    async def react(
        self,
        interaction: discord.Interaction,
        unit: str,
        reaction: Standing,
        standing: bool | None = None,
        dice: str | None = None,
    ) -> Reply:
        read = partial(reading_moves.react, typed=unit, reaction=reaction, standing=standing)
        return await self.perform(interaction, read, dice)

    @whfb.command(description="Have a character join a unit, to move and fight with it")
    @app_commands.describe(character="A single model of yours", unit="The unit that it joins")
    @app_commands.autocomplete(character=suggestions.characters, unit=suggestions.regiments)
    @answered()
    async def join(self, interaction: discord.Interaction, character: str, unit: str) -> Reply:
        return await self.perform(
            interaction, partial(reading_moves.join, character=character, unit=unit)
        )

    @whfb.command(description="Have a character leave its unit")
    @app_commands.describe(character="One that has joined a unit")
    @app_commands.autocomplete(character=suggestions.joined)
    @answered()
    async def leave(self, interaction: discord.Interaction, character: str) -> Reply:
        return await self.perform(interaction, partial(reading_moves.join, character=character))

    @whfb.command(description="On the table: every unit that can shoots at its nearest enemy")
    @app_commands.describe(dice=DICE)
    @answered()
    async def volley(self, interaction: discord.Interaction, dice: str | None = None) -> Reply:
        return await self.perform(interaction, Volley(), dice)

    @whfb.command(description="Fight a whole round: all the blows, the result and the break tests")
    @app_commands.describe(unit="A unit in one combat; every combat if left out", dice=DICE)
    @app_commands.autocomplete(unit=suggestions.own_units)
    @answered()
    async def fight(
        self, interaction: discord.Interaction, unit: str | None = None, dice: str | None = None
    ) -> Reply:
        return await self.perform(interaction, partial(reading.fight, unit=unit), dice)

    @whfb.command(name="no-pursuit", description="Stay put, instead of pursuing a broken enemy")
    @app_commands.describe(unit="The one that stays; all of yours if left out")
    @app_commands.autocomplete(unit=suggestions.own_units)
    @answered()
    async def no_pursuit(self, interaction: discord.Interaction, unit: str | None = None) -> Reply:
        return await self.perform(interaction, partial(reading.no_pursuit, unit=unit))

    @whfb.command(
        name="end-turn", description="Skip to the other side's turn, rolling whatever is due"
    )
    @app_commands.describe(dice=DICE)
    @answered()
    async def end_turn(self, interaction: discord.Interaction, dice: str | None = None) -> Reply:
        return await self.perform(interaction, EndTurn(), dice)
