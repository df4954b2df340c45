"""Corrections are tied to what a line says, so that they follow a file that is renamed or grows.

A line's fingerprint covers its speaker and words, with its stamp in the game's own log, and with
the lines before it elsewhere. The recipe is part of the stored format.
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, time
from hashlib import blake2b
from typing import NamedTuple

from msgspec.structs import replace

from sel_audit.events import Channel, Correction, InputError, Message, Phrase, Text
from sel_audit.parsers.source import NEVER_PLAY, Source
from sel_audit.store.copies import what_was_said
from sel_audit.store.database import Database
from sel_audit.store.rulings import Signature, record
from sel_audit.store.sources import is_dated

LINE = Phrase("line {line} of {name}", "la ligne {line} de {name}")
LINE_OF_POST = Phrase(
    "line {line} of post {post} of {name}", "la ligne {line} du message {post} de {name}"
)
NO_SUCH_LINE = Phrase(
    "No message that could be part of a fight begins at {place}.",
    "Aucun message pouvant faire partie d'un combat ne commence à {place}.",
)
WHICH_POST = Phrase(
    "Several posts of {name} have a line {line}. Say which with --post.",
    "Plusieurs messages de {name} ont une ligne {line}. Précisez lequel avec --post.",
)
NOTHING_TO_UNDO = Phrase(
    "There is no correction to take back at {place}.",
    "Il n'y a aucune correction à annuler à {place}.",
)
CONTEXT = 3
MOST_CUES = 30  # beyond that, searching for each stamp is slower than reading every line
_NOT_CORRECTED = NEVER_PLAY | {Channel.POST_START}


class Target(NamedTuple):
    """A line that is to be corrected."""

    source: Source
    message: Message
    fingerprint: str

    @property
    def place(self) -> Text:
        return _place(self.source, self.message.line, self.message.post)

    @property
    def said_at(self) -> datetime | None:
        return self.message.time if is_dated(self.source) else None

    def line_in(self, other: Source) -> int | None:
        prints = _fingerprints(other, [self.said_at.time()] if self.said_at else [])
        return next((message.line for message, mark in prints if mark == self.fingerprint), None)


def find_target(source: Source, line: int, post: int | None) -> Target:
    def among(messages: Iterable[Message]) -> list[Target]:
        return [
            Target(source, message, _fingerprint(source, recent))
            for message, recent in _in_context(messages)
            if message.line == line and post in (None, message.post)
        ]

    found = among(source.play()) or among(source.messages())  # near a die is quicker, and likelier
    if not found:
        raise InputError(NO_SUCH_LINE(place=_place(source, line, post)))
    if len({target.message.post for target in found}) > 1:
        raise InputError(WHICH_POST(name=source.name, line=line))
    return found[0]


def add_correction(database: Database, target: Target, correction: Correction) -> None:
    kind = "void" if correction.void else "read_as" if correction.pool is None else "pool"
    record(
        database,
        kind,
        Signature(correction.by, correction.reason),
        **_located(target),
        text=correction.text,
        actor=correction.actor,
        pool=correction.pool,
    )


def undo_correction(database: Database, target: Target, signature: Signature) -> None:
    place = target.message.line, target.message.post
    here = [id_ for id_, c in _standing(database, target.source) if (c.line, c.post) == place]
    if not here:
        raise InputError(NOTHING_TO_UNDO(place=target.place))
    record(database, "undo", signature, **_located(target), undoes=here[-1])


def corrections_for(database: Database, source: Source) -> list[Correction]:
    """Those that concern this source, oldest first, at the lines that it has them on."""
    return [correction for _, correction in _standing(database, source)]


def _standing(database: Database, source: Source) -> Iterator[tuple[int, Correction]]:
    rows = database.rows(
        """SELECT id, fingerprint, said_at, line, post, kind = 'void', text, actor, pool, author,
            reason
        FROM derived.standing_rulings
        WHERE fingerprint IS NOT NULL AND (said_at IS NULL OR $dated) ORDER BY id""",
        dated=is_dated(source),
    )
    places: dict[str, list[tuple[int, int | None]]] = {row[1]: [] for row in rows}
    if places:
        for message, mark in _fingerprints(source, {row[2].time() for row in rows if row[2]}):
            if mark in places:
                places[mark].append((message.line, message.post))
    for id_, mark, _, *fields in rows:
        correction, found = Correction(*fields), places[mark]
        if (correction.line, correction.post) in found:
            yield id_, correction
        elif len(found) == 1:  # the line has moved, and no other could be meant
            yield id_, replace(correction, line=found[0][0], post=found[0][1])


def _fingerprints(source: Source, clocks: Collection[time]) -> Iterator[tuple[Message, str]]:
    """In the game's long log, only of the lines stamped at one of `clocks`."""
    dated = is_dated(source)
    cues = [f"{clock.hour}:{clock:%M:%S}" for clock in clocks]
    messages = source.play(cues) if dated and len(cues) <= MOST_CUES else source.messages()
    for message, recent in _in_context(messages):
        if not (dated and message.time) or message.time.time() in clocks:
            yield message, _fingerprint(source, recent)


def _in_context(messages: Iterable[Message]) -> Iterator[tuple[Message, Sequence[Message]]]:
    """Each line that can be corrected, and the last few up to it."""
    recent: deque[Message] = deque(maxlen=CONTEXT + 1)
    for message in messages:
        if message.channel not in _NOT_CORRECTED:
            recent.append(message)
            yield message, recent


def _fingerprint(source: Source, recent: Sequence[Message]) -> str:
    message = recent[-1]
    if is_dated(source) and message.time:
        parts = [f"{message.time:%m-%d %H:%M:%S.%f}", what_was_said(message)]
    else:
        parts = [what_was_said(earlier) for earlier in recent]
    return blake2b("\n".join(parts).encode(errors="replace"), digest_size=16).hexdigest()


def _located(target: Target) -> dict[str, object]:
    source, message, fingerprint = target
    return {
        "source": source.name,
        "line": message.line,
        "post": message.post,
        "said_at": target.said_at,
        "fingerprint": fingerprint,
    }


def _place(source: Source, line: int, post: int | None) -> Text:
    return (LINE_OF_POST if post else LINE)(name=source.name, line=line, post=post)
