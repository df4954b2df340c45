"""Vitesse, toughness and skills as a thread states them, and the creatures that have some."""

from collections.abc import Iterator, Sequence

from sel_audit.events import Act
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.vocabulary import SMALL
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.d100.read.figures import is_other
from sel_audit.games.d100.read.vocabulary import WEAPONS

_TRAITS = ("speed", "tough", "frail", "skilled", "unskilled")
_FIELD = 8  # words in a line of a sheet laid out one value a line
_PASSING = 7  # words between a name and a speed that has no label
_NAME_REACH = 10  # words between a name and its sheet


def creatures(said: Sentence) -> Iterator[str]:
    """The unknown names to which the game master gives a Vitesse, the mark PNJ, or damage."""
    marks = [*said.words.of("creature"), *(w for w in said.words.of("speed") if _number_of(w))]
    for mark in marks:
        before = said.between(mark.rank - _NAME_REACH, mark.rank)
        for word in reversed(before):
            if word.kind in (NAME, "mine") or word.among("headings"):
                break
            is_set_off = word[1].value in (":", "(", "-", ",", ">", "a")
            is_titled = word.raw.istitle() and (word.rank > 0 or is_set_off)
            is_a_role = word[-1].value in SMALL.articles and word[-2].kind == MARK and is_set_off
            if word.kind == WORD and (is_titled or is_a_role):
                yield _whole_name(word)
                break
    for word in said.words.of("damage"):
        name = word[2 + (word[2].value in SMALL.articles)]
        if word[1].value in ("sur", "pour", "du") and name.kind == WORD and name[1].value == ":":
            yield _whole_name(name)


def strangers(ruled: Sequence[Sentence]) -> Iterator[str]:
    """ "Dégâts loup 40", "vitesse : loup 3", if they elsewhere speak of "un loup", or of "Loup"."""
    unknown = [word for said in ruled for word in said.words.of(WORD)]
    met = {w.value for w in unknown if w[-1].value in ("un", "une") or (w.rank and w.raw.istitle())}
    for word in unknown:
        figure = word[1 + (word[1].value == ":")]
        is_listed = word[-1].kind == MARK and word.said.between(0, word.rank).has("speed")
        is_labelled = word[-1].kind == "damage" or (is_listed and word[1] is figure)
        if is_labelled and figure.kind == NUMBER and word.value in met:
            yield word.raw.capitalize()


def _whole_name(word: Word) -> str:
    if word[-1].kind == WORD and word[-1].raw.istitle():
        return f"{word[-1].raw} {word.raw}"
    if word[-1].value == "-" and word[-2].kind == WORD and word[-2].raw.istitle():
        return f"{word[-2].raw}-{word.raw}"
    return word.raw[0].upper() + word.raw[1:]


def sheets(said: Sentence) -> Iterator[Act]:
    """A player speaks only of their own sheet."""
    line, words = said.line, said.words
    if line.by_referee:
        yield from _speeds_in_passing(said)
    elif not said.is_aside and (words.has("they") or not _is_field(said)):
        yield from _told_clumsiness(said)
    if not words.has(*_TRAITS) or not (line.by_referee or said.is_aside or _is_field(said)):
        return
    if not (line.by_referee or said.is_aside) and words.has("they"):
        return
    if line.by_referee and words.among("nobody") and not words.names:
        everyone = Run(word for other in said.earlier for word in other.words).names
        if ("tough", False) in _traits(words, said):
            yield from (said.act("sheet", name, cannot=("tough",)) for name in everyone)
        return
    listed = dict(_listed_speeds(words)) if line.by_referee else {}
    for name, part in _parts(said):
        owner = name or (_owner_above(said) if line.by_referee else line.speaker)
        if owner is None or not (
            line.by_referee or (owner == line.speaker and not part.has("you"))
        ):
            continue
        if line.by_referee and part.has("speed") and part.among("altering"):
            yield said.act("sheet", owner, altered=True)
            continue
        stated = (_number_of(label) for label in part.of("speed"))
        speed = next((n.value for n in stated if n and not n.is_supposed), None)
        is_theirs = part[0].kind == NAME or not part.says("contre", "vs")
        traits = dict(_traits(words if words.says("sont") else part, said))
        act = said.act(
            "sheet",
            owner,
            speed=listed.pop(owner, speed if is_theirs else None),
            can=tuple(trait for trait, has_it in traits.items() if has_it),
            cannot=tuple(trait for trait, has_it in traits.items() if not has_it),
        )
        if act.figures:
            yield act
    yield from (said.act("sheet", name, speed=speed) for name, speed in listed.items())


