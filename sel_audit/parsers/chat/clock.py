"""The times of pasted chat, which seldom say what day it was, or in what order they are written."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from statistics import median_low

from msgspec import Struct

from sel_audit.events import Phrase, Text
from sel_audit.parsers.source import warn

MINUTES = Phrase(
    "Line {line}: the stamps may be minutes and seconds, so times were left out. Set the add-on "
    "to show hours, minutes and seconds.",
    "Ligne {line} : l'horodatage semble donner minutes et secondes ; les heures sont donc "
    "ignorées. Réglez l'add-on sur heures, minutes et secondes.",
)
TWELVE_HOURS = Phrase(
    "Line {line}: the clock goes from 12 to 1, and was read as a 12-hour clock. The times shown "
    "may be 12 hours off: set the add-on to 24 hours.",
    "Ligne {line} : l'horloge passe de 12 à 1 ; elle est lue comme une horloge de 12 heures. Les "
    "heures affichées peuvent être décalées de 12 heures : réglez l'add-on sur 24 heures.",
)
DAY_OR_MONTH = Phrase(
    "Line {line}: the date does not say which number is the month, and was read as {day}. A date "
    "past the 12th anywhere in the file settles it.",
    "Ligne {line} : la date ne dit pas quel nombre est le mois ; elle est lue comme {day}. Une "
    "date au-delà du 12, n'importe où dans le fichier, lève le doute.",
)

STAMP = re.compile(
    r"""\s*(?P<opens>[\[(<{]\ ?)?
    (?:(?P<iso_y>\d{4})[-/.](?P<iso_m>\d\d)[-/.](?P<iso_d>\d\d)(?:T|,?\s+(?:[-à]\ )?)
      |(?P<first>\d\d?)[-/.](?P<other>\d\d?)(?:[-/.](?P<year>\d{4}|\d\d))?,?\s+(?:[-à]\ )?)?
    (?P<hour>\d\d?)[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.(?P<milli>\d{3}))?)?
    (?:\ ?(?P<half>[AP])(?:M\b|\.M\.))?(?(opens)\ ?[\])>}]|(?=[\s\[]|$))\s*(?:[-|]\s+)?""",
    re.VERBOSE | re.IGNORECASE,
)
_CLOCK_CHANGE = timedelta(minutes=61)
_CHANGE_HOURS = range(1, 4)  # when clocks go back in autumn
_JITTER = timedelta(minutes=5)
_SLOWEST_TALK = 3  # minutes between two lines, as a rule
_FEWEST_STEPS = 6
_DAY = timedelta(days=1)
_LEAP_YEAR = 2000

Written = re.Match[str] | None  # of `STAMP`


class Stamp(Struct, frozen=True):
    clock: time
    day: date | None = None
    has_year: bool = False


def without_stamp(row: str) -> str:
    match = STAMP.match(row)
    return row[match.end() :] if match else row


def read_stamps(
    written: Sequence[Written], lines: Sequence[int], warnings: list[Text]
) -> list[Stamp | None]:
    """Reads a file's stamps together, since one alone can be taken in several ways."""
    found = [(line, match) for line, match in zip(lines, written, strict=True) if match]
    matches = [match for _, match in found]
    if _are_minutes(matches):
        warn(warnings, MINUTES(line=found[0][0]))
        return [None] * len(written)
    if noon := _noon(found):
        warn(warnings, TWELVE_HOURS(line=noon))
    return read_dates(written, lines, warnings, after_noon=bool(noon))


def read_dates(
    written: Sequence[Written],
    lines: Sequence[int],
    warnings: list[Text],
    *,
    after_noon: bool = False,
) -> list[Stamp | None]:
    """For stamps whose clock is not in doubt."""
    found = [(line, match) for line, match in zip(lines, written, strict=True) if match]
    month_first = _is_month_first(found, warnings)
    return [_stamp(match, month_first, after_noon) if match else None for match in written]


