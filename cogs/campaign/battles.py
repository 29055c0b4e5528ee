"""What a GM does to open battles: replacing a player, settling a result, taking back a round."""

from contextlib import AsyncExitStack
from dataclasses import replace

import discord

from cogs.campaign.opening import one_gm_at_a_time
from cogs.campaign.request import CampaignRequest
from cogs.campaign.threads import post_in_thread
from cogs.core import commit
from cogs.core.umpire import Umpire
from render.account import account
from render.campaign import wording
from render.campaign.match import Match
from render.open_battle import OpenBattle
from render.reply import Reply
from render.text import bold, lines
from rules.campaign import members, pairing
from rules.campaign.state import Fixture, Line, Pairing, Succession
from rules.common import lifecycle
from rules.engine import seating
from rules.engine.records import Person, Seat
from rules.model.colours import COLOURS
from rules.model.refusal import Refusal
from rules.model.words import counted


async def replace_player(request: CampaignRequest, old: Person, new: Person) -> Reply:
    """Give `new` the place and live battles of `old`, whose finished battles stay theirs."""
    async with request.reopened():
        line, live = await _hand_over(request, old, new)
        greetings = [await _reseat(request, match, old, new) for match in live]
    told = [wording.line_text(line)]
    for match, greeting in zip(live, greetings, strict=True):
        warning = await post_in_thread(
            request.interaction, match.opened.record.channel_id, greeting
        )
        told += [match.heading, warning]
    return Reply(lines(*told))


