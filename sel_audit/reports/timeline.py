"""A fight line by line: what was written beside what it was taken for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from msgspec.structs import replace

from sel_audit.events import (
    HEAD,
    Change,
    Channel,
    Correction,
    Fight,
    FighterState,
    Finding,
    Message,
    Phrase,
    RollUse,
    Step,
    Text,
    join,
)
from sel_audit.parsers.source import NEVER_PLAY
from sel_audit.reports import wording
from sel_audit.reports.corrections import correction_text
from sel_audit.reports.origin import Origin

PRIVATE = NEVER_PLAY | {Channel.GUILD, Channel.CUSTOM}
Gloss = tuple[Text, str]  # words about a line, and the name of their style

PLAYED_ON = Phrase(
    "the table played on as if {name} had {after} {unit}; the rules gave {before}",
    "la table a continué comme si {name} avait {after} {unit} ; les règles donnaient {before}",
)
AS_STATED = Phrase(
    "the table goes on with {after} {unit} for {name}, as stated; the rules gave {before}",
    "la table continue avec {after} {unit} pour {name}, comme annoncé ; les règles donnaient "
    "{before}",
)
NO_LONGER = Phrase('{name}: end of "{stance}"', "{name} : fin de « {stance} »")
_AGAINST_THE_RULES = {"as_played": PLAYED_ON, "stated": AS_STATED, "balance": AS_STATED}


@dataclass
class Row:
    message: Message
    round: int = 0
    steps: list[int] = field(default_factory=list)  # ranks of the steps made at this line
    use: RollUse | None = None
    used_by: int | None = None  # rank of the step that this die belongs to
    unread: bool = False
    is_evidence: bool = False
    findings: list[Finding] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)

    @property
    def is_play(self) -> bool:
        marked = self.unread or self.is_evidence or self.findings or self.corrections
        return bool(self.steps or self.use or marked)

    @property
    def is_unexplained(self) -> bool:
        return self.message.is_true_roll and not self.use and not self.corrections


@dataclass(frozen=True)
class Moment:
    """The answer to "at that moment, could he do that?"."""

    before: tuple[FighterState, ...]
    after: tuple[FighterState, ...]
    hand: str | None
    actor: str | None
    could: tuple[Text, ...] | None  # None when the actor's state is not known


class Timeline:
    """Holds the fight's own lines only, unless `other_chat` brings more."""

    def __init__(
        self, fight: Fight, origin: Origin, other_chat: Iterable[Message] | None = None
    ) -> None:
        self.fight = fight
        self.origin = origin
        self.has_other_chat = other_chat is not None
        self.all_rows = _annotated(fight, other_chat or ())
        self.rows = _own_lines(self.all_rows) if other_chat is None else self.all_rows
        self._lines = {row.message.index: row.message for row in self.rows}

    def proof_of(self, finding: Finding) -> list[Message]:
        """With the line of every act that it cites, such as a sheet's."""
        cited = (self._lines.get(act.at.index) for act in finding.cites)
        lines = {line.index: line for line in (*cited, *wording.proof_of(finding)) if line}
        return [lines[index] for index in sorted(lines)]

    def correction_text(self, correction: Correction) -> Text:
        return correction_text(correction, self.origin.notation)

    def steps_of(self, row: Row) -> list[Step]:
        return [self.fight.steps[rank] for rank in row.steps]

    def is_open_to_question(self, row: Row) -> bool:
        """Whether one may ask what else could have been done: not of a plain defence."""
        steps = self.fight.steps
        moves = [rank for rank in row.steps if steps[rank].action]
        return any(row.findings or self._hand(rank) in (None, steps[rank].actor) for rank in moves)

    def _hand(self, rank: int) -> str | None:
        """The last one that the round names: a defence may name none."""
        steps = self.fight.steps
        earlier = (steps[index] for index in range(rank, -1, -1))
        this_round = takewhile(lambda step: step.round == steps[rank].round, earlier)
        return next((step.hand for step in this_round if step.hand), None)

    def state_before(self, rank: int) -> tuple[FighterState, ...]:
        """Every fighter before the step of that rank."""
        steps = self.fight.steps
        earlier = (steps[index].after for index in range(rank - 1, -1, -1))
        return next(filter(None, earlier), ())

    def state_after_round(self, number: int) -> tuple[FighterState, ...]:
        ranks = [rank for rank, step in enumerate(self.fight.steps) if step.round <= number]
        return self.state_before(ranks[-1] + 1) if ranks else ()

    def moment(self, rows: list[Row]) -> Moment:
        steps = self.fight.steps
        ranks = [rank for row in rows for rank in row.steps]
        ranks = ranks or [row.used_by for row in rows if row.used_by is not None]
        if ranks:
            # A round that opens at this line has already refilled the pools.
            first = min([rank for rank in ranks if steps[rank].action] or ranks)
            before, after = self.state_before(first), self.state_before(max(ranks) + 1)
            before = _as_spent_from(before, steps[first])
            hand, actor = steps[first].hand, steps[first].actor
        else:
            done = sum(step.at.index < rows[0].message.index for step in steps)
            before = after = self.state_before(done)
            hand = next((step.hand for step in steps[done:] if step.hand), None)
            speaker = rows[0].message.speaker
            actor = speaker if any(state.name == speaker for state in before) else None
        actor = actor or hand
        state = next((state for state in before if state.name == actor), None)
        could = tuple(self.origin.game.legal_moves(state, self.origin.settings)) if state else None
        if not could and any(steps[rank].action for rank in ranks):
            # A move that nobody faults was allowed, so "could do nothing" would be false.
            could = could if any(row.findings for row in rows) else None
        return Moment(before, after, hand, actor, could)

    def glosses(self, row: Row) -> Iterator[Gloss]:
        """All that the replay has to say of a line, findings apart."""
        for correction in row.corrections:
            yield self.correction_text(correction), "change"
        if row.use:
            yield row.use.reading, ""
            for mark in wording.roll_marks(row.use):
                yield mark, "unsure" if mark.phrase is wording.INFERRED else "critical"
        for rank in row.steps:
            yield from self._step_glosses(rank, row)
        if row.unread:
            yield wording.UNREAD(), "unsure"
        elif row.is_unexplained:
            yield wording.UNEXPLAINED(), "unsure"

    def _step_glosses(self, rank: int, row: Row) -> Iterator[Gloss]:
        step = self.fight.steps[rank]
        if not (row.use and row.use.reading == step.reading):
            yield step.reading, "strong" if step.action else ""
        if step.inferred and not (row.use and row.use.inferred):
            yield wording.INFERRED() if step.action else wording.ASSUMED(), "unsure"
        changes = [_change_text(c, row) for c in step.changes if c.before not in (None, c.after)]
        before = {state.name: state for state in self.state_before(rank)}
        for state in step.after:
            was = before.get(state.name, state)
            if state.stance and state.stance != was.stance:
                changes.append(wording.LABELLED(label=state.name, text=state.stance))
            elif was.stance and not state.stance:
                changes.append(NO_LONGER(name=state.name, stance=was.stance))
            if state.out and not was.out:
                changes.append(join([state.name, wording.OUT()], " "))
        yield from ((change, "change") for change in changes)


