"""The benchmark's inputs must hold what its rows say that they measure."""

import pytest
from support import fights_of

import sel_audit
from benchmarks.logs import Log, Mix
from benchmarks.matching import faults_found, fights_found
from benchmarks.shapes import SHAPES


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: f"{shape.rules} {shape.what}")
def test_each_shape_holds_a_fight(shape):
    assert fights_of(shape.text(4), shape.rules)


def test_fights_and_faults_are_matched_one_by_one(tmp_path):
    log = Log(tmp_path / "log.txt", 1, Mix()).add_fight(hp=8)
    found = sel_audit.audit(log.path)
    faults = len(log.marks) - 1
    assert faults
    assert fights_found(log, found) == "1 of 1, and 0 others"
    assert faults_found(log, found).startswith(f"{faults} proved, 0 asked, 0 missed; 0 false")
    found["findings"][0]["line"] += 1
    assert "1 missed; 1 false violations" in faults_found(log, found)
