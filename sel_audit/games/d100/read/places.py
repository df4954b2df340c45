"""Places on the body: the one that a player chooses, and those where a blow is said to land."""

from collections.abc import Iterator, Sequence

from sel_audit.events import Act
from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.french.vocabulary import SMALL
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.d100.read.vocabulary import BANDS, STRIKES, ZONES
from sel_audit.games.d100.read.wounds import links

_SHORT = 8  # words in an aside that is a choice and nothing else
_CHOOSING = ("hurt", "wound", "take_back")
_BARE_CHOICE = ("filler", "side", "myself", "hurt", "wound", "no", "so", *ZONES)
_STEEL = ("blade", "steel")
_STRIKERS = (NAME, "me", "you", "they", "weapon", "firearm", *_STEEL, *ZONES)
_INNER = ("chest", "head", "skull")
_INTO = ("dans", "en", "entre", "sous")
_MARKS = ("wound", "hurt", "scratches", "bruise")


def _places(words: Run) -> Iterator[Word]:
    for word in words.of(*ZONES):
        is_idiom = word[-1].value in ("a", "en", "de") and word.among("idioms")
        is_verb = word.value == "joue" and (
            word[-1].kind not in ("filler", "mine", "hurt", MARK) or word[-1].value == "ca"
        )
        is_holding = word.kind == "hand" and word[-1].kind in ("weapon", "firearm", *_STEEL)
        if not (is_idiom or is_verb or is_holding):
            yield word


def _at(place: Word, kind: str, actor: str | None, target: str | None = None, **flags: bool) -> Act:
    side = {"g": "left", "d": "right"}[place[1].value[0]] if place[1].kind == "side" else None
    return place.said.act(kind, actor, target, zone=place.kind, side=side, **flags)


def _is_instrument(place: Word) -> bool:
    """ "Un coup de pied", "de la main gauche"; but not "le haut de la cuisse"."""
    is_part = place.said.between(place.rank - 4, place.rank).among("parts")
    return place.preposition in ("de", "du", "d", "des", "avec", "par") and not is_part


def choices(post: Sequence[Sentence], has_chosen: bool, is_telling: bool) -> Iterator[Act]:
    """A choice with no place leaves it to the others. `is_telling`: a wound is there to tell of."""
    asides = Run(word for said in post for word in said.words if word.is_aside)
    is_expected = asides.has(*_CHOOSING) or (has_chosen and asides.among("rethinking"))
    for said in post:
        words, author = said.words, said.line.speaker
        waivers = [w for w in words.of("anywhere") if w.is_aside or w.value.startswith("ou ")]
        if waivers and not words.has("side"):
            yield said.act("choice", author)
            continue
        is_asked = _asks_for_a_wound(words, is_telling)
        is_bare = len(words) <= _SHORT and not words.has("attack", *STRIKES)
        for place in (place for place in _places(words) if _is_offered(place, author)):
            act = _at(place, "choice", author)
            is_alone = all(word.kind in _BARE_CHOICE for word in place.clause) and not is_telling
            if place.is_aside and (is_expected or is_bare):
                yield act
            elif is_asked or is_alone:
                yield act.doubted("wordy") if has_chosen else act
            elif place.is_aside and (
                has_chosen or not (words.has("attack", *STRIKES) or words.names)
            ):
                yield act.doubted("wordy")


def given_choices(said: Sentence) -> Iterator[Act]:
    """ "Le garde choisit le mollet": the game master speaks for a character."""
    for place in _places(said.words):
        verbs = [verb for verb in place.lead.asserts("hurt") if verb.among("choosing")]
        if verbs and verbs[0][-1].kind == NAME and not place.is_denied:
            yield _at(place, "choice", verbs[0][-1].value).doubted("wordy")


def _asks_for_a_wound(words: Run, is_telling: bool) -> bool:
    """With no aside mark: "Blessure à l'épaule", "Si je suis touché, ce sera au bras"..."""
    cues = [cue for cue in words.of("hurt", "wound") if not cue.clause.among("earlier")]
    is_if = words.says("si", "s il", "au cas ou", "ce serait")
    if any(
        (cue.is_supposed and is_if) or cue.preposition == "pour" or cue[1].value == ":"
        for cue in cues
    ):
        return True
    is_own = any(cue.kind == "hurt" or cue[-1].kind == "mine" or not cue.lead for cue in cues)
    return is_own and not is_telling and not words.has("they", NAME)


def _is_offered(place: Word, author: str) -> bool:
    """Not a place that is ruled out, aimed at on the opponent, or given as a reason."""
    lead = place.lead
    is_preferred = place.rest.has(*ZONES)  # "au poignet pas le visage"
    is_denied = (place.is_denied and not is_preferred) or lead.has("spared", "negation")
    if is_denied or lead.has(*_STEEL) or (_is_instrument(place) and not lead.has("hurt")):
        return False
    on_opponent = lead.says("lui") or bool(set(place.clause.names) - {author})
    if on_opponent or lead.has("attack", *STRIKES):
        return lead.has("hurt") or not (on_opponent or lead.has("me", "mine"))
    return not lead.among("needing")


