"""A campaign's history: import logs, rule on findings, ask questions."""

import getpass
from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from sel_audit.api.history_files import export_views, import_files
from sel_audit.api.selection import Selection, parse_date
from sel_audit.api.setup import CAMPAIGN_FILE, DATABASE_FILE, Setup, find_setup, settings_from
from sel_audit.events import Correction, InputError, Language, Phrase, Status
from sel_audit.parsers.files import open_sources
from sel_audit.parsers.source import Source
from sel_audit.store import asking, corrections, forgetting, rejudging, rulings
from sel_audit.store.database import reading, writing
from sel_audit.store.deriving import Progress
from sel_audit.store.importing import Imported
from sel_audit.store.queries import find_query
from sel_audit.store.rejudging import Changes, Corrected
from sel_audit.store.rulings import Signature
from sel_audit.store.sources import find_source, sources_called, stored_source
from sel_audit.store.spans import HouseRules
from sel_audit.store.table import Table

NEEDS_REASON = Phrase(
    'A ruling needs its reason: --reason "...".',
    'Une décision doit être motivée : --reason "...".',
)
ONE_CORRECTION = Phrase(
    "Give one of --as, --void, --pool and --undo.",
    "Donnez une option parmi --as, --void, --pool et --undo.",
)
BAD_POOL = Phrase(
    "--pool takes a number of PA, from 0 to {most}.", "--pool attend des PA, de 0 à {most}."
)
ONE_SOURCE = Phrase(
    "{name} names several files. Correct one at a time.",
    "{name} désigne plusieurs fichiers. Corrigez-les un par un.",
)
SINCE_ALONE = Phrase(
    "--since says from when --campaign or --rules applies: give one of them.",
    "--since dit à partir de quand --campaign ou --rules s'applique : donnez l'un des deux.",
)
LARGEST_POOL = 1_000_000

Files = str | Path | Sequence[str | Path]


class History:
    """One DuckDB file. Each call opens and closes it; whatever goes wrong is an `InputError`."""

    def __init__(self, path: str | Path = DATABASE_FILE) -> None:
        self.path = Path(path)

    def add(
        self,
        files: Files,
        *,
        rules: str | None = None,
        campaign: str | Path | None = None,
        year: int | None = None,
    ) -> list[Imported]:
        """Imports what is new. A bad file raises once the others are in."""
        results = list(import_files(self.path, _listed(files), rules, campaign, year))
        for result in results:
            if isinstance(result, InputError):
                raise result
        return [result for result in results if isinstance(result, Imported)]

    def uphold(self, finding_id: str, reason: str, *, by: str | None = None) -> None:
        self._rule(finding_id, Status.UPHELD, reason, by)

    def dismiss(self, finding_id: str, reason: str, *, by: str | None = None) -> None:
        self._rule(finding_id, Status.DISMISSED, reason, by)

    def _rule(self, finding_id: str, status: Status, reason: str, by: str | None) -> None:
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

    def correct(
        self,
        files: Files,
        line: int,
        *,
        post: int | None = None,
        read_as: str | None = None,
        void: bool = False,
        pool: int | None = None,
        actor: str | None = None,
        undo: bool = False,
        reason: str | None = None,
        by: str | None = None,
    ) -> Corrected:
        """Reads a line as other words, voids it, sets `actor`'s PA after it, or undoes that."""
        if [bool(read_as and read_as.strip()), void, pool is not None, undo].count(True) != 1:
            raise InputError(ONE_CORRECTION())
        if pool is not None and not 0 <= pool <= LARGEST_POOL:
            raise InputError(BAD_POOL(most=LARGEST_POOL))
        target = corrections.find_target(self._one_source(_listed(files)), line, post)
        signature = _signed(by, reason)
        with writing(self.path, create=not undo) as database, database.transaction():
            if undo:
                corrections.undo_correction(database, target, signature)
            else:
                fix = Correction(line, post, void, read_as, actor, pool, signature.author, reason)
                corrections.add_correction(database, target, fix)
            return rejudging.follow_correction(database, target)

    def _one_source(self, names: Sequence[str | Path]) -> Source:
        """The file; or, if it is gone, the latest stored source of that name."""
        opened = open_sources(names)
        if len(opened.sources) > 1:
            raise InputError(ONE_SOURCE(name=" ".join(map(str, names))))
        if not opened.errors:
            return opened.sources[0]
        if len(names) == 1 and self.path.exists() and not Path(names[0]).exists():
            with reading(self.path) as database:
                if ids := sources_called(database, str(names[0])):
                    return stored_source(database, ids[-1])
        raise opened.errors[0]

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

    def export(self, folder: str | Path, format: str = "parquet") -> list[Path]:
        """Writes each view to a file, as `parquet`, `csv`, or CSV for a French `excel`."""
        return export_views(self.path, Path(folder), format)

    def forget(self, source: str | int) -> str:
        """Removes a source, by its name or number, and all that came from it. Rulings stay."""
        return forgetting.forget(self.path, str(source))


def _listed(files: Files) -> Sequence[str | Path]:
    return [files] if isinstance(files, str | Path) else files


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
