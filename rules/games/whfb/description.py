"""A unit's entry in an army list, as plain text."""

from rules.games.whfb.special_rules import read_rule
from rules.games.whfb.state import STATS, Statline, WhfbUnit
from rules.model.words import counted


def describe_unit(unit: WhfbUnit) -> str:
    """Give its size and cost, then a line each for its stats, its gear, its rules and so on."""
    size = [] if "models" in unit.missing else [counted(unit.models, "model")]
    stats = (
        f"{short}{unit.dice_for(stat) or getattr(unit, stat)}"
        for stat, short in STATS.items()
        if stat not in unit.missing
    )
    companions = [("Champion", unit.champion), ("Mount", unit.mount)]
    companions += (("Other profile", line) for line in unit.other_models)
    cost = [f"{unit.points} pts"] if unit.points else []
    applied = [rule for rule in unit.rules if read_rule(rule)]
    others = [rule for rule in unit.rules if rule not in applied]
    below = [
        " ".join(stats),
        ", ".join([*_numbers(unit), *_command(unit), *unit.weapons, *unit.armour]),
        *(_companion(role, line) for role, line in companions if line and line.name),
        ", ".join(applied),
        f"Yours to apply: {', '.join(others)}" if others else "",
    ]
    return "\n".join([" · ".join(size + cost), *filter(None, below)])


def _numbers(unit: WhfbUnit) -> list[str]:
    found = []
    if unit.save:
        found.append(f"save {unit.save}+*" if unit.save_worked_out else f"save {unit.save}+")
    if unit.ward:
        found.append(f"ward {unit.ward}+")
    if unit.missile:
        found.append(f"missile S{unit.missile}" + (f" to {unit.range}″" if unit.range else ""))
    if unit.is_a_machine:
        found.append(
            "fires as a cannon" if unit.has("fires a ball") else "fires as a stone thrower"
        )
    if unit.models > 1:
        found.append(f"{unit.files} wide")
    if unit.unit_strength > 1:
        found.append(f"US{unit.unit_strength}")
    return found


def _command(unit: WhfbUnit) -> list[str]:
    has = {
        "general": unit.general,
        "battle standard": unit.battle_standard,
        "champion": unit.champion and not unit.champion.name,
        "standard": unit.standard,
        "musician": unit.musician,
    }
    return [name for name, present in has.items() if present]


def _companion(role: str, line: Statline) -> str:
    stats = (f"{short}{line.values[stat]}" for stat, short in STATS.items() if stat in line.values)
    return " ".join([f"{role}: {line.name}", *stats])
