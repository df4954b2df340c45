"""What a rule has at hand while it plays one move, and how it writes down what it did."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from sel_audit.events import (
    KIND,
    Blow,
    Change,
    FighterState,
    Message,
    Open,
    RollUse,
    Severity,
    Step,
    Text,
    join,
)
from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules.citing import SHEET_VALUES
from sel_audit.games.sel.rules.facts import Facts
from sel_audit.games.sel.rules.loose_ends import OF_THE_ROUND
from sel_audit.games.sel.rules.sheets import Sheet
from sel_audit.games.sel.rules.state import Fighter, Table, Term
from sel_audit.replay.journal import Journal

_LEAVE_HOLDS = 8  # lines
_SHOWN = attrgetter("name", "pa", "hp", "fatigue", "stance", "out", "left")


class Play:
    __slots__ = ("book", "changes", "facts", "journal", "numbers", "table")

    def __init__(self, facts: Facts, table: Table, journal: Journal) -> None:
        self.facts = facts
        self.book = facts.book
        self.numbers = facts.book.numbers
        self.table = table
        self.journal = journal
        self.changes: list[Change] = []

    def fighter(self, name: str | None) -> Fighter | None:
        return self.table.fighters.get(name) if name else None

    def sheet(self, fighter: Fighter) -> Sheet:
        return self.facts.terms.sheets[fighter.name]

    def option(self, name: str) -> object:
        return self.journal.option(self.book.settings, name)

    def is_ruling(self, message: Message) -> bool:
        return message.speaker in self.facts.roster.referees

    def is_mended(self, message: Message) -> bool:
        return message.index in self.facts.script.mended

    def set(self, fighter: Fighter, resource: str, value: int, cause: str) -> None:
        before = getattr(fighter, resource)
        if value != before:
            setattr(fighter, resource, value)
            self.changes.append(Change(fighter.name, resource, before, value, cause))

    def take(self, fighter: Fighter, amount: int, cause: str, *lines: Message) -> int:
        """Takes PA, down to 0, and returns how many there were to take."""
        taken = min(amount, fighter.pa)
        if taken:
            fighter.trail += (Term(taken, cause, *lines),)
            self.set(fighter, "pa", fighter.pa - taken, cause)
        if not fighter.pa:
            fighter.arc = None
        return taken

    def restate(self, fighter: Fighter, pool: int, cause: str) -> None:
        """Goes on from what the table played."""
        self.set(fighter, "pa", pool, cause)
        fighter.opened_with, fighter.trail = pool, ()

    def arithmetic(self, fighter: Fighter) -> Text:
        terms = [
            say.TERM(amount=term.amount, cause=say.name_of(term.cause), line=term.at.line)
            for term in fighter.trail
        ]
        if not terms:
            return say.POOL(pool=fighter.pa)
        return say.POOL_SUM(start=fighter.opened_with, terms=join(terms, " "), pool=fighter.pa)

    def accuse(
        self,
        rule: str,
        actor: str,
        at: Message,
        message: Text,
        evidence: Iterable[Message | None] = (),
        doubt: Open | None = None,
        leave: Message | None = None,
        about: str | None = None,
    ) -> None:
        """A fault; a note if it was mended or allowed. `about` is whose sheet counts."""
        severity, proof, excuse = Severity.VIOLATION, list(evidence), None
        mend = leave or self.facts.script.mended.get(at.index)
        if mend and self._surely_excuses(mend, at):
            severity, message = Severity.NOTE, say.MENDED(fault=message, line=mend.line)
        elif mend:
            excuse = topics.EXCUSED(at, other=mend.line)
        proof += [mend, self.table.called if rule in OF_THE_ROUND else None]
        sheet = self.facts.terms.sheets.get(about or actor, Sheet())
        vague = next((name for name in (actor, about) if name in self.facts.vague), None)
        self.journal.report(
            rule,
            actor,
            at,
            message,
            round=self.table.round,
            evidence=proof,
            cites=map(sheet.acts.get, SHEET_VALUES.get(rule, ())),
            opens=(excuse, doubt, topics.OTHER_CREATURE(at, actor=vague) if vague else None),
            severity=severity,
        )

    def _surely_excuses(self, mend: Message, at: Message) -> bool:
        """A leave may be no more than a call to play, or have been given for another move."""
        grants = [act for act in self.facts.rows[mend.index].acts if act.kind == "grant"]
        is_near = at.index - mend.index <= _LEAVE_HOLDS
        return not grants or (is_near and any(KIND not in act.doubts for act in grants))

    def note(self, rule: str, actor: str, at: Message, message: Text) -> None:
        self.journal.report(
            rule, actor, at, message, round=self.table.round, severity=Severity.NOTE
        )

    def step(
        self,
        at: Message,
        actor: str | None,
        reading: Text,
        *,
        action: str | None = None,
        target: str | None = None,
        cost: int | None = None,
        inferred: bool = False,
        rolls: Iterable[RollUse] = (),
        blow: Blow | None = None,
        damage: int | None = None,
    ) -> None:
        table = self.table
        self.journal.steps.append(
            Step(
                at,
                table.round,
                actor,
                reading,
                action,
                target,
                cost,
                inferred,
                table.hand,
                tuple(rolls),
                tuple(self.changes),
                snapshot(table),
                blow,
                damage,
            )
        )
        self.changes = []


def snapshot(table: Table) -> tuple[FighterState, ...]:
    return tuple(map(_state, map(_SHOWN, table.fighters.values())))


@lru_cache(maxsize=1024)  # steps share the states of those whom they leave alone
def _state(shown: tuple[str, int, int | None, int, str | None, object, bool]) -> FighterState:
    name, pa, hp, fatigue, stance, out, left = shown
    return FighterState(name, pa, hp, None, fatigue, say.STANCES.get(stance), bool(out or left))
