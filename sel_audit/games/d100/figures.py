"""The numbers that the game master publishes: targets, rolls and damage rolls."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.replay.forum.words import Words, is_whole

BANDS = ("bruise", "scratches", "open_wound", "bleeding", "organ", "permanent", "mortal")
SMALL = 4  # up to here, a number may be a heading's or a level
_NO_NOUNS = ("points", "pts", "plus", "moins", "tres", "toujours", "apres", "belles", "quelques")
_VERSUS = ("contre", "sur", "pour", "vs", "/", "<", ">")


class Role(StrEnum):
    TARGET = "target"
    ROLL = "roll"
    DAMAGE = "damage"
    BARE = "bare"  # a number that opens a sentence: a roll, if one is awaited


class Figure(NamedTuple):
    role: Role
    value: int
    rank: int


def figures(words: Words, faces: int) -> Iterator[Figure]:
    last: Figure | None = None
    for rank in words.ranks(NUMBER):
        value = faces if words[rank].raw == "00" else words.value(rank)
        if not is_whole(words, rank) or not 1 <= value <= faces or is_other(words, rank):
            continue
        if role := _role(words, rank, last):
            last = Figure(role, value, rank)
            yield last


def is_other(words: Words, rank: int) -> bool:
    """A level, a speed, a heading, a measure, or one end of a band."""
    value, after = words.value(rank), words.kind(rank + 1)
    has_unit = after in ("level", "unit") or _counts_things(words, rank)
    has_label = words.kind(rank - 1) in ("counter", "round", "level")
    is_sheet_or_band = words.kind(words.word_before(rank)) in ("speed", "band")
    is_out_of = words.value(rank - 1) == "/" and value == 100
    if has_unit or has_label or is_sheet_or_band or is_out_of:
        return True
    return _is_in_range(words, rank) or (value <= SMALL and _is_minor(words, rank))


def _counts_things(words: Words, rank: int) -> bool:
    """ "Deux gardes", "3 marches"."""
    if words.kind(rank + 1) != WORD:
        return False
    noun = words.value(rank + 1)
    is_plural = noun.endswith(("s", "x")) and noun not in _NO_NOUNS
    return is_plural or not words[rank].raw.isdigit()


def _is_in_range(words: Words, rank: int) -> bool:
    def links(middle: int) -> bool:
        low, high = words.value(middle - 1), words.value(middle + 1)
        if not (is_whole(words, middle - 1) and is_whole(words, middle + 1) and low < high):
            return False
        if words.value(middle) == "et":
            return words.kind(middle - 2) == "band"
        return (
            words.value(middle) in ("-", "a") and low % 10 in (0, 1, 8) and high % 10 in (0, 1, 7)
        )

    return links(rank + 1) or links(rank - 1)


def _is_minor(words: Words, rank: int) -> bool:
    before = words.value(rank - 1)
    is_heading = before in ("jet", "°", "#", "de", "lancer", "no") and any(
        later > rank for later in words.ranks(NUMBER, "damage", "roll", "will")
    )
    opens = rank <= 1 and words.value(rank + 1) in (")", ".", "/", "-", ":")
    alone = before == "jet" and words.value(rank + 1) in (":", "", ",", "(", "-")
    about_speed = words.between(0, rank).has("speed", "faster", "slower") and not words.between(
        rank - 3, rank
    ).has("roll", "damage", "die")
    return before in ("+", "-", "(") or is_heading or opens or alone or about_speed


def _role(words: Words, rank: int, last: Figure | None) -> Role | None:
    start = last.rank + 1 if last else 0
    lead = words.between(start, rank)
    cues = [token.kind for token in lead if token.kind in ("target", "roll", "die", "damage")]
    ahead = _until_next_number(words, rank)
    if words.kind(rank + 1) == "target_after" or words.value(rank + 1) == "%":
        return Role.TARGET
    is_target = rank > 0 and (cues[-1:] == ["target"] or words.value(rank - 1) in ("<", "≤"))
    if is_target and not _closes_target(lead) and not (lead.has("damage") and ahead.has(*BANDS)):
        return Role.TARGET
    if lead.has("damage", "inflicts") or words.clause(rank).has("damage"):
        return Role.DAMAGE
    if last and last.role is not Role.TARGET and not cues and _is_versus(lead):
        return Role.TARGET if last.role is not Role.DAMAGE else None

    names_wound = ahead.has(*BANDS, "wound") and not ahead.has("damage")
    stands_alone = words.breaks_at(rank + 1) or ahead.between(0, 3).has(*BANDS, "wound")
    if (names_wound and (cues or stands_alone)) or (cues and lead.has("wound")):
        return Role.DAMAGE
    if cues or _faces_target(words, rank) or (last and last.role is Role.TARGET):
        return Role.ROLL if words.kind(rank + 1) != WORD or cues else None
    is_bare = all(token.kind in (MARK, NAME, "filler", "then", "will", "so") for token in lead)
    return Role.BARE if is_bare and words.kind(rank + 1) != WORD else None


def _closes_target(lead: Words) -> bool:
    """ "Seuil secret, 58": the number is no longer the target."""
    return lead.between(max(lead.ranks("target"), default=len(lead))).has("hidden", "negation")


def _until_next_number(words: Words, rank: int) -> Words:
    later = [r for r in words.ranks(NUMBER) if r > rank and not is_other(words, r)]
    return words.between(rank + 1, later[0] if later else None)


def _is_versus(lead: Words) -> bool:
    return 0 < len(lead) <= 3 and lead.says(*_VERSUS)


def _faces_target(words: Words, rank: int) -> bool:
    """ "24 pour un seuil de 65", "58 contre 35"."""
    ahead = _until_next_number(words, rank)
    is_last = rank + len(ahead) + 1 == len(words)
    return not is_last and len(ahead) <= 5 and (ahead.has("target") or _is_versus(ahead))
