"""Tells a quote that repeats an earlier post from a box that holds its author's own words."""

import re
from collections import deque
from dataclasses import dataclass, replace
from itertools import groupby

from rapidfuzz import fuzz

from sel_audit.parsers.folding import fold
from sel_audit.parsers.forum.page import Post, Quote, Row

_BOX_TITLE = re.compile(
    r"(?:(?:mon|mes|les?) )?(?:resume|recap|actions?\b|hrp|hors.(?:jeu|rp)|rappel|tour\b|bilan"
    r"|resolution|technique|stat(?:s|istiques?)\b|log\b|journal)"
)
_OMISSION = re.compile(r"[\[(] ?(?:\.\.\.|…) ?[\])]")
_WORD = re.compile(r"\w+")
_REMEMBERED_POSTS = 60
_LONGEST_COMPARED = 20_000  # characters of a post
_SAME_WORDS = 90  # per cent


@dataclass(frozen=True)
class _Said:
    author: str
    words: str
    boxed: str  # the part that stood in the author's own boxes


class Earlier:
    """What the last posts said, to recognise it when it is quoted."""

    def __init__(self) -> None:
        self._said: deque[_Said] = deque(maxlen=_REMEMBERED_POSTS)
        self._authors: set[str] = set()

    def settle(self, post: Post) -> list[Row]:
        """The post's rows, in which only what repeats someone still stands in a quote."""
        blocks = [list(rows) for _, rows in groupby(post.rows, key=lambda row: row.quotes[:1])]
        rows: list[Row] = []
        boxed: list[Row] = []
        for block in blocks:
            quote = block[0].quotes[0] if block[0].quotes else None
            size = self._extent(block, quote) if quote and quote.open_ended else len(block)
            inside, after = block[:size], [replace(row, quotes=()) for row in block[size:]]
            if quote and self._is_own(inside, quote, post, block is blocks[-1] and not after):
                inside = [replace(row, quotes=row.quotes[1:]) for row in inside]
                boxed += inside
            rows += inside + after
        own = [row for row in rows if not row.quotes]
        self._said.append(_Said(post.author, _words(own)[:_LONGEST_COMPARED], _words(boxed)))
        self._authors.add(post.author)
        return rows

    def holds_a_thread(self, post: Post) -> bool:
        """Whether the post carries, as quotes, a whole exchange that took place elsewhere."""
        named = [row for row in post.rows if row.quotes and _names_someone(row.quotes[0])]
        quotes = {row.quotes[0] for row in named}
        names = {quote.name for quote in quotes}
        return (
            len(quotes) >= 3
            and len(names) >= 2
            and len(post.rows) - len(named) < len(quotes)
            and not names & self._authors
        )

    def _is_own(self, rows: list[Row], quote: Quote, post: Post, closes_post: bool) -> bool:
        if _names_someone(quote) or quote.name in self._authors:
            return False
        source = self._source(rows)
        if source is None:
            return True
        # Fighters repeat their moves, and each other's; but a quote comes before its answer.
        was_boxed = _words(rows) in source.boxed
        if source.author == post.author:
            return was_boxed or closes_post
        return was_boxed and closes_post

    def _source(self, rows: list[Row]) -> _Said | None:
        """The latest post that holds all these rows."""
        pieces = [words for row in rows for words in _pieces(row)]
        found = (said for said in reversed(self._said) if all(p in said.words for p in pieces))
        return next(found, None)

    def _extent(self, rows: list[Row], quote: Quote) -> int:
        """How many rows a quote with no end mark holds: those it repeats, or else a paragraph."""
        theirs = [said for said in self._said if not quote.name or said.author == quote.name]
        sources = [said for said in theirs if _repeats(rows[0], said)]
        repeated = max((_repeated_rows(rows, said) for said in sources), default=0)
        paragraph = next(
            (size for size in range(1, len(rows)) if rows[size].line > rows[size - 1].line + 1),
            len(rows),
        )
        if not repeated:
            return paragraph
        # A quoter may shorten a line. Only a blank line tells the rest from the answer.
        rest = rows[repeated:paragraph]
        reworded = paragraph < len(rows) and all(_resembles(row, sources[-1]) for row in rest)
        return max(repeated, paragraph) if reworded or not quote.name else repeated


def unwrapped(post: Post) -> list[Post]:
    """Each named quote as a post of its own, and the text around them as the author's."""
    posts = []
    for quote, group in groupby(post.rows, key=_named_quote):
        rows = list(group)
        if quote:
            rows = [replace(row, quotes=row.quotes[1:]) for row in rows]
        author = quote.name if quote else post.author
        posts.append(Post(author, rows[0].line, subject=post.subject, stamp=post.stamp, rows=rows))
    return posts


def _named_quote(row: Row) -> Quote | None:
    return row.quotes[0] if row.quotes and row.quotes[0].name else None


def _names_someone(quote: Quote) -> bool:
    return bool(quote.name) and not _BOX_TITLE.match(fold(quote.name))


def _words(rows: list[Row]) -> str:
    return "".join(_spaced(row.text) for row in rows).replace("  ", " ")


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.lower()))} "


def _pieces(row: Row) -> list[str]:
    return [words for piece in _OMISSION.split(row.text) if (words := _spaced(piece)).strip()]


def _repeats(row: Row, said: _Said) -> bool:
    return all(piece in said.words for piece in _pieces(row))


def _repeated_rows(rows: list[Row], said: _Said) -> int:
    """How many of the first rows the post holds, in that order."""
    position = 0
    for count, row in enumerate(rows):
        for piece in _pieces(row):
            position = said.words.find(piece, position)
            if position < 0:
                return count
            position += len(piece) - 1
    return len(rows)


def _resembles(row: Row, said: _Said) -> bool:
    return fuzz.token_set_ratio(_spaced(row.text), said.words) >= _SAME_WORDS
