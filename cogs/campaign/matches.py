"""Loading a campaign's battles, and finding whom they or its orders are waiting for."""

from cogs.core.umpire import Umpire
from render.campaign.match import Match
from rules.campaign.orders import without_orders
from rules.campaign.state import Awaited, Campaign


async def matches_of(umpire: Umpire, campaign: Campaign) -> list[Match]:
    """Return all of the campaign's battles, live or finished, each opened."""
    fixtures = await umpire.campaigns.fixtures(campaign.id)
    records = {record.id: record for record in await umpire.journal.battles_of(campaign.id)}
    return [
        Match(campaign, each, await umpire.games.open(records[each.battle_id]))
        for each in fixtures
        if each.battle_id in records  # a round may have been taken back between the two reads
    ]


async def missing_players(umpire: Umpire, campaign: Campaign, awaited: Awaited) -> list[int]:
    """Return the Discord ids of those who owe orders, or a move in this round's battles."""
    if awaited == "orders":
        letters = await umpire.campaigns.letters(campaign.id)
        return [member.person.discord_id for member in without_orders(campaign, letters)]
    matches = await matches_of(umpire, campaign)
    current = (match for match in matches if match.fixture.round == campaign.settings.round)
    return list(dict.fromkeys(player for match in current for player in match.opened.players_up()))
