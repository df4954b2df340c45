"""The words that the reader knows: everyday French, any table's talk, a game's, a guild's."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from sel_audit.campaign import Settings
from sel_audit.campaign.settings import everyday_words, packaged_toml
from sel_audit.french.lexicon import Lexicon


class SmallWords(Struct, frozen=True, forbid_unknown_fields=True):
    """See grammar.toml."""

    articles: frozenset[str]
    determiners: frozenset[str]
    prepositions: frozenset[str]
    facing: frozenset[str]
    clitics: frozenset[str]
    auxiliaries: frozenset[str]
    going: frozenset[str]
    purposes: frozenset[str]
    round_openers: frozenset[str]
    definite: frozenset[str]
    copulas: frozenset[str]
    defining: frozenset[str]
    denying: frozenset[str]
    passing: tuple[str, ...]
    places: frozenset[str]
    before_points: frozenset[str]
    receiving: frozenset[str]
    bouts: frozenset[str]
    after_a_number: dict[str, str]
    ordinals: dict[str, int]
    subjects: dict[str, str]
    persons: dict[str, str]
    roman: tuple[str, ...]
    tenses: tuple[tuple[str, str], ...]
    synonyms: dict[str, str]


SMALL = msgspec.convert(packaged_toml(__package__, "grammar.toml"), SmallWords)


def lexicon_of(settings: Settings, forgiving: Iterable[str] = ()) -> Lexicon:
    """A phrase has the kind that the last layer gives it."""
    own = settings.book.words
    lexicon = Lexicon(everyday_words())
    lexicon.learn(packaged_toml(__package__, "table_talk.toml"), forgiving)
    lexicon.learn(own, forgiving)
    for kind, phrases in settings.campaign.words.items():
        lexicon.learn({kind if kind in own else SMALL.synonyms.get(kind, kind): phrases})
    return lexicon
