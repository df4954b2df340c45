"""Whether an action word tells of something being done now, and to whom."""

import re
from collections.abc import Iterator

from sel_audit.events import Channel, Message
from sel_audit.french.clauses import YOU, Clause
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import NAME, NUMBER
from sel_audit.french.line import Action, Mood
from sel_audit.french.sureness import Sureness, before_a_die
from sel_audit.french.vocabulary import SMALL

_PARTICIPLE = re.compile(r"ée?s?$")
_NOT_PRESENT = re.compile(r"(?<!\bf)(?:rai|rais|era|eront|ait|aient)$")
_INFINITIVE = ("er", "ir", "dre", "ttre")
_PERSONS = (NAME, "me", "you", "they", "then")


def actions_of(message: Message, clause: Clause, dialect: Dialect) -> Iterator[Action]:
    for rank, token in enumerate(clause.tokens):
        if token.kind not in dialect.actions:
            continue
        mood = Mood.TALK if is_spoken(message, clause) else mood_of(clause, rank)
        owned = clause.subject(rank) is not None or clause.has("me")
        firm = not clause.story and before_a_die(clause, rank, owned) is Sureness.FIRM
        yield Action(
            at=message,
            clause=clause,
            rank=rank,
            who=clause.who,
            sure=firm and clause.sure and mood is Mood.DONE,
            kind=token.kind,
            mood=mood,
            target=_target(clause, rank),
        )


def is_spoken(message: Message, clause: Clause) -> bool:
    """What a character says aloud is not what they do, unless it is *between stars*."""
    is_aloud = message.channel in (Channel.SAY, Channel.YELL) and message.text.count("*") < 2
    return clause.story and is_aloud


def mood_of(clause: Clause, rank: int) -> Mood:
    word = clause.tokens[rank].raw.lower()
    before = {token.kind for token in clause.tokens[:rank]}
    near = {clause.beside(rank, -step).value for step in (1, 2, 3)}
    if clause.is_talk(rank) or "modal" in before:
        return Mood.TALK
    if is_denied(clause, rank):
        return Mood.DENIED
    if " " not in word and _PARTICIPLE.search(word):
        return Mood.PAST if near & SMALL.auxiliaries or "already" in before else Mood.NAMED
    if " " not in word and _NOT_PRESENT.search(word):
        return Mood.TALK
    if word.endswith(_INFINITIVE):
        if near & SMALL.going:
            return Mood.TALK
        return Mood.PURPOSE if near & SMALL.purposes else Mood.DONE
    return Mood.NAMED if is_noun(clause, rank) else Mood.DONE


def is_denied(clause: Clause, rank: int) -> bool:
    before = clause.tokens[max(0, rank - 3) : rank]
    if any(token.kind == "almost" for token in before):
        return True
    if not clause.is_negated(rank):
        return False
    # "Deux pas" are paces.
    return not any(
        token.value == "pas"
        and (clause.beside(at, -1).kind == NUMBER or clause.beside(at, -1).value == "un")
        for at, token in enumerate(before, rank - len(before))
    )


def is_noun(clause: Clause, rank: int) -> bool:
    """A thing spoken of ("sa charge"), as against a verb after its object ("je la charge")."""
    before = clause.beside(rank, -1)
    if before.value in ("un", "une"):  # "une attaque sur Bias" declares; "après une attaque" not
        return clause.beside(rank, -2).value in SMALL.prepositions - {"d", "par", "avec"}
    if before.value in SMALL.articles:
        return clause.beside(rank, -2).kind not in _PERSONS
    return before.value in SMALL.determiners or before.value in ("de", "d", "du", "des")


def _target(clause: Clause, rank: int) -> str | None:
    named = [name for name in clause.names(rank + 1) if name != clause.who]
    if named:
        return named[0]
    addressed = clause.beside(rank, -1).value in ("te", "t", "jte", "vous")
    return YOU if addressed and clause.who != YOU else None
