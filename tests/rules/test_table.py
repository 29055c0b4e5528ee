import pytest

from rules.common import moving
from rules.dice.sources import TableDice
from rules.engine.asker import Asker
from rules.games.kow.system import KOW
from rules.games.ohw.system import SYSTEMS
from rules.model.colours import COLOURS
from rules.model.refusal import Refusal
from rules.table import sight
from rules.table.board import pose_of
from rules.table.following import Marched
from tests.rules.playing import NoDice, on_table

OHW = SYSTEMS["large"]
PROFILE = "5 4+ 4+ 4+ 12 14/16 100"
KOW_ARMY = (
    f"Spears, Infantry Regiment(20) {PROFILE}\nMob, Infantry Horde(40) {PROFILE}\n"
    f"Ogres, Large Infantry Regiment(3) {PROFILE}\n"
    f"Lord, Hero (Inf) (1) {PROFILE} Individual, Inspiring"
)


def ohw(pieces=(), **places):
    places = {"R1": (20, 10, 0), "B1": (20, 40, 180)} | places
    game = on_table(OHW, "Van: 2 knights, levy, skirmishers", "Van: 2 levy", places, pieces)
    game.battle.phase, game.dice = "action", TableDice(rng=NoDice())
    return game


def kow(dice="3 3", pieces=(), **places):
    places = {"R1": (20, 10, 0), "R2": (40, 10, 0), "R4": (30, 5, 0), "B1": (20, 40, 180)} | places
    game = on_table(KOW, KOW_ARMY, KOW_ARMY, places, pieces)
    game.dice = TableDice(dice, NoDice())
    game.battle.phase = "move"
    return game


def move(game, orders, **options):
    """Give the orders, with whatever is left of the dice that the game was made with."""
    return game.apply(
        moving.read_move(Asker(game.tables, game, COLOURS), orders, **options), game.dice
    )


def go(game, orders, **options):
    moves = [each for each in move(game, orders, **options) if isinstance(each, Marched)]
    unit = game.battle.unit(orders[:2].upper()) if orders[1].isdigit() else game.battle.unit("R1")
    return tuple(round(part, 1) for part in pose_of(unit)), moves[-1].stopped if moves else None


@pytest.mark.parametrize(
    ("orders", "pose"),
    [
        ("R1 6", (20, 16, 0)),
        ('r1: forward 6.5"', (20, 16.5, 0)),
        ("R1 4,5", (20, 14.5, 0)),
        ("Knights 1 6″", (20, 16, 0)),
        ("knights 1 advances", (20, 22, 0)),
        ("R1 left 90 then 4", (16, 10, 270)),
        ("R1 wheel 90° right, then 4, face north", (24, 10, 0)),
        ("R1 2 right 90 3", (23, 12, 90)),
        ('R1 left 3"', (17, 10, 0)),
        ("R1 sidestep right 3", (23, 10, 0)),
        ("R1 back 2", (20, 8, 0)),
        ("R1 about face", (20, 10, 180)),
        ("R1 6 west", (14, 10, 270)),
        ("R1 toward B1", (20, 22, 0)),
        ("R1 moves 5 towards levy 1", (20, 15, 0)),
        ("R1 toward B1 5", (20, 15, 0)),
        ("R1 to 26, 10", (26, 10, 90)),
        ("R1 to (26,10) facing 0", (26, 10, 0)),
        ("move R1 6 NE", (24.2, 14.2, 45)),
        ("R1 retreat 3", (20, 7, 0)),
        ("R1 hold", (20, 10, 0)),
    ],
)
def test_orders_as_players_say_them(orders, pose):
    assert go(ohw(), orders) == (pose, "")


@pytest.mark.parametrize(
    "orders",
    [
        "R1 3, R2 3",
        "R1 3\nR2 3",
        "R1, R2 3",
        "R1-R2 3",
        "R1 and R2 3;",
        "Van 3",
        "all 3",
        "R1 3. R2 3.",
        "R1 3; the rest 3",
        "Van to 20,11.5",
    ],
)
def test_many_at_once(orders):
    game = ohw(R1=(20, 7, 0), R2=(20, 10, 0))  # the one behind has to wait its turn
    game.battle.unit("R3").removed = game.battle.unit("R4").removed = True
    move(game, orders)
    assert [unit.y for unit in game.battle.red.standing] == [10, 13]


