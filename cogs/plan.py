"""The taps that put a side's moves together in private, and the one that gives them.

A plan is too big for a button's id, so it is kept in memory. Each drawing of its message keeps a
draft under a key of its own, so a tap always means what the player saw, even if it comes twice.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import discord
from cachetools import TTLCache

from cogs.core import commit
from cogs.core.answering import afterwards
from cogs.core.cog import UmpireCog, tap
from cogs.core.throttle import off_the_loop
from cogs.core.umpire import Umpire
from render.reply import Drawn, Reply
from render.table import plan as message
from render.table.picture import picture_of
from rules.common.moving import side_to_move
from rules.common.planning import Plan, Rehearsal, brought_up_to_date
from rules.common.unknown_rules import ask_about
from rules.engine.asker import AnyAsker
from rules.engine.game import AnyGame
from rules.model.colours import COLOURS
from rules.model.refusal import Refusal
from rules.model.words import listed

_MOST_KEPT, _SECONDS = 10_000, 6 * 60 * 60
_LOST = "I no longer have that plan, as I restarted or it was hours old. None of it was given."
_CHANGED = "The battle has changed since you planned, so look this over. Nothing was given."
_OVER = "⏪ This plan is out of date, and you have nothing to move now."


@dataclass(frozen=True)
class _Draft:
    plan: Plan
    drawn: Drawn
    page: int = 0  # of the menu of units
    rest: tuple[str, ...] = ()  # the units that had no order


class PlanCog(UmpireCog):
    def __init__(self, umpire: Umpire) -> None:
        super().__init__(umpire)
        # By the member's id and a key, so that nobody can reach another's.
        self._drafts: TTLCache[tuple[int, str], _Draft] = TTLCache(_MOST_KEPT, _SECONDS)

    @tap("plan.open", private=True, slow=True)
    async def on_open(self, interaction: discord.Interaction) -> Reply:
        async with self.umpire.request(interaction) as request:
            asker, drawn = request.asker(), request.opened.drawn
            if asker.runs(side := side_to_move(asker)):
                ask_about(asker.battle.side(side).standing)  # since the answers may change the plan
        rehearsal = await off_the_loop(_new_plan, asker)
        if rehearsal is None:
            raise Refusal("None of your units is due to move now.", "/battle status")
        return await self._show(interaction, rehearsal, drawn)

    @tap(message.TAP, private=True, slow=True, rewrites=True)
    async def on_change(
        self, interaction: discord.Interaction, key: str, what: str, *values: str
    ) -> Reply:
        async with self.umpire.request(interaction) as request:
            asker, drawn = request.asker(), request.opened.drawn
        draft = self._drafts.get((interaction.user.id, key))
        if draft is None or draft.drawn.action != drawn.action:
            return await self._start_again(interaction, asker, draft, drawn)
        asker.require(draft.plan.side)
        rehearsal, note = await off_the_loop(_changed, asker.game, draft, what, values)
        page = draft.page + 1 if what == "page" else draft.page
        reply = await self._show(interaction, rehearsal, drawn, note, page)
        has_new_moves = rehearsal.plan.steps != draft.plan.steps
        return replace(reply, in_place=True, picture=reply.picture if has_new_moves else None)

    @tap(message.GIVE, private=True, slow=True, rewrites=True)
    async def on_give(self, interaction: discord.Interaction, key: str, whom: str) -> Reply:
        async with self.umpire.request(interaction) as request:
            asker, drawn = request.asker(), request.opened.drawn
            draft = self._drafts.get((interaction.user.id, key))
            if draft and draft.drawn.action == drawn.action:
                holding = draft.rest if whom == "all" else ()
                move = draft.plan.move(holding, final=holding == draft.rest)
                result = await commit.carry_out(request, move)
                afterwards(interaction, partial(_just, result))
                return Reply("✅ Orders given.", private=True, in_place=True)
        return await self._start_again(interaction, asker, draft, drawn)

    async def _start_again(
        self, interaction: discord.Interaction, asker: AnyAsker, draft: _Draft | None, drawn: Drawn
    ) -> Reply:
        """Show what is left of a plan that is lost or out of date, in place of acting on a tap."""
        kept = draft.plan if draft and draft.drawn.turn == drawn.turn else None
        rehearsal = await off_the_loop(_new_plan, asker, kept)
        if rehearsal is None:
            return Reply(_OVER, private=True, in_place=True)
        reply = await self._show(interaction, rehearsal, drawn, _CHANGED if draft else _LOST)
        return replace(reply, in_place=True)

    async def _show(
        self,
        interaction: discord.Interaction,
        rehearsal: Rehearsal,
        drawn: Drawn,
        note: str = "",
        page: int = 0,
    ) -> Reply:
        key = str(interaction.id)

        def draw() -> tuple[Reply, _Draft]:
            text, rows = message.text_of(rehearsal, note), message.rows_of(rehearsal, key, page)
            picture = partial(picture_of, rehearsal.game.board, preview=bool(rehearsal.plan.steps))
            rest = tuple(unit.id for unit in rehearsal.rest)
            reply = Reply(text, rows, drawn, private=True, picture=picture)
            return reply, _Draft(rehearsal.plan, drawn, page, rest)

        reply, self._drafts[interaction.user.id, key] = await off_the_loop(draw)
        return reply


async def _just(reply: Reply) -> Reply:
    return reply


def _new_plan(asker: AnyAsker, old: Plan | None = None) -> Rehearsal | None:
    """Begin a plan, or carry on an old one, for the first of the asker's sides that can move."""
    game = asker.game
    plans = [Plan(side) for side in dict.fromkeys([*asker.own_sides, *COLOURS])]
    if old:
        plans.insert(0, brought_up_to_date(game, old))
    rehearsals = (Rehearsal(game, plan) for plan in plans if asker.runs(plan.side))
    return next((each for each in rehearsals if each.plan.steps or each.free), None)


