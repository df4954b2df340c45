"""Finds a file's format from what it holds, and hands it to that format's reader."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sel_audit.events import InputError, Phrase, Text
from sel_audit.parsers.chat import game_log, paste
from sel_audit.parsers.decoding import blocks, decode, whole_text
from sel_audit.parsers.source import Part, Source

EMPTY = Phrase("{name} is empty.", "{name} est vide.")
UNKNOWN = Phrase("{name} is neither a chat log nor a forum thread.", "{name} n'est ni un journal de chat ni un sujet de forum.")


def read_bytes(
    data: bytes, name: str, *, modified: datetime, year: int | None = None, first_line: int = 1
) -> Source:
    """`year` is that of the last line; `first_line` numbers the tail of a longer chat log."""
    return read_parts([Part.from_bytes(data, name, modified)], year=year, first_line=first_line)


def read_parts(parts: Sequence[Part], *, year: int | None = None, first_line: int = 1) -> Source:
    """One file, or the pages of one thread."""
    part = parts[0]
    start = decode(next(blocks(part), b""))
    if not start.strip():
        raise InputError(EMPTY(name=part.name))
    if game_log.recognises(start):
        return replace(game_log.read(part, start, year, first_line), parts=(part,))
    warnings: list[Text] = []
    messages = paste.read_paste(whole_text(part).split("\n"), first_line, part.modified, warnings)
    if not messages:
        raise InputError(UNKNOWN(name=part.name))
    return Source(part.name, "paste", messages.__iter__, warnings=warnings, parts=(part,))
