"""What the history's commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

from sel_audit.api.setup import DATABASE_FILE, found_near
from sel_audit.cli import console
from sel_audit.events import Phrase
from sel_audit.reports.origin import LINE, POST_LINE
from sel_audit.reports.wording import SEVERITIES

if TYPE_CHECKING:
    from sel_audit.api.history import History
    from sel_audit.store.rejudging import Changes

DATABASE = Phrase("database: {path}", "base : {path}")
NO_CHANGE = Phrase("No finding appeared or went.", "Aucun constat n'est apparu ni n'a disparu.")
APPEARED = Phrase("appeared", "apparu")
WENT = Phrase("went", "disparu")
REGRADED = Phrase("regraded", "requalifié")
CHANGE = Phrase(
    "  {how}: {id} {severity} {rule}, {actor} ({source}, {place})",
    "  {how} : {id} {severity} {rule}, {actor} ({source}, {place})",
)


def database_path(db: str | None, log: str | None = None) -> Path:
    return Path(db or found_near(log, DATABASE_FILE) or DATABASE_FILE)


def open_history(db: str | None, log: str | None = None) -> "History":
    from sel_audit.api.history import History

    return History(database_path(db, log))


def show_changes(changes: "Changes") -> None:
    kinds = ((APPEARED, changes.appeared), (WENT, changes.went), (REGRADED, changes.regraded))
    if not any(findings for _, findings in kinds):
        console.say(NO_CHANGE())
    for how, findings in kinds:
        for finding in findings:
            console.say(
                CHANGE(
                    how=how(),
                    id=finding.id,
                    severity=SEVERITIES[finding.severity](),
                    rule=finding.rule,
                    actor=finding.actor,
                    source=finding.source,
                    place=(POST_LINE if finding.post else LINE)(
                        line=finding.line, post=finding.post
                    ),
                )
            )
