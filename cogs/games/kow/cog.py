"""The `/kow` commands."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.core import options
from cogs.core.answering import answered
from cogs.core.options import DICE, ODDS
from cogs.games.kow import suggestions
from cogs.games.kow.buttons import KowButtons
from render.games.kow.presenter import KowPresenter
from render.reply import Reply
from rules.common.alternating import Facing
from rules.common.corrections import MAX_DAMAGE
from rules.games.kow import reading, reading_spells
from rules.games.kow.attack_modifiers import Circumstances
from rules.games.kow.combat import Numbers
from rules.games.kow.command_dice import Conditions
from rules.games.kow.profiles import MAX_ATTACKS, MAX_SPEED, typed_nerve
from rules.games.kow.regrouping import Way
from rules.games.kow.sequence import EndTurn
from rules.games.kow.shooting import Volley
from rules.games.kow.system import KOW

Score = Range[int, 1, 12]
Shift = Range[int, -20, 20]
Damage = Range[int, 0, MAX_DAMAGE]
Attacks = Range[int, 1, MAX_ATTACKS]

_INSPIRED = "An Inspiring friend is near enough to re-roll a rout"
_RALLIED = "What Rallying friends nearby add to its Nerve"
_ATTACK = {
    "attacker": "Your unit; its numbers are filled in",
    "target": "The enemy unit; its numbers are filled in",
    "attacks": "The Attacks value, before any multiplying",
    "hit": "The score to hit before modifiers: 4 for 4+",
    "defence": "The target's Defence: 4 for 4+",
    "nerve": "The target's Nerve, such as 13/15 or -/15",
    "damage": "Damage that the target had already taken",
    "inspired": _INSPIRED,
    "rules": "Either unit's special rules, such as CS 1, elite, blast D6, phalanx",
    "modifier": "Anything else to add to each roll to hit",
    "dice": "Hand-rolled faces: to hit, Elite, Blast, to damage, Vicious, Nerve",
    "odds": ODDS,
}


class KowCog(KowButtons):
    kow = app_commands.Group(name="kow", description="Kings of War, with command tests")

    presenter = KowPresenter()
    systems = (KOW,)

    @kow.command(name="command", description="Test whether a unit obeys its order to move")
    @app_commands.describe(
        unit="The unit; any name will do without a roster",
        leader="Who gives the order; the best leader if left out",
        distance="Inches between the leader and the unit",
        in_sight="The leader can see the unit (yes if left out)",
        c_in_c="The leader is the C-in-C (yes if unknown)",
        modifier="Anything else to add to the number needed",
        erratic="The unit blunders on 11 too",
        target="The number needed, if you have worked it out",
        speed="The unit's Speed, to give a blunder in inches",
        dice=DICE,
        odds=ODDS,
    )
    @app_commands.autocomplete(unit=suggestions.to_order, leader=suggestions.leaders)
    @answered()
    async def test_command(
        self,
        interaction: discord.Interaction,
        unit: str | None = None,
        leader: str | None = None,
        distance: Range[float, 0, 999] | None = None,
        in_sight: bool | None = None,
        c_in_c: bool | None = None,
        modifier: Shift = 0,
        erratic: bool | None = None,
        target: Shift | None = None,
        speed: Range[int, 1, MAX_SPEED] | None = None,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        conditions = Conditions(distance, in_sight, c_in_c, modifier, erratic, target, speed)
        read = partial(
            reading.command, unit=unit, leader=leader, conditions=conditions, hand_rolled=bool(dice)
        )
        return await self.perform(interaction, read, dice, odds)

    @kow.command(name="orders", description="Roll a whole list of command tests at once")
    @app_commands.rename(typed="list")
    @app_commands.describe(
        typed="Units and inches, such as Ironclad 14, Rangers 26 unseen, Horde 5 sub",
        dice="Hand-rolled faces, test by test, each blunder's straight after its test",
        odds=ODDS,
    )
    @answered()
    async def give_orders(
        self,
        interaction: discord.Interaction,
        typed: str,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        return await self.perform(interaction, partial(reading.orders, typed=typed), dice, odds)

    @kow.command(description="Shoot: roll to hit and to damage")
    @app_commands.describe(
        **_ATTACK,
        moved="The shooter moved (yes if it obeyed an order this turn)",
        cover="The target is in cover",
        facing="The target's arc that the shooter is in, for a Big Shield",
    )
    @app_commands.autocomplete(attacker=suggestions.shooters, target=suggestions.shot_at)
    @answered()
    async def shoot(
        self,
        interaction: discord.Interaction,
        attacker: str | None = None,
        target: str | None = None,
        moved: bool | None = None,
        cover: bool | None = None,
        attacks: Attacks | None = None,
        hit: Score | None = None,
        defence: Score | None = None,
        nerve: str | None = None,
        damage: Damage | None = None,
        inspired: bool | None = None,
        rules: str | None = None,
        modifier: Shift = 0,
        dice: str | None = None,
        odds: bool = False,
        facing: Facing | None = None,
    ) -> Reply:
        values = typed_nerve(nerve) if nerve else None
        typed = Numbers(attacks, hit, defence, values, damage, inspired, rules, modifier)
        how = Circumstances(moved, cover, facing)
        read = partial(
            reading.attack, kind="shoot", attacker=attacker, target=target, typed=typed, how=how
        )
        return await self.perform(interaction, read, dice, odds)

    @kow.command(description="Cast a spell, in place of shooting")
    @app_commands.describe(
        caster="Your unit; its dice are filled in",
        spell="Such as Heal, or with its dice, as in Fireball 6",
        target="The friend or the enemy",
        **{key: _ATTACK[key] for key in ("defence", "nerve", "damage", "odds")},
        dice="Hand-rolled faces: to hit, then any to damage",
    )
    @app_commands.autocomplete(
        caster=suggestions.casters, spell=suggestions.spells, target=suggestions.cast_at
    )
    @answered()
    async def cast(
        self,
        interaction: discord.Interaction,
        caster: str | None = None,
        spell: str | None = None,
        target: str | None = None,
        defence: Score | None = None,
        nerve: str | None = None,
        damage: Damage | None = None,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        typed = Numbers(defence=defence, nerve=typed_nerve(nerve) if nerve else None, damage=damage)
        read = partial(reading_spells.cast, caster=caster, spell=spell, target=target, typed=typed)
        return await self.perform(interaction, read, dice, odds)

    @kow.command(description="After routing an enemy in melee: pivot, or go forward or back")
    @app_commands.describe(
        unit="The unit that routed it",
        way="Forward is a D6 in inches, and back a D3",
        facing="For a pivot: a unit to face, or a bearing such as 90",
        dice=DICE,
    )
    @app_commands.autocomplete(unit=suggestions.regroupers)
    @answered()
    async def regroup(
        self,
        interaction: discord.Interaction,
        unit: str,
        way: Way,
        facing: str | None = None,
        dice: str | None = None,
    ) -> Reply:
        read = partial(reading.regroup, unit=unit, way=way, facing=facing)
        return await self.perform(interaction, read, dice)

    @kow.command(description="On the table: every unit that can shoots at its nearest enemy")
    @app_commands.describe(dice=DICE)
    @answered()
    async def volley(self, interaction: discord.Interaction, dice: str | None = None) -> Reply:
        return await self.perform(interaction, Volley(), dice)

    @kow.command(description="Fight a charge: roll to hit and to damage")
    @app_commands.describe(
        **_ATTACK,
        facing="The side of the target that was charged",
        hindered="The charge crossed difficult ground",
        counter_charge="It is a counter-charge",
    )
    @app_commands.autocomplete(attacker=suggestions.chargers, target=suggestions.charged)
    @answered()
    async def melee(
        self,
        interaction: discord.Interaction,
        attacker: str | None = None,
        target: str | None = None,
        facing: Facing | None = None,
        hindered: bool | None = None,
        counter_charge: bool | None = None,
        attacks: Attacks | None = None,
        hit: Score | None = None,
        defence: Score | None = None,
        nerve: str | None = None,
        damage: Damage | None = None,
        inspired: bool | None = None,
        rules: str | None = None,
        modifier: Shift = 0,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        values = typed_nerve(nerve) if nerve else None
        typed = Numbers(attacks, hit, defence, values, damage, inspired, rules, modifier)
        how = Circumstances(facing=facing, hindered=hindered, counter_charge=counter_charge)
        read = partial(
            reading.attack, kind="melee", attacker=attacker, target=target, typed=typed, how=how
        )
        return await self.perform(interaction, read, dice, odds)

    @kow.command(
        name="nerve", description="Test the Nerve of every unit damaged this phase, or of one"
    )
    @app_commands.rename(values="nerve")
    @app_commands.describe(
        unit="One unit to test",
        values="Its Nerve, such as 13/15 or -/15",
        damage="All the damage that it has",
        inspired=_INSPIRED,
        rules="Such as brutal or iron resolve",
        dice="Hand-rolled faces: units in id order, a re-roll straight after its rout",
        odds=ODDS,
        rallied=_RALLIED,
    )
    @app_commands.autocomplete(unit=suggestions.damaged)
    @answered()
    async def test_nerve(
        self,
        interaction: discord.Interaction,
        unit: str | None = None,
        values: str | None = None,
        damage: Damage | None = None,
        inspired: bool | None = None,
        rules: str | None = None,
        dice: str | None = None,
        odds: bool = False,
        rallied: Range[int, 0, 9] | None = None,
    ) -> Reply:
        read = partial(
            reading.nerve_test,
            unit=unit,
            values=values,
            damage=damage,
            inspired=inspired,
            rules=rules,
            rallied=rallied,
        )
        return await self.perform(interaction, read, dice, odds)

    @kow.command(
        description="Say that a unit waiting for its Nerve test is near an Inspiring friend"
    )
    @app_commands.describe(unit="The damaged unit", inspired="False takes it back")
    @app_commands.autocomplete(unit=suggestions.damaged)
    @answered()
    async def inspire(
        self, interaction: discord.Interaction, unit: str, inspired: bool = True
    ) -> Reply:
        read = partial(reading.inspire, typed=unit, inspired=inspired)
        return await self.perform(interaction, read)

    @kow.command(description="Begin the battle, with this side moving first in every turn")
    @app_commands.describe(side="red, blue or a side's name")
    @app_commands.autocomplete(side=options.sides)
    @answered()
    async def first(self, interaction: discord.Interaction, side: str) -> Reply:
        return await self.perform(interaction, partial(reading.first, side=side))

    @kow.command(
        name="end-turn", description="Skip to the other side's turn, rolling whatever is due"
    )
    @app_commands.describe(dice=DICE)
    @answered()
    async def end_turn(self, interaction: discord.Interaction, dice: str | None = None) -> Reply:
        return await self.perform(interaction, EndTurn(), dice)

    @kow.command(name="end-check", description="Roll for whether this turn is the last")
    @app_commands.describe(
        turn="The turn that is starting; a battle jumps to it", dice=DICE, odds=ODDS
    )
    @answered()
    async def end_check(
        self,
        interaction: discord.Interaction,
        turn: Range[int, 1, 99] | None = None,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        read = partial(reading.end_check, turn=turn, hand_rolled=bool(dice))
        return await self.perform(interaction, read, dice, odds)
