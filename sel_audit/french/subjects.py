"""Whom a statement is about."""

from collections.abc import Collection, Sequence

from sel_audit.french.cast import Cast
from sel_audit.french.clauses import THEY, YOU, Clause
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Token
from sel_audit.french.vocabulary import SMALL

_OF_SOMEONE = frozenset({"left", "have", "level", "lose"})
_PERSONS = {"me": "me", "you": YOU, "they": THEY}
_OPENERS = (MARK, NUMBER, "round", "new_round", "initiative", "ordinal", "hand", "sorry", "no")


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
    return next((_PERSONS[SMALL.persons[word]] for word in words if word in SMALL.persons), None)


def is_governed(clause: Clause, rank: int) -> bool:
    """Whether a preposition comes before it: "sur Jeanne", "contre le garde"."""
    step = -2 if clause.beside(rank, -1).value in SMALL.articles else -1
    return clause.beside(rank, step).value in SMALL.prepositions


class Subjects:
    """Sets each clause's `who`, following names and pronouns from one clause to the next."""

    def __init__(self, cast: Cast, verbs: Collection[str]) -> None:
        self._cast = cast
        self._verbs = verbs
        self._topic: dict[str, str] = {}  # by referee: their creature that was last spoken of

    def follow(self, speaker: str, clauses: Sequence[Clause]) -> None:
        is_referee = speaker in self._cast.referees
        own = self._cast.character(speaker)
        played = self._cast.played_by(speaker)
        if is_referee:  # their line is about nobody until it names someone
            voice, sure = (played[0] if len(played) == 1 else self._topic.get(speaker)), False
        else:
            voice, sure = own, set(played) <= {own}
        who, certain = voice, sure
        named: list[str] = []
        sentence = None
        for clause in clauses:
            if clause.sentence is not sentence and not (is_referee or _is_gloss(clause, who)):
                who, certain = voice, sure
            sentence = clause.sentence
            written = self._written(clause)
            person = _person_of(written) if written else None
            if written and person == NAME:
                who, certain = written.value, True
                if who in played:
                    voice, sure = who, True
                    self._topic[speaker] = who
            elif person == "me":
                who, certain = (own, True) if is_referee else (voice, sure)
            elif person == "you":
                who, certain = YOU, True
            elif person == "they" and is_referee:
                who = who if who not in (None, YOU, own) else named[-1] if named else THEY
                certain = set(named) == {who} or (not named and played == [who])
            elif person == "they":
                who, certain = (
                    (voice, sure and set(named) <= {voice}) if clause.story else (THEY, False)
                )
            elif is_referee and not certain and not named and played == [who]:
                certain = clause.has(*self._verbs)
            clause.who, clause.sure = who, certain and not _opens_with_a_thing(clause, written)
            if clause.beside(0, -1).value == "qui" and named and not written:
                clause.who, clause.sure = named[-1], False
            named += clause.names()
        for referee in () if is_referee else self._cast.referees:  # "il" is whom they struck
            for name in (name for name in named if name in self._cast.played_by(referee)):
                self._topic[referee] = name

    def _written(self, clause: Clause) -> Token | None:
        """The name or pronoun that the clause is about, if it has one of its own."""
        for rank, token in enumerate(clause.tokens):
            if token.kind != NAME and _person_of(token):
                return token
            if token.kind == NAME and not is_governed(clause, rank):
                opens = all(t.kind in _OPENERS for t in clause.tokens[:rank])
                opens = opens and not _follows_its_verb(clause)
                acts = any(t.kind in self._verbs for t in clause.tokens[rank + 1 : rank + 2])
                if opens or (acts and not clause.story):
                    return token
            if token.kind in self._verbs:
                break
        return None


def _follows_its_verb(clause: Clause) -> bool:
    """An emote starts with its verb, since the game writes its subject: "prend Bill par le col"."""
    first = clause.line[0]
    is_a_verb = first.kind == "filler" and first.raw.islower() and first.value not in SMALL.articles
    return clause.story and clause.opens and not clause.sentence.rank and is_a_verb


def _person_of(token: Token) -> str | None:
    """Also of a phrase that starts with its subject: "je passe", "il passe"."""
    if token.kind in (NAME, "me", "you", "they"):
        return token.kind
    if token.kind in (NUMBER, MARK, WORD, "left"):
        return None
    return SMALL.subjects.get(token.value.split()[0])


def _is_gloss(clause: Clause, who: str | None) -> bool:
    """Brackets just after a name are about it: "Le troll (3 PV) frappe"."""
    marks = clause.beside(0, -1).value == "(" and clause.beside(0, -2).kind == NAME
    return marks and clause.beside(0, -2).value == who


def _opens_with_a_thing(clause: Clause, written: Token | None) -> bool:
    """ "La porte cède" is not about the last person named."""
    article = clause.beside(0, -1).value in SMALL.articles and not is_governed(clause, 0)
    return not written and article and clause.tokens[0].kind == WORD


def owner(clause: Clause, rank: int, speaker: str) -> tuple[str | None, bool]:
    """Whose figure or fate is told at `rank`, and whether the words show it."""
    tokens = clause.tokens
    if not _OF_SOMEONE.isdisjoint(clause.kinds) and (person := _person(clause, rank)):
        if person == "me":
            return speaker, True
        if not clause.has(NAME):
            return person, person == YOU
    names = [at for at, token in enumerate(tokens) if token.kind == NAME]
    # "2 pour Léa et 1 à Bob", "-3 pv pour toi"
    for at in range(rank + 1, min(rank + 5, len(tokens))):
        if tokens[at].kind == NUMBER:
            break
        if (
            clause.beside(at, -1 - (clause.beside(at, -1).value in SMALL.articles)).value
            in SMALL.receiving
        ):
            if tokens[at].kind == NAME:
                return tokens[at].value, True
            if tokens[at].kind in ("myself", "yourself"):
                return speaker if tokens[at].kind == "myself" else YOU, True
    for at in range(rank - 1, -1, -1):
        kind = tokens[at].kind
        if kind == NAME and clause.beside(at, -1).value not in SMALL.facing:
            return tokens[at].value, True
        if kind in ("myself", "mine", "yourself"):
            return YOU if kind == "yourself" else speaker, True
    if names and names[0] > rank and not clause.has("me") and not is_governed(clause, names[0]):
        return tokens[names[0]].value, False  # "3 pv Léa" may also be said to her
    return clause.who, clause.sure
