"""The dates of French forums, which often have no year and may be relative."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, datetime, time, timedelta

_MONTHS = (
    *("jan", "f[ée][vb]", "mar", "a[vp]r", "ma[iy]", "jui?n"),
    *("jui?l", "ao[uû]|aug", "sep", "oct", "nov", "d[ée]c"),
)
_WEEKDAYS = ("lun|mon", "mar|tue", "mer|wed", "jeu|thu", "ven|fri", "sam|sat", "dim|sun")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-zéû]{{0,6}}\.?"
_DATE = re.compile(
    rf"""(?:
        (?:(?P<weekday>{"|".join(_WEEKDAYS)})(?:r?e?di|anche|[a-z]{{0,3}}day)?\.?,?\ )?
        (?:(?<!\d)(?P<day>\d\d?)(?:er)?\ (?P<month>{_MONTH})
          |(?P<month_first>{_MONTH})\ (?P<day_last>\d\d?)(?:er)?(?=,?\ \d{{4}}))
        (?:,?\ (?P<year>\d{{4}}))?
      | (?<!\d)(?P<d>\d\d?)[/.-](?P<m>\d\d?)[/.-](?P<y>\d{{4}}|\d\d)
      | (?P<iso_y>\d{{4}})-(?P<iso_m>\d\d)-(?P<iso_d>\d\d)
      | (?P<today>aujourd'hui|today)|(?P<yesterday>hier|yesterday)
    )
    (?:,|\ -|\ –|\ à|,\ à|\ at)?\ (?P<hour>\d\d?)[:h](?P<minute>\d\d)(?::(?P<second>\d\d))?
    (?:\ ?(?P<half>[ap])m\b)?(?:\ \((?P<year_last>\d{{4}})\))?
    | il\ y\ a\ (?P<ago>\d{{1,3}}|une|moins\ d'une)\ (?P<unit>minute|heure)s?""",
    re.VERBOSE | re.IGNORECASE,
)
_LEAP_YEAR = 2000
_WEEKDAY_CYCLE = 12  # years, at most, before a date falls on the same weekday again


@dataclass(frozen=True)
class Stamp:
    when: datetime
    has_year: bool = True
    weekday: int | None = None
    relative: bool = False  # counted from the day the page was saved


def find_date(text: str, saved: datetime) -> tuple[Stamp, int, int] | None:
    """The last date of a short text, with where it starts and ends."""
    for match in reversed(list(_DATE.finditer(text))):
        with suppress(ValueError, OverflowError):
            return _stamp(match, saved), match.start(), match.end()
    return None


def stamp_in(text: str, saved: datetime) -> Stamp | None:
    found = find_date(text, saved)
    return found[0] if found else None


def iso_stamp(text: object) -> Stamp | None:
    """A machine's date, in this computer's time zone."""
    with suppress(ValueError, OverflowError, OSError):
        return Stamp(datetime.fromisoformat(str(text)).astimezone().replace(tzinfo=None))
    return None


def _stamp(match: re.Match[str], saved: datetime) -> Stamp:
    if ago := match["ago"]:
        minutes = (int(ago) if ago.isdigit() else 1) * (60 if match["unit"] == "heure" else 1)
        return Stamp(saved - timedelta(minutes=minutes), relative=True)
    hour = int(match["hour"])
    if half := match["half"]:
        hour = hour % 12 + (12 if half.lower() == "p" else 0)
    clock = time(hour, int(match["minute"]), int(match["second"] or 0))
    if match["today"] or match["yesterday"]:
        day = saved - timedelta(days=1 if match["yesterday"] else 0)
        return Stamp(datetime.combine(day, clock), relative=True)
    year = match["year"] or match["year_last"] or match["y"] or match["iso_y"]
    name = match["month"] or match["month_first"]
    day = datetime(
        int(year) + (2000 if len(year) == 2 else 0) if year else _LEAP_YEAR,
        _rank(_MONTHS, name) + 1 if name else int(match["m"] or match["iso_m"]),
        int(match["day"] or match["day_last"] or match["d"] or match["iso_d"]),
    )
    weekday = _rank(_WEEKDAYS, match["weekday"]) if match["weekday"] else None
    return Stamp(datetime.combine(day, clock), has_year=bool(year), weekday=weekday)


def _rank(names: Iterable[str], word: str) -> int:
    return next(rank for rank, name in enumerate(names) if re.match(name, word, re.IGNORECASE))


def count_back(stamps: list[Stamp | None], limit: datetime, exact: bool) -> list[datetime | None]:
    """Dates for a thread's stamps, each the latest that comes before the next.

    Unless `limit` is `exact`, the last one's weekday may show that the thread is years old.
    """
    dates: list[datetime | None] = []
    for stamp in reversed(stamps):
        when = stamp.when if stamp else None
        if stamp and not stamp.has_year:
            years = range(limit.year, limit.year - _WEEKDAY_CYCLE, -1)
            past = [day for day in _in_years(stamp, years) if (day - limit).days < 1]
            right_weekday = [day for day in past if day.weekday() == stamp.weekday and not exact]
            when = next(iter(right_weekday + past), None)
        if when:
            limit, exact = when, True
        dates.append(when)
    return dates[::-1]


def first_after(stamp: Stamp | None, posted: datetime | None) -> datetime | None:
    """The date of an edit."""
    if not stamp or stamp.has_year:
        return stamp.when if stamp else None
    if not posted:
        return None
    days = _in_years(stamp, range(posted.year, posted.year + 5))
    return next((day for day in days if (day - posted).days >= -1), None)


def _in_years(stamp: Stamp, years: Iterable[int]) -> list[datetime]:
    days = []
    for year in years:
        with suppress(ValueError):  # 29 February
            days.append(stamp.when.replace(year=min(max(year, MINYEAR), MAXYEAR)))
    return days
