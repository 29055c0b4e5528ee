"""Warhammer as shared code sees it."""

from collections.abc import Hashable, Mapping, Sequence

from rules.armies.army import ArmyList, as_notes
from rules.armies.source import Source
from rules.armies.values import as_typed, is_none, read_points, split_words, typed_optional_score
from rules.common.system import CommonSystem
from rules.dice.sources import TableDice
from rules.engine.action import Decision
from rules.engine.system import as_listed
from rules.games.whfb import (
    combat,
    luck,
    melee,
    morale,
    pursuit,
    reactions,
    sequence,
    shooting,
    victory,
)
from rules.games.whfb.characters import Join, leave_behind
from rules.games.whfb.charge_odds import WhfbChargeOdds
from rules.games.whfb.description import describe_unit
from rules.games.whfb.lists import reader, typed, units
from rules.games.whfb.rounds import Fight
from rules.games.whfb.special_rules import CATALOGUE
from rules.games.whfb.state import (
    COMBAT,
    MAX_MODELS,
    MAX_MOVE,
    MAX_RANGE,
    MAX_STAT,
    NEVER_ZERO,
    STATS,
    Profile,
    WhfbBattle,
    WhfbGame,
    WhfbUnit,
)
from rules.games.whfb.table_rules import WhfbTableRules
from rules.games.whfb.tables import Tables
from rules.games.whfb.tactics import WhfbTactics
from rules.model import fields
from rules.model.battle import Result, Side
from rules.model.fields import Field
from rules.model.outcome import Outcome
from rules.model.points import Points
from rules.model.terrain import Table


class Whfb(CommonSystem[WhfbBattle, WhfbUnit, Tables]):
    code = game = "whfb"
    title = "Warhammer Fantasy"
    battle_type = WhfbBattle
    unit_type = WhfbUnit
    tables_type = Tables
    trials = luck.TRIALS
    table_rules = WhfbTableRules()
    tactics = WhfbTactics
    charge_odds = WhfbChargeOdds()
    special_rules = CATALOGUE
    blanks = units.BLANKS
    optional_words = "its save and equipment"
    actions = (
        sequence.ChooseFirst,
        sequence.NextPhase,
        morale.RallyAll,
        Join,
        reactions.React,
        reactions.ReactAsUsual,
        shooting.Shoot,
        shooting.Volley,
        Fight,
        melee.Strike,
        combat.ScoreCombats,
        pursuit.Pursue,
        pursuit.PursueAll,
        pursuit.DeclinePursuit,
        sequence.EndTurn,
        sequence.CheckForTheEnd,
    )

    def new_battle(self, tables: Tables) -> WhfbBattle:
        return WhfbBattle()

    def table(self, battle: WhfbBattle, tables: Tables) -> Table:
        return Table(tables.width, tables.depth, tables.deployment)

    def has_begun(self, battle: WhfbBattle) -> bool:
        """Setting up is over too for players who have only rolled for the end of the battle."""
        return battle.counts_turns or battle.turn > 1

    def waiting_for(self, game: WhfbGame) -> list[Decision]:
        return [sequence.waiting_for(game)]

    def skip_idle_steps(self, game: WhfbGame, dice: TableDice) -> Sequence[Outcome]:
        return sequence.skip_idle_steps(game, dice)

    def position(self, battle: WhfbBattle, tables: Tables) -> Hashable:
        if battle.phase != COMBAT:
            return battle.active, battle.phase, len(battle.charges)
        fighting = (
            sum(unit.fought for unit in battle.units),
            len(battle.blows),
            len(battle.pursuits),
        )
        return battle.active, battle.phase, fighting

    def read_army(self, source: Source, tables: Tables) -> ArmyList[WhfbUnit]:
        return reader.read_army(source, tables)

    def as_mustered(self, unit: WhfbUnit) -> WhfbUnit:
        return as_listed(unit, Profile)

    def points(self, unit: WhfbUnit, tables: Tables) -> Points:
        return unit.points

    def profile(self, unit: WhfbUnit) -> str:
        return describe_unit(unit)

    def fill_in(
        self, unit: WhfbUnit, values: Mapping[str, str], words: str, tables: Tables
    ) -> None:
        units.fill_in(unit, values, typed.read_extras(words), tables)

    def army_faults(self, battle: WhfbBattle, side: Side[WhfbUnit], tables: Tables) -> list[str]:
        unpriced = [unit.id for unit in side.units if not unit.points]
        return [f"{', '.join(unpriced)} will count for no points."] if unpriced else []

    def option_fields(self, tables: Tables) -> list[Field]:
        described = "book also scores half-strength units, the general, standards and quarters"
        return [fields.choice("victory", described, ("house", "book"))]

    def unit_fields(self, tables: Tables) -> list[Field]:
        return [
            fields.switch("fleeing", "whether it is fleeing"),
            fields.switch("engaged", "off ends a combat that has no positions to show it"),
            fields.number("models", "how many it began with", 1, MAX_MODELS),
            fields.number("files", "models in its front rank", 1, MAX_MODELS),
            fields.switch("standard", "whether it has one"),
            fields.switch("general", "whether it is the general"),
            fields.switch("battle-standard", "whether it carries that", "battle_standard"),
            fields.switch("near-general", "with no positions: whether it is", "near_general"),
            fields.switch("near-standard", "likewise, for the battle standard", "near_standard"),
            Field("weapons", "all of them, the one that it fights with first", _typed_words),
            Field("rules", "all its special rules, with commas between", _typed_words),
            *(
                fields.number(
                    stat, short, int(stat in NEVER_ZERO), MAX_MOVE if stat == "move" else MAX_STAT
                )
                for stat, short in STATS.items()
            ),
            Field("save", "its armour save, or - for none", typed_optional_score),
            Field("ward", "its ward save, or - for none", typed_optional_score),
            fields.number("missile", "the Strength of its shots", 1, MAX_STAT),
            fields.number("unit-strength", "of each model", 1, MAX_STAT, "unit_strength"),
            fields.number("range", "of its shots; 0 for the usual one", 0, MAX_RANGE),
            Field("points", "its cost", as_typed(read_points, "key:points value:140")),
        ]

    def tidy(self, battle: WhfbBattle, tables: Tables) -> None:
        for unit in battle.units:
            if unit.models_left == 0 and not unit.missing and unit.is_in_play:
                unit.removed, unit.away = True, None
                leave_behind(battle, unit)
        known = {"", *(unit.id for unit in battle.units)}
        battle.blows = [blow for blow in battle.blows if known >= {blow.attacker, blow.target}]
        battle.forget_the_fallen()

    def standing_result(self, game: WhfbGame) -> Result:
        return victory.result(game.battle, game.tables)


def _typed_words(typed: str) -> list[str]:
    return as_notes(word for word in split_words(typed) if not is_none(word))


WHFB = Whfb()
