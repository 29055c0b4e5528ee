"""Melee: every unit in contact strikes once, then each combat hands out its marker."""

import operator
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

from msgspec import Struct

from rules.dice.answers import Odds
from rules.dice.odds import Chances, certain, mean
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection, Roll, forbid
from rules.games.ohw import turn
from rules.games.ohw.engagements import Engage, between
from rules.games.ohw.hits import Blow, Combatant, Hits, blow_against, hit_chances, roll_hits
from rules.games.ohw.state import Engagement, OhwBattle, OhwGame
from rules.games.ohw.tables import Tables
from rules.model.battle import Who
from rules.model.colours import Colour, colour_of
from rules.model.joining import joined
from rules.model.outcome import AttackMade, Modifier, Outcome, attack_between
from rules.table import clashes

_FOUGHT = Objection("Some of these units had already fought this turn.")
_TIE = -1
# The highest score so far, and the seat that holds it alone.
_Lead = tuple[int, int]


class Strike(Struct, frozen=True):
    attacker: Who
    target: Who
    hits: Hits | None  # None for troops that score none
    total: int | None  # the target's hits after the whole combat


class Combat(Outcome, frozen=True, tag="ohw.combat"):
    strikes: tuple[Strike, ...]
    marked: tuple[Who, ...]
    cleared: Who | None
    tie: bool
    chance: Fraction

    def attacks_made(self) -> list[AttackMade]:
        each = (attack_between(s.attacker, s.target, is_a_shot=False) for s in self.strikes)
        return [attack for attacks in each for attack in attacks]


@dataclass(frozen=True)
class Fighter:
    combatant: Combatant
    victim: int  # a seat in the same combat
    blow: Blow | None


class PlainMelee(Roll, frozen=True, tag="ohw.plain-melee"):
    attacker: str  # a troop type, as is the target
    target: str
    flank: bool = False
    cover: bool = False

    def roll(self, tables: Tables, dice: TableDice) -> list[Outcome]:
        return _fight([self._fighters(tables)], dice)

    def odds(self, tables: Tables) -> list[Outcome]:
        return [_odds(self._fighters(tables))]

    def _fighters(self, tables: Tables) -> list[Fighter]:
        first, second = Combatant(self.attacker), Combatant(self.target)
        blow = blow_of(first, second, tables, self.flank, self.cover)
        answer = blow_of(second, first, tables, flank=False, cover=False)
        return [Fighter(first, 1, blow), Fighter(second, 0, answer)]


class FightMelees(Action, frozen=True, tag="ohw.melees"):
    """Fight every combat that has not been fought this turn."""

    @classmethod
    def candidates(cls, game: OhwGame, side: Colour) -> list[Action]:
        return [cls()]

    def objections(self, game: OhwGame) -> Iterator[Objection]:
        if not game.battle.engagements:
            yield forbid("No units are engaged.", "/ohw engage attacker:R1 target:B1")
        elif not unfought(game.battle):
            yield _FOUGHT
        else:
            yield from turn.out_of_phase(game, "melee", "morale")

    def apply(self, game: OhwGame, dice: TableDice) -> list[Outcome]:
        battle = game.battle
        outcomes = _fight_combats(game, unfought(battle) or combats(battle), dice)
        if battle.phase != "limit":
            battle.phase, battle.under_way = "morale", False
        return outcomes

    def odds(self, game: OhwGame) -> list[Outcome]:
        chosen = unfought(game.battle) or combats(game.battle)
        return [_odds(_fighters(game.battle, ids, game.tables)) for ids in chosen]


class FightOne(Action, frozen=True, tag="ohw.melee"):
    """Put two units in contact if they are not, and fight their combat alone."""

    attacker: str
    target: str
    flank: bool | None = None
    cover: bool | None = None

    def sides(self, game: OhwGame) -> tuple[Colour, ...]:
        return (colour_of(self.attacker),)

    def objections(self, game: OhwGame) -> Iterator[Objection]:
        yield from Engage(self.attacker, self.target).objections(game)
        trial = game.copy()
        if any(trial.battle.unit(unit).fought for unit in self._join(trial)[0]):
            yield _FOUGHT
        else:
            yield from turn.out_of_phase(trial, "melee", "morale")

    def apply(self, game: OhwGame, dice: TableDice) -> list[Outcome]:
        ids, said = self._join(game)
        return _fight_combats(game, [ids], dice) + said

    def odds(self, game: OhwGame) -> list[Outcome]:
        trial = game.copy()
        return [_odds(_fighters(trial.battle, self._join(trial)[0], game.tables))]

    def _join(self, game: OhwGame) -> tuple[list[str], list[Outcome]]:
        """Make the contact. Return the ids in its combat, and what else making it had to say."""
        flank = self.flank
        if flank is None and (engagement := between(game.battle, self.attacker, self.target)):
            flank = engagement.seen_by(self.attacker)[0].flank
        _, *said = Engage(self.attacker, self.target, flank, self.cover).make_contact(game)
        return next(ids for ids in combats(game.battle) if self.attacker in ids), said


def blow_of(
    striker: Combatant, victim: Combatant, tables: Tables, flank: bool, cover: bool
) -> Blow | None:
    bonus = tables.troops[striker.troop].melee
    if bonus is None:
        return None
    modifier = Modifier(striker.troop, bonus)
    return blow_against(victim.troop, modifier, tables, cover=cover, flank=flank)


def _in_order(engagements: Sequence[Engagement]) -> list[str]:
    return list(dict.fromkeys(unit for engagement in engagements for unit in engagement.units))


def combats(battle: OhwBattle) -> list[list[str]]:
    """Return the ids of each combat's units, in the order in which they roll."""
    return joined([engagement.units for engagement in battle.engagements])


