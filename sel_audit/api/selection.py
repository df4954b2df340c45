"""Which fights are wanted: `--fight`, `--since` and `--until`."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime

from sel_audit.events import Fight, InputError, Message, Phrase
from sel_audit.parsers.source import Source

LAST, ALL = "last", "all"
ID_LENGTH = 10
BAD_DATE = Phrase(
    '"{text}" is not a date. Write 2026-03-14 or 14/03/2026.',
    "« {text} » n'est pas une date. Écrivez 2026-03-14 ou 14/03/2026.",
)
BACKWARDS = Phrase(
    "--since {since} comes after --until {until}.", "--since {since} vient après --until {until}."
)
BAD_FIGHT = Phrase(
    '"{text}" names no fight. Give its number, its id, or last.',
    "« {text} » ne désigne aucun combat. Donnez son numéro, son identifiant, ou last.",
)


@dataclass(frozen=True)
class Selection:
    fight: str | None = None  # a number, an id, or LAST
    since: date | None = None
    until: date | None = None
    every: bool = False  # all were asked for, from a command that takes the last by default
    counted: bool = True  # the last fight must have its number, which costs the whole log

    @classmethod
    def of(
        cls,
        fight: int | str | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
    ) -> "Selection":
        first, last = parse_date(since), parse_date(until)
        if first and last and first > last:
            raise InputError(BACKWARDS(since=first, until=last))
        if str(fight).lower() in (ALL, "tous"):
            return cls(None, first, last, every=True)
        return cls(None if fight is None else _fight_name(str(fight)), first, last)

    @property
    def names_one(self) -> bool:
        return self.fight not in (None, LAST)

    @property
    def is_dated(self) -> bool:
        return bool(self.since or self.until)

    @property
    def needs_only_the_end(self) -> bool:
        return self.fight == LAST and not (self.counted or self.is_dated)

    def covers(self, time: datetime | None) -> bool:
        """What has no date is kept: hiding it could hide a fault."""
        return time is None or (self.since or date.min) <= time.date() <= (self.until or date.max)

    def wants(self, fight: Fight) -> bool:
        if self.names_one and self.fight not in (str(fight.number), fight.id):
            return False
        # A fight may cross midnight, and a forum fight lasts for weeks.
        if fight.started_at is None or fight.ended_at is None:
            return True
        starts_in_time = fight.started_at.date() <= (self.until or date.max)
        return starts_in_time and fight.ended_at.date() >= (self.since or date.min)


def during(fight: Fight, source: Source) -> Iterator[Message]:
    first, last = fight.messages[0].index, fight.messages[-1].index
    return (message for message in source.messages() if first <= message.index <= last)


def parse_date(given: date | str | None) -> date | None:
    if isinstance(given, datetime):
        return given.date()
    if not isinstance(given, str):
        return given
    for form in ("%Y-%m-%d", "%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y", "%Y/%m/%d", "%d/%m/%y"):
        try:
            return datetime.strptime(given.strip(), form).date()
        except ValueError:
            continue
    raise InputError(BAD_DATE(text=given))


def _fight_name(text: str) -> str:
    name = text.strip().lower()
    if name in (LAST, "dernier"):
        return LAST
    if len(name) == ID_LENGTH and name.isalnum():
        return name
    if name.isdecimal() and len(name) < ID_LENGTH and int(name):
        return str(int(name))
    raise InputError(BAD_FIGHT(text=text))
