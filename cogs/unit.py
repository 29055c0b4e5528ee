"""`/unit`: corrections, logged like anything else."""

from functools import partial
from itertools import cycle

import discord
from discord import app_commands

from cogs.core import commit, options
from cogs.core.answering import answered, resume
from cogs.core.cog import UmpireCog, tap
from cogs.core.options import SIDE, Choices
from cogs.core.request import BattleRequest
from render import unknown_rules
from render.numbers import ask_for_numbers
from render.reply import Reply
from rules.common import corrections, filling_in, roster
from rules.common.unknown_rules import ExplainRules
from rules.engine import seating
from rules.engine.asker import AnyAsker, Reader
from rules.model.colours import COLOURS, Colour
from rules.model.refusal import Refusal

_UNIT = "Its id or name"


async def _units(interaction: discord.Interaction, typed: str) -> Choices:
    opened = await options.live_battle(interaction)
    gone = options.is_running(interaction, "restore")
    if opened is None:
        return []
    if options.is_running(interaction, "numbers"):
        return options.offer_units(opened, typed, lambda unit: unit.missing)
    return options.offer_own_units(interaction, opened, typed, lambda u: u.is_in_play != gone)


class UnitCog(UmpireCog):
    units = app_commands.Group(name="unit", description="Correct a unit in this battle")

    async def _correct(self, interaction: discord.Interaction, read: Reader) -> Reply:
        async with self.umpire.request(interaction) as request:
            return await self._correct_in(request, read)

    async def _correct_in(self, request: BattleRequest, read: Reader) -> Reply:
        """Make the correction, and copy any answers given into the players' saved armies."""
        opened = request.opened
        incomplete = [
            side
            for side in opened.battle.sides
            if any(unit.missing or unit.unknown_rules for unit in side.units)
        ]
        reply = await commit.carry_out(request, read)
        seats = opened.record.seats
        for side in incomplete:
            fill = partial(filling_in.fill_in_saved, opened.system, side=side)
            for seat in seats:
                if side.colour in seating.sides_run_by(seats, seat.person):
                    await self.umpire.armies.amend(seat.person.discord_id, opened.system, fill)
        return reply

    @units.command(name="set", description="Change a unit's damage, name or any other field")
    @app_commands.describe(
        unit=_UNIT,
        damage="Its total damage or hits",
        name="Its new name",
        key="Another of its fields",
        value="That field's new value",
    )
    @app_commands.autocomplete(unit=_units, **options.keys_and_values(corrections.unit_fields))
    @answered()
    async def set_unit(
        self,
        interaction: discord.Interaction,
        unit: str,
        damage: app_commands.Range[int, 0, corrections.MAX_DAMAGE] | None = None,
        name: str | None = None,
        key: str | None = None,
        value: str | None = None,
    ) -> Reply:
        read = partial(
            corrections.read_correction, typed=unit, damage=damage, name=name, key=key, value=value
        )
        return await self._correct(interaction, read)

    @units.command(description="Add units to an army")
    @app_commands.describe(
        unit="Written as in an army list, such as 2 levy or Van: knights",
        side=SIDE,
        name="What to call it",
    )
    @app_commands.autocomplete(side=options.sides)
    @answered()
    async def add(
        self,
        interaction: discord.Interaction,
        unit: str,
        side: str | None = None,
        name: str | None = None,
    ) -> Reply:
        read = partial(roster.read_added_units, typed=unit, side=side, name=name)
        return await self._correct(interaction, read)

    @units.command(description="Take a unit off the table, as lost")
    @app_commands.describe(unit=_UNIT)
    @app_commands.autocomplete(unit=_units)
    @answered()
    async def remove(self, interaction: discord.Interaction, unit: str) -> Reply:
        return await self._correct(
            interaction, partial(corrections.read_presence, typed=unit, removed=True)
        )

    @units.command(description="Put a lost unit back on the table")
    @app_commands.describe(unit=_UNIT)
    @app_commands.autocomplete(unit=_units)
    @answered()
    async def restore(self, interaction: discord.Interaction, unit: str) -> Reply:
        return await self._correct(
            interaction, partial(corrections.read_presence, typed=unit, removed=False)
        )

    @units.command(description="Give units the numbers that their list left out")
    @app_commands.describe(
        unit="Its id or name; the next few of yours if left out",
        numbers="Its profile, as the rulebook has it. Leave out for a form",
    )
    @app_commands.autocomplete(unit=_units)
    @answered()
    async def numbers(
        self, interaction: discord.Interaction, unit: str | None = None, numbers: str | None = None
    ) -> Reply:
        if numbers and not unit:
            raise Refusal("Say whose numbers those are.", "/unit numbers unit:R1")
        if numbers and unit:
            read = partial(filling_in.read_numbers, answers={unit: numbers})
            return await self._correct(interaction, read)
        if unit:
            return await self.on_ask(interaction, "", unit)
        return await self.on_side(interaction, None)

    @tap("numbers.side", private=True)
    async def on_side(self, interaction: discord.Interaction, colour: str | None) -> Reply:
        async with self.umpire.request(interaction) as request:
            asker, opened = request.asker(), request.opened
            colours = (colour,) if colour else (asker.own_sides or COLOURS)
            units = [u for u in asker.battle.units if u.missing and u.colour in colours]
            if not units:
                raise Refusal("Those units have all their numbers.", "/army show")
            return ask_for_numbers(opened.system, units, opened.drawn)

    @tap("numbers.ask", private=True)
    async def on_ask(self, interaction: discord.Interaction, waiting: str, names: str) -> Reply:
        async with self.umpire.request(interaction) as request:
            asker, opened = request.asker(), request.opened
            units = filling_in.find_incomplete(asker, names)
            return ask_for_numbers(opened.system, units, opened.drawn, waiting)

    @tap("numbers")
    async def on_numbers(
        self, interaction: discord.Interaction, waiting: str, ids: str, *typed: str
    ) -> Reply:
        answers = dict(zip(ids.split(","), typed, strict=True))
        return await self._answer(
            interaction, waiting, partial(filling_in.read_numbers, answers=answers)
        )

    @tap("rules.side", private=True)
    async def on_rules_of_a_side(self, interaction: discord.Interaction, colour: Colour) -> Reply:
        async with self.umpire.request(interaction) as request:
            units = request.asker().battle.side(colour).standing
            if not unknown_rules.asked_of(units):
                raise Refusal("I have asked about all that army's rules.", "/army show")
            return unknown_rules.question(units, request.opened.drawn)

    @tap("rules.form", private=True)
    async def on_rules_form(
        self, interaction: discord.Interaction, waiting: str, ids: str, key: str
    ) -> Reply:
        async with self.umpire.request(interaction) as request:
            form = unknown_rules.form(_rules_asked(request.asker(), ids, key), (waiting, ids, key))
            return Reply(form=form, drawn=request.opened.drawn)

    @tap("rules.answer")
    async def on_rules_answer(
        self, interaction: discord.Interaction, waiting: str, ids: str, key: str, *typed: str
    ) -> Reply:
        """Take a form's answer for each rule, or a button's one answer for them all."""

        def read(asker: AnyAsker) -> ExplainRules:
            return ExplainRules(dict(zip(_rules_asked(asker, ids, key), cycle(typed))))

        return await self._answer(interaction, waiting, read)

    async def _answer(self, interaction: discord.Interaction, waiting: str, read: Reader) -> Reply:
        """Record an answer, and then go on with any action that was waiting for it."""
        async with self.umpire.request(interaction) as request:
            head = request.opened.record.head
            reply = await self._correct_in(request, read)
        action = self.umpire.unfinished.release(interaction.user.id, waiting)
        if action and action.head == head:
            resume(interaction, action)
        return reply


def _rules_asked(asker: AnyAsker, ids: str, key: str) -> list[str]:
    """Return the rules that a question was about, or refuse if they have changed since."""
    units = {unit.id: unit for unit in asker.battle.units}
    rules = unknown_rules.asked_of([units[each] for each in ids.split(",") if each in units])
    if unknown_rules.key_of(rules) != key:
        raise Refusal("That question has been answered, or the army has changed.", "/army show")
    return rules
