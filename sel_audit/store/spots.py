"""Finds a corrected line again: in a file that was renamed or has grown, or in another copy.

A line is known by the dice around it (see pipeline/anchors.py). Where those are too few, it is
known by its fingerprint: its speaker and words, with its stamp in the game's own log, and with the
lines before it elsewhere. The recipe is part of the stored format.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from hashlib import blake2b

from msgspec import Struct

from sel_audit.events import Channel, InputError, Message, Phrase, Text
from sel_audit.events.anchor import Anchor
from sel_audit.parsers.source import NEVER_PLAY, Source
from sel_audit.pipeline.anchors import anchors, distance, mark_of, what_was_said
from sel_audit.store.sources import is_dated

LINE = Phrase("line {line} of {name}", "la ligne {line} de {name}")
LINE_OF_POST = Phrase(
    "line {line} of post {post} of {name}", "la ligne {line} du message {post} de {name}"
)
NO_SUCH_LINE = Phrase(
    "No message that could be part of a fight begins at {place}.",
    "Aucun message pouvant faire partie d'un combat ne commence à {place}.",
)
WHICH_POST = Phrase(
    "Several posts of {name} have a line {line}. Say which with --post.",
    "Plusieurs messages de {name} ont une ligne {line}. Précisez lequel avec --post.",
)
CONTEXT = 3
MOST_CUES = 30  # beyond that, searching for each stamp is slower than reading every line
_UNSAID = (Channel.POST_START, Channel.GAP)

Place = tuple[int, int | None]  # a line and its post


class Spot(Struct, frozen=True, array_like=True):
    line: int
    post: int | None
    said_at: datetime | None
    fingerprint: str
    anchor: Anchor | None  # format 1 had none

    @property
    def place(self) -> Place:
        return self.line, self.post


def place_text(source: str, line: int, post: int | None) -> Text:
    return (LINE_OF_POST if post else LINE)(name=source, line=line, post=post)


def find_line(source: Source, line: int, post: int | None) -> Message:
    def among(messages: Iterable[Message]) -> list[Message]:
        said = (m for m in messages if m.channel not in (*NEVER_PLAY, *_UNSAID))
        return [m for m in said if m.line == line and post in (None, m.post)]

    found = among(source.play()) or among(source.messages())  # near a die is quicker, and likelier
    if not found:
        raise InputError(NO_SUCH_LINE(place=place_text(source.name, line, post)))
    if len({message.post for message in found}) > 1:
        raise InputError(WHICH_POST(name=source.name, line=line))
    return found[0]


def spots_of(source: Source, lines: Collection[Message]) -> dict[Place, Spot]:
    marks = set(map(mark_of, lines))
    wanted = {(line.line, line.post, mark_of(line)) for line in lines}
    found = {
        spot.place: spot
        for spot in _survey(source, [line.time for line in lines], lambda m: mark_of(m) in marks)
        if spot.anchor and (*spot.place, spot.anchor.said) in wanted
    }
    for line in lines:
        if (line.line, line.post) not in found:
            raise InputError(NO_SUCH_LINE(place=place_text(source.name, line.line, line.post)))
    return found


def locate(source: Source, known: Collection[Spot]) -> dict[Spot, Spot]:
    """Each of these spots that the source holds, as it has it."""
    if not known:
        return {}
    marks = {spot.anchor.said for spot in known if spot.anchor}
    prints = {spot.fingerprint for spot in known}
    times = [spot.said_at for spot in known]
    alike: dict[object, list[Spot]] = defaultdict(list)
    for spot in _survey(source, times, lambda m: mark_of(m) in marks, prints):
        assert spot.anchor
        alike[spot.anchor.said].append(spot)
        alike[spot.fingerprint].append(spot)
    found = {}
    for spot in known:
        near = _by_the_dice(spot, alike[spot.anchor.said]) if spot.anchor else []
        exact = [other for other in alike[spot.fingerprint] if _may_be(spot, other)]
        here = [other for other in exact if other.place == spot.place]
        if best := here or near or (exact if len(exact) == 1 else []):
            found[spot] = best[0]
    return found


def _by_the_dice(known: Spot, others: Sequence[Spot]) -> list[Spot]:
    """The nearest first."""
    gaps = {o: distance(known.anchor, o.anchor) for o in others if known.anchor and o.anchor}
    return sorted((o for o, gap in gaps.items() if gap is not None), key=lambda o: gaps[o] or 0)


def _may_be(known: Spot, other: Spot) -> bool:
    """The same few lines may come again in another fight, but not after the same die."""
    if known.said_at or not (known.anchor and other.anchor):
        return True
    last = {anchor.before[0] for anchor in (known.anchor, other.anchor) if anchor.before}
    return len(last) < 2


def _survey(
    source: Source,
    times: Iterable[datetime | None],
    wants: Callable[[Message], bool],
    prints: Collection[str] = (),
) -> list[Spot]:
    """In the game's long log, only near a die or at one of `times`."""
    dated = is_dated(source)
    clocks = {time.time() for time in times if time}
    cues = {f"{clock.hour}:{clock:%M:%S}" for clock in clocks}
    messages = source.play(list(cues)) if dated and len(cues) <= MOST_CUES else source.messages()
    recent: deque[Message] = deque(maxlen=CONTEXT)
    dice, lines, fingerprints = [], [], []
    for message in messages:
        if message.channel in NEVER_PLAY:
            continue
        if message.is_true_roll:
            dice.append(message)
        is_wanted = wants(message)
        if is_wanted or not (dated and message.time) or message.time.time() in clocks:
            fingerprint = _fingerprint(dated, message, recent)
            if is_wanted or fingerprint in prints:
                lines.append(message)
                fingerprints.append(fingerprint)
        if message.channel not in _UNSAID:
            recent.append(message)
    placed = anchors(lines, list(map(mark_of, lines)), dice, dated)
    return [
        Spot(line.line, line.post, anchor.time, fingerprint, anchor)
        for line, fingerprint, anchor in zip(lines, fingerprints, placed, strict=True)
    ]


def _fingerprint(dated: bool, message: Message, earlier: Iterable[Message]) -> str:
    if dated and message.time:
        parts = [f"{message.time:%m-%d %H:%M:%S.%f}", what_was_said(message)]
    else:
        parts = [what_was_said(line) for line in (*earlier, message)]
    return blake2b("\n".join(parts).encode(errors="replace"), digest_size=16).hexdigest()
