"""Reading the numbers of a unit's profile, from a list or from a correction."""

import re

from rules.armies.army import Unreadable
from rules.armies.values import as_typed
from rules.games.kow.state import Nerve
from rules.model.refusal import Refusal
from rules.model.words import fold, quoted

MAX_ATTACKS = 300
MAX_SPEED = 99
MAX_RANGE = 240
_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|.*\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec).*"


def other_edition(sign: str) -> Refusal:
    return Refusal(
        f"That list looks to be from another edition: {sign}. I umpire the second edition, whose"
        " columns are Sp Me Ra De At Ne Pts, with Nerve as waver/rout. Nothing has changed.",
        "Pike Levy, Infantry Regiment(20) 5 4+ - 3+ 15 13/15 115 Phalanx",
    )


def read_nerve(text: str) -> Nerve:
    match = re.fullmatch(r"'?(?:([0-9]{1,2})|[-–—−]{1,2}) ?/ ?([0-9]{1,2})", fold(text))
    if match is None:
        if re.fullmatch(_DATE, fold(text)):
            raise Unreadable(
                "the spreadsheet turned its Nerve into a date; format that column as text"
            )
        raise Unreadable(f"Nerve is waver/rout, such as 13/15 or -/15, not {quoted(text)}")
    nerve = Nerve(int(match[1] or 0) or None, int(match[2]))
    if nerve.rout < max(1, nerve.waver or 0):
        raise Unreadable(f"in Nerve {nerve} the rout value must not be the lower")
    return nerve


typed_nerve = as_typed(read_nerve, "13/15")
