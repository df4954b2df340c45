"""The part of a fight that was asked for: all of it, a round, a line, a post or a finding."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from sel_audit.events import Fight, Finding, InputError, Message, Phrase, Text
from sel_audit.reports.origin import anchor_of, long_place
from sel_audit.reports.timeline import Row, Timeline
from sel_audit.reports.wording import ROUND, finding_title, ruling_text

NO_SUCH_ROUND = Phrase(
    "Fight {fight} has no round {round}; its last is round {last}.",
    "Le combat {fight} n'a pas de tour {round} ; son dernier est le tour {last}.",
)
NOT_IN_A_FIGHT = Phrase(
    "{place} is in no fight. `sel-audit fights` lists them.",
    "{place} : aucun combat à cet endroit. `sel-audit fights` en donne la liste.",
)
NO_SUCH_FINDING = Phrase(
    "There is no finding {id}. `sel-audit audit` gives each finding's id.",
    "Il n'y a pas de constat {id}. `sel-audit audit` donne l'identifiant de chacun.",
)
WHICH_POST = Phrase(
    "Several posts have a line {line}. Add --post N.",
    "Plusieurs messages ont une ligne {line}. Ajoutez --post N.",
)
LINE = Phrase("Line {line}", "Ligne {line}")
POST = Phrase("Post {post}", "Message {post}")
POST_LINE = Phrase("Post {post}, line {line}", "Message {post}, ligne {line}")
FINDING = Phrase("Finding {id}", "Constat {id}")


@dataclass(frozen=True)
class Focus:
    round: int | None = None
    line: int | None = None
    post: int | None = None
    finding: str | None = None

    @property
    def is_place(self) -> bool:
        return self.line is not None or self.post is not None

    @property
    def title(self) -> Text | None:
        if self.finding:
            return FINDING(id=self.finding)
        if self.is_place:
            phrase = LINE if self.post is None else POST if self.line is None else POST_LINE
            return phrase(post=self.post, line=self.line)
        return None if self.round is None else ROUND(number=self.round)

    def is_in(self, fight: Fight) -> bool:
        """A line, a post or a finding is enough to tell which fight is meant."""
        if self.finding:
            return any(finding.id == self.finding for finding in fight.findings)
        if self.is_place and fight.messages[0].post:
            return any(map(self.points_at, fight.messages))
        if self.is_place:
            first, last = fight.messages[0].line, fight.messages[-1].line
            return self.post is None and first <= (self.line or 0) <= last
        return True

    def points_at(self, message: Message) -> bool:
        return self.line in (None, message.line) and self.post in (None, message.post)

    def not_found(self) -> InputError:
        text = (
            NO_SUCH_FINDING(id=self.finding) if self.finding else NOT_IN_A_FIGHT(place=self.title)
        )
        return InputError(text)


@dataclass(frozen=True)
class Decision:
    """A ruling or a correction, and what it bears on."""

    text: Text
    subject: Text
    anchor: str


@dataclass(frozen=True)
class Excerpt:
    timeline: Timeline
    focus: Focus
    rows: list[Row]
    findings: list[Finding]

    @classmethod
    def of(cls, timeline: Timeline, focus: Focus) -> "Excerpt":
        fight = timeline.fight
        if focus.finding:
            findings = [finding for finding in fight.findings if finding.id == focus.finding]
            proof = {
                message.index for finding in findings for message in timeline.proof_of(finding)
            }
            rows = [row for row in timeline.rows if row.message.index in proof]
            return cls(timeline, focus, rows, findings)
        if focus.is_place:
            rows = _rows_at(timeline, focus)
        else:
            rows = [row for row in timeline.rows if focus.round in (None, row.round)]
        if not rows:
            last = max((row.round for row in timeline.rows), default=0)
            raise InputError(NO_SUCH_ROUND(fight=fight.number, round=focus.round, last=last))
        return cls(timeline, focus, rows, [finding for row in rows for finding in row.findings])

    @property
    def fight(self) -> Fight:
        return self.timeline.fight

    def decisions(self) -> Iterator[Decision]:
        for finding in self.findings:
            if finding.ruling:
                subject = finding_title(finding, self.timeline.origin.game)
                yield Decision(ruling_text(finding.ruling), subject, finding.id)
        for row in self.rows:
            for correction in row.corrections:
                at = row.message
                yield Decision(
                    self.timeline.correction_text(correction), long_place(at), anchor_of(at)
                )

    def rounds(self) -> list[tuple[int, list[Row]]]:
        return [(number, list(rows)) for number, rows in groupby(self.rows, lambda r: r.round)]


def _rows_at(timeline: Timeline, focus: Focus) -> list[Row]:
    rows = [row for row in timeline.all_rows if focus.points_at(row.message)]
    if len({row.message.post for row in rows}) > 1:
        raise InputError(WHICH_POST(line=focus.line))
    # A line that is no part of the fight, such as a whisper, stands for the last one before it.
    return rows or [row for row in timeline.all_rows if row.message.line < (focus.line or 0)][-1:]
