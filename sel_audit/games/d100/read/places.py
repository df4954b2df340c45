"""Places on the body: the one that a player chooses, and those where a blow is said to land."""

from collections.abc import Iterator, Sequence

from sel_audit.events import Act
from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.d100.read.prose import Run, Sentence, Word
from sel_audit.games.d100.read.vocabulary import BANDS, STRIKES, ZONES
from sel_audit.games.d100.read.wounds import links

_SHORT = 8  # words in an aside that is a choice and nothing else
_CHOOSING = ("hurt", "wound", "take_back")
_STEEL = ("blade", "steel")
_MARKS = ("wound", "hurt", "scratches", "bruise")


def _places(words: Run) -> Iterator[Word]:
    for word in words.of(*ZONES):
        is_idiom = word[-1].value in ("a", "en", "de") and word.among("idioms")
        is_verb = word.value == "joue" and word[-1].kind not in ("filler", "mine", MARK)
        if not (is_idiom or is_verb):
            yield word


def _at(
    place: Word, kind: str, actor: str | None, target: str | None = None, knock: bool = False
) -> Act:
    side = {"g": "left", "d": "right"}[place[1].value[0]] if place[1].kind == "side" else None
    return place.said.act(kind, actor, target, zone=place.kind, side=side, knock=knock)


def _is_instrument(place: Word) -> bool:
    """ "Un coup de pied", "de la main gauche"; but not "le haut de la cuisse"."""
    is_part = place.said.between(place.rank - 4, place.rank).among("parts")
    return place.preposition in ("de", "du", "d", "des", "avec", "par") and not is_part


def choices(post: Sequence[Sentence], has_chosen: bool) -> Iterator[Act]:
    """A choice with no place leaves it to the others."""
    asides = [s for s in post if s.words[-1].is_aside or _is_choice_field(s.words)]
    is_expected = has_chosen or any(said.words.has(*_CHOOSING) for said in asides)
    for said in asides:
        words, author = said.words, said.line.speaker
        is_bare = len(words) <= _SHORT and not words.has("attack", *STRIKES)
        offers = [place for place in _places(words) if _is_offered(place, author)]
        if words.has("anywhere") and not (offers and words.has("side")):
            yield said.act("choice", author)
        elif is_expected or is_bare:
            yield from (_at(place, "choice", author) for place in offers)
        elif not words.has("attack", *STRIKES) and not words.names:
            loose = (
                p for p in _places(words) if p.is_aside and not (p.is_denied or _is_instrument(p))
            )
            yield from (_at(place, "choice", author).doubted("wordy") for place in loose)


def _is_choice_field(words: Run) -> bool:
    """With no aside mark: "Blessure : l'épaule", "Si je suis touché, ce sera au bras"..."""
    colon = next((word.rank for word in words if word.value == ":"), _SHORT)
    is_field = colon < _SHORT - 1 and Run(words[:colon]).has("hurt", "wound")
    is_topic = any(word.preposition == "pour" for word in words.of("wound"))
    is_topic |= any(word.value.startswith(("ou tu", "ou vous")) for word in words.of("anywhere"))
    return (
        is_field or is_topic or (words.has("supposing") and words.has("hurt") and words.has("me"))
    )


def _is_offered(place: Word, author: str) -> bool:
    """Not a place that is ruled out, aimed at on the opponent, or given as a reason."""
    lead = place.lead
    if place.is_denied or lead.has("spared", "negation") or _is_instrument(place):
        return False
    on_opponent = lead.says("lui") or bool(set(place.clause.names) - {author})
    if (lead.has("attack", *STRIKES) or on_opponent) and not lead.has("hurt"):
        return not (lead.has("me", "mine") or on_opponent) or lead.has("myself")
    return not lead.has("me", "mine") or (
        place.said.words.has(*_CHOOSING) and not lead.among("needing")
    )


