"""Files in, fights out: each source under its own setup and rulings, one at a time."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from pathlib import Path

from sel_audit.api.history_lookup import decisions_for
from sel_audit.api.other_game import better_game, suits
from sel_audit.api.selection import LAST, Selection
from sel_audit.api.setup import find_setup
from sel_audit.events import Correction, Fight, InputError, Phrase, Ruling, Text, join
from sel_audit.parsers.files import open_sources
from sel_audit.parsers.source import Source
from sel_audit.pipeline.fights import find_fights
from sel_audit.pipeline.stream import Event, event_stream
from sel_audit.reports.origin import Origin
from sel_audit.reports.wording import FIGHTS

YEARS = range(1990, 9999)
BAD_YEAR = Phrase(
    "--year {year}: write the year in full, such as 2026.",
    "--year {year} : écrivez l'année en entier, par exemple 2026.",
)
NO_SUCH_FIGHT = Phrase(
    "There is no fight {fight} among {found}. `sel-audit fights` lists them.",
    "Il n'y a pas de combat {fight} parmi {found}. `sel-audit fights` en donne la liste.",
)
WOULD_OVERWRITE = Phrase(
    "-o would write over {path}, which is being read. Choose another name.",
    "-o écraserait {path}, qui est en cours de lecture. Choisissez un autre nom.",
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

    files: Sequence[str | Path]
    rules: str | None = None
    campaign: str | Path | None = None
    db: str | Path | None = None
    year: int | None = None
    selection: Selection = field(default_factory=Selection)


class Reading:
    """One source. Its fights stream by once; the counts and warnings are whole after that."""

    def __init__(self, source: Source, request: Request, errors: list[Text]) -> None:
        self.source = source
        self.setup = find_setup(
            source.name, rules=request.rules, campaign=request.campaign, db=request.db
        )
        self.found = 0
        self.selected = 0
        self.failed = False
        self._request = request
        self._errors = errors
        self._game_suits = False
        self._undated = False
        self.fights: Iterator[Fight] = self._replay(*decisions_for(self.setup.db_path, source))

    def _replay(
        self, corrections: Sequence[Correction], rulings: Mapping[str, Ruling]
    ) -> Iterator[Fight]:
        setup, selection = self.setup, self._request.selection
        try:
            for fight in find_fights(self.source, setup.game, setup.settings, corrections, rulings):
                self.found += 1
                if selection.wants(fight):
                    self.selected += 1
                    self._undated |= selection.is_dated and fight.started_at is None
                    self._game_suits = self._game_suits or suits(setup.game, fight)
                    yield fight
        except InputError as error:
            self.failed = True
            self._errors.append(error.text)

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
        source, setup, request = self.source, self.setup, self._request
        given = {"--rules": request.rules, "--campaign": request.campaign, "--db": request.db}
        return Origin(
            source.name,
            setup.game,
            setup.settings,
            str(setup.campaign_path) if setup.campaign_path else None,
            str(setup.db_path) if setup.db_path and setup.db_path.exists() else None,
            source.title,
            source.year_guessed,
            source.tells_forgeries,
            tuple(word for flag, value in given.items() if value for word in (flag, str(value))),
            tuple(part.name for part in source.parts),
        )

    def protect(self, output: str | None) -> None:
        """Refuses to write a result over a file that it is made from."""
        names = [part.name for part in self.source.parts]
        if not output or not Path(output).is_file():
            return
        for name in (*names, self.setup.campaign_path, self.setup.db_path):
            if name and Path(name).is_file() and Path(name).samefile(output):
                raise InputError(WOULD_OVERWRITE(path=output))

    def warnings(self) -> list[Text]:
        source, database = self.source, self.setup.db_path
        filtered_out = self.found and not self.selected
        needs_no_hint = self._game_suits or self.failed or filtered_out
        ours = (
            None if needs_no_hint else better_game(source, self.setup.game),
            UNDATED(source=source.name) if self._undated else None,
            NO_DATABASE(path=database) if database and not database.exists() else None,
        )
        return [*source.warnings, *filter(None, ours)]


class Audit:
    """`errors` holds a message for each file that could not be read; the others go on."""

    def __init__(self, request: Request) -> None:
        if request.year is not None and request.year not in YEARS:
            raise InputError(BAD_YEAR(year=request.year))
        opened = open_sources(request.files, year=request.year)
        self.errors = [error.text for error in opened.errors]
        self._readings = [Reading(source, request, self.errors) for source in opened.sources]
        self._wanted = request.selection.fight

    def readings(self) -> list[Reading]:
        return self._narrowed(self._readings, self._wanted) if self._wanted else self._readings

    def protect(self, output: str | None) -> None:
        for reading in self._readings:
            reading.protect(output)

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
