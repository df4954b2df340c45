"""A topic copied with Ctrl+A, Ctrl+C: the visible text, with the captions of the icons."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from sel_audit.parsers.forum.dates import Stamp, find_date
from sel_audit.parsers.forum.page import (
    ADVERTISER,
    EDIT_NOTICE,
    LOST_SPOILER,
    PAGE_NUMBER,
    QUOTE_HEADER,
    Page,
    Post,
    Quote,
    Row,
    plain_title,
)
from sel_audit.parsers.source import Part

_SUBJECT_HEADER = re.compile(r"(?:Message ?)?Sujet ?: ?(?P<subject>.*)")
_POSTED_HEADER = re.compile(r"(?:Message ?)?Posté le ?: ?(.*?)(?: Sujet du message ?: ?(.*))?$")
_BYLINE = re.compile(r"(?:Message(?: non lu)? ?(?:par )?|par )(?P<author>.{1,60}?)(?: »| le)?")
_FOOTER = re.compile(r"Revenir en haut(?: de page)?(?: Aller en bas)?|Aller en bas|Haut")
_PAGE_FOOTER = re.compile(r"Page \d+ sur \d+|Permissions? de ce forum|Sujets similaires")
_TABLE_HEAD = re.compile(r"Auteur ?Message")
_PROFILE_FIELD = re.compile(
    r"(?:(?:Nombre de m|M)essages|Date d'inscription|Inscrit\S* le|Inscription|Enregistré le) ?:"
)
_SPOILER = re.compile(r"Spoiler ?:?", re.IGNORECASE)
_SUMMARY_TITLE = re.compile(r"(?:Spoiler|Résumé|Actions?|Récap\w*)[^:]{0,30}:", re.IGNORECASE)
_BUTTONS = re.compile(r"J'aime|Je n'aime pas|Citer|Code ?:|.{1,80} aiment? ce message")
_LONGEST_HEADER = 600
_LONGEST_PROFILE = 60  # lines


@dataclass(frozen=True)
class _Header:
    rank: int
    stamp: Stamp | None
    subject: str = ""
    author: str | None = None  # where it is missing, the profile above gives it


def read_page(text: str, part: Part) -> Page:
    copy = _Copy(text, part)
    return copy.page


class _Copy:
    def __init__(self, text: str, part: Part) -> None:
        self._part = part
        self._written = text.split("\n")
        self._lines = [" ".join(line.split()) for line in self._written]
        self.page = Page("forum-copy", [])
        headers = self._headers()
        if not any(header.stamp for header in headers):
            return
        self.page.title = self._title(headers)
        ends = [header.rank for header in headers[1:]] + [len(self._lines)]
        start = 0
        for header, end in zip(headers, ends, strict=True):
            start = self._read_post(header, start, end)
        outside = self._lines[: headers[0].rank] + self._lines[start:]
        if numbers := next(filter(None, map(PAGE_NUMBER.search, outside)), None):
            self.page.number, self.page.page_count = int(numbers[1]), int(numbers[2])

    def _headers(self) -> list[_Header]:
        """A theme has one kind of header; a line of another kind is a player's own."""
        short = [
            (rank, line) for rank, line in enumerate(self._lines) if len(line) < _LONGEST_HEADER
        ]
        kinds = [
            [header for rank, line in short if (header := read(rank, line, self._part.modified))]
            for read in (_subject_header, _posted_header, _byline_header)
        ]
        return max(kinds, key=len)

    def _title(self, headers: list[_Header]) -> str | None:
        subjects = [header.subject or self._above(header.rank) for header in headers]
        titles = Counter(_once(plain_title(subject)) for subject in subjects if subject)
        return titles.most_common(1)[0][0] if titles else None

    def _above(self, rank: int) -> str:
        return next(filter(None, self._lines[max(rank - 3, 0) : rank][::-1]), "")

    def _read_post(self, header: _Header, start: int, end: int) -> int:
        """Reads the post between `start` and `end`, and returns where the next one starts."""
        footer = self._footer(header, end)
        before = self._filled(start, header.rank)
        before = before[self._last(before, _TABLE_HEAD) + 1 :][-_LONGEST_PROFILE:]
        author = header.author or (self._lines[before[0]] if before else "")
        body = self._filled(header.rank + 1, footer)
        profile = before if header.author is None else self._profile_after(body, author)
        if header.author:
            body = body[: len(body) - len(profile)]
        if author and header.stamp and not ADVERTISER.fullmatch(author):
            post = Post(author, header.rank + 1, subject=self.page.title or "", stamp=header.stamp)
            post.rows = self._body(body, author)
            post.signature = [
                Row(rank + 1, text) for rank in profile if (text := self._field(rank))
            ]
            self.page.posts.append(post)
        return footer + (footer < end and bool(_FOOTER.fullmatch(self._lines[footer])))

    def _footer(self, header: _Header, end: int) -> int:
        """Where the post's text ends: at its buttons, or else at the next post's profile."""
        ranks = range(header.rank + 1, end)
        for pattern in (_FOOTER.fullmatch, _PAGE_FOOTER.match):
            if found := next((rank for rank in ranks if pattern(self._lines[rank])), None):
                return found
        if end == len(self._lines):
            return end
        filled = self._filled(header.rank + 1, end)
        if (field := self._first(filled, _PROFILE_FIELD)) is not None and header.author is None:
            return self._profile_start(filled[:field]) or filled[field]
        title = self.page.title
        return filled[-1] if filled and title and title in self._lines[filled[-1]] else end

    def _profile_start(self, above_fields: list[int]) -> int | None:
        """The name that opens a profile: repeated by the avatar, or else just above the rank."""
        near = above_fields[-4:]
        names = [self._lines[rank] for rank in near]
        repeated = (rank for rank, name in zip(near, names, strict=True) if names.count(name) > 1)
        return next(repeated, near[-2:][0] if near else None)

    def _profile_after(self, body: list[int], author: str) -> list[int]:
        named = [place for place, rank in enumerate(body) if self._lines[rank] == author]
        if not named or self._first(body[named[-1] :], _PROFILE_FIELD) is None:
            return []
        return body[next(place for place in named if place >= named[-1] - 2) :]

    def _field(self, rank: int) -> str:
        """A line of the profile, without the captions of its gauges."""
        line, title = self._lines[rank], self.page.title
        if not title or title not in line:
            return line
        caption = rf"{re.escape(title)}(?: - Page \d+)? [A-Za-z_]+"
        return " ".join(re.sub(caption, " ", line).split())

    def _body(self, ranks: list[int], author: str) -> list[Row]:
        rows: list[Row] = []
        quotes: tuple[Quote, ...] = ()
        indent = 0
        for place, rank in enumerate(ranks):
            text, written = self._lines[rank], self._written[rank]
            depth = len(written) - len(written.lstrip(" "))
            if depth < indent:
                quotes, indent = (), 0
            if header := QUOTE_HEADER.match(text):
                # Firefox indents a quote, and so shows its end; Chromium does not.
                if not indent:
                    indent = depth if depth >= 4 else 0
                    quotes = (Quote((header["name"] or "").strip(), open_ended=not indent),)
                text = text[header.end() :].strip()
            if self._is_closed_spoiler(ranks, place):
                self.page.warnings.append(LOST_SPOILER(name=self._part.name, author=author))
            if text and not _SPOILER.fullmatch(text) and not _BUTTONS.fullmatch(text):
                rows.append(Row(rank + 1, text, quotes))
        return rows

    def _is_closed_spoiler(self, ranks: list[int], place: int) -> bool:
        text = self._lines[ranks[place]]
        if not _SUMMARY_TITLE.fullmatch(text):
            return False
        if place + 1 == len(ranks):
            return True
        following = self._lines[ranks[place + 1]]
        if EDIT_NOTICE.match(following) or following.startswith("____"):
            return True
        indented = self._written[ranks[place + 1]].startswith("    ")
        return (
            bool(_SPOILER.fullmatch(text)) and ranks[place + 1] > ranks[place] + 1 and not indented
        )

    def _filled(self, start: int, end: int) -> list[int]:
        return [rank for rank in range(start, end) if self._lines[rank]]

    def _first(self, ranks: list[int], pattern: re.Pattern[str]) -> int | None:
        places = (place for place, rank in enumerate(ranks) if pattern.match(self._lines[rank]))
        return next(places, None)

    def _last(self, ranks: list[int], pattern: re.Pattern[str]) -> int:
        place = self._first(ranks[::-1], pattern)
        return -1 if place is None else len(ranks) - 1 - place


