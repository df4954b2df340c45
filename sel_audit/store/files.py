"""What can be done with a file without loading DuckDB."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def is_duckdb_file(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


def is_held(path: Path) -> bool:
    """Whether Windows keeps it for another program. Its own message is in the user's language."""
    try:
        path.open("r+b").close()
    except OSError as error:
        return isinstance(error, PermissionError) and path.is_file() and os.access(path, os.W_OK)
    return False


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """A name under which to build a file, so that `path` never holds half of one."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
        draft.with_name(f"{draft.name}.wal").unlink(missing_ok=True)
