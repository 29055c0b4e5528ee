from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d6

from rules.armies.source import open_file
from rules.common.corrections import read_correction, read_presence
from rules.common.lifecycle import read_next_step
from rules.dice.pools import pool_chances
from rules.games.whfb import attack, reading, victory
from rules.games.whfb.fighting import Numbers
from rules.games.whfb.reading import TypedSide, TypedTest
from rules.games.whfb.sequence import EndTurn
from rules.games.whfb.system import WHFB
from rules.model import shipped
from rules.model.decoding import Text
from rules.model.refusal import Refusal
from tests.rules.playing import REFERENCE, game_of, mustered, play
from tests.rules.test_ohw_armies import workbook

TABLES = WHFB.shipped_tables
SPEARS = "20 Spears M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+ 140pts standard"
RED = f"{SPEARS}; 5 Knights 8 4 3 5 3 1 3 1 8 2+ 160pts US2"
BLUE = (
    "10 Orcs 4 3 3 3 4 1 2 1 7 100pts; 2 Ogres 6 3 2 4 4 3 2 3 7 70pts;"
    " Boss 4 5 3 4 4 2 3 3 8 130pts"
)


@pytest.fixture
def game():
    game = game_of(WHFB, RED, BLUE)
    game.battle.phase = "combat"
    return game


def strike(game, attacker, target, dice, facing=None, **numbers):
    typed = attacker, target, Numbers(**numbers), facing
    return play(game, reading.strike, *typed, dice=dice)[0][0]


def needs(steps):
    return [step.needed for step in steps]


@pytest.mark.parametrize(("ws", "enemy", "needed"), [(4, 3, 3), (3, 3, 4), (3, 6, 4), (3, 7, 5)])
def test_to_hit_in_melee(ws, enemy, needed):
    assert needs(attack.to_hit_in_melee(ws, enemy, 0, TABLES)) == [needed]


@pytest.mark.parametrize(
    ("bs", "modifier", "needed"),
    [
        (3, 0, [4]),
        (7, 0, [2]),
        (3, -2, [6]),
        (3, -3, [6, 4]),
        (2, -3, [6, 5]),
        (1, -3, [6, 6]),
        (1, -4, [None]),
    ],
)
def test_to_hit_at_range(bs, modifier, needed):
    assert needs(attack.to_hit_at_range(bs, modifier, TABLES)) == needed


def test_to_wound_and_to_save():
    wounds = [needs(attack.to_wound_and_save(s, 5, None, None, TABLES))[0] for s in range(1, 10)]
    assert wounds == [None, 6, 6, 5, 4, 3, 2, 2, 2]
    saves = [needs(attack.to_wound_and_save(s, 3, 1, 5, TABLES))[1:] for s in (2, 4, 5, 8, 9)]
    assert saves == [[2, 5], [2, 5], [3, 5], [6, 5], [None, 5]]


def test_the_dice_go_hit_wound_armour_ward():
    numbers = Numbers(4, 3, 4, 3, 4, 6, -3)
    dice = "6 6 6 5  4 4 4  3 3 3  5 4 1  6 5"
    (shot,), _ = play(WHFB, reading.shoot, None, None, numbers, dice=dice)
    assert [rolled.left for rolled in shot.rolled] == [3, 3, 3, 2, 1]


def test_the_odds_agree_with_icepool():
    steps = (*attack.to_hit_at_range(3, -3, TABLES), *attack.to_wound_and_save(4, 3, 4, 6, TABLES))
    independent = 12 @ ((d6 >= 6) & (d6 >= 4) & (d6 >= 3) & (d6 < 5) & (d6 < 6))
    ours = pool_chances(12, steps)
    assert [ours.of(n) for n in range(13)] == [independent.probability(n) for n in range(13)]


def test_the_odds_of_each_last_turn_are_the_reference():
    (_, odds), _ = play(WHFB, reading.end_check, odds=True)
    assert dict(odds.rows) == {
        f"Turn {t}": Fraction(p) for t, p in REFERENCE["whfb last turn"].items()
    }


@pytest.mark.parametrize(
    ("turn", "dice", "ends"),
    [
        (5, None, False),
        (6, "3", False),
        (6, "4", True),
        (7, "3", True),
        (8, "1", False),
        (8, "2", True),
        (9, None, True),
    ],
)
def test_the_end_check(turn, dice, ends):
    assert play(WHFB, reading.end_check, turn, dice=dice)[0][0].ends is ends


