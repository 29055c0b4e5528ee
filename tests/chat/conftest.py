import pytest


@pytest.fixture
async def war(club):
    """A campaign of York against Lancaster, with one place."""
    club.news = club.guild.create_text_channel("news")
    await club.referee("campaign create", name="Roses", system="ohw-small", news=club.news)
    await club.red("campaign join", faction="York")
    await club.blue("campaign join", faction="Lancaster")
    await club.referee("campaign place", name="Towton", region="hills", keep_terrain=True)
    return club
