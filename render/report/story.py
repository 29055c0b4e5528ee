"""The journal as a story: what stands, turn by turn, with the dramatic told from the routine."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from render.account import passages_of
from render.history.stretches import Stretch
from render.passage import Wordings
from render.report.beat import Beat
from render.report.markup import read_line
from render.report.narration import narrate
from render.report.older_entries import beats_by_wording
from render.text import percent
from rules.common.chance import CardDrawn
from rules.common.reserves import ReservesRolled
from rules.engine.records import Entry
from rules.model.battle import Unit
from rules.model.outcome import Caution, Outcome, read_outcomes


@dataclass
class Note:
    seq: int
    author: str
    paragraphs: list[str]


@dataclass
class Chapter:
    """One turn of the story, with its routine events kept apart from the rest."""

    turn: int
    items: list[Beat | Note] = field(default_factory=list)
    routine: list[Beat] = field(default_factory=list)
    played: Stretch | None = None  # None if it changed nothing

    @property
    def lost(self) -> list[Unit]:
        return self.played.lost if self.played else []

    @property
    def summary(self) -> str:
        told = [item for item in self.items if isinstance(item, Beat)]
        return narrate(self.played, told + self.routine)

    def add(self, beats: Iterable[Beat]) -> None:
        for beat in beats:
            if beat.weight == "routine":
                self.routine.append(beat)
            else:
                self.items.append(beat)


def _beats_by_turn(entry: Entry, wordings: Wordings) -> dict[int, Iterable[Beat]]:
    """Return the entry's beats. One that ends a turn may also hold the opening of the next."""
    kinds = [str(each.get("type")) for each in json.loads(entry.outcomes)]
    outcomes = read_outcomes(entry.outcomes, [*wordings, Caution]) if entry.action else []
    if entry.action is None or len(outcomes) < len(kinds):
        return {entry.turn: beats_by_wording(entry, kinds)}
    turn, by_turn = entry.turn, defaultdict(list)
    for outcome in outcomes:
        if isinstance(outcome, CardDrawn | ReservesRolled):
            turn = max(turn, outcome.turn)
        by_turn[turn].append(outcome)
    return {turn: _beats(its_outcomes, wordings) for turn, its_outcomes in by_turn.items()}


def _beats(outcomes: Sequence[Outcome], wordings: Wordings) -> Iterator[Beat]:
    """Yield a beat for each outcome, with the weight that its wording gives it."""
    for passage in passages_of(outcomes, wordings):
        if passage.weight == "hidden":
            continue
        headline, *working = (read_line(line) for line in passage.text.split("\n") if line.strip())
        if passage.chance is not None:
            working.append(read_line(f"-# {percent(passage.chance)} chance of this"))
        yield Beat(headline, working, passage.weight)


def chapters(
    entries: Sequence[Entry], turns: Mapping[int, Stretch], wordings: Wordings
) -> list[Chapter]:
    """Tell the battle turn by turn. Whatever was undone never happened, and nor did the undoing."""
    found: dict[int, Chapter] = {}
    for entry in (each for each in entries if each.undone_by is None):
        chapter = found.setdefault(entry.turn, Chapter(entry.turn))
        if entry.note is not None:
            paragraphs = [part.strip() for part in entry.note.splitlines() if part.strip()]
            chapter.items.append(Note(entry.seq, entry.author, paragraphs))
        else:
            for turn, beats in _beats_by_turn(entry, wordings).items():
                found.setdefault(turn, Chapter(turn)).add(beats)
    for turn, played in turns.items():
        found[turn].played = played
    return [found[turn] for turn in sorted(found)]
