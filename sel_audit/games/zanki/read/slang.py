"""A table's own words for its actions and pools, from how its thread uses or explains them."""

from collections import Counter
from collections.abc import Iterable

from sel_audit.french.lexicon import MARK, NUMBER, WORD
from sel_audit.games.zanki.read.words import Words

_EXPLAINED = ("pa", "mana", "hp", "reserve", "discreet", "invisible")
_RECURRING = 2


def slang_in(lines: Iterable[Words]) -> dict[str, str]:
    """The kind of each, by its singular."""
    explained: dict[str, str] = {}
    used = Counter[tuple[str, str]]()
    for words in lines:
        first = next((rank for rank, token in enumerate(words) if token.kind != MARK), 0)
        for rank in words.ranks(WORD):
            word = words[rank].value.removesuffix("s")
            is_glossed = words.value(rank + 1) in ("=", "(") and words.kind(rank + 3) == MARK
            if is_glossed and words.kind(rank + 2) in _EXPLAINED:  # "jus = mana"
                explained[word] = words.kind(rank + 2)
            elif rank == first and words.value(rank + 1) in (1, 2) and words.kind(rank + 2) == MARK:
                used[word, "pa"] += words.value(rank + 2) != "."  # "Jeton 1 :"
            elif words[rank].tagged and words.value(rank + 1) == ")":  # "(-10 de jus)"
                price = rank - 1 - (words.value(rank - 1) in ("de", "d"))
                used[word, "mana"] += words.kind(price) == NUMBER and words.value(price - 1) == "-"
    return {word: kind for (word, kind), count in used.items() if count >= _RECURRING} | explained
