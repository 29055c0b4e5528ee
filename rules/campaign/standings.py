"""The table of results."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rules.campaign.state import Campaign, Fixture, Member, Settings
from rules.model.battle import Result


@dataclass(eq=False)
class Record:
    """One row of the standings, for a player or a faction."""

    name: str
    member: Member | None = None  # None for a faction
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0
    points: int = 0
    rank: int = 0
    # Each battle's opponent, with the points that this one earned by it.
    against: list[tuple["Record", int]] = field(default_factory=list, repr=False)

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def _merit(record: Record) -> tuple[int, int, int, int]:
    """Return its points, and then each tiebreak in order."""
    among_equals = sum(earned for rival, earned in record.against if rival.points == record.points)
    opponents = sum(rival.points for rival, _ in record.against)
    return record.points, among_equals, -record.lost, opponents


def _ranked(records: Iterable[Record], settings: Settings) -> list[Record]:
    """Score and rank the records, and return them best first. Those still level share a rank."""
    found = list(records)
    for record in found:
        record.points = sum(earned for _, earned in record.against) + record.byes * settings.bye
    merits = {record: _merit(record) for record in found}
    for record in found:
        record.rank = 1 + sum(merit > merits[record] for merit in merits.values())
    return sorted(found, key=lambda record: (record.rank, -record.won, record.name.casefold()))


Results = Sequence[tuple[Fixture, Result | None]]


def _count(red: Record, blue: Record, result: Result | None, settings: Settings) -> None:
    """Add a result to both records. A pyrrhic victory is a win, and no result adds nothing."""
    if result is None or result.kind == "unfinished":
        return
    for colour, record, rival in (("red", red, blue), ("blue", blue, red)):
        if result.winner is None:
            record.drawn += 1
            record.against.append((rival, settings.draw))
        elif result.winner == colour:
            record.won += 1
            record.against.append((rival, settings.win))
        else:
            record.lost += 1
            record.against.append((rival, settings.loss))


def of_players(campaign: Campaign, results: Results) -> list[Record]:
    """Return the standings of everyone who is playing or has played."""
    records = {m.id: Record(m.name, m, byes=m.byes) for m in campaign.members}
    for fixture, result in results:
        _count(records[fixture.red], records[fixture.blue], result, campaign.settings)
    listed = (r for r in records.values() if r.played or r.byes or (r.member and r.member.playing))
    return _ranked(listed, campaign.settings)


def of_factions(campaign: Campaign, results: Results) -> list[Record]:
    """Return the factions' standings, going by each player's faction as a battle opened."""
    records = {player.faction: Record(player.faction) for player in campaign.players}
    for fixture, result in results:
        names = fixture.red_faction, fixture.blue_faction
        red, blue = (records.setdefault(name, Record(name)) for name in names)
        _count(red, blue, result, campaign.settings)
    return _ranked((record for record in records.values() if record.name), campaign.settings)
