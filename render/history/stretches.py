"""A battle's past as stretches of play, each from one snapshot to a later one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import groupby
from typing import Any

from render.passage import Wordings
from render.table.story import Story
from rules.engine.game import AnyGame
from rules.engine.records import Entry
from rules.model.battle import Battle, Clash, ClashKind, Unit
from rules.model.colours import Colour, colour_of
from rules.model.outcome import AttackMade, read_outcomes

ReadSnapshot = Callable[[bytes], Battle[Any]]


@dataclass
class Stretch:
    """What happened in one action, one turn, or any other run of a battle's entries."""

    turn: int  # in which it began
    before: AnyGame
    after: AnyGame
    attacks: list[AttackMade]
    clashes: list[Clash]  # where those attacks were made, if there is a table

    def then(self, later: "Stretch") -> "Stretch":
        attacks, clashes = self.attacks + later.attacks, self.clashes + later.clashes
        return Stretch(self.turn, self.before, later.after, attacks, clashes)

    @cached_property
    def pairs(self) -> list[tuple[Unit, Unit]]:
        """Each unit that is there at both ends, as it was and as it is."""
        earlier = {unit.id: unit for unit in self.before.battle.units}
        return [(earlier[unit.id], unit) for unit in self.after.battle.units if unit.id in earlier]

    @property
    def lost(self) -> list[Unit]:
        return [now for was, now in self.pairs if now.lost and not was.lost]

    @property
    def harm(self) -> dict[str, int]:
        """The damage that each unit took, by its id."""
        return {
            now.id: now.damage - was.damage for was, now in self.pairs if now.damage > was.damage
        }

    def moved(self, colour: Colour) -> list[tuple[Unit, Unit]]:
        """Return the side's units that went from one place on the table to another."""
        own = ((was, now) for was, now in self.pairs if was.colour == colour)
        return [(was, now) for was, now in own if was.at and now.at and was.at != now.at]

    def attackers_of(self, unit: Unit) -> list[Unit]:
        ids = {attack.attacker for attack in self.attacks if attack.target == unit.id}
        return [each for each in self.after.battle.units if each.id in ids]

    @property
    def story(self) -> Story:
        """Its shots, melees and losses, for a picture of the table as it ended."""
        placed = {None, *(unit.id for unit in self.after.battle.units if unit.at)}
        clashes = [each for each in self.clashes if placed >= {each.attacker, each.target}]
        return Story.telling(clashes, [unit for unit in self.lost if unit.at])


def steps_of(
    game: AnyGame, entries: Iterable[Entry], read: ReadSnapshot, wordings: Wordings
) -> Iterator[Stretch]:
    """Yield a stretch for each snapshot after the first. What was undone never happened."""
    before: AnyGame | None = None
    attacks: list[AttackMade] = []
    for entry in (each for each in entries if each.undone_by is None):
        outcomes = read_outcomes(entry.outcomes, wordings) if before else []
        attacks += (attack for outcome in outcomes for attack in outcome.attacks_made())
        if entry.snapshot is None:
            continue
        after = replace(game, battle=read(entry.snapshot))
        if before:
            known = {unit.id for unit in after.battle.units}
            attacks = [each for each in attacks if known >= {each.attacker, each.target}]
            clashes = _clashes(before.battle, after.battle, attacks)
            yield Stretch(entry.turn, before, after, attacks, clashes)
        before, attacks = after, []


def is_play(step: Stretch) -> bool:
    """Whether it comes after the setting up."""
    game = step.after
    return bool(step.attacks or step.lost or game.system.has_begun(game.battle))


def joined(steps: Iterable[Stretch]) -> Stretch:
    return reduce(Stretch.then, steps)


def by_turn(steps: Iterable[Stretch]) -> dict[int, Stretch]:
    turns: dict[int, Stretch] = {}
    for turn, its_steps in groupby(steps, key=lambda step: step.turn):
        earlier = [turns[turn]] if turn in turns else []  # players may set the turn back
        turns[turn] = joined([*earlier, *its_steps])
    return turns


def _clashes(before: Battle[Any], after: Battle[Any], attacks: list[AttackMade]) -> list[Clash]:
    """Return the snapshot's new clashes, and make up those that it lacks, as older ones do."""
    earlier = set(before.clashes)
    clashes = [clash for clash in after.clashes if clash not in earlier]
    recorded = {(clash.attacker, clash.target) for clash in clashes}
    places = {unit.id: unit.at for unit in after.units}
    for attacker, target, is_a_shot in dict.fromkeys(attacks):
        start, end = places[attacker], places[target]
        if start and end and (attacker, target) not in recorded:
            kind: ClashKind = "shot" if is_a_shot else "melee"
            clashes.append(
                Clash(kind, colour_of(attacker), before.turn, attacker, target, start, end)
            )
    return clashes
