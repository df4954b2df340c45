"""A season's standings and a character's record, from the database."""

import re
from datetime import date
from pathlib import Path

from sel_audit.api.history import History
from sel_audit.api.setup import find_setup, settings_from
from sel_audit.campaign.model import Points
from sel_audit.events import Phrase, Text
from sel_audit.reports.grid import Grid, grid_of
from sel_audit.reports.season import CRITICALS, DAMAGE, Season

OUTDATED = Phrase(
    "Some fights were stored by an older version, without their draws, damage, sheets, `acts` or "
    "`exchanges`. `sel-audit rebuild` adds them.",
    "Des combats ont été enregistrés par une version antérieure, sans leurs nuls, dégâts, fiches, "
    "`acts` ni `exchanges`. `sel-audit rebuild` les ajoute.",
)
_SINCE_FORMAT_2 = re.compile(
    r"\b(acts|exchanges|ending|questions|side|class|armour|weapons|is_creature)\b", re.I
)
Day = date | str | None

#: A character's page: each query, with its title and columns.
_RECORD = {
    "record": (Phrase("Record", "Bilan"), "fights wins draws losses undecided"),
    "results": (Phrase("Fights", "Combats"), "fight day others result ending"),
    "head-to-head": (Phrase("Head to head", "Face à face"), "opponent fights wins draws losses"),
    "damage": (DAMAGE, "damage hits attacks best_blow"),
    "criticals": (CRITICALS, "criticals fumbles rolls"),
}


def season(
    db: str | Path, *, since: Day = None, until: Day = None, campaign: str | Path | None = None
) -> Season:
    history = History(db)
    names = "record", "results", "fault-ranking", "criticals", "streaks", "damage"
    answers = [history.query(name, since=since, until=until).records() for name in names]
    unranked = history.sql("SELECT name FROM fighters GROUP BY name HAVING bool_and(is_creature)")
    creatures = {name for (name,) in unranked.rows}
    ranked = ([row for row in rows if row.get("character") not in creatures] for rows in answers)
    return Season(_points(history, campaign), *ranked)


def character_record(
    db: str | Path, name: str, *, since: Day = None, until: Day = None
) -> list[Grid]:
    """The tables that have rows: none for a name that never fought."""
    history, grids = History(db), []
    for query, (title, columns) in _RECORD.items():
        records = history.query(query, {"character": name}, since=since, until=until).records()
        grids += [grid_of(query, title(), records, columns)] if records else []
    return grids


def gaps(db: str | Path, sql: str | None = None) -> list[Text]:
    """A warning, if the statistics, or this SQL, leave something out."""
    if sql is not None and not _SINCE_FORMAT_2.search(sql):
        return []
    older = History(db).sql("SELECT 1 FROM fights WHERE questions IS NULL LIMIT 1")
    return [OUTDATED()] if older.rows else []


def _points(history: History, campaign: str | Path | None) -> Points:
    """From the campaign file at hand; else from the one that the last fight was judged under."""
    setup = find_setup(str(history.path), campaign=campaign)
    if setup.campaign_path:
        return setup.settings.campaign.season
    stored = history.sql(
        """SELECT campaign, settings.rules FROM fights JOIN settings ON settings.id = settings_id
        WHERE campaign <> '' ORDER BY number DESC LIMIT 1"""
    )
    for text, rules in stored.rows:
        return settings_from(text, str(history.path), rules)[1].campaign.season
    return Points()
