"""What a GM does to the campaign's battles: opening them in threads, and replacing a player."""

from dataclasses import replace
from typing import Final

import discord

from cogs.battle import seats
from cogs.campaign.desk import Desk, matches_of
from cogs.campaign.news import trouble
from cogs.core.answering import Interrupted, post
from cogs.core.controls import fit
from cogs.core.effort import off_the_loop
from cogs.terrain.buttons import with_picture
from render.campaign import wording
from render.campaign.wording import Match
from render.outcomes import account
from render.reply import Reply
from render.text import bold, escape, lines
from rules import lifecycle, seating
from rules.campaign import battles, members
from rules.campaign.pairing import pair_everyone
from rules.campaign.state import Fixture, Pairing
from rules.colours import COLOURS
from rules.dice import TableDice
from rules.records import Person, Seat
from rules.refusal import Refusal
from rules.words import counted, fold

_A_WEEK: Final = 10080
_IN_THREADS = "View Channel, Send Messages in Threads and Attach Files"


class NotOpened(Exception):
    """Its message names the cure, in markdown."""


def parent_for_threads(interaction: discord.Interaction) -> discord.TextChannel | None:
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent if isinstance(parent, discord.TextChannel) else None


async def _new_thread(desk: Desk, name: str) -> discord.Thread:
    home = desk.interaction.client.get_channel(desk.campaign.settings.channel)
    parent = home if isinstance(home, discord.TextChannel) else parent_for_threads(desk.interaction)
    gone = (
        "The campaign's channel is gone. Give the command in a text channel, and I will use that."
    )
    if parent is None:
        raise NotOpened(gone)
    desk.campaign.settings.channel = parent.id
    try:
        return await parent.create_thread(
            name=fit(name, 100),
            type=discord.ChannelType.public_thread,
            auto_archive_duration=_A_WEEK,
        )
    except discord.HTTPException as error:
        raise NotOpened(trouble(error, parent.id, "Create Public Threads", gone)) from error


async def _post_in(desk: Desk, thread_id: int, reply: Reply) -> str:
    """A warning if it could not be done; the battle is stored either way."""
    try:
        await post(desk.interaction.client.get_partial_messageable(thread_id), reply)
    except discord.HTTPException as error:
        gone = "A battle's thread has been deleted; `/campaign result` can still settle it."
        cure = trouble(error, thread_id, _IN_THREADS, gone)
        return f"⚠️ {cure} Nothing is lost: `/battle status` in the thread shows the battle."
    return ""


async def _open(desk: Desk, pairing: Pairing, matches: list[Match]) -> str:
    umpire, campaign, settings = desk.umpire, desk.campaign, desk.campaign.settings
    system = umpire.systems[settings.system]
    rulebook = seats.rulebook_for(system, await umpire.house_rules(campaign.guild_id))
    place = next((each for each in settings.places if each.name == pairing.place), None)
    there = [m.sitting.battle for m in matches if fold(m.fixture.place) == fold(pairing.place)]
    last = max((b for b in reversed(there) if b.layout), key=lambda b: bool(b.result), default=None)
    pairing.place = place.name if place else ""
    if place and place.region not in rulebook.terrain.regions:
        raise NotOpened(
            f"The region of {bold(place.name)} is gone; `/campaign place` gives it another."
        )
    dice = TableDice(rng=umpire.rng)
    battle, kept = await off_the_loop(
        battles.prepare, settings, system, rulebook, place, last, dice
    )
    red, blue = campaign.by_id(pairing.red), campaign.by_id(pairing.blue)
    if red.faction and blue.faction and red.faction != blue.faction:
        battle.red.name, battle.blue.name = red.faction, blue.faction
    number = len(matches) + 1
    thread = await _new_thread(
        desk, f"{number}. {red.name} v {blue.name}" + f" at {pairing.place}" * bool(place)
    )
    fixture = Fixture(
        number=number,
        round=settings.round,
        place=pairing.place,
        red=red.id,
        blue=blue.id,
        red_faction=red.faction,
        blue_faction=blue.faction,
    )
    settings.unopened = [each for each in settings.unopened if each is not pairing]
    async with umpire.visit(desk.interaction, thread.id) as visit:
        sitting = await seats.seat_a_battle(
            umpire, visit, system, rulebook, battle, seats.seats_for(red.person, blue.person)
        )
        started = lifecycle.Started(system.title, battle.name, battle.points)
        reply = await seats.begin(visit, started, umpire.campaigns.with_fixture(campaign, fixture))
    matches.append(match := Match(campaign, fixture, sitting))
    about = wording.title(
        campaign, f"battle {number}" + ", on the terrain that this place kept" * kept
    )
    opening = with_picture(replace(reply, text=lines(about, reply.text)), sitting.ground)
    return lines(match.heading, match.rivals, await _post_in(desk, thread.id, opening))


async def open_battle(desk: Desk, red: Person, blue: Person, typed_place: str | None) -> Reply:
    campaign = desk.campaign
    if red.discord_id == blue.discord_id:
        raise Refusal("A battle needs two different players.", "/campaign status")
    place = campaign.find_place(typed_place).name if typed_place else ""
    matches = await matches_of(desk.umpire, campaign)
    new = [
        p.name for p in (red, blue) if not getattr(campaign.member(p.discord_id), "playing", False)
    ]
    one, other = (members.add_player(campaign, person, None) for person in (red, blue))
    await desk.save()
    try:
        opened = await _open(desk, Pairing(one.id, other.id, place), matches)
    except NotOpened as cure:
        raise Interrupted(
            Reply(f"🚫 No battle was opened. {cure}\nTry the same again.", private=True)
        ) from cure
    return Reply(
        lines(
            wording.title(campaign), opened, *(f"-# {escape(n)} joins the campaign." for n in new)
        )
    )


