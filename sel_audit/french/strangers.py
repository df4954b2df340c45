"""The referee and the creatures of a table that states its sheets, when no campaign file does."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise

from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Token
from sel_audit.french.line import Line
from sel_audit.french.refereed import is_first_person
from sel_audit.parsers.folding import fold

_ENOUGH = 2  # clues that make a word a name
_SHORTEST_NAME = 3


def likeliest_referee(
    lines: Sequence[Line], labels: Collection[str], sheet: Collection[str]
) -> set[str]:
    """Whoever gives a creature's `labels` or several sheets, calls, rules and never fights."""
    clues: Counter[str] = Counter()
    for line in lines:
        if speaker := line.message.speaker:
            calls = line.says("round", "end") or (line.says("initiative") and not line.figures)
            clues[speaker] += bool(calls) + 3 * bool(line.states(*labels))
            owners = [figure.role for figure in line.figures if figure.role in sheet]
            clues[speaker] += 2 * (len(owners) > len(set(owners)) > 1)
            clues[speaker] += bool(line.says("leave", "free")) + bool(
                line.says("fall") and line.names
            )
    found = [speaker for speaker, count in clues.most_common(1) if count > 0]
    return {speaker for speaker in found if not _fights(speaker, lines, labels, sheet)}


def _fights(
    speaker: str, lines: Sequence[Line], labels: Collection[str], sheet: Collection[str]
) -> bool:
    """Whether they roll for themselves: with no referee, a player calls the rounds."""
    own = [line for line in lines if line.message.speaker == speaker]
    if any(line.states(*labels) for line in own) or not any(line.message.roll for line in own):
        return False
    rolled = [a for a, b in pairwise(lines) if b.message.roll and b.speaker == a.speaker]
    name = own[0].speaker
    clues = sum(name in c.names(1) for line in rolled for c in line.clauses if line.speaker != name)
    clues += any(_is_own_sheet(line, sheet) for line in own)
    clues += any(is_first_person(action) for line in own for action in line.done)
    return clues >= _ENOUGH and not strangers(lines, speaker, sheet, lambda _: True)


def _is_own_sheet(line: Line, sheet: Collection[str]) -> bool:
    is_anothers = line.has(NAME, "they") or any(
        token.kind == WORD and token.raw.istitle() for token in line.tokens
    )
    return bool(line.states(*sheet)) and not is_anothers


def strangers(
    lines: Sequence[Line], referee: str, sheet: Collection[str], knows: Callable[[str], bool]
) -> list[str]:
    """The unknown words to which the referee gives a sheet, a figure or a blow of their own."""
    uses = Counter(word for line in lines for word in {_stem(t.raw) for t in line.tokens})
    clues: Counter[str] = Counter()
    spelt: dict[str, str] = {}
    earlier: list[Token] = []
    for line in (line for line in lines if line.message.speaker == referee):
        tokens = [_as_typed(token, knows) for token in line.tokens]
        found = [(name, _ENOUGH) for name in _sheet_owners(line, tokens, sheet, uses, earlier)]
        earlier = tokens
        for name, weight in [*found, *((name, 1) for name in _doers(line))]:
            if weight == _ENOUGH or uses[_stem(name)] > 1:
                clues[_stem(name)] += weight
                spelt.setdefault(_stem(name), name[0].upper() + name[1:])
    keys = [key for key, count in clues.items() if count >= _ENOUGH]
    return [spelt[key] for key in keys if not any(_is_short_for(key, other) for other in keys)]


def other_number(name: str) -> str:
    return name[:-1] if name.endswith("s") else name + "s"


def _is_short_for(key: str, other: str) -> bool:
    return key != other and (other.startswith(key) or key in other.split())


def _stem(word: str) -> str:
    return fold(word).removesuffix("s").removesuffix("x")


def _as_typed(token: Token, knows: Callable[[str], bool]) -> Token:
    """A name may be one letter away from a word that is known."""
    is_mended = token.kind not in (NAME, NUMBER) and token.raw.isalpha()
    is_mended &= token.raw.istitle() or token.kind == "filler"
    return Token(WORD, fold(token.raw), token.raw) if is_mended and not knows(token.raw) else token


def _may_name(token: Token) -> bool:
    return token.kind == WORD and len(token.raw) >= _SHORTEST_NAME - token.raw.istitle()


def _sheet_owners(
    line: Line,
    tokens: list[Token],
    sheet: Collection[str],
    uses: Counter[str],
    earlier: list[Token],
) -> Iterator[str]:
    """A sheet that names nobody is of someone in the referee's `earlier` line."""
    start, roles = 0, set[str]()
    is_whole = len({figure.role for figure in line.states(*sheet)}) > 1
    for figure in line.states(*sheet):
        place = figure.clause.places[figure.rank]
        between = tokens[start:place]
        if not roles or figure.role in roles or any(t.raw.istitle() for t in between[:-2]):
            roles.clear()
            name = _likeliest_name(between if is_whole else between[-4:], uses)
            if is_whole and not (name or start or any(t.kind == NAME for t in between + earlier)):
                name = _likeliest_name([t for t in earlier[1:] if t.raw.istitle()], uses)
            if name and not figure.terms and (is_whole or uses[_stem(name)] > 2):
                yield name
        roles.add(figure.role)
        start = place + 1


def _likeliest_name(tokens: Sequence[Token], uses: Counter[str]) -> str | None:
    """Of the words before a sheet, the one that the table uses most, with its companion word."""
    named = max((rank for rank, token in enumerate(tokens) if token.kind == NAME), default=-1)
    words = [rank for rank, token in enumerate(tokens) if _may_name(token)]
    if named >= 0:
        words = [rank for rank in words if rank > named + 2 and tokens[rank].raw[0].isupper()]
    best = max(words, key=lambda rank: (uses[_stem(tokens[rank].raw)], rank), default=None)
    if best is None or uses[_stem(tokens[best].raw)] < 2:
        return None
    first, second = tokens[best - 1].raw, tokens[best].raw
    if best - 1 in words and first[0].isupper() >= second[0].isupper() and uses[_stem(first)] > 1:
        return f"{first} {second}"
    return second


def _doers(line: Line) -> Iterator[str]:
    """The words that open a clause and are followed by a bare figure, or by a blow on someone."""
    blows = {id(action.clause) for action in line.done if action.rank <= 2 and action.target}
    for clause in line.clauses:
        tokens = [t for t in clause.tokens if t.kind not in (MARK, "initiative", "level")]
        kinds = [token.kind for token in tokens]
        if kinds == [NUMBER, WORD] and clause.beside(0, 1).value == "pour":
            tokens, kinds = tokens[::-1], kinds[::-1]
        is_plain = tokens and _may_name(tokens[0]) and not clause.is_talk(0)
        if is_plain and (kinds[1:] == [NUMBER] or id(clause) in blows):
            yield tokens[0].raw
