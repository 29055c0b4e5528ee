"""Opening a campaign's battles, each in a thread.

Discord may take minutes to make a thread. So each function is given a request that holds no lock,
and takes that only between its calls to Discord, while the campaign's other commands carry on.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from cogs.battle import seats
from cogs.campaign.request import CampaignRequest
from cogs.campaign.threads import NotOpened, new_thread, post_in_thread
from cogs.core.throttle import off_the_loop
from render.campaign import wording
from render.campaign.armies import carried
from render.campaign.match import Match, named, results_of
from render.campaign.orders import FILED
from render.reply import Button, Reply
from render.terrain.picture import with_picture
from render.text import bold, escape, lines
from rules.campaign import battles, members
from rules.campaign.armies import Army, armies_of
from rules.campaign.orders import for_the_gms
from rules.campaign.pairing import begin_a_round, pair_everyone
from rules.campaign.state import Campaign, Fixture, Pairing, Place
from rules.common import lifecycle
from rules.dice.sources import TableDice
from rules.engine.records import Person
from rules.engine.rulebook import Rulebook
from rules.engine.system import AnySystem
from rules.model.colours import COLOURS, Colour
from rules.model.refusal import Refusal
from rules.model.scenario import Scenario
from rules.model.words import counted, fold


@asynccontextmanager
async def one_gm_at_a_time(request: CampaignRequest) -> AsyncIterator[None]:
    lock = request.umpire.locks.campaign("opening", request.campaign.id)
    if lock.locked():
        raise Refusal("I am still opening this campaign's battles.", "/campaign status")
    async with lock:
        yield


async def open_battle(
    request: CampaignRequest,
    red: Person,
    blue: Person,
    typed_place: str | None,
    scenario: Scenario | None,
) -> Reply:
    """Open one battle between these two, who join the campaign if they are not in it."""
    if red.discord_id == blue.discord_id:
        raise Refusal("A battle needs two different players.", "/campaign status")
    async with one_gm_at_a_time(request):
        async with request.reopened() as campaign:
            place = campaign.find_place(typed_place).name if typed_place else ""
            playing = {member.person.discord_id for member in campaign.players}
            one, other = (members.add_player(campaign, person, None) for person in (red, blue))
            await request.save()
        joined = [
            f"-# {escape(person.name)} joins the campaign."
            for person in (red, blue)
            if person.discord_id not in playing
        ]
        try:
            pairing = Pairing(one.id, other.id, place)
            opened = await _open(request, pairing, scenario, of_the_round=False)
        except NotOpened as cure:
            text = lines(f"🚫 No battle was opened. {cure}", *joined, "Try the same again.")
            return Reply(text, private=True)
    return Reply(lines(wording.title(request.campaign), opened, *joined))


async def open_round(request: CampaignRequest, *, anyway: bool) -> Reply:
    """Pair everyone and open their battles, or go on with a round that was cut short.

    While the last round has a live battle, it asks first, unless `anyway`.
    """
    opened = []
    async with one_gm_at_a_time(request):
        async with request.reopened():
            if not anyway and (question := await _doubt_about_a_round(request)):
                return question
            notes = await _pair_a_round(request)
        try:
            while unopened := request.campaign.settings.unopened:
                opened.append(await _open(request, unopened[0], of_the_round=True))
        except (NotOpened, Refusal) as stop:
            cure = escape(stop.cause) if isinstance(stop, Refusal) else str(stop)
            left = counted(len(request.campaign.settings.unopened), "battle")
            notes.append(
                f"⚠️ {left} could not be opened. {cure}"
                " The pairings are kept: `/campaign round` goes on with them."
            )
    notes.append(wording.deadline_line(request.campaign))
    title = wording.title(request.campaign, f"round {request.campaign.settings.round}")
    take_back = Button(
        "Take it back (GMs)", "campaign.take-back", _this_round(request), lasts="always"
    )
    return Reply("\n\n".join(filter(None, [title, *opened, lines(*notes)])), [[take_back]])


def _this_round(request: CampaignRequest) -> tuple[str, str]:
    return str(request.campaign.id), str(request.campaign.settings.round_changes)


async def _doubt_about_a_round(request: CampaignRequest) -> Reply | None:
    """Return a question for the GM if the round under way has a live battle, else None."""
    settings = request.campaign.settings
    if settings.unopened or not settings.round:
        return None
    current = (m for m in await request.matches() if m.fixture.round == settings.round)
    live = [match.heading for match in current if match.opened.record.live]
    if not live:
        return None
    label = f"Pair round {settings.round + 1} anyway"
    anyway = Button(label, "campaign.round", _this_round(request), "danger", "always")
    text = lines(f"⚠️ Round {settings.round} is not over, so I have paired nobody.", *live)
    return Reply(text, [[anyway]], private=True)


async def _pair_a_round(request: CampaignRequest) -> list[str]:
    """Store the next round's pairings, unless some are still to open. Return notes on them."""
    campaign, settings = request.campaign, request.campaign.settings
    playing = {member.id for member in campaign.players}
    settings.unopened = [pair for pair in settings.unopened if playing >= {pair.red, pair.blue}]
    if settings.unopened:
        await request.save()
        return []
    matches = await request.matches()
    fixtures = [match.fixture for match in matches]
    results = results_of(matches)
    settings.unopened, bye = await off_the_loop(
        pair_everyone, campaign, results, request.umpire.rng
    )
    letters = await request.letters()
    notes = [FILED] if for_the_gms(campaign, letters) else []
    begin_a_round(campaign, bye, letters)
    met = [{each.red, each.blue} for each in fixtures]
    if again := sum({each.red, each.blue} in met for each in settings.unopened):
        notes.append(f"⚠️ {counted(again, 'rematch', 'rematches')} could not be avoided.")
    if live := sum(match.opened.record.live for match in matches):
        notes.append(f"⚠️ {counted(live, 'earlier battle')} had not finished.")
    if bye:
        notes.append(f"{named(bye)} sits this round out, for {counted(settings.bye, 'point')}.")
    await request.save(
        request.line("round", f"It has {counted(len(settings.unopened), 'battle')}.")
    )
    request.tell_the_news()
    return notes


