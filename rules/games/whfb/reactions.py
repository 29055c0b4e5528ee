"""What a charged unit does: it holds, flees, or stands and shoots.

A charger is moved into contact at once, since most targets hold. If its target flees, it is put
back where it began, and makes its charge again from there.
"""

from collections.abc import Iterator
from math import dist

from msgspec import structs

from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection, forbid
from rules.games.whfb import morale, panic, shooting
from rules.games.whfb.contact import enemies_in_contact
from rules.games.whfb.flight import flee
from rules.games.whfb.leadership import dread_of
from rules.games.whfb.pursuit import run_down
from rules.games.whfb.state import Declared, Reaction, Standing, WhfbGame, WhfbUnit, fighter_of
from rules.model.battle import Who
from rules.model.colours import Colour, colour_of
from rules.model.outcome import Outcome
from rules.table.board import pose_of
from rules.table.charging import plan_charge
from rules.table.following import follow
from rules.table.forced import Driven
from rules.table.geometry import Pose, bearing_to
from rules.table.legs import Leg

REACTIONS: tuple[Reaction, ...] = ("hold", "shoot", "flee")


class Reacted(Outcome, frozen=True, tag="whfb.reaction"):
    who: Who
    reaction: Reaction
    why: str = ""  # it was not asked
    on_table: bool = False


class StandingOrdered(Outcome, frozen=True, tag="whfb.standing"):
    units: tuple[Who, ...]
    reaction: Standing


class React(Action, frozen=True, tag="whfb.react"):
    unit: str
    reaction: Reaction

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> Iterator[Action]:
        return (cls(unit.id, each) for unit in charged_units(game) for each in REACTIONS)

    def sides(self, game: WhfbGame) -> tuple[Colour, ...]:
        return (colour_of(self.unit),)

    def lacks_numbers(self, game: WhfbGame) -> list[WhfbUnit]:
        unit = game.battle.unit(self.unit)
        return [] if self.reaction == "hold" else [unit, *_chargers(game, unit)]

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        unit = game.battle.unit(self.unit)
        if not game.battle.charges_at(unit):
            example = f"/whfb react unit:{unit.id} reaction:{self.reaction}"
            yield forbid(f"No charge at {unit.who} is waiting for an answer.", example)
        elif self.reaction == "shoot" and not (unit.missile or unit.missing):
            yield forbid(f"{unit.who} has no missile weapon on its list.", "reaction:hold")
        elif fault := _why_not(game, unit, self.reaction):
            yield Objection(fault)

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        return _react(game, game.battle.unit(self.unit), self.reaction, dice)


class ReactAsUsual(Action, frozen=True, tag="whfb.react-all"):
    """Have each of a side's charged units stand and shoot if it can, and otherwise hold."""

    colour: Colour
    always: bool = False  # whether its units are to do so from now on, unasked

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> list[Action]:
        return [cls(side)]

    def reactions(self, game: WhfbGame) -> list[React]:
        own = (unit for unit in charged_units(game) if unit.colour == self.colour)
        return [React(u.id, "hold" if _why_not(game, u, "shoot") else "shoot") for u in own]

    def sides(self, game: WhfbGame) -> tuple[Colour, ...]:
        return (self.colour,)

    def lacks_numbers(self, game: WhfbGame) -> list[WhfbUnit]:
        return [unit for each in self.reactions(game) for unit in each.lacks_numbers(game)]

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        if not self.reactions(game):
            yield forbid("No charge is waiting for an answer.", "/battle status")

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        outcomes: list[Outcome] = []
        while reactions := self.reactions(game):  # one may settle another's charge
            outcomes += reactions[0].apply(game, dice)
        if self.always:
            unasked = [u.id for u in game.battle.side(self.colour).surviving if u.reaction == "ask"]
            outcomes += OrderReaction(tuple(unasked), "shoot").apply(game, dice)
        return outcomes


class OrderReaction(Action, frozen=True, tag="whfb.standing"):
    """Give units a standing reaction, so that a charge need not wait for their player."""

    in_play = False

    units: tuple[str, ...]
    reaction: Standing

    def sides(self, game: WhfbGame) -> tuple[Colour, ...]:
        return tuple(dict.fromkeys(map(colour_of, self.units)))

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        units = list(map(game.battle.unit, self.units))
        for unit in units:
            unit.reaction = self.reaction
        ordered = StandingOrdered(tuple(unit.who for unit in units), self.reaction)
        return [ordered, *settle(game, dice), *panic.take_tests(game, dice)]


def charged_units(game: WhfbGame) -> list[WhfbUnit]:
    """Return the units that have a charge to answer."""
    return list(map(game.battle.unit, dict.fromkeys(each.target for each in game.battle.charges)))


def choices_of(game: WhfbGame, unit: WhfbUnit) -> list[Reaction]:
    return [reaction for reaction in REACTIONS if not _why_not(game, unit, reaction)]


def settle(game: WhfbGame, dice: TableDice) -> list[Outcome]:
    """Take the tests that fear calls for, and each reaction that needs no player's choice."""
    outcomes: list[Outcome] = []
    for unit in charged_units(game):
        outcomes += _test_its_nerve(game, unit, dice)
        if not game.battle.charges_at(unit):
            continue
        choices = choices_of(game, unit)
        if unit.fleeing:
            outcomes += _react(game, unit, "flee", dice, "it is fleeing already")
        elif choices == ["hold"]:
            outcomes += _react(game, unit, "hold", dice, "it has no other choice")
        elif unit.reaction != "ask" and not unit.missing:
            reaction = unit.reaction if unit.reaction in choices else "hold"
            outcomes += _react(game, unit, reaction, dice, "its standing reaction")
    return outcomes


