"""One of a campaign's battles, as its messages name it."""

from collections.abc import Sequence
from dataclasses import dataclass

from render.open_battle import OpenBattle
from render.text import DOTS, bold, escape
from rules.campaign.armies import Played
from rules.campaign.standings import Results
from rules.campaign.state import Campaign, Fixture, Member
from rules.model.colours import COLOURS, Colour, enemy_of


@dataclass(frozen=True)
class Match:
    """A fixture, together with the battle itself."""

    campaign: Campaign
    fixture: Fixture
    opened: OpenBattle

    def player(self, colour: Colour) -> Member:
        return self.campaign.by_id(self.fixture.player(colour))

    @property
    def played(self) -> Played:
        return Played(self.fixture, self.opened.game)

    @property
    def result_key(self) -> str:
        """The result's kind and winner as text, to notice a change by; empty while it is live."""
        result = self.opened.battle.result
        return f"{result.kind} {result.winner or ''}".strip() if result else ""

    @property
    def heading(self) -> str:
        where = f" at {escape(self.fixture.place)}" if self.fixture.place else ""
        return f"**Battle {self.fixture.number}**{where} · <#{self.opened.record.channel_id}>"

    @property
    def rivals(self) -> str:
        return " against ".join(f"{DOTS[c]} {named(self.player(c))}" for c in COLOURS)

    @property
    def outcome(self) -> str:
        """Who beat whom, or only who is fighting."""
        result = self.opened.battle.result
        if result is None:
            return self.rivals
        if result.winner is None:
            return f"{'🤝 Drawn' if result.kind == 'draw' else '🏁 No result'}: {self.rivals}"
        winner, loser = (named(self.player(c)) for c in (result.winner, enemy_of(result.winner)))
        how = ", in a pyrrhic victory" if result.kind == "pyrrhic" else ""
        return f"🏆 {winner} beats {loser}{how}"


def named(member: Member) -> str:
    """Return the member's name in bold, with any faction."""
    faction = f" ({escape(member.faction)})" if member.faction else ""
    return bold(member.name) + faction


def results_of(matches: Sequence[Match]) -> Results:
    return [(match.fixture, match.opened.battle.result) for match in matches]
