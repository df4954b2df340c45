"""Sets an audit's JSON beside what the log's writer put there, one by one."""

from collections import Counter
from typing import Any

from benchmarks.duels import FIGHT
from benchmarks.logs import Log


def fights_found(log: Log, audit: dict[str, Any]) -> str:
    """A fight is right if it holds the first die of exactly one written duel."""
    starts = [line for line, what, _ in log.marks if what == FIGHT]
    held = Counter(
        sum(fight["first_line"] <= line <= fight["last_line"] for line in starts)
        for fight in audit["fights"]
    )
    return f"{held[1]} of {len(starts)}, and {held.total() - held[1]} others"


def faults_found(log: Log, audit: dict[str, Any]) -> str:
    """A finding is right if it has the fault's line, code and author."""
    written = {mark for mark in log.marks if mark[1] != FIGHT}
    found = Counter(
        (finding["severity"], (finding["line"], finding["rule"], finding["actor"]) in written)
        for finding in audit["findings"]
    )
    proved, asked = found["violation", True], found["doubt", True]
    missed = len(written) - proved - asked
    others = f"{found['violation', False]} false violations, {found['doubt', False]} stray doubts"
    return f"{proved} proved, {asked} asked, {missed} missed; {others}"
