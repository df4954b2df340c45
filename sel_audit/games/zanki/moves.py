"""Plays one fighter's declaration: PA, secret actions, range, hiding and water."""

from fractions import Fraction

from sel_audit.events import Change, Message, Text
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.actions import Action, Deed
from sel_audit.games.zanki.arena import Arena, Declaration, Ground, Range
from sel_audit.replay.forum.prose import Words

_HALF = Fraction(1, 2)
_REVEALING = (Deed.BLOW, Deed.THROW, Deed.ATTACK, Deed.CLOSE, Deed.UNHIDE)


def pa_for(arena: Arena, agility: int) -> int:
    table = arena.thread.settings.tables["pa_from"]
    return max(
        (int(pa) for pa, least in table.items() if pa.isdecimal() and agility >= least), default=0
    )


def secret_limits(arena: Arena, agility: int) -> tuple[int, int]:
    """The most AD, or AR, in a turn; and the most of both together."""
    table = arena.thread.settings.tables["hidden_from"]
    if agility >= table["two_each"]:
        return 2, 4
    if agility >= table["two_in_all"]:
        return 2, 2
    return (1, 2) if agility >= table["one_each"] else (1, 1)


def range_after(made: Declaration) -> Range | None:
    """Where a declaration leaves its author, if it moves them."""
    for action in reversed(made.actions):
        for deed in reversed(action.deeds):
            if deed is Deed.CLOSE or (deed is Deed.FIND and action.words.has("melee")):
                return Range.MELEE
            if deed in (Deed.AWAY, Deed.HIDE):
                return Range.APART
    return None


def blurs_range(action: Action) -> bool:
    """A move or a technique after which nobody can tell who stands where."""
    moves = (Deed.MOVE, Deed.ENTER_WATER, Deed.LEAVE_WATER, Deed.SWIM, Deed.CLIMB, Deed.FIND)
    secret = (Deed.DISCREET, Deed.INVISIBLE, Deed.OTHER)
    carries = action.words.has("pushed", "away", "apart", "rush", "go", "vanish", "dodge")
    return action.deed in moves + secret or (action.deed is Deed.TECHNIQUE and carries)


