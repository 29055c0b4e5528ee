"""Pairing everyone for a round, and taking that back."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random

from rules.campaign.orders import begin_a_new_set
from rules.campaign.standings import Record, Results, of_players
from rules.campaign.state import Campaign, Letter, Member, Pairing, Place, RoundBegun
from rules.campaign.territory import Holding, distance_from_the_front, holdings, power_of
from rules.model.refusal import Refusal

# What a pairing costs. Each outweighs any number of those after it.
_REMATCH, _ALLIES, _POINTS_APART = 10**18, 10**12, 1000
_BYE = 0  # no member has this id


def pair_everyone(
    campaign: Campaign, results: Results, rng: Random
) -> tuple[list[Pairing], Member | None]:
    """Return a round's pairings, and the player who sits it out if their number is odd.

    The bye goes to the lowest placed of those who have had the fewest. After that it avoids
    rematches above all, then battles between allies, and last it matches players with like scores.
    """
    import networkx  # noqa: PLC0415 - large, and seldom needed

    players = campaign.players
    if len(players) < 2:
        raise Refusal("A round needs two players at least.", "/campaign join")
    fixtures, standings = [fixture for fixture, _ in results], of_players(campaign, results)
    met = Counter(frozenset((fixture.red, fixture.blue)) for fixture in fixtures)
    points = {record.member.id: record.points for record in standings if record.member}
    graph: networkx.Graph[int] = networkx.Graph()
    for one, other in combinations(players, 2):
        cost = _REMATCH * met[frozenset((one.id, other.id))] ** 2
        if one.faction and one.faction == other.faction:
            cost += _ALLIES
        cost += _POINTS_APART * min(abs(points[one.id] - points[other.id]), 1000) ** 2
        graph.add_edge(one.id, other.id, weight=-cost - rng.randrange(10))
    if len(players) % 2:
        for player in _due_a_bye(standings):
            graph.add_edge(_BYE, player.id, weight=-rng.randrange(10))
    pairs = sorted(map(sorted, networkx.max_weight_matching(graph, maxcardinality=True)))
    been_red = Counter(fixture.red for fixture in fixtures)
    visits = Counter(fixture.place for fixture in fixtures)
    pairings: list[Pairing] = []
    held = holdings(campaign, results)
    sits_out = None
    for pair in pairs:
        if _BYE in pair:
            sits_out = campaign.by_id(pair[1])
            continue
        red, blue = sorted(pair, key=lambda member: been_red[member])
        rivals = {power_of(campaign.by_id(member)) for member in pair}
        in_use = Counter(pairing.place for pairing in pairings)
        place = _best_place(campaign, held, rivals, in_use, visits, rng)
        pairings.append(Pairing(red, blue, place))
    return pairings, sits_out


def _best_place(
    campaign: Campaign,
    held: dict[str, Holding],
    rivals: set[str],
    in_use: Counter[str],
    visits: Counter[str],
    rng: Random,
) -> str:
    """Name the place least in use this round, then nearest the front, then least visited."""

    def rank(place: Place) -> tuple[int, int, int, float]:
        distance = distance_from_the_front(place, held, rivals)
        return in_use[place.name], distance, visits[place.name], rng.random()

    places = campaign.settings.places
    return min(places, key=rank).name if places else ""


def _due_a_bye(standings: Sequence[Record]) -> list[Member]:
    """Return the lowest placed of the players who have had the fewest byes."""
    playing = [record for record in standings if record.member and record.member.playing]
    fewest = min(record.byes for record in playing)
    due = [record for record in playing if record.byes == fewest]
    lowest = max(record.rank for record in due)
    return [record.member for record in due if record.member and record.rank == lowest]


def begin_a_round(campaign: Campaign, bye: Member | None, letters: Sequence[Letter]) -> None:
    settings = campaign.settings
    settings.round += 1
    settings.round_changes += 1
    settings.rounds.append(
        RoundBegun(settings.round, bye.id if bye else None, settings.orders_after)
    )
    if bye:
        bye.byes += 1
    begin_a_new_set(campaign, letters)


def take_back_a_round(campaign: Campaign) -> None:
    """Put the campaign as it was before its round was paired. The caller calls off the battles."""
    settings = campaign.settings
    settings.round_changes += 1
    if begun := settings.this_round:
        settings.rounds.remove(begun)
        settings.orders_after = begun.orders_after
        if begun.bye:
            campaign.by_id(begun.bye).byes -= 1
    settings.round, settings.unopened = settings.round - 1, []
