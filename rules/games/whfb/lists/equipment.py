"""Sorting a unit's words into weapons, armour, command, rules and notes, and finding its save."""

import re
from collections.abc import Iterable

from rules.games.whfb.lists.cast import is_a_mount, is_a_steed, names_a_champion, same_name
from rules.games.whfb.special_rules import is_a_weapon, read_rule
from rules.games.whfb.state import Statline, WhfbUnit
from rules.games.whfb.tables import Equipment
from rules.model.words import MAX_NAME, clip, fold, squash

# Weapons and rules that the bot does not apply, or not with every remark in their brackets.
_WEAPON = re.compile(
    r"hand weapons?|(?:\w+ )?(?:spear|lance|pike|morning ?star|javelin|pistol|choppa)s?"
)
_RULE = re.compile(
    r"fear|terror|frenzy|hatred|stubborn|stupidity|fly|flyer|regeneration|killing blow"
    r"|poison(?:ed)?(?: attacks)?|skirmish(?:ers?)?|scouts?|fast cavalry|ethereal"
    r"|always strikes? (?:first|last)|armou?r piercing|magic resistance"
)
_WARD = re.compile(r"ward(?: save)?:? \(?([1-6])\+\)?|([1-6])\+ ward(?: save)?")
_NO_SAVE = 7
_BEST_SAVE = 1


def _bare(word: str) -> str:
    """The word less its remarks and its count, in one spelling: `Shields (x20)` is `shields`."""
    bare = re.sub(r" ?[(\[{].*|^[0-9]+ ?x ", "", fold(word))
    return bare.replace("armor", "armour")


def _entry(word: str, names: Iterable[str]) -> str | None:
    """Find the word among the names of a table, in the singular or the plural."""
    spelt = squash(_bare(word))
    return next((n for n in names if squash(n) in (spelt, spelt[:-1], f"{spelt}armour")), None)


def is_protection(word: str, equipment: Equipment) -> bool:
    listed = _entry(word, equipment.armour) or _entry(word, equipment.improvements)
    return bool(listed or _stated_save(word))


def add_word(unit: WhfbUnit, word: str, equipment: Equipment) -> None:
    """Put the word where it belongs on the unit. One that means nothing here is a note."""
    bare, known = _bare(word), read_rule(word)
    if _add_command(unit, word):
        return
    if is_protection(word, equipment):
        unit.armour.append(word)
    elif missile := _entry(word, equipment.missiles):
        unit.weapons.append(word)
        if unit.missile is None:
            weapon = equipment.missiles[missile]
            unit.missile, unit.range = weapon.strength, weapon.range
    elif _WEAPON.fullmatch(bare) or (known and is_a_weapon(known)):
        unit.weapons.append(word)
    elif ward := _WARD.fullmatch(fold(word)):
        unit.ward = unit.ward or int(ward[1] or ward[2])
    elif known or _RULE.fullmatch(bare):
        unit.rules.append(word)
    elif is_a_mount(word) and (unit.mount is None or same_name(unit.mount.name, bare)):
        unit.mount = unit.mount or Statline(clip(word, MAX_NAME))
    elif not any(same_name(word, line.name) for line in _companions(unit)):
        unit.notes.append(word)


def _companions(unit: WhfbUnit) -> list[Statline]:
    return [line for line in (unit.champion, unit.mount, *unit.other_models) if line]


def _add_command(unit: WhfbUnit, word: str) -> bool:
    bare = _bare(word)
    everyone = bare in ("full command", "command", "fc")
    if bare in ("general", "army general"):
        unit.general = True
    elif bare in ("battle standard", "battle standard bearer", "bsb"):
        unit.battle_standard = True
    elif bare in ("standard", "standard bearer", "banner", "std"):
        unit.standard = True
    elif bare in ("musician", "mus"):
        unit.musician = True
    elif everyone or (names_a_champion(word) and unit.models > 1):
        unit.champion = unit.champion or Statline("" if everyone else clip(word, MAX_NAME))
        unit.standard |= everyone
        unit.musician |= everyone
    else:
        return False
    if bare != fold(word):
        unit.notes.append(word)  # its brackets may name a magic banner
    return True


def _stated_save(word: str) -> int | None:
    save = re.fullmatch(r"(?:armou?r save|scaly skin):? \(?([1-6])\+\)?", fold(word))
    return int(save[1]) if save else None


def work_out_save(unit: WhfbUnit, equipment: Equipment) -> int | None:
    """Start from its armour and any scaly skin, and improve that for a shield and a steed."""
    words = [*unit.armour, *unit.rules]
    if unit.mount and re.search(r"\bbard(ed|ing)\b", fold(unit.mount.name)):
        words.append("barding")
    suits = [equipment.armour[n] for word in words if (n := _entry(word, equipment.armour))]
    save = min(suits, default=_NO_SAVE)
    for word in words:
        if stated := _stated_save(word):
            if "scaly" not in fold(word):
                return stated  # a total, as a chariot has
            save -= _NO_SAVE - stated
    extras = {name for word in words if (name := _entry(word, equipment.improvements))}
    shields = [equipment.improvements[name] for name in extras if "shield" in name]
    save -= max(shields, default=0)
    save -= sum(equipment.improvements[name] for name in extras if "shield" not in name)
    if unit.mount and is_a_steed(unit.mount):
        save -= equipment.cavalry
    return max(_BEST_SAVE, save) if save < _NO_SAVE else None
