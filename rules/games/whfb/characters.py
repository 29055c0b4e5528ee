"""Characters joining and leaving units. One that has joined has no base of its own on the table."""

from collections.abc import Iterator

from rules.common.alternating import out_of_phase
from rules.common.deploying import Placed
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection, forbid
from rules.games.whfb.contact import enemies_in_contact, remember
from rules.games.whfb.state import MOVE, WhfbBattle, WhfbGame, WhfbUnit
from rules.model.battle import Who
from rules.model.colours import Colour, colour_of
from rules.model.outcome import Caution, Outcome
from rules.table.board import Board, pose_of
from rules.table.geometry import Pose

_STEP = 0.5  # inches between the places where a character tries to stand
_MOST_STEPS = 24
_WIDEST_CHARACTER = 1.7  # inches


class Joined(Outcome, frozen=True, tag="whfb.joined"):
    character: Who
    unit: Who
    joins: bool  # or leaves


class Join(Action, frozen=True, tag="whfb.join"):
    """Have each character join the unit paired with it or, paired with none, leave its own."""

    in_play = False  # it may be part of deploying
    shows = "table"

    pairs: tuple[tuple[str, str], ...]

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> Iterator[Action]:
        if (game.battle.active, game.battle.phase) == (side, MOVE):
            yield from conceivable_joins(game, side)

    def sides(self, game: WhfbGame) -> tuple[Colour, ...]:
        return tuple(dict.fromkeys(colour_of(character) for character, _ in self.pairs))

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        battle = game.battle
        for character_id, unit_id in self.pairs:
            character = battle.unit(character_id)
            yield from _hard_objections(game, character, battle.unit(unit_id) if unit_id else None)
            unit = battle.unit(unit_id or character.joined)
            for each in (character, unit):
                if each.fleeing or enemies_in_contact(game.board, each):
                    yield Objection(f"{each.who} is {'fleeing' if each.fleeing else 'in combat'}.")
            if battle.counts_turns:
                yield from out_of_phase(battle, character.colour, MOVE)
                yield from _objections_to_the_move(game.board, character, unit)

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        battle = game.battle
        outcomes: list[Outcome] = []
        for character_id, unit_id in self.pairs:
            character = battle.unit(character_id)
            unit = battle.unit(unit_id or character.joined)
            outcomes.append(Joined(character.who, unit.who, joins=bool(unit_id)))
            if not unit_id:
                outcomes += step_out(game.board, character, unit)
                continue
            character.removed, character.away, character.joined = True, "joined", unit.id
            character.x = character.y = character.facing = character.trail = None
            character.halted, character.fleeing = battle.counts_turns, False
        battle.forget_the_fallen()
        return outcomes


def conceivable_joins(game: WhfbGame, side: Colour) -> Iterator[Join]:
    """Yield each way for one of the side's characters to join or leave, whether legal or not."""
    own = game.battle.side(side)
    for character in (each for each in own.units if each.is_a_character):
        if character.joined:
            yield Join(((character.id, ""),))
        elif not character.removed:
            yield from (Join(((character.id, u.id),)) for u in own.standing if u.models > 1)


def _hard_objections(
    game: WhfbGame, character: WhfbUnit, unit: WhfbUnit | None
) -> Iterator[Objection]:
    if unit is None and not character.joined:
        yield forbid(f"{character.who} is in no unit.", f"/whfb join character:{character.id}")
    elif unit is None:
        return
    elif not character.is_a_character or character.lost:
        yield forbid(f"{character.who} is no character: only a single model joins.", "/army show")
    elif character.joined:
        cause = f"{character.who} is with {game.battle.unit(character.joined).who}."
        yield forbid(cause, f"/whfb leave character:{character.id}")
    elif unit.colour != character.colour or unit.models == 1 or unit.removed:
        yield forbid(f"{unit.who} is no regiment of its side.", "/army show")


def _objections_to_the_move(
    board: Board, character: WhfbUnit, unit: WhfbUnit
) -> Iterator[Objection]:
    """Joining or leaving is a part of the character's move, so it must have one left."""
    if character.halted or character.hold:
        yield Objection(f"{character.who} has no move left this turn.")
    elif character.joined and board.holds(unit) and board.has_moved(unit):
        yield Objection(f"{character.who} has moved with {unit.who} this turn.")
    elif board.holds(character, unit):
        allowance, gap = board.table_rules.allowance(board, character), board.gap(character, unit)
        left = max(0, max(allowance.move, allowance.double) - board.trail(character).spent)
        if gap > left:
            cause = f"{unit.who} is {gap:g}″ from {character.who}, which can go {left:.3g}″."
            yield Objection(cause)


def step_out(board: Board, character: WhfbUnit, unit: WhfbUnit) -> list[Outcome]:
    """Set the character down by itself: beside the unit, or in its place if it is gone."""
    character.removed, character.away, character.joined = False, None, ""
    character.fleeing = unit.fleeing
    if unit.removed:  # it fights on in the unit's place
        character.declared_a_charge = unit.declared_a_charge
        character.has_fought_before = unit.has_fought_before
        for stance in unit.contacts:
            remember(character, board.battle.unit(stance.enemy), stance)
    if not board.holds(unit):
        return []
    for pose in _places_round(board, character, unit):
        character.x, character.y, character.facing = pose
        would_touch = not unit.removed and board.enemies(character, 0)
        if not (would_touch or board.in_the_way(character, pose)):
            return [Placed(character.who, pose)]
    character.x = character.y = character.facing = None
    return [Caution(f"I find no room for {character.who}. /table place puts it down.")]


def _places_round(board: Board, character: WhfbUnit, unit: WhfbUnit) -> Iterator[Pose]:
    """Yield places along the line of the unit's front rank, outward, and then behind it."""
    pose, (_, depth), (_, own_depth) = (
        pose_of(unit),
        board.base(unit).size,
        board.base(character).size,
    )
    in_front = (depth - own_depth) / 2
    steps = sorted(range(-_MOST_STEPS, _MOST_STEPS + 1), key=abs)
    for ahead in (in_front - row * own_depth for row in range(_MOST_STEPS)):
        for step in steps:
            x, y = pose.to_table(step * _STEP, ahead)
            yield Pose(round(x, 3), round(y, 3), pose.facing)


def leave_behind(battle: WhfbBattle, unit: WhfbUnit) -> None:
    """Stand the unit's characters side by side where it stood, when a correction wipes it out."""
    characters = battle.characters_in(unit)
    for number, character in enumerate(characters):
        character.removed, character.away, character.joined = False, None, ""
        if unit.x is not None:
            aside = (number - (len(characters) - 1) / 2) * _WIDEST_CHARACTER
            (character.x, character.y), character.facing = (
                pose_of(unit).to_table(aside, 0),
                unit.facing,
            )
