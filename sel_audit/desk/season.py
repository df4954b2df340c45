"""Standings, a character's record, the ready-made queries and a box for SQL."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from sel_audit.api.history import History
from sel_audit.api.season import character_record, gaps, season
from sel_audit.api.tables import for_people, grids_workbook, workbook
from sel_audit.desk.evenings import rebuilding
from sel_audit.desk.replies import download, language, page
from sel_audit.desk.state import desk
from sel_audit.events import InputError, Text
from sel_audit.reports.grid import heading
from sel_audit.reports.html.race import race_of
from sel_audit.reports.season import Season
from sel_audit.store.queries import Table, all_queries, find_query
from sel_audit.store.schema import views

MOST_ROWS = 500  # on a page; the workbook has them all
LONGEST_SQL = 20  # seconds

routes = Blueprint("season", __name__, url_prefix="/season")


@routes.before_request
def needs_a_history() -> Response | None:
    return None if desk().db.exists() else page("no_season.html")


def this_season() -> Season:
    return season(desk().db, campaign=desk().campaign.path_if_filled, **_period())


@routes.get("")
def standings() -> Response:
    found = this_season()
    if "download" in request.args:
        return download(grids_workbook(found.grids, language()), "sel-audit-season.xlsx")
    return _page("standings.html", season=found, race=race_of(found), gaps=gaps(desk().db))


@routes.post("/rebuild")
def rebuild() -> Response:
    return rebuilding(url_for(".standings"))


@routes.get("/character")
def character() -> Response:
    grids = character_record(desk().db, name := request.args["name"], **_period())
    if "download" in request.args:
        return download(grids_workbook(grids, language()), "sel-audit-record.xlsx")
    return _page("character.html", name=name, grids=grids)


@routes.get("/queries/<name>")
def query(name: str) -> Response:
    found, lang = find_query(name), language()
    given = {key: value for key in found.parameters if (value := request.args.get(key))}
    try:
        table = History(desk().db).query(found.name, given, lang=lang, **_period())
    except InputError as error:
        return _answer(found.name, None, error.text, query=found)
    missing = gaps(desk().db, found.sql)
    return _answer(found.name, for_people(table, lang), None, query=found, gaps=missing)


@routes.get("/sql")
def sql() -> Response:
    text = request.args.get("sql", "")
    try:
        table = History(desk().db).sql(text, seconds=LONGEST_SQL) if text.strip() else None
    except InputError as error:
        return _answer("sql", None, error.text, query=None)
    return _answer("sql", table, None, query=None, gaps=gaps(desk().db, text))


def _answer(name: str, table: Table | None, mistake: Text | None, **values: object) -> Response:
    if table and "download" in request.args:
        return download(workbook(table, name), f"sel-audit-{name}.xlsx")
    rows = table.rows[:MOST_ROWS] if table else []
    return _page("query.html", table=table, rows=rows, mistake=mistake, views=views(), **values)


def _page(template: str, **values: object) -> Response:
    return page(
        template,
        **values,
        queries=all_queries(),
        heading=heading,
        period=_period(),
        args=request.args,
    )


def _period() -> dict[str, str]:
    return {name: day for name in ("since", "until") if (day := request.args.get(name))}
