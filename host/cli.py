"""The command line."""

import argparse
import asyncio
import logging
import signal
import sys
from collections.abc import Sequence

import discord

from host.demo import run_demo
from host.live import OpenBot, run_live
from host.settings import CannotStart, read_settings
from storage.database import UnusableDatabase


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description="A Discord bot that umpires miniature wargames. With no command it connects to"
        " Discord, using DISCORD_TOKEN from the environment or .env."
    )
    demo = parser.add_subparsers(dest="command").add_parser(
        "demo", help="play in a browser, with no token and no Discord"
    )
    demo.add_argument("--system", default="ohw-small", help="the game to set up (%(default)s)")
    demo.add_argument(
        "--campaign", action="store_true", help="a campaign, with a GM and four players"
    )
    demo.add_argument("--thread", action="store_true", help="that campaign, in a battle's thread")
    demo.add_argument("--port", type=int, help="the loopback port (any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser


def run(open_bot: OpenBot, argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # A service manager's stop should leave as cleanly as Ctrl-C does, even in a background job,
    # which starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        if arguments.command == "demo":
            scene = "thread" if arguments.thread else "campaign" if arguments.campaign else "battle"
            asyncio.run(
                run_demo(
                    open_bot,
                    arguments.system,
                    arguments.port,
                    not arguments.no_browser,
                    scene,
                )
            )
        else:
            asyncio.run(run_live(open_bot, read_settings()))
    except (CannotStart, UnusableDatabase) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0
