"""Where words leave the program: in the user's language, on any console, pipe or file."""

import codecs
import io
import locale
import os
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import pairwise
from pathlib import Path
from typing import TextIO

import msgspec
import typer

from sel_audit.events import InputError, Language, Phrase, Text
from sel_audit.reports.safe import printable

PROVED, BAD_INPUT, CRASHED, INTERRUPTED = 1, 2, 70, 130

WARNING = Phrase("warning: {text}", "attention : {text}")
ERROR = Phrase("error: {text}", "erreur : {text}")
CANNOT_WRITE = Phrase("Cannot write {path}: {cause}.", "Impossible d'écrire {path} : {cause}.")

_language: ContextVar[Language] = ContextVar("language", default="en")
_OBEYED = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_LOOKALIKES = str.maketrans(
    {"’": "'", "–": "-", "—": "-", "−": "-", "→": "->", "«": '"', "»": '"', "×": "x", "œ": "oe"}
)


def language() -> Language:
    return _language.get()


def choose_language(arguments: Sequence[str]) -> None:
    """Read ahead of the other flags, so that help and usage errors follow `--lang` too."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    asked = [word for flag, word in pairwise(words) if flag == "--lang"]
    name = asked[-1] if asked else _system_language()
    _language.set("fr" if name.lower().startswith("fr") else "en")


def _system_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return name
    try:
        return locale.getlocale()[0] or ""  # "fr_FR" or "French_France" on Windows
    except ValueError:
        return ""


def prepare_streams() -> None:
    """Keeps an old Windows code page from stopping the program on a character that it lacks."""
    codecs.register_error("lookalike", _lookalike)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="lookalike")


def _lookalike(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(_LOOKALIKES)
    plain = (c for c in unicodedata.normalize("NFKD", lacking) if not unicodedata.combining(c))
    return "".join(plain).encode("ascii", errors="replace"), error.end


def say(text: Text) -> None:
    """A result, on standard output."""
    print(_shown(text))


def tell(text: Text) -> None:
    """Progress or a remark, on standard error."""
    sys.stdout.flush()
    print(_shown(text), file=sys.stderr)


def warn(*texts: Text) -> None:
    for text in texts:
        tell(WARNING(text=text))


def complain(text: Text) -> None:
    tell(ERROR(text=text))


def finish(errors: Sequence[Text], *, proved: bool = False) -> None:
    """Ends a command that went on after some files were refused."""
    for error in errors:
        complain(error)
    raise typer.Exit(BAD_INPUT if errors else PROVED if proved else 0)


def print_json(data: object, path: str | None) -> None:
    with output(path, data=True) as stream:
        stream.write(json_text(data, indent=2) + "\n")


def json_text(data: object, indent: int = 0) -> str:
    """JSON escapes most of what a terminal would obey; this escapes the rest."""
    encoded = msgspec.json.encode(data)
    text = (msgspec.json.format(encoded, indent=indent) if indent else encoded).decode()
    return _OBEYED.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _shown(text: Text) -> str:
    return "\n".join(map(printable, text.render(language()).split("\n")))


@contextmanager
def output(path: str | None, *, data: bool = False) -> Iterator[TextIO]:
    """Standard output, or the file of `-o`, which is replaced only once it is whole.

    `data` is for programs to read: UTF-8 whatever the console's code page.
    """
    if path is None or path == "-":
        if data and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        yield sys.stdout
        sys.stdout.flush()  # here, where a closed pipe ends the program quietly
        return
    target = Path(path)
    try:
        is_device = target.exists() and not target.is_file()
        draft = target if is_device else target.with_name(f"{target.name}.{os.getpid()}.part")
        try:
            with draft.open("w", encoding="utf-8", errors="replace", newline="") as stream:
                yield stream
            if not is_device:
                draft.replace(target)
        finally:
            if not is_device:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(CANNOT_WRITE(path=path, cause=error.strerror)) from None
