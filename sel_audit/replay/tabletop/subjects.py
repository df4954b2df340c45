"""Tells whom each clause is about, following names and pronouns from one to the next."""

from collections.abc import Collection, Sequence

from sel_audit.french.lexicon import MARK, NAME, Token
from sel_audit.replay.tabletop.figures import FIGURE
from sel_audit.replay.tabletop.lines import GOVERNING, LIGHT, Clause


class Subjects:
    def __init__(self, creatures: Sequence[str], verbs: Collection[str]) -> None:
        self._creatures = creatures
        self._verbs = verbs
        self._topic = creatures[0] if len(creatures) == 1 else None  # whom "il" would mean

    def follow_player(self, clauses: Sequence[Clause], mine: Sequence[str], narrated: bool) -> None:
        """A player speaks for their own character. In a `narrated` line, so does "il"."""
        voice, sure = mine[0], len(mine) == 1
        subjects: dict[int, str | None] = {}
        for clause in clauses:
            subject = subjects.get(clause.sentence, voice)
            written = self._written(clause)
            if written is None:
                is_gear = bool(clause.kinds & {"weapon", "bow", FIGURE})
                if _opens_with_a_thing(clause) and not is_gear:
                    continue
            elif written.kind == NAME:
                subject = written.value
                voice, sure = (written.value, True) if subject in mine else (voice, sure)
            elif _is_third_person(written):
                subject = voice if narrated and not written.tagged and subject == voice else None
            else:
                clause.addressed = written.kind == "you"
                subject = None if clause.addressed else voice
            if not _is_aside(clause, written):
                subjects[clause.sentence] = subject
            clause.subject = None if clause.tokens[0].kind == "who" else subject
            clause.sure = sure
        named = [name for clause in clauses for name in clause.names() if name in self._creatures]
        self._topic = named[-1] if named else self._topic

    def follow_referee(self, clauses: Sequence[Clause]) -> None:
        voice = last = None  # a line's "Name :" heading, and the last name met
        seen: set[str] = set()
        subjects: dict[int, tuple[str | None, bool]] = {}
        for clause in clauses:
            subject, sure = subjects.get(clause.sentence, (voice, True))
            if subject is None and self._is_bare_tag(clause):
                doers = [c.subject for c in clauses if c.story and c.subject in self._creatures]
                only = self._creatures if len(self._creatures) == 1 else []
                subject, sure = next(iter(doers[::-1] or only), None), len({*doers, *only}) == 1
            written = self._written(clause)
            if written and written.kind == NAME:
                subject, sure = written.value, True
                voice = subject if clause.tokens[-1].value == ":" else voice
            elif written and _is_third_person(written):
                subject = self._topic
                alone = len(self._creatures) == 1 and not last
                sure = alone or (last == subject and len(seen) == 1)
            elif written or _opens_with_a_thing(clause):
                subject, sure = None, False
                clause.addressed = written is not None and written.kind == "you"
            if not _is_aside(clause, written):
                subjects[clause.sentence] = subject, sure
            relative = clause.tokens[0].kind == "who"
            clause.subject = last if relative else subject
            clause.sure = sure and not relative and subject is not None
            for last in clause.names():
                if last in self._creatures:
                    seen.add(last)
                    self._topic = subject if subject in self._creatures else last

    def _is_bare_tag(self, clause: Clause) -> bool:
        """Whether it is an action between brackets, whose doer only the story names."""
        return clause.tokens[0].tagged and any(rank < 2 for rank, _ in clause.verbs(self._verbs))

    def _written(self, clause: Clause) -> Token | None:
        """The name or pronoun that the clause is about, if it has one of its own."""
        tokens = clause.tokens
        opening = True
        for rank, token in enumerate(tokens):
            if token.kind == "they" and _is_impersonal(tokens[rank + 1 : rank + 3]):
                return None
            if token.kind in ("me", "they", "you") or _first_word(token) in ("je", "il", "elle"):
                return token
            if token.kind == NAME:
                before = [t.kind for t in tokens[:rank] if t.kind not in LIGHT][-1:]
                acts = any(t.kind in self._verbs for t in tokens[rank + 1 : rank + 3])
                if opening or before == ["hand"] or (acts and set(before).isdisjoint(GOVERNING)):
                    return token
            if token.kind in self._verbs:
                return None
            opening = opening and token.kind in (*LIGHT, "then", "meanwhile", MARK, FIGURE)
        return None


def _is_aside(clause: Clause, subject: Token | None) -> bool:
    """Whether its subject is its own alone: "Le troll, que Berthe a blessé, frappe"."""
    if subject is None:
        return False
    before = clause.tokens[: clause.tokens.index(subject)]
    return any(token.kind == "meanwhile" or token.value in ("que", "qu") for token in before)


def _first_word(token: Token) -> str:
    return token.value.split()[0] if token.kind != NAME and isinstance(token.value, str) else ""


def _is_impersonal(following: Sequence[Token]) -> bool:
    """The "il" of "il me reste" is nobody."""
    return [token.value for token in following] in (["me", "reste"], ["te", "reste"])


def _is_third_person(token: Token) -> bool:
    return token.kind == "they" or _first_word(token) in ("il", "elle")


def _opens_with_a_thing(clause: Clause) -> bool:
    kinds = [token.kind for token in clause.tokens if token.kind != "then"]
    return kinds[:1] in (["article"], ["determiner"]) and kinds[1:2] in (
        ["word"],
        ["weapon"],
        ["bow"],
        ["another"],
    )
