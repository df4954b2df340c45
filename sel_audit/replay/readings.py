"""Accuses only what survives every reading.

The rules take the likeliest reading at each open choice. Only when a move ends in a finding are
the recent choices tried the other way, nearest first, so a clean fight costs one pass and a long
one stays linear.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice
from typing import Generic, Protocol, Self, TypeVar

from msgspec.structs import replace

from sel_audit.events import Finding, Open, Severity, Topic
from sel_audit.events.question import place_of
from sel_audit.replay.journal import Answers, Fork, ForkKey, Journal

REACH = 40  # moves looked back over
SINGLES, PAIRS = 24, 15  # trials allowed for one finding

BLAME_MOVES = Topic(
    "blame",
    "Under another reading the fault is {other}'s, at line {where}. Is it theirs instead?",
    "Selon une autre lecture, la faute revient à {other}, ligne {where}. Est-ce plutôt la sienne ?",
)


class Copyable(Protocol):
    def copy(self) -> Self: ...


State = TypeVar("State", bound=Copyable)
Move = TypeVar("Move")


def judge(
    state: State,
    moves: Sequence[Move],
    play: Callable[[State, Move, Journal], None],
    answers: Answers,
) -> tuple[State, Journal]:
    """Plays `moves`, each of which changes the state in place. Returns the end and the record."""
    return _Search(state, moves, play, answers).run()


class _Search(Generic[State, Move]):
    def __init__(
        self,
        state: State,
        moves: Sequence[Move],
        play: Callable[[State, Move, Journal], None],
        answers: Answers,
    ) -> None:
        self.moves = moves
        self.play = play
        self.answers = answers
        self.states = {0: state}  # before each recent move, under the adopted reading
        self.journals: list[Journal] = []
        self.taken: set[ForkKey] = set()
        self.doubts: dict[tuple[str, str, int], Open] = {}

    def run(self) -> tuple[State, Journal]:
        for rank in range(len(self.moves)):
            self.states.pop(rank - REACH - 1, None)
            state, journal = self._played(self.states[rank], rank)
            self.states[rank + 1] = state
            self.journals.append(journal)
            for finding in journal.findings:
                if (
                    finding.severity is not Severity.NOTE
                    and finding in self.journals[rank].findings
                ):
                    self._challenge(finding, rank)
        whole = Journal()
        for journal in self.journals:
            whole.steps += journal.steps
            whole.findings += map(self._graded, journal.findings)
        return self.states[len(self.moves)], whole

    def _played(self, before: State, rank: int) -> tuple[State, Journal]:
        state, journal = before.copy(), Journal(self.answers, rank, self.taken)
        self.play(state, self.moves[rank], journal)
        return state, journal

    def _trial(self, first: int, last: int) -> tuple[list[State], list[Journal]]:
        state = self.states[first]
        states, journals = [], []
        for rank in range(first, last + 1):
            state, journal = self._played(state, rank)
            states.append(state)
            journals.append(journal)
        return states, journals

    def _adopt(self, first: int, states: list[State], journals: list[Journal]) -> None:
        self.states.update(enumerate(states, first + 1))
        self.journals[first:] = journals

    def _challenge(self, finding: Finding, rank: int) -> None:
        for choices in self._other_readings(finding, rank):
            doubt = next((choice.doubt for choice in choices if choice.doubt), None)
            if doubt and _key(finding) in self.doubts:
                continue
            keys = {choice.key for choice in choices}
            first = min(keys)[0]
            self.taken ^= keys
            states, journals = self._trial(first, rank)
            known = {_key(f) for j in self.journals[first:] for f in j.findings if f is not finding}
            fresh = [
                other
                for journal in journals
                for other in journal.findings
                if _key(other) not in known and _as_grave(other, finding)
            ]
            if not fresh and not doubt:
                self._adopt(first, states, journals)
                return
            self.taken ^= keys
            if all(other.actor != finding.actor for other in fresh):
                where = fresh and place_of(fresh[0].at)
                doubt = doubt or BLAME_MOVES(finding.at, other=fresh[0].actor, where=where)
                if self.journals[rank].answer(doubt) is not False:
                    self.doubts.setdefault(_key(finding), doubt)

    def _other_readings(self, finding: Finding, rank: int) -> Iterator[Sequence[Fork]]:
        recent = self.journals[max(0, rank - REACH) : rank + 1]
        choices = list({c.key: c for j in reversed(recent) for c in reversed(j.forks)}.values())
        likely = [choice for choice in choices if not choice.doubt]
        if finding.opens:
            yield from combinations(likely[:PAIRS], 1)
            return
        yield from combinations(likely[:SINGLES], 1)
        yield from islice(combinations(likely[:6], 2), PAIRS)
        yield from combinations(likely[:4], 3)
        unlikely = [choice for choice in choices if choice.doubt]
        yield from combinations(unlikely[:SINGLES], 1)
        yield from ((one, other) for one in unlikely[:3] for other in likely[:3])

    def _graded(self, finding: Finding) -> Finding:
        doubt = self.doubts.get(_key(finding))
        return replace(finding, opens=(*finding.opens, doubt)) if doubt else finding


def _key(finding: Finding) -> tuple[str, str, int]:
    return finding.rule, finding.actor, finding.at.index


def _as_grave(other: Finding, finding: Finding) -> bool:
    return other.severity is not Severity.NOTE and (not other.opens or bool(finding.opens))
