"""The rows of a battle's journal, as storage hands them out."""

from msgspec import Struct, field

from rules.dice.sources import KeptThrow, Throw
from rules.model.colours import Colour


class Person(Struct, frozen=True):
    discord_id: int
    name: str


# The author of what the bot does for a side. No Discord account has this id.
THE_OPPONENT = Person(0, "The opponent")
# The command of an entry that nobody asked for by itself. It is undone with the one before it.
AUTOMATIC = "automatic"


class Seat(Struct, frozen=True):
    person: Person
    colour: Colour


class BattleRecord(Struct, kw_only=True):
    """What is stored about a battle besides its state: where it is, its seats and its log.

    `last_seq`, `head` and `step` are numbers of entries: the newest, the one whose snapshot is in
    force, and the one at which the present step of play began.
    """

    id: int = 0
    guild_id: int
    channel_id: int
    number: int  # among its channel's battles
    system: str
    tables_digest: str
    live: bool = True
    last_seq: int = 0
    head: int = 0
    step: int = 0
    # The dice of each undone action, the oldest first.
    kept: list[list[KeptThrow]] = field(default_factory=list)
    snapshot: bytes = b""
    seats: list[Seat] = field(default_factory=list)
    updated_at: int = 0
    stepped_at: int = 0
    undoable: bool = False  # whether the entry at `head` can be undone
    remind_at: int | None = None
    nudged_at: int = 0
    campaign_id: int | None = None
    fixture_number: int | None = None  # among its campaign's battles
    fixture_round: int | None = None


class Origin(Struct, frozen=True):
    """Who asked for an entry, and how."""

    person: Person
    interaction_id: int | None  # None where one interaction writes to several battles
    command: str
    at: int
    tap: str | None = None


class Note(Struct, frozen=True):
    text: str
    photo: bytes | None = None


class Entry(Struct, kw_only=True):
    """One entry in a battle's log. Its `snapshot`, if it has one, is the battle just after it."""

    seq: int
    author: str
    at: int
    command: str
    turn: int
    throws: list[Throw]
    outcomes: bytes  # JSON
    text: str
    action: bytes | None = None  # JSON; None for a note, a seat, an undo or an older entry
    snapshot: bytes | None = None
    previous: int | None = None
    undone_by: int | None = None
    note: str | None = None
    has_photo: bool = False
