"""Finds the Zanki fights and plays each, post by post."""

from collections.abc import Iterable, Iterator
from copy import copy

from msgspec.structs import replace

from sel_audit.campaign import Campaign, Character, Settings
from sel_audit.events import FighterState, Message, Replay, Severity, Text
from sel_audit.games.zanki import referee, sheets
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.actions import Deed
from sel_audit.games.zanki.arena import STATS, Arena, Declaration, Fighter, Range
from sel_audit.games.zanki.balances import PlayerPost
from sel_audit.games.zanki.declarations import declarations, reckons, rules
from sel_audit.games.zanki.moves import Turn, blurs_range, range_after
from sel_audit.games.zanki.totals import Totals
from sel_audit.games.zanki.turns import Order, check_edit, opens_turn
from sel_audit.replay.forum.prose import Post, prose_lexicon
from sel_audit.replay.forum.stated import stated_values
from sel_audit.replay.forum.thread import Thread, with_signatures
from sel_audit.replay.scenes import scenes

CUES = ("ction 1", "CTION 1", "ction 2", "ésumé", "1)", " mana", "nitiative", "éfense")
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
_OFFERED = (
    *(Deed.CLOSE, Deed.AWAY, Deed.BLOW, Deed.THROW, Deed.TECHNIQUE, Deed.DODGE, Deed.PARRY),
    *(Deed.HIDE, Deed.UNHIDE, Deed.SEARCH, Deed.LEAVE_WATER),
    *(Deed.DISCREET, Deed.INVISIBLE, Deed.RESERVE),
)


def replay(messages: Iterable[Message], settings: Settings) -> Iterator[Replay]:
    lexicon = prose_lexicon(settings)
    for scene in scenes(messages, CUES):
        thread = _seated(Thread(scene, settings, lexicon))
        declared = declarations(thread)
        if _is_this_game(thread, declared):
            yield _Fight(thread, declared).play()


def _seated(thread: Thread) -> Thread:
    thread.find_referees(rules)
    thread.add_creatures(sheets.creatures(thread))
    return thread


def _is_this_game(thread: Thread, declared: list[Declaration]) -> bool:
    """Numbered lists are everywhere; here they hold the game's actions, and no player rolls dice."""
    actions = [action for made in declared for action in made.actions]
    known = sum(action.deed not in (Deed.OTHER, Deed.IDLE, Deed.MOVE) for action in actions)
    rolls = sum(1 for post in thread.posts if post.roll and not thread.by_referee(post))
    is_set = any(post.has("initiative", "mana", "terrain", "melee") for post in thread.posts)
    return known >= 1 and 3 * known >= len(actions) and rolls < len(declared) and is_set


class _Fight:
    def __init__(self, thread: Thread, declared: list[Declaration]) -> None:
        self.declared = declared
        self.arena = Arena(thread, _fighters(thread, declared))
        self.order = Order(self.arena)
        self.totals = Totals(self.arena)
        self.before: dict[str, Fighter] = {}  # each fighter, ahead of their post of this turn
        self.refused: set[str] = set()
        self.summed_up = False  # the referee has reckoned since the last declaration

    def play(self) -> Replay:
        arena, thread = self.arena, self.arena.thread
        sheets.load_campaign(arena)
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
        resolves = reckons(post) or opens_turn(post, arena.turn + 1) or post.has("damage")
        if post.has("refusal", "take_back") and not resolves:
            self.refused |= set(arena.named(post.names) or arena.declared)
        elif arena.declared and (self._is_complete() or opens_turn(post, arena.turn + 1)):
            if resolves or post.has("initiative", "hp", "declares"):
                self._end_turn()
        self.summed_up |= resolves
        sheets.read_sheets(arena, post)
        referee.read_scene(arena, post)
        skipped = {action.at.index for made in own for action in made.actions}
        referee.read_sums(arena, post, self.totals, skipped)
        arena.record.round = arena.turn
        self.order.hear(post)

    def _is_complete(self) -> bool:
        arena = self.arena
        return all(name in arena.declared or f.out_at for name, f in arena.fighters.items())

    def _end_turn(self) -> None:
        arena = self.arena
        made = list(arena.declared.values())
        ends = {end for one in made if (end := range_after(one))}
        blurred = any(
            blurs_range(a) and a.deed is not Deed.DISCREET for one in made for a in one.actions
        )
        fought = any(one.does(Deed.BLOW) for one in made) and not ends and arena.range is None
        if len(ends) > 1 or (
            blurred and (not ends or any(blurs_range(one.actions[-1]) for one in made))
        ):
            arena.range = None
        elif ends or fought:
            arena.range = ends.pop() if ends else Range.MELEE
        for fighter in arena.fighters.values():
            if fighter.found_in is not None:
                fighter.hidden_since = fighter.found_in = None
            if fighter.name not in arena.declared:
                fighter.reserves = 0
        arena.resolving, arena.declared = made, {}
        arena.turn += 1
        self.refused.clear()
        self.order.sequence = []

    def _declare(self, made: Declaration) -> None:
        arena, name = self.arena, made.owner
        earlier = arena.declared.get(name)
        if earlier and (name in self.refused or _takes_back(made.post)):
            self._withdraw(earlier, made)
        elif earlier and not self._is_complete():
            settle = say.NEW_TURN() if self.summed_up or not made.sure else None
            self.order.report(
                made, say.POSTS_TWICE(name=name, turn=arena.turn), earlier.actions[0].at, settle
            )
        else:
            if earlier:
                self._end_turn()
            arena.record.round = arena.turn
            self.order.check(made)
        if not arena.declared:
            for fighter in arena.fighters.values():
                fighter.trodden = set(fighter.grounds)
        self._act(made)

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
        Turn(arena, made, rivals).play()
        PlayerPost(arena, made, mana).read()
        check_edit(arena, made, later)
        arena.record.hand = None

    def _withdraw(self, earlier: Declaration, made: Declaration) -> None:
        """A post written again replaces the first, or only those of its actions that it numbers."""
        arena, findings = self.arena, self.arena.record.journal.findings
        arena.fighters[made.owner] = self.before[made.owner]
        self.refused.discard(made.owner)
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
        findings = self.arena.record.journal.findings
        if self.order.is_house_order():
            posted = [f for f in findings if f.message.phrase is say.OUT_OF_TURN]
            findings[:] = [finding for finding in findings if finding not in posted]
            findings += [
                replace(f, severity=Severity.DOUBT, settle=say.HOUSE_ORDER()) for f in posted[:1]
            ]


