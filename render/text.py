"""Markdown that keeps users' text as text, and fits Discord's messages."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from rules.model.battle import Team, Who
from rules.model.colours import Colour
from rules.model.outcome import Modifier

MESSAGE_LIMIT = 2000
DOTS: dict[Colour, str] = {"red": "🔴", "blue": "🔵"}

_MARKUP = re.compile(r"[\\*_~`|\[\]<]|:(?=//|[\w+-]+:)")
# What makes a heading, a quotation or a list of a line, however far it is indented.
_LINE_MARKUP = re.compile(r"^[^\S\n]*(?:(?=[#>-])|\d+(?=\.\s))", re.MULTILINE)
_EVERYONE = re.compile("@(?=everyone|here)")


def escape(text: str) -> str:
    """Make a user's text safe to put in a message, so that it formats and pings nothing."""
    escaped = _LINE_MARKUP.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", text))
    return _EVERYONE.sub("@\u200b", escaped)


def mentions(users: Iterable[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def plain(markdown: str) -> str:
    """Strip our own markdown from a text, for an attached text file."""
    return re.sub(r"\\(.)|\*\*|`|^-# |^#+ |\u200b", lambda m: m[1] or "", markdown, flags=re.M)


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def code(text: str) -> str:
    # Nothing can be escaped inside a code span.
    return "`" + _EVERYONE.sub("@\u200b", text.replace("`", "'")) + "`"


def unit(who: Who) -> str:
    return f"{code(who.id)} {escape(who.name)}" if who.id else escape(who.name)


def team(side: Team) -> str:
    return f"{DOTS[side.colour]} {bold(side.name)}"


def percent(chance: Fraction) -> str:
    tenths = int(chance * 1000 + Fraction(1, 2))
    if tenths == 0 and chance > 0:
        return "<0.1%"
    if tenths == 1000 and chance < 1:
        return ">99.9%"
    return f"{tenths // 10}.{tenths % 10}%"


def number(value: int) -> str:
    """Write a number with a true minus sign."""
    return str(value).replace("-", "−")


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "0"


def modified(modifier: Modifier) -> str:
    """Word a modifier to follow a roll, as in `, +2 knights`. A modifier of 0 gives nothing."""
    return f", {signed(modifier.amount)} {escape(modifier.reason)}" if modifier.amount else ""


def under_test(faces: Sequence[int], value: int, modifiers: Sequence[Modifier], name: str) -> str:
    """Word a roll that had to total no more than `value`, called `name`, plus its modifiers."""
    target = value + sum(modifier.amount for modifier in modifiers)
    return (
        f"{len(faces)}D6: {' + '.join(map(str, faces))} = {sum(faces)}, needed {number(target)}"
        f" or less ({name} {value}{''.join(map(modified, modifiers))})"
    )


def lines(*parts: str) -> str:
    """Join the parts with line breaks, leaving out the empty ones."""
    return "\n".join(part for part in parts if part)


def quotation(text: str) -> str:
    return lines(*(f"> {escape(line.strip())}" for line in text.splitlines() if line.strip()))


def dotted(parts: Iterable[str]) -> str:
    """Join the parts with ` · `, leaving out the empty ones."""
    return " · ".join(part for part in parts if part)


def width(text: str) -> int:
    """Return the text's length as cautiously as Discord may count it: an emoji may be two."""
    return len(text.encode("utf-16-le")) // 2


def pages(text: str, limit: int = MESSAGE_LIMIT) -> list[str]:
    """Cut the text into messages of at most `limit`, between lines wherever a line fits."""
    found = [""]
    for line in (part for whole in text.split("\n") for part in _fitted(whole, limit)):
        if width(found[-1]) + 1 + width(line) > limit:
            found.append(line)
        else:
            found[-1] += f"\n{line}"
    return [page.strip() for page in found if page.strip()]


def _fitted(line: str, limit: int) -> Iterator[str]:
    """Cut one line into parts of at most `limit`, at a ` · ` or a space if there is one."""
    while width(line) > limit:
        head = line[: limit if width(line[:limit]) == limit else limit // 2]
        cut = max(head.rfind(" · "), 0) or max(head.rfind(" "), 0) or len(head)
        # Never part a backslash from what it escapes.
        cut -= (cut - len(head[:cut].rstrip("\\"))) % 2
        yield line[:cut]
        line = line[cut:].removeprefix(" · ")
    yield line
