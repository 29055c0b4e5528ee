"""What the tests of campaigns share."""

from cogs.alarms import ring_alarms
from render.text import plain
from rules.model.times import HOUR


async def pair(club, **options):
    said = await club.referee(
        "campaign battle", red=club.red.actor, blue=club.blue.actor, **options
    )
    assert not said.private, said
    return club.channel.threads[-1]


def posts(channel):
    return [plain(message.content) for message in channel.history()]


async def ring(club, hours):
    """Let this much time pass, and then look for alarms as the host does."""
    await club.env.advance_time(hours * HOUR)
    await ring_alarms(club.client, int(club.env.now().timestamp()))
