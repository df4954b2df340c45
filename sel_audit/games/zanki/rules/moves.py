"""Plays one declaration, action by action: range, hiding and searching."""

from collections.abc import Iterable, Sequence

from sel_audit.events import Act, Phrase, Topic
from sel_audit.games.zanki.rules import balances, water
from sel_audit.games.zanki.rules import wording as say
from sel_audit.games.zanki.rules.arena import APART, MELEE, Arena
from sel_audit.games.zanki.rules.budget import Budget
from sel_audit.games.zanki.rules.declarations import Declaration
from sel_audit.games.zanki.rules.fighters import DEEP, SHALLOW
from sel_audit.games.zanki.rules.kinds import MOVES, SECRETS
from sel_audit.replay.notation import notation_of

_REVEALING = ("blow", "throw", "attack", "close_in", "come_out")
_UNKNOWN = ("technique", "other")
_VAGUE = (*MOVES, "climb", "find", "invisible", "other")
_RANGES = {"close_in": MELEE, "move_away": APART, "hide": APART}
KINDS = notation_of("sel_audit.games.zanki").kinds


def _reached(action: Act) -> str | None:
    return _RANGES.get(action.kind) or action.word("range")


def _blurs_range(action: Act) -> bool:
    """A move or a technique after which nobody can tell who stands where."""
    return not _reached(action) and (action.kind in _VAGUE or "carries" in action.words("effect"))


def _moves(action: Act) -> bool:
    return bool(_reached(action)) or _blurs_range(action)


def settle_range(arena: Arena, turn: Iterable[Declaration]) -> None:
    """The slower moves last; but the referee may interleave, so only agreement is sure."""
    ends: list[str | None] = []
    for made in sorted(turn, key=lambda made: made.owner != arena.holder):
        moves = [act for act in made.actions if _moves(act)]
        ends += [None if act.flag("if") else _reached(act) for act in moves[-1:]]
        if not ends and arena.range is None and made.done("blow"):
            arena.range, arena.range_is_sure = MELEE, False
    if ends:
        arena.range, arena.range_is_sure = ends[-1], len(set(ends)) == 1


