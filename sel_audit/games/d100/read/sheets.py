"""Vitesse, toughness and skills, as a thread states them."""

from collections.abc import Iterator

from msgspec.structs import replace

from sel_audit.events import Act
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.line import UNEXPLAINED
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.d100.read.figures import SMALL, is_other
from sel_audit.games.d100.read.people import is_object, lists_speeds
from sel_audit.games.d100.read.vocabulary import WEAPONS

_FIELD = 8  # words in a line of a sheet laid out one value a line


def sheets(said: Sentence, held: str | None = None) -> Iterator[Act]:
    """`held` is the kind of weapon that a player last spoke of. Their story is never sure."""
    words = said.words
    is_story = not (said.line.by_referee or said.is_aside)
    is_story &= len(words) > _FIELD or words.has("they")
    for word, act in _statements(said, held):
        for owner in _owners(word):
            if not is_story:
                yield replace(act, actor=owner)
            elif set(act.words("cannot")) & set(WEAPONS):
                yield replace(act, actor=owner).doubted("story")


def _statements(said: Sentence, held: str | None) -> Iterator[tuple[Word, Act]]:
    words = said.words
    if said.line.by_referee and words.has("speed") and words.among("altering"):
        yield words.of("speed")[0], said.act("sheet", None, altered=True)
    else:
        yield from _speeds(said)
    for word in words.of("tough", "frail"):
        is_not = word.kind == "frail" or word.is_denied or word.lead.says("personne", "aucun", 0)
        if not (word.is_supposed or word.clause.among("hardly")):
            yield word, said.act("sheet", None, **{"cannot" if is_not else "can": ("tough",)})
    for word in words.of("skilled", "unskilled"):
        clause = said.between(word.start) if word[1].value == ":" else word.clause
        is_none = word[1].value == ":" and word[2].kind == "negation"
        skill = False if is_none else stated_skill(clause)
        kinds = ["firearm"] if _shoots(clause) else weapons_in(clause)
        is_plain, named = bool(kinds), weapons_in(said.between(0, word.rank))[-1:]
        if not kinds and (clause.has("weapon") or is_none):
            is_plain, kinds = True, list(WEAPONS) * (skill is False)
        elif not kinds and (clause.among("wielding") or word.kind == "unskilled"):
            is_plain, kinds = bool(named), named or weapons_in(words) or ([held] if held else [])
            kinds = kinds or list(WEAPONS) * (skill is False)
        if kinds and skill is not None:
            act = said.act("sheet", None, **{"can" if skill else "cannot": tuple(kinds)})
            yield word, act if is_plain else act.doubted("novice")


def _shoots(words: Run) -> bool:
    return any(str(word.value).rpartition(" ")[2] in word.said.lists["shooting"] for word in words)


def _speeds(said: Sentence) -> Iterator[tuple[Word, Act]]:
    """ "Jeanne a 14 en vitesse. Marius, lui, est à 9": a list gives its unit only once."""
    is_listing = said.line.by_referee and said.words.has(NUMBER) and lists_speeds(said)
    start = 0
    for number in said.words.of(NUMBER):
        lead, start = said.between(start, number.rank), number.rank
        if lead.has("target", "damage", "roll") and number.role != "speed":
            return
        if not isinstance(number.value, int) or number[-1].value == "+" or number.lead.says("si"):
            continue
        act = said.act("sheet", None, speed=number.value)
        is_free = not is_other(number) or (
            number.raw.isdecimal() and number.value <= SMALL and number.role in ("", UNEXPLAINED)
        )
        is_given = number[1].value == "pour" and number[2].kind == NAME
        if number.role == "speed" or (lead.has("speed") and lead[0].role != "speed" and is_free):
            yield number, act
        elif is_listing and (lead.names or is_given) and is_free:
            is_far = lead.names and said.between(lead.of(NAME)[-1].rank, number.rank).unknown
            yield number, act.doubted("wordy") if is_far else act


def _owners(word: Word) -> list[str]:
    """A player speaks only of their own sheet."""
    said, line = word.said, word.said.line
    before = said.between(0, word.rank)
    names = [n for n in before.of(NAME) if not is_object(n) or n[1].kind in (MARK, "speed", NUMBER)]
    if word[1].value == "pour" and word[2].kind == NAME:
        names = [word[2]]
    if not line.by_referee:
        is_anothers = word.clause.has("you") or (names and names[-1].value != line.speaker)
        return [] if is_anothers else [line.speaker]
    if word.kind != NUMBER and before.among("everybody"):
        everyone = Run(w for other in (*said.earlier, said) for w in other.words).names
        return [name.value for name in names] or everyone
    if names or any(w.raw.istitle() and w[1].kind == MARK for w in before.of(WORD)):
        return [name.value for name in names[-1:]]
    above = [s for s in said.earlier if s.words.names or len(s.words) > _FIELD][-1:]
    near = (s.words.names for s in above if s.line is line or len(said.words) <= _FIELD)
    return next((named for named in near if len(named) == 1), [])


def weapons_in(words: Run) -> list[str]:
    named = [word for word in words.of(*WEAPONS) if word.before.value != "pas"]
    return list(dict.fromkeys(word.kind for word in named))


def stated_skill(words: Run) -> bool | None:
    """Whether the words say that someone can, or cannot, use a weapon."""
    skills = [word for word in words.of("skilled") if not word.is_supposed]
    if words.has("unskilled") or any(word.is_denied or word[-1].among("barely") for word in skills):
        return False
    return True if skills else None
