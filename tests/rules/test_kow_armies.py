import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.armies.source import open_file
from rules.common import corrections, roster
from rules.games.kow.state import Nerve
from rules.games.kow.system import KOW
from rules.model import shipped
from rules.model.decoding import Text
from rules.model.refusal import Refusal
from tests.club import INPUTS
from tests.rules.playing import game_of, mustered, play
from tests.rules.test_ohw_armies import workbook

PRINTED = (INPUTS / "kow-printed.txt").read_text()
HEADINGS = ["Name", "Type", "Size", "Sp", "Me", "Ra", "De", "At", "Ne", "Pts", "Special rules"]
ROW = ["Pike Levy", "Infantry", "Horde(40)", 5, "4+", "-", "3+", 30, "20/22", 190, "Phalanx"]


def read(source, name="army.txt"):
    opened = Text(source) if isinstance(source, str) else open_file(name, source)
    return KOW.read_army(opened, KOW.shipped_tables)


def test_the_printed_sample():
    side = mustered(KOW, PRINTED, None).red
    regiment, horde, lancers, sentinels, marshal = side.units
    assert (side.name, sum(unit.points for unit in side.units)) == ("Marcher Lords", 770)
    assert [(u.rules, u.horde) for u in (regiment, horde)] == [
        (["Phalanx"], False),
        (["Phalanx"], True),
    ]
    assert (lancers.points, lancers.unknown_rules) == (215, ("Lucky Charm",))
    assert [(held.name, str(held.value)) for held in lancers.traits.held] == [
        ("Headstrong", "None"),
        ("Thunderous Charge", "2"),
    ]
    assert (sentinels.nerve, sentinels.type) == (Nerve(None, 14), "Large Infantry")
    assert [(u.leader, u.c_in_c) for u in side.units] == [(False, False)] * 4 + [(True, True)]
    assert marshal.traits.highest("inspires within", KOW.shipped_tables) == 9
    assert read(PRINTED).notes == [
        "The list's total shows that each option's price is already in its unit's."
    ]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("   ", " "),
        lambda text: text.replace("   ", "\t").replace("+ ", "+\t"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(" - ", " – ").replace("-/", "–/"),
        lambda text: text.replace("Headstrong, Thunderous", "Headstrong,\nThunderous"),
        lambda text: text.replace("Headstrong, Thunderous ", "Headstrong, Thunderous\n"),
        lambda text: f"```\n{text}```",
    ],
)
def test_the_printed_layout_survives_copying(change):
    assert read(change(PRINTED)) == read(PRINTED)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", lambda: "\n".join(";".join(map(str, row)) for row in (HEADINGS, ROW)).encode()),
        ("a.xlsx", lambda: workbook([HEADINGS, ROW, ["Total", *[None] * 8, 190]])),
        ("a.txt", lambda: b"Pike Levy, Infantry Horde(40) 5 4+ - 3+ 30 20/22 190 Phalanx"),
        (
            "a.yaml",
            lambda: (
                b"units:\n- {name: Pike Levy, type: Infantry, size: Horde(40), speed: 5, melee: 4,"
                b" defence: 3+, attacks: 30, waver: 20, rout: 22, points: 190, rules: [Phalanx]}"
            ),
        ),
    ],
)
def test_every_form_gives_the_same_unit(name, content):
    assert read(content(), name).units == read(PRINTED).units[1:2]


@pytest.mark.parametrize(
    "text",
    [
        "Pikes\nUnit Size Sp Me Ra De US At Ne Pts\nRegiment(20) 5 4+ - 3+ 3 15 13/15 115",
        "Pikes  Infantry\nSP ME SH DE US ATT NE HT PTS\nRegiment 5 4+ - 3+ 3 15 14 2 115",
        "Pikes  Infantry\nUnit Size Sp Me Ra De At Ne Pts\nRegiment(20) 5 4+ - 3+ 15 14 115",
        "Pikes Regiment(20) 5 4+ - 3+ 3 15 13/15 2 [115]",
        "Name,Sp,Me,Ra,De,US,At,Ne,Pts\nPikes,5,4+,-,3+,3,15,13/15,115",
        "Name,Sp,Me,Ra,De,At,Ne,Pts\nPikes,5,4+,-,3+,15,14,115",
    ],
)
def test_another_edition_is_said_to_be_one(text):
    with pytest.raises(Refusal, match="another edition"):
        read(text)


def test_types_and_counts_as_people_write_them():
    profile = "5 4+ - 3+ 15 13/15 115"
    names = ("Gun (War Engine)", "Cannon, Warmachine", "Horde of Spears", "King (Hero)", "2x Bows")
    units = read(
        "\n".join([*(f"{name} {profile}" for name in names), f"Ox {profile} Elite x2"])
    ).units
    gun, cannon, spears, king, *rest = units
    assert gun.is_a_war_engine and cannon.is_a_war_engine and spears.horde and king.leader
    assert [(unit.name, unit.rules) for unit in rest] == [("Bows", [])] * 2 + [
        ("Ox", ["Elite"])
    ] * 2


def test_a_page_pasted_into_an_option_reads_the_same():
    page = PRINTED.replace("13/15 115", "13/15 115 Phalanx").replace("190\n", "190 ")
    assert read(page.replace("\n", " ")).units == read(PRINTED).units


def test_a_page_with_no_breaks_is_refused_where_a_name_runs_on_from_an_unknown_rule():
    with pytest.raises(Refusal, match="Soggy Marshal"):
        read(PRINTED.replace("Shambling", "Soggy").replace("\n", " "))