class Moves:
    """`rivals` are the other fighters' declarations for the same turn, posted or yet to come."""

    def __init__(self, arena: Arena, made: Declaration, rivals: Sequence[Declaration]) -> None:
        self.arena, self.made = arena, made
        self.fighter = arena.fighters[made.owner]
        self.budget = Budget(arena, made)
        self._earlier = [act for other in rivals if other.rank < made.rank for act in other.actions]
        self._theirs = [act for other in rivals for act in other.actions]
        self._their_kinds = {act.kind for act in self._theirs}
        self._range = arena.range if arena.is_duel else None
        self._moved: Act | None = None  # their own last change of range, in this post
        self._has_roamed = False
        self._did_unknown = False
        self._beyond: Act | None = None
        self._was_hidden = self.fighter.hidden_since is not None
        self._check_out()

    def play(self, action: Act) -> None:
        arena, fighter, budget = self.arena, self.fighter, self.budget
        cost = budget.cost_of(action)
        changes = budget.pay(action, cost) + balances.declare(arena, fighter, action)
        if budget.spent > budget.allowed and not self._beyond:
            self._beyond = action
        water.wade(arena, fighter, action, is_first=action is self.made.first)
        self._do(action)
        self._travel(action)
        reading = say.ACTION(deed=KINDS[action.kind].text, cost=cost)
        arena.step(action, fighter.name, reading, *changes, cost=cost)
        if action is self.made.actions[-1]:
            water.check_hiding(arena, self.made)
            budget.close(self._beyond)

    def _fault(
        self, code: str, action: Act, phrase: Phrase, *cites: Act | None, ask: Topic | None = None
    ) -> None:
        text, opens = phrase(name=self.made.owner), [ask(action.at)] if ask else []
        self.arena.fault(code, self.made, action, text, cites, opens)

    def _check_out(self) -> None:
        fighter, made = self.fighter, self.made
        if fighter.out and fighter.out_in < self.arena.turn:
            left = {pool: say.known(fighter.pool(pool).shown) for pool in ("hp", "mana")}
            text = say.ACTS_WHILE_OUT(name=fighter.name, **left)
            self.arena.fault("acts-while-out", made, made.first, text, [fighter.out])
            fighter.out, fighter.out_in = None, -1
        water.check_drowning(self.arena, made)

    def _do(self, action: Act) -> None:
        fighter, kind = self.fighter, action.kind
        if kind == "invisible":
            self._check_invisible(action)
        elif kind == "hide":
            self._hide(action)
        elif kind in ("search", "climb"):
            fighter.has_searched = True
        elif kind == "find":
            self._find(action)
        elif kind == "dodge":
            count = max(action.number("times") or 1, len(action.numbers("slots")))
            for turn in (0, self.arena.turn):
                fighter.dodges[turn] = fighter.dodges.get(turn, 0) + count
        elif kind in ("blow", "throw"):
            self._check_range(action)
        effects = action.words("effect")
        is_unknown = kind == "other" and not action.word("with")
        has_cover = not (self.arena.terrain and self.arena.terrain.kind == "bare")
        fighter.is_veiled |= "veil" in effects or (is_unknown and has_cover and not action.targets)
        fighter.may_have_searched |= is_unknown and any(
            foe.hidden_since is not None for foe in self.arena.foes(fighter)
        )
        self._did_unknown |= kind in (*_UNKNOWN, *SECRETS)
        fighter.may_be_boosted |= kind in SECRETS or (kind == "technique" and not action.targets)
        self.arena.saw_technique |= self._did_unknown
        if self.arena.turn == 1 and {"paralysis", "total_paralysis"} & set(effects):
            is_plain = "total_paralysis" in effects and (kind != "other" or action.targets)
            ask = None if is_plain else say.ONLY_PARTIAL
            self._fault("illegal-action", action, say.PARALYSES, ask=ask)

    def _travel(self, action: Act) -> None:
        if action.kind in _REVEALING:
            self.fighter.hidden_since, self.fighter.is_veiled = None, False
        elif (
            action.kind == "technique" and action.targets and self.fighter.hidden_since is not None
        ):
            self.fighter.hidden_since, self.fighter.is_veiled = None, True
        if reached := _reached(action):
            self._range, self._moved = reached, None if action.kind == "hide" else action
        elif _blurs_range(action):
            self._range = self._moved = None
        elif action.kind == "blow" and not self._moved and not action.flag("if"):
            self._range = MELEE
        self._has_roamed |= _moves(action)

    def _check_invisible(self, action: Act) -> None:
        fighters = self.arena.fighters.values()
        if any(fighter.hidden_since is not None for fighter in fighters):
            return
        is_open = self._was_hidden or any(f.is_found or f.is_veiled for f in fighters)
        first = self._earlier if self.arena.holder == self.made.owner else self._theirs
        ask = say.SOMEONE_HIDDEN if is_open or any(a.kind == "hide" for a in first) else None
        self._fault("illegal-adi", action, say.ILLEGAL_ADI, ask=ask)

    def _hide(self, action: Act) -> None:
        arena, fighter = self.arena, self.fighter
        if arena.terrain and arena.terrain.kind == "bare":
            ask = say.ANY_COVER if "shelter" in action.words("effect") else None
            self._fault("illegal-hide", action, say.HIDES_IN_THE_OPEN, arena.terrain, ask=ask)
        elif fighter.grounds == {SHALLOW}:
            self._fault("illegal-hide", action, say.HIDES_IN_SHALLOWS, fighter.placed)
        elif not (self._was_hidden or action.flag("if") or action.word("range") == APART):
            self._check_hiding_in_melee(action)
        if fighter.hidden_since is None or fighter.is_found:
            is_last = action is self.made.actions[-1]
            fighter.hidden_since, fighter.hiding = arena.turn + water.HALF_TURN * is_last, action
        fighter.is_found = False

    def _check_hiding_in_melee(self, action: Act) -> None:
        """A foe's move of this turn may come before or after it."""
        arena, moved = self.arena, self._moved
        foe_moves = [act for act in self._earlier if _moves(act)]
        foe_moves = [act for act in foe_moves if arena.is_duel or act.target == self.made.owner]
        is_joined = bool(foe_moves) and _reached(foe_moves[-1]) == MELEE and not self._has_roamed
        foe_leaves = bool({"move_away", "hide"} & self._their_kinds)
        if not is_joined and (self._range != MELEE or (foe_leaves and not moved)):
            return
        is_blurred = not arena.range_is_sure or any(map(_blurs_range, self._theirs))
        is_loose = moved and moved.flag("loosely")
        is_sure = arena.is_duel and self._range == MELEE and not (is_loose or foe_leaves)
        ask = None if is_sure and (moved or not is_blurred) else say.WERE_APART
        proof = moved or next(reversed(foe_moves), None)
        self._fault("illegal-hide", action, say.HIDES_IN_MELEE, proof, ask=ask)

    def _find(self, action: Act) -> None:
        foes = [foe for foe in self.arena.foes(self.fighter) if action.target in (None, foe.name)]
        hidings = [foe.hiding for foe in foes if foe.hidden_since is not None]
        is_hiding = bool(hidings) or "hide" in self._their_kinds
        if not self.fighter.has_searched and (is_hiding or action.target):
            is_helped = not self.arena.is_duel and "search" in self._their_kinds
            is_helped |= self.fighter.may_have_searched
            ask = say.SEARCHED if is_helped or self._did_unknown or not is_hiding else None
            self._fault("find-without-search", action, say.FINDS_UNSOUGHT, *hidings, ask=ask)
        self.fighter.has_searched = not self.arena.is_duel
        for foe in foes:
            foe.is_found = True

    def _check_range(self, action: Act) -> None:
        fighter, moved, is_blow = self.fighter, self._moved, action.kind == "blow"
        gesture = say.ONLY_A_GESTURE if action.flag("loosely") else None
        if not is_blow and fighter.grounds == {DEEP}:
            ask = say.MAY_SHOOT if action.word("with") in ("pistol", "gun") else gesture
            self._fault("illegal-action", action, say.THROWS_FROM_DEEP, fighter.placed, ask=ask)
        needed = MELEE if is_blow else APART
        if not moved or self._range == needed or action.flag("if") or moved.flag("if"):
            return
        is_same_foe = self.arena.is_duel or (action.target and action.target == moved.target)
        if is_same_foe or not (action.target and moved.target):
            phrase = say.STRIKES_FROM_AFAR if is_blow else say.THROWS_IN_MELEE
            is_loose = action.flag("joined") or moved.flag("loosely")
            ask = None if is_same_foe and not is_loose else say.RIGHT_RANGE
            self._fault("illegal-action", action, phrase, moved, ask=gesture or ask)
