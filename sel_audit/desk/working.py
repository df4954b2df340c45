"""One request at a time uses the database. Long work takes its turn, and shows its progress."""

from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import NoReturn, TypeVar

from flask import Blueprint, current_app, g, request, url_for
from werkzeug import Response

from sel_audit.desk.replies import go, page
from sel_audit.desk.state import Desk, Work, desk
from sel_audit.events import Text

PATIENCE = 2.0  # seconds, after which progress is shown
Result = TypeVar("Result")
Progress = Callable[[str, float], None]
Task = Callable[[Progress], Result]

routes = Blueprint("working", __name__)


@routes.before_app_request
def take_turn() -> Response | None:
    work = desk().work
    if work and request.method == "GET" and not work.done.wait(PATIENCE / 4):
        return page("working.html", work=work)
    g.has_turn = desk().lock.acquire()
    return None


@routes.teardown_app_request
def end_turn(_: BaseException | None) -> None:
    if g.pop("has_turn", False):
        desk().lock.release()


@routes.get("/working")
def outcome() -> Response:
    work, desk().work = desk().work, None
    return go(work.conclude() if work and work.conclude else url_for("start.home"))


def at_length(title: Text, task: Task[Result], then: Callable[[Result], str]) -> Response:
    """Runs `task` in this request's turn. `then` gives the address to go to."""
    g.has_turn = False
    context = current_app.app_context()

    def as_the_desk(progress: Progress) -> Result:
        with context:
            return task(progress)

    work = begin(desk(), title, as_the_desk, then)
    if not work.done.wait(PATIENCE):
        return go(url_for("working.outcome"))
    assert work.conclude
    desk().work = None if desk().work is work else desk().work
    return go(work.conclude())


def begin(state: Desk, title: Text, task: Task[Result], then: Callable[[Result], str]) -> Work:
    """The caller holds the lock, which is released once the work is done."""
    state.work = work = Work(title)

    def progress(_name: str, share: float) -> None:
        work.share = share

    def run() -> None:
        try:
            work.conclude = partial(then, task(progress))
        except Exception as error:
            work.conclude = partial(_raise, error)
        finally:
            work.done.set()
            state.lock.release()

    Thread(target=run, daemon=True).start()
    return work


def _raise(error: Exception) -> NoReturn:
    raise error
