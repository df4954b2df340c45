"""The ways of saying who attacks first. Each reader gives the rank of that name or pronoun."""

from sel_audit.french.lexicon import NAME, NUMBER, WORD
from sel_audit.games.d100.body import STRIKES, ZONES
from sel_audit.replay.forum.subjects import (
    NOBODY,
    is_infinitive,
    is_noun,
    is_past,
    subject_of,
)
from sel_audit.replay.forum.words import Words

FIRM_CUES = ("first", "priority")
LOOSE_CUES = ("opens", "faster")  # they also serve to tell a story
_HAVING = (
    *("a", "as", "ai", "aura", "auras", "prend", "prends", "garde", "conserve", "obtient"),
    *("gagne", "remporte", "porte", "portes", "place", "decoche", "assene", "lance", "est"),
)
_ONLY_HEADINGS = ("ordre", "honneur", "ouverture", "attaquant", "attaquante")
_TO = (":", "=", ">", "a", "pour", "est", "de", "d")


def first_attacker(words: Words, cue: int) -> int:
    if words.lead(cue).has("tries", "may"):
        return NOBODY
    readers = {"first": _acts_first, "priority": _holds, "opens": _opens, "faster": _is_faster}
    return readers[words.kind(cue)](words, cue)


def _acts_first(words: Words, cue: int) -> int:
    """ "Jeanne frappe la première", "le premier à tirer est Marius"."""
    if words.value(cue + 1) == "a" and words.kind(cue + 2) == "attack":
        return _recipient(words, cue + 2) if words.rest(cue).has(NAME) else subject_of(words, cue)
    if words.kind(cue + 1) == WORD and words.value(cue).startswith("l"):
        return NOBODY  # "le premier venu"
    verbs = [rank for rank in words.ranks("attack", "opens") if words.span(cue)[0] <= rank < cue]
    if verbs:
        return _doer(words, verbs[-1])
    is_bare = words.kind(cue - 1) == NAME and words.breaks_at(cue + 1) and len(words.lead(cue)) == 1
    is_by_speed = words.has("speed", "faster") and not words.lead(cue).has(*STRIKES)
    return subject_of(words, cue) if is_by_speed or (is_bare and cue <= 1) else NOBODY


def _doer(words: Words, verb: int) -> int:
    if is_past(words, verb):
        return NOBODY
    if is_infinitive(words, verb):  # only "à Jeanne de frapper"
        is_called = words.value(verb - 1) in ("de", "d") and words.value(verb - 3) == "a"
        return verb - 2 if is_called else NOBODY
    is_relative = words.value(verb).startswith("qui ")
    if words.between(verb - 2, verb + 1).says("moi") and words.between(0, verb).says("c", "c est"):
        return next(rank for rank in range(verb) if words.value(rank) == "moi")
    return verb - 1 if is_relative else subject_of(words, verb)


def _holds(words: Words, cue: int) -> int:
    """ "Jeanne a l'initiative", "premier coup : Marius"."""
    noun, after = words.value(cue), words.value(cue + 1)
    if noun in _ONLY_HEADINGS:
        return (
            _recipient(words, cue) if after in (":", "a") and len(words.lead(cue)) <= 1 else NOBODY
        )
    if after in ("de", "d") and words.kind(cue + 2) != NAME:
        return NOBODY  # "l'initiative de parler", "le premier coup de minuit"
    verb = words.value(cue - 1 - (words.value(cue - 1) in ("l", "la")))
    is_blow = noun.endswith("coup")
    if verb in _HAVING and not (is_blow and verb.startswith("prend")):
        return subject_of(words, cue)
    is_told = words.value(cue - 1) in ("du", "au", "des") or (is_blow and words.has(*ZONES))
    return NOBODY if is_told or words.clause(cue).has(*STRIKES) else _recipient(words, cue)


def _recipient(words: Words, cue: int) -> int:
    later = [rank for rank in words.ranks(NAME, "they") if cue < rank <= words.span(cue)[1] + 2]
    if not later:
        return NOBODY
    link = later[0] - 1 - (words.value(later[0] - 1) in ("le", "la", "l"))
    lists_speeds = len(later) > 1 and words.kind(later[0] + 1) == NUMBER
    return later[0] if (link == cue or words.value(link) in _TO) and not lists_speeds else NOBODY


def _opens(words: Words, cue: int) -> int:
    """ "Jeanne ouvre le bal"; not "Jeanne commence à douter"."""
    rest = words.rest(cue)
    stands_alone = rest.has_only(NAME, "filler", "so", "first") and not rest.says("a", "par")
    return _doer(words, cue) if stands_alone or words.has("speed", "faster") else NOBODY


def _is_faster(words: Words, cue: int) -> int:
    """ "Jeanne est plus rapide, elle attaque"."""
    verbs = [rank for rank in words.asserts("attack") if rank > cue and not is_noun(words, rank)]
    if not verbs:
        return NOBODY
    quick, doer = subject_of(words, cue), _doer(words, verbs[0])
    if words.kind(quick) != NAME:
        return doer if quick == NOBODY else NOBODY
    return quick if doer == quick or words.kind(doer) == "they" else NOBODY
