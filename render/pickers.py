"""The private menus that make an attack without typing: the attacker, switches, then the target."""

from collections.abc import Sequence

from render.presenter import Picker
from render.reply import Button, Option, Row, menus
from render.status import Sitting
from render.text import lines, unit
from rules.battle import Unit
from rules.colours import enemy_of
from rules.refusal import Refusal


def _options(sitting: Sitting, units: Sequence[Unit]) -> list[Option]:
    detail = sitting.presenter.menu_detail
    return [Option(member.id, str(member.who), detail(sitting.battle, member)) for member in units]


def attackers(sitting: Sitting, act: str, units: Sequence[Unit]) -> tuple[str, list[Row]]:
    question = sitting.presenter.pickers[act].question
    return f"**{question}**", menus(question, "aim", (act,), _options(sitting, units), "turn")


def targets(sitting: Sitting, act: str, attacker: Unit, switches: str) -> tuple[str, list[Row]]:
    """Each switch's letter rides in the controls' ids, so the menus keep no state."""
    picker: Picker = sitting.presenter.pickers[act]
    enemy = sitting.battle.side(enemy_of(attacker.colour))
    if not enemy.standing:
        raise Refusal(f"{enemy.name} has no units on the table.", picker.command)
    buttons = [
        Button(
            f"{'☑' if letter in switches else '☐'} {label}",
            "aim",
            (act, attacker.id, picker.toggled(switches, letter)),
            "success" if letter in switches else "secondary",
            "turn",
        )
        for letter, label in picker.switches.items()
    ]
    action, args = f"{sitting.system.game}.attack", (act, switches, attacker.id)
    rows = [buttons, *menus("Target", action, args, _options(sitting, enemy.standing), "turn")]
    how = "Tick what applies, then pick" if buttons else "Pick"
    text = f"{unit(attacker.who)} {picker.verb}. {how} the target."
    return lines(text, picker.hint and f"-# {picker.hint}"), rows
