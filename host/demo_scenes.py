"""What the demo's server holds as it opens."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import discord

from rules.model import shipped

if TYPE_CHECKING:  # only the demo needs SimCord installed
    from simcord import ChannelHandle, Env, GuildHandle, MemberActor

_WELCOME = (
    "Welcome! Tap the newest buttons to play. “Viewing as”, at the top, switches between the"
    " players; the Referee can play both sides. Type / for the commands."
)
_CAMPAIGN_WELCOME = (
    "Welcome! You are the GM. Try /campaign result, then map, standings, deadline and round."
    " This page shows one channel; start the demo with --thread to see a battle's."
)
_PLACES: list[dict[str, Any]] = [
    {"name": "Kingsmead", "region": "plains", "owner": "Crown"},
    {"name": "The Ford", "region": "populated", "owner": "Crown", "neighbours": "Kingsmead"},
    {"name": "High Moor", "region": "hills", "neighbours": "Kingsmead, The Ford"},
    {"name": "Black Fen", "region": "swamp", "owner": "Rebels", "neighbours": "The Ford"},
    {"name": "Outlaw Wood", "region": "forest", "owner": "Rebels", "neighbours": "Moor, Fen"},
]


class Room(NamedTuple):
    """The channel that the demo shows, and the members whom it can be viewed as."""

    channel: ChannelHandle
    viewers: list[MemberActor]


def _manager(env: Env, guild: GuildHandle, name: str) -> MemberActor:
    role = guild.create_role(f"{name}s", permissions=discord.Permissions(manage_guild=True))
    return guild.add_member(env.create_user(name), roles=[role])


async def _muster(channel: ChannelHandle, players: list[MemberActor], system: str) -> None:
    for player, army in zip(players, shipped.sample_armies(system), strict=False):
        await player.slash(channel, "army load", name=army)


async def quick(env: Env, guild: GuildHandle, system: str) -> Room:
    """Put one player in front of a deployed table, with the veteran as their opponent."""
    channel = guild.create_text_channel("battlefield")
    player = guild.add_member(env.create_user("Player"))
    await player.slash(channel, "battle quick", system=system)
    return Room(channel, [player, _manager(env, guild, "Referee")])


async def two_players(env: Env, guild: GuildHandle, system: str) -> Room:
    """Set up a battle between two players with sample armies, and a referee."""
    channel = guild.create_text_channel("battlefield")
    red, blue = (guild.add_member(env.create_user(f"{c} player")) for c in ("Red", "Blue"))
    referee = _manager(env, guild, "Referee")
    await red.slash(channel, "battle start", system=system, opponent=blue)
    await _muster(channel, [red, blue], system)
    await red.slash(channel, "battle status")
    await referee.slash(channel, "battle note", text=_WELCOME)
    return Room(channel, [red, blue, referee])


async def campaign(env: Env, guild: GuildHandle, system: str) -> Room:
    """Set up a campaign with a GM, four players and two battles."""
    channel = guild.create_text_channel("campaign")
    gm = _manager(env, guild, "GM")
    players = [guild.add_member(env.create_user(f"Player {n}")) for n in range(1, 5)]
    await gm.slash(channel, "campaign create", name="The Border War", system=system)
    for player, faction in zip(players, ("Crown", "Rebels") * 2, strict=True):
        await player.slash(channel, "campaign join", faction=faction)
    for key in ("conquest", "carry-over"):
        await gm.slash(channel, "campaign settings", key=key, value="on")
    for place in _PLACES:
        await gm.slash(channel, "campaign place", keep_terrain=True, **place)
    await gm.slash(channel, "campaign battle", red=players[0], blue=players[1], place="Ford")
    await gm.slash(channel, "campaign battle", red=players[2], blue=players[3], place="Moor")
    await _muster(channel.threads[0], players[:2], system)
    await gm.slash(channel, "campaign status")
    await gm.slash(channel, "campaign map")
    await gm.slash(channel, "campaign note", text=_CAMPAIGN_WELCOME)
    return Room(channel, [gm, *players])


async def campaign_battle(env: Env, guild: GuildHandle, system: str) -> Room:
    """Set up that campaign, and show the thread of its first battle."""
    channel, viewers = await campaign(env, guild, system)
    return Room(channel.threads[0], viewers[:3])


SCENES = {
    "quick": quick,
    "two players": two_players,
    "campaign": campaign,
    "thread": campaign_battle,
}