@pytest.mark.parametrize(
    ("kind", "lost_by", "dice", "passed"),
    [
        ("leadership", 0, "3 4", True),
        ("leadership", 0, "4 4", False),
        ("panic", 0, "4 4 1 2", False),
        ("rally", 0, "1 6", True),
        ("break-test", 2, "2 3", True),
        ("break-test", 3, "2 3 1 2", False),
        ("break-test", 9, "1 1", True),
    ],
)
def test_leadership_tests_and_the_flight_that_follows(kind, lost_by, dice, passed):
    typed = TypedTest(kind, leadership=7, lost_by=lost_by)
    assert play(WHFB, typed.read, dice=dice)[0][0].passed is passed


@pytest.mark.parametrize(("move", "dice"), [(6, "1 2"), (7, "1 2 3")])
def test_the_swift_flee_and_pursue_on_three_dice(move, dice):
    assert len(play(WHFB, reading.flee, None, move, dice=dice)[0][0].faces) == len(dice.split())
    assert play(WHFB, reading.pursue, None, None, move, 6, dice=dice)[0][0].caught is (move == 7)


def test_wounds_take_off_whole_models_and_the_slain_do_not_strike_back(game):
    hit = strike(game, "R2", "B2", "3 3 3 3 1  3 3 3 3")
    assert (hit.attacks, hit.slain, hit.models_left) == (5, 1, 1)
    assert strike(game, "B2", "R2", "1 1 1").attacks == 3
    strike(game, "R1", "B2", "4 4 4 4 4  5 5 5 5 5")
    assert (game.battle.unit("B2").removed, game.battle.unit("B2").damage) == (True, 6)


def test_a_combat_of_three_is_scored_broken_pursued_and_won(game):
    battle = game.battle
    strike(game, "R1", "B1", "4 1 1 1 1  5")
    strike(game, "R2", "B1", "3 1 1 1 1  3", facing="flank")
    strike(game, "B1", "R1", "4 1 1  4  1")
    (_, result, test, _), _ = play(game, read_next_step, dice="1 2  3 4")
    red, blue = ({part.reason: part.amount for part in score.parts} for score in result.scores)
    assert red == {"wounds": 2, "ranks": 3, "standard": 1, "outnumbering": 1, "flank": 1}
    assert (blue, result.margin, test.passed) == ({"wounds": 1, "ranks": 1}, 6, False)
    assert battle.unit("B1").fleeing and battle.pursuits == [("R1", "B1"), ("R2", "B1")]
    assert victory.result(battle, TABLES).winner == "red"
    play(game, reading.pursue, "R1", dice="3 3")
    assert not battle.unit("B1").removed
    play(game, reading.pursue, "R2", dice="1 3 3")
    assert battle.unit("B1").removed and battle.pursuits == []


def test_a_combat_counts_unnamed_attackers_corrections_and_extra_bonuses(game):
    strike(game, "R1", "B1", "4 4 4 1 1  5 5 5")
    game.battle.unit("B1").damage = 1
    strike(game, "B1", "R1", "1 1 1 1")
    strike(game, None, "R1", "6 6  6 6  1 1", attacks=2, skill=3, strength=3)
    with pytest.raises(Refusal, match="whose combat"):
        play(game, reading.combat, TypedSide(leadership=9), TypedSide())
    with pytest.raises(Refusal, match="comes first"):
        play(game, reading.end_check, 6, by_hand=True, dice="5")
    typed = TypedSide("R1", bonuses="+1"), TypedSide()
    (result, _), _ = play(game, reading.combat, *typed, dice="1 1")
    assert [score.total for score in result.scores] == [1 + 3 + 1 + 1 + 1, 2 + 1]


def test_ending_the_turn_waits_for_a_pursuit_which_is_rolled_once(game):
    strike(game, "R2", "B3", "1 1 1 1 1")
    play(game, EndTurn(), dice="1 1 1  6 6  6 6")
    assert game.battle.active == "red"
    assert play(game, reading.pursue, dice="1 1 1")[0][0].caught is False
    assert "already pursued" in play(game, reading.pursue, "R2", "B3", dice="1 1 1")[1][0]


def test_a_unit_whose_last_model_is_taken_by_hand_is_destroyed(game):
    play(game, read_correction, "B1", damage=10)
    assert victory.points_of(game.battle, "red", TABLES) == 100
    with pytest.raises(Refusal, match="too much harm"):
        play(game, read_presence, "B1", False)


