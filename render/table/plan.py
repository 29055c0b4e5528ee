"""The private message in which a side's moves are put together by taps."""

from collections.abc import Sequence
from fractions import Fraction
from math import dist

from msgspec import structs

from render.reply import MENU_SIZE, ROW_SIZE, Button, Menu, Option, Row
from render.table.prompt import PREVIEW, ids
from render.text import DOTS, MESSAGE_LIMIT, dotted, escape, lines, unit, width
from rules.common.planning import Forecast, Planned, Rehearsal
from rules.model.battle import Unit
from rules.model.words import clip, counted
from rules.table import geometry
from rules.table.board import Board
from rules.table.following import Marched
from rules.table.grouping import middle_of

TAP, GIVE = "plan", "plan.give"
_ROOM_FOR_ORDERS = MESSAGE_LIMIT - 750  # the heading, any note and the question need the rest
_MOST_UNITS_IN_FULL, _LONGEST_NAME, _LONGEST_IDS = 14, 24, 120
_WINDS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_PLAIN_WORDS = {
    "hold": "hold",
    "advance": "advance",
    "in line": "advance at the pace of the slowest",
    "double": "go at the double",
    "half": "advance half a move",
    "fall back": "fall back",
    "leave": "make for the exit",
}


def text_of(rehearsal: Rehearsal, note: str = "") -> str:
    """Word the plan: what each unit would do, and whom the next order is for."""
    return lines(
        f"{DOTS[rehearsal.plan.side]} **Your plan**, not yet given",
        _orders(rehearsal),
        f"💡 {escape(clip(note, 160))}" if note else "",
        _question(rehearsal),
    )


def rows_of(rehearsal: Rehearsal, key: str, page: int) -> list[Row]:
    """Return the plan's controls. `key` finds the plan again, and `page` is of the units' menu."""
    pages = unit_pages(rehearsal)
    rows: list[Row] = []
    if len(rehearsal.free) > 1 or (rehearsal.free and not rehearsal.chosen):
        part = f" ({page % len(pages) + 1} of {len(pages)})" if len(pages) > 1 else ""
        options = pages[page % len(pages)]
        rows.append(
            Menu(f"Pick units{part}", TAP, (key, "pick"), options, "battle", (0, MENU_SIZE))
        )
    if charges := [_charge_option(rehearsal, each) for each in rehearsal.charges(MENU_SIZE)]:
        chargers = len({option.value.split()[0] for option in charges})
        placeholder = f"⚔️ Charge: {counted(chargers, 'unit')} can"
        rows.append(Menu(placeholder, TAP, (key, "charge"), charges, "battle", (1, chargers)))
    manoeuvres = _manoeuvre_options(rehearsal)
    if manoeuvres:
        chosen = rehearsal.chosen
        who = chosen[0].id if len(chosen) == 1 else counted(len(chosen), "unit")
        rows.append(Menu(f"Manoeuvre for {who}", TAP, (key, "order"), manoeuvres, "battle"))
    short_cuts = _short_cuts(rehearsal, key, {each.value for each in manoeuvres}, len(pages) > 1)
    rows.append([*short_cuts, *_for_the_scenario(key, manoeuvres)][:ROW_SIZE])
    return [*filter(None, rows), _ways_out(rehearsal, key)]


def unit_pages(rehearsal: Rehearsal) -> list[list[Option]]:
    """Return the menu of groups and units, in pages. A group's value is `@` and its first id."""
    groups: dict[str, list[Unit]] = {}
    for member in rehearsal.free:
        groups.setdefault(member.group, []).append(member)
    options = [
        Option(f"@{members[0].id}", f"All of {name}", counted(len(members), "unit"))
        for name, members in groups.items()
        if name and len(groups) > 1 and len(members) > 1
    ]
    options += [
        Option(each.id, str(each.who), each.group, each.id in rehearsal.plan.picked)
        for each in rehearsal.free
    ]
    return [options[start : start + MENU_SIZE] for start in range(0, len(options), MENU_SIZE)]


def _short_cuts(rehearsal: Rehearsal, key: str, offered: set[str], paged: bool) -> list[Button]:
    """Return buttons for the commonest choices, since a menu takes two touches."""
    buttons = []
    if rehearsal.chosen:
        buttons.append(Button("⚔️ Close in", TAP, (key, "close"), "primary", "battle"))
    for kind in ("advance", "hold"):
        if kind in offered:
            buttons.append(Button(kind.title(), TAP, (key, "order", kind), lasts="battle"))
    if len(rehearsal.chosen) < len(rehearsal.rest):
        buttons.append(Button("All the rest", TAP, (key, "together"), lasts="battle"))
    elif len(rehearsal.rest) > 1:
        buttons.append(Button("One by one", TAP, (key, "singly"), lasts="battle"))
    if paged:
        buttons.append(Button("More units", TAP, (key, "page"), lasts="battle"))
    return buttons


