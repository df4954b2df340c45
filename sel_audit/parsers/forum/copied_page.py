"""A topic copied with Ctrl+A, Ctrl+C: the visible text, with the captions of the icons."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sel_audit.parsers.forum.copied_headers import PROFILE_FIELD, Header, find_headers, find_title
from sel_audit.parsers.forum.page import (
    ADVERTISER,
    EDIT_NOTICE,
    LOST_SPOILER,
    PAGE_NUMBER,
    QUOTE_HEADER,
    UNREAD_POST,
    Page,
    Post,
    Quote,
    Row,
)
from sel_audit.parsers.source import Part

_TOP_LINK = "Revenir en haut"  # once under each post
_FOOTER = re.compile(rf"{_TOP_LINK}|Aller en bas|(?:Haut|Top)$")
_PAGE_FOOTER = re.compile(r"Page \d+ sur \d+|Permissions? de ce forum|Sujets similaires")
_TABLE_HEAD = re.compile(r"Auteur ?Message|.*Aller en bas$")
_SPOILER = re.compile(r"Spoiler ?:?", re.IGNORECASE)
_SUMMARY_TITLE = re.compile(r"(?:Spoiler|Résumé|Actions|Récap\w*)[^:]{0,30}:", re.IGNORECASE)
_BUTTONS = re.compile(
    r"J'aime|Je n'aime pas|Citer|Code ?:|.{1,80} (?:aime|aiment|a aimé) ce message"
    r"|Avatar de l'utilisateur|User avatar"
    r"|(?:Voir le profil de l'utilisateur|Envoyer un message privé).*|https?://\S+"
)
_LONGEST_PROFILE = 60  # lines
_NAME_LINES = 4  # the name, its rank, and the captions of their pictures
_INDENT = 4

Ranks = list[int]  # of lines, from 0


def read_page(text: str, part: Part) -> Page:
    return _Copy(text, part).page()


def read_shown(rows: Sequence[Row], part: Part) -> Page:
    """A saved page whose markup is unknown, from its rows. They know where each quote ends."""
    page = read_page("\n".join(row.text for row in rows), part)
    if sum(_TOP_LINK in row.text for row in rows) < len(page.posts):
        return replace(page, posts=[])  # nothing tells a message from the profile that follows
    for post in page.posts:
        header, post.line = rows[post.line - 1], 1
        own = (rows[row.line - 1] for row in post.rows)
        post.rows = [replace(row, line=row.line - header.line) for row in own]
        post.signature = [replace(row, line=1) for row in post.signature]
    return page


class _Copy:
    def __init__(self, text: str, part: Part) -> None:
        self._part = part
        self._has_gap = False
        self._written = text.split("\n")
        self._lines = [" ".join(line.split()) for line in self._written]
        self._headers = find_headers(self._lines, part.modified)
        self._page = Page("forum-copy", [], find_title(self._lines, self._headers))

    def page(self) -> Page:
        if not self._headers:
            return self._page
        above = self._filled(0, self._headers[0].rank)
        near = above[-_LONGEST_PROFILE:]
        profile_first = self._holds_profile(near, self._headers[0])
        profile = self._profile(near, self._headers[0]) if profile_first else []
        for header, following in zip(self._headers, [*self._headers[1:], None], strict=True):
            ranks = self._filled(header.rank + 1, following.rank if following else len(self._lines))
            body, rest = self._cut(ranks, following, profile_first)
            if following and sum(_TOP_LINK in self._lines[rank] for rank in ranks) > 1:
                self._page.warnings.append(UNREAD_POST(name=self._part.name))
                self._has_gap = True
            if not profile_first:
                profile = self._profile(body, header)
                body = body[: len(body) - len(profile)]
            self._add_post(header, body, profile)
            profile = rest
        outside = (self._lines[rank] for rank in above + profile)
        if numbers := next(filter(None, map(PAGE_NUMBER.search, outside)), None):
            self._page.number, self._page.page_count = int(numbers[1]), int(numbers[2])
        return self._page

    def _holds_profile(self, above: Ranks, header: Header) -> bool:
        """Whether the theme puts the profile above the post, as the first one shows."""
        texts = [self._lines[rank] for rank in above]
        if header.author:
            return header.author in texts
        return bool(header.subject) or any(map(PROFILE_FIELD.match, texts))

    def _cut(
        self, ranks: Ranks, following: Header | None, profile_first: bool
    ) -> tuple[Ranks, Ranks]:
        """Parts a post's own lines from what belongs to the next post, or to the page."""
        if (end := self._first(ranks, _FOOTER)) is not None:
            return ranks[:end], [
                rank for rank in ranks[end:] if not _FOOTER.match(self._lines[rank])
            ]
        if following is None:
            end = self._first(ranks, _PAGE_FOOTER)
        elif profile_first:
            end = len(ranks) - len(self._profile(ranks, following))
        elif ranks and self._page.title and self._page.title in self._lines[ranks[-1]]:
            end = len(ranks) - 1
        return (ranks, []) if end is None else (ranks[:end], ranks[end:])

    def _profile(self, ranks: Ranks, header: Header) -> Ranks:
        """The profile that closes these lines. It opens with the member's name."""
        ranks = ranks[-_LONGEST_PROFILE:]
        texts = [self._lines[rank] for rank in ranks]
        field = self._first(ranks, PROFILE_FIELD)
        if header.author:
            named = [place for place, text in enumerate(texts[:field]) if text == header.author]
            starts = [place for place in named if place > named[-1] - _NAME_LINES]
        else:
            marks = [place for place, text in enumerate(texts[:field]) if _TABLE_HEAD.match(text)]
            starts = [place + 1 for place in marks[-1:]] or _likely_names(texts[: field or 0])
        return ranks[starts[0] :] if starts else []

    def _add_post(self, header: Header, body: Ranks, profile: Ranks) -> None:
        author = header.author or (self._lines[profile[0]] if profile else "")
        if ADVERTISER.fullmatch(author) or not (header.stamp or body):
            return
        if not author:
            self._page.warnings.append(UNREAD_POST(name=self._part.name))
            self._has_gap = True
            return
        post = Post(author, header.rank + 1, subject=self._page.title or "", stamp=header.stamp)
        post.rows = self._body(body, author)
        post.has_gap, self._has_gap = self._has_gap, False
        post.signature = [Row(rank + 1, text) for rank in profile if (text := self._field(rank))]
        self._page.posts.append(post)

    def _field(self, rank: int) -> str:
        """A line of the profile, without the captions of its gauges."""
        line, title = self._lines[rank], self._page.title
        if not title or title not in line:
            return line
        caption = rf"(?:Re: )?{re.escape(title)}(?: - Page \d+)?(?: [A-Za-z_]+)?"
        return " ".join(re.sub(caption, " ", line).split())

    def _body(self, ranks: Ranks, author: str) -> list[Row]:
        rows: list[Row] = []
        quotes: tuple[Quote, ...] = ()
        indent = 0
        for place, rank in enumerate(ranks):
            text = self._lines[rank]
            if self._indent(rank) < indent:
                quotes, indent = (), 0
            if header := QUOTE_HEADER.match(text):
                # Firefox indents a quote, and so shows its end; Chromium does not.
                if not indent:
                    indent = _INDENT if self._indent(rank) >= _INDENT else 0
                    quotes = (Quote((header["name"] or "").strip(), open_ended=not indent),)
                text = text[header.end() :].strip()
            if _SUMMARY_TITLE.fullmatch(text) and self._is_empty_box(ranks[place : place + 2]):
                self._page.warnings.append(LOST_SPOILER(name=self._part.name, author=author))
                self._has_gap = True
            if text and not _SPOILER.fullmatch(text):
                rows.append(Row(rank + 1, text, quotes))
        return rows

    def _is_empty_box(self, title_and_next: Ranks) -> bool:
        title, following = title_and_next[0], title_and_next[-1]
        text = self._lines[following]
        if following == title or EDIT_NOTICE.match(text) or text.startswith("____"):
            return True
        is_apart = following > title + 1 and self._indent(following) < _INDENT
        return is_apart and _SPOILER.fullmatch(self._lines[title]) is not None

    def _indent(self, rank: int) -> int:
        return len(self._written[rank]) - len(self._written[rank].lstrip(" "))

    def _filled(self, start: int, end: int) -> Ranks:
        lines = self._lines
        return [
            rank
            for rank in range(start, end)
            if lines[rank] and not _BUTTONS.fullmatch(lines[rank])
        ]

    def _first(self, ranks: Ranks, pattern: re.Pattern[str]) -> int | None:
        places = (place for place, rank in enumerate(ranks) if pattern.match(self._lines[rank]))
        return next(places, None)


def _likely_names(above_fields: list[str]) -> list[int]:
    """An avatar's caption repeats the name; without one, a rank follows it."""
    near = range(len(above_fields))[-_NAME_LINES:]
    names = above_fields[-_NAME_LINES:]
    return [place for place in near if names.count(above_fields[place]) > 1] or list(near[-2:])
