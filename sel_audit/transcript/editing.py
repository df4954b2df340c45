"""A referee's decisions laid over a reading, and the decisions that an edit or an answer makes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from sel_audit.events import (
    DIE,
    REFEREE,
    TALK,
    UNREAD,
    Act,
    Choice,
    Correction,
    InputError,
    Message,
    Question,
    Replay,
    Transcript,
)
from sel_audit.events.question import place_of
from sel_audit.replay.notation import Notation
from sel_audit.transcript.parsing import without_repeated_dice
from sel_audit.transcript.printing import Printer, rows_of
from sel_audit.transcript.validation import RowReader


def amended(
    transcript: Transcript,
    corrections: Iterable[Correction],
    notation: Notation,
    characters: Iterable[str] = (),
) -> tuple[Transcript, list[Correction]]:
    """Applies, in order, the corrections that bear on acts. Also gives those that still fit."""
    rows, reader = rows_of(transcript), RowReader(transcript, notation, characters)
    applied = []
    for correction in corrections:
        place = place_of(correction)
        with suppress(InputError):
            rows[place] = corrected_row(rows.get(place, []), correction, place, reader)
            applied.append(correction)
    return transcript.with_acts(act for acts in rows.values() for act in acts), applied


def corrected_row(
    acts: list[Act], correction: Correction, place: str, reader: RowReader
) -> list[Act]:
    """Raises `InputError` if the correction cannot be read."""
    by = correction.reader or REFEREE
    if correction.acts is not None:
        acts = reader.row(place, correction.acts, by)
    if correction.adds is not None:
        added = reader.row(place, correction.adds, by)
        # What is said of a die takes the place of what was said of it before.
        acts = without_repeated_dice(added, acts) + added
    counts = {"pa": correction.pool, "hp": correction.hp}
    if figures := {role: value for role, value in counts.items() if value is not None}:
        at = reader.lines_at(place)[-1]
        whose = reader.names.loosely(correction.actor) if correction.actor else reader.actor_of(at)
        acts = [*acts, Act(at, "sets", whose, figures=figures, by=by)]
    return acts


def bound(transcript: Transcript, dice: Iterable[Act]) -> Transcript:
    """With what the binder took each die for."""
    taken = {die.at.index: die for die in dice}
    lines = {line.index: line for line in transcript.lines}
    acts = (
        replace(taken.get(act.at.index, act), alternatives=act.alternatives)
        if act.kind == DIE
        else act
        for act in transcript.acts
    )
    return transcript.with_acts(acts).on(lines)


def differences(old: Transcript, new: Transcript, notation: Notation) -> Iterator[Correction]:
    """One correction for each row that reads otherwise."""
    printer, before, after = Printer(notation), rows_of(old), rows_of(new)
    lines = {place_of(line): line for line in (*old.lines, *new.lines)}
    for place, line in sorted(lines.items(), key=lambda item: item[1].index):
        acts = after.get(place, [])
        if printer.row(acts) != printer.row(before.get(place, [])):
            yield _setting_row(line, acts, printer)


def answer_to(
    question: Question, choice: Choice, transcript: Transcript, notation: Notation
) -> Correction:
    at, asked, printer = question.at, question.act, Printer(notation)
    if choice.setting:
        return Correction(at.line, at.post, setting=choice.setting)
    if asked is None:
        return Correction(at.line, at.post, adds=printer.row(choice.acts))
    acts = rows_of(transcript).get(place_of(at), [])
    if ranks := [rank for rank, act in enumerate(acts) if _is_asked(act, asked)]:
        # Nothing in the question tells twins apart, so it is asked once for them all.
        ranks = [rank for rank in ranks if not acts[rank].is_sure] or ranks[:1]
        rows = (choice.acts if rank in ranks else (act,) for rank, act in enumerate(acts))
        return _setting_row(at, [act for row in rows for act in row], printer)
    # An act that the binder only guessed, from this die or from these unread words.
    acts = [act for act in acts if act.kind not in (TALK, UNREAD)]
    if choice.acts[0].kind == TALK:
        return _setting_row(at, [set_aside(act) for act in acts], printer)
    return _setting_row(at, [*choice.acts, *acts], printer)


def set_aside(act: Act) -> Act:
    if act.kind != DIE:
        return act
    return Act(act.at, DIE, act.actor, figures={"aside": True}, by=REFEREE)


def displaced(replay: Replay, given: Iterable[Act]) -> Act | None:
    """An earlier die that keeps one of these from serving the line that it is for."""
    serving = {use.message.index for step in replay.steps for use in step.rolls}
    serving -= {finding.at.index for finding in replay.findings if finding.rule == "reroll"}
    rivals = (
        other
        for die in given
        if die.at.index not in serving
        for other in reversed(replay.dice)
        if other.at.index < die.at.index and _slot(other) == _slot(die)
    )
    return next(rivals, None)


def _slot(die: Act) -> object:
    roll = die.at.roll
    return die.at.speaker, die.answers and die.answers.index, roll and (roll.low, roll.high)


def without_move(transcript: Transcript, move: Sequence[Act]) -> Transcript:
    """The move was never played. Its dice stay in view, set aside."""
    lines = {act.at.index for act in move if act.kind == DIE}
    return transcript.with_acts(
        set_aside(act) if act.at.index in lines else act
        for act in transcript.acts
        if act.kind == DIE or not any(map(act.says_the_same, move))
    )


def _is_asked(act: Act, asked: Act) -> bool:
    return any(asked.says_the_same(reading) for reading in (act, *act.alternatives))


def _setting_row(at: Message, acts: Sequence[Act], printer: Printer) -> Correction:
    return Correction(at.line, at.post, acts=printer.row(acts or [Act(at, TALK, at.speaker)]))
