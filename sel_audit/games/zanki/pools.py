"""Reads the figures of hit points and mana in a line: what is lost, what is left, and whose."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.games.zanki.actions import WEAPONS
from sel_audit.games.zanki.arena import STATS
from sel_audit.replay.forum.stated import stated_values
from sel_audit.replay.forum.words import Words, is_whole

LEAST_BALANCE = 10  # a smaller number with no unit counts blows or turns
_POOLS = ("hp", "mana")


class Figure(NamedTuple):
    pool: str  # empty when the line does not say
    amount: int
    rank: int
    is_balance: bool  # what is left, not what is lost or gained


class Owner(NamedTuple):
    name: str | None
    sure: bool


def pool_figures(words: Words) -> list[Figure]:
    figures: list[Figure] = []
    for stated in stated_values(words, (*_POOLS, *STATS, "pa"), signed=True):
        if stated.kind in _POOLS:
            figures.append(_figure(words, stated.kind, stated.rank, figures[-1:]))
    figures += _unlabelled(words, {figure.rank for figure in figures})
    return sorted((f for f in figures if not words.supposes(f.rank)), key=lambda f: f.rank)


def _figure(words: Words, pool: str, rank: int, earlier: list[Figure]) -> Figure:
    while words.value(rank + 1) in (">", "a") and is_whole(words, rank + 2):
        rank += 2
    amount, sign = words.value(rank), words.value(rank - 1)
    if sign == "-" and words.kind(rank - 2) in _POOLS and words.kind(rank - 3) == NUMBER:
        sign = ""  # a dash between two pools
    start, end = words.span(rank)
    clause = words.between(start, min(end, rank + 4))
    first = rank - (sign == "-")
    follows_to = words.value(first - 1) == "a" and not clause.has("damage")
    if words.kind(words.word_before(first)) in ("left", "stay") or follows_to:
        return Figure(pool, -amount if sign == "-" else amount, rank, True)
    if sign == "+" or clause.has("gains"):
        return Figure(pool, -amount, rank, False)
    is_loss = (
        sign == "-" or clause.has("loses", "damage", "total") or words.value(rank + 3) == "moins"
    )
    goes_on = words.kind(start - 1) == "then" and not clause.has(NAME, "left", "keeps")
    follows_loss = goes_on and any(not figure.is_balance for figure in earlier)
    is_spelled = words[rank].raw.isalpha() and amount > 0  # as blows are told, and balances not
    return Figure(pool, amount, rank, not (is_loss or follows_loss or is_spelled))


def _unlabelled(words: Words, taken: Collection[int]) -> Iterator[Figure]:
    """ "Il m'en reste 80", "Aiko passe de 95 à 87": the pool is the last one spoken of."""
    for rank in words.ranks(NUMBER):
        verb, value = words.word_before(rank), words.value(rank)
        is_kept = words.kind(verb) == "stay" or (
            words.kind(verb) == "keeps" and words.value(verb - 1) == "en"
        )
        is_reached = words.kind(verb) == "left" or (
            words.value(rank - 1) == "a"
            and is_whole(words, rank - 2)
            and words.value(rank - 3) == "de"
        )
        ends = words.breaks_at(rank + 1) or words.kind(rank + 2) == NAME
        if rank in taken or not is_whole(words, rank) or value < LEAST_BALANCE or not ends:
            continue
        start = max((r for r in range(rank) if words.value(r) == "."), default=0)
        sentence = words.between(start, rank)
        if (is_kept or is_reached) and not words.clause(rank).has(
            *STATS, "pa", "attack", "defence", "dodge", *WEAPONS
        ):
            pools = [token.kind for token in sentence if token.kind in (*_POOLS, "damage", "loses")]
            yield Figure(
                pools[-1] if pools[-1:] == ["mana"] else "hp" if pools else "", value, rank, True
            )


def owner_of(words: Words, rank: int, fighters: Collection[str]) -> Owner:
    """The name that follows a figure after "à", or else the last one before it."""
    ranks = [r for r in words.ranks(NAME) if words.value(r) in fighters]
    for after in (r for r in ranks if rank < r <= rank + 7):
        in_clause = all(token.kind != MARK for token in words.between(rank + 1, after))
        if in_clause and words.value(after - 1) in ("a", "au", "pour", "sur", "chez"):
            return Owner(words.value(after), True)
    subjects = [r for r in ranks if r < rank and not _is_possessor(words, r)]
    if not subjects:
        return Owner(None, False)
    between = words.between(subjects[-1] + 1, rank)
    said = {token.value for token in between}
    is_plain = not between.has("they", "attack", "blow", NAME) and said.isdisjoint(
        ("lui", "inflige", ".")
    )
    is_struck = (
        between.kind(0) in ("keeps", "loses", "parry", "dodge") and len(subjects) == len(ranks) == 1
    )
    return Owner(
        words.value(subjects[-1]), is_plain or (is_struck and not between.has("you", "me"))
    )


def _is_possessor(words: Words, rank: int) -> bool:
    """ "Le sabre d'Aiko" is about the sabre; "les PV d'Aiko" is about Aiko."""
    return words.value(rank - 1) in ("de", "d", "par") and words.kind(rank - 2) not in (
        *_POOLS,
        "defence",
    )


def may_be_damage(words: Words, rank: int) -> bool:
    is_count = (
        words.value(rank) < 6
        and not is_called_damage(words, rank)
        and (
            words[rank].raw.isalpha()
            or "x" in (words.value(rank - 1), words.value(rank + 1))
            or words.kind(rank + 1) in ("times", "blow")
        )
    )
    is_start = (
        words.value(rank + 1) in (">", "a")
        and is_whole(words, rank + 2)
        and not is_called_damage(words, rank + 2)
    )
    is_start = is_start and words.value(rank + 2) < words.value(rank)  # "de 90 à 85"
    return (
        not is_count
        and not is_start
        and words.kind(rank - 1) not in ("round", "action", "pa", "value", *STATS)
    )


def is_called_damage(words: Words, rank: int) -> bool:
    unit, verb = rank + 1 + (words.value(rank + 1) == "de"), words.kind(words.word_before(rank))
    is_taken = verb == "keeps" and words.breaks_at(rank + 1)  # "il prend 5"
    return words.kind(unit) == "damage" or verb in ("damage", "loses") or is_taken
