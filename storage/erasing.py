"""Erasing a member or a server."""

import sqlite3
from collections.abc import Collection

from rules.model.times import DAY
from storage.database import Database

DAYS_KEPT = 30
_THEIRS = "(SELECT id FROM people WHERE discord_id = :id)"
_AUTHOR = "SELECT person_id FROM entries WHERE battle_id = notes.battle_id AND seq = notes.seq"
_ANONYMOUS = "UPDATE people SET discord_id = NULL, name = 'Erased'"
_MEMBER = (
    f"DELETE FROM notes WHERE ({_AUTHOR}) IN {_THEIRS}",
    "UPDATE sealed SET text = json_object('writer', 0, 'text', '(erased)')"
    " WHERE json_extract(text, '$.writer') = :id",
    f"DELETE FROM seats WHERE person_id IN {_THEIRS}",
    f"DELETE FROM chronicle WHERE person_id IN {_THEIRS} AND kind IN ('note', 'orders')",
    f"UPDATE campaign_members SET gm = 0, playing = 0, sealed = NULL WHERE person_id IN {_THEIRS}",
    f"DELETE FROM letters WHERE player_id IN {_THEIRS} OR gm_id IN {_THEIRS}",
    "DELETE FROM armies WHERE discord_id = :id",
    "DELETE FROM scenarios WHERE discord_id = :id",
    f"{_ANONYMOUS} WHERE discord_id = :id",
)
_OF_A_SERVER = ("battles", "campaigns", "house_rules")
_PRESENCE = ("departures", "guest_servers")
_SERVER = (
    *(f"DELETE FROM {t} WHERE guild_id = :id" for t in (*_OF_A_SERVER, *_PRESENCE)),
    # Deleting the rows would have SQLite search every journal for them.
    f"{_ANONYMOUS}, guild_id = 0 WHERE guild_id = :id",
)
_KNOWN = " UNION ".join(f"SELECT guild_id FROM {table}" for table in _OF_A_SERVER)
_ONCE_JOINED = f"{_KNOWN} EXCEPT SELECT guild_id FROM guest_servers"
# A server can go on using the commands without having the bot as a member.
_DUE = """
    SELECT guild_id FROM departures d WHERE at <= :before AND NOT EXISTS (
        SELECT 1 FROM battles b JOIN entries e ON e.battle_id = b.id AND e.seq = b.last_seq
        WHERE b.guild_id = d.guild_id AND e.at > :before)
"""


def _erase_server(db: sqlite3.Connection, guild_id: int) -> None:
    used = db.execute(
        "SELECT DISTINCT tables_digest FROM battles WHERE guild_id = ?", (guild_id,)
    ).fetchall()
    for sql in _SERVER:
        db.execute(sql, {"id": guild_id})
    unused = "digest = ? AND digest NOT IN (SELECT tables_digest FROM battles)"
    db.executemany(f"DELETE FROM rule_tables WHERE {unused}", map(tuple, used))


class Eraser:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def servers_of(self, discord_id: int) -> list[int]:
        sql = "SELECT guild_id FROM people WHERE discord_id = ? ORDER BY guild_id"
        return [guild_id for (guild_id,) in await self._database.rows(sql, (discord_id,))]

    async def erase_member(self, discord_id: int) -> None:
        """Erase a member in every server. Their actions stay in the logs, under no name."""
        await self._database.write(
            lambda db: [db.execute(s, {"id": discord_id}).rowcount for s in _MEMBER]
        )
        await self._database.scrub()

    async def erase_server(self, guild_id: int) -> None:
        await self._database.write(lambda db: _erase_server(db, guild_id))
        await self._database.scrub()

    async def note_departure(self, guild_id: int, now: int) -> None:
        await self._database.run("INSERT OR REPLACE INTO departures VALUES (?, ?)", (guild_id, now))

    async def note_return(self, guild_id: int) -> None:
        for table in _PRESENCE:
            await self._database.run(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))

    async def note_guest(self, guild_id: int) -> None:
        """Never purge this server for lacking the bot, as its members play by their installs."""
        sql = "INSERT OR IGNORE INTO guest_servers VALUES (?)"
        await self._database.write(
            lambda db: db.execute(sql, (guild_id,)).rowcount, housekeeping=True
        )

    async def due(self, present: Collection[int], now: int) -> list[int]:
        """Return the servers to purge, after noting any that came or went while the bot was off."""

        def catch_up(db: sqlite3.Connection) -> list[int]:
            db.executemany(
                "DELETE FROM departures WHERE guild_id = ?", ((each,) for each in present)
            )
            joined = [each for (each,) in db.execute(_ONCE_JOINED)]
            gone = [(each, now) for each in joined if each and each not in present]
            db.executemany("INSERT OR IGNORE INTO departures VALUES (?, ?)", gone)
            return [each for (each,) in db.execute(_DUE, {"before": now - DAYS_KEPT * DAY})]

        return await self._database.write(catch_up)
