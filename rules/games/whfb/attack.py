"""The scores that an attack needs: to hit, to wound and to save."""

from collections.abc import Sequence

from rules.dice.pools import Step, reason
from rules.games.whfb.tables import Tables
from rules.model.outcome import Modifier

_LOWEST, _HIGHEST = 2, 6


def _on_a_die(needed: int) -> int | None:
    return max(_LOWEST, needed) if needed <= _HIGHEST else None


def to_hit_in_melee(ws: int, enemy_ws: int, modifier: int, tables: Tables) -> list[Step]:
    needed = tables.hit_usually
    if ws > enemy_ws:
        needed = tables.hit_with_higher_skill
    elif enemy_ws > 2 * ws:
        needed = tables.hit_against_over_double
    why = f"WS {ws} against {enemy_ws}{reason(modifier, 'modifier')}"
    return [Step("To hit", _on_a_die(min(_HIGHEST, needed - modifier)), why)]


def to_hit_at_range(
    bs: int, modifier: int, tables: Tables, others: Sequence[Modifier] = ()
) -> list[Step]:
    every = [*others, Modifier("modifier", modifier)]
    needed = tables.shooting_base - bs - sum(each.amount for each in every)
    why = f"BS {bs}" + "".join(reason(each.amount, each.reason) for each in every)
    if needed <= _HIGHEST:
        return [Step("To hit", _on_a_die(needed), why)]
    second = tables.long_shots[needed - _HIGHEST - 1 :]
    first = Step("To hit", _HIGHEST if second else None, f"{why}, so {needed} is needed")
    return [first, *(Step("Then", score) for score in second[:1])]


def to_wound_and_save(
    strength: int,
    toughness: int,
    save: int | None,
    ward: int | None,
    tables: Tables,
    weapon: str = "",
) -> list[Step]:
    row = tables.wounds_on[max(0, tables.wound_from - (strength - toughness)) :]
    why = f"S {strength}{f' with {weapon},' if weapon else ''} against T {toughness}"
    steps = [Step("To wound", row[0] if row else None, why)]
    if save:
        worse = max(0, strength - tables.armour_ignores_strength)
        why = f"{save}+{reason(-worse, 'for Strength')}" if worse else ""
        steps.append(Step("Armour", _on_a_die(save + worse), why, saving=True))
    if ward:
        steps.append(Step("Ward", _on_a_die(ward), saving=True))
    return steps
