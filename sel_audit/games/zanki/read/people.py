"""Whom the words of one post are about."""

from collections.abc import Collection

from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.games.zanki.read.figures import Figure
from sel_audit.games.zanki.read.words import SENTENCE_ENDS, Words

_SELF = ("me", "myself", "mine")
_GIVING = ("a", "sur", "pour", "par")
_SHORT = 8  # tokens in a line that can head others
_REACH = 60  # tokens from a name to what is said of it


class People:
    """`rules`: its author is the referee."""

    def __init__(self, fighters: Collection[str], author: str | None, rules: bool) -> None:
        self.fighters, self.rules = fighters, rules
        self.own = author if author in fighters else None
        self.topic = None if rules else self.own  # of a line that names nobody

    def follow(self, words: Words) -> None:
        """After each line: a name that heads it heads those below too."""
        named = self.named(words)
        if named and self.rules:
            opens = len(named) == 1 and (len(words) <= _SHORT or self.named(words.cut(0, 3)))
            self.topic = named[0] if opens else None

    def person(self, words: Words, rank: int) -> str | None:
        token = words.at(rank)
        if token.kind == NAME:
            return token.value if token.value in self.fighters else None
        is_mine = token.kind in _SELF or (token.kind == "left" and " me " in f" {token.value} ")
        if is_mine or token.value in ("j ai", "jai"):
            return self.own
        is_yours = token.kind in ("you", "yourself") or token.value in ("ta", "ton")
        return self.foe_of(self.own) if self.own and is_yours else None

    def foe_of(self, name: str | None) -> str | None:
        """In a duel."""
        others = [other for other in self.fighters if other != name]
        return others[0] if len(others) == 1 else None

    def ranks(self, words: Words) -> list[int]:
        return [rank for rank in range(len(words)) if self.person(words, rank)]

    def named(self, words: Words) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.person(words, r) for r in range(len(words))))))

    def subject(self, words: Words, rank: int) -> str | None:
        """The last one named before it, unless as a target."""
        for place in range(rank - 1, max(-1, rank - _REACH), -1):
            if (name := self.person(words, place)) and not words.is_governed(place):
                return name
        return None

    def _receiver(self, words: Words, figure: Figure, *links: str) -> str | None:
        """ "170 PV à Iwa"."""
        end = figure.end + (words.kind(figure.end) in ("left", "damage", "fewer", "loses"))
        return self.person(words, end + 1) if words.value(end) in links else None

    def of_figure(self, words: Words, figure: Figure) -> tuple[str | None, bool]:
        """And whether surely."""
        if name := self._receiver(words, figure, "a", "pour", "chez"):
            return name, True
        name = self.subject(words, figure.rank)
        if not self.rules:
            is_anothers = name and self.named(words.cut(0, 2)) == [name]
            return (name if is_anothers else self.own), not is_anothers or name == self.own
        start = words.span(figure.rank, SENTENCE_ENDS)[0]
        lead = words.cut(start, figure.rank)
        lead = lead.cut(max(lead.ranks(NUMBER), default=-1) + 1)
        is_pronoun = not self.named(lead) and (lead.has("they") or lead.says("lui", "qui"))
        return name or self.topic, len(self.named(lead)) <= 1 and not is_pronoun

    def victim(self, words: Words, figure: Figure) -> str | None:
        """Only if the words say so: beside damage, a name is as often the attacker's."""
        if name := self._receiver(words, figure, "a", "pour", "sur", "chez"):
            return name
        start = words.span(figure.rank, SENTENCE_ENDS)[0]
        for rank in reversed(range(max(start, figure.rank - 12), figure.rank)):
            if name := self.person(words, rank):
                between = words.cut(rank + 1, figure.rank)
                is_given = words.value(rank - 1) in _GIVING and not between.unknown
                is_owned = words.is_of(rank) and words.kind(rank - 2) != "defence"
                suffers = between.has("suffers") or (figure.sign < 0 and len(between) <= 2)
                return name if is_given or (suffers and not is_owned) else None
        return None

    def of_total(self, lead: Words, kind: str) -> str | None:
        ranks = [rank for rank in self.ranks(lead) if not lead.is_governed(rank)]
        if kind == "attack_total":
            ranks = [rank for rank in ranks if _attacks(lead, rank)]
            is_plain = bool(ranks) and not lead.has("defence", "dodge")
            return self.person(lead, ranks[0]) if is_plain else None
        cues = lead.ranks("defence", "dodge")
        if kind == "total" or not cues:
            is_alone = len(self.named(lead)) == len(ranks) == 1 and not lead.has("versus")
            is_plain = is_alone and (kind == "total" or ranks[0] == 0)
            is_plain = is_plain and lead.value(ranks[0] - 1) != "a"
            return self.person(lead, ranks[0]) if is_plain else None
        after = [r for r in ranks if r > cues[0] and not lead.cut(cues[0], r).name[1:]]
        before = [r for r in ranks if cues[0] - 3 <= r < cues[0] and not lead.is_of(r)]
        is_subject = bool(before) and lead.value(cues[0]) == "esquive" and before[-1] == cues[0] - 1
        found = before[-1:] if is_subject else after[:1] or before[-1:]
        return self.person(lead, found[0]) if found else None


def _attacks(lead: Words, rank: int) -> bool:
    """ "Le sabre d'Iwa", "atk Iwa", "Iwa frappe", "Iwa :"; not a name in the story around."""
    is_owner = lead.is_of(rank) or lead.kind(rank) == "mine"
    is_subject = lead.kind(rank + 1) in ("attack", "blow", "shoot", "throw", MARK)
    is_labelled = lead.kind(rank - 1) == "attack" and lead.value(rank - 1) != "attaque"
    return is_owner or is_labelled or (is_subject and lead.value(rank - 1) != "a")