def _changed(
    game: AnyGame, draft: _Draft, what: str, values: Sequence[str]
) -> tuple[Rehearsal, str]:
    """Return the plan as a tap leaves it, with anything that the player should be told."""
    plan, note = draft.plan, ""
    if what == "back":
        plan = plan.less_a_step()
    elif what in ("singly", "together"):
        plan = replace(plan, picked=(), singly=what == "singly")
    elif what == "pick":
        plan, note = _with_picks(Rehearsal(game, plan), draft.page, values)
    elif what != "page":
        plan, note = _with_orders(Rehearsal(game, plan), what, values)
    return Rehearsal(game, plan), note


def _with_picks(rehearsal: Rehearsal, page: int, values: Sequence[str]) -> tuple[Plan, str]:
    """Take the ticks on this page of the menu, and keep those on the others."""
    plan, pages = rehearsal.plan, message.unit_pages(rehearsal)
    on_this_page = {option.value for option in pages[page % len(pages)]}
    ticked = {*plan.picked} - on_this_page | {*values}
    groups = {unit.group for unit in rehearsal.free if f"@{unit.id}" in values}
    units = [unit for unit in rehearsal.free if unit.id in ticked or unit.group in groups]
    if objection := rehearsal.objection_to(units):
        return plan, f"Those cannot all move at once. {objection}"
    return replace(plan, picked=tuple(unit.id for unit in units)), ""


def _with_orders(rehearsal: Rehearsal, what: str, keys: Sequence[str]) -> tuple[Plan, str]:
    note = ""
    if what == "close":
        orders, shooters = rehearsal.close_in()
        if shooters:
            note = f"Left to shoot: {listed(unit.id for unit in shooters)}."
        elif not orders:
            note = "There is no way to close in."
    elif what == "charge":
        orders = rehearsal.pick_charges(keys)
        if len(orders) < len(keys):
            note = "One of those charges ruled out another, which I left out."
    else:
        orders = [planned for planned in rehearsal.manoeuvres() if planned.key in keys]
    return rehearsal.plan.adding(orders), note
