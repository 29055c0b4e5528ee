import re

import discord
import pytest

from rules.model import shipped
from tools.reference import PAGE, reference

FIXED = {
    "roll": "expression label? private? dice? odds?",
    "battle start": "system opponent? name? scenario?",
    "scenario list": "",
    "scenario show": "",
    "scenario save": "name",
    "scenario export": "",
    "scenario upload": "file",
    "scenario objective": "",
    "scenario reserve": "",
    "battle join": "",
    "battle leave": "",
    "battle options": "key? value?",
    "battle status": "",
    "battle next": "dice?",
    "battle undo": "steps? fresh_dice?",
    "battle note": "text photo?",
    "battle log": "",
    "battle history": "",
    "battle end": "result?",
    "battle export": "",
    "army set": "side? list? file?",
    "army show": "",
    "army save": "",
    "army load": "",
    "unit set": "unit damage? name? key? value?",
    "unit add": "",
    "unit remove": "unit",
    "unit restore": "unit",
    "rules": "topic",
    "help": "",
    "privacy": "",
    "kow command": "unit? leader? distance? in_sight? c_in_c? modifier? erratic? dice? odds?",
    "kow orders": "dice? odds?",
    "kow end-check": "turn? dice? odds?",
    "kow melee": "attacker? target? attacks? hit? defence? nerve? damage? inspired? rules? odds?",
    "kow shoot": "attacker? target? attacks? hit? defence? nerve? damage? inspired? rules? odds?",
    "kow nerve": "unit? nerve? damage? inspired? dice? odds?",
    "whfb end-check": "turn? dice? odds?",
    "terrain generate": "region scatter?",
    "terrain draft": "",
    "terrain scatter": "dice?",
    "terrain pond": "piece? dice? odds?",
    "terrain info": "",
    "ohw shoot": "attacker? target? cover? dice? odds?",
    "ohw engage": "attacker target flank?",
    "ohw disengage": "",
    "ohw melee": "dice? odds?",
    "ohw morale": "unit? troop? hits? dice? odds?",
    "ohw army-morale": "size? remaining? elite? dice? odds?",
    "push shove": "push? against?",
    "bkc building": "structure? suppressed? building? dice? odds?",
    "battle import": "file",
    "battle report": "",
    "battle stats": "",
    "battle recap": "",
    "battle replay": "",
    "battle nudge": "",
    "campaign deadline": "",
    "campaign whisper": "",
    "campaign map": "",
    "kow cast": "caster? spell? target?",
    "whfb react": "unit reaction",
    "orders seal": "text? gm_only?",
    "house-rules set": "key value",
    "house-rules upload": "file",
    "table show": "",
    "table deploy": "",
    "table place": "unit x y facing?",
    "table move": "orders preview?",
    "table measure": "unit target",
    "aoa omen": "side? dice? odds?",
}


def walk(node):
    yield node
    for child in node.get("options", []):
        yield from walk(child)


async def test_the_tree_is_within_discords_limits_and_fully_described(club):
    tree = club.client.tree
    roots = [command.to_dict(tree) for command in tree.get_commands()]
    assert 0 < len(roots) <= 100
    for root in roots:
        characters = 0
        for node in walk(root):
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
            assert 1 < len(node["description"]) <= 100, node["name"]
            assert not node["description"].endswith("…"), node["name"]
            choices = node.get("choices", [])
            assert len(node.get("options", [])) <= 25 and len(choices) <= 25
            characters += len(node["name"] + node["description"])
            characters += sum(len(f"{choice['name']}{choice['value']}") for choice in choices)
        assert characters <= 8000, root["name"]


async def test_the_promised_commands_and_options_are_there(club):
    commands = {command.qualified_name: command for command in club.client.tree.walk_commands()}
    for name, promised in FIXED.items():
        options = {p.display_name + "?" * (not p.required) for p in commands[name].parameters}
        assert options >= set(promised.split()), name


async def test_no_privileged_intents(club):
    assert club.client.intents == discord.Intents(guilds=True)


async def test_every_rule_topic_shows_with_its_origins(club):
    for game in [*club.client.umpire.games.presenters, "terrain", "general"]:
        for key, topic in shipped.topics(game).items():
            said = await club.red("rules", topic=f"{game} {key}")
            assert topic.title in said.headline
            assert all(f"{ruling.origin} · " in said for ruling in topic.rulings)
            assert "{" not in said


@pytest.mark.parametrize(
    ("typed", "title"), [("Morale", "Unit morale"), ("pyrrhic", "Army morale")]
)
async def test_a_rule_is_found_by_a_word(club, typed, title):
    await club.start("ohw-small")
    assert title in (await club.red("rules", topic=typed)).headline
    assert (await club.red("rules", topic="xyzzy")).refused


async def test_help_names_only_commands_that_exist(club):
    opening = await club.red("help")
    said = await club.red.tap("More commands", on=opening)
    names = {command.qualified_name for command in club.client.tree.walk_commands()}
    named = re.findall(r"[`<]/([a-z-]+(?: [a-z-]+(?=[`: ]))?)", opening.raw + said.raw)
    assert opening.private and said.private and said.raw.count("</") > 40
    assert set(named) <= names


async def test_the_command_reference_is_up_to_date(club):
    assert PAGE.read_text("utf-8") == reference(club.client.tree), "run `make docs`"
