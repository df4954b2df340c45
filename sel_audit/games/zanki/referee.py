"""The referee's posts: the terrain, who is hidden or out, the sums, and who may referee at all."""

from fractions import Fraction

from sel_audit.events import Message
from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.arena import Arena, Fighter, Ground, Range
from sel_audit.games.zanki.balances import RefereeLine
from sel_audit.games.zanki.declarations import is_billed
from sel_audit.games.zanki.reckoner import Reckoner
from sel_audit.games.zanki.sheets import headed_lines
from sel_audit.games.zanki.sums import reckon
from sel_audit.games.zanki.totals import ROLES
from sel_audit.games.zanki.trust import is_plain_terrain
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.words import Words

_GROUNDS = {
    "shore": Ground.LAND,
    "shallow": Ground.SHALLOW,
    "deep": Ground.DEEP,
    "under": Ground.DEEP,
}
_CONDITIONS = ("hidden", "found", "out", "revived", "pushed", "surface", *_GROUNDS)
_STANDING = (
    "etes",
    "sont",
    "voici",
    "restez",
    "toujours",
    "depart",
    "commencez",
    "demarrez",
    "partez",
)
_FALLING = ("est", "es", "tu", "tombe", "donc", "declare", "mis", "mise", "s", "effondre")
_ALLOWING = ("peut", "pouvez", "possible", "permettent", "permet", "offrent")


def read_sums(arena: Arena, post: Post, wrong: set[Fraction], skipped: set[int]) -> None:
    """`skipped`: the lines of a fighting referee's own summary."""
    reckoner = Reckoner(arena, post, wrong)
    for line, _, heading in headed_lines(arena, post):
        if line.index not in skipped:
            reckoning = reckon(post.text(line), arena.thread.reader)
            ranks = {total.rank for total in reckoner.read(line, reckoning)}
            RefereeLine(arena, post, line, reckoning, ranks).read(heading)


def read_scene(arena: Arena, post: Post) -> None:
    for sentence in post.sentences:
        words = sentence.words
        _read_terrain(arena, sentence.at, words)
        _read_range(arena, words)
        for rank in words.ranks(*_CONDITIONS):
            if fighter := _subject(arena, words, rank):
                _read_condition(arena, fighter, sentence, rank)
        if words.asserts("wins") and len(names := arena.named(words.names)) == 1:
            arena.winner = names[0]


def _read_terrain(arena: Arena, line: Message, words: Words) -> None:
    offers_cover = [r for r in words.ranks("cover", "water") if not words.denies(r)]
    may_hide = words.has("hide") and not any(map(words.denies, words.ranks("hide")))
    if words.has("terrain") and words.has("bare_ground", "cover", "water") and not arena.resolving:
        near = words.between(words.ranks("terrain")[0], words.ranks("terrain")[0] + 6)
        if near.has("bare_ground") and not offers_cover:
            arena.bare_at, arena.bare_sure = line, is_plain_terrain(words)
        elif offers_cover:
            arena.bare_at = None
    elif arena.is_opening and words.has("bare_ground") and words.has("hide") and not may_hide:
        arena.bare_at, arena.bare_sure = None if offers_cover else line, True
    if may_hide and words.says(*_ALLOWING):
        arena.bare_at = None


def read_title(arena: Arena) -> None:
    if title := arena.thread.title:
        _read_terrain(arena, title, arena.thread.reader.words(title.text))


def _read_range(arena: Arena, words: Words) -> None:
    if arena.declared or len(arena.fighters) != 2 or words.has("skill", *ROLES):
        return
    if words.asserts("apart", "away", "pushed") or any(map(words.denies, words.ranks("melee"))):
        arena.range = Range.APART
    elif words.asserts("melee") and words.says(*_STANDING):
        arena.range = Range.MELEE


def _subject(arena: Arena, words: Words, rank: int) -> Fighter | None:
    """The fighter whom a word of condition describes: the last one named before it."""
    names = arena.named([words.value(r) for r in words.ranks(NAME) if r < rank])
    return arena.fighters[names[-1]] if names and not words.supposes(rank) else None


def _read_condition(arena: Arena, fighter: Fighter, sentence: Sentence, rank: int) -> None:
    words = sentence.words
    kind, holds = words.kind(rank), not words.denies(rank)
    if kind in ("hidden", "found") and (kind == "hidden") != holds:
        fighter.hidden_since = None
    elif kind in ("hidden", "found"):
        fighter.vanished |= fighter.hidden_since is None and fighter.hidden_at is not None
    elif kind == "out" and holds and words.between(rank - 4, rank).has(NAME):
        is_rule = any(words.value(r) == 0 for r in words.ranks(NUMBER))  # the balance will tell
        named = max(r for r in words.ranks(NAME) if r < rank)
        is_plain = all(
            token.kind in (MARK, NUMBER, "hp", "mana") or token.value in _FALLING
            for token in words.between(named + 1, rank)
        )
        arena.knock_out(fighter, sentence.at, sure=is_plain and not is_rule)
    elif kind == "revived" and holds:
        fighter.out_at = None
    elif kind == "surface":
        fighter.under_since = None
    elif holds and (kind in _GROUNDS or (kind == "pushed" and words.has("water", *_GROUNDS))):
        _read_ground(arena, fighter, words, rank)


def _read_ground(arena: Arena, fighter: Fighter, words: Words, rank: int) -> None:
    """Before the fight it sets a place. Later it adds one: in a sum, only for that turn.

    A status line settles which of the possible places it is.
    """
    kind = words.kind(rank)
    grounds = {_GROUNDS[kind]} if kind in _GROUNDS else set(Ground)
    if arena.is_opening and words.between(rank - 5, rank).has(NAME):
        fighter.grounds, fighter.trodden = grounds, set(grounds)
        return
    fighter.trodden = fighter.trodden | grounds
    is_status = words.kind(0) == NAME and words.value(1) == ":" and words.has("hp")
    if is_status and len(words.ranks(*_GROUNDS)) == 1 and grounds <= fighter.grounds:
        fighter.grounds = grounds
    elif kind == "pushed" or not words.has("attack", "defence", "dodge", "versus"):
        fighter.grounds = fighter.grounds | grounds


def check_impartial(arena: Arena) -> None:
    thread = arena.thread
    post = next((p for p in thread.posts if thread.by_referee(p) and arena.own_fighter(p)), None)
    if post is None:
        return
    title = _kinds([thread.reader.words(thread.title.text)] if thread.title else [])
    told = _kinds([s.words for opening in (thread.posts[0], post) for s in opening.sentences])
    kinds = title or told
    if not kinds:
        arena.record.not_checked(say.NO_KIND())
    if kinds <= {"friendly"} and "wager" not in told:
        return
    name = thread.cast.character(post.author)
    # In a mission, the referee's fighter may be a mere creature.
    is_party = "stakes" in kinds or is_billed(thread, name) or thread.cast.sheet(name).stats
    at = next((s.at for s in post.sentences if s.words.has("referee")), post.start)
    settle = None if is_party and "friendly" not in kinds else say.ANY_STAKES()
    message = say.PARTIAL_REFEREE(name=name)
    arena.record.report("partial-referee", name, at, message, thread.title, settle=settle)


def _kinds(texts: list[Words]) -> set[str]:
    kinds = ("stakes", "mission", "friendly", "wager")
    return {kind for words in texts for kind in kinds if words.asserts(kind)}