def _fighters(battle: OhwBattle, ids: list[str], tables: Tables) -> list[Fighter]:
    units = [battle.unit(unit_id) for unit_id in ids]
    combatants = [Combatant(unit.troop, unit) for unit in units]
    fighters = []
    for unit, combatant in zip(units, combatants, strict=True):
        seat = ids.index(battle.enemies_of(unit)[0])
        engagement = between(battle, unit.id, ids[seat])
        assert engagement is not None
        own, theirs = engagement.seen_by(unit.id)
        blow = blow_of(combatant, combatants[seat], tables, own.flank, theirs.cover)
        fighters.append(Fighter(combatant, seat, blow))
    return fighters


def _overtake(lead: _Lead, rival: _Lead) -> _Lead:
    return (lead[0], _TIE) if lead[0] == rival[0] else max(lead, rival)


def _lead(scores: Mapping[int, int]) -> _Lead:
    return reduce(_overtake, ((score, seat) for seat, score in scores.items()), (0, _TIE))


def _taken_chances(fighters: Sequence[Fighter]) -> list[Chances[int]]:
    taken = [certain(0) for _ in fighters]
    for fighter in fighters:
        if fighter.blow:
            taken[fighter.victim] = taken[fighter.victim].combine(
                hit_chances(fighter.blow), operator.add
            )
    return taken


def marker_chances(fighters: Sequence[Fighter]) -> Chances[int]:
    """Return each seat's chance of taking the most hits. What each takes is independent."""
    lead: Chances[_Lead] = certain((0, _TIE))
    for seat, taken in enumerate(_taken_chances(fighters)):
        rival = Chances({(hits, seat): weight for hits, weight in taken.weights.items()})
        lead = lead.combine(rival, _overtake)
    return lead.map(operator.itemgetter(1))


def chances_of_the_marker(game: OhwGame, unit_id: str) -> dict[str, Fraction]:
    """Return, by id, the chance that each unit of this one's combat takes the most hits."""
    ids = next(ids for ids in combats(game.battle) if unit_id in ids)
    chances = marker_chances(_fighters(game.battle, ids, game.tables))
    return {each: chances.of(seat) for seat, each in enumerate(ids)}


def _odds(fighters: Sequence[Fighter]) -> Odds:
    chances = marker_chances(fighters)
    rows = [
        (
            f"{fighter.combatant.who} takes the marker ({float(mean(taken)):.1f} hits on average)",
            chances.of(seat),
        )
        for seat, (fighter, taken) in enumerate(
            zip(fighters, _taken_chances(fighters), strict=True)
        )
    ]
    title = "Melee: " + ", ".join(
        fighter.combatant.who.id or fighter.combatant.troop for fighter in fighters
    )
    return Odds(title, (*rows, ("Tie", chances.of(_TIE))))


def _settle(fighters: Sequence[Fighter], rolls: Sequence[Hits | None], mark_ties: bool) -> Combat:
    caused = {seat: hits.hits if hits else 0 for seat, hits in enumerate(rolls)}
    taken: Counter[int] = Counter()
    for seat, fighter in enumerate(fighters):
        taken[fighter.victim] += caused[seat]
    most, loser = _lead(taken)
    marks = most > 0 and (loser != _TIE or mark_ties)
    marked = [seat for seat in caused if marks and taken[seat] == most]
    best = _lead(caused)[1]
    cleared = None
    for seat, fighter in enumerate(fighters):
        if unit := fighter.combatant.unit:
            unit.damage += taken[seat]
            unit.fought = True
            if seat in marked:
                unit.marked = True
            elif seat == best and unit.marked and taken[seat] < most:
                unit.marked, cleared = False, unit.who
    victims = [fighters[fighter.victim].combatant for fighter in fighters]
    strikes = tuple(
        Strike(fighter.combatant.who, victim.who, hits, victim.unit.damage if victim.unit else None)
        for fighter, victim, hits in zip(fighters, victims, rolls, strict=True)
    )
    who = tuple(fighters[seat].combatant.who for seat in marked)
    return Combat(strikes, who, cleared, loser == _TIE, marker_chances(fighters).of(loser))


def _fight(
    all_fighters: Sequence[Sequence[Fighter]],
    dice: TableDice,
    order: Sequence[str] = (),
    mark_ties: bool = False,
) -> list[Outcome]:
    """Roll for each fighter in the order of these ids, which can weave between combats."""
    place = {unit_id: index for index, unit_id in enumerate(order)}
    seats = [(c, s) for c, fighters in enumerate(all_fighters) for s in range(len(fighters))]
    seats.sort(key=lambda at: place.get(all_fighters[at[0]][at[1]].combatant.who.id, 0))
    rolls: list[list[Hits | None]] = [[None] * len(fighters) for fighters in all_fighters]
    for combat, seat in seats:
        fighter = all_fighters[combat][seat]
        if fighter.blow:
            rolls[combat][seat] = roll_hits(
                fighter.blow, dice.of(fighter.combatant.who.id), "ohw.melee"
            )
    return [_settle(*combat, mark_ties) for combat in zip(all_fighters, rolls, strict=True)]


def _fight_combats(game: OhwGame, chosen: list[list[str]], dice: TableDice) -> list[Outcome]:
    battle = game.battle
    fighters = [_fighters(battle, ids, game.tables) for ids in chosen]
    for combat in fighters:
        for each in combat:
            victim = combat[each.victim].combatant
            clashes.record(battle, "melee", each.combatant.unit, victim.unit)
    return _fight(fighters, dice, _in_order(battle.engagements), battle.tie_marks_both)


def unfought(battle: OhwBattle) -> list[list[str]]:
    return [ids for ids in combats(battle) if not all(battle.unit(u).fought for u in ids)]
