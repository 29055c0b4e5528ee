"""Wording the outcomes that belong to no one game."""

from collections.abc import Sequence
from itertools import groupby

from render.passage import Passage
from render.text import bold, dotted, escape, lines, number, percent, team, unit
from rules.common.corrections import Corrected, Presence
from rules.common.filling_in import NumbersGiven
from rules.common.lifecycle import BroughtIn, Ended, Started
from rules.common.roster import Listed, Roster
from rules.common.set_up import Skipped
from rules.dice.answers import Odds, Spread
from rules.dice.roll_off import RolledOff
from rules.engine.seating import Seated
from rules.model.outcome import Found, JoinedUnitLost, by_outcome
from rules.model.points import Points, add_points
from rules.model.words import counted

_BAR_WIDTH = 12


def _found(found: Found) -> Passage:
    return Passage(f"📏 {escape(found.text)}", follows=True)


def _odds(odds: Odds) -> Passage:
    rows = (f"{escape(label)}: **{percent(chance)}**" for label, chance in odds.rows)
    return Passage(lines(f"📊 {bold(odds.title)}", *rows))


def _spread(spread: Spread) -> Passage:
    labels = [
        number(low) if low == high else f"{number(low)} to {number(high)}"
        for low, high, _ in spread.bands
    ]
    if spread.open_ended:
        labels[-1] = f"{number(spread.bands[-1][0])} or more"
    pad = max(map(len, labels))
    tallest = max(chance for *_, chance in spread.bands)
    rows = (
        f"{label:>{pad}} {percent(chance):>6} {'█' * round(_BAR_WIDTH * chance / tallest)}".rstrip()
        for label, (*_, chance) in zip(labels, spread.bands, strict=True)
    )
    title = f"📊 {bold(spread.title)} · {float(spread.average):.1f} on average"
    return Passage(lines(title, "```", *rows, "```"))


def _started(started: Started) -> Passage:
    points = f"{started.points} points a side" if started.points else ""
    return Passage(
        dotted([f"⚔️ {bold(started.name or 'New battle')}", started.title, points]), weight="hidden"
    )


def _brought_in(imported: BroughtIn) -> Passage:
    entries = counted(imported.entries, "log entry", "log entries")
    text = dotted(["📦 **Imported**", escape(imported.name), imported.title, entries])
    if imported.had_secrets:
        text += "\n⚠️ What was sealed is in no export, and must be handed in again."
    return Passage(text, weight="hidden")


def _rolled_off(roll: RolledOff) -> Passage:
    rolls = []
    for red, blue in roll.rolls:
        again = ", so again" if red == blue else ""
        rolls.append(f"D6: 🔴 {red} against 🔵 {blue}{again}")
    return Passage(lines(f"{team(roll.winner)} {escape(roll.prize)}", *rolls), roll.chance)


def verdict(ended: Ended) -> str:
    """Return the headline of a battle's result."""
    if ended.winner is None:
        return "🤝 **Draw**" if ended.result.kind == "draw" else "🏁 **Ended** with no result"
    kind = "Pyrrhic victory" if ended.result.kind == "pyrrhic" else "Victory"
    return f"🏆 **{kind}** for {team(ended.winner)}"


def _ended(ended: Ended) -> Passage:
    return Passage(lines(verdict(ended), escape(ended.result.reason)), weight="hidden")


def _points(units: Sequence[Listed], extra: Points = 0) -> str:
    points = add_points([*(listed.points for listed in units), extra])
    return counted(points, "point") if points else ""


def _listed(member: Listed) -> str:
    beside, *below = member.profile.split("\n")
    return lines(dotted([unit(member.who), escape(beside)]), *(f"-# {escape(b)}" for b in below))


def _roster(roster: Roster) -> Passage:
    name = team(roster.team) if roster.team else f"📜 {bold(roster.name or 'Army')}"
    points = _points(roster.units, roster.extra_points)
    size = ", ".join(filter(None, [counted(len(roster.units), "unit"), points]))
    text = [f"{name} · adds {size}" if roster.added else f"{name} · {size}"]
    first_seen = list(dict.fromkeys(listed.group for listed in roster.units))
    in_groups = sorted(roster.units, key=lambda listed: first_seen.index(listed.group))
    for group, grouped in groupby(in_groups, lambda listed: listed.group):
        members = list(grouped)
        if group:
            text.append(dotted([bold(group), _points(members)]))
        text += map(_listed, members)
    if roster.extra_points:
        text.append(f"The army as a whole · {roster.extra_points} pts")
    return Passage(lines(*text, *(f"✏️ {escape(note)}" for note in roster.notes)), weight="hidden")


def _numbers_given(given: NumbersGiven) -> Passage:
    return Passage(lines("📝 Numbers noted", *map(_listed, given.units)), weight="hidden")


def _corrected(corrected: Corrected) -> Passage:
    changes = (f"{c.key}: {escape(c.before)} → {bold(c.after)}" for c in corrected.changes)
    subject = f"✏️ {unit(corrected.who)}" if corrected.who else "⚙️ Option"
    return Passage(dotted([subject, *changes]))


def _presence(presence: Presence) -> Passage:
    verb = "is taken off the table" if presence.removed else "is back on the table"
    return Passage(f"✏️ {unit(presence.who)} {verb}")


def _joined_unit_lost(lost: JoinedUnitLost) -> Passage:
    return Passage(f"💀 {unit(lost.who)}, which had joined a unit, is lost", weight="told")


def _seated(seated: Seated) -> Passage:
    return Passage(
        f"🪑 A player {'joins' if seated.joined else 'leaves'} {team(seated.team)}", weight="hidden"
    )


def _skipped(skipped: Skipped) -> Passage:
    if skipped.step == "terrain":
        return Passage(
            "🌳 **No terrain** from me · lay your own, or use `/terrain` later", weight="hidden"
        )
    return Passage(
        "🗺️ **No positions** · you judge range, flank and contact yourselves", weight="hidden"
    )


WORDINGS = by_outcome(
    _skipped,
    _found,
    _odds,
    _spread,
    _started,
    _brought_in,
    _rolled_off,
    _ended,
    _roster,
    _numbers_given,
    _corrected,
    _presence,
    _joined_unit_lost,
    _seated,
)