def _subject_header(rank: int, line: str, saved: datetime) -> _Header | None:
    """phpBB2: `Sujet: TITLE DATE`. An advert has no date."""
    if not (match := _SUBJECT_HEADER.match(line)):
        return None
    subject = match["subject"]
    found = find_date(subject, saved)
    if found and found[2] == len(subject):
        return _Header(rank, found[0], subject[: found[1]].strip())
    return _Header(rank, None) if line.startswith("Message") else None


def _posted_header(rank: int, line: str, saved: datetime) -> _Header | None:
    """Xooit: `Posté le: DATE Sujet du message: TITLE`."""
    match = _POSTED_HEADER.match(line)
    found = find_date(match[1], saved) if match else None
    return _Header(rank, found[0], match[2] or "") if match and found else None


def _byline_header(rank: int, line: str, saved: datetime) -> _Header | None:
    """phpBB3: `Message par NAME DATE`."""
    if not line.startswith(("Message", "par ")) or _PROFILE_FIELD.match(line):
        return None
    found = find_date(line, saved)
    match = _BYLINE.fullmatch(line[: found[1]].strip() if found else line)
    if not match or _SUBJECT_HEADER.match(line):
        return None
    if found and found[2] == len(line):
        return _Header(rank, found[0], author=match["author"])
    return (
        _Header(rank, None, author=match["author"]) if ADVERTISER.match(match["author"]) else None
    )


def _once(subject: str) -> str:
    """The title, from a subject that an icon's caption repeats: `TITLE TITLE Icon_minitime`."""
    twice = re.match(
        r"(.+?)(?: - Page \d+)? (?:\w+ )?(?:Re ?: )?\1(?: - Page \d+)?(?: \w+)?$", subject
    )
    return twice[1] if twice else subject
