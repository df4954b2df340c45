"""Files in, fights out: each source under its own setup and rulings, one at a time."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from sel_audit.api.other_game import other_game_hint, suits
from sel_audit.api.selection import LAST, Selection, during
from sel_audit.api.setup import Setup, find_setup
from sel_audit.events import Fight, InputError, Language, Message, Phrase, Text, join
from sel_audit.parsers.files import Opened, open_sources
from sel_audit.parsers.source import Part, Source
from sel_audit.pipeline.fights import find_fights
from sel_audit.pipeline.last import last_fight
from sel_audit.pipeline.stream import Event, event_stream
from sel_audit.reports.data import SCHEMA, Data, fight_data, finding_data, origin_data
from sel_audit.reports.origin import Origin
from sel_audit.reports.wording import FIGHTS

if TYPE_CHECKING:
    from sel_audit.api.transcripts import EditedTranscript
    from sel_audit.store.decisions import Lapses

YEARS = range(1990, 9999)
BAD_YEAR = Phrase(
    "--year {year}: write the year in full, such as 2026.",
    "--year {year} : écrivez l'année en entier, par exemple 2026.",
)
NO_SUCH_FIGHT = Phrase(
    "There is no fight {fight} among {found}. `sel-audit fights` lists them.",
    "Il n'y a pas de combat {fight} parmi {found}. `sel-audit fights` en donne la liste.",
)
NO_DATABASE = Phrase(
    "There is no database {path}, so no ruling was applied.",
    "La base {path} n'existe pas : aucune décision n'a été appliquée.",
)
UNDATED = Phrase(
    "{source} has no dates, so --since and --until leave all its fights in.",
    "{source} n'a pas de dates : --since et --until n'en écartent aucun combat.",
)


@dataclass(frozen=True)
class Request:
    """What to read, and the flags that say how."""

    files: Sequence[str | Path | Part] = ()
    rules: str | None = None
    campaign: str | Path | None = None
    db: str | Path | None = None
    year: int | None = None
    selection: Selection = field(default_factory=Selection)
    transcript: str | Path | None = None  # the referee's own reading, to judge by

    def of(
        self, files: Sequence[str | Path | Part] | None, transcript: str | None = None
    ) -> "Request":
        """The same flags, for these files."""
        return replace(self, files=files or (), transcript=transcript)

    def open(self) -> Opened:
        if self.year is not None and self.year not in YEARS:
            raise InputError(BAD_YEAR(year=self.year))
        return open_sources(self.files, year=self.year)

    def setup_for(self, log: str | None) -> Setup:
        return find_setup(log, rules=self.rules, campaign=self.campaign, db=self.db)

    @property
    def flags(self) -> tuple[str, ...]:
        """What another command must repeat to see the same fights."""
        given = {"--rules": self.rules, "--campaign": self.campaign, "--db": self.db}
        return tuple(word for flag, value in given.items() if value for word in (flag, str(value)))


class Reading:
    """One source. Its fights stream by once; the counts and warnings are whole after that."""

    def __init__(self, source: Source, request: Request, errors: list[Text]) -> None:
        self.source = source
        self.setup = request.setup_for(source.name)
        self.found = 0
        self.selected = 0
        self.failed = False
        self._request = request
        self._errors = errors
        self._game_suits = False
        self._undated = False
        self._lapses: Lapses | None = None
        self.edited: EditedTranscript | None = None
        if request.transcript:
            from sel_audit.api import transcripts  # its grammar is slow to load

            self.edited = transcripts.EditedTranscript(request.transcript, self.setup)
        is_quick = request.selection.needs_only_the_end and not self.edited
        found = self._down_to_the_last() if is_quick else self._fights_of(source)
        self.fights: Iterator[Fight] = self._replay(found)

    def _replay(self, found: Iterable[Fight]) -> Iterator[Fight]:
        setup, selection, refusals = self.setup, self._request.selection, self.source.refusals
        try:
            for fight in found:
                self.found += 1
                if selection.wants(fight):
                    self.selected += 1
                    self._undated |= selection.is_dated and fight.started_at is None
                    self._game_suits = self._game_suits or suits(setup.game, fight)
                    if selection.fight:  # the one asked for is none of those refused so far
                        refusals.clear()
                    if self._lapses:
                        self._lapses.see(fight)
                    yield fight
            refused = [text for line, text in refusals.items() if selection.covers(line.time)]
            self._errors += refused
            self.failed = bool(refused) and not self.selected
            if self.edited:
                self.edited.require_used(self.source.name)
        except InputError as error:
            self.failed = True
            self._errors.append(error.text)

    def _fights_of(self, source: Source) -> Iterator[Fight]:
        setup = self.setup
        if not (setup.db_path and setup.db_path.exists()):
            return find_fights(source, setup.game, setup.settings, reread=self.edited)
        # DuckDB is loaded only if there is a database. The source need not be in it.
        from sel_audit.store.database import reading
        from sel_audit.store.decisions import Lapses
        from sel_audit.store.judging import decisions_on

        with reading(setup.db_path) as database:
            decisions = decisions_on(database, source, setup.game.name)
            self._lapses = Lapses(database, source, *decisions)
        return find_fights(source, setup.game, setup.settings, *decisions, self.edited)

    def _down_to_the_last(self) -> Iterator[Fight]:
        last = last_fight(self.source, self.setup.game, self._fights_of)
        yield from [last] if last else self._fights_of(self.source)

    def messages(self) -> Iterator[Message]:
        """Those of the period; with one fight asked for, those written during it."""
        selection = self._request.selection
        if selection.fight is None:
            return (m for m in self.source.messages() if selection.covers(m.time))
        fights = list(self.fights)
        self.fights = iter(fights)
        return (message for fight in fights for message in during(fight, self.source))

    def events(self) -> Iterator[Event]:
        """With one fight asked for, that fight's events only."""
        selection, fights = self._request.selection, list(self.fights)
        if self.failed:
            return
        for event in event_stream(self.source, fights):
            if event.fight or (selection.fight is None and selection.covers(event.time)):
                yield event

    @property
    def origin(self) -> Origin:
        origin = self.setup.origin(self.source, self._request.flags)
        return replace(origin, transcript=self.edited.name if self.edited else None)

    @property
    def inputs(self) -> list[str | Path | None]:
        return [
            *(part.name for part in self.source.parts),
            self.setup.campaign_path,
            self._request.transcript,
        ]

    def warnings(self) -> list[Text]:
        source, database = self.source, self.setup.db_path
        filtered_out = self.found and not self.selected
        needs_no_hint = self._game_suits or self.failed or filtered_out
        ours = (
            None if needs_no_hint else other_game_hint(source, self.setup.game),
            UNDATED(source=source.name) if self._undated else None,
            NO_DATABASE(path=database) if database and not database.exists() else None,
        )
        saw_all = self.selected == self.found and not (self.failed or self._request.selection.fight)
        lapsed = self._lapses.warnings(saw_all) if self._lapses else []
        return [*source.warnings, *filter(None, ours), *lapsed]


