"""The last fight of a long log, from its end alone."""

from collections import deque
from collections.abc import Callable, Iterator
from datetime import timedelta

from msgspec.structs import replace

from sel_audit.events import Fight
from sel_audit.parsers.source import Source
from sel_audit.replay.game import Game
from sel_audit.replay.scenes import LONGEST_BREAK

#: How long what is played may weigh on a later fight: a break, then that evening's sheets.
_MEMORY = LONGEST_BREAK + timedelta(days=1)


def last_fight(
    source: Source, game: Game, fights_of: Callable[[Source], Iterator[Fight]]
) -> Fight | None:
    """As the whole log would give it, but for its number. None if that cannot be promised."""
    if source.shortcut is None or game.lookout is None:
        return None
    for ending in source.shortcut.endings():
        start = next(filter(None, (message.time for message in ending.messages())), None)
        for fight in deque(fights_of(ending), 1):
            if ending.refusals:
                return None
            if not (start and fight.started_at) or fight.started_at - start < _MEMORY:
                continue
            # Ids tell twins apart by their rank, which only the whole log gives.
            dice = [message for message in fight.messages if message.is_true_roll and message.time]
            if not dice or source.shortcut.is_repeated([dice[0], dice[-1]]):
                return None
            source.warnings += ending.warnings
            return replace(fight, number=0)
    return None
