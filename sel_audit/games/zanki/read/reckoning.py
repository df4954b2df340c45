"""What the figures of one line are: totals, damage, spending and balances."""

from collections.abc import Iterator

from msgspec.structs import replace

from sel_audit.events import ACTOR, Act
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.line import UNEXPLAINED
from sel_audit.french.vocabulary import SMALL
from sel_audit.french.words import Run, Word
from sel_audit.games.zanki.read.dialect import TAKING
from sel_audit.games.zanki.read.people import People
from sel_audit.games.zanki.read.totals import Stated, total_of
from sel_audit.games.zanki.rules.kinds import POOLS, TOTALS

_SMALLEST_ATTACK = 20
_MOST_BLOWS = 4  # a bare number up to this, before a word, counts things
_LARGEST = 100_000
_COUNTS = {UNEXPLAINED, "against", "left", "lost", "price", "bonus", "sum", "repeated", "damage"}
_LEAVING = ("left", "stay", "keeps")
_NO_NOUN = (MARK, "then", "everyone", "filler")
_NO_HEADING = Run()


class Reckoning:
    """`heading`: the short line above. `pool`: what a remainder with no unit is of."""

    def __init__(self, words: Run, people: People, pool: str, heading: Run = _NO_HEADING) -> None:
        self.words, self.people, self.heading = words, people, heading
        self.acts: list[Act] = []
        self._pool = next((word.kind for word in heading.of(*POOLS)), pool)

    def read(self) -> list[Act]:
        words, start = self.words, 0
        numbers = [rank for rank, word in enumerate(words) if word.kind == NUMBER or word.figure]
        for place, rank in enumerate(numbers):
            figure = words[rank].figure
            if not figure or abs(figure.value) >= _LARGEST:
                continue
            end = numbers[place : place + max(len(figure.written), 1)][-1]
            stated = Stated(figure, words[rank], words[end], words[start:rank], self._last)
            if figure.talk:
                self.acts += self._mention(stated) if self._last in (*TOTALS, "mentions") else ()
            elif self._add(stated):
                start = end + 1 + (words[end][1].kind == figure.role)
        return [*self.acts, *self._outcome(words[start:])]

    @property
    def _last(self) -> str:
        return self.acts[-1].kind if self.acts else ""

    def _add(self, stated: Stated) -> bool:
        """False if the words before it may still be about the next figure."""
        acts, total = self.acts, total_of(stated, self.people, self.heading)
        if total is None:
            counts = list(self._count(stated))
            acts += [*self._outcome(stated.lead), *counts] if counts else []
            return bool(counts) and not (stated.first.is_bracketed and self._last == "mentions")
        told = [act.measure("total") for act in acts] if self._last == "dodge_total" else []
        if total.measure("total") in told and not total.measures("terms"):
            return False  # "… = 52. 52 contre 53, réussie"
        acts += self._outcome(stated.lead)
        loose = acts[-1].numbers("amounts")[0] if self._last == "mentions" else 0
        if total.kind == "defence_total" and loose >= _SMALLEST_ATTACK:  # "Épée 48, défense 29"
            acts[-1] = Act(total.at, "attack_total", figures={"total": loose}).doubted("wordy")
        comes_first = total.kind == "attack_total" and stated.faces and self._last in TOTALS[1:3]
        acts.insert(len(acts) - comes_first, total)  # "esquive 53 contre 45"
        return True

    def _outcome(self, tail: Run) -> list[Act]:
        """What is said of a dodge. After "40 contre une esquive de 45", it is said of the blow."""
        for word in tail.of("succeeded", "failed")[:1] if self._last == "dodge_total" else ():
            clause = word.clause
            is_faced = any(dodge.before.kind == "versus" for dodge in self.words.of("dodge"))
            is_loose = clause.has("attack", "blow") or clause.unknown > 1 or word.is_supposed
            if not is_loose and (clause.has("dodge") or not is_faced):
                succeeded = (word.kind == "succeeded") != word.is_denied
                return [word.said.act("dodged" if succeeded else "not_dodged", None)]
        return []

    def _count(self, stated: Stated) -> Iterator[Act]:
        figure, word, last, lead, follows = stated
        if figure.role == "times" and follows == "damage" and not lead.has(NAME):
            blow = self.acts.pop()
            self.acts.append(replace(blow, figures={**blow.figures, "times": figure.value}))
        near = Run(other for other in word.lead if other in lead)
        cues = [*last.rest[:2].of(*TAKING, "left"), *near.of(*TAKING, *_LEAVING, "gains")]
        cue, is_left = cues[-1].kind if cues else "", self._is_left(stated, cues)
        pool, sign = self._pool_of(stated, near, is_left), _sign(stated)
        is_taken = (cue in TAKING or sign == "-") and not is_left and figure.shape != "sum"
        if figure.role not in (*_COUNTS, *POOLS) or _is_superseded(stated, is_taken):
            return
        (who, is_sure), (value, times) = self.people.of(word), _amount(stated)
        if not is_left and (cue == "gains" or (pool and sign == "+")):
            act = word.said.act("regains", who, **{pool or "hp": value})
            yield act if is_sure else act.doubted("unsure", ACTOR)
        elif pool == "mana" and (is_taken or near.has("summary", "total", "gives")) and not is_left:
            yield word.said.act("spends", who, mana=value)
        elif pool and who and not is_taken:
            if figure.shape == "sum" and (spent := -sum(t for t in figure.terms if t < 0)):
                lost = word.said.act("damage", who, amounts=(spent,))
                yield word.said.act("spends", who, mana=spent) if pool == "mana" else lost
            yield self._balance(stated, pool, near, is_left)
        elif self.people.rules and (is_taken or times or self._is_dealt(stated)):
            is_told = who in (*(near.names if cue == "suffers" else ()), *last.rest[:4].names)
            victim = who if is_sure and (is_told or sign == "-") else None
            act = word.said.act("damage", victim, amounts=(value,), times=times)
            yield act.doubted("wordy") if word.said.words.has("change", "lingers") else act
        else:
            yield from self._mention(stated)

    def _mention(self, stated: Stated) -> list[Act]:
        value, word = _amount(stated)[0], stated.first
        is_alone = word.raw.isdigit() and stated.last[1].kind in _NO_NOUN
        is_a_figure = value > _MOST_BLOWS or is_alone or stated.figure.role == "damage"
        return [word.said.act("mentions", None, amounts=(value,))] * is_a_figure

    def _is_left(self, stated: Stated, cues: list[Word]) -> bool:
        word, follows = stated.first, stated.follows
        is_reached = word[-1].value in (">", "a") and word[-2].kind in (NUMBER, *POOLS)
        is_counted = follows == "damage" and word[-1].value == "=" and self.words.says("-")
        is_told = stated.figure.shape in ("fraction", "arrow") or Run(cues[-1:]).has(*_LEAVING)
        return is_told or is_counted or (is_reached and follows not in TOTALS)

    def _pool_of(self, stated: Stated, near: Run, is_left: bool) -> str:
        """With no unit: after a name, the sentence's first pool; as a remainder, the last."""
        figure, word, last, _, follows = stated
        is_named = bool(self.people.named(near)) and figure.shape == "bare"
        is_named &= near.is_all(NAME, "myself", "filler", "always", MARK)
        is_named &= not near.says(*SMALL.facing, "de", "d", "pour")
        has_unit = figure.role in POOLS and (not is_named or last.rest[:3].has(*POOLS))
        if figure.role != "damage" and (has_unit or near.has(*POOLS)):
            self._pool = figure.role if has_unit else near.of(*POOLS)[0].kind
            return self._pool
        if is_named and figure.role != "damage":
            return next((other.kind for other in word.said.words[: word.rank].of(*POOLS)), "hp")
        is_worked = figure.shape == "sum" and near.has(NAME) and follows not in TOTALS
        is_balance = (is_left or is_worked) and figure.role != "damage"
        return (self._pool or "hp" * self.people.rules) if is_balance else ""

    def _balance(self, stated: Stated, pool: str, near: Run, is_left: bool) -> Act:
        figure, word, last, lead, follows = stated
        people, (who, is_sure) = self.people, self.people.of(word)
        if follows == "damage" and self.acts[-1].actor and not people.named(lead):
            who, is_sure = self.acts[-1].actor, not lead.says("qui")
        elif people.rules and not people.named(word.lead):
            is_sure &= not (near.has(WORD, "they") or (near and len(word.said.words.names) > 1))
        # A second figure for one pool is of the other, or of someone whose name was missed.
        told = (act for act in self.acts[-2:] if act.kind == "states")
        is_sure &= not any(a.actor == who and pool in a.figures for a in told)
        is_mended = people.rules and self.words.has("sorry", "retouch", "take_back")
        value = _amount(stated)[0] * (-1 if _sign(stated) == "-" else 1)
        figures = {pool: value, "out_of": figure.terms[0] if figure.shape == "fraction" else None}
        act = word.said.act("sets" if is_mended else "states", who, **figures)
        act = act if is_sure else act.doubted("unsure", ACTOR)
        tail = last.said.between(last.rank + 1)
        tail = tail[: next((rank for rank, w in enumerate(tail) if w.kind in (NAME, NUMBER)), None)]
        is_qualified = near.has("former", "reference", "negation") or tail[:3].has("former")
        is_qualified |= pool == "mana" and [other.value for other in tail[-2:]] == ["(", "-"]
        is_wordy = near.unknown > 3 * is_left or tail.unknown or figure.replaced_by
        return act.doubted("wordy") if is_qualified or is_wordy else act

    def _is_dealt(self, stated: Stated) -> bool:
        """So many points, or the attack less the defence."""
        totals = [act.number("total") or 0 for act in self.acts[-2:] if act.kind in TOTALS]
        is_the_gap = len(totals) == 2 and totals[0] - totals[1] == stated.figure.value
        return is_the_gap or stated.last[1].kind == "points" or stated.figure.role == "damage"


def _sign(stated: Stated) -> str:
    """Not the dash of "Iwa - 80 PV"."""
    word = stated.first
    is_stuck = word[-1].raw + word.raw in word.said.line.message.text
    return word[-1].value if is_stuck and word[-1].value in ("+", "-") else ""


def _amount(stated: Stated) -> tuple[int, int | None]:
    """And how many times: "8 x2", "deux fois 8"."""
    figure = stated.figure
    if figure.shape in ("repeated", "product"):
        times, amount = sorted(map(round, figure.written[:2]))
        return amount, times
    return abs(figure.value), None


def _is_superseded(stated: Stated, is_taken: bool) -> bool:
    """The 90 of "de 90 à 74", or a figure that its post types again."""
    figure, word, last, _, follows = stated
    leads_on = last[1].value in (">", "a") and last[2].kind == NUMBER and not _sign(stated)
    leads_on |= word[-1].value == "de" and last.rest[:4].has("left", NUMBER)
    leads_on &= not is_taken and follows not in TOTALS and figure.role != "damage"
    return leads_on or bool(figure.replaced_by and figure.replaced_by.at.post == figure.at.post)
