"""What a campaign remembers. `Settings` is stored packed, so its fields need defaults."""

from typing import Literal

from msgspec import Struct, field

from rules.engine.records import Person
from rules.model.colours import Colour
from rules.model.refusal import Refusal
from rules.model.scenario import Scenario
from rules.model.words import fold, quoted

MAX_PLAYERS, MAX_PLACES, MAX_CAMPAIGNS = 64, 100, 25


LineKind = Literal[
    "founded", "note", "orders", "replaced", "round", "taken back", "deadline", "honour"
]
Awaited = Literal["orders", "battles"]


class Place(Struct):
    name: str
    region: str  # empty only if it has a scenario
    keeps_terrain: bool = False
    scenario: Scenario | None = None  # a copy, so that it outlasts its author's own
    neighbours: list[str] = field(default_factory=list)  # by name, and each lists it too
    # Whom a GM gave it to: a faction, or a member who has none. Battles may have taken it since.
    given_to: str | int = ""
    given_after: list[int] = field(default_factory=list)  # the battles that had finished by then

    @property
    def setting(self) -> str:
        """What its battles are laid out from."""
        return self.scenario.name if self.scenario else self.region


class Pairing(Struct):
    """Two members, by their ids, who are to fight a battle."""

    red: int
    blue: int
    place: str = ""


class Deadline(Struct):
    at: int
    awaits: Awaited
    set_by: int  # a member's id
    remind_at: int | None = None  # None once the reminder has gone, or if there is none
    has_passed: bool = False

    @property
    def alarm_at(self) -> int | None:
        """When it next needs attention."""
        return None if self.has_passed else self.remind_at or self.at


class RoundBegun(Struct):
    """What pairing a round changed, so that it can be taken back."""

    number: int
    bye: int | None  # a member's id
    orders_after: int  # as the settings had it
    battles: list[int] = field(default_factory=list)  # the numbers of those that it has opened


class Honour(Struct):
    unit: str  # the key of its `Service`
    text: str


class Settings(Struct, kw_only=True):
    name: str
    system: str
    channel: int  # where its threads are opened
    news: int
    gm_role: int | None = None
    points: int = 0
    win: int = 3
    draw: int = 1
    loss: int = 0
    bye: int = 0
    conquest: bool = False  # whether a battle's winner takes its place
    carry_over: bool = False
    reminder: int = 0
    options: dict[str, str] = field(default_factory=dict)  # of each battle, as they were typed
    places: list[Place] = field(default_factory=list)
    round: int = 0
    unopened: list[Pairing] = field(default_factory=list)  # of this round
    rounds: list[RoundBegun] = field(default_factory=list)
    round_changes: int = 0  # pairings and takings back, by which a round's buttons go stale
    deadline: Deadline | None = None
    orders_after: int = 0  # the id of the last letter that belongs to an earlier set of orders
    honours: list[Honour] = field(default_factory=list)

    @property
    def this_round(self) -> RoundBegun | None:
        """The record of the present round. One that the first release paired has none."""
        return next((each for each in self.rounds if each.number == self.round), None)


class Member(Struct, kw_only=True):
    id: int = 0  # the stored person's, which outlives a change of name
    person: Person
    gm: bool = False
    playing: bool = False
    faction: str = ""
    byes: int = 0
    sealed: str | None = None

    @property
    def name(self) -> str:
        return self.person.name


class Succession(Struct):
    """One member's taking of another's place, with the battles up to this number."""

    leaver: int
    heir: int
    last_battle: int


class Fixture(Struct, kw_only=True):
    """One of the campaign's battles."""

    battle_id: int = 0
    number: int
    round: int
    place: str
    red: int
    blue: int
    red_faction: str = ""
    blue_faction: str = ""
    announced: str = ""
    seed: int = 0  # of its recovery rolls

    def player(self, colour: Colour) -> int:
        return self.red if colour == "red" else self.blue

    def faction(self, colour: Colour) -> str:
        return self.red_faction if colour == "red" else self.blue_faction


class Letter(Struct, kw_only=True):
    """Orders that a player sent to the GMs, or a GM's whisper to a player."""

    id: int = 0
    player: int  # both are members' ids
    gm: int | None = None  # None for orders
    at: int
    round: int
    text: str


class Line(Struct, kw_only=True):
    """One line of the campaign's chronicle."""

    id: int = 0
    person: Person
    other: Person | None = None
    at: int
    round: int
    kind: LineKind
    text: str = ""


class Campaign(Struct, kw_only=True):
    id: int = 0
    guild_id: int
    settings: Settings
    members: list[Member] = field(default_factory=list)
    successions: list[Succession] = field(default_factory=list)  # the oldest first

    @property
    def players(self) -> list[Member]:
        return [member for member in self.members if member.playing]

    def member(self, discord_id: int) -> Member | None:
        return next((m for m in self.members if m.person.discord_id == discord_id), None)

    def by_id(self, member_id: int) -> Member:
        return next(member for member in self.members if member.id == member_id)

    def heir_of(self, fixture: Fixture, colour: Colour) -> Member:
        """Return whoever now has the place of the player who fought on this side."""
        member_id = fixture.player(colour)
        for each in self.successions:
            if each.leaver == member_id and fixture.number <= each.last_battle:
                member_id = each.heir
        return self.by_id(member_id)

    def enrol(self, person: Person) -> Member:
        """Return the person's membership, adding one if need be, with their name up to date."""
        member = self.member(person.discord_id)
        if member is None:
            member = Member(person=person)
            self.members.append(member)
        member.person = person
        return member

    def find_place(self, typed: str) -> Place:
        places = self.settings.places
        found = [place for place in places if fold(place.name) == fold(typed)]
        found = found or [place for place in places if fold(typed) in fold(place.name)]
        if len(found) == 1:
            return found[0]
        cause = "could be any of these." if found else "is not a place of this campaign."
        example = "/campaign place name:Stoke Field region:plains"
        raise Refusal(f"{quoted(typed)} {cause}", example, [p.name for p in found or places])
