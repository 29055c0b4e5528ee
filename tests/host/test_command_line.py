"""`python bot.py` as its own process. Discord's addresses always point at loopback here."""

import asyncio
import json
import os
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from aiohttp import web

import bot

ROOT = Path(bot.__file__).parent
ON_LOOPBACK = """
import runpy, sys, discord, yarl
base = sys.argv.pop()
discord.http.Route.BASE = discord.Asset.BASE = base
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(base.replace("http", "ws") + "/gateway")
sys.path.insert(0, sys.argv[1])
runpy.run_path(sys.argv.pop() + "/bot.py", run_name="__main__")
"""
USER = {"id": "42", "username": "umpire", "discriminator": "0", "avatar": None}
APPLICATION = {
    "id": "42",
    "name": "umpire",
    "description": "",
    "icon": None,
    "verify_key": "",
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": USER,
}


@pytest.fixture
async def launch(tmp_path):
    async def answer(request):
        if request.path == "/gateway":
            socket = web.WebSocketResponse()
            await socket.prepare(request)
            await socket.receive()
            return socket
        status, body = 200, {"/users/@me": USER, "/oauth2/applications/@me": APPLICATION}
        if request.headers["Authorization"] != "Bot good":
            status = 401
        elif "/guilds/" in request.path:
            status = 403
        content = json.dumps(body.get(request.path, []) if status == 200 else {}).encode()
        return web.Response(body=content, status=status, content_type="application/json")

    runner = web.ServerRunner(web.Server(answer))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    base = f"http://127.0.0.1:{runner.addresses[0][1]}"
    # An empty .env here hides any real one beside the bot.
    (tmp_path / ".env").touch()

    async def start(**settings):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD", "UMPIRE"))}
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", ON_LOOPBACK, str(ROOT), base),
            cwd=tmp_path,
            env=inherited | {"UMPIRE_DB": "umpire.db"} | settings,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )

    yield start
    await runner.cleanup()


async def assert_one_sentence(process, words):
    _, error = await asyncio.wait_for(process.communicate(), 60)
    assert process.returncode == 1
    assert len(error.splitlines()) == 1 and words in error.decode()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong"}, "refused DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "two\nlines"}, "odd characters"),
        ({"DISCORD_TOKEN": "good", "UMPIRE_GUILD_ID": "my server"}, "all digits"),
        ({"DISCORD_TOKEN": "good", "UMPIRE_GUILD_ID": "7"}, "invite it"),
        ({"DISCORD_TOKEN": "good", "UMPIRE_DB": "."}, "cannot be used"),
        ({"DISCORD_TOKEN": "good", "UMPIRE_DB": ".env/umpire.db"}, "cannot be used"),
    ],
)
async def test_a_bad_setting_is_one_sentence(launch, settings, words):
    await assert_one_sentence(await launch(**settings), words)


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        (None, "not a database"),
        ("PRAGMA user_version = 999", "newer version"),
        ("CREATE TABLE recipes (name)", "another program"),
    ],
)
async def test_an_unusable_database_is_one_sentence_and_untouched(
    launch, tmp_path, statement, words
):
    path = tmp_path / "umpire.db"
    if statement:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(statement)
    else:
        path.write_text("Dear diary, " * 100)
    before = path.read_bytes()
    await assert_one_sentence(await launch(DISCORD_TOKEN="good"), words)
    assert path.read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_it_prints_its_invite_and_database_and_stops_cleanly(launch, tmp_path, stop):
    (tmp_path / ".env").write_text("\ufeffDISCORD_TOKEN=good\r\n", "utf-8")
    process = await launch()
    invite, database = [await asyncio.wait_for(process.stdout.readline(), 60) for _ in range(2)]
    process.send_signal(stop)
    _, error = await asyncio.wait_for(process.communicate(), 60)
    assert b"client_id=42" in invite and b"permissions=309237697536" in invite
    assert str(tmp_path / "umpire.db") in database.decode()
    assert (process.returncode, error) == (0, b"")
