"""The private menus that shoot and engage without typing."""

from collections.abc import Sequence

from render.reply import Button, Option, Row, menus
from render.text import dotted, unit
from rules.battle import enemy_of
from rules.ohw.state import Act, OhwBattle, OhwUnit
from rules.refusal import Refusal
from rules.words import counted

# A switch's letter rides in the controls' ids, so the menus keep no state and outlive a restart.
FLANK, COVER, OWN_COVER = "f", "c", "o"
_SWITCHES: dict[Act, dict[str, str]] = {
    "shoot": {COVER: "Target in woods or town"},
    "move": {FLANK: "Flank or rear", COVER: "Target in cover", OWN_COVER: "I am in cover"},
}


def _options(battle: OhwBattle, units: Sequence[OhwUnit]) -> list[Option]:
    def details(member: OhwUnit) -> str:
        enemies = battle.enemies_of(member)
        return dotted(
            [
                member.group,
                "" if member.troop in member.name.lower() else member.troop,
                counted(member.damage, "hit") if member.damage else "",
                "marked" * member.marked,
                f"fighting {', '.join(enemies)}" if enemies else "",
            ]
        )

    return [Option(member.id, str(member.who), details(member)) for member in units]


def attackers(battle: OhwBattle, act: Act, units: Sequence[OhwUnit]) -> tuple[str, list[Row]]:
    question = "Who shoots?" if act == "shoot" else "Who makes contact?"
    rows = menus(question, "ohw.aim", (act, ""), _options(battle, units), "turn")
    return f"{'🏹' if act == 'shoot' else '⚔️'} **{question}**", rows


def targets(battle: OhwBattle, act: Act, attacker: OhwUnit, switches: str) -> tuple[str, list[Row]]:
    enemy = battle.side(enemy_of(attacker.colour))
    if not enemy.standing:
        raise Refusal(f"{enemy.name} has no units on the table.", f"/army set side:{enemy.colour}")
    buttons = [
        Button(
            f"{'☑' if letter in switches else '☐'} {label}",
            "ohw.aim",
            (act, "".join(sorted(set(switches) ^ {letter})), attacker.id),
            "success" if letter in switches else "secondary",
            "turn",
        )
        for letter, label in _SWITCHES[act].items()
    ]
    args = (act, switches, attacker.id)
    rows = [buttons, *menus("Target", "ohw.attack", args, _options(battle, enemy.standing), "turn")]
    if act == "shoot":
        return f"🏹 {unit(attacker.who)} shoots. Tick cover first: picking the target rolls.", rows
    hint = "-# Cover in melee: woods, a town, uphill, or defending a riverbank."
    return f"⚔️ {unit(attacker.who)} engages. Tick what applies, then pick the target.\n{hint}", rows
