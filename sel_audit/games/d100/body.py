"""Places on the body: where a player asks to be wounded, and where a story puts the wound."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from sel_audit.parsers.lexicon import NAME, fold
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
_DETERMINERS = ("le", "la", "l", "les", "son", "sa", "ses", "ton", "ta", "plein", "pleine", "haut")
_TOWARDS = ("a", "au", "aux", "dans", "sur", "en", "sous", "entre", "travers", "long", "niveau")
_WITH = ("de", "du", "d", "des", "avec", "par")
_SUFFERS = ("prend", "prit", "encaisse", "trinque", "paie", "recoit", "deguste", "morfle")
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


def asked_places(words: Words) -> list[Place]:
    """The places that a player offers, without those ruled out or aimed at on the opponent."""
    return [
        place
        for place in places(words)
        if not words.denies(place.rank)
        and not (lead := words.between(words.span(place.rank)[0], place.rank)).has("spared")
        and not (lead.has("attack", "hit") and lead.has("me") and not lead.has("hurt"))
        and not _is_instrument(words, place.rank)
        and (
            not lead.has("me", "mine")
            or (words.has("hurt", "wound", "take_back") and not _is_reason(lead))
        )
    ]


def _is_reason(lead: Words) -> bool:
    """ "J'ai besoin de ma main": why another place was chosen."""
    return lead.says("besoin", "tiens", "garder", "sers")


def struck_places(words: Words, is_wound_line: bool) -> Iterator[tuple[Place, str | None]]:
    """The places that a blow lands on, each with its owner when one is named."""
    for place in places(words):
        start, _ = words.span(place.rank)
        lead = words.between(start, place.rank)
        if words.denies(place.rank) or words.supposes(place.rank):
            continue
        if _is_instrument(words, place.rank) or lead.has("tries") or _is_aimed(lead):
            continue
        owner = _owner(words, lead, place)
        is_armed = lead.has("steel", "blade") or words.between(place.rank).has("steel", "bleeding")
        if lead.has("threat") and not lead.has("hit"):
            continue
        if is_wound_line or _lands(words, lead, place.rank) or (owner and is_armed):
            yield place, owner


def mentions_place(words: Words, chosen: Sequence[Place]) -> bool:
    """Whether the chosen place comes up other than as one that was missed or passed over."""
    return any(
        distance(place, chosen) is Distance.SAME
        and not words.denies(place.rank)
        and not _is_aimed(lead := words.between(words.span(place.rank)[0], place.rank))
        and not lead.has("instead", "spared")
        and _preposition(words, place.rank) not in ("de", "du", "d", "avec")
        for place in places(words)
    )


def is_inside(place: Place) -> bool:
    """An organ, which a wound reaches from wherever it is."""
    return fold(place.typed).startswith(("poumon", "foie", "coeur", "estomac", "tripes", "reins"))


def _is_aimed(lead: Words) -> bool:
    return lead.says("vise", "viser", "vers", "visait", "visant")


def _preposition(words: Words, rank: int) -> str:
    rank -= 1
    while words.value(rank) in _DETERMINERS:
        rank -= 1
    return str(words.value(rank))


def _is_instrument(words: Words, rank: int) -> bool:
    """ "Un coup de pied", "de la main gauche"; but not "le haut de la cuisse"."""
    near = {token.value for token in words.between(rank - 4, rank)}
    is_part = not near.isdisjoint(("long", "haut", "bas", "niveau", "travers", "gras", "creux"))
    return _preposition(words, rank) in _WITH and not is_part


def _lands(words: Words, lead: Words, rank: int) -> bool:
    verbs = lead.ranks("hit", "attack", "wound", "hurt", "scratches", "bruise")
    if not verbs:  # "c'est la cuisse qui prend"
        after = [token.value for token in words.between(rank + 1, words.span(rank)[1])]
        return any(a == "qui" and b in _SUFFERS for a, b in pairwise(after))
    verb = verbs[-1]
    if _preposition(words, rank) in (*_TOWARDS, *_WITH):
        is_organ = lead.has("chest", "head")  # "son coeur cogne dans sa poitrine"
        return not is_organ and lead.value(verb) not in ("porte", "tire", "joue", "charge", "fonce")
    # "La lame lui ouvre la cuisse", "entaille la joue de Jeanne"; not "il ouvre la main".
    on_another = lead.value(verb - 1) in ("lui", "te") or lead.value(verb - 2) == "lui"
    follows = words.between(rank + 1, rank + 4).has(NAME)
    own_gesture = lead.kind(verb) == "attack" or lead.value(verb) in ("plonge", "enfonce", "abat")
    return len(lead) - verb <= 3 and (on_another or follows or not own_gesture)


def _owner(words: Words, lead: Words, place: Place) -> str | None:
    after = place.rank + 1 + bool(place.side)
    if words.value(after) in ("de", "d", "du") and words.kind(after + 1) == NAME:
        return str(words.value(after + 1))
    verbs = lead.ranks("hit", "attack")
    struck = lead.between(verbs[-1]).names if verbs else []
    return struck[-1] if struck else None
