"""Gives a year to the game's stamps, which have none, by counting back from the last line."""

import re
from bisect import bisect_right
from calendar import isleap
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from datetime import MAXYEAR, MINYEAR, date, datetime, timedelta

_STAMP = re.compile(rb"\n[ \t]*(\d\d?/\d\d?)[ \t]+\d\d?:\d\d:\d\d")
_STRIDE = 4_000  # bytes
_LEAP_YEAR = 2000


class Years:
    def __init__(
        self, blocks: Iterable[bytes], first_line: int, modified: datetime, last_year: int | None
    ) -> None:
        self._turns: list[int] = []  # the first line of each new year
        last: date | None = None
        for block in blocks:
            text = b"\n" + block.removeprefix(BOM_UTF8)
            for stamp in _days(text):
                day = _day_of_year(stamp[1])
                # One day back is a change of clock or of time zone.
                if day and last and day < last - timedelta(days=1):
                    self._turns.append(first_line + text.count(b"\n", 0, stamp.start()))
                last = day or last
            first_line += block.count(b"\n")
        self._last = last_year or _year_before(last, modified)

    def date_at(self, line: int, month: int, day: int) -> date:
        year = self._last - len(self._turns) + bisect_right(self._turns, line)
        year = min(max(year, MINYEAR + 1), MAXYEAR - 1)
        if (month, day) == (2, 29) and not isleap(year):
            return date(year, 2, 28)
        return date(year, month, day)


def _days(text: bytes) -> Iterator[re.Match[bytes]]:
    """The first stamp of each day. A stride that starts and ends on one day is not looked into."""
    position, day = 0, None
    while position < len(text):
        ahead = _STAMP.search(text, position + _STRIDE)
        end = ahead.end() if ahead else len(text)
        if not ahead or ahead[1] != day:
            for stamp in _STAMP.finditer(text, position, end):
                if stamp[1] != day:
                    day = stamp[1]
                    yield stamp
        position = end


def _day_of_year(stamp: bytes) -> date | None:
    month, day = stamp.split(b"/")
    try:
        return date(_LEAP_YEAR, int(month), int(day))
    except ValueError:
        return None


def _year_before(day: date | None, modified: datetime) -> int:
    """The last year in which that day had come. A day's grace allows for time zones."""
    limit = modified + timedelta(days=1)
    return limit.year - bool(day and (day.month, day.day) > (limit.month, limit.day))
