import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from render.paging import into_messages
from render.reply import Reply
from render.text import bold, escape, pages, percent, plain, width

MARKUP = st.text(st.sampled_from([*"\\*_~`|[]()<>#-@:/!. 1aя🎲"]), min_size=1).map(str.strip)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0.0%"),
        ("1/100000", "<0.1%"),
        ("7/18", "38.9%"),
        ("1/16", "6.3%"),
        ("99999/100000", ">99.9%"),
        ("1", "100.0%"),
    ],
)
def test_what_is_possible_never_shows_as_none_or_all(chance, shown):
    assert percent(Fraction(chance)) == shown


@given(MARKUP.filter(bool))
def test_escaped_text_renders_as_itself(text):
    tokens = MarkdownIt().enable("strikethrough").parseInline(bold(f"a{text}a"))[0].children
    shown = [
        (token.type, token.content) for token in tokens if token.type != "text" or token.content
    ]
    assert shown == [("strong_open", ""), ("text", f"a{text}a"), ("strong_close", "")]
    assert plain(escape(text)) == text


@pytest.mark.parametrize(
    "text",
    ["@everyone", "@here", "<@1>", "<@&1>", "<#1>", "<t:1:R>", "||x||", "https://a.b", "# x"],
)
def test_discord_markup_is_defused(text):
    assert not re.search(r"@everyone|@here|(?<!\\)(<|\||://|^#)", escape(text))


@given(st.lists(MARKUP).map("\n".join), st.integers(8, 40))
def test_pages_fit_and_lose_nothing(text, limit):
    found = pages(escape(text), limit)
    assert all(0 < width(page) <= limit for page in found)
    assert "".join("".join(map(plain, found)).split()) == "".join(text.split())


def test_a_reply_that_is_attached_shows_its_heading_once_and_some_of_its_text():
    text = "Heading\n" + "\n".join(["word " * 300] * 6)
    (message,) = into_messages(Reply(text), {})
    assert message.text.count("Heading") == 1 and "word" in message.text and message.files
