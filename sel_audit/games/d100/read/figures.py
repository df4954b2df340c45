"""Which numbers of a sentence are targets, action rolls and damage rolls."""

from itertools import zip_longest
from typing import NamedTuple

from sel_audit.campaign import Settings
from sel_audit.french.figures import DIE
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.d100.read.vocabulary import BANDS

THRESHOLD, ROLL, DAMAGE = "threshold", "roll", "damage"
BARE = "bare"  # a number that opens a sentence: a roll, if one is awaited
SMALL = 4  # up to here, a number may be a heading's or a level
#: The roles that the shared reader gives to numbers that are no die's.
_OTHER = ("speed", "level", "counter", "round", "hp", "ordinal", "times")
_MEASURES = ("measure", "metres", "seconds")
_CUES = ("target", "roll", "die", DIE, "damage")


class Figure(NamedTuple):
    role: str
    value: int
    word: Word


def figures_of(said: Sentence, faces: int) -> list[Figure]:
    numbers = [word for word in said.words.of(NUMBER) if not is_other(word)]
    found: list[Figure] = []
    for word, following in zip_longest(numbers, numbers[1:]):
        value, last = faces if word.raw == "00" else word.value, found[-1] if found else None
        lead = said.between(last.word.rank + 1 if last else 0, word.rank)
        ahead = said.between(word.rank + 1, following.rank if following else None)
        is_a_face = isinstance(value, int) and 1 <= value <= faces
        if is_a_face and (role := _role(word, lead, ahead, last, is_last=following is None)):
            found.append(Figure(role, value, word))
    return found


def publishes(said: Sentence, settings: Settings) -> bool:
    """Whether it gives a target or a damage roll."""
    return said.words.has("target", "damage", "wound", *BANDS) and any(
        figure.role in (THRESHOLD, DAMAGE) for figure in figures_of(said, settings.numbers["die"])
    )


def is_other(word: Word) -> bool:
    """A level, a speed, a heading, a measure, or one end of a band."""
    after = word[1]
    counts = after.kind == WORD and not after.among("uncounted")
    counts = counts and (after.value.endswith(("s", "x")) or not word.raw.isdecimal())
    is_out_of = word[-1].value == "/" and word.value == 100
    is_in_a_band = word.before.kind == "band" or _links_a_range(after) or _links_a_range(word[-1])
    is_minor = word.value <= SMALL and _is_minor(word)
    return word.role in (*_OTHER, *_MEASURES) or counts or is_out_of or is_in_a_band or is_minor


def _links_a_range(link: Word) -> bool:
    low, high = link[-1].value, link[1].value
    if not (link.value in ("-", "a", "et") and isinstance(low, int) and isinstance(high, int)):
        return False
    return low < high and low % 10 in (1, 8) and high % 10 in (0, 1, 7)


def _is_minor(word: Word) -> bool:
    """A sign, or the number of a heading: "2) Dégâts", "jet 1 : 40"."""
    before = word[-1]
    is_numbered = before.among("dice") or before.value in ("°", "#", "no") or word.rank <= 1
    is_heading = is_numbered and word[1].kind == MARK and word[2].raw
    is_speed = word.lead.has("speed") or word[1].kind == "level"
    return before.value in ("+", "-", "(") or bool(is_heading) or is_speed


def _role(word: Word, lead: Run, ahead: Run, last: Figure | None, is_last: bool) -> str | None:
    """Where no label stands beside it, the figures and the wound around it may tell."""
    cues = lead.of(*_CUES) or [verb for verb in lead[-1:] if verb.value == "tire"]
    names_wound = ahead.has(*BANDS, "wound") and not ahead.has("damage")
    since = word.said.between(cues[-1].rank if cues else 0, word.rank)
    is_chance = word[1].value == "%" and (cues or not lead.unknown)
    is_target = (
        (word.role == "target" and word[1].kind != "target")
        or Run(cues[-1:]).has("target")
        or word[-1].value in ("<", "≤")
    )
    is_off = since.has("hidden", "negation") or (names_wound and word.role != "target")
    if word[1].kind == "target_after" or ((is_target or is_chance) and not is_off):
        return THRESHOLD
    is_trailed = word.before.kind != "roll" and word.rest.has("damage") and is_last
    if word.role == "damage" or is_trailed or lead.has("damage", "inflicts"):
        return DAMAGE
    if last and last.role != THRESHOLD and not cues and _is_versus(lead):
        return THRESHOLD if last.role != DAMAGE else None
    is_alone = (
        word[1].kind in (MARK, "then") or not word.lead or ahead[:3].has(*BANDS, "wound", NAME)
    )
    following = word.said.beside(1) if is_last and len(ahead) <= 1 else Run()
    names_wound |= bool(following.asserts(*BANDS)) and not following.has(NUMBER, "damage")
    if (names_wound and (cues or is_alone)) or (lead.has("wound") and (cues or is_alone)):
        return DAMAGE
    faces_target = not is_last and len(ahead) <= 5 and (ahead.has("target") or _is_versus(ahead))
    if cues or faces_target or (last and last.role == THRESHOLD):
        return ROLL if cues or word[1].kind != WORD else None
    is_bare = lead.is_all(MARK, NAME, "filler", "then", "will", "so", "referee")
    return BARE if is_bare and word[1].kind != WORD else None


def _is_versus(words: Run) -> bool:
    return 0 < len(words) <= 3 and words.among("versus") and not words.has(NAME, "roll")