def _for_the_scenario(key: str, manoeuvres: Sequence[Option]) -> list[Button]:
    """Return a button for the side's exit, and then one for each of the nearest objectives."""
    icons = {"leave": "🏁", "take": "🚩"}
    return [
        Button(f"{icon} {each.label}", TAP, (key, "order", each.value), "primary", "battle")
        for each in manoeuvres
        if (icon := icons.get(each.value.split()[0]))
    ]


def _ways_out(rehearsal: Rehearsal, key: str) -> list[Button]:
    if not rehearsal.plan.steps:
        return [Button("Type and preview…", "table.ask", (PREVIEW,), lasts="shared")]
    buttons = [Button("Give orders", GIVE, (key, "these"), "success", "battle")]
    if rehearsal.rest:
        buttons.append(Button("Give; rest hold", GIVE, (key, "all"), lasts="battle"))
    return [*buttons, Button("Back", TAP, (key, "back"), lasts="battle")]


def _question(rehearsal: Rehearsal) -> str:
    chosen, plan = rehearsal.chosen, rehearsal.plan
    if not chosen:
        return "▶️ Tap **Give orders**." if plan.steps else "▶️ Pick the units to move."
    who = unit(chosen[0].who) if len(chosen) == 1 else _some_ids(chosen)
    hint = ""
    if len(chosen) > 1 and not (plan.steps or plan.picked):
        board = rehearsal.game.board
        may_charge = any(board.table_rules.allowance(board, each).charge for each in chosen)
        deed = "charges or makes for" if may_charge else "makes for"
        hint = f"-# Order them all, or pick some. To **close in**, each {deed} an enemy."
    return lines(f"▶️ What next for {who}?", hint)


def _some_ids(units: Sequence[Unit]) -> str:
    text = ids(units)
    return text if len(text) <= _LONGEST_IDS else counted(len(units), "unit")


def _orders(rehearsal: Rehearsal) -> str:
    """Give a line to each unit or, if there are too many for that, to each of the last steps."""
    board, plan, forecasts = rehearsal.game.board, rehearsal.plan, rehearsal.forecasts()
    in_full = lines(*(_unit_line(board, each) for each in forecasts))
    if len(forecasts) <= _MOST_UNITS_IN_FULL and width(in_full) <= _ROOM_FOR_ORDERS:
        return in_full
    said, start = [], 0
    for step in plan.steps:
        end = start + sum(len(planned.units) for planned in step.orders)
        said.append(_step_line(board, forecasts[start:end]))
        start = end
    left_out = 0
    while width(lines(*said[left_out:])) > _ROOM_FOR_ORDERS:
        left_out += 1
    earlier = f"-# {counted(left_out, 'earlier step')}, then:" if left_out else ""
    return lines(earlier, *said[left_out:])


def _unit_line(board: Board, forecast: Forecast) -> str:
    marched, kind = forecast.marched, forecast.planned.manoeuvre.kind
    who = unit(structs.replace(marched.who, name=clip(marched.who.name, _LONGEST_NAME)))
    if kind == "hold":
        return f"⏸️ {who}: hold"
    forecast = forecast._replace(prospects=forecast.prospects[:1])  # the menu had them all
    icon, deed = "➡️", _deed(board, forecast.planned, briefly=True)
    if marched.charged and marched.reached:
        icon, deed = "⚔️", f"charge {marched.charged.id}{_in_the(forecast.side)}"
    elif forecast.leaves:
        icon, deed = "🏁", "leave the table"
    elif marched.stopped:
        icon = "✋"
    return dotted(
        [f"{icon} {who}: {escape(deed)}", escape(_result(board, marched)), *_odds(forecast)]
    )


def _step_line(board: Board, forecasts: Sequence[Forecast]) -> str:
    if len(forecasts) == 1:
        return _unit_line(board, forecasts[0])

    def named(those: list[Forecast]) -> str:
        wanted = {each.marched.who.id for each in those}
        return _some_ids([member for member in board.battle.units if member.id in wanted])

    orders = {each.planned for each in forecasts}
    deed = "close in" if len(orders) > 1 else _deed(board, forecasts[0].planned, briefly=True)
    charging = [each for each in forecasts if each.marched.reached]
    leaving = [each for each in forecasts if each.leaves]
    stopped = [each for each in forecasts if each.marched.stopped and not each.leaves]
    return dotted(
        [
            f"➡️ {named(list(forecasts))}: {escape(deed)}",
            f"⚔️ into contact: {named(charging)}" if charging else "",
            f"🏁 off the table: {named(leaving)}" if leaving else "",
            f"✋ stopped short: {named(stopped)}" if stopped else "",
        ]
    )


