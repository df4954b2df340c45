"""Tells a fight's dice from loot rolls and tavern games, so that little of a long log is read.

A wrong yes costs only time, and a wrong no could cost a finding: every rule here leans to yes.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import timedelta
from operator import attrgetter
from typing import NamedTuple

from sel_audit.events import Message

#: Whether a fight may start with this roll, given its roller's last few messages, latest last.
RollTest = Callable[[Message, Sequence[Message]], bool]


class _Reach(NamedTuple):
    """In lines or in time, since a city's adverts can put many lines between two rolls."""

    lines: int
    time: timedelta

    def joins(self, one: Message, other: Message) -> bool:
        if abs(one.line - other.line) <= self.lines:
            return True
        return bool(one.time and other.time and abs(one.time - other.time) <= self.time)


_MEMORY = 6  # messages shown to the test
_TWICE = _Reach(8, timedelta(seconds=30))  # whoever rolls that often may fight without a word
_THRICE = _Reach(60, timedelta(minutes=5))
_ENGAGED = _Reach(150, timedelta(minutes=10))  # from an earnest roll to its roller's other ones
_VOLLEY = _Reach(20, timedelta(minutes=1))  # between rolls that are kept or left together
_LULL = 200  # lines


def fight_lines(glance: Iterable[Message], may_open: RollTest) -> list[range]:
    """The stretches of a log, in order, outside which no roll belongs to a fight."""
    rolls, earnest = _sorted_out(glance, may_open)
    engaged = [
        volley
        for volley in _volleys(rolls)
        if any(_is_engaged(roll, earnest.get(roll.speaker)) for roll in volley)
    ]
    stretches: list[range] = []
    for rank, volley in enumerate(engaged):
        if not _is_a_lone_die(volley, engaged[max(rank - 1, 0) : rank + 2]):
            start = volley[0].line
            if stretches and start - stretches[-1].stop < _LULL:
                start = stretches.pop().start
            stretches.append(range(start, volley[-1].line + 1))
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
    glance: Iterable[Message], may_open: RollTest
) -> tuple[list[Message], dict[str | None, list[Message]]]:
    """All the rolls; and by roller, those that may be a fight's."""
    rolls = []
    rolled: dict[str | None, list[Message]] = defaultdict(list)
    earnest: dict[str | None, list[Message]] = defaultdict(list)
    before: deque[Message] = deque(maxlen=_MEMORY)
    for message in glance:
        if message.roll:
            theirs = rolled[message.speaker]
            if _keeps_rolling(message, theirs) or may_open(message, _just_before(message, before)):
                earnest[message.speaker].append(message)
            theirs.append(message)
            rolls.append(message)
        before.append(message)
    return rolls, earnest


def _keeps_rolling(roll: Message, earlier: Sequence[Message]) -> bool:
    if len(earlier) > 1 and _THRICE.joins(earlier[-2], roll):
        return True
    return bool(earlier) and _TWICE.joins(earlier[-1], roll)


def _just_before(roll: Message, before: Iterable[Message]) -> list[Message]:
    return [m for m in before if m.speaker == roll.speaker and _THRICE.joins(m, roll)]


def _volleys(rolls: Iterable[Message]) -> Iterator[list[Message]]:
    volley: list[Message] = []
    for roll in rolls:
        if volley and not _VOLLEY.joins(volley[-1], roll):
            yield volley
            volley = []
        volley.append(roll)
    if volley:
        yield volley


def _is_a_lone_die(volley: list[Message], around: Iterable[list[Message]]) -> bool:
    """One die, with no other near it, makes no fight."""
    others = (roll for near in around if near is not volley for roll in near)
    return len(volley) == 1 and not any(_ENGAGED.joins(volley[0], roll) for roll in others)


def _is_engaged(roll: Message, earnest: Sequence[Message] | None) -> bool:
    if not earnest:
        return False
    rank = bisect_left(earnest, roll.line, key=attrgetter("line"))
    return any(_ENGAGED.joins(roll, other) for other in earnest[max(rank - 1, 0) : rank + 1])
