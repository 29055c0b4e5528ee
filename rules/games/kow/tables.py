"""The shape of `data/tables/kow.yaml`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from rules.games.kow.special_rules import CATALOGUE
from rules.model import shipped
from rules.table.geometry import Size

TableSide = Annotated[int, Meta(ge=12, le=240)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Small = Annotated[int, Meta(ge=0, le=20)]
Face = Annotated[int, Meta(ge=1, le=6)]
Multiplier = Annotated[int, Meta(ge=1, le=5)]
Figure = Annotated[int, Meta(ge=0, le=240)]
Bases = dict[str, dict[str, Size]]


class Blunder(Struct, frozen=True, forbid_unknown_fields=True):
    direction: Literal["forward", "left", "right", "back"]
    pivot: Annotated[int, Meta(ge=-180, le=180)] = 0
    extra_die: bool = False


class OnTable(Struct, frozen=True, forbid_unknown_fields=True):
    bases: Bases
    pivot: Annotated[int, Meta(ge=1, le=180)]
    double: Multiplier
    sidestep_cost: Multiplier
    range: Positive
    war_engine_range: Positive


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    command_value: Small
    inches_per_penalty: Positive
    unseen_penalty: Small
    subordinate_penalty: Small
    double_move_on: Small
    blunder_on: Small
    erratic_blunder_on: Small
    blunders: Annotated[tuple[Blunder, ...], Meta(min_length=6, max_length=6)]

    turns: Positive
    last_turn_on: Annotated[tuple[Face, ...], Meta(min_length=1)]
    book_extra_turn_on: Face
    victory_percent: Annotated[int, Meta(ge=0, le=100)]

    flank_multiplier: Multiplier
    rear_multiplier: Multiplier
    war_engine_multiplier: Multiplier
    hit_penalty: Small
    headstrong_on: Face
    iron_resolve: Small
    inspiring_range: Positive
    fall_back: Small

    width: TableSide
    depth: TableSide
    from_centre_line: Positive
    on_table: OnTable = shipped.default_part("kow", "on_table", OnTable)

    spells_hit_on: Face = shipped.default_part("kow", "spells_hit_on", int)
    most_rallying: Small = shipped.default_part("kow", "most_rallying", int)
    regroup_dice: tuple[Face, Face] = shipped.default_part("kow", "regroup_dice", tuple[int, int])
    heights: dict[str, Face] = shipped.default_part("kow", "heights", dict[str, int])
    book_bases: Bases = shipped.default_part("kow", "book_bases", Bases)
    special_rules: dict[str, Figure] = field(default_factory=CATALOGUE.numbers)
