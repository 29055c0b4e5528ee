"""What autocomplete offers for `/campaign`."""

import discord
from discord.app_commands import Choice

from cogs.campaign.matches import matches_of
from cogs.campaign.request import find_campaign
from cogs.core import finding, options
from cogs.core.options import Choices
from render.text import dotted
from rules.campaign.armies import armies_of
from rules.campaign.battles import own_fields
from rules.campaign.state import Campaign
from rules.house.overrides import TERRAIN
from rules.model.fields import Field
from rules.model.refusal import Refusal


async def _meant(interaction: discord.Interaction) -> Campaign | None:
    """Return the campaign that the half-typed command is about, if that is clear."""
    try:
        return await find_campaign(
            options.umpire_of(interaction), interaction, interaction.namespace.campaign
        )
    except Refusal:
        return None


async def campaigns(interaction: discord.Interaction, typed: str) -> Choices:
    known = await options.umpire_of(interaction).campaigns.of_guild(interaction.guild_id or 0)
    return options.offer(((each.settings.name, each.settings.name) for each in known), typed)


async def places(interaction: discord.Interaction, typed: str) -> Choices:
    campaign = await _meant(interaction)
    known = campaign.settings.places if campaign else []
    labels = ((place.name, f"{place.name} ({place.setting})") for place in known)
    return options.offer(labels, typed)


async def factions(interaction: discord.Interaction, typed: str) -> Choices:
    campaign = await _meant(interaction)
    known = dict.fromkeys(member.faction for member in (campaign.members if campaign else []))
    return options.offer(((name, name) for name in known if name), typed)


async def regions(interaction: discord.Interaction, typed: str) -> Choices:
    known = (await options.house_rules(interaction)).tables(TERRAIN).regions
    return options.offer(((name, name) for name in known), typed)


async def scenarios(interaction: discord.Interaction, typed: str) -> Choices:
    campaign = await _meant(interaction)
    return await finding.offer_for(
        interaction, typed, campaign.settings.system if campaign else None
    )


async def _fields(interaction: discord.Interaction) -> list[Field]:
    umpire, campaign = options.umpire_of(interaction), await _meant(interaction)
    if campaign is None:
        return []
    system = umpire.games.systems[campaign.settings.system]
    tables = (await options.house_rules(interaction)).tables(system.game)
    return [*own_fields(list(umpire.games.systems)), *system.option_fields(tables)]


async def keys(interaction: discord.Interaction, typed: str) -> Choices:
    return options.offer(
        ((f.key, f"{f.key}: {f.description}") for f in await _fields(interaction)), typed
    )


async def values(interaction: discord.Interaction, typed: str) -> Choices:
    chosen = (
        field for field in await _fields(interaction) if field.key == interaction.namespace.key
    )
    return options.offer(((each, each) for field in chosen for each in field.suggestions), typed)


async def battles(interaction: discord.Interaction, typed: str) -> list[Choice[int]]:
    """Offer the campaign's battles, the newest first."""
    campaign = await _meant(interaction)
    matches = await matches_of(options.umpire_of(interaction), campaign) if campaign else []
    labels = []
    for match in reversed(matches):
        result, number = match.opened.battle.result, match.fixture.number
        state = "live"
        if result:
            state = f"{result.winner} won" if result.winner else result.kind
        rivals = f"{match.player('red').name} (red) v {match.player('blue').name} (blue)"
        labels.append((str(number), dotted([f"{number}. {rivals}", match.fixture.place, state])))
    return [Choice(name=each.name, value=int(each.value)) for each in options.offer(labels, typed)]


async def veterans(interaction: discord.Interaction, typed: str) -> Choices:
    """Offer the units in the army of the player who has been named."""
    campaign, player = await _meant(interaction), interaction.namespace.player
    member = campaign.member(player.id) if campaign and player else None
    if campaign is None or member is None:
        return []
    played = [match.played for match in await matches_of(options.umpire_of(interaction), campaign)]
    army = next(armies_of(campaign, played, member), None)
    names = (veteran.unit.name for veteran in (army.veterans if army else ()))
    return options.offer(((name, name) for name in names), typed)
