"""Keeps players' text as text, whatever shows it."""

import re

# Control characters, line separators, and the marks that reverse the direction of a line.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\u200e\u200f\u061c\ud800-\udfff]"
)


def printable(text: str) -> str:
    """One line that a terminal will show and not obey."""
    return text if text.isprintable() else _UNPRINTABLE.sub(_visible, text)


def _visible(match: re.Match[str]) -> str:
    return " " if match[0] in "\t\r\n\u2028\u2029" else ascii(match[0])[1:-1]
