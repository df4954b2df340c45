"""One evening's fights; and what is done to a whole file: judge it again, or forget it."""

from typing import Any

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from sel_audit.api.evenings import games, past_evenings, replayed, why_no_fight
from sel_audit.api.history import History
from sel_audit.desk.outcomes import changes_text
from sel_audit.desk.replies import go, page
from sel_audit.desk.state import desk
from sel_audit.desk.working import at_length
from sel_audit.events import InputError, Phrase, join
from sel_audit.reports.evening import result_text
from sel_audit.reports.verdict import verdict_of
from sel_audit.store.evenings import StoredEvening
from sel_audit.store.forgetting import Forgotten
from sel_audit.store.rejudging import Changes

JUDGING = Phrase("Judging the fights again…", "Nouvel examen des combats…")
JUDGED = Phrase("The fights were judged again. {changes}", "Les combats ont été rejugés. {changes}")
FORGETTING = Phrase("Erasing the file's text…", "Effacement du texte du fichier…")
FORGOTTEN = Phrase(
    "The file's text and fights were erased from the history.",
    "Le texte et les combats du fichier ont été effacés de l'historique.",
)

routes = Blueprint("evenings", __name__, url_prefix="/evenings")


def find_evening(source: int) -> StoredEvening:
    """That of the day asked for; or else the source's latest."""
    own = [evening for evening in past_evenings(desk().db) if evening.source_id == source]
    asked = (evening for evening in own if str(evening.day) == request.values.get("day"))
    return next(asked, own[0]) if own else abort(404)


@routes.get("/<int:source>")
def show(source: int) -> Response:
    stored, db = find_evening(source), desk().db
    try:
        evening, remark = replayed(db, stored) if stored.fights else None, None
    except InputError as error:  # such as fights that an older version stored
        evening, remark = None, error.text
    return page(
        "one_evening.html",
        stored=stored,
        evening=evening,
        remark=remark if stored.fights or stored.copies else why_no_fight(db, stored),
        games=games(),
        verdict_of=verdict_of,
        result_text=result_text,
    )


@routes.get("/of/<fight_id>")
def of_fight(fight_id: str) -> Response:
    holding = (evening for evening in past_evenings(desk().db) if fight_id in evening.fights)
    if evening := next(holding, None):
        return go(url_for(".show", source=evening.source_id, day=evening.day))
    return go(url_for("start.home"))


@routes.post("/<int:source>/game")
def judge_again(source: int) -> Response:
    stored = find_evening(source)
    return rebuilding(
        url_for(".show", source=source, day=stored.day),
        source=source,
        rules=request.form["rules"],
        campaign=desk().campaign.path_if_filled,
        since=stored.day,
    )


def rebuilding(address: str, **how: Any) -> Response:
    """Judges stored fights again, says what changed, and goes to `address`."""
    history = History(desk().db)

    def judged(changes: Changes) -> str:
        desk().tell(JUDGED(changes=changes_text(changes)))
        return address

    return at_length(JUDGING(), lambda progress: history.rebuild(progress=progress, **how), judged)


@routes.post("/<int:source>/forget")
def forget(source: int) -> Response:
    history = History(desk().db)
    # By its name too: a page left open may bear the number of a file that came since.
    if all(
        (e.source_id, e.source) != (source, request.form["name"])
        for e in past_evenings(history.path)
    ):
        return go(url_for("start.home"))
    return at_length(FORGETTING(), lambda _: history.forget(source), _forgotten)


def _forgotten(forgotten: Forgotten) -> str:
    desk().tell(join([FORGOTTEN(), *forgotten.warnings], " "))
    return url_for("start.home")
