"""Finds the one fight that `replay` and `report` are about, in files or in the database."""

from collections.abc import Iterator
from datetime import datetime
from enum import StrEnum

from sel_audit.api.auditing import Audit, Reading, Request
from sel_audit.events import Fight, InputError, Language, Message, Phrase, Text, join
from sel_audit.parsers.source import Source
from sel_audit.reports.census import no_fight_text
from sel_audit.reports.excerpt import Excerpt, Focus
from sel_audit.reports.post import BBCode, Markdown, Post
from sel_audit.reports.timeline import Timeline

WHICH_FILE = Phrase(
    "Several files match ({sources}). Give one file, or --fight with the fight's id.",
    "Plusieurs fichiers conviennent ({sources}). Donnez un seul fichier, ou --fight avec "
    "l'identifiant du combat.",
)


class ReportFormat(StrEnum):
    HTML = "html"
    BBCODE = "bbcode"
    MARKDOWN = "markdown"


class Search:
    """The last fight that fits the request and holds what `focus` points at."""

    def __init__(self, request: Request, focus: Focus) -> None:
        self.audit = Audit(request)
        self.warnings: list[Text] = []
        self._focus = focus
        self._must_be_unique = request.selection.names_one or focus.is_place

    def excerpt(self, *, all_chat: bool = False, shared: bool = False) -> Excerpt:
        """`shared` leaves the folders out of the files' names."""
        reading, fight = self._fight()
        self.warnings = reading.warnings()
        origin = reading.origin.without_folders() if shared else reading.origin
        chat = _chat_during(fight, reading.source) if all_chat else None
        return Excerpt.of(Timeline(fight, origin, chat), self._focus)

    def _fight(self) -> tuple[Reading, Fight]:
        readings = self.audit.readings()
        matches: dict[Reading, Fight] = {}
        for reading in readings:
            for fight in filter(self._focus.is_in, reading.fights):
                matches[reading] = fight
        self.audit.require_one()
        if not matches:
            raise self._nothing_in(readings)
        if self._must_be_unique and len({fight.id for fight in matches.values()}) > 1:
            raise InputError(WHICH_FILE(sources=", ".join(r.source.name for r in matches)))
        return max(reversed(matches.items()), key=lambda pair: pair[1].started_at or datetime.min)

    def _nothing_in(self, readings: list[Reading]) -> InputError:
        if any(reading.selected for reading in readings):
            return self._focus.not_found()
        texts = [no_fight_text(reading.source, reading.found) for reading in readings]
        hints = [warning for reading in readings for warning in reading.warnings()]
        return InputError(join([*self.audit.errors, *texts, *hints], "\n"))


def _chat_during(fight: Fight, source: Source) -> Iterator[Message]:
    first, last = fight.messages[0].index, fight.messages[-1].index
    return (message for message in source.messages() if first <= message.index <= last)


def report_text(excerpt: Excerpt, format: ReportFormat, lang: Language) -> str:
    if format is ReportFormat.HTML:
        from sel_audit.reports.html.page import render_page

        return render_page(excerpt, lang)
    return Post(excerpt, BBCode() if format is ReportFormat.BBCODE else Markdown(), lang).render()
