"""Who strikes for a unit, and with what: its troops, their mounts, a crew and any characters."""

from dataclasses import dataclass

from rules.dice.amounts import read_amount
from rules.dice.sources import Dice
from rules.games.whfb.fighting import Arms
from rules.games.whfb.lists.cast import is_a_steed
from rules.games.whfb.special_rules import Fact
from rules.games.whfb.state import Statline, WhfbBattle, WhfbUnit
from rules.games.whfb.tables import Tables

_STATS = ("ws", "strength", "attacks")


@dataclass(frozen=True)
class Striker:
    """One kind of model that strikes together."""

    unit: WhfbUnit  # whose list it is on: the regiment, or a character in it
    line: Statline | None = None  # of a mount or a crew; None for the unit's own
    charging: bool = False
    first_round: bool = False

    @property
    def facts(self) -> set[Fact]:
        truths: dict[Fact, object] = {
            "wielded": self.line is None,
            "charging": self.charging,
            "first round": self.first_round,
            "mounted": self.unit.mount,
        }
        return self.unit.facts | {fact for fact, is_true in truths.items() if is_true}

    @property
    def initiative(self) -> int:
        return self.line.number("initiative") if self.line else self.unit.initiative

    @property
    def strikes_last(self) -> bool:
        return self.unit.traits.has("strikes last", self.facts)

    def written(self, stat: str) -> str:
        """Return the stat as its list gives it, which may be dice."""
        if self.line:
            return self.line.values.get(stat, "0")
        return self.unit.dice_for(stat) or str(getattr(self.unit, stat))

    def dice_stats(self) -> list[str]:
        return [stat for stat in _STATS if "D" in self.written(stat).upper()]

    def arms(self, battle: WhfbBattle, tables: Tables, dice: Dice | None = None) -> Arms:
        """Work out its blows. Stats that are dice are rolled, or with no `dice` are averaged."""
        traits, facts = self.unit.traits, self.facts
        attacks, counted_as = self._attacks(battle, tables, dice)
        bonuses = traits.modifiers("strength", tables, facts)
        strength = self._stat("strength", dice) + sum(bonus.amount for bonus in bonuses)
        return Arms(
            attacks,
            counted_as,
            self._stat("ws", dice),
            strength,
            weapon=", ".join(f"+{bonus.amount} {bonus.reason}" for bonus in bonuses),
            rerolls=next((held.name for held in traits.making("re-rolls to hit", facts)), ""),
            only_sixes=battle.body_of(self.unit).afraid,
            name=self.line.name if self.line else "",
        )

    def _stat(self, stat: str, dice: Dice | None, times: int = 1) -> int:
        amount = read_amount(self.written(stat))
        if amount is None:
            return 0
        if dice is None:
            return round(times * amount.average)
        return amount.roll(f"whfb.{stat}", dice, times)[1]

    def _attacks(self, battle: WhfbBattle, tables: Tables, dice: Dice | None) -> tuple[int, str]:
        """Return how many blows it strikes, and how that was worked out."""
        unit, facts = self.unit, self.facts
        models, how = self._models(battle, tables)
        extras = unit.traits.modifiers("attacks", tables, facts)
        extra = sum(each.amount for each in extras)
        attacks = self._stat("attacks", dice, models) + models * extra
        if self.written("attacks") != "1":
            how.append(f"{self.written('attacks')} each")
        how += (f"+{each.amount} {each.reason}" for each in extras)
        if unit.champion and self.line is None and unit.models_left:
            # It is the last to fall, and so strikes even if the rest of its rank is slain.
            more = max(0, unit.champion.number("attacks") - unit.attacks) or 1
            attacks += more if models else more + unit.attacks + extra
            how.append(f"+{more} champion" if models else "and its champion")
        return attacks, ", ".join(how) if unit.models > 1 or extras or self.dice_stats() else ""

    def _models(self, battle: WhfbBattle, tables: Tables) -> tuple[int, list[str]]:
        """Return how many models can strike, and how that was worked out."""
        unit = self.unit
        if unit.models == 1:
            return unit.models_left, []
        before = unit.models_at(unit.damage - battle.wounds_in_combat(unit))
        ranks = 1 + unit.traits.highest("fighting ranks", tables, self.facts)
        room = max(0, ranks * unit.files - len(battle.characters_in(unit)))
        front, slain = min(room, before), before - unit.models_left
        how = [f"{front} in {'two ranks' if ranks > 1 and front > unit.files else 'front'}"]
        if slain:
            how.append(f"less {slain} slain")
        return max(0, front - slain), how


def strikers_of(
    unit: WhfbUnit, tables: Tables, *, charging: bool, first_round: bool
) -> list[Striker]:
    """Return all that strikes on one unit's own list, its troops first."""
    lines: list[Statline | None] = [*unit.other_models] if unit.crewed else [None]
    if unit.mount:
        lines.append(_with_stats(unit.mount, tables))
    armed = [each for each in lines if each is None or {*each.values} >= {*_STATS}]
    return [Striker(unit, line, charging, first_round) for line in armed or [None]]


def _with_stats(mount: Statline, tables: Tables) -> Statline:
    """Give a steed that its list only names the usual stats of one."""
    if mount.values or not is_a_steed(mount):
        return mount
    return Statline(mount.name, {stat: str(value) for stat, value in tables.usual_steed.items()})
