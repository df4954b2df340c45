"""The pages of a topic, in order, as one source."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import pairwise

from msgspec import structs

from sel_audit.events import Channel, Message, Phrase, Text
from sel_audit.parsers.chat import paste
from sel_audit.parsers.forum import dates
from sel_audit.parsers.forum.dice import Dice, DiceReader
from sel_audit.parsers.forum.page import EDIT_NOTICE, SIGNATURE_RULE, Page, Post, Row
from sel_audit.parsers.forum.quotes import Earlier, unwrapped
from sel_audit.parsers.source import Part, Source, warn

MISSING_PAGES = Phrase(
    "{name}: the topic has {count} pages; missing: page {missing}. Save each page with Ctrl+S and "
    "give all the files together.",
    "{name} : le sujet a {count} pages ; il manque : page {missing}. Enregistrez chaque page avec "
    "Ctrl+S et donnez tous les fichiers ensemble.",
)
MISSING_POSTS = Phrase(
    "{name} holds {held} of the topic's {count} posts. Save the topic's address followed by "
    ".json?print=true, or give all its pages together.",
    "{name} contient {held} des {count} messages du sujet. Enregistrez l'adresse du sujet suivie "
    "de .json?print=true, ou donnez toutes ses pages ensemble.",
)
NO_NUMBER = Phrase(
    "{name}: the dice of post {post} show no number, only pictures, and were not read.",
    "{name} : les dés du message {post} ne montrent aucun nombre, seulement des images, et n'ont "
    "pas été lus.",
)
GUESSED_DIE = Phrase(
    "{name}: the die of post {post} does not give its faces, and was taken for a d100. Nothing is "
    "proved from its size. Put the faces in the die's name on the forum, as in “Attaque d20”.",
    "{name} : le dé du message {post} n'indique pas ses faces ; il est compté comme un d100, et "
    "rien n'est prouvé par sa taille. Mettez les faces dans son nom : « Attaque d20 ».",
)
UNASKED = Phrase(
    "{name}: the bot's dice in post {post} answer no command that is still there, and were not "
    "read. A moderator can look at the history of the post before.",
    "{name} : les dés du robot, au message {post}, ne répondent à aucune commande encore visible "
    "et n'ont pas été lus. Un modérateur peut consulter l'historique du message précédent.",
)
GUESTS = Phrase(
    "{name}: several posts are signed “{author}”. They may come from different people.",
    "{name} : plusieurs messages sont signés « {author} ». Ils peuvent venir de personnes "
    "différentes.",
)

_GUEST = "Invité"
_MOST_PAGES_NAMED = 10


def read(pages: Sequence[tuple[Part, Page]], year: int | None) -> Source:
    ordered = sorted(pages, key=lambda pair: (pair[1].number or 0, pair[1].posts[-1].id or 0))
    parts, in_order = zip(*ordered, strict=True)
    name = parts[0].name
    _mark_missing_pages(in_order)
    posts = _oldest_first(list(_once_each(ordered)))
    warnings = [*_gaps(name, in_order, posts)]
    for page in in_order:
        for warning in page.warnings:
            warn(warnings, warning)
    known = (
        datetime(year, 12, 31)
        if year
        else next((p.last_post for p in in_order if p.last_post), None)
    )
    saved = max(part.modified for part in parts)
    times = dates.count_back([post.stamp for post in posts], known or saved, known is not None)
    reader = _Reader(name, saved, warnings)
    messages = reader.messages(posts, times)
    guessed = any(post.stamp and (post.stamp.relative or not post.stamp.has_year) for post in posts)
    return Source(
        name,
        in_order[0].format,
        messages.__iter__,
        is_thread=True,
        title=next((page.title for page in in_order if page.title), None),
        tells_forgeries=reader.tells_forgeries and in_order[0].format != "bbcode",
        year_guessed=guessed and known is None,
        warnings=warnings,
        parts=parts,
    )


def _mark_missing_pages(pages: Sequence[Page]) -> None:
    for before, page in pairwise([None, *pages]):
        if page and page.number and page.number > ((before and before.number) or 0) + 1:
            page.posts[0].has_gap = True
        elif page and page.format == "discourse":
            last = (before.posts[-1].id or 0) if before else 0
            page.posts[0].has_gap |= (page.posts[0].id or 0) > last + 1


def _oldest_first(posts: list[Post]) -> list[Post]:
    """A member may have the forum show the newest post first."""
    ids = [post.id for post in posts if post.id]
    stamps = [post.stamp for post in posts if post.stamp]
    by_id = sum((a > b) - (a < b) for a, b in pairwise(ids))
    by_date = sum((a.when > b.when) - (a.when < b.when) for a, b in pairwise(stamps))
    if len(ids) == len(posts) and by_id > 0 and by_date >= 0:
        return sorted(posts, key=lambda post: post.id or 0)
    # Between dates that have no year, one step back is a new year.
    return posts[::-1] if by_date > (not all(stamp.has_year for stamp in stamps)) else posts


def _once_each(pages: Sequence[tuple[Part, Page]]) -> Iterator[Post]:
    """A forum may repeat the first post on every page."""
    seen: set[object] = set()
    for part, page in pages:
        keys = [
            post.id or (post.author, post.stamp, *(r.text for r in post.rows))
            for post in page.posts
        ]
        for key, post in zip(keys, page.posts, strict=True):
            if key not in seen:
                yield _without_trimmings(post, part.modified)
        seen.update(keys)


def _without_trimmings(post: Post, saved: datetime) -> Post:
    """Sets apart the signature and the edit notice that the format left in the text."""
    rows = post.rows
    loose = [rank for rank, row in enumerate(rows) if not row.quotes or row.quotes[0].open_ended]
    notice = next((rank for rank in loose[::-1] if _is_edit_notice(rows[rank], saved)), len(rows))
    rules = [rank for rank in loose if rows[rank].text == SIGNATURE_RULE]
    # Markup sets the signature apart, so there a line of underscores is the author's own.
    rule = rules[-1] if rules and post.id is None else len(rows)
    end = min(notice, rule)
    trimmed = [row for rank, row in enumerate(rows[end:], end) if rank != notice] + post.signature
    post = replace(
        post, rows=rows[:end], signature=[r for r in trimmed if r.text != SIGNATURE_RULE]
    )
    if notice < len(rows):
        post.edit, post.edit_stamp = rows[notice], dates.stamp_in(rows[notice].text, saved)
    return post


def _is_edit_notice(row: Row, saved: datetime) -> bool:
    if not EDIT_NOTICE.match(row.text):
        return False
    return " fois" in row.text or dates.stamp_in(row.text[:300], saved) is not None


def _gaps(name: str, pages: Sequence[Page], posts: list[Post]) -> Iterator[Text]:
    count = max(page.page_count or 0 for page in pages)
    missing = sorted(set(range(1, count + 1)) - {page.number for page in pages})
    if missing and len(pages) < count:
        named = ", ".join(map(str, missing[:_MOST_PAGES_NAMED]))
        more = "…" if len(missing) > _MOST_PAGES_NAMED else ""
        yield MISSING_PAGES(name=name, count=count, missing=named + more)
    if (total := max(page.post_count or 0 for page in pages)) > len(posts):
        yield MISSING_POSTS(name=name, held=len(posts), count=total)
    if sum(post.author == _GUEST for post in posts) > 1:
        yield GUESTS(name=name, author=_GUEST)


class _Reader:
    def __init__(self, name: str, saved: datetime, warnings: list[Text]) -> None:
        self.tells_forgeries = True
        self._name = name
        self._saved = saved
        self._warnings = warnings

    def messages(self, posts: list[Post], times: list[datetime | None]) -> list[Message]:
        settled = list(_settled(posts, times))
        dice_reader = DiceReader([post for post, _ in settled])
        messages: list[Message] = []
        previous, has_guessed = None, False
        for rank, (post, time) in enumerate(settled, 1):
            dice = dice_reader.read(post, previous)
            if dice.unasked or (dice.frame and not dice.throws):
                cause = UNASKED if dice.unasked else NO_NUMBER
                warn(self._warnings, cause(name=self._name, post=rank))
                post.has_gap = True
            if not has_guessed and any(throw.roll.guessed for throw in dice.throws):
                warn(self._warnings, GUESSED_DIE(name=self._name, post=rank))
                has_guessed = True
            if dice.frame and not post.has_dice and not dice_reader.knows_account:
                self.tells_forgeries = False
            for message in self._of_post(post, time, dice):
                messages.append(structs.replace(message, index=len(messages), post=rank))
            previous = post
        return messages

    def _of_post(self, post: Post, time: datetime | None, dice: Dice) -> Iterator[Message]:
        yield Message(0, post.line, Channel.POST_START, post.author, post.subject, time)
        if post.has_gap:
            yield Message(0, post.line, Channel.GAP, None, "", time)
        instead: dict[int, list[Message]] = {id(row): [] for row in dice.frame}
        for throw in dice.throws:
            channel = Channel.ROLL if throw.is_true else Channel.POST
            roll = Message(
                0, throw.row.line, channel, throw.roller, throw.row.text, time, throw.roll
            )
            instead.setdefault(id(throw.row), []).append(roll)
        instead |= self._pasted_chat(
            [r for r in post.rows if not r.quotes and id(r) not in instead], time
        )
        for row in post.rows:
            channel = Channel.QUOTE if row.quotes else Channel.POST
            yield from instead.get(
                id(row), [Message(0, row.line, channel, post.author, row.text, time)]
            )
        if post.edit:
            edited = dates.first_after(post.edit_stamp, time)
            yield Message(0, post.edit.line, Channel.EDIT, post.author, post.edit.text, edited)
        for row in post.signature:
            yield Message(0, row.line, Channel.SIGNATURE, post.author, row.text, time)

    def _pasted_chat(self, rows: list[Row], time: datetime | None) -> dict[int, list[Message]]:
        """What stands for each row of a chat log pasted in the post: all of it, at the first."""
        log = rows[paste.log_within([row.text for row in rows])]
        if not log:
            return {}
        self.tells_forgeries = False
        numbered = [(row.line, row.text) for row in log]
        chat = paste.read_rows(numbered, time or self._saved, self._warnings)
        return {id(row): [] for row in log} | {id(log[0]): chat.messages}


def _settled(
    posts: list[Post], times: list[datetime | None]
) -> Iterator[tuple[Post, datetime | None]]:
    earlier = Earlier()
    for whole, time in zip(posts, times, strict=True):
        for post in unwrapped(whole) if earlier.holds_a_thread(whole) else [whole]:
            yield replace(post, rows=earlier.settle(post)), time
