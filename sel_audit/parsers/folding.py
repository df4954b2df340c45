"""Text without its case, accents or punctuation, to compare names and lines."""

import re
import unicodedata
from functools import lru_cache

#: A number, a word or a mark.
PIECE = re.compile(
    r"\d{1,9}(?:[.,]5(?!\d)(?![.,]\d))?|[^\W\d_]+|[-=]+>|\.\.+|//+|[^\w\s'’`´\"«»“”_~]"
)
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ß": "ss", "ø": "o"})


@lru_cache(maxsize=50_000)
def fold(text: str) -> str:
    """Lower case, without accents."""
    plain = unicodedata.normalize("NFKD", text.lower().translate(_LIGATURES))
    return "".join(char for char in plain if not unicodedata.combining(char))


def words_of(text: str) -> list[str]:
    return [piece for piece in PIECE.findall(fold(text)) if piece.isalnum()]
