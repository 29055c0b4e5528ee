"""What autocomplete offers for `/whfb`: the units with a legal attack, or else any."""

import discord

from cogs.core import options
from cogs.core.options import Choices

own_units = options.own_units_in("whfb")
enemies = options.enemies_in("whfb")
shooters = options.attackers_in("whfb", "shoot", own_units)
shot_at = options.targets_in("whfb", "shoot", enemies)
strikers = options.attackers_in("whfb", "melee", own_units)
struck = options.targets_in("whfb", "melee", enemies)
characters = options.own_units_in("whfb", lambda unit: unit.is_a_character)
regiments = options.own_units_in("whfb", lambda unit: unit.models > 1)


async def joined(interaction: discord.Interaction, typed: str) -> Choices:
    opened = await options.live_battle(interaction, "whfb")
    return options.offer_own_units(interaction, opened, typed, lambda u: u.joined) if opened else []
