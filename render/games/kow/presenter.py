"""What comes next in a Kings of War battle, and what its status says."""

from collections.abc import Mapping

from render import alternating
from render.alternating import FLANK, REAR
from render.buttons import button_for
from render.games.kow import prompt, rule_wording, wording
from render.games.kow.wording import instruction
from render.presenter import Picker, Presenter, Prompt
from render.reply import Button
from render.text import dotted, lines
from rules.common.corrections import SetOption
from rules.games.kow import length
from rules.games.kow.state import KowBattle, KowGame, KowUnit
from rules.games.kow.tables import Tables
from rules.model.colours import Colour, enemy_of
from rules.model.words import listed

HINDERED, COUNTER_CHARGE, MOVED, COVER = "hkmc"
_PICKERS = {
    "shoot": Picker(
        "Who shoots?",
        "shoots",
        "/kow shoot attacker:R1 target:B1",
        {MOVED: "Moved", COVER: "Cover", FLANK: "Behind its Big Shield"},
        "Picking the target rolls.",
        measured=MOVED + COVER + FLANK,
        only_against={FLANK: lambda target: target.traits.has("defence", ["front"])},
    ),
    "melee": Picker(
        "Who charged?",
        "strikes",
        "/kow melee attacker:R1 target:B1",
        {FLANK: "Flank", REAR: "Rear", HINDERED: "Hindered", COUNTER_CHARGE: "Counter-charge"},
        "Picking the target rolls.",
        exclusive=FLANK + REAR,
        measured=FLANK + REAR + HINDERED + COUNTER_CHARGE,
    ),
}


class KowPresenter(Presenter[KowBattle, KowUnit, Tables]):
    title = "Kings of War"
    main_commands = ("command", "orders", "shoot", "cast", "melee", "nerve", "end-check")
    wordings = wording.WORDINGS | rule_wording.WORDINGS
    pickers = _PICKERS

    def prompt(self, game: KowGame) -> Prompt:
        return prompt.prompt(game)

    def choices_of_rules(self, game: KowGame) -> list[Button]:
        if game.board.in_use or game.system.has_begun(game.battle):  # it changes the hordes' bases
            return []
        if game.battle.rules == "book":
            return [button_for("Use the house rules", SetOption("rules", "house"))]
        return [button_for("📖 Play by the book", SetOption("rules", "book"))]

    def progress(self, battle: KowBattle, tables: Tables) -> str:
        return alternating.progress(battle, battle.turn == battle.last_turn)

    def unit_notes(self, battle: KowBattle, unit: KowUnit, tables: Tables) -> list[str]:
        nerve = "" if "nerve" in unit.missing else f", Nerve {unit.nerve}"
        rank = "leader" if unit.leader else ""
        notes = [
            "👑 C-in-C" if unit.c_in_c else rank,
            f"{unit.damage} damage{nerve}" if unit.damage else "",
            "😰 wavering" if unit.wavering else "",
            "disordered" if unit.disordered else "",
            "Nerve test due" if unit.nerve_due else "",
            *unit.blessings,
            (unit.order or "").lower(),
        ]
        return [note for note in notes if note]

    def menu_detail(self, battle: KowBattle, unit: KowUnit) -> str:
        damage = f"{unit.damage} damage" if unit.damage else ""
        if unit.missing:
            return dotted([unit.size, "no numbers yet", damage])
        return dotted([unit.size, f"De {unit.defence}+", f"Ne {unit.nerve}", damage])

    def preset_switches(self, unit: KowUnit, act: str) -> str:
        return MOVED if act == "shoot" and unit.moved else ""

    def side_notes(self, battle: KowBattle, colour: Colour, tables: Tables) -> list[str]:
        scored = length.points_lost(battle.side(enemy_of(colour)))
        notes = dotted(
            [
                f"Has routed {scored} points" if scored else "",
                "Erratic" if battle.command(colour).erratic else "",
            ]
        )
        return [f"-# {notes}"] if notes else []

    def rule_facts(self, tables: Tables) -> Mapping[str, str]:
        turns = enumerate(tables.last_turn_on, tables.turns + 1)
        return {
            "blunder_table": lines(
                *(f"- **{n}**: {instruction(b)}" for n, b in enumerate(tables.blunders, 1))
            ),
            "last_turn_table": "It takes "
            + listed(f"{needed}+ on turn {turn}" for turn, needed in turns)
            + ".",
            "height_table": listed(f"{sort} {height}" for sort, height in tables.heights.items()),
        }
