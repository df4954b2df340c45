"""The first screen: bring a log in, or go back to an evening."""

from collections.abc import Sequence
from contextlib import ExitStack
from datetime import datetime
from functools import partial
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import BinaryIO

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from sel_audit.api.auditing import Request
from sel_audit.api.evenings import games, past_evenings
from sel_audit.api.importing import SAMPLES, Import, import_files, logs_at_hand, sample
from sel_audit.desk.replies import go, language, page, remember
from sel_audit.desk.state import Desk, desk
from sel_audit.desk.working import Progress, at_length
from sel_audit.events import InputError, Phrase, join
from sel_audit.parsers.files import in_natural_order
from sel_audit.parsers.limits import MEGABYTE
from sel_audit.parsers.source import Part
from sel_audit.reports.wording import LABELLED, Plural

LARGEST_UPLOAD = 500 * MEGABYTE
LARGEST_PASTE = 10 * MEGABYTE
MOST_FIELDS = 20_000  # of a form: a large guild's sheets
TOO_LARGE = Phrase(
    "That is over the limit: {files} MB of files at a time, or {text} MB of pasted text. Send "
    "less at once. Nothing was changed.",
    "La limite est dépassée : {files} Mo de fichiers à la fois, ou {text} Mo de texte collé. "
    "Envoyez-en moins d'un coup. Rien n'a été changé.",
)(files=LARGEST_UPLOAD // MEGABYTE, text=LARGEST_PASTE // MEGABYTE)
NOTHING_GIVEN = Phrase(
    "Choose a file, or paste some chat.", "Choisissez un fichier, ou collez du chat."
)
READING = Phrase("Reading the log…", "Lecture du journal…")
PASTED = Phrase("Pasted chat", "Chat collé")
NOTHING_NEW = Phrase("nothing new.", "rien de nouveau.")
NEW_FIGHTS = Plural(
    Phrase("{n} new fight.", "{n} nouveau combat."),
    Phrase("{n} new fights.", "{n} nouveaux combats."),
)

routes = Blueprint("start", __name__)


@routes.get("/")
def home() -> Response:
    if desk().work:  # the files that the desk was started with
        return go(url_for("working.outcome"))
    return page(
        "start.html",
        evenings=past_evenings(desk().db),
        games=games(),
        rules=desk().rules,
        at_hand=logs_at_hand(desk().db.parent),
        samples=SAMPLES,
        folder=desk().db.resolve().parent,
        limit=LARGEST_UPLOAD,
        too_large=TOO_LARGE,
    )


@routes.post("/language")
def switch_language() -> Response:
    response = go("")  # the same page again
    remember(response, "lang", "en" if language() == "fr" else "fr")
    return response


@routes.post("/logs")
def upload() -> Response:
    """A file's name is only shown. It is read from a copy, which goes once it is stored."""
    uploads = [file for file in request.files.getlist("files") if file.filename]
    stamps = request.form.getlist("modified", type=_moment)
    with ExitStack() as cleanup:
        folder, parts = Path(cleanup.enter_context(TemporaryDirectory())), []
        for rank, file in enumerate(uploads):
            file.save(copy := folder / str(rank))
            modified = stamps[rank] if len(stamps) == len(uploads) else datetime.now()
            name = PureWindowsPath(file.filename or "").name
            parts.append(Part(name, modified, partial(_opened, copy)))
        order = in_natural_order(part.name for part in parts)
        parts.sort(key=lambda part: order.index(part.name))
        if (text := request.form.get("text", "")).strip():
            name = PASTED().render(language())
            parts.append(Part.from_bytes(text.encode(), name, datetime.now()))
        if not parts:
            raise InputError(NOTHING_GIVEN())
        return _take(parts, cleanup.pop_all())


@routes.post("/logs/at-hand")
def take_at_hand() -> Response:
    """Only what the first screen offers: the request's word is looked up, and never opened."""
    offered = {str(path): path for path in logs_at_hand(desk().db.parent)}
    offered |= {name: sample(name) for name in SAMPLES}
    return _take([offered.get(request.form["log"]) or abort(404)], ExitStack())


def _opened(path: Path) -> BinaryIO:
    return path.open("rb")


def _moment(milliseconds: str) -> datetime:
    """The file's own date, from which a log's year is counted."""
    try:
        return datetime.fromtimestamp(int(milliseconds) / 1000)
    except (OverflowError, OSError):
        raise ValueError(milliseconds) from None


def _take(files: Sequence[Path | Part], cleanup: ExitStack) -> Response:
    task = partial(take_in, desk(), Request(files, request.form.get("rules")), cleanup)
    return at_length(READING(), task, arrival)


def take_in(
    state: Desk, files: Request, cleanup: ExitStack, progress: Progress
) -> list[Import | InputError]:
    with cleanup:
        return list(import_files(state.db, files, progress, state.campaign))


def arrival(results: list[Import | InputError]) -> str:
    """Says what each file brought, and leads to the last evening of the only one."""
    taken = [result for result in results if isinstance(result, Import)]
    errors = [result.text for result in results if isinstance(result, InputError)]
    if not taken:
        raise InputError(join(errors, "\n"))
    for origin, brought, warnings in taken:
        news = NEW_FIGHTS(brought.fights) if brought.changed else NOTHING_NEW()
        desk().tell(LABELLED(label=Path(origin.source).name, text=news))
        for warning in warnings:
            desk().tell(warning, "doubt")
    for error in errors:
        desk().tell(error, "violation")
    if len(taken) > 1:
        return url_for("start.home")
    return url_for("evenings.show", source=taken[0].brought.source_id)
