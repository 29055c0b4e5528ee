"""Playing a scenario: the prompts, the status, the picture and the report."""

from io import BytesIO

from PIL import Image

from render.table.symbols import FILLS, GOLD
from tests.chat.test_records import report
from tests.chat.test_scenario_library import upload
from tests.chat.two_players import TwoPlayers

# Nobody comes to blows, and each army is too large to test its morale, so no die decides it.
THE_ESCAPE = """\
name: The Escape
games: [ohw-small]
briefing: Get the <b>knights</b> away.
turns: 4
table: [36, 36]
objectives:
  - {name: Well, at: [30, 18], radius: 3, scored: each turn}
red:
  name: Riders
  army: 6 knights
  places: {R1: [5, 20, 0]}
  reserves: [{units: R2, turn: 2, at: 5}, {units: R3-R6, turn: 4}]
  exit: {edge: north, worth: 3}
blue:
  name: Watch
  army: 6 levy
  places: {B1: [30, 18, 180]}
  held: [{units: B1}]
  reserves: [{units: B2-B6, turn: 3, edge: east}]
"""


class Escapers(TwoPlayers):
    """They make for the exit if they have one, and else stand still."""

    async def _plan(self, player, plan):
        order = "🏁" if any("🏁" in label for label in plan.buttons) else "Hold"
        plan = self._heard(await player.tap(order, plan))
        return self._heard(await player.tap(self._way_to_give(plan), plan))


async def start(club):
    await upload(club.red, THE_ESCAPE)
    return await club.start("ohw-small", scenario="The Escape")


async def test_two_players_fight_a_scenario_with_reserves_to_a_verdict_by_the_buttons(club):
    await start(club)
    players = Escapers(club, positions=True)
    ended = await players.fight()
    story = "\n".join(said.text for said in players.transcript)
    for words in (
        "🔴 Riders: bring on the reserves",
        "🔵 Watch: bring on the reserves",
        "🏁 R1 Knights 1: leave the table",
        "Red 3, Blue 2 · A🔵 · 1 turn after this",
        "last turn",
    ):
        assert words in story
    assert "Victory for 🔴 Riders" in ended
    status = await club.blue("battle status")
    assert "Red 6, Blue 4" in status and "Left the table: R1" in status and "Lost" not in status

    assert (await club.red.tap("Report", ended)).pictured
    html, markdown = await report(club.red)
    assert "Get the &lt;b&gt;knights&lt;/b&gt; away." in html and "lost, turn" not in html
    for words in (
        "## The briefing",
        "R2 in reserve: on turn 2, by the south edge at 5″",
        "**Riders: 6**\n  - 6 for 2 units off the north edge",
        "**Watch: 4**\n  - 4 for ground held turn by turn",
        "left the table",
    ):
        assert words in markdown
    assert "Lost in this turn" not in markdown


async def test_the_status_tells_reserves_and_held_units_from_losses(club):
    await start(club)
    status = await club.red("battle status")
    for words in (
        "A Well: 🔵 held by Watch · 1 a turn",
        "In reserve, coming on turn 3, by the east edge: B2 Levy 2",
        "Held until attacked: B1",
        "6 of 6 units",
    ):
        assert words in status
    assert "Lost" not in status


async def test_a_flag_takes_the_colour_of_whoever_holds_its_objective(club):
    async def flag():
        """Return the commonest of the flags' colours in the middle of the table's east side."""
        shown = await club.red("table show")
        picture = Image.open(BytesIO(await shown.file())).convert("RGB")
        inks = {ink: n for n, ink in picture.crop((1040, 630, 1100, 690)).getcolors(10_000)}
        alt_text = shown.messages[0].attachments[0].description
        return max([GOLD, *FILLS.values()], key=lambda ink: inks.get(ink, 0)), alt_text

    await upload(club.red, THE_ESCAPE.replace("radius: 3", "radius: 8"))
    await club.red("battle start", system="ohw-small", scenario="The Escape")
    for unit, y, ink, words in (
        ("B1", 24, FILLS["blue"], "held by blue"),
        ("R1", 12, GOLD, "held by nobody"),
        ("B1", 33, FILLS["red"], "held by red"),
    ):
        await club.red("table place", unit=unit, x=30, y=y)
        seen, alt_text = await flag()
        assert seen == ink and f"Well at 30,18, {words}" in alt_text


async def test_the_report_tells_each_chance_card_in_the_turn_that_it_was_for(club):
    await club.red("battle quick", scenario="The Waking Stones", level="novice")
    await club.red("battle opponent", side="red", level="novice")
    await club.red.tap("Play to the end")
    _, markdown = await report(club.red)
    turns = markdown.split("## Turn ")[1:]
    assert len(turns) > 2 and [turn.count("🃏") for turn in turns] == [1] * len(turns)


async def test_a_push_briefing_says_how_often_places_score(club):
    await club.red("battle start", system="push", scenario="The Crossroads")
    assert "only in every second turn" in await club.red("scenario show")
