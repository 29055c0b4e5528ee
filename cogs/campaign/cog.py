"""The `/campaign` commands."""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.battle import seats
from cogs.campaign import battles, news, suggestions
from cogs.campaign.desk import Desk, find_campaign, guild_of, human, matches_of, open_desk
from cogs.core import options
from cogs.core.answering import answered
from cogs.core.cog import UmpireCog, tap
from cogs.core.umpire import Umpire
from cogs.core.visit import manages_the_server
from render import journal
from render.campaign import wording
from render.campaign.sheets import sheets
from render.reply import Reply
from render.text import bold, escape, lines
from rules import lifecycle
from rules.campaign import battles as rules_of_battles
from rules.campaign import members
from rules.campaign.state import MAX_CAMPAIGNS, Campaign, Settings
from rules.house.overrides import TERRAIN
from rules.refusal import Advice, Refusal
from rules.words import clean_name, fold

LONGEST_NOTE = 1500


def in_a_campaign(**descriptions: str) -> Callable[[Any], Any]:
    """Describes a command's options, and its last one, `campaign`."""

    def decorate(command: Any) -> Any:
        described = app_commands.describe(
            **descriptions, campaign="Which one, if there are several"
        )
        return app_commands.autocomplete(campaign=suggestions.campaigns)(described(command))

    return decorate


