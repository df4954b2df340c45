"""Reads a thread post by post."""

from collections.abc import Iterator

from sel_audit.campaign import Settings
from sel_audit.events import DIE, UNREAD, Act, Message
from sel_audit.french.cast import Cast
from sel_audit.french.lexicon import WORD
from sel_audit.french.line import Line
from sel_audit.games.d100.read.figures import ROLL, THRESHOLD
from sel_audit.games.d100.read.master import masters_acts
from sel_audit.games.d100.read.memory import Memory, armoury_of
from sel_audit.games.d100.read.own_rolls import is_in_jest
from sel_audit.games.d100.read.people import Posts
from sel_audit.games.d100.read.players import Players
from sel_audit.games.d100.read.vocabulary import Prose
from sel_audit.replay.dice import roll_of

_RECENT = 6  # of a player's own dice, that they may cite
_FEWEST_UNKNOWN = 3  # words of a line in which none is known


def acts_of(posts: Posts, cast: Cast, settings: Settings, prose: Prose) -> Iterator[Act]:
    memory = Memory(settings, armoury_of(settings.campaign, prose.table.lexicon))
    players = Players(memory, cast, prose)
    for rank, (post, said) in enumerate(posts):
        by_referee = post.author in cast.referees
        if dice := [post.roll] if post.roll else [x.message for x in post.lines if x.message.roll]:
            near = (own for p, own in posts[max(rank - 1, 0) : rank + 2] if p.author == post.author)
            is_idle = not by_referee and any(map(is_in_jest, near))
            yield from (_die(die, cast, memory, is_idle) for die in dice)
        following = (p for p, _ in posts[rank + 1 : rank + 2] if p.author in cast.referees)
        memory.is_die_next = any(p.roll for p in following)
        if said:
            yield from masters_acts(said, memory) if by_referee else players.acts(said)
        yield from (Act(x.message, UNREAD, x.speaker) for x in post.lines if _is_gibberish(x))


def _die(die: Message, cast: Cast, memory: Memory, is_idle: bool) -> Act:
    name, value = cast.character(die.speaker or ""), roll_of(die).value
    if is_idle:
        return Act(die, DIE, name, figures={"aside": True})
    memory.note_roll(value, may_wound=True)
    memory.last_kind = ROLL if memory.last_kind == THRESHOLD else memory.last_kind
    memory.has_told = set() if die.speaker in cast.referees else memory.has_told - {name}
    memory.dice[name] = [*memory.dice.get(name, [])[-_RECENT:], value]
    return Act(die, DIE, name)


def _is_gibberish(line: Line) -> bool:
    """French has small words, whatever it says."""
    kinds = [token.kind for token in line.tokens if token.value not in (".", ",")]
    return len(kinds) >= _FEWEST_UNKNOWN and set(kinds) == {WORD}
