"""Several fights as one report: results, faults and open questions, then each fight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sel_audit.events import Fight, Finding, Phrase, Severity, Status, Text, join
from sel_audit.reports import post, wording
from sel_audit.reports.excerpt import Excerpt
from sel_audit.reports.origin import Origin, long_place
from sel_audit.reports.pen import Block, Pen
from sel_audit.reports.verdict import NO_VIOLATION, NONE_PROVED, Tally, Tone, Understanding

EVENING = Phrase("The evening", "La soirée")
OF_DAY = Phrase("Evening of {day}", "Soirée du {day}")
OF_DAYS = Phrase("Fights from {first} to {last}", "Combats du {first} au {last}")
RESULTS = Phrase("Results", "Résultats")
FAULTS = Phrase("Faults", "Fautes")
QUESTIONS = Phrase("Open questions", "Questions ouvertes")
PARTLY_READ = wording.Plural(
    Phrase("{n} fight not wholly understood", "{n} combat compris en partie seulement"),
    Phrase("{n} fights not wholly understood", "{n} combats compris en partie seulement"),
)
WINS = wording.Plural(
    Phrase("{winners} wins against {others}", "{winners} l'emporte sur {others}"),
    Phrase("{winners} win against {others}", "{winners} l'emportent sur {others}"),
)
WON = Phrase("{names}: won by {winner}", "{names} : victoire de {winner}")
DRAW = Phrase("{names}: a draw", "{names} : match nul")
NO_RESULT = Phrase("{names}: no result", "{names} : sans résultat")
ENDINGS = {
    "knockout": Phrase("by knock-out", "par K.-O."),
    "forfeit": Phrase("by forfeit", "par forfait"),
    "decision": Phrase("by decision", "sur décision"),
}
_ONE_NIGHT = 12 * 3600  # seconds: an evening may run past midnight


@dataclass(frozen=True)
class Entry:
    """A line of the evening's summary."""

    rank: int  # of its fight among the excerpts
    label: Text
    text: Text
    finding: Finding | None = None


@dataclass(frozen=True)
class Evening:
    excerpts: Sequence[Excerpt]

    @property
    def title(self) -> Text:
        times = sorted(filter(None, (excerpt.fight.started_at for excerpt in self.excerpts)))
        if not times:
            return EVENING()
        first, last = wording.DAY(time=times[0]), wording.DAY(time=times[-1])
        is_one = (times[-1] - times[0]).total_seconds() <= _ONE_NIGHT or first == last
        return OF_DAY(day=first) if is_one else OF_DAYS(first=first, last=last)

    @property
    def tone(self) -> Tone:
        if self._tally.violations:
            return Tone.FAULTY
        is_unsure = self._tally.standing[Severity.DOUBT] or self._partly_read
        return Tone.UNSURE if is_unsure else Tone.CLEAN

    @property
    def headline(self) -> Text:
        opening = {Tone.FAULTY: [], Tone.UNSURE: [NONE_PROVED()], Tone.CLEAN: [NO_VIOLATION()]}
        care = [PARTLY_READ(self._partly_read)] if self._partly_read else []
        found = join([*opening[self.tone], *self._tally.parts, *care])
        return join([wording.FIGHTS(len(self.excerpts)), found], " · ")

    @property
    def origins(self) -> list[Origin]:
        origins = (excerpt.timeline.origin for excerpt in self.excerpts)
        return list({origin.heading.render("en"): origin for origin in origins}.values())

    def sections(self) -> list[tuple[Text, list[Entry]]]:
        """Those that have anything to say."""
        results, faults, questions = [], [], []
        # Each file numbers its own fights.
        is_ambiguous = len({e.fight.number for e in self.excerpts}) < len(self.excerpts)
        for rank, excerpt in enumerate(self.excerpts):
            fight, origin = excerpt.fight, excerpt.timeline.origin
            label = join([*[origin.source] * is_ambiguous, wording.FIGHT(number=fight.number)])
            results.append(Entry(rank, label, result_text(fight)))
            for finding in fight.findings:
                title = wording.finding_title(finding, origin.game)
                title = join([title, " (", long_place(finding.at), ")"], "")
                if finding.is_fault:
                    ruled = [wording.ruling_text(finding.ruling)] if finding.ruling else []
                    faults.append(Entry(rank, label, join([title, *ruled], " · "), finding))
                elif finding.severity is Severity.DOUBT and finding.status is Status.OPEN:
                    text = join([title, *(q.text for q in finding.questions[:1])], " · ")
                    questions.append(Entry(rank, label, text, finding))
            questions += [Entry(rank, label, question.text) for question in fight.questions]
        sections = (RESULTS(), results), (FAULTS(), faults), (QUESTIONS(), questions)
        return [(title, entries) for title, entries in sections if entries]

    @property
    def _tally(self) -> Tally:
        return Tally(finding for excerpt in self.excerpts for finding in excerpt.fight.findings)

    @property
    def _partly_read(self) -> int:
        return sum(Understanding.of(excerpt.fight).percent < 100 for excerpt in self.excerpts)


def result_text(fight: Fight) -> Text:
    names = [fighter.name for fighter in fight.fighters]
    winners = fight.victors
    others = ", ".join(name for name in names if name not in winners)
    how = [ENDINGS[fight.ending]()] if fight.ending in ENDINGS else []
    if winners and others:
        return join([WINS(len(winners), winners=", ".join(winners), others=others), *how], " ")
    if winner := fight.winner or ", ".join(winners):
        return join([WON(names=", ".join(names), winner=winner), *how], " ")
    return (DRAW if fight.ending == "draw" else NO_RESULT)(names=others)


def evening_post(evening: Evening, pen: Pen) -> Iterator[Block]:
    yield [pen.strong(evening.title), pen.text(evening.headline)]
    for title, entries in evening.sections():
        lines = (wording.LABELLED(label=entry.label, text=entry.text) for entry in entries)
        yield [pen.strong(title), *(f"- {pen.text(line)}" for line in lines)]
    for excerpt in evening.excerpts:
        yield from post.summary(excerpt, pen)
    yield from (post.footer(origin, pen) for origin in evening.origins)
