"""Declaring a charge: the test that fear calls for, and the record that its target answers."""

from collections.abc import Iterator

from msgspec import Struct

from rules.common.alternating import Facing, out_of_phase
from rules.common.move_rules import MovePermission
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection, forbid
from rules.games.whfb import contact, morale
from rules.games.whfb.flight import flee
from rules.games.whfb.leadership import dread_of
from rules.games.whfb.state import MOVE, Contact, Declared, WhfbGame, WhfbUnit, fighter_of
from rules.model.battle import Who
from rules.model.colours import Colour, colour_of
from rules.model.outcome import Found, Outcome


class ChargeDeclared(Outcome, frozen=True, tag="whfb.charge"):
    who: Who
    target: Who
    facing: Facing


class TypedCharge(Struct, frozen=True):
    unit: str
    target: str
    facing: Facing = "front"


class DeclareCharges(Action, frozen=True, tag="whfb.charges"):
    """Name all of a turn's charges, where there are no positions to show them."""

    charges: tuple[TypedCharge, ...]

    def sides(self, game: WhfbGame) -> tuple[Colour, ...]:
        return tuple(dict.fromkeys(colour_of(each.unit) for each in self.charges))

    def lacks_numbers(self, game: WhfbGame) -> list[WhfbUnit]:
        return [
            game.battle.unit(unit) for each in self.charges for unit in (each.unit, each.target)
        ]

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        battle = game.battle
        if not battle.counts_turns:
            yield forbid("No side's turn is under way.", "/battle next")
        for each in self.charges:
            unit = battle.unit(each.unit)
            if game.board.holds(unit, battle.unit(each.target)):
                example = f"/table move orders:{each.unit} charge {each.target}"
                yield forbid(f"{unit.who} is on the table, where a charge is a move.", example)
            yield from out_of_phase(battle, unit.colour, MOVE)
            is_spent = unit.halted or unit.rallied or unit.declared_a_charge
            if unit.fleeing or is_spent or contact.enemies_in_contact(game.board, unit):
                yield Objection(f"{unit.who} is not free to charge.")

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        battle = game.battle
        outcomes: list[Outcome] = []
        for each in self.charges:
            unit, target = battle.unit(each.unit), battle.unit(each.target)
            permission = dare_to_charge(game, unit, target, dice)
            outcomes += permission.outcomes
            if permission.granted:
                contact.remember(unit, target, Contact(target.id, each.facing))
                battle.charges.append(Declared(unit.id, target.id))
                outcomes.append(ChargeDeclared(unit.who, target.who, each.facing))
        battle.charges_named = True
        return outcomes


def dare_to_charge(
    game: WhfbGame, unit: WhfbUnit, target: WhfbUnit, dice: TableDice | None
) -> MovePermission:
    """Declare the charge, with any test that the target calls for. With no dice it is a preview."""
    unit.declared_a_charge = True
    dread = None if target.fleeing else dread_of(game.battle, unit, target)
    if dread is None:
        return MovePermission()
    test = morale.usual_test(game.board, unit, dread, f"to charge {target.who}")
    if dice is None:
        chance = morale.passing_chances(test).of(True)
        text = f"{dread.capitalize()} test of {unit.who}: {float(chance):.1%} to charge"
        return MovePermission(outcomes=[Found(text)], chance=chance)
    tested = morale.roll_test(fighter_of(unit), test, dice)
    if tested.passed:
        return MovePermission(outcomes=[tested])
    unit.halted = True
    flight = flee(fighter_of(unit), game.tables, dice, game.board) if dread == "terror" else []
    return MovePermission(False, [tested, *flight])
