"""The record of a thread's replay."""

from collections.abc import Callable, Mapping, Sequence

from sel_audit.events import Change, FighterState, Message, Replay, RollUse, Severity, Step, Text
from sel_audit.replay.forum.amends import Amends
from sel_audit.replay.forum.thread import Thread
from sel_audit.replay.journal import Journal


class Record:
    """Steps, findings, and what could not be read or checked. `states` shows the fighters now."""

    def __init__(self, thread: Thread, states: Callable[[], tuple[FighterState, ...]]) -> None:
        self.journal = Journal()
        self.round = 0
        self.hand: str | None = None
        self.unread: dict[int, Message] = {}
        self._unchecked: list[Text] = []
        self._thread = thread
        self._states = states

    def step(
        self,
        at: Message,
        actor: str | None,
        reading: Text,
        action: str | None = None,
        *,
        target: str | None = None,
        cost: int | None = None,
        rolls: Sequence[RollUse] = (),
        changes: Sequence[Change] = (),
    ) -> None:
        step = Step(
            at,
            self.round,
            actor,
            reading,
            action,
            target,
            cost,
            hand=self.hand,
            rolls=tuple(rolls),
            changes=tuple(changes),
            after=self._states(),
        )
        self.journal.steps.append(step)

    def report(
        self,
        rule: str,
        actor: str,
        at: Message,
        message: Text,
        *evidence: Message | None,
        settle: Text | None = None,
        note: bool = False,
    ) -> None:
        self.journal.report(
            rule,
            actor,
            at,
            message,
            round=self.round,
            evidence=evidence,
            severity=Severity.NOTE if note else Severity.VIOLATION,
            settle=None if note else settle,
        )

    def not_read(self, line: Message) -> None:
        self.unread[line.index] = line

    def not_checked(self, what: Text) -> None:
        if what not in self._unchecked:
            self._unchecked.append(what)

    def replay(self, topics: Mapping[str, Sequence[str]], winner: str | None) -> Replay:
        thread = self._thread
        amends = Amends(thread.posts, thread.cast.referees, topics)
        return Replay(
            messages=thread.messages,
            steps=tuple(sorted(self.journal.steps, key=lambda step: step.at.index)),
            findings=tuple(amends.applied(self.journal.findings)),
            fighters=self._states(),
            rounds=self.round,
            winner=winner,
            referee=thread.cast.referee,
            unread=tuple(self.unread[index] for index in sorted(self.unread)),
            unchecked=tuple(self._unchecked),
        )
