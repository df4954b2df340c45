"""A file as whole lines: in large blocks, at its start, or all at once."""

import re
from collections.abc import Iterator

from sel_audit.events import InputError, Phrase
from sel_audit.parsers import limits
from sel_audit.parsers.decoding import decode, pieces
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
_FIRST_RETURN = re.compile(rb"[^\r\n]*\r[^\r\n]")
_LONE_RETURN = re.compile(rb"\r(?!\r?\n)")


def blocks(part: Part) -> Iterator[bytes]:
    """The file in large pieces that end at a line's end, in an encoding that extends ASCII.

    A line that outgrows a piece comes in several, for the reader to join or to refuse.
    """
    rest, by_returns = b"", None
    for piece in _pieces(part):
        if by_returns is None:  # a spreadsheet on a Mac ends its rows so, but not its cells' lines
            by_returns = _FIRST_RETURN.match(piece) is not None
        if end := piece.rfind(b"\n") + 1:  # with one copy of it, and not two
            yield _with_line_feeds(b"".join((rest, memoryview(piece)[:end])), by_returns)
            rest = piece[end:]
            continue
        block = rest + piece
        end = block.rfind(b"\r", 0, -2) + 1
        if not end and len(block) > 4 * limits.LONGEST_CHAT_LINE + 4:
            end = len(block)
        block, rest = block[:end], block[end:]
        if block:
            yield _with_line_feeds(block, by_returns)
    if rest:
        yield _with_line_feeds(rest, bool(by_returns))


def _with_line_feeds(block: bytes, by_returns: bool) -> bytes:
    """A lone carriage return ends a line only where such line ends are the rule."""
    start = block[:4096]
    if by_returns or block.endswith(b"\r") or start.count(b"\r") > 2 * start.count(b"\n"):
        return _LONE_RETURN.sub(b"\n", block)
    return block


def _pieces(part: Part) -> Iterator[bytes]:
    try:
        with part.open() as file:
            yield from pieces(file, BLOCK_SIZE)
    except OSError as error:
        raise unreadable(part.name, error) from error


def unreadable(name: str, error: Exception) -> InputError:
    return InputError(UNREADABLE(name=name, cause=getattr(error, "strerror", None) or error))


def start_of(part: Part) -> str:
    """Enough of the text to know its format. Refuses what is no text."""
    start = next(blocks(part), b"").lstrip(b"\0")[:_START_SIZE]
    text = "" if start.startswith(_OTHER_FORMATS) else decode(start)
    if start.startswith(_OTHER_FORMATS) or len(_NO_TEXT.findall(text)) > 2 + len(text) / 50:
        raise InputError(NOT_TEXT(name=part.name))
    return text


def whole_text(part: Part) -> str:
    return decode(whole_bytes(part))


def whole_bytes(part: Part) -> bytes:
    kept, size = [], 0
    for block in blocks(part):
        size += len(block)
        if size > limits.LARGEST_WHOLE_FILE:
            raise limits.file_too_large(part.name)
        kept.append(block)
    return b"".join(kept)
