"""Whether a story tells of an attempt that succeeds or of one that fails."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from sel_audit.french.lexicon import NAME
from sel_audit.parsers.folding import words_of
from sel_audit.replay.forum.prose import Reader, Sentence
from sel_audit.replay.forum.subjects import NOBODY, PRONOUNS, subject_of
from sel_audit.replay.forum.words import Words

STORY = (
    *("story_obstacle", "story_gives_way", "story_works", "story_manages", "story_success"),
    *("story_progress", "story_suspense", "story_failure", "story_victory"),
)
STEM = 5  # letters that two words must share to speak of the same thing
_SELF_DENYING = frozenset(("sans", "pas", "ne", "rien", "ni"))
_HOPING = ("croit", "crut", "espere", "attend", "pour", "imagine", "voit")
_BUT = ("mais", "sauf", "seulement", "pourtant")
_COMMON = ("tente", "essai", "essay", "avec", "dans", "pour", "elle", "sans", "plus", "mais")


class Sign(Enum):
    SUCCESS = auto()
    PROGRESS = auto()
    SUSPENSE = auto()  # a failure, unless a success follows
    FAILURE = auto()


_PLAIN = {
    "story_success": Sign.SUCCESS,
    "story_progress": Sign.PROGRESS,
    "story_suspense": Sign.SUSPENSE,
    "story_failure": Sign.FAILURE,
}


class Cue(NamedTuple):
    sentence: Sentence
    sign: Sign


class Ending(NamedTuple):
    success: Sentence | None  # where it is told
    sure: bool
    is_read: bool  # the story has a sign, one way or the other


def stems(sentences: Iterable[Sentence]) -> frozenset[str]:
    """What some sentences are about."""
    words = (word for sentence in sentences for word in words_of(sentence.text))
    return frozenset(word[:STEM] for word in words if len(word) > 2).difference(_COMMON)


def ending(cues: list[Cue]) -> Ending:
    """Sure only of a success that no failure comes with, and no setback follows."""
    signs = [cue.sign for cue in cues]
    won = [cue for cue in cues if cue.sign is Sign.SUCCESS]
    hints = [cue for cue in cues if cue.sign is Sign.PROGRESS]
    ends_well = bool(signs) and signs[-1] in (Sign.SUCCESS, Sign.PROGRESS)
    if won and (ends_well or Sign.FAILURE not in signs):
        after = signs[signs.index(Sign.SUCCESS) :]
        return Ending(
            won[0].sentence, Sign.FAILURE not in signs and Sign.SUSPENSE not in after, True
        )
    if hints and ends_well and Sign.FAILURE not in signs:
        return Ending(hints[0].sentence, len(hints) > 1 + signs.count(Sign.SUSPENSE), True)
    return Ending(None, False, bool(cues))


def cues_of(reader: Reader, story: Iterable[Sentence], attempt: frozenset[str]) -> list[Cue]:
    """`reader` knows the words of STORY; `attempt` holds the stems of what was attempted."""
    return [
        Cue(sentence, sign)
        for sentence in story
        for sign in _signs(reader.words(sentence.text), attempt)
    ]


def _signs(words: Words, attempt: frozenset[str]) -> Iterator[Sign]:
    went_well = False
    for rank in range(len(words)):
        sign = _sign(words, rank, attempt)
        if went_well and words.value(rank) in _BUT:
            yield Sign.SUSPENSE
        if sign is None or words.supposes(rank):
            continue
        is_good = sign in (Sign.SUCCESS, Sign.PROGRESS)
        if not _is_reversed(words, rank):
            went_well = is_good
            yield sign
        elif is_good:
            yield Sign.FAILURE


def _sign(words: Words, rank: int, attempt: frozenset[str]) -> Sign | None:
    kind = words.kind(rank)
    if kind in ("story_gives_way", "story_works"):
        return _sign_by_subject(words, rank)
    if kind == "story_manages":
        rest = words.rest(rank)
        is_whole = not rest and words.value(rank).startswith("reussi")
        return Sign.SUCCESS if is_whole or _echoes(rest, attempt) else Sign.PROGRESS
    if kind in _PLAIN:
        return _PLAIN[kind]
    return Sign.SUCCESS if _is_done_to_a_thing(words, rank, attempt) else None


def _sign_by_subject(words: Words, verb: int) -> Sign | None:
    """A lock that gives way is a success; a gutter that does is a fall."""
    subject = subject_of(words, verb)
    is_made_to = words.value(verb - 1) == "fait" and words.rest(verb).has("story_obstacle")
    if is_made_to or words.kind(subject) == "story_obstacle":
        return Sign.SUCCESS
    if words.kind(verb) == "story_gives_way":
        return Sign.SUSPENSE
    return Sign.PROGRESS if _is_thing(words, subject) else None


def _is_thing(words: Words, subject: int) -> bool:
    return subject != NOBODY and words.kind(subject) not in (NAME, *PRONOUNS)


def _is_done_to_a_thing(words: Words, rank: int, attempt: frozenset[str]) -> bool:
    """After "je calme le cheval": "la bête se calme"."""
    if words.value(rank - 1) not in ("se", "s") or len(str(words.value(rank))) < STEM:
        return False
    is_echo = _echoes(words.between(rank, rank + 1), attempt)
    return is_echo and _is_thing(words, subject_of(words, rank))


def _echoes(words: Words, attempt: frozenset[str]) -> bool:
    plain = (token for token in words if token.kind not in ("filler", NAME))
    return any(str(token.value)[:STEM] in attempt for token in plain)


def _is_reversed(words: Words, rank: int) -> bool:
    """ "Ne cède pas", "croit avoir réussi"; a cue that holds its own negation is not reversed."""
    if not _SELF_DENYING.isdisjoint(words.value(rank).split()):
        return False
    return words.denies(rank) or words.lead(rank).says(*_HOPING)
