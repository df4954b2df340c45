"""A source and its fights as one flat stream of events, for `sel-audit events` and the store.

Outside a fight only dice and posts are events: the rest of a log is private talk.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime

from msgspec import Struct

from sel_audit.events import Channel, Fight, Message, RollUse
from sel_audit.parsers.source import Source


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
    written: dict[int, Event] = {}
    played: dict[int, list[Event]] = {}
    for fight in fights:
        uses, unread = fight.roll_uses, {message.index for message in fight.unread}
        for message in fight.messages:
            index = message.index
            # Two fights may share a line; a die belongs to the one that used it.
            if index not in written or index in uses:
                written[index] = _written(
                    message, source.name, fight.id, uses.get(index), index in unread
                )
        for index, event in _played(fight, source.name):
            played.setdefault(index, []).append(event)
    for message in source.play():
        if stands_alone(message) and message.index not in written:
            written[message.index] = _written(message, source.name)
    for index in sorted(written.keys() | played.keys()):
        if index in written:
            yield written[index]
        yield from played.get(index, ())


def stands_alone(message: Message) -> bool:
    """Whether a message is an event even outside a fight."""
    return message.channel is Channel.ROLL or message.channel is Channel.POST_START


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
