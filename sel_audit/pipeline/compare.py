"""Two players' logs of one evening: the dice and declarations on which they differ.

Lines are paired by what they say, never by the clock, which drifts. A line that only one log has
is a discrepancy only if the other player was in a position to hear it. Two saves of a
thread are held to more: each shows the whole of every post that it has.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import pairwise
from statistics import median

from rapidfuzz import fuzz

from sel_audit.events import GROUP_CHANNELS, Channel, Fight, Message
from sel_audit.parsers.folding import fold, words_of
from sel_audit.parsers.source import NEVER_PLAY
from sel_audit.pipeline.alignment import Pair, align

NEARBY = frozenset({Channel.SAY, Channel.EMOTE, Channel.YELL})  # heard a few yards around only
LAG = 3  # shared lines by which the network may move a line
WITNESSES = 25  # shared lines around a lone one that show what both players could hear
ABSENCE = 6  # table lines missed in a row, from several speakers, by a player who was away
SAME_MOMENT = timedelta(seconds=5)
SIMILAR = 60  # percent of text in common between a line and its edited twin
FEWEST_SHARED = 3
_COMING_OR_GOING = re.compile(
    r"deconnect|hors ligne|(?:quitt|rejoi)\w+ (?:le|un) (?:groupe|raid)|offline|disconnect"
    r"|(?:leave|left|join\w*) (?:the|a) (?:party|group|raid)"
)


@dataclass(frozen=True)
class Difference:
    """A line as each log has it; None in the log that lacks it."""

    first: Message | None
    second: Message | None

    @property
    def kind(self) -> str:
        return "added" if not self.first else "dropped" if not self.second else "changed"

    @property
    def message(self) -> Message:
        message = self.first or self.second
        assert message is not None
        return message


@dataclass
class Comparison:
    shared: list[tuple[Message, Message]]
    drift: timedelta | None  # the second log's clock, less the first's
    discrepancies: list[Difference] = field(default_factory=list)
    unheard: list[Difference] = field(default_factory=list)  # play that the other may have missed
    of_threads: bool = False


class Log:
    """One side: what others may have heard too, and which of it is play."""

    def __init__(self, messages: Iterable[Message], fights: Iterable[Fight]) -> None:
        self.lines: list[Message] = []
        self._comings: list[int] = []  # how many lines came before each arrival or departure
        for message in messages:
            if message.speaker and message.channel not in NEVER_PLAY:
                self.lines.append(message)
            elif message.channel is Channel.SYSTEM and _COMING_OR_GOING.search(fold(message.text)):
                self._comings.append(len(self.lines))
        self.names = [fold(line.speaker or "").partition("-")[0] for line in self.lines]
        self.said = [line.roll or tuple(words_of(line.text)) or (line.text,) for line in self.lines]
        self._declared = {message.index for fight in fights for message in _declarations(fight)}

    def is_play(self, rank: int) -> bool:
        return self.lines[rank].is_true_roll or self.lines[rank].index in self._declared

    @property
    def is_thread(self) -> bool:
        return bool(self.lines and self.lines[0].post)

    @property
    def has_play(self) -> bool:
        return any(map(self.is_play, range(len(self.lines))))

    def came_or_went(self, between: range) -> bool:
        after = bisect_left(self._comings, between.start)
        return after < len(self._comings) and self._comings[after] <= between.stop


def compare_logs(first: Log, second: Log, *, forgeries_show: bool) -> Comparison | None:
    """None if the two logs are not of the same evening."""
    _share_names(first, second)
    numbers: dict[Hashable, int] = {}
    # Posts repeat each other's words. An edit keeps a post's minute, and so does a time zone.
    stamped = all(line.post and line.time for log in (first, second) for line in log.lines)

    def number(name: str, said: Hashable, line: Message) -> int:
        minute = line.time.minute if stamped and line.time else None
        key = name, said, forgeries_show and line.is_true_roll, minute
        return numbers.setdefault(key, len(numbers))

    keys = [
        [
            number(name, said, line)
            for name, said, line in zip(log.names, log.said, log.lines, strict=True)
        ]
        for log in (first, second)
    ]
    pairs = _in_step(first, second, align(*keys))
    if len(pairs) < FEWEST_SHARED:
        return None if first.has_play or second.has_play else Comparison([], None)
    result = _Comparer((first, second), keys, pairs).run()
    # The same players say the same things every evening; their dice are what tells two apart.
    same_dice = sum(line.is_true_roll for line, _ in result.shared)
    other_dice = sum(d.kind == "changed" and bool(d.message.roll) for d in result.discrepancies)
    return result if other_dice <= max(2 * same_dice, 1) else None


def _declarations(fight: Fight) -> Iterator[Message]:
    yield from fight.unread
    for step in fight.steps:
        yield step.at
        yield from (use.message for use in step.rolls)
    for finding in fight.findings:
        yield from (finding.at, *finding.evidence)


def _share_names(first: Log, second: Log) -> None:
    """An add-on may give roleplay names where the game gives characters': the words tell which."""
    only_first = set(first.names) - set(second.names)
    only_second = set(second.names) - set(first.names)
    spoken = Counter(first.names), Counter(second.names)
    authors = dict(zip(first.said, first.names, strict=True))
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for name, said in set(zip(second.names, second.said, strict=True)):
        if said in authors and authors[said] != name:
            votes[name][authors[said]] += 1
    for name, candidates in sorted(votes.items()):
        count, other = max((count, other) for other, count in candidates.items())
        most_of_it = count >= max(2, min(spoken[0][other], spoken[1][name]) / 2)
        if most_of_it and (name in only_second or other in only_first):
            for log in (first, second):
                log.names = [other if known == name else known for known in log.names]


