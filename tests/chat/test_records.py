"""The report, the stats and the import."""

import base64
import json
import re
import zlib
from html.parser import HTMLParser
from io import BytesIO
from math import comb
from random import Random
from zipfile import ZipFile

import pytest

from cogs.battle import records
from rules.dice.luck import Tally
from rules.model import shipped
from tests.chat.test_random_play import play_at_random
from tests.chat.test_story import photo
from tests.club import Member
from tests.rules.test_table import KOW_ARMY

NASTY = "<script>x</script> [a](http://b.c) *d* | e"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


async def report(member):
    html, bundle = [await a.read() for a in (await member("battle report")).last.attachments]
    with ZipFile(BytesIO(bundle)) as files:
        markdown = files.read("index.md").decode()
        shown = re.findall(r"^!\[.*\]\((.*)\)$", markdown, re.M)
        assert sorted(files.namelist()) == sorted(["index.md", *shown])
    return html.decode(), markdown


@pytest.fixture
async def fought(club):
    await club.start("kow", KOW_ARMY, KOW_ARMY, name=NASTY)
    await club.referee("table deploy")
    await club.red("unit set", unit="R1", name=NASTY)
    await club.red("kow command", unit="R1", dice="6 6 4")
    await club.red("kow command", unit="R2", dice="2 3")
    await club.red("kow nerve", unit="B3", damage=20, dice="6 6", inspired=False)
    await club.red("battle undo", fresh_dice=True)
    await club.red("battle note", text=f"{NASTY}\nA grey dawn", photo=photo((800, 600)))
    await club.red("kow end-turn")
    await club.blue("kow end-turn")
    await club.red("kow nerve", unit="B2", damage=20, dice="5 5", inspired=False)
    await club.red("battle end", result="red")
    return club


async def test_the_report_tells_what_happened_and_keeps_text_as_text(fought):
    html, markdown = await report(fought.bystander)
    page = Page(html)
    assert page.text.count(NASTY) >= 4 and not {"script", "link"} & {tag for tag, _ in page.tags}
    sources = [attrs["src"] for _, attrs in page.tags if "src" in attrs]
    assert len(sources) == 4 and all(source.startswith("data:image/") for source in sources)
    featured = " ".join(re.findall(r'class="headline">(.*?)</p>', html))
    assert "Blunder" in featured and "Routed" in featured and "Obeys" not in featured
    assert "Obeys" in re.search(r'class="routine">.*?</details></details>', html, re.S)[0]
    assert "B3" not in featured and "Victory" in page.text and "<polyline" in html
    assert "| 1 | 0 | 0 |\n| 2 | 0 | 1 |" in markdown and "> A grey dawn" in markdown
    assert "<script>" not in markdown and markdown.replace("\\]", "").count("](") == 4


@pytest.mark.parametrize(("limit", "said"), [(600_000, "shrunk"), (40_000, "left out")])
async def test_the_report_gives_way_to_the_upload_limit(fought, limit, said):
    class Asking:
        channel_id, filesize_limit = fought.channel.id, limit

    reply = await records.report(fought.client.umpire, Asking, None)
    assert said in reply.text and sum(len(file.content) for file in reply.files) <= limit


def test_rarity_is_the_exact_two_sided_chance():
    tally = Tally()
    tally.add((0.5, 0.5), 15, 20)
    assert tally.rarity == pytest.approx(2 * sum(comb(20, k) for k in range(15, 21)) / 2**20)


async def test_stats_set_hand_rolled_dice_apart_and_name_unusual_luck(club):
    await club.start("kow", KOW_ARMY, KOW_ARMY)
    await club.red("kow orders", list="R1, R2, R3, R1, R2", dice="5 5 " * 5)
    await club.blue("kow command", unit="B1")
    await club.blue("kow command", unit="B2", dice="1 1")
    await club.blue("battle undo")
    red, blue = (await club.bystander("battle stats")).text.split("\n\n")[1:3]
    assert "hand-rolled" in red and "Unusually unlucky in command tests" in red
    assert (
        "0 from 5 rolls, against 4.2 expected · unlucky, 1 in 7,800" in red
        and "averaging 5.00" in red
    )
    assert "my dice" in blue and "Nothing unusual" in blue and "from 1 roll," in blue


def elsewhere(club):
    guild = club.env.create_guild()
    return Member(
        club, guild.add_member(club.env.create_user("Far")), guild.create_text_channel("far")
    )


def whole(export):
    kept = {key: value for key, value in export.items() if key != "log"}
    return kept | {"sides": [side | {"players": []} for side in export["sides"]]}


async def import_battle(member, export):
    return await member("battle import", file=("battle.json", json.dumps(export).encode()))


