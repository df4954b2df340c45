"""Cuts a scene into fights, at a table whose referee calls the rounds."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from sel_audit.french.line import Line

_AFTER_THE_LAST_DIE = 3  # lines that still tell its result


def fights_in(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Cut after each "fin du combat", and before a first round that follows a later one."""
    refereed = any(line.by_referee for line in lines)
    ruling = [rank for rank, line in enumerate(lines) if line.by_referee or not refereed]
    calls = {r: call.value or 0 for r in ruling for call in lines[r].says("round") if call.sure}
    called = [rank for rank, number in calls.items() if number]
    start = round = 0
    for rank in ruling:
        if calls.get(rank) == 1 and round > 1:
            dice = [at for at in range(start, rank) if lines[at].message.roll]
            end = min(rank, dice[-1] + _AFTER_THE_LAST_DIE) if dice else rank
            yield lines[start:end]
            start = end
        round = calls.get(rank) or round
        if any(remark.sure for remark in lines[rank].says("end")):
            following = called[(place := bisect_right(called, rank)) : place + 1]
            if not (round and following and calls[following[0]] == round + 1):
                end = _end_of_post(lines, rank)
                yield lines[start:end]
                start, round = end, 0
    yield lines[start:]


def _end_of_post(lines: Sequence[Line], rank: int) -> int:
    post, end = lines[rank].message.post, rank + 1
    while post and end < len(lines) and lines[end].message.post == post:
        end += 1
    return end
