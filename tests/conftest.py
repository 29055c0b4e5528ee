import pytest
from hypothesis import settings

from tests.club import Club

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
async def club(tmp_path):
    async with Club(tmp_path / "umpire.db") as opened:
        yield opened
