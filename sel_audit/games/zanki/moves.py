"""Plays one fighter's declaration, action by action: range, hiding and searching."""

from collections.abc import Sequence

from sel_audit.events import Message, Text
from sel_audit.french.lexicon import WORD
from sel_audit.games.zanki import water
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.actions import Action, Deed
from sel_audit.games.zanki.arena import HALF_TURN, Arena, Declaration, Ground, Range
from sel_audit.games.zanki.purse import Purse
from sel_audit.games.zanki.trust import may_have_cover
from sel_audit.replay.forum.words import Words

_REVEALING = (Deed.BLOW, Deed.THROW, Deed.ATTACK, Deed.CLOSE, Deed.UNHIDE)
_ROAMING = (Deed.MOVE, Deed.ENTER_WATER, Deed.LEAVE_WATER, Deed.SWIM, Deed.CLIMB, Deed.FIND)
_UNKNOWN = (Deed.TECHNIQUE, Deed.OTHER)


def _range_reached(action: Action, deed: Deed) -> Range | None:
    if deed is Deed.CLOSE or (deed is Deed.FIND and action.words.has("melee")):
        return Range.MELEE
    return Range.APART if deed in (Deed.AWAY, Deed.HIDE) else None


def _blurs_range(action: Action) -> bool:
    """A move or a technique after which nobody can tell who stands where."""
    if any(_range_reached(action, deed) for deed in action.deeds):
        return False
    carries = action.words.has("pushed", "away", "apart", "rush", "go", "vanish", "dodge")
    is_vague = action.deed in (*_ROAMING, Deed.INVISIBLE, Deed.OTHER)
    return is_vague or (action.deed is Deed.TECHNIQUE and carries)


def range_after(turn: Sequence[Declaration], before: Range | None) -> Range | None:
    """Known only if everybody's last move agrees, since the referee interleaves the actions."""
    ends: dict[str, Range | None] = {}
    for made in turn:
        for action in made.actions:
            reached = [end for deed in action.deeds if (end := _range_reached(action, deed))]
            if reached or _blurs_range(action):
                ends[made.owner] = reached[-1] if reached else None
    if not ends:
        fought = before is None and any(made.does(Deed.BLOW) for made in turn)
        return Range.MELEE if fought else before
    agreed = set(ends.values())
    return agreed.pop() if len(agreed) == 1 else None


