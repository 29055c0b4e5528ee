"""The `/whfb` commands that roll a test or an attack, with or without a battle."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.core.answering import answered
from cogs.core.options import DICE, ODDS
from cogs.games.whfb import suggestions
from cogs.games.whfb.turn_commands import WhfbTurnCommands
from render.games.whfb.presenter import WhfbPresenter
from render.reply import Reply
from rules.common.alternating import Facing
from rules.dice.pools import MAX_DICE
from rules.games.whfb import reading
from rules.games.whfb.artillery import Aim
from rules.games.whfb.fighting import NO_SAVE, Numbers
from rules.games.whfb.shooting import Conditions, Cover
from rules.games.whfb.state import MAX_MOVE, MAX_RANGE, MAX_STAT
from rules.games.whfb.system import WHFB

Stat = Range[int, 1, MAX_STAT]
Skill = Range[int, 0, MAX_STAT]
Save = Range[int, 1, NO_SAVE]
Shift = Range[int, -10, 10]
Count = Range[int, 1, MAX_DICE]
Wounds = Range[int, 0, MAX_DICE]
Move = Range[int, 1, MAX_MOVE]
Inches = Range[float, 0, MAX_RANGE]

_UNIT = "Your unit; its numbers are filled in"
_ENEMY = "The enemy unit; its numbers are filled in"
_MOVE = "Its Move; above 6 it rolls three dice"
_ATTACK = {
    "attacker": _UNIT,
    "target": _ENEMY,
    "strength": "The Strength of each hit",
    "toughness": "The target's Toughness",
    "save": "The target's armour save: 5 for 5+, 7 for none",
    "ward": "The target's ward save: 5 for 5+, 7 for none",
    "modifier": "What to add to each roll to hit",
    "dice": "Hand-rolled faces: to hit, to wound, armour, ward",
    "odds": ODDS,
}
_TEST = {
    "unit": _UNIT,
    "leadership": "The Leadership to test on, such as a general's",
    "modifier": "What to add to that Leadership",
    "dice": DICE,
    "odds": ODDS,
}


class WhfbCog(WhfbTurnCommands):
    whfb = WhfbTurnCommands.whfb

    presenter = WhfbPresenter()
    systems = (WHFB,)

    @whfb.command(name="end-check", description="Roll for whether the battle ends with this turn")
    @app_commands.describe(
        turn="The turn that has just ended; the 6th or the current if left out",
        dice=DICE,
        odds=ODDS,
    )
    @answered()
    async def end_check(
        self,
        interaction: discord.Interaction,
        turn: Range[int, 1, 99] | None = None,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        read = partial(reading.end_check, turn=turn, by_hand=bool(dice))
        return await self.perform(interaction, read, dice, odds)

    @whfb.command(description="Shoot: roll to hit, to wound and to save")
    @app_commands.describe(
        **_ATTACK,
        shots="How many; the front rank if left out",
        bs="Ballistic Skill",
        moved="The shooter moved; the table says if left out",
        long_range="The target is beyond half range",
        cover="The target's cover",
        guess="A war machine's guess in inches; mine if left out",
        distance="With a guess and no positions: the true inches to the target",
    )
    @app_commands.autocomplete(attacker=suggestions.shooters, target=suggestions.shot_at)
    @answered()
    async def shoot(
        self,
        interaction: discord.Interaction,
        attacker: str | None = None,
        target: str | None = None,
        shots: Count | None = None,
        bs: Skill | None = None,
        strength: Stat | None = None,
        toughness: Stat | None = None,
        save: Save | None = None,
        ward: Save | None = None,
        modifier: Shift = 0,
        dice: str | None = None,
        odds: bool = False,
        moved: bool | None = None,
        long_range: bool | None = None,
        cover: Cover | None = None,
        guess: Inches | None = None,
        distance: Inches | None = None,
    ) -> Reply:
        numbers = Numbers(shots, bs, strength, toughness, save, ward, modifier)
        read = partial(reading.shoot, attacker=attacker, target=target, numbers=numbers)
        read = partial(
            read, conditions=Conditions(moved, long_range, cover), aim=Aim(guess, distance)
        )
        return await self.perform(interaction, read, dice, odds)

    @whfb.command(description="Strike in close combat: roll to hit, to wound and to save")
    @app_commands.describe(
        **_ATTACK,
        attacks="How many; the front rank's if left out",
        ws="The attacker's Weapon Skill",
        enemy_ws="The target's Weapon Skill",
        facing="The side of the target that it fights, for the result",
        high_ground="It is uphill, for the result",
    )
    @app_commands.autocomplete(attacker=suggestions.strikers, target=suggestions.struck)
    @answered()
    async def melee(
        self,
        interaction: discord.Interaction,
        attacker: str | None = None,
        target: str | None = None,
        attacks: Count | None = None,
        ws: Skill | None = None,
        enemy_ws: Skill | None = None,
        strength: Stat | None = None,
        toughness: Stat | None = None,
        save: Save | None = None,
        ward: Save | None = None,
        modifier: Shift = 0,
        facing: Facing | None = None,
        high_ground: bool | None = None,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        numbers = Numbers(attacks, ws, strength, toughness, save, ward, modifier, enemy_ws)
        read = partial(reading.strike, attacker=attacker, target=target)
        read = partial(read, numbers=numbers, facing=facing, high_ground=high_ground)
        return await self.perform(interaction, read, dice, odds)

    @whfb.command(name="combat", description="Work out combat results, and roll the break tests")
    @app_commands.describe(
        unit="A unit in one combat; every combat if all is left out",
        enemy="The unit that it fights",
        wounds="Wounds that your side caused",
        bonuses="Your side's, such as 2 ranks, standard, outnumbering, flank",
        leadership="Your side's Leadership",
        enemy_wounds="Wounds that the enemy caused",
        enemy_bonuses="The enemy's bonuses",
        enemy_leadership="The enemy's Leadership",
        dice="Hand-rolled faces: each break test, then its flight",
        odds=ODDS,
    )
    @app_commands.autocomplete(unit=suggestions.own_units, enemy=suggestions.enemies)
    @answered()
    async def resolve(
        self,
        interaction: discord.Interaction,
        unit: str | None = None,
        enemy: str | None = None,
        wounds: Wounds | None = None,
        bonuses: str | None = None,
        leadership: Stat | None = None,
        enemy_wounds: Wounds | None = None,
        enemy_bonuses: str | None = None,
        enemy_leadership: Stat | None = None,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        own = reading.TypedSide(unit, wounds, bonuses, leadership)
        theirs = reading.TypedSide(enemy, enemy_wounds, enemy_bonuses, enemy_leadership)
        read = partial(reading.combat, own=own, theirs=theirs)
        return await self.perform(interaction, read, dice, odds)

    @whfb.command(name="break-test", description="Test whether the loser of a combat breaks")
    @app_commands.describe(**_TEST, lost_by="The margin that it lost by", move=_MOVE)
    @app_commands.autocomplete(unit=suggestions.own_units)
    @answered()
    async def break_test(
        self,
        interaction: discord.Interaction,
        lost_by: Wounds,
        unit: str | None = None,
        leadership: Stat | None = None,
        modifier: Shift = 0,
        move: Move | None = None,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        typed = reading.TypedTest("break-test", unit, leadership, modifier, lost_by, move)
        return await self.perform(interaction, typed.read, dice, odds)

    @whfb.command(name="leadership", description="Take a plain Leadership test")
    @app_commands.describe(**_TEST)
    @app_commands.autocomplete(unit=suggestions.own_units)
    @answered()
    async def test_leadership(
        self,
        interaction: discord.Interaction,
        unit: str | None = None,
        leadership: Stat | None = None,
        modifier: Shift = 0,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        typed = reading.TypedTest("leadership", unit, leadership, modifier)
        return await self.perform(interaction, typed.read, dice, odds)

    @whfb.command(description="Take a panic test, and flee if it fails")
    @app_commands.describe(**_TEST, move=_MOVE)
    @app_commands.autocomplete(unit=suggestions.own_units)
    @answered()
    async def panic(
        self,
        interaction: discord.Interaction,
        unit: str | None = None,
        leadership: Stat | None = None,
        modifier: Shift = 0,
        move: Move | None = None,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        typed = reading.TypedTest("panic", unit, leadership, modifier, move=move)
        return await self.perform(interaction, typed.read, dice, odds)

    @whfb.command(description="Try to rally one fleeing unit, or all of yours")
    @app_commands.describe(**_TEST, move=_MOVE)
    @app_commands.autocomplete(unit=suggestions.own_units)
    @answered()
    async def rally(
        self,
        interaction: discord.Interaction,
        unit: str | None = None,
        leadership: Stat | None = None,
        modifier: Shift = 0,
        move: Move | None = None,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        typed = reading.TypedTest("rally", unit, leadership, modifier, move=move)
        return await self.perform(interaction, typed.read, dice, odds)

    @whfb.command(description="Flee, as from a charge")
    @app_commands.describe(unit=_UNIT, move=_MOVE, dice=DICE, odds=ODDS)
    @app_commands.autocomplete(unit=suggestions.own_units)
    @answered()
    async def flee(
        self,
        interaction: discord.Interaction,
        unit: str | None = None,
        move: Move | None = None,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        read = partial(reading.flee, unit=unit, move=move)
        return await self.perform(interaction, read, dice, odds)

    @whfb.command(description="Pursue a fleeing enemy, and destroy it if you catch it")
    @app_commands.describe(
        unit=_UNIT,
        target=_ENEMY,
        move=_MOVE,
        fled="Inches that the enemy fled",
        dice=DICE,
        odds=ODDS,
    )
    @app_commands.autocomplete(unit=suggestions.own_units, target=suggestions.enemies)
    @answered()
    async def pursue(
        self,
        interaction: discord.Interaction,
        unit: str | None = None,
        target: str | None = None,
        move: Move | None = None,
        fled: Range[int, 1, 99] | None = None,
        dice: str | None = None,
        odds: bool = False,
    ) -> Reply:
        read = partial(reading.pursue, unit=unit, target=target, move=move, fled=fled)
        return await self.perform(interaction, read, dice, odds)
