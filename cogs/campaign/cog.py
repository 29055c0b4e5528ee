"""The `/campaign` commands that open and settle battles, and the cog that gathers the rest."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.campaign import battles, news, opening, suggestions
from cogs.campaign.group import CampaignGroup, in_a_campaign
from cogs.campaign.holdings import Holdings
from cogs.campaign.letters import Letters
from cogs.campaign.reading import Reading
from cogs.campaign.request import CampaignRequest, request_as_gm, request_by_id, require_human
from cogs.campaign.setting_up import SettingUp
from cogs.core.answering import answered
from cogs.core.cog import tap
from cogs.core.finding import SCENARIO
from cogs.core.umpire import Umpire
from render.reply import Reply
from rules.common import lifecycle
from rules.model.refusal import Refusal


class CampaignCog(SettingUp, Reading, Holdings, Letters):
    def __init__(self, umpire: Umpire) -> None:
        super().__init__(umpire)
        errands = battles.hand_over_the_reopened, news.post_news
        umpire.after_a_result = [partial(errand, umpire) for errand in errands]

    @CampaignGroup.group.command(
        description="Pair two players, and open their battle in a new thread"
    )
    @in_a_campaign(red="One player", blue="The other", place="Where they fight", scenario=SCENARIO)
    @app_commands.autocomplete(place=suggestions.places, scenario=suggestions.scenarios)
    @answered(slow=True)
    async def battle(
        self,
        interaction: discord.Interaction,
        red: discord.User,
        blue: discord.User,
        place: str | None = None,
        campaign: str | None = None,
        scenario: str | None = None,
    ) -> Reply:
        request = await request_as_gm(self.umpire, interaction, campaign)
        chosen = await request.find_scenario(scenario) if scenario else None
        players = require_human(red), require_human(blue)
        return await opening.open_battle(request, *players, place, chosen)

    @CampaignGroup.group.command(
        name="round", description="Pair everyone, avoiding rematches, and open the battles"
    )
    @in_a_campaign(
        anyway="Even though the last round is not over",
        take_back="Call off the newest round instead, if none of its battles has begun",
    )
    @answered(slow=True)
    async def next_round(
        self,
        interaction: discord.Interaction,
        campaign: str | None = None,
        anyway: bool = False,
        take_back: bool = False,
    ) -> Reply:
        request = await request_as_gm(self.umpire, interaction, campaign)
        if take_back:
            return await battles.take_back_the_round(request)
        return await opening.open_round(request, anyway=anyway)

    @tap("campaign.round", slow=True)
    async def on_round(
        self, interaction: discord.Interaction, campaign_id: str, changes: str
    ) -> Reply:
        request = await self._in_that_round(interaction, campaign_id, changes)
        return await opening.open_round(request, anyway=True)

    @tap("campaign.take-back", slow=True)
    async def on_take_back(
        self, interaction: discord.Interaction, campaign_id: str, changes: str
    ) -> Reply:
        request = await self._in_that_round(interaction, campaign_id, changes)
        return await battles.take_back_the_round(request)

    async def _in_that_round(
        self, interaction: discord.Interaction, campaign_id: str, changes: str
    ) -> CampaignRequest:
        """Return a GM's request for a button's campaign, if that is still in the button's round."""
        request = await request_by_id(self.umpire, interaction, campaign_id)
        request.require_gm()
        if request.campaign.settings.round_changes != int(changes):
            raise Refusal("The round has changed since that button was posted.", "/campaign status")
        return request

    @CampaignGroup.group.command(
        description="Hand a player's place and live battles to someone else"
    )
    @in_a_campaign(player="Who goes", by="Who takes over")
    @answered(slow=True)
    async def replace(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        by: discord.User,
        campaign: str | None = None,
    ) -> Reply:
        request = await request_as_gm(self.umpire, interaction, campaign)
        return await battles.replace_player(request, require_human(player), require_human(by))

    @CampaignGroup.group.command(description="Declare or correct a battle's result, from anywhere")
    @in_a_campaign(battle="Its number in the campaign", result="The winner, or a draw")
    @app_commands.autocomplete(battle=suggestions.battles)
    @answered()
    async def result(
        self,
        interaction: discord.Interaction,
        battle: Range[int, 1, 100_000],
        result: lifecycle.Declared,
        campaign: str | None = None,
    ) -> Reply:
        request = await request_as_gm(self.umpire, interaction, campaign)
        return await battles.settle(request, battle, result)
