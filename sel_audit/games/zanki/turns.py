"""Whose post it is: the order of declaration, initiative, and edits made too late."""

from itertools import takewhile

from sel_audit.events import Message, Text
from sel_audit.french.lexicon import NAME, NUMBER
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.actions import Deed
from sel_audit.games.zanki.arena import Arena, Declaration, Fighter
from sel_audit.games.zanki.calls import Call, turn_numbers
from sel_audit.games.zanki.reposts import amends, spoke_between
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.thread import Thread

_HOUSE_RULE = 3  # turns running in one order, after which it is the table's way


def first_turn(thread: Thread, first: Declaration) -> int:
    """The turn of the first declaration, counted back from the referee's first numbered one."""
    for post in filter(thread.by_referee, thread.posts):
        numbers = [number for s in post.sentences for _, number in turn_numbers(s.words)]
        if post.has("terrain"):
            return 1
        if numbers:
            return max(numbers[-1] - (post.start.index > first.post.start.index), 1)
    is_reply = thread.title is not None and thread.title.text.startswith("Re:")
    return 2 if is_reply else 1


class Order:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.announced: dict[int, tuple[list[str], Message]] = {}  # who may open, by turn
        self.sequence: list[str] = []  # a whole order, for this turn
        self.unclear: dict[int, Message] = {}
        self.openers: dict[int, str] = {}
        self.holder: tuple[str, Message] | None = None  # of the first turn's initiative
        self.wronged: str | None = None  # last given initiative by mistake
        self.is_free = False
        self.is_shaken = False  # our count of the turns may be off
        self.called: dict[int, set[str]] = {}  # named alone where the referee opens a turn

    def hear(self, post: Post) -> None:
        arena, subject = self.arena, None
        heard: dict[int, list[str]] = {}
        for sentence in post.sentences:
            words, call = sentence.words, self._call(post, sentence)
            turn = self._turn_meant(post, sentence)
            self.is_free |= words.has("same_order")
            if holder := call.holder():
                self._check_initiative(post, sentence, holder, turn)
            if words.has("declares") and turn != arena.turn and not arena.is_opening:
                self.unclear.setdefault(arena.turn, sentence.at)  # our count may be off
            if order := call.order(holder or subject):
                heard.setdefault(turn, []).append(order[0])
                self.announced[turn], self.sequence = (heard[turn], sentence.at), order
            elif call.hints_at_order() and turn not in heard:
                self.unclear[turn] = sentence.at
                self.announced.pop(turn, None)
            elif words.has("you") and arena.named(words.names) and not words.has(NUMBER):
                self.unclear.setdefault(turn, sentence.at)
            is_last = sentence is post.sentences[-1] or bool(turn_numbers(words))
            names = arena.named(words.names)
            if is_last and len(names) == 1 and not holder and not words.has("hp", "damage"):
                self.called.setdefault(turn, set()).update(names)
            subject = holder or next(iter(arena.named(words.names)), subject)

    def _call(self, post: Post, sentence: Sentence) -> Call:
        arena, words = self.arena, sentence.words
        heads_list = words.value(len(words) - 1) == ":" and not words.names
        later = (s.words for s in post.sentences if heads_list and s.at.index > sentence.at.index)
        items = takewhile(lambda item: item.between(0, 3).has(NAME), later)
        own = arena.own_fighter(post)
        below = arena.named([name for item in items for name in item.names])
        return Call(words, arena.fighters, own.name if own else None, below)

    def _turn_meant(self, post: Post, sentence: Sentence) -> int:
        earlier = post.sentences[: post.sentences.index(sentence) + 1]
        numbers = [n for s in earlier if s.at is sentence.at for _, n in turn_numbers(s.words)]
        is_next = sentence.words.says("prochain tour", "tour prochain", "tour suivant")
        under_way = is_next and (bool(self.arena.declared) or not self.arena.resolving)
        return numbers[-1] if numbers else self.arena.turn + under_way

    def _check_initiative(self, post: Post, sentence: Sentence, name: str, turn: int) -> None:
        arena, holder = self.arena, self.arena.fighters[name]
        arena.record.step(sentence.at, name, say.INITIATIVE(name=name), "initiative")
        if arena.is_opening:
            self.holder = (name, sentence.at)
        is_past = turn < arena.turn or bool(arena.declared)
        speeds = {
            fighter.name: arena.speeds(
                fighter, fighter.grounds | fighter.trodden if is_past else fighter.grounds, None
            )
            for fighter in arena.fighters.values()
            if fighter is holder or not fighter.out_at
        }
        if not all(speeds.values()):
            arena.record.not_checked(say.NO_VIT())
        best = max(speeds[name], default=None)
        faster = [
            other
            for other, vits in speeds.items()
            if vits and best is not None and min(vits) > best
        ]
        is_repeated, self.wronged = self.wronged == name, name if faster else None
        if faster and not is_repeated:
            foe = arena.fighters[faster[0]]
            message = say.WRONG_INITIATIVE(
                name=name, vit=best, foe=foe.name, foe_vit=min(speeds[foe.name])
            )
            settle = (
                say.TECHNIQUE_ON_PACE() if self._may_be_altered(holder, foe, sentence) else None
            )
            proof = (holder.sheet_at, foe.sheet_at)
            arena.record.report(
                "wrong-initiative", post.author, sentence.at, message, *proof, settle=settle
            )

    def _may_be_altered(self, holder: Fighter, foe: Fighter, sentence: Sentence) -> bool:
        secret = any(
            made.owner == holder.name and made.does(Deed.DISCREET, Deed.INVISIBLE)
            for made in self.arena.resolving
        )
        words = sentence.words
        explained = words.has("earlier", "technique", "discreet", "invisible", "pace", "change")
        return holder.altered or foe.altered or secret or explained

    def check(self, made: Declaration, follows_own: bool) -> None:
        """Called before it joins the turn. `follows_own`: no referee ended the last one."""
        arena, turn = self.arena, self.arena.turn
        if arena.declared:
            self._check_sequence(made)
            return
        due, proof = self._due(turn)
        self.openers[turn] = made.owner
        standing = [name for name in due if not arena.fighters[name].out_at]
        if not standing or made.owner in due:
            return
        is_hinted = turn in self.unclear or made.owner in self.called.get(turn, ())
        is_unclear = (is_hinted or self.is_shaken) and turn not in self.announced
        is_unclear |= self._may_have_passed(standing, made) or (follows_own and amends(made))
        self.is_shaken |= is_unclear or follows_own
        settle = say.ORDER_UNCLEAR() if is_unclear or not made.sure else None
        self.report(
            made, say.OUT_OF_TURN(name=made.owner, due=standing[0], turn=turn), proof, settle
        )

    def _may_have_passed(self, due: list[str], made: Declaration) -> bool:
        """Whoever was due has just posted: perhaps to give way, or actions that we did not read."""
        arena, thread = self.arena, self.arena.thread
        marks = [*filter(thread.by_referee, thread.posts), *(d.post for d in arena.resolving)]
        starts = [post.start.index for post in marks if post.start.index < made.post.start.index]
        return any(
            thread.cast.character(post.author) in due
            for post in spoke_between(arena, max(starts, default=-1), made)
        )

    def _due(self, turn: int) -> tuple[list[str], Message | None]:
        """Who may open the turn. After a swap, the table may alternate from either order."""
        names = list(self.arena.fighters)
        if turn in self.announced:
            return self.announced[turn]
        if turn == 1:
            return ([self.holder[0]], self.holder[1]) if self.holder else ([], None)
        if len(names) != 2 or self.is_free or turn - 1 not in self.openers:
            return [], None
        other = dict(zip(names, reversed(names), strict=True))
        firsts = [self.openers[1], *self._due(1)[0]] if 1 in self.openers else []
        by_parity = [name if turn % 2 else other[name] for name in firsts]
        return [other[self.openers[turn - 1]], *by_parity], None

    def _check_sequence(self, made: Declaration) -> None:
        arena = self.arena
        if arena.turn not in self.announced or set(self.sequence) != set(arena.fighters):
            return
        ahead = self.sequence[: self.sequence.index(made.owner)]
        skipped = [n for n in ahead if n not in arena.declared and not arena.fighters[n].out_at]
        in_order = list(arena.declared) == self.sequence[: len(arena.declared)]
        if skipped and in_order:
            message = say.OUT_OF_TURN(name=made.owner, due=skipped[0], turn=arena.turn)
            self.report(made, message, self.announced[arena.turn][1], None)

    def report(
        self, made: Declaration, message: Text, proof: Message | None, settle: Text | None
    ) -> None:
        at = made.actions[0].at
        self.arena.record.report("out-of-turn", made.owner, at, message, proof, settle=settle)

    def is_house_order(self) -> bool:
        """The same fighter opened every turn, and the referee never asked for anything else."""
        openers = set(self.openers.values())
        obeyed = all(
            self.openers.get(turn, names[0]) in names for turn, (names, _) in self.announced.items()
        )
        return len(self.openers) >= _HOUSE_RULE and len(openers) == 1 and obeyed


def check_edit(arena: Arena, made: Declaration, later: list[Declaration]) -> None:
    edit = made.post.edit
    answer = next((other.post.start for other in later if other.owner != made.owner), None)
    if edit and answer and not (edit.time and answer.time and edit.time <= answer.time):
        message = say.EDITED(name=made.owner)
        arena.record.report(
            "edited-post", made.owner, edit, message, answer, settle=say.WHAT_EDIT()
        )
