"""Who is fighting whom, and whose turn it is to strike.

With positions the table says who is in contact. Without them, a blow is what tells the bot.
"""

from itertools import takewhile

from rules.games.whfb.state import Contact, WhfbBattle, WhfbUnit
from rules.table.board import Board

Combat = list[WhfbUnit]  # the units of both sides that share one result


def enemies_in_contact(board: Board, unit: WhfbUnit) -> list[WhfbUnit]:
    """Return the enemies that the unit is fighting."""
    if unit.fleeing or unit.removed:  # as no enemy is fighting it
        return []
    battle: WhfbBattle = board.battle
    touching = board.enemies(unit, 0) if board.holds(unit) else []
    known = [contact.enemy for contact in unit.contacts] + _exchanged_blows_with(battle, unit)
    remembered = map(battle.unit, dict.fromkeys(known))
    enemies = touching + [enemy for enemy in remembered if not board.holds(unit, enemy)]
    return [enemy for enemy in enemies if not (enemy.removed or enemy.fleeing)]


def remember(unit: WhfbUnit, enemy: WhfbUnit, stance: Contact) -> None:
    """Note that two units with no positions are in contact."""
    unit.contacts = [stance, *(each for each in unit.contacts if each.enemy != enemy.id)]
    if not enemy.contact_with(unit.id):
        enemy.contacts.append(Contact(unit.id))


def targets(board: Board, unit: WhfbUnit) -> list[WhfbUnit]:
    """Return the enemies that the unit is fighting, with any to its front first."""

    def is_to_one_side(enemy: WhfbUnit) -> bool:
        return board.holds(unit, enemy) and board.side_touched(unit, enemy) != "front"

    enemies = enemies_in_contact(board, unit)
    return sorted(enemies, key=is_to_one_side) if len(enemies) > 1 else enemies


def opponents(board: Board, unit: WhfbUnit) -> list[str]:
    """Return the ids of the enemies that it touches, or has struck or been struck by."""
    touching = [enemy.id for enemy in enemies_in_contact(board, unit)]
    return touching + _exchanged_blows_with(board.battle, unit)


def _exchanged_blows_with(battle: WhfbBattle, unit: WhfbUnit) -> list[str]:
    struck = [blow.target for blow in battle.blows if blow.attacker == unit.id]
    attackers = [blow.attacker for blow in battle.blows if blow.target == unit.id]
    return [other for other in struck + attackers if other]


def combats(board: Board) -> list[Combat]:
    """Return each combat that has yet to be given its result this turn."""
    found: list[Combat] = []
    placed: set[str] = set()
    for unit in board.battle.red.units:
        if unit.id not in placed and (combat := combat_of(board, unit)):
            found.append(combat)
            placed |= {member.id for member in combat}
    return found


def combat_of(board: Board, unit: WhfbUnit) -> Combat:
    """Return the unit's combat, which is empty if it is in none that is waiting for a result."""
    battle: WhfbBattle = board.battle
    members, to_visit = set(), [unit]
    while to_visit:
        member = to_visit.pop()
        if member.id not in members and _awaits_a_result(battle, member):
            members.add(member.id)
            to_visit += map(battle.unit, set(opponents(board, member)) - members)
    if len(members) < 2:
        return []
    combat = [each for each in battle.units if each.id in members]
    # With no turns to say that a round is due, a combat is waiting only once it has had a blow.
    return combat if battle.counts_turns or has_had_a_blow(battle, combat) else []


def _awaits_a_result(battle: WhfbBattle, unit: WhfbUnit) -> bool:
    """Whether it can be in a combat. One that was destroyed in it counts until the result."""
    was_struck = any(blow.target == unit.id for blow in battle.blows)
    return was_struck or not (unit.removed or battle.has_had_its_result(unit))


def has_had_a_blow(battle: WhfbBattle, combat: Combat) -> bool:
    ids = {unit.id for unit in combat}
    return any(blow.target in ids for blow in battle.blows)


def has_charged(board: Board, unit: WhfbUnit) -> bool:
    """Whether a unit in contact charged this turn, which is the only way to move into contact."""
    if unit.colour != board.battle.active:
        return False
    return unit.declared_a_charge or (board.holds(unit) and board.has_moved(unit))


def place_in_order(
    board: Board, unit: WhfbUnit, initiative: int, strikes_last: bool
) -> tuple[bool, bool, int, bool, bool]:
    """Return a key that sorts those in this unit who have this Initiative among all who strike."""
    charged, has_the_turn = has_charged(board, unit), unit.colour == board.battle.active
    return not charged, strikes_last, -initiative, not unit.won_last_round, not has_the_turn


def _strikes_last(board: Board, unit: WhfbUnit) -> bool:
    return not has_charged(board, unit) and unit.traits.has("strikes last", ["wielded"])


def yet_to_strike(board: Board, combat: Combat) -> list[WhfbUnit]:
    """Return the combat's units that have blows to come, in the order of their own troops."""
    battle: WhfbBattle = board.battle

    def place(unit: WhfbUnit) -> tuple[bool, bool, int, bool, bool]:
        return place_in_order(board, unit, unit.initiative, _strikes_last(board, unit))

    if not battle.counts_turns:
        return []
    able = (u for u in combat if not (u.fought or u.removed) and enemies_in_contact(board, u))
    return sorted(able, key=place)


def next_to_strike(board: Board, combat: Combat) -> list[WhfbUnit]:
    """Return the units of one side that strike before any more of the other's do."""
    waiting = yet_to_strike(board, combat)
    return list(takewhile(lambda unit: unit.colour == waiting[0].colour, waiting))


def due_to_strike(board: Board) -> list[WhfbUnit]:
    """Return the units whose turn it is to strike, in all the combats."""
    return [unit for combat in combats(board) for unit in next_to_strike(board, combat)]


def why_it_is_first(board: Board, unit: WhfbUnit, enemy: WhfbUnit) -> str:
    """Return the reason why the unit strikes before this enemy."""
    if has_charged(board, unit):
        return "it charged"
    if _strikes_last(board, enemy) and not _strikes_last(board, unit):
        return "a great weapon strikes last"
    if unit.initiative != enemy.initiative:
        return f"Initiative {unit.initiative} against {enemy.initiative}"
    if unit.won_last_round:
        return "equal Initiative, and it won the last round"
    return "equal Initiative, and it is its side's turn"