class Moves:
    """`rivals` are the other fighters' declarations for the same turn, posted or yet to come."""

    def __init__(self, arena: Arena, made: Declaration, rivals: list[Declaration]) -> None:
        self.arena, self.made, self.rivals = arena, made, rivals
        self.fighter, self.name = arena.fighters[made.owner], made.owner
        self.range = arena.range
        self.moved: Action | None = None  # their own last change of range, in this post
        self.was_hidden = self.fighter.hidden_since is not None

    def play(self) -> None:
        arena, made = self.arena, self.made
        self._check_out()
        purse = Purse(arena, made)
        for rank, action in enumerate(made.actions):
            cost = purse.cost(rank)
            changes = purse.pay(rank, cost)
            water.wade(arena, self.fighter, action, is_first=rank == 0)
            for deed in action.deeds:
                self._do(action, deed)
                self._travel(action, deed)
            self._check_paralysis(action)
            if action.deed is Deed.OTHER:
                arena.record.not_read(action.at)
            arena.record.step(
                action.at,
                self.name,
                say.action_reading(action.deed, cost),
                str(action.deed),
                target=action.target,
                cost=cost,
                changes=changes,
            )
        water.check_hiding(arena, made)
        purse.close()

    def _fault(
        self,
        rule: str,
        action: Action,
        message: Text,
        *proof: Message | None,
        settle: Text | None = None,
    ) -> None:
        self.arena.fault(rule, self.made, action, message, *proof, settle=settle)

    def _rivals_do(self, *deeds: Deed) -> bool:
        return any(made.does(*deeds) for made in self.rivals)

    def _check_out(self) -> None:
        fighter = self.fighter
        if fighter.out_at and fighter.out_in < self.arena.turn:
            hp, mana = say.known(fighter.hp), say.known(fighter.mana)
            message = say.ACTS_WHILE_OUT(name=self.name, hp=hp, mana=mana)
            settle = None if fighter.out_sure else say.REALLY_OUT()
            first = self.made.actions[0]
            self._fault("acts-while-out", first, message, fighter.out_at, settle=settle)
            fighter.out_at = None
        water.check_drowning(self.arena, self.made)

    def _do(self, action: Action, deed: Deed) -> None:
        fighter = self.fighter
        if deed is Deed.INVISIBLE:
            self._check_invisible(action)
        elif deed is Deed.HIDE:
            self._hide(action)
        elif deed in (Deed.SEARCH, Deed.CLIMB):
            fighter.has_searched = True
        elif deed is Deed.FIND:
            self._find(action)
        elif deed is Deed.DODGE:
            fighter.dodges += [self.arena.turn] * max(action.times, len(action.slots))
        elif deed in (Deed.BLOW, Deed.THROW):
            self._check_range(action, deed)
        elif deed in _UNKNOWN:
            fighter.vanished |= action.words.has("vanish", "hide", "hidden")

    def _travel(self, action: Action, deed: Deed) -> None:
        if deed in _REVEALING:
            self.fighter.hidden_since = None
        if reached := _range_reached(action, deed):
            self.range, self.moved = reached, None if deed is Deed.HIDE else action
        elif _blurs_range(action):
            self.range = self.moved = None
        elif deed is Deed.BLOW and not self.moved and not action.is_conditional:
            self.range = Range.MELEE

    def _check_invisible(self, action: Action) -> None:
        fighters = self.arena.fighters.values()
        if any(fighter.hidden_since is not None for fighter in fighters):
            return
        just_seen = self.was_hidden or any(f.found_in == self.arena.turn for f in fighters)
        unsure = just_seen or self._rivals_do(Deed.HIDE) or any(f.vanished for f in fighters)
        settle = say.SOMEONE_HIDDEN() if unsure else None
        self._fault("illegal-adi", action, say.ILLEGAL_ADI(name=self.name), settle=settle)

    def _hide(self, action: Action) -> None:
        arena, fighter, name = self.arena, self.fighter, self.name
        if arena.bare_at:
            message = say.HIDES_IN_THE_OPEN(name=name)
            settle = say.ANY_COVER() if may_have_cover(arena, action) else None
            self._fault("illegal-hide", action, message, arena.bare_at, settle=settle)
        elif fighter.grounds == {Ground.SHALLOW}:
            self._fault("illegal-hide", action, say.HIDES_IN_SHALLOWS(name=name))
        elif self.range is Range.MELEE and not (self.was_hidden or action.is_conditional):
            self._check_hiding_in_melee(action)
        if fighter.hidden_since is None or fighter.found_in is not None:
            is_last = action is self.made.actions[-1]
            fighter.hidden_since, fighter.hidden_at = arena.turn + HALF_TURN * is_last, action.at
        fighter.found_in = None

    def _check_hiding_in_melee(self, action: Action) -> None:
        """A foe who also moves this turn may have ended the melee, unless they were followed."""
        foe_leaves = self._rivals_do(Deed.AWAY, Deed.HIDE)
        if foe_leaves and not self.moved:
            return
        is_blurred = len(self.arena.fighters) > 2 or any(
            _blurs_range(other) for made in self.rivals for other in made.actions
        )
        settle = say.RANGE_UNCLEAR() if foe_leaves or (is_blurred and not self.moved) else None
        proof = self.moved.at if self.moved else None
        self._fault(
            "illegal-hide", action, say.HIDES_IN_MELEE(name=self.name), proof, settle=settle
        )

    def _find(self, action: Action) -> None:
        foes, actions = self.arena.foes(self.name), self.made.actions
        hidings = [foe.hidden_at for foe in foes if foe.hidden_since is not None]
        is_hiding = bool(hidings) or self._rivals_do(Deed.HIDE)
        if not self.fighter.has_searched and (is_hiding or action.target):
            helped = len(foes) > 1 and self._rivals_do(Deed.SEARCH)
            by_technique = any(a.deed in _UNKNOWN for a in actions[: actions.index(action)])
            settle = say.SEARCHED_OTHERWISE() if helped or by_technique or not is_hiding else None
            message = say.FINDS_WITHOUT_SEARCH(name=self.name)
            self._fault("find-without-search", action, message, *hidings, settle=settle)
        self.fighter.has_searched = False
        for foe in foes:
            if action.target in (None, foe.name):
                foe.found_in = self.arena.turn

    def _check_range(self, action: Action, deed: Deed) -> None:
        if deed is Deed.THROW and self.fighter.grounds == {Ground.DEEP}:
            settle = say.GUN_IN_WATER() if action.words.has("pistol", "gun", "shoot") else None
            self._fault(
                "illegal-action", action, say.THROWS_FROM_DEEP(name=self.name), settle=settle
            )
        moved, needed = self.moved, Range.MELEE if deed is Deed.BLOW else Range.APART
        if not moved or self.range is needed or action.is_conditional or moved.is_conditional:
            return
        same_foe = len(self.arena.fighters) <= 2 or (
            action.target and action.target == moved.target
        )
        phrase = say.STRIKES_FROM_AFAR if deed is Deed.BLOW else say.THROWS_IN_MELEE
        settle = None if same_foe and moved is not action else say.RANGE_UNCLEAR()
        self._fault("illegal-action", action, phrase(name=self.name), moved.at, settle=settle)

    def _check_paralysis(self, action: Action) -> None:
        if self.arena.turn > 1 or action.deed in (Deed.DODGE, Deed.PARRY):
            return
        for words in (action.words, *self._notes_on(action)):
            paralyses = not all(map(words.denies, words.ranks("paralysis")))
            if paralyses and not words.has("partial"):
                settle = None if words.has("total") else say.HOW_PARALYSED()
                self._fault("illegal-action", action, say.PARALYSES(name=self.name), settle=settle)

    def _notes_on(self, action: Action) -> list[Words]:
        """What the post says of a technique, by name, under the summary."""
        title = [t.value for t in action.words if t.kind == WORD and t.raw[0].isupper()]
        last = self.made.actions[-1].at.index
        below = [s.words for s in self.made.post.sentences if s.at.index > last]
        return [words for words in below if words.says(*title)]
