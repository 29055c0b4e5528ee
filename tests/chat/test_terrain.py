import threading
from io import BytesIO

import pytest
from PIL import Image

from render.terrain import picture


def values(said):
    return [option["value"] for option in said.menus[0]["options"]]


async def test_one_command_gives_a_picture_and_a_list_with_no_battle(club, monkeypatch):
    threads, draw = [], picture.draw_picture
    monkeypatch.setattr(
        picture, "draw_picture", lambda g: threads.append(threading.current_thread()) or draw(g)
    )
    said = await club.red("terrain generate", region="Forest")
    assert said.headline == "🗺️ Forest · 96×48″ · 8 pieces"
    assert said.text.count("sight: ") == 8 and "Difficult · sight: blocks all" in said
    assert Image.open(BytesIO(await said.file())).format == "PNG"
    assert "1 woods at" in said.last.attachments[0].description
    assert threads and threading.main_thread() not in threads
    assert "Dice: " in await club.red("terrain generate", region="hills", scatter=True, width=60)


@pytest.mark.parametrize("options", [{"region": "moon"}, {"region": "hills", "depth": 3}])
async def test_a_bad_table_is_refused_in_private(club, options):
    assert (await club.red("terrain generate", **options)).refused
    assert club.channel.history(viewer=club.blue.actor) == []


async def test_it_becomes_the_battles_terrain_and_generating_again_shows_in_the_log(club):
    await club.start("ohw-small")
    said = await club.red("terrain generate", region="swamp")
    assert "36×36″" in said.headline and "8 pieces to go" in said
    first = (await club.export())["terrain"]
    assert all({"kind", "x", "y"} <= set(piece) for piece in first)
    await club.bystander("terrain generate", region="plains")
    assert (await club.bystander("terrain remove", piece="1")).refused
    assert (await club.export())["terrain"] == first
    await club.blue("terrain generate", region="swamp")
    assert "table 2 for this battle" in await club.red("battle log")
    await club.red("battle undo")
    await club.restart()
    assert (await club.export())["terrain"] == first
    assert (await club.bystander("terrain show")).last.attachments


async def test_unsettled_terrain_never_holds_up_the_game(club):
    await club.start("kow")
    await club.red("terrain generate", region="standard")
    assert "9" in (await club.red("battle next")).buttons
    assert "🎲 Scatter all" in (await club.red("terrain show")).buttons


async def test_a_draft_by_menus_then_a_scatter_in_turn(club):
    await club.start("whfb")
    said = await club.red("terrain draft", region="hills", dice="1 6")
    assert values(said) == ["large hill"] and f"<@{club.blue.id}>" in said.raw
    assert (await club.red.pick("large hill", said)).refused
    said = await club.blue.tap("NW", await club.blue.pick("large hill", said))
    form = await club.red.tap("Coordinates", await club.red.pick("large hill", said))
    assert "of the centre" in await club.red.paste("48, 20", form)
    form = await club.red.tap("Coordinates", await club.red.pick("large hill", said))
    said = await club.red.paste("80 12", form)
    assert {"pond", "stream"} <= set(values(said))
    said = await club.blue("terrain pick", kind="pond", place="south-west")
    assert not {"pond", "stream"} & set(values(said))
    assert (await club.red("terrain pick", kind="stream")).refused
    await club.red.tap("Roll the rest")
    terrain = (await club.export())["terrain"]
    assert terrain[0]["x"] < 32 < terrain[0]["y"] and (terrain[1]["x"], terrain[1]["y"]) == (80, 12)
    assert len(terrain) == 6

    said = await club.red("terrain scatter", piece="2", dice="hit misfire")
    assert "Misfire" in said.headline and "small hill" not in values(said)
    assert (await club.blue.pick(values(said)[0], said)).refused
    await club.restart()
    assert "Replaced" in await club.red.pick(values(said)[0], said)
    assert "Out of turn" in (await club.red("terrain scatter", dice="hit 2")).warnings[0]
    assert not (await club.blue("terrain scatter", piece="pond", dice="hit 2")).warnings
    said = await club.red("terrain scatter", all=True, dice="hit 2 " * 3 + "3")
    assert "Very difficult · pond 3" in said and "Begin: Red first" in said.buttons


async def test_a_real_table_needs_no_coordinates_and_no_battle(club):
    said = await club.red("terrain scatter", dice="100 8")
    assert "8″ toward 100° (3 o'clock)" in said.headline and not said.last.attachments
    assert said.buttons[:3] == ["Moved", "Centre", "Off"]
    assert "does not move" in await club.red.tap("Centre", said)
    assert "Dice: " in await club.red.tap("another", said)
    assert "already been used" in await club.red.tap("another", said)
    assert "Impassable" in (await club.red("terrain pond", dice="5")).headline


async def test_a_real_table_in_a_battle_remembers_what_is_left(club):
    await club.start("whfb")
    for kind in ("woods", "pond"):
        await club.red("terrain add", kind=kind, physical=True)
    await club.red("terrain scatter", all=True, dice="0 2 180 4")
    said = await club.blue.tap("Off")
    assert "Pond 2, 4″ toward 180° (6 o'clock): what happens?" in said
    await club.red.tap("Moved")
    (pond,) = (await club.export())["terrain"]
    assert (pond["kind"], pond["x"]) == ("pond", None) and pond["going"]


async def test_info_gives_each_kinds_rules_and_their_origin(club):
    for kind in await club.red.offered("terrain info", "kind"):
        said = await club.red("terrain info", kind=kind)
        assert "Going: " in said and "Sight: " in said and "Ours" in said
    assert "quartered" in await club.red("terrain info", kind="thick wood")
