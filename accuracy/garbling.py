"""What one line that nobody can read does to a verdict."""

import random
import re
from collections.abc import Iterator, Sequence

from accuracy.cases import Case
from accuracy.scoring import unlabelled
from sel_audit.events import Finding, Severity

_SPOKEN = re.compile(r"((?:party|leader|raid|warning|say|yell|emote) \S+ )(.+?)( *⟦.*)?")
_WRITTEN = re.compile(r"()(?!post |dice |(?:end)?quote|(?:end)?spoiler$|edited$)(.+?)( *⟦.*)?")
_SYLLABLES = ("zor", "glu", "bik", "wam", "fex", "nyo", "kru", "plof")


def trials(cases: Sequence[Case], count: int, seed: int = 0) -> Iterator[tuple[str, list[Finding]]]:
    """Each garbled line, with the violations that it brings and that no label allows."""
    chance = random.Random(seed)
    lines = [
        (case, rank, match)
        for case in cases
        for rank, row in enumerate(case.rows)
        if (match := (_WRITTEN if case.title else _SPOKEN).fullmatch(row))
    ]
    before: dict[str, set[tuple[str, str]]] = {}
    for case, rank, match in chance.sample(lines, min(count, len(lines))):
        if case.name not in before:
            before[case.name] = {(f.rule, f.actor) for f in _false(case)}
        words = ("".join(chance.sample(_SYLLABLES, 2)) for _ in match[2].split())
        garbled = case.with_row(rank, match[1] + " ".join(words) + (match[3] or ""))
        new = [f for f in _false(garbled) if (f.rule, f.actor) not in before[case.name]]
        yield f"{case.name}: {match[1]}{match[2]}", new


def _false(case: Case) -> list[Finding]:
    return [f for f in unlabelled(case, case.fights()) if f.severity is Severity.VIOLATION]
