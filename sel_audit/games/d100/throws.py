"""A roll of their own that a player speaks of in a post."""

import re
from collections.abc import Sequence

from sel_audit.events import Message
from sel_audit.french.lexicon import MARK, NUMBER, WORD
from sel_audit.games.d100.figures import Role, figures, is_other
from sel_audit.parsers.folding import fold
from sel_audit.replay.dice import roll_of
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.words import Words

FACES = 100
_DICE = ("dé", "dés", "jet", "lancer", "tirage", "roll", "rand")
_A_DIE = r"(?:(?:un|le|ton|votre|ce) (?:jet|dé|1?d ?100|rand|roll)|(?:les|tes|vos) (?:dés|jets))\b"
_HANDS_OVER = re.compile(
    r"(?:^\W*|[,:;] |\b(?:peux|pouvez) )(?:re)?(?:lance|jette|jete|roule|tire|fai)(?:s|tes|re|r|z)?"
    rf"(?:[- ](?:moi|nous|donc))? {_A_DIE}"
    rf"|\b(?:te|vous) (?:laisse|confie|passe) (?:faire )?{_A_DIE}"
    r"|\b[aà] (?:toi|vous) (?:de (?:lancer|jeter|rouler|rand)\b(?! (?:ton|ta|l))|le dé\b|les dés)",
    re.IGNORECASE,
)


def hands_over_die(sentence: Sentence) -> bool:
    """ "Fais un jet", "à toi de lancer": the game master tells a player to roll."""
    is_denied = re.search(r"\b(?:ne|pas|jamais)\b", fold(sentence.text))
    return bool(_HANDS_OVER.search(sentence.text)) and not is_denied


def cited_roll(post: Post, rolls: Sequence[Message]) -> tuple[Message, int] | None:
    values = {roll_of(roll).value for roll in rolls}
    for sentence in post.sentences:
        words = sentence.words
        for rank in words.ranks(NUMBER):
            is_figure = words[rank].raw.isdigit() or words.kind(rank + 1) != WORD
            if is_figure and words.value(rank) in values:
                return sentence.at, words.value(rank)
    return None


def typed_roll(post: Post, published: set[int]) -> tuple[Message, int] | None:
    """ "J'ai lancé mon d100, ça fait 11": a throw of their own, and a number that is new."""
    throw: Sentence | None = None
    for sentence in post.sentences:
        throw = sentence if _tells_throw(sentence.words) else throw
        if throw and sentence.at.index <= throw.at.index + 1:
            is_surely_theirs = throw.words.has("own_die")
            for value in _results(sentence.words):
                if is_surely_theirs or value not in published:
                    return sentence.at, value
    return None


def _results(words: Words) -> list[int]:
    targets = {figure.rank for figure in figures(words, FACES) if figure.role is Role.TARGET}
    return [
        words.value(rank)
        for rank in words.ranks(NUMBER)
        if words[rank].raw.isdigit()
        and 0 < words.value(rank) <= FACES
        and rank not in targets
        and not (is_other(words, rank) or words.supposes(rank))
    ]


def _tells_throw(words: Words) -> bool:
    throws = words.asserts("roll", "die", "own_die")
    names_die = words.has("die") or any(
        token.raw.lower().split()[-1] in _DICE for token in words if token.kind != MARK
    )
    is_own_throw = words.has("own_die") and words.has("roll")  # "j'ai tiré chez moi"
    if not throws or not (names_die or is_own_throw) or words.has("you"):
        return False
    by_self = words.has("own_die", "me") or words.value(throws[0]).startswith(("je ", "jai "))
    is_heading = not words.has("they") and words.between(0, 8).says(":", "=", ">")
    return by_self or is_heading
