"""The game master's figures and verdicts, and whose each is."""

from collections.abc import Iterator, Mapping, Sequence

from sel_audit.events import ACTOR, Act
from sel_audit.french.lexicon import NAME, NUMBER
from sel_audit.french.words import Sentence, Word
from sel_audit.games.d100.read.figures import BARE, DAMAGE, ROLL, THRESHOLD, Figure
from sel_audit.games.d100.read.people import spoken_of
from sel_audit.games.d100.read.vocabulary import STRIKES, WEAPONS
from sel_audit.parsers.folding import words_of

_AGAINST = ("contre", "vs", ">")
_VERDICTS = ("succeeded", "failed")
_SHORT = 12  # words in a verdict that stands apart from any figure


def rulings(said: Sentence, figures: Sequence[Figure], targets: Mapping[str, int]) -> Iterator[Act]:
    """A target may come with its condition: "si tu fais moins de 40"."""
    words = said.words
    figures = [f for f in figures if f.role == THRESHOLD or not f.word.is_supposed]
    roles = {figure.role for figure in figures}
    wills = [word for word in words.of("will") if not word.is_denied]
    placed: list[tuple[int, Act]] = []
    if wills:
        act = _about(wills[0], "will", hidden=words.has("hidden"))
        placed.append((wills[0].rank if DAMAGE in roles else -1, act))
    if THRESHOLD not in roles and (value := _named_target(said, targets)):
        placed.append((-1, _about(words[-1], THRESHOLD, value=value)))
    for figure in figures:
        word, is_bare = figure.word, figure.role == BARE
        is_will = wills and wills[0].rank < word.rank and not words.has("damage", "inflicts")
        if figure.role == DAMAGE and not is_will:
            act = damage(said, word, figure.value)
        else:
            kind = THRESHOLD if figure.role == THRESHOLD else ROLL
            act = _about(word, kind, value=figure.value, bare=is_bare)
        is_alone = figure.role == THRESHOLD and len(figures) == 2 and DAMAGE not in roles
        placed.append((-1 if is_alone else word.rank, act))  # "24 pour un seuil de 65"
    announced = [word for word in words.of("damage") if not word.is_denied]
    if announced and DAMAGE not in roles and not wills:
        placed.append((len(words), damage(said, announced[0], None)))
    placed += _verdict(said)
    yield from (act for _, act in sorted(placed, key=lambda pair: pair[0]))


def _named_target(said: Sentence, targets: Mapping[str, int]) -> int | None:
    if not targets or not (said.is_aside or said.words.has("target", "roll")):
        return None
    text = f" {' '.join(words_of(' '.join(word.raw for word in said.words)))} "
    named = [name for name in targets if f" {' '.join(words_of(name))} " in text]
    return targets[max(named, key=len)] if named else None


def _about(word: Word, kind: str, **figures: int | None) -> Act:
    name, is_plain = spoken_of(word)
    foes = (
        w
        for w in word.said.between(0, word.rank).of(NAME)
        if w.link.value in _AGAINST or w[-1].kind == "attack"
    )
    act = word.said.act(kind, name, *[w.value for w in foes if w.value != name][:1], **figures)
    return act if is_plain else act.doubted("unnamed", ACTOR)


def damage(said: Sentence, word: Word, value: int | None) -> Act:
    """ "Dégâts sur Jeanne", "Marius inflige 40 à Jeanne": the name nearest to the figure."""
    names = [name for name in said.words.of(NAME) if not _deals(name)]
    anchor = next(reversed(said.between(0, word.rank).of("damage")), word)
    close = [name for name in names if anchor.start <= name.rank < anchor.end]
    later = [name for name in names if name.rank > word.rank and name.subject is None and name.rest]
    if not (near := close or [name for name in names if name not in later]):
        act = said.act(DAMAGE, None, value=value)
        is_a_strangers = said.between(anchor.rank, word.rank).unknown
        return act.doubted("unnamed", ACTOR) if is_a_strangers else act
    name = min(near, key=lambda name: abs(name.rank - anchor.rank))
    act = said.act(DAMAGE, name.value, value=value)
    if name.before.kind == "damage" and name.preposition in ("de", "d", "du"):
        return act.doubted("dealt", ACTOR)
    return act if close or len(said.words.names) == 1 else act.doubted("unnamed", ACTOR)


def _deals(name: Word) -> bool:
    is_agent = str(name[-1].value).endswith(" par") or name.preposition == "par"
    acts = name[1].kind in ("inflicts", "succeeded", *STRIKES, "attack")
    return is_agent or name[-2].kind in WEAPONS or (acts and not name[1].among("suffering"))


def _verdict(said: Sentence) -> Iterator[tuple[int, Act]]:
    for word in said.words.of(*_VERDICTS):
        is_near = said.is_aside or len(said.words) <= _SHORT or said.whole_line.has(NUMBER)
        is_gain = word.rest.has("level", NUMBER) or word[-1].value in ("en", "y")
        if word.is_supposed or is_gain or not is_near or word[-1].value in ("du", "au"):
            continue
        is_good = (word.kind == "succeeded") != word.is_denied
        kind = "failure" if not is_good else "wins" if word.among("winning") else "success"
        heading = word[2].value if word[1].value == ":" and word[2].kind == NAME else None
        yield word.rank, said.act(kind, heading or next(iter(word.clause.names), None) or word.doer)
        return
