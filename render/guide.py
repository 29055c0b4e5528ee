"""`/help` and `/rules`."""

from collections.abc import Mapping

import msgspec

from render.presenter import AnyPresenter
from render.reply import Button, Reply
from render.text import code, dotted, lines
from rules.model.shipped import Topic

_ORIGINS = {
    "House": "House: a house rule that this bot exists to umpire",
    "Base": "Base: from the published game",
    "Ours": "Ours: this bot's ruling where the sources are silent",
}
_HOW_TO_BEGIN = """\
## Wargame Umpire
I roll, explain and remember. You bring the rulebook.
**Play me now:** tap the green button. `/battle quick` offers other games and scenarios.
**Play your own battle**
1. `/battle start` with a system, and any opponent.
2. `/army set` to type, paste or attach a list, or `/army load` for a sample.
3. Follow my newest buttons.
"""
_COMMANDS = """\
**In a battle**
`/battle next` `/battle status` `/battle undo` `/battle note` `/battle log`
`/battle recap` when you come back · `/battle nudge` when they do not
`/battle suggest` for advice · `/battle forecast` for each side's chance
`/unit set` to correct a unit · `/rules` for any rule
**Afterwards**
`/battle report` writes it up · `/battle replay` plays it back
`/battle stats` weighs your luck
**Solo and scenarios**
`/battle opponent` hands me a side · `/scenario list`
**For a server**
`/campaign create` · `/orders seal` · `/house-rules show` · `/privacy`
**Terrain**
`/terrain generate` draws a table for any game; `/terrain draft` lets you pick it in turn.
**A table in the channel**
`/table deploy`, then tap **Move…**, or give `/table move` orders such as `R1 6; R2 charge B3`.
**Just dice**
`/roll 2d6+1` · `/roll 10d6 4+ reroll 1s` · `/roll 20d6 3+ 4+`
Tests need no battle. Add `dice:3 5` for dice that you rolled yourself, or `odds:True` to see \
the chances first."""


def how_to_begin(presenters: Mapping[str, AnyPresenter]) -> Reply:
    """Return `/help`, which is short enough for a phone to show its buttons."""
    games = " ".join(code(f"/{game}") for game in presenters)
    text = lines(
        _HOW_TO_BEGIN,
        f"**Just dice:** `/roll`, or a game's tests: {games}",
        "-# Unofficial: not made or endorsed by any game's publisher.",
    )
    buttons = [
        Button("⚔️ Play a quick battle", "quick", style="success", lasts="always"),
        Button("More commands", "help.commands", lasts="always"),
    ]
    return Reply(text, [buttons], private=True)


def more_commands(presenters: Mapping[str, AnyPresenter]) -> Reply:
    games = []
    for game, presenter in presenters.items():
        commands = (code(f"/{game} {name}") for name in presenter.main_commands)
        games.append(f"**{presenter.title}** {' '.join(commands)}")
    return Reply(lines(_COMMANDS, *games), private=True)


def rule_text(
    topic: Topic, tables: msgspec.Struct | None, facts: Mapping[str, str], game: str
) -> str:
    """Word a `/rules` topic, with its numbers filled in from `tables` and `facts`."""
    values = {**(msgspec.structs.asdict(tables) if tables else {}), **facts}
    values = {key: f"{v:g}" if isinstance(v, float) else v for key, v in values.items()}
    rulings = (f"**{r.origin}** · {r.text.strip().format_map(values)}" for r in topic.rulings)
    origins = dict.fromkeys(ruling.origin for ruling in topic.rulings)
    legend = lines(*(f"-# {_ORIGINS[origin]}" for origin in origins))
    return "\n\n".join([dotted([f"📘 **{topic.title}**", game]), *rulings, legend])
