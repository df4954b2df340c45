"""Tells a riposte that is made from one that is only wished for, feared or given up."""

from collections.abc import Iterator
from typing import NamedTuple

from sel_audit.french.lexicon import NAME, WORD
from sel_audit.games.d100.body import STRIKES
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.subjects import (
    NOBODY,
    is_infinitive,
    is_noun,
    is_past,
    subject_of,
)
from sel_audit.replay.forum.words import Words

_AGAIN = ("encore", "nouveau", "derechef")
_DEALING = ("lance", "place", "porte", "prends", "prend", "utilise", "joue", "voici", "voila")
_COMING = (
    *("part", "partit", "fuse", "fusa", "jaillit", "vient", "arrive", "suit", "claque", "siffle"),
    *("immediate", "fulgurante", "terrible", "brutale", "instantanee", "foudroyante", "attendre"),
)


class Told(NamedTuple):
    sentence: Sentence
    sure: bool


def is_made(words: Words, rank: int) -> bool:
    lead, rest = words.lead(rank), words.rest(rank)
    is_question = words.value(rank + 2) == "t"  # "riposte-t-il"
    if words.denies(rank) or words.supposes(rank) or is_question:
        return False
    if lead.has("tries", "unable", "may") or rest.has("unable", "may", "retort", "feeling"):
        return False
    if words.kind(rank) == "to_riposte":
        return lead.has("manages", "payback")
    if is_noun(words, rank):
        return _comes(words, rank)
    is_called_off = rest.has("negation") and not rest.says("sans")
    return not is_called_off and words.value(rank + 1) not in ("que", "qu")


def _comes(words: Words, noun: int) -> bool:
    """ "Sa riposte part aussitôt", "je place ma riposte"; not "dommage pour ma riposte"."""
    lead, rest = words.lead(noun), words.rest(noun)
    is_dealt = lead.says(*_DEALING) or lead.has("attack", *STRIKES)
    return is_dealt or rest.says(*_COMING) or rest.has(*STRIKES, "attack")


def told_riposte(post: Post, author: str, retells: bool) -> Told | None:
    """`retells`: the story may be that of the riposte which earned them this wound."""
    named = list(_by_name(post, author, retells))
    deeds = _by_deed(post, author, retells, declared=any(one.sure for one in named))
    told = [*named, *deeds]
    if not asks_will(post):
        told.sort(key=lambda one: one.sentence.aside)  # told, it is more than asked for
    return next((one for one in told if one.sure), next(iter(told), None))


def asks_will(post: Post) -> bool:
    """Whether the player leaves room for the willpower roll."""
    return any(
        not sentence.words.denies(rank)
        for sentence in post.asides
        for rank in sentence.words.ranks("will")
    )


def _by_name(post: Post, author: str, retells: bool) -> Iterator[Told]:
    for sentence in post.sentences:
        words = sentence.words
        for rank in words.ranks("riposte", "to_riposte"):
            is_theirs = _is_theirs(words, rank, author)
            if is_theirs is False or not is_made(words, rank) or _is_speech(sentence, rank):
                continue
            is_new = sentence.aside or words.clause(rank).says(*_AGAIN) or words.has("payback")
            yield Told(sentence, bool(is_theirs) and (is_new or not retells))


def _is_speech(sentence: Sentence, rank: int) -> bool:
    """ "« Jamais », réplique Jeanne": with no blow in sight, that verb only answers."""
    if sentence.aside or not sentence.words.value(rank).startswith("repliqu"):
        return False
    words = sentence.words
    return not (words.has("blade", "firearm", "steel", "attack", *STRIKES) or words.says("coup"))


def _is_theirs(words: Words, rank: int, author: str) -> bool | None:
    """Whether the riposte is the author's. None when its subject is somebody unnamed."""
    if words.value(rank + 1) in ("de", "d", "du") and words.kind(rank + 2) == NAME:
        return bool(words.value(rank + 2) == author)
    if is_noun(words, rank):
        return words.value(rank - 1) not in ("ta", "votre")
    subject = subject_of(words, rank)
    if words.kind(subject) in (NAME, "you"):
        return bool(words.value(subject) == author)
    return None if words.kind(subject) == WORD else True


def _by_deed(post: Post, author: str, retells: bool, declared: bool) -> Iterator[Told]:
    """ "Elle frappe à son tour": a blow at the foe, once hurt, that the story lets stand."""
    is_hurt = False
    for sentence in post.story:
        words = sentence.words
        gives_way = any(s.words.asserts("falls", "unable") for s in post.after(sentence))
        for verb in words.asserts("attack", *STRIKES):
            is_answer = is_hurt or words.has("payback") or _hurts(words.between(0, verb))
            is_answer = is_answer or (declared and words.kind(verb) in STRIKES)
            if is_answer and not gives_way and _strikes_back(words, verb, author):
                yield Told(sentence, sure=not retells)
        is_hurt = is_hurt or _hurts(words)


def _hurts(words: Words) -> bool:
    return words.has("wound", "bleeding", "organ") or words.says("sang", "saigne", "douleur")


def _strikes_back(words: Words, verb: int, author: str) -> bool:
    is_managed = words.lead(verb).has("manages", "payback")
    if is_past(words, verb) or is_noun(words, verb) or words.lead(verb).has("tries"):
        return False
    if is_infinitive(words, verb) and not is_managed:
        return False
    subject, rest = subject_of(words, verb), words.rest(verb)
    is_theirs = subject == NOBODY or words.kind(subject) in ("me", "they")
    is_driven_in = words.kind(verb) == "cuts" and words.value(verb - 1) == "lui"
    is_aimed = bool(set(rest.names) - {author}) or (is_driven_in and rest.has("blade"))
    is_received = words.value(verb) in ("encaisse", "recoit")
    is_a_blow = is_aimed or (words.kind(verb) == "attack" and rest.kind(0) == "payback")
    return (is_theirs or words.value(subject) == author) and is_a_blow and not is_received