class Turn:
    """`rivals` are the other fighters' declarations for the same turn, posted or yet to come."""

    def __init__(self, arena: Arena, made: Declaration, rivals: list[Declaration]) -> None:
        self.arena, self.made, self.rivals = arena, made, rivals
        self.fighter = arena.fighters[made.owner]
        self.range = arena.range
        self.moved: Action | None = None  # their own last change of range, in this post
        self.spent = 0
        self.counts = {Deed.DISCREET: 0, Deed.RESERVE: 0}
        self.reported: set[str] = set()
        self.was_hidden = self.fighter.hidden_since is not None
        stats = self.fighter.stats
        known = "vit" in stats and "adr" in stats
        self.agility = max(stats["vit"]) + max(stats["adr"]) if known else None

    def play(self) -> None:
        fighter = self.fighter
        allowed = self._allowed()
        fighter.pa = allowed if self.agility is not None or fighter.stated_pa else None
        self._check_out()
        for rank, action in enumerate(self.made.actions):
            cost = self._cost(rank, action)
            self._pay(action, cost, allowed)
            changes = self._changes(action, cost)
            self._check_water_entry(rank, action)
            for deed in action.deeds:
                self._do(rank, action, deed)
            if action.deed is Deed.OTHER and not action.words.names:
                self.arena.record.not_read(action.at)
            reading = say.action_reading(action.deed, cost)
            self.arena.record.step(
                action.at,
                fighter.name,
                reading,
                str(action.deed),
                target=action.target,
                cost=cost,
                changes=changes,
            )
        self._check_breath()
        fighter.reserves, fighter.granted_pa = self.counts[Deed.RESERVE], 0

    def _report(
        self,
        rule: str,
        action: Action,
        message: Text,
        *proof: Message | None,
        settle: Text | None = None,
    ) -> None:
        if rule not in self.reported:
            self.reported.add(rule)
            self.arena.record.report(
                rule, self.fighter.name, action.at, message, *proof, settle=settle
            )

    def _allowed(self) -> int:
        fighter = self.fighter
        if self.agility is None and not fighter.stated_pa:
            self.arena.record.not_checked(say.NO_AGILITY(name=fighter.name))
        unknown = fighter.stated_pa or pa_for(self.arena, 10**6)
        base = unknown if self.agility is None else pa_for(self.arena, self.agility)
        return max(max(base, fighter.stated_pa or 0) + fighter.reserves, fighter.granted_pa)

    def _cost(self, rank: int, action: Action) -> int:
        actions = self.made.actions
        taken = {slot for earlier in actions[:rank] for slot in earlier.slots}
        if action.is_free:
            return 0
        cost = len(set(action.slots) - taken) if action.slots else action.cost
        leaves = action.deed is Deed.LEAVE_WATER and self.fighter.grounds == {Ground.DEEP}
        goes_on = any(later.deed is Deed.LEAVE_WATER for later in actions[rank + 1 : rank + 2])
        if leaves and not (self.fighter.at_shore or goes_on or action.words.has("pushed")):
            return max(cost, self.arena.thread.settings.costs["leave_deep_water"])
        return cost

    def _pay(self, action: Action, cost: int, allowed: int) -> None:
        self.spent += cost
        if self.spent <= allowed or not cost:
            return
        rank = self.made.actions.index(action)
        total = self.spent + sum(a.cost for a in self.made.actions[rank + 1 :] if not a.is_free)
        fighter = self.fighter
        message = say.OVERSPEND(
            name=fighter.name, spent=total, allowed=allowed, reserves=fighter.reserves
        )
        settle = say.TECHNIQUE_ON_PACE() if fighter.altered else None
        settle = settle if self.made.sure else say.LIST_UNCLEAR()
        self._report("pa-overspend", action, message, fighter.sheet_at, settle=settle)

    def _changes(self, action: Action, cost: int) -> list[Change]:
        fighter, changes = self.fighter, []
        if fighter.pa is not None and cost:
            changes.append(
                Change(fighter.name, "pa", fighter.pa, max(0, fighter.pa - cost), str(action.deed))
            )
            fighter.pa = changes[-1].after
        if action.mana and fighter.mana is not None:
            changes.append(
                Change(
                    fighter.name, "mana", fighter.mana, fighter.mana - action.mana, str(action.deed)
                )
            )
            repeats = {
                0,
                max(action.times, len(action.slots) if action.words.has("times") else 1) - 1,
            }
            pools = fighter.other_mana | {fighter.mana}
            fighter.other_mana = {pool - action.mana * (1 + n) for pool in pools for n in repeats}
            fighter.mana -= action.mana
        unpriced = (Deed.TECHNIQUE, Deed.DISCREET, Deed.INVISIBLE, Deed.OTHER)
        fighter.mana_may_fall |= action.mana is None and action.deed in unpriced
        restores = action.words.has("gains") or any(t.value == "+" for t in action.words)
        fighter.mana_may_rise |= restores and not action.mana
        return changes

    def _do(self, rank: int, action: Action, deed: Deed) -> None:
        fighter = self.fighter
        if deed in self.counts:
            self._count_secret(action, deed)
        elif deed is Deed.INVISIBLE:
            self._check_invisible(action)
        elif deed is Deed.HIDE:
            self._hide(rank, action)
        elif deed in (Deed.SEARCH, Deed.CLIMB):
            fighter.has_searched = True
        elif deed is Deed.FIND:
            self._find(action)
        elif deed is Deed.DODGE:
            fighter.dodges += [self.arena.turn] * max(action.times, len(action.slots))
        elif deed in (Deed.BLOW, Deed.THROW):
            self._check_range(action, deed)
        elif deed in (Deed.TECHNIQUE, Deed.OTHER):
            fighter.vanished |= action.words.has("vanish", "hide", "hidden")
        if deed not in (Deed.DODGE, Deed.PARRY):
            self._check_paralysis(action)
        if deed in _REVEALING:
            fighter.hidden_since = None
        self._travel(action, deed)

    def _travel(self, action: Action, deed: Deed) -> None:
        if deed is Deed.CLOSE or (deed is Deed.FIND and action.words.has("melee")):
            self.range, self.moved = Range.MELEE, action
        elif deed is Deed.AWAY:
            self.range, self.moved = Range.APART, action
        elif deed is action.deed and blurs_range(action) and deed is not Deed.DISCREET:
            self.range = self.moved = None
        elif deed is Deed.BLOW and not self.moved and not action.is_conditional:
            self.range = Range.MELEE

    def _count_secret(self, action: Action, deed: Deed) -> None:
        slots = len(action.slots) if deed is Deed.RESERVE else 1
        self.counts[deed] += max(
            slots, action.times, 0 if action.slots else action.cost * (deed is Deed.RESERVE)
        )
        each, in_all = secret_limits(self.arena, 10**6 if self.agility is None else self.agility)
        if self.counts[deed] > each or sum(self.counts.values()) > in_all:
            message = say.TOO_MANY_HIDDEN(
                name=self.fighter.name,
                discreet=self.counts[Deed.DISCREET],
                reserve=self.counts[Deed.RESERVE],
                each=each,
                in_all=in_all,
            )
            settle = say.TECHNIQUE_ON_PACE() if self.fighter.altered and each + in_all < 6 else None
            self._report("too-many-hidden", action, message, self.fighter.sheet_at, settle=settle)

    def _check_invisible(self, action: Action) -> None:
        fighters = self.arena.fighters.values()
        if any(fighter.hidden_since is not None for fighter in fighters):
            return
        posted = [made for made in self.rivals if made.owner in self.arena.declared]
        was_so = self.was_hidden or any(made.does(Deed.HIDE) for made in self.rivals)
        was_so = was_so or any(
            self.arena.fighters[made.owner].found_in == self.arena.turn for made in posted
        )
        unsure = was_so or any(fighter.vanished for fighter in fighters)
        message = say.ILLEGAL_ADI(name=self.fighter.name)
        self._report(
            "illegal-adi", action, message, settle=say.SOMEONE_HIDDEN() if unsure else None
        )

    def _hide(self, rank: int, action: Action) -> None:
        arena, fighter, name = self.arena, self.fighter, self.fighter.name
        if arena.bare_at:
            self._report("illegal-hide", action, say.HIDES_IN_THE_OPEN(name=name), arena.bare_at)
        elif fighter.grounds == {Ground.SHALLOW}:
            self._report("illegal-hide", action, say.HIDES_IN_SHALLOWS(name=name))
        elif (
            self.range is Range.MELEE and fighter.hidden_since is None and not action.is_conditional
        ):
            self._check_hiding_in_melee(action)
        if fighter.hidden_since is None or fighter.found_in is not None:
            is_last = rank == len(self.made.actions) - 1
            fighter.hidden_since, fighter.hidden_at = arena.turn + _HALF * is_last, action.at
        fighter.found_in = None
        if fighter.grounds == {Ground.DEEP} and fighter.under_since is None:
            fighter.under_since = arena.turn + _HALF
        self.range, self.moved = Range.APART, None

    def _check_hiding_in_melee(self, action: Action) -> None:
        """A foe who also moves this turn may have ended the melee, unless they were followed."""
        leaves = any(made.does(Deed.AWAY, Deed.HIDE) for made in self.rivals)
        blurred = any(
            blurs_range(a) and a.deed is not Deed.DISCREET
            for made in self.rivals
            for a in made.actions
        )
        if leaves and not self.moved:
            return
        unsure = (
            leaves
            or (blurred and not self.moved)
            or (len(self.arena.fighters) > 2 and not self.moved)
        )
        message = say.HIDES_IN_MELEE(name=self.fighter.name)
        proof = self.moved.at if self.moved else None
        self._report(
            "illegal-hide", action, message, proof, settle=say.RANGE_UNCLEAR() if unsure else None
        )

    def _find(self, action: Action) -> None:
        arena, fighter = self.arena, self.fighter
        foes = arena.foes(fighter.name)
        hiders = [foe for foe in foes if foe.hidden_since is not None]
        hiding = hiders or any(made.does(Deed.HIDE) for made in self.rivals)
        if not fighter.has_searched and (hiding or action.target):
            helped = len(foes) > 1 and any(made.does(Deed.SEARCH) for made in self.rivals)
            unread = any(
                a.deed in (Deed.OTHER, Deed.TECHNIQUE)
                for a in self.made.actions[: self.made.actions.index(action)]
            )
            self._report(
                "find-without-search",
                action,
                say.FINDS_WITHOUT_SEARCH(name=fighter.name),
                *(foe.hidden_at for foe in hiders),
                settle=say.SEARCHED_OTHERWISE() if helped or unread or not hiding else None,
            )
        fighter.has_searched = False
        for foe in foes:
            if action.target in (None, foe.name):
                foe.found_in = arena.turn

    def _check_range(self, action: Action, deed: Deed) -> None:
        fighter, moved = self.fighter, self.moved
        if deed is Deed.THROW and fighter.grounds == {Ground.DEEP}:
            settle = say.GUN_IN_WATER() if action.words.has("pistol", "gun", "shoot") else None
            self._report(
                "illegal-action", action, say.THROWS_FROM_DEEP(name=fighter.name), settle=settle
            )
        wanted = Range.MELEE if deed is Deed.BLOW else Range.APART
        if not moved or self.range is wanted or action.is_conditional or moved.is_conditional:
            return
        other_foe = len(self.arena.fighters) > 2 and not (
            action.target and action.target == moved.target
        )
        message = (say.STRIKES_FROM_AFAR if deed is Deed.BLOW else say.THROWS_IN_MELEE)(
            name=fighter.name
        )
        settle = say.RANGE_UNCLEAR() if other_foe or moved is action else None
        self._report("illegal-action", action, message, moved.at, settle=settle)

    def _check_paralysis(self, action: Action) -> None:
        words = action.words
        rest = [
            s.words
            for s in self.made.post.sentences
            if s.at.index > action.at.index and s.at not in [a.at for a in self.made.actions]
        ]
        names = {token.value for token in words if token.raw[:1].isupper() and token.kind == "word"}
        notes = [other for other in rest if any(token.value in names for token in other)]
        for text in (words, *notes) if self.arena.turn == 1 else ():
            if any(not text.denies(rank) for rank in text.ranks("paralysis")) and not text.has(
                "partial"
            ):
                settle = None if text.has("total") else say.HOW_PARALYSED()
                self._report(
                    "illegal-action", action, say.PARALYSES(name=self.fighter.name), settle=settle
                )

    def _check_water_entry(self, rank: int, action: Action) -> None:
        fighter, words, deed = self.fighter, action.words, action.deed
        moves = (Deed.ENTER_WATER, Deed.CLOSE, Deed.AWAY, Deed.MOVE, Deed.HIDE)
        if deed is Deed.LEAVE_WATER:
            self._stand(
                {Ground.SHALLOW} if words.has("shallow") and words.has("deep") else {Ground.LAND}
            )
        elif deed in (Deed.SWIM, Deed.SURFACE):
            fighter.at_shore = fighter.at_shore or words.has("shore")
            if deed is Deed.SURFACE or words.has("shore", "surface"):
                fighter.under_since = fighter.hidden_since = None
        elif deed in moves and words.has("shallow"):
            self._stand({Ground.SHALLOW})
        elif deed in moves and (
            (words.has("deep", "under") and (deed is not Deed.HIDE or self._near_water(words)))
            or (deed is Deed.ENTER_WATER and words.has("dive"))
        ):
            self._stand({Ground.DEEP})
            if words.has("under", "dive") and fighter.under_since is None:
                fighter.under_since = self.arena.turn + _HALF * bool(rank)
        elif deed is Deed.ENTER_WATER:
            self._stand({Ground.SHALLOW, Ground.DEEP})
        elif deed is Deed.CLOSE:
            self._stand(
                fighter.grounds.union(*(foe.grounds for foe in self.arena.foes(fighter.name)))
            )

    def _near_water(self, words: Words) -> bool:
        if self.fighter.grounds == {Ground.SHALLOW}:
            return words.has("deep")
        names_water = words.has("water") or any(
            str(token.value).endswith(" eau") for token in words
        )
        return names_water or Ground.LAND not in self.fighter.grounds

    def _stand(self, grounds: set[Ground]) -> None:
        fighter = self.fighter
        if grounds != fighter.grounds:
            fighter.at_shore = False
        if Ground.DEEP in fighter.grounds and grounds != {Ground.DEEP}:
            fighter.under_since = fighter.hidden_since = None
        fighter.grounds, fighter.trodden = grounds, fighter.trodden | grounds

    def _check_breath(self) -> None:
        fighter, turn = self.fighter, self.arena.turn
        if fighter.hidden_since is None or fighter.grounds != {Ground.DEEP}:
            return
        limit = self.arena.numbers["hidden_under_water"]
        turns = turn + 1 - fighter.hidden_since
        if limit < turns <= limit + 1 + _HALF and fighter.found_in is None:
            message = say.HIDES_TOO_LONG(
                name=fighter.name, turns=turn + 1 - int(fighter.hidden_since), limit=limit
            )
            settle = say.ENTRY_TURN() if turns < limit + 1 else None
            self._report(
                "illegal-hide", self.made.actions[0], message, fighter.hidden_at, settle=settle
            )

    def _check_out(self) -> None:
        fighter, turn, first = self.fighter, self.arena.turn, self.made.actions[0]
        limit = self.arena.numbers["drowning"]
        if fighter.out_at and fighter.out_in < turn:
            message = say.ACTS_WHILE_OUT(
                name=fighter.name, hp=say.known(fighter.hp), mana=say.known(fighter.mana)
            )
            self._report("acts-while-out", first, message, fighter.out_at)
            fighter.out_at = None
        elif (
            fighter.under_since is not None
            and limit - _HALF <= turn - fighter.under_since <= limit + _HALF
        ):
            settle = say.ENTRY_TURN() if turn - fighter.under_since < limit else None
            self._report(
                "acts-while-out", first, say.DROWNED(name=fighter.name, limit=limit), settle=settle
            )
