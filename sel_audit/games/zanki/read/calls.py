"""The referee's calls: which turn it is, who has the initiative, who declares first."""

from collections.abc import Iterator, Sequence

from sel_audit.events import UNREAD, Act, Message, Value
from sel_audit.french.clauses import clauses_of
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.french.remarks import round_called
from sel_audit.games.zanki.read.people import People
from sel_audit.games.zanki.read.words import CLAUSE_ENDS, Words

DIALECT = Dialect()
_SHORT = 8  # tokens in a sentence that can only be a call
_BEHIND = ("sur", "contre", "devant", "avant", "que", "apres", "face a", "a la place de")
_ENDS = (CLAUSE_ENDS - {"("}) | {"et", "mais", "donc"}
_OF_A_CALL = ("round", "ordinal", "filler", "then", NUMBER, NAME, MARK)
_DECLARED = ("out", "wins", "victory", "draw", "gone", "apart", "melee")  # "déclaré vainqueur"
_HEADINGS = ("declaration", "ordre", "decla ", "au tour")
_PLAINLY = ("decl", "post", "a toi", "ton tour", "ordre", "la parole", "a vous")


def rounds_in(at: Message, words: Words, rules: bool) -> Iterator[Act]:
    """A player heads a post with its turn; "résolution du tour 2" calls none."""
    for sentence in words.sentences() if words.has("round", "new_round") else ():
        for clause in clauses_of(list(sentence.cut(0, 40)), DIALECT):
            call = round_called(clause)
            if call and call[1] and (rules or (sentence.unknown <= 1 and not sentence.says("?"))):
                act = Act(at, "round", figures={"number": call[1]})
                yield from [act] if call[2] else [act.doubted("wordy")] * rules


def _is_loose_initiative(words: Words) -> bool:
    """One also takes the initiative of doing something, or sees it slip away."""
    rank = words.ranks("initiative")[0]
    start, end = words.span(rank)
    named = next((r for r in words.ranks(NAME, "myself") if rank < r < end), rank)
    is_of = words.is_of(rank + 2) and words.kind(rank + 2) not in ("round", "ordinal")
    return is_of or words.cut(rank, named).unknown > 0 or words.cut(start, rank).unknown > 1


def _is_subject(lead: Words) -> bool:
    """Of the verb that ends `lead`: not a heading, nor the "je" of "je laisse déclarer"."""
    lets = lead.kind(0) == "me" and lead.says("fais", "laisse")
    return not (lets or lead.says(":", ">", "-"))