def blows(said: Sentence, gives_wound: bool) -> Iterator[Act]:
    """`gives_wound`: the sentence is the ruling itself, where a place needs no verb.

    A story is sure of a blow only when it names both the victim and the place.
    """
    for place in _places(said.words):
        lead = place.lead
        is_missed = lead.has("tries", "instead", "spared") or lead.among("aiming")
        if is_missed or place.is_denied or place.is_supposed:
            continue
        verb = next(reversed(lead.of(*STRIKES, "attack", *_MARKS)), None)
        struck, is_sharp = _struck(place, verb), _wounds(place, verb)
        if gives_wound and _is_ruled(place) and not _is_beside_the_point(place):
            yield _at(place, "blow", None, struck or next(iter(lead.names), None))
        elif is_sharp is not None:
            act = _at(place, "blow", _striker(verb), struck, knock=not is_sharp)
            is_plain = struck and not _is_beside_the_point(place) and not place.among("organs")
            yield act if is_plain and not lead.has("almost") else act.doubted("story")
        elif struck and lead.has(*_STEEL, "blood") and not lead.has("threat"):
            yield _at(place, "blow", None, struck).doubted("story")  # by a verb that is not known
        elif not _is_instrument(place):
            yield _at(place, "mention", None)


def _is_ruled(place: Word) -> bool:
    """ "40, une plaie au ventre"; not "40, une plaie, il tombe sur le dos"."""
    anchors = place.said.between(0, place.rank).of(NUMBER, "wound", "hurt", *BANDS)
    is_bare = place[-1].kind == MARK and place[1 + (place[1].kind == "side")].kind == MARK
    is_on = place.preposition in (":", "(") or place.preposition in SMALL.prepositions - {
        "de",
        "du",
        "d",
    }
    between = place.said.between(anchors[-1].rank + 1 if anchors else 0, place.rank)
    is_linked = links(between, with_blows=True) and not between.has(*ZONES, "they")
    return (is_bare or is_on) and is_linked and not place.among("organs")


def _wounds(place: Word, verb: Word | None) -> bool | None:
    """True for a wound, False for a mere knock, None if nothing lands there."""
    lead = place.lead
    if lead.has("blood") and lead.among("flowing") and place.preposition in ("de", "du"):
        return True
    if _is_instrument(place) or (lead.has("threat") and not lead.has(*STRIKES)):
        return None
    after = [
        word for word in place.rest if word.kind not in ("side", NAME) and not word.among("with")
    ]
    verbs = {"qui": "suffering", "est": "opened"}.get(after[0].value) if after[1:] else None
    if verbs and after[1].among(verbs):  # "c'est la cuisse qui prend", "sa joue est ouverte"
        return True
    subject = (verb or place).subject
    kind = subject.kind if subject else None
    if verb is None:
        return True if kind in _STEEL and lead.among("reaching") else None
    if kind in ("feeling", "chest", "head", "skull") or not (kind in _STEEL or _lands(place, verb)):
        return None
    return verb.kind in ("cuts", *_MARKS) or verb.value == "ouvre" or lead.has(*_STEEL)


def _lands(place: Word, verb: Word) -> bool:
    """ "La lame lui ouvre la cuisse"; not "il ouvre la main", nor "il tire sur son bras"."""
    if verb.said.between(verb.rank - 2, verb.rank).says("lui", "te") or _owner(place):
        return True
    is_gesture = verb.among("gestures") or verb.kind == "attack"
    if place.preposition in SMALL.prepositions:
        return verb.kind != "attack" or not verb.among("gestures")
    return place.rank - verb.rank <= 4 and not is_gesture


def _owner(place: Word) -> str | None:
    link = place[1 + (place[1].kind == "side")]
    name = link[1 + (link[1].value in SMALL.articles)]
    return name.value if link.value in ("de", "d", "du") and name.kind == NAME else None


def _struck(place: Word, verb: Word | None) -> str | None:
    named = place.said.between(verb.rank, place.rank).names if verb else []
    named = named or [word.value for word in [place.before] if word.kind == NAME and word.subject]
    is_undergone = verb and (verb.among("suffering") or verb.kind == "hurt")
    subject = verb.subject if verb and is_undergone else None
    return _owner(place) or next(
        reversed(named), subject.value if subject and subject.kind == NAME else None
    )


def _striker(verb: Word | None) -> str | None:
    is_active = verb and verb.kind in (*STRIKES, "attack") and not verb.among("suffering")
    subject = (
        verb.subject if verb and is_active and verb[-1].value not in ("est", "se", "s") else None
    )
    return subject.value if subject and subject.kind == NAME else None


def _is_beside_the_point(place: Word) -> bool:
    """An older wound, a thing's part ("le pied de la table"), or a knock that one gives oneself."""
    link = place[1 + (place[1].kind == "side")]
    is_things = link.value in ("de", "du") and not _owner(place)
    is_self_dealt = place[-2].kind in STRIKES and place[-3].value in ("s", "se")
    return is_things or is_self_dealt or place.clause.among("earlier")
