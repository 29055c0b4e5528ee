"""Firing a cannon or a stone thrower, which rolls no dice to hit."""

from collections.abc import Iterator
from math import ceil, dist
from typing import Literal

from msgspec import Struct

from rules.dice.amounts import Amount
from rules.dice.answers import Odds
from rules.dice.odds import chances_of
from rules.dice.pools import Rolled, roll_pool
from rules.dice.sources import MISFIRE, Dice, Faces, TableDice
from rules.engine.action import Objection, forbid
from rules.games.whfb import attack, ballistics, casualties
from rules.games.whfb.ballistics import Block, Flight, Hits
from rules.games.whfb.state import WhfbGame, WhfbUnit
from rules.model.battle import Who
from rules.model.outcome import AttackMade, Outcome, attack_between
from rules.table.board import pose_of
from rules.table.geometry import Pose, bearing_to

Mishap = Literal["destroyed", "jammed", "no shot"]
_ANY_DISTANCE = 24  # inches, for a shot with no positions and no guess, in which it changes nothing


class Aim(Struct, frozen=True, omit_defaults=True):
    guess: float | None = None  # None for the bot's own
    distance: float | None = None  # to the target's front, where there are no positions


class Fired(Outcome, frozen=True, tag="whfb.fired"):
    who: Who
    target: Who
    is_a_cannon: bool
    guess: float | None  # None where there is no distance to guess
    artillery: int
    second: int  # as `Flight` has it
    hits: int  # on any unit
    misfire: int = 0  # the D6 that follows one
    mishap: Mishap | None = None

    def attacks_made(self) -> list[AttackMade]:
        return [] if self.mishap else attack_between(self.who, self.target, is_a_shot=True)


class Smashed(Outcome, frozen=True, tag="whfb.smashed"):
    """The hits of a war machine's shot on one unit."""

    target: Who
    hits: int
    central: bool  # whether it is the hit at the centre of a stone
    rolled: tuple[Rolled, ...]
    each_wound: Amount | None  # where a wound on this target may be worth more than one
    wound_faces: Faces
    wounds: int
    slain: int
    models_left: int


def objections(game: WhfbGame, unit: WhfbUnit, target: WhfbUnit, aim: Aim) -> Iterator[Objection]:
    if target.joined:
        host = game.battle.unit(target.joined)
        yield forbid(f"{target.who} is inside {host.who}, so aim at that.", f"target:{host.id}")
    if aim.guess is not None and aim.distance is None and not game.board.holds(unit, target):
        cause = "With no positions, a guess needs the true distance to the target's front."
        yield forbid(cause, f"guess:{aim.guess:g} distance:{aim.guess + 6:g}")


def fire(
    game: WhfbGame, unit: WhfbUnit, target: WhfbUnit, aim: Aim, dice: TableDice
) -> list[Outcome]:
    """Fire at the target. On the table, the shot hits any other unit that it comes down on."""
    board, own_dice, is_a_cannon = game.board, dice.of(unit.id), unit.has("fires a ball")
    gun, guess, block = _laid(game, unit, target, aim)
    flight = _flight(unit, gun, guess, own_dice)
    blocks = [(target, block)]
    if board.holds(unit, target):
        others = (each for each in board.units if each is not unit and each is not target)
        blocks += (
            (each, _block_of(game, each, pose_of(each))) for each in others if not each.missing
        )
    template = game.tables.artillery.template
    struck = [(each, ballistics.hits_on(its_block, flight, template)) for each, its_block in blocks]
    face, mishap = _misfire(game, unit, own_dice) if flight.artillery == MISFIRE else (0, None)
    is_measured = board.holds(unit, target) or aim.distance is not None
    fired = Fired(
        unit.who,
        target.who,
        is_a_cannon,
        guess if is_measured else None,
        flight.artillery,
        flight.second,
        sum(sum(hits) for _, hits in struck),
        face,
        mishap,
    )
    return [fired, *(o for each, hits in struck for o in _smash(game, unit, each, hits, own_dice))]


def odds(game: WhfbGame, unit: WhfbUnit, target: WhfbUnit, aim: Aim) -> list[Outcome]:
    gun, guess, block = _laid(game, unit, target, aim)

    def verdict(dice: Dice) -> str:
        flight = _flight(unit, gun, guess, dice)
        if flight.artillery == MISFIRE:
            return "Misfire"
        hits = ballistics.hits_on(block, flight, game.tables.artillery.template)
        return "Hits" if any(hits) else "Misses"

    chances = chances_of(verdict)
    rows = tuple((each, chances.of(each)) for each in ("Hits", "Misses", "Misfire"))
    return [Odds(f"{unit.who} at {target.who}", rows)]


