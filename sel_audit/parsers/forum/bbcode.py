"""BBCode: a thread in which each post is wrapped in a quote, or one post from the edit box."""

import re

from sel_audit.events import Phrase
from sel_audit.parsers import limits
from sel_audit.parsers.forum.page import Page, Post, Quote, Row, plain_title
from sel_audit.parsers.forum.quotes import unwrapped

NO_AUTHOR = Phrase(
    '{name}: the text at line {line} has no author. Wrap each post in [quote="Name"]…[/quote], '
    "or save the page with Ctrl+S.",
    "{name} : le texte de la ligne {line} est sans auteur. Entourez chaque message de "
    '[quote="Nom"]…[/quote], ou enregistrez la page avec Ctrl+S.',
)
UNCLOSED = Phrase(
    "{name}: the quote opened at line {line} is never closed, so later posts may be misread.",
    "{name} : la citation ouverte à la ligne {line} n'est jamais fermée ; les messages suivants "
    "peuvent être mal lus.",
)

UNKNOWN_AUTHOR = "Anonyme"
_BLOCKS = "quote|spoiler|details|hide|code|list|table|tr|hr|center|left|right|justify"
_UNSEEN = "img|youtube|strike"
_STYLES = r"b|i|u|s|color|size|font|url|email|sub|sup|td|th|scroll|updown|blur|flip[hv]|\*"
_TAG = re.compile(
    rf"\[(?P<closes>/?)(?P<tag>{_BLOCKS}|{_UNSEEN}|{_STYLES})(?::[0-9a-z]{{5,10}})?"
    r'(?P<value>="[^"\n]{0,200}"[^\[\]\n]{0,100}|(?:[=(]| \w{1,20}=)[^\[\]\n]{0,300})?\]',
    re.IGNORECASE,
)
_CLOSING_TAG = re.compile(
    rf"\[/(?:{_BLOCKS}|b|i|u|color|size|font|url)[\]:]|\[quote=", re.IGNORECASE
)
_VALUE = re.compile(
    r"""(?:=| author=)\s*(?:["“«]\s*(?P<quoted>[^"”»]*?)(?:, post:[^"]*)?["”»]"""
    r"|(?P<bare>.*?)(?: \w+=|, post:|$))"
)
_BLOCK_TAGS, _UNSEEN_TAGS = _BLOCKS.split("|"), _UNSEEN.split("|")


def recognises(text: str) -> bool:
    return _CLOSING_TAG.search(text) is not None


def without_tags(text: str) -> str:
    return _TAG.sub("", text)


def read_page(text: str, name: str) -> Page:
    reader = _Reader(name)
    for number, line in enumerate(text.split("\n"), 1):
        reader.read(number, line)
    whole = Post(UNKNOWN_AUTHOR, line=reader.rows[0].line if reader.rows else 1, rows=reader.rows)
    page = Page("bbcode", [whole] if whole.rows else [])
    named = {row.quotes[0] for row in whole.rows if row.quotes and row.quotes[0].name}
    if len(named) > 1 or (named and whole.rows[-1].quotes):
        page.posts = unwrapped(whole)
        if page.posts[0].author == UNKNOWN_AUTHOR and len(page.posts[0].rows) <= 3:
            page.title = plain_title(page.posts.pop(0).rows[0].text)
    loose = [post for post in page.posts if post.author == UNKNOWN_AUTHOR]
    page.warnings += [NO_AUTHOR(name=name, line=post.line) for post in loose[:1]]
    page.warnings += [UNCLOSED(name=name, line=line) for line in reader.opened_at[:1]]
    return page


class _Reader:
    def __init__(self, name: str) -> None:
        self.rows: list[Row] = []
        self.opened_at: list[int] = []
        self._name = name
        self._quotes: tuple[Quote, ...] = ()
        self._pieces: list[str] = []

    def read(self, number: int, line: str) -> None:
        position, unseen = 0, None
        for match in _TAG.finditer(line):
            tag = match["tag"].lower()
            if not (match["closes"] and tag == unseen):
                self._pieces.append(line[position : match.start()])
            position, unseen = match.end(), tag if tag in _UNSEEN_TAGS else None
            if tag in _BLOCK_TAGS or tag == "*":
                self._end_row(number)
                self._block(number, tag, match)
            elif tag in ("td", "th"):
                self._pieces.append(" ")
        self._pieces.append(line[position:])
        self._end_row(number)

    def _block(self, number: int, tag: str, match: re.Match[str]) -> None:
        value = _VALUE.match(match["value"] or "")
        title = (value["quoted"] or value["bare"] or "").strip() if value else ""
        if tag == "quote" and match["closes"]:
            self._quotes, self.opened_at = self._quotes[:-1], self.opened_at[:-1]
        elif tag == "quote":
            if len(self._quotes) >= limits.DEEPEST_NESTING:
                raise limits.too_deep(self._name)
            self._quotes += (Quote(title),)
            self.opened_at.append(number)
        elif title and tag in ("spoiler", "details"):
            self.rows.append(Row(number, f"{title}:", self._quotes))

    def _end_row(self, number: int) -> None:
        if text := " ".join("".join(self._pieces).split()):
            self.rows.append(Row(number, text, self._quotes))
        self._pieces.clear()
