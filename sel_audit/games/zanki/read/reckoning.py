"""What the figures of one line are: totals, damage, spending and balances."""

from collections.abc import Iterator

from msgspec.structs import replace

from sel_audit.events import ACTOR, Act, Value
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.line import UNEXPLAINED, Figure
from sel_audit.french.vocabulary import SMALL
from sel_audit.french.words import Run, Word
from sel_audit.games.zanki.read.actions import means_of
from sel_audit.games.zanki.read.dialect import ROLES, name_of
from sel_audit.games.zanki.read.people import People
from sel_audit.games.zanki.rules.kinds import POOLS, TOTALS

_SMALLEST = 10  # a bare number below this is no total
_MOST_BLOWS = 4  # a bare number up to this, before a word, counts things
_LARGEST = 100_000
_UNLABELLED = (UNEXPLAINED, "against", "left", "lost", "price", "bonus", "sum", "repeated")
_LEAVING = ("left", "stay", "keeps")
_TAKING = ("loses", "suffers", "price", "fewer")
_NAMING = (NAME, "myself", "filler", "always", MARK)
_NO_HEADING = Run()


class Reckoning:
    """`heading`: the short line above, which may name an attack or a pool."""

    def __init__(self, words: Run, people: People, heading: Run = _NO_HEADING) -> None:
        self.words, self.people, self.heading = words, people, heading
        self.acts: list[Act] = []
        self._pool = next((word.kind for word in heading.of(*POOLS)), "")

    def read(self, pool: str = "") -> list[Act]:
        """`pool`: what a remainder with no unit is of."""
        self._pool, start = self._pool or pool, 0
        numbers = [
            rank for rank, word in enumerate(self.words) if word.kind == NUMBER or word.figure
        ]
        for place, rank in enumerate(numbers):
            word, lead = self.words[rank], self.words[start:rank]
            figure = word.figure
            if not figure or figure.talk or abs(figure.value) >= _LARGEST:
                continue
            end = numbers[min(place + max(len(figure.written), 1), len(numbers)) - 1]
            last = self.words[end]
            total = None if figure.replaced_by else self._total(figure, word, last, lead)
            if total and not total.figures.get("terms") and self._is_said_again(total):
                continue
            if acts := [total] if total else list(self._count(figure, word, last, lead)):
                self.acts += self._outcome(lead)
                self._take_as_attack(acts[0])
                is_faced = total and total.kind == "attack_total" and _faces(lead)
                is_faced = is_faced and self._last in TOTALS[1:3]  # "esquive 53 contre 45"
                at = len(self.acts) - bool(is_faced)
                self.acts[at:at] = acts
                is_a_gloss = word.is_bracketed and acts[0].kind == "mentions"
                start = start if is_a_gloss else end + 1 + (last[1].kind == figure.role)
        return [*self.acts, *self._outcome(self.words[start:])]

    @property
    def _last(self) -> str:
        return self.acts[-1].kind if self.acts else ""

    def _is_said_again(self, total: Act) -> bool:
        """ "… = 52. 52 contre 53, réussie"."""
        told = [act.measure("total") for act in self.acts if self._last == "dodge_total"]
        return total.measure("total") in told

    def _take_as_attack(self, act: Act) -> None:
        """ "Épée 48, défense 29": a defence answers the figure before it."""
        value = self.acts[-1].numbers("amounts")[0] if self._last == "mentions" else 0
        if act.kind == "defence_total" and value >= 2 * _SMALLEST:
            self.acts[-1] = Act(act.at, "attack_total", figures={"total": value}).doubted("wordy")

    def _outcome(self, tail: Run) -> Iterator[Act]:
        """What is said of a dodge, up to the next figure."""
        for word in tail.of("succeeded", "failed")[:1] if self._last == "dodge_total" else ():
            clause = word.clause
            is_loose = clause.has("attack", "blow") or clause.unknown > 1 or word.is_supposed
            # After "40 contre une esquive de 45", it is the blow that fails.
            is_loose |= not clause.has("dodge") and any(
                dodge.before.kind == "versus" for dodge in self.words.of("dodge")
            )
            if not is_loose:
                succeeded = (word.kind == "succeeded") != word.is_denied
                yield word.said.act("dodged" if succeeded else "not_dodged", None)

    def _total(self, figure: Figure, word: Word, last: Word, lead: Run) -> Act | None:
        terms = {"sum": figure.written[:-1], "open_sum": figure.written}.get(figure.shape, ())
        value = sum(terms) if figure.shape == "open_sum" else figure.written[-1]
        is_gap_given = figure.shape == "arrow" and _faces(lead)  # "contre 28 → 15"
        value = figure.written[0] if is_gap_given else value
        near = Run(other for other in lead if other.said is word.said)
        lead = near if not terms or near.has(*ROLES, NAME) or name_of(near) else lead[-12:]
        ends_formula = word[-1].value == "=" and near.says("+")
        if (len(terms) == 2 and terms[1] < 0) or figure.role in (*POOLS, "damage", "pa"):
            return None
        if figure.shape == "open_sum" and last[1].value not in ("", ".", "contre", "vs"):
            return None  # it may go on
        if not (terms or ends_formula or is_gap_given):
            is_bare = figure.role in (UNEXPLAINED, "against", *ROLES) or figure.shape == "level"
            is_a_term = "+" in (word[-1].value, word[1].value) or word.said.words.has("initiative")
            if not is_bare or is_a_term or value < _SMALLEST or len(figure.written) > 1:
                return None
        kind = self._kind_of_total(figure, last, lead, len(terms) or 3 * ends_formula)
        if kind is None or not (self.people.rules or terms or kind == "dodge_total"):
            return None
        told = Run((*lead, *word.said.between(word.rank, last.rank + 4)))
        is_skilled = kind != "dodge_total" and {"skill", "technique", "rank"} & {*figure.labels}
        figures: dict[str, Value | None] = {"total": value, "terms": terms}
        figures["bonus"] = bool(is_skilled) or told.has("change", "lessens", "parry")
        if kind in ("attack_total", "total"):
            lead = lead if name_of(lead.plain) or lead.has(NAME) else Run((*self.heading, *lead))
            figures |= {"name": name_of(lead.plain), **means_of(lead)}
        elif kind == "dodge_total":
            is_mental = told.has("sag", "illusion")
            figures |= {"use": _use_of(lead), "with": "illusion" if is_mental else None}
        act = word.said.act(kind, self._whose(lead, kind), **figures)
        is_labelled = figure.role in ROLES or last[1].kind == "versus" or _faces(lead)
        is_sure = word.before.value != "+" if terms else is_labelled or word[-1].value in (":", "=")
        return act if is_sure else act.doubted("wordy")

    def _kind_of_total(self, figure: Figure, last: Word, lead: Run, terms: int) -> str | None:
        cues = [w.kind for w in lead.plain.of(*ROLES, *POOLS, "parry", "damage", *_TAKING)]
        is_faced = last[1 + (last[1].value == ",")].kind == "versus"
        if is_faced or terms > 2:
            cues = [cue for cue in cues if cue in ROLES]
        cues = cues or [figure.role] * (figure.role in ROLES)
        since = lead[max((lead.index(word) for word in lead.of(*ROLES)), default=0) + 1 :]
        cues = [] if not terms and len(name_of(since)) > 1 and figure.role not in ROLES else cues
        if cues and cues[-1] not in ROLES:
            return None
        if cues:
            dodges = "dodge" in cues and not lead.has("failed") and cues[-1] != "attack"
            answers = lead.has("versus") and cues[-1] == "attack" and self._last not in TOTALS
            return f"{cues[0] if answers else 'dodge' if dodges else cues[-1]}_total"
        if self._last in TOTALS and _faces(lead):
            return "defence_total" if self._last in ("attack_total", "total") else "attack_total"
        if is_faced and (terms or not last.said.words.has("vit")):
            return "attack_total"
        return "total" if terms > 2 else None

    def _whose(self, lead: Run, kind: str) -> str | None:
        """Only if one name stands by the total: one in the story around may be the foe's."""
        named = [w for w in lead if self.people.person(w) and w[-1].value not in SMALL.facing]
        cues = lead.of("defence", "dodge")
        if kind == "attack_total":
            named = [w for w in named if _attacks(w) and not cues]
        elif cues:
            named = [
                w for w in named if w.said is cues[0].said and -3 <= w.rank - cues[0].rank <= 4
            ]
            named = [w for w in named if w.rank > cues[0].rank or w[-1].value not in ("de", "d")]
        else:
            named = [w for w in named[:1] if len(lead.names) == 1 and not lead.has("versus")]
            named = [w for w in named if w[-1].value != "a" and (kind == "total" or w is lead[0])]
        return self.people.person(named[0]) if named else None

    def _count(self, figure: Figure, word: Word, last: Word, lead: Run) -> Iterator[Act]:
        said, rules = word.said, self.people.rules
        if figure.role == "times" and self._last == "damage" and not lead.has(NAME):
            self.acts[-1] = replace(
                self.acts[-1], figures={**self.acts[-1].figures, "times": figure.value}
            )
        if figure.role not in (*_UNLABELLED, "damage", *POOLS):
            return
        near = Run(other for other in word.lead if other in lead)
        cues = [*last.rest[:2].of(*_TAKING, "left"), *near.of(*_TAKING, *_LEAVING, "gains")]
        cue = cues[-1].kind if cues else ""
        is_reached = word[-1].value in (">", "a") and word[-2].kind in (NUMBER, *POOLS)
        is_left = cue in _LEAVING or figure.shape in ("fraction", "arrow")
        is_left |= is_reached and self._last not in TOTALS
        is_left |= self._last == "damage" and word[-1].value == "=" and self.words.says("-")
        is_named = bool(self.people.named(near)) and near.is_all(*_NAMING)
        is_named &= not near.says(*SMALL.facing, "de", "d", "pour") and figure.shape == "bare"
        self._pool = next((w.kind for w in near.of(*POOLS)), self._pool)
        pool = self._pool = figure.role if figure.role in POOLS else self._pool
        is_labelled = near.has(*POOLS) or (last.rest[:3].has(*POOLS) and figure.role in POOLS)
        if figure.role == "damage" or not (is_labelled or (figure.role in POOLS and not is_named)):
            is_worked = figure.shape == "sum" and near.has(NAME) and self._last not in TOTALS
            first = next((other.kind for other in said.between(0, word.rank).of(*POOLS)), "hp")
            is_balance = (is_left or is_named or is_worked) and figure.role != "damage"
            pool = (first if is_named else pool or "hp" * rules) if is_balance else ""
        sign = word[-1].value if f"{word[-1].raw}{word.raw}" in said.line.message.text else ""
        is_taken = (cue in _TAKING or sign == "-") and not is_left and figure.shape != "sum"
        who, is_sure = self.people.of(word)
        value = round(figure.written[-1] if figure.shape == "sum" else abs(figure.value))
        value, times = _repeated(figure) or (value, None)
        leads_on = last[1].value in (">", "a") and last[2].kind == NUMBER and not (is_taken or sign)
        leads_on |= word[-1].value == "de" and not is_taken and last.rest[:4].has("left", NUMBER)
        if leads_on and self._last not in TOTALS and figure.role != "damage":
            return  # the 90 of "de 90 à 74"
        if figure.replaced_by and figure.replaced_by.at.post == figure.at.post:
            return
        if not is_left and (cue == "gains" or (pool and sign == "+")):
            act = said.act("regains", who, **{pool or "hp": value})
            yield act if is_sure else act.doubted("unsure", ACTOR)
        elif pool == "mana" and (is_taken or near.has("summary", "total", "gives")) and not is_left:
            yield said.act("spends", who, mana=value)
        elif pool and who and not is_taken:
            for spent in (
                -round(term) for term in figure.terms[figure.shape != "sum" :] if term < 0
            ):
                taken: dict[str, Value] = (
                    {"mana": spent} if pool == "mana" else {"amounts": (spent,)}
                )
                yield said.act("spends" if pool == "mana" else "damage", who, **taken)
            if self._last == "damage" and self.acts[-1].actor and not self.people.named(lead):
                who, is_sure = self.acts[-1].actor, not lead.says("qui")
            elif not self.people.named(word.lead) and rules:
                is_sure &= not near.has(WORD, "they") and (
                    len(said.words.names) < 2 or not near.has("keeps", "left")
                )
            if any(
                (a.kind, a.actor) == ("states", who) and pool in a.figures for a in self.acts[-2:]
            ):
                is_sure = False  # it is the other pool, or a name was missed
            is_mended = rules and self.words.has("sorry", "retouch", "take_back")
            act = said.act(
                "sets" if is_mended else "states",
                who,
                **{pool: -value if sign == "-" else value},
                out_of=figure.terms[0] if figure.shape == "fraction" else None,
            )
            act = act if is_sure else act.doubted("unsure", ACTOR)
            yield act if _is_plain(figure, last, near, is_left) else act.doubted("wordy")
        elif rules and (
            is_taken or figure.role == "damage" or times or self._is_the_gap(figure, last)
        ):
            is_told = (
                (cue == "suffers" and who in word.lead.names)
                or sign == "-"
                or who in last.rest[:4].names
            )
            act = said.act(
                "damage", who if is_told and is_sure else None, amounts=(value,), times=times
            )
            yield act.doubted("wordy") if said.words.has("change", "lessens", "lingers") else act
        elif value > _MOST_BLOWS or (
            word.raw.isdigit() and last[1].kind in (MARK, "then", "everyone", "filler")
        ):
            yield said.act("mentions", None, amounts=(value,))

    def _is_the_gap(self, figure: Figure, last: Word) -> bool:
        """The attack less the defence, or so many points."""
        totals = [act.number("total") or 0 for act in self.acts[-2:] if act.kind in TOTALS]
        gap = totals[0] - totals[1] if len(totals) == 2 else None
        return last[1].kind == "points" or gap in (figure.value, *figure.written[:2])