def _speeds_in_passing(said: Sentence) -> Iterator[Act]:
    """ "Jeanne file à 14 en vitesse. Marius, lui, est à 9": the unit is given only once."""
    words = said.words
    before = (other.words for other in said.earlier[-2:] if other.line is said.line)
    is_listing = any(_number_of(label) for run in (words, *before) for label in run.of("speed"))
    if not is_listing or words.has("target", "damage", "roll", "level"):
        return
    read = {_number_of(label) for label in words.of("speed")}
    listed = dict(_listed_speeds(words))
    for number in words.of(NUMBER):
        lead = said.between(number.rank - _PASSING, number.rank)
        is_free = number not in read and number.raw.isdecimal() and not is_other(number)
        if is_free and lead.names and (name := lead.of(NAME)[-1]).value not in listed:
            between = said.between(name.rank, number.rank)
            if not between.has(NUMBER):
                act = said.act("sheet", name.value, speed=number.value)
                yield act.doubted("wordy") if between.unknown else act


def _told_clumsiness(said: Sentence) -> Iterator[Act]:
    """ "Il ramasse le colt. Il ne sait pas s'en servir": a story may stand for a sheet."""
    author, line = said.line.speaker, said.whole_line
    is_of_use = said.words.among("wielding") or said.words.among("shooting")
    kinds = weapons_in(line)
    is_alone = len(kinds) == 1 and set(line.names) <= {author}
    if is_of_use and is_alone and stated_skill(said.words) is False:
        yield said.act("sheet", author, cannot=tuple(kinds)).doubted("story")


def _is_field(said: Sentence) -> bool:
    return len(said.words) <= _FIELD and said.words.has(*_TRAITS)


def _owner_above(said: Sentence) -> str | None:
    """The last one named in its line; or, for a field, at the head of its sheet."""
    for other in reversed(said.earlier):
        if other.line is not said.line and not _is_field(said):
            return None
        if names := other.words.names:
            return names[-1] if len(names) == 1 else None
        if other.line is not said.line and len(other.words) > _FIELD:
            return None
    return None


def _parts(said: Sentence) -> Iterator[tuple[str | None, Run]]:
    """The sentence cut before each name that is no mere object."""
    words, names = said.words, said.words.of(NAME)
    if len(words.names) <= 1:
        yield next(iter(words.names), None), words
        return
    for name, following in zip(names, [*names[1:], None], strict=True):
        is_object = name.preposition in SMALL.prepositions or name[-1].among("objects")
        if not is_object or name[1].value == "(":
            yield name.value, said.between(name.rank, following.rank if following else None)


def _number_of(label: Word) -> Word | None:
    """ "Vitesse : 4", "vitesse de Jeanne 4", "4 en vitesse"."""
    if label.before.kind == NUMBER and label[-1].value != ":" and label[1].value not in (":", "="):
        number = label.before
    else:
        following = label.said.between(label.rank + 1, label.rank + 5)
        links = ("filler", NAME, "mine")
        number = next((w for w in following if w.kind not in links and w.raw not in ":=("), label)
    return number if isinstance(number.value, int) and number[-1].value != "+" else None


def _listed_speeds(words: Run) -> Iterator[tuple[str, int]]:
    """ "Vitesses : Jeanne 4, Marius 2", "vitesse 4 pour Jeanne, 2 pour Marius", "Marius (2)"."""
    if not words.has("speed") or len(words.names) < 2 or words.has("target", "damage"):
        return
    for name in words.of(NAME):
        after = name[1]
        while after.kind == "filler" or after.value in (":", "(", "=", ","):
            after = after[1]
        if name[-1].value == "pour" and isinstance(name[-2].value, int):
            yield name.value, name[-2].value
        elif isinstance(after.value, int) and after[1].value != "pour" and after[1].kind != "level":
            yield name.value, after.value


def _traits(part: Run, said: Sentence) -> Iterator[tuple[str, bool]]:
    if part.asserts("tough") and not part.among("hardly"):
        yield "tough", True
    elif part.asserts("frail") or any(w.is_denied and not w.is_supposed for w in part.of("tough")):
        yield "tough", False
    for word in part.of("skilled", "unskilled"):
        clause = said.between(word.start) if word[1].value == ":" else word.clause
        skill = (
            False if word[1].value == ":" and word[2].kind == "negation" else stated_skill(clause)
        )
        kinds = ["firearm"] if clause.among("shooting") else weapons_in(clause)
        if not kinds and (clause.has("weapon") or word[1].value == ":") and skill is False:
            kinds = list(WEAPONS)
        elif not kinds and clause.among("wielding") and len(weapons_in(part)) == 1:
            kinds = weapons_in(part)
        if skill is not None and (said.is_aside or part.names or _is_field(said)):
            yield from ((kind, skill) for kind in kinds)


def weapons_in(words: Run) -> list[str]:
    named = [word for word in words.of(*WEAPONS) if word.before.value != "pas"]
    return list(dict.fromkeys(word.kind for word in named))


def stated_skill(words: Run) -> bool | None:
    """Whether the words say that someone can, or cannot, use a weapon."""
    skills = [word for word in words.of("skilled") if not word.is_supposed]
    if words.has("unskilled") or any(word.is_denied or word[-1].among("barely") for word in skills):
        return False
    return True if skills else None