def _fighters(thread: Thread, declared: list[Declaration]) -> list[str]:
    """Those who declare; and, while only one has, whoever else has stats and is named."""
    names = list(dict.fromkeys(made.owner for made in declared))
    named = {name for post in filter(thread.by_referee, thread.posts) for name in post.names}
    waiting = [n for n in sorted(named - set(names)) if n not in thread.cast.referees]
    return names + waiting[: 2 - len(names)] if len(names) < 2 else names


def _copied(fighter: Fighter) -> Fighter:
    twin = copy(fighter)
    for name, value in vars(fighter).items():
        setattr(twin, name, copy(value) if isinstance(value, list | set | dict) else value)
    return twin


def _takes_back(post: Post) -> bool:
    return any(
        sentence.words.has("take_back")
        and (sentence.aside or sentence.words.has("me", "mine", "action"))
        for sentence in post.sentences
    )


def legal_moves(state: FighterState, settings: Settings) -> list[Text]:
    if state.out or state.pa == 0:
        return []
    shown = state.stance.values.values() if state.stance else ()
    stance = {key for key, phrase in say.STANCES.items() if phrase() in shown}
    barred = {
        Deed.THROW: "deep" in stance,
        Deed.HIDE: bool(stance & {"hidden", "shallow"}),
        Deed.INVISIBLE: "hidden" not in stance,
        Deed.UNHIDE: "hidden" not in stance,
        Deed.LEAVE_WATER: not stance & {"deep", "shallow"},
    }
    return [say.DEEDS[deed]() for deed in _OFFERED if not barred.get(deed)]


def draft(messages: Iterable[Message], settings: Settings) -> Campaign:
    """A signature shows today's stats, so what the thread itself states comes first."""
    lexicon = prose_lexicon(settings)
    characters: dict[str, Character] = {}
    referees: dict[str, None] = {}
    for scene in scenes(with_signatures(messages), CUES):
        thread = _seated(Thread(scene, settings, lexicon))
        referees |= dict.fromkeys(sorted(thread.cast.referees))
        arena = Arena(thread, _fighters(thread, declarations(thread)))
        pools: dict[tuple[str, str], int] = {}
        for post in thread.posts:
            sheets.read_sheets(arena, post)
            for sentence in post.sentences:
                own = arena.own_fighter(post)
                name = next(iter(arena.named(sentence.words.names)), own and own.name)
                line = thread.reader.words(sentence.at.text)
                if name and len(line.ranks(*STATS)) > 2:
                    name = next(iter(arena.named(line.names)), name)
                    for stated in stated_values(line, ("hp", "mana", *STATS)):
                        pools.setdefault((name, stated.kind), stated.value)
        for name, fighter in arena.fighters.items():
            stats = {
                stat: pools.get((name, stat), min(values)) for stat, values in fighter.stats.items()
            }
            armour = stats.pop("armour", None)
            characters[name] = Character(
                hp=pools.get((name, "hp")),
                mana=pools.get((name, "mana")),
                armour=armour,
                stats=stats,
            )
    return Campaign(rules="zanki", referees=tuple(referees), characters=characters)
