"""Campaigns, their members, their battles, their letters and their chronicles."""

import sqlite3
from collections.abc import Sequence

from msgspec import structs

from rules.campaign.state import Campaign, Fixture, Letter, Line, Member, Settings, Succession
from rules.engine.records import Person
from storage.codec import pack, unpack
from storage.database import Database
from storage.journal import ExtraWrite, person_id_of

_MEMBERS = """
    SELECT m.*, p.discord_id, p.name FROM campaign_members m JOIN people p ON p.id = m.person_id
    WHERE campaign_id = ? ORDER BY m.rowid
"""
_SUCCESSIONS = """
    SELECT leaver, heir, last_battle FROM successions WHERE campaign_id = ? ORDER BY rowid
"""
_CHRONICLE = """
    SELECT c.*, p.discord_id, p.name, o.discord_id AS other_discord_id, o.name AS other_name
    FROM chronicle c JOIN people p ON p.id = c.person_id LEFT JOIN people o ON o.id = c.other_id
    WHERE campaign_id = ? AND unposted >= ? ORDER BY c.id
"""


class Campaigns:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_guild(self, guild_id: int) -> list[Campaign]:
        """Return the server's campaigns, the newest first, without their members."""
        sql = "SELECT * FROM campaigns WHERE guild_id = ? ORDER BY id DESC"
        return [_campaign(row) for row in await self._database.rows(sql, (guild_id,))]

    async def load(self, campaign_id: int) -> Campaign:
        (row,) = await self._database.few_rows(
            "SELECT * FROM campaigns WHERE id = ?", (campaign_id,)
        )
        campaign = _campaign(row)
        campaign.members = [
            _member(m) for m in await self._database.few_rows(_MEMBERS, (campaign_id,))
        ]
        campaign.successions = [
            Succession(*row) for row in await self._database.few_rows(_SUCCESSIONS, (campaign_id,))
        ]
        erased = {member.id for member in campaign.members if not member.person.discord_id}
        settings = campaign.settings
        settings.unopened = [p for p in settings.unopened if not erased & {p.red, p.blue}]
        return campaign

    async def save(self, campaign: Campaign, lines: Sequence[Line] = ()) -> None:
        def write(db: sqlite3.Connection) -> None:
            _save(db, campaign)
            for line in lines:
                other = person_id_of(db, campaign.guild_id, line.other) if line.other else None
                person = person_id_of(db, campaign.guild_id, line.person)
                unposted = line.kind != "note"
                db.execute(
                    "INSERT INTO chronicle VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (
                        campaign.id,
                        person,
                        other,
                        line.at,
                        line.round,
                        line.kind,
                        line.text,
                        unposted,
                    ),
                )

        await self._database.write(write)

    async def fixtures(self, campaign_id: int) -> list[Fixture]:
        rows = await self._database.rows(
            "SELECT battle_id, number, round, place, red, blue, red_faction, blue_faction,"
            " announced, seed FROM fixtures WHERE campaign_id = ? ORDER BY number",
            (campaign_id,),
        )
        return [Fixture(**dict(row)) for row in rows]

    def with_fixture(self, campaign: Campaign, fixture: Fixture) -> ExtraWrite:
        """Return a job that saves the campaign and fixture along with a battle's entry."""

        def write(db: sqlite3.Connection, battle_id: int) -> None:
            _save(db, campaign)
            db.execute(
                "INSERT INTO fixtures VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, '', ?)"
                " ON CONFLICT (battle_id) DO UPDATE SET red = excluded.red, blue = excluded.blue",
                (
                    battle_id,
                    campaign.id,
                    fixture.number,
                    fixture.round,
                    fixture.place,
                    fixture.red,
                    fixture.blue,
                    fixture.red_faction,
                    fixture.blue_faction,
                    fixture.seed,
                ),
            )

        return write

    async def add_succession(self, campaign: Campaign, succession: Succession) -> None:
        row = (campaign.id, *structs.astuple(succession))
        await self._database.run("INSERT INTO successions VALUES (?, ?, ?, ?)", row)
        campaign.successions.append(succession)

    async def drop_fixture(self, fixture: Fixture) -> None:
        """Make the battle no longer the campaign's. It stays in its thread."""
        await self._database.run("DELETE FROM fixtures WHERE battle_id = ?", (fixture.battle_id,))

    async def with_an_alarm(self, now: int) -> list[Campaign]:
        """Return the campaigns whose deadline needs attention, without their members."""
        rows = await self._database.rows("SELECT * FROM campaigns WHERE alarm_at <= ?", (now,))
        return [_campaign(row) for row in rows]

    async def letters(self, campaign_id: int) -> list[Letter]:
        rows = await self._database.rows(
            "SELECT id, player_id AS player, gm_id AS gm, at, round, text FROM letters"
            " WHERE campaign_id = ? ORDER BY id",
            (campaign_id,),
        )
        return [Letter(**dict(row)) for row in rows]

    async def send(self, campaign_id: int, letters: Sequence[Letter]) -> None:
        rows = [(campaign_id, x.player, x.gm, x.at, x.round, x.text) for x in letters]
        sql = "INSERT INTO letters VALUES (NULL, ?, ?, ?, ?, ?, ?)"
        await self._database.write(lambda db: db.executemany(sql, rows).rowcount)

    async def chronicle(self, campaign_id: int, *, unposted: bool = False) -> list[Line]:
        return [
            _line(row) for row in await self._database.rows(_CHRONICLE, (campaign_id, unposted))
        ]

    async def mark_posted(self, line: Line) -> None:
        await self._database.run("UPDATE chronicle SET unposted = 0 WHERE id = ?", (line.id,))

    async def mark_announced(self, fixture: Fixture, result: str) -> None:
        sql = "UPDATE fixtures SET announced = ? WHERE battle_id = ?"
        await self._database.run(sql, (result, fixture.battle_id))


def _save(db: sqlite3.Connection, campaign: Campaign) -> None:
    deadline = campaign.settings.deadline
    alarm_at = deadline.alarm_at if deadline else None
    ((campaign.id,),) = db.execute(
        "INSERT INTO campaigns VALUES (?, ?, ?, ?) ON CONFLICT (id)"
        " DO UPDATE SET body = excluded.body, alarm_at = excluded.alarm_at RETURNING id",
        (campaign.id or None, campaign.guild_id, pack(campaign.settings), alarm_at),
    )
    for member in campaign.members:
        member.id = member.id or person_id_of(db, campaign.guild_id, member.person)
    db.executemany(
        "INSERT OR REPLACE INTO campaign_members VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (campaign.id, m.id, m.gm, m.playing, m.faction, m.byes, m.sealed)
            for m in campaign.members
        ],
    )


def _campaign(row: sqlite3.Row) -> Campaign:
    return Campaign(id=row["id"], guild_id=row["guild_id"], settings=unpack(row["body"], Settings))


def _member(row: sqlite3.Row) -> Member:
    return Member(
        id=row["person_id"],
        person=Person(row["discord_id"] or 0, row["name"]),
        gm=bool(row["gm"]),
        playing=bool(row["playing"]),
        faction=row["faction"],
        byes=row["byes"],
        sealed=row["sealed"],
    )


def _line(row: sqlite3.Row) -> Line:
    other = Person(row["other_discord_id"] or 0, row["other_name"]) if row["other_id"] else None
    plain = {key: row[key] for key in ("id", "at", "round", "kind", "text")}
    return Line(person=Person(row["discord_id"] or 0, row["name"]), other=other, **plain)
