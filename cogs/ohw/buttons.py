"""The buttons and menus of a One-Hour Wargames battle."""

import discord

from cogs.core.cog import UmpireCog, tap
from cogs.core.umpire import Rule
from cogs.core.visit import Visit
from render.ohw import pickers
from render.reply import Reply
from rules.battle import MAX_UNITS, Colour
from rules.lookup import find_unit
from rules.ohw import sequence
from rules.ohw.engagements import engage
from rules.ohw.shooting import shoot
from rules.ohw.state import Act, Activation, OhwScene, OhwUnit
from rules.ohw.system import muster_at_random
from rules.outcome import Outcome
from rules.refusal import Refusal


class OhwButtons(UmpireCog):
    async def play(
        self,
        interaction: discord.Interaction,
        rule: Rule,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        return await self.umpire.play(interaction, rule, game="ohw", dice=dice, odds=odds)

    @tap("ohw.random")
    async def on_random(self, interaction: discord.Interaction, colour: str) -> Reply:
        return await self.play(interaction, lambda scene: muster_at_random(scene, side_name=colour))

    @tap("ohw.first")
    async def on_first(self, interaction: discord.Interaction, colour: Colour) -> Reply:
        return await self.play(interaction, lambda scene: sequence.choose_first(scene, colour))

    @tap("ohw.play-on")
    async def on_play_on(self, interaction: discord.Interaction) -> Reply:
        return await self.play(interaction, sequence.play_on)

    @tap("ohw.activate")
    async def on_activate(
        self, interaction: discord.Interaction, colour: Colour, act: Act, place: str
    ) -> Reply:
        def activate(scene: OhwScene) -> list[Outcome]:
            offered = sequence.choices(scene.battle, colour, scene.tables)
            groups = list(dict.fromkeys(order.group for order in offered))
            return sequence.activate(scene, Activation(colour, groups[int(place)], act))

        return await self.play(interaction, activate)

    @tap("ohw.pick", private=True)
    async def on_pick(self, interaction: discord.Interaction, act: Act) -> Reply:
        async with self.umpire.visit(interaction) as visit:
            scene: OhwScene = self.umpire.scene(visit, "ohw")
            ready = [
                unit
                for unit in sequence.ready_units(scene.battle, act, scene.tables)
                if unit.colour in scene.own_sides or scene.referee
            ]
            if not ready:
                verb = "shoot" if act == "shoot" else "engage"
                raise Refusal(
                    f"None of your units is due to {verb} now. The command does it anyway.",
                    f"/ohw {verb} attacker:R1 target:B1",
                )
            if len(ready) == 1:
                return _aim(visit, scene, act, ready[0], "", in_place=False)
            # Two full armies overflow five menus; the side now acting comes first.
            acting = scene.battle.activations[-1].colour if scene.battle.activations else None
            ready.sort(key=lambda unit: unit.colour != acting)
            text, rows = pickers.attackers(scene.battle, act, ready[:MAX_UNITS])
            return Reply(text, rows, visit.sitting.drawn, private=True)

    @tap("ohw.aim", private=True)
    async def on_aim(
        self, interaction: discord.Interaction, act: Act, switches: str, attacker: str
    ) -> Reply:
        async with self.umpire.visit(interaction) as visit:
            scene: OhwScene = self.umpire.scene(visit, "ohw")
            unit = find_unit(scene.battle.units, attacker)
            return _aim(visit, scene, act, unit, switches, in_place=True)

    @tap("ohw.attack")
    async def on_attack(
        self, interaction: discord.Interaction, act: Act, switches: str, attacker: str, target: str
    ) -> Reply:
        cover = pickers.COVER in switches

        def attack(scene: OhwScene) -> list[Outcome]:
            if act == "shoot":
                return shoot(scene, attacker, target, cover)
            flank, own_cover = pickers.FLANK in switches, pickers.OWN_COVER in switches
            return engage(
                scene, attacker, target, flank=flank, cover=cover, attacker_cover=own_cover
            )

        return await self.play(interaction, attack)


def _aim(
    visit: Visit, scene: OhwScene, act: Act, unit: OhwUnit, switches: str, *, in_place: bool
) -> Reply:
    text, rows = pickers.targets(scene.battle, act, unit, switches)
    return Reply(text, rows, visit.sitting.drawn, private=True, in_place=in_place)