async def open_round(desk: Desk) -> Reply:
    """Pairings are stored first, so that a round that is cut short can be taken up again."""
    campaign, settings = desk.campaign, desk.campaign.settings
    matches, notes = await matches_of(desk.umpire, campaign), []
    playing = {member.id for member in campaign.players}
    settings.unopened = [pair for pair in settings.unopened if playing >= {pair.red, pair.blue}]
    if not settings.unopened:
        fixtures, table = [m.fixture for m in matches], wording.table_of(campaign, matches)
        settings.unopened, bye = await off_the_loop(
            pair_everyone, campaign, fixtures, table, desk.umpire.rng
        )
        settings.round += 1
        met = [{each.red, each.blue} for each in fixtures]
        if again := sum({each.red, each.blue} in met for each in settings.unopened):
            notes.append(f"⚠️ {counted(again, 'rematch', 'rematches')} could not be avoided.")
        if live := sum(match.sitting.record.live for match in matches):
            notes.append(f"⚠️ {counted(live, 'earlier battle')} had not finished.")
        if bye:
            bye.byes += 1
            notes.append(f"{wording.named(bye)} sits this round out.")
        await desk.save(desk.line("round", f"It has {counted(len(settings.unopened), 'battle')}."))
        desk.tell_the_news()
    opened = []
    try:
        while settings.unopened:
            opened.append(await _open(desk, settings.unopened[0], matches))
    except (NotOpened, Refusal) as stop:
        cure = escape(stop.cause) if isinstance(stop, Refusal) else str(stop)
        left = counted(len(settings.unopened), "battle")
        notes.append(
            f"⚠️ {left} could not be opened. {cure}"
            " The pairings are kept: `/campaign round` goes on with them."
        )
    return Reply(
        "\n\n".join(
            filter(
                None, [wording.title(campaign, f"round {settings.round}"), *opened, lines(*notes)]
            )
        )
    )


async def replace_player(desk: Desk, old: Person, new: Person) -> Reply:
    """The newcomer takes over the live battles. Finished ones stay with whoever fought them."""
    campaign = desk.campaign
    leaver = campaign.member(old.discord_id)
    if leaver is None or old.discord_id == new.discord_id:
        raise Refusal(
            f"{old.name} is not someone whom {new.name} could replace.", "/campaign status"
        )
    matches = await matches_of(desk.umpire, campaign)
    live = [
        m for m in matches if m.sitting.record.live and leaver.id in (m.fixture.red, m.fixture.blue)
    ]
    rival = campaign.member(new.discord_id)
    pairs: list[Fixture | Pairing] = [
        *(match.fixture for match in live),
        *campaign.settings.unopened,
    ]
    if rival and any({pair.red, pair.blue} == {leaver.id, rival.id} for pair in pairs):
        raise Refusal(f"{new.name} would be on both sides of a battle.", "/campaign status")
    leaver.playing, leaver.sealed = False, None
    heir = members.add_player(campaign, new, None)
    heir.faction = heir.faction or leaver.faction
    line = desk.line("replaced", person=old, other=new)
    await desk.save(line)
    for pair in pairs:
        pair.red, pair.blue = (
            heir.id if each == leaver.id else each for each in (pair.red, pair.blue)
        )
    await desk.save()
    desk.tell_the_news()
    return Reply(
        lines(wording.line_text(line), *[await _reseat(desk, match, old, new) for match in live])
    )


async def _reseat(desk: Desk, match: Match, old: Person, new: Person) -> str:
    record = match.sitting.record
    colour = next(c for c in COLOURS if match.player(c).person.discord_id == new.discord_id)
    async with desk.umpire.visit(desk.interaction, record.channel_id, record.number) as visit:
        held = visit.sitting.record
        stay = [
            s for s in held.seats if s.person.discord_id not in (old.discord_id, new.discord_id)
        ]
        held.seats = [*stay, Seat(new, colour)]
        side = visit.sitting.battle.side(colour).team
        changes = [seating.Seated(side, joined=False), seating.Seated(side, joined=True)]
        entry = visit.entry(account(changes, setting=visit.office), changes)
        text = f"🔁 A GM has replaced {bold(old.name)} with <@{new.discord_id}>"
        text += "\n⚠️ What was sealed for this side stands, until you seal your own." * any(
            envelope.party == colour for envelope in visit.sitting.battle.envelopes
        )
        reply = replace(visit.show(text), ping=[new.discord_id])
        also = desk.umpire.campaigns.with_fixture(desk.campaign, match.fixture)
        await visit.commit(entry, seats=[(old, None), (new, colour)], also=also)
    return lines(match.heading, await _post_in(desk, record.channel_id, reply))


async def settle(desk: Desk, number: int, declared: lifecycle.Declared) -> Reply:
    match = next(
        (m for m in await matches_of(desk.umpire, desk.campaign) if m.fixture.number == number),
        None,
    )
    if match is None:
        raise Refusal(f"This campaign has no battle {number}.", "/campaign status")
    record, system = match.sitting.record, match.sitting.system
    async with desk.umpire.visit(desk.interaction, record.channel_id, record.number) as visit:
        visit.correcting_the_result = True
        reply = await desk.umpire.run(
            visit, lambda scene: lifecycle.end(system, scene, declared, ruling=True)
        )
        settled = replace(match, sitting=visit.sitting)
    if desk.interaction.channel_id == record.channel_id:
        return reply
    return Reply(
        lines(wording.result_news(settled), await _post_in(desk, record.channel_id, reply))
    )
