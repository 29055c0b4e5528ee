"""What every cog is given: the stores, and the way from an interaction to its channel's battle."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from random import Random, SystemRandom

import discord

from cogs.core import opponent
from cogs.core.answering import Interrupted, afterwards, afterwards_answer
from cogs.core.controls import Tap, read_tap
from cogs.core.house import HouseRuleCache
from cogs.core.installs import lacks_the_bot
from cogs.core.locks import Locks
from cogs.core.members import is_gm, manages_the_server, person_of
from cogs.core.registry import Registry
from cogs.core.request import BattleRequest
from cogs.core.unfinished import Unfinished
from opponent.workers import WorkerDied, Workers
from render import unknown_rules
from render.numbers import ask_for_numbers
from render.open_battle import OpenBattle
from render.opponent_go import LOST
from render.reply import Reply, refused
from rules.armies.missing import MissingNumbers
from rules.common.automatic import plays_both_sides
from rules.common.unknown_rules import UnknownRules
from rules.engine.asker import no_battle
from rules.engine.records import Origin
from storage.armies import Armies
from storage.campaigns import Campaigns
from storage.command_scope import CommandScope
from storage.database import Database
from storage.erasing import Eraser
from storage.house_rules import HouseRuleStore
from storage.journal import Journal
from storage.scenarios import Scenarios

CampaignErrand = Callable[[discord.Interaction, int], Awaitable[Reply | None]]


class Umpire:
    def __init__(self, database: Database) -> None:
        self.journal = Journal(database)
        self.armies = Armies(database)
        self.scenarios = Scenarios(database)
        self.campaigns = Campaigns(database)
        self.eraser = Eraser(database)
        self.command_scope = CommandScope(database)
        self.games = Registry(self.journal)
        self.house_rules = HouseRuleCache(HouseRuleStore(database), self.games)
        self.locks = Locks()
        self.unfinished = Unfinished()
        self.workers = Workers()
        self.rng: Random = SystemRandom()
        # The campaign cog's work for when one of its battles gains, changes or loses a result.
        self.after_a_result: list[CampaignErrand] = []

    async def peek(
        self,
        interaction: discord.Interaction,
        number: int | None = None,
        channel_id: int | None = None,
    ) -> OpenBattle | None:
        """Open the channel's newest battle, or the one with this number, only to read it."""
        records = await self.journal.battles(channel_id or interaction.channel_id or 0, number, 1)
        if not records or number not in (None, records[0].number):
            return None
        return await self.games.open(records[0])

    @asynccontextmanager
    async def request(
        self,
        interaction: discord.Interaction,
        channel_id: int | None = None,
        number: int | None = None,
        *,
        again: bool = False,
    ) -> AsyncIterator[BattleRequest]:
        """Lock and load the interaction's channel, or another that a GM is reaching into.

        It is loaded `again` for work that follows the interaction's own. If the request adds to a
        battle against the bot, the bot takes any go of its own once the answer is out.
        """
        tap = None if again else read_tap(interaction)
        place = channel_id or interaction.channel_id or 0
        house = await self.house_rules.of(interaction.guild_id)
        async with self.locks.channel(place):
            opened = await self.peek(interaction, number, place)
            request = BattleRequest(
                self.journal,
                _origin(interaction, tap, elsewhere=again or channel_id is not None),
                opened,
                house,
                interaction.guild_id or 0,
                place,
                self.rng,
                manager=manages_the_server(interaction),
                by_button=interaction.type is discord.InteractionType.component,
                without_the_bot=lacks_the_bot(interaction),
            )
            await self._stop_a_repeat(request, tap)
            drawn = opened.drawn if opened else None
            campaign = opened.record.campaign_id if opened else None
            result = opened.battle.result if opened else None
            if campaign:
                await self._place_in_its_campaign(request, interaction, campaign)
            try:
                yield request
            except MissingNumbers as missing:
                if not (request.own_sides or request.referee):
                    raise
                raise Interrupted(self._ask_for(missing, interaction, request.opened)) from None
            except UnknownRules as unknown:
                key = self.unfinished.hold(interaction, request.opened.record.head)
                asked = unknown_rules.question(unknown.units, request.opened.drawn, key)
                raise Interrupted(asked) from None
            if campaign and request.opened.battle.result != result:
                for errand in self.after_a_result:
                    afterwards(interaction, partial(errand, interaction, campaign))
            now = request.latest
            has_changed = now and now.battle.opponents and now.drawn != drawn
            if has_changed and not (channel_id or request.opponent_has_played):
                afterwards_answer(interaction, partial(self.let_the_opponent_play, interaction))

    async def _place_in_its_campaign(
        self, request: BattleRequest, interaction: discord.Interaction, campaign_id: int
    ) -> None:
        campaign = await self.campaigns.load(campaign_id)
        request.gm = is_gm(interaction, campaign)
        request.round_is_over = (request.opened.record.fixture_round or 0) < campaign.settings.round

    async def let_the_opponent_play(self, interaction: discord.Interaction) -> Reply | None:
        try:
            async with self.request(interaction, again=True) as request:
                if plays_both_sides(request.opened.game):  # it waits to be told how far to go
                    return None
                return await opponent.play(request, self.workers)
        except WorkerDied:
            async with self.request(interaction, again=True) as request:
                return await request.show(LOST)

    async def tell(self, interaction: discord.Interaction, text: str) -> Reply:
        """Reply in public and record nothing. In a live battle, keep the buttons within reach."""
        async with self.request(interaction) as request:
            if request.latest and request.latest.record.live:
                return await request.show(text)
            return Reply(text)

    async def _stop_a_repeat(self, request: BattleRequest, tap: Tap | None) -> None:
        """Interrupt an event that has come twice, or a button that is used or out of date."""
        opened = request.latest
        if opened is None:
            if tap and tap.battle:
                raise Interrupted(refused(no_battle()))
            return
        same_event, same_tap = await self.journal.has_recorded(opened.record.id, request.origin)
        if same_event:
            raise Interrupted(None)
        if tap and (same_tap or not tap.is_current(opened.drawn)):
            earlier = "step" if tap.battle == opened.record.id else "battle"
            why = "has already been used" if same_tap else f"is from an earlier {earlier}"
            text = f"⏪ That button {why}, so nothing changed. Here is the current one."
            raise Interrupted(await request.show(text, private=True))

    def _ask_for(
        self, missing: MissingNumbers, interaction: discord.Interaction, opened: OpenBattle
    ) -> Reply:
        """Ask for a unit's numbers in a form, and hold the action until they come."""
        key = self.unfinished.hold(interaction, opened.record.head)
        return ask_for_numbers(opened.system, missing.units, opened.drawn, key)


def _origin(interaction: discord.Interaction, tap: Tap | None, *, elsewhere: bool) -> Origin:
    command = f"/{interaction.command.qualified_name}" if interaction.command else ""
    return Origin(
        person_of(interaction.user),
        None if elsewhere else interaction.id,
        f"tap {tap.action}" if tap else command,
        int(interaction.created_at.timestamp()),
        tap.key if tap else None,
    )
