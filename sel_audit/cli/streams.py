"""Where output goes: any console, a pipe that may close, or the file of `-o`."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO, cast

from sel_audit.events import InputError, Phrase, Text
from sel_audit.store.files import draft_beside, is_duckdb_file

CANNOT_WRITE = Phrase("Cannot write {path}: {cause}.", "Impossible d'écrire {path} : {cause}.")
CAUSES = {
    errno.ENOENT: Phrase("its folder does not exist", "son dossier n'existe pas"),
    errno.EISDIR: Phrase("it is a folder", "c'est un dossier"),
    errno.ENOSPC: Phrase("the disk is full", "le disque est plein"),
    errno.EACCES: Phrase(
        "it is protected, or open in another program",
        "il est protégé, ou ouvert dans un autre programme",
    ),
}
IS_AN_INPUT = Phrase(
    "-o would write over {path}, which is being read. Choose another name.",
    "-o écraserait {path}, qui est en cours de lecture. Choisissez un autre nom.",
)
IS_A_DATABASE = Phrase(
    "-o would write over {path}, which is a database. Choose another name.",
    "-o écraserait {path}, qui est une base de données. Choisissez un autre nom.",
)
NO_WORKBOOK = Phrase(
    "{path}: only sql, query and season write a workbook. Choose another ending.",
    "{path} : seuls sql, query et season écrivent un classeur. Choisissez une autre extension.",
)
_LOOKALIKES = str.maketrans(
    {"’": "'", "–": "-", "—": "-", "−": "-", "→": "->", "«": '"', "»": '"', "×": "x", "œ": "oe"}
)
_READER_LEFT = (errno.EPIPE, errno.EINVAL)  # Windows gives the second


@contextmanager
def sturdy_streams() -> Iterator[None]:
    codecs.register_error("lookalike", _lookalike)
    out, errors = (cast(TextIO, _Sturdy(stream)) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(errors):
        yield
        out.flush()


class _Sturdy:
    """A stream that neither an old code page nor a closed pipe can stop.

    After `| head`, the work goes on unseen, so that the exit status is still the verdict.
    """

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or io.StringIO()
        # Windows would write a file or a pipe in its old code page, where `-o` writes UTF-8.
        is_free = not (self._stream.isatty() or os.environ.get("PYTHONIOENCODING"))
        self.reconfigure(encoding="utf-8" if is_free else None, errors="lookalike")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def reconfigure(self, **settings: Any) -> None:
        if isinstance(self._stream, io.TextIOWrapper):
            self._stream.reconfigure(**settings)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._fall_silent(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._fall_silent(error)

    def _fall_silent(self, error: OSError) -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
        if error.errno not in _READER_LEFT:
            raise error


def _lookalike(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(_LOOKALIKES)
    plain = (c for c in unicodedata.normalize("NFKD", lacking) if not unicodedata.combining(c))
    return "".join(plain).encode("ascii", errors="replace"), error.end


def protect(inputs: Iterable[str | Path | None], path: str | None) -> None:
    """Refuses to write a result over a file that it is made from."""
    for name in inputs:
        with suppress(OSError, ValueError):  # one of the two is no file
            if name and path and Path(path).is_file() and Path(name).samefile(path):
                raise InputError(IS_AN_INPUT(path=path))


@contextmanager
def output(path: str | None, *, data: bool = False) -> Iterator[TextIO]:
    """Standard output, or the file of `-o`.

    `data` is for programs to read: UTF-8 whatever the console's code page.
    """
    if path is None or path == "-":
        if data and isinstance(sys.stdout, _Sturdy):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        yield sys.stdout
        return
    if is_workbook(path):
        raise InputError(NO_WORKBOOK(path=path))
    with (
        _written(path) as draft,
        draft.open("w", encoding="utf-8", errors="replace", newline="") as stream,
    ):
        yield stream


def is_workbook(path: str | None) -> bool:
    return str(path).lower().endswith(".xlsx")


def write_bytes(path: str, data: bytes) -> None:
    with _written(path) as draft:
        draft.write_bytes(data)


@contextmanager
def _written(path: str) -> Iterator[Path]:
    try:
        with _replacing(Path(path)) as draft:
            yield draft
    except OSError as error:
        raise InputError(CANNOT_WRITE(path=path, cause=_cause_of(error))) from None


def _cause_of(error: OSError) -> Text | str:
    phrase = CAUSES.get(error.errno or 0)
    return phrase() if phrase else str(error.strerror)


@contextmanager
def _replacing(target: Path) -> Iterator[Path]:
    """Where to write, so that a file is replaced only once the new one is whole."""
    if target.is_dir():  # Windows would only say that access is denied
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    if target.exists() and not target.is_file():  # a device
        yield target
        return
    if target.exists() and is_duckdb_file(target):
        raise InputError(IS_A_DATABASE(path=target))
    with draft_beside(target) as draft:
        yield draft
        draft.replace(target)
