"""The private menus that make an attack without typing: the attacker, switches, then the target."""

from collections.abc import Sequence

from render.open_battle import OpenBattle
from render.presenter import MEASURED, Picker
from render.reply import Button, Option, Row, menus
from render.text import dotted, lines, unit
from rules.engine.game import AnyGame
from rules.model.battle import Unit
from rules.model.colours import Colour


def attack_button(game: AnyGame, side: Colour, act: str, label: str) -> list[Button]:
    """Return the button that opens the attack menus, if the side has such an attack to make."""
    if next(game.legal_attacks(side, act), None) is None:
        return []
    return [Button(label, "pick", (act,), "primary")]


def _options(
    opened: OpenBattle, units: Sequence[Unit], attacker: Unit | None = None
) -> list[Option]:
    board = opened.game.board

    def detail(member: Unit) -> str:
        far = (
            board.table.length(board.gap(attacker, member))
            if attacker and board.holds(attacker, member)
            else ""
        )
        return dotted([far, opened.presenter.menu_detail(opened.battle, member)])

    return [Option(member.id, str(member.who), detail(member)) for member in units]


def attackers(opened: OpenBattle, act: str, units: Sequence[Unit]) -> tuple[str, list[Row]]:
    question = opened.presenter.pickers[act].question
    return f"**{question}**", menus(question, "aim", (act,), _options(opened, units), "turn")


def targets(
    opened: OpenBattle, act: str, attacker: Unit, enemies: Sequence[Unit], switches: str
) -> tuple[str, list[Row]]:
    """Ask for the target. Each ticked switch's letter rides in the ids, so no state is kept."""
    picker: Picker = opened.presenter.pickers[act]
    hidden = picker.measured if opened.game.board.holds(attacker) else ""
    if hidden:
        switches = "".join(sorted({*switches, MEASURED} - {*hidden}))
    buttons = [
        Button(
            f"{'☑' if letter in switches else '☐'} {label}",
            "aim",
            (act, attacker.id, picker.toggled(switches, letter)),
            "success" if letter in switches else "secondary",
            "turn",
        )
        for letter, label in picker.switches.items()
        if letter not in hidden and any(map(picker.only_against.get(letter, bool), enemies))
    ]
    action, args = f"{opened.system.game}.attack", (act, switches, attacker.id)
    rows = [buttons, *menus("Target", action, args, _options(opened, enemies, attacker), "turn")]
    how = "Tick what applies, then pick" if buttons else "Pick"
    text = f"{unit(attacker.who)} {picker.verb}. {how} the target."
    return lines(text, f"-# {picker.hint}" if picker.hint and not hidden else ""), rows
