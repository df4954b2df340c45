"""Plays one fight, post by post, and tells where each turn ends."""

from copy import copy
from fractions import Fraction

from msgspec.structs import replace

from sel_audit.events import Replay, Severity
from sel_audit.games.zanki import referee, reposts, sheets
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.arena import STATS, Arena, Declaration, Fighter, Ground
from sel_audit.games.zanki.calls import opens_turn
from sel_audit.games.zanki.declarations import fighters, reckons
from sel_audit.games.zanki.moves import Moves, range_after
from sel_audit.games.zanki.purse import secret_limits
from sel_audit.games.zanki.remainders import PlayerPost
from sel_audit.games.zanki.turns import Order, check_edit, first_turn
from sel_audit.replay.forum.prose import Post
from sel_audit.replay.forum.thread import Thread

#: For each code, the kinds of word that show a remark to be about it.
TOPICS = {
    "pa-overspend": ("pa", "action", "summary", "leave_water"),
    "too-many-hidden": ("discreet", "reserve", "action"),
    "illegal-adi": ("invisible", "action"),
    "illegal-hide": ("hide", "hidden", "action"),
    "find-without-search": ("find", "found", "search", "action"),
    "illegal-action": ("paralysis", "throw", "shoot", "blow", "melee", "apart", "under", "action"),
    "out-of-turn": ("declares", "round"),
    "wrong-initiative": ("initiative", "vit"),
    "wrong-formula": ("attack", "defence", "dodge", "damage", *STATS),
    "wrong-outcome": ("dodge",),
    "wrong-balance": ("hp", "mana"),
    "acts-while-out": ("out", "revived", "hp", "mana", "action"),
}


