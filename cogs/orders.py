"""The `/orders` commands, for the live battle here or else for a campaign."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

import render.orders
from cogs.campaign import suggestions
from cogs.campaign.request import CampaignRequest, open_campaign, request_by_id
from cogs.core import commit, options
from cogs.core.answering import answered
from cogs.core.cog import UmpireCog, tap
from cogs.core.members import is_gm
from cogs.core.options import SIDE
from render.campaign import orders as in_words
from render.campaign import wording
from render.reply import Reply
from render.text import bold, escape, lines
from rules.campaign import members
from rules.campaign.orders import close_the_set, for_the_gms, require_open
from rules.campaign.state import Letter
from rules.common import orders
from rules.model.refusal import Refusal
from rules.model.sealing import handed_in

_CAMPAIGN = "For this campaign, and not the battle here"


async def _is_for_the_battle(
    interaction: discord.Interaction, campaign: str | None, *, to_read: bool = False
) -> bool:
    """Whether an `/orders` command is about this channel's battle, and not a campaign.

    A battle that has ended takes no more orders, but those left sealed in it are still `to_read`.
    """
    if campaign:
        return False
    campaigns = await options.umpire_of(interaction).campaigns.of_guild(interaction.guild_id or 0)
    opened = await options.umpire_of(interaction).peek(interaction)
    if not campaigns or opened is None:
        return not campaigns
    return opened.record.live or (
        to_read and bool(handed_in(opened.battle.envelopes, orders.TOPIC))
    )


async def _open_them(in_campaign: CampaignRequest, why: str) -> Reply:
    """Reveal the campaign's sealed orders, and move them into its chronicle."""
    campaign = in_campaign.campaign
    sealed = [member for member in campaign.members if member.sealed is not None]
    opened = [in_campaign.line("orders", member.sealed or "", member.person) for member in sealed]
    for member in sealed:
        member.sealed = None
    letters = await in_campaign.letters()
    filed = in_words.FILED if for_the_gms(campaign, letters) else ""
    close_the_set(campaign, letters)
    await in_campaign.save(*opened)
    in_campaign.tell_the_news()
    heading = wording.title(campaign, f"**orders {'revealed' if opened else 'closed'}** {why}")
    text = lines(heading, *map(wording.line_text, opened), filed)
    return Reply(text, most_messages=in_words.MOST_MESSAGES)


async def _seal_in_a_campaign(in_campaign: CampaignRequest, text: str) -> Reply:
    campaign = in_campaign.campaign
    member = members.player(campaign, in_campaign.asker)
    require_open(campaign, in_campaign.now)
    member.sealed = orders.checked(text)
    if all(each.sealed is not None for each in campaign.players):
        reply = await _open_them(in_campaign, "now that all are in")
    else:
        await in_campaign.save()
        reply = await _say_that(in_campaign, f"🔒 {bold(member.name)} has sealed orders")
    return replace(reply, confided=escape(orders.receipt(text)))


async def _send_to_the_gms(in_campaign: CampaignRequest, text: str) -> Reply:
    campaign, now = in_campaign.campaign, in_campaign.now
    member = members.player(campaign, in_campaign.asker)
    require_open(campaign, now)
    letter = Letter(
        player=member.id, at=now, round=campaign.settings.round, text=orders.checked(text)
    )
    await in_campaign.umpire.campaigns.send(campaign.id, [letter])
    reply = await _say_that(in_campaign, f"✉️ {bold(member.name)} has sent orders to the GMs")
    return replace(reply, confided=in_words.receipt(text))


async def _say_that(in_campaign: CampaignRequest, news: str) -> Reply:
    awaited = in_words.awaited(in_campaign.campaign, await in_campaign.letters())
    return Reply(lines(wording.title(in_campaign.campaign, news), awaited))


async def _form_for_a_campaign(in_campaign: CampaignRequest, *, gm_only: bool) -> Reply:
    campaign = in_campaign.campaign
    member = members.player(campaign, in_campaign.asker)
    require_open(campaign, in_campaign.now)
    if gm_only:
        earlier = for_the_gms(campaign, await in_campaign.letters()).get(member.id)
        return Reply(form=in_words.form_for_the_gms(campaign, earlier.text if earlier else ""))
    name, target = campaign.settings.name, ("campaign.sealed", str(campaign.id))
    return Reply(form=render.orders.form(name, member.sealed or "", *target))


