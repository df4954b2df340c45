"""Finds the characters that only the log names, and the sheets that it states."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, zip_longest

from sel_audit.french.lexicon import NAME, WORD, Token
from sel_audit.parsers.folding import fold
from sel_audit.replay.tabletop.figures import FIGURE, RANK, Figure
from sel_audit.replay.tabletop.lines import Line, Said

_ENOUGH_CLUES = 2
_SHORTEST_NAME = 3
_TAGS = ("1", "2", "3", "A", "B", "C")


def stem(word: str) -> str:
    return fold(word).removesuffix("s").removesuffix("x")


def unnamed_characters(scene: Sequence[Line], speaker: str, sheet: Collection[str]) -> list[str]:
    """Names, in one speaker's lines, that are given a sheet, a figure or a blow of their own."""
    uses = Counter(word for line in scene for word in {stem(t.raw) for t in line.tokens})
    proper = _proper_nouns(scene)
    clues: Counter[str] = Counter()
    spelled: dict[str, str] = {}
    for line in (line for line in scene if line.speaker == speaker):
        found = [(name, _ENOUGH_CLUES) for name in _sheet_owners(line, sheet, uses)]
        found += [(name, 1) for name in _doers(line, proper)] if line.by_referee else []
        for name, weight in found:
            if any(uses[stem(word)] > 1 for word in name.split()):
                clues[stem(name)] += weight
                spelled.setdefault(stem(name), name[0].upper() + name[1:])
    names = [spelled[key] for key, count in clues.items() if count >= _ENOUGH_CLUES]
    return [name for name in names if not _is_short_for_another(name, names)]


def _proper_nouns(scene: Sequence[Line]) -> set[str]:
    """The unknown words that keep their capital inside a clause."""
    inside = (token for line in scene for clause in line.clauses for token in clause.tokens[1:])
    return {token.raw for token in inside if _may_name(token) and token.raw.istitle()}


def _is_short_for_another(name: str, names: Sequence[str]) -> bool:
    return any(" " in other and fold(other).split()[0] == fold(name) for other in names)


def _sheet_owners(line: Line, sheet: Collection[str], uses: Counter[str]) -> Iterator[str]:
    start = 0
    roles: set[str] = set()
    for rank, token in enumerate(line.tokens):
        role = _sheet_role(token.value, sheet) if token.kind == FIGURE else ""
        if not role:
            continue
        between = line.tokens[start:rank]
        if not roles or role in roles or any(t.raw[0].isupper() for t in between):
            roles.clear()
            if name := _likeliest_name(between, uses):
                yield name
        roles.add(role)
        start = rank + 1


def _sheet_role(figure: Figure, sheet: Collection[str]) -> str:
    return figure.role if figure.role in sheet and not figure.sign and not figure.terms else ""


def _likeliest_name(tokens: Sequence[Token], uses: Counter[str]) -> str | None:
    """Of the words before a sheet, the one that the table uses most, with its companion word."""
    named = max((rank for rank, token in enumerate(tokens) if token.kind == NAME), default=-1)
    words = [rank for rank, token in enumerate(tokens) if _may_name(token)]
    if named >= 0:
        words = [rank for rank in words if rank > named + 2 and tokens[rank].raw[0].isupper()]
    if not words:
        return None
    best = max(words, key=lambda rank: (uses[stem(tokens[rank].raw)], rank))
    same_case = tokens[best - 1].raw[0].isupper() >= tokens[best].raw[0].isupper()
    if best - 1 in words and same_case and uses[stem(tokens[best - 1].raw)] > 1:
        return f"{tokens[best - 1].raw} {tokens[best].raw}"
    return tokens[best].raw


def _may_name(token: Token) -> bool:
    return token.kind == WORD and len(token.raw) >= _SHORTEST_NAME


def _doers(line: Line, proper: Collection[str]) -> Iterator[str]:
    """The words that open a clause and are followed by a bare figure, or by a blow on someone."""
    for clause, following in zip_longest(line.clauses, line.clauses[1:]):
        tokens = [t for t in clause.tokens if t.kind not in ("article", "then", "initiative")]
        if clause.talk or not tokens or not _may_name(tokens[0]):
            continue
        rest = tokens[1:]
        if following and [token.value for token in rest] == [":"]:
            rest = following.tokens
        scored = len(rest) == 1 and rest[0].kind == FIGURE and not rest[0].value.sign
        strikes = any(t.kind in ("attack", "shoot") for t in rest[:2]) and clause.names()
        aims = tokens[0].raw in proper and clause.names()
        if scored or strikes or aims:
            yield tokens[0].raw


def stated_sheets(
    lines: Sequence[Line], sheet: Collection[str], own: dict[str, str], creatures: Sequence[str]
) -> dict[str, dict[str, Said]]:
    """The first value given for each character and role. `own` gives each player's character."""
    sheets: dict[str, dict[str, Said]] = {}
    for line in lines:
        only = creatures[0] if len(creatures) == 1 else None
        owner = only if line.by_referee else own.get(line.speaker)
        for clause in line.clauses:
            owner = None if clause.addressed else clause.subject or owner
            for rank, token in enumerate(clause.tokens):
                if token.kind == NAME and line.by_referee:
                    owner = clause.owner(rank + 1) or owner
                elif (
                    token.kind == FIGURE
                    and owner
                    and not clause.talk
                    and _sheet_role(token.value, sheet)
                ):
                    said = Said(token.value, line)
                    sheets.setdefault(owner, {}).setdefault(said.figure.role, said)
    return sheets


def spoken_of_as_many(lines: Sequence[Line], creatures: Collection[str]) -> set[str]:
    """The names that stand for several creatures: "les gobelins", "le second garde", "Loup B"."""
    groups = set()
    for line in lines:
        for clause in line.clauses if line.by_referee else ():
            for before, token in pairwise(clause.tokens):
                if token.kind != NAME or token.value not in creatures:
                    continue
                counted = before.kind == FIGURE and not before.value.role and token.raw[-1] in "sx"
                plural = before.value in ("les", "des", "aux", "chaque", "dernier")
                if counted or plural or before.kind in (RANK, "another"):
                    groups.add(token.value)
            for token, tag, after in zip(
                clause.tokens, clause.tokens[1:], clause.tokens[2:], strict=False
            ):
                numbered = tag.raw in _TAGS and (
                    after.value == ":" or after.kind in ("attack", "shoot")
                )
                if token.kind == NAME and token.value in creatures and numbered:
                    groups.add(token.value)
    return groups
