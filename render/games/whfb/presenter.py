"""What a Warhammer battle's status, menus and rule texts say."""

from collections.abc import Mapping

from render import alternating, text
from render.alternating import FLANK, REAR
from render.buttons import button_for
from render.games.whfb import field_wording, prompt, wording
from render.presenter import Picker, Presenter, Prompt
from render.reply import Button
from render.text import code, dotted, signed
from rules.common.corrections import SetOption
from rules.games.whfb import victory
from rules.games.whfb.leadership import general_of
from rules.games.whfb.state import WhfbBattle, WhfbGame, WhfbUnit
from rules.games.whfb.tables import Tables
from rules.model.colours import Colour
from rules.model.words import counted, listed

HIGH_GROUND = "h"
MOVED, LONG_RANGE, SOFT_COVER, HARD_COVER = "mlsw"
_PICKERS = {
    "shoot": Picker(
        "Who shoots?",
        "shoots",
        "/whfb shoot attacker:R1 target:B1",
        {
            MOVED: "Moved",
            LONG_RANGE: "Long range",
            SOFT_COVER: "Soft cover",
            HARD_COVER: "Hard cover",
        },
        "Picking the target rolls.",
        exclusive=SOFT_COVER + HARD_COVER,
        measured=MOVED + LONG_RANGE + SOFT_COVER + HARD_COVER,
    ),
    "melee": Picker(
        "Who strikes?",
        "strikes",
        "/whfb melee attacker:R1 target:B1",
        {FLANK: "Flank", REAR: "Rear", HIGH_GROUND: "High ground"},
        "Picking the target rolls.",
        exclusive=FLANK + REAR,
        measured=FLANK + REAR + HIGH_GROUND,
    ),
}


class WhfbPresenter(Presenter[WhfbBattle, WhfbUnit, Tables]):
    title = "Warhammer Fantasy"
    main_commands = ("end-check", "react", "shoot", "fight", "melee", "combat", "panic", "rally")
    wordings = wording.WORDINGS | field_wording.WORDINGS
    pickers = _PICKERS

    def prompt(self, game: WhfbGame) -> Prompt:
        return prompt.prompt(game)

    def choices_of_rules(self, game: WhfbGame) -> list[Button]:
        if game.system.has_begun(game.battle) or not all(s.units for s in game.battle.sides):
            return []
        if game.battle.victory == "book":
            return [button_for("Simple victory points", SetOption("victory", "house"))]
        return [button_for("📖 Book victory points", SetOption("victory", "book"))]

    def progress(self, battle: WhfbBattle, tables: Tables) -> str:
        return alternating.progress(battle)

    def unit_notes(self, battle: WhfbBattle, unit: WhfbUnit, tables: Tables) -> list[str]:
        notes = ["👑 general"] if unit is general_of(battle, unit.colour) else []
        if unit.models_left < unit.models:
            notes.append(f"{unit.models_left} of {unit.models}")
        if wounds := unit.damage % unit.wounds:
            notes.append(counted(wounds, "wound"))
        if unit.fleeing:
            notes.append("🏃 fleeing")
        if unit.contacts:
            notes.append("⚔️ " + " ".join(code(contact.enemy) for contact in unit.contacts))
        for character in battle.characters_in(unit):
            about = ", ".join(self.unit_notes(battle, character, tables))
            notes.append(f"with {text.unit(character.who)}" + (f" ({about})" if about else ""))
        if unit.jammed_until >= battle.turn:
            notes.append("misfired")
        if unit.reaction == "flee":
            notes.append("flees if charged")
        return notes

    def menu_detail(self, battle: WhfbBattle, unit: WhfbUnit) -> str:
        if unit.missing:
            return "no numbers yet"
        stats = f"WS{unit.ws} T{unit.toughness}"
        if unit.save:
            stats += f" save {unit.save}+"
        details = [counted(unit.models_left, "model"), stats]
        if unit.fleeing:
            details.append("fleeing")
        if unit.contacts:
            details.append(f"fighting {', '.join(contact.enemy for contact in unit.contacts)}")
        return dotted(details)

    def preset_switches(self, unit: WhfbUnit, act: str) -> str:
        """Tick what was ticked for the unit's last blows, if it is still in that combat."""
        if act != "melee" or not unit.contacts:
            return ""
        contact = unit.contacts[0]
        facing = {"flank": FLANK, "rear": REAR}.get(contact.facing, "")
        return facing + HIGH_GROUND if contact.high_ground else facing

    def side_notes(self, battle: WhfbBattle, colour: Colour, tables: Tables) -> list[str]:
        scored = victory.points_of(battle, colour, tables)
        return [f"-# Would score {scored} points"] if scored else []

    def rule_facts(self, tables: Tables) -> Mapping[str, str]:
        first = tables.first_checked_turn
        night = first + len(tables.ends_on)
        ends = listed(
            f"{score}+ after turn {turn}" for turn, score in enumerate(tables.ends_on, first)
        )
        shots = listed(f"{n} is a 6 then {score}+" for n, score in enumerate(tables.long_shots, 7))
        wounds = (
            f"{signed(tables.wound_from - row)}{'' if row else ' or more'} needs {score}+"
            for row, score in enumerate(tables.wounds_on)
        )
        return {
            "end_table": f"It takes {ends}. Night ends turn {night}.",
            "long_shot_table": f"Needing {shots}.",
            "wound_table": f"{', '.join(wounds)}. Anything lower cannot wound.",
            "missile_table": listed(
                f"{name} {each.range}″ at Strength {each.strength}"
                for name, each in tables.equipment.missiles.items()
            ),
            "penalty_table": listed(
                f"−{amount} for {why}" for why, amount in tables.shooting_penalties.items()
            ),
            "hard_cover_table": listed(tables.hard_cover or ["nothing"]),
            "bonus_table": listed(
                f"{amount} for {name}" for name, amount in tables.bonuses.items()
            ),
        }
