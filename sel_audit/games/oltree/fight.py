"""Replays the fights of a scene, round by round."""

from collections.abc import Iterable, Iterator, Sequence

from sel_audit.campaign import Settings
from sel_audit.events import Message, Phrase, Replay, Text, join
from sel_audit.games.oltree import wording
from sel_audit.games.oltree.attacks import Attacks, Throw
from sel_audit.games.oltree.binding import bind
from sel_audit.games.oltree.damage import Damage
from sel_audit.games.oltree.initiative import Initiatives
from sel_audit.games.oltree.manoeuvres import Manoeuvres
from sel_audit.games.oltree.modifiers import Circumstances, Modifiers
from sel_audit.games.oltree.script import Action, Remark, Round
from sel_audit.games.oltree.sheets import Sheets
from sel_audit.games.oltree.speech import DIALECT, STRIKES
from sel_audit.games.oltree.turns import Turns, check_fresh
from sel_audit.games.oltree.wounds import Wounds
from sel_audit.replay.dice import roll_of
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.minutes import ON, Minutes
from sel_audit.replay.tabletop.order import check_order, hand
from sel_audit.replay.tabletop.table import tables

CUES = ("Soldat", "soldat", "nitiative")
NEVER_CHECKED = Phrase(
    "distances, zones, interception, and what en danger, affaibli and aid are worth: the book "
    "gives no figures",
    "les distances, les zones, l'interception, et ce que valent en danger, affaibli et l'aide : "
    "le livre ne les chiffre pas",
)


def replay(messages: Iterable[Message], settings: Settings) -> Iterator[Replay]:
    for table in tables(messages, settings, DIALECT, CUES):
        first_fight = True
        for lines in table.fights():
            if _looks_like_oltree(lines, settings):
                minutes = Minutes(table, lines)
                rounds = bind(minutes)
                if any(round.has_initiative for round in rounds):
                    yield _Fight(minutes, rounds, first_fight).play()
                    first_fight = False


def _looks_like_oltree(lines: Sequence[Line], settings: Settings) -> bool:
    faces = [roll_of(line.message).high for line in lines if line.message.is_true_roll]
    topics = {topic for line in lines for topic in line.topics}
    if faces and 3 * faces.count(settings.numbers["die"]) >= len(faces):
        return len(faces) > 1
    return "initiative" in topics and not topics.isdisjoint(("soldat", "hit_dice"))


