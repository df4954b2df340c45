"""A Discourse topic: its JSON, or the saved page that carries the same JSON."""

import msgspec
from selectolax.lexbor import LexborHTMLParser

from sel_audit.events import InputError, Phrase
from sel_audit.parsers import limits
from sel_audit.parsers.decoding import tidy
from sel_audit.parsers.forum.dates import iso_stamp
from sel_audit.parsers.forum.html_text import Shown, parse_html
from sel_audit.parsers.forum.page import Page, Post, Row

DAMAGED = Phrase(
    "{name} looks like a Discourse topic, but its JSON cannot be read ({cause}). Save it again.",
    "{name} ressemble à un sujet Discourse, mais son JSON est illisible ({cause}). "
    "Enregistrez-le de nouveau.",
)

_ORDINARY_POST = 1


class _Post(msgspec.Struct):
    post_number: int
    username: str | None = None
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
    holder = tree.css_first("[data-preloaded]")
    try:
        preloaded = holder.attributes["data-preloaded"] if holder else None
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
    kept = [post for post in stream.posts if post.post_type == _ORDINARY_POST]
    total = len(stream.stream) or topic.posts_count
    return Page(
        "discourse",
        [_post(post, name) for post in kept],
        title=tidy(topic.title) if topic.title else None,
        topic=next((str(post.topic_id) for post in kept if post.topic_id), None),
        post_count=total - (len(stream.posts) - len(kept)) if total else None,
    )


def _post(posted: _Post, name: str) -> Post:
    author = tidy(posted.username or "?")
    if posted.user_custom_fields and "race" in str(posted.user_custom_fields):
        author = author.partition("-")[0] or author  # Blizzard's forums add the realm
    shown, body = Shown(name), parse_html(posted.cooked, name).body
    post = Post(author, id=posted.post_number, answers=posted.reply_to_post_number)
    post.stamp = iso_stamp(posted.created_at)
    post.rows = shown.rows([body] if body else [])
    if posted.version > 1:
        post.edit = Row(shown.line, f"version {posted.version}")
        post.edit_stamp = iso_stamp(posted.updated_at)
    return post
