"""One transcript to its verdict: decisions, then the gate, then ids and the written lines."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from sel_audit.campaign import Settings
from sel_audit.events import (
    DIE,
    HEAD,
    Act,
    Correction,
    Finding,
    Message,
    Question,
    Replay,
    Ruling,
    Severity,
    Transcript,
)
from sel_audit.events.question import place_of
from sel_audit.pipeline.anchors import Rulings
from sel_audit.pipeline.ids import finding_ids, question_id
from sel_audit.replay.game import Game
from sel_audit.replay.gate import verdict

#: Gives another reading of the same fight, or that one again.
Rereading = Callable[[Transcript], Transcript]
_NO_MOVE = (DIE, "referee", "creature", "sheet", "round")


class Judged(Struct, frozen=True):
    transcript: Transcript
    replay: Replay
    corrections: tuple[Correction, ...]


@dataclass(frozen=True)
class Judge:
    game: Game
    settings: Settings
    corrections: Sequence[Correction]
    rulings: Mapping[str, Ruling]
    written: Mapping[int, Message]  # by index, the lines that a correction reworded
    used: Counter[str]  # the ids given so far
    reread: Rereading | None

    def judged(self, read: Transcript) -> Judged | None:
        transcript, applied = self._corrected(read)
        transcript = self._with_dice_given(transcript, applied)
        transcript = self.reread(transcript) if self.reread else transcript
        replay = verdict(self.game, transcript, self.settings)
        if replay is None and transcript is not read and verdict(self.game, read, self.settings):
            replay = Replay(transcript.messages, (), (), (), 0)  # decisions left nothing of it
        if replay is None:
            return None
        lines = {line.index: self.written.get(line.index, line) for line in transcript.lines}
        replay = self._ruled(self._named(replay, lines, self.used), self.rulings)
        replay = self._without_cancelled(replay, transcript, lines)
        if applied:
            findings = tuple(replace(finding, corrections=applied) for finding in replay.findings)
            replay = replace(replay, findings=findings)
        return Judged(transcript, replay, applied)

    def _corrected(self, transcript: Transcript) -> tuple[Transcript, tuple[Correction, ...]]:
        places = {(m.line, m.post) for m in transcript.messages} if self.corrections else set()
        here = [c for c in self.corrections if (c.line, c.post) in places and not c.setting]
        here = [moved for correction in here if (moved := _on_its_row(correction, transcript))]
        if not here:
            return transcript, ()
        from sel_audit.transcript.editing import amended  # its grammar is slow to load

        notation, characters = self.game.notation(self.settings), self.settings.campaign.characters
        transcript, applied = amended(transcript, here, notation, characters)
        return transcript, tuple(applied)

    def _with_dice_given(self, transcript: Transcript, applied: Sequence[Correction]) -> Transcript:
        """A die that a referee gives to a line puts aside the one that had its place."""
        added = {(c.line, c.post) for c in applied if c.adds}
        given = [
            d for d in transcript.of_kind(DIE) if d.answers and (d.at.line, d.at.post) in added
        ]
        if not given:
            return transcript
        from sel_audit.transcript.editing import displaced, without_move

        while (replay := verdict(self.game, transcript, self.settings)) and (
            rival := displaced(replay, given)
        ):
            before, transcript = transcript, without_move(transcript, [rival])
            if transcript == before:
                break
        return transcript

    def _named(self, replay: Replay, lines: Mapping[int, Message], used: Counter[str]) -> Replay:
        def written(message: Message) -> Message:
            return lines.get(message.index, message)

        def asked(question: Question) -> Question:
            question = replace(question, at=written(question.at))
            return replace(question, id=question_id(question, messages))

        messages = tuple(map(written, replay.messages))
        findings = sorted(replay.findings, key=lambda finding: finding.at.index)
        named = tuple(
            replace(
                finding,
                id=id_,
                at=written(finding.at),
                evidence=tuple(map(written, finding.evidence)),
                questions=tuple(map(asked, finding.questions)),
            )
            for finding, id_ in zip(findings, finding_ids(findings, messages, used), strict=True)
        )
        return replace(
            replay,
            messages=messages,
            findings=named,
            unread=tuple(map(written, replay.unread)),
            questions=tuple(map(asked, replay.questions)),
            carried=tuple(replace(act, at=written(act.at)) for act in replay.carried),
        )

    def _ruled(self, replay: Replay, rulings: Mapping[str, Ruling]) -> Replay:
        if not (rulings and replay.findings):
            return replay
        given = dict(Rulings(rulings).in_fight(replay))
        findings = tuple(replace(f, ruling=given.get(f.id)) for f in replay.findings)
        return replace(replay, findings=findings)

    def _without_cancelled(
        self, replay: Replay, transcript: Transcript, lines: Mapping[int, Message]
    ) -> Replay:
        """Plays the fight again without each cancelled move. Its finding stays on record."""
        kept: dict[str, Finding] = {}
        while finding := next(
            (f for f in replay.findings if _cancels(f) and f.id not in kept), None
        ):
            from sel_audit.transcript.editing import without_move

            kept[finding.id] = finding
            transcript = without_move(transcript, _move_of(finding, replay, transcript))
            again = verdict(self.game, transcript, self.settings)
            spent = [finding.ruling for finding in kept.values()]
            others = {id_: ruling for id_, ruling in self.rulings.items() if ruling not in spent}
            if again:
                again = _no_worse(self._named(again, lines, Counter()), replay)
                replay = self._ruled(again, others)
        if not kept:
            return replay
        findings = ({f.id: f for f in replay.findings} | kept).values()
        return replace(replay, findings=tuple(sorted(findings, key=lambda f: f.at.index)))


def _on_its_row(correction: Correction, transcript: Transcript) -> Correction | None:
    if correction.outside is None:
        return correction
    rows = {place_of(line): line for line in (HEAD, *transcript.lines)}
    row = {**rows, Correction.END: transcript.messages[-1]}.get(correction.outside)
    return replace(correction, line=row.line, post=row.post) if row else None


def _no_worse(again: Replay, played: Replay) -> Replay:
    """The table played on as if the move stood: cancelling it can accuse nobody of more."""
    before = {(f.rule, f.actor, f.at.index): f for f in played.findings}
    findings = (
        old if new.severity is Severity.VIOLATION and old.severity is not new.severity else new
        for new in again.findings
        if (old := before.get((new.rule, new.actor, new.at.index)))
    )
    return replace(again, findings=tuple(findings))


def _cancels(finding: Finding) -> bool:
    return bool(finding.ruling and finding.ruling.cancels)


def _move_of(finding: Finding, replay: Replay, transcript: Transcript) -> Sequence[Act]:
    """The game's own grouping; or else the accused's acts on that line, with their dice."""
    index = finding.at.index
    for move in replay.moves:
        is_theirs = any(act.actor == finding.actor for act in move[:1])
        if is_theirs and any(a.at.index == index and a.kind in (DIE, move[0].kind) for a in move):
            return move
    acts = [act for act in transcript.acts if act.at.index == index and act.kind not in _NO_MOVE]
    dice = [die for die in replay.dice if index in (die.at.index, (die.answers or HEAD).index)]
    return [*([act for act in acts if act.actor == finding.actor] or acts), *dice]
