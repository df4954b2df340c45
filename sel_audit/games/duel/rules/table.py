"""The state of a duel, and the record of its faults."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from sel_audit.events import DIE, HEAD, Act, FighterState, Finding, Open, Severity, Transcript
from sel_audit.games.duel.rules.binding import Exchange
from sel_audit.games.duel.rules.system import System
from sel_audit.games.duel.rules.wording import OTHER_SYSTEM
from sel_audit.replay.refereed.dice import Dice
from sel_audit.replay.refereed.record import Record

_RECURRING = 3  # faults of one kind that suggest another system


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


class Table(Record[System]):
    def __init__(self, transcript: Transcript, exchanges: Sequence[Exchange], system: System):
        super().__init__(transcript, system)
        self.system, self.round = system, 1
        dice = [die for exchange in exchanges for die in exchange.dice]
        declared = [exchange.declared for exchange in exchanges if exchange.declared]
        self.dice = Dice(self, system.faces, dice)
        self.fighters = {
            name: Fighter(name, {system.number("hp", name)} - {0}, system.sources("hp", name=name))
            for name in filter(None, [d.actor for d in dice] + [act.target for act in declared])
        }
        self.declares = len(declared) * 2 > len(exchanges)
        self.unsure_die: Act | None = None  # the last one that may be someone else's
        self.oddities: set[str] = set()  # codes of errors to one's own cost that nobody put right
        self.counts_bare = False  # a number with no unit has stood for hit points
        for act in transcript.acts:
            if fighter := self.fighters.get(act.actor or system.author(act)):
                fighter.last_word = act.at.index
                fighter.last_die = act.at.index if act.kind == DIE else fighter.last_die

    def findings(self) -> tuple[Finding, ...]:
        """The same error by several, both ways, or again and again, is likelier an unread rule."""
        system, findings = self.system, super().findings()
        faults = [
            f
            for f in findings
            if f.severity is not Severity.NOTE
            and all(act.is_sure for act in f.cites if act.at.index == f.at.index)
        ]
        shared = Counter(rule for rule, _ in {(f.rule, f.actor) for f in faults if not f.opens})
        usual = {rule for rule, n in Counter(f.rule for f in faults).items() if n >= _RECURRING}
        usual |= self.oddities | {rule for rule, count in shared.items() if count > 1}
        usual |= set() if system.is_told else {f.rule for f in findings}
        if not (system.knows_die and all(act.is_sure for act in system.sources("die"))):
            usual.add("wrong-die")
        usual.discard("forged-roll")
        asked = OTHER_SYSTEM(HEAD)
        return tuple(
            replace(f, opens=(*f.opens, asked)) if f.rule in usual else f for f in findings
        )