def _chargers(game: WhfbGame, unit: WhfbUnit) -> list[WhfbUnit]:
    return [game.battle.unit(each.charger) for each in game.battle.charges_at(unit)]


def _why_not(game: WhfbGame, unit: WhfbUnit, reaction: Reaction) -> str:
    """Return why the unit cannot react so, or nothing if it can."""
    if reaction == "hold":
        return ""
    chargers = _chargers(game, unit)
    if any(enemy not in chargers for enemy in enemies_in_contact(game.board, unit)):
        return f"{unit.who} is in combat already, and must hold."
    if unit.is_a_machine:
        return f"{unit.who} is a war machine, and must hold."
    if reaction == "flee":
        return (
            f"{unit.who} is Immune to Psychology, and cannot flee." if unit.has("fearless") else ""
        )
    if not unit.missile:
        return f"{unit.who} has no missile weapon on its list."
    if _charge_to_shoot_at(game, unit) is None:
        return (
            f"{unit.who} cannot shoot: the charge began within half its distance, or not in front."
        )
    return ""


def _charge_to_shoot_at(game: WhfbGame, unit: WhfbUnit) -> Declared | None:
    """Return a charge from its front that began more than half its distance away.

    Unmeasured, any may have begun so far off.
    """
    for charge in game.battle.charges_at(unit):
        reach = game.battle.pace_of(game.battle.unit(charge.charger)) * game.tables.on_table.march
        if _is_from_the_front(game, unit, charge) and (
            charge.start is None or charge.gap > reach / 2
        ):
            return charge
    return None


def _is_from_the_front(game: WhfbGame, unit: WhfbUnit, charge: Declared) -> bool:
    if unit.models == 1:  # which sees all round
        return True
    if charge.start and game.board.holds(unit):
        return game.board.arc(unit, charge.start[:2]) == "front"
    stance = game.battle.unit(charge.charger).contact_with(unit.id)
    return stance is None or stance.facing == "front"


def _test_its_nerve(game: WhfbGame, unit: WhfbUnit, dice: TableDice) -> list[Outcome]:
    """Test a unit that is newly charged by something that it fears, and flee if it must."""
    battle = game.battle
    new = [each for each in battle.charges_at(unit) if not each.faced]
    for charge in new:
        charge.faced = True
    dreads = {dread_of(battle, unit, battle.unit(each.charger)): each.charger for each in new}
    dread = "terror" if "terror" in dreads else "fear"
    if dread not in dreads or unit.fleeing or unit.missing:
        return []
    test = morale.usual_test(
        game.board, unit, dread, f"charged by {battle.unit(dreads[dread]).who}"
    )
    tested = morale.roll_test(fighter_of(unit), test, dice)
    if tested.passed:
        return [tested]
    feared = [each for each in _chargers(game, unit) if dread_of(battle, unit, each)]
    if dread == "terror" or battle.unit_strength(feared) > battle.unit_strength([unit]):
        why = "it is terrified" if dread == "terror" else "it is afraid and outnumbered"
        return [tested, *_react(game, unit, "flee", dice, why)]
    unit.afraid = True
    return [structs.replace(tested, effect="It hits only on 6s this turn.")]


def _react(
    game: WhfbGame, unit: WhfbUnit, reaction: Reaction, dice: TableDice, why: str = ""
) -> list[Outcome]:
    battle, board, charges = game.battle, game.board, game.battle.charges_at(unit)
    shot_at = _charge_to_shoot_at(game, unit) or charges[0]
    battle.charges = [each for each in battle.charges if each.target != unit.id]
    outcomes: list[Outcome] = [Reacted(unit.who, reaction, why, board.holds(unit))]
    if reaction == "shoot":
        charger = battle.unit(shot_at.charger)
        outcomes += shooting.stand_and_shoot(game, unit, charger, shot_at.gap, dice)
        if cause := panic.heavy_losses(game, charger):
            outcomes += panic.take_test(game, charger, cause, dice)
    elif reaction == "flee":
        start = charges[0].start
        bearing = bearing_to(start[:2], pose_of(unit).at) if start and board.holds(unit) else None
        outcomes += flee(fighter_of(unit), game.tables, dice, board, bearing=bearing)
        for charge in charges:
            outcomes += _charge_again(game, charge)
    battle.forget_the_fallen()
    return outcomes


def _charge_again(game: WhfbGame, charge: Declared) -> list[Outcome]:
    """Go after a target that has fled: destroy it if it is still in reach, or else fail."""
    board, unit, target = game.board, *map(game.battle.unit, (charge.charger, charge.target))
    if charge.start is None or not board.holds(unit, target) or unit.fleeing or unit.removed:
        return []
    in_contact, trail = pose_of(unit), unit.trail
    unit.x, unit.y, unit.facing, unit.trail = *charge.start, None
    allowance = structs.replace(board.table_rules.allowance(board, unit), charges_ahead=False)
    chase = None if target.removed else plan_charge(board, unit, target, allowance).march
    if chase:
        chase.commit()
    elif Pose(*charge.start).at != in_contact.at:
        follow(board, unit, [Leg("toward", aim=pose_of(target).at)], overruled=False)
    if board.in_the_way(unit, pose_of(unit)):  # a friend has since taken that ground
        unit.x, unit.y, unit.facing, unit.trail = *in_contact, trail
    unit.halted, end = True, pose_of(unit).at
    caught = run_down(game, unit)
    verb = "charges on" if caught else "fails its charge, which shifts it"
    why = f"that is {dist(charge.start[:2], end):.1f}″ from where it began"
    if not caught:
        why += f", as a failed charge goes only a normal move of {allowance.move:g}″"
    distance = round(dist(in_contact.at, end), 1)
    return [Driven(unit.who, verb, distance, board.table.measure, end, why), *caught]
