"""The game's two lexicons: one for the table's talk and its brawls, one for how an attempt ends."""

from collections.abc import Collection

from sel_audit.campaign import Settings
from sel_audit.campaign.settings import everyday_words, packaged_toml
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import Lexicon
from sel_audit.french.reader import Reader
from sel_audit.french.vocabulary import SMALL

BANDS = ("bruise", "scratches", "open_wound", "bleeding", "organ", "permanent", "mortal")
WEAPONS = ("blade", "firearm")
STRIKES = ("cuts", "hit")
ZONES = tuple(packaged_toml("sel_audit.games.d100", "acts.toml")["roles"]["zone"][3])
#: See neighbours.toml.
LISTS = {name: frozenset(v) for name, v in packaged_toml(__package__, "neighbours.toml").items()}

#: Words that change no ruling, though the game's lexicon gives them no kind.
EMPTY_WORDS = LISTS["links"].union(
    LISTS["wielding"],
    *(row.split("|") for row in packaged_toml("sel_audit.french", "table_talk.toml")["filler"]),
)

# The other shared kinds are of turns and hit points, or mean something else here: a hand, a back.
_GRAMMAR = ("filler", "me", "mine", "you", "they", "then", "negation", "supposing", "almost")
_TABLE_TALK = (
    *("myself", "yourself", "already", "instead", "referee", "round", "hp", "measure", "minutes"),
    *("grant", "refusal", "no", "sorry", "retouch", "take_back", "reroll", "lasting", "end"),
)
_FORGIVING = ("scratches", "bruise", "speed", "story_obstacle", *WEAPONS)  # of one typo
_DIALECT = Dialect(
    actions=frozenset({"attack", "opens", "riposte", "to_riposte", "rises", *STRIKES}),
    labels=frozenset({"speed", "level", "target", "roll", "will"}),
    mechanics=("speed", "level", "target", "damage"),
)


def table_reader(settings: Settings) -> Reader:
    own = [kind for kind in settings.book.words if not kind.startswith("story_")]
    reader = _reader(settings, _TABLE_TALK, own)
    reader.lexicon.learn({"riposte": ["riposte"]}, ["riposte"])  # "réplique" is too near "relique"
    return reader


def story_reader(settings: Settings) -> Reader:
    return _reader(settings, (), [k for k in settings.book.words if k.startswith("story_")])


def _reader(settings: Settings, shared: Collection[str], own: Collection[str]) -> Reader:
    talk = packaged_toml("sel_audit.french", "table_talk.toml")
    theirs = {SMALL.synonyms.get(k, k): words for k, words in settings.campaign.words.items()}
    layers = (
        (everyday_words(), {*_GRAMMAR, *shared}),
        (talk, {*_GRAMMAR, *shared} - {"filler"}),
        (settings.book.words, own),
        (theirs, {*_GRAMMAR, *shared, *own}),
    )
    lexicon = Lexicon({})
    for words, kinds in layers:
        lexicon.learn({k: v for k, v in words.items() if k in kinds}, _FORGIVING)
    return Reader(settings, _DIALECT, lexicon)
