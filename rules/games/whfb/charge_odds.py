"""The odds of a charge in Warhammer."""

from rules.common.charge_odds import ChargeOdds, Prospect, averages
from rules.games.whfb.melee import Strike
from rules.games.whfb.state import WhfbBattle, WhfbGame, WhfbUnit
from rules.games.whfb.tables import Tables


class WhfbChargeOdds(ChargeOdds[WhfbBattle, WhfbUnit, Tables]):
    sides_matter = True

    def prospects(self, game: WhfbGame, unit: WhfbUnit, target: WhfbUnit) -> list[Prospect]:
        return averages(game, Strike(unit.id, target.id), "wounds")
