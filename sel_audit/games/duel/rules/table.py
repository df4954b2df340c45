"""The state of a duel, and the way in which its rules report."""

from collections.abc import Iterable

from msgspec import Struct

from sel_audit.events import Act, FighterState, Message, Open, Severity, Text
from sel_audit.games.duel.rules.system import System
from sel_audit.replay.journal import Journal


class Fighter(Struct, eq=False):
    name: str
    hp: set[int]  # all that they may have left; empty if unknown. Never changed in place
    proof: list[Act] = []  # what that rests on
    opens: list[Open] = []
    mute: list[Act] = []  # the last line, not understood, that may have changed it
    out: Act | None = None  # said to be
    undeclared: Act | None = None  # the die of their last attack, if nothing else shows it
    has_bled: bool = False
    # Indexes of lines:
    since: int = -1  # they came in
    last_attack: int = -1
    last_turn: int = -1  # an attack or a pass
    last_die: int = -1  # of the whole fight
    last_word: int = -1
    _known: tuple[set[int], Act | None, FighterState] | None = None  # `state`, and what it is of

    def counted(self, hp: int, act: Act) -> None:
        self.hp, self.proof, self.opens, self.mute = {hp}, [act], [], []

    @property
    def is_out(self) -> bool:
        return self.state.out

    @property
    def state(self) -> FighterState:
        known = self._known
        if not known or known[0] is not self.hp or known[1] is not self.out:
            hp = max(self.hp) if 0 < len(self.hp) <= 2 else None
            is_out = bool(self.out and self.out.is_sure) or max(self.hp, default=1) <= 0
            known = self._known = self.hp, self.out, FighterState(self.name, hp=hp, out=is_out)
        return known[2]


class Table(Struct):
    system: System
    journal: Journal
    fighters: dict[str, Fighter]
    characters: dict[str | None, str]  # by speaker
    declares: bool  # most of its attacks
    round: int = 1
    unsure_die: Act | None = None  # the last one that may be someone else's
    oddities: set[str] = set()  # codes of errors to one's own cost that nobody put right
    counts_bare: bool = False  # a number with no unit has stood for hit points

    def author(self, act: Act) -> str:
        return self.characters.get(act.at.speaker) or act.at.speaker or ""

    def is_referee(self, act: Act) -> bool:
        return act.at.speaker in self.system.referees

    def report(
        self,
        code: str,
        actor: str,
        at: Message,
        text: Text,
        cites: Iterable[Act | None],
        opens: Iterable[Open | None] = (),
        excused: bool = False,
    ) -> None:
        severity = Severity.NOTE if excused else Severity.VIOLATION
        self.journal.report(
            code, actor, at, text, round=self.round, cites=cites, opens=opens, severity=severity
        )
