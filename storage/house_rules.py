"""Each server's overrides of the rule tables."""

from collections.abc import Mapping
from typing import Any

from storage.codec import pack, unpack
from storage.database import Database


class HouseRuleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, guild_id: int) -> dict[str, Any]:
        rows = await self._database.few_rows(
            "SELECT body FROM house_rules WHERE guild_id = ?", (guild_id,)
        )
        return unpack(rows[0]["body"], dict[str, Any]) if rows else {}

    async def save(self, guild_id: int, overrides: Mapping[str, Any]) -> None:
        await self._database.run(
            "INSERT OR REPLACE INTO house_rules VALUES (?, ?)", (guild_id, pack(overrides))
        )
