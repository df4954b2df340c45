"""Whom a statement is about."""

from sel_audit.french.clauses import THEY, YOU, Clause
from sel_audit.french.lexicon import NAME

_OF_SOMEONE = frozenset({"left", "have", "level"})
_PERSONS = {"te": YOU, "vous": YOU, "t": YOU, "es": YOU, "lui": THEY}
_PERSONS |= dict.fromkeys(("me", "m", "je", "j", "jai", "suis", "chuis", "jsuis"), "me")


def about(clause: Clause, rank: int, speaker: str, kind: str) -> str | None:
    if subject := clause.subject(rank):
        return subject
    if not _OF_SOMEONE.isdisjoint(clause.kinds) and (person := _person(clause, rank)):
        return speaker if person == "me" else person
    if clause.has("me", "myself", "mine"):
        return speaker if kind != "grant" else None
    if kind == "pass" or not clause.has(NAME, "yourself"):
        return None  # "à toi, Bill" is the speaker's pass, not Bill's
    later = (token for token in clause.tokens[rank:] if token.kind in (NAME, "yourself"))
    return next((token.value if token.kind == NAME else YOU for token in later), None)


def _person(clause: Clause, rank: int) -> str | None:
    """The pronoun inside a phrase such as "il me reste" or "il lui reste"."""
    phrases = (token.value for token in clause.tokens[: rank + 1] if token.kind in _OF_SOMEONE)
    words = (word for phrase in phrases for word in phrase.split())
    return next((_PERSONS[word] for word in words if word in _PERSONS), None)