def _are_minutes(matches: list[re.Match[str]]) -> bool:
    if any(m["second"] or m["half"] or m["first"] or m["iso_y"] or "h" in m[0] for m in matches):
        return False
    counts = [int(match["hour"]) * 60 + int(match["minute"]) for match in matches]
    steps = [abs(now - before) for before, now in pairwise(counts)]
    if 10 * sum(count >= 24 * 60 for count in counts) > len(counts):
        return True
    # Hours and minutes repeat from line to line, and a typed log goes by round figures.
    is_round = all(count % 5 == 0 for count in counts)
    return len(steps) >= _FEWEST_STEPS and median_low(steps) > _SLOWEST_TALK and not is_round


def _noon(found: list[tuple[int, re.Match[str]]]) -> int | None:
    """The line where a clock with no AM or PM goes from 12 to 1."""
    if any(match["half"] or not 1 <= int(match["hour"]) <= 12 for _, match in found):
        return None
    steps = ((line, int(a["hour"]), int(b["hour"])) for (_, a), (line, b) in pairwise(found))
    return next((line for line, before, now in steps if (before, now) == (12, 1)), None)


def _is_month_first(found: list[tuple[int, re.Match[str]]], warnings: list[Text]) -> bool:
    dated = [(line, match) for line, match in found if match["first"]]
    pairs = {(int(match["first"]), int(match["other"])) for _, match in dated}
    firsts, others = {first for first, _ in pairs}, {other for _, other in pairs}
    if not pairs or max(firsts) > 12:
        return False
    line, match = dated[0]
    if max(others) > 12 or match["milli"]:  # thousandths are the game's own stamp
        return True
    # Days change more often than months, and a full date with AM or PM is American.
    month_first = len(others) > len(firsts) or (
        len(pairs) == 1 and bool(match["half"] and match["year"])
    )
    stamp = _stamp(match, month_first, after_noon=False)
    if stamp and stamp.day and any(first != other for first, other in pairs):
        warn(warnings, DAY_OR_MONTH(line=line, day=f"{stamp.day:%d/%m}"))
    return month_first


def _stamp(match: re.Match[str], month_first: bool, after_noon: bool) -> Stamp | None:
    hour = int(match["hour"])
    if half := match["half"]:
        hour = hour % 12 + (12 if half.upper() == "P" else 0)
    elif after_noon and hour < 7:
        hour += 12
    year = match["year"] or match["iso_y"]
    month, day = match.group("first", "other") if month_first else match.group("other", "first")
    month, day = month or match["iso_m"], day or match["iso_d"]
    with suppress(ValueError):
        clock = time(
            hour, int(match["minute"]), int(match["second"] or 0), int(match["milli"] or 0) * 1000
        )
        full_year = int(year) + (2000 if len(year) == 2 else 0) if year else _LEAP_YEAR
        return Stamp(clock, date(full_year, int(month), int(day)) if month else None, bool(year))
    return None


def count_back(stamps: list[Stamp | None], limit: datetime) -> list[datetime | None]:
    """The latest dates that keep the stamps in order and before `limit`."""
    return _dated(stamps[::-1], limit, -1)[::-1]


def count_on(stamps: list[Stamp | None], start: datetime) -> list[datetime | None]:
    return _dated(stamps, start, 1)


def _dated(stamps: list[Stamp | None], near: datetime, way: int) -> list[datetime | None]:
    dates: list[datetime | None] = []
    is_first = True
    for stamp in stamps:
        when = None
        if stamp:
            may_change = is_first or stamp.clock.hour in _CHANGE_HOURS
            with suppress(ValueError, OverflowError):
                near = when = _next_to(stamp, near, way, _CLOCK_CHANGE if may_change else _JITTER)
            is_first = False
        dates.append(when)
    return dates


def _next_to(stamp: Stamp, near: datetime, way: int, slip: timedelta) -> datetime:
    """The clock may seem to `slip` back; any more and a midnight went by."""
    when = datetime.combine(stamp.day or near, stamp.clock)
    if stamp.has_year:
        return when
    if stamp.day:
        when = when.replace(year=near.year)
        return when.replace(year=near.year + way) if (near - when) * way > 2 * _DAY else when
    return when + way * _DAY if (near - when) * way > slip else when
