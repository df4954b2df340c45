"""Whether a player tells of an attempt that succeeds or of one that fails.

A story is sure of a success only in the game's own word for it, or when the very thing that was
attempted gives way, and no setback comes with it.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from sel_audit.events import TALK, Act
from sel_audit.french.lexicon import NAME, NUMBER, WORD
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.parsers.folding import words_of

_SHORT = 6  # words in a claim that needs no "je"
_STEM = 5  # letters that two words must share to speak of the same thing


class Sign(Enum):
    PROOF = auto()
    SUCCESS = auto()
    PROGRESS = auto()
    SUSPENSE = auto()  # a failure, unless a success follows
    FAILURE = auto()


_GOOD = (Sign.PROOF, Sign.SUCCESS, Sign.PROGRESS)
_PLAIN = {
    "story_success": Sign.SUCCESS,
    "story_progress": Sign.PROGRESS,
    "story_suspense": Sign.SUSPENSE,
    "story_failure": Sign.FAILURE,
}


def stems(sentences: Iterable[Sentence]) -> frozenset[str]:
    """What some sentences are about."""
    plain = (w for said in sentences for w in said.words if w.kind not in ("filler", NAME))
    parts = ((part[:_STEM], word.said) for word in plain for part in words_of(word.raw))
    return frozenset(s for s, said in parts if len(s) > 2 and s not in said.lists["vague"])


def claims(post: Sequence[Sentence]) -> Iterator[Act]:
    """What the player says of the roll, out of character."""
    for said in post:
        words, author = said.words, said.line.speaker
        if not said.is_aside or words.has("you", "tries") or set(words.names) - {author}:
            continue
        won = [word for word in words.asserts("succeeded") if not word.rest.has("level")]
        is_own = len(words) <= _SHORT or words.has("me", NUMBER, "so")
        if words.asserts("failed"):
            yield said.act("failure", author)
        elif is_own and any(word[-1].value != "qui" for word in won):
            is_vague = words.unknown or words.says("c est bon")
            act = said.act("success", author)
            yield act.doubted("wordy") if is_vague and not words.has("me", NUMBER) else act


def ending(story: Sequence[Sentence], attempt: frozenset[str]) -> Act:
    """`story` was read with the story's words; `attempt` holds the stems of what was attempted."""
    cues = [(said, sign) for said in story for sign in _signs(said.words, attempt)]
    signs, author = [sign for _, sign in cues], story[0].line.speaker
    for said, sign in [cue for best in _GOOD for cue in cues if cue[1] is best][:1]:
        has_failed = Sign.FAILURE in signs
        if (signs[-1] in _GOOD) + (sign is not Sign.PROGRESS) + (not has_failed) >= 2:
            has_setback = has_failed or Sign.SUSPENSE in signs[signs.index(sign) :]
            act = said.act("success", author)
            return act if sign is Sign.PROOF and not has_setback else act.doubted("story")
    for word in (word for said in story for word in said.words.asserts("story_victory")):
        if word.doer == author and not word.rest.has(WORD) and not word.lead.among("hoping"):
            return word.said.act("wins", author).doubted("story")
    if cues:
        return cues[-1][0].act("failure", author).doubted("story")
    if any(said.words.has("negation") or said.words.says("ne", "n") for said in story):
        return story[0].act(TALK, author)
    return story[-1].act("success", author).doubted("silent")


def _signs(words: Run, attempt: frozenset[str]) -> Iterator[Sign]:
    went_well = False
    for word in words:
        if went_well and word.among("but"):
            yield Sign.SUSPENSE
        sign = _sign(word, attempt)
        if sign is None or word.is_supposed:
            continue
        holds_its_negation = not {"sans", "pas", "ne", "rien", "ni"}.isdisjoint(word.value.split())
        if holds_its_negation or not (word.is_denied or word.lead.among("hoping")):
            went_well = sign in _GOOD
            yield sign
        elif sign in _GOOD:
            yield Sign.FAILURE


def _sign(word: Word, attempt: frozenset[str]) -> Sign | None:
    if word.kind in ("story_gives_way", "story_works"):
        return _sign_by_subject(word, attempt)
    if word.kind == "story_manages":
        is_named = word.value.startswith(("reussi", "parv"))
        deed = [other for other in word.rest if other.kind not in ("filler", "story_success")][:1]
        if is_named and (not deed or _echoes(deed, attempt)):
            return Sign.PROOF
        return Sign.SUCCESS if _echoes(word.rest, attempt) else Sign.PROGRESS
    if word.kind == WORD and len(word.value) >= _STEM and _echoes([word], attempt):
        is_done = word[-1].value in ("se", "s") or word[-1].kind in ("they", NAME)
        return Sign.PROGRESS if is_done else None  # after "je calme le cheval": "il se calme"
    if word.kind == "story_failure" and (subject := word.subject) and subject.kind == NAME:
        return Sign.FAILURE if subject.value == word.said.line.speaker else Sign.PROGRESS
    return _PLAIN.get(word.kind)


def _sign_by_subject(verb: Word, attempt: frozenset[str]) -> Sign | None:
    """A lock that gives way is a success; a gutter that does is a fall."""
    subject = verb.subject
    is_thing = subject is not None and subject.kind not in (NAME, "me", "you", "they")
    if subject and subject.kind == "story_obstacle":
        obstacles = subject.clause.of("story_obstacle")  # "la porte du coffre"
        return Sign.PROOF if _echoes(obstacles, attempt) else Sign.SUCCESS
    if verb.kind == "story_gives_way":
        return Sign.SUSPENSE
    return Sign.PROGRESS if is_thing else None


def _echoes(words: Iterable[Word], attempt: frozenset[str]) -> bool:
    return any(str(w.value)[:_STEM] in attempt for w in words if w.kind not in ("filler", NAME))
