"""The fights that the readers were tuned on must keep their score."""

from functools import cache

import pytest

from accuracy import TUNED
from accuracy.cases import cases_in
from accuracy.garbling import trials
from accuracy.scoring import Score

# rules: faults found, faults proved
FLOORS = {
    "actaee": (281, 206),
    "oltree": (303, 221),
    "d100": (375, 269),
    "duel": (63, 52),
    "sel": (836, 589),
    "zanki": (313, 256),
}


@cache
def tuned(rules):
    return [case for case in cases_in(TUNED) if case.rules == rules]


@pytest.mark.parametrize("rules", FLOORS)
def test_tuned_fights_keep_their_score(rules):
    score = Score()
    for case in tuned(rules):
        score.add(case, case.fights())
    counts, (found, proved) = score.counts, FLOORS[rules]
    assert counts["false"] == 0, [remark for remark in score.remarks if remark.startswith("false")]
    assert counts["found"] >= found
    assert counts["proved"] >= proved
    assert counts["stray"] <= counts["fights"]
    assert counts["settled"] >= 0.8 * (counts["found"] - counts["proved"])


@pytest.mark.parametrize("rules", FLOORS)
def test_an_unreadable_line_seldom_brings_a_violation(rules):
    results = list(trials(tuned(rules), 200))
    assert len(results) == 200
    assert len([line for line, new in results if new]) <= 1
