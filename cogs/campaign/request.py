"""Finding the campaign that is meant, and holding it while it is changed."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

import discord

from cogs.campaign.matches import matches_of
from cogs.campaign.news import post_news
from cogs.core.answering import afterwards
from cogs.core.finding import find_scenario, require_suits
from cogs.core.installs import require_a_server_install
from cogs.core.members import is_gm, person_of
from cogs.core.umpire import Umpire
from render.campaign.match import Match
from rules.campaign.state import Campaign, Letter, Line, LineKind, Member
from rules.engine.records import Person
from rules.model.refusal import Refusal
from rules.model.scenario import Scenario
from rules.model.words import fold, quoted


def guild_of(interaction: discord.Interaction) -> int:
    """Return the server's id, or refuse where a campaign cannot be run."""
    if interaction.guild_id is None:
        raise Refusal("Campaigns are run in a server.", "/battle start")
    require_a_server_install(interaction)
    return interaction.guild_id


def require_human(user: discord.User | discord.Member) -> Person:
    """Return the user as a `Person`, or refuse if it is a bot."""
    if user.bot:
        raise Refusal("A bot cannot take part in a campaign.", "/campaign status")
    return person_of(user)


async def find_campaign(
    umpire: Umpire, interaction: discord.Interaction, typed: str | None
) -> Campaign:
    """Load the campaign that `typed` names, or refuse if that is not clear.

    With no name it is this thread's campaign, else this channel's newest, else the server's only
    one.
    """
    known = await umpire.campaigns.of_guild(guild_of(interaction))
    if not known:
        raise Refusal(
            "This server has no campaign.", "/campaign create name:The Roses system:ohw-small"
        )
    if typed:
        found = [c for c in known if fold(c.settings.name) == fold(typed)]
        found = found or [c for c in known if fold(typed) in fold(c.settings.name)]
    else:
        records = await umpire.journal.battles(interaction.channel_id or 0, None, 1)
        here = {interaction.channel_id, getattr(interaction.channel, "parent_id", None)}
        found = [c for c in known if records and c.id == records[0].campaign_id]
        of_this_channel = [c for c in known if here & {c.settings.channel, c.settings.news}]
        found = found or of_this_channel[:1] or known
    if len(found) != 1:
        cause = (
            f"{quoted(typed)} does not pick out one campaign." if typed else "Say which campaign."
        )
        raise Refusal(cause, f"campaign:{known[0].settings.name}", [c.settings.name for c in known])
    return await umpire.campaigns.load(found[0].id)


@dataclass
class CampaignRequest:
    """One command's hold on a campaign: who is asking, and the means to change and save it."""

    umpire: Umpire
    interaction: discord.Interaction
    campaign: Campaign

    @property
    def asker(self) -> Person:
        return person_of(self.interaction.user)

    @property
    def now(self) -> int:
        return int(self.interaction.created_at.timestamp())

    async def enrolled_asker(self) -> Member:
        """Return the asker's membership, storing one if they are a GM only by a role."""
        member = self.campaign.enrol(self.asker)
        if not member.id:
            await self.save()
        return member

    def require_gm(self) -> None:
        if not is_gm(self.interaction, self.campaign):
            raise Refusal("Only the campaign's GMs can do that.", "/campaign status")

    async def find_scenario(self, typed: str) -> Scenario:
        """Return the asker's own or the shipped scenario, which must suit the campaign's game."""
        scenario = await find_scenario(self.umpire, self.interaction.user.id, typed)
        require_suits(scenario, self.campaign.settings.system)
        return scenario

    def line(
        self,
        kind: LineKind,
        text: str = "",
        person: Person | None = None,
        other: Person | None = None,
    ) -> Line:
        """Make a line of the chronicle, dated now, about `person` or else whoever is asking."""
        return Line(
            person=person or self.asker,
            other=other,
            at=self.now,
            round=self.campaign.settings.round,
            kind=kind,
            text=text,
        )

    async def save(self, *lines: Line) -> None:
        """Store the campaign as it stands, and add these lines to its chronicle."""
        await self.umpire.campaigns.save(self.campaign, lines)

    @asynccontextmanager
    async def reopened(self) -> AsyncIterator[Campaign]:
        """Take the server's lock again, and load the campaign as it now stands."""
        async with self.umpire.locks.server(self.campaign.guild_id):
            self.campaign = await self.umpire.campaigns.load(self.campaign.id)
            yield self.campaign

    async def matches(self) -> list[Match]:
        return await matches_of(self.umpire, self.campaign)

    async def letters(self) -> list[Letter]:
        return await self.umpire.campaigns.letters(self.campaign.id)

    def tell_the_news(self) -> None:
        """Post any waiting news once this command has been answered."""
        afterwards(
            self.interaction, partial(post_news, self.umpire, self.interaction, self.campaign.id)
        )


@asynccontextmanager
async def open_campaign(
    umpire: Umpire, interaction: discord.Interaction, typed: str | None, *, gm: bool = False
) -> AsyncIterator[CampaignRequest]:
    """Find the campaign, and yield its request while holding the server's lock.

    With `gm`, refuse anyone who is not a GM. The server's lock is taken before any channel's. Send
    nothing to Discord while holding it.
    """
    async with umpire.locks.server(guild_of(interaction)):
        request = await request_by_name(umpire, interaction, typed)
        if gm:
            request.require_gm()
        yield request


async def request_as_gm(
    umpire: Umpire, interaction: discord.Interaction, typed: str | None
) -> CampaignRequest:
    """Find the campaign for a GM. The request holds no lock until it is `reopened`."""
    async with open_campaign(umpire, interaction, typed, gm=True) as request:
        return request


async def request_by_name(
    umpire: Umpire, interaction: discord.Interaction, typed: str | None
) -> CampaignRequest:
    """Find the campaign as `find_campaign` does. The request holds no lock."""
    return CampaignRequest(umpire, interaction, await find_campaign(umpire, interaction, typed))


async def request_by_id(
    umpire: Umpire, interaction: discord.Interaction, campaign_id: str
) -> CampaignRequest:
    """Load the campaign that a button or form was made for. The request holds no lock."""
    for campaign in await umpire.campaigns.of_guild(guild_of(interaction)):
        if campaign.id == int(campaign_id):
            return CampaignRequest(umpire, interaction, await umpire.campaigns.load(campaign.id))
    raise Refusal("That campaign is no longer kept.", "/campaign status")
