"""Orders for the GMs' eyes, and the deadline by which orders or battles are due."""

from collections.abc import Sequence

from rules.campaign.state import Awaited, Campaign, Deadline, Letter, Member
from rules.model.refusal import Refusal
from rules.model.times import DAY, HOUR


def for_the_gms(campaign: Campaign, letters: Sequence[Letter]) -> dict[int, Letter]:
    """Return each member's newest orders to the GMs in the present set, by the member's id."""
    current = (each for each in letters if each.id > campaign.settings.orders_after)
    return {letter.player: letter for letter in current if letter.gm is None}


def without_orders(campaign: Campaign, letters: Sequence[Letter]) -> list[Member]:
    """Return the players who have handed in orders of neither kind."""
    sent = for_the_gms(campaign, letters)
    return [each for each in campaign.players if each.sealed is None and each.id not in sent]


def begin_a_new_set(campaign: Campaign, letters: Sequence[Letter]) -> None:
    """File the orders to the GMs, and drop a deadline that has passed."""
    settings = campaign.settings
    settings.orders_after = max((letter.id for letter in letters), default=settings.orders_after)
    if settings.deadline and settings.deadline.has_passed:
        settings.deadline = None


def close_the_set(campaign: Campaign, letters: Sequence[Letter]) -> None:
    """After a reveal, begin a new set of orders, with no deadline for it."""
    begin_a_new_set(campaign, letters)
    if campaign.settings.deadline and campaign.settings.deadline.awaits == "orders":
        campaign.settings.deadline = None


def require_open(campaign: Campaign, now: int) -> None:
    deadline = campaign.settings.deadline
    if deadline and deadline.awaits == "orders" and deadline.at <= now:
        cause = "The deadline for orders has passed. A GM can give more time."
        raise Refusal(cause, "/campaign deadline when:24h")


def new_deadline(at: int, awaits: Awaited, gm: Member, now: int, hours: int | None) -> Deadline:
    """Make a deadline that reminds `hours` ahead. By default that is a day, or else half way."""
    ahead = min(DAY, (at - now) // 2) if hours is None else hours * HOUR
    if ahead >= at - now:
        raise Refusal("That reminder would be in the past.", "remind:0")
    return Deadline(at, awaits, gm.id, at - ahead if ahead else None)
