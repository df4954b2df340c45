"""Tells a fight's dice from loot rolls and tavern games, so that little of a long log is read."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import timedelta
from operator import attrgetter

from sel_audit.events import Message

#: Whether a roll may be part of a fight, given the messages before it. One yes a fighter will do
#: for many lines around, and a wrong yes costs only time.
RollTest = Callable[[Message, Sequence[Message]], bool]

_MEMORY = 16  # messages shown to the test
_RECENT = 60  # lines
_ENGAGED = 150  # lines from an earnest roll in which its roller's other rolls count too
_ENGAGED_FOR = timedelta(minutes=10)
_FRINGE = 20  # lines before and after, for those who roll without a word
_LULL = 200  # lines


def fight_lines(glance: Iterable[Message], is_earnest: RollTest) -> list[range]:
    """The stretches of a log, in order, outside which no roll belongs to a fight."""
    rolls, earnest = _sorted_out(glance, is_earnest)
    stretches: list[range] = []
    for roll in rolls:
        if _is_engaged(roll, earnest.get(roll.speaker, ())):
            start = max(roll.line - _FRINGE, rolls[0].line)  # within the log
            if stretches and start - stretches[-1].stop < _LULL:
                start = stretches.pop().start
            stretches.append(range(start, roll.line + _FRINGE + 1))
    return stretches


def without_strays(messages: Iterable[Message], stretches: Sequence[range]) -> Iterator[Message]:
    """Leaves out the rolls outside the stretches, each of which would make a scene go on."""
    starts = [stretch.start for stretch in stretches]
    for message in messages:
        if message.roll:
            rank = bisect_right(starts, message.line)
            if not rank or message.line not in stretches[rank - 1]:
                continue
        yield message


def _sorted_out(
    glance: Iterable[Message], is_earnest: RollTest
) -> tuple[list[Message], dict[str | None, list[Message]]]:
    """All the rolls; and by roller, enough of those that pass the test."""
    rolls = []
    earnest: dict[str | None, list[Message]] = defaultdict(list)
    before: deque[Message] = deque(maxlen=_MEMORY)
    for message in glance:
        if message.roll:
            rolls.append(message)
            known, since = earnest[message.speaker], message.line - _RECENT
            is_settled = known and known[-1].line > since
            if not is_settled and is_earnest(message, [m for m in before if m.line > since]):
                known.append(message)
        before.append(message)
    return rolls, earnest


def _is_engaged(roll: Message, earnest: Sequence[Message]) -> bool:
    rank = bisect_left(earnest, roll.line, key=attrgetter("line"))
    return any(_are_near(roll, other) for other in earnest[max(rank - 1, 0) : rank + 1])


def _are_near(one: Message, other: Message) -> bool:
    if abs(one.line - other.line) <= _ENGAGED:
        return True
    return bool(one.time and other.time and abs(one.time - other.time) <= _ENGAGED_FOR)
