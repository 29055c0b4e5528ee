"""`/help` and `/rules`."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from msgspec import structs

from cogs.core import options
from cogs.core.answering import answered
from cogs.core.cog import UmpireCog, tap
from cogs.core.options import Choices
from cogs.core.umpire import Umpire
from render import guide
from render.reply import Reply
from render.terrain import wording
from rules.armies.special_rules import Catalogue
from rules.campaign.armies import carry_over_tables
from rules.model import shipped
from rules.model.refusal import Refusal
from rules.model.shipped import Topic
from rules.model.words import quoted, squash

_GENERAL, _TERRAIN = "general", "terrain"


async def _topics(umpire: Umpire, interaction: discord.Interaction) -> dict[tuple[str, str], Topic]:
    """Return every topic by game and key, starting with those of the game being played here."""
    opened = await options.live_battle(interaction)
    games = dict.fromkeys(
        [*([opened.system.game] if opened else []), *umpire.games.presenters, _TERRAIN, _GENERAL]
    )
    topics = {(game, key): topic for game in games for key, topic in shipped.topics(game).items()}
    for game, catalogue in _catalogues(umpire).items():
        for key, rules in catalogue.topics.items():
            names = tuple(name for rule in rules for name in (rule.name, *rule.also))
            topic = topics[game, key]
            topics[game, key] = structs.replace(topic, keywords=topic.keywords + names)
    return topics


def _catalogues(umpire: Umpire) -> dict[str, Catalogue[Any, Any]]:
    """Return the special rules of each game that has any."""
    return {s.game: s.special_rules for s in umpire.games.systems.values() if s.special_rules}


async def _offer_topics(interaction: discord.Interaction, typed: str) -> Choices:
    topics = await _topics(options.umpire_of(interaction), interaction)
    matching = []
    for (game, key), topic in topics.items():
        label = f"{game.title() if game in (_GENERAL, _TERRAIN) else game.upper()}: {topic.title}"
        if squash(typed) in squash(" ".join([game, key, *topic.keywords, label])):
            matching.append((f"{game} {key}", label))
    return options.offer(matching, "")


def _find_topic(topics: dict[tuple[str, str], Topic], typed: str, played: str) -> tuple[str, str]:
    """Return the game and key of the topic that best matches, preferring the `played` game."""
    text = squash(typed)

    def rank(game: str, key: str, topic: Topic) -> int:
        names = [squash(prefix + name) for prefix in ("", game) for name in (key, topic.title)]
        words = [squash(prefix + word) for prefix in ("", game) for word in topic.keywords]
        if text in names:
            return 3
        if text in words:
            return 2
        return 1 if any(text in name for name in names + words) else 0

    # Any match in the game being played here beats a better one in another game.
    own = {at: topic for at, topic in topics.items() if at[0] == played and rank(*at, topic)}
    named_in_full = {at: topic for at, topic in topics.items() if squash("".join(at)) == text}
    among = named_in_full or own or topics
    ranks = {(game, key): rank(game, key, topic) for (game, key), topic in among.items()}
    game, key = max(ranks, key=lambda at: ranks[at])
    if not (text and ranks[game, key]):
        by_game = {g: ", ".join(k for other, k in topics if other == g) for g, _ in topics}
        raise Refusal(
            f"There is no rule about {quoted(typed)}. These are the topics:",
            f"/rules topic:{game} {key}",
            [f"{name}: {keys}" for name, keys in by_game.items()],
        )
    return game, key


class GuideCog(UmpireCog):
    @app_commands.command(name="help", description="How to begin, and what I can do")
    @answered(private=True)
    async def show_help(self, interaction: discord.Interaction) -> Reply:
        return guide.how_to_begin(self.umpire.games.presenters)

    @tap("help.commands", private=True)
    async def on_more_commands(self, interaction: discord.Interaction) -> Reply:
        return guide.more_commands(self.umpire.games.presenters)

    @app_commands.command(description="Look up a rule, and where it comes from")
    @app_commands.describe(topic="Such as morale, melee or dice")
    @app_commands.autocomplete(topic=_offer_topics)
    @answered()
    async def rules(self, interaction: discord.Interaction, topic: str) -> Reply:
        here = await options.live_battle(interaction)
        played = here.system.game if here else ""
        topics = await _topics(self.umpire, interaction)
        game, key = _find_topic(topics, topic, played)
        found = topics[game, key]
        tables: Any = None
        facts: Mapping[str, str] = {}
        if game == _TERRAIN:
            tables = await options.terrain_tables(interaction)
            facts = wording.rule_facts(tables)
        elif game == _GENERAL:
            tables = carry_over_tables()
        else:
            tables = await options.game_tables(interaction, game)
            facts = self.umpire.games.presenters[game].rule_facts(tables)
        if catalogue := _catalogues(self.umpire).get(game):
            found = structs.replace(
                found, rulings=(*catalogue.rulings(key, tables), *found.rulings)
            )
        opened = await options.live_battle(interaction, None if game == _TERRAIN else game)
        if opened:
            house = opened.rulebook.house
        else:
            house = (await options.house_rules(interaction)).touches(game)
        presenter = self.umpire.games.presenters.get(game)
        text = guide.rule_text(found, tables, facts, presenter.title if presenter else "")
        if house and game != _GENERAL:
            text += (
                "\n-# This server's house rules are in force, and may have changed these numbers."
            )
        return await self.umpire.tell(interaction, text)
