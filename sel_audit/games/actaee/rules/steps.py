"""What a replay shows: one step for each round, move and fall."""

from collections.abc import Sequence

from msgspec.structs import replace

from sel_audit.events import (
    DIE,
    Act,
    FighterState,
    Phrase,
    Replay,
    RollUse,
    Step,
    Text,
    Transcript,
    join,
)
from sel_audit.events.fight import Blow, Profile
from sel_audit.games.actaee.rules.scores import verdict_of
from sel_audit.games.actaee.rules.script import BLOWS, Move, Round
from sel_audit.games.actaee.rules.sheets import Sheets
from sel_audit.replay.notation import notation_of
from sel_audit.replay.refereed.record import Record
from sel_audit.replay.refereed.steps import replay_of, round_step
from sel_audit.replay.refereed.wording import ON, OUT

DEFENDS = Phrase("{actor} defends", "défense de {actor}")
BACK = Phrase("back in the fight", "de retour dans le combat")
MAYBE_RIPOSTE = Phrase("or a riposte", "ou une riposte")
INSTINCT = Phrase("Instinct {working}", "Instinct {working}")
SUCCESSES = Phrase("{count} success(es)", "{count} succès")
NEVER_CHECKED = Phrase(
    "what fits in three seconds, Bonus dice, the SR and wounds: the chapter gives no rule for them",
    "ce qui tient en trois secondes, les dés Bonus, le SR et les blessures : le chapitre n'en "
    "donne pas la règle",
)


def name_of(kind: str) -> Text:
    return notation_of("sel_audit.games.actaee").kinds[kind].text


class Steps:
    def __init__(self, record: Record[Sheets], fighters: Sequence[str]) -> None:
        self._record = record
        self._steps: list[Step] = []
        self._states = tuple(map(FighterState, fighters))
        self._fighters = set(fighters)

    def open_round(self, round: Round) -> None:
        if round.number:
            step = round_step(round.start, round.number, round.call)
            self._steps.append(replace(step, after=self._states))

    def set_out(self, name: str, act: Act, out: bool, shown: bool = True) -> None:
        self._states = tuple(replace(s, out=out) if s.name == name else s for s in self._states)
        if shown and name in self._fighters:
            text = OUT() if out else BACK()
            self._steps.append(Step(act.at, self._record.round, name, text, after=self._states))

    def play(
        self, move: Move, rolls: tuple[RollUse, ...], hand: str | None, working: Text | None
    ) -> None:
        is_worth_a_step = move.is_tested or move.instincts or (move.is_plain and not move.faint)
        if not rolls and not (is_worth_a_step and move.actor in self._fighters):
            return
        kind = "free_action" if move.free else move.kind
        is_defence = kind == "defence"
        what = DEFENDS(actor=move.actor) if is_defence else name_of(kind)
        targets = ", ".join(move.targets) if move.kind in BLOWS else ""
        parts = [ON(what=what, target=targets) if targets else what]
        parts += [MAYBE_RIPOSTE()] if move.kind == "attack" and move.against else []
        if working or move.instincts:
            parts.append(INSTINCT(working=working or move.instincts[-1].value))
        parts += [SUCCESSES(count=claim.value) for claim in move.successes[:1]]
        blow = Blow(kind, "defence" if move.defence else None, verdict_of(move))
        self._steps.append(
            Step(
                move.at,
                self._record.round,
                move.actor,
                join(parts),
                action=kind,
                target=move.against.actor if is_defence and move.against else move.target,
                inferred=move.kind == "attack" and not move.is_plain,
                hand=hand if move.is_turn else None,
                rolls=rolls,
                after=self._states,
                blow=blow if move.kind in BLOWS and not move.undone else None,
            )
        )

    def replay(self, transcript: Transcript, rounds: Sequence[Round]) -> Replay:
        sheets, moves = self._record.sheets, [move for round in rounds for move in round.moves]
        purposes = {die.at.index: move.at for move in moves if move.deeds for die in move.dice}
        return replay_of(
            transcript,
            self._record,
            self._steps,
            self._states,
            sheets.sides.of,
            NEVER_CHECKED(),
            unread=tuple(
                move.at for move in moves if move.guessed and move.is_attack and not move.deeds
            ),
            dice=tuple(
                replace(die, answers=die.answers or purposes.get(die.at.index))
                for die in transcript.of_kind(DIE)
            ),
            moves=tuple((*m.deeds, *m.dice, *(claim.act for claim in m.scores)) for m in moves),
            profiles={
                name: Profile(side=sheets.roster.sheet(name).side) for name in self._fighters
            },
        )
