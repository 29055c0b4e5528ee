"""Wording the armies that carry over."""

from collections.abc import Iterator, Sequence

from render.campaign.match import Match
from render.text import bold, dotted, escape, lines, unit
from rules.campaign.armies import Army, Veteran, armies_of, army_after, out_of_step
from rules.campaign.state import Member
from rules.model.battle import Unit
from rules.model.colours import COLOURS, Colour
from rules.model.points import add_points
from rules.model.words import counted, listed


def roster(member: Member, army: Army) -> str:
    """Return what `/campaign army` says."""
    game, number = army.played.game, army.played.fixture.number
    kept = [veteran for veteran in army.veterans if veteran.returns]
    points = add_points(
        [*(game.system.points(v.unit, game.tables) for v in kept), army.side.extra_points]
    )
    when = f"in battle {number} now" if army.is_in_the_field else f"after battle {number}"
    size = dotted([counted(len(kept), "unit"), counted(points, "point") if points else ""])
    rows = [dotted([unit(v.unit.who), escape(str(v.service)), _recovery(v, army)]) for v in kept]
    gone = [f"💀 {unit(v.unit.who)} · {_recovery(v, army)}" for v in army.veterans if not v.returns]
    return lines(f"🛡️ The army of {bold(member.name)}, {when} · {size}", *rows, *gone)


def _recovery(veteran: Veteran, army: Army) -> str:
    if veteran.face is None:
        return ""
    verdict = "recovers" if veteran.returns else "is gone for good"
    return f"{verdict} (D6: {veteran.face}, needed {army.needs})"


def carried(member: Member, army: Army, is_still_fighting: bool) -> str:
    """Return the line that tells a new battle's thread where an army came from."""
    size, number = counted(len(army.to_muster().units), "unit"), army.played.fixture.number
    text = f"🛡️ {bold(member.name)} brings {size} from battle {number}."
    if is_still_fighting:
        text += " ⚠️ A later battle of theirs has not finished, so its losses are not counted."
    return text


def news_of(match: Match, matches: Sequence[Match]) -> Iterator[str]:
    """Yield each side's recovery rolls, and name whatever they can no longer change."""
    result = match.opened.battle.result
    if not match.campaign.settings.carry_over:
        return
    for colour in COLOURS:
        side = match.opened.battle.side(colour)
        if side.is_lent or not side.units:
            continue
        army = army_after(match.campaign, match.played, colour)
        has_counted = result is not None and result.kind != "unfinished"
        rolls = [f"{escape(v.unit.name)} {_recovery(v, army)}" for v in army.veterans if v.face]
        if rolls and has_counted:
            yield f"🩹 {bold(match.player(colour).name)}: {dotted(rolls)}"
        yield _too_late(match, matches, colour, army if has_counted else None)


def _too_late(match: Match, matches: Sequence[Match], colour: Colour, army: Army | None) -> str:
    """Say how the player's next battle, if it is open already, differs from this army."""
    member = match.campaign.heir_of(match.fixture, colour)
    since = [each.played for each in matches if each.fixture.number > match.fixture.number]
    newest_first = list(armies_of(match.campaign, since, member))
    later = newest_first[-1] if newest_first else None
    if later is None or not any(each.service for each in later.side.units):
        return ""
    heading = f"⚠️ Battle {later.played.fixture.number} already has the army of {bold(member.name)}"
    if army is None:
        return f"{heading}, and keeps it as it is." if match.fixture.announced else ""
    gone, lacking = out_of_step(army, later)
    faults = [
        f"has {_names(gone)}, now gone" if gone else "",
        f"lacks {_names(lacking)}" if lacking else "",
    ]
    if not any(faults):
        return ""
    where = "there" if later.is_in_the_field else "in their next battle"
    cure = f"`/army set` {where} puts that right."
    return f"{heading}, which I cannot change: it {', and '.join(filter(None, faults))}. {cure}"


def _names(units: Sequence[Unit]) -> str:
    return escape(listed(each.name for each in units))
