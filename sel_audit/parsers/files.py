"""From what the user typed (files, folders, wildcards, `-`) to sources."""

import glob
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from sel_audit.events import InputError, Phrase
from sel_audit.parsers.blocks import start_of, unreadable
from sel_audit.parsers.detect import read_part
from sel_audit.parsers.discord.data_export import is_csv
from sel_audit.parsers.forum import thread
from sel_audit.parsers.forum.page import Page
from sel_audit.parsers.source import Part, Source

MISSING = Phrase("{name}: no such file or folder.", "{name} : fichier ou dossier introuvable.")
NO_MATCH = Phrase("No file matches {name}.", "Aucun fichier ne correspond à {name}.")
EMPTY_FOLDER = Phrase(
    "The folder {name} holds no log and no forum page ({suffixes}).",
    "Le dossier {name} ne contient ni journal ni page de forum ({suffixes}).",
)

_SUFFIXES = (".txt", ".log", ".lua", ".html", ".htm", ".json", ".bbcode")
_BROWSER_FOLDER = re.compile(r"[_-](?:files|fichiers)$")  # the pictures of a saved page

_Pages = list[tuple[Part, Page]]


@dataclass
class Opened:
    sources: list[Source] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)  # one for each file that was refused


def open_sources(names: Iterable[str | Path | Part], *, year: int | None = None) -> Opened:
    """One bad file does not cost the others. The pages of one topic make one source."""
    errors: list[InputError] = []
    found: list[Source | _Pages] = []
    for name in _file_names(names, errors):
        try:
            part = name if isinstance(name, Part) else _part(name)
            read = read_part(part, year)
        except InputError as error:
            errors.append(error)
            continue
        if isinstance(read, Source):
            found.append(read)
        elif topic := _topic_of(read, found):
            topic.append((part, read))
        else:
            found.append([(part, read)])
    sources = [one if isinstance(one, Source) else thread.read(one, year) for one in found]
    return Opened(sources, errors)


def _topic_of(page: Page, found: list[Source | _Pages]) -> _Pages | None:
    topics = (pages for pages in found if isinstance(pages, list))
    return next(
        (pages for pages in topics if all(page.continues(other) for _, other in pages)), None
    )


def _file_names(
    names: Iterable[str | Path | Part], errors: list[InputError]
) -> Iterator[str | Part]:
    """Each file once, in the order given."""
    seen: set[Path] = set()
    for name in names:
        if isinstance(name, Part):
            yield name
            continue
        try:
            for file in _expanded(str(name)):
                if (path := Path(file).resolve()) not in seen:
                    seen.add(path)
                    yield file
        except InputError as error:
            errors.append(error)
        except (OSError, ValueError, RuntimeError) as error:
            errors.append(unreadable(str(name), error))


def _expanded(name: str) -> list[str]:
    """Windows leaves wildcards to the program. Brackets, common in titles, are no wildcard."""
    is_pattern = "*" in name or "?" in name
    if name == "-" or os.path.lexists(name):
        matches = [name]
    elif is_pattern:
        matches = in_natural_order(glob.glob(name.replace("[", "[[]"), recursive=True))  # noqa: PTH207
        matches = [match for match in matches if not _BROWSER_FOLDER.search(match)]
    else:
        raise InputError(MISSING(name=name))
    files = [
        file
        for match in matches
        for file in (_within(Path(match)) if Path(match).is_dir() else [match])
    ]
    if not files and is_pattern:
        raise InputError(NO_MATCH(name=name))
    if not files:
        raise InputError(EMPTY_FOLDER(name=name, suffixes=" ".join(_SUFFIXES)))
    return files


def _within(folder: Path) -> list[str]:
    files = []
    for path in map(Path, in_natural_order(map(str, folder.iterdir()))):
        if path.name.startswith("."):
            continue
        if path.is_dir():
            if not path.is_symlink() and not _BROWSER_FOLDER.search(path.name):
                files += _within(path)
        elif may_hold_play(path):
            files.append(str(path))
    return files


def may_hold_play(path: Path) -> bool:
    """Of CSV files only Discord's do: the others are spreadsheets, or our own exports."""
    if path.suffix.lower() == ".csv":
        with suppress(InputError):
            return is_csv(start_of(_part(str(path))))
    return path.suffix.lower() in _SUFFIXES and not path.name.startswith("WoWCombatLog")


def in_natural_order(names: Iterable[str]) -> list[str]:
    """Page 2 before page 10."""
    return sorted(names, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(12), name.lower()))


def _part(name: str) -> Part:
    path = Path(name)
    try:
        if name == "-":
            return Part.from_bytes(sys.stdin.buffer.read(), name, datetime.now())
        modified = datetime.fromtimestamp(path.stat().st_mtime)
        if not path.is_file():  # a pipe can be read only once
            return Part.from_bytes(path.read_bytes(), name, modified)
    except OSError as error:
        raise unreadable(name, error) from error
    return Part(name, modified, lambda: path.open("rb"))
