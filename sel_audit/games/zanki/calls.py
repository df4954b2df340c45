"""Reads the referee's calls: which turn it is, who has the initiative, who declares first."""

from collections.abc import Collection
from dataclasses import dataclass

from sel_audit.french.lexicon import NAME, NUMBER
from sel_audit.replay.forum.prose import Post
from sel_audit.replay.forum.words import Words, is_whole

SHORT = 8  # tokens in a sentence that can only be a call
_ORDINALS = ("premier", "deuxieme", "troisieme", "quatrieme", "cinquieme", "sixieme", "septieme")
_ORDINAL_ENDINGS = ("e", "eme", "er", "nd")
_BEHIND = ("sur", "contre", "devant", "avant", "que", "apres", "face a")
_INTRODUCING = (":", ">", "/", "(")


def turn_numbers(words: Words) -> list[tuple[int, int]]:
    """Each "tour 2", "T2" or "deuxième tour", as its rank and its number."""
    found = []
    for rank, token in enumerate(words):
        number, before = rank + 1 + 2 * (words.value(rank + 2) == "°"), words.value(rank - 1)
        if (token.kind == "round" or token.value == "t") and is_whole(words, number):
            found.append((rank, words.value(number)))
        elif token.kind == "round" and before in _ORDINALS:
            found.append((rank - 1, _ORDINALS.index(before) + 1))
        elif token.kind == "round" and before in _ORDINAL_ENDINGS and is_whole(words, rank - 2):
            found.append((rank - 2, words.value(rank - 2)))
    return found


def opens_turn(post: Post, number: int) -> bool:
    return post.has("new_round") or any(
        found == number and sentence.words.value(rank - 1) not in ("au", "le", "avant")
        for sentence in post.sentences
        for rank, found in turn_numbers(sentence.words)
    )


@dataclass(frozen=True)
class Call:
    """One sentence of the referee's."""

    words: Words
    fighters: Collection[str]
    own: str | None  # the referee's own fighter
    below: list[str]  # the names on the lines under it, when it heads a list

    def _names(self) -> list[int]:
        words = self.words
        named = (rank for rank in words.ranks(NAME) if words.value(rank) in self.fighters)
        return [rank for rank in named if words.value(rank - 1) not in _BEHIND]

    def _listed_after(self, rank: int) -> list[int]:
        """The names that a heading such as "Initiative :" introduces."""
        after, end = [r for r in self._names() if r > rank], self.words.span(rank)[1]
        return after if after and (after[0] < end or self.words.value(end) in _INTRODUCING) else []

    def holder(self) -> str | None:
        words = self.words
        rank = next(iter(words.asserts("initiative")), None)
        if rank is None or words.has("unchanged") or words.clause(rank).has("loses"):
            return None
        start, clause = words.span(rank)[0], words.clause(rank)
        lead = words.between(start, rank)
        if (lead.has("me") or clause.says("jai", "moi")) and not clause.has("you", NAME):
            return self.own
        has_it = lead.has("keeps", "gains") or lead.says("a", "as", "aura")
        before = [r for r in self._names() if r < rank and words.value(r - 1) not in ("de", "d")]
        is_subject = bool(before) and (
            before[-1] >= start or (len(before) == 1 and not lead.has("me", "you"))
        )
        after = self._listed_after(rank)
        if (
            is_subject
            and (has_it or lead.says("que"))
            and not (after and after[0] < words.span(rank)[1] and not has_it)
        ):
            return str(words.value(before[-1]))
        if (
            len(after) > 1
            and words.between(after[0], after[1]).has(NUMBER)
            and words.value(after[1] - 1) not in ("puis", ">")
        ):
            return None  # only a list of speeds
        return str(words.value(after[0])) if after else next(iter(self.below), None)

    def order(self, subject: str | None) -> list[str]:
        """Who declares first, then who follows if that is said. `subject` is "il" or "elle"."""
        words = self.words
        for rank in words.ranks("declares"):
            is_aside = words.denies(rank) or words.clause(rank).has("second", "out")
            if (
                not is_aside
                and self._is_about_order(rank)
                and (names := self._order_at(rank, subject))
            ):
                return names
        return []

    def _order_at(self, rank: int, subject: str | None) -> list[str]:
        words = self.words
        start, cue = words.span(rank)[0], words.value(rank)
        lead = words.between(start, rank)
        before = [r for r in self._names() if r < rank]
        after = [words.value(r) for r in self._listed_after(rank)]
        is_heading = words.value(rank + 1) == ":" and cue.endswith(("tion", "ordre"))
        if before and before[-1] >= start and not (is_heading and after):
            return [] if words.value(rank + 1) == "apres" else [words.value(before[-1])]
        if after:
            return after
        if lead.has("me"):
            return [self.own] if self.own else []
        if lead.has("they"):
            return [subject] if subject else []
        addressed = self._names() if cue in ("a toi", "ton tour") else []
        return [words.value(r) for r in (before[-1:] or addressed[:1])] or self.below

    def _is_about_order(self, rank: int) -> bool:
        """Verbs that also tell a story count only where the sentence is short or names the turn."""
        words = self.words
        if not words.value(rank).startswith(("decl", "post", "a toi", "ton tour")):
            return len(words) <= SHORT or words.has("round", "initiative", "ordinal")
        has_object = words.value(rank + 1) in ("le", "la", "forfait")
        return not has_object or words.value(rank + 2) in ("premier", "premiere")

    def hints_at_order(self) -> bool:
        """Whether it may set an order that `order` could not make out."""
        words = self.words
        if words.says("alternance", "habituel", "habituelle", "chaque", "inverse"):
            return False
        cues = [rank for rank in words.ranks("declares") if words.value(rank) != "a vous"]
        return any(map(self._is_about_order, cues))
