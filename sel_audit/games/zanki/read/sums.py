"""The arithmetic of a line: "12 + 18 (Vit) + 15 = 45", "50 (16+14+20)", "Vit 32 + 8, total 40".

It runs on the line's shape, one symbol a token: `#` a number, `w` a label, `C` a word that opens
another figure, and the marks as they are.
"""

import re
from typing import NamedTuple

from sel_audit.french.lexicon import MARK, NUMBER, Token
from sel_audit.games.zanki.read.figures import ROLES
from sel_audit.games.zanki.read.words import Words
from sel_audit.games.zanki.rules.formulas import adds_up
from sel_audit.games.zanki.rules.kinds import STATS

_SYMBOLS = dict.fromkeys((*ROLES, "versus", "damage", "loses", "suffers", "initiative"), "C")
_SYMBOLS |= {NUMBER: "#", "gives": "=", "then": ",", "times": "x", "left": "="}
_VALUES = {">": "=", "≈": "=", "soit": "=", "donc": "=", "donne": "=", "fait": "=", "total": "="}
_GLOSS = r"(?:\((?:[^()]|\([^()]*\))*\))?"
_JOIN = re.compile(rf"w{{0,4}}{_GLOSS}w{{0,2}}(?P<sign>,?[+-]|,)w{{0,5}}:?(?=[#(])")
_FACTOR = re.compile(r"w?[/x]#")
_OPENING = re.compile(r"\(w{0,5}[:=]?")
_CLOSING = re.compile(r"(?:=#)?w{0,4}\)")
_EQUALS = re.compile(rf"w{{0,4}}{_GLOSS},?(?:w{{0,3}}=[=:w]{{0,4}}|:)(?=[#(])")
_EXPLAINED = re.compile(r"w{0,3}(?:wC)?,?[(=:]w{0,4}:?(?=[#(])")
_DANGLING = re.compile(r"\+[wC():]{0,8}$")
_MOST_TERMS, _DEEPEST = 12, 3


class Sum(NamedTuple):
    terms: tuple[float, ...]  # signed; brackets are opened
    words: Words
    is_sure: bool  # of where it begins and ends


class _Working(NamedTuple):
    terms: tuple[float, ...]
    end: int
    joins: str = ""  # the signs between its terms


def collapsed(words: Words) -> tuple[Words, dict[int, Sum]]:
    """Each sum stands as the one number that it is said to make. Gives them by that rank."""
    scanner = _Scanner(words)
    tokens: list[Token] = []
    sums: dict[int, Sum] = {}
    rank = 0
    while rank < len(words):
        if found := scanner.statement(rank):
            total, working, end = found
            is_whole = "," not in working.joins or adds_up(total, working.terms)
            is_whole &= not _DANGLING.search(scanner.shape, max(0, rank - 9), rank)
            sums[len(tokens)] = Sum(working.terms, words.cut(rank - 2, end), is_whole)
            tokens.append(Token(NUMBER, total, words[rank].raw, words[end - 1].tagged))
            rank = end
        else:
            tokens.append(words[rank])
            rank += 1
    return Words(tokens), sums


def _shape_of(words: Words) -> str:
    symbols = []
    for rank, token in enumerate(words):
        before, after = words.at(rank - 1), words.at(rank + 1)
        symbol = _VALUES.get(token.value) or _SYMBOLS.get(token.kind)
        is_divisor = before.value == "/" and words.kind(rank - 2) in STATS  # "Vit/2"
        is_rank = before.kind in ("round", "action", "rank") or after.kind == "ordinal"
        if token.kind == NUMBER and (is_divisor or is_rank):
            symbol = "w"
        elif token.value == "/" and before.kind in STATS and after.kind == NUMBER:
            symbol = "w" if after.value in (2, 4, 8, 16) and words.kind(rank - 2) != NUMBER else "/"
        symbols.append(symbol or (token.value if token.kind == MARK else "w"))
    # Beside a plus sign, any word is a label: "+ bonus d'esquive 10".
    labels = r"(?<=\+)[wC]{1,5}(?=:?[#(])|(?<=#)[wC]{1,4}(?=\+)"
    return re.sub(labels, lambda found: "w" * len(found[0]), "".join(symbols))


