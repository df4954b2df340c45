"""How one game's players write: its words, the labels of its numbers, and its verbs."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from msgspec.structs import replace

from sel_audit.campaign import Rulebook
from sel_audit.campaign.settings import packaged_toml
from sel_audit.french.lexicon import Token
from sel_audit.replay.tabletop.figures import Labels


@dataclass(frozen=True)
class Dialect:
    labels: Labels
    verbs: Collection[str]  # the kinds of word that tell of an action
    sheet: Collection[str]  # the roles of the figures that make up a character sheet
    #: Settles the words that only their neighbours explain, before any number is read.
    retag: Callable[[list[Token]], list[Token]]


def tabletop_rulebook(package: str) -> Rulebook:
    """A game's rulebook, its words laid over those of any refereed table."""
    book = Rulebook.of(package)
    words: dict[str, tuple[str, ...]] = {}
    for layer in (
        packaged_toml("sel_audit.replay.forum", "words.toml"),
        packaged_toml(__package__, "words.toml"),
        book.words,
    ):
        for kind, phrases in layer.items():
            words[kind] = (*words.pop(kind, ()), *phrases)
    return replace(book, words=words)
