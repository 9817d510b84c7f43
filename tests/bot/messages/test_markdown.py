import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.messages.markdown import escape, length, screens
from rules.text.lines import Line


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("**a** _b_ `c` ||d||", r"\*\*a\*\* \_b\_ \`c\` \|\|d\|\|"),
        ("[a](https://example.com)", r"\[a](https\://example.com)"),
        ("<@1> <t:1>", r"\<@1> \<t:1>"),
        ("# big", r"\# big"),
        ("discord.gg/a :smile:", r"discord\.gg/a \:smile:"),
        ("@everyone", "@\u200beveryone"),
        ("d8 [3] − 2, cause:oil", "d8 [3] − 2, cause:oil"),
    ],
)
def test_escape(text, escaped):
    assert escape(text) == escaped


LINES = st.builds(
    Line,
    st.builds(str.__mul__, st.sampled_from(["*", "é ", "🚗", "`"]), st.integers(1, 3000)),
    st.just(""),
    st.sampled_from(["plain", "heading", "note", "code"]),
)


@given(st.lists(LINES, max_size=6))
def test_screens_fit_close_their_fences_and_lose_nothing(lines):
    parts = screens(lines, 3400)
    assert all(length(part) <= 3400 and part.count("```") % 2 == 0 for part in parts)
    assert "".join(parts).count("🚗") == sum(line.text.count("🚗") for line in lines)
