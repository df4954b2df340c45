"""From what the user typed (files, folders, wildcards, `-`) to sources."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from sel_audit.events import InputError, Phrase
from sel_audit.parsers.detect import read_parts
from sel_audit.parsers.source import Part, Source

MISSING = Phrase("{name}: no such file or folder.", "{name} : fichier ou dossier introuvable.")


@dataclass
class Opened:
    sources: list[Source] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)  # one for each file that was refused


def open_sources(names: Iterable[str | Path], *, year: int | None = None) -> Opened:
    """One bad file does not cost the others. The pages of one topic make one source."""
    opened = Opened()
    for name in map(str, names):
        try:
            opened.sources.append(read_parts([_part(name)], year=year))
        except InputError as error:
            opened.errors.append(error)
    return opened


def _part(name: str) -> Part:
    if name == "-":
        return Part.from_bytes(sys.stdin.buffer.read(), name, datetime.now())
    path = Path(name)
    if not path.exists():
        raise InputError(MISSING(name=name))
    return Part(name, datetime.fromtimestamp(path.stat().st_mtime), lambda: path.open("rb"))
