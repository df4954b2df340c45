"""The game's two lexicons: one for the table's talk and its brawls, one for how an attempt ends."""

from collections.abc import Collection, Sequence

from sel_audit.campaign import Settings
from sel_audit.campaign.settings import everyday_words, packaged_toml
from sel_audit.french.context import EVERYDAY_RULES
from sel_audit.french.dialect import Dialect
from sel_audit.french.figures import DIE
from sel_audit.french.lexicon import MARK, Lexicon, Token
from sel_audit.french.line import Line
from sel_audit.french.prose import sentences_of
from sel_audit.french.reader import Reader
from sel_audit.french.vocabulary import NEAR, SMALL, neighbours_of
from sel_audit.french.words import Sentence

BANDS = ("bruise", "scratches", "open_wound", "bleeding", "organ", "permanent", "mortal")
WEAPONS = ("blade", "firearm")
STRIKES = ("cuts", "hit")
ZONES = tuple(packaged_toml("sel_audit.games.d100", "acts.toml")["roles"]["zone"][3])

# The other shared kinds are of turns and hit points, or mean something else here: a hand, a back.
_GRAMMAR = ("filler", "me", "mine", "you", "they", "then", "negation", "supposing", "almost")
_TABLE_TALK = (
    *("myself", "yourself", "already", "instead", "referee", "round", "hp", "measure", "minutes"),
    *("grant", "refusal", "no", "sorry", "retouch", "take_back", "reroll", "lasting", "end"),
)
_FORGIVING = ("scratches", "bruise", "speed", "story_obstacle", *WEAPONS)  # of one typo


def _countering(before: Token, _token: Token, after: Token, _: list[Token]) -> str | None:
    """ "Je contre", "pas de contre"; not "contre le mur"."""
    is_one = before.kind in ("me", "mine") or before.value in ("de", "un", "le", "ne")
    is_alone = before.kind == MARK and (after.kind == MARK or after.value in ("direct", "possible"))
    return "riposte" if is_one or is_alone else None


_DIALECT = Dialect(
    actions=frozenset({"attack", "opens", "riposte", "to_riposte", "rises", *STRIKES}),
    labels=frozenset({"speed", "level", "target", "roll", "will", "counter"}),
    context={**EVERYDAY_RULES, "contre": _countering},
    mechanics=("speed", "level", "target", "damage"),
)


class Prose:
    """Cuts posts into sentences, with a campaign's words."""

    def __init__(self, settings: Settings) -> None:
        self.table, self.story = table_reader(settings), story_reader(settings)
        self._lists = neighbours_of(settings)
        self._lists["empty"] |= self._lists["links"]

    def sentences(self, lines: Sequence[Line], referees: Collection[str]) -> list[Sentence]:
        return sentences_of(lines, referees, self._lists, self._speaks_of_rules)

    def _speaks_of_rules(self, line: Line) -> bool:
        kinds = {token.kind for token in line.tokens}
        has_digits = any(token.raw.isdecimal() for token in line.tokens)
        is_technical = has_digits and not kinds.isdisjoint(("speed", "level", "target", "damage"))
        is_addressed = any(token.value in self._lists["table_talk"] for token in line.tokens)
        return is_technical or is_addressed or DIE in kinds


def table_reader(settings: Settings) -> Reader:
    own = [kind for kind in settings.book.words if not kind.startswith(("story_", NEAR))]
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
