"""Where something lies in the play, whichever log tells of it. Part of the stored format."""

from datetime import datetime

from msgspec import Struct


class Anchor(Struct, frozen=True, array_like=True):
    """A line among the dice, which all players see alike. Words and dice are kept as marks."""

    said: int
    rank: int  # among its like since the last die
    before: tuple[int, ...]  # nearest first; a die comes before itself
    after: tuple[int, ...]
    is_alone: bool  # nothing near it could be taken for it
    time: datetime | None  # in a log that tells its days


class Subject(Struct, frozen=True, array_like=True):
    """What a finding is about."""

    rule: str
    actor: str
    anchor: Anchor
