"""Reads a campaign file. A mistake is told with its key and the nearest right one."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from sel_audit.campaign.model import Campaign
from sel_audit.campaign.settings import Rulebook
from sel_audit.campaign.validation import (
    check_choice,
    check_codes,
    check_names,
    check_shape,
    check_words,
)
from sel_audit.events import InputError, Phrase
from sel_audit.parsers.folding import fold

IN_FILE = Phrase("{name}: {problem}", "{name} : {problem}")
NOT_TOML = Phrase(
    "{name}, line {line}: cannot read `{text}`. {advice}",
    "{name}, ligne {line} : impossible de lire `{text}`. {advice}",
)
HOW_TO_WRITE = Phrase(
    'Write key = "text", key = 12, key = true, key = ["a", "b"] or [characters."Full name"].',
    'Écrivez clé = "texte", clé = 12, clé = true, clé = ["a", "b"] ou [characters."Nom complet"].',
)
GIVEN_TWICE = Phrase(
    "This key or table is given twice.", "Cette clé ou cette table est donnée deux fois."
)

# What Notepad and word processors make of the quotes and spaces that one types.
_TYPOGRAPHY = re.compile(r"«\s*|\s*»|[“”„]")
_ODD_SPACES = str.maketrans("\u00a0\u202f", "  ")
_BARE_TABLE = re.compile(r"^(\s*\[\s*\w+\.)([^\"'\[\].\n]+?)((?:\.\w+)?\s*\])")
_BARE_KEY = re.compile(r"^(\s*)(\w+)(\s*=)")


def declared_rules(text: str, name: str, games: Iterable[str]) -> str | None:
    """The game that the file names, needed before the rest can be checked."""
    rules = _shaped(text, name).rules
    if rules is not None:
        with _in_file(name):
            check_choice("rules", rules, games)
    return rules


def parse_campaign(
    text: str,
    name: str,
    rulebook: Rulebook,
    other_books: Callable[[], Iterable[Rulebook]] = tuple,
    codes: Callable[[], Collection[str]] | None = None,
) -> Campaign:
    """One file may serve several games: a name unknown to `rulebook` is sought in `other_books`."""
    campaign = _shaped(text, name)
    with _in_file(name):
        check_names(campaign, rulebook, other_books)
        check_words(campaign)
        if campaign.checks and codes:
            check_codes(campaign, codes())
    return campaign


def _shaped(text: str, name: str) -> Campaign:
    table = _table(text, name)
    if isinstance(table.get("rules"), str):
        table["rules"] = fold(table["rules"])  # as --rules takes it: "SEL", "Oltréé"
    with _in_file(name):
        check_shape(table)
    return msgspec.convert(table, Campaign)


@contextmanager
def _in_file(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(IN_FILE(name=name, problem=error.text)) from None


def _table(text: str, name: str) -> dict[str, Any]:
    lines = text.removeprefix("\ufeff").splitlines()
    try:
        return tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError):
        pass
    try:
        return tomllib.loads("\n".join(map(straightened, lines)))
    except (ValueError, RecursionError) as error:
        place = re.search(r"line (\d+)", str(error))
        line = min(int(place[1]), len(lines)) if place else len(lines)
        advice = GIVEN_TWICE if re.search("twice|overwrite", str(error)) else HOW_TO_WRITE
        quoted = lines[line - 1].strip()[:80]
        raise InputError(NOT_TOML(name=name, line=line, text=quoted, advice=advice())) from None


def straightened(line: str) -> str:
    """A line that TOML refuses, with plain quotes, and quotes around `[characters.Éloïse]`."""
    try:
        tomllib.loads(line)
    except (ValueError, RecursionError):
        plain = _TYPOGRAPHY.sub('"', line.translate(_ODD_SPACES))
        return _BARE_KEY.sub(r'\1"\2"\3', _BARE_TABLE.sub(r'\1"\2"\3', plain))
    return line