class Audit:
    """`errors` holds a message for each file that could not be read; the others go on."""

    def __init__(self, request: Request) -> None:
        opened = request.open()
        self.errors = [error.text for error in opened.errors]
        self._readings = [Reading(source, request, self.errors) for source in opened.sources]
        self.inputs = [
            *map(str, request.files),
            *(name for r in self._readings for name in r.inputs),
        ]
        self._wanted = request.selection.fight

    def readings(self) -> list[Reading]:
        return self._narrowed(self._readings, self._wanted) if self._wanted else self._readings

    def require_one(self) -> None:
        """Once the readings are done: with no file read, there is no result to give."""
        if self.errors and all(reading.failed for reading in self._readings):
            raise InputError(join(self.errors, "\n"))

    def _narrowed(self, readings: list[Reading], wanted: str) -> list[Reading]:
        """Keeps the fight of that name in each source; or the last one of them all."""
        kept: list[tuple[Reading, Fight]] = []
        for reading in readings:
            fights = deque(reading.fights, 1) if wanted == LAST else islice(reading.fights, 1)
            kept += [(reading, fight) for fight in fights]
        if wanted == LAST and kept:
            kept = [latest(kept)]
        if wanted != LAST and not kept and not self.errors:
            found = FIGHTS(sum(reading.found for reading in readings))
            raise InputError(NO_SUCH_FIGHT(fight=wanted, found=found))
        for reading, fight in kept:
            reading.fights = iter([fight])
        return [reading for reading, _ in kept] or readings


def latest(fights: Sequence[tuple[Reading, Fight]]) -> tuple[Reading, Fight]:
    """By date; among undated ones, that of the last file."""
    return max(reversed(fights), key=lambda pair: pair[1].started_at or datetime.min)


def audit_data(audit: Audit, lang: Language) -> Data:
    sources, fights, findings = [], [], []
    for reading in audit.readings():
        for fight in reading.fights:
            fights.append(fight_data(fight, lang))
            findings += [finding_data(finding, fight, lang) for finding in fight.findings]
        warnings = [text.render(lang) for text in reading.warnings()]
        sources.append(origin_data(reading.origin) | {"warnings": warnings})
    return {
        "schema": SCHEMA,
        "sources": sources,
        "fights": fights,
        "findings": findings,
        "errors": [text.render(lang) for text in audit.errors],
    }
