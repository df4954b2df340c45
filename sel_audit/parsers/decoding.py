"""Bytes to clean text, whatever saved them: one encoding, one line end, one kind of space."""

import codecs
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
_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]|(?<!\0)\0")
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
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PLAIN_FORMS = {
    **dict.fromkeys("\u00a0\u202f\u2009\u2007", " "),
    **dict.fromkeys("’‘ʼ", "'"),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u00ad\x00", ""),
}
_REPLACEMENTS = [(fancy.encode()[-1:], fancy, plain) for fancy, plain in _PLAIN_FORMS.items()]
_DECOMPOSED_LEADS = (b"\xcc", b"\xe1")  # combining accents; Korean letters
# Windows reads the five bytes that cp1252 leaves undefined as Latin-1 does.
_CP1252 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_BYTE_OF = {chr(byte): byte for byte in range(256)} | {c: byte for byte, c in enumerate(_CP1252)}
_TRAIL = "[" + "".join(char for char, byte in _BYTE_OF.items() if 0x80 <= byte < 0xC0) + "]"
_TWICE_ENCODED = re.compile(f"[Â-ß]{_TRAIL}|[à-ï]{_TRAIL}{{2}}|ð{_TRAIL}{{3}}")
_SIGNS_OF_TWICE = {lead: re.compile(lead + _TRAIL) for lead in "ÂÃÐ"} | {
    "â": re.compile(f"â[€\x80]{_TRAIL}"),
    "ï": re.compile("ï»¿"),
}
_BAD_BYTE = re.compile("[\udc80-\udcff]")
_FRENCH_LETTERS = "âäçéèêëîïôöùûüœæÂÇÉÈÊÎÔŒ"
_FRENCH_SIGNS = "àÀ’«»…–—\u00a0"
_LONE_RETURN = re.compile(rb"\r(?!\r?\n)")


def blocks(part: Part) -> Iterator[bytes]:
    """The file in large pieces that end at a line's end, in an encoding that extends ASCII.

    A line that outgrows a piece comes in several, for the reader to join or to refuse.
    """
    rest = b""
    for piece in _narrow_pieces(part):
        block = rest + piece
        end = block.rfind(b"\n") + 1 or block.rfind(b"\r", 0, -2) + 1
        if not end and len(block) > 4 * limits.LONGEST_CHAT_LINE:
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
            wide = _wide_encoding(piece)
            decoder = codecs.getincrementaldecoder(wide)("replace") if wide else None
            yield decoder.decode(piece).encode() if decoder else piece
            for piece in iter(partial(file.read, BLOCK_SIZE), b""):
                yield decoder.decode(piece).encode() if decoder else piece
    except OSError as error:
        raise unreadable(part.name, error) from error


def unreadable(name: str, error: Exception) -> InputError:
    return InputError(UNREADABLE(name=name, cause=getattr(error, "strerror", None) or error))


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[0:2000:2].count(0), start[1:2000:2].count(0)
    if max(even, odd) > len(start[:2000]) / 8 and min(even, odd) <= max(even, odd) / 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode(block: bytes) -> str:
    """UTF-8 where it is valid and cp1252 elsewhere, so one bad byte spoils nothing else."""
    block = block.replace(b"\r", b"")
    try:
        text = block.decode()
    except UnicodeDecodeError:
        return decode(_mended(block).encode())
    if not _is_twice_encoded(text):
        return _tidied(text, block)
    text = _TWICE_ENCODED.sub(_decode_again, text)
    return tidy(_TWICE_ENCODED.sub(_decode_again, text) if _is_twice_encoded(text) else text)


def _mended(block: bytes) -> str:
    """Text in cp1252, or in UTF-8 with a few bad bytes."""
    text = block.decode(errors="surrogateescape")
    bad = len(block) - len(text.encode(errors="ignore"))
    valid = len(block) - len(text)
    if bad > 2 + valid:
        return block.decode("cp1252", "ignore")
    return _BAD_BYTE.sub(_meant, text)


def _meant(bad: re.Match[str]) -> str:
    """A French sign where it makes sense; any other byte is noise."""
    char = _CP1252[ord(bad[0]) - 0xDC00]
    around = bad.string[max(bad.start() - 1, 0) : bad.end() + 1]
    in_word = char in _FRENCH_LETTERS and any(near.isalpha() for near in around)
    return char if in_word or char in _FRENCH_SIGNS else ""


def _is_twice_encoded(text: str) -> bool:
    return any(lead in text and sign.search(text) for lead, sign in _SIGNS_OF_TWICE.items())


def _decode_again(match: re.Match[str]) -> str:
    typed = match[0]
    try:
        meant = bytes(_BYTE_OF[char] for char in typed).decode()
    except UnicodeDecodeError:
        return typed
    # A French "É", "à" or "ê" before a no-break space or "»" is valid UTF-8 by accident.
    return meant if typed[0] in "ÂÃÅÌÐÑâïð" or "\u00a0" not in typed else typed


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
    controls = len(_CONTROL.findall(start))
    if start.startswith(_OTHER_FORMATS) or controls > 2 + len(start) / 50:
        raise InputError(NOT_TEXT(name=part.name))
    return decode(start)


def whole_text(part: Part) -> str:
    pieces, size = [], 0
    for block in blocks(part):
        size += len(block)
        if size > limits.LARGEST_WHOLE_FILE:
            raise limits.file_too_large(part.name)
        pieces.append(block)
    return decode(b"".join(pieces))
