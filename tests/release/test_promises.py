"""What release 1.0.0 offered. That release wrote `release-1.0.0.json`, from its samples."""

import inspect
import json
from pathlib import Path

import duckdb
import pytest
from typer.main import get_command

import sel_audit
from sel_audit.cli.app import _build_app, main

HERE = Path(__file__).parent
SAMPLES = {
    "soiree_disputee.txt": "sel",
    "soiree_propre.txt": "sel",
    "oltree_tourbe.txt": "oltree",
    "actaee_citerne.txt": "actaee",
    "d100_ecluse.html": "d100",
    "zanki_carriere.html": "zanki",
}


def path_of(sample):
    return HERE.parents[1] / "sample_logs" / sample


def ids_of(sample):
    audit = sel_audit.audit(path_of(sample), rules=SAMPLES[sample])
    faults = [f for f in audit["findings"] if f["severity"] == "violation"]
    return [fight["id"] for fight in audit["fights"]] + [
        f"{f['id']} {f['rule']} {f['actor']} {f['post']}:{f['line']}" for f in faults
    ]


def keys_of(data, path=""):
    if isinstance(data, dict):
        return {path}.union(*(keys_of(value, f"{path}.{key}") for key, value in data.items()))
    items = data if isinstance(data, list) else []
    return {path}.union(*(keys_of(item, path) for item in items))


def json_keys():
    keys = set()
    for sample, rules in SAMPLES.items():
        log = path_of(sample)
        keys |= keys_of(sel_audit.audit(log, rules=rules), "audit")
        keys |= keys_of(sel_audit.replay_fight(log, rules=rules), "replay")
        keys |= keys_of(sel_audit.compare(log, log, rules=rules), "compare")
        keys |= {f"{rules} {check['code']}" for check in sel_audit.checks(rules=rules)}
        for event in sel_audit.read_events(log, rules=rules):
            keys |= keys_of(event, event["type"])
    return keys


def view_columns(folder):
    db = str(folder / "pinned.duckdb")
    assert main(["import", str(path_of("soiree_disputee.txt")), "--db", db]) == 0
    with duckdb.connect(db, read_only=True) as database:
        rows = database.sql(
            "SELECT concat_ws(' ', table_name, ordinal_position, column_name, data_type) "
            "FROM information_schema.columns WHERE table_schema = 'main'"
        ).fetchall()
    return {row[0] for row in rows}


def arguments():
    calls = [name for name in sel_audit.__all__ if name.islower() and name[0] != "_"]
    commands = get_command(_build_app()).commands
    return {
        f"{name}({parameter})"
        for name in calls
        for parameter in inspect.signature(getattr(sel_audit, name)).parameters
    } | {
        f"{name} {flag}"
        for name, command in commands.items()
        for parameter in command.params
        for flag in parameter.opts
        if flag.startswith("-")
    }


@pytest.fixture(scope="module")
def released():
    return json.loads((HERE / "release-1.0.0.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_keeps_its_ids_and_violations(released, sample):
    assert ids_of(sample) == released["ids"][sample]


def test_no_json_key_or_code_is_gone(released):
    assert set(released["json"]) - json_keys() == set()


def test_no_column_of_a_view_is_gone_moved_or_retyped(released, tmp_path):
    assert set(released["views"]) - view_columns(tmp_path) == set()


def test_no_flag_or_keyword_is_gone(released):
    assert set(released["arguments"]) - arguments() == set()
