"""Finds the Zanki fights in a source, and drafts their sheets."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import groupby

from sel_audit.campaign import Campaign, Character, Settings
from sel_audit.events import FighterState, Message, Replay, Text
from sel_audit.french.lexicon import Lexicon
from sel_audit.games.zanki import sheets
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.actions import Deed
from sel_audit.games.zanki.arena import Arena, Declaration
from sel_audit.games.zanki.calls import turn_numbers
from sel_audit.games.zanki.declarations import declarations, fighters, rules
from sel_audit.games.zanki.fight import Bout
from sel_audit.games.zanki.summary import entries
from sel_audit.replay.forum.prose import Post, prose_lexicon
from sel_audit.replay.forum.thread import Thread, with_signatures
from sel_audit.replay.scenes import scenes

CUES = ("ction 1", "CTION 1", "ction 2", "ésumé", "1)", " mana", "nitiative", "éfense")
_OFFERED = (
    *(Deed.CLOSE, Deed.AWAY, Deed.BLOW, Deed.THROW, Deed.TECHNIQUE, Deed.DODGE, Deed.PARRY),
    *(Deed.HIDE, Deed.UNHIDE, Deed.SEARCH, Deed.LEAVE_WATER),
    *(Deed.DISCREET, Deed.INVISIBLE, Deed.RESERVE),
)


def replay(messages: Iterable[Message], settings: Settings) -> Iterator[Replay]:
    lexicon = prose_lexicon(settings)
    for scene in scenes(messages, CUES):
        for thread in _bouts(_seated(Thread(scene, settings, lexicon)), lexicon):
            declared = declarations(thread)
            if _is_this_game(thread, declared):
                yield Bout(thread, declared).play()


def _bouts(thread: Thread, lexicon: Lexicon) -> list[Thread]:
    """A new fight begins where the referee, once turns were played, sets a terrain and turn 1."""
    cuts, is_played = [], False
    for post in thread.posts:
        if is_played and thread.by_referee(post) and _opens_fight(post):
            cuts.append(post.start.index)
            is_played = False
        is_played = is_played or bool(entries(post.lines))
    if not cuts:
        return [thread]
    parts = groupby(thread.messages, key=lambda message: bisect(cuts, message.index))
    return [_seated(Thread(list(part), thread.settings, lexicon)) for _, part in parts]


def _opens_fight(post: Post) -> bool:
    turns = {number for s in post.sentences for _, number in turn_numbers(s.words)}
    sets_terrain = any(
        s.words.has("terrain") and s.words.has("bare_ground", "cover", "water")
        for s in post.sentences
    )
    return (
        sets_terrain
        and post.has("initiative")
        and turns <= {1}
        and not post.has("damage", "defence")
    )


def _seated(thread: Thread) -> Thread:
    thread.find_referees(rules)
    thread.add_creatures(sheets.creatures(thread))
    return thread


def _is_this_game(thread: Thread, declared: list[Declaration]) -> bool:
    """Lists are everywhere; here they hold the game's actions, and players roll no dice."""
    actions = [action for made in declared for action in made.actions]
    known = sum(action.deed not in (Deed.OTHER, Deed.IDLE, Deed.MOVE) for action in actions)
    rolls = sum(1 for post in thread.posts if post.roll and not thread.by_referee(post))
    is_set = any(post.has("initiative", "mana", "terrain", "melee") for post in thread.posts)
    return known >= 1 and 3 * known >= len(actions) and rolls < len(declared) and is_set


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
    """The first value given for each stat, in a post or in a signature."""
    lexicon = prose_lexicon(settings)
    characters: dict[str, Character] = {}
    referees: set[str] = set()
    for scene in scenes(with_signatures(messages), CUES):
        thread = _seated(Thread(scene, settings, lexicon))
        referees |= thread.cast.referees
        arena = Arena(thread, fighters(thread, declarations(thread)))
        for post in thread.posts:
            sheets.read_sheets(arena, post, with_changes=False)
        for name, fighter in arena.fighters.items():
            stats = {stat: min(values) for stat, values in fighter.stats.items()}
            armour = stats.pop("armour", None)
            characters[name] = Character(
                hp=fighter.hp, mana=fighter.mana, armour=armour, stats=stats
            )
    return Campaign(rules="zanki", referees=tuple(sorted(referees)), characters=characters)
