"""The buttons and menus of a Warhammer battle."""

from functools import partial

import discord

from cogs.core.cog import GameCog, tap
from render.alternating import facing_of
from render.games.whfb import questions
from render.games.whfb.presenter import HARD_COVER, HIGH_GROUND, LONG_RANGE, MOVED, SOFT_COVER
from render.presenter import MEASURED
from render.reply import Reply
from rules.common.corrections import read_correction
from rules.games.whfb import reading, reading_moves
from rules.games.whfb.combat import ScoreCombats
from rules.games.whfb.fighting import Kind, Numbers
from rules.games.whfb.morale import RallyAll
from rules.games.whfb.sequence import ChooseFirst, EndTurn
from rules.games.whfb.shooting import Conditions, Cover
from rules.model.colours import Colour

# What each switch of a shot is worth, in the menus that the first release posted.
_OLD_PENALTIES = {"a": -1, "b": -2, "c": -4}


def _conditions(ticked: str) -> Conditions:
    covers: dict[str, Cover] = {SOFT_COVER: "soft", HARD_COVER: "hard"}
    cover = next((covers[letter] for letter in ticked if letter in covers), None)
    return Conditions(MOVED in ticked, LONG_RANGE in ticked, cover or "none")


class WhfbButtons(GameCog):
    @tap("whfb.first")
    async def on_first(self, interaction: discord.Interaction, colour: Colour) -> Reply:
        return await self.perform(interaction, ChooseFirst(colour))

    @tap("whfb.attack")
    async def on_attack(
        self, interaction: discord.Interaction, kind: Kind, ticked: str, attacker: str, target: str
    ) -> Reply:
        is_measured = MEASURED in ticked
        if kind == "melee":
            facing = None if is_measured else facing_of(ticked)
            uphill = None if is_measured else HIGH_GROUND in ticked
            strike = partial(reading.strike, numbers=Numbers(), facing=facing, high_ground=uphill)
            return await self.perform(
                interaction, partial(strike, attacker=attacker, target=target)
            )
        numbers = Numbers(modifier=sum(_OLD_PENALTIES.get(letter, 0) for letter in ticked))
        conditions = Conditions() if is_measured else _conditions(ticked)
        shoot = partial(reading.shoot, numbers=numbers, conditions=conditions)
        return await self.perform(interaction, partial(shoot, attacker=attacker, target=target))

    @tap("whfb.charges", private=True)
    async def on_charges(self, interaction: discord.Interaction) -> Reply:
        return await self.ask_in_a_form(interaction, questions.CHARGES_FORM)

    @tap("whfb.declare")
    async def on_declare(self, interaction: discord.Interaction, typed: str) -> Reply:
        return await self.perform(interaction, partial(reading_moves.charges, typed=typed))

    @tap("whfb.characters", private=True)
    async def on_characters(self, interaction: discord.Interaction) -> Reply:
        return await self.ask(interaction, questions.characters_menus)

    @tap("whfb.join")
    async def on_join(self, interaction: discord.Interaction, *picked: str) -> Reply:
        return await self.perform(interaction, partial(reading_moves.picked_joins, picked=picked))

    @tap("whfb.near")
    async def on_near(self, interaction: discord.Interaction, picked: str) -> Reply:
        unit, key, value = picked.split()
        return await self.perform(
            interaction, partial(read_correction, typed=unit, key=key, value=value)
        )

    # The rest answer buttons that earlier releases posted.

    @tap("whfb.end-turn")
    async def on_end_turn(self, interaction: discord.Interaction) -> Reply:
        return await self.perform(interaction, EndTurn())

    @tap("whfb.end-check")
    async def on_end_check(self, interaction: discord.Interaction) -> Reply:
        return await self.perform(interaction, reading.end_check)

    @tap("whfb.rally")
    async def on_rally(self, interaction: discord.Interaction) -> Reply:
        return await self.perform(interaction, lambda asker: RallyAll(asker.battle.active))

    @tap("whfb.combat")
    async def on_combat(self, interaction: discord.Interaction) -> Reply:
        return await self.perform(interaction, ScoreCombats())

    @tap("whfb.pursue")
    async def on_pursue(self, interaction: discord.Interaction, pair: str) -> Reply:
        pursuer, quarry = pair.split()
        return await self.perform(interaction, partial(reading.pursue, unit=pursuer, target=quarry))
