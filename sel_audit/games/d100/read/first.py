"""The ways of saying who attacks first."""

from collections.abc import Collection, Iterator

from sel_audit.events import UNREAD, Act
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.vocabulary import SMALL
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.d100.read.vocabulary import STRIKES, ZONES

_TERSE = 4  # words and marks: after the speeds, "Jeanne attaque." is a ruling
_MOST_UNKNOWN = 1
_FIGURES = ("target", "damage")


def first_attacks(said: Sentence, ambushers: Collection[str]) -> Iterator[Act]:
    """Once the dice have spoken, whoever won is the quicker in the story: that is no ruling."""
    words, line = said.words, said.line
    if not words.has(*_READERS):
        return
    if not (line.by_referee or said.is_aside):
        yield from _guessed(said)
        return
    has_rolled = any(other.words.has(*_FIGURES) for other in said.earlier)
    is_result = has_rolled and not any(other.words.has("target") for other in (said, *said.later))
    cues = words.asserts("first", "priority") + (
        [] if is_result else words.asserts("opens", "faster")
    )
    if (
        len(words) <= _TERSE
        and not has_rolled
        and any(s.words.has("speed") for s in said.earlier[-3:])
    ):
        cues += [verb for verb in words.asserts("attack") if verb[-1].kind == NAME]
    cues = [cue for cue in cues if not cue.lead.has("tries", "may")]
    named = {cue.rank: name for cue in cues if (name := _READERS[cue.kind](cue))}
    if named:
        name = named[max(named)]
        near = (*said.earlier[-4:], said, *said.later[:1])
        is_knowing = words.has("speed", "slower", "faster") and words.among("despite")
        is_excused = (
            name in ambushers
            or is_knowing
            or any(other.words.asserts("surprise") for other in near)
        )
        act = said.act("first", name, *_foes(said, name), surprise=is_excused)
        is_unsure = len(set(named.values())) > 1 or (is_result and not said.is_aside)
        act = (
            act.doubted("wordy")
            if line.by_referee and _has_a_reason(said.words[max(named)])
            else act
        )
        yield act.doubted("story") if is_unsure else act
    elif line.by_referee and (name := next(filter(None, map(_goes_first, cues)), None)):
        yield from (
            () if has_rolled else [said.act("first", name, *_foes(said, name)).doubted("wordy")]
        )
    elif not has_rolled and (guessed := _guessed(said)):
        yield from guessed
    elif line.by_referee and any(cue.kind == "first" and cue.clause.has("attack") for cue in cues):
        yield said.act(UNREAD, line.speaker, about=("first",))


def _guessed(said: Sentence) -> list[Act]:
    """Whatever their order: a word for "first", one for a blow or for speed, and one person."""
    words, line = said.words, said.line
    cues = [cue for cue in words.of("first") if not cue.is_denied and cue[1].kind != WORD]
    is_own = not line.by_referee and words.has("speed") and words.has("me", "myself")
    names = words.names if line.by_referee else [line.speaker] * (is_own and not words.names)
    is_open = words.says("?", "si") or words.has("tries", "may")
    if not cues or len(names) != 1 or is_open or not words.has("attack", "speed", "faster"):
        return []
    is_excused = any(other.words.asserts("surprise") for other in (*said.earlier[-4:], said))
    act = said.act("first", names[0], *_foes(said, names[0]), surprise=is_excused)
    return [act.doubted("wordy")]


def _goes_first(cue: Word) -> str | None:
    """By a verb that is not known: "Marius castagne en premier"."""
    is_last = cue.kind == "first" and not cue.rest
    return cue.doer if is_last and len(cue.lead) <= _TERSE - 1 and cue.lead.names else None


def _has_a_reason(cue: Word) -> bool:
    """Whether words that were not understood may say why the slower goes first."""
    said, words = cue.said, cue.said.words
    if cue.among("figurative"):
        return True
    if words.has("speed", "faster", "slower"):
        return False
    before = [s.words for s in said.earlier[-1:] if s.line is said.line and words.has("so")]
    is_argued = words.among("reasons") and words.unknown
    return (
        bool(is_argued)
        or sum(run.unknown for run in (said.between(0, cue.end), *before)) > _MOST_UNKNOWN
    )


