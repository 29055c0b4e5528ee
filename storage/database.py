"""Opening and migrating the SQLite file, and taking turns on its one connection."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

_MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
_APPLICATION_ID = 0x57554D50  # "WUMP"
_BUSY_SECONDS = 10


class UnusableDatabase(Exception):
    """Its message is one sentence for whoever hosts the bot."""


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        # One connection is one transaction for every coroutine, so even readers must queue.
        self._lock = asyncio.Lock()

    async def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[sqlite3.Row]:
        async with self._lock:
            return list(await self._connection.execute_fetchall(sql, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """All or nothing. Never call Discord inside one."""
        async with self._lock:
            try:
                await self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Tried here first, as aiosqlite's thread outlives a failure to connect.
        sqlite3.connect(path).close()
    except (OSError, sqlite3.Error) as error:
        raise _unusable(path, error) from error
    async with aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS) as connection:
        connection.row_factory = sqlite3.Row
        try:
            await _prepare(connection, path)
        except sqlite3.Error as error:
            raise _unusable(path, error) from error
        yield Database(connection)


def _unusable(path: Path, reason: object) -> UnusableDatabase:
    reason = getattr(reason, "strerror", None) or reason
    return UnusableDatabase(
        f"The database at {path} cannot be used ({reason}); mend it or point UMPIRE_DB elsewhere."
    )


async def _prepare(connection: aiosqlite.Connection, path: Path) -> None:
    ((version, owner, tables),) = await connection.execute_fetchall(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    )
    if version > len(_MIGRATIONS):
        raise _unusable(path, "it is from a newer version of the bot")
    if (tables or version) and owner != _APPLICATION_ID:
        raise _unusable(path, "it belongs to another program")
    await connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
    # Claiming the file each time finds a read-only one now, rather than at the first command.
    await connection.executescript(f"PRAGMA application_id = {_APPLICATION_ID};")
    for number, script in enumerate(_MIGRATIONS[version:], version + 1):
        await connection.executescript(
            f"BEGIN IMMEDIATE; {script.read_text('utf-8')}; PRAGMA user_version = {number}; COMMIT;"
        )
    await connection.executescript("PRAGMA foreign_keys = ON;")
