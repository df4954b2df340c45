"""Gives each number of a line one role, and gathers a sum with its total into one figure."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from sel_audit.french.lexicon import MARK, NAME, NUMBER, Token
from sel_audit.parsers.folding import fold

FIGURE, DICE, RANK = "figure", "dice_formula", "rank"
_ORDINALS = ("prem", "deux|seco", "troi", "quat", "cinq", "sixi", "sept", "huit", "neuv", "dixi")
_ORDINAL_ENDINGS = ("e", "eme", "ieme", "er", "ere", "nd", "nde")
_SIGNS = {"+": 1, "plus": 1, "-": -1, "moins": -1}
_BEFORE_UNIT = ("points", "of", "bonus")
_AFTER_LABEL = ("of", "left", "equals", "thee")
_LINKS = (":", "=", ">", "a", "est", "en", "toujours", "maintenant", "donc", "suis", "desormais")
_ONLY_ONE = ("unique", "dernier", "seul", "autre")  # "mon dernier point"
_LONGEST_LABEL = 4  # words
_LONGEST_ABBREVIATION = 4  # letters


class Term(Struct, frozen=True):
    value: int
    labels: frozenset[str]  # the kinds and the words that stand around it


class Figure(Struct, frozen=True):
    value: int
    role: str = ""  # the kind of the word that labels it; empty for a bare number
    terms: tuple[Term, ...] = ()
    sign: int = 0  # 1 or -1 when it is written "+2" or "-1"
    partial: bool = False  # a term is named without its number

    @property
    def adds_up(self) -> bool:
        return self.partial or not self.terms or self.sum == self.value

    @property
    def sum(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def working(self) -> str:
        return " + ".join(str(term.value) for term in self.terms).replace("+ -", "- ")


class Labels(Struct, frozen=True):
    """The kinds of word that give a number its role."""

    either: Collection[str]  # "CA 12" or "12 de CA"
    after: Collection[str] = ()  # "2 succès", whatever stands before
    before: Collection[str] = ("against",)  # "contre 12"
    addends: Collection[str] = ()  # those of `either` that, in a sum, label only one term


def join_abbreviations(tokens: Sequence[Token], labels: Labels) -> list[Token]:
    """Drops the full stop of "dég. 7" and of "Inst. 3", which ends no sentence."""

    def shortens(rank: int) -> bool:
        label = tokens[rank - 1]
        return (
            label.kind in labels.either
            and len(label.raw) <= _LONGEST_ABBREVIATION
            and _kind_at(tokens, rank - 2) != NUMBER
            and _kind_at(tokens, rank + 1) == NUMBER
        )

    return [t for rank, t in enumerate(tokens) if not (rank and t.raw == "." and shortens(rank))]


def gather(tokens: Sequence[Token], labels: Labels) -> list[Token]:
    """Replaces every number, with its label and its arithmetic, by a FIGURE token."""
    rest = _notations(tokens, labels)
    done: list[Token] = []
    rank = 0
    while rank < len(rest):
        token = rest[rank]
        if token.kind != NUMBER:
            done.append(token)
            rank += 1
            continue
        figure, rank = _sum_at(rest, rank, done, labels) or (_single(token, done), rank + 1)
        if figure.terms and _repeats_total(done, rest, rank):
            total: Figure = done[-2].value
            del done[-2:]
            figure = Figure(total.value, total.role, figure.terms, 0, figure.partial)
            rank += 1
        if not figure.role:
            role, rank = _role(done, rest, rank, labels, in_sum=bool(figure.terms))
            figure = Figure(figure.value, role, figure.terms, figure.sign, figure.partial)
        done.append(Token(FIGURE, figure, token.raw, token.tagged))
    return done


def _notations(tokens: Sequence[Token], labels: Labels) -> list[Token]:
    """Reads "2d8", "3e", "12/20" and "un succès", so that what is left are plain numbers."""
    read: list[Token] = []
    for rank, token in enumerate(tokens):
        last = read[-1] if read else Token(MARK, "", "")
        counted = last.kind == NUMBER
        if token.kind == NUMBER and last.raw in ("d", "D"):
            read.pop()
            count = read.pop().value if read and read[-1].kind == NUMBER else 0
            read.append(Token(DICE, (count, token.value), token.raw, token.tagged))
        elif token.kind == NUMBER and last.value == "/" and read[1:] and read[-2].kind == NUMBER:
            label = _kind_at(read, len(read) - 3)
            if label == "hp" or (_kind_at(tokens, rank + 1) == "hp" and label not in labels.either):
                read.pop()
            else:
                read.append(token)
        elif counted and token.value in _ORDINAL_ENDINGS:
            read[-1] = Token(RANK, last.value, last.raw, last.tagged)
        elif token.kind == "ordinal":
            place = next(n for n, start in enumerate(_ORDINALS, 1) if token.value[:4] in start)
            read.append(Token(RANK, place, token.raw, token.tagged))
        elif token.value in ("un", "aucun", "aucune") and _counts_one(tokens, rank, labels):
            read.append(Token(NUMBER, int(token.value == "un"), token.raw, token.tagged))
        elif token.value in _ONLY_ONE and _kind_at(tokens, rank + 1) == "points" and not counted:
            read.append(Token(NUMBER, 1, token.raw, token.tagged))
        elif token.value != "seul" or not counted:
            whole = token.kind != NUMBER or isinstance(token.value, int)
            read.append(token if whole else Token("measure", token.raw, token.raw, token.tagged))
    return read


def _counts_one(tokens: Sequence[Token], rank: int, labels: Labels) -> bool:
    rank += 1 + (_value_at(tokens, rank + 1) == "seul")
    return _kind_at(tokens, rank) in ("points", *labels.after)


def _single(token: Token, done: list[Token]) -> Figure:
    signed = done and done[-1].kind == MARK and done[-1].value in ("+", "-")
    dash = signed and done[-1].value == "-" and _kind_at(done, len(done) - 2) == FIGURE
    return Figure(token.value, sign=_SIGNS[done.pop().value] if signed and not dash else 0)


def _sum_at(
    tokens: Sequence[Token], start: int, done: list[Token], labels: Labels
) -> tuple[Figure, int] | None:
    """The sum that begins at `start`, and where it ends."""
    end = _past_labels(tokens, start + 1, names=False)
    adjacent = end == start + 1
    prefix = done[-1:] if done and done[-1].kind in labels.addends else []
    terms = [Term(tokens[start].value, _words([*prefix, *tokens[start + 1 : end]]))]
    last, partial = start, False
    while sign := _sign_at(tokens, end):
        at = _past_labels(tokens, end + 1)
        if _kind_at(tokens, at) != NUMBER:
            partial, end = True, at
            continue
        after = _past_labels(tokens, at + 1)
        terms.append(Term(sign * tokens[at].value, _words(tokens[end + 1 : after])))
        last, end = at, after
    if len(terms) < 2 and not partial:
        return None
    value = sum(term.value for term in terms)
    total = _total_at(tokens, end, value, labels)
    if total is not None:
        goes_on = _sign_at(tokens, total + 1) > 0  # "6 + 7 = 13 + 2 = 15"
        role = "subtotal" if goes_on else ""
        return Figure(tokens[total].value, role, tuple(terms), 0, partial), total + (not goes_on)
    # With no total, a dash is only punctuation: "13 - 8 dégâts".
    if not adjacent or len(terms) < 2 or any(term.value < -3 for term in terms):
        return None
    bracketed = _value_at(tokens, end - 1) == ")" and _value_at(done, len(done) - 1) == "("
    return Figure(value, "", tuple(terms), 0, partial), end - 1 if bracketed else last + 1


def _sign_at(tokens: Sequence[Token], rank: int) -> int:
    value = _value_at(tokens, rank)
    if value == "et" and _kind_at(tokens, rank + 1) == NUMBER:
        return int(_sign_at(tokens, rank + 2) > 0)
    return _SIGNS.get(value, 0) if isinstance(value, str) else 0


def _past_labels(tokens: Sequence[Token], rank: int, names: bool = True) -> int:
    for end in range(rank, min(len(tokens), rank + _LONGEST_LABEL + 1)):
        token = tokens[end]
        if token.kind in (NUMBER, "equals", "hit", "miss", "against") or _sign_at(tokens, end):
            return end
        if token.kind == MARK and token.value not in "()":
            return end
        if token.kind == NAME and not names:
            return end
    return min(len(tokens), rank + _LONGEST_LABEL)


def _total_at(tokens: Sequence[Token], end: int, value: int, labels: Labels) -> int | None:
    at = end
    while at < end + 3 and _links_total(tokens, at):
        at += 1
    if at == end or _kind_at(tokens, at) != NUMBER:
        return None
    if tokens[at].value == value or tokens[end].value == "=":
        return at
    # After a mere comma, another number may be the next thing said: "6+7+1, 9 dégâts".
    ends = _kind_at(tokens, at + 1) in ("", MARK, "hit", "miss") and not _sign_at(tokens, at + 1)
    return at if ends and _unit_at(tokens, at + 1, labels) is None else None


def _links_total(tokens: Sequence[Token], rank: int) -> bool:
    if _value_at(tokens, rank) == ">":
        return tokens[rank].raw != ">"
    return _kind_at(tokens, rank) == "equals" or _value_at(tokens, rank) in ("=", ",", ":", "soit")


def _repeats_total(done: list[Token], rest: Sequence[Token], rank: int) -> bool:
    """Whether the sum just read is the working of the figure before it: "14 (6+7+1)"."""
    return (
        _kind_at(done, len(done) - 2) == FIGURE
        and not done[-2].value.terms
        and done[-1].value == "("
        and _value_at(rest, rank) == ")"
        and not any(token.value == "=" for token in rest[max(0, rank - 3) : rank])
    )


def _role(
    done: list[Token], rest: Sequence[Token], rank: int, labels: Labels, in_sum: bool
) -> tuple[str, int]:
    """The figure's role. The word that gives it is used up, so that it labels nothing else."""
    before = _label_at(done, labels, in_sum)
    after = _unit_at(rest, rank, labels)
    if after is not None and in_sum and rest[after].kind in labels.addends:
        after = None
    if after is not None and before is not None and rest[after].kind not in labels.after:
        labels_next = _kind_at(rest, after + 1) == NUMBER or _value_at(rest, after + 1) == ":"
        after = None if labels_next or before == len(done) - 1 else after
    if after is not None:
        return rest[after].kind, after + 1
    if before is not None:
        role = done[before].kind
        done[before:] = [token for token in done[before:] if token.kind == "left"]
        return role, rank
    return "", rank


