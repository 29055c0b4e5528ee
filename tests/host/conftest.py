import pytest

from bench.loopback.process import running
from bench.loopback.server import loopback


@pytest.fixture
async def discord():
    async with loopback() as opened:
        yield opened


@pytest.fixture
async def process(discord, tmp_path):
    async with running(discord, tmp_path) as started:
        yield started
