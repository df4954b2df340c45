"""Logs into the history: as the flags say, or each under the game that it seems to be of."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sel_audit.api.auditing import Request
from sel_audit.api.campaign_file import CampaignFile
from sel_audit.api.other_game import better_game, other_game_hint, seems_to_suit
from sel_audit.events import InputError, Phrase, Text
from sel_audit.parsers.files import in_natural_order, may_hold_play, open_sources
from sel_audit.parsers.source import Part, Source
from sel_audit.reports.origin import Origin
from sel_audit.store.database import writing
from sel_audit.store.deriving import Progress
from sel_audit.store.importing import Imported, import_source
from sel_audit.store.queries import shipped_folder
from sel_audit.store.spans import HouseRules

SAMPLES = {
    "soiree_disputee.txt": Phrase("Le SEL, a disputed duel", "Le SEL, un duel contesté"),
    "duel_lavoir.txt": Phrase("A guild's own system", "Un système maison"),
    "oltree_tourbe.txt": Phrase("Oltréé!", "Oltréé !"),
    "actaee_citerne.txt": Phrase("Légende d'Actaée, in chat", "Légende d'Actaée, en chat"),
    "d100_ecluse.html": Phrase("d100, on a forum", "d100, sur un forum"),
    "zanki_carriere.html": Phrase("Zanki, on a forum", "Zanki, sur un forum"),
}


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
            origin = replace(setup, db_path=path).origin(source)
            yield Import(
                origin, brought, [*database.warnings, *brought.warnings, *filter(None, [hint])]
            )
            yield from map(InputError, brought.refusals)
            database.warnings.clear()


class Taken(NamedTuple):
    name: str
    brought: Imported


def take_in(
    db: Path,
    campaign: CampaignFile,
    files: Sequence[str | Path | Part],
    rules: str | None = None,
    progress: Progress | None = None,
) -> Iterator[Taken | Text]:
    """A bad file gives its message, and does not cost the others."""
    opened = open_sources(files)
    yield from (error.text for error in opened.errors)
    for source in opened.sources:
        try:
            game, settings = campaign.load(rules or _likeliest_game(source, campaign))
            house = HouseRules(game.name, campaign.text, settings.campaign)
            with writing(db, create=True) as database:
                brought = import_source(database, source, house, progress=progress)
        except InputError as error:
            yield error.text
        else:
            yield Taken(Path(source.name).name, brought)
            yield from brought.refusals


def _likeliest_game(source: Source, campaign: CampaignFile) -> str:
    """The campaign's own game only gives way to one that is plainly better."""
    game, settings = campaign.load()
    if seems_to_suit(game, source):
        return game.name
    return (better_game(source, game, plainly=bool(settings.campaign.rules)) or game).name


def sample(name: str) -> Path:
    return shipped_folder("sample_logs") / name


def logs_at_hand(folder: Path) -> list[Path]:
    """The game's own logs where it is usually installed, then those in the campaign's folder."""
    homes = [*filter(None, map(os.environ.get, ("PROGRAMFILES(X86)", "PROGRAMFILES")))]
    installs = (Path(home, "World of Warcraft") for home in (*homes, "/Applications"))
    logs = [log for install in installs for log in sorted(install.glob("_*_/Logs/WoWChatLog.txt"))]
    beside = map(Path, in_natural_order(map(str, folder.glob("[!.]*"))))
    ours = (path for path in beside if path.is_file() and not path.name.startswith("campaign."))
    return [*logs, *filter(may_hold_play, ours)]
