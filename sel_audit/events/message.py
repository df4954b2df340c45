"""What was written: one line of a log or of a post, whatever the file's format."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct


class Channel(StrEnum):
    ROLL = "roll"  # the game's or the forum's own dice
    PARTY = "party"
    RAID = "raid"
    WARNING = "warning"
    INSTANCE = "instance"
    SAY = "say"
    YELL = "yell"
    EMOTE = "emote"
    CHAT = "chat"  # speech pasted without its channel
    GUILD = "guild"
    CUSTOM = "custom"  # a numbered channel that players made
    PUBLIC = "public"  # trade, general and the game's other numbered channels
    WHISPER = "whisper"
    SYSTEM = "system"
    POST_START = "post_start"  # one for each forum post; its text is the subject
    POST = "post"  # a line of the author's own text, spoilers included
    QUOTE = "quote"
    SIGNATURE = "signature"  # signature and profile
    EDIT = "edit"  # an edit notice, timed at the edit
    POOL = "pool"  # a correction: the speaker's PA are the number in `text`


GROUP_CHANNELS = (Channel.PARTY, Channel.RAID, Channel.WARNING, Channel.INSTANCE)


class Roll(Struct, frozen=True, gc=False):
    value: int
    low: int
    high: int


class Message(Struct, frozen=True, gc=False):
    """`index` is unique in its source and follows the order of play.

    `line` counts from 1 in the file; in HTML and JSON, from 1 within `post`.
    `roll` is also set on speech and emotes that only look like a roll: see `is_true_roll`.
    """

    index: int
    line: int
    channel: Channel
    speaker: str | None
    text: str
    time: datetime | None = None
    roll: Roll | None = None
    post: int | None = None

    @property
    def is_true_roll(self) -> bool:
        return self.channel is Channel.ROLL


class Correction(Struct, frozen=True):
    """A referee's word on one line: void it, read it as `text`, or set `actor`'s PA after it."""

    line: int
    post: int | None = None
    void: bool = False
    text: str | None = None
    actor: str | None = None
    pool: int | None = None
    by: str | None = None
    reason: str | None = None
