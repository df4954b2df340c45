import json
from pathlib import Path

import pytest
from cli.evening import FAULT_LINE

import sel_audit


def test_each_call_returns_what_its_command_prints(run, finding_id):
    log = Path("soir.txt")
    assert sel_audit.audit(log) == run("audit soir.txt --format json").json
    moment = run(f"replay soir.txt --line {FAULT_LINE} --format json --lang fr").json
    assert sel_audit.replay_fight(log, line=FAULT_LINE, lang="fr") == moment
    assert sel_audit.report(log, format="bbcode") == run("report soir.txt --format bbcode").out
    assert sel_audit.compare(log, log) == run("compare soir.txt soir.txt --format json").json
    assert sel_audit.checks("reroll") == run("rules reroll --format json").json
    events = run("events soir.txt").out.splitlines()
    assert list(sel_audit.read_events(log)) == list(map(json.loads, events))


def test_bad_input_raises_one_kind_of_error():
    with pytest.raises(sel_audit.InputError, match=r"absent\.txt"):
        sel_audit.audit("absent.txt")


def test_every_public_name_exists_and_is_documented():
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    for name in sel_audit.__all__:
        assert getattr(sel_audit, name).__doc__
        assert f"`{name}" in manual
