"""A campaign as CSV files."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from io import StringIO

from render.campaign.match import Match, results_of
from render.campaign.wording import table_of
from render.reply import File
from rules.campaign.armies import armies_of
from rules.campaign.standings import Record
from rules.campaign.state import Campaign, Line
from rules.campaign.territory import holdings

_FORMULA_STARTS = tuple("=+-@＝＋－＠\t\r\n")


def _cell(value: object) -> object:
    """Put an apostrophe before any text that a spreadsheet would run as a formula."""
    is_a_formula = isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{value}" if is_a_formula else value


def _sheet(name: str, headings: str, rows: Iterable[Sequence[object]]) -> File:
    text = StringIO()
    # Quoted throughout, so that no other separator in a name starts a cell of its own.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([headings.split(","), *([_cell(value) for value in row] for row in rows)])
    return File(f"{name}.csv", text.getvalue().encode("utf-8-sig"))  # Excel needs the mark


def _when(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M}"


def _battle(match: Match) -> list[object]:
    battle, fixture = match.opened.battle, match.fixture
    result = battle.result
    return [
        fixture.number,
        fixture.round,
        fixture.place,
        match.opened.system.code,
        match.player("red").name,
        fixture.red_faction,
        match.player("blue").name,
        fixture.blue_faction,
        result.kind if result else "live",
        match.player(result.winner).name if result and result.winner else "",
        battle.turn,
        _when(match.opened.record.updated_at),
    ]


def _standing(row: Record) -> list[object]:
    faction = row.member.faction if row.member else ""
    return [
        row.rank,
        row.name,
        faction,
        row.played,
        row.won,
        row.drawn,
        row.lost,
        row.points,
        row.byes,
    ]


def _line(line: Line) -> list[object]:
    text = line.other.name if line.other else line.text
    return [_when(line.at), line.round, line.kind, line.person.name, text]


def sheets(campaign: Campaign, matches: Sequence[Match], chronicle: Sequence[Line]) -> list[File]:
    """Return the standings, battles and chronicle as CSV, and any places and carried armies."""
    standings = map(_standing, table_of(campaign, matches))
    battles = "Battle,Round,Place,System,Red,Red faction,Blue,Blue faction"
    battles += ",Result,Winner,Turn,Last action (UTC)"
    files = [
        _sheet("standings", "Rank,Player,Faction,Played,Won,Drawn,Lost,Points,Byes", standings),
        _sheet("battles", battles, map(_battle, matches)),
        _sheet("chronicle", "When (UTC),Round,Kind,Who,Text", map(_line, chronicle)),
    ]
    if campaign.settings.places:
        files.append(
            _sheet("places", "Place,Holder,Won in battle,Neighbours", _places(campaign, matches))
        )
    if campaign.settings.carry_over:
        files.append(_sheet("armies", "Player,Unit,Battles,Honours", _veterans(campaign, matches)))
    return files


def _places(campaign: Campaign, matches: Sequence[Match]) -> Iterator[list[object]]:
    held = holdings(campaign, results_of(matches))
    for place in campaign.settings.places:
        holder, won_in = held[place.name]
        yield [place.name, holder, won_in or "", "; ".join(place.neighbours)]


def _veterans(campaign: Campaign, matches: Sequence[Match]) -> Iterator[list[object]]:
    battles = [match.played for match in matches]
    for member in campaign.players:
        army = next(armies_of(campaign, battles, member), None)
        for each in (v for v in (army.veterans if army else ()) if v.returns):
            yield [
                member.name,
                each.unit.name,
                each.service.battles,
                "; ".join(each.service.honours),
            ]
