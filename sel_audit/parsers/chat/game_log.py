"""The game's own `Logs/WoWChatLog.txt`, streamed: it grows for years."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from functools import cached_property
from itertools import chain

from sel_audit.events import Channel, Message, Text
from sel_audit.parsers import limits
from sel_audit.parsers.chat.line import Line, read_heading, read_line
from sel_audit.parsers.chat.markup import strip_codes
from sel_audit.parsers.chat.roster import Roster
from sel_audit.parsers.chat.years import Years
from sel_audit.parsers.decoding import blocks, decode
from sel_audit.parsers.source import NEVER_PLAY, Part, Source

STAMP = re.compile(
    r"^[ \t]*(?P<month>\d\d?)/(?P<day>\d\d?)(?P<year>/\d{4})?[ \t]+(?P<hour>\d\d?):(?P<minute>\d\d)"
    r":(?P<second>\d\d)(?:\.(?P<milli>\d{3}))?(?:[-+]\d\d?(?::?\d\d)?)?(?:[ \t]+|$)",
    re.MULTILINE,
)
_SPEAKER_WITH_REALM = re.compile(r"(?:\]|\|h|\d ) ?[^\W\d_]+-[^\s:]+(?: dit| says)? ?: ")


def recognises(start: str) -> bool:
    lines = [line for line in start.split("\n", 200)[:200] if line.strip()]
    stamped = sum(1 for line in lines if STAMP.match(line))
    return stamped > 0 and stamped >= len(lines) / 2 - 2 and not start.lstrip().startswith("[quote")


def read(part: Part, start: str, year: int | None, first_line: int) -> Source:
    log = _GameLog(part, year, first_line)
    stamp = STAMP.search(start)
    return Source(
        part.name,
        "wow-log",
        log.messages,
        tells_forgeries=_SPEAKER_WITH_REALM.search(start) is not None,
        year_guessed=year is None and not (stamp and stamp["year"]),
        warnings=log.warnings,
        skim=log.play,
    )


class _GameLog:
    def __init__(self, part: Part, year: int | None, first_line: int) -> None:
        self.warnings: list[Text] = []
        self._part = part
        self._year = year
        self._first_line = first_line

    @cached_property
    def _years(self) -> Years:
        return Years(blocks(self._part), self._first_line, self._part.modified, self._year)

    def messages(self) -> Iterator[Message]:
        batches = (self._lines(first, rows, frozenset()) for first, rows in self._rows())
        return chain.from_iterable(Roster(self.warnings).stream(batches))

    def play(self, cues: Sequence[str]) -> Iterator[Message]:
        batches = (self._lines(first, rows, NEVER_PLAY) for first, rows in self._rows())
        for messages in Roster(self.warnings).stream(batches):
            yield from [message for message in messages if message.channel not in NEVER_PLAY]

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        first = self._first_line
        for block in blocks(self._part):
            rows = decode(block).removesuffix("\n").split("\n")
            limits.check_lines(rows, self._part.name, first)
            yield first, rows
            first += len(rows)

    def _lines(self, first: int, rows: list[str], skipped: frozenset[Channel]) -> list[Line]:
        return [self._odd_line(number, row) for number, row in enumerate(rows, first) if row.strip()]

    def _odd_line(self, number: int, row: str) -> Line:
        stamp = STAMP.match(row)
        if not stamp:
            return Line(number, None, Channel.SYSTEM, None, strip_codes(row).strip())
        return read_line(number, self._time(number, stamp), row[stamp.end() :])

    def _time(self, number: int, stamp: re.Match[str]) -> datetime | None:
        month, day, hour, minute, second = map(
            int, stamp.group("month", "day", "hour", "minute", "second")
        )
        try:
            clock = time(hour, minute, second, int(stamp["milli"] or 0) * 1000)
            if stamp["year"]:
                return datetime.combine(date(int(stamp["year"][1:]), month, day), clock)
            return datetime.combine(self._years.date_at(number, month, day), clock)
        except ValueError:
            return None
