"""Each player's saved armies, which follow them from server to server."""

import sqlite3
from typing import Any

from rules.lists.army import ArmyList
from rules.refusal import Refusal
from rules.system import AnySystem
from rules.words import fold
from storage.codec import pack, unpack
from storage.database import Database

MAX_SAVED = 100


class Armies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def names(self, discord_id: int) -> list[tuple[str, str]]:
        """The game and name of each."""
        sql = "SELECT game, name FROM armies WHERE discord_id = ? ORDER BY game, folded_name"
        return [(row["game"], row["name"]) for row in await self._database.rows(sql, (discord_id,))]

    async def load(self, discord_id: int, system: AnySystem, name: str) -> ArmyList[Any] | None:
        rows = await self._database.rows(
            "SELECT body FROM armies WHERE discord_id = ? AND game = ? AND folded_name = ?",
            (discord_id, system.game, fold(name)),
        )
        generic: Any = ArmyList
        return unpack(rows[0]["body"], generic[system.unit_type]) if rows else None

    async def save(self, discord_id: int, game: str, name: str, army: ArmyList[Any]) -> bool:
        """Whether it replaced an army of that name."""
        key = (discord_id, game, fold(name))

        def write(db: sqlite3.Connection) -> bool:
            ((saved, replaced),) = db.execute(
                "SELECT count(*), total(game = ? AND folded_name = ?) FROM armies"
                " WHERE discord_id = ?",
                (*key[1:], discord_id),
            )
            if saved >= MAX_SAVED and not replaced:
                raise Refusal(f"You have {MAX_SAVED} saved armies, the most.", "/army delete")
            db.execute(
                "INSERT OR REPLACE INTO armies VALUES (?, ?, ?, ?, ?)", (*key, name, pack(army))
            )
            return bool(replaced)

        return await self._database.write(write)

    async def delete(self, discord_id: int, game: str, name: str) -> None:
        await self._database.run(
            "DELETE FROM armies WHERE discord_id = ? AND game = ? AND folded_name = ?",
            (discord_id, game, fold(name)),
        )
