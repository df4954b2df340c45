"""What the game master says that was not understood, and may change a ruling.

Nothing here is read for its meaning. It only turns the faults that it may bear on into doubts.
"""

from collections.abc import Collection, Iterator

from sel_audit.events import UNREAD, Act
from sel_audit.french.lexicon import NUMBER, WORD
from sel_audit.games.d100.read.figures import DAMAGE, SMALL, is_other
from sel_audit.games.d100.read.prose import Sentence

_REMARK = 3  # sentences after a figure that may still bend it


def after_a_figure(said: Sentence, figure: Act, at: int, read: Collection[int]) -> Iterator[Act]:
    """`figure` is the post's last, in its sentence of rank `at`. `read` holds those with a role."""
    words = said.words
    numbers = (w for w in words.of(NUMBER) if w.value > SMALL and w.raw.isdecimal())
    has_spare = any(w.value not in read and not is_other(w) for w in numbers)
    turns = (word for word in words if word.among("turns"))
    is_turned = any(said.between(turn.rank).unknown for turn in turns)
    is_addressed = words.has("you", "yourself", "may") and not words.among("telling")
    is_leave = is_addressed and words.unknown and not words.has("negation", "failed", "hurt")
    if said.rank - at > _REMARK or words.has("will"):
        return
    if has_spare or is_turned:
        about = ("wound", "riposte", "out") if figure.kind == DAMAGE else ("outcome",)
        yield said.act(UNREAD, said.line.speaker, about=about)
    elif is_leave and said.rank > at:
        about = ("riposte",) if figure.kind == DAMAGE else ("outcome",)
        yield said.act(UNREAD, said.line.speaker, about=about)


def before_the_dice(said: Sentence, read: Collection[int]) -> Iterator[Act]:
    """Talk of throwing that is not their own, and a figure beside a name that may be a Vitesse."""
    words, speaker = said.words, said.line.speaker
    throws = [w for w in words.asserts(WORD, "roll") if w.among("throwing") and not w.lead.names]
    is_addressed = words.has("you", "yourself") or words.names
    is_their_own = words.has("me", "negation", "damage") or words.has(NUMBER)
    if throws and is_addressed and not is_their_own:
        yield said.act(UNREAD, speaker, about=("roll",))
    spare = [w for w in words.of(NUMBER) if w.raw.isdecimal() and w.value not in read]
    is_given = any(w[-1].value in ("a", "-", "+") and not is_other(w) for w in spare)
    if is_given and words.names and not words.has("damage", "target"):
        yield said.act(UNREAD, speaker, about=("first",))
