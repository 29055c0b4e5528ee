"""Kings of War as shared code sees it."""

from collections.abc import Hashable, Mapping, Sequence

from rules.armies.army import ArmyList
from rules.armies.source import Source
from rules.armies.values import as_typed, typed_optional_score, typed_score
from rules.common.system import CommonSystem
from rules.dice.sources import TableDice
from rules.engine.action import Decision
from rules.engine.system import as_listed
from rules.games.kow import command, items, length, luck, melee, profiles, sequence, shooting
from rules.games.kow.charge_odds import KowChargeOdds
from rules.games.kow.lists import reader, units
from rules.games.kow.regrouping import Regroup
from rules.games.kow.special_rules import CATALOGUE, split_rules
from rules.games.kow.spells import Cast
from rules.games.kow.state import Command, KowBattle, KowGame, KowUnit, Profile
from rules.games.kow.table_rules import KowTableRules
from rules.games.kow.tables import Tables
from rules.games.kow.tactics import KowTactics
from rules.model import fields
from rules.model.battle import Result, Side
from rules.model.colours import COLOURS
from rules.model.fields import Field
from rules.model.outcome import Outcome
from rules.model.points import MAX_UNIT_POINTS
from rules.model.terrain import Table
from rules.model.words import fold


class Kow(CommonSystem[KowBattle, KowUnit, Tables]):
    code = game = "kow"
    title = "Kings of War"
    battle_type = KowBattle
    unit_type = KowUnit
    tables_type = Tables
    trials = luck.TRIALS
    table_rules = KowTableRules()
    tactics = KowTactics
    charge_odds = KowChargeOdds()
    actions = (
        sequence.BeginBattle,
        command.RollCommand,
        shooting.Shoot,
        shooting.Volley,
        Cast,
        melee.Strike,
        Regroup,
        sequence.EndPhase,
        sequence.EndTurn,
    )
    turn_limit_field = "last_turn"
    special_rules = CATALOGUE
    blanks = units.BLANKS
    optional_words = "its type and rules"

    def new_battle(self, tables: Tables) -> KowBattle:
        return KowBattle()

    def table(self, battle: KowBattle, tables: Tables) -> Table:
        return Table(tables.width, tables.depth, tables.depth / 2 - tables.from_centre_line)

    def waiting_for(self, game: KowGame) -> list[Decision]:
        return [sequence.waiting_for(game)]

    def skip_idle_steps(self, game: KowGame, dice: TableDice) -> Sequence[Outcome]:
        return sequence.skip_idle_phases(game, dice)

    def position(self, battle: KowBattle, tables: Tables) -> Hashable:
        return battle.active, battle.phase, any(unit.may_regroup for unit in battle.units)

    def read_army(self, source: Source, tables: Tables) -> ArmyList[KowUnit]:
        return reader.read_army(source)

    def as_mustered(self, unit: KowUnit) -> KowUnit:
        return as_listed(unit, Profile)

    def points(self, unit: KowUnit, tables: Tables) -> int:
        return unit.points

    def profile(self, unit: KowUnit) -> str:
        unknown = unit.unknown_rules
        rank = "C-in-C" if unit.c_in_c else "leader" if unit.leader else ""
        about = [f"{unit.type} {unit.size}".strip()]
        if unit.range:
            about.append(f"range {unit.range}″")
        if unit.erratic:
            about.append("erratic")
        cost = f"{unit.points} pts" if unit.points else ""
        below = [
            " · ".join(filter(None, about)),
            _numbers(unit),
            ", ".join(rule for rule in unit.rules if rule not in unknown),
            f"I will ask about: {', '.join(unknown)}" if unknown else "",
        ]
        return "\n".join([" · ".join(filter(None, [rank, cost])), *filter(None, below)])

    def fill_in(self, unit: KowUnit, values: Mapping[str, str], words: str, tables: Tables) -> None:
        units.fill_in(unit, values, words)

    def explain(self, unit: KowUnit, rule: str, typed: str) -> str:
        meaning = items.checked_meaning(typed)
        unit.rules = items.with_item(unit.rules, rule, meaning)
        return meaning

    def army_faults(self, battle: KowBattle, side: Side[KowUnit], tables: Tables) -> list[str]:
        if battle.commanding == "book":
            return []
        if not any(unit.leader for unit in side.units):
            return ["no unit is a leader. Name one with /unit set key:c-in-c value:on."]
        if not any(unit.c_in_c for unit in side.units):
            return ["no leader is the C-in-C. Name one with /unit set key:c-in-c value:on."]
        return []

    def option_fields(self, tables: Tables) -> list[Field]:
        erratic = (
            fields.switch(
                f"{c}-erratic", f"{c}'s troops blunder more often", f"{c}_command.erratic"
            )
            for c in COLOURS
        )
        choices = [
            ("rules", "sets command, hordes, contact and length together", ""),
            ("command", "house tests each order; book has no test", "commanding"),
            ("hordes", "house hordes are deep and clumsy; book ones are wide", ""),
            ("contact", "house chargers stop as they touch; book ones align", ""),
            ("length", "house rolls for the last turn each turn; book has at most one extra", ""),
        ]
        editions = ("house", "book")
        return [
            *(fields.choice(key, text, editions, path) for key, text, path in choices),
            *erratic,
        ]

    def unit_fields(self, tables: Tables) -> list[Field]:
        return [
            fields.switch("leader", "whether it gives orders"),
            fields.switch("c-in-c", "whether it is the C-in-C, in place of any other", "c_in_c"),
            Field("erratic", "whether it blunders more often", _erratic, ("on", "off", "side")),
            fields.switch("wavering", "until the end of its side's turn"),
            fields.switch("disordered", "until the end of its side's turn"),
            fields.switch("horde", "whether it moves as a horde"),
            fields.number("speed", "in inches", 0, profiles.MAX_SPEED),
            fields.number("range", "in inches; 0 for the usual one", 0, profiles.MAX_RANGE),
            Field("melee", "its score, or - for none", typed_optional_score),
            Field("ranged", "its score, or - for none", typed_optional_score),
            Field("defence", "its score", typed_score),
            fields.number("attacks", "its dice", 0, profiles.MAX_ATTACKS),
            Field("nerve", "such as 13/15 or -/15", profiles.typed_nerve),
            fields.number("points", "its cost", 0, MAX_UNIT_POINTS),
            Field("rules", "all its special rules, with commas between", split_rules),
            Field("item", f"what one does, as in {items.EXAMPLE}", _typed_item),
            fields.name("type", "such as Infantry or War Engine"),
        ]

    def tidy(self, battle: KowBattle, tables: Tables) -> None:
        for side in battle.sides:
            _settle_command(side, battle.command(side.colour))
        for unit in battle.units:
            unit.wide = unit.horde and battle.hordes == "book"

    def standing_result(self, game: KowGame) -> Result:
        return length.result(game.battle, game.tables)


