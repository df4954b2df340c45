"""Cuts a post's lines into the sentences of words.py, and tells its asides from its story."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from sel_audit.events import Channel
from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.french.line import Line
from sel_audit.french.words import NO_CLAUSE, Run, Sentence, Word

_IN_CHARACTER = (Channel.POST, Channel.EMOTE, Channel.SAY, Channel.YELL)


def sentences_of(
    lines: Sequence[Line],
    referees: Collection[str],
    lists: Mapping[str, frozenset[str]],
    speaks_of_rules: Callable[[Line], bool] = lambda _: False,
) -> list[Sentence]:
    """Of one post. `speaks_of_rules` finds the table's talk in a line that bears no mark of it."""
    post: list[Sentence] = []
    # A mark sets a line apart from a story. With no other story, ">" is how this one is written.
    has_story = any(not (x.aside or speaks_of_rules(x) or _is_marked(x, ">")) for x in lines)
    for line in lines:
        owners = {p: (c, rank) for c in line.clauses for rank, p in enumerate(c.places)}
        figures = {(figure.clause, figure.rank): figure for figure in line.figures}
        named: list[str] = []
        is_talk = line.message.channel not in _IN_CHARACTER or speaks_of_rules(line)
        is_talk |= _is_marked(line, "#", "~") or (has_story and _is_marked(line, ">"))
        for start, end in pairwise(_cuts(line)):
            said = Sentence(line, post, named, lists)
            said.words = Run(Word(t, said, rank) for rank, t in enumerate(line.tokens[start:end]))
            first = next((word for word in said.words if word.kind != MARK), None)
            if first is None:
                continue
            said.is_aside = is_talk or first.is_aside or any(map(_is_a_modifier, said.words))
            for word in said.words:
                word.is_aside |= said.is_aside
                word.kind = "referee" if word.kind == NAME and word.value in referees else word.kind
                word.unit, word.place = owners.get(start + word.rank, (NO_CLAUSE, 0))
                word.figure = figures.get((word.unit, word.place))
            _mark_clauses(said.words)
            named = list(dict.fromkeys([*named, *said.words.names]))
            post.append(said)
    _give_roles(lines, post)
    return post


def _is_a_modifier(word: Word) -> bool:
    return word.kind == NUMBER and word[-1].value in ("+", "-") and word.raw in "123"


def _give_roles(lines: Sequence[Line], post: Sequence[Sentence]) -> None:
    """ "80. Pardon, 8": within a post, a figure typed again takes the place of the first."""
    numbers = {(w.unit, w.place): w for said in post for w in said.words.of(NUMBER)}
    for figure in (figure for line in lines for figure in line.figures):
        new, first = numbers.get((figure.clause, figure.rank)), figure.replaces
        old = first and numbers.get((first.clause, first.rank))
        if new and old and new.said.words.has("sorry", "retouch") and len(new.clause) <= 3:
            old.value, old.raw = new.value, new.raw
            new.kind, new.value = "filler", ""
        elif new and not (first and len(new.clause) == 1):  # else it has the role of another line
            new.role = figure.role


def _cuts(line: Line) -> Iterator[int]:
    """After each full stop, and before the part that is marked as out of character."""
    yield 0
    for rank, (last, token) in enumerate(pairwise(line.tokens), 1):
        is_stop = last.kind == MARK and last.value in (".", "!", "?")
        if is_stop or (line.aside and token.tagged and not last.tagged):
            yield rank
    yield len(line.tokens)


def _mark_clauses(words: Run) -> None:
    """A clause takes in the fillers on either side of it, and stops at a colon."""
    bounds: dict[Clause, list[int]] = {}
    for word in words:
        bounds.setdefault(word.unit, [word.rank, 0])[1] = word.rank + 1
    bounds.pop(NO_CLAUSE, None)
    for start, end in bounds.values():
        while start and words[start - 1].kind == "filler":
            start -= 1
        while end < len(words) and words[end].kind == "filler":
            end += 1
        colons = [word.rank for word in words[start:end] if word.value == ":"]
        for low, high in pairwise([start - 1, *colons, end]):
            for word in words[low + 1 : high]:
                word.start, word.end = low + 1, high


def _is_marked(line: Line, *marks: str) -> bool:
    return line.message.text.lstrip().startswith(marks)
