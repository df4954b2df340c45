"""The referee's calls: which turn it is, who has the initiative, who declares first."""

from collections.abc import Iterator

from sel_audit.events import UNREAD, Act
from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.french.line import Line
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.zanki.read.people import People

_SHORT = 8  # tokens in a sentence that can only be a call
_OF_A_CALL = {"round", "ordinal", "filler", "then", NUMBER, NAME, MARK}
_OF_A_CALL |= {"myself", "yourself", "they"}
_DECLARED = ("out", "wins", "victory", "draw", "gone", "apart", "melee")  # "déclaré vainqueur"
_HEADINGS = ("declaration", "ordre", "decla ", "au tour")
_PLAINLY = ("decl", "post", "a toi", "ton tour", "ordre", "la parole", "a vous")


def rounds_in(line: Line, rules: bool) -> Iterator[Act]:
    """A player heads a post with its turn; "résolution du tour 2" calls none."""
    for call in line.says("round"):
        is_heading = call.clause is line.clauses[0] and call.rank <= 1 and not call.clause.unknown
        if call.value and (rules or (call.sure and is_heading)):
            act = Act(line.message, "round", figures={"number": call.value})
            yield act if call.sure else act.doubted("wordy")


class Calls:
    """Those of one post."""

    def __init__(self, people: People) -> None:
        self.people = people
        self._subject: str | None = None  # "il", "elle", "qui"

    def read(self, said: Sentence, closes: bool) -> Iterator[Act]:
        """`closes`: it is in the last line of the post."""
        words = said.words
        if words.says("?") and not words.has("declares"):
            return
        cue = next(iter(words.asserts("initiative")), None)
        holder = cue and self._holder(cue)
        if cue and holder:
            is_reasoned = any(number.value > _SHORT for number in words.of(NUMBER))
            is_reasoned |= words.has("earlier", "technique", "pace", "change")
            act = said.act("initiative", holder, reasoned=is_reasoned)
            # One also takes the initiative of doing something, or sees it slip away.
            is_loose = cue[1].value in ("de", "d") and cue[2].kind not in ("round", "ordinal", NAME)
            is_loose |= cue.lead.unknown > 1 or bool(cue.rest.names and _up_to_a_name(cue).unknown)
            is_loose |= any(word[-1].value == "-" for word in words.of(NUMBER))
            yield act.doubted("wordy") if is_loose else act
        elif cue and words.says("inchangee"):
            yield said.act("initiative", None)
        self._subject = holder or self._subject
        yield from self._order(said, closes)
        named = self.people.named(words)
        if holder or named:
            self._subject = holder or (named[0] if len(named) == 1 else None)

    def _persons(self, words: Run) -> list[Word]:
        return [w for w in words if self.people.person(w) and not w[-1].among("behind")]

    def _listed_after(self, cue: Word) -> list[Word]:
        """The names that a heading such as "Initiative :" introduces."""
        after = self._persons(cue.said.between(cue.rank + 1))
        between = cue.said.between(cue.rank + 1, after[0].rank) if after else Run()
        between = Run(word for word in between if not word.is_bracketed)
        is_cut = between.says(",", "|", "/") or between.unknown > 2
        return [] if is_cut and between[-1].value != ":" else after

    def _holder(self, cue: Word) -> str | None:
        said, lead, person = cue.said, cue.lead, self.people.person
        if said.words.has("unchanged") or lead.has("loses", "suffers", "modal", "former"):
            return None
        before = self._persons(said.between(0, cue.rank))
        before = [word for word in before if word[-1].value not in ("de", "d")]
        after = self._listed_after(cue)
        has_it = lead.has("keeps", "gains", "mine", "me") or lead.says("a", "as", "aura", "toi")
        is_given = after and str(after[0][-1].value).split()[-1:] in (["a"], ["pour"])
        if (has_it or cue[1].value == "lui") and not (is_given and not lead.has("keeps")):
            if before:
                return person(before[-1] if before[-1] in lead else before[0])
            if lead.has("they"):
                return None
        if len(after) > 1 and after[1][-1].value == "a":
            return person(after[1])  # "passe d'Iwa à Ren"
        between = said.between(after[0].rank, after[1].rank) if len(after) > 1 else Run()
        if between.has(NUMBER) and not after[1].is_bracketed and not between.says("puis", ">"):
            return None  # only a list of speeds
        link = said.between(cue.rank, after[0].rank) if after else Run()
        if after and (not link.has("declares") or link.says("et", "&")):
            return person(after[0])
        return None

    def _order(self, said: Sentence, closes: bool) -> Iterator[Act]:
        words, named = said.words, self.people.named(said.words)
        cues = [word for word in words.of("declares") if _is_about_order(word)]
        alternates = bool(words.asserts("alternates"))
        is_lasting = words.has("same_order", "lasting") or any(c.clause.has("always") for c in cues)
        is_lasting &= not alternates
        order = next(filter(None, (self._order_at(cue) for cue in cues)), [])
        is_bare = words.is_all(*_OF_A_CALL) and len(words.of(NUMBER)) <= words.has("round")
        if is_bare and (words.has("round") or (closes and len(named) == 1)):
            order = order or named  # "Tour 2, Iwa"
        if order or (is_lasting and (cues or words.has("same_order"))):
            act = said.act("order", None, *order, lasting=is_lasting, alternating=alternates)
            is_loose = words.unknown > 1 or bool(order and order[0] not in words.names)
            yield act.doubted("wordy") if is_loose else act
        elif words.has("alternates"):
            return
        elif any(cue.value != "a vous" for cue in cues):
            yield said.act(UNREAD, said.line.message.speaker, about=("order",))
        elif named and _is_a_prompt(words, closes):
            yield said.act(UNREAD, said.line.message.speaker, *named, about=("order",))

    def _order_at(self, cue: Word) -> list[str]:
        """Who declares first, then who follows if that is said."""
        person, after = self.people.person, self._listed_after(cue)
        before = [] if cue.lead.says("fais", "laisse") else self._persons(cue.lead)
        rest = self._persons(cue.said.between(cue.rank + 1))
        is_heading = cue.value.startswith(_HEADINGS) or cue[1].value == ":"
        is_next = after and after[0].rank <= cue.end and after[0][-1].kind != "then"
        if after and (is_heading or (is_next and not before)):
            first, rest = person(after[0]), after[1:]
        else:
            first = person(before[-1]) if before else self._implied(cue)
        if first and not rest and (cue.rest.has("second") or cue[1].value == "apres"):
            first = self.people.foe_of(first)
        return list(dict.fromkeys(filter(None, (first, *map(person, rest))))) if first else []

    def _implied(self, cue: Word) -> str | None:
        """ "Iwa, à toi", "…, qui déclare", "elle poste la première"."""
        people, lead, said = self.people, cue.lead, cue.said
        if cue.value in ("a toi", "a vous", "ton tour") or lead.has("you"):
            near = (cue[cue.start - cue.rank - 2], cue[cue.end - cue.rank + 1])
            return next(filter(None, map(people.person, near)), people.foe_of(people.own))
        named = [w for w in self._persons(said.between(0, cue.start)) if not w.is_bracketed]
        if lead.unknown or not (named or lead.has("they") or lead.says("lui", "qui")):
            return None
        return people.person(named[-1]) if named else self._subject


def _up_to_a_name(cue: Word) -> Run:
    return cue.said.between(cue.rank, cue.rest.of(NAME)[0].rank)


def _is_a_prompt(words: Run, closes: bool) -> bool:
    """A name in a short last word may call on its fighter: "Iwa, on t'écoute"."""
    is_addressed = closes or words.has("you", "yourself", "round") or words.says("t", "te")
    counts = len(words.of(NUMBER)) > words.has("round") or words.has("initiative")
    return is_addressed and len(words) <= 2 * _SHORT and not counts


def _is_about_order(cue: Word) -> bool:
    """ "Commence" or "ouvre" are only a call where the sentence is short or names the turn."""
    words = cue.said.words
    if cue.is_denied or cue.rest[:4].has(*_DECLARED):
        return False
    is_short = len(words) <= _SHORT and not words[: cue.rank].unknown
    return cue.value.startswith(_PLAINLY) or is_short or words.has("round", "initiative", "ordinal")