class Calls:
    """Those of one post."""

    def __init__(self, people: People) -> None:
        self.people = people
        self._subject: str | None = None  # "il", "elle", "qui"

    def read(self, at: Message, words: Words, below: Sequence[str], closes: bool) -> Iterator[Act]:
        """`below`: the names on the lines under it, when it heads a list. `closes`: the post."""
        people = self.people
        self._subject = self._subject if words.kind(0) == "they" else None
        for sentence in words.sentences():
            if sentence.says("?") and not sentence.has("declares"):
                continue
            if holder := self._holder(sentence, below):
                numbers = [r for r in sentence.ranks(NUMBER) if sentence[r].value > _SHORT]
                is_reasoned = numbers or sentence.has("earlier", "technique", "pace", "change")
                act = Act(at, "initiative", holder, (), {"reasoned": True} if is_reasoned else {})
                yield act.doubted("wordy") if _is_loose_initiative(sentence) else act
            elif sentence.asserts("initiative") and sentence.says("inchangee"):
                yield Act(at, "initiative")
            self._subject = holder or self._subject
            yield from self._order(at, sentence, below, closes)
            self._subject = holder or next(iter(people.named(sentence)), self._subject)

    def _ranks(self, words: Words) -> list[int]:
        return [rank for rank in self.people.ranks(words) if words.value(rank - 1) not in _BEHIND]

    def _listed_after(self, words: Words, rank: int) -> list[int]:
        """The names that a heading such as "Initiative :" introduces."""
        after = [r for r in self._ranks(words) if r > rank]
        between = words.cut(rank + 1, after[0]).plain if after else words
        is_cut = between.says(",", "|", "/") or between.unknown > 2
        return [] if is_cut and between.value(len(between) - 1) != ":" else after

    def _holder(self, words: Words, below: Sequence[str]) -> str | None:
        rank = next((r for r in words.ranks("initiative") if not words.denies(r)), None)
        if rank is None or words.supposes(rank) or words.has("unchanged"):
            return None
        lead = words.cut(words.span(rank, CLAUSE_ENDS | {":"})[0], rank)
        if lead.has("loses", "suffers", "modal") or words.clause(rank).says("avait", "aurait"):
            return None
        before = [r for r in self._ranks(words) if r < rank and not words.is_of(r)]
        after = self._listed_after(words, rank)
        has_it = lead.has("keeps", "gains", "mine", "me") or lead.says("a", "as", "aura", "toi")
        has_it |= words.value(rank + 1) == "lui"
        is_given = after and words.word_before(after[0]) in ("a", "pour") and not lead.has("keeps")
        if before and has_it and not is_given:
            is_near = before[-1] >= rank - len(lead)
            return self.people.person(words, before[-1] if is_near else before[0])
        if len(after) > 1 and words.is_of(after[0]) and words.value(after[1] - 1) == "a":
            return self.people.person(words, after[1])  # "passe d'Iwa à Ren"
        between = words.cut(after[0], after[1]) if len(after) > 1 else Words()
        if between.has(NUMBER) and not words[after[1]].tagged and not between.says("puis", ">"):
            return None  # only a list of speeds
        link = words.cut(rank, after[0]) if after else Words()
        if after and (not link.has("declares") or link.says("et", "&")):
            return self.people.person(words, after[0])
        return next(iter(below), None)

    def _order(
        self, at: Message, words: Words, below: Sequence[str], closes: bool
    ) -> Iterator[Act]:
        named = self.people.named(words)
        cues = [rank for rank in words.ranks("declares") if self._is_about_order(words, rank)]
        is_lasting = words.has("same_order", "lasting")
        is_lasting |= any(words.clause(rank).has("always") for rank in cues)
        is_lasting &= not words.asserts("alternates")
        figures: dict[str, Value] = {"lasting": True} if is_lasting else {}
        order = next(filter(None, (self._order_at(words, rank, below) for rank in cues)), [])
        if words.has("round") and words.is_all(*_OF_A_CALL) and len(words.ranks(NUMBER)) == 1:
            order = order or named  # "Tour 2, Iwa"
        figures |= {"alternating": True} if order and words.asserts("alternates") else {}
        if order or (is_lasting and (cues or words.has("same_order"))):
            yield Act(at, "order", None, tuple(order), figures)
        elif words.has("alternates"):
            return
        elif any(words.value(rank) != "a vous" for rank in cues):
            yield Act(at, UNREAD, at.speaker, figures={"about": ("order",)})
        elif named and self._is_a_prompt(words, closes):
            yield Act(at, UNREAD, at.speaker, tuple(named), {"about": ("order",)})

    def _is_a_prompt(self, words: Words, closes: bool) -> bool:
        """A name in a short last word may call on its fighter: "Iwa, on t'écoute"."""
        is_addressed = closes or words.has("you", "yourself", "round") or words.says("t", "te")
        counts = len(words.ranks(NUMBER)) > words.has("round") or words.has("initiative")
        return is_addressed and len(words) <= 2 * _SHORT and not counts

    def _is_about_order(self, words: Words, rank: int) -> bool:
        """ "Commence" or "ouvre" are only a call where the sentence is short or names the turn."""
        if words.denies(rank) or words.cut(rank, rank + 5).has(*_DECLARED):
            return False
        if str(words.value(rank)).startswith(_PLAINLY):
            return True
        is_short = len(words) <= _SHORT and not words.cut(0, rank).unknown
        return is_short or words.has("round", "initiative", "ordinal")

    def _order_at(self, words: Words, rank: int, below: Sequence[str]) -> list[str]:
        """Who declares first, then who follows if that is said."""
        people, (start, end) = self.people, words.span(rank, _ENDS)
        value, ranks = str(words.value(rank)), self._ranks(words)
        before = [r for r in ranks if start <= r < rank and _is_subject(words.cut(r, rank))]
        after = self._listed_after(words, rank)
        is_heading = value.startswith(_HEADINGS) or words.value(rank + 1) == ":"
        is_next = after and after[0] <= end and words.value(after[0] - 1) not in ("puis", "et")
        if (is_heading and after) or (is_next and not before):
            first, rest = people.person(words, after[0]), after[1:]
        elif before:
            first, rest = people.person(words, before[-1]), [r for r in ranks if r > rank]
        elif is_heading and below:
            return list(below)
        else:
            first, rest = self._implied(words, rank, start), [r for r in ranks if r > rank]
        is_second = words.cut(rank, end).has("second") or words.value(rank + 1) == "apres"
        if first and is_second and not rest:
            return [foe] if (foe := people.foe_of(first)) else []
        following = (people.person(words, r) for r in rest)
        return list(dict.fromkeys(filter(None, (first, *following)))) if first else []

    def _implied(self, words: Words, rank: int, start: int) -> str | None:
        """ "Iwa, à toi", "…, qui déclare", "elle poste la première"."""
        people, lead = self.people, words.cut(start, rank)
        if words.value(rank) in ("a toi", "a vous", "ton tour") or lead.has("you"):
            near = [people.person(words, r) for r in (start - 2, words.span(rank, _ENDS)[1] + 1)]
            return next(filter(None, near), people.foe_of(people.own))
        if lead.unknown or (words.kind(rank + 1) == MARK and not lead and not start):
            return None
        named = [r for r in self._ranks(words) if r < start and not words[r].tagged]
        is_carried = bool(named) or lead.has("they") or lead.says("lui", "qui")
        return (people.person(words, named[-1]) if named else self._subject) if is_carried else None