def round_of(step: Step, fight: Fight) -> int:
    """A round that was called and never played is no round of its own."""
    return min(step.round, fight.rounds or step.round)


def _change_text(change: Change, row: Row) -> Text:
    phrase = _AGAINST_THE_RULES.get(change.cause)
    if phrase is None or (phrase is AS_STATED and not row.findings):
        return wording.change_text(change)
    unit = wording.RESOURCES[change.resource]()
    return phrase(name=change.fighter, before=change.before, after=change.after, unit=unit)


def _as_spent_from(states: tuple[FighterState, ...], step: Step) -> tuple[FighterState, ...]:
    """The PA that the step began with: a game may refill them with no step of its own."""
    pools = {c.fighter: c.before for c in reversed(step.changes) if c.resource == "pa"}
    return tuple(
        state if pools.get(state.name) is None else replace(state, pa=pools[state.name])
        for state in states
    )


def _annotated(fight: Fight, other_chat: Iterable[Message]) -> list[Row]:
    rows = {message.index: Row(message) for message in (*other_chat, *fight.messages)}

    def row_at(message: Message) -> Row:
        return rows.setdefault(message.index, Row(message))

    for rank, step in enumerate(fight.steps):
        row_at(step.at).steps.append(rank)
        row_at(step.at).round = round_of(step, fight)
        for use in step.rolls:
            row = row_at(use.message)
            row.use, row.used_by, row.round = use, rank, max(row.round, round_of(step, fight))
    for message in fight.unread:
        row_at(message).unread = True
    for finding in fight.findings:
        row_at(finding.at).findings.append(finding)
        for message in finding.evidence:
            row_at(message).is_evidence = True
    cited = {act.at.index for finding in fight.findings for act in finding.cites} - {HEAD.index}
    for message in fight.transcript.lines if cited and fight.transcript else ():
        if message.index in cited:
            row_at(message).is_evidence = True
    ordered = [rows[index] for index in sorted(rows)]
    _add_corrections(ordered, fight.corrections)
    _spread_rounds(ordered)
    return ordered


def _add_corrections(rows: list[Row], corrections: tuple[Correction, ...]) -> None:
    lines = (row for row in rows if row.message.channel is not Channel.POST_START)
    by_place = {(row.message.line, row.message.post): row for row in lines}
    for correction in corrections:
        if row := by_place.get((correction.line, correction.post)):
            row.corrections.append(correction)


def _spread_rounds(rows: list[Row]) -> None:
    """Talk belongs to the round under way; a post's opening, to the round that the post plays."""
    post_rounds: dict[int | None, int] = {}
    for row in rows:
        if row.message.post and row.steps:
            post_rounds.setdefault(row.message.post, row.round)
    current = 0
    for row in rows:
        row.round = current = max(current, row.round, post_rounds.get(row.message.post, 0))


def _own_lines(rows: list[Row]) -> list[Row]:
    """From the first line of play to the last, less the private channels' talk."""
    played = [rank for rank, row in enumerate(rows) if row.is_play or row.is_unexplained]
    if played and not rows[0].message.post:
        rows = rows[played[0] : played[-1] + 1]
    return [row for row in rows if row.is_play or row.message.channel not in PRIVATE]
