"""Who fights whom: the sides that a table announces, and the fights that share its lines."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from sel_audit.french.lexicon import NAME, Token
from sel_audit.french.line import Line

Sides = tuple[list[str], list[str]]
_JOINING = ("et", "&", "+", "avec")
_KEPT = 3  # fights held back, in case they go on
Said = TypeVar("Said", bound=Line)
Fight = TypeVar("Fight")


def sides_in(tokens: Sequence[Token]) -> Iterator[Sides]:
    """ "Ana et Cid contre Bob et Dan"."""
    for rank, token in enumerate(tokens):
        if token.kind == "versus":
            sides = _team(tokens[:rank][::-1])[::-1], _team(tokens[rank + 1 :])
            if all(sides):
                yield sides


def _team(tokens: Sequence[Token]) -> list[str]:
    """Stops before a name that opens the next pairing: "Bob et Cid contre Dan"."""
    names: list[str] = []
    for rank, token in enumerate(tokens):
        if token.kind == NAME and (not names or tokens[rank - 1].value in _JOINING):
            names.append(token.value)
        elif token.kind == "versus":
            return names[:1]
        elif token.value not in _JOINING and (names or token.kind != "filler"):
            break
    return names


def groups_of(
    links: Iterable[Sequence[str]], rollers: Sequence[str], names: set[str]
) -> list[set[str]]:
    """`links` tie those of one fight. Anyone else goes with the roller most often beside them."""
    links = list(links)
    known = {name for link in links for name in link}
    next_to = Counter(frozenset(pair) for pair in pairwise(rollers) if pair[0] != pair[1])
    for pair, _ in next_to.most_common():
        if known.isdisjoint(pair):
            known |= pair
            links.append(sorted(pair))
    groups: list[set[str]] = []
    for link in links:
        members = names.intersection(link)
        touched = [group for group in groups if group & members]
        groups = [group for group in groups if group not in touched] + [members.union(*touched)]
    return [group for group in groups if len(group) > 1]


def shared_out(lines: Sequence[Said], groups: Sequence[set[str]]) -> list[list[Said]]:
    """Each group's lines, by first die. Whoever names nobody speaks of the last who rolled."""
    group_of = {name: rank for rank, group in enumerate(groups) for name in group}
    parts: list[list[Said]] = [[] for _ in groups]
    last: set[int] = set()
    for line in lines:
        about = {group_of[name] for name in (line.speaker, *line.names) if name in group_of}
        if line.speaker in group_of and (last or not line.has("everyone")):
            about = {group_of[line.speaker]}
        elif line.has("everyone") or (not about and line.has("round", "new_round")):
            about = set(group_of.values())
        last = about if line.message.roll and about else last
        for rank in about or last or range(len(groups)):
            parts[rank].append(line)
    return sorted(parts, key=lambda part: next(ln.message.index for ln in part if ln.message.roll))


def rejoined(
    fights: Iterable[Fight], goes_on: Callable[[Fight, Fight], Fight | None]
) -> Iterator[Fight]:
    """`goes_on` gives an earlier fight with a later one added, if that one takes it up again."""
    waiting: list[Fight] = []
    for fight in fights:
        for rank in reversed(range(len(waiting))):
            if whole := goes_on(waiting[rank], fight):
                waiting[rank] = whole
                break
        else:
            waiting.append(fight)
        if len(waiting) > _KEPT:
            yield waiting.pop(0)
    yield from waiting