def _repeated(figure: Figure) -> tuple[int, int] | None:
    """ "8 x2", "deux fois 8"."""
    if figure.shape not in ("repeated", "product"):
        return None
    times, amount = sorted(map(round, figure.written[:2]))
    return amount, times


def _is_plain(figure: Figure, last: Word, lead: Run, is_left: bool) -> bool:
    """Of a balance: nothing around it makes it another figure."""
    tail = last.said.between(last.rank + 1)
    tail = tail[: next((rank for rank, w in enumerate(tail) if w.kind in (NAME, NUMBER)), None)]
    is_worked_on = [word.value for word in tail[-2:]] == ["(", "-"] and figure.role == "mana"
    is_qualified = lead.has("former", "reference", "negation") or tail[:3].has("former")
    is_wordy = lead.unknown > 3 * is_left or tail.unknown or figure.replaced_by
    return not (is_worked_on or is_qualified or is_wordy)


def _faces(lead: Run) -> bool:
    is_slash = 0 < len(lead) <= 2 and lead[0].raw in ("/", "<", ">")
    return is_slash or (lead[:3].has("versus") and lead.unknown <= 2)


def _attacks(name: Word) -> bool:
    """ "Le sabre d'Iwa", "atk Iwa", "Iwa frappe", "Iwa :"."""
    is_owner = name[-1].value in ("de", "d") or name.kind == "mine"
    is_subject = name[1].kind in ("attack", "blow", "shoot", "throw", MARK)
    is_labelled = name[-1].kind == "attack" and name[-1].value != "attaque"
    return is_owner or is_labelled or (is_subject and name[-1].value != "a")


def _use_of(lead: Run) -> int | None:
    """ "2e esquive", "esquive (la troisième)"."""
    for word in lead.of("ordinal"):
        if word[1].kind in ("dodge", MARK):
            return (
                int(word[-1].value) if word[-1].kind == NUMBER else SMALL.ordinals.get(word.value)
            )
    return None