class CampaignCog(UmpireCog):
    group = app_commands.Group(name="campaign", description="Run many battles, in threads")

    def __init__(self, umpire: Umpire) -> None:
        super().__init__(umpire)
        umpire.herald = partial(news.herald, umpire)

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

    @group.command(description="Start a campaign, with you as its GM (needs Manage Server)")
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
        points: Range[int, 0, lifecycle.MAX_POINTS] = 0,
    ) -> Reply:
        guild_id, home = guild_of(interaction), battles.parent_for_threads(interaction) or news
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
        desk = Desk(self.umpire, interaction, Campaign(guild_id=guild_id, settings=settings))
        desk.campaign.enrol(desk.asker).gm = True
        async with self.umpire.server_lock(guild_id):
            await self._refuse_a_namesake(desk.campaign)
            await desk.save(desk.line("founded"))
        desk.tell_the_news()
        return Reply(wording.founded(desk.campaign, chosen.title))

    @group.command(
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
        async with open_desk(self.umpire, interaction, campaign, gm=value is not None) as desk:
            settings, codes = desk.campaign.settings, list(self.umpire.systems)
            system = self.umpire.systems[settings.system]
            tables = (await options.house_rules(interaction)).tables(system.game)
            if value is None:
                known = rules_of_battles.own_fields(codes), system.option_fields(tables)
                battle = rules_of_battles.with_the_options(settings, system, tables)
                return Reply(wording.settings_text(desk.campaign, *known, battle), private=True)
            change = rules_of_battles.change(settings, codes, system, tables, key or "", value)
            await self._refuse_a_namesake(desk.campaign)
            await desk.save()
        return Reply(
            wording.title(
                desk.campaign, f"{change.key}: {escape(change.before)} → {bold(change.after)}"
            )
        )

    @group.command(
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
        async with open_desk(self.umpire, interaction, campaign, gm=True) as desk:
            settings = desk.campaign.settings
            settings.news = channel.id if channel else settings.news
            await desk.save()
            desk.tell_the_news()
        return Reply(wording.title(desk.campaign, f"news goes to <#{settings.news}>"))

    @group.command(description="Name a co-GM or a GM role")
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
        async with open_desk(self.umpire, interaction, campaign, gm=True) as desk:
            settings, named = desk.campaign.settings, []
            if member:
                desk.campaign.enrol(human(member)).gm = not remove
                named.append(
                    f"{bold(human(member).name)} is {'no longer' if remove else 'now'} a GM"
                )
            if role:
                if role.is_default() or (remove and role.id != settings.gm_role):
                    raise Refusal("That cannot be, or is not, the GM role.", "/campaign status")
                settings.gm_role = None if remove else role.id
                named.append(f"<@&{role.id}> is {'no longer' if remove else 'now'} the GM role")
            await desk.save()
        return Reply(lines(wording.title(desk.campaign), *named))

    @group.command(description="Join as a player, or change faction; a GM can enter anyone")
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
        person = human(player or interaction.user)
        async with open_desk(
            self.umpire, interaction, campaign, gm=person.discord_id != interaction.user.id
        ) as desk:
            member = members.add_player(desk.campaign, person, faction)
            await desk.save()
        return Reply(wording.title(desk.campaign, f"{wording.named(member)} is playing"))

    @group.command(description="Stop being paired; your results stand. A GM can retire anyone")
    @in_a_campaign(player="Someone else (GMs only)")
    @answered()
    async def leave(
        self,
        interaction: discord.Interaction,
        player: discord.User | None = None,
        campaign: str | None = None,
    ) -> Reply:
        person = human(player or interaction.user)
        async with open_desk(
            self.umpire, interaction, campaign, gm=person.discord_id != interaction.user.id
        ) as desk:
            members.retire(desk.campaign, members.player(desk.campaign, person))
            await desk.save()
        hint = "-# Any live battle goes on; a GM's `/campaign replace` hands it over."
        return Reply(lines(wording.title(desk.campaign, f"{bold(person.name)} has left"), hint))

    @group.command(description="Add a place to fight at, change one or remove it")
    @in_a_campaign(
        name="What it is called",
        region="What its terrain is drawn from",
        keep_terrain="The next battle there has the last one's terrain",
        remove="Fight there no more",
    )
    @app_commands.autocomplete(name=suggestions.places, region=suggestions.regions)
    @answered()
    async def place(
        self,
        interaction: discord.Interaction,
        name: str,
        region: str | None = None,
        keep_terrain: bool | None = None,
        remove: bool = False,
        campaign: str | None = None,
    ) -> Reply:
        terrain = (await options.house_rules(interaction)).tables(TERRAIN)
        async with open_desk(self.umpire, interaction, campaign, gm=True) as desk:
            if remove:
                desk.campaign.settings.places.remove(place := desk.campaign.find_place(name))
            else:
                place = members.set_place(desk.campaign, name, region, keep_terrain, terrain)
            await desk.save()
        return Reply(
            wording.title(desk.campaign, wording.place_line(place) + " is removed" * remove)
        )

    @group.command(description="Pair two players, and open their battle in a new thread")
    @in_a_campaign(red="One player", blue="The other", place="Where they fight")
    @app_commands.autocomplete(place=suggestions.places)
    @answered(slow=True)
    async def battle(
        self,
        interaction: discord.Interaction,
        red: discord.User,
        blue: discord.User,
        place: str | None = None,
        campaign: str | None = None,
    ) -> Reply:
        async with open_desk(self.umpire, interaction, campaign, gm=True) as desk:
            return await battles.open_battle(desk, human(red), human(blue), place)

    @group.command(
        name="round", description="Pair everyone, avoiding rematches, and open the battles"
    )
    @in_a_campaign()
    @answered(slow=True)
    async def next_round(
        self, interaction: discord.Interaction, campaign: str | None = None
    ) -> Reply:
        async with open_desk(self.umpire, interaction, campaign, gm=True) as desk:
            return await battles.open_round(desk)

    @group.command(description="Hand a player's place and live battles to someone else")
    @in_a_campaign(player="Who goes", by="Who takes over")
    @answered(slow=True)
    async def replace(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        by: discord.User,
        campaign: str | None = None,
    ) -> Reply:
        async with open_desk(self.umpire, interaction, campaign, gm=True) as desk:
            return await battles.replace_player(desk, human(player), human(by))

    @group.command(description="Declare or correct a battle's result, from anywhere")
    @in_a_campaign(battle="Its number in the campaign", result="The winner, or a draw")
    @answered()
    async def result(
        self,
        interaction: discord.Interaction,
        battle: Range[int, 1, 100_000],
        result: lifecycle.Declared,
        campaign: str | None = None,
    ) -> Reply:
        async with open_desk(self.umpire, interaction, campaign, gm=True) as desk:
            return await battles.settle(desk, battle, result)

    @group.command(description="Every live battle, whose move it is, and since when")
    @in_a_campaign()
    @answered()
    async def status(self, interaction: discord.Interaction, campaign: str | None = None) -> Reply:
        found = await find_campaign(self.umpire, interaction, campaign)
        matches = await matches_of(self.umpire, found)
        waiting = [
            *news.unannounced(matches),
            *await self.umpire.campaigns.chronicle(found.id, unposted=True),
        ]
        return Reply(
            wording.status(
                found, self.umpire.systems[found.settings.system].title, matches, len(waiting)
            )
        )

    @group.command(description="The table of results, by player and by faction")
    @in_a_campaign()
    @answered()
    async def standings(
        self, interaction: discord.Interaction, campaign: str | None = None
    ) -> Reply:
        found = await find_campaign(self.umpire, interaction, campaign)
        return Reply(wording.table(found, await matches_of(self.umpire, found)))

    @group.command(description="Add to the chronicle")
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
        async with open_desk(self.umpire, interaction, campaign) as desk:
            if not getattr(desk.campaign.member(interaction.user.id), "playing", False):
                desk.require_gm()
            await desk.save(line := desk.line("note", text))
        return Reply(lines(wording.title(desk.campaign, "chronicle"), wording.line_text(line)))

    @group.command(description="Read the notes, the revealed orders and the GMs' changes")
    @in_a_campaign(page="1 is the newest")
    @answered(private=True)
    async def chronicle(
        self,
        interaction: discord.Interaction,
        page: Range[int, 1, 100_000] = 1,
        campaign: str | None = None,
    ) -> Reply:
        found = await find_campaign(self.umpire, interaction, campaign)
        return await self.on_chronicle(interaction, str(found.id), str(page))

    @tap("campaign.chronicle", private=True)
    async def on_chronicle(
        self, interaction: discord.Interaction, campaign_id: str, page: str
    ) -> Reply:
        known = await self.umpire.campaigns.of_guild(guild_of(interaction))
        found = next((each for each in known if each.id == int(campaign_id)), None)
        if found is None:
            raise Refusal("That campaign is no longer kept.", "/campaign status")
        every, size = await self.umpire.campaigns.chronicle(found.id), wording.CHRONICLE_PAGE
        last = max(1, -(-len(every) // size))
        number = min(int(page), last)
        shown = every[::-1][(number - 1) * size : number * size][::-1]
        rows = journal.pager("campaign.chronicle", (campaign_id,), number, last)
        return Reply(wording.chronicle(found, shown, number, last), rows, private=True)

    @group.command(description="Download the standings, battles and chronicle as CSV")
    @in_a_campaign()
    @answered(private=True, slow=True)
    async def export(self, interaction: discord.Interaction, campaign: str | None = None) -> Reply:
        found = await find_campaign(self.umpire, interaction, campaign)
        files = sheets(
            found,
            await matches_of(self.umpire, found),
            await self.umpire.campaigns.chronicle(found.id),
        )
        return Reply(
            wording.title(found, "standings, battles and chronicle"), files=files, private=True
        )
