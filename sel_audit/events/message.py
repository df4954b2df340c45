"""What was written: one line of a log or of a post, whatever the file's format."""

from datetime import datetime
from enum import StrEnum
from typing import ClassVar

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
    GAP = "gap"  # hidden chat, a dropped post or an ignored die: no speaker and no text


GROUP_CHANNELS = (Channel.PARTY, Channel.RAID, Channel.WARNING, Channel.INSTANCE)


class Roll(Struct, frozen=True, gc=False):
    value: int
    low: int
    high: int
    guessed: bool = False  # the file does not settle the die's size, or which namesake rolled it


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


class TableAnswer(Struct, frozen=True):
    """An answer that holds for a whole campaign: an option's value, or a word of a kind."""

    section: str  # options or words
    key: str
    value: bool | int | str


class Correction(Struct, frozen=True):
    """A referee's word on one line.

    `void` and `text` apply before it is read. The others apply to its acts; `acts` and `adds` are
    written as in a transcript. A `setting` holds in every log, and its line only says where it
    was asked.
    """

    END: ClassVar[str] = "end"

    line: int
    post: int | None = None
    void: bool = False
    text: str | None = None
    actor: str | None = None  # whose `pool` or `hp`, if not the speaker's
    pool: int | None = None
    by: str | None = None
    reason: str | None = None
    hp: int | None = None
    acts: str | None = None  # in the place of the line's own
    adds: str | None = None  # after the line's own
    setting: TableAnswer | None = None
    reader: str | None = None  # the assistant who read `acts`, if it was not the referee
    #: For a row before the fight, its place; for one after it, END. `line` then names the fight.
    outside: str | None = None
    number: int = 0  # once it is stored

    @property
    def rewords(self) -> bool:
        return self.void or self.text is not None
