"""Which numbers of a sentence are targets, action rolls and damage rolls."""

from collections.abc import Iterator
from typing import NamedTuple

from sel_audit.french.figures import DIE
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.d100.read.vocabulary import BANDS

THRESHOLD, ROLL, DAMAGE = "threshold", "roll", "damage"
BARE = "bare"  # a number that opens a sentence: a roll, if one is awaited
SMALL = 4  # up to here, a number may be a heading's or a level
_UNITS = ("level", "unit", "measure", "minutes", "metres", "ordinal", "times", "seconds", "hp")
_CUES = ("target", "roll", "die", DIE, "damage")


class Figure(NamedTuple):
    role: str
    value: int
    word: Word


def figures_of(said: Sentence, faces: int) -> list[Figure]:
    numbers = [word for word in said.words.of(NUMBER) if not is_other(word)]
    return list(_figures(said, numbers, faces))


def _figures(said: Sentence, numbers: list[Word], faces: int) -> Iterator[Figure]:
    last: Figure | None = None
    for rank, word in enumerate(numbers, 1):
        value = faces if word.raw == "00" else word.value
        lead = said.between(last.word.rank + 1 if last else 0, word.rank)
        following = numbers[rank].rank if rank < len(numbers) else None
        ahead = said.between(word.rank + 1, following)
        is_a_face = isinstance(value, int) and 1 <= value <= faces
        if is_a_face and (role := _role(word, lead, ahead, last, is_last=following is None)):
            yield (last := Figure(role, value, word))


def is_other(word: Word) -> bool:
    """A level, a speed, a heading, a measure, or one end of a band."""
    after = word[1]
    is_plural = (
        after.kind == WORD and after.value.endswith(("s", "x")) and not after.among("uncounted")
    )
    counts = is_plural or (after.kind == WORD and not word.raw.isdecimal())
    has_label = word[-1].kind in ("counter", "round", "level") or word.before.kind in (
        "speed",
        "band",
    )
    is_out_of = word[-1].value == "/" and word.value == 100
    is_speed = after.value in ("en", "de") and after[1].kind == "speed"
    if after.kind in _UNITS or is_speed or counts or has_label or is_out_of:
        return True
    return (
        _links_a_range(after)
        or _links_a_range(word[-1])
        or (word.value <= SMALL and _is_minor(word))
    )


def _links_a_range(link: Word) -> bool:
    low, high = link[-1].value, link[1].value
    if not (isinstance(low, int) and isinstance(high, int) and low < high):
        return False
    if link.value == "et":
        return link[-2].kind == "band"
    return link.value in ("-", "a") and low % 10 in (0, 1, 8) and high % 10 in (0, 1, 7)


def _is_minor(word: Word) -> bool:
    said, before = word.said, word[-1].value
    is_numbered = word[-1].among("dice") or before in ("°", "#", "no")
    is_heading = is_numbered and said.between(word.rank + 1).has(NUMBER, "damage", "roll", "will")
    opens = word.rank <= 1 and word[1].value in (")", ".", "/", "-", ":")
    is_alone = before == "jet" and word[1].value in (":", ",", "(", "-")
    is_rolled = said.between(word.rank - 3, word.rank).has("roll", "damage", "die", DIE)
    is_speed = said.between(0, word.rank).has("speed", "faster", "slower") and not is_rolled
    return before in ("+", "-", "(") or is_heading or opens or is_alone or is_speed


def _role(word: Word, lead: Run, ahead: Run, last: Figure | None, is_last: bool) -> str | None:
    cues = lead.of(*_CUES) or [verb for verb in lead[-1:] if verb.value == "tire"]
    is_chance = word[1].value == "%" and (cues or not lead.unknown) and not ahead.has(*BANDS)
    if word[1].kind == "target_after" or is_chance:
        return THRESHOLD
    is_labelled = bool(cues) and cues[-1].kind == "target"
    is_hidden = is_labelled and word.said.between(cues[-1].rank, word.rank).has(
        "hidden", "negation"
    )
    is_far = is_labelled and word.said.between(cues[-1].rank, word.rank).unknown > 1
    is_band = (lead.has("damage") or is_far) and ahead.has(*BANDS)
    if (is_labelled or word[-1].value in ("<", "≤")) and not (is_hidden or is_band):
        return THRESHOLD
    if lead.has("damage", "inflicts") or (
        word.before.kind != "roll" and word.rest.has("damage") and is_last
    ):
        return DAMAGE
    if (
        word.before.kind == "wound"
        or word[1].kind == "damage"
        or (word[1].kind == "filler" and word[2].kind == "damage")
    ):
        return DAMAGE
    if last and last.role != THRESHOLD and not cues and _is_versus(lead):
        return THRESHOLD if last.role != DAMAGE else None
    names_wound = ahead.has(*BANDS, "wound") and not ahead.has("damage")
    if is_last and word[1].kind == MARK and len(ahead) <= 1 and _is_named_next(word):
        return DAMAGE
    is_alone = word[1].kind in (MARK, "then") or Run(ahead[:3]).has(*BANDS, "wound")
    is_alone |= word[1].value == "pour" and word[2].kind == NAME
    if (names_wound and (cues or is_alone)) or (cues and lead.has("wound")):
        return DAMAGE
    faces_target = not is_last and len(ahead) <= 5 and (ahead.has("target") or _is_versus(ahead))
    if cues or faces_target or (last and last.role == THRESHOLD):
        return ROLL if cues or word[1].kind != WORD else None
    is_bare = all(w.kind in (MARK, NAME, "filler", "then", "will", "so", "referee") for w in lead)
    is_speed = any(other.words.has("speed") for other in (*word.said.earlier[-2:], word.said))
    return BARE if is_bare and word[1].kind != WORD and not (is_speed and lead.names) else None


def _is_named_next(word: Word) -> bool:
    """ "Et là, 78. Un organe est touché."."""
    following = [other.words for other in word.said.later[:1] if other.line is word.said.line]
    return any(words.asserts(*BANDS) and not words.has(NUMBER, "damage") for words in following)


def _is_versus(words: Run) -> bool:
    return 0 < len(words) <= 3 and words.among("versus") and not words.names
