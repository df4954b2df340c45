"""What the referee says of the place, of the stakes, and of how each fighter stands."""

from collections.abc import Iterator

from sel_audit.events import Act
from sel_audit.french.lexicon import NAME, NUMBER
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.zanki.read.actions import ground_of
from sel_audit.games.zanki.read.dialect import ROLES
from sel_audit.games.zanki.read.people import People

TERRAINS = ("bare_ground", "cover", "water")
_GROUNDS = ("shore", "shallow", "deep", "under")
_PLACING = ("en", "dans", "sur")
#: By kind of word: what it says of a fighter, and what it says when denied.
_CONDITIONS = {"hidden": ("hidden", "seen"), "found": ("seen", "hidden"), "unhide": ("seen", "")}
_CONDITIONS |= {"out": ("out", ""), "revived": ("revived", "")}
_STAKES = {"stakes": "stakes", "mission": "stakes", "wager": "stakes", "friendly": "friendly"}


def terrain_in(said: Sentence, post: Run, is_opening: bool) -> Act | None:
    """Unless it is called the terrain, or stands alone, bare ground is a guess from the story."""
    words, bare, cover = said.words, said.act("bare", None), said.act("cover", None)
    hides, named = words.of("hide"), words.of("terrain")
    if words.has("modal", "grant") and words.asserts("hide"):  # "on peut s'y cacher"
        return None if words.has(NAME, "pa") else cover
    if not is_opening:
        return None
    near = said.between(named[0].rank - 2, named[0].rank + 8) if named else words
    is_called = bool(named) or (words[0].kind in TERRAINS and not words[0].clause.unknown)
    if is_called and near.has(*TERRAINS) and words.asserts("cover", "water"):
        return cover
    if is_called and (grounds := near.asserts("bare_ground")):
        is_qualified = said.whole_line.asserts("cover") or grounds[0].clause.unknown
        return bare.doubted("wordy") if is_qualified else bare
    if hides and all(word.is_denied for word in hides):
        return None if words.has("melee", "shallow", "cover", "water") else bare
    is_told = words.asserts("bare_ground") and not post.asserts("cover", "water")
    return bare.doubted("story") if is_told else None


def stakes_in(words: Run) -> list[Act]:
    found = {_STAKES[word.kind]: word for word in words.asserts(*_STAKES)}
    return [word.said.act(kind, None) for kind, word in found.items()]


def conditions_in(words: Run, people: People, is_opening: bool) -> Iterator[Act]:
    """A status line is sure, and a story at best a doubt."""
    told: list[Act] = []
    for word in words.of(*_CONDITIONS, *_GROUNDS, "melee", "apart", "pushed", "water"):
        is_plain = word.lead.unknown <= is_opening and not word.lead.has("former")
        if word.is_supposed:
            continue
        if word.kind in ("melee", "apart"):
            act = _range(word, is_plain and not word.lead.has("go", "rush", "away", "blow"))
        elif word.kind in _CONDITIONS:
            act = _condition(word, people, is_plain)
        else:
            is_plain &= is_opening or not word.said.words.has(*ROLES, "versus")
            act = None if word.is_denied else _ground(word, people, is_plain)
        if act and not any(map(act.says_the_same, told)):
            told.append(act)
            yield act


def _range(word: Word, is_plain: bool) -> Act | None:
    if word.said.words.has(*ROLES, "skill", "value") or word[1].kind == NUMBER:
        return None  # a kind of attack, or of skill
    is_melee = word.kind == "melee"
    act = word.said.act("stands", None, range="apart" if is_melee == word.is_denied else "melee")
    return act if is_plain else None if is_melee else act.doubted("story")


def _condition(word: Word, people: People, is_plain: bool) -> Act | None:
    kind, sentence = _CONDITIONS[word.kind][word.is_denied], word.said.words
    if kind == "out":
        if sentence.has("modal", "almost") or not people.named(sentence) or word.lead.unknown > 2:
            return None
        if not (word.lead.is_all("filler", "they", "left") or people.named(word.lead)):
            return None
        is_plain &= bool(people.named(word.said.between(word.rank - 6, word.rank)))
    act = word.said.act(kind, people.of(word)[0])
    return (act if is_plain else act.doubted("story")) if kind and act.actor else None


def _ground(word: Word, people: People, is_plain: bool) -> Act | None:
    said, clause = word.said, word.clause
    if word.kind == "pushed":
        ground = ground_of(said.words)
        moved = said.act("stands", None, ground=ground, range=None if ground else "apart")
        return moved.doubted("story")
    named = people.named(said.words)
    is_inverted = named and not people.named(said.between(0, word.rank))  # "Dans l'eau, Iwa nage"
    is_for_all = said.words.has("everyone", "you") and not said.words.names
    name = None if is_for_all else named[0] if is_inverted else people.of(word)[0]
    is_placed = word.kind == "under" or said.between(word.rank - 4, word.rank).says(*_PLACING)
    is_entered = clause.has("go", "dive", "left") and not clause.has(*_GROUNDS)
    is_scenery = word.kind == "water" and not is_entered
    if is_scenery or not is_placed or not (name or is_for_all):
        return None
    act = said.act("stands", name, ground=ground_of(Run([word])) or "water")
    if is_plain and not is_inverted:
        return act
    return act.doubted("story") if named or is_for_all else None