class _Scanner:
    def __init__(self, words: Words) -> None:
        self.words, self.shape = words, _shape_of(words)

    def statement(self, start: int) -> tuple[float, _Working, int] | None:
        """Its total, its most detailed working, and its end."""
        working = self._expression(start) if self.shape[start] in "#(" else None
        if working and (found := self._concluded(start, working)):
            return found
        return self._announced(start) if self.shape[start] == "#" else None

    def _concluded(self, start: int, working: _Working) -> tuple[float, _Working, int] | None:
        is_signed = start > 0 and self.shape[start - 1] == "-" and "+" not in working.joins
        first, *rest = working.terms
        if not rest or (is_signed and first <= -sum(rest) * 2):
            return None  # "-8 -8 = 54" leaves its start out
        end, is_listed = working.end, "," in working.joins
        while equals := _EQUALS.match(self.shape, end):
            step = self._expression(equals.end(), lists=False)
            if step and len(step.terms) > 1 and abs(sum(step.terms) - sum(working.terms)) < 2:
                end = step.end
                continue
            if self.shape[equals.end()] != "#":
                break
            total, end = self.words[equals.end()].value, equals.end() + 1
            if adds_up(total, working.terms):
                return total, working, end
            # What stands before a comma or a dash may be no term.
            later = (r + 1 for r in range(start, working.end) if self.shape[r] in ",-:")
            if any(self._adds_up_from(rank, total) for rank in later):
                return None
            is_a_list = is_listed and (len(working.terms) < 3 or total < max(working.terms))
            is_a_list |= is_listed and working.joins.endswith(",++")
            return None if is_a_list else (total, working, end)
        is_open = len(working.terms) > 2 and "+" in working.joins and not is_listed
        return (sum(working.terms), working, end) if is_open else None

    def _adds_up_from(self, rank: int, total: float) -> bool:
        start = next((r for r in range(rank, len(self.shape)) if self.shape[r] != "w"), rank)
        working = self._expression(start)
        return bool(working and len(working.terms) > 1 and adds_up(total, working.terms))

    def _announced(self, start: int) -> tuple[float, _Working, int] | None:
        """The total comes first."""
        explained, total = _EXPLAINED.match(self.shape, start + 1), self.words[start].value
        working = explained and self._expression(explained.end())
        if not explained or not working or len(working.terms) < 2:
            return None
        is_bracketed = "(" in explained[0]
        closing = _CLOSING.match(self.shape, working.end) if is_bracketed else None
        if not closing and (is_bracketed or _EQUALS.match(self.shape, working.end)):
            return None
        is_plain = "+" in working.joins and "," not in working.joins and total >= max(working.terms)
        if adds_up(total, working.terms) or (is_plain and len(working.terms) > 2):
            return total, working, closing.end() if closing else working.end
        return None

    def _expression(self, start: int, depth: int = 0, lists: bool = True) -> _Working | None:
        working = self._term(start, depth)
        while working and len(working.terms) < _MOST_TERMS:
            join = _JOIN.match(self.shape, working.end)
            sign = join["sign"][-1] if join else ""
            term = self._term(join.end(), depth) if join and (lists or sign != ",") else None
            if not term:
                break
            terms = tuple(-value if sign == "-" else value for value in term.terms)
            working = _Working(working.terms + terms, term.end, working.joins + sign + term.joins)
        return working

    def _term(self, start: int, depth: int) -> _Working | None:
        opening = _OPENING.match(self.shape, start) if depth < _DEEPEST else None
        inner = opening and self._expression(opening.end(), depth + 1, lists=False)
        closing = inner and _CLOSING.match(self.shape, inner.end)
        if inner and closing:
            term = inner._replace(end=closing.end())
        elif self.shape[start : start + 1] == "#":
            term = _Working((self.words[start].value,), start + 1)
        else:
            return None
        while factor := _FACTOR.match(self.shape, term.end):
            value, by = sum(term.terms), self.words[factor.end() - 1].value
            if "/" in factor[0] and by not in (2, 4, 8, 16):
                break
            term = _Working((value / by if "/" in factor[0] else value * by,), factor.end())
        return term