async def test_an_export_is_restored_whole_in_another_server_and_can_be_undone(fought):
    export, far = await fought.export(), elsewhere(fought)
    await fought.client.tree.sync()
    assert "Imported" in (await import_battle(far, export)).headline
    again = await fought.export(far)
    assert whole(again) == whole(export) and again["log"][:-1] == export["log"]
    assert (await report(far))[0].count("data:image") == 4
    await far("battle undo", steps=2)
    assert not (await fought.export(far))["sides"][1]["units"][1]["removed"]
    assert (await import_battle(far, export)).refused


@pytest.mark.parametrize("code", ["ohw-large", "kow", "whfb", "push", "bkc", "aoa"])
async def test_any_battle_is_reported_weighed_and_imported(club, code):
    await play_at_random(club, code, 25, Random(f"{code} import"), placed=True)
    await club.referee("army load", side="red", name=next(iter(shipped.sample_armies(code))))
    assert "Luck" in await club.red("battle stats") and "The result" in (await report(club.red))[0]
    export, other = await club.export(), club.red.at(club.guild.create_text_channel("other"))
    assert "Imported" in (said := await import_battle(other, export)), said
    assert (await club.export(other))["sides"][0]["units"] == export["sides"][0]["units"]


def bomb(export):
    export["log"][0]["snapshot"] = base64.b64encode(b"\x01" + zlib.compress(b" " * 10**8)).decode()


DAMAGE = {
    "a newer format": lambda e: e.update(format=3),
    "another game": lambda e: e.update(system="chess"),
    "no sides": lambda e: e.pop("sides"),
    "damage in words": lambda e: e["sides"][0]["units"][0].update(damage="lots"),
    "negative damage": lambda e: e["sides"][0]["units"][0].update(damage=-5),
    "an id twice": lambda e: e["sides"][0]["units"][1].update(id="R1"),
    "an unknown troop": lambda e: e["sides"][0]["units"][0].update(troop="dragons"),
    "an endless name": lambda e: e["sides"][0].update(name="x" * 5000),
    "half a position": lambda e: e["sides"][0]["units"][0].update(x=3),
    "a ghost in melee": lambda e: e["state"]["engagements"].append(
        {"attacker": {"unit": "R1"}, "target": {"unit": "B9"}}
    ),
    "turn zero": lambda e: e.update(turn=0),
    "a gap in the log": lambda e: e["log"].pop(1),
    "a loop of undos": lambda e: e["log"][1].update(previous=2),
    "a seven": lambda e: e["log"][-1]["throws"][0].update(faces=[7]),
    "no photo": lambda e: e["log"][0].update(photo="AAAA"),
    "markup in the tables": lambda e: e["tables"]["game"].update(battle_names=["<@1>"]),
    "a zero divisor": lambda e: e["tables"]["game"].update(cover_divisor=0),
    "a bomb": bomb,
}


async def test_a_damaged_export_is_refused_and_nothing_is_stored(club):
    await club.start("ohw-small", "knights, levy", "levy")
    await club.red("battle next")
    text, other = (
        json.dumps(await club.export()),
        club.red.at(club.guild.create_text_channel("other")),
    )
    for name, damage in DAMAGE.items():
        damage(export := json.loads(text))
        assert (await import_battle(other, export)).refused, name
    for content in (b"", b"[]", b"[" * 100_000, text[:-9].encode(), b" " * (10 * 2**20 + 1)):
        assert (await other("battle import", file=("a.json", content))).refused
    assert "no battle" in await other("battle status")


async def test_an_import_disarms_its_log_and_says_that_secrets_are_gone(club):
    await club.start("aoa")
    await club.red("aoa scout", points=3)
    export, other = await club.export(), club.red.at(club.guild.create_text_channel("other"))
    export["log"][0]["text"] = "[click](https://a.b) <@1>"
    assert "handed in again" in await import_battle(other, export)
    assert "\\[click](https\\://a.b) \\<@1>" in (await other("battle log")).raw
    assert "Tie" in await other("battle next", dice="1 1")


async def test_a_report_gives_melees_and_orders_in_full_and_only_the_last_result(club):
    await club.start("ohw-small", "knights", "levy")
    await club.red("ohw melee", attacker="R1", target="B1", dice="4 1")
    await club.red("orders seal", text="Hold the ford")
    await club.referee("orders reveal")
    for result in ("red", "blue"):
        await club.red("battle end", result=result)
    _, markdown = await report(club.red)
    assert "6 hits" in markdown and "Hold the ford" in markdown and markdown.count("Victory") == 1


async def test_a_battle_with_extreme_house_rules_can_be_imported(club):
    await club.referee("house-rules set", key="push.options.awareness", value="1000")
    await club.start("push")
    said = await import_battle(
        club.red.at(club.guild.create_text_channel("other")), await club.export()
    )
    assert "Imported" in said.headline and "house rules" in said
