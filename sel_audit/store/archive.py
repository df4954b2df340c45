"""Keeps each file's own bytes, knows them again under any name, and gives them back."""

import io
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from enum import Enum, auto
from functools import partial
from hashlib import sha256
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

from sel_audit.events import InputError
from sel_audit.parsers.blocks import UNREADABLE
from sel_audit.parsers.source import Part, Source
from sel_audit.store.database import Database

CHUNK_SIZE = 1 << 20
HEAD_SIZE = 64


class Novelty(Enum):
    NEW = auto()
    GROWN = auto()
    SAME = auto()
    OLDER = auto()  # a copy taken before the file grew


class Prefix(NamedTuple):
    """The start of a file that is already stored."""

    size: int
    line_feeds: int
    digest: Any  # a running SHA-256, whose type hashlib keeps private


class Match(NamedTuple):
    novelty: Novelty
    source_id: int
    known: Prefix | None = None


def recognise(database: Database, source: Source) -> Match:
    """What a source's files are to the database, by their content alone."""
    parts = source.parts
    found = _as_log(database, parts[0]) if len(parts) == 1 else None
    if not found and source.is_thread:
        found = _as_pages(database, parts)
    return found or Match(Novelty.NEW, database.next_id("facts.sources", "source_id"))


def _as_log(database: Database, part: Part) -> Match | None:
    best, digest = None, sha256()
    with _opened(part) as file:
        head = sha256(file.read(HEAD_SIZE)).hexdigest()
        length = file.seek(0, io.SEEK_END)
        file.seek(0)
        for source_id, size, line_feeds, stored in database.rows(
            """SELECT source_id, size, line_feeds, digest FROM facts.files
            QUALIFY count(*) OVER (PARTITION BY source_id) = 1
                AND (head_digest = $head OR size < $n)
            ORDER BY size""",
            head=head,
            n=HEAD_SIZE,
        ):
            for piece in _pieces(file, min(size, length) - file.tell()):
                digest.update(piece)
            if size > length and _digest_of_start(database, source_id, length) == digest.digest():
                return Match(Novelty.OLDER, source_id)
            if digest.hexdigest() == stored and size == length:
                return Match(Novelty.SAME, source_id)
            if digest.hexdigest() == stored:
                best = Match(Novelty.GROWN, source_id, Prefix(size, line_feeds, digest.copy()))
    return best


def _digest_of_start(database: Database, source_id: int, size: int) -> bytes:
    digest = sha256()
    with stored_parts(database, source_id)[0].open() as file:
        for piece in _pieces(file, size):
            digest.update(piece)
    return digest.digest()


def _as_pages(database: Database, parts: Sequence[Part]) -> Match | None:
    """Pages of a stored thread, whether all of them or a few."""
    threads = database.rows(
        "SELECT source_id, list(digest) FROM facts.files GROUP BY ALL HAVING count(*) > 1"
    )
    digests = {_digest(part) for part in parts}
    for source_id, pages in threads:
        if digests <= set(pages):
            return Match(Novelty.SAME if digests == set(pages) else Novelty.OLDER, source_id)
    return None


def _digest(part: Part) -> str:
    with _opened(part) as file:
        return sha256(file.read()).hexdigest()


def keep(database: Database, source_id: int, page: int, part: Part, known: Prefix | None) -> None:
    """Stores what follows `known`."""
    size, line_feeds, digest = known or Prefix(0, 0, sha256())
    place = {"source_id": source_id, "page": page}
    with _opened(part) as file:
        head = sha256(file.read(HEAD_SIZE)).hexdigest()
        file.seek(size)
        for piece in iter(partial(file.read, CHUNK_SIZE), b""):
            data = zlib.compress(piece, 1)
            database.insert(
                "facts.chunks", **place, start=size, line_feeds_before=line_feeds, data=data
            )
            digest.update(piece)
            size += len(piece)
            line_feeds += piece.count(b"\n")
    database.run("DELETE FROM facts.files WHERE source_id = $source_id AND page = $page", **place)
    database.insert(
        "facts.files",
        **place,
        name=part.name,
        modified=part.modified,
        size=size,
        line_feeds=line_feeds,
        digest=digest.hexdigest(),
        head_digest=head,
    )


def stored_parts(
    database: Database, source_id: int, first_line: int = 1, last_line: int | None = None
) -> list[Part]:
    """The source's files, or some lines of a log. They outlive the connection."""
    pages = database.rows(
        "SELECT page, name, modified FROM facts.files WHERE source_id = $id ORDER BY page",
        id=source_id,
    )
    return [_stored_part(database, source_id, first_line, last_line, *page) for page in pages]


def can_be_cut(database: Database, source_id: int) -> bool:
    """Whether each line feed is one byte and ends a line: not so in UTF-16, or from an old Mac."""
    sql = "SELECT data FROM facts.chunks WHERE source_id = $id AND start = 0"
    start = zlib.decompressobj().decompress(database.value(sql, id=source_id), 4096)
    return b"\n" in start and b"\0" not in start


def line_count(database: Database, source_id: int) -> int:
    """Counts the empty line after the last line feed: that is where a log will go on."""
    sql = "SELECT sum(line_feeds) + 1 FROM facts.files WHERE source_id = $id"
    return int(database.value(sql, id=source_id))


def _stored_part(
    database: Database,
    source_id: int,
    first_line: int,
    last_line: int | None,
    page: int,
    name: str,
    modified: datetime,
) -> Part:
    chunks = "facts.chunks WHERE source_id = $id AND page = $page"
    start, line_feeds = database.rows(
        f"""SELECT max(start), max(line_feeds_before) FROM {chunks}
        AND (start = 0 OR line_feeds_before < $skipped)""",
        id=source_id,
        page=page,
        skipped=first_line - 1,
    )[0]
    compressed = database.column(
        f"SELECT data FROM {chunks} AND start >= $start "
        "AND coalesce(line_feeds_before < $last, true) ORDER BY start",
        last=last_line,
        id=source_id,
        page=page,
        start=start,
    )

    def open_part() -> BinaryIO:
        file = io.BufferedReader(_Inflated(compressed))
        for _ in range(first_line - 1 - line_feeds):
            file.readline()
        return file

    if last_line is None:
        return Part(name, modified, open_part)
    lines = islice(open_part(), last_line - first_line + 1)  # few enough to inflate only once
    return Part.from_bytes(b"".join(lines), name, modified)


class _Inflated(io.RawIOBase):
    def __init__(self, compressed: Sequence[bytes]) -> None:
        self._chunks = map(zlib.decompress, compressed)
        self._chunk = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self._chunk.readinto(buffer):
            return count
        self._chunk = io.BytesIO(next(self._chunks, b""))
        return self._chunk.readinto(buffer)


def _pieces(file: BinaryIO, size: int) -> Iterator[bytes]:
    while size > 0 and (piece := file.read(min(size, CHUNK_SIZE))):
        size -= len(piece)
        yield piece


@contextmanager
def _opened(part: Part) -> Iterator[BinaryIO]:
    try:
        with part.open() as file:
            yield file
    except OSError as error:
        raise InputError(UNREADABLE(name=part.name, cause=error.strerror)) from None
