"""What all the `/campaign` commands share."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

from discord import app_commands

from cogs.campaign import suggestions
from cogs.core import installs
from cogs.core.cog import UmpireCog

C = TypeVar("C")

PAGE = 10


def in_a_campaign(**descriptions: str) -> Callable[[C], C]:
    """Return a decorator that describes a command's options, and its last one, `campaign`."""

    def decorate(command: C) -> C:
        described = app_commands.describe(
            **descriptions, campaign="Which one, if there are several"
        )
        return app_commands.autocomplete(campaign=suggestions.campaigns)(described(command))

    return decorate


class CampaignGroup(UmpireCog):
    """The base of the cogs that add commands to `/campaign`."""

    group = app_commands.Group(
        name="campaign",
        description="Run many battles, in threads",
        allowed_installs=installs.SERVER_INSTALL,
        allowed_contexts=installs.SERVERS,
    )


def page_of(newest_first: Sequence[C], page: int) -> tuple[Sequence[C], int, int]:
    """Return the items of this page or else the last, its number, and the last one's."""
    last = max(1, ceil(len(newest_first) / PAGE))
    number = min(page, last)
    return newest_first[(number - 1) * PAGE : number * PAGE], number, last
