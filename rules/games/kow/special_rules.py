"""Reading a unit's special rules and items, as lists and players write them.

The rules themselves are in `data/special_rules/kow.yaml`. An item is kept among a unit's rules with
what it does, as in `Caterpillar = Pathfinder`, `Lucky Charm = nothing` or `Odd Brew = mine`.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.armies import special_rules
from rules.armies.special_rules import Catalogue, SpecialRule
from rules.dice.amounts import Amount
from rules.model.refusal import Refusal
from rules.model.words import one_line, quoted, squash

Change = Literal[
    # In its own attacks.
    "to damage", "re-rolls to hit", "re-rolls to damage", "hits for each hit", "heals as it harms",
    "enemy nerve roll", "range", "least range", "ignores cover", "must halt to shoot",
    "shoots on the move", "breathes",
    # In attacks on it.
    "harder to hit", "defence", "stops thunder",
    # In Nerve.
    "inspires within", "nerve of friends", "recovers on", "heals when steady", "regenerates on",
    # In moving.
    "extra pivots", "flies", "ignores difficult ground", "never hindered", "cannot double",
    "moves before the battle", "charges while wavering", "baulks on", "can be surged",
    # In what it is.
    "is an individual", "is a war engine", "height",
    # Spells.
    "casts harm", "casts healing", "casts a blessing", "casts a surge", "casts a wind",
]  # fmt: skip
Fact = Literal[
    "melee", "ranged", "a spell", "front", "hindered", "disordered", "Phalanx", "a counter-charge",
    "at an individual", "at a war engine", "a vanguard move",
]  # fmt: skip
Traits = special_rules.Traits[Change, Fact]
Held = special_rules.Held[Change, Fact]

CATALOGUE: Catalogue[Change, Fact] = Catalogue(
    "kow", SpecialRule[Change, Fact], {"melee": "melee", "ranged": "ranged"}
)
HARMFUL: tuple[Change, ...] = ("casts harm", "breathes")
AT_FRIENDS: tuple[Change, ...] = ("casts healing", "casts a blessing", "casts a surge")
SPELLS: tuple[Change, ...] = (*HARMFUL, *AT_FRIENDS, "casts a wind")
DICE_ATTACKS = "Attacks "  # how the rule begins that holds Attacks given as dice
NOTHING, MINE = "nothing", "mine"  # what an item does, if it is no rule that the bot knows
_OPTIONS = {
    "flank": "facing:flank",
    "rear": "facing:rear",
    "hindered": "hindered:True",
    "cover": "cover:True",
    "moved": "moved:True",
    "inspired": "inspired:True",
}


class Understood(NamedTuple):
    """What the bot makes of a unit's rules."""

    traits: Traits
    unknown: tuple[str, ...]  # that it has yet to ask about
    players_own: tuple[str, ...]  # that matter, and that the players apply


def split_rules(text: str) -> list[str]:
    rules = (one_line(rule).strip(" .") for rule in re.findall(r"(?:\([^()]*\)|[^,;\n])+", text))
    return [rule for rule in rules if squash(rule) not in ("", "none")]


def split_typed(typed: str | None) -> list[str]:
    """Split typed rules, even with the commas left out: `CS1 TC2 elite & vicious`."""
    starts = "cs|tc|crush|thunderous|piercing|blast|brutal|elite|vicious|phalanx|stealthy"
    gap = rf"(?<!\bno)(?<!\bwind) +(?:(?:&|and) +)?(?=(?:no )?(?:{starts}))"
    return split_rules(re.sub(gap, ", ", typed or "", flags=re.IGNORECASE))


def read_meaning(meaning: str) -> list[Held] | None:
    """Read what an item does, as in `Elite and CS +1`. Return None if any of it is unknown."""
    if squash(meaning) == NOTHING:
        return []
    parts = re.split(r"(?i) (?:and|&|\+) |, ?", meaning)
    written = [CATALOGUE.read(re.sub(r"^\+?([0-9]) (.+)", r"\2 \1", part)) for part in parts]
    found = [each.held for each in written if each and each.held]
    return found if found and len(found) == len(parts) else None


@lru_cache(maxsize=1024)
def understand(
    rules: tuple[str, ...], attacks: int | None = None, blessings: tuple[str, ...] = ()
) -> Understood:
    """Read a unit's rules, with the spells that are on it. `Breath Attack (Att)` uses `attacks`."""
    own: dict[str, Held | None] = {}
    spells = (spell_of(name, 1) for name in blessings if name in CATALOGUE.rules)
    from_items = [held for spell in spells for held in given_by(spell).held]
    unknown, players_own = [], []
    for rule in rules:
        item, is_an_item, meaning = (part.strip() for part in rule.partition("="))
        written = CATALOGUE.read(re.sub(r"(?i)\(att?\)", f"({attacks})", rule))
        if is_an_item and squash(meaning) == MINE:
            players_own.append(item)
        elif is_an_item and (given := read_meaning(meaning)) is not None:
            from_items += given
        elif written and written.is_readable:
            own[written.rule.name] = written.held
        elif not rule.startswith(DICE_ATTACKS):
            unknown.append(rule)
    traits = _adding(filter(None, own.values()), from_items)
    return Understood(traits, tuple(unknown), tuple(players_own))


def _adding(own: Iterable[Held], extra: Iterable[Held]) -> Traits:
    """Return a unit's rules with those of an item or a spell, whose numbers add to its own."""
    held = {each.rule.name: each for each in own}
    for each in extra:
        had = held.get(each.rule.name)
        if had and had.value and each.value and each.rule.takes == "number":
            held[each.rule.name] = replace(had, value=Amount(plus=had.value.plus + each.value.plus))
        else:
            held[each.rule.name] = each
    return CATALOGUE.traits(held.values())


def with_typed(traits: Traits, typed: str | None) -> Traits:
    """Return the traits with typed rules laid over them. `no elite` or `CS 0` takes one away."""
    if not typed:
        return traits
    held: dict[str, Held | None] = {each.rule.name: each for each in traits.held}
    for rule in split_typed(typed):
        if squash(rule) in _OPTIONS:
            raise Refusal(f"{quoted(rule)} is an option of its own.", _OPTIONS[squash(rule)])
        written = CATALOGUE.read(rule)
        is_run_on = not written and any(CATALOGUE.named(w, exactly=True) for w in rule.split())
        if is_run_on or (written and not written.is_readable):
            raise Refusal(
                f"I cannot read the rule {quoted(rule)}. Put commas between rules, and give"
                f" each its number; Blast goes up to {CATALOGUE.rules['Blast'].most}.",
                "rules:CS 1, TC 2, blast D6+1, elite",
            )
        if written:
            held[written.rule.name] = written.held
    return CATALOGUE.traits(filter(None, held.values()))


def spell_of(name: str, power: int) -> Held:
    return Held(CATALOGUE.rules[name], Amount(plus=power), name=name)


def effect_of(spell: Held) -> Change:
    return spell.rule.effects[0].changes


def given_by(spell: Held) -> Traits:
    """Return the rules that a spell gives to its hits, or to a friend."""
    return understand(spell.rule.gives).traits
