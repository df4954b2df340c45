"""Text in one plain form; and without case, accents or punctuation, to compare it."""

import re
import unicodedata
from functools import lru_cache

#: A number, a word or a mark.
PIECE = re.compile(
    r"\d{1,9}(?:[.,]5(?!\d)(?![.,]\d))?|[^\W\d_]+|[-=]+>|\.\.+|//+|[^\w\s'’`´\"«»“”_~]"
)
_PLAIN_FORMS = {
    **dict.fromkeys("\u00a0\u202f\u2009\u2007", " "),
    **dict.fromkeys("’‘ʼ", "'"),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u00ad\x00", ""),
}
_REPLACEMENTS = [(fancy.encode()[-1:], fancy, plain) for fancy, plain in _PLAIN_FORMS.items()]
_COLOUR = re.compile(r"\x1b\[[\d;:]*[mK]|(?<=```)ansi$", re.MULTILINE)
_DECOMPOSED_LEADS = (b"\xcc", b"\xe1")  # combining accents; Korean letters


def tidy(text: str, encoded: bytes | None = None) -> str:
    """Composed accents, plain spaces and plain apostrophes. `encoded` is the text in UTF-8."""
    if text.isascii() and "\0" not in text:
        return text
    encoded = encoded or text.encode(errors="replace")
    # Looking for one byte is many times faster than looking for one character.
    for last_byte, fancy, plain in _REPLACEMENTS:
        if last_byte in encoded:
            text = text.replace(fancy, plain)
    if any(lead in encoded for lead in _DECOMPOSED_LEADS):
        return unicodedata.normalize("NFC", text)
    return text


class _Folded(dict[int, str]):
    def __missing__(self, code: int) -> str:
        plain = unicodedata.normalize("NFKD", chr(code))
        return self.setdefault(code, "".join(c for c in plain if not unicodedata.combining(c)))


_FOLDED = _Folded(str.maketrans({"œ": "oe", "æ": "ae", "ß": "ss", "ø": "o"}))


@lru_cache(maxsize=50_000)
def fold(text: str) -> str:
    """Lower case, without accents."""
    return text.lower() if text.isascii() else text.lower().translate(_FOLDED)


def without_colours(text: str) -> str:
    """Those of a terminal, which Discord also shows in a code block marked `ansi`."""
    return _COLOUR.sub("", text) if "\x1b" in text else text


def words_of(text: str) -> list[str]:
    return [piece for piece in PIECE.findall(fold(text)) if piece.isalnum()]
