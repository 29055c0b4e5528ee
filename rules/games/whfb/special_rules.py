"""Reading a unit's weapons and special rules, which are in `data/special_rules/whfb.yaml`."""

import re
from functools import lru_cache
from typing import Literal

from rules.armies import special_rules
from rules.armies.special_rules import Catalogue, SpecialRule

Change = Literal[
    # In close combat.
    "strength", "attacks", "fighting ranks", "strikes last", "re-rolls to hit", "must pursue",
    # In shooting.
    "must halt to shoot", "easier to hit", "fires a ball", "lobs a stone", "wounds for each wound",
    # In tests.
    "causes fear", "causes terror", "fearless", "unmodified break test", "no break test",
    "crumbles",
]  # fmt: skip
Fact = Literal[
    "wielded",  # the blow is a rider's or a footman's, and not a mount's
    "charging", "first round", "mounted", "beaten once", "drawn by beasts",
]  # fmt: skip
Traits = special_rules.Traits[Change, Fact]
Held = special_rules.Held[Change, Fact]

CATALOGUE: Catalogue[Change, Fact] = Catalogue("whfb", SpecialRule[Change, Fact])
_WEAPONS, _MACHINES = CATALOGUE.topics["weapons"], CATALOGUE.topics["war-machines"]


def read_rule(word: str) -> Held | None:
    """Return the weapon or rule that a list means by this word, if the bot applies it."""
    bare = re.sub(r"(?i)^[0-9]+ ?x | ?\(all enemies\)$", "", word)
    # A list has many names that are one letter from a rule's, such as Bear and Fear.
    written = CATALOGUE.read(bare, exactly=True)
    return written.held if written else None


def is_a_weapon(held: Held) -> bool:
    return held.rule in _WEAPONS


@lru_cache(maxsize=1024)
def read_traits(words: tuple[str, ...], name_of_one_model: str = "") -> Traits:
    """Read a unit's words. It fights with the first of its weapons.

    A single model is a war machine if its name ends in one's, as `Dwarf Cannon 2` does.
    """
    held = [each for each in map(read_rule, words) if each]
    weapons = [each for each in held if is_a_weapon(each)]
    name = re.sub(r" [0-9]+$", "", name_of_one_model).split()
    by_name = (read_rule(" ".join(name[-count:])) for count in (1, 2) if name)
    machines = [each for each in by_name if each and each.rule in _MACHINES]
    return CATALOGUE.traits([*weapons[:1], *machines, *(h for h in held if h not in weapons)])
