"""Warhammer on the table."""

from collections.abc import Hashable, Sequence

from rules.common.alternating import AlternatingMoveRules
from rules.common.move_rules import MovePermission
from rules.dice.sources import TableDice
from rules.games.whfb.charges import dare_to_charge
from rules.games.whfb.contact import enemies_in_contact
from rules.games.whfb.shooting import range_of
from rules.games.whfb.state import Declared, WhfbBattle, WhfbGame, WhfbUnit
from rules.games.whfb.tables import Tables
from rules.model.outcome import Outcome
from rules.table import boxes, geometry, sight
from rules.table.board import Base, Board
from rules.table.following import Arrival
from rules.table.geometry import in_ranks
from rules.table.table_rules import CONTACT, MoveAllowance, Reach

_LARGE_FROM = 3  # unit strength


class WhfbTableRules(AlternatingMoveRules[WhfbBattle, WhfbUnit, Tables]):
    marker_names = {"F": "fleeing", "C": "has a character in it"}  # noqa: RUF012

    def base(self, unit: WhfbUnit, tables: Tables) -> Base:
        rules, large = tables.on_table, unit.unit_strength >= _LARGE_FROM
        mounted = unit.move > tables.swift_above_move
        each = rules.horse if mounted else rules.foot
        size = in_ranks(unit.models_on_its_base, unit.files, rules.large if large else each)
        if unit.is_a_machine:
            return Base(size, "guns", "war machine", large)
        if large:
            return Base(size, "monster", "large", large=True)
        if unit.models == 1:
            return Base(size, "leader", "character")
        if mounted:
            return Base(size, "horse", "cavalry")
        return Base(size, "bows", "shooters") if unit.missile else Base(size, "foot", "infantry")

    def own_allowance(
        self, board: Board, unit: WhfbUnit, charging: WhfbUnit | None = None
    ) -> MoveAllowance:
        tables, pace = board.tables, board.battle.pace_of(unit)
        held = no_march = ""
        if unit.fleeing:
            held = "it is fleeing"
        elif enemies_in_contact(board, unit):
            held = "it is in combat"
        elif unit.halted:
            held = "it has had its move"
        elif dice := unit.dice_for("move"):
            held = f"its Move is {dice}: roll that, and give the distance with overrule:True"
        is_slow = unit.rallied or (unit.is_a_machine and not unit.is_drawn)
        fast = 0 if is_slow else pace * tables.on_table.march
        if fast and not held and (enemy := _enemy_too_near_to_march(board, unit)):
            no_march = f"it cannot march from within {tables.no_march_within}″ of {enemy.who}"
        march = 0 if no_march else fast
        return MoveAllowance(
            pace, fast, march, held=held, charges_ahead=unit.models > 1, no_double=no_march
        )

    def own_reach(self, board: Board, unit: WhfbUnit, act: str) -> Reach | None:
        if act != "shoot":
            return CONTACT
        if not (unit.missile or unit.is_a_machine):
            return None
        return Reach(range_of(unit, board.tables), ahead=unit.models > 1)

    def markers(self, battle: WhfbBattle, unit: WhfbUnit) -> str:
        return ("F" if unit.fleeing else "") + ("C" if battle.characters_in(unit) else "")

    def stage(self, battle: WhfbBattle, tables: Tables) -> Hashable:
        """A player who is asked about a charge or a pursuit is shown how things stand."""
        return battle.active, battle.phase, bool(battle.pursuits), bool(battle.charges)

    def before_moving(
        self, game: WhfbGame, dice: TableDice | None, unit: WhfbUnit, charging: WhfbUnit | None
    ) -> MovePermission:
        permission = super().before_moving(game, dice, unit, charging)
        return dare_to_charge(game, unit, charging, dice) if charging else permission

    def fails_its_charge(self, game: WhfbGame, unit: WhfbUnit, target: WhfbUnit) -> bool:
        """A charge fails if it is too far. One that could not have been declared is no order."""
        board, allowance = game.board, self.allowance(game.board, unit, target)
        if allowance.held or not allowance.charge or board.has_moved(unit):
            return False
        is_ahead = board.faces(unit, target) or not allowance.charges_ahead
        is_too_far = board.gap(unit, target) > allowance.charge
        return is_too_far and is_ahead and not sight.blockers(board, unit, target)

    def after_moving(
        self, game: WhfbGame, dice: TableDice | None, unit: WhfbUnit, arrival: Arrival
    ) -> Sequence[Outcome]:
        if not arrival.charged:
            unit.halted |= unit.declared_a_charge
            return ()
        board, target = game.board, game.battle.unit(arrival.charged)
        target.charged_by.append(unit.id)
        if dice is not None:  # a preview asks for no reaction
            start = board.set_out_from(unit)
            gap = boxes.gap(geometry.box(*start, board.base(unit).size), board.box(target))
            game.battle.charges.append(Declared(unit.id, target.id, (*start,), round(gap, 1)))
        return ()


def _enemy_too_near_to_march(board: Board, unit: WhfbUnit) -> WhfbUnit | None:
    """Return an enemy that is not fleeing, and is near where the unit began its move."""
    if board.table_rules.is_deploying(board.battle):
        return None
    limit, base = board.tables.no_march_within, board.base(unit)
    start = geometry.box(*board.set_out_from(unit), base.size)
    since = board.trail(unit).spent + base.radius if board.has_moved(unit) else 0
    for enemy in board.enemies(unit, limit + since):
        if not enemy.fleeing and round(boxes.gap(start, board.box(enemy)), 1) <= limit:
            return enemy
    return None
