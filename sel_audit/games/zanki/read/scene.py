"""What the referee says of the place, of the stakes, and of how each fighter stands."""

from collections.abc import Iterator

from sel_audit.events import Act, Message
from sel_audit.french.lexicon import NAME, NUMBER
from sel_audit.games.zanki.read.actions import ground_of
from sel_audit.games.zanki.read.people import People
from sel_audit.games.zanki.read.words import Words

_GROUNDS = ("shore", "shallow", "deep", "under")
_ADDING = ("avec", "mais", "sauf", "quelques")
_TERRAINS = ("bare_ground", "cover", "water")
_CONDITIONS = {
    "hidden": "hidden",
    "found": "seen",
    "unhide": "seen",
    "out": "out",
    "revived": "revived",
}


def terrain_in(at: Message, words: Words, post: Words, is_opening: bool) -> Iterator[Act]:
    """Unless it is called the terrain, bare ground is only a guess from the story."""
    for sentence in words.sentences():
        has_cover, hides = sentence.asserts("cover", "water"), sentence.ranks("hide")
        named = sentence.ranks("terrain")[:1]
        near = sentence.cut(named[0] - 2, named[0] + 8) if named else Words(())
        if sentence.has("modal", "grant") and sentence.asserts("hide"):
            yield from [] if sentence.has(NAME, "pa") else [Act(at, "cover")]
        elif not is_opening:
            continue
        elif near.has(*_TERRAINS) and has_cover:
            yield Act(at, "cover")
        elif near.asserts("bare_ground"):
            kind = near.cut(2 * (named[0] > 1), near.ranks("bare_ground")[0])
            is_qualified = words.cut(named[0]).asserts("cover") or sentence.says(*_ADDING)
            is_qualified |= kind.unknown > 0 and not kind.says(":")
            yield Act(at, "bare").doubted("wordy") if is_qualified else Act(at, "bare")
        elif hides and all(map(sentence.denies, hides)):
            yield from (
                [] if sentence.has("melee", "shallow", "cover", "water") else [Act(at, "bare")]
            )
        elif sentence.asserts("bare_ground") and not post.asserts("cover", "water"):
            yield Act(at, "bare").doubted("story")


def stakes_in(at: Message, words: Words) -> list[Act]:
    kinds = {"stakes": "stakes", "mission": "stakes", "wager": "stakes", "friendly": "friendly"}
    found = dict.fromkeys(act for kind, act in kinds.items() if words.asserts(kind))
    return [Act(at, kind) for kind in found]


def conditions_in(at: Message, words: Words, people: People, is_opening: bool) -> Iterator[Act]:
    told: set[tuple[str | None, str]] = set()
    for rank in words.ranks(*_CONDITIONS, *_GROUNDS, "melee", "apart", "pushed", "water"):
        act = None if words.supposes(rank) else _condition(at, words, rank, people, is_opening)
        if act and (key := (act.actor, f"{act.kind} {act.figures}")) not in told:
            told.add(key)
            yield act


def _condition(
    at: Message, words: Words, rank: int, people: People, is_opening: bool
) -> Act | None:
    kind, holds = words.kind(rank), not words.denies(rank)
    sentence, name = words.sentence(rank), people.subject(words, rank)
    lead = words.cut(words.span(rank)[0], rank)
    is_plain = lead.unknown <= is_opening and not lead.has("former")
    if kind in ("melee", "apart"):
        is_gloss = (
            sentence.has("skill", "attack", "defence", "dodge", "value")
            or words.kind(rank + 1) == NUMBER
        )
        figures = {"range": "melee" if (kind == "melee") == holds else "apart"}
        act = Act(at, "stands", figures=figures)
        is_status = is_plain and not lead.has("go", "rush", "away", "blow")
        return (
            None
            if is_gloss
            else act
            if is_status
            else act.doubted("story")
            if kind == "apart"
            else None
        )
    if kind in _CONDITIONS and name:
        seen = {"hidden": "seen", "found": "hidden"}
        told = _CONDITIONS[kind] if holds else seen.get(kind)
        is_rule = kind == "out" and (
            sentence.has("modal", "supposing") or not people.named(sentence)
        )
        if not told or is_rule:
            return None
        act = Act(at, told, name)
        is_status = is_plain and (kind != "out" or bool(people.named(words.cut(rank - 6, rank))))
        return (
            act
            if is_status
            else None
            if kind == "out" and lead.unknown > 2
            else act.doubted("story")
        )
    if not holds or kind in _CONDITIONS:
        return None
    return _place(at, words, rank, name, is_plain, is_opening)


def _place(
    at: Message, words: Words, rank: int, name: str | None, is_plain: bool, is_opening: bool
) -> Act | None:
    """Before the fight it sets a place; later only a status line does."""
    kind, sentence, clause = words.kind(rank), words.sentence(rank), words.clause(rank)
    is_for_all = sentence.has("everyone", "you") and not sentence.names
    if kind == "pushed":
        ground = ground_of(sentence)
        return (
            Act(at, "stands", figures={"ground": ground}).doubted("story")
            if ground
            else Act(at, "stands", figures={"range": "apart"}).doubted("story")
        )
    is_placed = kind == "under" or words.cut(rank - 4, rank).says("en", "dans", "sur")
    if (kind == "water" and clause.has(*_GROUNDS)) or not is_placed or not (name or is_for_all):
        return None
    if kind == "water" and not clause.has("go", "dive", "left"):
        return None
    act = Act(
        at,
        "stands",
        None if is_for_all else name,
        figures={"ground": ground_of(words.cut(rank, rank + 1)) or "water"},
    )
    is_status = is_plain and (
        is_opening or not sentence.has("attack", "defence", "dodge", "versus")
    )
    return act if is_status else act.doubted("story") if sentence.names or is_for_all else None
