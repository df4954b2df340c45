"""What the wounded do, as against what they wish for, fear or give up; and who is out."""

from collections.abc import Iterator, Sequence

from sel_audit.events import ACTOR, Act
from sel_audit.french.lexicon import NAME, NUMBER, WORD
from sel_audit.french.vocabulary import SMALL
from sel_audit.french.words import Sentence, Word
from sel_audit.games.d100.read.people import subjects
from sel_audit.games.d100.read.vocabulary import STRIKES, WEAPONS, ZONES

RIPOSTES = ("riposte", "to_riposte")
_SHORT = 10  # words in a sentence that takes back the one before
_BLOWS = ("attack", *STRIKES)


def _is_made(word: Word) -> bool:
    lead, rest = word.lead, word.rest
    is_off = lead.has("tries", "unable", "may") or rest.has("unable", "may", "retort", "feeling")
    if is_off or word.is_denied or word.is_supposed:
        return False
    if word.kind == "to_riposte":
        return lead.has("manages", "payback")
    if word.is_noun:  # "sa riposte part aussitôt"; not "dommage pour ma riposte"
        return word.preposition not in SMALL.prepositions and (
            word[-1].kind == "mine" or _is_shown(word)
        )
    is_speech = word.value.startswith("repliqu") and not (word.is_aside or _is_shown(word))
    return not is_speech and (not rest.has("negation") or rest.says("sans"))


def _is_shown(word: Word) -> bool:
    """Whether a blow goes with it."""
    words = word.said.words
    return (
        words.has(*_BLOWS, *WEAPONS, *ZONES, "steel")
        or words.says("coup")
        or word.rest.among("coming")
    )


def _maker(word: Word) -> str | None:
    if word.owner:
        return word.owner
    line = word.said.line
    if word.is_noun and not line.by_referee:
        return None if word[-1].value in ("ta", "votre") else line.speaker
    return word.doer


def players_riposte(post: Sequence[Sentence]) -> Iterator[Act]:
    """The word itself is sure. A blow told once hurt may be one."""
    author = post[0].line.speaker
    named = [
        w for said in post for w in said.words.of(*RIPOSTES) if _is_made(w) and _maker(w) == author
    ]
    blow = next(_blows_back(post, author, is_declared=bool(named)), None)
    told = next((word for word in named if not word.is_aside), blow)
    wills = (will for said in post if said.is_aside for will in said.words.of("will"))
    awaits = any(not (will.is_denied or will.clause.has("negation")) for will in wills)
    if word := (named[0] if named and awaits else told or next(iter(named), None)):
        act = word.said.act("riposte", author, declared=not told, awaits=awaits)
        yield act if named and not all(map(_is_hedged, named)) else act.doubted("story")


def _is_hedged(word: Word) -> bool:
    """It may be unsaid at once, or made with something that is no blow."""
    said, after = word.said, word.said.beside(1)
    is_unsaid = len(after) <= _SHORT and after.has("negation") and not after.has("will")
    is_unsaid |= any(other.words.among("hedges") for other in (said, *said.later[:1]))
    is_vague = (word[1].value == "par" or word.is_noun) and not _is_shown(word)
    return is_unsaid or is_vague or word[-1].value == 0 or word.among("figurative")


def _blows_back(post: Sequence[Sentence], author: str, is_declared: bool) -> Iterator[Word]:
    """A verb of blows that they do; or any verb, with "lui" and a place or a weapon."""
    if not is_declared and any(w.is_denied for said in post for w in said.words.of(*RIPOSTES)):
        return
    for said in post:
        if any(
            other.words.asserts("falls", "unable") for other in said.later if not other.is_aside
        ):
            continue
        for verb in said.words.of(*_BLOWS, WORD):
            is_at_them = verb[-1].value in ("lui", "jlui", "te") and verb.rest.has(
                *ZONES, *WEAPONS, "steel"
            )
            is_a_blow = is_at_them or (verb.kind != WORD and _has_an_object(verb, author))
            is_physical = not (verb.among("suffering") or verb.rest.has("feeling", "retort"))
            if is_a_blow and is_physical and verb.is_done and verb.doer == author:
                yield verb


