import re

from hypothesis import given, settings
from hypothesis import strategies as st

from sel_audit.reports.discord import messages_of
from sel_audit.reports.markup import FENCE, Markdown

MARKUP = Markdown()
words = st.builds(str.__mul__, st.text("a *\\`é🎲", min_size=1, max_size=6), st.integers(1, 700))
parts = words.map(MARKUP.text) | st.lists(words, min_size=1, max_size=4).map(MARKUP.listing)
blocks = st.lists(parts, min_size=1, max_size=3).map("\n".join)


def content(texts):
    return re.sub(r"\s", "", "".join(re.sub(f"(?m)^{FENCE}$", "", text) for text in texts))


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(blocks, max_size=4))
def test_each_message_fits_closes_its_listings_and_loses_nothing(blocks):
    messages = messages_of(blocks)
    for message in messages:
        assert len(message.encode("utf-16-le")) <= 4000
        assert message.split("\n").count(FENCE) % 2 == 0
    assert content(messages) == content(blocks)


def test_a_block_that_fits_is_never_cut():
    first, second = "a\n" * 600 + "a", "b\n" * 600 + "b"
    assert messages_of([first, second, "c"]) == [first, f"{second}\n\nc"]