@pytest.mark.parametrize(
    ("order", "fault"),
    [
        ("R2 sprint", "cannot use “sprint”"),
        ("R2 left 3", "“step left 3”"),
        ("R2 10cm", "in inches"),
        ("R2 -3", "cannot use"),
        ("R2 6 7x", "cannot use"),
        ("R9 6", "no unit “r9”"),
        ("R3 6", "no place on the table"),
        ("knights 6", "could be any of these"),
        ("R2", "does not say what to do"),
        ("R2 charge R1", "only an enemy"),
        ("R2 charge B1 then 2", "nothing can follow"),
        ("R2 to 80,10", "off the table"),
        ("dragons 6", "names no unit"),
    ],
)
def test_an_order_that_cannot_be_read_is_named_and_nothing_moves(order, fault):
    game = ohw(R2=(30, 10, 0))
    with pytest.raises(Refusal) as refused:
        move(game, f"R1 6; {order}")
    assert refused.value.details[0].startswith("Order 2") and fault in refused.value.details[0]
    assert game.battle.unit("R1").y == 10


@pytest.mark.parametrize(
    ("piece", "orders", "y", "why"),
    [
        ("small hill", "R1 20", 22, "its move is 12″"),
        ("brush", "R1 12", 18, "its move is 12″"),  # 4″ to reach it, and 8″ at half pace
        ("rocky outcrop", "R1 12", 16, "its move is 12″"),
        ("woods", "R1 12", 14, "woods 1 (impassable) is in the way"),
        ("marsh", "R1 12", 14, "marsh 1 (impassable) is in the way"),
        ("building", "R1 12", 22, ""),
        ("small hill", "R1 back 12", 1, "the table's edge is in the way"),
    ],
)
def test_the_ground(piece, orders, y, why):
    assert go(ohw([(piece, 10, 15, 30, 30)]), orders) == ((20, y, 0), why)


def test_skirmishers_enter_woods_and_a_road_adds_three():
    assert go(ohw([("woods", 30, 12, 50, 30)], R4=(40, 10, 0)), "R4 9") == ((40, 19, 0), "")
    assert go(ohw([("road", 19, 0, 21, 48)]), "R1 20")[0] == (20, 25, 0)
    assert go(ohw([("road", 19, 0, 21, 14)]), "R1 20")[0] == (20, 22, 0)


def test_a_turns_moves_add_up_and_can_be_overruled():
    game = ohw(R2=(20, 26, 0))
    go(game, "R1 8")
    assert go(game, "R1 8") == ((20, 22, 0), "its move is 12″")
    assert go(game, "R1 8", overruled=True) == ((20, 30, 0), "")


def test_a_charger_stops_where_it_touches_and_does_not_align():
    game = ohw(B1=(22, 20, 150))
    (_, _, facing), why = go(game, "R1 charge B1")
    assert (facing, why, game.board.gap(*game.board.units)) == (0, "", 0)
    assert game.battle.unit("B1").facing == 150
    assert go(game, "R1 back 1")[1] == "melee lasts until a unit is gone"


@pytest.mark.parametrize(("facing", "flank"), [(180, False), (90, True), (0, True)])
def test_contact_makes_the_engagement(facing, flank):
    game = ohw([("small hill", 10, 18, 30, 30)], B1=(20, 20, facing))
    go(game, "R1 12")
    (engagement,) = game.battle.engagements
    assert (engagement.attacker.flank, engagement.target.cover) == (flank, True)


@pytest.mark.parametrize(
    ("orders", "pose", "why"),
    [
        ("R1 12", (20, 20, 0), "its move is 10″"),
        ("R1 right 90 then 9", (25, 10, 90), "its move is 5″ with a pivot"),
        ("R1 right 135 then 2", (20, 10, 135), "takes a pivot"),
        ("R1 2 then right 180", (20, 12, 90), "takes a pivot"),
        ("R1 2 then left 180", (20, 12, 270), "takes a pivot"),
        ("R1 7 then left 20", (20, 17, 0), "takes a pivot"),
        ("R1 2 left 10 1 left 10", (19.8, 13, 350), "takes a pivot"),
        ("R1 back 5", (20, 7.5, 0), "2.5″ back or aside"),
        ("R2 left 45 then 4", (40, 10, 315), "never both"),
        ("R2 4 then left 45", (40, 14, 0), "never both"),
    ],
)
def test_how_kings_of_war_moves(orders, pose, why):
    ended, stopped = go(kow(), orders)
    assert ended == pose and why in stopped


