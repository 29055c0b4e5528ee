"""Opening a battle, and taking or giving up a seat in it."""

from dataclasses import replace
from functools import partial
from typing import Any

import discord

from cogs.core.commit import HOUSE
from cogs.core.members import person_of
from cogs.core.request import BattleRequest
from cogs.core.throttle import off_the_loop
from cogs.core.umpire import Umpire
from render.account import account
from render.open_battle import OpenBattle
from render.reply import Reply
from render.scenarios.briefing import briefing
from render.table.picture import picture_of
from render.text import bold, lines, team
from rules.common import lifecycle
from rules.dice.sources import TableDice
from rules.engine import seating
from rules.engine.game import Game
from rules.engine.records import BattleRecord, Entry, Person, Seat
from rules.engine.rulebook import Rulebook
from rules.engine.system import AnySystem
from rules.house.overrides import TERRAIN, HouseRules
from rules.model.battle import Battle
from rules.model.refusal import Advice, Refusal
from rules.model.scenario import Scenario
from rules.model.words import quoted, squash
from rules.scenarios.setting_up import set_up
from storage.codec import pack
from storage.journal import ExtraWrite


def find_system(umpire: Umpire, typed: str) -> AnySystem:
    for system in umpire.games.systems.values():
        if squash(typed) in (squash(system.code), squash(system.title)):
            return system
    raise Refusal(
        f"{quoted(typed)} is not a system. These are:",
        f"/battle start system:{next(iter(umpire.games.systems))}",
        [f"{system.code}: {system.title}" for system in umpire.games.systems.values()],
    )


def rulebook_for(system: AnySystem, house: HouseRules) -> Rulebook[Any]:
    """Return the tables that a new battle would use: the shipped ones with the house rules."""
    tables = house.tables(system.game)
    terrain = system.own_terrain(house.tables(TERRAIN), tables)
    return Rulebook(tables, terrain, house.touches(system.game, TERRAIN))


async def seat_a_battle(
    umpire: Umpire,
    request: BattleRequest,
    system: AnySystem,
    rulebook: Rulebook[Any],
    battle: Battle[Any],
    seats: list[Seat],
) -> OpenBattle:
    """Make this the channel's next battle, and return it opened. The caller commits it."""
    earlier = request.latest.record if request.latest else None
    if earlier and earlier.live:
        raise Refusal(
            "This channel already has a live battle. End it, or start yours in a thread.",
            "/battle end",
        )
    if request.without_the_bot:
        await umpire.eraser.note_guest(request.guild_id)
    record = BattleRecord(
        guild_id=request.guild_id,
        channel_id=request.channel_id,
        number=earlier.number + 1 if earlier else 1,
        system=system.code,
        tables_digest=await umpire.journal.keep_tables(rulebook),
        head=1,
        step=1,
        seats=seats,
    )
    request.latest = OpenBattle(
        record, Game(system, rulebook, battle), umpire.games.presenters[system.game]
    )
    return request.latest


def rival_of(opponent: discord.User | None) -> Person | None:
    if opponent and opponent.bot:
        raise Refusal("A bot cannot take a seat.", Advice("it without one, and tap Play the bot"))
    return person_of(opponent) if opponent else None


def seats_for(red: Person, blue: Person | None) -> list[Seat]:
    """Return red's seat, and blue's too if blue is a different person."""
    rivals = [Seat(blue, "blue")] if blue and blue.discord_id != red.discord_id else []
    return [Seat(red, "red"), *rivals]


def introductions(opened: OpenBattle) -> str:
    """Return the line that says who plays each side."""
    seats = opened.record.seats
    players = (f"{team(opened.battle.side(s.colour).team)} <@{s.person.discord_id}>" for s in seats)
    is_solo = len(seats) == 1 and not opened.battle.opponents
    solo = "-# You run both sides until someone joins." if is_solo else ""
    return lines(" against ".join(players), solo)


def first_entry(request: BattleRequest, started: lifecycle.Started) -> Entry:
    setting = HOUSE if request.opened.rulebook.house else ""
    entry = request.entry(account([started], setting=setting), [started])
    entry.snapshot = pack(request.opened.battle)
    return entry


async def begin(
    request: BattleRequest, started: lifecycle.Started, also: ExtraWrite | None = None
) -> Reply:
    """Commit the first entry of the battle that `seat_a_battle` made, and announce it."""
    opened = request.opened
    entry = first_entry(request, started)
    text = lines(entry.text, introductions(opened))
    if opened.battle.scenario:
        reply = await request.show(f"{text}\n\n{briefing(opened.game)}")
        reply = replace(reply, picture=partial(picture_of, opened.game.board))
    else:
        reply = await request.show(text)
    seats = opened.record.seats
    await request.commit(entry, seats=[(seat.person, seat.colour) for seat in seats], also=also)
    invited = [s.person.discord_id for s in seats if also or s.person != request.origin.person]
    return replace(reply, drawn=opened.drawn, ping=invited)


async def start(
    umpire: Umpire,
    request: BattleRequest,
    system: AnySystem,
    opponent: Person | None,
    name: str | None,
    points: int | None,
    scenario: Scenario | None = None,
) -> Reply:
    started = await prepare(umpire, request, system, opponent, name, points, scenario)
    return await begin(request, started)


async def prepare(
    umpire: Umpire,
    request: BattleRequest,
    system: AnySystem,
    opponent: Person | None,
    name: str | None,
    points: int | None,
    scenario: Scenario | None = None,
) -> lifecycle.Started:
    """Make a new battle the channel's next, with the member as red. `begin` then commits it."""
    rulebook = rulebook_for(system, request.house)
    battle, started = lifecycle.start(system, rulebook.game, name, points)
    if scenario:
        game = Game(system, rulebook, battle)
        await off_the_loop(set_up, game, scenario, TableDice(rng=request.rng))
    await seat_a_battle(
        umpire, request, system, rulebook, battle, seats_for(request.origin.person, opponent)
    )
    return started


async def join(request: BattleRequest, side: str | None) -> Reply:
    opened, person = request.live(), request.origin.person
    seated = seating.join(opened.battle, opened.record.seats, person, side, request.referee)
    return await _reseat(request, person, seated)


async def leave(request: BattleRequest, player: Person | None) -> Reply:
    opened = request.live()
    person = player or request.origin.person
    if person.discord_id != request.origin.person.discord_id and not request.referee:
        raise Refusal("Only a member with Manage Server can unseat someone else.", "/battle leave")
    return await _reseat(request, person, seating.leave(opened.battle, opened.record.seats, person))


async def _reseat(request: BattleRequest, person: Person, seated: seating.Seated) -> Reply:
    record = request.opened.record
    record.seats = [seat for seat in record.seats if seat.person.discord_id != person.discord_id]
    if seated.joined:
        record.seats.append(Seat(person, seated.team.colour))
    entry = request.entry(account([seated]), [seated])
    verb = "joins" if seated.joined else "leaves"
    reply = await request.show(f"🪑 {bold(person.name)} {verb} {team(seated.team)}")
    await request.commit(entry, seats=[(person, seated.team.colour if seated.joined else None)])
    return reply
