"""Making a unit out of a draft, whichever format that came from."""

import re
from collections.abc import Mapping

from rules.armies.army import Unreadable, as_notes, checked_name
from rules.armies.missing import Blank
from rules.armies.records import Listing
from rules.armies.values import is_dice, is_none, read_number, read_optional_score, read_switch
from rules.games.whfb.lists.cast import Cast, cast_of, is_a_steed
from rules.games.whfb.lists.draft import Draft
from rules.games.whfb.lists.equipment import add_word, work_out_save
from rules.games.whfb.state import (
    MAX_MODELS,
    MAX_MOVE,
    MAX_RANGE,
    MAX_STAT,
    NEVER_ZERO,
    STATS,
    WhfbUnit,
)
from rules.games.whfb.tables import Tables
from rules.model.points import MAX_UNIT_POINTS
from rules.model.words import fold, squash

_EXAMPLES = ("4", "3", "3", "3", "3", "1", "3", "1", "7")
BLANKS = (
    Blank("models", "Models", "20"),
    *(Blank(key, STATS[key], example) for key, example in zip(STATS, _EXAMPLES, strict=True)),
)
_CAVALRY_STRENGTH, _LARGE_STRENGTH, _WOUNDS_OF_THE_LARGE = 2, 3, 3
_MOVE_OF_THE_LARGE = 6
_SAVE_NOTE = (
    "I worked out each save marked * from the armour, shield and mount, and counted no magic"
    " item. /unit set key:save corrects one."
)


def make_unit(draft: Draft, tables: Tables, listing: Listing) -> WhfbUnit:
    """Understand the draft, and note on the listing whatever had to be worked out."""
    if not draft.name.strip():
        raise Unreadable("it has no name")
    if not 0 <= draft.points <= MAX_UNIT_POINTS:
        raise Unreadable(f"its points take 0 to {MAX_UNIT_POINTS}, not {draft.points}")
    cast = cast_of(draft)
    unit = WhfbUnit(
        name=checked_name(draft.name),
        models=1,
        **{stat: int(stat in NEVER_ZERO) for stat in STATS},  # type: ignore[arg-type]
        files=1,
        points=draft.points,
        missing=[blank.key for blank in BLANKS],
        weapons=list(draft.weapons),
        champion=cast.champion,
        mount=cast.mount,
        other_models=cast.others,
        crewed=bool(cast.trooper and cast.others and "ws" not in cast.trooper.values),
    )
    values = {k: v for k, v in _values_in_play(cast).items() if k not in draft.absent}
    if draft.models is not None:
        values["models"] = str(draft.models)
    _set_stats(unit, values, tables, strict=draft.typed)
    unit.rules = list(draft.rules)
    _describe(unit, draft, tables)
    if unit.save_worked_out:
        listing.note(_SAVE_NOTE)
    if not (draft.typed or "unit_strength" in draft.stated) and _work_out_strength(unit):
        listing.note(
            "I took unit strength (US) as 2 for cavalry and 3 for troops of 3 Wounds or more."
        )
    return unit


def fill_in(unit: WhfbUnit, values: Mapping[str, str], more: Draft, tables: Tables) -> None:
    """Take a form's answer: the missing stats, and whatever else was typed after them."""
    _set_stats(unit, values, tables, strict=True)
    if unit.missing:
        raise Unreadable(f"{STATS[unit.missing[0]]} takes a number from 1 to {MAX_STAT}")
    unit.points = more.points or unit.points
    _describe(unit, more, tables)
    if "unit_strength" not in more.stated and unit.unit_strength == 1:
        _work_out_strength(unit)


def _values_in_play(cast: Cast) -> dict[str, str]:
    """The trooper's stats, with the mount's Move, and a crew's wherever a machine has a dash."""
    if cast.trooper is None:
        return {}
    values = dict(cast.trooper.values)
    if cast.mount and "move" in cast.mount.values:
        values["move"] = cast.mount.values["move"]
    for line in filter(None, [*cast.others, cast.mount]):
        values = line.values | values
    return dict.fromkeys(STATS, "-") | values


def _set_stats(unit: WhfbUnit, values: Mapping[str, str], tables: Tables, *, strict: bool) -> None:
    """Set each missing stat that has a value. Unless `strict`, an odd value leaves it missing."""
    for key in [key for key in unit.missing if key in values]:
        text = values[key]
        if key == "models":
            unit.models = read_number(text, "models", MAX_MODELS, 1)
            unit.files = min(unit.models, tables.usual_files)
        elif key in NEVER_ZERO and (is_none(text) or is_dice(text)):
            continue
        elif is_dice(text):
            unit.dice[key] = text.upper()
        elif not is_none(text):
            most = MAX_MOVE if key == "move" else MAX_STAT
            try:
                setattr(unit, key, read_number(text, STATS[key], most, int(key in NEVER_ZERO)))
            except Unreadable:
                if strict:
                    raise
                unit.notes.append(f"{STATS[key]} {text}")
                continue
        unit.missing.remove(key)


def _describe(unit: WhfbUnit, draft: Draft, tables: Tables) -> None:
    """Give the unit its words, and all that the draft states beyond its nine stats."""
    marked = {squash(word) for word in (*unit.weapons, *unit.rules)}
    for word in draft.words:
        add_word(unit, word, tables.equipment)
    unit.notes = as_notes(note for note in unit.notes if squash(note) not in marked)
    unit.weapons, unit.armour = as_notes(unit.weapons), as_notes(unit.armour)
    unit.rules = as_notes(rule for rule in unit.rules if rule not in unit.weapons + unit.armour)

    stated = {key: text for key, text in draft.stated.items() if not is_none(text)}
    for rule in (*unit.rules, *unit.notes):
        if strength := re.fullmatch(r"unit strength \(?([1-9])\)?", fold(rule)):
            draft.stated["unit_strength"] = stated["unit_strength"] = strength[1]
    limits = {"files": MAX_MODELS, "range": MAX_RANGE, "unit_strength": MAX_STAT}
    for key in limits.keys() & stated.keys():
        setattr(unit, key, read_number(stated[key], key.replace("_", " "), limits[key], 1))
    if "missile" in stated:
        unit.missile = read_number(stated["missile"], "missile", MAX_STAT) or None
    unit.standard |= bool(read_switch(stated, "standard"))
    unit.ward = read_optional_score(stated.get("ward", ""), "the ward save") or unit.ward
    if "save" in draft.stated:
        unit.save = read_optional_score(draft.stated["save"], "the save")
        unit.save_worked_out = False
    elif unit.save is None or unit.save_worked_out:
        unit.save = work_out_save(unit, tables.equipment)
        unit.save_worked_out = unit.save is not None


def _work_out_strength(unit: WhfbUnit) -> bool:
    """Set the unit strength of cavalry and of large troops. Return whether it is either."""
    if unit.mount and is_a_steed(unit.mount):
        unit.unit_strength = _CAVALRY_STRENGTH
    elif unit.wounds >= _WOUNDS_OF_THE_LARGE and (unit.models > 1 or _strides(unit)):
        unit.unit_strength = _LARGE_STRENGTH
    return unit.unit_strength > 1


def _strides(unit: WhfbUnit) -> bool:
    """Whether a single model is as quick on its own feet as an ogre, which a human lord is not."""
    return unit.move >= _MOVE_OF_THE_LARGE and not (unit.mount or unit.crewed)
