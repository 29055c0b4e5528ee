"""A campaign's status, standings, news and chronicle."""

from collections.abc import Sequence
from typing import Any

from render.campaign import armies, territory
from render.campaign.match import Match, named, results_of
from render.text import bold, dotted, escape, lines, number, quotation
from rules.campaign import standings
from rules.campaign.state import Campaign, Line, Place
from rules.model.battle import Battle
from rules.model.fields import Field
from rules.model.words import counted, listed

_LATEST_RESULTS = 3


def title(campaign: Campaign, what: str = "") -> str:
    return dotted([f"🏰 {bold(campaign.settings.name)}", what])


def founded(campaign: Campaign, system: str) -> str:
    """Return the announcement of a new campaign, with its first steps."""
    return lines(
        title(campaign, f"a campaign of {system}, with its news in <#{campaign.settings.news}>"),
        "1. Players enter with `/campaign join`.",
        "2. Name places to fight at with `/campaign place`.",
        "3. `/campaign round` pairs everyone, or `/campaign battle` two.",
    )


def called_off(campaign: Campaign) -> str:
    return lines(
        title(campaign, "a GM has taken this round back, so this battle is called off."),
        "-# `/army save` keeps any army that you mustered here.",
    )


def table_of(campaign: Campaign, matches: Sequence[Match]) -> list[standings.Record]:
    """Return the players' standings, the best first."""
    return standings.of_players(campaign, results_of(matches))


def result_news(match: Match, matches: Sequence[Match], author: str) -> str:
    """Tell of a result that `author` brought about, and what it does to the map and the armies."""
    result = match.opened.battle.result
    small = [escape(match.campaign.settings.name), escape(result.reason) if result else ""]
    if match.fixture.announced:
        small.append(f"{escape(author)} changed the earlier result, and the standings follow.")
    else:
        small.append(f"Entered by {escape(author)}")
    return lines(
        match.outcome if result else f"↩️ Reopened: {match.rivals}",
        match.heading,
        territory.news_of(match, matches),
        *armies.news_of(match, matches),
        f"-# {dotted(small)}",
    )


def battles(campaign: Campaign, shown: Sequence[Match], page: int, last_page: int) -> str:
    """Return a page of `/campaign battles`."""
    rows = [
        lines(match.outcome, f"-# {dotted([match.heading, _round(match), _stage(match)])}")
        for match in shown
    ]
    heading = title(campaign, f"battles, page {page} of {last_page}, the newest first")
    return lines(heading, *(rows or ["There is none yet."]))


def _round(match: Match) -> str:
    return f"round {match.fixture.round}" if match.fixture.round else ""


def _stage(match: Match) -> str:
    return (
        f"{'live, in' if match.opened.record.live else 'ended in'} turn {match.opened.battle.turn}"
    )


def _whose_move(match: Match) -> str:
    opened = match.opened
    up = [
        bold(seat.person.name) for seat in opened.record.seats if seat.colour in opened.sides_up()
    ]
    waiting = f"waiting for {listed(up) if up else 'either player'}"
    return f"Turn {opened.battle.turn} · {waiting} since <t:{opened.record.stepped_at}:R>"


def place_line(place: Place) -> str:
    if place.scenario:
        return f"{bold(place.name)} (📜 {escape(place.scenario.name)})"
    keeps = ", keeps its terrain" if place.keeps_terrain else ""
    return f"{bold(place.name)} ({escape(place.region)}{keeps})"


def deadline_line(campaign: Campaign) -> str:
    deadline = campaign.settings.deadline
    if deadline is None:
        return ""
    what = "Orders" if deadline.awaits == "orders" else "This round's battles"
    when = f"<t:{deadline.at}:F> (<t:{deadline.at}:R>)"
    return f"⏳ {what} {'were' if deadline.has_passed else 'are'} due {when}."


def status(campaign: Campaign, system: str, matches: Sequence[Match], unposted: int) -> str:
    """Return what `/campaign status` says. `unposted` counts the news that is waiting."""
    live = [match for match in matches if match.opened.record.live]
    counts = f"{counted(len(live), 'live battle')}, {len(matches) - len(live)} over"
    this_round = f"round {campaign.settings.round}" if campaign.settings.round else ""
    heading = title(campaign, dotted([this_round, counts]))
    parts = [lines(match.heading, match.rivals, _whose_move(match)) for match in live]
    over = [match for match in reversed(matches) if not match.opened.record.live]
    if over:
        latest = (f"{m.fixture.number}\\. {m.outcome}" for m in over[:_LATEST_RESULTS])
        parts.append(lines("**Latest results** · `/campaign battles` has all", *latest))
    return "\n\n".join([heading, *parts, _status_footer(campaign, system, unposted)])


