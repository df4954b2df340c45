"""What the referee says of the place, of the stakes, and of how each fighter stands."""

from collections.abc import Iterator

from sel_audit.events import Act, Message
from sel_audit.french.lexicon import NAME, NUMBER
from sel_audit.games.zanki.read.actions import ground_of
from sel_audit.games.zanki.read.figures import ROLES
from sel_audit.games.zanki.read.people import People
from sel_audit.games.zanki.read.words import SENTENCE_ENDS, Words

_GROUNDS = ("shore", "shallow", "deep", "under")
_PLACING = ("en", "dans", "sur")
_ADDING = ("avec", "mais", "sauf", "quelques")
TERRAINS = ("bare_ground", "cover", "water")
#: By kind of word: what it says of a fighter, and what it says when denied.
_CONDITIONS = {"hidden": ("hidden", "seen"), "found": ("seen", "hidden"), "unhide": ("seen", "")}
_CONDITIONS |= {"out": ("out", ""), "revived": ("revived", "")}


def terrain_in(at: Message, words: Words, post: Words, is_opening: bool) -> Iterator[Act]:
    for sentence in words.sentences():
        if sentence.has("modal", "grant") and sentence.asserts("hide"):  # "on peut s'y cacher"
            yield from [] if sentence.has(NAME, "pa") else [Act(at, "cover")]
        elif is_opening and (act := _terrain(at, sentence, words, post)):
            yield act


def _terrain(at: Message, sentence: Words, line: Words, post: Words) -> Act | None:
    """Unless it is called the terrain, bare ground is only a guess from the story."""
    bare, hides, named = Act(at, "bare"), sentence.ranks("hide"), sentence.ranks("terrain")
    near = sentence.cut(named[0] - 2, named[0] + 8) if named else Words()
    if near.has(*TERRAINS) and sentence.asserts("cover", "water"):
        return Act(at, "cover")
    if near.asserts("bare_ground"):
        kind = near.cut(2 * (named[0] > 1), near.ranks("bare_ground")[0])
        is_qualified = line.cut(named[0]).asserts("cover") or sentence.says(*_ADDING)
        is_qualified |= kind.unknown > 0 and not kind.says(":")
        return bare.doubted("wordy") if is_qualified else bare
    if hides and all(map(sentence.denies, hides)):
        return None if sentence.has("melee", "shallow", "cover", "water") else bare
    is_told = sentence.asserts("bare_ground") and not post.asserts("cover", "water")
    return bare.doubted("story") if is_told else None


def stakes_in(at: Message, words: Words) -> list[Act]:
    kinds = {"stakes": "stakes", "mission": "stakes", "wager": "stakes", "friendly": "friendly"}
    found = dict.fromkeys(act for kind, act in kinds.items() if words.asserts(kind))
    return [Act(at, kind) for kind in found]


def conditions_in(at: Message, words: Words, people: People, is_opening: bool) -> Iterator[Act]:
    told: set[tuple[str | None, str]] = set()
    for rank in words.ranks(*_CONDITIONS, *_GROUNDS, "melee", "apart", "pushed", "water"):
        act = None if words.supposes(rank) else _act_at(at, words, rank, people, is_opening)
        if act and (key := (act.actor, f"{act.kind} {act.figures}")) not in told:
            told.add(key)
            yield act


def _act_at(at: Message, words: Words, rank: int, people: People, is_opening: bool) -> Act | None:
    """A status line is sure, and a story at best a doubt."""
    kind, lead = words.kind(rank), words.cut(words.span(rank)[0], rank)
    is_plain = lead.unknown <= is_opening and not lead.has("former")
    if kind in ("melee", "apart"):
        return _range(at, words, rank, is_plain and not lead.has("go", "rush", "away", "blow"))
    if kind in _CONDITIONS:
        return _condition(at, words, rank, people, is_plain)
    if words.denies(rank):
        return None
    sentence = words.sentence(rank)
    if kind == "pushed":
        ground = ground_of(sentence)
        figures = {"ground": ground} if ground else {"range": "apart"}
        return Act(at, "stands", figures=figures).doubted("story")
    is_plain &= is_opening or not sentence.has(*ROLES, "versus")
    start = words.span(rank, SENTENCE_ENDS)[0]
    named = people.named(sentence)
    is_inverted = named and not people.named(words.cut(start, rank))  # "Dans l'eau, Iwa ralentit"
    is_inverted = is_inverted and words.value(start) in _PLACING
    name = named[0] if is_inverted else people.subject(words, rank)
    return _ground(at, words, rank, name, is_plain and not is_inverted)


def _range(at: Message, words: Words, rank: int, is_plain: bool) -> Act | None:
    if words.sentence(rank).has(*ROLES, "skill", "value") or words.kind(rank + 1) == NUMBER:
        return None  # a kind of attack, or of skill
    is_melee = words.kind(rank) == "melee"
    act = Act(
        at, "stands", figures={"range": "apart" if is_melee == words.denies(rank) else "melee"}
    )
    if is_plain:
        return act
    return None if is_melee else act.doubted("story")


def _condition(at: Message, words: Words, rank: int, people: People, is_plain: bool) -> Act | None:
    kind, name = _CONDITIONS[words.kind(rank)][words.denies(rank)], people.subject(words, rank)
    if kind == "out":
        sentence, lead = words.sentence(rank), words.cut(words.span(rank)[0], rank)
        if sentence.has("modal", "supposing") or not people.named(sentence) or lead.unknown > 2:
            return None
        is_plain &= bool(people.named(words.cut(rank - 6, rank)))
    act = Act(at, kind, name) if is_plain else Act(at, kind, name).doubted("story")
    return act if kind and name else None


def _ground(at: Message, words: Words, rank: int, name: str | None, is_plain: bool) -> Act | None:
    kind, sentence, clause = words.kind(rank), words.sentence(rank), words.clause(rank)
    is_for_all = sentence.has("everyone", "you") and not sentence.names
    is_placed = kind == "under" or words.cut(rank - 4, rank).says(*_PLACING)
    is_scenery = kind == "water" and (clause.has(*_GROUNDS) or not clause.has("go", "dive", "left"))
    if is_scenery or not is_placed or not (name or is_for_all):
        return None
    ground = ground_of(words.cut(rank, rank + 1)) or "water"
    act = Act(at, "stands", None if is_for_all else name, figures={"ground": ground})
    if is_plain:
        return act
    return act.doubted("story") if sentence.names or is_for_all else None
