"""The times of pasted chat, which seldom say what day it was."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from msgspec import Struct

_STAMP = re.compile(
    r"""\s*(?P<opens>[\[(<]\ ?)?
    (?:(?P<month>\d\d?)/(?P<day>\d\d?)(?:/(?P<year>\d{4}))?\s+(?=\d\d?:\d\d:\d\d\.\d{3})
      |(?P<d>\d\d?)/(?P<m>\d\d?)(?:/(?P<y>\d{4}|\d\d))?,?\s+
      |(?P<iso_y>\d{4})-(?P<iso_m>\d\d)-(?P<iso_d>\d\d)[\sT])?
    (?P<hour>\d\d?)[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.(?P<milli>\d{3}))?)?
    (?:\ ?(?P<half>[AP])M\b)?(?(opens)\ ?[\])>]|(?=[\s\[]))\s*(?:[-|]\s+)?""",
    re.VERBOSE | re.IGNORECASE,
)
_CLOCK_CHANGE = timedelta(minutes=61)
_DAY = timedelta(days=1)
_LEAP_YEAR = 2000


class Stamp(Struct, frozen=True):
    clock: time
    day: date | None = None
    has_year: bool = False


def split_stamp(row: str) -> tuple[Stamp | None, str]:
    """The time that opens a row, and the rest. Minutes and seconds alone are no time."""
    if not (match := _STAMP.match(row)):
        return None, row
    hour = int(match["hour"])
    if half := match["half"]:
        hour = hour % 12 + (12 if half.upper() == "P" else 0)
    year = match["year"] or match["y"] or match["iso_y"]
    month = match["month"] or match["m"] or match["iso_m"]
    with suppress(ValueError):
        clock = time(
            hour, int(match["minute"]), int(match["second"] or 0), int(match["milli"] or 0) * 1000
        )
        day = None
        if month:
            full_year = int(year) + (2000 if len(year) == 2 else 0) if year else _LEAP_YEAR
            day = date(full_year, int(month), int(match["day"] or match["d"] or match["iso_d"]))
        return Stamp(clock, day, bool(year)), row[match.end() :]
    return None, row[match.end() :]


def count_back(stamps: list[Stamp | None], limit: datetime) -> list[datetime | None]:
    """The latest dates that keep the stamps in order and before `limit`."""
    return _dated(stamps[::-1], limit, -1)[::-1]


def count_on(stamps: list[Stamp | None], start: datetime) -> list[datetime | None]:
    return _dated(stamps, start, 1)


def _dated(stamps: list[Stamp | None], near: datetime, way: int) -> list[datetime | None]:
    dates: list[datetime | None] = []
    for stamp in stamps:
        when = None
        if stamp:
            with suppress(ValueError, OverflowError):
                near = when = _next_to(stamp, near, way)
        dates.append(when)
    return dates


def _next_to(stamp: Stamp, near: datetime, way: int) -> datetime:
    when = datetime.combine(stamp.day or near, stamp.clock)
    if stamp.has_year:
        return when
    if stamp.day:
        when = when.replace(year=near.year)
        return when.replace(year=near.year + way) if (near - when) * way > 2 * _DAY else when
    # The clock may seem to slip back an hour; any more and a midnight went by.
    slip = (near - when) * way
    return when + way * _DAY if slip > _CLOCK_CHANGE else when
