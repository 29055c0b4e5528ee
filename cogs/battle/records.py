"""A whole battle at once: its report, its luck, and bringing one in from a file."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

import discord
from msgspec import structs

from cogs.battle import seats
from cogs.battle.story import battle_by_number
from cogs.core.commit import HOUSE
from cogs.core.throttle import off_the_loop
from cogs.core.umpire import Umpire
from cogs.core.uploads import download, upload_limit
from render import luck, status
from render.account import account
from render.history.stretches import Stretch, is_play, steps_of
from render.next_step import next_step
from render.open_battle import OpenBattle
from render.passage import Wordings
from render.reply import File, Reply
from render.report import pages
from render.text import bold, lines
from rules.armies.army import Unreadable
from rules.common import lifecycle
from rules.dice.luck import reckon_luck
from rules.engine.game import AnyGame, Game
from rules.engine.records import BattleRecord, Entry, Person, Seat
from rules.house.overrides import HouseRules
from rules.model.colours import Colour, enemy_of
from rules.model.outcome import read_outcomes
from storage import importing, photos
from storage.codec import pack, unpack


async def whole_battle(
    umpire: Umpire, interaction: discord.Interaction, number: int | None
) -> tuple[OpenBattle, list[Entry]]:
    """Return a battle of this channel with every entry of its log."""
    opened = await battle_by_number(umpire, interaction, number)
    return opened, await umpire.journal.entries(opened.record.id, 1, opened.record.last_seq)


def read_steps(game: AnyGame, entries: Iterable[Entry], wordings: Wordings) -> Iterator[Stretch]:
    """Yield the steps in these entries of the game's log, unpacking each snapshot on the way."""
    return steps_of(game, entries, partial(unpack, value_type=game.system.battle_type), wordings)


async def report(umpire: Umpire, interaction: discord.Interaction, number: int | None) -> Reply:
    """Reply with the battle written up, as an HTML file and a zip of Markdown and pictures."""
    opened, entries = await whole_battle(umpire, interaction, number)
    pictures = await umpire.journal.photos(opened.record.id)

    def write() -> pages.Report:
        steps = list(filter(is_play, read_steps(opened.game, entries, opened.wordings)))
        limit = upload_limit(interaction)
        return pages.write_up(opened, entries, steps, pictures, limit, photos.shrink)

    made = await off_the_loop(write)
    stem = f"battle-{opened.record.number}-report"
    text = lines(
        f"📰 **Report** · {bold(opened.title)}",
        "-# Open the HTML file in a browser. The zip has Markdown and pictures, for a blog.",
        made.shortfall,
    )
    return Reply(text, files=[File(f"{stem}.html", made.html), File(f"{stem}.zip", made.bundle)])


async def stats(umpire: Umpire, interaction: discord.Interaction, number: int | None) -> Reply:
    """Reply with how lucky each side's dice have been."""
    opened, entries = await whole_battle(umpire, interaction, number)

    def write() -> str:
        actions = (
            (e.throws, read_outcomes(e.outcomes, opened.system.trials))
            for e in entries
            if e.throws and e.undone_by is None
        )
        return luck.stats(
            opened.title, opened.battle, reckon_luck(actions, opened.system.trials, opened.tables)
        )

    return await umpire.tell(interaction, await off_the_loop(write))


def _read(umpire: Umpire, content: bytes, house: HouseRules) -> importing.Imported:
    """Read an export, and refuse it unless its battle can be shown and played on."""
    imported = importing.read_export(content, umpire.games.systems)
    system, rulebook = imported.system, imported.rulebook
    usual = seats.rulebook_for(system, house.usual())
    imported.rulebook = structs.replace(
        rulebook, house=structs.replace(rulebook, house=False) != usual
    )
    record = BattleRecord(guild_id=0, channel_id=0, number=1, system=system.code, tables_digest="")
    game = Game(system, rulebook, unpack(pack(imported.battle), system.battle_type))
    trial = OpenBattle(record, game, umpire.games.presenters[system.game])
    with importing.reading("its battle"):
        try:  # The parts of a game's own state refer to each other, as only that game knows.
            status.status(trial)
            next_step(trial, game.waiting_for())
            _ = trial.position
            system.tidy(trial.battle, trial.tables)
        except (
            ArithmeticError,
            AssertionError,
            LookupError,
            RuntimeError,
            StopIteration,
            ValueError,
        ) as error:
            raise Unreadable("its parts do not fit together") from error
    return imported


async def import_battle(
    umpire: Umpire,
    interaction: discord.Interaction,
    file: discord.Attachment,
    side: Colour,
    opponent: Person | None,
) -> Reply:
    """Import an exported battle into this channel, with the importer playing `side`."""
    importing.refuse_large_export(file.size)
    house = await umpire.house_rules.of(interaction.guild_id)
    imported = await off_the_loop(_read, umpire, await download(file), house)
    system, battle = imported.system, imported.battle
    async with umpire.request(interaction) as request:
        seated = [
            Seat(s.person, side if s.colour == "red" else enemy_of(side))
            for s in seats.seats_for(request.origin.person, opponent)
        ]
        opened = await seats.seat_a_battle(
            umpire, request, system, imported.rulebook, battle, seated
        )
        record = opened.record
        record.last_seq = len(imported.entries)
        record.head = imported.head
        record.kept = imported.kept
        record.undoable = imported.entries[imported.head - 1].previous is not None
        outcome = lifecycle.BroughtIn(
            system.title, battle.name, record.last_seq, imported.had_secrets
        )
        setting = HOUSE if imported.rulebook.house else ""
        entry = request.entry(account([outcome], setting=setting), [outcome])
        record.step = entry.seq
        if imported.was_edited:
            entry.snapshot = pack(battle)
            entry.previous = record.head
            record.head = entry.seq
            record.undoable = True
        reply = await request.show(
            lines(entry.text, seats.introductions(opened), status.result_of(battle)), pictured=True
        )
        log = importing.with_its_log(imported, record.guild_id, request.origin.person)
        await request.commit(entry, seats=[(seat.person, seat.colour) for seat in seated], also=log)
    return replace(reply, drawn=opened.drawn, ping=[seat.person.discord_id for seat in seated[1:]])
