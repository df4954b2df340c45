"""Sentences that speak to the table: refusing, taking back, asking leave and giving it."""

from collections.abc import Collection, Iterator, Sequence

from sel_audit.events import UNREAD, Act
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
    elif spoken("sorry") and not (line.by_referee or words.among("lateness")):
        yield said.act(UNREAD, line.speaker)  # they may be owning up to something
    if not line.by_referee:
        if spoken("refusal") and said.is_aside and _topics(words) == ("roll",):
            yield remark("take_back", words)
    elif any(_grants(word) for word in spoken("grant")):
        yield remark("grant", words if _topics(words) else said.whole_line)
    elif (
        spoken("refusal")
        or any(w.is_denied for w in spoken("grant"))
        or (is_talk and _objects(said))
    ):
        yield remark("refusal", said.whole_line)
    elif words.among("lenient") and any(
        s.words.has("target", "roll") for s in (*said.earlier[-2:], said)
    ):
        yield said.act(UNREAD, line.speaker, about=("outcome",))
    if line.by_referee and any(not word.is_denied for word in spoken("reroll")):
        yield said.act("reroll", line.speaker, *words.names)


def _grants(word: Word) -> bool:
    """Not "son sabre lui accorde un niveau"."""
    subject = (
        word.subject
        if not word.is_noun and word.raw.endswith("e") and " " not in word.value
        else None
    )
    return not word.is_denied and (subject is None or subject.kind in ("me", "referee"))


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
    """The "oui" with which the game master answers a request; or an answer in other words."""
    talk = [said for said in post[:_SHORT] if said.is_aside or len(said.words) <= _SHORT]
    talk = [said for said in talk if set(said.words.names) <= {name}]
    if not any(_opening(said.words).says("non", "nope") for said in talk):
        agreed = [
            s for s in talk if _opening(s.words).among("agreeing") or s.words.asserts("grant")
        ]
        for said in agreed[:1]:
            if not said.whole_line.has("will"):
                yield said.act("grant", said.line.speaker, name, about=topics)
        unknown = [s for s in talk if not (agreed or _topics(s.words) or s.words.has("negation"))]
        yield from (said.act(UNREAD, said.line.speaker, name, about=topics) for said in unknown[:1])


def reproaches(said: Sentence, figures: Collection[int]) -> Iterator[Act]:
    """The game master recalls one of the last `figures` to a player: "à 77 tu restes au sol"."""
    words = said.words
    is_recalled = any(n.value in figures and n[-1].kind == "filler" for n in words.of(NUMBER))
    if is_recalled and (words.has("you") or words.says("ton", "ta")) and not words.has("may"):
        yield said.act(UNREAD, said.line.speaker, *words.names)