def _acts_first(cue: Word) -> str | None:
    """ "Jeanne frappe la première", "le premier à tirer est Marius"."""
    if cue[1].value == "a" and cue[2].kind == "attack":
        return (_recipient(cue[2]) if cue.rest.has(NAME) else None) or cue.doer
    if (cue[1].kind == WORD or cue[1].value == "a") and cue.value.startswith("l"):
        return None  # "le premier venu", "la première à parler"
    if verbs := cue.lead.of("attack", "opens"):
        return _attacker(verbs[-1])
    if cue[-1].kind == NAME and not cue[-1].lead and all(w.kind == "filler" for w in cue.rest):
        return str(cue[-1].value) if cue.rank == 1 or not cue.said.words.unknown else None
    is_by_speed = cue.said.words.has("speed", "faster") and not cue.lead.has(*STRIKES)
    return cue.doer if is_by_speed else None


def _attacker(verb: Word) -> str | None:
    if verb.is_infinitive:  # only "à Jeanne de frapper"
        return _called(verb) if verb[-1].value in ("de", "d") else None
    if verb.lead.has("myself") and verb[-1].value == "qui":
        return None if verb.said.line.by_referee else verb.said.line.speaker
    is_past = verb[-1].value in SMALL.auxiliaries and verb.raw.endswith("é")
    return None if is_past or verb.is_noun else verb.doer


def _called(cue: Word) -> str | None:
    """ "À Jeanne de frapper", "à toi l'honneur"."""
    called = [word for word in cue.lead.of(NAME, "yourself") if word.preposition in ("a", "au")]
    return _named(called[-1]) if called else None


def _named(word: Word) -> str | None:
    """A pronoun stands for the only one that its line has named."""
    spoken_of = {*word.said.named_before, *word.said.between(0, word.rank).names}
    return word.value if word.kind == NAME else spoken_of.pop() if len(spoken_of) == 1 else None


def _holds(cue: Word) -> str | None:
    """ "Jeanne a l'initiative", "premier coup : Marius"."""
    if cue.before.kind in (NAME, "yourself") and not cue.rest and (name := _called(cue)):
        return name
    if cue.among("only_headings"):
        if cue[1].value == "a" and cue[2].kind == WORD:  # "premier à répondre"
            return None
        if cue[-1].kind == NAME and cue.rank == 1 and not cue.rest:  # "Jeanne première"
            return str(cue[-1].value)
        return _recipient(cue) if cue[1].value in (":", "a") and len(cue.lead) <= 1 else None
    if cue[1].value in ("de", "d") and cue[2].kind != NAME:
        return None  # "l'initiative de parler"
    verb, is_blow = cue[-1 - (cue[-1].value in SMALL.articles)], cue.value.endswith("coup")
    if verb.among("having") and not (is_blow and verb.among("suffering")):
        return cue.doer
    is_told = cue[-1].value in ("du", "au", "des") or (is_blow and cue.said.words.has(*ZONES))
    return None if is_told or cue.clause.has(*STRIKES) else _recipient(cue)


def _recipient(cue: Word) -> str | None:
    later = cue.said.between(cue.rank + 1, cue.end + 3).of(NAME, "they", "yourself")
    if not later:
        return None
    link = later[0][-1 - (later[0][-1].value in SMALL.articles)]
    lists_speeds = len(later) > 1 and later[0][1].kind == NUMBER
    if not (link is cue or link.among("given_to")) or lists_speeds:
        return None
    return _named(later[0])


def _opens(cue: Word) -> str | None:
    """ "Jeanne ouvre le bal"; not "Jeanne commence à douter"."""
    is_alone = all(word.kind in (NAME, MARK, "filler", "so", "first") for word in cue.rest)
    is_alone &= cue.rest.has(NAME) or not cue.value.endswith(("avant", "devant"))
    is_by_speed = cue.said.words.has("speed", "faster")
    return _attacker(cue) if is_by_speed or (is_alone and not cue.rest.says("a", "par")) else None


def _is_faster(cue: Word) -> str | None:
    """ "Jeanne est plus rapide, elle attaque"."""
    verbs = [verb for verb in cue.said.between(cue.rank).of("attack") if verb.is_done]
    name = verbs[0].doer if verbs else None
    return name if cue.doer in (None, name) else None


_READERS = {
    "first": _acts_first,
    "priority": _holds,
    "opens": _opens,
    "faster": _is_faster,
    "attack": _attacker,
}


def _foes(said: Sentence, name: str) -> list[str]:
    """The narrowest circle that names an opponent: the sentence, the figures, the post."""
    near = [other.words for other in (*said.earlier, said, *said.later)]
    damage = [other.words for other in said.later if other.words.has("damage")][:1]
    pairs = [other.words for other in said.earlier[-2:] if name in other.words.names][-1:]
    for circle in (
        [said.words],
        damage,
        pairs,
        [words for words in near if words.has("level")],
        near,
    ):
        names = Run(word for words in circle for word in words).names
        if foes := [other for other in names if other != name]:
            return foes
    return []
