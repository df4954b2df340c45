"""The one place that decides severity, for every game.

A finding is a violation only if the acts that it cites are sure, and nothing that is still open
could clear it. Otherwise it is a doubt, with a question for each thing that it depends on.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from sel_audit.campaign import Settings
from sel_audit.events import (
    HEAD,
    REFEREE,
    Channel,
    Finding,
    Message,
    Open,
    Phrase,
    Replay,
    Severity,
    Text,
    Topic,
    Transcript,
    join,
)
from sel_audit.replay.alternatives import with_alternatives
from sel_audit.replay.game import Game
from sel_audit.replay.journal import answers_of
from sel_audit.replay.questions import Asker
from sel_audit.replay.second_reading import first_reading, with_second_reading

MISREAD = Topic(
    "misread",
    "So many faults, or so few dice understood, suggest house rules or a misreading. Was this "
    "fight misread, or played by other rules?",
    "Tant de fautes, ou si peu de dés compris, suggèrent des règles maison ou une mauvaise "
    "lecture. Ce combat a-t-il été mal lu, ou joué selon d'autres règles ?",
)
HIDDEN = Topic(
    "hidden",
    "Part of the log is missing near line {line}. Was anything played or allowed there?",
    "Une partie du journal manque près de la ligne {line}. S'y est-il joué ou permis "
    "quelque chose ?",
)
OTHER_DIE = Topic(
    "other_die",
    "The size of the die of line {line} is a guess. Was it another die than a d{faces}?",
    "La taille du dé de la ligne {line} est devinée. Était-ce un autre dé qu'un d{faces} ?",
)
SWITCHED_OFF = Phrase(
    "{checks}, switched off in the campaign file",
    "{checks}, que le fichier de campagne désactive",
)

# Past either, the table has more likely been misread than at fault.
_LEAST_UNDERSTOOD = 0.6  # of the dice
_MOST_FAULTS, _ACTIONS_A_FAULT = 4, 6  # whichever allows more
_GAP_BEFORE, _GAP_AFTER = 40, 6  # lines over which a hidden stretch may matter
_SEEN_IN_THE_SOURCE = "forged-roll"  # no reading of words bears on it


def verdict(game: Game, transcript: Transcript, settings: Settings) -> Replay | None:
    """Replays a transcript with its words blanked out. None if it holds no fight."""
    transcript = transcript.wordless()
    both, transcript = transcript, first_reading(transcript)
    judge = partial(_judged, game, settings=settings)
    replay = judge(transcript)
    if replay is None:
        return None
    findings = with_second_reading(both, with_alternatives(transcript, replay, judge), judge)
    gate = _Gate(game, transcript, settings, replay)
    graded = tuple(filter(None, map(gate.grade, findings)))
    replay = _with_result(replay, transcript)
    unsure = [] if replay.ending else transcript.of_kind("result")[-1:]
    questions = tuple(gate.asker.ask(Open.about(a)) for a in unsure + transcript.of_kind("word"))
    return replace(replay, findings=graded, questions=questions)


def _judged(game: Game, transcript: Transcript, settings: Settings) -> Replay | None:
    """Without the checks that the campaign has switched off."""
    replay = game.judge(transcript, settings)
    off = [code for code, on in settings.campaign.checks.items() if not on and game.check(code)]
    if replay is None or not off:
        return replay
    findings = tuple(finding for finding in replay.findings if finding.rule not in off)
    titles = join(check.title for check in game.checks if check.code in off)
    unchecked = (*replay.unchecked, SWITCHED_OFF(checks=titles))
    return replace(replay, findings=findings, unchecked=unchecked)


class _Gate:
    def __init__(self, game: Game, transcript: Transcript, settings: Settings, replay: Replay):
        self.game = game
        self.asker = Asker(transcript, game.notation(settings), settings)
        self.answers = answers_of(transcript)
        tables = {
            name: value for table in settings.tables.values() for name, value in table.items()
        }
        self.numbers = tables | settings.costs | settings.numbers | dict(replay.house)
        self.first_line = transcript.messages[0]
        self.gaps = _gaps(transcript.messages)
        self.is_misread = _is_misread(replay)

    def grade(self, finding: Finding) -> Finding | None:
        """None if an answer clears it."""
        finding = replace(finding, law=self._law(finding.rule))
        if finding.severity is Severity.NOTE:
            return finding
        points = list(self._open_points(finding))
        answers = [self.answers.get((point.at.index, point.topic)) for point in points]
        if any(answers):
            return None
        unanswered = (
            point for point, answer in zip(points, answers, strict=True) if answer is None
        )
        asked = (self.asker.ask(point, finding.actor) for point in unanswered)
        questions = tuple({(q.at.index, q.topic): q for q in asked}.values())
        if not questions:
            return replace(finding, severity=Severity.VIOLATION)
        settle = questions[0].text
        return replace(finding, severity=Severity.DOUBT, questions=questions, settle=settle)

    def _open_points(self, finding: Finding) -> Iterator[Open]:
        for point in finding.opens:  # an option is asked where it first matters
            is_unplaced = point.option is not None and point.at.index == HEAD.index
            yield replace(point, at=finding.at) if is_unplaced else point
        yield from (Open.about(act) for act in finding.cites if not act.is_sure)
        lines = (finding.at, *finding.evidence)
        for line in lines:
            if line.roll and line.roll.guessed:
                yield OTHER_DIE(line, faces=line.roll.high)
        first = min(finding.at.index - _GAP_BEFORE, *(line.index for line in lines))
        rank = bisect_left(self.gaps, first, key=lambda gap: gap.index)
        if rank < len(self.gaps) and self.gaps[rank].index <= finding.at.index + _GAP_AFTER:
            yield HIDDEN(self.gaps[rank])
        if self.is_misread and finding.rule != _SEEN_IN_THE_SOURCE:
            yield MISREAD(self.first_line)

    def _law(self, code: str) -> Text | None:
        check = self.game.check(code)
        if check is None:
            return None
        values = check.rule.values
        return Text(check.rule.phrase, {n: self.numbers.get(n, v) for n, v in values.items()})


def _gaps(messages: Iterable[Message]) -> Sequence[Message]:
    return [message for message in messages if message.channel is Channel.GAP]


def _is_misread(replay: Replay) -> bool:
    dice = sum(message.roll is not None for message in replay.messages)
    understood = sum(len(step.rolls) for step in replay.steps)
    actions = sum(step.action is not None for step in replay.steps)
    faults = sum(f.severity is Severity.VIOLATION and not f.opens for f in replay.findings)
    too_many = faults > max(_MOST_FAULTS, actions / _ACTIONS_A_FAULT)
    return too_many or understood < dice * _LEAST_UNDERSTOOD


def _with_result(replay: Replay, transcript: Transcript) -> Replay:
    """A result that was surely stated beats the one that the dice suggest."""
    stated = [act for act in transcript.of_kind("result") if act.is_sure]
    if not stated:
        return replay
    last = max(reversed(stated), key=lambda act: act.by == REFEREE)
    winners = last.targets
    seen = replay.ending if set(winners) & set(replay.winners) else None
    ending = last.word("ending") or seen or ("decision" if winners else "draw")
    winner = (
        winners[0] if len(winners) == 1 else replay.winner if winners == replay.winners else None
    )
    return replace(replay, winner=winner, winners=winners, ending=ending)
