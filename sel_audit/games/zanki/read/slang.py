"""A table's own words, from how its thread uses or explains them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from sel_audit.french.glosses import explained, round_words
from sel_audit.french.lexicon import MARK, NUMBER, WORD
from sel_audit.french.line import UNEXPLAINED
from sel_audit.french.words import Run, Sentence
from sel_audit.games.zanki.read.sheets import is_a_sheet, labelled

_COUNTED = ("pa", "mana", "hp")
_DONE = ("reserve", "discreet", "invisible", "pistol", "melee_weapon", "missile", "unarmed")
_RECURRING = 2


def slang_in(sentences: Sequence[Sentence]) -> dict[str, list[str]]:
    """By kind."""
    lines = list(dict.fromkeys(said.line for said in sentences))
    used = Counter(use for said in sentences for use in _uses(said))
    kinds = {word: "arm" for said in sentences for word in _arms(said.words)}
    kinds |= {word: kind for (word, kind), count in used.items() if count >= _RECURRING}
    kinds |= {g.spelt: g.means for g in (*round_words(lines), *explained(lines, _COUNTED, _DONE))}
    slang: dict[str, list[str]] = {}
    for phrase, kind in kinds.items():
        slang.setdefault(kind, []).extend((phrase, phrase + "s"))
    return slang


def _uses(said: Sentence) -> Iterator[tuple[str, str]]:
    words = Run(word for word in said.words if word.kind != MARK)
    if words[0].kind == WORD and words[0][1].value in (1, 2) and words[0][2].value in (":", ")"):
        yield words[0].value, "pa"  # "Jeton 1 :"
    for word in words.of(WORD):
        if word[1].value == ")" and word.before.kind == NUMBER and word.before[-1].value == "-":
            yield word.value, "mana"  # "(-10 de jus)"
        if word[-1].kind == "filler" and word.before.kind == "pa" and word[1].kind == MARK:
            yield word.value, "reserve"  # "un PA en soute"
    opening = Run(takewhile(lambda word: word.kind != MARK, said.words))
    is_a_heading = len(opening) <= 3 and opening.has(WORD) and opening.is_all(WORD, "filler")
    is_a_heading &= not said.words[len(opening) :][1:2].has(NUMBER) or len(said.words) > 8
    if is_a_heading and said.words[:10].says(":") and not said.line.by_referee:
        yield " ".join(word.value for word in opening), "summary"  # "Au rapport :"


def _arms(words: Run) -> Iterator[str]:
    """What has a figure of its own in a sheet."""
    for word in words.of(WORD) if is_a_sheet(words) else ():
        is_valued = labelled(word.rest[:3], UNEXPLAINED, "value")
        if is_valued and word[-1].kind in (MARK, NUMBER) and word.rank > words.of(NUMBER)[0].rank:
            yield word.value