class Bout:
    def __init__(self, thread: Thread, declared: list[Declaration]) -> None:
        self.declared = declared
        self.arena = Arena(thread, fighters(thread, declared))
        self.order = Order(self.arena)
        self.wrong_totals: set[Fraction] = set()
        self.before: dict[str, Fighter] = {}  # each fighter, ahead of their post of this turn
        self.refused: set[str] = set()
        self.summed_up = False  # the referee has reckoned since the last declaration

    def play(self) -> Replay:
        arena, thread = self.arena, self.arena.thread
        sheets.load_campaign(arena)
        if (turn := first_turn(thread, self.declared[0])) > 1:
            self._join_late(turn)
        referee.read_title(arena)
        referee.check_impartial(arena)
        for post in thread.posts:
            own = [made for made in self.declared if made.post is post]
            if thread.by_referee(post) and (not own or reckons(post) or not self.order.openers):
                self._referee(post, own)
            elif arena.own_fighter(post) or own:
                sheets.read_sheets(arena, post)
            for made in own:
                self._declare(made)
        self._excuse_house_order()
        standing = [fighter.name for fighter in arena.fighters.values() if not fighter.out_at]
        last_standing = standing[0] if len(standing) == 1 < len(arena.fighters) else None
        arena.record.round = max(self.order.openers, default=1)
        return arena.record.replay(TOPICS, arena.winner or last_standing)

    def _referee(self, post: Post, own: list[Declaration]) -> None:
        arena = self.arena
        opens_next = opens_turn(post, arena.turn + 1)
        resolves = opens_next or reckons(post) or post.has("damage")
        moves_on = resolves or post.has("initiative", "hp", "declares")
        if post.has("refusal", "take_back") and not resolves:
            self.refused |= set(arena.named(post.names) or arena.declared)
        elif arena.declared and (opens_next or (self._is_complete() and moves_on)):
            self._end_turn()
        self.summed_up |= resolves
        sheets.read_sheets(arena, post)
        referee.read_scene(arena, post)
        skipped = {action.at.index for made in own for action in made.actions}
        referee.read_sums(arena, post, self.wrong_totals, skipped)
        arena.record.round = arena.turn
        self.order.hear(post)

    def _is_complete(self) -> bool:
        arena = self.arena
        return all(name in arena.declared or f.out_at for name, f in arena.fighters.items())

    def _end_turn(self) -> None:
        arena = self.arena
        arena.resolving = list(arena.declared.values())
        arena.range = range_after(arena.resolving, arena.range)
        for fighter in arena.fighters.values():
            if fighter.found_in is not None:
                fighter.hidden_since = fighter.found_in = None
            fighter.strays = set()
            if fighter.name not in arena.declared:
                fighter.reserves = 0
        arena.turn, arena.declared = arena.turn + 1, {}
        self.refused.clear()
        self.order.sequence = []

    def _join_late(self, turn: int) -> None:
        """On a later page of a thread, what went before is taken at its most favourable."""
        arena = self.arena
        arena.turn = arena.record.round = turn
        arena.joined_late = True
        arena.record.not_checked(say.NO_START())
        is_wet = any(post.has("water", "deep", "shallow", "under") for post in arena.thread.posts)
        for fighter in arena.fighters.values():
            fighter.hp = fighter.mana = None
            fighter.vanished = fighter.has_searched = fighter.altered = True
            fighter.reserves, _ = secret_limits(arena.thread.settings, fighter.agility)
            fighter.grounds = set(Ground) if is_wet else fighter.grounds

    def _declare(self, made: Declaration) -> None:
        arena, name = self.arena, made.owner
        earlier = arena.declared.get(name)
        if earlier and self._replaces(earlier, made):
            self._withdraw(earlier, made)
        elif earlier and not self._is_complete():
            self._post_twice(earlier, made)
        else:
            if earlier:
                self._end_turn()
            arena.record.round = arena.turn
            self.order.check(made, follows_own=earlier is not None)
        if not arena.declared:
            for fighter in arena.fighters.values():
                fighter.trodden = set(fighter.grounds)
        self._act(made)

    def _replaces(self, earlier: Declaration, made: Declaration) -> bool:
        if made.owner in self.refused or reposts.takes_back(made.post):
            return True
        if self.summed_up:
            return False
        is_same_turn = not self._is_complete() or self._is_resolved_next(made)
        return is_same_turn and (reposts.amends(made) or reposts.repeats(earlier, made))

    def _is_resolved_next(self, made: Declaration) -> bool:
        """The referee sums up before anybody else declares: this post began no turn."""
        thread = self.arena.thread
        for post in thread.posts:
            if post.start.index > made.post.start.index:
                if any(other.post is post for other in self.declared):
                    return False
                if thread.by_referee(post) and (
                    reckons(post) or post.has("hp") or opens_turn(post, self.arena.turn + 1)
                ):
                    return True
        return reposts.amends(made)

    def _post_twice(self, earlier: Declaration, made: Declaration) -> None:
        """Whichever post stands, the second is not charged for the first."""
        arena, fighter = self.arena, self.arena.fighters[made.owner]
        may_answer = reposts.spoke_between(arena, earlier.post.start.index, made)
        is_plain = made.sure and earlier.sure and not (self.summed_up or may_answer)
        message = say.POSTS_TWICE(name=made.owner, turn=arena.turn)
        settle = None if is_plain else say.SECOND_POST()
        self.order.report(made, message, earlier.actions[0].at, settle)
        self.order.is_shaken |= not is_plain
        before = self.before[made.owner]
        fighter.reserves = max(fighter.reserves, before.reserves)
        fighter.granted_pa = max(fighter.granted_pa, before.granted_pa)
        fighter.other_mana |= set() if before.mana is None else {before.mana}
        fighter.shaky.add("mana")

    def _act(self, made: Declaration) -> None:
        arena, name = self.arena, made.owner
        later = self.declared[self.declared.index(made) + 1 :]
        self.before[name] = _copied(arena.fighters[name])
        arena.declared[name], arena.record.hand, self.summed_up = made, name, False
        coming = [
            other
            for other in later[: len(arena.fighters) - len(arena.declared)]
            if other.owner not in arena.declared
        ]
        rivals = [other for other in arena.declared.values() if other is not made] + coming
        mana = arena.fighters[name].mana
        for action in made.actions:
            sheets.read_action_values(arena, name, action)
        Moves(arena, made, rivals).play()
        PlayerPost(arena, made, mana).read()
        check_edit(arena, made, later)
        arena.record.hand = None

    def _withdraw(self, earlier: Declaration, made: Declaration) -> None:
        """A post written again replaces the first, or only those of its actions that it numbers."""
        arena, findings = self.arena, self.arena.record.journal.findings
        arena.fighters[made.owner] = self.before[made.owner]
        self.refused.discard(made.owner)
        arena.record.step(made.post.start, made.owner, say.REPLACED(name=made.owner))
        first = made.actions[0].slots
        if first and first[0] > 1:
            redone = {slot for action in made.actions for slot in action.slots}
            kept = [action for action in earlier.actions if redone.isdisjoint(action.slots)]
            made.actions = sorted(kept + made.actions, key=lambda action: action.slots)
        findings[:] = [
            replace(finding, severity=Severity.NOTE, settle=None)
            if finding.at in earlier.post.lines
            else finding
            for finding in findings
        ]

    def _excuse_house_order(self) -> None:
        journal = self.arena.record.journal
        if self.order.is_house_order():
            posted = journal.withdraw(lambda f: f.message.phrase is say.OUT_OF_TURN)
            journal.findings += [
                replace(f, severity=Severity.DOUBT, settle=say.HOUSE_ORDER()) for f in posted[:1]
            ]


def _copied(fighter: Fighter) -> Fighter:
    return Fighter(**{name: copy(value) for name, value in vars(fighter).items()})
