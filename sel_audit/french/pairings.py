"""Who fights whom: the sides that a table announces, and the groups that its dice form."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from sel_audit.french.lexicon import NAME, Token

Sides = tuple[list[str], list[str]]
_JOINING = ("et", "&", "+", "avec")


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
