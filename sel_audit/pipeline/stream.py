"""A source and its fights as one flat stream of events, for `sel-audit events` and the store.

Outside a fight only dice and posts are events: the rest of a log is private talk.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime

from msgspec import Struct

from sel_audit.events import Channel, Fight, Message, RollUse
from sel_audit.parsers.source import Source

_ALWAYS_KEPT = (Channel.ROLL, Channel.POST_START)


class BaseEvent(Struct, frozen=True, gc=False, tag_field="type"):
    line: int
    post: int | None
    actor: str | None
    time: datetime | None
    source: str
    fight: str | None  # a fight's id


class PostEvent(BaseEvent, frozen=True, tag="post"):
    """The start of a forum post. `text` is its subject."""

    text: str


class MessageEvent(BaseEvent, frozen=True, tag="message"):
    """A line of a fight, as it was written."""

    channel: str
    text: str
    unread: bool  # it looks like play and was not understood


class RollEvent(BaseEvent, frozen=True, tag="roll"):
    """A true die. `actor` rolled it; the fields after `high` say what a replay took it for."""

    value: int
    low: int
    high: int
    character: str | None = None
    purpose: str | None = None
    total: int | None = None
    inferred: bool = False
    critical: bool = False
    fumble: bool = False


class ActionEvent(BaseEvent, frozen=True, tag="action"):
    round: int
    action: str
    target: str | None
    cost: int | None
    inferred: bool


class ChangeEvent(BaseEvent, frozen=True, tag="change"):
    """`actor`'s PA, hit points, mana or fatigue went from `before` to `after`."""

    round: int
    resource: str
    before: int | None
    after: int
    cause: str


Event = PostEvent | MessageEvent | RollEvent | ActionEvent | ChangeEvent


def event_stream(source: Source, fights: Iterable[Fight]) -> Iterator[Event]:
    """The events in the order of play: each line, then what the replay did at that line."""
    stream = Stream(source.name)
    for fight in fights:
        stream.add_fight(fight)
    for message in source.rolls():
        stream.add_message(message)
    return iter(stream)


class Stream:
    """Takes a source's messages and fights in any order, and gives its events in order."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._written: dict[int, Event] = {}
        self._played: dict[int, list[Event]] = {}

    def add_message(self, message: Message) -> None:
        if message.channel in _ALWAYS_KEPT and message.index not in self._written:
            self._written[message.index] = _written(message, self._source)

    def add_fight(self, fight: Fight) -> None:
        uses, unread = fight.roll_uses, {message.index for message in fight.unread}
        for message in fight.messages:
            index, known = message.index, self._written.get(message.index)
            # Two fights may share a line; a die belongs to the one that used it.
            if known is None or known.fight is None or index in uses:
                self._written[index] = _written(
                    message, self._source, fight.id, uses.get(index), index in unread
                )
        for index, event in _played(fight, self._source):
            self._played.setdefault(index, []).append(event)

    def __iter__(self) -> Iterator[Event]:
        for index in sorted(self._written.keys() | self._played.keys()):
            if index in self._written:
                yield self._written[index]
            yield from self._played.get(index, ())


def _written(
    message: Message,
    source: str,
    fight: str | None = None,
    use: RollUse | None = None,
    unread: bool = False,
) -> Event:
    head = _head(message, message.speaker, source, fight)
    if message.channel is Channel.POST_START:
        return PostEvent(*head, message.text)
    if not message.is_true_roll or message.roll is None:
        return MessageEvent(*head, message.channel.value, message.text, unread)
    die = message.roll.value, message.roll.low, message.roll.high
    if use is None:
        return RollEvent(*head, *die)
    return RollEvent(
        *head, *die, use.actor, use.purpose, use.total, use.inferred, use.critical, use.fumble
    )


def _played(fight: Fight, source: str) -> Iterator[tuple[int, Event]]:
    for step in fight.steps:
        at = step.at
        if step.action:
            head = _head(at, step.actor, source, fight.id)
            yield (
                at.index,
                ActionEvent(*head, step.round, step.action, step.target, step.cost, step.inferred),
            )
        for change in step.changes:
            head = _head(at, change.fighter, source, fight.id)
            amounts = change.resource, change.before, change.after
            yield at.index, ChangeEvent(*head, step.round, *amounts, change.cause)


def _head(
    at: Message, actor: str | None, source: str, fight: str | None
) -> tuple[int, int | None, str | None, datetime | None, str, str | None]:
    return at.line, at.post, actor, at.time, source, fight
