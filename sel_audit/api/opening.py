"""The one log that a referee decides on, and what it is judged under."""

from pathlib import Path

from sel_audit.api.auditing import Request
from sel_audit.api.setup import Setup
from sel_audit.events import InputError, Phrase
from sel_audit.parsers.source import Source
from sel_audit.store.archive import Novelty, recognise
from sel_audit.store.database import reading
from sel_audit.store.sources import sources_called, stored_source
from sel_audit.store.spans import latest_house

ONE_SOURCE = Phrase(
    "{name} names several files. Decide on one at a time.",
    "{name} désigne plusieurs fichiers. Traitez-les un par un.",
)


def open_log(request: Request) -> tuple[Source, Setup]:
    """If its file is gone, the latest stored source of its name."""
    opened, names = request.open(), [str(file) for file in request.files]
    if len(opened.sources) > 1:
        raise InputError(ONE_SOURCE(name=" ".join(names)))
    if not opened.errors:
        source = opened.sources[0]
        return source, _of_its_game(source, request)
    setup = request.setup_for(names[0])
    path, is_gone = setup.db_path, len(names) == 1 and not Path(names[0]).exists()
    if is_gone and path and path.exists():
        with reading(path) as database:
            if ids := sources_called(database, names[0]):
                if not (request.rules or request.campaign):
                    setup = Setup.stored(latest_house(database, ids[-1]), path)
                return stored_source(database, ids[-1]), setup
    raise opened.errors[0]


def _of_its_game(source: Source, request: Request) -> Setup:
    """A log that was imported as another game needs no --rules again."""
    setup = request.setup_for(source.name)
    path = setup.db_path
    if request.rules or request.campaign or not (path and path.exists()):
        return setup
    with reading(path) as database:
        match = recognise(database, source)
        house = None if match.novelty is Novelty.NEW else latest_house(database, match.source_id)
    return Setup.stored(house, path) if house and house.rules != setup.game.name else setup