def _scenario_at(place: Place, system: AnySystem, rulebook: Rulebook[Any]) -> Scenario | None:
    """Return the place's scenario, if it has one. Raise if no battle can be laid out there."""
    if place.scenario and system.code not in place.scenario.games:
        raise NotOpened(
            f"The scenario of {bold(place.name)} is not for {system.title};"
            " `/campaign place` gives it another."
        )
    if not place.scenario and place.region not in rulebook.terrain.regions:
        raise NotOpened(
            f"The region of {bold(place.name)} is gone; `/campaign place` gives it another."
        )
    return place.scenario


def _carried_over(
    campaign: Campaign, matches: Sequence[Match], pairing: Pairing, system: AnySystem
) -> tuple[dict[Colour, Army], dict[Colour, str]]:
    """Return the army that each side brings from its last finished battle, and a line on each."""
    if not campaign.settings.carry_over:
        return {}, {}
    armies, told = {}, {}
    played = [match.played for match in matches if match.opened.system.game == system.game]
    for colour, member_id in zip(COLOURS, (pairing.red, pairing.blue), strict=True):
        member = campaign.by_id(member_id)
        for passed_over, army in enumerate(armies_of(campaign, played, member)):
            if not army.is_in_the_field:
                armies[colour], told[colour] = army, carried(member, army, passed_over > 0)
                break
    return armies, told


async def _open(
    request: CampaignRequest,
    pairing: Pairing,
    scenario: Scenario | None = None,
    *,
    of_the_round: bool,
) -> str:
    """Open the pairing's thread and start its battle there. Return the lines that announce it.

    A `scenario` is played in place of any that the pairing's place has.
    """
    umpire, campaign = request.umpire, request.campaign
    matches = await request.matches()
    system = umpire.games.systems[campaign.settings.system]
    rulebook = seats.rulebook_for(system, await umpire.house_rules.of(campaign.guild_id))
    place = next((each for each in campaign.settings.places if each.name == pairing.place), None)
    if place and not scenario:
        scenario = _scenario_at(place, system, rulebook)
    there = [m.opened.battle for m in matches if fold(m.fixture.place) == fold(pairing.place)]
    with_terrain = [battle for battle in reversed(there) if battle.layout]
    # The newest that has finished, or else the newest.
    last = max(with_terrain, key=lambda battle: bool(battle.result), default=None)
    dice = TableDice(rng=umpire.rng)
    armies, origins = _carried_over(campaign, matches, pairing, system)
    battle, kept_terrain = await off_the_loop(
        battles.prepare, campaign.settings, system, rulebook, place, last, scenario, armies, dice
    )
    number = max((match.fixture.number for match in matches), default=0) + 1
    name = f"{number}. {campaign.by_id(pairing.red).name} v {campaign.by_id(pairing.blue).name}"
    thread = await new_thread(
        request.interaction, campaign, f"{name} at {place.name}" if place else name
    )

    async with request.reopened() as campaign:
        red, blue = campaign.by_id(pairing.red), campaign.by_id(pairing.blue)
        settings = campaign.settings
        was_dropped = of_the_round and pairing not in settings.unopened
        if was_dropped or not (red.playing and blue.playing):
            raise NotOpened("The players changed while Discord was making the thread.")
        if of_the_round:
            settings.unopened.remove(pairing)
            if settings.this_round:
                settings.this_round.battles.append(number)
        settings.channel = thread.parent_id
        if red.faction and blue.faction and red.faction != blue.faction:
            battle.red.name, battle.blue.name = red.faction, blue.faction
        fixture = Fixture(
            number=number,
            round=settings.round,
            place=place.name if place else "",
            red=red.id,
            blue=blue.id,
            red_faction=red.faction,
            blue_faction=blue.faction,
            seed=umpire.rng.getrandbits(63),
        )
        async with umpire.request(request.interaction, thread.id) as in_thread:
            seated = seats.seats_for(red.person, blue.person)
            opened = await seats.seat_a_battle(umpire, in_thread, system, rulebook, battle, seated)
            started = lifecycle.Started(system.title, battle.name, battle.points)
            also = umpire.campaigns.with_fixture(campaign, fixture)
            reply = await seats.begin(in_thread, started, also)

    about = f"battle {number}"
    if kept_terrain:
        about += ", on the terrain that this place kept"
    brought = (line for colour, line in origins.items() if not battle.side(colour).is_lent)
    opening = replace(reply, text=lines(wording.title(campaign, about), *brought, reply.text))
    if not scenario:  # which has a picture of its own
        opening = with_picture(opening, opened.game.ground)
    warning = await post_in_thread(request.interaction, thread.id, opening)
    match = Match(campaign, fixture, opened)
    return lines(match.heading, match.rivals, warning)
