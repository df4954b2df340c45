"""Who does what a verb says: the subject, as far as word order shows it."""

from sel_audit.french.lexicon import MARK, NAME
from sel_audit.replay.forum.words import Words

NOBODY = -1
PRONOUNS = ("me", "you", "they")
ARTICLES = frozenset(("le", "la", "l", "les", "un", "une", "ce", "cet", "cette"))
POSSESSIVES = frozenset(("son", "sa", "ses", "mon", "ma", "mes", "ton", "ta", "tes", "leur"))
PREPOSITIONS = frozenset(
    (
        *("a", "au", "aux", "de", "d", "du", "des", "sur", "sous", "dans", "vers", "par", "pour"),
        *("avec", "contre", "chez", "entre", "devant", "derriere", "avant", "apres", "malgre"),
    )
)
_CLITICS = frozenset(
    ("se", "s", "me", "m", "te", "t", "lui", "le", "la", "l", "en", "y", "ne", "n")
)


def subject_of(words: Words, verb: int) -> int:
    """The rank of a name, a pronoun or a noun; else NOBODY.

    A clause with no subject of its own takes an earlier one: "Jeanne recule, vise et tire".
    """
    start = words.span(verb)[0]
    if (own := _subject_in(words, start, verb)) != NOBODY:
        return own
    earlier = [_subject_in(words, *span) for span in words.spans() if span[1] < start]
    found = [rank for rank in earlier if rank != NOBODY]
    persons = [rank for rank in found if words.kind(rank) in (NAME, *PRONOUNS)]
    is_joined = words.kind(start - 1) == "then"  # else a noun is a detail: "Jeanne, l'arme haute,"
    return ((found if is_joined else persons) or found or [NOBODY])[-1]


def _subject_in(words: Words, start: int, end: int) -> int:
    for rank in reversed(range(start, end)):
        if words.kind(rank) in PRONOUNS and not is_governed(words, rank):
            return rank
        if words.kind(rank) == NAME and _is_subject_name(words, rank, start):
            return rank
    opens_with_noun = words.value(start) in ARTICLES | POSSESSIVES and start + 1 < end
    return start + 1 if opens_with_noun and words.value(start + 1) not in _CLITICS else NOBODY


def _is_subject_name(words: Words, rank: int, start: int) -> bool:
    if words.value(rank + 1) == "qui":
        return not is_governed(words, rank)
    opens_clause = all(token.kind in ("filler", "so", MARK) for token in words.between(start, rank))
    is_compared = words.value(rank - 1) in ("que", "qu") and words.between(start, rank).has(
        "faster", "slower"
    )
    follows_link = words.value(rank - 1) in ("que", "qu", "quand", "lorsque", "puisque", "donc")
    return not is_governed(words, rank) and (opens_clause or follows_link) and not is_compared


def is_governed(words: Words, rank: int) -> bool:
    """Whether a preposition comes before it: "sur Jeanne", "contre le garde"."""
    return words.value(rank - 1 - (words.value(rank - 1) in ARTICLES)) in PREPOSITIONS


def is_noun(words: Words, rank: int) -> bool:
    """ "Sa riposte", "une attaque"; but "il la frappe" is a verb after its object."""
    before = words.value(rank - 1)
    if is_infinitive(words, rank):
        return False
    if before in ("le", "la", "l", "les"):
        return words.kind(rank - 2) not in (NAME, *PRONOUNS) and words.value(rank - 2) != "et"
    return before in ARTICLES | POSSESSIVES or before in ("de", "d", "toute", "aucune", "en")


def is_infinitive(words: Words, rank: int) -> bool:
    """Judged by the verb's first word that is no pronoun: "se relever", "rendre le coup"."""
    verb = next((word for word in words.value(rank).split() if word not in _CLITICS), "")
    return verb.endswith(("er", "ir", "dre", "ttre"))


def is_past(words: Words, rank: int) -> bool:
    """ "A déclaré", "avait frappé": told as done earlier, not as done now."""
    return words.value(rank - 1) in ("a", "as", "ai", "avait", "avais", "ayant", "avoir") and (
        words[rank].raw.split()[0].endswith(("é", "ert", "is"))
    )
