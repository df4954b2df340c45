"""The line that opens each post in a copied page. Every theme words it differently."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from sel_audit.parsers.forum.dates import Stamp, find_date
from sel_audit.parsers.forum.page import ADVERTISER, plain_title

PROFILE_FIELD = re.compile(
    r"(?:(?:Nombre de m|M)essages|Date d'inscription|Inscrit\S* le|Inscription|Enregistré le) ?:"
    r"|(?:Posts|Joined): "
)
_SUBJECT = re.compile(r"(?:Message ?)?Sujet ?: ?(?P<subject>.*)")
_POSTED = re.compile(r"(?:Message ?)?Posté le ?: ?(.*?)(?: Sujet du message ?: ?(.*))?$")
_BYLINE = re.compile(
    r"(?:Message(?: non lu)? ?(?:par )?|par |(?:Post ?)?by )(?P<author>.{1,60}?)(?: »| le)?"
)
_BUTTON = re.compile(r" Répondre en citant.*")
_CAPTIONED = re.compile(r"(.+?)(?: - Page \d+)? (?:\w+ )?(?:Re ?: )?\1(?: - Page \d+)?(?: \w+)?$")
_LONGEST_HEADER = 600


@dataclass(frozen=True)
class Header:
    rank: int  # of its line, from 0
    stamp: Stamp | None  # an advert has none
    subject: str = ""
    author: str | None = None  # where it is missing, the profile gives it


_Kind = Callable[[int, str, datetime], Header | None]


def find_headers(lines: list[str], saved: datetime) -> list[Header]:
    """A page has one kind of header: a line of another kind is a player's own."""
    short = [(rank, line) for rank, line in enumerate(lines) if 0 < len(line) < _LONGEST_HEADER]

    def of_kind(kind: _Kind) -> list[Header]:
        found = [header for rank, line in short if (header := kind(rank, line, saved))]
        return found if any(header.stamp for header in found) else []

    headers = max(map(of_kind, (_subject, _posted, _byline)), key=len)
    if not headers and any(PROFILE_FIELD.match(line) for _, line in short):
        return of_kind(_bare_date)
    return headers


def find_title(lines: list[str], headers: list[Header]) -> str | None:
    """The commonest subject. An icon's caption may repeat it: `TITLE TITLE Icon_minitime`."""
    titles: Counter[str] = Counter()
    for header in headers:
        above = lines[max(header.rank - 3, 0) : header.rank][::-1]
        subject = plain_title(header.subject or next(filter(None, above), ""))[:_LONGEST_HEADER]
        if subject and not PROFILE_FIELD.match(subject):
            twice = _CAPTIONED.match(subject)
            titles[twice[1] if twice else subject] += 1
    return titles.most_common(1)[0][0] if titles else None


def _subject(rank: int, line: str, saved: datetime) -> Header | None:
    """phpBB2: `Sujet: TITLE DATE`, then the captions of a member's buttons."""
    if not (match := _SUBJECT.match(line)):
        return None
    subject, has_icon = match["subject"], line.startswith("Message")
    if found := find_date(subject, saved):
        return Header(rank, found[0], subject[: found[1]].removesuffix("- ").strip())
    return Header(rank, None) if has_icon else None


def _posted(rank: int, line: str, saved: datetime) -> Header | None:
    """Xooit: `Posté le: DATE Sujet du message: TITLE`."""
    match = _POSTED.match(line)
    found = find_date(match[1], saved) if match else None
    return Header(rank, found[0], _BUTTON.sub("", match[2] or "")) if match and found else None


def _byline(rank: int, line: str, saved: datetime) -> Header | None:
    """phpBB3: `Message par NAME DATE`."""
    if not line.startswith(("Message", "par ", "Post", "by ")) or PROFILE_FIELD.match(line):
        return None
    found = find_date(line, saved)
    match = _BYLINE.fullmatch(line[: found[1]].strip() if found else line)
    if not match or _SUBJECT.match(line) or _POSTED.match(line):
        return None
    if found and found[2] == len(line):
        return Header(rank, found[0], author=match["author"])
    is_advert = ADVERTISER.match(match["author"])
    return Header(rank, None, author=match["author"]) if is_advert else None


def _bare_date(rank: int, line: str, saved: datetime) -> Header | None:
    """ModernBB, and boards that rewrote their templates."""
    found = find_date(line, saved) if len(line) < 40 else None
    return Header(rank, found[0]) if found and found[1:] == (0, len(line)) else None
