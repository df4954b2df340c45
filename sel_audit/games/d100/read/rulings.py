"""Sentences that speak to the table: refusing, taking back, asking leave and giving it."""

from collections.abc import Iterator, Sequence

from sel_audit.events import UNREAD, Act
from sel_audit.french.figures import DIE
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.line import Remark
from sel_audit.french.refereed import ruling
from sel_audit.french.words import Run, Sentence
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


def _remarks(said: Sentence, *kinds: str) -> list[Remark]:
    clauses = {word.unit for word in said.words}
    return [remark for remark in said.line.says(*kinds) if remark.clause in clauses]


def _is_direct(words: Run) -> bool:
    return len(words) <= _SHORT or words.has("me", "you", "yourself", "mine", "retouch")


def _says(said: Sentence, kind: str) -> bool:
    """Even in what the shared reader takes for a story, if it has a mark or a figure."""
    words = said.words
    is_talk = said.is_aside or words.has(NUMBER) or (said.line.by_referee and _is_direct(words))
    return bool(_remarks(said, kind) or (is_talk and words.asserts(kind)))


def _is_sorry(said: Sentence) -> bool:
    return _says(said, "sorry") and not said.words.among("lateness")


def _take_back(said: Sentence) -> Act | None:
    """An edit or an apology that names nothing may only mend a spelling."""
    line, words, opening = said.line, said.words, _opening(said.words)
    topics = _topics(said.whole_line)
    is_mended = words.has("retouch") and (topics or words.has(NUMBER))
    is_plain = _says(said, "take_back") or is_mended
    is_owned = topics and _is_sorry(said)
    hesitates = said.rank and opening.among("second_thoughts") and not _topics(opening[:1])
    is_hinted = (
        words.has("retouch") or words.asserts("take_back") or (hesitates and line.by_referee)
    )
    if not (is_plain or is_owned or is_hinted):
        return None
    mends_a_figure = words.has(NUMBER) and not _topics(words)  # it withdraws no roll
    about = tuple(t for t in topics if not (mends_a_figure and t == "roll"))
    act = said.act("take_back", line.speaker, about=about)
    is_chatter = line.by_referee and said.whole_line.unknown > _SHORT
    return act if is_plain or (is_owned and not is_chatter) else act.doubted("chatter")


def by_player(said: Sentence) -> Iterator[Act]:
    if act := _take_back(said):
        yield act
    elif _is_sorry(said):
        yield said.act(UNREAD, said.line.speaker)  # they may be owning up to something


def by_master(said: Sentence) -> Iterator[Act]:
    words, line, speaker = said.words, said.whole_line, said.line.speaker
    if act := _take_back(said):
        yield act
    remarks = _remarks(said, "leave") or _remarks(said, "refusal")
    remarks = [r for r in remarks if r.clause.tokens[0].kind not in WEAPONS]  # "le colt accorde"
    near = (*said.earlier[-2:], said)
    if ruled := remarks and ruling(remarks[0], said.line, None, None):
        about = (ruled.kind == "grant" and _topics(words)) or _topics(line)
        act = said.act(ruled.kind, speaker, *line.names, about=about, **ruled.figures)
        yield act if ruled.is_sure or said.is_aside or _is_direct(words) else act.doubted("wordy")
    elif not said.rank and _opening(words).among("refusing"):
        yield said.act("refusal", speaker).doubted("wordy")
    elif words.among("lenient") and any(s.words.has("target", "roll") for s in near):
        yield said.act(UNREAD, speaker, about=("outcome",))
    if _says(said, "reroll"):
        yield said.act("reroll", speaker, *words.names)


def _opening(words: Run) -> Run:
    """Past the aside mark, a name and a filler or two."""
    plain = [word for word in words if word.kind not in (MARK, NAME, "referee")][:4]
    long = [rank for rank, word in enumerate(plain, 1) if word.kind == WORD and len(word.raw) > 3]
    return Run(plain[: min(long, default=len(plain))])


def requests(post: Sequence[Sentence]) -> tuple[str, ...]:
    """ "Je peux riposter quand même ?": what a player asks leave for."""
    asking = (s.words for s in post if s.words.among("asking") and s.words.says("?"))
    return _topics(Run(word for words in asking for word in words))


def assent(post: Sequence[Sentence], name: str, topics: tuple[str, ...]) -> Iterator[Act]:
    """The "oui" with which the game master answers a request; or an answer in other words."""
    talk = [said for said in post[:_SHORT] if said.is_aside or _is_direct(said.words)]
    talk = [said for said in talk if set(said.words.names) <= {name}]
    if any(_opening(said.words).among("refusing") for said in talk):
        return
    agreed = [s for s in talk if _opening(s.words).among("agreeing") or s.words.asserts("grant")]
    other = [s for s in talk if not (_topics(s.words) or s.words.has("negation"))]
    for said in (agreed or other)[:1]:
        if not said.whole_line.has("will"):
            yield said.act("grant" if agreed else UNREAD, said.line.speaker, name, about=topics)


def reproaches(said: Sentence, figure: int | None) -> Iterator[Act]:
    """The game master recalls the last `figure` to a player: "à 77 tu restes au sol"."""
    words = said.words
    is_recalled = any(n.value == figure and n[-1].kind == "filler" for n in words.of(NUMBER))
    if is_recalled and (words.has("you") or words.says("ton", "ta")) and not words.has("may"):
        yield said.act(UNREAD, said.line.speaker, *words.names)
