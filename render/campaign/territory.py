"""Wording who holds what."""

from collections.abc import Mapping, Sequence

from render.campaign.match import Match, results_of
from render.terrain.canvas import lettered
from render.text import bold, dotted, escape, lines
from rules.campaign.state import Place
from rules.campaign.territory import Holding, holdings
from rules.model.words import fold, listed


def by_holder(held: Mapping[str, Holding]) -> dict[str, list[str]]:
    """Return each holder's places, the greatest holder first and nobody's last."""
    places: dict[str, list[str]] = {}
    for name, holding in held.items():
        places.setdefault(holding.holder, []).append(name)
    return dict(sorted(places.items(), key=lambda pair: (not pair[0], -len(pair[1]), pair[0])))


def who_holds_what(held: Mapping[str, Holding]) -> str:
    """List each holder's places. One that the map can only number has that number here too."""
    told = {
        name: escape(name) + ("" if lettered(name) else f" (no. {number})")
        for number, name in enumerate(held, 1)
    }
    holders = by_holder(held).items()
    return lines(
        *(f"{bold(h or 'Nobody')}: {dotted(told[n] for n in names)}" for h, names in holders)
    )


def on_the_map(place: Place, holding: Holding) -> str:
    holder = f"Held by {bold(holding.holder)}" if holding.holder else ""
    neighbours = f"Next to {escape(listed(place.neighbours))}" if place.neighbours else ""
    return dotted([holder, neighbours])


def news_of(match: Match, matches: Sequence[Match]) -> str:
    """Say who holds the battle's place, now that it has this result or has lost one."""
    held = holdings(match.campaign, results_of(matches))
    name = next((each for each in held if fold(each) == fold(match.fixture.place)), None)
    if name is None or not match.campaign.settings.conquest:
        return ""
    holder, won_in = held[name]
    if won_in == match.fixture.number:
        return f"🚩 {bold(holder)} now holds {bold(name)}."
    why = f", by battle {won_in}" if won_in else ""
    if match.fixture.number in match.campaign.find_place(name).given_after:
        why = why or ", since a GM gave it after this battle"
    return f"🚩 {bold(name)} is held by {bold(holder) if holder else 'nobody'}{why}."
