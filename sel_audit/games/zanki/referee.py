"""The referee's posts: the terrain, who is hidden or out, the sums, and who may referee at all."""

from sel_audit.events import Message
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.arena import Arena, Fighter, Ground, Range
from sel_audit.games.zanki.balances import RefereeLine
from sel_audit.games.zanki.declarations import is_billed
from sel_audit.games.zanki.sheets import headed_lines
from sel_audit.games.zanki.sums import reckon
from sel_audit.games.zanki.totals import Totals
from sel_audit.parsers.lexicon import NAME
from sel_audit.replay.forum.prose import Post, Sentence, Words


def read_sums(arena: Arena, post: Post, totals: Totals, skipped: set[int]) -> None:
    """`skipped`: the lines of a fighting referee's own summary."""
    totals.begin()
    for line, _, heading in headed_lines(arena, post):
        if line.index not in skipped:
            reckoning = reckon(line.text, arena.thread.reader)
            ranks = {total.rank for total in totals.read(post, line, reckoning)}
            RefereeLine(arena, post, line, reckoning, ranks).read(heading)


def read_scene(arena: Arena, post: Post) -> None:
    for sentence in post.sentences:
        words = sentence.words
        _read_terrain(arena, sentence.at, words)
        _read_range(arena, words)
        for rank in range(len(words)):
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
            arena.bare_at = line
        elif offers_cover:
            arena.bare_at = None
    if may_hide and any(
        t.value in ("peut", "pouvez", "possible", "permettent", "permet") for t in words
    ):
        arena.bare_at = None


def read_title(arena: Arena) -> None:
    if title := arena.thread.title:
        _read_terrain(arena, title, arena.thread.reader.words(title.text))


def _read_range(arena: Arena, words: Words) -> None:
    if (
        arena.declared
        or len(arena.fighters) != 2
        or words.has("attack", "skill", "defence", "dodge")
    ):
        return
    apart, close = words.asserts("apart", "away", "pushed"), words.asserts("melee")
    is_state = any(
        t.value
        in (
            "etes",
            "sont",
            "depart",
            "commencez",
            "debutez",
            "position",
            "toujours",
            "demarrez",
            "partez",
        )
        for t in words
    )
    if apart or any(map(words.denies, words.ranks("melee"))):
        arena.range = Range.APART
    elif close and is_state:
        arena.range = Range.MELEE


def _subject(arena: Arena, words: Words, rank: int) -> Fighter | None:
    """The fighter whom a word of condition describes: the last one named before it."""
    kinds = (
        "hidden",
        "found",
        "out",
        "revived",
        "pushed",
        "shore",
        "shallow",
        "deep",
        "under",
        "surface",
    )
    if words.kind(rank) not in kinds or words.supposes(rank):
        return None
    names = arena.named([words.value(r) for r in words.ranks(NAME) if r < rank])
    return arena.fighters[names[-1]] if names else None


def _read_condition(arena: Arena, fighter: Fighter, sentence: Sentence, rank: int) -> None:
    words = sentence.words
    kind, holds = words.kind(rank), not words.denies(rank)
    if kind in ("hidden", "found"):
        if (kind == "hidden") != holds:
            fighter.hidden_since = None
        elif fighter.hidden_since is None and fighter.hidden_at:
            fighter.vanished = True
    elif kind == "out" and holds and words.between(rank - 4, rank).has(NAME):
        arena.knock_out(fighter, sentence.at)
    elif kind == "revived" and holds:
        fighter.out_at = None
    elif kind == "surface":
        fighter.under_since = None
    elif holds and kind != "out":
        named = {
            "shore": Ground.LAND,
            "shallow": Ground.SHALLOW,
            "deep": Ground.DEEP,
            "under": Ground.DEEP,
        }
        grounds = {named[kind]} if kind in named else set(Ground) if words.has("water") else set()
        is_start = (
            not arena.resolving and not arena.declared and words.between(rank - 5, rank).has(NAME)
        )
        if is_start and grounds:
            fighter.grounds = grounds
        elif kind == "pushed" or not words.has("attack", "defence", "dodge", "versus"):
            fighter.grounds = fighter.grounds | grounds
        fighter.trodden = fighter.trodden | grounds if not is_start else set(fighter.grounds)


def check_impartial(arena: Arena) -> None:
    thread = arena.thread
    rulings = [post for post in thread.posts if thread.by_referee(post) and arena.own_fighter(post)]
    if not rulings:
        return
    title = thread.reader.words(thread.title.text if thread.title else "")
    opening = [
        sentence.words for post in (thread.posts[0], rulings[0]) for sentence in post.sentences
    ]
    kinds = {
        kind
        for words in (title, *opening)
        for kind in ("stakes", "mission", "friendly", "wager")
        if words.asserts(kind)
        or (kind == "friendly" and words.has(kind) and not words.has("stakes"))
    }
    if (title.has("friendly") and "wager" not in kinds) or (kinds <= {"friendly"} and kinds):
        return
    if not kinds:
        arena.record.not_checked(say.NO_KIND())
        return
    post = rulings[0]
    name = thread.cast.character(post.author)
    claims = (s.at for ruling in rulings for s in ruling.sentences if s.words.has("referee"))
    is_sure = "friendly" not in kinds or title.has("stakes", "mission")
    is_sure = is_sure and (
        "stakes" in kinds or is_billed(thread, name) or bool(thread.cast.sheet(name).stats)
    )
    at = next(
        (line for line in claims if line in post.lines), post.lines[0] if post.lines else post.start
    )
    message = say.PARTIAL_REFEREE(name=name)
    arena.record.report(
        "partial-referee",
        name,
        at,
        message,
        thread.title,
        settle=None if is_sure else say.ANY_STAKES(),
    )
