"""A turn in a sentence or two. Each says only what the snapshots and the outcomes show."""

from collections import Counter
from collections.abc import Sequence
from math import dist

from render.history.score import places_taken
from render.history.stretches import Stretch
from render.report.beat import Beat
from rules.model.battle import Unit
from rules.model.colours import COLOURS, Colour, enemy_of
from rules.model.outcome import AttackMade
from rules.model.words import counted, listed

_MOST_NAMED = 2
_A_CLEAR_WAY = 1.5  # inches a unit, on average, nearer to the enemy or further off


def narrate(turn: Stretch | None, beats: Sequence[Beat]) -> str:
    """Say what each side did, and what came of it. With no units to tell of, tally the rolls."""
    if turn is None:
        return _tally(beats)
    deeds = ", and ".join(filter(None, [_movements(turn), _chief_fight(turn)]))
    sentences = [deeds, _consequences(turn)]
    if not any(sentences):
        return _tally(beats)
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def named(units: Sequence[Unit]) -> str:
    """List the first few units by name, and count the rest."""
    names = [str(unit.who) for unit in units]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [counted(len(names) - _MOST_NAMED, "other")]
    return listed(names)


def _movements(turn: Stretch) -> str:
    red, blue = (_movement(turn, colour) for colour in COLOURS)
    if not (red and blue):
        return ""
    if red == blue:
        return f"Both armies {red.replace('its', 'their')}"
    battle = turn.after.battle
    return f"{battle.red.name} {red} while {battle.blue.name} {blue}"


def _chief_fight(turn: Stretch) -> str:
    """Tell of the bloodiest melee, a new one for choice, or else of who was most shot at."""
    units, harm = {unit.id: unit.who for unit in turn.after.battle.units}, turn.harm
    attacks = [each for each in turn.attacks if units.keys() >= {each.attacker, each.target}]
    melees: dict[frozenset[str], AttackMade] = {}
    for attack in (each for each in attacks if not each.is_a_shot):
        melees.setdefault(frozenset((attack.attacker, attack.target)), attack)
    if not melees:
        targets = Counter(attack.target for attack in attacks).most_common()
        if not targets:
            return ""
        return (
            f"{units[targets[0][0]]} {'drew the most fire' if targets[1:] else 'came under fire'}"
        )
    chief = max(melees, key=lambda pair: (_is_new(turn, pair), sum(harm.get(u, 0) for u in pair)))
    attacker, target = units[melees[chief].attacker], units[melees[chief].target]
    verb = "fell on" if _is_new(turn, chief) else "fought"
    among = f" in one of {len(melees)} melees" if len(melees) > 1 else ""
    return f"{attacker} {verb} {target}{among}"


def _is_new(turn: Stretch, pair: frozenset[str]) -> bool:
    """Whether the table shows that these two were apart as the turn began."""
    board, earlier = turn.before.board, [was for was, _ in turn.pairs if was.id in pair]
    return len(earlier) == 2 and board.holds(*earlier) and board.gap(*earlier) > 0


def _movement(turn: Stretch, colour: Colour) -> str:
    """Say which way the side went, by how far its units end from where the enemy began."""
    enemies = [u.at for u in turn.before.battle.side(enemy_of(colour)).standing if u.at]
    if not enemies:
        return ""
    moved = turn.moved(colour)
    if not moved:
        return "held its ground"

    def distance(unit: Unit) -> float:
        return min(dist(unit.at or enemy, enemy) for enemy in enemies)

    gained = sum(distance(was) - distance(now) for was, now in moved) / len(moved)
    if abs(gained) < _A_CLEAR_WAY * turn.after.board.table.per_inch:
        return "manoeuvred"
    return "advanced" if gained > 0 else "gave ground"


def _consequences(turn: Stretch) -> str:
    """Say what each side lost and took or, failing that, who suffered most."""
    battle, clauses = turn.after.battle, []
    for side in battle.sides:
        lost = [unit for unit in turn.lost if unit.colour == side.colour]
        taken = places_taken(turn.before, turn.after, side.colour)
        events = [_loss(turn, lost), f"took {listed(taken)}" if taken else ""]
        if any(events):
            clauses.append(f"{side.name} {' but '.join(filter(None, events))}")
    if clauses:
        return "; ".join(clauses)
    if harm := turn.harm:
        worst = max(harm, key=harm.__getitem__)
        return f"No unit was lost, and {battle.unit(worst).who} came off worst"
    return "Nobody came to harm" if turn.attacks else ""


def _loss(turn: Stretch, lost: Sequence[Unit]) -> str:
    if not lost:
        return ""
    attackers = turn.attackers_of(lost[0]) if len(lost) == 1 else []
    return f"lost {named(lost)}" + (f" to {named(attackers)}" if attackers else "")


def _tally(beats: Sequence[Beat]) -> str:
    rolled = (beat for beat in beats if beat.working and beat.headline.in_bold)
    verdicts = Counter(beat.headline.in_bold[0] for beat in rolled)
    if not verdicts:
        return "The log shows no move, attack or test in this turn."
    counts = (f"“{verdict}” {_times(count)}" for verdict, count in verdicts.most_common(3))
    return f"The verdicts {'included' if len(verdicts) > 3 else 'were'} {listed(counts)}."


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
