"""A game's `rules.toml`, with a campaign file laid over it."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sel_audit.campaign.model import Campaign, OptionValue
from sel_audit.events import TableAnswer


@cache
def packaged_toml(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))


class Rulebook(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's numbers and words. They are also the keys that a campaign file may set."""

    stats: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    costs: dict[str, int] = {}
    numbers: dict[str, int] = {}
    options: dict[str, tuple[OptionValue, ...]] = {}  # default first; empty: any number
    tables: dict[str, dict[str, int]] = {}  # an empty table takes any key
    words: dict[str, tuple[str, ...]] = {}

    @classmethod
    def of(cls, package: str) -> "Rulebook":
        """Reads `rules.toml` in a game's package, and `words.toml` if it keeps its words apart."""
        data = packaged_toml(package, "rules.toml")
        if files(package).joinpath("words.toml").is_file():
            data = {**data, "words": packaged_toml(package, "words.toml")}
        return msgspec.convert(data, cls)


class Settings:
    def __init__(self, book: Rulebook, campaign: Campaign) -> None:
        self.book = book
        self.campaign = campaign
        self.costs = book.costs | campaign.costs
        self.numbers = book.numbers | campaign.numbers
        if campaign.pa is not None:
            self.numbers["pa"] = campaign.pa
        self.tables = {
            name: book.tables.get(name, {}) | campaign.tables.get(name, {})
            for name in book.tables | campaign.tables
        }

    def vocabulary(self) -> dict[str, list[str]]:
        """Everyday French, then the game's words. A guild's own words beat both."""
        theirs = {phrase for phrases in self.campaign.words.values() for phrase in phrases}
        words: dict[str, list[str]] = {}
        for layer in (everyday_words(), self.book.words):
            for kind, phrases in layer.items():
                ours = [phrase for phrase in phrases if phrase not in theirs]
                words[kind] = words.pop(kind, []) + ours
        for kind, phrases in self.campaign.words.items():
            words[kind] = words.pop(kind, []) + list(phrases)
        return words

    def with_answers(self, answers: Iterable[TableAnswer]) -> "Settings":
        """The campaign file still has the last word on an option."""
        options, words = {}, dict(self.campaign.words)
        for answer in answers:
            if answer.section == "options":
                options[answer.key] = answer.value
            else:
                spellings = str(answer.value), f"{answer.value}s"  # it is asked in the singular
                words[answer.key] = (*words.get(answer.key, ()), *spellings)
        options |= self.campaign.options
        return Settings(self.book, replace(self.campaign, options=options, words=words))

    def option(self, name: str) -> OptionValue | None:
        """What the campaign file sets, or else the default."""
        return self.campaign.options.get(name, next(iter(self.book.options[name]), None))


def everyday_words() -> dict[str, list[str]]:
    return packaged_toml("sel_audit.french", "words.toml")


def everyday_kinds() -> set[str]:
    """The kinds of word that a campaign file may extend whatever its game."""
    synonyms = packaged_toml("sel_audit.french", "grammar.toml")["synonyms"]
    return {*everyday_words(), *packaged_toml("sel_audit.french", "table_talk.toml"), *synonyms}
