"""Cuts years of chat into the stretches that may hold a fight."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from sel_audit.events import GROUP_CHANNELS, Channel, Message

LEAD_IN = 30  # messages kept before the first cue: tables give their sheets there
LONGEST_LULL = 80  # messages without a cue
LONGEST_PAUSE = timedelta(minutes=45)
_CLOCK_BACK = -timedelta(minutes=61)  # as in autumn: that is no pause
EVENING = timedelta(hours=6)
LONGEST_BREAK = timedelta(days=8)  # in a fight that is taken up again
SIDE_CHANNELS = (Channel.GUILD, Channel.CUSTOM)


def scenes(messages: Iterable[Message], cues: Sequence[str] = ()) -> Iterator[list[Message]]:
    """Runs of rolls and cue lines, with the talk around them. A forum thread is one scene."""
    scene: list[Message] = []
    lull: deque[Message] = deque(maxlen=LONGEST_LULL)
    last: Message | None = None
    for message in messages:
        is_cue = message.roll or message.post or (cues and any(c in message.text for c in cues))
        if (
            last is not None
            and not message.post
            and (len(lull) == LONGEST_LULL or _far_apart(last, message))
        ):
            yield _table_talk(scene + list(lull)[:LEAD_IN])
            scene, last = [], None
        if not is_cue:
            lull.append(message)
            continue
        scene += lull if last else _lead_in(lull, message)
        scene.append(message)
        lull.clear()
        last = message
    if scene:
        yield _table_talk(scene + list(lull)[:LEAD_IN])


def is_near(earlier: Message, later: Message, span: timedelta) -> bool:
    return not (earlier.time and later.time) or abs(later.time - earlier.time) < span


def _far_apart(one: Message, other: Message) -> bool:
    if one.time is None or other.time is None:
        return False
    return not _CLOCK_BACK < other.time - one.time < LONGEST_PAUSE


def _lead_in(lull: deque[Message], cue: Message) -> list[Message]:
    return [message for message in list(lull)[-LEAD_IN:] if not _far_apart(message, cue)]


def _table_talk(scene: list[Message]) -> list[Message]:
    """Drops guild and private channels, unless that is where those who roll do their talking."""
    rollers = {message.speaker for message in scene if message.roll}
    spoken = Counter(
        [m.channel for m in scene if not m.roll and (m.speaker in rollers or not rollers)]
    )
    in_group = sum(spoken[channel] for channel in GROUP_CHANNELS)
    aloud = spoken[Channel.SAY] + spoken[Channel.EMOTE]
    dropped = [side for side in SIDE_CHANNELS if spoken[side] <= max(in_group, aloud // 2)]
    return [message for message in scene if message.channel not in dropped]
