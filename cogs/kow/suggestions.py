"""What autocomplete offers for `/kow`."""

import discord

from cogs.core import options
from cogs.core.options import Choices
from rules.kow.command import exemption, unordered
from rules.kow.state import KowBattle


async def to_order(interaction: discord.Interaction, typed: str) -> Choices:
    sitting = await options.live_sitting(interaction, "kow")
    if sitting is None or not isinstance(sitting.battle, KowBattle):
        return []
    battle = sitting.battle
    if not battle.side(battle.active).units:
        return options.offer(((who.name, who.name) for who in unordered(battle)), typed)
    return options.offer_own_units(
        interaction, sitting, typed, lambda u: not (u.removed or exemption(u))
    )


async def leaders(interaction: discord.Interaction, typed: str) -> Choices:
    sitting = await options.live_sitting(interaction, "kow")
    if sitting is None:
        return []
    return options.offer_own_units(
        interaction, sitting, typed, lambda u: u.leader and not u.removed
    )


async def attackers(interaction: discord.Interaction, typed: str) -> Choices:
    sitting = await options.live_sitting(interaction, "kow")
    if sitting is None:
        return []
    skill = "ranged" if options.is_running(interaction, "shoot") else "melee"
    return options.offer_own_units(
        interaction, sitting, typed, lambda u: getattr(u, skill) and not u.removed
    )


async def enemies(interaction: discord.Interaction, typed: str) -> Choices:
    sitting = await options.live_sitting(interaction, "kow")
    return options.offer_enemies(interaction, sitting, typed) if sitting else []


async def damaged(interaction: discord.Interaction, typed: str) -> Choices:
    sitting = await options.live_sitting(interaction, "kow")
    return (
        options.offer_units(sitting, typed, lambda u: u.damage and not u.removed) if sitting else []
    )
