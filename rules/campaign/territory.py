"""Who holds each place, and which places are neighbours.

Holders are worked out from the results, so that they follow any correction of one.
"""

from typing import NamedTuple

from rules.campaign.standings import Results
from rules.campaign.state import Campaign, Member, Place
from rules.model.refusal import Refusal
from rules.model.words import clean_name, fold


class Holding(NamedTuple):
    holder: str = ""  # a faction, or a player who has none
    won_in: int | None = None  # the battle's number; None if it is as a GM gave it


def power_of(member: Member) -> str:
    """Return the name under which the member holds places."""
    return member.faction or member.name


def holdings(campaign: Campaign, results: Results) -> dict[str, Holding]:
    """Return who holds each place, by its name."""
    return {place.name: _holding(campaign, place, results) for place in campaign.settings.places}


def _holding(campaign: Campaign, place: Place, results: Results) -> Holding:
    for fixture, result in reversed(results) if campaign.settings.conquest else ():
        counts = fold(fixture.place) == fold(place.name) and fixture.number not in place.given_after
        if counts and result and result.winner:
            winner = campaign.heir_of(fixture, result.winner)
            return Holding(fixture.faction(result.winner) or power_of(winner), fixture.number)
    given = place.given_to
    return Holding(given if isinstance(given, str) else power_of(campaign.by_id(given)))


def give(campaign: Campaign, place: Place, typed: str, results: Results) -> None:
    """Give the place to a faction, to a player or to `none`, whatever has been fought there."""
    name = clean_name(typed, "owner:York")
    factions = [each.faction for each in campaign.members]
    factions += (
        each.given_to for each in campaign.settings.places if isinstance(each.given_to, str)
    )
    faction = next((each for each in factions if fold(each) == fold(name)), None)
    player = _player_called(campaign, name)
    if fold(name) == "none":
        place.given_to = ""
    elif player and not faction:
        place.given_to = player.faction or player.id
    else:
        place.given_to = faction or name
    here = (pair for pair in results if fold(pair[0].place) == fold(place.name))
    place.given_after = [fixture.number for fixture, result in here if result]


def _player_called(campaign: Campaign, typed: str) -> Member | None:
    """Return the player with this name or mention. Refuse a mention of anyone else."""
    for player in campaign.players:
        mention = f"<@{player.person.discord_id}>"
        if fold(typed).removeprefix("@") == fold(player.name) or typed.replace("!", "") == mention:
            return player
    if typed.startswith("<@"):
        raise Refusal("That is no player of this campaign.", "owner:York")
    return None


def link(campaign: Campaign, place: Place, typed: str) -> None:
    """Add the listed neighbours. A name after `-` is parted instead, and `none` parts all."""
    if fold(typed) == "none":
        part_from_all(campaign, place)
        return
    is_one_name = any(fold(each.name) == fold(typed) for each in campaign.settings.places)
    for name in [typed] if is_one_name else filter(str.strip, typed.replace(";", ",").split(",")):
        is_parted = name.strip().startswith("-")
        other = campaign.find_place(name.strip().removeprefix("-"))
        if other is place:
            raise Refusal(f"{place.name} cannot be its own neighbour.", "/campaign map")
        for one, two in ((place, other), (other, place)):
            kept = [each for each in one.neighbours if each != two.name]
            one.neighbours = kept if is_parted else [*kept, two.name]


def part_from_all(campaign: Campaign, place: Place) -> None:
    place.neighbours = []
    for other in campaign.settings.places:
        other.neighbours = [each for each in other.neighbours if each != place.name]


def distance_from_the_front(place: Place, held: dict[str, Holding], rivals: set[str]) -> int:
    """Rank a place for a battle between these two powers. The most fitting is 0.

    First comes their border, then free land next to either, and last a third party's.
    """
    holder = held[place.name].holder
    if holder and holder not in rivals:
        return 3
    if not {held[name].holder for name in place.neighbours} & (rivals - {holder}):
        return 2
    return 0 if holder else 1