def test_a_double_move_lets_a_horde_pivot_and_then_advance():
    assert go(kow("1 1"), "R2 right 90 then 5") == ((45, 10, 90), "")


@pytest.mark.parametrize(
    ("dice", "pose"),
    [
        ("5 5", (40, 10, 0)),
        ("6 6 1 3", (40, 18, 0)),
        ("6 6 3", (43.5, 13.5, 45)),
        ("6 6 4", (35, 10, 0)),
        ("6 6 6", (40, 5, 0)),
    ],
)
def test_the_command_test_comes_first_and_a_blunder_moves_even_a_horde(dice, pose):
    game = kow(dice)
    assert go(game, "R2 2") == (pose, None)
    assert go(game, "R2 2")[0] == pose


def test_only_a_charge_comes_within_an_inch_of_the_enemy():
    game = kow(B1=(20, 18.2, 180))
    assert go(game, "R1 9") == ((20, 14, 0), "it must halt 1″ short of B1 Spears")
    assert "front arc" in go(kow(B1=(28, 10, 180)), "R1 charge B1")[1]


@pytest.mark.parametrize(
    ("screen", "stand", "looker", "blocked"),
    [
        ("woods", None, "R1", True),
        ("woods", "small hill", "R1", True),
        ("woods", "tall hill", "R1", False),
        ("thick woods", "tall hill", "R1", True),
        ("brush", None, "R1", True),
        ("brush", None, "R3", False),
        ("field", "small hill", "R1", False),
        ("marsh", None, "R3", True),
        ("ruins", "large hill", "R1", False),
        ("building", "small hill", "R1", True),
        ("small hill", None, "R3", True),
        ("small hill", "small hill", "R1", False),
        ("tall hill", "small hill", "R1", True),
        ("bog", None, "R1", False),
        ("pond", None, "R1", False),
        ("wall", None, "R1", False),
    ],
)
def test_the_sight_rules(screen, stand, looker, blocked):
    pieces = [(screen, 5, 20, 35, 25), *[(stand, 10, 5, 30, 15)] * bool(stand)]
    board = kow(pieces=pieces, **{"R1": (60, 10, 0), looker: (20, 10, 0)}).board
    view = sight.look(board, board.battle.unit(looker), board.battle.unit("B1"))
    assert view.blockers == (f"{screen} 1",) * blocked
    assert view.cover == "behind wall 1" * (screen == "wall")


def test_a_unit_in_woods_is_seen_and_has_cover():
    board = ohw([("woods", 10, 35, 30, 45)]).board
    view = sight.look(board, *board.units)
    assert (view.distance, view.arc, view.blockers, view.cover) == (28, "front", (), "in woods 1")


@pytest.mark.parametrize("x", [20, 23.5, 23.9])
def test_front_to_front_is_no_flank_however_little_they_overlap(x):
    game = ohw(B1=(x, 16, 180))
    go(game, "R1 charge B1")
    assert not game.battle.engagements[0].attacker.flank


def test_a_charge_in_two_orders_gains_no_flank_arc_or_distance():
    game = kow(R1=(25.5, 12, 0), B1=(20, 20, 180))
    go(game, "R1 5")
    go(game, "R1 charge B1")
    assert game.battle.unit("R1").charge.facing == "front"
    assert "front arc" in go(kow(B1=(30, 10, 180)), "R1 face B1 then charge B1")[1]
    assert go(kow(B1=(20, 24.4, 180)), "R1 10 then charge B1") == ((20, 10, 0), "its move is 10″")


def test_a_counter_charger_turns_to_face_its_enemy():
    game = kow(None, B2=(40, 16.2, 90))
    game.battle.unit("B2").charged_by = ["R2"]
    (_, _, facing), why = go(game, "B2 counter-charge R2")
    assert (facing, why) == (180, "") and game.battle.unit("B2").charge.counter
