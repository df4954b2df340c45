"""Which fighters the words of one post are about."""

from collections.abc import Collection

from sel_audit.french.clauses import THEY, YOU
from sel_audit.french.lexicon import NAME
from sel_audit.french.subjects import owner
from sel_audit.french.words import Run, Word

_SHORT = 8  # tokens in a line that can head others


class People:
    """`rules`: its author is the referee."""

    def __init__(self, fighters: Collection[str], author: str | None, rules: bool) -> None:
        self.fighters, self.rules = fighters, rules
        self.own = author if author in fighters else None
        self.topic = None if rules else self.own  # of a line that names nobody

    def follow(self, words: Run) -> None:
        """After each line: a name that heads it heads those below too."""
        named = self.named(words)
        if named and self.rules:
            opens = len(named) == 1 and (len(words) <= _SHORT or self.named(words[:3]))
            self.topic = named[0] if opens else None

    def person(self, word: Word) -> str | None:
        if word.kind == NAME:
            return word.value if word.value in self.fighters else None
        if word.kind in ("me", "myself", "mine"):
            return self.own
        is_yours = word.kind in ("you", "yourself") or word.value in ("ta", "ton")
        return self.foe_of(self.own) if self.own and is_yours else None

    def foe_of(self, name: str | None) -> str | None:
        """In a duel."""
        others = [other for other in self.fighters if other != name]
        return others[0] if len(others) == 1 else None

    def named(self, words: Run) -> list[str]:
        return list(dict.fromkeys(filter(None, map(self.person, words))))

    def of(self, word: Word) -> tuple[str | None, bool]:
        """Whose figure or fate it tells, and whether surely."""
        said = word.said
        who, is_sure = owner(word.unit, word.place, said.line.speaker)
        if not self.rules and said.words[:2].names != [who]:
            return self.own, True
        if who == YOU:
            return self.foe_of(self.own) if self.own else self.topic, bool(self.own)
        named = said.named_before + said.between(0, word.rank).names
        if who in (None, THEY):
            return (named[-1], len(set(named)) == 1) if named else (self.topic, who is None)
        return who if who in self.fighters else None, is_sure and (self.rules or who == self.own)
