"""Finds what a log is judged under: its game, its campaign file and its database."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sel_audit.campaign import Campaign, Rulebook, Settings
from sel_audit.campaign.loading import declared_rules, parse_campaign
from sel_audit.events import InputError, Phrase, Transcript
from sel_audit.games import DEFAULT, game_names, load_game
from sel_audit.parsers.decoding import decode_typed
from sel_audit.parsers.folding import fold
from sel_audit.parsers.source import Source
from sel_audit.replay.game import Game
from sel_audit.replay.notation import Notation
from sel_audit.reports.origin import Origin

if TYPE_CHECKING:
    from sel_audit.store.spans import HouseRules
    from sel_audit.transcript.validation import RowReader

CAMPAIGN_FILE = "campaign.toml"
DATABASE_FILE = "campaign.duckdb"
NO_CAMPAIGN = Phrase(
    "There is no campaign file {path}. `sel-audit init LOG` drafts one.",
    "Le fichier de campagne {path} n'existe pas. `sel-audit init JOURNAL` en prépare un.",
)
CANNOT_READ = Phrase("Cannot read {path}: {cause}.", "Impossible de lire {path} : {cause}.")


@dataclass(frozen=True)
class Setup:
    game: Game
    settings: Settings
    campaign_path: Path | None = None
    campaign_text: str = ""
    db_path: Path | None = None  # one that was asked for may not exist yet

    @classmethod
    def stored(cls, house: "HouseRules", db: Path) -> "Setup":
        """That of a stored fight, whose campaign file is in the database."""
        return cls(*house.load(), db if house.text else None, house.text, db)

    @property
    def notation(self) -> Notation:
        return self.game.notation(self.settings)

    def row_reader(self, transcript: Transcript) -> "RowReader":
        from sel_audit.transcript.validation import RowReader  # its grammar is slow to load

        return RowReader(transcript, self.notation, self.settings.campaign.characters)

    def origin(self, source: Source, flags: tuple[str, ...] = ()) -> Origin:
        database = self.db_path if self.db_path and self.db_path.exists() else None
        return Origin(
            source.name,
            self.game,
            self.settings,
            str(self.campaign_path) if self.campaign_path else None,
            str(database) if database else None,
            source.title,
            source.year_guessed,
            source.tells_forgeries,
            flags,
            tuple(part.name for part in source.parts),
        )


def find_setup(
    log: str | None = None,
    *,
    rules: str | None = None,
    campaign: str | Path | None = None,
    db: str | Path | None = None,
) -> Setup:
    """Files that were not named are sought in the current folder, then beside `log`."""
    # Notepad adds .txt to a name that it does not know, and Windows hides it.
    path = Path(campaign) if campaign else found_near(log, CAMPAIGN_FILE, f"{CAMPAIGN_FILE}.txt")
    if path and not path.exists():
        raise InputError(NO_CAMPAIGN(path=path))
    text = read_typed(path) if path else ""
    game, settings = settings_from(text, str(path), rules)
    return Setup(game, settings, path, text, Path(db) if db else found_near(log, DATABASE_FILE))


def settings_from(text: str, name: str, rules: str | None = None) -> tuple[Game, Settings]:
    """The game and settings of a campaign file's text. `rules` beats the file's own."""
    declared = declared_rules(text, name, game_names())
    game = load_game(fold(rules) if rules else declared or DEFAULT)
    sheet = (
        parse_campaign(text, name, game.rulebook, _every_rulebook, _every_code)
        if text
        else Campaign()
    )
    return game, Settings(game.rulebook, sheet)


def found_near(log: str | None, *names: str) -> Path | None:
    """In the current folder, then beside `log`; or in it, if it is a folder."""
    folders = [Path(), Path(log), Path(log).parent] if log else [Path()]
    paths = (folder / name for folder in folders for name in names)
    # Path.is_file raises on a name that the system refuses, such as one that is too long.
    return next(filter(os.path.isfile, paths), None)


def read_typed(path: Path) -> str:
    """A file that the user wrote: a campaign file, or SQL."""
    try:
        return decode_typed(path.read_bytes())
    except OSError as error:
        raise InputError(CANNOT_READ(path=path, cause=error.strerror)) from None


def _every_rulebook() -> Iterator[Rulebook]:
    return (load_game(name).rulebook for name in game_names())


def _every_code() -> set[str]:
    return {check.code for name in game_names() for check in load_game(name).checks}
