"""The installed `wargame-umpire`."""

import sys
from importlib import import_module
from pathlib import Path


def main() -> int:
    # Installed, the packages are inside `wargame_umpire`, and yet import each other by bare names.
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    return int(import_module("bot").main())
