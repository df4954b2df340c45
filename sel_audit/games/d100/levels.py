"""Weapon adjustments as a table states them: "+2 pour le colt", "le sabre lui coûte un niveau"."""

from collections.abc import Iterator
from typing import NamedTuple

from sel_audit.french.lexicon import NAME, NUMBER
from sel_audit.replay.forum.words import Words, is_whole

WEAPONS = ("blade", "firearm")
LARGEST = 5  # a bigger number is a change of target, not of level
_GAINS = ("gagne", "donne", "obtient")


class Adjustment(NamedTuple):
    amount: int
    signed: bool  # False when only its size is known
    words: Words  # the part of the sentence that is about it


def adjustments(words: Words, line_has_level: bool) -> Iterator[Adjustment]:
    """Each amount takes the clauses since the last one; the last also takes what trails it."""
    found = [
        (rank, amount)
        for rank in range(len(words))
        if (amount := _amount(words, rank, line_has_level)) is not None
    ]
    found = [(rank, amount) for rank, amount in found if amount or len(found) == 1]
    start = 0
    for place, (rank, amount) in enumerate(found):
        end = _end(words, rank, found[place + 1][0] if place + 1 < len(found) else None, start)
        part, clause = words.between(start, end), words.clause(rank)
        start = end
        if words.supposes(rank) or (amount and _is_ruled_out(words, rank)):
            continue
        sign = _sign(words, rank)
        yield Adjustment(amount * (sign or 1), bool(sign) and not clause.has("target"), part)


def _end(words: Words, rank: int, following: int | None, start: int) -> int:
    end = words.span(rank)[1]
    if following is not None and following < end:
        amount_leads = not words.between(start, rank).has(*WEAPONS, NAME)
        return following - 1 if amount_leads else rank + 1 + (words.kind(rank + 1) == "level")
    limit = len(words) if following is None else words.span(following)[0]
    has_weapon = words.between(start, end).has(*WEAPONS)
    trail = words.between(end, limit)
    if has_weapon and (trail.has(*WEAPONS, NAME) or following is not None):
        return end
    if following is not None and not has_weapon and words.value(end) == "(":
        return next((r for r in range(end, limit) if words.value(r) == ")"), end)
    return limit if following is None else end


def _amount(words: Words, rank: int, line_has_level: bool) -> int | None:
    value, before = words.value(rank), words.value(rank - 1)
    if words.kind(rank) in ("level", "gain", "loss") and _is_none(words, rank):
        return 0
    if value == "un":
        value = 1
    elif not is_whole(words, rank) or value > LARGEST:
        return None
    if words.kind(rank + 1) == "level":
        return int(value)
    if words.kind(rank) == NUMBER and before in ("+", "-") and words.kind(rank - 2) != NUMBER:
        return None if words.clause(rank).has("speed", "damage") else int(value)
    verb = words.word_before(rank)
    by_verb = words.kind(verb) in ("gain", "loss") or words.value(verb) in _GAINS
    elided = "en" in (words.value(verb - 1), words.value(verb - 2)) and line_has_level
    is_noun = words.value(verb) in ("bonus", "malus") and words.kind(rank) == NUMBER
    return int(value) if by_verb and (elided or is_noun) else None


def _is_none(words: Words, rank: int) -> bool:
    nouns = ("bonus", "malus", "ajustement", "modificateur", "niveau")
    return words.value(rank) in nouns and words.kind(words.word_before(rank)) == "negation"


def _is_ruled_out(words: Words, rank: int) -> bool:
    near = words.between(max(words.span(rank)[0], rank - 4), rank)
    return near.has("instead") or (near.has("negation") and not near.has("skilled"))


def _sign(words: Words, rank: int) -> int:
    if words.value(rank - 1) in ("+", "-"):
        return 1 if words.value(rank - 1) == "+" else -1
    clause = words.clause(rank)
    if clause.has("loss"):
        return -1
    return int(clause.has("gain") or clause.says(*_GAINS))


def stated_skill(words: Words) -> bool | None:
    """Whether the words say that someone can, or cannot, use a weapon."""
    ranks = [rank for rank in words.ranks("skilled") if not words.supposes(rank)]
    if words.has("unskilled") or any(words.denies(rank) for rank in ranks):
        return False
    return True if ranks else None
