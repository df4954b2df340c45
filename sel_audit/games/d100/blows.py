"""Where a story says that a blow lands."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from sel_audit.french.lexicon import NAME
from sel_audit.games.d100.body import (
    STRIKES,
    Distance,
    Place,
    distance,
    is_instrument,
    places,
    preposition,
)
from sel_audit.games.d100.ties import is_beside_the_point, places_wound
from sel_audit.replay.forum.subjects import NOBODY, subject_of
from sel_audit.replay.forum.words import Words

_MARKS = ("wound", "hurt", "scratches", "bruise")
_TOWARDS = ("a", "au", "aux", "dans", "sur", "en", "sous", "entre", "de", "du", "des", "d")
_AIMING = ("vise", "viser", "vers", "visait", "visant", "ignore", "neglige", "delaisse")
_SHORT_OF = ("air", "vide", "devant")
_REACHING = ("trouve", "entre", "finit", "termine")  # said of a weapon
_SUFFERING = ("prend", "prit", "encaisse", "trinque", "paie", "recoit", "deguste", "morfle")
_FLOWING = ("jaillit", "gicle", "coule", "ruisselle", "perle", "sourd", "pisse")
_GESTURES = ("plonge", "enfonce", "abat", "ouvre", "porte", "tire", "joue", "charge", "fonce")


class Force(Enum):
    WOUNDS = auto()
    KNOCKS = auto()  # it may be a mere shove on the way to the true blow
    NONE = auto()  # a place that the ruling only mentions


class Blow(NamedTuple):
    place: Place
    force: Force
    struck: str | None  # when the sentence names them
    striker: str | None
    sure: bool


def blows(words: Words, gives_wound: bool, victim: str | None) -> Iterator[Blow]:
    """`gives_wound`: the sentence is the ruling itself, where a place needs no verb."""
    for place in places(words):
        if _is_spared(words, place):
            continue
        verb = _verb(words, place)
        is_ruled = gives_wound and places_wound(words, place, victim)
        force = Force.WOUNDS if is_ruled else _force(words, place, verb)
        is_clear = is_ruled or (bool(force) and _is_dealt(words, place, verb, victim))
        if force or gives_wound:
            struck, striker = _struck(words, place, verb), _striker(words, verb)
            sure = is_clear and not is_beside_the_point(words, place)
            yield Blow(place, force or Force.NONE, struck, striker, sure)


def _is_dealt(words: Words, place: Place, verb: int, victim: str | None) -> bool:
    """Not a clause in which somebody else has or takes the wound."""
    if verb == NOBODY or _struck(words, place, verb) == victim:
        return True
    is_undergone = words.kind(verb) in _MARKS or words.value(verb) in _SUFFERING
    is_passive = words.value(verb - 1) == "est"
    lead = words.lead(place.rank)
    has_other = bool(set(lead.names) - {victim}) and not lead.says("lui")
    return not (has_other and (is_undergone or is_passive))


def _is_spared(words: Words, place: Place) -> bool:
    lead = words.lead(place.rank)
    only_threatens = lead.has("threat") and not lead.has(*STRIKES)
    is_missed = lead.has("tries") or lead.says(*_AIMING, *_SHORT_OF) or only_threatens
    return is_missed or words.denies(place.rank) or words.supposes(place.rank)


def _verb(words: Words, place: Place) -> int:
    start = words.span(place.rank)[0]
    verbs = words.ranks(*STRIKES, "attack", *_MARKS)
    return max((rank for rank in verbs if start <= rank < place.rank), default=NOBODY)


def _force(words: Words, place: Place, verb: int) -> Force | None:
    lead = words.lead(place.rank)
    if lead.has("blood") and lead.says(*_FLOWING) and preposition(words, place) in ("de", "du"):
        return Force.WOUNDS
    if is_instrument(words, place):
        return None
    if _suffers(words, place):
        return Force.WOUNDS
    subject = words.kind(subject_of(words, place.rank if verb == NOBODY else verb))
    if verb == NOBODY:
        return Force.WOUNDS if subject in ("blade", "steel") and lead.says(*_REACHING) else None
    if subject in ("feeling", "chest", "head", "skull") or not _lands(words, place, verb):
        return None
    is_sharp = words.kind(verb) in ("cuts", *_MARKS) or words.value(verb) == "ouvre"
    return Force.WOUNDS if is_sharp or lead.has("blade", "steel") else Force.KNOCKS


def _suffers(words: Words, place: Place) -> bool:
    """ "C'est la cuisse qui prend", "sa joue est ouverte"."""
    rest = words.rest(place.rank)
    after = [str(token.value) for token in rest if token.kind not in ("side", NAME)]
    after = after[after[:1] in (["de"], ["d"], ["du"]) :][:2]
    if len(after) < 2:
        return False
    is_opened = after[1].startswith(("ouvert", "entaille", "fendu", "transperce", "lacere"))
    return (after[0] == "qui" and after[1] in _SUFFERING) or (after[0] == "est" and is_opened)


def _lands(words: Words, place: Place, verb: int) -> bool:
    """ "La lame lui ouvre la cuisse"; not "il ouvre la main", nor "il tire sur son bras"."""
    on_another = words.between(verb - 2, verb).says("lui", "te")
    is_gesture = words.value(verb) in _GESTURES or words.kind(verb) == "attack"
    if preposition(words, place) in _TOWARDS or words.value(place.rank - 2) in _TOWARDS:
        return words.value(verb) not in ("porte", "tire", "joue", "charge", "fonce") or on_another
    has_owner = words.between(place.rank + 1, place.rank + 4).has(NAME)
    return place.rank - verb <= 4 and (on_another or has_owner or not is_gesture)


def _struck(words: Words, place: Place, verb: int) -> str | None:
    after = place.rank + 1 + bool(place.side)
    if words.value(after) in ("de", "d", "du") and words.kind(after + 1) == NAME:
        return str(words.value(after + 1))
    named = words.between(verb, place.rank).names if verb != NOBODY else []
    return named[-1] if named else None


def _striker(words: Words, verb: int) -> str | None:
    is_active = words.kind(verb) in (*STRIKES, "attack") and words.value(verb) not in _SUFFERING
    subject = subject_of(words, verb) if is_active else NOBODY
    is_passive = words.value(verb - 1) in ("est", "se", "s")
    return str(words.value(subject)) if words.kind(subject) == NAME and not is_passive else None


def mentions_place(words: Words, chosen: Sequence[Place]) -> bool:
    """Whether the chosen place comes up other than as one that was missed or passed over."""
    return any(
        distance(place, chosen) is Distance.SAME
        and not words.denies(place.rank)
        and not words.lead(place.rank).says(*_AIMING)
        and not words.lead(place.rank).has("instead", "spared")
        and preposition(words, place) not in ("de", "du", "d", "avec")
        for place in places(words)
    )
