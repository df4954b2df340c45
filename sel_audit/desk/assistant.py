"""A second reader: copy the form and paste the answer, or ask an endpoint with one button."""

from flask import Blueprint, request, url_for
from msgspec.structs import replace
from werkzeug import Response

from sel_audit.api.assisting import ANY_ASSISTANT, Merged, SecondReading, checked_address
from sel_audit.desk.fights import UNDONE, OpenFight
from sel_audit.desk.outcomes import announce
from sel_audit.desk.replies import go, language, page, referee, remember, remembered
from sel_audit.desk.state import desk
from sel_audit.desk.working import Progress, at_length
from sel_audit.events import Phrase

ASKING = Phrase("The assistant is reading the fight…", "L'assistant lit le combat…")
TAKING_BACK = Phrase("Taking back the second reading…", "Retrait de la seconde lecture…")
MERGED = Phrase("The second reading is recorded.", "La seconde lecture est enregistrée.")
AGREES = Phrase(
    "The assistant's reading changes nothing.", "La lecture de l'assistant ne change rien."
)

routes = Blueprint("assistant", __name__, url_prefix="/fights/<fight_id>/assistant")


def _reading(fight_id: str) -> SecondReading:
    docket = desk().dockets.of(fight_id)
    return SecondReading(docket.fight, docket.setup.game, docket.setup.settings, language())


@routes.get("")
def show(fight_id: str) -> Response:
    reading, url = _reading(fight_id), remembered("assistant")
    return page(
        "assistant.html",
        view=OpenFight(fight_id),
        form=reading.form(),
        url=url,
        model=remembered("model"),
        notice=reading.notice(url) if url else None,
    )


@routes.post("/endpoint")
def set_endpoint(fight_id: str) -> Response:
    """Kept by the browser: a campaign file goes from hand to hand, and must not choose it."""
    url, response = request.form["url"].strip(), go(url_for(".show", fight_id=fight_id))
    remember(response, "assistant", url and checked_address(url))
    remember(response, "model", request.form["model"].strip())
    return response


@routes.post("/answer")
def merge(fight_id: str) -> Response:
    reader = request.form["reader"].strip() or ANY_ASSISTANT
    _store(fight_id, _reading(fight_id).merge(request.form["answer"], reader), referee())
    return go(url_for("questions.ask", fight_id=fight_id))


@routes.post("/ask")
def ask(fight_id: str) -> Response:
    """To the address that the page showed."""
    reading, url, model, by = (
        _reading(fight_id),
        request.form["url"],
        request.form["model"],
        referee(),
    )
    address = url_for("questions.ask", fight_id=fight_id)
    return at_length(
        ASKING(), lambda _: _store(fight_id, reading.ask(url, model), by), lambda _: address
    )


@routes.post("/undo")
def take_back(fight_id: str) -> Response:
    by, address = referee(), url_for("fights.show", fight_id=fight_id)

    def task(progress: Progress) -> None:
        with desk().dockets.deciding(fight_id) as docket:
            numbers = [c.number for c in docket.fight.corrections if c.reader]
            for done, number in enumerate(reversed(numbers)):
                progress("", done / len(numbers))
                docket.undo(number, by=by)
        desk().tell(UNDONE())

    return at_length(TAKING_BACK(), task, lambda _: address)


def _store(fight_id: str, merged: Merged, by: str | None) -> None:
    with desk().dockets.deciding(fight_id) as docket:
        if corrections := [replace(correction, by=by) for correction in merged.corrections]:
            announce(MERGED(), docket.correct(corrections, docket.fight))
        else:
            desk().tell(AGREES())
    for warning in merged.warnings:
        desk().tell(warning, "doubt")
