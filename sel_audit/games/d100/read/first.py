"""Who is given the first attack: a word for it, and the one whom that word is about."""

from collections.abc import Collection, Iterator

from sel_audit.events import ACTOR, UNREAD, Act
from sel_audit.french.lexicon import MARK, NAME, WORD
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.d100.read.people import subjects
from sel_audit.games.d100.read.vocabulary import STRIKES, WEAPONS, ZONES

_SPEED = ("speed", "faster", "slower")
_MOST_UNKNOWN = 1


def first_attacks(said: Sentence, ambushers: Collection[str]) -> Iterator[Act]:
    """Once the dice have spoken, whoever won is the quicker in the story: that is no ruling."""
    words, line = said.words, said.line
    is_terse = words[:1].has(NAME) and words[1:2].has("attack") and words[2:].is_all(NAME, MARK)
    if not (is_terse or words.has("first", "priority", "opens", "faster")):
        return
    has_rolled = any(other.words.has("target", "damage") for other in said.earlier)
    is_result = has_rolled and not any(other.words.has("target") for other in (said, *said.later))
    is_story = not said.is_aside and (is_result or not line.by_referee)
    cues = words.of("first", "priority", *(() if is_result else ("opens", "faster")))
    cues = [cue for cue in cues if _is_about_the_attack(cue) and (_says_so(cue) or _is_named(cue))]
    if is_terse and line.by_referee and not has_rolled:  # "Jeanne attaque."
        cues.append(words[1])
    found = [(cue, *holder) for cue in cues if (holder := _holder(cue))]
    found = [each for each in found if each[0].kind != "faster"] or found
    is_claimed = any(c.kind == "first" and c.clause.has("attack") for c in cues)
    if not found or (is_story and not (line.by_referee or is_claimed or words.has("speed"))):
        if line.by_referee and words[-1].value != ":" and is_claimed:
            yield said.act(UNREAD, line.speaker, about=("first",))
        return
    cue, name, is_plain = found[-1]
    is_knowing = words.has(*_SPEED) and words.among("despite")
    near = (*said.earlier[-4:], said, *said.later[:1])
    is_excused = name in ambushers or is_knowing or any(s.words.asserts("surprise") for s in near)
    act = said.act("first", name, *_foes(said, name), surprise=is_excused)
    if is_story or len({name for _, name, _ in found}) > 1:
        act = act.doubted("story")
    elif not _says_so(cue) or cue.is_supposed or cue.among("figurative") or _has_a_reason(cue):
        act = act.doubted("wordy")
    yield act if is_plain else act.doubted("unnamed", ACTOR)


def _is_about_the_attack(cue: Word) -> bool:
    """Not "le premier venu", "commence à douter", "l'initiative de parler", "du premier coup"."""
    is_open = cue.is_supposed and (cue.said.words.says("?", "si") or not cue.said.line.by_referee)
    if is_open or cue.is_denied or cue.lead.has("tries", "may") or cue.link.among("suffering"):
        return False
    if cue.kind == "opens" and cue[-1].kind in (WORD, *WEAPONS):  # "un sabre à la main"
        return False
    if cue.kind == "faster" or (cue.said.words.has(*_SPEED) and cue[1].kind != WORD):
        return True
    if cue.kind == "opens":
        is_alone = cue.rest.is_all(NAME, MARK, "filler", "so", "first", "payback")
        return is_alone and not cue.rest.says("a", "par") and not cue.is_noun
    is_told = cue.kind == "priority" and (cue.clause.has(*STRIKES) or cue.said.words.has(*ZONES))
    following = cue[1 + (cue[1].value in ("a", "de", "d"))]
    is_an_adjective = cue.among("only_headings") or cue.value in ("le premier", "la premiere")
    is_completed = cue.kind == "priority" and following is not cue[1]
    is_qualified = following.kind == WORD and (is_an_adjective or is_completed)
    is_placed = cue.kind == "first" and cue[1].value in ("a", "au") and cue[2].kind != "attack"
    return not (is_told or is_qualified or is_placed or cue[-1].value in ("du", "au", "des"))


def _holder(cue: Word) -> tuple[str, bool] | None:
    """ "Premier coup : Marius", "à Jeanne de frapper", "Jeanne ouvre"; and whether it is plain."""
    said, line = cue.said, cue.said.line
    called = [w for w in cue.lead.of(NAME, "yourself") if w.preposition in ("a", "au")]
    is_a_heading = cue.kind == "priority" or cue[2].kind == "attack" or cue[1].value == ":"
    later = said.between(cue.rank + 1, cue.end + 3).of(NAME, "they", "yourself")[:1]
    given = [w for w in later if is_a_heading and (w.link is cue or w.link.among("given_to"))]
    verb = next(reversed(cue.lead.of("attack", "opens")), cue)
    subject = verb.subject
    is_held = subject is not None and subject.kind == NAME and cue.link.among("having")
    word = next(iter((() if is_held else given) or called[-1:]), subject)
    if word and word.kind == NAME:
        return word.value, True
    if not line.by_referee:
        return (line.speaker, True) if cue.lead.has("me", "myself") else None
    if word and word.kind == WORD and word[-1].value not in ("c", "le", "la"):
        return None  # someone who is not known
    runs = (said.between(0, cue.rank), said.beside(-1), cue.rest, said.beside(-2))
    names = next(filter(None, map(subjects, runs)), [])
    is_picked = cue.lead.says("qui")  # "c'est elle qui" is the last one named; "elle", the first
    if not names:
        return None
    name = names[-is_picked]
    is_hailed = name[1].value == "," and word is not None and word.kind == "they"
    return name.value, len(Run(names).names) == 1 and not (
        is_hailed and name[2].kind in ("they", "filler")
    )


def _says_so(cue: Word) -> bool:
    """With no word of attack, "d'abord" may be about anything, and "plus vif" mere praise."""
    words = cue.said.words
    if cue.kind == "faster":
        return any(verb.is_done for verb in cue.said.between(cue.rank).of("attack"))
    if cue.kind == "attack":
        return cue.value == "ouvre" or any(s.words.has("speed") for s in cue.said.earlier[-3:])
    if cue.clause.has("loss", "unable", "slower") or (
        cue.kind == "priority" and cue.clause.unknown
    ):
        return False
    is_vague = cue.kind == "first" or cue.among("only_headings")
    return not is_vague or words.has("attack", "opens", *_SPEED) or not words.unknown


def _is_named(cue: Word) -> bool:
    return cue.said.line.by_referee and cue.clause.has(NAME, "you")


def _has_a_reason(cue: Word) -> bool:
    """Whether words that were not understood may say why the slower goes first."""
    said, words = cue.said, cue.said.words
    if words.has(*_SPEED) or not said.line.by_referee:
        return False
    before = said.beside(-1).unknown if words.has("so") else 0
    is_argued = words.among("reasons") and words.unknown
    return bool(is_argued) or before + said.between(0, cue.end).unknown > _MOST_UNKNOWN


def _foes(said: Sentence, name: str) -> list[str]:
    """The narrowest circle that names an opponent: the sentence, the figures, the post."""
    near = [other.words for other in (*said.earlier, said, *said.later)]
    damage = [other.words for other in said.later if other.words.has("damage")][:1]
    pairs = [other.words for other in said.earlier[-2:] if name in other.words.names][-1:]
    armed = [words for words in near if words.has("level")]
    for circle in ([said.words], damage, pairs, armed, near):
        if foes := [n for n in Run(w for words in circle for w in words).names if n != name]:
            return foes
    return []
