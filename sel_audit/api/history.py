"""A campaign's history: rule on findings, ask questions, judge again."""

from collections.abc import Mapping
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from sel_audit.api.decisions import Decision, all_decisions
from sel_audit.api.docket import ruling_of, signed
from sel_audit.api.selection import Selection, parse_date
from sel_audit.api.setup import CAMPAIGN_FILE, DATABASE_FILE, Setup, find_setup, settings_from
from sel_audit.events import InputError, Language, Phrase, Status
from sel_audit.store import asking, deciding, forgetting, rejudging
from sel_audit.store.database import reading, writing
from sel_audit.store.deciding import Recorded
from sel_audit.store.deriving import Progress
from sel_audit.store.queries import Table, find_query
from sel_audit.store.rejudging import Changes
from sel_audit.store.rulings import Accusation, ruling_on, stored_accusation
from sel_audit.store.sources import find_source
from sel_audit.store.spans import HouseRules

NOTHING_TO_UNDO = Phrase(
    "There is no ruling to take back on finding {id}.",
    "Il n'y a aucune décision à annuler sur le constat {id}.",
)
SINCE_ALONE = Phrase(
    "--since says from when --campaign or --rules applies: give one of them.",
    "--since dit à partir de quand --campaign ou --rules s'applique : donnez l'un des deux.",
)


class History:
    """One DuckDB file. Each call opens and closes it; whatever goes wrong is an `InputError`."""

    def __init__(self, path: str | Path = DATABASE_FILE) -> None:
        self.path = Path(path)

    def rule(
        self,
        finding_id: str,
        status: Status,
        reason: str,
        *,
        cancel: bool = False,
        by: str | None = None,
    ) -> Recorded:
        """On a stored finding."""
        ruling = ruling_of(status, reason, cancel, by)
        with writing(self.path) as database, database.transaction():
            return deciding.rule(database, stored_accusation(database, finding_id), ruling)

    def undo_ruling(
        self, finding: str | Accusation, reason: str | None = None, *, by: str | None = None
    ) -> tuple[Status, Changes]:
        """Takes back the last ruling on a finding, and gives the status that results."""
        with writing(self.path) as database, database.transaction():
            named = stored_accusation(database, finding) if isinstance(finding, str) else finding
            if (last := ruling_on(database, named)) is None:
                raise InputError(NOTHING_TO_UNDO(id=named.id))
            _, changes = deciding.undo(database, last.number, signed(by, reason))
            former = ruling_on(database, named)
        return former.status if former else Status.OPEN, changes

    def undo(self, number: int, reason: str | None = None, *, by: str | None = None) -> Recorded:
        with writing(self.path) as database, database.transaction():
            return deciding.undo(database, number, signed(by, reason))

    def decisions(self) -> list[Decision]:
        with reading(self.path) as database:
            return all_decisions(database)

    def sql(
        self,
        text: str,
        parameters: Mapping[str, object] | None = None,
        *,
        seconds: float | None = None,
    ) -> Table:
        """Read-only. `$name` in the text stands for a parameter."""
        return asking.ask(self.path, text, parameters or {}, seconds)

    def query(
        self,
        name: str,
        parameters: Mapping[str, object] | None = None,
        *,
        since: date | str | None = None,
        until: date | str | None = None,
        lang: Language = "en",
    ) -> Table:
        """Runs one of the ready-made queries."""
        query = find_query(name)
        given: dict[str, Any] = dict(parameters or {})
        season = Selection.of(None, given.pop("since", since), given.pop("until", until))
        values = query.bind(given, since=season.since, until=season.until, lang=lang)
        return self.sql(query.sql, values)

    def rebuild(
        self,
        source: str | int | None = None,
        *,
        rules: str | None = None,
        campaign: str | Path | None = None,
        since: date | str | None = None,
        progress: Progress | None = None,
    ) -> Changes:
        """Judges everything again. Fights keep their settings, unless new ones are given."""
        if since and not (rules or campaign):
            raise InputError(SINCE_ALONE())
        revision = None
        if rules or campaign:
            setup = find_setup(rules=rules, campaign=campaign) if campaign else None
            revision = partial(_revised, rules, setup)
        with writing(self.path) as database, database.transaction():
            source_id = None if source is None else find_source(database, str(source))
            return rejudging.rebuild(database, source_id, revision, parse_date(since), progress)

    def forget(self, source: str | int) -> forgetting.Forgotten:
        """Removes a source, by its name or number, and all that came from it. Rulings stay."""
        return forgetting.forget(self.path, str(source))


def _revised(rules: str | None, setup: Setup | None, old: HouseRules) -> HouseRules:
    """Unless `rules` is given, a fight keeps its game and ignores other games' campaign files."""
    if setup and not rules and setup.settings.campaign.rules not in (None, old.rules):
        return old
    text = setup.campaign_text if setup else old.text
    game, settings = settings_from(text, CAMPAIGN_FILE, rules or old.rules)
    return HouseRules(game.name, text, settings.campaign)
