"""Which posts declare actions, and for whom."""

import re
from collections.abc import Iterator

from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.games.zanki.actions import Action, Deed, read_action
from sel_audit.games.zanki.arena import Declaration
from sel_audit.games.zanki.summary import Entry, entries, has_header
from sel_audit.replay.forum.prose import Post
from sel_audit.replay.forum.stated import stated_values
from sel_audit.replay.forum.thread import Thread

_VAGUE = (Deed.OTHER, Deed.IDLE, Deed.MOVE)
_SUM = re.compile(r"\d\D{0,25}\+\D{0,25}\d+\D{0,25}\+")


def rules(post: Post) -> bool:
    """Whether a post does what only a referee does: set the terrain, give initiative, reckon."""
    return any(
        sentence.words.asserts("initiative", "terrain") and not sentence.aside
        for sentence in post.sentences
    ) or (reckons(post) and post.has("defence"))


def reckons(post: Post) -> bool:
    return any(
        sentence.words.has(NUMBER)
        and (
            sentence.words.has("defence")
            or (sentence.words.has("damage", "versus") and _SUM.search(sentence.text))
        )
        for sentence in post.sentences
    )


def declarations(thread: Thread) -> list[Declaration]:
    found: list[Declaration] = []
    for post in thread.posts:
        for made in _of_post(thread, post):
            earlier = next((other for other in reversed(found) if other.owner == made.owner), None)
            if earlier and _continues(earlier, made):
                earlier.actions += made.actions
                earlier.post.lines += made.post.lines
                earlier.post.sentences += made.post.sentences
                made.post.sentences = []
            else:
                found.append(made)
    return found


def _continues(earlier: Declaration, made: Declaration) -> bool:
    """In chat, somebody may speak between two lines of a summary."""
    last, first = earlier.actions[-1].slots, made.actions[0].slots
    return made.post.start.post is None and bool(last and first) and first[0] == last[-1] + 1


def _of_post(thread: Thread, post: Post) -> Iterator[Declaration]:
    by_owner: dict[str, list[tuple[Entry, Action]]] = {}
    for entry in entries(post.lines):
        action = read_action(entry, thread.reader)
        if not entry.worded and _is_status(action):
            continue
        if not entry.text.rstrip(" ]).").endswith("?") and (
            owner := _owner(thread, post, entry, action)
        ):
            by_owner.setdefault(owner, []).append((entry, action))
    for owner, pairs in by_owner.items():
        actions = [action for _, action in pairs]
        known = sum(action.deed not in _VAGUE for action in actions)
        worded = pairs[0][0].worded
        is_laid_out = has_header(post.lines) or bool(actions[0].slots)
        if not worded and thread.by_referee(post) and _is_resolution(post, actions):
            continue
        if worded or (known and is_laid_out) or (known >= 2 and 2 * known > len(actions)):
            sure = bool(actions[0].slots) or all(a.deed is not Deed.OTHER for a in actions)
            yield Declaration(post, owner, actions, sure)


def _is_status(action: Action) -> bool:
    """ "Aiko : 80 PV, 60 mana" under a summary is no technique that costs 60."""
    words = action.words
    is_pools = words.has_only(NAME, NUMBER, MARK, "filler", "hp", "mana", "left", "stay")
    is_named = words.kind(0) == NAME and words.has("hp") and words.has("mana")
    return not action.slots and words.has("hp", "mana") and (is_pools or is_named)


def _is_resolution(post: Post, actions: list[Action]) -> bool:
    """A fighting referee's list sums up the turn when it comes with sums, or tells results."""
    results = ("hp", "damage", "succeeded", "failed", "hidden", "found")
    tells = any(action.words.has(*results) for action in actions)
    return tells or (not actions[0].slots and (reckons(post) or post.has("hp")))


def _owner(thread: Thread, post: Post, entry: Entry, action: Action) -> str | None:
    """None for an entry that only repeats somebody else's action."""
    cast = thread.cast
    own, played = cast.character(post.author), cast.played_by(post.author)
    named = thread.reader.words(entry.owner).names or _heading_above(thread, post, entry)
    if not thread.by_referee(post):
        if named and named[0] in played:
            return named[0]
        is_anothers = bool(entry.owner and named and named[0] != own)
        return None if is_anothers else own
    if _SUM.search(entry.text) or action.words.has("defence", "refusal", "take_back"):
        return None
    if named:
        return named[0] if named[0] in played or (named[0] == own and fights(thread, own)) else None
    if action.words.kind(0) == NAME and action.words.value(0) != own:
        return action.words.value(0) if action.words.value(0) in played else None
    if fights(thread, own):
        return own
    return played[0] if len(played) == 1 else None


def _heading_above(thread: Thread, post: Post, entry: Entry) -> list[str]:
    """The name that stands alone on a line over the entries."""
    for line in reversed([line for line in post.lines if line.index < entry.at.index]):
        words = thread.reader.words(line.text)
        is_heading = all(t.kind in (NAME, MARK, "filler", "summary", "action") for t in words)
        if is_heading and len(words.names) == 1:
            return words.names
    return []


def fights(thread: Thread, referee: str) -> bool:
    """Whether the referee is in the fight: on the bill, with a sheet, or saying so."""
    if thread.cast.sheet(referee).stats or is_billed(thread, referee):
        return True
    for sentence in (s for post in thread.posts[:3] for s in post.sentences):
        words = sentence.words
        if words.value(0) in (referee, "moi") and any(stated_values(words, ("vit", "hp"))):
            return True
    return False


def is_billed(thread: Thread, name: str) -> bool:
    title = thread.reader.words(thread.title.text if thread.title else "")
    return any(
        title.value(rank) == name
        and any(
            title.kind(r) == "versus" or title.value(r) in ("/", "&", "et")
            for r in (rank - 1, rank + 1)
        )
        and not title.between(rank - 3, rank).has("referee")
        for rank in title.ranks(NAME)
    )


def fighters(thread: Thread, declared: list[Declaration]) -> list[str]:
    """Those who declare; and, while only one has, whoever else has stats and is named."""
    names = list(dict.fromkeys(made.owner for made in declared))
    named = {name for post in filter(thread.by_referee, thread.posts) for name in post.names}
    waiting = [n for n in sorted(named - set(names)) if n not in thread.cast.referees]
    return names + waiting[: 2 - len(names)] if len(names) < 2 else names
