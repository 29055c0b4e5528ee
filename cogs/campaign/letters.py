"""The `/campaign` commands that go with orders: the deadline, whispers, and reading letters."""

import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.campaign import suggestions
from cogs.campaign.group import CampaignGroup, in_a_campaign, page_of
from cogs.campaign.request import (
    CampaignRequest,
    open_campaign,
    request_by_id,
    request_by_name,
    require_human,
)
from cogs.core.answering import answered, post
from cogs.core.cog import tap
from cogs.core.delivery import SEND_ERRORS
from cogs.core.members import is_gm
from render import journal
from render.campaign import orders, wording
from render.reply import Reply
from render.text import bold, lines, quotation
from rules.campaign import members
from rules.campaign.orders import new_deadline
from rules.campaign.state import Awaited, Campaign, Letter, Member
from rules.common.orders import LONGEST
from rules.model.refusal import Advice, Refusal
from rules.model.times import read_time
from rules.model.words import fold, listed, quoted


def _recipients(
    campaign: Campaign, player: discord.User | None, faction: str | None
) -> list[Member]:
    if bool(player) == bool(faction):
        raise Refusal("Give either a player or a faction.", Advice("player: or faction:"))
    if player:
        return [members.player(campaign, require_human(player))]
    found = [
        each
        for each in campaign.players
        if each.faction and fold(each.faction) == fold(faction or "")
    ]
    if not found:
        known = list(dict.fromkeys(each.faction for each in campaign.players if each.faction))
        raise Refusal(
            f"No player is of the faction {quoted(faction or '')}.", "/campaign status", known
        )
    return found


async def _reaches(client: discord.Client, member: Member, text: str) -> bool:
    """Send a direct message, and return whether Discord took it."""
    try:
        channel = await client.create_dm(discord.Object(member.person.discord_id))
        await post(client, channel.id, Reply(text))
    except SEND_ERRORS:
        return False
    return True


async def _letters_page(request: CampaignRequest, page: int) -> Reply:
    """Show a page of the asker's own letters or, to a GM, of everyone's."""
    campaign, letters = request.campaign, await request.letters()
    if not is_gm(request.interaction, campaign):
        asker = campaign.member(request.interaction.user.id)
        letters = [each for each in letters if asker and each.player == asker.id]
    shown, number, last = page_of(letters[::-1], page)
    rows = journal.pager("campaign.letters", (str(campaign.id),), number, last)
    text = orders.letters_page(campaign, shown, number, last)
    return Reply(text, rows, private=True, most_messages=orders.MOST_MESSAGES)


class Letters(CampaignGroup):
    @CampaignGroup.group.command(
        description="See or set when this round's orders or battles are due"
    )
    @in_a_campaign(
        when="Such as 48h, 3 days, or 2030-01-31 18:00 in UTC; or off",
        awaits="What is due; as before if left out, or else orders",
        remind="Hours ahead to remind those who are missing; 24 if left out, and 0 for never",
    )
    @answered()
    async def deadline(
        self,
        interaction: discord.Interaction,
        when: str | None = None,
        awaits: Awaited | None = None,
        remind: Range[int, 0, 1000] | None = None,
        campaign: str | None = None,
    ) -> Reply:
        if when is None and (awaits or remind is not None):
            raise Refusal("Say when the deadline is, too.", "/campaign deadline when:3 days")
        async with open_campaign(
            self.umpire, interaction, campaign, gm=when is not None
        ) as request:
            found, settings = request.campaign, request.campaign.settings
            if when is not None and fold(when) in ("off", "none"):
                settings.deadline = None
                await request.save()
            elif when is not None:
                at, gm = read_time(when, request.now), await request.enrolled_asker()
                awaits = awaits or (settings.deadline.awaits if settings.deadline else "orders")
                settings.deadline = new_deadline(at, awaits, gm, request.now, remind)
                await request.save()
        remind_at = settings.deadline and settings.deadline.remind_at
        reminder = f"-# I remind anyone who is missing <t:{remind_at}:R>, in <#{settings.news}>."
        state = wording.deadline_line(found) or "There is no deadline."
        text = lines(wording.title(found), state, reminder if remind_at else "")
        return Reply(text, private=when is None)

    @CampaignGroup.group.command(description="Answer a player or a faction in private (GMs)")
    @in_a_campaign(text="What they learn", player="To one player", faction="To all of a faction")
    @app_commands.autocomplete(faction=suggestions.factions)
    @answered(private=True, slow=True)
    async def whisper(
        self,
        interaction: discord.Interaction,
        text: Range[str, 1, LONGEST],
        player: discord.User | None = None,
        faction: str | None = None,
        campaign: str | None = None,
    ) -> Reply:
        if not text.strip():
            raise Refusal(
                "A whisper needs some words.", "/campaign whisper text:The ford is unguarded"
            )
        async with open_campaign(self.umpire, interaction, campaign, gm=True) as request:
            found, this_round = request.campaign, request.campaign.settings.round
            recipients, gm = _recipients(found, player, faction), await request.enrolled_asker()
            letters = [
                Letter(player=each.id, gm=gm.id, at=request.now, round=this_round, text=text)
                for each in recipients
            ]
            await self.umpire.campaigns.send(found.id, letters)
        message = orders.whisper(found, gm, text)
        missed = [
            bold(m.name) for m in recipients if not await _reaches(interaction.client, m, message)
        ]
        told = [
            f"🤫 Whispered to {listed(bold(each.name) for each in recipients)}",
            quotation(text),
        ]
        if missed:
            told.append(
                f"⚠️ My direct message did not reach {listed(missed)}. Nothing is lost: tell them to"
                " type `/campaign letters`."
            )
        return Reply(lines(*told), private=True)

    @CampaignGroup.group.command(
        description="Read your whispers and your orders to the GMs; a GM reads all"
    )
    @in_a_campaign(page="1 is the newest")
    @answered(private=True)
    async def letters(
        self,
        interaction: discord.Interaction,
        page: Range[int, 1, 100_000] = 1,
        campaign: str | None = None,
    ) -> Reply:
        return await _letters_page(await request_by_name(self.umpire, interaction, campaign), page)

    @tap("campaign.letters", private=True)
    async def on_letters(
        self, interaction: discord.Interaction, campaign_id: str, page: str
    ) -> Reply:
        request = await request_by_id(self.umpire, interaction, campaign_id)
        return await _letters_page(request, int(page))
