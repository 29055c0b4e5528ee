"""Cutting a reply into the messages that carry it, with its commands made clickable."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from render.reply import File, Reply, Row
from render.text import MESSAGE_LIMIT, pages, plain, width

_MOST_ROWS = 5
_SEE_FILE = "\n-# That is long, so the whole of it is attached.\n"
# Users' own backticks are escaped, so the first branch passes over them.
_CODE_SPAN = re.compile(r"\\.|(?P<advice>^Try )?`(?P<code>[^`\n]+)`", re.MULTILINE)


@dataclass(frozen=True)
class Message:
    text: str
    rows: Sequence[Row] = ()
    files: Sequence[File] = ()


def into_messages(reply: Reply, command_ids: Mapping[str, int]) -> list[Message]:
    """Page the reply's text, and put its controls and files on the last page."""
    text = link_commands(reply.text, command_ids)
    files = list(reply.files)
    texts = pages(text) or [""]
    if len(texts) > reply.most_messages:
        # The end says what comes next, so it stays on show.
        _, has_paragraphs, closing = text.rstrip().rpartition("\n\n")
        ending = pages(closing, MESSAGE_LIMIT // 3)[0] if has_paragraphs else ""
        texts = [_opening(text) + _SEE_FILE + ending]
        files.append(File("whole-reply.txt", plain(reply.text).encode()))
    messages = [*map(Message, texts[:-1]), Message(texts[-1], reply.rows[:_MOST_ROWS], files)]
    for start in range(_MOST_ROWS, len(reply.rows), _MOST_ROWS):
        messages.append(Message("-# And more:", reply.rows[start : start + _MOST_ROWS]))
    return messages


def _opening(text: str) -> str:
    """Return about half a message of the text, even if that cuts a long line short."""
    first, second = pages(text, MESSAGE_LIMIT // 2)[:2]
    room = MESSAGE_LIMIT // 2 - width(first)
    return f"{first}\n{pages(second, room)[0]}" if room > MESSAGE_LIMIT // 4 else first


def with_a_separate_ping(messages: Sequence[Message], users: Sequence[int]) -> list[Message]:
    """See that each user is mentioned in some message after the first.

    The closing paragraph and the controls go with the ping, so that the notification says what is
    wanted, and the newest message still has the buttons.
    """
    later = "".join(message.text for message in messages[1:])
    mentions = [f"<@{user}>" for user in users if f"<@{user}>" not in later]
    if not mentions:
        return list(messages)
    last = messages[-1]
    body, _, closing = last.text.rpartition("\n\n")
    if not body or width(closing) > MESSAGE_LIMIT // 2:
        body, closing = last.text, ""
    unnamed = [mention for mention in mentions if mention not in closing]
    if unnamed:
        closing = f"🔔 {' '.join(unnamed)}\n{closing}".rstrip()
    return [*messages[:-1], replace(last, text=body, rows=()), Message(closing, last.rows)]


def link_commands(text: str, command_ids: Mapping[str, int]) -> str:
    """Turn each code span such as `/battle status` into a mention that starts that command.

    A mention cannot hold options, so a refusal's example stays to be copied, with one beside it.
    """

    def link(span: re.Match[str]) -> str:
        code = span["code"] or ""
        words = code.removeprefix("/").split(" ")
        names = [name for name in (" ".join(words[:2]), words[0]) if name in command_ids]
        if not (code.startswith("/") and names):
            return span[0]
        mention = f"</{names[0]}:{command_ids[names[0]]}>"
        if code == f"/{names[0]}":
            return (span["advice"] or "") + mention
        return f"{span[0]} · {mention}" if span["advice"] else span[0]

    return _CODE_SPAN.sub(link, text)
