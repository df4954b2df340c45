"""Reads the figures of one line: totals, damage, spending and balances."""

from msgspec.structs import replace

from sel_audit.events import ACTOR, Act, Value
from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.zanki.read.actions import means_of
from sel_audit.games.zanki.read.counts import Count
from sel_audit.games.zanki.read.figures import ROLES, Figure, figures_in
from sel_audit.games.zanki.read.people import People
from sel_audit.games.zanki.read.sums import Sum, collapsed
from sel_audit.games.zanki.read.thread import Said
from sel_audit.games.zanki.read.words import SENTENCE_ENDS, Words
from sel_audit.games.zanki.rules.kinds import POOLS, TOTALS

_SMALLEST = 10  # a bare number below this is a count, not a total
_LARGEST_PENALTY = 16  # deep water and a hesitation
_LARGEST = 100_000
_TAKING = {"hp": "damage", "mana": "spends"}
_CUES = (*ROLES, *POOLS, "parry", "damage", "loses", "suffers")  # of what a figure is
_NO_HEADING = Words()


class Reckoning:
    """`heading`: the short line above, which may name an attack or a pool."""

    def __init__(self, line: Said, people: People, heading: Words = _NO_HEADING) -> None:
        self.at, self.people, self.heading = line.at, people, heading
        self.words, self.sums = collapsed(line.words)
        self.acts: list[Act] = []
        self._start = 0  # of the words that no figure has taken yet
        self._pool = next((heading.kind(r) for r in heading.ranks(*POOLS)), "")
        self._last: Act | None = None
        self._times = 0

    def read(self, pool: str = "") -> list[Act]:
        """`pool`: what a remainder with no unit is of."""
        figures = [f for f in figures_in(self.words) if abs(f.value) < _LARGEST]
        self._pool = self._pool or pool
        strays: list[int] = []
        for figure in figures:
            if self.words.supposes(figure.rank):
                continue
            act = self._total(figure) or self._count(figure)
            if act:
                self._add(act, figure)
            elif figure.label == "times":
                self._repeat(int(figure.value))
            elif not figure.label and self.words[figure.rank].raw[0].isdigit():
                is_a_term = self.words[figure.rank].tagged and self._last
                strays += [] if is_a_term else [int(figure.value)]
        self._outcome(len(self.words))
        if strays:
            return [Act(self.at, "mentions", figures={"amounts": tuple(strays[:6])}), *self.acts]
        return self.acts

    def _repeat(self, times: int) -> None:
        """ "7 dégâts, deux fois", "deux fois 7"."""
        if self._last and self._last.kind == "damage":
            self._amend(times=times)
        elif self._last:
            self._times = times

    def _amend(self, **figures: Value) -> None:
        last = self.acts[-1]
        self._last = self.acts[-1] = replace(last, figures={**last.figures, **figures})

    def _add(self, act: Act, figure: Figure) -> None:
        last, lead = self._last, self.words.cut(self._start, figure.rank)
        if act.kind == "attack_total" and last and last.kind in TOTALS[1:3] and _faces(lead):
            self.acts.insert(-1, act)  # "esquive 53 contre 45"
        elif last and act.kind == last.kind == "damage" and _is_one_wound(last, act, lead):
            self._amend(amounts=last.numbers("amounts") + act.numbers("amounts"))
            self._last = self.acts[-1] = replace(self.acts[-1], actor=last.actor or act.actor)
        elif act.kind in ("damage", "spends") and last and last.kind == "states" and lead.says("("):
            self.acts.insert(-1, replace(act, actor=last.actor))  # "131 PV (-19)"
        else:
            self._outcome(figure.rank)
            self.acts.append(act)
            self._last = act
            if act.kind == "damage" and self._times and lead.kind(len(lead) - 1) == "times":
                self._amend(times=self._times)
        self._start, self._times = figure.end, 0

    def _outcome(self, end: int) -> None:
        """What is said of a dodge, up to the next figure."""
        if not self._last or self._last.kind != "dodge_total":
            return
        tail = self.words.cut(self._start, end)
        for rank in tail.ranks("succeeded", "failed")[:1]:
            clause = tail.clause(rank)
            if not (clause.has("attack", "blow") or clause.unknown > 1 or tail.supposes(rank)):
                succeeded = (tail.kind(rank) == "succeeded") != tail.denies(rank)
                self.acts.append(Act(self.at, "dodged" if succeeded else "not_dodged"))

    def _lead(self, figure: Figure) -> Words:
        """What introduces a total: its sentence, and the one before if that says nothing."""
        words, rank = self.words, figure.rank
        start = max(self._start, words.span(rank, SENTENCE_ENDS)[0])
        lead = words.cut(start, rank)
        if figure.rank in self.sums and not (lead.has(*ROLES, NAME) or lead.name):
            lead = words.cut(max(self._start, words.span(start - 2, SENTENCE_ENDS)[0]), rank)
        is_cut_short = figure.before in ROLES and not lead.has(*ROLES)
        return words.cut(self._start, rank) if is_cut_short else lead

    def _total(self, figure: Figure) -> Act | None:
        words, working = self.words, self.sums.get(figure.rank)
        lead = self._lead(figure)
        if not self._may_be_total(figure, working, lead):
            return None
        kind = self._kind_of_total(figure, working, lead)
        if kind is None or not (self.people.rules or working or kind == "dodge_total"):
            return None
        figures: dict[str, Value] = {"total": figure.value}
        figures |= {"terms": tuple(round(term, 3) for term in working.terms)} if working else {}
        terms = working.words if working else Words()
        told = Words((*lead, *terms, *words.cut(figure.end, figure.end + 4)))
        is_skilled = kind != "dodge_total" and terms.has("skill", "technique", "rank")
        if is_skilled or told.has("change", "lessens", "parry"):
            figures["bonus"] = True
        if kind in ("attack_total", "total"):
            lead = lead if lead.plain.name or lead.has(NAME) else Words((*self.heading, *lead))
            figures |= ({"name": lead.plain.name} if lead.plain.name else {}) | means_of(lead)
        elif kind == "dodge_total":
            figures |= _use_of(lead) | ({"with": "illusion"} if told.has("sag", "illusion") else {})
        owner = self.people.of_total(lead, kind)
        act = Act(self.at, kind, owner, figures=figures)
        cue = max(lead.ranks(*ROLES, "versus"), default=len(lead))
        is_labelled = lead.cut(cue).plain.unknown < 1 or lead.value(len(lead) - 1) in (":", "=")
        is_sure = working.is_sure if working else is_labelled or figure.after
        return act if is_sure else act.doubted("wordy")

    def _may_be_total(self, figure: Figure, working: Sum | None, lead: Words) -> bool:
        words, rank = self.words, figure.rank
        is_a_speed = not working and words.sentence(rank).has("initiative")
        if is_a_speed or figure.after not in ("", *ROLES):
            return False
        if working:
            taken = -sum(term for term in working.terms if term < 0)
            is_difference = taken > (0 if len(working.terms) == 2 else _LARGEST_PENALTY)
            return not is_difference and figure.before not in (*POOLS, "damage")
        ends_formula = lead.says("+") and lead.value(len(lead) - 1) == "="
        is_a_term = "+" in (words.value(rank - 1), words.value(figure.end))
        is_a_gloss = words[rank].tagged and not words.clause(rank).has(*ROLES, "versus")
        is_labelled = figure.before not in ("", *ROLES) and not ends_formula
        return figure.value >= _SMALLEST and not (is_a_term or is_a_gloss or is_labelled)

    def _kind_of_total(self, figure: Figure, working: Sum | None, lead: Words) -> str | None:
        if figure.after:
            return f"{figure.after}_total"
        last = self._last.kind if self._last else ""
        cues = [token.kind for token in lead.plain or lead if token.kind in _CUES]
        cues = cues or [figure.before] * (figure.before in ROLES)
        is_faced = self.words.kind(figure.end + (self.words.value(figure.end) == ",")) == "versus"
        if is_faced and not self.words.clause(figure.rank).has("parry"):
            cues = [cue for cue in cues if cue in ROLES]
        if cues and cues[-1] not in ROLES:
            return None
        if cues:
            dodges = lead.has("dodge") and not lead.has("failed") and cues[-1] != "attack"
            answers = lead.has("versus") and cues[-1] == "attack" and last not in TOTALS
            role = cues[0] if answers and cues[0] in ROLES else "dodge" if dodges else cues[-1]
            return f"{role}_total"
        if last == "dodge_total" and lead.has("ordinal") and not lead.has("blow"):
            return last
        if last in TOTALS and _faces(lead):
            return "defence_total" if last in ("attack_total", "total") else "attack_total"
        if is_faced:
            is_a_speed = self.words.cut(figure.end, figure.end + 5).has("vit")
            is_a_speed |= lead.has("vit") and not lead.has(NUMBER)
            return None if is_a_speed and not working else "attack_total"
        return "total" if working and len(working.terms) > 2 else None

    def _count(self, figure: Figure) -> Act | None:
        words, last = self.words, self._last
        if figure.label not in ("", "damage", *POOLS):
            return None
        count = Count(words, figure, self._start, last, figure.rank in self.sums)
        pool = self._pool = count.pool(self._pool, self.people.rules) or self._pool
        if count.is_superseded:
            return None
        owner, is_sure = self.people.of_figure(words, figure)
        kind, value = count.kind(self._pool, self.people.rules), round(figure.value)
        if kind == "damage":
            victim = self.people.victim(words, figure)
            act = Act(self.at, kind, victim, figures={"amounts": (value,)})
            return act if count.is_plain_damage else act.doubted("wordy")
        if kind != "states":
            return Act(self.at, kind, owner, figures={pool: value}) if kind and value else None
        if last and last.kind == "damage" and last.actor and not self.people.named(count.lead):
            owner, is_sure = last.actor, not count.lead.says("qui")
        if owner is None:
            return None
        working = self.sums.get(figure.rank)
        if working and (spent := -int(sum(term for term in working.terms if term < 0))):
            taken: dict[str, Value] = {"mana": spent} if pool == "mana" else {"amounts": (spent,)}
            self.acts.append(Act(self.at, _TAKING[pool], owner, figures=taken))
        act = Act(self.at, kind, owner, figures={pool: -value if count.is_negative else value})
        act = act if is_sure else act.doubted("unsure", ACTOR)
        return act if count.is_plain_balance else act.doubted("wordy")


