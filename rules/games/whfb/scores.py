"""What each side scores in a close combat, and so who wins it."""

import re

from msgspec import Struct

from rules.games.whfb.state import Fighter, WhfbBattle, WhfbUnit
from rules.games.whfb.tables import Tables
from rules.model.battle import Who
from rules.model.outcome import Modifier, Outcome
from rules.model.refusal import Refusal
from rules.model.words import fold, listed, one_slip_from, quoted, squash

_BETWEEN_BONUSES = re.compile(
    r"[,;]| and | \+ (?=\D)|(?<=[a-z]) (?=standard|banner|outnumber|high|flank|rear|\+)",
    re.IGNORECASE,
)
_RANKS = re.compile(r"\+?([0-9]{1,2}) ?(?:extra )?ranks?|ranks? ?\+?([0-9]{1,2})")
_ALIASES = {"banner": "standard", "outnumber": "outnumbering", "hill": "high ground"}


class Claim(Struct, frozen=True, omit_defaults=True):
    """What a player said of one side. Whatever is None is filled in from the battle."""

    wounds: int | None = None
    leadership: int | None = None
    bonuses: tuple[Modifier, ...] = ()
    only_these: bool = False  # whether those bonuses take the place of the roster's


class Score(Struct, frozen=True):
    units: tuple[Who, ...]
    parts: tuple[Modifier, ...]
    destroyed: bool

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)


class CombatResult(Outcome, frozen=True, tag="whfb.combat"):
    scores: tuple[Score, Score]
    winner: int | None  # an index into the scores
    margin: int
    untested: bool  # the loser's Leadership is unknown


def read_claim(
    wounds: int | None, bonuses: str | None, leadership: int | None, tables: Tables
) -> Claim:
    """Read a side's numbers. A bare number adds to the roster's bonuses; a word replaces them."""
    typed = bonuses or ""
    found: list[Modifier] = []
    for text in filter(None, map(fold, _BETWEEN_BONUSES.split(typed))):
        bonus = _read_bonus(text, tables)
        if bonus and (bonus.reason == "other" or bonus not in found):
            found.append(bonus)
    return Claim(wounds, leadership, tuple(found), bool(re.search("[a-z]", fold(typed))))


def _read_bonus(text: str, tables: Tables) -> Modifier | None:
    spellings = {squash(name): name for name in tables.bonuses} | _ALIASES
    if ranks := _RANKS.fullmatch(text):
        return Modifier("ranks", min(tables.most_ranks, int(ranks[1] or ranks[2])))
    if re.fullmatch(r"[+-]?[0-9]{1,2}", text):
        return Modifier("other", int(text))
    if name := spellings.get(squash(text)) or one_slip_from(text, spellings):
        return Modifier(name, tables.bonuses.get(name, 0))
    if text == "none":
        return None
    known = listed(["a number of extra ranks", *tables.bonuses, "a number"], "or")
    raise Refusal(f"{quoted(text)} is no bonus. I know {known}.", "bonuses:2 ranks, standard, +1")


def score_of(
    side: list[Fighter],
    enemy: list[Fighter],
    claim: Claim,
    battle: WhfbBattle | None,
    tables: Tables,
) -> Score:
    """Add up one side's wounds and bonuses."""
    units, enemies = units_among(side), units_among(enemy)
    wounds, bonuses = claim.wounds, list(claim.bonuses)
    if battle and wounds is None:
        wounds = sum(map(battle.wounds_in_combat, enemies))
    if battle and not claim.only_these:
        bonuses = _earned_bonuses(units, enemies, battle, tables) + bonuses
    parts = Modifier("wounds", wounds or 0), *(bonus for bonus in bonuses if bonus.amount)
    named = tuple(fighter.who for fighter in side if fighter.who)
    return Score(named, parts, bool(units) and all(unit.removed for unit in units))


def winner_of(scores: tuple[Score, Score]) -> int | None:
    """Return the winner's index, or None for a draw. A side that is wiped out cannot win."""
    first, second = ((not score.destroyed, score.total) for score in scores)
    return None if first == second else int(second > first)


def units_among(fighters: list[Fighter]) -> list[WhfbUnit]:
    return [fighter.unit for fighter in fighters if fighter.unit]


def _whole_ranks(battle: WhfbBattle, unit: WhfbUnit) -> int:
    """Count the ranks that it had before the blows, with its characters in them."""
    models = unit.models_at(unit.damage - battle.wounds_in_combat(unit))
    return (models + len(battle.characters_in(unit))) // unit.files


def _earned_bonuses(
    units: list[WhfbUnit], enemies: list[WhfbUnit], battle: WhfbBattle, tables: Tables
) -> list[Modifier]:
    standing = [unit for unit in units if not unit.removed]
    if not standing:
        return []
    blows = [blow for blow in battle.blows if blow.attacker in {unit.id for unit in standing}]
    members = [member for unit in standing for member in battle.with_its_characters(unit)]
    ranks = max(_whole_ranks(battle, unit) for unit in standing) - 1
    earned = {
        "standard": any(unit.standard or unit.battle_standard for unit in members),
        "outnumbering": bool(enemies)
        and battle.unit_strength(units) > battle.unit_strength(enemies),
        "high ground": any(blow.high_ground for blow in blows),
        "flank": any(blow.facing == "flank" for blow in blows),
        "rear": any(blow.facing == "rear" for blow in blows),
    }
    others = (Modifier(name, tables.bonuses.get(name, 0)) for name, has in earned.items() if has)
    return [Modifier("ranks", max(0, min(tables.most_ranks, ranks))), *others]
