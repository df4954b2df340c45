"""Plays a Zanki transcript, act by act."""

from collections.abc import Sequence

from sel_audit.campaign import Settings
from sel_audit.events import (
    DIE,
    UNREAD,
    Act,
    FighterState,
    Profile,
    Replay,
    RollUse,
    Text,
    Transcript,
)
from sel_audit.games.zanki.rules import balances, sheets, water
from sel_audit.games.zanki.rules import wording as say
from sel_audit.games.zanki.rules.arena import Arena
from sel_audit.games.zanki.rules.bout import Bout
from sel_audit.games.zanki.rules.declarations import Declaration, declarations_of
from sel_audit.games.zanki.rules.exchanges import Resolution
from sel_audit.games.zanki.rules.fighters import Fighter
from sel_audit.games.zanki.rules.kinds import ACTIONS, SUMMING_UP, TOTALS
from sel_audit.games.zanki.rules.moves import KINDS
from sel_audit.games.zanki.rules.rulings import Rulings
from sel_audit.games.zanki.rules.suspicions import weighed
from sel_audit.replay.journal import Journal, answers_of
from sel_audit.replay.roster import Roster

_ENDS_A_TURN = (*SUMMING_UP, "stands", "seen", "hidden")
_OFFERED = (
    *("close_in", "move_away", "blow", "throw", "technique", "dodge", "parry", "hide"),
    *("come_out", "search", "leave_water", "discreet", "invisible", "reserve"),
)


def judge(transcript: Transcript, settings: Settings) -> Replay | None:
    roster = Roster.of(settings.campaign, transcript)
    declared = declarations_of(transcript, roster.referees)
    if not declared:
        return None
    arena = Arena(settings, roster, Journal(answers_of(transcript)))
    sheets.seat(arena, transcript, declared)
    play = _Play(arena, declared)
    for act in transcript.acts:
        play.play(act)
    play.bout.order.excuse_house_order()
    _check_referee(arena, transcript)
    _check_edits(arena, transcript, declared)
    rulings = Rulings(arena, transcript.acts, declared)
    fighters = arena.fighters.values()
    standing = tuple(state.name for state in arena.states(fighters) if not state.out)
    winners = standing if len(standing) == 1 < len(fighters) else ()
    unread = {act.at.index: act.at for act in transcript.of_kind(UNREAD, "other")}
    return Replay(
        transcript.messages,
        tuple(arena.journal.steps),
        tuple(weighed([*map(rulings.applied, arena.journal.findings)], transcript.acts)),
        arena.states(),
        max(play.bout.order.openers, default=1),
        winner=winners[0] if winners else None,
        winners=winners,
        ending="knockout" if winners else None,
        referee=roster.referee,
        unread=tuple(unread.values()),
        unchecked=tuple(arena.unchecked),
        profiles={f.name: Profile(armour=f.stats.get("armour")) for f in fighters},
    )


class _Play:
    def __init__(self, arena: Arena, declared: Sequence[Declaration]) -> None:
        self.arena, self.bout, self.resolution = arena, Bout(arena, declared), Resolution(arena)
        self._opened_by = {id(made.first): made for made in declared}
        self._by_post = {(made.owner, made.first.at.post): made for made in declared}
        self._post: int | None = None

    def play(self, act: Act) -> None:
        arena, bout = self.arena, self.bout
        if act.at.post != self._post or act.kind in (*ACTIONS, "round"):
            self.resolution.close()
        self._post = act.at.post
        if made := self._opened_by.get(id(act)):
            bout.declare(made)
        if act.kind in ACTIONS:
            if act.actor:
                bout.moves[act.actor].play(act)
            return
        own = self._by_post.get((arena.author(act), act.at.post)) if act.at.post else None
        if not own or (arena.by_referee(act) and act.at.index > own.actions[-1].at.index):
            bout.hear(act)
        if arena.by_referee(act):
            self._follow_turn(act, own)
            self._resolve(act)
        if act.kind in TOTALS:
            self.resolution.total(act)
        self._learn(act)

    def _follow_turn(self, act: Act, own: Declaration | None) -> None:
        arena, number = self.arena, act.number("number") or 0
        is_called = act.kind == "round" and act.is_sure and number > arena.turn
        is_own = own and (act.kind == "states" or act.at.index <= own.actions[-1].at.index)
        ends = act.kind in _ENDS_A_TURN and not is_own
        if arena.declared and (is_called or (ends and self.bout.is_complete)):
            self.bout.end_turn()
        if act.kind in ("initiative", "order") or (act.kind == "round" and number >= arena.turn):
            arena.round = arena.turn

    def _resolve(self, act: Act) -> None:
        """What only the referee can say."""
        arena, kind, holder = self.arena, act.kind, self.arena.holder
        if kind in ("dodged", "not_dodged"):
            self.resolution.outcome(act)
        elif kind == "damage":
            self.resolution.damage(act)
        elif kind in ("bare", "cover"):
            is_told = arena.terrain and arena.terrain.is_sure  # a second word may only add cover
            if not arena.terrain or (act.is_sure and (kind == "cover" or not is_told)):
                arena.terrain = act
        elif kind == "order":
            self.bout.order.announce(act)
        elif kind == "stands" and act.word("range") and not arena.declared:
            arena.range, arena.range_is_sure = act.word("range"), act.is_sure
        for fighter in arena.about(act):
            if kind == "initiative" and fighter.name == (act.actor or holder):
                self.bout.order.give_initiative(fighter, act)
            else:
                _set_condition(arena, fighter, act)

    def _learn(self, act: Act) -> None:
        arena = self.arena
        if act.kind == "value":
            self.resolution.values.learn(act)
        elif act.kind == DIE:
            use = RollUse(act.at, act.actor or "", "aside", say.NO_DICE(), inferred=True)
            arena.step(act, None, use.reading)
            arena.amend_step(rolls=(use,))
        for fighter in arena.about(act):
            sheets.learn(arena, fighter, act)
            if act.kind in ("states", "sets") and act.actor:
                self._count(fighter, act)
            elif act.kind == "spends":
                balances.spend(arena, fighter, act)
            elif act.kind == "regains":
                balances.regain(fighter, act)
            elif act.kind == "mentions" and arena.speaks_for(act, fighter.name):
                for amount in act.numbers("amounts"):
                    fighter.mana.heard |= {amount}
                    if arena.by_referee(act):
                        balances.hurt(arena, fighter, act, amount, is_theirs=False)

    def _count(self, fighter: Fighter, act: Act) -> None:
        self.resolution.close()
        made = self._by_post.get((fighter.name, act.at.post)) if act.at.post else None
        is_ahead = made and act.at.index < made.first.at.index
        balances.state(self.arena, fighter, act, made.actions if made and is_ahead else ())
        if (pa := act.number("pa")) is not None:
            moves = self.bout.moves.get(fighter.name)
            if moves and moves.made.actions[-1].at.index > act.at.index:
                moves.budget.leave(pa)
            else:
                fighter.allotted = act
            fighter.pa = pa
            self.arena.states([fighter])


