"""The table of results."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.battle import Result
from rules.campaign.state import Campaign, Fixture, Member, Settings


@dataclass
class Record:
    name: str
    member: Member | None = None  # None for a faction
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points: int = 0
    rank: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def _ranked(records: Iterable[Record], settings: Settings) -> list[Record]:
    """Equal points share a rank."""
    found = list(records)
    for record in found:
        record.points = (
            record.won * settings.win + record.drawn * settings.draw + record.lost * settings.loss
        )
    for record in found:
        record.rank = 1 + sum(other.points > record.points for other in found)
    return sorted(found, key=lambda record: (record.rank, -record.won, record.name.casefold()))


def of_players(
    campaign: Campaign, results: Iterable[tuple[Fixture, Result | None]]
) -> list[Record]:
    """A pyrrhic victory is a win, and a battle with no result counts for nothing."""
    records = {member.id: Record(member.name, member) for member in campaign.members}
    for fixture, result in results:
        if result is None or result.kind == "unfinished":
            continue
        for colour, record in (("red", records[fixture.red]), ("blue", records[fixture.blue])):
            record.won += result.winner == colour
            record.drawn += result.winner is None
            record.lost += result.winner not in (None, colour)
    listed = (r for r in records.values() if r.played or (r.member and r.member.playing))
    return _ranked(listed, campaign.settings)


def of_factions(campaign: Campaign, players: Sequence[Record]) -> list[Record]:
    records: dict[str, Record] = {}
    for each in players:
        if each.member and (name := each.member.faction):
            total = records.setdefault(name, Record(name))
            total.won, total.drawn, total.lost = (
                total.won + each.won,
                total.drawn + each.drawn,
                total.lost + each.lost,
            )
    return _ranked(records.values(), campaign.settings)
