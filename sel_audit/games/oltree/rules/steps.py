"""What a replay shows: one step for each round, move and wound."""

from collections.abc import Sequence

from msgspec.structs import replace

from sel_audit.events import DIE, UNREAD, Act, Message, Phrase, Text, Transcript, join
from sel_audit.events.fight import Blow, FighterState, Replay, RollUse, Step
from sel_audit.games.oltree.kinds import STRIKES
from sel_audit.games.oltree.rules.attacks import Throw
from sel_audit.games.oltree.rules.script import Move, Round
from sel_audit.games.oltree.rules.sheets import Sheets
from sel_audit.games.oltree.rules.wounds import Body, Wounds
from sel_audit.replay.notation import notation_of
from sel_audit.replay.refereed.dice import values_of
from sel_audit.replay.refereed.record import Record, written
from sel_audit.replay.refereed.steps import replay_of, round_step
from sel_audit.replay.refereed.wording import ON, OUT

FREE = Phrase("free attack", "attaque gratuite")
HIT, MISS = Phrase("hits", "touche"), Phrase("misses", "rate")
DAMAGE = Phrase("{amount} damage", "{amount} dégâts")
SUM = Phrase("{what}: {sum}", "{what} : {sum}")
HP = Phrase("{hp} HP", "{hp} PV")
EXPOSED, WEAKENED = Phrase("en danger", "en danger"), Phrase("affaibli", "affaibli")
WOUND = Phrase("damage", "dégâts")
NEVER_CHECKED = Phrase(
    "distances, zones, interception, and what en danger, affaibli and aid are worth: the book "
    "gives no figures",
    "les distances, les zones, l'interception, et ce que valent en danger, affaibli et l'aide : "
    "le livre ne les chiffre pas",
)


def name_of(kind: str) -> Text:
    return notation_of("sel_audit.games.oltree").kinds[kind].text


class Steps:
    def __init__(self, transcript: Transcript, record: Record[Sheets], wounds: Wounds) -> None:
        self._transcript, self._record, self._wounds = transcript, record, wounds
        self._steps: list[Step] = []
        self._stances: dict[str, Text] = {}
        self._unread: list[Message] = []

    def _states(self) -> tuple[FighterState, ...]:
        return tuple(
            FighterState(
                name,
                hp=None if body.hp is None else max(0, body.hp - body.damage),
                stance=self._stances.get(name),
                out=body.is_out,
            )
            for name, body in self._wounds.bodies.items()
        )

    def _add(self, step: Step) -> None:
        changes, self._wounds.changes = tuple(self._wounds.changes), []
        self._steps.append(replace(step, changes=changes, after=self._states()))

    def open_round(self, round: Round, uses: Sequence[RollUse]) -> None:
        self._stances.clear()
        if round.number:
            self._add(round_step(round.start, round.number, round.call))
        for use in sorted(uses, key=lambda use: use.message.index):
            self._add(Step(use.message, round.number, use.actor, use.reading, rolls=(use,)))

    def tell(self, body: Body, said: Act | None) -> None:
        if said and (body.out or self._wounds.changes):
            text = OUT() if body.out else HP(hp=body.hp)
            self._add(Step(said.at, self._record.round, body.name, text))

    def play(
        self, move: Move, target: str | None, throw: Throw | None, hand: str | None, free: bool
    ) -> None:
        kinds = [d.kind for d in move.deeds if move.is_strike or d.kind not in STRIKES]
        kinds += ["attack"] if move.is_strike and not move.does(*STRIKES) else []
        kinds = sorted(dict.fromkeys(kinds), key=lambda kind: kind in ("attack", "step", "move"))
        kinds = kinds or [move.deeds[0].kind]
        free = free and any(deed.flag("free") for deed in move.deeds)
        what = FREE() if free else join(map(name_of, kinds), " + ")
        parts = [ON(what=what, target=target) if target else what]
        parts += [] if move.hits is None else [HIT() if move.hits else MISS()]
        parts += [DAMAGE(amount=claim.value) for claim in move.damages[-1:]]
        if move.does("charge", "relieve", "mark"):
            self._stances[move.actor] = EXPOSED()
        if move.does("defend", "press"):
            self._stances[move.actor] = WEAKENED()
        if move.does("press") and target:
            self._stances[target] = EXPOSED()
        if not move.deeds:
            lines = self._record.between(move.done - 2, move.done, UNREAD)
            self._unread += [act.at for act in lines if act.at.speaker == move.speaker]
        step = Step(move.at, self._record.round, move.actor, join(parts), hand=hand)
        action = "free_attack" if free else kinds[0]
        uses = _uses(move, throw) if throw else ()
        if move.is_strike:
            damage = move.damages[-1].value if move.damages and move.hits is not False else None
            step = replace(step, blow=Blow(action, None, move.hits), damage=damage)
        self._add(replace(step, action=action, target=target, inferred=not move.deeds, rolls=uses))

    def replay(self, rounds: Sequence[Round]) -> Replay:
        moves = [move for round in rounds for move in round.moves]
        return replay_of(
            self._transcript,
            self._record,
            self._steps,
            self._states(),
            self._record.sheets.is_foe,
            NEVER_CHECKED(),
            unread=tuple(self._unread),
            dice=self._dice(rounds, moves),
            moves=tuple((*move.deeds, *move.dice, *_told(move)) for move in moves),
        )

    def _dice(self, rounds: Sequence[Round], moves: Sequence[Move]) -> tuple[Act, ...]:
        bound = {
            die.at.index: replace(die, figures={"initiative": True})
            for round in rounds
            for dice in round.dice.values()
            for die in dice
        }
        for move in moves:
            declared = next((deed.at for deed in move.deeds if not deed.at.roll), None)
            for die in (*move.dice, *move.extra):
                bound[die.at.index] = replace(die, answers=declared)
        return tuple(bound.get(die.at.index, die) for die in self._transcript.of_kind(DIE))


def _told(move: Move) -> list[Act]:
    acts = [*move.extra, *move.verdicts, *(claim.act for claim in move.totals + move.damages)]
    return list({id(act): act for act in acts}.values())


def _uses(move: Move, throw: Throw) -> tuple[RollUse, ...]:
    purpose = "attack" if move.is_strike else "test"
    what = name_of("attack") if move.is_strike else Phrase("test", "test")()
    text = SUM(what=what, sum=f"{written(throw.terms)} = {sum(throw.terms)}")
    inferred = not move.deeds
    return (
        *(RollUse(die.at, move.actor, purpose, text, throw.total, inferred) for die in move.dice),
        *(
            RollUse(die.at, move.actor, "wound", SUM(what=WOUND(), sum=values_of([die])[0]))
            for die in move.extra
        ),
    )