def _flight(unit: WhfbUnit, gun: Pose, guess: float, dice: Dice) -> Flight:
    shoot = ballistics.fire_a_ball if unit.has("fires a ball") else ballistics.lob_a_stone
    return shoot(gun, guess, dice)


def _laid(game: WhfbGame, unit: WhfbUnit, target: WhfbUnit, aim: Aim) -> tuple[Pose, float, Block]:
    """Return the gun facing its target, its guess, and the target's models.

    With no positions, the target is taken to stand square on.
    """
    _, depth = game.board.base(target).size
    if game.board.holds(unit, target):
        theirs, at = pose_of(target), pose_of(unit).at
        gun = Pose(*at, bearing_to(at, theirs.at))
        gun = gun.shifted(gun.facing, game.board.base(unit).size[1] / 2)  # to its muzzle
    else:
        gun, theirs = Pose(0, 0, 0), Pose(0, (aim.distance or _ANY_DISTANCE) + depth / 2, 180)
    short = game.tables.artillery.cannon_aims_short if unit.has("fires a ball") else 0
    guess = round(max(0, dist(gun.at, theirs.at) - short), 1) if aim.guess is None else aim.guess
    return gun, guess, _block_of(game, target, theirs)


def _block_of(game: WhfbGame, unit: WhfbUnit, pose: Pose) -> Block:
    files = min(unit.files, unit.models_on_its_base)
    ranks = ceil(unit.models_on_its_base / files)
    return Block(pose, game.board.base(unit).size, files, ranks, unit.models_left)


def _misfire(game: WhfbGame, unit: WhfbUnit, dice: Dice) -> tuple[int, Mishap]:
    (face,) = dice.roll("whfb.misfire")
    if face <= game.tables.artillery.destroyed_on:
        casualties.destroy(game.board, unit)
        return face, "destroyed"
    if face <= game.tables.artillery.jammed_on:
        unit.jammed_until = game.battle.turn + 1
        return face, "jammed"
    return face, "no shot"


def _smash(
    game: WhfbGame, unit: WhfbUnit, target: WhfbUnit, hits: Hits, dice: Dice
) -> list[Outcome]:
    """Roll to wound for the hits on one unit, which has no armour save against them."""
    figures = game.tables.artillery
    listed = next((held.value for held in unit.traits.making("wounds for each wound")), None)
    if unit.has("fires a ball"):
        ball = unit.missile or figures.cannon_strength
        blows = [(hits.plain, ball, listed or Amount(1, figures.cannon_wound_die), False)]
    else:
        stone = unit.missile or figures.stone_strength
        centre = min(10, stone * figures.centre_multiplier)
        heavy = listed or Amount(1, figures.centre_wound_die)
        blows = [(hits.central, centre, heavy, True), (hits.plain, stone, Amount(plus=1), False)]
    outcomes: list[Outcome] = []
    for count, strength, each_wound, is_central in blows:
        if not count or target.removed:
            continue
        steps = attack.to_wound_and_save(strength, target.toughness, None, target.ward, game.tables)
        rolled = roll_pool("whfb", count, steps, dice)
        counts_for_more = target.wounds > 1 and each_wound.most > 1
        faces, wounds = (
            _multiplied(rolled[-1].left, each_wound, target, dice)
            if counts_for_more
            else ((), rolled[-1].left)
        )
        before, after = target.models_left, casualties.wound(game.board, target, wounds)
        left, shown = target.models_left, each_wound if counts_for_more else None
        smashed = Smashed(
            target.who, count, is_central, rolled, shown, faces, wounds, before - left, left
        )
        outcomes += [smashed, *after]
    return outcomes


def _multiplied(count: int, each_wound: Amount, target: WhfbUnit, dice: Dice) -> tuple[Faces, int]:
    """Roll what each wound is worth, which is no more than one model has."""
    rolls = [each_wound.roll("whfb.wounds", dice) for _ in range(count)]
    faces = tuple(face for its_faces, _ in rolls for face in its_faces)
    return faces, sum(min(total, target.wounds) for _, total in rolls)
