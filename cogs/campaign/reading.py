"""The `/campaign` commands for its record: status, standings, battles, chronicle and export."""

import discord
from discord.app_commands import Range

from cogs.campaign import news
from cogs.campaign.group import CampaignGroup, in_a_campaign, page_of
from cogs.campaign.matches import matches_of
from cogs.campaign.request import (
    CampaignRequest,
    find_campaign,
    open_campaign,
    request_by_id,
    request_by_name,
)
from cogs.core.answering import answered
from cogs.core.cog import tap
from render import journal
from render.campaign import wording
from render.campaign.sheets import sheets
from render.reply import Reply
from render.text import lines
from rules.model.refusal import Refusal

LONGEST_NOTE = 1500


async def _chronicle_page(request: CampaignRequest, page: int) -> Reply:
    campaign = request.campaign
    chronicle = await request.umpire.campaigns.chronicle(campaign.id)
    shown, number, last = page_of(chronicle[::-1], page)
    rows = journal.pager("campaign.chronicle", (str(campaign.id),), number, last)
    return Reply(wording.chronicle(campaign, shown[::-1], number, last), rows, private=True)


async def _battles_page(request: CampaignRequest, page: int) -> Reply:
    campaign = request.campaign
    shown, number, last = page_of((await request.matches())[::-1], page)
    rows = journal.pager("campaign.battles", (str(campaign.id),), number, last)
    return Reply(wording.battles(campaign, shown, number, last), rows, private=True)


class Reading(CampaignGroup):
    @CampaignGroup.group.command(description="Every live battle, whose move it is, and since when")
    @in_a_campaign()
    @answered()
    async def status(self, interaction: discord.Interaction, campaign: str | None = None) -> Reply:
        found = await find_campaign(self.umpire, interaction, campaign)
        matches = await matches_of(self.umpire, found)
        waiting = [
            *news.unannounced(matches),
            *await self.umpire.campaigns.chronicle(found.id, unposted=True),
        ]
        system = self.umpire.games.systems[found.settings.system]
        return Reply(wording.status(found, system.title, matches, len(waiting)))

    @CampaignGroup.group.command(description="The table of results, by player and by faction")
    @in_a_campaign()
    @answered()
    async def standings(
        self, interaction: discord.Interaction, campaign: str | None = None
    ) -> Reply:
        found = await find_campaign(self.umpire, interaction, campaign)
        return Reply(wording.table(found, await matches_of(self.umpire, found)))

    @CampaignGroup.group.command(description="Add to the chronicle")
    @in_a_campaign(text="What happened")
    @answered()
    async def note(
        self,
        interaction: discord.Interaction,
        text: Range[str, 1, LONGEST_NOTE],
        campaign: str | None = None,
    ) -> Reply:
        if not text.strip():
            raise Refusal("A note needs some words.", "/campaign note text:Winter comes early")
        async with open_campaign(self.umpire, interaction, campaign) as request:
            member = request.campaign.member(interaction.user.id)
            if not (member and member.playing):
                request.require_gm()
            line = request.line("note", text)
            await request.save(line)
        return Reply(lines(wording.title(request.campaign, "chronicle"), wording.line_text(line)))

    @CampaignGroup.group.command(
        description="Read the notes, the revealed orders and the GMs' changes"
    )
    @in_a_campaign(page="1 is the newest")
    @answered(private=True)
    async def chronicle(
        self,
        interaction: discord.Interaction,
        page: Range[int, 1, 100_000] = 1,
        campaign: str | None = None,
    ) -> Reply:
        return await _chronicle_page(
            await request_by_name(self.umpire, interaction, campaign), page
        )

    @tap("campaign.chronicle", private=True)
    async def on_chronicle(
        self, interaction: discord.Interaction, campaign_id: str, page: str
    ) -> Reply:
        request = await request_by_id(self.umpire, interaction, campaign_id)
        return await _chronicle_page(request, int(page))

    @CampaignGroup.group.command(description="Every battle, finished or live, with its result")
    @in_a_campaign(page="1 is the newest")
    @answered(private=True)
    async def battles(
        self,
        interaction: discord.Interaction,
        page: Range[int, 1, 100_000] = 1,
        campaign: str | None = None,
    ) -> Reply:
        return await _battles_page(await request_by_name(self.umpire, interaction, campaign), page)

    @tap("campaign.battles", private=True)
    async def on_battles(
        self, interaction: discord.Interaction, campaign_id: str, page: str
    ) -> Reply:
        request = await request_by_id(self.umpire, interaction, campaign_id)
        return await _battles_page(request, int(page))

    @CampaignGroup.group.command(
        description="Download the standings, battles, chronicle, places and armies as CSV"
    )
    @in_a_campaign()
    @answered(private=True, slow=True)
    async def export(self, interaction: discord.Interaction, campaign: str | None = None) -> Reply:
        found = await find_campaign(self.umpire, interaction, campaign)
        files = sheets(
            found,
            await matches_of(self.umpire, found),
            await self.umpire.campaigns.chronicle(found.id),
        )
        return Reply(wording.title(found, "its spreadsheets"), files=files, private=True)
