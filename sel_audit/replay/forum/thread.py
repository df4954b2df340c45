"""One scene as posts, and who referees it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from sel_audit.campaign import Settings
from sel_audit.events import (
    Channel,
    Message,
)
from sel_audit.french.cast import Cast
from sel_audit.french.lexicon import Lexicon
from sel_audit.parsers.folding import fold
from sel_audit.parsers.source import NEVER_PLAY
from sel_audit.replay.forum.prose import Post, Reader

_REFEREE_ACCOUNT = re.compile(r"(?:l[ea'] ?)?(?:mj|gm|arbitre|maitre(?:sse)? d[ue] jeu)\b")


class Thread:
    def __init__(self, messages: Sequence[Message], settings: Settings, lexicon: Lexicon) -> None:
        self.messages = tuple(messages)
        self.settings = settings
        self.cast = Cast(settings.campaign, messages)
        self.reader = Reader(lexicon, self.cast.names)
        self.posts = self.reader.posts(messages)

    def add_creatures(self, names: Iterable[str]) -> None:
        """Characters that only the referee's text names. The posts are read again with them."""
        if new := list(dict.fromkeys(names)):
            for name in new:
                self.cast.add_creature(name, self.cast.referee or "")
            self.posts = self.reader.posts(self.messages)

    def find_referees(self, rules: Callable[[Post], bool]) -> None:
        """Failing the campaign file, whoever most often `rules`, first among those called so."""
        named = {fold(name) for name in self.settings.campaign.referees}
        if any(fold(referee) in named for referee in self.cast.referees):
            return
        rulings = Counter(post.author for post in self.posts if rules(post))
        accounts = {name for name in rulings if _REFEREE_ACCOUNT.match(fold(name))}
        called = [name for name in rulings if name in self.cast.referees | accounts]
        if likeliest := max(called or rulings, key=rulings.__getitem__, default=None):
            self.cast.referees = {likeliest, *accounts}

    def by_referee(self, post: Post) -> bool:
        return post.author in self.cast.referees

    @property
    def title(self) -> Message | None:
        return next((m for m in self.messages if m.channel is Channel.POST_START), None)


def with_signatures(messages: Iterable[Message]) -> Iterator[Message]:
    """For drafting sheets: signatures are read as their authors' asides, and quotes dropped."""
    writers = set()  # the dice robot has a profile too, but writes nothing
    for message in messages:
        if message.channel is Channel.POST:
            writers.add(message.speaker)
        if message.channel is Channel.SIGNATURE and message.speaker in writers:
            yield replace(message, channel=Channel.CHAT)
        elif message.channel not in NEVER_PLAY:
            yield message