def blows(said: Sentence, gives_wound: bool) -> Iterator[Act]:
    """`gives_wound`: the sentence is the ruling itself, where a place needs no verb.

    Whatever the verb, French shows whose body it is: "lui ouvre la joue", "la joue de Marius".
    """
    for place in _places(said.words):
        lead = place.lead
        is_missed = lead.has("tries", "instead", "spared") or lead.among("aiming")
        if is_missed or place.is_denied or place.is_supposed:
            continue
        verb = next(reversed(lead.of(*STRIKES, "attack", *_MARKS)), None)
        struck = _struck(place, verb)
        if gives_wound and _is_ruled(place) and not _is_beside_the_point(place):
            yield _at(place, "blow", None, struck or next(iter(lead.names), None))
        elif _is_instrument(place):
            continue
        elif _is_reached(place, verb, struck):
            is_sharp = lead.has("cuts", *_MARKS, *_STEEL, "blood") or lead.says("ouvre")
            act = _at(place, "blow", _striker(verb), struck, knock=not is_sharp)
            yield act if verb and _is_plain(place, verb, struck) else act.doubted("story")
        else:
            is_own = place[-1].kind == "mine" or place[-1].value in ("sa", "son", "ses")
            yield _at(place, "mention", None, own=is_own)


def _is_reached(place: Word, verb: Word | None, struck: str | None) -> bool:
    """ "La lame lui ouvre la cuisse"; not "il ouvre la main", nor "il tire sur son bras"."""
    lead, subject = place.lead, (verb or place).subject
    is_figurative = subject is not None and subject.kind in ("feeling", "retort", *_INNER)
    if is_figurative or (lead.has("threat") and not lead.has(*STRIKES)):
        return False
    if struck or _is_dative(place) or (lead.has(*_STEEL) and (verb or place.preposition in _INTO)):
        return True
    if verb is None or verb.among("gestures"):
        return verb is not None and verb[-1].value in ("se", "s", "y")  # "il s'ouvre le front"
    return place.preposition in SMALL.prepositions or (
        verb.kind != "attack" and place.rank - verb.rank <= 4
    )


def _is_dative(place: Word) -> bool:
    return place[-1].value in SMALL.articles | {"au"} and any(
        w.value in ("lui", "jlui", "te") and w.preposition not in SMALL.prepositions
        for w in place.lead
    )


def _is_plain(place: Word, verb: Word, struck: str | None) -> bool:
    """A verb that wounds, a victim, and nothing odd that strikes or is struck with."""
    subject, said = verb.subject if verb.kind in STRIKES else None, place.said
    is_odd = subject is not None and not (subject.kind in _STRIKERS or subject.among("blunt"))
    if not said.line.by_referee:  # "elle transperce la nuque de Marius du regard"
        is_odd |= (
            said.between(verb.rank).has("feeling", "retort")
            or place.rest.unknown > 0
            or place.lead.says("yeux")
        )
    is_aside = _is_beside_the_point(place) or place.among("organs") or place.lead.has("almost")
    is_armed = (
        place.lead.has(*_STEEL, "firearm") and not said.between(verb.rank, place.rank).unknown
    )
    is_cut = _is_dative(place) and is_armed and verb.kind != "attack"
    return bool(struck or is_cut) and not (is_odd or is_aside)


def _is_ruled(place: Word) -> bool:
    """ "40, une plaie au ventre"; not "40, une plaie, il tombe sur le dos"."""
    anchors = place.said.between(0, place.rank).of(NUMBER, "wound", "hurt", *BANDS)
    is_bare = place[-1].kind == MARK and place[1 + (place[1].kind == "side")].kind == MARK
    is_on = place.preposition in (":", "(", *(SMALL.prepositions - {"de", "du", "d"}))
    between = place.said.between(anchors[-1].rank + 1 if anchors else 0, place.rank)
    is_linked = links(between, with_blows=True) and not between.has(*ZONES, "they")
    return (is_bare or is_on) and is_linked and not place.among("organs")


def _struck(place: Word, verb: Word | None) -> str | None:
    named = place.said.between(verb.rank, place.rank).names if verb else []
    is_undergone = verb and (verb.among("suffering") or verb.kind == "hurt")
    subject = verb.subject if verb and is_undergone else None
    return place.owner or next(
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
    is_things = link.value in ("de", "du") and not place.owner
    is_self_dealt = place[-2].kind in STRIKES and place[-3].value in ("s", "se")
    return is_things or is_self_dealt or place.clause.among("earlier")
