"""The `/campaign` commands for its settings, GMs and players."""

import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.battle import seats
from cogs.campaign import suggestions
from cogs.campaign.group import CampaignGroup, in_a_campaign
from cogs.campaign.request import CampaignRequest, guild_of, open_campaign, require_human
from cogs.campaign.threads import parent_for_threads
from cogs.core import options
from cogs.core.answering import answered
from cogs.core.members import manages_the_server
from render.campaign import wording
from render.campaign.match import named
from render.reply import Reply
from render.text import bold, escape, lines
from rules.campaign import battles as rules_of_battles
from rules.campaign import members
from rules.campaign.state import MAX_CAMPAIGNS, Campaign, Settings
from rules.common import corrections
from rules.model.refusal import Advice, Refusal
from rules.model.words import clean_name, fold


class SettingUp(CampaignGroup):
    async def _refuse_a_namesake(self, campaign: Campaign) -> None:
        others = [
            c
            for c in await self.umpire.campaigns.of_guild(campaign.guild_id)
            if c.id != campaign.id
        ]
        if any(fold(other.settings.name) == fold(campaign.settings.name) for other in others):
            raise Refusal("This server has a campaign of that name.", Advice("another name"))
        if len(others) >= MAX_CAMPAIGNS:
            raise Refusal(f"A server keeps {MAX_CAMPAIGNS} campaigns at most.", "/campaign status")

    @CampaignGroup.group.command(
        description="Start a campaign, with you as its GM (needs Manage Server)"
    )
    @app_commands.describe(
        name="What to call it",
        system="The game that its battles are",
        news="Where results are posted; here if left out",
        points="The limit for each army",
    )
    @app_commands.autocomplete(system=options.systems)
    @answered()
    async def create(
        self,
        interaction: discord.Interaction,
        name: str,
        system: str,
        news: discord.TextChannel | None = None,
        points: Range[int, 0, corrections.MAX_POINTS] = 0,
    ) -> Reply:
        guild_id = guild_of(interaction)
        home = parent_for_threads(interaction) or news
        if not manages_the_server(interaction):
            raise Refusal(
                "Starting a campaign needs Manage Server; co-GMs do not.", "/campaign status"
            )
        if home is None:
            raise Refusal(
                "Its battles are threads of a text channel, and this is none.", Advice("it in one")
            )
        chosen = seats.find_system(self.umpire, system)
        name = clean_name(name, "name:The Roses")
        settings = Settings(
            name=name, system=chosen.code, channel=home.id, news=(news or home).id, points=points
        )
        request = CampaignRequest(
            self.umpire, interaction, Campaign(guild_id=guild_id, settings=settings)
        )
        request.campaign.enrol(request.asker).gm = True
        async with self.umpire.locks.server(guild_id):
            await self._refuse_a_namesake(request.campaign)
            await request.save(request.line("founded"))
        request.tell_the_news()
        return Reply(wording.founded(request.campaign, chosen.title))

    @CampaignGroup.group.command(
        description="See the settings, or change one: points for a win, the game, its options"
    )
    @in_a_campaign(key="The setting", value="Its new value")
    @app_commands.autocomplete(key=suggestions.keys, value=suggestions.values)
    @answered()
    async def settings(
        self,
        interaction: discord.Interaction,
        key: str | None = None,
        value: str | None = None,
        campaign: str | None = None,
    ) -> Reply:
        async with open_campaign(
            self.umpire, interaction, campaign, gm=value is not None
        ) as request:
            settings = request.campaign.settings
            codes = list(self.umpire.games.systems)
            system = self.umpire.games.systems[settings.system]
            tables = (await options.house_rules(interaction)).tables(system.game)
            if value is None:
                known = rules_of_battles.own_fields(codes), system.option_fields(tables)
                battle = rules_of_battles.with_the_options(settings, system, tables)
                return Reply(wording.settings_text(request.campaign, *known, battle), private=True)
            change = rules_of_battles.change(settings, codes, system, tables, key or "", value)
            await self._refuse_a_namesake(request.campaign)
            await request.save()
        return Reply(
            wording.title(
                request.campaign, f"{change.key}: {escape(change.before)} → {bold(change.after)}"
            )
        )

    @CampaignGroup.group.command(
        name="news", description="Set the news channel, and post any news that is waiting"
    )
    @in_a_campaign(channel="The same one if left out")
    @answered()
    async def set_news(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | None = None,
        campaign: str | None = None,
    ) -> Reply:
        async with open_campaign(self.umpire, interaction, campaign, gm=True) as request:
            settings = request.campaign.settings
            if channel:
                settings.news = channel.id
            await request.save()
            request.tell_the_news()
        return Reply(wording.title(request.campaign, f"news goes to <#{settings.news}>"))

    @CampaignGroup.group.command(description="Name a co-GM or a GM role")
    @in_a_campaign(
        member="A co-GM", role="Everyone with this role is a GM", remove="Take the office away"
    )
    @answered()
    async def gm(
        self,
        interaction: discord.Interaction,
        member: discord.User | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
        campaign: str | None = None,
    ) -> Reply:
        if not (member or role):
            raise Refusal("Give a member or a role.", Advice("member: or role:"))
        async with open_campaign(self.umpire, interaction, campaign, gm=True) as request:
            settings = request.campaign.settings
            named = []
            if member:
                request.campaign.enrol(require_human(member)).gm = not remove
                named.append(
                    f"{bold(require_human(member).name)} is {'no longer' if remove else 'now'} a GM"
                )
            if role:
                if role.is_default() or (remove and role.id != settings.gm_role):
                    raise Refusal("That cannot be, or is not, the GM role.", "/campaign status")
                settings.gm_role = None if remove else role.id
                named.append(f"<@&{role.id}> is {'no longer' if remove else 'now'} the GM role")
            await request.save()
        return Reply(lines(wording.title(request.campaign), *named))

    @CampaignGroup.group.command(
        description="Join as a player, or change faction; a GM can enter anyone"
    )
    @in_a_campaign(faction="Any name, or none", player="Someone else (GMs only)")
    @app_commands.autocomplete(faction=suggestions.factions)
    @answered()
    async def join(
        self,
        interaction: discord.Interaction,
        faction: str | None = None,
        player: discord.User | None = None,
        campaign: str | None = None,
    ) -> Reply:
        person = require_human(player or interaction.user)
        async with open_campaign(
            self.umpire, interaction, campaign, gm=person.discord_id != interaction.user.id
        ) as request:
            member = members.add_player(request.campaign, person, faction)
            await request.save()
        return Reply(wording.title(request.campaign, f"{named(member)} is playing"))

    @CampaignGroup.group.command(
        description="Stop being paired; your results stand. A GM can retire anyone"
    )
    @in_a_campaign(player="Someone else (GMs only)")
    @answered()
    async def leave(
        self,
        interaction: discord.Interaction,
        player: discord.User | None = None,
        campaign: str | None = None,
    ) -> Reply:
        person = require_human(player or interaction.user)
        async with open_campaign(
            self.umpire, interaction, campaign, gm=person.discord_id != interaction.user.id
        ) as request:
            members.retire(request.campaign, members.player(request.campaign, person))
            await request.save()
        hint = "-# Any live battle goes on; a GM's `/campaign replace` hands it over."
        return Reply(lines(wording.title(request.campaign, f"{bold(person.name)} has left"), hint))