def _in_the(side: str) -> str:
    return f" in the {side}" if side else ""


def _deed(board: Board, planned: Planned, *, briefly: bool = False) -> str:
    """Put a manoeuvre in plain words, with an enemy's name unless `briefly`."""
    kind, leg, _ = planned.manoeuvre
    if leg.unit:
        return f"{kind} {leg.unit if briefly else board.battle.unit(leg.unit).who}"
    if kind == "make for":
        names = (each.name for each in board.features if each.piece.number == leg.piece)
        return f"make for {next(names, 'where the terrain was')}"
    if kind == "take":
        names = (each.name for each in board.battle.scenario.objectives if each.at == leg.aim)
        return f"take {next(names, 'the place where an objective was')}"
    if kind in _PLAIN_WORDS:
        return _PLAIN_WORDS[kind]
    angle = leg.amount or 0
    if angle == 180:
        return "turn about"
    as_one = " as a line" if kind == "wheel" else ""
    return f"{kind} {'right' if angle > 0 else 'left'} {abs(angle):g}°{as_one}"


def _result(board: Board, marched: Marched) -> str:
    """Say how far the unit would get, and what would stop it."""
    if marched.distance:
        far = board.table.length(marched.distance) + (" by road" if marched.by_road else "")
    elif marched.facing is not None:
        far = "turns only"
    else:
        far = "" if marched.reached else "stays put"
    if marched.slowed_by and marched.distance:
        far += f" through {marched.slowed_by[0]}"
    elif marched.way_round and not marched.stopped:
        far += f" round {marched.way_round}"
    return ": ".join(filter(None, [far, marched.stopped]))


def _roughly(chance: Fraction) -> str:
    """Write a chance in whole percent, and never round it to a certainty."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    return ">99%" if Fraction(99, 100) < chance < 1 else f"{float(chance):.0%}"


def _odds(forecast: Forecast) -> list[str]:
    said = [
        f"{_roughly(value)} {words}" if is_a_chance else f"about {float(value):.1f} {words}"
        for value, words, is_a_chance in forecast.prospects
    ]
    return (
        said if forecast.obeys is None else [*said, f"{_roughly(forecast.obeys)} to pass its test"]
    )


def _charge_option(rehearsal: Rehearsal, forecast: Forecast) -> Option:
    board, marched = rehearsal.game.board, forecast.marched
    target = board.battle.unit(forecast.planned.manoeuvre.leg.unit)
    names = (clip(str(who), _LONGEST_NAME) for who in (marched.who, target.who))
    detail = dotted([forecast.side.title(), *_odds(forecast)]) or _result(board, marched)
    return Option(forecast.planned.key, " → ".join(names), detail)


def _manoeuvre_options(rehearsal: Rehearsal) -> list[Option]:
    """Offer the chosen units' manoeuvres.

    For one unit, leave out any that does nothing, and any pace that ends where an earlier one does.
    """
    board, options, ends = rehearsal.game.board, [], set()
    for planned in rehearsal.manoeuvres():
        details = [_whereabouts(board, planned)]
        if len(planned.units) == 1 and planned.manoeuvre.kind != "hold":
            marched = rehearsal.try_alone(planned)
            if not marched.distance and marched.facing is None:
                continue
            if planned.manoeuvre.leg.kind == "go":
                if marched.to in ends:
                    continue
                ends.add(marched.to)
            moves = "moves " if marched.distance else ""
            details.append(moves + _result(board, marched))
        if len(planned.units) < len(rehearsal.chosen):
            details.append(f"only {len(planned.units)} can")
        deed = _deed(board, planned)
        options.append(Option(planned.key, deed[0].upper() + deed[1:], dotted(details)))
    return options


def _whereabouts(board: Board, planned: Planned) -> str:
    """Say how far off a manoeuvre's aim is, and which way on the picture."""
    leg = planned.manoeuvre.leg
    if leg.aim is None:
        return ""
    units = [board.battle.unit(each) for each in planned.units]
    wind = _WINDS[round(geometry.bearing_to(middle_of(units), leg.aim) / 45) % len(_WINDS)]
    if leg.unit:
        far = min(board.gap(each, board.battle.unit(leg.unit)) for each in units)
    else:
        far = dist(middle_of(units), leg.aim)
    return f"{board.table.length(round(far))} {wind}"