async def _hand_over(
    request: CampaignRequest, old: Person, new: Person
) -> tuple[Line, list[Match]]:
    """Give the newcomer the leaver's place. Return the chronicle's line and their live battles."""
    campaign = request.campaign
    leaver = campaign.member(old.discord_id)
    if leaver is None or old.discord_id == new.discord_id:
        raise Refusal(
            f"{old.name} is not someone whom {new.name} could replace.", "/campaign status"
        )
    matches = await request.matches()
    live = [
        m for m in matches if m.opened.record.live and leaver.id in (m.fixture.red, m.fixture.blue)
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
    line = request.line("replaced", person=old, other=new)
    await request.save(line)
    for pair in pairs:
        if pair.red == leaver.id:
            pair.red = heir.id
        if pair.blue == leaver.id:
            pair.blue = heir.id
    for place in campaign.settings.places:
        if place.given_to == leaver.id:
            place.given_to = heir.id
    await request.save()
    last_battle = max((match.fixture.number for match in matches), default=0)
    await request.umpire.campaigns.add_succession(
        campaign, Succession(leaver.id, heir.id, last_battle)
    )
    request.tell_the_news()
    return line, live


async def _reseat(request: CampaignRequest, match: Match, old: Person, new: Person) -> Reply:
    """Swap the two players in one battle, and return the message for its thread."""
    record = match.opened.record
    colour = next(c for c in COLOURS if match.player(c).person.discord_id == new.discord_id)
    async with request.umpire.request(
        request.interaction, record.channel_id, record.number, again=True
    ) as in_thread:
        held = in_thread.opened.record
        stay = [
            s for s in held.seats if s.person.discord_id not in (old.discord_id, new.discord_id)
        ]
        held.seats = [*stay, Seat(new, colour)]
        side = in_thread.opened.battle.side(colour).team
        changes = [seating.Seated(side, joined=False), seating.Seated(side, joined=True)]
        entry = in_thread.entry(account(changes, setting=in_thread.office), changes)
        text = f"🔁 A GM has replaced {bold(old.name)} with <@{new.discord_id}>"
        if any(envelope.party == colour for envelope in in_thread.opened.battle.envelopes):
            text += "\n⚠️ What was sealed for this side stands, until you seal your own."
        reply = replace(await in_thread.show(text), ping=[new.discord_id])
        also = request.umpire.campaigns.with_fixture(request.campaign, match.fixture)
        await in_thread.commit(entry, seats=[(old, None), (new, colour)], also=also)
    return reply


async def hand_over_the_reopened(
    umpire: Umpire, interaction: discord.Interaction, campaign_id: int
) -> Reply | None:
    """Seat the replacement in any battle that has been reopened since its player was replaced."""
    request = CampaignRequest(umpire, interaction, await umpire.campaigns.load(campaign_id))
    if not request.campaign.successions:
        return None
    greetings = []
    async with request.reopened() as campaign:
        for match in (each for each in await request.matches() if each.opened.record.live):
            for colour in COLOURS:
                old, heir = match.player(colour), campaign.heir_of(match.fixture, colour)
                if heir.playing and heir.id not in (match.fixture.red, match.fixture.blue):
                    setattr(match.fixture, colour, heir.id)
                    greeting = await _reseat(request, match, old.person, heir.person)
                    greetings.append((match.opened.record.channel_id, greeting))
    warnings = lines(*[await post_in_thread(interaction, *each) for each in greetings])
    return Reply(warnings, private=True) if warnings else None


async def settle(request: CampaignRequest, number: int, declared: lifecycle.Declared) -> Reply:
    """Declare or correct the result of the campaign's battle of that number, as a GM's ruling."""
    umpire, interaction = request.umpire, request.interaction
    matches = {match.fixture.number: match for match in await request.matches()}
    if number not in matches:
        raise Refusal(f"This campaign has no battle {number}.", "/campaign battles")
    record = matches[number].opened.record
    async with umpire.request(interaction, record.channel_id, record.number) as in_thread:
        in_thread.even_if_ended = True
        reply = await commit.carry_out(in_thread, lifecycle.EndBattle(declared, ruling=True))
        settled = matches[number] = replace(matches[number], opened=in_thread.opened)
    if interaction.channel_id == record.channel_id:
        return reply
    news = wording.result_news(settled, [*matches.values()], request.asker.name)
    if interaction.channel_id == request.campaign.settings.news:
        await umpire.campaigns.mark_announced(settled.fixture, settled.result_key)
    return Reply(lines(news, await post_in_thread(interaction, record.channel_id, reply)))


async def take_back_the_round(request: CampaignRequest) -> Reply:
    """Call off the round's battles and put the campaign as it was, unless one of them has begun."""
    umpire, interaction = request.umpire, request.interaction
    async with one_gm_at_a_time(request), request.reopened() as campaign, AsyncExitStack() as held:
        number = campaign.settings.round
        if not number:
            raise Refusal("This campaign has no round to take back.", "/campaign round")
        matches = [match for match in await request.matches() if match.fixture.round == number]
        if begun := campaign.settings.this_round:  # which leaves out any opened one at a time
            matches = [match for match in matches if match.fixture.number in begun.battles]
        in_threads = []
        for match in matches:  # all are locked, so that none can begin while another is called off
            record = match.opened.record
            in_thread = await held.enter_async_context(
                umpire.request(interaction, record.channel_id, record.number, again=True)
            )
            _refuse_if_begun(match.fixture, in_thread.opened)
            in_threads.append(in_thread)
        notices = []
        for match, in_thread in zip(matches, in_threads, strict=True):
            in_thread.even_if_ended = True
            await commit.carry_out(in_thread, lifecycle.CallOff())
            await umpire.campaigns.drop_fixture(match.fixture)
            notices.append((in_thread.channel_id, Reply(wording.called_off(campaign))))
        line = request.line("taken back")
        pairing.take_back_a_round(campaign)
        await request.save(line)
    request.tell_the_news()
    warnings = [await post_in_thread(interaction, *notice) for notice in notices]
    count = f"{counted(len(matches), 'battle')} called off"
    return Reply(lines(wording.title(campaign, count), wording.line_text(line), *warnings))


def _refuse_if_begun(fixture: Fixture, opened: OpenBattle) -> None:
    result = opened.battle.result
    if opened.system.has_begun(opened.battle) or (result and result.kind != "unfinished"):
        cause = f"Battle {fixture.number} has begun, so its round stands."
        raise Refusal(cause, f"/campaign result battle:{fixture.number} result:draw")
