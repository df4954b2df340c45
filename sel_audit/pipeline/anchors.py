"""Knows a line or a finding again in another copy, under another clock, or after a new reading.

Ids cannot: they hash the clock, the exact line and the name. Anchors go by the dice around.
Stored decisions hold these marks, so their recipe is part of the storage format.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from hashlib import blake2b
from math import log10

from msgspec.structs import replace

from sel_audit.events import Channel, Finding, Message, Replay, Roll, Ruling
from sel_audit.events.anchor import Anchor, Subject
from sel_audit.parsers.folding import words_of

REACH = 8  # dice on either side
FEWEST_DICE = 3  # below that, a fight's lines stand in for its dice
ZONES = timedelta(hours=14)
_YEAR = timedelta(days=365.25)
_NEAR = 2  # dice

# How unlikely the shared dice must be by chance, in tenths of a power of ten.
_LIKELY, _CERTAIN, _A_LINE = 39, 60, 10
_RARITY_BITS = 6


def what_was_said(message: Message) -> str:
    """Without the realm, the case, the accents and the wording of a roll, which vary by format."""
    return _said(message.speaker, message.text, message.roll)


def _said(speaker: str | None, text: str, roll: Roll | None) -> str:
    said = f"{roll.value} {roll.low} {roll.high}" if roll else " ".join(words_of(text))
    return f"{(speaker or '').partition('-')[0]} {said}"


def mark_of(message: Message) -> int:
    """Its low bits say how rare it is."""
    return _mark(message.speaker, message.text, message.roll)


@lru_cache(8192)  # one decision goes over its evening's lines several times
def _mark(speaker: str | None, text: str, roll: Roll | None) -> int:
    rarity = int(10 * log10(max(roll.high - roll.low + 1, 1))) if roll else _A_LINE
    digest = blake2b(_said(speaker, text, roll).encode(errors="replace"), digest_size=5).digest()
    return int.from_bytes(digest) << _RARITY_BITS | min(rarity, _LIKELY)


def anchors(
    lines: Sequence[Message], kinds: Sequence[Hashable], dice: Sequence[Message], dated: bool
) -> list[Anchor]:
    """One for each line, in the order of play. Those of one kind could be taken for each other."""
    indexes = [die.index for die in dice]
    positions = [bisect_right(indexes, line.index) for line in lines]
    crowd = Counter(zip(kinds, positions, strict=True))
    seen: Counter[Hashable] = Counter()
    found = []
    for line, kind, position in zip(lines, kinds, positions, strict=True):
        said = mark_of(line)
        before = dice[max(position - REACH, 0) : position][::-1]
        after = dice[position : position + REACH]
        near = sum(crowd[kind, position + shift] for shift in range(-_NEAR, _NEAR + 1))
        marks = tuple(map(mark_of, before)), tuple(map(mark_of, after))
        time = line.time if dated else None
        found.append(Anchor(said, seen[kind, position, said], *marks, near == 1, time))
        seen[kind, position, said] += 1
    return found


def subjects(
    findings: Sequence[Finding], messages: Sequence[Message], dated: bool = True
) -> dict[str, Subject]:
    """By the finding's id."""
    kinds = [(finding.rule, finding.actor) for finding in findings]
    placed = anchors([finding.at for finding in findings], kinds, _backbone(messages), dated)
    return {f.id: Subject(f.rule, f.actor, at) for f, at in zip(findings, placed, strict=True)}


def _backbone(messages: Sequence[Message]) -> list[Message]:
    dice = [message for message in messages if message.is_true_roll]
    if len(dice) < FEWEST_DICE:
        return [m for m in messages if m.channel not in (Channel.GAP, Channel.POST_START)]
    return dice


def played_in(known: Mapping[int, Anchor], messages: Sequence[Message], dated: bool) -> set[int]:
    """The keys of those whose dice are this fight's, whatever became of their line."""
    marks = tuple(map(mark_of, _backbone(messages)))
    time = messages[0].time if dated else None
    ranks: dict[int, list[int]] = defaultdict(list)
    for rank, mark in enumerate(marks):
        ranks[mark].append(rank)

    def is_here(anchor: Anchor) -> bool:
        if time and anchor.time and not same_evening(time, anchor.time):
            return False
        cuts = [rank + 1 for mark in anchor.before[:1] for rank in ranks.get(mark, ())]
        cuts += [rank for mark in anchor.after[:1] for rank in ranks.get(mark, ())]
        sides = ((marks[max(cut - REACH, 0) : cut], marks[cut : cut + REACH]) for cut in cuts)
        places = (replace(anchor, before=before[::-1], after=after) for before, after in sides)
        return any(_lie_alike(anchor, place, bool(time and anchor.time)) for place in places)

    return {key for key, anchor in known.items() if is_here(anchor)}


