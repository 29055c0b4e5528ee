"""Armies of Arcana as shared code sees it."""

from collections.abc import Hashable, Sequence

from rules import fields
from rules.aoa import (
    luck,  # noqa: F401 - registers the tests
    reckoning,
    sequence,
)
from rules.aoa.drill import AoaDrill
from rules.aoa.state import BEFORE_THE_BATTLE, AoaBattle, AoaScene, AoaUnit, Profile
from rules.aoa.tables import Tables
from rules.battle import MAX_UNITS, Result, Side
from rules.colours import Colour, enemy_of
from rules.fields import Field
from rules.lists.army import ArmyList, too_many_units
from rules.lists.profiles import MAX_COUNT, POINTS, Entry, ProfileReader, Stat
from rules.lists.source import Source
from rules.outcome import Outcome
from rules.system import System, as_listed
from rules.terrain.state import Table
from rules.words import counted

_READER = ProfileReader(
    [
        Stat("move", "in inches", 99),
        Stat("melee", "its skill", 9, aliases=("melee skill",), required=True),
        Stat("strength", "in melee", 9, aliases=("str",)),
        Stat("attacks", "of each model, in melee", 20, 1, aliases=("attack", "att")),
        Stat("missile", "its skill; 0 for none", 9, aliases=("missiles", "missile skill")),
        Stat("missile_strength", "of its missiles", 9, aliases=("missile str",)),
        Stat("range", "in inches", 240),
        Stat("armour", "its value; 0 for none", 12, aliases=("armor",)),
        Stat("wounds", "of each model", 20, 1, aliases=("wound",)),
        Stat("morale", "its value", 12, 1, required=True),
        Stat("files", "the models in its front rank", 50),
        Stat("fast", "whether it scouts as fast"),
        Stat("flying", "whether it flies", aliases=("flies", "fly")),
        Stat("immune", "Missile Immunity", aliases=("missile immunity", "immunity")),
        Stat("general", "whether it is the general"),
        POINTS,
    ],
    "20 Spearmen move 5 melee 3 armour 2 morale 8 300 pts",
)


def _unit(entry: Entry) -> AoaUnit:
    return AoaUnit(name=entry.name, group=entry.group, models=entry.count, **entry.values)


class Aoa(System[AoaBattle, AoaUnit, Tables]):
    code = game = "aoa"
    title = "Armies of Arcana"
    battle_type = AoaBattle
    unit_type = AoaUnit
    tables_type = Tables
    drill = AoaDrill()
    damage_word = "wounds"

    def new_battle(self, tables: Tables) -> AoaBattle:
        return AoaBattle(turns=tables.turns)

    def table(self, battle: AoaBattle, tables: Tables) -> Table:
        return Table(tables.width, tables.depth, tables.deployment, south=battle.south)

    def up(self, battle: AoaBattle, tables: Tables) -> tuple[Colour, ...]:
        return tuple(sequence.waiting_for(battle))

    def position(self, battle: AoaBattle, tables: Tables) -> Hashable:
        return battle.phase

    def advance(self, scene: AoaScene) -> Sequence[Outcome]:
        return sequence.advance(scene)

    def read_army(self, source: Source, tables: Tables) -> ArmyList[AoaUnit]:
        muster = _READER.read(source, _unit)
        if len(muster.made) > MAX_UNITS:
            raise too_many_units()
        muster.listing.check_total(muster.stated_total, sum(unit.points for unit in muster.made))
        return ArmyList(muster.title, muster.made, muster.listing.notes)

    def as_mustered(self, unit: AoaUnit) -> AoaUnit:
        return as_listed(unit, Profile)

    def points(self, unit: AoaUnit, tables: Tables) -> int:
        return unit.points

    def profile(self, unit: AoaUnit) -> str:
        usual = Profile(name="", melee=-1, morale=-1)
        stats = [
            stat.labels[0] + f" {value}" * (stat.most is not None)
            for stat in _READER.stats
            if (value := getattr(unit, stat.key)) != getattr(usual, stat.key) and stat is not POINTS
        ]
        cost = f", {unit.points} pts" * bool(unit.points)
        return f"{counted(unit.models, 'model')}{cost}\n{', '.join(stats)}"

    def army_faults(self, battle: AoaBattle, side: Side[AoaUnit], tables: Tables) -> list[str]:
        generals = sum(unit.general for unit in side.units)
        return [f"{generals} units are marked as the general."] * (generals > 1)

    def option_fields(self, tables: Tables) -> list[Field]:
        return [
            fields.number("turns", "how many the game lasts", 1, 24),
            fields.switch("magic", "whether turns stop for a magic phase"),
        ]

    def unit_fields(self, tables: Tables) -> list[Field]:
        return [
            fields.switch("fleeing", "whether it is fleeing"),
            fields.switch("late", "a scout that misses turn 1"),
            fields.switch("lost-melee", "whether it lost a melee this turn", "lost_melee"),
            fields.number("models", "how many it began with", 1, MAX_COUNT),
            fields.number("wounds-each", "of each model", 1, 20, "wounds"),
            *(stat.field for stat in _READER.stats if stat.key != "wounds"),
        ]

    def tidy(self, battle: AoaBattle, tables: Tables) -> None:
        for unit in battle.units:
            if battle.phase not in ("missiles", "melee"):
                unit.damage_before_phase = unit.damage
            if unit.alive():
                unit.suffered = min(unit.suffered, max(0, unit.damage - unit.damage_before_phase))
            unit.removed |= not unit.fighting_models
        for side in battle.sides:
            if not side.units:  # its ids will go to other units
                battle.fights = []
                for claim in battle.host(enemy_of(side.colour)).objectives:
                    claim.unit = ""  # which leaves it to the players to confirm

    def standing_result(self, battle: AoaBattle, tables: Tables) -> Result:
        if battle.phase in BEFORE_THE_BATTLE or not all(side.units for side in battle.sides):
            return Result(None, "unfinished")
        return reckoning.result_of(reckoning.reckoned(battle, tables))


AOA = Aoa()
