"""What autocomplete offers for `/kow`."""

import discord

from cogs.core import options
from cogs.core.labels import DETAIL
from cogs.core.options import Choices
from cogs.core.throttle import off_the_loop
from render.open_battle import OpenBattle
from rules.games.kow.command import exemption, unordered
from rules.games.kow.reading_spells import SPELL_NAMES
from rules.games.kow.spells import Cast
from rules.games.kow.state import KowBattle, KowUnit
from rules.model.lookup import matching_units
from rules.model.words import squash


async def to_order(interaction: discord.Interaction, typed: str) -> Choices:
    opened = await options.live_battle(interaction, "kow")
    if opened is None or not isinstance(opened.battle, KowBattle):
        return []
    battle = opened.battle
    waiting = unordered(battle)
    if not battle.side(battle.active).units:
        return options.offer(((who.name, who.name) for who in waiting), typed)
    untested = options.offer_own_units(interaction, opened, typed, lambda u: u.who in waiting)
    return untested or options.offer_own_units(
        interaction, opened, typed, lambda u: not (u.removed or exemption(battle, u))
    )


leaders = options.own_units_in("kow", lambda unit: unit.leader)
_enemies = options.enemies_in("kow")
_with_ranged = options.own_units_in(
    "kow", lambda unit: unit.may_have("ranged") or unit.traits.has("breathes")
)
_with_melee = options.own_units_in("kow", lambda unit: unit.may_have("melee"))
shooters = options.attackers_in("kow", "shoot", _with_ranged)
shot_at = options.targets_in("kow", "shoot", _enemies)
chargers = options.attackers_in("kow", "melee", _with_melee)
charged = options.targets_in("kow", "melee", _enemies)
casters = options.attackers_in("kow", "cast", options.own_units_in("kow", lambda unit: unit.spells))
regroupers = options.own_units_in("kow", lambda unit: unit.may_regroup or unit.x is None)


async def spells(interaction: discord.Interaction, typed: str) -> Choices:
    """Offer the spells of the caster already named, or else every spell."""
    opened = await options.live_battle(interaction, "kow")
    own = [held for unit in _named_casters(interaction, opened) for held in unit.spells]
    if own:
        return options.offer(((held.name, f"{held.name} ({held.value})") for held in own), typed)
    return options.offer(((name, name) for name in SPELL_NAMES), typed)


async def cast_at(interaction: discord.Interaction, typed: str) -> Choices:
    """Offer the legal targets of the caster and spell already named, or else any unit."""
    opened = await options.live_battle(interaction, "kow")
    if opened is None:
        return []
    named = {unit.id for unit in _named_casters(interaction, opened)}
    spell = squash(interaction.namespace.spell or "")
    casts = await off_the_loop(list, opened.game.legal(opened.battle.side_to_act, Cast))
    legal = {
        cast.target
        for cast in casts
        if (cast.attacker in named or not named)
        and (spell.startswith(squash(cast.spell)) or not spell)
    }
    return options.offer_units(opened, typed, lambda u: u.id in legal if legal else not u.removed)


def _named_casters(interaction: discord.Interaction, opened: OpenBattle | None) -> list[KowUnit]:
    named = (interaction.namespace.caster or "").partition(DETAIL)[0]
    return matching_units(opened.battle.units, named) if opened else []


async def damaged(interaction: discord.Interaction, typed: str) -> Choices:
    opened = await options.live_battle(interaction, "kow")
    return (
        options.offer_units(opened, typed, lambda u: u.damage and not u.removed) if opened else []
    )
