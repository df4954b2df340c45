"""Finds a file's format from what it holds, and hands it to that format's reader."""

import re
from collections.abc import Sequence
from datetime import datetime

from sel_audit.events import InputError, Phrase, Text
from sel_audit.parsers import limits
from sel_audit.parsers.addons import saved_variables
from sel_audit.parsers.blocks import start_of, whole_text
from sel_audit.parsers.chat import game_log, gaps, paste
from sel_audit.parsers.discord import plain_text
from sel_audit.parsers.discord import reading as discord
from sel_audit.parsers.folding import without_colours
from sel_audit.parsers.forum import bbcode, copied_page, single_file, thread
from sel_audit.parsers.forum.page import Page
from sel_audit.parsers.source import Part, Source

EMPTY = Phrase(
    "{name} is empty. The game may write its log only when you quit it.",
    "{name} est vide. Il arrive que le jeu n'écrive son journal qu'au moment de le quitter.",
)
COMBAT_LOG = Phrase(
    "{name} is the game's combat log. Rolls and speech are in WoWChatLog.txt (type /chatlog).",
    "{name} est le journal de combat du jeu. Les jets et les paroles sont dans WoWChatLog.txt "
    "(tapez /chatlog).",
)
NO_POSTS = Phrase(
    "{name} is a web page with no forum post in it. Open the topic itself, logged in, and save it "
    "with Ctrl+S. Forumactif, phpBB and Discourse are read.",
    "{name} est une page web sans message de forum. Ouvrez le sujet lui-même, en étant connecté, "
    "et enregistrez-le avec Ctrl+S. Forumactif, phpBB et Discourse sont lus.",
)
UNKNOWN = Phrase(
    "{name} is in no known format: it holds no roll, no chat line and no forum post. Give "
    "WoWChatLog.txt, an add-on's log, pasted chat, a Discord export or a saved forum page.",
    "{name} n'est dans aucun format connu : ni jet, ni ligne de chat, ni message de forum. Donnez "
    "WoWChatLog.txt, le journal d'un add-on, du chat collé, un export de Discord ou une page de "
    "forum enregistrée.",
)

_COMBAT_EVENT = re.compile(r"\d\s+(?:COMBAT_LOG_VERSION|[A-Z]{3,}(?:_[A-Z]{3,}){1,4}),[\w\"]")
_HTML = re.compile(
    r"<(?:!doctype html|html|body|div|table|font|span)\b[^<>]{0,2000}>", re.IGNORECASE
)
_TAG_FIRST = re.compile(r"^\s{0,20}<[!a-zA-Z]", re.MULTILINE)


def read_bytes(
    data: bytes, name: str, *, modified: datetime, year: int | None = None, first_line: int = 1
) -> Source:
    """`year` is that of the last line; `first_line` numbers the tail of a longer chat log."""
    return read_parts([Part.from_bytes(data, name, modified)], year=year, first_line=first_line)


def read_parts(parts: Sequence[Part], *, year: int | None = None, first_line: int = 1) -> Source:
    """One file, or the pages of one thread."""
    pages = []
    for part in parts:
        found = read_part(part, year, first_line)
        if isinstance(found, Source):
            return found
        pages.append((part, found))
    return thread.read(pages, year)


def read_part(part: Part, year: int | None = None, first_line: int = 1) -> Source | Page:
    """A whole source, or a page that may be one of several."""
    if (html := single_file.page_within(part)) is not None:
        return _web_page(part, html, year)
    start = without_colours(written := start_of(part))
    if export := discord.export_format(start):
        return discord.read(part, without_colours(whole_text(part)), export, _saved(part, year))
    if _COMBAT_EVENT.search(start[:300]):
        raise InputError(COMBAT_LOG(name=part.name))
    if game_log.recognises(written) and not _is_forum(start, part):
        return game_log.read(part, start, year, first_line)
    text = without_colours(whole_text(part))
    if not text.strip():
        raise InputError(EMPTY(name=part.name))
    if saved_variables.recognises(start):
        return saved_variables.read(part, text)
    if _is_web_page(start):
        return _web_page(part, text, year)
    if plain_text.is_copy(start) and not bbcode.recognises(start[:300]):
        return discord.read(part, text, discord.COPY, _saved(part, year))
    if (page := copied_page.read_page(text, part)).posts:
        return page
    if bbcode.recognises(text):
        return _bbcode(part, text, year)
    if source := _paste(part, text.split("\n"), year, first_line):
        return source
    raise InputError(UNKNOWN(name=part.name))


def _is_forum(start: str, part: Part) -> bool:
    """A log that was pasted in a post has the forum's own lines above it."""
    above = game_log.above_first_line(start)
    return (
        _is_web_page(above)
        or bbcode.recognises(above)
        or bool(copied_page.read_page(above, part).posts)
    )


def _is_web_page(start: str) -> bool:
    head = start[:5000]
    return _is_discourse_json(start) or bool(_TAG_FIRST.search(head[:500]) and _HTML.search(head))


def _is_discourse_json(start: str) -> bool:
    return (
        start.find("{") in range(300)
        and "<" not in start[: start.find("{")]
        and '"post_stream"' in start
    )


def _web_page(part: Part, text: str, year: int | None) -> Source | Page:
    # Imported here: the HTML parser is slow to load, and most files are chat.
    from sel_audit.parsers.forum import discourse, html_text, saved_page

    if _is_discourse_json(text):
        page = discourse.read_page(text, part.name)
    else:
        tree = html_text.parse_html(text, part.name)
        topic = discourse.preloaded_topic(tree)
        page = (
            discourse.read_page(topic, part.name)
            if topic
            else saved_page.read_page(tree, text, part)
        )
    return page if page.posts else _unknown_markup(part, text, year)


def _unknown_markup(part: Part, text: str, year: int | None) -> Source | Page:
    """Goes by what the page shows: an older kind of forum, or chat that Prat exported."""
    from sel_audit.parsers.forum import html_text

    body = html_text.parse_html(text, part.name).body
    rows = html_text.Shown(part.name).rows([body] if body else [])
    if (page := copied_page.read_shown(rows, part)).posts:
        return page
    lines = [row.text for row in rows]
    if lines[paste.log_within(lines)] and (source := _paste(part, lines, year)):
        return source
    raise InputError(NO_POSTS(name=part.name))


def _bbcode(part: Part, text: str, year: int | None) -> Source | Page:
    page = bbcode.read_page(text, part.name)
    if all(post.author == bbcode.UNKNOWN_AUTHOR for post in page.posts):
        rows = bbcode.without_tags(text).split("\n")
        if rows[paste.log_within(rows)] and (source := _paste(part, rows, year)):
            return source
    if not page.posts:
        raise InputError(UNKNOWN(name=part.name))
    return page


def _saved(part: Part, year: int | None) -> datetime:
    """A time soon after the file's last line."""
    return datetime(year, 12, 31, 23, 59) if year and year != part.modified.year else part.modified


def _paste(part: Part, rows: list[str], year: int | None, first_line: int = 1) -> Source | None:
    limits.check_lines(rows, part.name, first_line)
    warnings: list[Text] = []
    chat = paste.read_rows(enumerate(rows, first_line), _saved(part, year), warnings)
    if not chat.is_chat and first_line == 1:
        return None
    return Source(
        part.name,
        "paste",
        list(gaps.one_sided(chat.messages, part.name, warnings)).__iter__,
        year_guessed=chat.day_guessed and year is None,
        warnings=warnings,
        parts=(part,),
    )
