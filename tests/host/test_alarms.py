"""A reminder that falls due while the real bot is stopped."""

import os

import pytest

from tests.host.outside import ANN, BEA, ended, query, running, start_battle, until

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")


async def test_a_reminder_that_fell_due_while_the_bot_was_off_is_sent_once(discord, tmp_path):
    def reminders():
        return [each for each in discord.rest.posts[1] if "⏰" in each.get("content", "")]

    async with running(discord, tmp_path) as process:
        await start_battle(discord)
        await discord.ask(ANN, 1, "battle options", key="reminder", value="24")
        process.kill()
        await ended(process)
    query(tmp_path, "UPDATE battles SET remind_at = remind_at - 25 * 3600")

    for _ in range(2):
        async with running(discord, tmp_path) as process:
            await until(reminders)
            await discord.ask(ANN, 1, "battle status")
            process.terminate()
            assert (await ended(process))[0] == 0
    (reminder,) = reminders()
    assert str(BEA.id) in map(str, reminder["allowed_mentions"]["users"])
