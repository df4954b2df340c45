"""Sentences that speak to the table: refusing, taking back, asking leave and giving it."""

from collections.abc import Iterator, Sequence

from sel_audit.events import Act
from sel_audit.french.figures import DIE
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.games.d100.read.prose import Run, Sentence, Word
from sel_audit.games.d100.read.vocabulary import BANDS, WEAPONS, ZONES

#: The kinds of word that show what a remark is about.
_TOPICS = {
    "roll": ("roll", "die", DIE, "own_die", "invitation", "reroll"),
    "outcome": ("target", "succeeded", "failed"),
    "first": ("first", "priority", "opens", "speed", "faster", "slower"),
    "level": ("level", "gain", "loss", *WEAPONS),
    "wound": (*BANDS, "wound", "damage", "band"),
    "place": (*ZONES, "hurt"),
    "riposte": ("riposte", "to_riposte", "will", "tough"),
    "out": ("out", "revived", "mortal", "rises"),
}
_SHORT = 6  # words in a remark that needs no aside mark to be one


def _topics(words: Run) -> tuple[str, ...]:
    return tuple(topic for topic, kinds in _TOPICS.items() if words.has(*kinds))


def remarks(said: Sentence) -> Iterator[Act]:
    words, line = said.words, said.line
    is_direct = len(words) <= _SHORT or words.has("me", "you", "mine", "retouch")
    is_talk = words[-1].is_aside or words.has(NUMBER) or (line.by_referee and is_direct)

    def spoken(*kinds: str) -> list[Word]:
        found = [word for word in words.of(*kinds) if not word.is_supposed]
        return [word for word in found if is_talk or (line.by_referee and " " in word.value)]

    def remark(kind: str, about: Run) -> Act:
        whom = said.whole_line.names if line.by_referee and kind != "take_back" else []
        lasting = kind == "grant" and said.whole_line.has("lasting")
        return said.act(kind, line.speaker, *whom, about=_topics(about), lasting=lasting)

    is_sorry = spoken("sorry") and not words.among("lateness") and _topics(said.whole_line)
    if spoken("take_back", "retouch") or is_sorry:
        yield remark("take_back", said.whole_line)
    if not line.by_referee:
        if spoken("refusal") and said.is_aside and _topics(words) == ("roll",):
            yield remark("take_back", words)
    elif any(not word.is_denied for word in spoken("grant")):
        yield remark("grant", words if _topics(words) else said.whole_line)
    elif spoken("refusal", "grant") or (is_talk and _objects(said)):
        yield remark("refusal", said.whole_line)
    if line.by_referee and any(not word.is_denied for word in spoken("reroll")):
        yield said.act("reroll", line.speaker, *words.names)


def _objects(said: Sentence) -> bool:
    """ "Non, les joueurs ne lancent pas": a protest that comes with a rule."""
    opening = _opening(said.words)
    line = said.whole_line if opening.has("no") or opening.says("non") else Run()
    return line.has("negation", "failed") and bool(_topics(line))


def _opening(words: Run) -> Run:
    """Past the aside mark, a name and a filler or two."""
    plain = [word for word in words if word.kind not in (MARK, NAME, "referee")]
    first = next(
        (rank for rank, w in enumerate(plain) if w.kind == WORD and len(w.raw) > 3), _SHORT
    )
    return Run(plain[: min(first + 1, 4)])


def requests(post: Sequence[Sentence]) -> tuple[str, ...]:
    """ "Je peux riposter quand même ?": what a player asks leave for."""
    asking = (s.words for s in post if s.is_aside and s.words.among("asking") and s.words.says("?"))
    return _topics(Run(word for words in asking for word in words))


def assent(post: Sequence[Sentence], name: str, topics: tuple[str, ...]) -> Iterator[Act]:
    """The "oui" or "accordé" with which the game master answers a request."""
    talk = [said for said in post[:_SHORT] if said.is_aside or len(said.words) <= _SHORT]
    talk = [said for said in talk if set(said.words.names) <= {name}]
    if not any(_opening(said.words).says("non", "nope") for said in talk):
        agreed = [
            s for s in talk if _opening(s.words).among("agreeing") or s.words.asserts("grant")
        ]
        for said in agreed[:1]:
            if not said.whole_line.has("will"):
                yield said.act("grant", said.line.speaker, name, about=topics)