def _label_at(done: Sequence[Token], labels: Labels, in_sum: bool) -> int | None:
    for rank in range(len(done) - 1, max(-1, len(done) - 5), -1):
        token = done[rank]
        if in_sum and (token.kind in (*labels.addends, "word", "weapon") or token.value == "("):
            continue
        if token.kind in labels.either or token.kind in labels.before:
            return rank
        if token.kind not in _AFTER_LABEL and token.value not in _LINKS:
            break
    return None


def _unit_at(tokens: Sequence[Token], start: int, labels: Labels) -> int | None:
    for rank in range(start, min(len(tokens), start + 3)):
        token = tokens[rank]
        if token.kind in labels.either or token.kind in labels.after:
            return rank
        if token.kind not in _BEFORE_UNIT and token.value not in ("en", "a", "l", "mon"):
            break
    return None


def _words(tokens: Sequence[Token]) -> frozenset[str]:
    words = [token for token in tokens if token.kind not in (NUMBER, MARK)]
    return frozenset({token.kind for token in words} | {fold(token.raw) for token in words})


def _kind_at(tokens: Sequence[Token], rank: int) -> str:
    return tokens[rank].kind if 0 <= rank < len(tokens) else ""


def _value_at(tokens: Sequence[Token], rank: int) -> object:
    return tokens[rank].value if 0 <= rank < len(tokens) else None
