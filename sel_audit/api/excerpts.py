"""Finds the fights that `replay` and `report` are about, in files or in the database."""

from collections.abc import Iterable
from pathlib import Path

from sel_audit.api.auditing import Audit, Reading, Request, latest
from sel_audit.api.selection import during
from sel_audit.api.setup import DATABASE_FILE, Setup
from sel_audit.events import Fight, InputError, Message, Phrase, Text, join
from sel_audit.reports.census import no_fight_text
from sel_audit.reports.evening import Evening
from sel_audit.reports.excerpt import Excerpt, Focus
from sel_audit.reports.origin import Origin
from sel_audit.reports.timeline import Timeline

NOTHING_TO_READ = Phrase(
    "Give a log or a forum page: there is no {database} here to take a fight from.",
    "Donnez un journal ou une page de forum : il n'y a pas ici de {database} où prendre un combat.",
)
NEEDS_FILE = Phrase("{flag} needs the log's file.", "{flag} demande le fichier du journal.")
KEEPS_ITS_SETTINGS = Phrase(
    "A stored fight keeps its game and campaign file. `sel-audit rebuild` changes them.",
    "Un combat enregistré garde son jeu et sa campagne. `sel-audit rebuild` les change.",
)
WHOLE_FIGHTS = Phrase(
    "--round and --finding cut one fight's report: they do not go with --fight all.",
    "--round et --finding portent sur un seul combat : ils ne vont pas avec --fight all.",
)
WHICH_FILE = Phrase(
    "Several files match ({sources}). Give one file, or --fight with the fight's id.",
    "Plusieurs fichiers conviennent ({sources}). Donnez un seul fichier, ou --fight avec "
    "l'identifiant du combat.",
)


class Search:
    """The last fight that fits the request and holds what `focus` points at."""

    def __init__(self, request: Request, focus: Focus) -> None:
        self.audit = Audit(request)
        self.warnings: list[Text] = []
        self._request = request
        self._focus = focus

    def to_share(self, *, all_chat: bool = False) -> Excerpt | Evening:
        if not self._request.selection.every:
            return self.excerpt(all_chat=all_chat, shared=True)
        if self._focus != Focus():
            raise InputError(WHOLE_FIGHTS())
        return self._evening(all_chat=all_chat)

    def excerpt(self, *, all_chat: bool = False, shared: bool = False) -> Excerpt:
        """`shared` leaves the folders out of the files' names."""
        if self._request.files:
            reading, fight = self._in_files()
            origin, self.warnings = reading.origin, reading.warnings()
            chat = during(fight, reading.source) if all_chat else None
        else:
            ((fight, origin),), chat = self._stored(all_chat), None
        timeline = Timeline(fight, origin.without_folders() if shared else origin, chat)
        return Excerpt.of(timeline, self._focus)

    def _evening(self, *, all_chat: bool = False) -> Evening:
        """Every fight that fits the request, to share."""
        if not self._request.files:
            return Evening([shareable(*stored) for stored in self._stored(all_chat, every=True)])
        readings = self.audit.readings()
        found = [(reading, fight) for reading in readings for fight in reading.fights]
        self.audit.require_one()
        if not found:
            raise self._nothing_in(readings)
        self.warnings = [warning for reading in readings for warning in reading.warnings()]
        return Evening(
            [
                shareable(fight, r.origin, chat=during(fight, r.source) if all_chat else None)
                for r, fight in found
            ]
        )

    def _stored(self, all_chat: bool, *, every: bool = False) -> list[tuple[Fight, Origin]]:
        """Replayed under their own settings, with no file. DuckDB is slow to load."""
        from sel_audit.store.database import reading
        from sel_audit.store.recall import Wanted, recall, recall_period

        request, selection, focus = self._request, self._request.selection, self._focus
        if all_chat or request.transcript:
            raise InputError(NEEDS_FILE(flag="--all-chat" if all_chat else "--transcript"))
        if not request.db and not Path(DATABASE_FILE).exists():
            raise InputError(NOTHING_TO_READ(database=DATABASE_FILE))
        if request.rules or request.campaign:
            self.warnings = [KEEPS_ITS_SETTINGS()]
        path, period = Path(request.db or DATABASE_FILE), (selection.since, selection.until)
        name = selection.fight if selection.names_one else None
        wanted = Wanted(name, *period, focus.finding, focus.line, focus.post)
        with reading(path) as database:
            found = recall_period(database, *period) if every else [recall(database, wanted)]
        flags = ("--db", str(request.db)) if request.db else ()
        return [(r.fight, Setup.stored(r.house, path).origin(r.source, flags)) for r in found]

    def _in_files(self) -> tuple[Reading, Fight]:
        readings = self.audit.readings()
        matches: dict[Reading, Fight] = {}
        for reading in readings:
            for fight in filter(self._focus.is_in, reading.fights):
                if not reading.edited or reading.edited.covers(fight) or reading not in matches:
                    matches[reading] = fight
        self.audit.require_one()
        if not matches:
            raise self._nothing_in(readings)
        must_be_unique = self._request.selection.names_one or self._focus.is_place
        if must_be_unique and len({fight.id for fight in matches.values()}) > 1:
            raise InputError(WHICH_FILE(sources=", ".join(r.source.name for r in matches)))
        return latest(list(matches.items()))

    def _nothing_in(self, readings: list[Reading]) -> InputError:
        if any(reading.selected for reading in readings):
            return self._focus.not_found()
        texts = [no_fight_text(reading.source, reading.found) for reading in readings]
        hints = [warning for reading in readings for warning in reading.warnings()]
        return InputError(join([*self.audit.errors, *texts, *hints], "\n"))


def shareable(
    fight: Fight, origin: Origin, focus: Focus | None = None, chat: Iterable[Message] | None = None
) -> Excerpt:
    """`chat` is any other to show among the fight's lines."""
    return Excerpt.of(Timeline(fight, origin.without_folders(), chat), focus or Focus())
