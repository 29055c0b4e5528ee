"""Times, which are whole seconds since 1970, and reading one that a player has typed."""

import re
from datetime import UTC, datetime

from rules.model.refusal import Refusal
from rules.model.words import fold, quoted

HOUR = 3600
DAY = 24 * HOUR
_SPANS = {"h": HOUR, "d": DAY, "w": 7 * DAY}
_SPAN = r"([0-9]{1,4}(?:\.[0-9]+)?) ?(h|hrs?|hours?|d|days?|w|weeks?)\b"
_FURTHEST = 366 * DAY
_EXAMPLE = "when:3 days"


def read_time(typed: str, now: int) -> int:
    """Read a time to come: a span such as `2d 6h`, an ISO date, or a Discord timestamp."""
    text = fold(typed).removeprefix("in ")
    if re.fullmatch(f"(?:{_SPAN}(?:,? | and )?)+", text):
        at = now + round(sum(float(n) * _SPANS[word[0]] for n, word in re.findall(_SPAN, text)))
    elif stamp := re.fullmatch(r"<t:([0-9]{1,11})(?::[a-z])?>", text):
        at = int(stamp[1])
    else:
        at = _read_date(text)
    if not now < at <= now + _FURTHEST:
        raise Refusal(f"{quoted(typed)} is not within the year to come.", _EXAMPLE)
    return at


def _read_date(text: str) -> int:
    """Read a date and time, in UTC unless it gives an offset. A bare date means that day's end."""
    try:
        moment = datetime.fromisoformat(text.removesuffix("utc").strip().upper())
    except ValueError:
        cause = f"I cannot read {quoted(text)} as a time. These forms work:"
        forms = ["48h, 3 days or 1 week", "2030-01-31 18:00, in UTC", "2030-01-31 18:00+01:00"]
        raise Refusal(cause, _EXAMPLE, forms) from None
    if len(text.split(maxsplit=1)[0]) <= len("2030-01-31") and ":" not in text:
        moment = moment.replace(hour=23, minute=59)
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