def same_evening(one: datetime, other: datetime) -> bool:
    """Years are only guessed, so they do not count."""
    if abs(one - other) <= ZONES:
        return True
    year = one.year + round((other - one) / _YEAR)
    day = one.day - ((one.month, one.day) == (2, 29))
    return abs(one.replace(year=year, day=day) - other) <= ZONES


def distance(known: Anchor, found: Anchor) -> int | None:
    """0 for the same line at the same place, more for one that has moved, None for another."""
    has_days = bool(known.time and found.time)
    if known.time and found.time and not same_evening(known.time, found.time):
        return None
    other_words = known.said != found.said
    if not other_words and known.rank == found.rank and _lie_alike(known, found, has_days):
        return 0
    if not (known.is_alone and found.is_alone):
        return None
    if _lie_alike(known, found, has_days):
        return 1
    # Two logs may order a line and a die differently, and a new reader may blame the die.
    if any(_lie_alike(known, moved, has_days) for moved in _past_one_die(found)):
        return 1 + other_words
    return None


def _past_one_die(anchor: Anchor) -> Iterator[Anchor]:
    before, after = anchor.before, anchor.after
    yield replace(anchor, before=(*after[:1], *before), after=after[1:])
    yield replace(anchor, before=before[1:], after=(*before[:1], *after))


def _lie_alike(known: Anchor, found: Anchor, has_days: bool) -> bool:
    """One side is enough: a copy may start late, stop early or have missed a die."""
    shared = [*_common(known.before, found.before), *_common(known.after, found.after)]
    rarity = sum(mark % (1 << _RARITY_BITS) for mark in shared)
    is_whole = len(shared) == len(known.before) + len(known.after)
    return rarity >= (_LIKELY if has_days or is_whole else _CERTAIN)


def _common(ours: Sequence[int], theirs: Sequence[int]) -> Iterator[int]:
    for one, other in zip(ours, theirs, strict=False):
        if one != other:
            return
        yield one


class Rulings:
    """Gives each ruling to the finding of its id, or else to the nearest on the same subject."""

    def __init__(self, by_id: Mapping[str, Ruling]) -> None:
        self._by_id = by_id
        self._by_rule: dict[str, list[tuple[str, Subject]]] = defaultdict(list)
        for id_, ruling in by_id.items():
            if ruling.subject:
                self._by_rule[ruling.subject.rule].append((id_, ruling.subject))

    def in_fight(self, fight: Replay, dated: bool = True) -> Iterator[tuple[str, Ruling]]:
        found = subjects(fight.findings, fight.messages, dated)
        return self.matches(found, [state.name for state in fight.fighters])

    def matches(
        self, found: Mapping[str, Subject], fighters: Collection[str]
    ) -> Iterator[tuple[str, Ruling]]:
        """For one fight's findings, by id. The oldest ruling comes first."""
        best = {id_: (-1, id_) for id_ in found if id_ in self._by_id}
        for id_, subject in found.items():
            for ruled, known in self._by_rule.get(subject.rule, ()):
                gap = _gap(known, subject, fighters)
                if gap is not None and (ruled not in best or gap < best[ruled][0]):
                    best[ruled] = gap, id_
        pairs = ((id_, self._by_id[ruled]) for ruled, (_, id_) in best.items())
        return iter(sorted(pairs, key=lambda pair: pair[1].number))


def _gap(known: Subject, found: Subject, fighters: Collection[str]) -> int | None:
    if known.actor == found.actor:
        return distance(known.anchor, found.anchor)
    # A creature may be renamed; but a ruling never passes from one fighter to another.
    is_renamed = known.actor not in fighters and distance(known.anchor, found.anchor) == 0
    return 3 if is_renamed else None
