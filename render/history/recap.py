"""What has happened since a player last acted, with their worst news first."""

from collections.abc import Sequence

from render.history.score import places_taken, points_of, running_score
from render.history.stretches import Stretch
from render.open_battle import OpenBattle
from render.status import result_of
from render.table.prompt import ids
from render.text import bold, dotted, escape, lines, team, unit
from rules.engine.records import Entry
from rules.model.battle import Unit
from rules.model.colours import Colour, enemy_of
from rules.model.words import clip, counted, listed, one_line

_MOST_NAMED = 3
_LONGEST_NOTE = 120


def recap(
    opened: OpenBattle, stretch: Stretch | None, since: Sequence[Entry], own: Colour | None
) -> str:
    """Word the recap. `since` holds the later entries, and `own` is None for a spectator."""
    has_acted = own and len(since) < opened.record.last_seq - 1
    heading = (
        f"🧭 **{'Since you last acted' if has_acted else 'So far'}** · turn {opened.battle.turn}"
    )
    news = _news(opened, stretch, own or "red") if stretch else []
    news = [line for line in (*news, *_asides(since)) if line]
    if not news:
        nothing = "No unit has moved or come to harm." if since else "Nothing has happened."
        news = [nothing]
    score = running_score(opened.game)
    standing = dotted(f"{team(s.team)} {score.of[s.colour]}" for s in opened.battle.sides)
    footer = f"-# {score.measure.capitalize()}: {standing}" if any(score.of.values()) else ""
    return lines(heading, result_of(opened.battle), *news, footer)


def _news(opened: OpenBattle, stretch: Stretch, own: Colour) -> list[str]:
    enemy = enemy_of(own)
    return [
        _losses(stretch, own, "💀"),
        _places(stretch, enemy, "🚩"),
        _harm(opened, stretch, own, "🩸"),
        _new_contacts(stretch, own),
        _new_army(stretch, enemy),
        _arrivals(stretch, enemy),
        _losses(stretch, enemy, "🏆"),
        _places(stretch, own, "🏁"),
        _harm(opened, stretch, enemy, "🎯"),
        _moves(stretch, enemy),
    ]


def _the_first_few(parts: Sequence[str], units: Sequence[Unit]) -> str:
    """Give the first few of these parts, and then only the ids of the other parts' units."""
    others = sorted(units[_MOST_NAMED:], key=lambda each: int(each.id[1:]))
    return "; ".join([*parts[:_MOST_NAMED], *([f"also {ids(others)}"] if others else [])])


def _name(stretch: Stretch, colour: Colour) -> str:
    return bold(stretch.after.battle.side(colour).name)


def _losses(stretch: Stretch, colour: Colour, sign: str) -> str:
    lost = [each for each in stretch.lost if each.colour == colour]
    lost.sort(key=lambda each: -points_of(stretch.after, each))
    parts = []
    for each in lost:
        attackers = stretch.attackers_of(each)
        parts.append(unit(each.who) + (f", to {ids(attackers)}" if attackers else ""))
    return f"{sign} {_name(stretch, colour)} lost {_the_first_few(parts, lost)}" if lost else ""


def _places(stretch: Stretch, colour: Colour, sign: str) -> str:
    taken = places_taken(stretch.before, stretch.after, colour)
    return f"{sign} {_name(stretch, colour)} took {escape(listed(taken))}" if taken else ""


def _harm(opened: OpenBattle, stretch: Stretch, colour: Colour, sign: str) -> str:
    """Name the side's units that took damage or began to flee, with how each now stands."""
    harm = stretch.harm
    hurt = [
        now
        for was, now in stretch.pairs
        if now.colour == colour and now.is_in_play
        if now.id in harm or (was.holds_ground and not now.holds_ground)
    ]
    hurt.sort(key=lambda each: (each.holds_ground, -harm.get(each.id, 0)))
    parts = []
    for each in hurt:
        notes = opened.presenter.unit_notes(opened.battle, each, opened.tables)
        parts.append(unit(each.who) + (f" ({', '.join(notes)})" if notes else ""))
    return (
        f"{sign} Hurt for {_name(stretch, colour)}: {_the_first_few(parts, hurt)}" if hurt else ""
    )


def _new_contacts(stretch: Stretch, own: Colour) -> str:
    before, after = stretch.before.board, stretch.after.board
    met, parts = [], []
    for was, now in stretch.pairs:
        if now.colour == own and not now.removed and before.holds(was) and after.holds(now):
            earlier = {enemy.id for enemy in before.enemies(was, 0)}
            if new := [enemy for enemy in after.enemies(now, 0) if enemy.id not in earlier]:
                met.append(now)
                parts.append(f"{unit(now.who)} by {ids(new)}")
    return f"⚔️ Engaged: {_the_first_few(parts, met)}" if met else ""


def _new_army(stretch: Stretch, colour: Colour) -> str:
    was, now = (
        [u.name for u in g.battle.side(colour).units] for g in (stretch.before, stretch.after)
    )
    if was == now:
        return ""
    return (
        f"📋 {_name(stretch, colour)} has {'changed' if was else 'mustered'} its army: `/army show`"
    )


def _arrivals(stretch: Stretch, colour: Colour) -> str:
    came = [now for was, now in stretch.pairs if was.reserve and not now.removed]
    came = [each for each in came if each.colour == colour]
    return f"📯 {_name(stretch, colour)} brought on {ids(came)}" if came else ""


def _moves(stretch: Stretch, colour: Colour) -> str:
    moved = [now for _, now in stretch.moved(colour) if not now.removed]
    return f"➡️ {_name(stretch, colour)} moved {ids(moved)}" if moved else ""


def _asides(since: Sequence[Entry]) -> list[str]:
    """Tell of whatever was undone, and quote the newest note."""
    asides = []
    if undone := sum(entry.undone_by is not None for entry in since):
        asides.append(f"↩️ Undone: {counted(undone, 'action')}")
    if notes := [entry for entry in since if entry.note]:
        words = escape(clip(one_line(notes[-1].note or ""), _LONGEST_NOTE))
        more = f" · {counted(len(notes) - 1, 'more note')} in `/battle log`" if notes[1:] else ""
        asides.append(f"📝 {bold(notes[-1].author)}: {words}{more}")
    return asides
