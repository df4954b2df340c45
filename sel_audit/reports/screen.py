"""Styled lines for a terminal. Far quicker than rich's tables, and never read as markup."""

import os
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TextIO

from sel_audit.events import Language, Text
from sel_audit.reports.safe import printable

Span = tuple[Text | str, str]  # words, and the name of their style
STYLES = {
    "violation": "bold red",
    "doubt": "bold yellow",
    "note": "bold blue",
    "clean": "bold green",
    "dismissed": "bold dim",
    "strong": "bold",
    "faint": "dim",
    "margin": "blue",
    "change": "cyan",
    "command": "green",
    "unsure": "yellow",
    "critical": "bold magenta",
}
WIDEST = 120


class Screen:
    """Prose is wrapped for a terminal, or when COLUMNS is set; in a pipe it stays on one line."""

    def __init__(self, stream: TextIO, lang: Language) -> None:
        self.lang = lang
        self._stream = stream
        self._console = None
        self.wraps = stream.isatty() or "COLUMNS" in os.environ
        columns = shutil.get_terminal_size().columns if self.wraps else WIDEST
        self.width = max(40, min(columns - 1, WIDEST))
        if stream.isatty() or os.environ.get("FORCE_COLOR"):
            from rich.console import Console

            self._console = Console(file=stream, soft_wrap=True)

    def plain(self, words: Text | str) -> str:
        return printable(words if isinstance(words, str) else words.render(self.lang))

    def line(self, *spans: Span) -> None:
        """One line, never wrapped."""
        if self._console is None:
            self._stream.write("".join([self.plain(words) for words, _ in spans]).rstrip() + "\n")
            return
        from rich.segment import Segment, Segments
        from rich.style import Style

        segments = [
            Segment(self.plain(words), Style.parse(STYLES[style]) if style else None)
            for words, style in spans
        ]
        self._console.print(Segments([*segments, Segment.line()]))

    def paragraph(
        self, words: Text | str, style: str = "", lead: Span = ("", ""), hang: Span | None = None
    ) -> None:
        """Words after `lead`; the lines that follow start with `hang`, or line up under them."""
        text, indent = self.plain(words), len(self.plain(lead[0]))
        lines = wrapped(text, self.width - indent) if self.wraps else [text]
        for rank, line in enumerate(lines):
            self.line(lead if not rank else hang or (" " * indent, ""), (line, style))

    def side_by_side(
        self, margin: Span, left: Iterable[Span], right: Iterable[Span], share: float = 0.5
    ) -> None:
        """Two wrapped columns; the left one takes `share` of the room."""
        blank = " " * len(self.plain(margin[0]))
        room = self.width - len(blank) - 3
        width = int(room * share)
        columns = self._column(left, width), self._column(right, room - width)
        for rank, ((one, its_style), other) in enumerate(zip_longest(*columns, fillvalue=("", ""))):
            start = (blank, "") if rank else margin
            self.line(start, (one.ljust(width), its_style), (" | ", "margin"), other)

    def _column(self, spans: Iterable[Span], width: int) -> list[tuple[str, str]]:
        return [
            (line, style)
            for words, style in spans
            for line in wrapped(self.plain(words), width, hang="  ")
        ]

    def cells(self, cells: Sequence[Span], widths: Sequence[int]) -> None:
        """A row of a table whose widths are set beforehand, so that rows can stream."""
        texts = [self.plain(words) for words, _ in cells]
        columns = [
            wrapped(text, width) if self.wraps else [text]
            for text, width in zip(texts, widths, strict=True)
        ]
        for row in zip_longest(*columns, fillvalue=""):
            parts = zip(row, widths, cells, strict=True)
            padded = [(text.ljust(width) + "  ", cell[1]) for text, width, cell in parts]
            self.line(*padded[:-1], (row[-1], cells[-1][1]))


def wrapped(text: str, width: int, hang: str = "") -> list[str]:
    if len(text) <= width:
        return [text]
    if " · " in text:  # a list of facts breaks between two of them
        facts = text.split(" · ")
        text = "\0· ".join(f.replace(" ", "\0") if len(f) < width - 4 else f for f in facts)
    # French sets a space before these marks and after «; a line must not break there.
    for mark in (" :", " ;", " ?", " !", " %", " »", "« ", ", l. "):
        text = text.replace(mark, mark.replace(" ", "\0"))
    lines = textwrap.wrap(text, max(width, 8), subsequent_indent=hang, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines] or [""]
