"""Finds the players who share a name at one table, and so must keep their realm."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from sel_audit.events import GROUP_CHANNELS, Channel, Phrase, Text
from sel_audit.parsers.chat.line import Line, realm_of
from sel_audit.parsers.source import warn

SAME_NAME = Phrase(
    "Several players are called {name} (line {line}). The game writes no realm on a roll, "
    "so their rolls cannot be told apart.",
    "Plusieurs joueurs s'appellent {name} (ligne {line}). Le jeu n'écrit pas le royaume sur un "
    "jet : leurs jets ne peuvent pas être distingués.",
)

_TABLE = frozenset({*GROUP_CHANNELS, Channel.SAY, Channel.YELL, Channel.EMOTE, Channel.CHAT})
_SAME_SITTING = 300  # lines
_WITHIN_EARSHOT = 40  # lines between a namesake's words and a die that may be theirs


def namesakes(
    lines: list[Line], short: Mapping[str | None, str | None], warnings: list[Text]
) -> set[int]:
    """The `id` of each line whose speaker keeps their realm."""
    spellings = defaultdict(list)
    for speaker, name in short.items():
        if name != speaker:
            spellings[name].append(speaker)
    shared = {speaker for same in spellings.values() if len(same) > 1 for speaker in same}
    if not shared:
        return set()
    spoken = defaultdict(list)
    for line in lines:
        if line.speaker in shared and line.channel in _TABLE:
            spoken[short[line.speaker]].append(line)
    rolls = defaultdict(list)
    for line in sorted(lines, key=lambda line: line.number):
        if line.channel is Channel.ROLL:
            rolls[line.speaker].append(line)
    kept: set[int] = set()
    for name, theirs in spoken.items():
        for sitting in _sittings(sorted(theirs, key=lambda line: line.number)):
            owner = _owner(sitting)
            others = [line for line in sitting if line.speaker != owner]
            kept.update(map(id, others))
            if _doubt_rolls(rolls[name], others) or (owner is None and rolls[name]):
                warn(warnings, SAME_NAME(name=name, line=others[0].number))
    return kept


def _doubt_rolls(rolls: list[Line], others: list[Line]) -> bool:
    """Marks the dice that may be a namesake's, and tells whether there are any."""
    found = False
    for other in others:
        start, end = (
            bisect_left(rolls, other.number + reach, key=lambda line: line.number)
            for reach in (-_WITHIN_EARSHOT, _WITHIN_EARSHOT)
        )
        for line in rolls[start:end]:
            line.roll, found = line.roll and replace(line.roll, guessed=True), True
    return found


def _sittings(lines: list[Line]) -> Iterator[list[Line]]:
    start = 0
    for rank in range(1, len(lines) + 1):
        if rank == len(lines) or lines[rank].number - lines[rank - 1].number > _SAME_SITTING:
            yield lines[start:rank]
            start = rank


def _owner(sitting: list[Line]) -> str | None:
    """Who goes by the bare name, as the rolls do: a passer-by does not take it from a member."""
    members = [line for line in sitting if line.channel in GROUP_CHANNELS] or sitting
    realms = {realm_of(line.speaker or "") for line in members}
    return members[0].speaker if len(realms) == 1 else None
