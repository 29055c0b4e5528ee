"""What friends nearby do for a unit's Nerve: Inspiring and Rallying."""

from typing import NamedTuple

from rules.games.kow.special_rules import Change
from rules.games.kow.state import KowBattle, KowGame, KowUnit


class Support(NamedTuple):
    inspired: bool = False
    rallied: int = 0  # added to both of its Nerve values
    sources: tuple[str, ...] = ()  # a sentence on each friend that gives it

    def unless_told(self, inspired: bool | None, rallied: int | None) -> "Support":
        """Return this, less whatever a player has said otherwise."""
        if inspired is None and rallied is None:
            return self
        return Support(
            self.inspired if inspired is None else inspired,
            self.rallied if rallied is None else rallied,
        )


NO_SUPPORT = Support()


def support_for(game: KowGame, unit: KowUnit) -> Support:
    """Return the support that the unit gives itself, and that the table shows it to have."""
    board, tables = game.board, game.tables
    inspired, rallied, sources = unit.traits.has("inspires within"), 0, []
    friends = [each for each in helpers(game.battle, unit) if board.holds(unit, each)]
    for friend in sorted(friends, key=lambda each: board.gap(unit, each)):
        gap = board.gap(unit, friend)
        if not inspired and any(
            gap <= held.amount(tables) for held in friend.traits.making("inspires within")
        ):
            inspired = True
            sources.append(f"Inspired by {friend.who}, {gap:g}″ away")
        for held in friend.traits.making("nerve of friends"):
            if gap <= held.rule.number_in(tables) and rallied < tables.most_rallying:
                rallied = min(tables.most_rallying, rallied + held.amount(tables))
                sources.append(f"Rallied by {friend.who}, {gap:g}″ away")
    return Support(inspired, rallied, tuple(sources))


def helpers(battle: KowBattle, unit: KowUnit, change: Change | None = None) -> list[KowUnit]:
    """Return the unit's friends that could support it, or only those that could in this way."""
    changes: list[Change] = [change] if change else ["inspires within", "nerve of friends"]
    friends = (each for each in battle.side(unit.colour).standing if each is not unit)
    return [friend for friend in friends if any(map(friend.traits.has, changes))]