class OrdersCog(UmpireCog):
    group = app_commands.Group(
        name="orders", description="Sealed orders, in a battle or a campaign"
    )

    @group.command(description="Hand in orders that nobody else sees until all are in")
    @app_commands.describe(
        text="Leave this out, and I open a form, which is more private",
        side=SIDE,
        campaign=_CAMPAIGN,
        gm_only="For the campaign's GMs to read now, and never to be revealed",
    )
    @app_commands.autocomplete(side=options.sides, campaign=suggestions.campaigns)
    @answered(private=True)
    async def seal(
        self,
        interaction: discord.Interaction,
        text: Range[str, 1, orders.LONGEST] | None = None,
        side: str | None = None,
        campaign: str | None = None,
        gm_only: bool = False,
    ) -> Reply:
        if not gm_only and await _is_for_the_battle(interaction, campaign):
            if text is None:
                return await self._form_for_the_battle(interaction, side)
            return await self.on_sealed(interaction, side or "", text)
        async with open_campaign(self.umpire, interaction, campaign) as in_campaign:
            if text is None:
                return await _form_for_a_campaign(in_campaign, gm_only=gm_only)
            return await (_send_to_the_gms if gm_only else _seal_in_a_campaign)(in_campaign, text)

    async def _form_for_the_battle(
        self, interaction: discord.Interaction, typed_side: str | None
    ) -> Reply:
        async with self.umpire.request(interaction) as request:
            side = orders.side_to_seal(request.asker(), typed_side)
            opened = request.opened
            papers = await self.umpire.journal.sealed(opened.record.id)
        earlier = orders.written_by(interaction.user.id, opened.battle, papers).get(side.colour, "")
        form = render.orders.form(side.name, earlier, "orders.sealed", side.colour)
        return Reply(form=form, drawn=opened.drawn)

    @tap("orders.sealed", private=True)
    async def on_sealed(self, interaction: discord.Interaction, side: str, text: str) -> Reply:
        writer = interaction.user.id
        read = partial(orders.read_seal, writer=writer, text=text, typed_side=side or None)
        return await self.perform(interaction, read)

    @tap("campaign.sealed", private=True)
    async def on_sealed_in_a_campaign(
        self, interaction: discord.Interaction, campaign_id: str, text: str
    ) -> Reply:
        in_campaign = await request_by_id(self.umpire, interaction, campaign_id)
        async with in_campaign.reopened():
            return await _seal_in_a_campaign(in_campaign, text)

    @tap("campaign.for-gms", private=True)
    async def on_sent_to_the_gms(
        self, interaction: discord.Interaction, campaign_id: str, text: str
    ) -> Reply:
        in_campaign = await request_by_id(self.umpire, interaction, campaign_id)
        async with in_campaign.reopened():
            return await _send_to_the_gms(in_campaign, text)

    @group.command(
        description="See your own orders and whose are awaited; a GM also reads those for the GMs"
    )
    @app_commands.describe(campaign=_CAMPAIGN)
    @app_commands.autocomplete(campaign=suggestions.campaigns)
    @answered(private=True)
    async def show(self, interaction: discord.Interaction, campaign: str | None = None) -> Reply:
        if await _is_for_the_battle(interaction, campaign, to_read=True):
            async with self.umpire.request(interaction) as request:
                battle = request.opened.battle
                papers = await self.umpire.journal.sealed(request.opened.record.id)
            own = orders.written_by(interaction.user.id, battle, papers)
            return Reply(render.orders.in_a_battle(battle, own), private=True)
        async with open_campaign(self.umpire, interaction, campaign) as in_campaign:
            found, letters = in_campaign.campaign, await in_campaign.letters()
        asker, is_a_gm = found.member(interaction.user.id), is_gm(interaction, found)
        text = in_words.in_a_campaign(found, letters, asker, is_a_gm=is_a_gm)
        return Reply(text, private=True, most_messages=in_words.MOST_MESSAGES)

    @group.command(description="Open the orders that are in, without waiting for the rest (GMs)")
    @app_commands.describe(campaign=_CAMPAIGN)
    @app_commands.autocomplete(campaign=suggestions.campaigns)
    @answered()
    async def reveal(self, interaction: discord.Interaction, campaign: str | None = None) -> Reply:
        if await _is_for_the_battle(interaction, campaign, to_read=True):
            async with self.umpire.request(interaction) as request:
                request.even_if_ended = True
                return await commit.carry_out(request, orders.read_reveal)
        async with open_campaign(self.umpire, interaction, campaign) as in_campaign:
            found = in_campaign.campaign
            is_sealed = any(member.sealed is not None for member in found.members)
            if not (
                is_sealed
                or found.settings.deadline
                or for_the_gms(found, await in_campaign.letters())
            ):
                raise Refusal("No orders are sealed in this campaign.", "/orders show")
            if is_sealed and all(member.sealed is not None for member in found.players):
                return await _open_them(in_campaign, "now that all are in")
            in_campaign.require_gm()
            return await _open_them(in_campaign, "by a GM")
