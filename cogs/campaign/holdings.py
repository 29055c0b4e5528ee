"""The `/campaign` commands for what players hold: places, the map, armies and honours."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from cogs.campaign import suggestions
from cogs.campaign.group import CampaignGroup, in_a_campaign
from cogs.campaign.request import CampaignRequest, open_campaign, require_human
from cogs.core import options
from cogs.core.answering import answered
from render.campaign import wording
from render.campaign.armies import roster
from render.campaign.map_picture import map_picture
from render.campaign.match import results_of
from render.campaign.territory import on_the_map, who_holds_what
from render.reply import Reply
from render.text import escape, lines
from rules.campaign import armies, members, territory
from rules.campaign.state import Member
from rules.house.overrides import TERRAIN
from rules.model.refusal import Refusal
from rules.model.scenario import Scenario
from rules.model.words import fold, listed, quoted


async def _scenario_for_a_place(
    request: CampaignRequest, typed: str | None
) -> Scenario | Literal["none"] | None:
    if not typed:
        return None
    return "none" if fold(typed) == "none" else await request.find_scenario(typed)


async def _army_of(
    request: CampaignRequest, user: discord.User | discord.Member
) -> tuple[Member, armies.Army]:
    """Return the player and their army as it now stands, or refuse if they have none."""
    campaign, person = request.campaign, require_human(user)
    if not campaign.settings.carry_over:
        cause = "Armies do not carry over in this campaign. A GM can switch that on."
        raise Refusal(cause, "/campaign settings key:carry-over value:on")
    member, played = campaign.member(person.discord_id), [m.played for m in await request.matches()]
    army = next(armies.armies_of(campaign, played, member), None) if member else None
    if member is None or army is None:
        raise Refusal(f"{person.name} has mustered no army in this campaign.", "/campaign status")
    return member, army


class Holdings(CampaignGroup):
    @CampaignGroup.group.command(description="Add a place to fight at, change one or remove it")
    @in_a_campaign(
        name="What it is called",
        region="What its terrain is drawn from",
        keep_terrain="The next battle there has the last one's terrain",
        remove="Fight there no more",
        scenario="What every battle there plays, with its own terrain; or none",
        owner="The faction or player that holds it; or none",
        neighbours="Places next to it, with commas between; -Name parts one, and none parts all",
    )
    @app_commands.autocomplete(
        name=suggestions.places,
        region=suggestions.regions,
        scenario=suggestions.scenarios,
        owner=suggestions.factions,
    )
    @answered()
    async def place(
        self,
        interaction: discord.Interaction,
        name: str,
        region: str | None = None,
        keep_terrain: bool | None = None,
        remove: bool = False,
        campaign: str | None = None,
        scenario: str | None = None,
        owner: str | None = None,
        neighbours: str | None = None,
    ) -> Reply:
        terrain = (await options.house_rules(interaction)).tables(TERRAIN)
        async with open_campaign(self.umpire, interaction, campaign, gm=True) as request:
            found = request.campaign
            if remove:
                place = found.find_place(name)
                territory.part_from_all(found, place)
                found.settings.places.remove(place)
                await request.save()
                return Reply(wording.title(found, f"{wording.place_line(place)} is removed"))
            chosen = await _scenario_for_a_place(request, scenario)
            place = members.set_place(found, name, region, keep_terrain, chosen, terrain)
            results = results_of(await request.matches())
            if owner:
                territory.give(found, place, owner, results)
            if neighbours:
                territory.link(found, place, neighbours)
            await request.save()
        standing = on_the_map(place, territory.holdings(found, results)[place.name])
        return Reply(lines(wording.title(found, wording.place_line(place)), standing))

    @CampaignGroup.group.command(name="map", description="Draw who holds each place")
    @in_a_campaign()
    @answered()
    async def show_map(
        self, interaction: discord.Interaction, campaign: str | None = None
    ) -> Reply:
        async with open_campaign(self.umpire, interaction, campaign) as request:
            found, matches = request.campaign, await request.matches()
        if not found.settings.places:
            example = "/campaign place name:Towton region:hills owner:York"
            raise Refusal("This campaign has no places yet.", example)
        held = territory.holdings(found, results_of(matches))
        at_war = dict.fromkeys(
            m.fixture.place for m in matches if m.opened.record.live and m.fixture.place
        )
        fighting = f"⚔️ Fighting at {escape(listed(at_war))}" if at_war else ""
        text = lines(wording.title(found, "the map"), who_holds_what(held), fighting)
        return Reply(text, picture=partial(map_picture, found, held, at_war))

    @CampaignGroup.group.command(description="A player's army: its veterans, honours and losses")
    @in_a_campaign(player="Yours if left out")
    @answered(private=True)
    async def army(
        self,
        interaction: discord.Interaction,
        player: discord.User | None = None,
        campaign: str | None = None,
    ) -> Reply:
        async with open_campaign(self.umpire, interaction, campaign) as request:
            return Reply(roster(*await _army_of(request, player or interaction.user)), private=True)

    @CampaignGroup.group.command(description="Give a unit of a player's army an honour (GMs)")
    @in_a_campaign(
        player="Whose army", unit="The unit", honour="Such as Held the ford", remove="Take it away"
    )
    @app_commands.autocomplete(unit=suggestions.veterans)
    @answered()
    async def honour(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        unit: str,
        honour: str,
        remove: bool = False,
        campaign: str | None = None,
    ) -> Reply:
        async with open_campaign(self.umpire, interaction, campaign, gm=True) as request:
            member, army = await _army_of(request, player)
            honoured = armies.honour(request.campaign, army, unit, honour, remove=remove)
            deed = f"{honoured.name} {'loses' if remove else 'wins'} the honour {quoted(honour)}."
            line = request.line("honour", deed, member.person)
            await request.save(line)
        request.tell_the_news()
        return Reply(lines(wording.title(request.campaign), wording.line_text(line)))
