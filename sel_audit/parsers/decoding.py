"""Bytes to text. No file says how it was saved, so ftfy reads it."""

import codecs
import json
import re
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import chain
from typing import BinaryIO

from sel_audit.parsers.folding import tidy

# ftfy takes 100 times as long as `bytes.decode`: a block, then a row, with no such sign is spared.
_GARBLED_BLOCK = ("\ufffd", "Ã", "Ð", "Â\u00a0", "Â«", "Å“", "â€", "â\x80", "ï»¿")
_GARBLED_ROW = re.compile("[Â-ô][^\0-\x7fÀ-ÿ]|Ã |[\x80-\x9f]")
_STRAY = re.compile("[\x80-\x9f\ud800-\udfff]")


def pieces(file: BinaryIO, size: int) -> Iterator[bytes]:
    """The file with one byte to each ASCII character, so that it can be searched undecoded."""
    first = file.read(size)
    encoding = json.detect_encoding(first if any(first[:4]) else b"")
    read = chain([first], iter(partial(file.read, size), b""))
    if encoding.startswith("utf-8"):
        return read
    return map(str.encode, codecs.iterdecode(read, encoding, "replace"))


def decode_typed(data: bytes) -> str:
    """A file that the user wrote, whose spaces and apostrophes must stay as they are."""
    return _text(b"".join(pieces(BytesIO(data), len(data))).removeprefix(codecs.BOM_UTF8))[0]


def decode(block: bytes) -> str:
    return tidy(*_text(block))


def _text(block: bytes) -> tuple[str, bytes | None]:
    """With its bytes, if they are clean UTF-8."""
    block = block.replace(b"\r", b"")
    text = block.decode(errors="replace")
    if not any(sign[0] in text and sign in text for sign in _GARBLED_BLOCK):
        return text, block
    import ftfy  # slow to load

    # These two bytes are no French, and ftfy would take them for the mark of UTF-16.
    rows = (ftfy.guess_bytes(row)[0] for row in block.translate(None, b"\xfe\xff").split(b"\n"))
    mended = (ftfy.fix_encoding(row) if _GARBLED_ROW.search(row) else row for row in rows)
    return _STRAY.sub("", "\n".join(mended)), None
