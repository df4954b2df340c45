"""Puts the screens together, and turns whatever stops one into a message."""

from flask import Flask, current_app, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from sel_audit.desk import (
    assistant,
    evenings,
    fights,
    questions,
    safety,
    season,
    share,
    start,
    table,
    working,
)
from sel_audit.desk.replies import failure, remember
from sel_audit.desk.state import Desk
from sel_audit.events import InputError, Phrase

NO_SUCH_PAGE = Phrase(
    "There is no such page. Go back to the evenings.",
    "Cette page n'existe pas. Revenez aux soirées.",
)
OUR_BUG = Phrase(
    "This is a bug in sel-audit; your decisions are safe. Please report it, with the lines that "
    "its window shows.",
    "C'est un bogue de sel-audit ; vos décisions sont intactes. Merci de le signaler, avec les "
    "lignes qu'affiche sa fenêtre.",
)


def create_app(state: Desk) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["desk"] = state
    app.config.update(
        MAX_CONTENT_LENGTH=start.LARGEST_UPLOAD,
        MAX_FORM_MEMORY_SIZE=start.LARGEST_PASTE,
        MAX_FORM_PARTS=start.MOST_FIELDS,
    )
    app.before_request(safety.admit)
    app.after_request(safety.shield)
    app.after_request(_remember_referee)
    for screen in (working, start, evenings, fights, questions, assistant, share, season, table):
        app.register_blueprint(screen.routes)
    app.register_error_handler(Exception, _explain)
    return app


def _remember_referee(response: Response) -> Response:
    if response.status_code < 400 and (name := request.form.get("by", "").strip()):
        remember(response, "referee", name)
    return response


def _explain(error: Exception) -> Response:
    if isinstance(error, InputError):
        return failure(error.text, 422)
    if isinstance(error, RequestEntityTooLarge):
        return failure(start.TOO_LARGE, 413)
    if isinstance(error, HTTPException):
        return failure(NO_SUCH_PAGE(), error.code or 400)
    current_app.log_exception((type(error), error, error.__traceback__))  # type: ignore[arg-type]
    return failure(OUR_BUG(), 500)
