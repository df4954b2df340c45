"""The throws that players tell of, and the game master's leave to make them."""

from collections.abc import Iterator, Sequence

from sel_audit.events import Act
from sel_audit.french.figures import DIE
from sel_audit.french.lexicon import NUMBER
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.d100.read.figures import DAMAGE, ROLL, THRESHOLD, figures_of, is_other
from sel_audit.games.d100.read.vocabulary import BANDS, STRIKES

_FACES = 100
_CONCLUDING = ("succeeded", "failed", "damage", *STRIKES, *BANDS)


def invitations(said: Sentence) -> Iterator[Act]:
    """ "Fais un jet", "à toi de lancer": the game master tells a player to roll."""
    words = said.words
    speaks_of_dice = words.has("roll", "die", DIE) or any("lanc" in word.raw for word in words)
    invites = speaks_of_dice and words.asserts("invitation")
    if (invites or any(map(_orders_a_throw, words))) and not words.has("refusal"):
        yield said.act("invites", said.line.speaker, *words.names)


def _orders_a_throw(verb: Word) -> bool:
    if not verb.among("throwing") or verb.is_denied:
        return False
    is_allowed = verb[-1].kind == "may" and verb[-1].value.startswith(("tu", "vous", "je"))
    objects = verb.said.between(verb.rank + 1, verb.rank + 5)
    has_die = any(_is_a_die(word) and word[-1].kind == "filler" for word in objects)
    return has_die and (is_allowed or not verb.lead)


def own_rolls(said: Sentence, dice: Sequence[int]) -> Iterator[Act]:
    """A throw that a player tells of, or one of their true `dice` that they cite."""
    numbers = [w for w in said.words.of(NUMBER) if w.raw.isdecimal() and 0 < w.value <= _FACES]
    if not numbers:
        return
    is_told = any(_tells_throw(other.words) for other in (*said.earlier[-1:], said))
    targets = [figure.word for figure in figures_of(said, _FACES) if figure.role == THRESHOLD]
    later = [other for other in said.later if other.is_aside or other.line is said.line]
    concluding = (*_CONCLUDING, "so") if is_told else _CONCLUDING
    is_concluded = any(other.words.asserts(*concluding) for other in (said, *later))
    is_offered = any(
        s.words.says("?") or s.words.has("sorry", "no", "take_back")
        for s in (*said.earlier, said, *later)
    )
    is_offered |= all(other.is_aside for other in (said, *said.later))  # no story comes of it
    kind = DAMAGE if said.words.has("damage") else ROLL
    for word in numbers:
        is_result = is_told and word not in targets and not word.is_supposed
        if (is_result or word.value in dice) and not is_other(word):
            who = said.line.speaker
            is_played = is_concluded or (word.value in dice and not is_offered)
            act = said.act(kind, who, value=word.value, bare=not is_told, played=is_played)
            is_own = said.words.has("own_die") and said.words.has("me", "roll")
            yield act if said.is_aside or is_own or word.value in dice else act.doubted("story")
            is_told = False


def _is_a_die(word: Word) -> bool:
    is_named = (
        word.kind in ("roll", "own_die") and word.value.split()[-1] in word.said.lists["dice"]
    )
    return is_named or word.kind in ("die", DIE)


def _tells_throw(words: Run) -> bool:
    throws = words.asserts("roll", "die", DIE, "own_die")
    names_die = any(map(_is_a_die, words)) or (words.has("own_die") and words.has("roll"))
    names_die |= len(throws) > 1 and words.has("succeeded", "failed")  # "j'ai lancé, j'ai fait 9"
    if not (throws and names_die) or (words.has("you") and not words.has("own_die")):
        return False
    is_a_field = not words.has("they") and words[:8].says(":", "=", ">")
    return words.has("own_die", "me", "mine") or is_a_field


def is_in_jest(sentences: Sequence[Sentence]) -> bool:
    remarks = (s.words for s in sentences if s.is_aside or s.words.has("roll", "die"))
    return any(
        w.has("in_jest") or (w.has("refusal") and not w.has("riposte", "to_riposte"))
        for w in remarks
    )
