"""Plays a duel, one exchange after the other."""

from collections.abc import Sequence

from msgspec.structs import replace

from sel_audit.campaign import Settings
from sel_audit.events import (
    DIE,
    HEAD,
    UNREAD,
    Act,
    Blow,
    Change,
    FighterState,
    Profile,
    Replay,
    RollUse,
    Step,
    Text,
    Transcript,
)
from sel_audit.games.duel.rules import wording
from sel_audit.games.duel.rules.binding import Binder, Exchange
from sel_audit.games.duel.rules.claims import Claims
from sel_audit.games.duel.rules.rolls import Score, outcome_of, uses
from sel_audit.games.duel.rules.system import System
from sel_audit.games.duel.rules.table import Fighter, Table
from sel_audit.games.duel.rules.turns import check_turn

_MOST_HP = 100  # of which every possible loss is tried


def judge(transcript: Transcript, settings: Settings) -> Replay | None:
    system = System(transcript, settings)
    binder = Binder(transcript, system)
    exchanges = [exchange for exchange in binder.exchanges if exchange.attack]
    if not _is_a_fight(transcript, exchanges, system):
        return None
    table = Table(transcript, exchanges, system)
    duel = _Duel(table)
    duel.hear(binder.opening)
    for exchange, following in zip(exchanges, [*exchanges[1:], None], strict=True):
        duel.play(exchange, following.declared if following else None)
    winners, ending = _result(table)
    needed = ["die", "hp", "damage", *([] if binder.is_opposed else ["threshold"])]
    missing = [role for role in needed if not any(system.number(role, n) for n in table.fighters)]
    declared = {die.at.index: e.declared.at for e in exchanges if e.declared for die in e.dice}
    unread = [
        a
        for a in transcript.of_kind(UNREAD)
        if system.is_referee(a.at.speaker) or a in system.unread
    ]
    return Replay(
        transcript.messages,
        tuple(table.journal.steps),
        table.findings(),
        duel.states,
        table.round,
        winner=winners[0] if len(winners) == 1 else None,
        winners=winners,
        ending=ending,
        profiles={name: Profile(system.word("side", name)) for name in table.fighters},
        referee=system.roster.referee,
        unread=tuple(act.at for act in unread),
        unchecked=(wording.UNCHECKED(names=", ".join(missing)),) if missing else (),
        dice=tuple(replace(d, answers=declared.get(d.at.index)) for d in transcript.of_kind(DIE)),
        moves=tuple((*filter(None, [e.declared]), *e.dice) for e in exchanges),
    )


def _result(table: Table) -> tuple[tuple[str, ...], str | None]:
    """The last fighter standing, or the whole of the last side."""
    system, fighters = table.system, table.fighters.values()
    sides = {f.name: system.side(f.name) for f in fighters}
    beaten = [f for f in fighters if f.is_out or (f.has_bled and system.has("first_blood"))]
    left = {sides[fighter.name] for fighter in fighters if fighter not in beaten}
    if len(left) != 1 or not beaten:
        return (), None
    gave_up = any(f.out and f.out.kind == "leaves" and f.out.is_sure for f in beaten)
    ending = "forfeit" if gave_up else "knockout" if any(f.is_out for f in beaten) else "decision"
    return tuple(name for name, side in sides.items() if side in left), ending


def _is_a_fight(transcript: Transcript, exchanges: Sequence[Exchange], system: System) -> bool:
    """Dice games have dice too, but neither blows nor hit points."""
    blows = sum(e.declared is not None and e.declared.kind == "attack" for e in exchanges)
    counted = any({"hp", "loss"} & set(act.figures) for act in transcript.acts)
    signs = sum(e.declared is not None for e in exchanges) + len(transcript.of_kind("states"))
    told = system.has("hp") and signs > 1
    return bool(exchanges) and (counted or told or blows > 1)


def _with_blow(step: Step, claims: Claims) -> Step:
    hit = min(claims.hits) if len(claims.hits) == 1 else None
    damage = min(claims.losses) if len(claims.losses) == 1 else None
    blow = Blow("attack", "defend" if claims.dice.defence else None, hit)
    return replace(step, blow=blow, damage=damage)


