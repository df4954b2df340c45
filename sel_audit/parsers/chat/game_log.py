"""The game's own `Logs/WoWChatLog.txt`, streamed: it grows for years."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from functools import cached_property, partial
from itertools import chain, count

from sel_audit.events import Channel, Message, Text
from sel_audit.parsers import limits
from sel_audit.parsers.blocks import blocks
from sel_audit.parsers.chat import endings, gaps, skimming, wording
from sel_audit.parsers.chat.line import LONGEST_HEADING, Line, read_heading, read_line
from sel_audit.parsers.chat.markup import strip_codes
from sel_audit.parsers.chat.roster import Roster
from sel_audit.parsers.chat.years import Years
from sel_audit.parsers.decoding import decode
from sel_audit.parsers.source import NEVER_PLAY, Part, Shortcut, Source

_STAMP = re.compile(
    r"^[ \t]*(?P<month>\d\d?)/(?P<day>\d\d?)(?P<year>/\d{4})?[ \t]+(?P<hour>\d\d?):(?P<minute>\d\d)"
    r":(?P<second>\d\d)(?:\.(?P<milli>\d{3}))?(?:[-+]\d\d?(?::?\d\d)?)?(?:[ \t]+|$)",
    re.MULTILINE,
)
_DAY = re.compile(r"(\d\d?)/(\d\d?) ")
_CLOCK_SIZE = len("21:05:00.137")
_UNSURE = (None, None)
_MOST_HEADINGS = 50_000
_SPEAKER_WITH_REALM = re.compile(r"(?:\]|\|h|\d ) ?[^\W\d_]+-[^\s:]+(?: dit| says)? ?: ")


def recognises(start: str) -> bool:
    lines = [line for line in start.split("\n", 200)[:200] if line.strip()]
    stamps = filter(None, map(_STAMP.match, lines))
    stamped = sum(1 for stamp in stamps if stamp["milli"] or stamp[0].endswith("  "))
    return stamped > 0 and stamped >= len(lines) / 2 - 2


def above_first_line(start: str) -> str:
    stamp = _STAMP.search(start)
    return start[: stamp.start()] if stamp else start


def read(part: Part, start: str, year: int | None, first_line: int) -> Source:
    log = _GameLog(part, year, first_line)
    stamp = _STAMP.search(start)

    def shorter() -> Iterator[Source]:
        return (read(end, start, year, line) for end, line in endings.endings(part, first_line))

    return Source(
        part.name,
        "wow-log",
        log.messages,
        tells_forgeries=_SPEAKER_WITH_REALM.search(start) is not None,
        year_guessed=year is None and not (stamp and stamp["year"]),
        warnings=log.warnings,
        parts=(part,),
        skim=log.play,
        shortcut=Shortcut(log.glance, log.excerpts, shorter, partial(endings.is_repeated, part)),
    )


class _GameLog:
    def __init__(self, part: Part, year: int | None, first_line: int) -> None:
        self.warnings: list[Text] = []
        self._part = part
        self._year = year
        self._first_line = first_line
        self._headings: dict[str, tuple[Channel | None, str | None]] = {}

    @cached_property
    def _years(self) -> Years:
        return Years(blocks(self._part), self._first_line, self._part.modified, self._year)

    def messages(self) -> Iterator[Message]:
        return chain.from_iterable(Roster(self.warnings).stream(self._all_lines()))

    def play(self, cues: Sequence[str]) -> Iterator[Message]:
        return self._read(skimming.near_play(cues))

    def glance(self) -> Iterator[Message]:
        return self._skim(skimming.before_rolls, [])  # too little context for a warning

    def excerpts(self, lines: Sequence[range]) -> Iterator[Message]:
        return self._read(skimming.around(lines))

    def _read(self, choose: skimming.Choice) -> Iterator[Message]:
        messages = self._skim(choose, self.warnings)
        return gaps.one_sided(messages, self._part.name, self.warnings, whole=False)

    def _skim(self, choose: skimming.Choice, warnings: list[Text]) -> Iterator[Message]:
        chosen = skimming.skim(self._part, self._first_line, choose)
        batches = (self._lines(numbers, data, NEVER_PLAY) for numbers, data in chosen)
        for messages in Roster(warnings).stream(batches):
            yield from [message for message in messages if message.channel not in NEVER_PLAY]

    def _all_lines(self) -> Iterator[list[Line]]:
        first = self._first_line
        for data in blocks(self._part):
            limits.check_block(data, self._part.name, first)
            yield self._lines(count(first), data, frozenset())
            first += data.count(b"\n")

    def _lines(
        self, numbers: Iterable[int], data: bytes, skipped: frozenset[Channel]
    ) -> list[Line]:
        """Nearly every row is in the game's exact frame, and is read here without a regex."""
        lines = []
        headings, from_iso = self._headings, datetime.fromisoformat
        day = iso_day = "-"
        for number, row in zip(numbers, decode(data).split("\n"), strict=False):
            stamp, _, written = row.partition("  ")
            head, colon, said = written.partition(": ")
            channel, speaker = (headings.get(head) or self._heading(head)) if colon else _UNSURE
            if channel in skipped:
                continue
            try:
                if stamp[:-_CLOCK_SIZE] != day:
                    day, iso_day = self._day(number, stamp)
                when = from_iso(iso_day + stamp[-_CLOCK_SIZE:])
            except ValueError:
                when = None
            if when is None or when.tzinfo:
                lines += self._odd_lines(number, row)
            elif speaker and "|" not in said:
                lines.append(Line(number, when, channel, speaker, said.strip()))
            elif channel is Channel.SYSTEM:
                lines.append(Line(number, when, channel, None, strip_codes(written).strip()))
            else:
                lines.append(read_line(number, when, written, labelled=True))
        return lines

    def _heading(self, head: str) -> tuple[Channel | None, str | None]:
        """What precedes a colon, read once: a speaker, a label of the game's, or neither."""
        if len(head) > LONGEST_HEADING:
            return _UNSURE
        if len(self._headings) > _MOST_HEADINGS:
            self._headings.clear()
        heading = read_heading(head)
        if heading and not heading.is_bare:
            self._headings[head] = heading.channel, heading.speaker
        elif not heading and head.partition(" ")[0] in wording.ADDRESSES_PLAYER:
            self._headings[head] = Channel.SYSTEM, None
        return self._headings.setdefault(head, _UNSURE)

    def _day(self, number: int, stamp: str) -> tuple[str, str]:
        """The stamp's day as written and as ISO writes it, each with the space that follows."""
        written = stamp[:-_CLOCK_SIZE]
        if not (match := _DAY.fullmatch(written)):
            raise ValueError(stamp)
        return written, f"{self._years.date_at(number, int(match[1]), int(match[2]))} "

    def _odd_lines(self, number: int, row: str) -> list[Line]:
        if stamp := _STAMP.match(row):
            return [read_line(number, self._time(number, stamp), row[stamp.end() :], labelled=True)]
        text = strip_codes(row).strip()
        return [Line(number, None, Channel.SYSTEM, None, text)] if text else []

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
