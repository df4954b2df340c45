"""What can be done with a file without loading DuckDB."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path


def is_duckdb_file(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """A name under which to build a file, so that `path` never holds half of one."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
        journal_of(draft).unlink(missing_ok=True)


def remove_drafts(path: Path) -> None:
    """Those that a killed command left, or that one is about to put in the file's place."""
    pattern = re.compile(rf"{re.escape(path.name)}\.\d+\.part(\.wal.*)?")
    with suppress(PermissionError):  # in a folder that may only be read
        for other in path.parent.iterdir():
            if pattern.fullmatch(other.name):
                other.unlink(missing_ok=True)


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")


def set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.old{rank or ''}") for rank in count())
    return path.rename(next(name for name in names if not name.exists()))
