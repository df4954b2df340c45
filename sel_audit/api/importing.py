"""Files into the history."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sel_audit.api.auditing import Request
from sel_audit.api.other_game import other_game_hint, seems_to_suit
from sel_audit.events import InputError, Text
from sel_audit.reports.origin import Origin
from sel_audit.store.database import writing
from sel_audit.store.deriving import Progress
from sel_audit.store.importing import Imported, import_source
from sel_audit.store.spans import HouseRules


class Import(NamedTuple):
    origin: Origin
    brought: Imported
    warnings: list[Text]


def import_files(
    path: Path, request: Request, progress: Progress | None = None
) -> Iterator[Import | InputError]:
    """One result for each source: a bad file does not cost the others."""
    opened = request.open()
    yield from opened.errors
    setups = [request.setup_for(source.name) for source in opened.sources]
    if not setups:
        return
    with writing(path, create=True) as database:
        for source, setup in zip(opened.sources, setups, strict=True):
            game, settings = setup.game, setup.settings
            house = HouseRules(game.name, setup.campaign_text, settings.campaign)
            try:
                brought = import_source(database, source, house, request.year, progress)
            except InputError as error:
                yield error
                continue
            is_doubtful = brought.is_new and not seems_to_suit(game, source)
            hint = other_game_hint(source, game) if is_doubtful else None
            origin = Origin.of(source, game, settings, setup.campaign_path, path)
            yield Import(
                origin, brought, [*database.warnings, *brought.warnings, *filter(None, [hint])]
            )
            yield from map(InputError, brought.refusals)
            database.warnings.clear()
