"""Words that were not understood, and may change a ruling.

Nothing here is read for its meaning. A `remark` only turns into doubts the faults that it stands
close to, and whose topic it may bear on.
"""

from collections.abc import Collection, Iterator, Sequence

from sel_audit.events import UNREAD, Act
from sel_audit.french.lexicon import NAME, NUMBER, WORD
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.d100.read.figures import DAMAGE, ROLL, SMALL, THRESHOLD, is_other
from sel_audit.games.d100.read.vocabulary import BANDS, STRIKES, WEAPONS, ZONES

#: What may be bent after each kind of figure.
_AT_STAKE = {None: (), THRESHOLD: ("roll",), ROLL: ("outcome",), DAMAGE: ("riposte", "out")}
#: By topic, the kinds of word in which a house rule would be stated.
_CUSTOMS = {
    "first": ("first", "opens", "priority", "speed", "weapon", "firearm"),
    "level": ("level", "weapon", *WEAPONS),
    "wound": (*BANDS, "wound", "damage", *WEAPONS),
    "riposte": ("riposte", "to_riposte", "will"),
}
_FEWEST_UNKNOWN = 2
_TELLS_THE_BLOW = (*BANDS, *STRIKES, *ZONES, "wound", "blood", "falls", "out")


def spare_numbers(said: Sentence, read: Collection[int]) -> list[Word]:
    """`read` holds the figures that were given a role."""
    numbers = (w for w in said.words.of(NUMBER) if w.raw.isdecimal() and w.value not in read)
    return [word for word in numbers if not (is_other(word) or word.is_supposed)]


def by_master(
    said: Sentence, acts: Sequence[Act], last: str | None, read: Collection[int]
) -> Iterator[Act]:
    """`acts` is what was read in the sentence, and `last` the kind of the latest figure."""
    words, spare = said.words, spare_numbers(said, read)
    idle = (UNREAD, "success") if last == DAMAGE else (UNREAD,)  # "il tient debout"
    acts = [act for act in acts if act.kind not in idle]
    about: list[str] = []
    is_a_heading = any(s.words.has("target") for s in said.later[:1] if s.line is said.line)
    if not is_a_heading and (
        any(word.value > SMALL for word in spare) or _may_bend(said, acts, last)
    ):
        is_addressed = words.has("you", "yourself", NAME)
        about += _AT_STAKE[last] if is_addressed or last != THRESHOLD else ()
        about += ["wound"] if last == DAMAGE and (spare or not words.has(*_TELLS_THE_BLOW)) else []
    if any(act.kind == THRESHOLD for act in acts) and _is_qualified(words):
        about.append("outcome")
    if _may_invite(words):
        about.append("roll")
    if (spare and words.names and not acts) or (not acts and _may_hinder(said)):
        about.append("first")
    if words.among("shooting") and words.names and words.unknown and not acts:
        about.append("level")  # "Marius a pris des cours de tir"
    if words.among("custom") and words.unknown and not acts:
        about += [topic for topic, kinds in _CUSTOMS.items() if words.has(*kinds)]
    if about:
        whom = () if words.has("you", "yourself") or "first" in about else words.names
        yield said.act("remark", said.line.speaker, *whom, about=tuple(dict.fromkeys(about)))


def _may_bend(said: Sentence, acts: Sequence[Act], last: str | None) -> bool:
    """Any story may open a door. A wound is only eased in words for that, or to its victim."""
    words = said.words
    if words.has("will") or (words.among("telling") and not words.among("turns")):
        return False
    if any(said.between(turn.rank).unknown for turn in words if turn.among("turns")):
        return True
    is_an_answer = said.rank == 0 and not any(
        s.words.has("end", "target", "damage", NUMBER) for s in (said, *said.later)
    )
    if last == DAMAGE and (words.among("easing") or (words.has("lasting", "payback") and not acts)):
        return True
    is_leave = words.has("may", "grant", "lasting", "payback", "riposte", "to_riposte", "rises")
    is_about_them = words.names and not words.has(*_TELLS_THE_BLOW)
    is_addressed = words.has("yourself") or words.says("tu", "te", "t", "ton", "ta", "tes")
    is_addressed = is_addressed or bool(is_about_them) or words.among("lenient")
    is_loose = words.unknown + words.has("you", "yourself") >= _FEWEST_UNKNOWN
    return not acts and (
        is_an_answer or (is_loose and bool(last != DAMAGE or is_leave or is_addressed))
    )


def _is_qualified(words: Run) -> bool:
    """ "Seuil 40 à dépasser"."""
    targets = (word for word in words.of(NUMBER) if word.before.kind == "target")
    return any(word.rest.unknown and not word.rest.has(NUMBER) for word in targets)


def _may_invite(words: Run) -> bool:
    throws = [w for w in words.asserts(WORD, "roll") if w.among("throwing") or w.among("dice")]
    is_addressed = words.has("you", "yourself") or words.names
    return bool(throws and is_addressed) and not words.has("negation", "damage", NUMBER)


def _may_hinder(said: Sentence) -> bool:
    """What is told of someone just before the first attack is given to another."""
    following = [other.words for other in said.later[:1] if other.line is said.line]
    subjects = {word.value for word in said.words.of(NAME) if not word.lead}
    return said.words.unknown >= _FEWEST_UNKNOWN and any(
        words.has("first", "opens", "priority") and subjects - set(words.names[:1])
        for words in following
    )


def by_player(said: Sentence) -> Iterator[Act]:
    """An aside that gives way, has second thoughts, or speaks of an agreement."""
    words = said.words
    is_a_turn = words.has("first", "priority", "round", NAME) or words.says("lui", "te")
    about = [
        *(["first"] if words.among("yielding") and is_a_turn else []),
        *(["place"] if words.among("rethinking") and not words.has(*ZONES) else []),
        *(["roll", "riposte", "outcome", "level"] if words.among("agreement") else []),
    ]
    if about and said.is_aside:
        yield said.act("remark", said.line.speaker, about=tuple(about))
