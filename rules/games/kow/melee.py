"""The melee phase, in which each unit that charged strikes once."""

from collections.abc import Iterator

from msgspec import structs

from rules.common.alternating import out_of_phase
from rules.dice.answers import Odds
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection
from rules.games.kow import charges
from rules.games.kow.attack_modifiers import Circumstances
from rules.games.kow.attacks import UnitAttack
from rules.games.kow.state import Charge, KowGame, KowUnit
from rules.model.colours import Colour, enemy_of
from rules.model.outcome import Found, Outcome
from rules.table import sight
from rules.table.table_rules import CONTACT


class Strike(UnitAttack, frozen=True, tag="kow.strike"):
    """Fight a charge. With no positions, this is also how the bot learns of the charge."""

    act = "melee"

    @classmethod
    def candidates(cls, game: KowGame, side: Colour) -> Iterator[Action]:
        if (game.battle.active, game.battle.phase) == (side, "melee"):
            yield from _possible_strikes(game)

    def objections(self, game: KowGame) -> Iterator[Objection]:
        yield from super().objections(game)
        for side in self.sides(game):
            yield from out_of_phase(game.battle, side, "melee")
        unit, target = self.units(game)
        if unit is None:
            return
        counter = self.how.counter_charge or unit.was_charged_by(target)
        yield from _objections_to_charger(unit, counter_charge=counter)
        if target and game.board.holds(unit, target):
            if not unit.charge:
                yield Objection(f"{unit.who} has not charged this turn.")
            elif (charged := charges.opponent_of(game, unit)) and charged is not target:
                yield Objection(f"{unit.who} charged {charged.who}, and strikes only that unit.")

    def view(self, game: KowGame) -> sight.View | None:
        view, (unit, target) = super().view(game), self.units(game)
        if view and unit and target:
            side = charges.side_struck(unit, target, view.arc_of_target)
            return structs.replace(view, arc_of_target=side)
        return view

    def circumstances(self, game: KowGame) -> tuple[Circumstances, list[Outcome]]:
        (unit, target), view = self.units(game), self.view(game)
        counter = unit is not None and unit.was_charged_by(target)
        if unit is None or view is None:
            return Circumstances(counter_charge=counter), []
        charge = unit.charge
        if charge is None or charge.target != self.target:
            seen = Circumstances(facing=view.arc_of_target, counter_charge=counter)
            return seen, [sight.measured(view, CONTACT)]
        text = f"{'Counter-charged' if charge.counter else 'Charged'} its {charge.facing}"
        if charge.hindered:
            text += ", over difficult ground"
        known = Circumstances(
            facing=charge.facing, hindered=charge.hindered, counter_charge=charge.counter
        )
        return known, [Found(text)]

    def apply(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        (unit, target), view = self.units(game), self.view(game)
        before: list[Outcome] = []
        if unit and (face := self._halts_on(game)):
            before.append(charges.roll_for_courage(unit, face, dice))
            if unit.baulked:
                return before
        attacked, after = self.roll(game, dice)
        if unit:
            unit.fought = True
        if target and attacked.struck.damage.successes:
            game.battle.suffer(target, "disordered")
        if unit and target:
            target.charged_by = sorted({*target.charged_by, unit.id})
            if view and not (unit.charge and unit.charge.target == target.id):
                unit.charge = Charge(target.id, view.arc_of_target, hindered=False, counter=False)
            if view and attacked.fall_back:
                after.append(charges.fall_back(game, unit, target))
        return [*before, attacked, *after]

    def odds(self, game: KowGame) -> list[Outcome]:
        if not (face := self._halts_on(game)):
            return super().odds(game)
        chance = charges.chance_to_charge(face)
        first = Odds("First, whether it will", (("Charges", chance), ("Halts", 1 - chance)))
        return [first, *super().odds(game)]

    def _halts_on(self, game: KowGame) -> int:
        """Return the face on which it halts instead. On the table, its move has rolled for that."""
        unit, target = self.units(game)
        if unit is None or unit.surged or game.board.holds(unit):
            return 0
        return charges.halts_on(game, unit, target, self.how.or_else(self.circumstances(game)[0]))


def unfought_charges(game: KowGame) -> list[Strike]:
    """Return a strike for each charge on the table that the active side has yet to fight."""
    return [
        Strike(unit.id, target.id)
        for unit in _fighters(game)
        if unit.charge and (target := charges.opponent_of(game, unit))
    ]


def has_strikes(game: KowGame) -> bool:
    """Whether the active side has, or for all the bot knows may have, a charge to fight."""
    return any(_possible_strikes(game))


def _possible_strikes(game: KowGame) -> Iterator[Strike]:
    """Yield the charges on the table, then any that a unit with no position might have made."""
    yield from unfought_charges(game)
    board, enemies = game.board, game.battle.side(enemy_of(game.battle.active)).standing
    off_the_table = [enemy for enemy in enemies if not board.holds(enemy)]
    for unit in _fighters(game):
        targets = off_the_table if board.holds(unit) else enemies
        if not any(_objections_to_charger(unit, counter_charge=False)):
            yield from (Strike(unit.id, enemy.id) for enemy in targets)
        elif unit.charged_by and not any(_objections_to_charger(unit, counter_charge=True)):
            yield from (Strike(unit.id, e.id) for e in targets if unit.was_charged_by(e))


def _fighters(game: KowGame) -> Iterator[KowUnit]:
    for unit in game.battle.side(game.battle.active).standing:
        if unit.may_have("melee") and unit.has_attacks and not unit.fought:
            yield unit


def _objections_to_charger(unit: KowUnit, *, counter_charge: bool) -> Iterator[Objection]:
    if unit.fought:
        yield Objection(f"{unit.who} has already fought this turn.")
    if unit.surged:  # which is no order of its own
        return
    may_charge = charges.may_charge_while_wavering(unit, counter_charge=counter_charge)
    if unit.wavering and not may_charge:
        yield Objection(f"{unit.who} is wavering, and cannot charge.")
    if unit.shot:
        yield Objection(f"{unit.who} has shot this turn, so it cannot have charged.")
    yield from charges.objections_from_its_order(unit, counter_charge=counter_charge)
