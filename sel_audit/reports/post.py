"""One fight's report, as blocks to paste."""

from collections.abc import Iterator

from sel_audit.events import Finding, Phrase, Question, Text, join
from sel_audit.reports import wording
from sel_audit.reports.corrections import as_proof
from sel_audit.reports.excerpt import Excerpt
from sel_audit.reports.origin import Origin, long_place, short_place
from sel_audit.reports.pen import Block, Pen
from sel_audit.reports.timeline import Row
from sel_audit.reports.verdict import verdict_of

DECISION = Phrase("Referee's decision", "Décision de l'arbitre")
VERDICT = Phrase("Audit of the whole fight: {text}.", "Audit du combat entier : {text}.")
QUESTION = Phrase("Question: {text}", "Question : {text}")


def fight_post(excerpt: Excerpt, pen: Pen) -> Iterator[Block]:
    yield from summary(excerpt, pen)
    if not excerpt.focus.finding:
        yield from (list(_round(excerpt, number, rows, pen)) for number, rows in excerpt.rounds())
    yield footer(excerpt.timeline.origin, pen)


def summary(excerpt: Excerpt, pen: Pen) -> Iterator[Block]:
    """The verdict, each finding with its proof, then what the referee decided."""
    yield list(_verdict(excerpt, pen))
    yield from (list(_finding(excerpt, finding, pen)) for finding in excerpt.findings)
    if corrections := [d for d in excerpt.decisions() if not _is_ruling(excerpt, d.anchor)]:
        texts = (join([d.text, " (", d.subject, ")"], "") for d in corrections)
        yield [pen.text(wording.LABELLED(label=DECISION(), text=text)) for text in texts]


def footer(origin: Origin, pen: Pen) -> Block:
    return [
        pen.aside(text) for text in (join(["sel-audit", origin.heading], " · "), *origin.caveats)
    ]


def _is_ruling(excerpt: Excerpt, anchor: str) -> bool:
    return any(finding.id == anchor for finding in excerpt.findings)


def _verdict(excerpt: Excerpt, pen: Pen) -> Iterator[str]:
    fight, part = excerpt.fight, excerpt.focus.title
    verdict, title = verdict_of(fight), wording.fight_title(fight)
    if part:
        yield pen.strong(join([title, part], " · "))
        yield pen.text(VERDICT(text=verdict.headline))
    else:
        yield pen.strong(join([title, verdict.headline], " · "))
    unchecked = (wording.NOT_CHECKED(text=text) for text in fight.unchecked)
    yield from map(pen.text, (wording.fight_facts(fight), verdict.understanding.text, *unchecked))
    yield from (_question(question, pen) for question in (() if part else fight.questions))


def _question(question: Question, pen: Pen) -> str:
    return pen.aside(QUESTION(text=question.text))


def _title(finding: Finding, origin: Origin) -> Text:
    title = wording.finding_title(finding, origin.game)
    return wording.LABELLED(label=wording.grade_of(finding), text=title)


def _finding(excerpt: Excerpt, finding: Finding, pen: Pen) -> Iterator[str]:
    origin = excerpt.timeline.origin
    title = _title(finding, origin)
    place = wording.round_title(finding.round), long_place(finding.at)
    yield pen.strong(title) + pen.text(join(["", *place, f"id {finding.id}"], " · "))
    if finding.ruling:
        ruling = wording.ruling_text(finding.ruling)
        yield pen.strong(wording.LABELLED(label=DECISION(), text=ruling))
    yield pen.text(finding.message)
    yield pen.listing(
        f"{'>' if line.index == finding.at.index else ' '}{short_place(line):>4}  "
        + pen.said(as_proof(line, finding, origin))
        for line in wording.proof_of(finding)
    )
    if rule := wording.rule_of(finding, origin.game):
        yield pen.aside(rule)
    if finding.questions and not finding.ruling:
        yield _question(finding.questions[0], pen)


def _round(excerpt: Excerpt, number: int, rows: list[Row], pen: Pen) -> Iterator[str]:
    timeline = excerpt.timeline
    lines = []
    for row in rows:
        glosses = [text for text, _ in timeline.glosses(row)]
        glosses += [_title(finding, timeline.origin) for finding in row.findings]
        if glosses or row.is_evidence or timeline.has_other_chat:
            lines.append(f"{short_place(row.message):>5}  {pen.said(wording.quoted(row.message))}")
            lines += [f"{'':9}= {pen.said(join(glosses, ' · '))}"] if glosses else []
    yield pen.strong(wording.round_title(number))
    yield from [pen.listing(lines)] if lines else []
    if number and (states := wording.states_text(timeline.state_after_round(number))):
        yield pen.text(wording.ROUND_ENDS(text=states))
