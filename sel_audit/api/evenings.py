"""The history as a referee goes through it: evening by evening, then fight by fight."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sel_audit.api.docket import Docket
from sel_audit.api.excerpts import shareable
from sel_audit.api.setup import Setup
from sel_audit.events import Fight, Phrase, Question, Text
from sel_audit.games import DEFAULT, game_names, load_game
from sel_audit.reports.census import no_fight_text
from sel_audit.reports.evening import Evening
from sel_audit.store.database import reading
from sel_audit.store.evenings import StoredEvening, stored_evenings
from sel_audit.store.failures import require_sound
from sel_audit.store.files import journal_of
from sel_audit.store.recall import recall_period
from sel_audit.store.sources import stored_source


def games() -> dict[str, Text]:
    """Their titles, as a menu lists them."""
    return {name: _capitalised(load_game(name).title) for name in (DEFAULT, *game_names())}


def _capitalised(text: Text) -> Text:
    return Phrase(
        *(said[0].upper() + said[1:] for said in (text.render("en"), text.render("fr")))
    )()


def past_evenings(db: Path) -> list[StoredEvening]:
    if not db.exists():
        return []
    with reading(db) as database:
        return stored_evenings(database)


def replayed(db: Path, evening: StoredEvening) -> Evening:
    with reading(db) as database:
        found = recall_period(database, None, None, evening.fights)
    return Evening([shareable(r.fight, Setup.stored(r.house, db).origin(r.source)) for r in found])


def waiting_questions(fight: Fight) -> list[Question]:
    """Each once. A doubt that was ruled on asks no more."""
    asked = (q for finding in fight.findings if not finding.ruling for q in finding.questions)
    return list({question.id: question for question in (*asked, *fight.questions)}.values())


def why_no_fight(db: Path, evening: StoredEvening) -> Text:
    with reading(db) as database:
        source = stored_source(database, evening.source_id)
    source.name = evening.file
    return no_fight_text(source, 0)


class Dockets:
    """Keeps the last fight that was opened, for as long as nobody else writes to the database."""

    def __init__(self, db: Path) -> None:
        self._db = db
        self._kept: Docket | None = None
        self._known: object = None  # the file as it was last checked, or written from here
        self._renamed: dict[str, str] = {}  # a decision may change a fight's id

    def of(self, fight_id: str) -> Docket:
        fight_id, stamp = self._renamed.get(fight_id, fight_id), self._stamp()
        if stamp != self._known:
            self._kept = None
            with reading(self._db) as database:
                require_sound(database.connection, self._db)
            self._known = stamp
        if not self._kept or self._kept.fight.id != fight_id:
            self._kept = Docket.stored(self._db, fight_id)
            self._kept.is_sound = True
        return self._kept

    @contextmanager
    def deciding(self, fight_id: str) -> Iterator[Docket]:
        docket, self._kept = self.of(fight_id), None
        yield docket
        for fight in docket.fights:
            self._renamed |= dict.fromkeys((fight_id, fight.id), fight.id)
            self._kept, self._known = docket, self._stamp()

    def _stamp(self) -> list[tuple[int, int, int]]:
        files = self._db, journal_of(self._db)
        stats = (file.stat() for file in files if file.exists())
        return [(stat.st_ino, stat.st_size, stat.st_mtime_ns) for stat in stats]
