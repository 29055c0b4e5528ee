"""Opening a battle, and taking or giving up a seat in it."""

from dataclasses import replace

from cogs.core.umpire import Umpire
from cogs.core.visit import Visit
from render.outcomes import account
from render.reply import Reply
from render.status import Sitting
from render.text import bold, lines, team
from rules import lifecycle, seating
from rules.records import BattleRecord, Person, Seat
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.system import AnySystem
from rules.terrain.tables import shipped_terrain
from rules.words import quoted, squash
from storage.codec import pack


def find_system(umpire: Umpire, typed: str) -> AnySystem:
    for system in umpire.systems.values():
        if squash(typed) in (squash(system.code), squash(system.title)):
            return system
    raise Refusal(
        f"{quoted(typed)} is not a system. These are:",
        f"/battle start system:{next(iter(umpire.systems))}",
        [f"{system.code}: {system.title}" for system in umpire.systems.values()],
    )


async def start(
    umpire: Umpire,
    visit: Visit,
    system: AnySystem,
    opponent: Person | None,
    name: str | None,
    points: int | None,
) -> Reply:
    earlier = visit.latest.record if visit.latest else None
    if earlier and earlier.live:
        raise Refusal(
            "This channel already has a live battle. End it, or start yours in a thread.",
            "/battle end",
        )
    tables = system.shipped_tables
    rulebook = Rulebook(tables, system.own_terrain(shipped_terrain(), tables))
    battle, started = lifecycle.start(system, rulebook.game, name, points)
    seats = [Seat(visit.origin.person, "red")]
    if opponent and opponent.discord_id != visit.origin.person.discord_id:
        seats.append(Seat(opponent, "blue"))
    record = BattleRecord(
        guild_id=visit.interaction.guild_id or 0,
        channel_id=visit.interaction.channel_id or 0,
        number=earlier.number + 1 if earlier else 1,
        system=system.code,
        tables_digest=await umpire.journal.keep_tables(rulebook),
        head=1,
        step=1,
        seats=seats,
    )
    visit.latest = Sitting(record, system, umpire.presenters[system.game], rulebook, battle)
    entry = visit.entry(account([started]), [started])
    entry.snapshot = pack(battle)
    players = " against ".join(
        f"{team(battle.side(seat.colour).team)} <@{seat.person.discord_id}>" for seat in seats
    )
    solo = "-# You run both sides until someone joins." * (len(seats) == 1)
    reply = visit.show(lines(entry.text, players, solo))
    await visit.commit(entry, seats=[(seat.person, seat.colour) for seat in seats])
    invited = [seat.person.discord_id for seat in seats[1:]]
    return replace(reply, drawn=visit.sitting.drawn, ping=invited)


async def join(visit: Visit, side: str | None) -> Reply:
    sitting, person = visit.live(), visit.origin.person
    seated = seating.join(sitting.battle, sitting.record.seats, person, side, visit.referee)
    return await _reseat(visit, person, seated)


async def leave(visit: Visit, player: Person | None) -> Reply:
    sitting, person = visit.live(), player or visit.origin.person
    if person.discord_id != visit.origin.person.discord_id and not visit.referee:
        raise Refusal("Only a member with Manage Server can unseat someone else.", "/battle leave")
    return await _reseat(visit, person, seating.leave(sitting.battle, sitting.record.seats, person))


async def _reseat(visit: Visit, person: Person, seated: seating.Seated) -> Reply:
    record = visit.sitting.record
    record.seats = [seat for seat in record.seats if seat.person.discord_id != person.discord_id]
    if seated.joined:
        record.seats.append(Seat(person, seated.team.colour))
    entry = visit.entry(account([seated]), [seated])
    verb = "joins" if seated.joined else "leaves"
    reply = visit.show(f"🪑 {bold(person.name)} {verb} {team(seated.team)}")
    await visit.commit(entry, seats=[(person, seated.team.colour if seated.joined else None)])
    return reply
