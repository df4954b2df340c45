"""A campaign's history: rule on findings, correct lines, ask questions, judge again."""

import getpass
from collections.abc import Mapping
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from sel_audit.api.auditing import Request
from sel_audit.api.selection import Selection, parse_date
from sel_audit.api.setup import CAMPAIGN_FILE, DATABASE_FILE, Setup, find_setup, settings_from
from sel_audit.events import Correction, InputError, Language, Phrase, Status
from sel_audit.store import asking, corrections, forgetting, rejudging, rulings
from sel_audit.store.corrections import Target
from sel_audit.store.database import reading, writing
from sel_audit.store.deriving import Progress
from sel_audit.store.queries import find_query
from sel_audit.store.rejudging import Changes
from sel_audit.store.rulings import Signature
from sel_audit.store.sources import find_source, sources_called, stored_source
from sel_audit.store.spans import HouseRules
from sel_audit.store.table import Table

NEEDS_REASON = Phrase(
    'A ruling needs its reason: --reason "...".',
    'Une décision doit être motivée : --reason "...".',
)
ONE_SOURCE = Phrase(
    "{name} names several files. Correct one at a time.",
    "{name} désigne plusieurs fichiers. Corrigez-les un par un.",
)
SINCE_ALONE = Phrase(
    "--since says from when --campaign or --rules applies: give one of them.",
    "--since dit à partir de quand --campaign ou --rules s'applique : donnez l'un des deux.",
)


class History:
    """One DuckDB file. Each call opens and closes it; whatever goes wrong is an `InputError`."""

    def __init__(self, path: str | Path = DATABASE_FILE) -> None:
        self.path = Path(path)

    def rule(self, finding_id: str, status: Status, reason: str, *, by: str | None = None) -> None:
        if not reason.strip():
            raise InputError(NEEDS_REASON())
        with writing(self.path) as database:
            rulings.rule_on(database, finding_id, status, _signed(by, reason))

    def undo_ruling(
        self, finding_id: str, reason: str | None = None, *, by: str | None = None
    ) -> Status:
        """Takes back the last ruling on a finding, and gives the status that results."""
        with writing(self.path) as database:
            return rulings.undo_ruling(database, finding_id, _signed(by, reason))

    def line_to_correct(self, request: Request, line: int, post: int | None = None) -> Target:
        """In the file; or, if that is gone, in the latest stored source of its name."""
        opened, files = request.open(), request.files
        if len(opened.sources) > 1:
            raise InputError(ONE_SOURCE(name=" ".join(map(str, files))))
        if not opened.errors:
            return corrections.find_target(opened.sources[0], line, post)
        if len(files) == 1 and self.path.exists() and not Path(files[0]).exists():
            with reading(self.path) as database:
                if ids := sources_called(database, str(files[0])):
                    return corrections.find_target(stored_source(database, ids[-1]), line, post)
        raise opened.errors[0]

    def correct(self, target: Target, correction: Correction) -> Changes:
        signed = replace(correction, by=_signed(correction.by, None).author)
        with writing(self.path, create=True) as database, database.transaction():
            corrections.add_correction(database, target, signed)
            return rejudging.follow_correction(database, target)

    def undo_correction(
        self, target: Target, reason: str | None = None, *, by: str | None = None
    ) -> Changes:
        with writing(self.path) as database, database.transaction():
            corrections.undo_correction(database, target, _signed(by, reason))
            return rejudging.follow_correction(database, target)

    def sql(self, text: str, parameters: Mapping[str, object] | None = None) -> Table:
        """Read-only. `$name` in the text stands for a parameter."""
        return asking.ask(self.path, text, parameters or {})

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

    def forget(self, source: str | int) -> str:
        """Removes a source, by its name or number, and all that came from it. Rulings stay."""
        return forgetting.forget(self.path, str(source))


def _signed(by: str | None, reason: str | None) -> Signature:
    try:
        return Signature(by or getpass.getuser(), reason)
    except (OSError, KeyError, ImportError):  # an account with no name
        return Signature(None, reason)


def _revised(rules: str | None, setup: Setup | None, old: HouseRules) -> HouseRules:
    """Unless `rules` is given, a fight keeps its game and ignores other games' campaign files."""
    if setup and not rules and setup.settings.campaign.rules not in (None, old.rules):
        return old
    text = setup.campaign_text if setup else old.text
    game, settings = settings_from(text, CAMPAIGN_FILE, rules or old.rules)
    return HouseRules(game.name, text, settings.campaign)
