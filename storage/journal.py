"""Reading battles and appending to their journals."""

import sqlite3
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple, TypeVar

import msgspec

from rules.dice.sources import KeptThrow, Throw
from rules.engine.records import BattleRecord, Entry, Note, Origin, Person, Seat
from rules.model.colours import Colour
from storage.codec import pack, to_json, unpack
from storage.database import Database

T = TypeVar("T")
# More to write in an entry's transaction, given the battle's id.
ExtraWrite = Callable[[sqlite3.Connection, int], None]

_BATTLES = """
    SELECT b.*, e.snapshot, e.at AS updated_at, e.previous IS NOT NULL AS undoable,
    f.campaign_id, f.number AS fixture_number, f.round AS fixture_round,
    (SELECT at FROM entries WHERE battle_id = b.id AND seq = b.step) AS stepped_at, (
        SELECT json_group_array(json_object(
            'colour', s.colour, 'person', json_object('discord_id', p.discord_id, 'name', p.name)))
        FROM seats s JOIN people p ON p.id = s.person_id WHERE s.battle_id = b.id
    ) AS seats
    FROM battles b JOIN entries e ON e.battle_id = b.id AND e.seq = b.head
    LEFT JOIN fixtures f ON f.battle_id = b.id
"""
_ENTRIES = """
    SELECT seq, p.name AS author, at, command, turn, throws, outcomes, e.text, snapshot, previous,
        action, undone_by, n.text AS note, n.photo IS NOT NULL AS has_photo
    FROM entries e JOIN people p ON p.id = e.person_id LEFT JOIN notes n USING (battle_id, seq)
    WHERE battle_id = ? AND seq BETWEEN ? AND ? ORDER BY seq
"""
_NEWEST = 2**62
_ENTRIES_AT_ONCE = 250


class Written(NamedTuple):
    """An entry to store, with who asked for it and any secret that it seals."""

    entry: Entry
    origin: Origin
    sealed: str | None


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def battles(self, channel_id: int, up_to: int | None, most: int) -> list[BattleRecord]:
        """Return up to `most` of the channel's battles, newest first, from number `up_to` down."""
        rows = await self._database.few_rows(
            f"{_BATTLES} WHERE b.channel_id = ? AND b.number <= ? ORDER BY b.number DESC LIMIT ?",
            (channel_id, up_to or _NEWEST, most),
        )
        return [_battle(row) for row in rows]

    async def battles_of(self, campaign_id: int) -> list[BattleRecord]:
        rows = await self._database.rows(f"{_BATTLES} WHERE f.campaign_id = ?", (campaign_id,))
        return [_battle(row) for row in rows]

    async def entries(self, battle_id: int, first: int, last: int) -> list[Entry]:
        """Return these entries, read a few at a time so that a long log holds up nobody else."""
        found: list[Entry] = []
        for start in range(first, last + 1, _ENTRIES_AT_ONCE):
            end = min(start + _ENTRIES_AT_ONCE - 1, last)
            found += map(_entry, await self._database.rows(_ENTRIES, (battle_id, start, end)))
        return found

    async def last_action_by(self, battle_id: int, discord_id: int) -> int:
        """Return the member's newest entry that changed the battle and stands, or else 1."""
        ((seq,),) = await self._database.rows(
            "SELECT max(seq) FROM entries e JOIN people p ON p.id = e.person_id"
            " WHERE battle_id = ? AND p.discord_id = ? AND snapshot IS NOT NULL"
            " AND undone_by IS NULL",
            (battle_id, discord_id),
        )
        return int(seq or 1)

    async def due_a_reminder(self, now: int) -> list[int]:
        """Return the channels of the battles whose reminder is due."""
        sql = "SELECT channel_id FROM battles WHERE remind_at <= ?"
        return [channel_id for (channel_id,) in await self._database.rows(sql, (now,))]

    async def mark_reminded(self, battle_id: int) -> None:
        await self._database.run("UPDATE battles SET remind_at = NULL WHERE id = ?", (battle_id,))

    async def mark_nudged(self, battle_id: int, now: int) -> None:
        await self._database.run("UPDATE battles SET nudged_at = ? WHERE id = ?", (now, battle_id))

    async def photos(self, battle_id: int) -> dict[int, bytes]:
        sql = "SELECT seq, photo FROM notes WHERE battle_id = ? AND photo IS NOT NULL"
        return {row["seq"]: row["photo"] for row in await self._database.rows(sql, (battle_id,))}

    async def count_photos(self, battle_id: int) -> int:
        sql = "SELECT count(*) FROM notes WHERE battle_id = ? AND photo IS NOT NULL"
        return int((await self._database.rows(sql, (battle_id,)))[0][0])

    async def sealed(self, battle_id: int) -> dict[int, str]:
        """Return the text of each of the battle's secrets, by its envelope's number."""
        sql = "SELECT seq, text FROM sealed WHERE battle_id = ?"
        return {row["seq"]: row["text"] for row in await self._database.rows(sql, (battle_id,))}

    async def has_recorded(self, battle_id: int, origin: Origin) -> tuple[bool, bool]:
        """Return whether this interaction is in the log already, and whether its button is."""
        ((same_event, same_tap),) = await self._database.few_rows(
            "SELECT EXISTS (SELECT 1 FROM entries WHERE interaction_id = ?),"
            " EXISTS (SELECT 1 FROM entries WHERE battle_id = ? AND tap = ?)",
            (origin.interaction_id, battle_id, origin.tap),
        )
        return bool(same_event), bool(same_tap)

    async def keep_tables(self, tables: object) -> str:
        """Store rule tables once, however many battles use them, and return their key."""
        digest = sha256(to_json(tables)).hexdigest()
        sql, row = "INSERT OR IGNORE INTO rule_tables VALUES (?, ?)", (digest, pack(tables))
        await self._database.write(lambda db: db.execute(sql, row).rowcount, housekeeping=True)
        return digest

    async def tables(self, digest: str, tables_type: type[T]) -> T:
        sql = "SELECT body FROM rule_tables WHERE digest = ?"
        return unpack((await self._database.rows(sql, (digest,)))[0]["body"], tables_type)

    async def append(
        self,
        record: BattleRecord,
        entry: Entry,
        origin: Origin,
        *,
        seats: Sequence[tuple[Person, Colour | None]] = (),
        undone: Sequence[int] = (),
        note: Note | None = None,
        sealed: str | None = None,
        also: ExtraWrite | None = None,
        following: Sequence[Written] = (),
    ) -> int:
        """Write one entry and all that goes with it, and return the battle's id."""

        def write(db: sqlite3.Connection) -> int:
            battle_id = _save_battle(db, record)
            for written in (Written(entry, origin, sealed), *following):
                _save_entry(db, battle_id, record.guild_id, written)
            for person, colour in seats:
                key = (battle_id, person_id_of(db, record.guild_id, person))
                db.execute("DELETE FROM seats WHERE battle_id = ? AND person_id = ?", key)
                if colour:
                    db.execute("INSERT INTO seats VALUES (?, ?, ?)", (*key, colour))
            if undone:
                db.executemany(
                    "UPDATE entries SET undone_by = ? WHERE battle_id = ? AND seq = ?",
                    [(entry.seq, battle_id, seq) for seq in undone],
                )
            if note:
                row = (battle_id, entry.seq, note.text, note.photo)
                db.execute("INSERT INTO notes VALUES (?, ?, ?, ?)", row)
            if also:
                also(db, battle_id)
            return battle_id

        return await self._database.write(write)

    async def append_all(self, record: BattleRecord, entries: Sequence[Written]) -> None:
        """Write several entries in one transaction."""

        def write(db: sqlite3.Connection) -> None:
            battle_id = _save_battle(db, record)
            for written in entries:
                _save_entry(db, battle_id, record.guild_id, written)

        await self._database.write(write)


