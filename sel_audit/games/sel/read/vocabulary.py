"""The words that a SEL table uses: everyday French, the game's, and a campaign's own."""

from functools import lru_cache

from sel_audit.campaign.settings import packaged_toml
from sel_audit.french.lexicon import Lexicon
from sel_audit.games.sel.book import HOME, SPELL, STANCES, Book
from sel_audit.parsers.folding import words_of

_FORGIVING = ("melee", "dodge", "parry", "precision", "arc", "feint", "sigh", "snap_shot")
#: The kinds of any table's talk that the SEL takes, under its own words; and its name for each.
_SHARED = {
    kind: kind
    for kind in (
        *("filler", "hp", "left", "level", "lose", "versus", "gives", "supposing", "round", "hit"),
        *("miss", "out", "gone", "end", "pass", "grant", "refusal", "sorry", "take_back"),
        *("retouch", "instead", "measure", "away", "wins", "victory", "defeat", "draw", "rematch"),
        *("by_forfeit", "on_points", "first_blood", "resume", "tie"),
    )
} | {"attack": "blow", "done": "pass", "free": "grant", "almost": "supposing"}


@lru_cache(maxsize=1)
def lexicon_of(book: Book) -> Lexicon:
    vocabulary = book.settings.vocabulary()
    for name, spell in book.spells.items():
        phrases = [name, *spell.usual.words, *spell.proven.words]
        vocabulary[SPELL + name] = [*phrases, *_short_names(name, book, vocabulary)]
    for name, action in book.home_actions.items():
        vocabulary[HOME + name] = [name.replace("_", " "), *action.words]
    spells = [kind for kind in vocabulary if kind.startswith(SPELL)]
    shared = packaged_toml("sel_audit.french", "table_talk.toml")
    lexicon = Lexicon({})
    for kind, ours in _SHARED.items():
        lexicon.learn({ours: shared[kind]})
    lexicon.learn(vocabulary, [*_FORGIVING, *STANCES, *spells])
    return lexicon


def _short_names(name: str, book: Book, vocabulary: dict[str, list[str]]) -> list[str]:
    """Players shorten a campaign's spell to a word that no other of its spells has."""
    theirs = book.settings.campaign.spells
    if name not in theirs:
        return []
    taken = {word for other in theirs if other != name for word in words_of(other)}
    ours = " ".join(p for k, ps in vocabulary.items() if ":" not in k for p in ps)
    taken.update(ours.replace("|", " ").split())
    words = words_of(name)
    word = words[-1 if ":" in name else 0] if words else ""
    return [word] if len(word) > 3 and word not in taken else []
