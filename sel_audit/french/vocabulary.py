"""The words that the reader knows: everyday French, any table's talk, a game's, a guild's."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

import msgspec
from msgspec import Struct

from sel_audit.campaign import Settings
from sel_audit.campaign.settings import everyday_words, packaged_toml
from sel_audit.french.lexicon import Lexicon
from sel_audit.parsers.folding import fold

#: Starts the name of a list in words.toml that gives no kind: see `neighbours_of`.
NEAR = "near_"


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
    stressing: frozenset[str]
    no_more: frozenset[str]
    paces: frozenset[str | int]
    sides: frozenset[str]
    still: frozenset[str]
    regaining: frozenset[str]
    addressing: frozenset[str]
    all: frozenset[str]
    both: frozenset[str | int]
    after_a_number: dict[str, str]
    signs: dict[str, str]
    ordinals: dict[str, int]
    subjects: dict[str, str]
    persons: dict[str, str]
    roman: tuple[str, ...]
    tenses: tuple[tuple[str, str], ...]
    synonyms: dict[str, str]


SMALL = msgspec.convert(packaged_toml(__package__, "grammar.toml"), SmallWords)


def lexicon_of(settings: Settings, forgiving: Iterable[str] = ()) -> Lexicon:
    """A phrase has the kind that the last layer gives it."""
    own = {k: v for k, v in settings.book.words.items() if not k.startswith(NEAR)}
    lexicon = Lexicon(everyday_words())
    lexicon.learn(packaged_toml(__package__, "table_talk.toml"), forgiving)
    lexicon.learn(own, forgiving)
    for kind, phrases in settings.campaign.words.items():
        if not kind.startswith(NEAR):
            lexicon.learn({kind if kind in own else SMALL.synonyms.get(kind, kind): phrases})
    return lexicon


def neighbours_of(settings: Settings) -> dict[str, frozenset[str]]:
    """The words to look for beside another, whatever their kind. One may be in several lists.

    `empty` holds those that change no ruling, though the lexicon may give them no kind.
    """
    talk = packaged_toml(__package__, "table_talk.toml")
    lists: dict[str, frozenset[str]] = defaultdict(frozenset)
    for layer in ({f"{NEAR}empty": talk["filler"]}, settings.book.words, settings.campaign.words):
        for kind, phrases in layer.items():
            if kind.startswith(NEAR):
                slots = ([part.split("|") for part in fold(p).split()] for p in phrases)
                lists[kind.removeprefix(NEAR)] |= {" ".join(w) for s in slots for w in product(*s)}
    return lists