def _faces(lead: Words) -> bool:
    is_slash = len(lead) <= 2 and (lead.says("/") or lead.at(0).raw in ("<", ">"))
    is_near = lead.has("versus") and len(lead) - lead.ranks("versus")[0] <= 6
    return is_slash or (is_near and lead.unknown <= 2)


def _is_one_wound(last: Act, act: Act, lead: Words) -> bool:
    is_same_victim = not (last.actor and act.actor) or last.actor == act.actor
    is_another = lead.says("puis", "encore", "et")
    is_another &= not lead.has("parry", "loses", "suffers", "gives")
    return is_same_victim and not is_another and not (last.actor and lead.names and not act.actor)


def _use_of(lead: Words) -> dict[str, Value]:
    """ "2e esquive", "esquive (la troisième)"."""
    for dodge in (lead.ranks("dodge") or lead.ranks("ordinal"))[:1]:
        for rank in range(dodge - 2, dodge + 6):
            is_ranked = lead.kind(rank) == NUMBER and lead.kind(rank + 1) == "ordinal"
            use = lead.value(rank) if is_ranked else SMALL.ordinals.get(str(lead.value(rank)))
            if isinstance(use, int) and lead.kind(rank + 1 + is_ranked) in ("dodge", MARK):
                return {"use": use}
    return {}
