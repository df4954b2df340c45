"""What the program says, in the user's language, and the status that it ends with."""

import locale
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import pairwise

import msgspec
import typer

from sel_audit.cli.streams import output
from sel_audit.events import Language, Phrase, Text
from sel_audit.reports.safe import printable
from sel_audit.reports.screen import Screen

PROVED, BAD_INPUT, CRASHED, INTERRUPTED = 1, 2, 70, 130

WARNING = Phrase("warning: {text}", "attention : {text}")
ERROR = Phrase("error: {text}", "erreur : {text}")

_language: ContextVar[Language] = ContextVar("language", default="en")
_OBEYED = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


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


def print_json(data: object, path: str | None = None) -> None:
    with output(path, data=True) as stream:
        stream.write(json_text(data, indent=2) + "\n")


@contextmanager
def screen(path: str | None) -> Iterator[Screen]:
    with output(path) as stream:
        yield Screen(stream, language())


def json_text(data: object, indent: int = 0) -> str:
    """JSON escapes most of what a terminal would obey; this escapes the rest."""
    encoded = msgspec.json.encode(data)
    text = (msgspec.json.format(encoded, indent=indent) if indent else encoded).decode()
    return _OBEYED.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _shown(text: Text) -> str:
    return "\n".join(map(printable, text.render(language()).split("\n")))
