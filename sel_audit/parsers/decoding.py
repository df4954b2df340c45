"""Bytes to clean text, whatever saved them: one encoding, one line end, one kind of space."""

import codecs
import json
import re
import unicodedata
from collections.abc import Iterator
from functools import partial

from sel_audit.events import InputError, Phrase
from sel_audit.parsers import limits
from sel_audit.parsers.source import Part

UNREADABLE = Phrase("{name} cannot be read: {cause}.", "Impossible de lire {name} : {cause}.")
NOT_TEXT = Phrase(
    "{name} is not a text file: it is binary, or a document, picture or archive. Unpack it, or "
    "paste its text into Notepad and save that.",
    "{name} n'est pas un fichier texte : c'est un fichier binaire, un document, une image ou une "
    "archive. Décompressez-le, ou collez son texte dans le Bloc-notes et enregistrez-le.",
)

_START_SIZE = 100_000
_NO_TEXT = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f\ue000-\uf8ff]")
_OTHER_FORMATS = (
    b"PK\x03\x04",
    b"%PDF",
    b"{\\rtf",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"\x1f\x8b",
    b"GIF8",
    b"From: <Saved by",
)
BLOCK_SIZE = 1 << 19
_PLAIN_FORMS = {
    **dict.fromkeys("\u00a0\u202f\u2009\u2007", " "),
    **dict.fromkeys("’‘ʼ", "'"),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u00ad\x00", ""),
}
_REPLACEMENTS = [(fancy.encode()[-1:], fancy, plain) for fancy, plain in _PLAIN_FORMS.items()]
_DECOMPOSED_LEADS = (b"\xcc", b"\xe1")  # combining accents; Korean letters
#: Text with none of these is clean UTF-8, and is spared the time that ftfy takes.
_GARBLED = ("\ufffd", "Ã", "Ð", "Â\u00a0", "Â«", "Å“", "â€", "â\x80", "ï»¿")
_STRAY = dict.fromkeys([*range(0x80, 0xA0), *range(0xD800, 0xE000)])
_LONE_RETURN = re.compile(rb"\r(?!\r?\n)")


def blocks(part: Part) -> Iterator[bytes]:
    """The file in large pieces that end at a line's end, in an encoding that extends ASCII.

    A line that outgrows a piece comes in several, for the reader to join or to refuse.
    """
    rest = b""
    for piece in _narrow_pieces(part):
        block = rest + piece
        end = block.rfind(b"\n") + 1 or block.rfind(b"\r", 0, -2) + 1
        if not end and len(block) > 4 * limits.LONGEST_CHAT_LINE + 4:
            end = len(block)
        block, rest = block[:end], block[end:]
        if block:
            yield _with_line_feeds(block)
    if rest:
        yield _with_line_feeds(rest)


def _with_line_feeds(block: bytes) -> bytes:
    """A lone carriage return ends a line only where such line ends are the rule."""
    start = block[:4096]
    if block.endswith(b"\r") or start.count(b"\r") > 2 * start.count(b"\n"):
        return _LONE_RETURN.sub(b"\n", block)
    return block


def _narrow_pieces(part: Part) -> Iterator[bytes]:
    try:
        with part.open() as file:
            piece = file.read(BLOCK_SIZE)
            encoding = json.detect_encoding(piece if any(piece[:4]) else b"")
            is_wide = not encoding.startswith("utf-8")
            decoder = codecs.getincrementaldecoder(encoding)("replace") if is_wide else None
            yield decoder.decode(piece).encode() if decoder else piece
            for piece in iter(partial(file.read, BLOCK_SIZE), b""):
                yield decoder.decode(piece).encode() if decoder else piece
    except OSError as error:
        raise unreadable(part.name, error) from error


def unreadable(name: str, error: Exception) -> InputError:
    return InputError(UNREADABLE(name=name, cause=getattr(error, "strerror", None) or error))


def decode(block: bytes) -> str:
    block = block.replace(b"\r", b"")
    text = block.decode(errors="replace")
    if not any(sign[0] in text and sign in text for sign in _GARBLED):
        return _tidied(text, block)
    import ftfy  # slow to load

    # These two bytes are no French or UTF-8, and ftfy would take them for the mark of UTF-16.
    lines = ftfy.guess_bytes(block.translate(None, b"\xfe\xff"))[0].split("\n")
    return tidy("\n".join(map(ftfy.fix_encoding, lines)).translate(_STRAY))


def tidy(text: str) -> str:
    """Composed accents, plain spaces and plain apostrophes."""
    return text if text.isascii() else _tidied(text, text.encode(errors="replace"))


def _tidied(text: str, encoded: bytes) -> str:
    # Looking for one byte is many times faster than looking for one character.
    for last_byte, fancy, plain in _REPLACEMENTS:
        if last_byte in encoded:
            text = text.replace(fancy, plain)
    if any(lead in encoded for lead in _DECOMPOSED_LEADS):
        return unicodedata.normalize("NFC", text)
    return text


def start_of(part: Part) -> str:
    """Enough of the text to know its format. Refuses what is no text."""
    start = next(blocks(part), b"").lstrip(b"\0")[:_START_SIZE]
    text = "" if start.startswith(_OTHER_FORMATS) else decode(start)
    if start.startswith(_OTHER_FORMATS) or len(_NO_TEXT.findall(text)) > 2 + len(text) / 50:
        raise InputError(NOT_TEXT(name=part.name))
    return text


def whole_text(part: Part) -> str:
    pieces, size = [], 0
    for block in blocks(part):
        size += len(block)
        if size > limits.LARGEST_WHOLE_FILE:
            raise limits.file_too_large(part.name)
        pieces.append(block)
    return decode(b"".join(pieces))
