"""A Discourse topic: its JSON, or the saved page that carries the same JSON."""

import re
from itertools import pairwise

import msgspec
from selectolax.lexbor import LexborHTMLParser, LexborNode

from sel_audit.events import InputError, Phrase
from sel_audit.parsers import limits
from sel_audit.parsers.folding import tidy
from sel_audit.parsers.forum.dates import iso_stamp
from sel_audit.parsers.forum.dice import BOT_COMMAND
from sel_audit.parsers.forum.html_text import Shown, parse_html, text_of
from sel_audit.parsers.forum.page import Page, Post, Row

DAMAGED = Phrase(
    "{name} looks like a Discourse topic, but its JSON cannot be read ({cause}). Save it again.",
    "{name} ressemble à un sujet Discourse, mais son JSON est illisible ({cause}). "
    "Enregistrez-le de nouveau.",
)
DELETED = Phrase(
    "{name}: the topic lacks the post numbered {number}, which was deleted or is hidden. A "
    "moderator can see it, and save the topic with it.",
    "{name} : il manque au sujet le message numéro {number}, supprimé ou masqué. Un modérateur "
    "peut le voir, et enregistrer le sujet avec lui.",
)

_ORDINARY_POST = 1
_IN_STAFF_COLOUR = 2  # the other kinds are notices and the staff's whispers
_DISCOBOT = -2
_LAST_COMMAND = re.compile(BOT_COMMAND.pattern + "$", re.IGNORECASE)


class _Post(msgspec.Struct):
    post_number: int
    username: str | None = None
    user_id: int | None = None
    cooked: str = ""
    created_at: str | None = None
    updated_at: str | None = None
    version: int = 1
    post_type: int = _ORDINARY_POST
    reply_to_post_number: int | None = None
    topic_id: int | None = None
    user_custom_fields: dict[str, object] | None = None


class _Stream(msgspec.Struct):
    posts: list[_Post]
    stream: list[int] = []


class _Topic(msgspec.Struct):
    post_stream: _Stream
    title: str | None = None
    posts_count: int | None = None


def preloaded_topic(tree: LexborHTMLParser) -> str | None:
    holder = tree.css_first("[data-preloaded], script#data-preloaded")
    try:
        preloaded = holder and (holder.attributes.get("data-preloaded") or holder.text())
        entries = msgspec.json.decode(preloaded or "{}", type=dict[str, str])
    except (msgspec.DecodeError, RecursionError):
        return None
    return next((json for json in entries.values() if '"post_stream"' in json), None)


def read_page(text: str, name: str) -> Page:
    try:
        topic = msgspec.json.decode(text[text.find("{") :], type=_Topic)
    except RecursionError:
        raise limits.too_deep(name) from None
    except msgspec.DecodeError as error:
        raise InputError(DAMAGED(name=name, cause=error)) from error
    stream = topic.post_stream
    kept = [post for post in stream.posts if post.post_type in (_ORDINARY_POST, _IN_STAFF_COLOUR)]
    total = len(stream.stream) or topic.posts_count
    page = Page(
        "discourse",
        [_post(post, name) for post in kept],
        title=tidy(topic.title) if topic.title else None,
        topic=next((str(post.topic_id) for post in kept if post.topic_id), None),
        post_count=total - (len(stream.posts) - len(kept)) if total else None,
    )
    numbers = sorted(post.post_number for post in stream.posts)
    skipped = {now: before + 1 for before, now in pairwise(numbers) if now > before + 1}
    for post in page.posts:
        if post.id in skipped:
            post.has_gap = True
            page.warnings.append(DELETED(name=name, number=skipped[post.id]))
    return page


def _post(posted: _Post, name: str) -> Post:
    author = tidy(posted.username or "?")
    if posted.user_custom_fields and "race" in str(posted.user_custom_fields):
        author = author.partition("-")[0] or author  # Blizzard's forums add the realm
    shown, body = Shown(name), parse_html(posted.cooked, name).body
    post = Post(author, id=posted.post_number, answers=posted.reply_to_post_number)
    post.stamp = iso_stamp(posted.created_at)
    post.rows = shown.rows([body] if body else [])
    post.is_dice_bot = None if posted.user_id is None else posted.user_id == _DISCOBOT
    post.asks_for = _faces_asked(body) if body else None
    if posted.version > 1:
        post.edit = Row(shown.line, f"version {posted.version}")
        post.edit_stamp = iso_stamp(posted.updated_at)
    return post


def _faces_asked(body: LexborNode) -> int | None:
    """The bot obeys the first command that ends a paragraph, outside quotes."""
    for quote in body.css("blockquote")[::-1]:
        quote.decompose(recursive=False)
    commands = (_LAST_COMMAND.search(text_of(paragraph)[-100:]) for paragraph in body.css("p"))
    return next((int(command[1]) for command in commands if command), None)
