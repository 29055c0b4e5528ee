"""The buttons and menus of a Kings of War battle."""

from functools import partial

import discord

from cogs.core.cog import GameCog, tap
from render.alternating import facing_of
from render.games.kow import command_panel
from render.games.kow.presenter import COUNTER_CHARGE, COVER, HINDERED, MOVED
from render.games.kow.spell_menus import spell_menus
from render.presenter import MEASURED
from render.reply import Reply
from rules.engine.action import Action, Roll
from rules.games.kow import reading
from rules.games.kow.attack_modifiers import Circumstances, Kind
from rules.games.kow.combat import Numbers
from rules.games.kow.command import unordered
from rules.games.kow.command_dice import Conditions
from rules.games.kow.sequence import BeginBattle, EndTurn
from rules.games.kow.shooting import Volley
from rules.games.kow.state import KowAsker
from rules.model.colours import Colour
from rules.model.refusal import Refusal


class KowButtons(GameCog):
    @tap("kow.unit", private=True)
    async def on_unit(self, interaction: discord.Interaction, picked: str) -> Reply:
        """Redraw the panel with this unit in its number buttons; nothing is recorded yet."""
        async with self.umpire.request(interaction) as request:
            asker: KowAsker = request.asker()
            asker.require(asker.battle.active)
            *_, tools = (await request.show("")).rows
            rows = [*command_panel.rows(asker.battle, asker.tables, picked), tools]
            return Reply("", rows, request.opened.drawn, private=True, in_place=True)

    @tap("kow.test")
    async def on_test(self, interaction: discord.Interaction, picked: str, target: str) -> Reply:
        def read(asker: KowAsker) -> Action | Roll:
            battle = asker.battle
            waiting = {command_panel.key_of(who): who.id or who.name for who in unordered(battle)}
            if picked != command_panel.NOBODY and picked not in waiting:
                cause = "That unit has had its order. Use the newest panel."
                raise Refusal(cause, "/battle status")
            unit, conditions = waiting.get(picked), Conditions(target=int(target))
            return reading.command(asker, unit, conditions=conditions, colour=battle.active)

        return await self.perform(interaction, read)

    @tap("kow.inspire")
    async def on_inspire(self, interaction: discord.Interaction, unit: str) -> Reply:
        return await self.perform(interaction, partial(reading.inspire, typed=unit))

    @tap("kow.rally")
    async def on_rally(self, interaction: discord.Interaction, unit: str) -> Reply:
        return await self.perform(interaction, partial(reading.rally, typed=unit))

    @tap("kow.spells", private=True)
    async def on_spells(self, interaction: discord.Interaction) -> Reply:
        return await self.ask(interaction, spell_menus)

    @tap("kow.attack")
    async def on_attack(
        self, interaction: discord.Interaction, kind: Kind, ticked: str, attacker: str, target: str
    ) -> Reply:
        how = Circumstances()
        if MEASURED not in ticked:
            how = Circumstances(
                moved=MOVED in ticked,
                cover=COVER in ticked,
                facing=facing_of(ticked),
                hindered=HINDERED in ticked,
                counter_charge=True if COUNTER_CHARGE in ticked else None,
            )
        read = partial(
            reading.attack, kind=kind, attacker=attacker, target=target, typed=Numbers(), how=how
        )
        return await self.perform(interaction, read)

    # The rest answer buttons that earlier releases posted.

    @tap("kow.first")
    async def on_first(self, interaction: discord.Interaction, colour: Colour) -> Reply:
        return await self.perform(interaction, BeginBattle(colour))

    @tap("kow.end-turn")
    async def on_end_turn(self, interaction: discord.Interaction) -> Reply:
        return await self.perform(interaction, EndTurn())

    @tap("kow.volley")
    async def on_volley(self, interaction: discord.Interaction) -> Reply:
        return await self.perform(interaction, Volley())