def _has_an_object(verb: Word, author: str) -> bool:
    is_aimed = verb[-1].value in ("lui", "jlui", "le", "la", "l") or verb.rest.says(
        "lui", "elle", "dessus"
    )
    is_bare = verb.kind == "attack" and (
        verb.rest.is_all("filler", "payback") or verb.rest.has(*WEAPONS)
    )
    return is_aimed or is_bare or bool(set(verb.rest.names) - {author})


def masters_riposte(said: Sentence) -> Iterator[Act]:
    """The game master refuses one, allows one, or tells of one."""
    words, speaker = said.words, said.line.speaker
    for word in words.of(*RIPOSTES)[:1]:
        is_heading = said.between(word.end, word.end + 1).says(":")
        after = said.between(word.rank, word.end + 3 * is_heading)
        whom = word.clause.names[:1] or said.between(0, 2).names
        needs_will = any(not will.is_denied for will in words.of("will"))
        is_barred = word.clause.has("unable", "refusal") or after.has("negation", "unable")
        if word.is_denied or is_barred:
            yield said.act("refusal", speaker, *whom, about=("riposte",))
        elif words.has("may", "grant"):
            if not needs_will and not words.has("tries", "band") and not word.is_supposed:
                yield said.act("grant", speaker, *whom, about=("riposte",))
        elif is_heading and not words.has(NAME, NUMBER):
            return  # a field of a form, with nobody in it
        elif _is_made(word) and not words.has("will", "band"):
            name = _maker(word) or next((name.value for name in subjects(words)), None)
            act = said.act("riposte", name)
            yield act if name else act.doubted("unnamed", ACTOR)


def fates(said: Sentence) -> Iterator[Act]:
    """Whom the game master puts out of the fight, or brings back."""
    words = said.words
    for word in words.asserts("out")[:1]:
        subject = word.subject
        name = next(reversed(word.lead.names), None) or word.doer
        if name or not subject or subject.kind in ("they", "you"):
            act = said.act("out", name)
            is_named = word.lead.names and word.lead.of(NAME)[-1].preposition not in ("de", "d")
            act = act.doubted("wordy") if word[1].value in ("de", "d") else act  # "mort de rire"
            yield act if is_named else act.doubted("unnamed", ACTOR)
    if words.asserts("revived") and not words.asserts("out"):
        names: Sequence[str | None] = words.names
        yield from (said.act("revived", name) for name in names or [None])


def deeds(post: Sequence[Sentence]) -> Iterator[Act]:
    """What someone does who may be out. A story may end on their fall."""
    author = post[0].line.speaker
    is_lively = not any(said.words.has("out", "falls", "blood", "negation") for said in post)
    for said in post:
        verbs = [w for w in said.words.of("rises", "attack", "cuts") if _is_own_deed(w, author)]
        if is_lively and not said.is_aside and not verbs:  # then any verb of theirs may be a deed
            verbs = [w for w in said.words.asserts(WORD) if w[-1].value in (author, "je")]
            verbs = [verb for verb in verbs if not verb[-1].lead]
        falls = [] if said.is_aside else said.words.asserts("out", "falls")
        falls = [fall for fall in falls if fall[-1].value not in ("l", "le", "la")]
        if verbs and not (falls and falls[-1].rank > verbs[-1].rank):
            act = said.act("deed", author)
            yield act if verbs[-1].is_aside else act.doubted("story")
        elif falls:
            yield said.act("out", author).doubted("story")


def _is_own_deed(verb: Word, author: str) -> bool:
    if not verb.is_done or verb.doer != author:
        return False
    others = set(verb.rest.names) - {author}
    if verb.kind == "cuts" and not others:
        return False  # it is their own wound that is told
    # In an aside, "je tire sur Jeanne" is a move; "je tire ma révérence" is not.
    has_object = bool(others) or verb.rest.has(*WEAPONS)
    return not verb.is_aside or not verb.rest or has_object
