"""Who may charge, and what a charge leaves on the table: contact, and falling back from it."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import structs

from rules.common.alternating import Facing
from rules.dice.odds import chances_of
from rules.dice.sources import Dice
from rules.engine.action import Objection
from rules.games.kow.attack_modifiers import Circumstances, Situation
from rules.games.kow.special_rules import Traits
from rules.games.kow.state import Charge, KowGame, KowUnit
from rules.model.battle import Who
from rules.model.outcome import Found, Outcome
from rules.table import forced, slow_ground
from rules.table.aligning import align
from rules.table.board import pose_of
from rules.table.charging import bearing_of_nearest
from rules.table.following import Arrival


class Baulked(Outcome, frozen=True, tag="kow.baulked"):
    """A Yellow-Bellied unit rolled to see whether it would charge."""

    who: Who
    face: int
    halts_on: int
    halted: bool
    chance: Fraction


def halts_on(game: KowGame, unit: KowUnit, target: KowUnit | None, how: Circumstances) -> int:
    """Return the highest face on which this charge becomes a halt, or 0 if it takes no roll."""
    theirs = target.traits if target else Traits()
    facts = Situation("melee", how, unit.traits, theirs, game.tables).facts
    return unit.traits.highest("baulks on", game.tables, facts)


def chance_to_charge(highest_face: int) -> Fraction:
    return chances_of(lambda dice: _roll_to_halt(highest_face, dice)[1]).of(False)


def roll_for_courage(unit: KowUnit, highest_face: int, dice: Dice) -> Baulked:
    """Roll for whether the charge becomes a halt, and note that on the unit."""
    face, unit.baulked = _roll_to_halt(highest_face, dice.of(unit.id))
    chance = chance_to_charge(highest_face)
    return Baulked(
        unit.who, face, highest_face, unit.baulked, 1 - chance if unit.baulked else chance
    )


def _roll_to_halt(highest_face: int, dice: Dice) -> tuple[int, bool]:
    (face,) = dice.roll("kow.yellow-bellied")
    return face, face <= highest_face


def may_charge_while_wavering(unit: KowUnit, *, counter_charge: bool) -> bool:
    return unit.traits.has("charges while wavering", ["a counter-charge"] if counter_charge else [])


def arrive(game: KowGame, unit: KowUnit, arrival: Arrival) -> list[Outcome]:
    """Record the charge of a unit that has made contact. By the book's rules it then aligns."""
    board, target = game.board, game.battle.unit(arrival.charged)
    counter = unit.was_charged_by(target)
    facing = side_struck(unit, target, board.arc(target, arrival.start))
    hindered = arrival.hindered and not (counter or unit.traits.has("never hindered"))
    unit.charge = Charge(target.id, facing, hindered, counter)
    text = f"On its {facing}"
    if hindered:
        text += ", hindered"
    if counter:
        text += ", a counter-charge"
    if game.battle.contact == "book":
        return [Found(text), *filter(None, [align(board, unit, target, facing, arrival.start)])]
    return [Found(text)]


def surge(game: KowGame, unit: KowUnit, inches: int) -> list[Outcome]:
    """Move the unit straight ahead. If it touches an enemy, it has charged."""
    board, start = game.board, pose_of(unit)
    driven = forced.drive(board, unit, "surges", start.facing, inches, closing=True)
    touched = board.enemies(unit, 0)
    if not touched:
        return [driven]
    allowance = board.table_rules.allowance(board, unit)
    rough = slow_ground.stretches(board, unit, allowance, start, start.facing, driven.distance)
    arrival = Arrival(start.at, touched[0].id, hindered=bool(rough))
    contact = structs.replace(driven, stopped=f"that is a charge on {touched[0].who}")
    return [contact, *arrive(game, unit, arrival)]


def objections_from_its_order(unit: KowUnit, *, counter_charge: bool) -> Iterator[Objection]:
    """Yield an objection if a roll for its order has left the unit unable to move or charge."""
    if unit.baulked:
        yield Objection(f"{unit.who} would not charge, and has halted.")
    elif unit.order == "Blunder":
        yield Objection(f"{unit.who} has blundered, and that was its move.")
    elif unit.order == "Fails" and not counter_charge:
        yield Objection(f"{unit.who} failed its command test, so it may only counter-charge.")


def opponent_of(game: KowGame, unit: KowUnit) -> KowUnit | None:
    """Return the enemy that the unit charged if they still touch, or else any that it touches."""
    touched: list[KowUnit] = game.board.enemies(unit, 0) if game.board.holds(unit) else []
    charged = [enemy for enemy in touched if unit.charge and enemy.id == unit.charge.target]
    return next(iter(charged + touched), None)


def side_struck(unit: KowUnit, target: KowUnit, side: Facing) -> Facing:
    """Return the side that a charge from `side` strikes. A counter-charge meets the front.

    A charger stops at the angle that it came in by, which must not offer its own flank.
    """
    return "front" if unit.was_charged_by(target) else side


def chargers_of(game: KowGame, target: KowUnit) -> list[KowUnit]:
    """Return the units that charged the target and still touch it."""
    touching = game.board.enemies(target, 0) if game.board.holds(target) else []
    return [unit for unit in touching if unit.charge and unit.charge.target == target.id]


def fall_back(game: KowGame, unit: KowUnit, target: KowUnit) -> Outcome:
    """Move a charger back from the target that it failed to rout."""
    board = game.board
    toward = unit.facing if board.faces(unit, target) else bearing_of_nearest(board, unit, target)
    return forced.drive(board, unit, "falls back", (toward or 0) + 180, game.tables.fall_back)