def _save_entry(db: sqlite3.Connection, battle_id: int, guild_id: int, written: Written) -> None:
    entry, origin, sealed = written
    # A control's id holds what was chosen with it, which a journal must not.
    tap = origin.tap if sealed is None else None
    db.execute(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?)",
        (
            *(battle_id, entry.seq, origin.interaction_id, tap),
            person_id_of(db, guild_id, origin.person),
            *(entry.at, entry.command, entry.turn, to_json(entry.throws), entry.outcomes),
            *(entry.text, entry.snapshot, entry.previous, entry.action),
        ),
    )
    if sealed is not None:
        db.execute("INSERT INTO sealed VALUES (?, ?, ?)", (battle_id, entry.seq, sealed))


def _save_battle(db: sqlite3.Connection, record: BattleRecord) -> int:
    progress = (
        *(record.live, record.last_seq, record.head, record.step),
        *(to_json(record.kept), record.remind_at),
    )
    if record.id:
        db.execute(
            "UPDATE battles SET live = ?, last_seq = ?, head = ?, step = ?, kept = ?, remind_at = ?"
            " WHERE id = ?",
            (*progress, record.id),
        )
        return record.id
    place = (record.guild_id, record.channel_id, record.number, record.system, record.tables_digest)
    ((battle_id,),) = db.execute(
        "INSERT INTO battles VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0) RETURNING id",
        (*place, *progress),
    )
    return int(battle_id)


def person_id_of(db: sqlite3.Connection, guild_id: int, person: Person) -> int:
    """Return the person's id in this server, adding them or updating their name as needed."""
    key = person.discord_id, guild_id
    known = db.execute(
        "SELECT id, name FROM people WHERE discord_id = ? AND guild_id = ?", key
    ).fetchone()
    if known and known["name"] == person.name:
        return int(known["id"])
    ((person_id,),) = db.execute(
        "INSERT INTO people (discord_id, guild_id, name) VALUES (?, ?, ?)"
        " ON CONFLICT (discord_id, guild_id) DO UPDATE SET name = excluded.name RETURNING id",
        (*key, person.name),
    )
    return int(person_id)


def _battle(row: sqlite3.Row) -> BattleRecord:
    columns = dict(row)
    columns["live"], columns["undoable"] = bool(row["live"]), bool(row["undoable"])
    columns["kept"] = msgspec.json.decode(row["kept"], type=list[list[KeptThrow]])
    columns["seats"] = msgspec.json.decode(row["seats"], type=list[Seat])
    return BattleRecord(**columns)


def _entry(row: sqlite3.Row) -> Entry:
    columns = dict(row)
    columns["throws"] = msgspec.json.decode(row["throws"], type=list[Throw])
    columns["has_photo"] = bool(row["has_photo"])
    return Entry(**columns)
