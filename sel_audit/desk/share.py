"""A fight, an evening or the season: as a page to download, or as text to paste."""

from flask import Blueprint, request
from werkzeug import Response

from sel_audit.api.evenings import replayed
from sel_audit.api.excerpts import shareable
from sel_audit.api.sharing import ReportFormat, Subject, discord_messages, report_text
from sel_audit.desk.evenings import find_evening
from sel_audit.desk.replies import download, language, page
from sel_audit.desk.season import this_season
from sel_audit.desk.state import desk
from sel_audit.events import Text
from sel_audit.reports.excerpt import Focus
from sel_audit.reports.wording import fight_title

routes = Blueprint("share", __name__, url_prefix="/share")


@routes.get("/fights/<fight_id>")
def fight(fight_id: str) -> Response:
    docket = desk().dockets.of(fight_id)
    excerpt = shareable(docket.fight, docket.origin, Focus(finding=request.args.get("finding")))
    return _shared(excerpt, fight_title(docket.fight), fight_id, fight_id)


@routes.get("/evenings/<int:source>")
def evening(source: int) -> Response:
    stored = find_evening(source)
    subject = replayed(desk().db, stored)
    return _shared(subject, subject.title, str(stored.day or source))


@routes.get("/season")
def season() -> Response:
    subject = this_season()
    return _shared(subject, subject.title, "season")


def _shared(subject: Subject, title: Text, name: str, fight_id: str | None = None) -> Response:
    lang = language()
    if "download" in request.args:
        html = report_text(subject, ReportFormat.HTML, lang)
        return download(html.encode(), f"sel-audit-{name}.html")
    return page(
        "share.html",
        title=title,
        fight_id=fight_id,
        bbcode=report_text(subject, ReportFormat.BBCODE, lang),
        messages=discord_messages(subject, lang),
    )
