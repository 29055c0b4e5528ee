"""The `/battle` commands for a battle's record: notes, the log, exports, reports and replays."""

import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.battle import records, seats, slow_play, story
from cogs.battle.replay import replay
from cogs.core.answering import answered
from cogs.core.cog import UmpireCog, tap
from render.reply import Reply
from rules.model.colours import Colour

_NUMBER = "Its number in /battle history; the newest if left out"
_PAGE = "1 is the newest"
_MOST = 1_000_000


class LookingBack(UmpireCog):
    battle = app_commands.Group(name="battle", description="Run this channel's battle")

    @battle.command(description="What has happened since you last acted")
    @answered(private=True)
    async def recap(self, interaction: discord.Interaction) -> Reply:
        return await self.on_recap(interaction)

    @tap("recap", private=True)
    async def on_recap(self, interaction: discord.Interaction) -> Reply:
        async with self.umpire.request(interaction) as request:
            return await slow_play.recap(request)

    @battle.command(description="Add to the battle's story")
    @app_commands.describe(text="What happened", photo="A picture of the table")
    @answered()
    async def note(
        self, interaction: discord.Interaction, text: str, photo: discord.Attachment | None = None
    ) -> Reply:
        return await story.note(self.umpire, interaction, text, photo)

    @battle.command(description="Read everything rolled, changed and noted in a battle")
    @app_commands.describe(page=_PAGE, number=_NUMBER)
    @answered(private=True)
    async def log(
        self,
        interaction: discord.Interaction,
        page: Range[int, 1, _MOST] = 1,
        number: Range[int, 1, _MOST] | None = None,
    ) -> Reply:
        return await story.log(self.umpire, interaction, number, page)

    @tap("log", private=True)
    async def on_log(self, interaction: discord.Interaction, number: str, page: str) -> Reply:
        return await story.log(self.umpire, interaction, int(number), int(page))

    @battle.command(description="List this channel's battles and their results")
    @app_commands.describe(page=_PAGE)
    @answered(private=True)
    async def history(
        self, interaction: discord.Interaction, page: Range[int, 1, _MOST] = 1
    ) -> Reply:
        return await story.history(self.umpire, interaction, page)

    @tap("history", private=True)
    async def on_history(self, interaction: discord.Interaction, page: str) -> Reply:
        return await story.history(self.umpire, interaction, int(page))

    @battle.command(description="Download a whole battle as JSON")
    @app_commands.describe(number=_NUMBER)
    @answered(private=True, slow=True)
    async def export(
        self, interaction: discord.Interaction, number: Range[int, 1, _MOST] | None = None
    ) -> Reply:
        return await story.export(self.umpire, interaction, number)

    @tap("export", private=True, slow=True)
    async def on_export(self, interaction: discord.Interaction, number: str) -> Reply:
        return await story.export(self.umpire, interaction, int(number))

    @battle.command(name="import", description="Restore an exported battle in this channel")
    @app_commands.describe(
        file="The JSON file from /battle export",
        side="Which side you take",
        opponent="Who takes the other; leave out to run both",
    )
    @answered()
    async def import_battle(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        side: Colour = "red",
        opponent: discord.User | None = None,
    ) -> Reply:
        return await records.import_battle(
            self.umpire, interaction, file, side, seats.rival_of(opponent)
        )

    @battle.command(
        description="Write a battle up, as a web page and as Markdown with its pictures"
    )
    @app_commands.describe(number=_NUMBER)
    @answered(slow=True)
    async def report(
        self, interaction: discord.Interaction, number: Range[int, 1, _MOST] | None = None
    ) -> Reply:
        return await records.report(self.umpire, interaction, number)

    @tap("report", slow=True)
    async def on_report(self, interaction: discord.Interaction, number: str) -> Reply:
        return await records.report(self.umpire, interaction, int(number))

    @battle.command(description="Each side's dice and tests, against what was to be expected")
    @app_commands.describe(number=_NUMBER)
    @answered()
    async def stats(
        self, interaction: discord.Interaction, number: Range[int, 1, _MOST] | None = None
    ) -> Reply:
        return await records.stats(self.umpire, interaction, number)

    @battle.command(name="replay", description="Play a battle back, as an animation")
    @app_commands.describe(number=_NUMBER)
    @answered(slow=True)
    async def play_back(
        self, interaction: discord.Interaction, number: Range[int, 1, _MOST] | None = None
    ) -> Reply:
        return await replay(self.umpire, interaction, number)

    @tap("replay", slow=True)
    async def on_replay(self, interaction: discord.Interaction, number: str) -> Reply:
        return await replay(self.umpire, interaction, int(number))
