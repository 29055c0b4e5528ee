"""One member's moment with a channel's battle, while its lock is held."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TypeVar

from cogs.core.throttle import off_the_loop
from opponent.choosing import style_of
from render.next_step import next_step
from render.open_battle import OpenBattle
from render.opponent import secret_style
from render.reply import Reply
from render.table.picture import picture_of
from render.text import lines
from rules.common.automatic import bots_decision, plays_both_sides
from rules.common.handing_over import is_off_the_table
from rules.dice.sources import Throw
from rules.engine import seating
from rules.engine.action import Decision
from rules.engine.asker import AnyAsker, Asker, no_battle
from rules.engine.records import Entry, Note, Origin, Person
from rules.house.overrides import HouseRules
from rules.model.colours import Colour
from rules.model.outcome import Outcome
from rules.model.refusal import Refusal
from rules.model.times import HOUR
from storage.codec import to_json
from storage.journal import ExtraWrite, Journal, Written

ANY_GAME = "*"
# With more units than this, asking what is legal can take too long for the event loop.
_CROWD = 60

T = TypeVar("T")


def _newly_up(before: Sequence[Decision], now: Sequence[Decision]) -> set[Colour]:
    """Return the sides that owe a kind of decision which they did not owe before."""
    known = {(owed.side, owed.kind) for owed in before}
    return {owed.side for owed in now if owed.side and (owed.side, owed.kind) not in known}


@dataclass
class BattleRequest:
    """It holds no Discord interaction, so anything that can name an author can make one."""

    journal: Journal
    origin: Origin
    latest: OpenBattle | None  # the channel's newest battle, live or ended
    house: HouseRules  # the server's, for whatever is no part of a battle
    guild_id: int
    channel_id: int
    rng: Random
    manager: bool = False  # whether the member has Manage Server
    gm: bool = False  # of the campaign that the battle is in
    round_is_over: bool = False  # whether that campaign has since paired another
    by_button: bool = False  # a button or menu, which may do only what is legal
    without_the_bot: bool = False  # whether this is a server that the bot is not a member of
    even_if_ended: bool = False  # to correct the result, or to open orders left sealed
    opponent_has_played: bool = False

    @property
    def referee(self) -> bool:
        return self.gm or self.manager

    @property
    def office(self) -> str:
        return "by a GM" if self.gm else "by a referee"

    @property
    def opened(self) -> OpenBattle:
        if self.latest is None:
            raise no_battle()
        return self.latest

    @property
    def own_sides(self) -> tuple[Colour, ...]:
        """The sides that the member may act for, less the bot's, unless that leaves none."""
        game = self.opened.game
        played = tuple(side for side in self._sides_run if not game.battle.opponent(side))
        if played in ((), self._sides_run) or is_off_the_table(game):
            return self._sides_run
        return played

    @property
    def _sides_run(self) -> tuple[Colour, ...]:
        record = self.opened.record
        own = seating.sides_run_by(record.seats, self.origin.person)
        return own[:1] if record.campaign_id else own  # an absent rival's side is the GM's to run

    def as_player(self) -> OpenBattle:
        if not (self.own_sides or self.referee):
            raise Refusal(
                "You are watching this battle: only its players and members with Manage Server"
                " can change it.",
                "/battle join",
            )
        return self.opened

    def respect_the_result(self) -> None:
        """Refuse a player who would change a result that is now only a GM's to change."""
        result = self.opened.battle.result
        if result is None or self.referee:
            return
        if result.ruled:
            raise Refusal(
                "A GM ruled on this result, so only a GM can change it.", "/campaign status"
            )
        if self.round_is_over and result.kind != "unfinished":
            raise Refusal(
                "Its round is over, so only a GM can change this result.", "/campaign status"
            )

    def live(self) -> OpenBattle:
        if self.opened.battle.result and not self.even_if_ended:
            raise Refusal(
                "This battle has ended. /battle undo reopens it.",
                f"/battle start system:{self.opened.system.code}",
            )
        return self.opened

    def asker(self, game: str | None = None, *, odds: bool = False) -> AnyAsker:
        """Return the member as the rules see them.

        With no `game`, the command is for this channel's battle, and is refused if there is none.
        A command of one game, or of `ANY_GAME`, can do without a battle.
        """
        opened = self.latest if game else self.opened
        if opened is None or game not in (None, ANY_GAME, opened.system.game):
            return self._outside_a_battle(game or ANY_GAME, odds)
        try:
            self.live()
            if not odds:
                self.as_player()
        except Refusal as why_not:
            # They may still roll with plain numbers, and are told why if they name a unit.
            asker = self._outside_a_battle(opened.system.game, odds)
            if opened.record.live:
                asker.tables, asker.house = opened.tables, opened.rulebook.house
            asker.access, asker.watched = why_not, opened.battle
            return asker
        return Asker(
            opened.tables,
            opened.game,
            self.own_sides,
            self.referee,
            odds_only=odds,
            house=opened.rulebook.house,
            minded=tuple(side for side in self._sides_run if opened.battle.opponent(side)),
        )

    def _outside_a_battle(self, game: str, odds: bool) -> AnyAsker:
        """Return an asker with no game to play, who goes by the server's tables."""
        why_not = no_battle()
        if self.latest and self.latest.record.live:
            why_not = Refusal(f"The battle here is {self.latest.system.title}.", "/battle status")
        if game == ANY_GAME:
            return Asker(None, why_not, odds_only=odds)
        return Asker(
            self.house.tables(game), why_not, odds_only=odds, house=self.house.touches(game)
        )

    async def work_out(self, work: Callable[[], T], *, heavy: bool = False) -> T:
        """Run something that asks the rules, on a thread if it is heavy or the battle crowded."""
        is_crowded = self.latest is not None and len(self.latest.battle.units) > _CROWD
        if heavy or is_crowded:
            return await off_the_loop(work)
        return work()

    async def show(
        self,
        text: str,
        *,
        private: bool = False,
        pictured: bool = False,
        owed_before: Sequence[Decision] | None = None,
    ) -> Reply:
        """Do as `with_prompt` does, without holding up the event loop."""
        return await self.work_out(
            partial(
                self.with_prompt, text, private=private, pictured=pictured, owed_before=owed_before
            )
        )

    def with_prompt(
        self,
        text: str,
        *,
        private: bool = False,
        pictured: bool = False,
        owed_before: Sequence[Decision] | None = None,
        by_hand: bool = False,
    ) -> Reply:
        """Put what comes next under the text. Given `owed_before`, ping whoever is newly up.

        With `by_hand`, a step that is the bot's is put to the players instead.
        """
        opened = self.opened
        board = opened.game.board
        with opened.game.standing_still():
            owed = opened.game.waiting_for()
            ping = [] if owed_before is None else self._players_of(_newly_up(owed_before, owed))
            prompt, rows = next_step(opened, owed, ping, by_hand=by_hand)
        if not owed:
            prompt = lines(*self._secret_styles(), prompt)
        picture = partial(picture_of, board, close=True) if pictured and board.in_use else None
        text = f"{text.rstrip()}\n\n{prompt}"
        return Reply(text, rows, opened.drawn, private, picture=picture, ping=ping)

    def opponent_is_up(self, *, by_hand: bool = False) -> bool:
        """Whether the bot is about to take its go against a player, with no tap to ask for it."""
        game = self.opened.game
        return not (by_hand or plays_both_sides(game)) and bots_decision(game) is not None

    def _secret_styles(self) -> list[str]:
        battle = self.opened.battle
        return [
            secret_style(battle.side(each.colour).team, style_of(each))
            for each in battle.opponents
            if each.level == "veteran" and each.style is None
        ]

    def _players_of(self, sides: Collection[Colour]) -> list[int]:
        """Return those to ping: nobody in a solo game, and never the member who has just acted."""
        seats = self.opened.record.seats
        if not sides or seating.vacant(seats) or self.opponent_is_up():
            return []
        sides = [side for side in sides if not self.opened.battle.opponent(side)]
        players = (seat.person.discord_id for seat in seats if seat.colour in sides)
        return [player for player in players if player != self.origin.person.discord_id]

    def entry(
        self,
        text: str,
        outcomes: Sequence[Outcome] = (),
        throws: Sequence[Throw] = (),
        turn: int | None = None,
    ) -> Entry:
        """Make the battle's next entry, which changes no state unless it is given a snapshot."""
        record = self.opened.record
        record.last_seq += 1
        return Entry(
            seq=record.last_seq,
            author=self.origin.person.name,
            at=self.origin.at,
            command=self.origin.command,
            turn=turn or self.opened.battle.turn,
            throws=list(throws),
            outcomes=to_json(outcomes),
            text=text,
        )

    def note_the_change(self) -> None:
        """Before a change is stored, note whether the battle is live, and set its reminder anew."""
        record, battle = self.opened.record, self.opened.battle
        record.live = battle.result is None
        is_wanted = record.live and battle.reminder
        record.remind_at = self.origin.at + battle.reminder * HOUR if is_wanted else None

    async def commit(
        self,
        entry: Entry,
        *,
        seats: Sequence[tuple[Person, Colour | None]] = (),
        undone: Sequence[int] = (),
        note: Note | None = None,
        sealed: str | None = None,
        also: ExtraWrite | None = None,
        following: Sequence[Written] = (),
    ) -> None:
        """Store the entry. Build the reply first, so that a fault in that changes nothing."""
        record = self.opened.record
        if entry.snapshot or undone or not record.id:
            self.note_the_change()
        record.id = await self.journal.append(
            record,
            entry,
            self.origin,
            seats=seats,
            undone=undone,
            note=note,
            sealed=sealed,
            also=also,
            following=following,
        )