def test_a_typed_combat_needs_no_battle():
    def result(own, theirs, dice=None):
        return play(
            WHFB, reading.combat, TypedSide(None, *own), TypedSide(None, *theirs), dice=dice
        )[0]

    scored, test = result([1, "5 ranks + standard rear +1"], [2, "outnumber, hill", 9], "2 3")
    assert ([score.total for score in scored.scores], test.passed) == ([8, 4], True)
    assert result([2], [2])[0].winner is None
    assert result([2], [3])[0].untested
    with pytest.raises(Refusal, match="no bonus"):
        result([2, "musician"], [])


def test_a_named_combat_keeps_its_sides_whichever_is_named_first(game):
    typed = TypedSide("B1", 9, "none"), TypedSide("R1", 0, "none", 10)
    (result, test), _ = play(game, reading.combat, *typed, dice="1 1")
    assert (result.winner, test.who.id, test.test.leadership) == (0, "R1", 10)


def test_fleeing_units_rally_in_their_own_move_phase(game):
    play(game, reading.flee, "B1", dice="1 1")
    play(game, reading.flee, "B3", dice="1 1")
    play(game, read_next_step)
    play(game, read_next_step, dice="3 4  6 6 1 2")
    assert [unit.id for unit in game.battle.units if unit.fleeing] == ["B3"]


def read(source, name="a.txt"):
    return WHFB.read_army(
        Text(source) if isinstance(source, str) else open_file(name, source), TABLES
    )


HEADINGS = [
    "Name",
    "Models",
    "M",
    "WS",
    "BS",
    "S",
    "T",
    "W",
    "I",
    "A",
    "Ld",
    "Save",
    "Pts",
    "Standard",
]
ROW = ["Spears", 20, 4, 3, 3, 3, 3, 1, 3, 1, 7, "5+", 140, "yes"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.txt",
            lambda: (
                b"My army (140 pts)\n\nM WS BS S T W I A Ld\n"
                b"20 Spears 4 3 3 3 3 1 3 1 7 5+ 140 pts banner\nTotal: 140"
            ),
        ),
        (
            "a.txt",
            lambda: (
                b"- Spears x20: M 4, WS 3, BS 3, S 3, T 3, W 1, I 3, A 1, Ld 7,"
                b" standard, save 5+ [140]"
            ),
        ),
        ("a.txt", lambda: b"Core\nSpears, 20 models " + SPEARS[10:].encode()),
        ("a.csv", lambda: "\n".join(",".join(map(str, row)) for row in (HEADINGS, ROW)).encode()),
        ("a.xlsx", lambda: workbook([HEADINGS, ROW, ["Total", *[None] * 11, 140]])),
        ("a.yaml", lambda: str({"units": [dict(zip(HEADINGS, ROW, strict=True))]}).encode()),
    ],
)
def test_every_form_gives_the_same_unit(name, content):
    assert read(content(), name).units == read(SPEARS).units


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("Spears", "no profile"),
        ("20 Spears 4 3 3 3 3 1 3 1", "no profile"),
        ("Spears 20 4 3 3 3 3 1 3 1 7", "more than nine numbers"),
        ("20 Spears (140) 4 3 3 3 3 1 3 1 7", "its models or its points"),
        ("20 Spears 4 3 3 3 3 1 3 1 7 140", "cannot use “140”"),
        ("20 Spears 4 3 3 3 3 0 3 1 7", "W takes"),
        (f"{SPEARS} Sv4+", "its save twice"),
    ],
)
def test_what_cannot_be_read_is_named(line, fault):
    with pytest.raises(Refusal) as refusal:
        read(f"{SPEARS}\n{line}")
    assert refusal.value.details[0].startswith("Line 2") and fault in refusal.value.details[0]


@given(
    st.lists(st.sampled_from([*SPEARS.split(), "3", "-", "ward", "5+", ";", "\n"])).map(" ".join)
)
def test_any_line_is_a_sound_unit_or_a_refusal(text):
    try:
        units = read(text).units
    except Refusal as refusal:
        assert refusal.cause and refusal.example
    else:
        assert all(unit.name and unit.models_left >= 1 and unit.files >= 1 for unit in units)


def test_the_sample_armies_are_level_and_have_characters_mounts_and_a_machine():
    battle = mustered(WHFB, *shipped.sample_armies("whfb").values())
    for side in battle.sides:
        assert sum(unit.points for unit in side.units) == 980
        assert sum(unit.is_a_machine for unit in side.units) == 1
        assert sum(unit.is_a_character for unit in side.units) == 2
        assert side.units[3].mount
