"""Locks that last while anyone holds or awaits them. Take a server's before a channel's."""

import asyncio
from typing import Literal
from weakref import WeakValueDictionary


class Locks:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()

    def channel(self, channel_id: int) -> asyncio.Lock:
        return self._locks.setdefault(("channel", channel_id), asyncio.Lock())

    def server(self, guild_id: int) -> asyncio.Lock:
        """Apart from the channels', since an old server shares its id with its first channel."""
        return self._locks.setdefault(("server", guild_id), asyncio.Lock())

    def campaign(self, job: Literal["opening", "news"], campaign_id: int) -> asyncio.Lock:
        """For work that waits on Discord, and so must not hold the whole server's lock."""
        return self._locks.setdefault((job, campaign_id), asyncio.Lock())

    def replay(self, member_id: int) -> asyncio.Lock:
        """So that one member cannot fill the workers with replays."""
        return self._locks.setdefault(("replay", member_id), asyncio.Lock())
