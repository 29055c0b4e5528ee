"""The shape of `data/tables/whfb.yaml`."""

from typing import Annotated

from msgspec import Meta, Struct, field

from rules.games.whfb.special_rules import CATALOGUE
from rules.model import shipped
from rules.table.geometry import Size

TableSide = Annotated[int, Meta(ge=12, le=240)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Small = Annotated[int, Meta(ge=0, le=20)]
Face = Annotated[int, Meta(ge=1, le=6)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Figure = Annotated[int, Meta(ge=0, le=240)]


class OnTable(Struct, frozen=True, forbid_unknown_fields=True):
    foot: Size
    horse: Size
    large: Size
    march: Face
    range: Positive


class Missile(Struct, frozen=True, forbid_unknown_fields=True):
    range: Annotated[int, Meta(ge=1, le=240)]
    strength: Annotated[int, Meta(ge=1, le=10)]


class Equipment(Struct, frozen=True, forbid_unknown_fields=True):
    armour: dict[str, Face]
    improvements: dict[str, Face]
    cavalry: Small
    missiles: dict[str, Missile]


class Artillery(Struct, frozen=True, forbid_unknown_fields=True):
    cannon_strength: Small
    cannon_wound_die: Face
    cannon_aims_short: Small
    stone_strength: Small
    centre_multiplier: Face
    centre_wound_die: Face
    template: Annotated[int, Meta(ge=1, le=12)]
    destroyed_on: Small
    jammed_on: Small


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    first_checked_turn: Positive
    ends_on: tuple[Face, ...]
    victory_percent: Percent

    hit_with_higher_skill: Face
    hit_usually: Face
    hit_against_over_double: Face
    shooting_base: Small
    long_shots: tuple[Face, ...]
    wound_from: Small
    wounds_on: Annotated[tuple[Face, ...], Meta(min_length=1)]
    armour_ignores_strength: Small

    most_ranks: Small
    bonuses: dict[str, Small]
    flee_dice: Face
    swift_flee_dice: Face
    swift_above_move: Small
    usual_files: Positive

    width: TableSide
    depth: TableSide
    deployment: Positive
    on_table: OnTable = shipped.default_part("whfb", "on_table", OnTable)
    equipment: Equipment = shipped.default_part("whfb", "equipment", Equipment)
    artillery: Artillery = shipped.default_part("whfb", "artillery", Artillery)
    shooting_penalties: dict[str, Small] = shipped.default_part(
        "whfb", "shooting_penalties", dict[str, int]
    )
    usual_steed: dict[str, Small] = shipped.default_part("whfb", "usual_steed", dict[str, int])
    hard_cover: tuple[str, ...] = shipped.default_part("whfb", "hard_cover", tuple[str, ...])
    no_march_within: Small = shipped.default_part("whfb", "no_march_within", int)
    command_range: Positive = shipped.default_part("whfb", "command_range", int)
    panic_range: Positive = shipped.default_part("whfb", "panic_range", int)
    panic_percent: Percent = shipped.default_part("whfb", "panic_percent", int)
    rally_percent: Percent = shipped.default_part("whfb", "rally_percent", int)
    book_bonus: Positive = shipped.default_part("whfb", "book_bonus", int)
    special_rules: dict[str, Figure] = field(default_factory=CATALOGUE.numbers)