class _Duel:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._lately: Sequence[Act] = ()  # said since the last exchange began
        self._played: set[str] = set()  # in this round

    @property
    def states(self) -> tuple[FighterState, ...]:
        return tuple([fighter.state for fighter in self.table.fighters.values()])

    def play(self, exchange: Exchange, following: Act | None) -> None:
        table, actor = self.table, self.table.fighters[exchange.attacker]
        first, victim, before = exchange.dice[0], self._victim(exchange), self.states
        if actor.name in self._played:
            table.round, self._played = table.round + 1, set()
        self._played.add(actor.name)
        unsure = (die for die in exchange.dice if not die.is_sure)
        table.unsure_die = next(unsure, table.unsure_die)
        if stands := not exchange.is_attack or check_turn(table, exchange):
            actor.last_turn = first.at.index
            actor.last_attack = first.at.index if exchange.is_attack else -1
            actor.undeclared = None if exchange.declared else first
        for fighter in filter(None, (actor, victim)):
            fighter.since = first.at.index if fighter.since < 0 else fighter.since
        reading, claims = wording.HEALS(), None
        counted: dict[str, Score | None] = {}
        if exchange.is_attack:
            dice = outcome_of(table, exchange, victim.name if victim else None)
            reading = wording.ATTACKS(dice=dice.text)
            if stands:
                counted = {"attack": dice.attack, "defence": dice.defence}
                claims = Claims(table, exchange, dice, victim, self._lately)
                claims.weigh_outcome(following)
                self._wound(claims)
        after = self.states
        step = Step(
            (exchange.declared or first).at,
            table.round,
            actor.name,
            reading,
            "attack" if exchange.is_attack else "heal",
            victim.name if victim else None,
            inferred=not exchange.declared,
            hand=actor.name,
            rolls=uses(exchange.dice, counted, inferred=not exchange.declared),
            changes=tuple(
                Change(new.name, "hp", old.hp, new.hp, "wound")
                for old, new in zip(before, after, strict=True)
                if new.hp is not None and new.hp != old.hp
            ),
            after=after,
        )
        table.journal.steps.append(_with_blow(step, claims) if claims else step)
        self.hear(exchange.said, claims)

    def _foes(self, name: str) -> list[Fighter]:
        system = self.table.system
        return [f for f in self.table.fighters.values() if system.side(f.name) != system.side(name)]

    def _victim(self, exchange: Exchange) -> Fighter | None:
        fighters = self.table.fighters
        aimed_at = exchange.declared.target if exchange.declared else None
        named = exchange.defence[0].actor if exchange.defence else aimed_at
        if named in fighters:
            return fighters[named]
        others = self._foes(exchange.attacker)
        standing = [fighter for fighter in others if not fighter.is_out] or others
        return standing[0] if len(standing) == 1 else None

    def _wound(self, claims: Claims) -> None:
        """An unnamed victim may be anyone."""
        system, exchange, dice = self.table.system, claims.exchange, claims.dice
        damage, opens = claims.damage, dice.opens
        if not damage and claims.victim and 0 < max(claims.victim.hp, default=0) <= _MOST_HP:
            damage = set(range(1, max(claims.victim.hp) + 1))  # a hit is likely to take something
            opens = [wording.OTHER_SYSTEM(HEAD)]
        if claims.victim and claims.hits == {True}:
            claims.victim.has_bled = True
        claims.losses = {0} if False in claims.hits else set()
        if True in claims.hits:
            claims.losses = claims.losses | damage if damage else set()
        losses = claims.losses | {0} if claims.losses and not claims.victim else claims.losses
        proof = [*dice.proof, *system.sources("damage", "critical", "critical_damage")]
        for victim in [claims.victim] if claims.victim else self._foes(exchange.attacker):
            victim.hp = {max(0, hp - loss) for hp in victim.hp for loss in losses}
            victim.proof = [*victim.proof, *proof] if victim.hp else []
            victim.opens, victim.mute = [*victim.opens, *opens][:1], claims.mute[-1:] or victim.mute

    def hear(self, acts: Sequence[Act], claims: Claims | None = None) -> None:
        self._lately = acts
        for act in acts:
            self.table.system.learn(act)
            if act.kind == "states" and claims and claims.follows(act):
                claims.weigh_hit_points(act)
            elif act.kind == "heal":
                self._heal(act)
            elif act.flag("initiative"):
                self._initiative(act)
            elif about := self.table.fighters.get(act.actor or ""):
                self._about(about, act)

    def _about(self, fighter: Fighter, act: Act) -> None:
        if act.kind == "sets" and (hp := act.number("hp")) is not None:
            fighter.counted(hp, act)
            fighter.out = None
        elif act.kind == "leaves" and act.is_sure and fighter.last_die < act.at.index:
            fighter.out = fighter.out if fighter.is_out else act
        elif act.kind in ("out", "leaves") and not (fighter.out and fighter.out.is_sure):
            system = self.table.system
            rules = system.is_referee(act.at.speaker)
            may_say = rules or system.author(act) == fighter.name
            is_spent = system.has("damage") and min(fighter.hp, default=1) <= 0
            is_last = fighter.last_die < act.at.index and act.is_sure and not fighter.hp
            is_ruled = rules and not fighter.hp
            is_borne_out = may_say and (is_spent or is_last or is_ruled)
            fighter.out = act if is_borne_out else act.doubted("aside")
        elif act.kind == "pass" and act.is_sure:
            fighter.last_turn = act.at.index
            self._step(act, wording.PASSES(), "pass")

    def _heal(self, act: Act) -> None:
        """The system gives no figure for it. Nobody heals themselves back into the fight."""
        named = {*act.targets, act.actor} & set(self.table.fighters)
        for fighter in self.table.fighters.values():
            is_own = fighter.name == act.actor and not self.table.system.is_referee(act.at.speaker)
            is_healed = fighter.name in named or not act.targets
            if is_healed and not (is_own and fighter.is_out):
                fighter.hp, fighter.out = set(), None

    def _initiative(self, die: Act) -> None:
        for fighter in self.table.fighters.values():
            fighter.last_attack = -1
            if fighter.name == die.actor and fighter.since < 0:
                fighter.since = die.at.index
        (use,) = uses([die], {}, inferred=False)
        self._step(die, use.reading, None, use)

    def _step(self, act: Act, reading: Text, action: str | None, *rolls: RollUse) -> None:
        step = Step(act.at, self.table.round, act.actor, reading, action, rolls=rolls)
        self.table.journal.steps.append(replace(step, after=self.states))


def legal_moves(state: FighterState, _: Settings) -> list[Text]:
    return [] if state.out else [move() for move in wording.MOVES]
