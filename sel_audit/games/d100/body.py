"""Places on the body, and how far one is from another."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from sel_audit.parsers.folding import fold
from sel_audit.replay.forum.words import Words

_NEIGHBOURS = {
    "head": ("neck",),
    "skull": ("face", "eye"),
    "face": ("neck",),
    "eye": ("jaw",),
    "jaw": ("neck",),
    "neck": ("shoulder",),
    "shoulder": ("arm", "chest", "back"),
    "arm": ("hand",),
    "forearm": ("hand",),
    "hand": (),
    "chest": (),
    "flank": ("belly", "hip", "back"),
    "belly": ("hip",),
    "back": ("hip",),
    "hip": ("thigh", "leg"),
    "leg": ("foot",),
    "thigh": ("knee",),
    "knee": ("shin",),
    "shin": ("foot",),
    "foot": (),
}
_WITHIN = {
    "head": ("skull", "face", "eye", "jaw"),
    "face": ("eye", "jaw"),
    "arm": ("forearm",),
    "chest": ("flank",),
    "leg": ("thigh", "knee", "shin"),
}
ZONES = tuple(_NEIGHBOURS)
STRIKES = ("cuts", "hit")
_DETERMINERS = ("le", "la", "l", "les", "son", "sa", "ses", "ton", "ta", "plein", "pleine", "haut")
_WITH = ("de", "du", "d", "des", "avec", "par")
_PARTS = ("long", "haut", "bas", "niveau", "travers", "gras", "creux", "milieu", "hauteur")
_IDIOMS = ("face", "main", "mains", "pied", "tete", "dos", "coeur", "joue", "front", "bras")


class Distance(IntEnum):
    SAME = 0
    NEAR = 1
    FAR = 2


class Place(NamedTuple):
    zone: str
    side: str | None
    typed: str
    rank: int


def places(words: Words) -> Iterator[Place]:
    for rank in words.ranks(*ZONES):
        bare = words.value(rank - 1) in ("a", "en", "de") and words.value(rank) in _IDIOMS
        if bare or (words.value(rank) == "joue" and words.value(rank - 1) not in _DETERMINERS):
            continue
        typed, side = words[rank].raw, None
        if words.kind(rank + 1) == "side":
            typed, side = f"{typed} {words[rank + 1].raw}", words.value(rank + 1)[0]
        yield Place(words.kind(rank), side, typed, rank)


def distance(place: Place, chosen: Sequence[Place]) -> Distance:
    return min(_distance(place, choice) for choice in chosen)


def _distance(one: Place, other: Place) -> Distance:
    if one.side and other.side and one.side != other.side:
        return Distance.FAR
    pairs = ((one.zone, other.zone), (other.zone, one.zone))
    if one.zone == other.zone or any(b in _WITHIN.get(a, ()) for a, b in pairs):
        return Distance.SAME
    return Distance.NEAR if any(b in _NEIGHBOURS[a] for a, b in pairs) else Distance.FAR


def is_inside(place: Place) -> bool:
    """An organ, which a wound reaches from wherever it is."""
    return fold(place.typed).startswith(("poumon", "foie", "coeur", "estomac", "tripes", "reins"))


def preposition(words: Words, place: Place) -> str:
    rank = place.rank - 1
    while words.value(rank) in _DETERMINERS:
        rank -= 1
    return str(words.value(rank))


def is_instrument(words: Words, place: Place) -> bool:
    """ "Un coup de pied", "de la main gauche"; but not "le haut de la cuisse"."""
    is_part = words.between(place.rank - 4, place.rank).says(*_PARTS)
    return preposition(words, place) in _WITH and not is_part