class _Fight:
    def __init__(self, minutes: Minutes, rounds: list[Round], first_fight: bool) -> None:
        self.minutes = minutes
        self.rounds = rounds
        self.sheets = Sheets(minutes, rounds)
        self.initiatives = Initiatives(minutes, self.sheets, rounds)
        self.circumstances = Circumstances(minutes, self.sheets, rounds)
        self.attacks = Attacks(minutes, self.sheets, rounds)
        self.damage = Damage(minutes, self.sheets)
        self.wounds = Wounds(minutes, self.sheets, first_fight)
        self.manoeuvres = Manoeuvres(minutes)
        self.played: list[Action] = []

    def play(self) -> Replay:
        minutes = self.minutes
        ends = [round.start.rank for round in self.rounds[1:]] + [minutes.lines[-1].rank]
        for name in dict.fromkeys(name for round in self.rounds for name in round.stated):
            self.wounds.body(name)
        for place, (round, end) in enumerate(zip(self.rounds, ends, strict=True)):
            later = {a.actor for r in self.rounds[place + 1 :] for a in r.actions if a.rolls}
            self._play_round(round, minutes.between(round.start.rank, end + 1), later)
        minutes.cannot_check(NEVER_CHECKED())
        return minutes.replay()

    def _play_round(self, round: Round, lines: Sequence[Line], seen_later: set[str]) -> None:
        minutes = self.minutes
        if round.number:
            for name in minutes.fighters:
                minutes.update(name, stance=None)
            minutes.open_round(round.number, round.start, round.announced)
        turns = Turns(minutes, round, self.initiatives.slots(round))
        if any(earlier.has_initiative for earlier in self.rounds if earlier.number < round.number):
            check_fresh(minutes, round, lines, turns)
        entries = sorted(
            round.entries, key=lambda e: e.done if isinstance(e, Action) else e.line.rank
        )
        for place, entry in enumerate(entries):
            if isinstance(entry, Action):
                self._act(entry, round, turns)
            else:
                self._hear(entry, entries[:place], entries[place + 1 :], round)
        turns.note_possible_delays(lines)
        check_order(minutes, turns.slots, lines, seen_later)

    def _act(self, action: Action, round: Round, turns: Turns) -> None:
        minutes, actor = self.minutes, action.actor
        if not action.rolls and not action.totals and all(d.kind in STRIKES for d in action.deeds):
            if action.plainly(*STRIKES) and not action.line.by_referee:
                minutes.unread.append(action.line)
            return
        self.wounds.body(actor)
        had_hand = hand(minutes, turns.slots)
        if turns.is_firm(action) and (action.is_strike or not action.plainly("pass", "stand")):
            minutes.check_standing(actor, action.line)
        target = self._target(action)
        modifiers = self.circumstances.of(action, target, round, turns, self.manoeuvres.covered)
        throw = self.attacks.throw(action, modifiers)
        hits = self._resolve(action, target, throw, modifiers, round)
        self.manoeuvres.play(action, target, hits, turns.acted, round)
        turns.take(action, self.manoeuvres.may_be_free(action, self.played))
        self._apply(action, target)
        self.played.append(action)
        kinds = _kinds(action)
        minutes.step(
            action.line,
            actor,
            _reading(action, kinds, target, hits),
            action=kinds[0],
            target=target,
            inferred=not action.deeds and not action.test,
            hand=had_hand,
            rolls=self.attacks.uses(action, throw, modifiers),
        )

    def _target(self, action: Action) -> str | None:
        if not action.is_strike and not action.does("mark", "pin", "press"):
            return next((deed.target for deed in action.deeds if deed.target), None)
        marked = (deed.target for deed in action.deeds if deed.kind in ("mark", "press", "pin"))
        table = self.minutes.table
        foes = [name for name in table.creatures if not self.minutes.is_out(name)]
        only = foes[0] if len(foes) == 1 and action.actor not in table.creatures else None
        return action.target or next(marked, None) or only

    def _resolve(
        self, action: Action, target: str | None, throw: Throw, modifiers: Modifiers, round: Round
    ) -> bool | None:
        """Checks a blow's result and deals its damage. Gives whether it hit, if that is known."""
        if not action.is_strike:
            return action.hits
        classes = self._classes(action, target, round)
        self.attacks.check_verdict(action, throw, classes, modifiers)
        self.damage.check(action, throw, modifiers)
        hits = action.hits if action.hits is not None else True if action.damages else None
        if hits is None and throw.total is not None and classes:
            lowest, highest = (throw.total + pick(modifiers.unstated) for pick in (min, max))
            hits = lowest > max(classes) or (False if highest < min(classes) else None)
        harmless = action.does("grab") and not action.damages
        self.wounds.strike(action, target, may_hit=hits is not False and not harmless)
        return hits

    def _classes(self, action: Action, target: str | None, round: Round) -> set[int]:
        """The armour classes that the blow may be up against."""
        if action.against:
            return {action.against.value}
        minutes = self.minutes
        foes = (name for name in minutes.fighters if minutes.table.are_foes(action.actor, name))
        classes = set()
        for name in [target] if target else [name for name in foes if not minutes.is_out(name)]:
            known = self.wounds.body(name).armour_class
            if known is None:
                return set()
            classes |= {known, known + self.circumstances.defence_bonus(name, round)}
        return classes

    def _apply(self, action: Action, target: str | None) -> None:
        minutes = self.minutes
        if action.does("charge", "relieve", "mark"):
            minutes.update(action.actor, stance=wording.EXPOSED())
        if action.does("defend", "press"):
            minutes.update(action.actor, stance=wording.WEAKENED())
        if action.does("press") and target:
            minutes.update(target, stance=wording.EXPOSED())
        if action.does("draw"):
            self.sheets.forget(action.actor, "weapon_bonus", "bow_bonus")
        if action.does("drink", "cast", "rouse") or "potion" in action.line.kinds:
            self.wounds.heal(None if action.does("cast") or action.line.names else action.actor)
        if rouse := action.does("rouse"):
            for name in [rouse.target] if rouse.target else list(minutes.fighters):
                minutes.rise(name, rouse.line)

    def _hear(
        self,
        remark: Remark,
        before: Sequence[Action | Remark],
        after: Sequence[Action | Remark],
        round: Round,
    ) -> None:
        name, line = remark.name, remark.line
        self.manoeuvres.hear(remark)
        if remark.kind == "heal":
            self.wounds.heal(name)
        if name is None or any(
            _same(remark, earlier) and earlier.line is line for earlier in before
        ):
            return
        following = []
        for entry in after:
            if isinstance(entry, Action) and entry.is_strike:
                break
            following += [entry] if isinstance(entry, Remark) and _same(remark, entry) else []
        values = [v for r in (remark, *following) if r.line is line for v in r.values]
        if remark.kind == "hp":
            self.wounds.state_hp(name, remark, values, [v for r in following for v in r.values])
            if values[-1]:
                self.minutes.rise(name, line)
        elif remark.kind == "armour_class":
            defended = self.circumstances.defence_bonus(name, round) > 0 or "bonus" in line.kinds
            self.wounds.state_class(name, line, values, defended)
        elif remark.kind == "soak" and not self.sheets.is_foe(name):
            self.wounds.soak(name, line)
            self.minutes.rise(name, line)  # the blow that felled them may be cancelled
        elif remark.kind == "out" or (remark.kind == "down" and self.wounds.is_spent(name)):
            unhurt = self.sheets.is_foe(name) and self.wounds.has_some_left(name)
            self.minutes.fall(name, line, doubtful=unhurt)
        elif remark.kind == "back" and line.by_referee:
            self.minutes.rise(name, line)


def _same(remark: Remark, other: Action | Remark) -> bool:
    return isinstance(other, Remark) and (other.kind, other.name) == (remark.kind, remark.name)


def _kinds(action: Action) -> list[str]:
    """What the action is made of, its most telling part first."""
    if action.test:
        return ["test"]
    kinds = [d.kind for d in action.deeds if action.is_strike or d.kind not in STRIKES]
    kinds += ["attack"] if action.is_strike and not action.does(*STRIKES) else []
    kinds = sorted(dict.fromkeys(kinds), key=lambda kind: kind in ("attack", "step", "move"))
    return ["free_attack"] if action.free and action.is_strike else kinds or ["attack"]


def _reading(action: Action, kinds: Sequence[str], target: str | None, hits: bool | None) -> Text:
    what = join([wording.DEEDS[kind]() for kind in kinds], " + ")
    parts = [ON(what=what, target=target) if target else what]
    if hits is not None:
        parts.append(wording.HIT() if hits else wording.MISS())
    if action.damages:
        parts.append(wording.DAMAGE(amount=action.damages[-1].value))
    return join(parts)
