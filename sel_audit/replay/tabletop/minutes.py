"""Writes a fight down: its steps with every change, its findings, and what was left unchecked."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from sel_audit.events import (
    Change,
    FighterState,
    Finding,
    Phrase,
    Replay,
    Severity,
    Step,
    Text,
    join,
)
from sel_audit.replay.forum.amends import ALLOWED, UNDONE
from sel_audit.replay.journal import Journal
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.rulings import Rulings
from sel_audit.replay.tabletop.table import Table

ON = Phrase("{what} on {target}", "{what} sur {target}")
ROUND = Phrase("round {number}", "tour {number}")
SILENT_ROUND = Phrase("round {number}, unannounced", "tour {number}, non annoncé")
FALLS = Phrase("{name} is out of the fight", "{name} est hors combat")
RISES = Phrase("{name} is back in the fight", "{name} revient dans le combat")
ACTS_WHILE_OUT = Phrase(
    "{actor} acts although out of the fight, with no heal or ruling in between.",
    "{actor} agit en étant hors combat, sans soin ni décision d'arbitre entre-temps.",
)
MAYBE_BACK = Phrase(
    "Ask the referee whether line {line} brought {actor} back.",
    "Demandez à l'arbitre si la ligne {line} a remis {actor} sur pied.",
)
MAYBE_STANDING = Phrase(
    "No blow explains a fall; ask the referee whether line {line} put {actor} out of the fight.",
    "Aucun coup n'explique une chute ; demandez à l'arbitre si la ligne {line} a mis {actor} hors "
    "combat.",
)
MISREAD = Phrase(
    "This seems to happen {count} times with nobody objecting. A house rule or a wrong sheet is "
    "likelier: check the campaign file.",
    "Cela semble arriver {count} fois sans que personne ne proteste. Une règle maison ou une fiche "
    "fausse est plus probable : vérifiez le fichier de campagne.",
)
_HARMLESS = (None, "", "initiative", "defence", "pass", "delay", "wait", "move", "soak")
_TOO_MANY = 3
_SEEN_IN_THE_DICE = {"forged-roll", "reroll"}


class Minutes:
    def __init__(self, table: Table, lines: Sequence[Line]) -> None:
        self.table = table
        self.lines = lines
        self.rulings = Rulings(table, lines)
        self.journal = Journal()
        self.round = 0
        self.fighters: dict[str, FighterState] = {}
        self.unread: list[Line] = []
        self._unchecked: dict[str, Text] = {}
        self._changes: list[Change] = []
        self._fell: dict[str, Line] = {}
        self._unexplained: dict[str, bool] = {}

    def between(self, first: int, last: int) -> Sequence[Line]:
        """The lines from one rank up to another, which is left out."""
        start = self.lines[0].rank
        return self.lines[max(first - start, 0) : max(last - start, 0)]

    def fighter(self, name: str) -> FighterState:
        return self.fighters.setdefault(name, FighterState(name))

    def is_out(self, name: str) -> bool:
        return name in self.fighters and self.fighters[name].out

    def update(self, name: str, cause: str = "", **values: Any) -> None:
        before = self.fighter(name)
        self.fighters[name] = after = replace(before, **values)
        if cause and after.hp is not None and after.hp != before.hp:
            self._changes.append(Change(name, "hp", before.hp, after.hp, cause))

    def step(self, line: Line, actor: str | None, reading: Text, **details: Any) -> None:
        changes, self._changes = tuple(self._changes), []
        after = tuple(self.fighters.values())
        step = Step(line.message, self.round, actor, reading, changes=changes, after=after)
        self.journal.steps.append(replace(step, **details))

    def open_round(self, number: int, line: Line, announced: bool) -> None:
        self.round = number
        self.step(line, None, (ROUND if announced else SILENT_ROUND)(number=number))

    def fall(self, name: str, line: Line, *, doubtful: bool = False) -> None:
        """A fall proves something only if it is not `doubtful` and a blow may have caused it."""
        if not self.fighter(name).out and name not in self.table.groups:
            self._fell[name] = line
            self._unexplained[name] = doubtful or not any(
                step.target == name or (not step.target and step.actor != name)
                for step in self.journal.steps
                if step.target or step.action not in _HARMLESS
            )
            self.update(name, out=True)
            self.step(line, name, FALLS(name=name))

    def rise(self, name: str, line: Line) -> None:
        if self.fighter(name).out:
            self.update(name, out=False)
            self.step(line, name, RISES(name=name))

    def check_standing(self, actor: str, line: Line) -> None:
        """Reports `acts-while-out`, once: the replay then goes on as the table played."""
        if not self.fighter(actor).out:
            return
        fell = self._fell[actor]
        helped = [
            said
            for said in self.between(fell.rank + 1, line.rank)
            if said.says("heal", "back", "potion", "rouse")
            and (said.by_referee or actor not in self.table.plays(said.speaker))
        ]
        settle = MAYBE_BACK(line=helped[-1].message.line, actor=actor) if helped else None
        if self._unexplained[actor]:
            settle = MAYBE_STANDING(line=fell.message.line, actor=actor)
        text = ACTS_WHILE_OUT(actor=actor)
        if self.accuse("acts-while-out", actor, line, text, [fell], settle, called_on=True):
            self.update(actor, out=False)

    def accuse(
        self,
        rule: str,
        actor: str,
        line: Line,
        text: Text,
        evidence: Iterable[Line | None] = (),
        settle: Text | None = None,
        *,
        about: Collection[str] = (),
        called_on: bool = False,
        harmless: bool = False,
    ) -> bool:
        """Reports a fault, or a note if the table mended or allowed it. True if it stood.

        `about` gives the kinds of word in a ruling on it. With `called_on`, the referee's call to
        play is such a ruling. A `harmless` error is one to its author's own cost.
        """
        undone = self.rulings.undoing(actor, line)
        allowed = self.rulings.leave(actor, line, about)
        if called_on and not allowed:
            allowed = self.rulings.hand_given(actor, line)
        if undone or allowed:
            text = join([text, UNDONE() if undone else ALLOWED()], " ")
        mild = bool(undone or allowed or harmless)
        self.journal.report(
            rule,
            actor,
            line.message,
            text,
            round=self.round,
            evidence=[said.message for said in (*evidence, undone or allowed) if said],
            severity=Severity.NOTE if mild else Severity.VIOLATION,
            settle=None if mild else settle,
        )
        return not undone

    def cannot_check(self, what: Text) -> None:
        self._unchecked.setdefault(what.render("en"), what)

    def _sobered(self) -> Iterator[Finding]:
        """A table that seems to break one rule all the time has more likely been misread."""
        findings = self.journal.findings
        counts = Counter(f.message.phrase for f in findings if f.severity is Severity.VIOLATION)
        said = set()
        for finding in findings:
            count = counts[finding.message.phrase]
            if count < max(_TOO_MANY, self.round / 2) or finding.rule in _SEEN_IN_THE_DICE:
                yield finding
            elif (finding.rule, finding.actor) not in said:
                said.add((finding.rule, finding.actor))
                yield replace(finding, severity=Severity.DOUBT, settle=MISREAD(count=count))

    def replay(self) -> Replay:
        standing = [name for name, state in self.fighters.items() if not state.out]
        won = len(standing) == 1 and len(self.fighters) > 1
        unread = {line.rank: line.message for line in self.unread}
        return Replay(
            messages=self.table.messages_of(self.lines),
            steps=tuple(self.journal.steps),
            findings=tuple(self._sobered()),
            fighters=tuple(self.fighters.values()),
            rounds=self.round,
            winner=standing[0] if won else None,
            referee=self.table.cast.referee,
            unread=tuple(unread[rank] for rank in sorted(unread)),
            unchecked=tuple(self._unchecked.values()),
        )