def _status_footer(campaign: Campaign, system: str, unposted: int) -> str:
    settings = campaign.settings
    rows = [f"Players: {dotted(map(named, campaign.players)) or 'none yet'}"]
    if settings.places:
        rows.append(f"Places: {dotted(map(place_line, settings.places))}")
    sealed = sum(member.sealed is not None for member in campaign.players)
    if sealed:
        rows.append(f"🔒 Orders sealed by {sealed} of {len(campaign.players)}")
    rows.append(deadline_line(campaign))
    if settings.unopened:
        rows.append(
            f"⚠️ {counted(len(settings.unopened), 'battle')} of this round could not be opened;"
            " `/campaign round` goes on with them."
        )
    if unposted:
        rows.append(
            f"⚠️ {counted(unposted, 'item')} of news could not be posted;"
            " `/campaign news` sends them."
        )
    gms = [escape(member.name) for member in campaign.members if member.gm]
    if settings.gm_role:
        gms.append(f"<@&{settings.gm_role}>")
    rows.append(f"-# {system} · news in <#{settings.news}> · GMs: {', '.join(gms) or 'managers'}")
    return lines(*rows)


def _row(record: standings.Record) -> str:
    name = named(record.member) if record.member else bold(record.name)
    left = " · has left" if record.member and not record.member.playing else ""
    byes = f", {counted(record.byes, 'bye')}" if record.byes else ""
    tally = f"{record.won} won, {record.drawn} drawn, {record.lost} lost{byes}{left}"
    points = f"{number(record.points)} {'point' if record.points == 1 else 'points'}"
    return f"{record.rank}\\. {name} · **{points}**\n-# {tally}"


def table(campaign: Campaign, matches: Sequence[Match]) -> str:
    """Return what `/campaign standings` says."""
    settings = campaign.settings
    players = table_of(campaign, matches)
    factions = standings.of_factions(campaign, results_of(matches))
    return lines(
        title(campaign, "standings"),
        *(map(_row, players) if players else ["Nobody is playing yet."]),
        "\n**Factions**" if factions else "",
        *map(_row, factions),
        f"\n-# A win is {number(settings.win)}, a draw {number(settings.draw)},"
        f" a loss {number(settings.loss)} and a bye {number(settings.bye)}. Ties go by the results"
        " between those level, then fewer losses, then their opponents' points.",
    )


def settings_text(
    campaign: Campaign, own: Sequence[Field], options: Sequence[Field], battle: Battle[Any]
) -> str:
    shown = [*((f, campaign.settings) for f in own), *((f, battle) for f in options)]
    rows = (f"`{f.key}`: {bold(f.show(owner))} · {f.description}" for f, owner in shown)
    return lines(
        title(campaign, "settings"),
        *rows,
        "-# Battles already open keep their game, limit and options.",
    )


def line_text(line: Line) -> str:
    """Word one line of the chronicle."""
    who = bold(line.person.name)
    if line.kind == "replaced" and line.other:
        return f"🔁 A GM has replaced {who} with {bold(line.other.name)}"
    if line.kind == "founded":
        return f"🏰 {who} has begun the campaign"
    if line.kind == "round":
        return f"📣 **Round {line.round}** is paired. {escape(line.text)}"
    if line.kind == "taken back":
        return f"↩️ {who} has taken **round {line.round}** back"
    if line.kind == "deadline":
        return f"⌛ The deadline for {line.text} has passed."
    if line.kind == "honour":
        return f"🎖️ In the army of {who}, {escape(line.text)}"
    return lines(
        f"📜 The orders of {who}" if line.kind == "orders" else f"📝 {who}", quotation(line.text)
    )


def chronicle(campaign: Campaign, found: Sequence[Line], page: int, last_page: int) -> str:
    def dated(line: Line) -> str:
        when = dotted([f"<t:{line.at}:f>", f"round {line.round}" if line.round else ""])
        return f"-# {when}\n{line_text(line)}"

    heading = title(campaign, f"chronicle, page {page} of {last_page}, the newest being 1")
    return "\n\n".join(
        [heading, *(map(dated, found) if found else ["`/campaign note` begins it."])]
    )
