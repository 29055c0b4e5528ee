"""The recap, the nudge and the reminder."""

import pytest

from rules.model.refusal import Refusal
from rules.model.times import DAY, HOUR, read_time
from tests.chat.campaigning import posts, ring
from tests.chat.test_replay import PLACES
from tests.rules.whfb import troops


@pytest.fixture
async def begun(club):
    bows = troops("Bows", more="bows")
    await club.start("whfb", f"{troops('Pikes', models=2)}; {troops('Levy')}", f"{bows}; {bows}")
    await club.referee("table move", orders=PLACES)
    await club.red("whfb first", side="red")
    await club.red("whfb end-turn")
    return club


async def test_the_recap_gives_the_worst_news_first_from_a_button_on_the_ping(begun):
    await begun.blue("table move", orders="B2 1")
    await begun.blue("battle note", text="@everyone Good luck")
    await begun.blue.tap("Skip to shooting")
    await begun.blue("whfb shoot", attacker="B2", target="R2", dice="6 1 1 1 1  4")
    turn = await begun.blue("whfb shoot", attacker="B1", target="R1", dice="4 4 1 1 1  4 4")
    assert f"<@{begun.red.id}>" in turn
    said = await begun.red.tap("Recap", turn)
    assert said.private and said.pictured and "Move…" in said.buttons
    assert said.text.splitlines()[:5] == [
        "🧭 Since you last acted · turn 2",
        "💀 Red lost R1 Pikes, to B1",
        "🩸 Hurt for Red: R2 Levy (9 of 10)",
        "➡️ Blue moved B2",
        "📝 Bluebell: @everyone Good luck",
    ]
    assert "@everyone" not in said.raw
    assert "Nothing has happened" in await begun.blue("battle recap")
    await begun.blue("battle undo")
    said = await begun.red("battle recap")
    assert "lost" not in said and "Undone: 1 action" in said


async def test_a_nudge_waits_an_hour_and_then_twelve_whatever_restarts(begun):
    assert "too soon" in await begun.red("battle nudge")
    await begun.env.advance_time(HOUR + 1)
    assert (await begun.blue("battle nudge")).refused
    assert (await begun.bystander("battle nudge")).refused
    said = await begun.red("battle nudge")
    assert f"Blue: move <@{begun.blue.id}>" in said and "Move…" in said.buttons
    await begun.restart()
    await begun.env.advance_time(11 * HOUR)
    assert (await begun.red("battle nudge")).refused
    await begun.env.advance_time(HOUR + 1)
    assert not (await begun.red("battle nudge")).refused


async def test_a_reminder_counts_from_the_last_move_survives_a_restart_and_goes_once(begun):
    def reminders():
        return [text for text in posts(begun.channel) if text.startswith("⏰")]

    await ring(begun, 100)
    await begun.red("battle options", key="reminder", value="24")
    await ring(begun, 20)
    await begun.blue("table move", orders="B2 1")
    await ring(begun, 20)
    await begun.red("battle note", text="A note is no move")
    assert reminders() == []
    await begun.restart()
    await ring(begun, 5)
    await ring(begun, 50)
    (reminder,) = reminders()
    assert f"<@{begun.blue.id}>" in reminder and f"<@{begun.red.id}>" not in reminder

    await begun.blue("battle end", result="draw")
    await ring(begun, 50)
    assert len(reminders()) == 1


NOON = 1_893_499_200  # of 1 January 2030, in UTC


@pytest.mark.parametrize(
    ("typed", "later"),
    [
        ("48h", 2 * DAY),
        ("in 3 Days", 3 * DAY),
        ("1 week and 2 hours", 7 * DAY + 2 * HOUR),
        ("1.5d", 36 * HOUR),
        ("2030-01-02 18:00 UTC", 30 * HOUR),
        ("2030-01-02T18:00+02:00", 28 * HOUR),
        ("2030-01-02", 36 * HOUR - 60),
        (f"<t:{NOON + 60}:F>", 60),
    ],
)
def test_times_as_people_type_them(typed, later):
    assert read_time(typed, NOON) == NOON + later


@pytest.mark.parametrize("typed", ["", "48", "Friday", "01/02/2030", "2029-12-31", "9999d", "0h"])
def test_a_time_that_is_unclear_or_past_is_refused(typed):
    with pytest.raises(Refusal):
        read_time(typed, NOON)
