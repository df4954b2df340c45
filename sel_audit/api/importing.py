"""Logs into the history: as the flags say, or each under the game that it seems to be of."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sel_audit.api.auditing import Request
from sel_audit.api.campaign_file import CampaignFile
from sel_audit.api.other_game import better_game, other_game_hint, seems_to_suit
from sel_audit.api.setup import Setup
from sel_audit.events import InputError, Phrase, Text
from sel_audit.parsers.files import in_natural_order, may_hold_play
from sel_audit.parsers.source import Source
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
    path: Path,
    request: Request,
    progress: Progress | None = None,
    campaign: CampaignFile | None = None,
) -> Iterator[Import | InputError]:
    """One result for each source: a bad file does not cost the others.

    The desk gives its `campaign`, and a game that `request` does not name is then guessed.
    """
    opened = request.open()
    yield from opened.errors
    setups = [
        _guessed(source, campaign, request.rules) if campaign else request.setup_for(source.name)
        for source in opened.sources
    ]
    if not setups:
        return
    with writing(path, create=True) as database:
        for source, setup in zip(opened.sources, setups, strict=True):
            house = HouseRules(setup.game.name, setup.campaign_text, setup.settings.campaign)
            try:
                brought = import_source(database, source, house, request.year, progress)
            except InputError as error:
                yield error
                continue
            is_doubtful = brought.is_new and not (campaign or seems_to_suit(setup.game, source))
            hint = other_game_hint(source, setup.game) if is_doubtful else None
            warnings = [*database.warnings, *brought.warnings, *filter(None, [hint])]
            yield Import(replace(setup, db_path=path).origin(source), brought, warnings)
            yield from map(InputError, brought.refusals)
            database.warnings.clear()


def _guessed(source: Source, campaign: CampaignFile, rules: str | None) -> Setup:
    """The campaign's own game only gives way to one that is plainly better."""
    game, settings = campaign.load(rules)
    if not (rules or seems_to_suit(game, source)):
        game = better_game(source, game, plainly=bool(settings.campaign.rules)) or game
    return Setup(*campaign.load(game.name), campaign.path_if_filled, campaign.text)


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
