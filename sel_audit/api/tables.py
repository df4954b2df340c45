"""The answers of the database, as people read them and as a workbook."""

from collections.abc import Sequence
from functools import cache

from sel_audit.api.rules import title_of
from sel_audit.campaign import Campaign, Settings
from sel_audit.events import Language, Text
from sel_audit.games import DEFAULT, game_names, load_game
from sel_audit.replay.questions import NO, YES
from sel_audit.reports.grid import Grid, heading, value_of
from sel_audit.store.queries import Table


def for_people(table: Table, lang: Language) -> Table:
    """A ready-made query's answer. In English it stays as scripts know it."""
    if lang == "en":
        return table
    rows = [tuple(map(_in_french, table.columns, row)) for row in table.rows]
    return Table(tuple(heading(column).render(lang) for column in table.columns), rows)


def workbook(table: Table, name: str = "sel-audit") -> bytes:
    from sel_audit.reports.workbook import Sheet, workbook_bytes

    return workbook_bytes([Sheet(name, table.columns, table.rows)])


def grids_workbook(grids: Sequence[Grid], lang: Language) -> bytes:
    """One sheet for each."""
    from sel_audit.reports.workbook import Sheet, workbook_bytes

    return workbook_bytes([Sheet(grid.title.render(lang), *grid.said(lang)) for grid in grids])


def _in_french(column: str, value: object) -> object:
    if column == "rules" and value in game_names():
        return load_game(str(value)).title.render("fr")
    if column == "rule":
        return title_of(str(value), load_game(DEFAULT)).render("fr")
    if column == "action":
        return _actions().get(str(value), value)
    value = (YES if value else NO)() if isinstance(value, bool) else value_of(column, value)
    return value.render("fr") if isinstance(value, Text) else value


@cache
def _actions() -> dict[str, str]:
    games = map(load_game, game_names())
    notations = (game.notation(Settings(game.rulebook, Campaign())) for game in games)
    return {key: k.french.replace("_", " ") for n in notations for key, k in n.kinds.items()}
