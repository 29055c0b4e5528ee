"""The one way in for a Kings of War list."""

import re

from rules.armies.army import ArmyList, Faults, too_many_units
from rules.armies.records import Listing, is_total_row, read_listing
from rules.armies.source import Source
from rules.games.kow import items
from rules.games.kow.lists import no_stats, printed, typed
from rules.games.kow.lists.rows import EXAMPLE, Page, Row, has_profile
from rules.games.kow.lists.units import COLUMNS, make_units
from rules.games.kow.state import KowUnit
from rules.model.battle import MAX_UNITS
from rules.model.points import add_points
from rules.model.words import quoted

# Not an option, which begins with a dash, nor a unit or a line of its rules, nor `Total = 500`.
_LEGEND = re.compile(r"(?!total)[^\W\d][^\d,;=\t]*= ?\+?[0-9]? ?(?!pts|points)[^\W\d][^=\t]*", re.I)


def read_army(source: Source) -> ArmyList[KowUnit]:
    listing, faults = read_listing(source, COLUMNS), Faults(EXAMPLE)
    legend = _take_legend(listing, faults)
    page = _read_page(listing, faults)
    made: list[tuple[Row, KowUnit]] = []
    for row in page.rows:
        with faults.at(row.place, row.text):
            made += ((row, unit) for unit in make_units(row))
        if len(made) > MAX_UNITS:
            raise too_many_units()
    faults.refuse_any(len(made))

    units = [unit for _, unit in made]
    for item, meaning in legend:
        owners = [unit for unit in units if items.items_called(unit.rules, item)]
        for unit in owners:
            unit.rules = items.with_item(unit.rules, item, meaning)
        if not owners:
            listing.note(f"No unit has an item called {quoted(item)}.")
    without_options = sum(unit.points for unit in units) + page.extra_points
    if page.total == without_options and any(row.option_points for row, _ in made):
        listing.note("The list's total shows that each option's price is already in its unit's.")
    else:
        for row, unit in made:
            unit.points = max(0, unit.points + row.option_points)
    total = add_points([*(unit.points for unit in units), page.extra_points])
    listing.check_total(page.total, total)
    return listing.army(units, page.extra_points)


def _take_legend(listing: Listing, faults: Faults) -> list[tuple[str, str]]:
    """Take out each line such as `Caterpillar = Pathfinder`, which serves every unit with it."""
    legend = []
    for record in [each for each in listing.records if _LEGEND.fullmatch(each.text.strip())]:
        listing.records.remove(record)
        with faults.at(record.place, record.text):
            legend.append(items.read_item(record.text))
    return legend


def _read_page(listing: Listing, faults: Faults) -> Page:
    if not listing.free_text:
        return _read_sheet(listing, faults)
    if printed.is_printed_page(listing):
        return printed.read_page(listing, faults)
    if any(has_profile(record.text) for record in listing.records):
        return typed.read_lines(listing, faults)
    return no_stats.read_list(listing)


def _read_sheet(listing: Listing, faults: Faults) -> Page:
    """Read a spreadsheet's rows, or YAML's, among which there may be typed lines."""
    page = Page()
    for record in listing.records:
        if record.fields is None:
            for text in typed.between_semicolons(record.text):
                with faults.at(record.place, text):
                    typed.read_line(listing, page, record.place, text)
        elif "defence" in record.fields or not is_total_row(record):
            cells = dict(record.fields)
            if record.is_blank("count"):
                cells["count"] = "1"
                listing.note_blank_count(record)
            if cells.get("count") == "0":
                listing.leave_out([record.text])
            page.rows.append(Row(record.place, record.text, cells))
    return page
