"""`/unit`: corrections, logged like anything else."""

from collections.abc import Callable, Sequence
from functools import partial

import discord
from discord import app_commands

from cogs.core import options
from cogs.core.answering import answered
from cogs.core.cog import UmpireCog
from cogs.core.options import SIDE, Choices
from render.reply import Reply
from rules import roster
from rules.outcome import Outcome
from rules.scene import AnyScene
from rules.system import AnySystem

_UNIT = "Its id or name"


async def _units(interaction: discord.Interaction, typed: str) -> Choices:
    sitting = await options.live_sitting(interaction)
    gone = options.is_running(interaction, "restore")
    if sitting is None:
        return []
    return options.offer_own_units(interaction, sitting, typed, lambda unit: unit.removed == gone)


class UnitCog(UmpireCog):
    units = app_commands.Group(name="unit", description="Correct a unit in this battle")

    async def _correct(
        self,
        interaction: discord.Interaction,
        rule: Callable[[AnySystem, AnyScene], Sequence[Outcome]],
    ) -> Reply:
        async with self.umpire.visit(interaction) as visit:
            return await self.umpire.run(visit, partial(rule, visit.sitting.system))

    @units.command(name="set", description="Change a unit's damage, name or any other field")
    @app_commands.describe(
        unit=_UNIT,
        damage="Its total damage or hits",
        name="Its new name",
        key="Another of its fields",
        value="That field's new value",
    )
    @app_commands.autocomplete(unit=_units, **options.keys_and_values(roster.unit_fields))
    @answered()
    async def set_unit(
        self,
        interaction: discord.Interaction,
        unit: str,
        damage: app_commands.Range[int, 0, roster.MAX_DAMAGE] | None = None,
        name: str | None = None,
        key: str | None = None,
        value: str | None = None,
    ) -> Reply:
        rule = partial(roster.set_unit, typed=unit, damage=damage, name=name, key=key, value=value)
        return await self._correct(interaction, rule)

    @units.command(description="Add units to an army")
    @app_commands.describe(
        unit="Written as in an army list, such as 2 levy or Van: knights",
        side=SIDE,
        name="What to call it",
    )
    @app_commands.autocomplete(side=options.sides)
    @answered()
    async def add(
        self,
        interaction: discord.Interaction,
        unit: str,
        side: str | None = None,
        name: str | None = None,
    ) -> Reply:
        rule = partial(roster.add_units, typed=unit, side_name=side, name=name)
        return await self._correct(interaction, rule)

    @units.command(description="Take a unit off the table, as lost")
    @app_commands.describe(unit=_UNIT)
    @app_commands.autocomplete(unit=_units)
    @answered()
    async def remove(self, interaction: discord.Interaction, unit: str) -> Reply:
        return await self._correct(
            interaction, partial(roster.set_removed, typed=unit, removed=True)
        )

    @units.command(description="Put a lost unit back on the table")
    @app_commands.describe(unit=_UNIT)
    @app_commands.autocomplete(unit=_units)
    @answered()
    async def restore(self, interaction: discord.Interaction, unit: str) -> Reply:
        return await self._correct(
            interaction, partial(roster.set_removed, typed=unit, removed=False)
        )