def _set_condition(arena: Arena, fighter: Fighter, act: Act) -> None:
    if act.kind == "stands":
        water.place(arena, fighter, act)
    elif act.kind == "allots":
        fighter.allotted = act
    elif act.kind == "seen" and act.is_sure:
        fighter.hidden_since, fighter.is_veiled = None, False
    elif act.kind == "hidden" and fighter.hidden_since is None:
        if act.is_sure and (fighter.hiding or fighter.is_veiled or arena.is_opening):
            fighter.hidden_since, fighter.hiding = arena.turn, act
        fighter.is_veiled |= not act.is_sure
    elif act.kind == "out" and act.actor:
        arena.knock_out(fighter, act)
    elif act.kind == "revived":
        fighter.out, fighter.out_in, fighter.under_since = None, -1, None


def _check_referee(arena: Arena, transcript: Transcript) -> None:
    kinds = transcript.of_kind("stakes", "friendly")
    stakes = [act for act in kinds if act.kind == "stakes"]
    for speaker in sorted(arena.roster.referees):
        name = arena.roster.character(speaker)
        if name not in arena.fighters:
            continue
        if not kinds:
            arena.not_checked(say.NO_KIND())
        said = [act for act in transcript.acts if act.at.speaker == speaker]
        if stakes and said:
            at = next((act for act in said if act.kind == "referee"), said[0])
            is_a_stranger = not arena.fighters[name].stats and len(arena.fighters) > 2
            opens = [say.NO_STAKES(at.at)] if len(stakes) < len(kinds) or is_a_stranger else []
            arena.round = 1
            text = say.PARTIAL_REFEREE(name=name)
            surest = max(stakes, key=lambda act: act.is_sure)
            arena.report("partial-referee", name, at.confirmed(), text, [surest], opens)


def _check_edits(arena: Arena, transcript: Transcript, declared: Sequence[Declaration]) -> None:
    by_post = {made.first.at.post: made for made in declared}
    rounds = {step.at.post: step.round for step in arena.journal.steps}
    for edit in transcript.of_kind("edited"):
        if made := by_post.get(edit.at.post):
            later = declared[made.rank + 1 : made.rank + 2 + len(arena.fighters)]
            answer = next((other.first for other in later if other.owner != made.owner), None)
            when, answered = edit.at.time, answer and answer.at.time
            if answer and not (when and answered and when <= answered):
                arena.round = rounds.get(edit.at.post, 1)
                text, opens = say.EDITED(name=made.owner), [say.HARMLESS_EDIT(edit.at)]
                arena.report("edited-post", made.owner, edit, text, [answer.confirmed()], opens)


def legal_moves(state: FighterState, _: Settings) -> list[Text]:
    if state.out or state.pa == 0:
        return []
    shown = state.stance.values.values() if state.stance else ()
    stance = {key for key, phrase in say.STANCES.items() if phrase() in shown}
    barred = {
        "throw": "deep" in stance,
        "hide": bool(stance & {"hidden", "shallow"}),
        "invisible": "hidden" not in stance,
        "come_out": "hidden" not in stance,
        "leave_water": not stance & {"deep", "shallow"},
    }
    return [KINDS[kind].text for kind in _OFFERED if not barred.get(kind)]
