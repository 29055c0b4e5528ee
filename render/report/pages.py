"""Setting the report. It takes real processor time, so call it off the event loop."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from io import BytesIO
from math import ceil
from zipfile import ZIP_DEFLATED, ZipFile

import jinja2
from msgspec import structs

from render.history.stretches import Stretch, by_turn
from render.open_battle import OpenBattle
from render.report import markup, story
from render.report.chart import losses
from render.report.highlights import best_units, turning_point
from render.report.scenario import bare_table, scenario_facts
from render.report.story import Chapter
from render.status import result_of
from render.table import picture as table_picture
from render.table.story import Story
from render.terrain import picture as terrain_picture
from rules.common.roster import points_spent
from rules.common.terrain.survey import survey
from rules.engine.records import Entry
from rules.model.refusal import Refusal
from rules.model.shipped import DATA

_MOST_MAPS = 40
_AWAY = {
    "reserve": "in reserve",
    "due": "in reserve",
    "gone": "left the table",
    "joined": "in a unit",
}
_SIZES = (1280, 1024, 720, 480, 320)

Shrink = Callable[[bytes, int], bytes]


@dataclass(frozen=True)
class Report:
    html: bytes
    bundle: bytes  # a zip of the Markdown and its pictures
    shortfall: str


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(DATA / "templates"),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"text": markup.as_text, "line": markup.as_commonmark}
    return environment


def _maps(
    opened: OpenBattle, steps: Sequence[Stretch], turns: Mapping[int, Stretch]
) -> tuple[dict[str, bytes], str]:
    """Return the pictures of the start and of each turn, and a note if turns were skipped."""
    pictures = {}
    ground, start = opened.game.ground, steps[0].before if steps else opened.game
    if start.board.in_use:
        pictures["deployment"] = table_picture.draw_picture(start.board, story=Story())
    elif opened.battle.scenario and not (ground and ground.layout.physical):
        pictures["terrain"] = table_picture.draw_picture(bare_table(opened.game))
    elif ground and not ground.layout.physical:
        pictures["terrain"] = terrain_picture.draw_picture(ground)
    pictured = [turn for turn in turns.values() if turn.after.board.in_use]
    every = max(1, ceil(len(pictured) / _MOST_MAPS))
    for turn in pictured[::-every]:
        # The action that ended the turn had begun the next.
        ending = replace(turn.after, battle=structs.replace(turn.after.battle, turn=turn.turn))
        pictures[f"turn-{turn.turn}"] = table_picture.draw_picture(ending.board, story=turn.story)
    return pictures, f"The table is pictured every {every} turns." if every > 1 else ""


def _kind(picture: bytes) -> str:
    return "png" if picture.startswith(b"\x89PNG") else "jpeg"


def _page(facts: Mapping[str, object], pictures: Mapping[str, bytes]) -> bytes:
    """Return the report as one HTML file, with its pictures inside it."""
    addresses = {
        key: f"data:image/{_kind(picture)};base64,{b64encode(picture).decode()}"
        for key, picture in pictures.items()
    }
    return _templates().get_template("report.html").render(facts, pictures=addresses).encode()


def _bundle(facts: Mapping[str, object], pictures: Mapping[str, bytes]) -> bytes:
    """Return a zip of the report in Markdown, with its pictures beside it."""
    names = {key: f"{key}.{_kind(picture)}" for key, picture in pictures.items()}
    markdown = _templates().get_template("report.md").render(facts, pictures=names)
    saved = BytesIO()
    with ZipFile(saved, "w") as bundle:
        bundle.writestr("index.md", markdown, ZIP_DEFLATED)
        for key, picture in pictures.items():
            bundle.writestr(names[key], picture)
    return saved.getvalue()


def _facts(opened: OpenBattle, chapters: Sequence[Chapter], began: int) -> dict[str, object]:
    battle, system, record = opened.battle, opened.system, opened.record
    days = dict.fromkeys(
        f"{datetime.fromtimestamp(at, UTC):%d %B %Y}".lstrip("0")
        for at in (began, record.updated_at)
    )
    fell = {unit.id: chapter.turn for chapter in chapters for unit in chapter.lost}
    return {
        "title": battle.name or f"{battle.red.name} against {battle.blue.name}",
        "game": system.title,
        "house": opened.rulebook.house,
        "dates": " to ".join(days),
        "battle": battle,
        "verdict": markup.read_line(result_of(battle)),
        "players": {
            s.colour: [p.person.name for p in record.seats if p.colour == s.colour]
            for s in battle.sides
        },
        "points": {s.colour: points_spent(system, s, opened.tables) for s in battle.sides},
        "profiles": {unit.id: system.profile(unit).replace("\n", " · ") for unit in battle.units},
        "fell": fell,
        "away": _AWAY,
        "damage_word": system.damage_word,
        "scenario": scenario_facts(opened.game),
        "terrain": survey(opened.game.ground) if opened.game.ground else None,
        "chapters": [
            chapter for chapter in chapters if chapter.items or chapter.routine or chapter.played
        ],
        "chart": losses(chapters),
    }


def write_up(
    opened: OpenBattle,
    entries: Sequence[Entry],
    steps: Sequence[Stretch],
    photos: Mapping[int, bytes],
    limit: int,
    shrink: Shrink,
) -> Report:
    """Write the report as HTML and as Markdown, within `limit` bytes for the two.

    `steps` are those of play. Pictures are shrunk, or else left out, to fit.
    """
    turns = by_turn(steps)
    facts = _facts(opened, story.chapters(entries, turns, opened.wordings), entries[0].at)
    facts["turning_point"] = turning_point(opened.game, turns)
    facts["best_units"] = best_units(opened.game, steps)
    maps, sparse = _maps(opened, steps, turns)
    whole = maps | {f"photo-{seq}": photo for seq, photo in photos.items()}

    def ever_smaller() -> Iterator[tuple[Mapping[str, bytes], str]]:
        yield whole, sparse
        for size in _SIZES if whole else ():
            shrunk = {key: shrink(picture, size) for key, picture in whole.items()}
            yield shrunk, f"Pictures were shrunk to {size} pixels to fit the upload limit. {sparse}"
        yield {}, "Pictures were left out to fit the upload limit."

    for pictures, shortfall in ever_smaller():
        report = Report(_page(facts, pictures), _bundle(facts, pictures), shortfall)
        if len(report.html) + len(report.bundle) <= limit:
            return report
    raise Refusal("This report is larger than Discord lets me upload here.", "/battle log")