def _gap_between(one: Message, other: Message) -> timedelta | None:
    """By the time of day: a paste has no date, and a log no year."""
    if one.time is None or other.time is None:
        return None
    half_day = timedelta(hours=12)
    return (other.time - one.time + half_day) % (2 * half_day) - half_day


def _drift(first: Log, second: Log, pairs: Sequence[Pair]) -> timedelta | None:
    gaps = (_gap_between(first.lines[one], second.lines[other]) for one, other in pairs)
    seconds = [gap.total_seconds() for gap in gaps if gap is not None]
    return timedelta(seconds=median(seconds)) if seconds else None


def _in_step(first: Log, second: Log, pairs: list[Pair]) -> list[Pair]:
    """Drops chance matches, such as one "ok" with another's: a true one has a neighbour in step."""
    kept: set[Pair] = set()
    for one, other in pairwise(pairs):
        gaps = [_gap_between(first.lines[a], second.lines[b]) for a, b in (one, other)]
        if gaps[0] is not None and gaps[1] is not None:
            close = abs(gaps[0] - gaps[1]) <= timedelta(minutes=1)
        else:
            close = min(other[0] - one[0], other[1] - one[1]) <= LAG
        kept.update((one, other) if close else ())
    return sorted(kept)


class _Comparer:
    """Gap `n` is what each log holds just before the `n`th shared line."""

    def __init__(self, logs: tuple[Log, Log], keys: list[list[int]], pairs: list[Pair]) -> None:
        self.logs = logs
        self.keys = keys
        self.pairs = pairs
        ends = [(-1, -1), *pairs, (len(logs[0].lines), len(logs[1].lines))]
        self.spans = [
            [range(start[side] + 1, end[side]) for side in (0, 1)] for start, end in pairwise(ends)
        ]
        self.lone = [[list(span) for span in gap] for gap in self.spans]
        threads = logs[0].is_thread and logs[1].is_thread
        for side in () if threads else (0, 1):  # past the shared stretch, an edit lies close by
            del self.lone[0][side][:-ABSENCE], self.lone[-1][side][ABSENCE:]
        shared = [(logs[0].lines[one], logs[1].lines[other]) for one, other in pairs]
        self.result = Comparison(shared, _drift(*logs, pairs), of_threads=threads)
        self.posts = [{pair[side].post for pair in shared} for side in (0, 1)]

    def run(self) -> Comparison:
        for gap in range(len(self.lone)):
            self._forget_moved(gap)
        for gap in range(len(self.lone)):
            self._pair_changed(gap)
            for side in (0, 1):
                self._sort_lone(gap, side)
        return self.result

    def _forget_moved(self, gap: int) -> None:
        """Two lines typed at once may reach two players in either order."""
        around = self.lone[max(gap - LAG, 0) : gap + LAG + 1]
        if not self.lone[gap][0] or any(len(near[1]) > WITNESSES * 4 for near in around):
            return
        twins = {self.keys[1][rank]: (near[1], rank) for near in around for rank in near[1]}
        for rank in list(self.lone[gap][0]):
            if twin := twins.pop(self.keys[0][rank], None):
                self.lone[gap][0].remove(rank)
                twin[0].remove(twin[1])

    def _pair_changed(self, gap: int) -> None:
        ours, theirs = self.lone[gap]
        if min(len(ours), len(theirs)) > WITNESSES:
            return  # two different evenings lie here
        for rank in list(ours):
            twin = next((other for other in theirs if self._is_edit(rank, other, gap)), None)
            if twin is None:
                continue
            ours.remove(rank)
            theirs.remove(twin)
            if self.logs[0].is_play(rank) or self.logs[1].is_play(twin):
                lines = self.logs[0].lines[rank], self.logs[1].lines[twin]
                self.result.discrepancies.append(Difference(*lines))

    def _is_edit(self, rank: int, twin: int, gap: int) -> bool:
        first, second = self.logs
        one, other = first.lines[rank], second.lines[twin]
        if first.names[rank] != second.names[twin] or bool(one.roll) != bool(other.roll):
            return False
        if not one.roll and not _same_channel(one, other):
            return False
        apart = _gap_between(one, other)
        usual = _gap_between(*self.result.shared[max(gap - 1, 0)])
        if apart is not None and usual is not None:
            by_the_minute = not (one.time and one.time.second and other.time and other.time.second)
            if abs(apart - usual) <= SAME_MOMENT:
                return True
            if not by_the_minute or abs(apart - usual) > timedelta(minutes=1):
                return False
        alone = all(len(span) == 1 for span in self.spans[gap])
        return bool(one.roll) or alone or fuzz.ratio(one.text, other.text) >= SIMILAR

    def _sort_lone(self, gap: int, side: int) -> None:
        log = self.logs[side]
        play = [rank for rank in self.lone[gap][side] if log.is_play(rank)]
        if not play:
            return
        threads = self.result.of_threads
        away = self._lacks_pages(gap, side) if threads else self._was_away(gap, side)
        for rank in play:
            line = log.lines[rank]
            difference = Difference(None, line) if side else Difference(line, None)
            if threads:
                heard = line.post in self.posts[side] or not away
            else:
                heard = not away and self._could_hear(gap, side, rank)
            (self.result.discrepancies if heard else self.result.unheard).append(difference)

    def _lacks_pages(self, gap: int, side: int) -> bool:
        """Whether the other save was made before these posts, or leaves out their page."""
        ours, theirs = (
            [
                line
                for rank in self.spans[gap][n]
                if (line := self.logs[n].lines[rank]).post not in self.posts[n]
            ]
            for n in (side, 1 - side)
        )
        if gap == 0 or len({line.post for line in ours}) >= ABSENCE:
            return True
        if gap < len(self.pairs):
            return False
        if not (ours and theirs and ours[-1].time and theirs[-1].time):
            return True
        later = theirs[-1].time - ours[-1].time
        drift = self.result.drift or timedelta()
        return later <= (-drift if side else drift)

    def _was_away(self, gap: int, side: int) -> bool:
        """Whether the other player had not come yet, had left, or was cut off."""
        if gap in (0, len(self.pairs)):
            return True
        log = self.logs[side]
        missed = [
            log.names[rank]
            for rank in self.lone[gap][side]
            if log.lines[rank].channel in (Channel.ROLL, Channel.CHAT, *GROUP_CHANNELS)
        ]
        if len(missed) >= ABSENCE and len(set(missed)) > 1:
            return True
        return any(map(Log.came_or_went, self.logs, self.spans[gap]))

    def _could_hear(self, gap: int, side: int, rank: int) -> bool:
        """Whether both logs have lines like this one close by."""
        log = self.logs[side]
        line = log.lines[rank]
        for pair in self.pairs[max(gap - WITNESSES, 0) : gap + WITNESSES]:
            channels = {self.logs[n].lines[pair[n]].channel for n in (0, 1)}
            if line.is_true_roll:
                alike = log.names[pair[side]] == log.names[rank]
            else:
                alike = log.lines[pair[side]].channel is line.channel
            if alike and not channels & NEARBY:
                return True
        return False


def _same_channel(one: Message, other: Message) -> bool:
    channels = {one.channel, other.channel}
    return len(channels) == 1 or Channel.CHAT in channels or channels <= set(GROUP_CHANNELS)
