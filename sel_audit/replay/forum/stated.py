"""Sheet values as people type them: "Vit 14, Adr : 11", "210 PV", "12 en force"."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.replay.forum.words import Words, is_whole

_LINKS = (":", "=", "(", "de", "d", "en", "a", "est", "la", "sa", "ma")


class Stated(NamedTuple):
    kind: str
    value: int
    rank: int  # of the number


def stated_values(words: Words, kinds: Collection[str], signed: bool = False) -> Iterator[Stated]:
    """Pairs each label with its number, left to right, so that none is used twice.

    A number after a plus sign is a change, not a value: it is given only if `signed`.
    """
    used = -1
    for rank in words.ranks(*kinds):
        before, after = _number_from(words, rank, -1), _number_from(words, rank, 1)
        labelled = words.value(rank + 1) in (":", "=") and after is not None
        if before is not None and before > used and not labelled:
            number = before
        elif after is not None:
            number = after
        else:
            continue
        used = number + 2 if _is_out_of(words, number + 1) else number
        if signed or words.value(number - 1) != "+":
            yield Stated(words.kind(rank), words.value(number), number)


def _number_from(words: Words, label: int, step: int) -> int | None:
    rank = label + step
    for _ in range(4):
        if is_whole(words, rank):
            return rank - 2 if step < 0 and _is_out_of(words, rank - 1) else rank
        is_link = words.value(rank) in _LINKS or words.kind(rank) in ("left", "loses")
        is_link = is_link or (
            step > 0 and words.kind(rank) == NAME and words.value(rank + 1) in _LINKS
        )
        is_sign = words.value(rank) in ("-", "+") and words.value(rank - 1) == ":"
        if not (is_link or is_sign) or (step < 0 and words.kind(rank) == MARK):
            return None
        rank += step
    return None


def _is_out_of(words: Words, rank: int) -> bool:
    """Whether this is the middle of "120/150" or "120 sur 150"."""
    numbers = words.kind(rank - 1) == words.kind(rank + 1) == NUMBER
    return numbers and words.value(rank) in ("/", "sur")
