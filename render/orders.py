"""Wording sealed orders."""

from collections.abc import Mapping
from typing import Any

from render.passage import Passage
from render.reply import Box, Form
from render.text import lines, quotation, team
from rules.common.orders import LONGEST, TOPIC, OrdersRevealed, OrdersSealed
from rules.model.battle import Battle
from rules.model.outcome import by_outcome
from rules.model.sealing import handed_in


def _sealed(sealed: OrdersSealed) -> Passage:
    what = "new orders" if sealed.replaced else "orders"
    return Passage(f"🔒 {team(sealed.team)} has sealed {what}")


def _revealed(revealed: OrdersRevealed) -> Passage:
    each = (
        lines(team(side), quotation(text) if text else "sealed none.")
        for side, text in revealed.orders
    )
    return Passage(lines("📜 **Orders revealed**", *each), weight="featured")


def form(whose: str, earlier: str, action: str, argument: str) -> Form:
    """Return the form for sealing orders, opened with the `earlier` ones in it."""
    box = Box(
        "Your orders",
        "The Van holds the ford",
        "Nobody else, not even a GM, reads them until they are revealed. They replace your last.",
        text=earlier,
        longest=LONGEST,
    )
    return Form(f"Sealed orders: {whose}", [box], action, (argument,))


def in_a_battle(battle: Battle[Any], own: Mapping[str, str]) -> str:
    """Say which sides have sealed orders, and quote the asker's `own`, given by colour."""
    sealed = handed_in(battle.envelopes, TOPIC)
    rows = (
        lines(
            f"{team(side.team)}: {'sealed' if side.colour in sealed else 'none yet'}",
            quotation(own.get(side.colour, "")),
        )
        for side in battle.sides
    )
    return lines("🔒 **Sealed orders**", *rows)


WORDINGS = by_outcome(_sealed, _revealed)