def printed(*lines):
    row = "Troop(10) 5 4+ 4+ 4+ 10 10/12 100 "
    return read(f"Scouts Infantry\nUnit Size Sp Me Ra De At Ne Pts\n{row}" + "\n".join(lines))


@pytest.mark.parametrize(
    ("lines", "rules"),
    [
        (["Elite, Very", "Inspiring"], ["Elite", "Very Inspiring"]),
        (["Inspiring", "(Scouts only), Fly"], ["Inspiring (Scouts only)", "Fly"]),
        (["Marsh", "Walker, Elite"], ["Marsh Walker", "Elite"]),
        (["Phalanx", "Elite"], ["Phalanx", "Elite"]),
        (["Lifeleech (1)", "- Leeches (Lifeleech (2)) 10"], ["Lifeleech (2)"]),
        (["Surge (8)", "- Heal (3) 15"], ["Surge (8)", "Heal (3)"]),
        (["Nimble, Elite", "- Barding (lose Nimble, gain Brutal) 5"], ["Elite", "Brutal"]),
        (["Piercing (1)", "- Bolts (increase Piercing to (2)) 5"], ["Piercing (2)"]),
        (["Elite", "- Inspiring Trinket 20"], ["Elite", "Inspiring Trinket"]),
        (["Elite", "- Axe of Fury 20"], ["Elite", "Axe of Fury"]),
        (["Elite", "https://lists.example 1/2", "- Fly 20"], ["Elite", "Fly"]),
        (["Elite", "Elite The unit re-rolls each natural 1 to hit."], ["Elite"]),
    ],
)
def test_wrapped_rules_and_what_options_grant(lines, rules):
    assert printed(*lines).units[0].rules == rules


def test_an_option_grants_a_mount_and_changes_a_range():
    (unit,) = printed(
        'Hero (Inf), Bows (Range 24")',
        "- Ride a mule, raising Speed to 7 and 15",
        "changing to Hero (Cav)",
        "- Swap bows for darts (gain Piercing (1) but 5",
        "halve their range)",
    ).units
    assert (unit.type, unit.speed, unit.range, unit.points) == ("Hero (Cav)", 7, 12, 120)
    assert unit.rules == ["Piercing (1)"] and len(unit.notes) == 3


def test_a_total_that_fits_neither_way_is_shown_and_options_are_added():
    army = printed("Elite", "- Charm 15", "2", "130", "Elite The unit hits on 4+ or 5+.", "3")
    assert army.units[0].points == 115
    assert "The list says 130 points, but its units add up to 115." in army.notes


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("3+ 30 20/22 190", "30 20/22 190", "Line 6"),
        ("20/22", "22/20", "must not be the lower"),
        (" 13/15 115", " 13/15", "seven numbers"),
        ("(1) 8 3+ - 5+ 4 12/14 120", "A dragon", "no profile"),
    ],
)
def test_a_damaged_line_is_named(old, new, fault):
    with pytest.raises(Refusal) as refusal:
        read(PRINTED.replace(old, new))
    assert fault in refusal.value.details[0]


def test_a_nerve_that_a_spreadsheet_made_a_date_is_explained():
    row = [*ROW[:8], datetime.date(2026, 10, 12), *ROW[9:]]
    with pytest.raises(Refusal) as refusal:
        read(workbook([HEADINGS, row]), "a.xlsx")
    assert "into a date" in refusal.value.details[0]


def test_leaders_and_the_c_in_c_can_be_changed():
    game = game_of(KOW, PRINTED)
    battle = game.battle

    def ranks(unit=None, key=None, value=None):
        if unit:
            play(game, corrections.read_correction, unit, key=key, value=value)
        return {u.id: "C-in-C" if u.c_in_c else "leader" for u in battle.units if u.leader}

    hero = "Page, Hero (Inf) 5 5+ - 3+ 1 8/10 20"
    play(game, roster.read_added_units, hero, "red", None)
    assert ranks() == {"R5": "C-in-C", "R6": "leader"}
    assert ranks("R3", "c-in-c", "on") == {"R3": "C-in-C", "R5": "leader", "R6": "leader"}
    assert ranks("R3", "leader", "off") == {"R5": "leader", "R6": "leader"}
    assert ranks("R6", "C in C", "yes") == {"R5": "leader", "R6": "C-in-C"}


def test_the_sample_armies_are_level_on_points():
    battle = mustered(KOW, *shipped.sample_armies("kow").values())
    assert [sum(unit.points for unit in side.units) for side in battle.sides] == [1200, 1200]
    assert not any(unit.unknown_rules for unit in battle.units)
    assert [KOW.army_faults(battle, side, KOW.shipped_tables) for side in battle.sides] == [[], []]


@given(st.data())
def test_a_mangled_page_is_refused_or_keeps_only_profiles_that_it_holds(data):
    lines = PRINTED.splitlines()
    mangled = "\n".join(
        data.draw(st.lists(st.sampled_from(lines) | st.text(max_size=9), max_size=12))
    )
    try:
        army = read(mangled)
    except Refusal as refusal:
        assert refusal.cause and refusal.example
    else:
        profiled = [unit for unit in army.units if not unit.missing]
        assert len(profiled) == sum("+ - " in line for line in mangled.split("\n"))
        assert all(f"{u.attacks} {u.nerve} " in mangled and u.name for u in profiled)
        printed_points = {115, 190, 215, 130, 120}
        assert all(any(u.points - 20 * n in printed_points for n in range(12)) for u in profiled)


def test_a_number_after_a_size_is_its_points_if_no_unit_has_that_many_models():
    levy, spears = read("Pike Levy Regiment (115)\nSpears Horde (40)").units
    assert (levy.size, levy.points, spears.size, spears.points) == ("Regiment", 115, "Horde(40)", 0)