_typed_item = as_typed(items.read_item, f"key:item value:{items.EXAMPLE}")


def _numbers(unit: KowUnit) -> str:
    """Write out those of its stats that are known."""
    scores = (f"{score}+" if score else "-" for score in (unit.melee, unit.ranged, unit.defence))
    values = (unit.speed, *scores, unit.attacks or unit.attack_dice or "-", unit.nerve)
    known = zip(units.BLANKS, values, strict=True)
    return " ".join(f"{b.label} {value}" for b, value in known if b.key not in unit.missing)


def _erratic(typed: str) -> object:
    return None if fold(typed) == "side" else fields.switch("erratic", "").parse(typed)


def _settle_command(side: Side[KowUnit], chain: Command) -> None:
    """Keep one C-in-C: the newly named, else the one there was, else a new army's first leader."""
    if not side.units:
        chain.c_in_c = None
        return
    named = [unit for unit in side.units if unit.c_in_c and unit.id != chain.c_in_c]
    current = [unit for unit in side.units if unit.c_in_c and unit.leader]
    first = [unit for unit in side.units if unit.leader] if chain.c_in_c is None else []
    chosen = next(iter(named + current + first), None)
    if chosen:
        chain.c_in_c = chosen.id
    elif chain.c_in_c is not None:
        chain.c_in_c = ""
    for unit in side.units:
        unit.c_in_c = unit is chosen
        unit.leader |= unit.c_in_c


KOW = Kow()
