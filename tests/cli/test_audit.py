import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from cli.evening import CLEAN, DISPUTED, FAULT_LINE, TRADE, UNSURE, party, roll, write

from sel_audit.games import game_names, load_game


def test_a_finding_reads_like_a_compilers(run, finding_id):
    status, out, err = run("audit soir.txt")
    assert (status, err) == (1, "")
    assert "violation[pa-overspend] Maëlys" in out
    assert f"--> soir.txt:{FAULT_LINE} · Round 2 · id {finding_id}" in out
    assert f"{FAULT_LINE} > Maëlys: (je frappe Tancrède)" in out
    assert "= Rule: " in out
    assert "1 violation.\nUnderstood: 14 rolls of 14" in out
    assert "--year" in out


def test_json_has_the_documented_keys(run):
    data = run("audit --format json", write("soir.txt", DISPUTED)).json
    (fight,), (finding,) = data["fights"], data["findings"]
    assert data["schema"] == 1
    expected = {"source": "soir.txt", "rules": "sel", "rounds": 2, "rolls": 14}
    expected |= {"rolls_explained": 14, "rolls_inferred": 0, "unread_lines": [], "first_line": 1}
    assert fight.items() >= expected.items()
    expected = {"rule": "pa-overspend", "severity": "violation", "actor": "Maëlys", "round": 2}
    expected |= {"line": FAULT_LINE, "post": None, "fight": fight["id"], "status": "open"}
    assert finding.items() >= expected.items()
    assert finding["evidence"]


def test_a_clean_fight_exits_with_0(run):
    status, out, _ = run("audit", write("soir.txt", CLEAN))
    assert status == 0
    assert "\nNo violation.\n" in out


def test_a_half_understood_fight_is_not_called_clean(run):
    wordless = [line for line in CLEAN if "frappe" not in line and "esquive" not in line]
    out = run("audit", write("soir.txt", wordless)).out
    assert "Inconclusive" in out
    assert "No violation" not in out


def test_a_file_with_no_fight_says_what_it_holds(run):
    write("soir.txt", [TRADE, party("Bill", "bonsoir"), roll("Bill", 12)])
    status, out, _ = run("audit soir.txt")
    assert status == 0
    assert "No fight found in soir.txt. It holds 3 lines from 2 speakers, and 1 roll" in out
    data = run("audit soir.txt --fight last --format json").json
    assert (data["fights"], data["findings"]) == ([], [])


@pytest.mark.parametrize(
    ("flags", "numbers", "status"),
    [
        ("", [1, 2, 3], 1),
        ("--fight last", [3], 0),
        ("--fight 2", [2], 1),
        ("--since 2026-03-16", [3], 0),
        ("--since 15/03/2026 --until 2026-03-15", [2], 1),
        ("--until 2026-03-15 --fight last", [2], 1),
        ("--year 2020 --since 2021-01-01", [], 0),
    ],
)
def test_fights_can_be_chosen(run, flags, numbers, status):
    write("soir.txt", CLEAN, DISPUTED, CLEAN)
    result = run(f"audit soir.txt --format json {flags}")
    assert [fight["number"] for fight in result.json["fights"]] == numbers
    assert result.status == status


def test_fights_lists_one_row_a_fight(run):
    status, out, _ = run("fights", write("soir.txt", CLEAN, DISPUTED))
    rows = [line.split() for line in out.splitlines() if line[:1].isdigit()]
    assert status == 0
    assert rows[0] == ["1", "2026-03-14", "21:00", "Maëlys,", "Tancrède", "-", "none"]
    assert rows[1][-2:] == ["1", "violation"]


def test_events_are_json_lines(run):
    write("soir.txt", [roll("Bill", 40)], CLEAN)
    events = [json.loads(line) for line in run("events soir.txt").out.splitlines()]
    assert sum(event["type"] == "roll" for event in events) == 13
    assert events[0].items() >= {"type": "roll", "line": 1, "actor": "Bill", "value": 40}.items()
    assert '"Bill"' not in run("events soir.txt --fight 1").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("audit absent.txt", "absent.txt"),
        ("audit empty.txt --format json", "empty"),
        ("audit soir.txt --fight 9", "no fight 9 among 1 fight"),
        ("audit soir.txt --fight soon", '"soon" names no fight'),
        ("audit soir.txt --since hier", '"hier" is not a date'),
        ("audit soir.txt --year 26", "in full"),
        ("audit soir.txt --year x", "Wrong value for --year"),
        ("audit soir.txt --rules zenki", 'Did you mean "zanki"'),
        ("audit soir.txt --campaign absent.toml", "no campaign file absent.toml"),
        ("audit soir.txt --formt json", "Did you mean --format"),
        ("audit soir.txt --format xml", "--format text|json"),
        ("audit soir.txt --fight", "--fight needs a value"),
        ("audit soir.txt -o absent/out.txt", "absent/out.txt: its folder does not exist"),
        ("audit soir.txt -o soir.txt", "would write over"),
        ("audit soir.txt empty.txt -o empty.txt", "would write over"),
        ("audit", "FILE... is missing"),
        ("audi soir.txt", 'Did you mean "audit"'),
        ("replay", "Give a log"),
        ("replay soir.txt --round 7", "no round 7"),
        ("replay soir.txt --line 900", "in no fight"),
        ("report soir.txt --finding abc", "no finding abc"),
        ("rules pa-overspent", 'Did you mean "pa-overspend"'),
        ("compare a b c", "Too many arguments"),
    ],
)
def test_bad_input_gets_one_message(run, words, cause):
    write("empty.txt")
    before = Path(write("soir.txt", CLEAN)).read_bytes()
    status, out, err = run(words)
    assert (status, out) == (2, "")
    assert cause in err
    assert len(err.splitlines()) == 1
    assert Path("soir.txt").read_bytes() == before


def test_names_of_games_and_formats_go_in_any_case(run):
    data = run("audit --rules Oltréé --format JSON --lang FR", write("soir.txt", CLEAN)).json
    assert data["sources"][0]["rules"] == "oltree"


@pytest.mark.parametrize(
    "command",
    [
        "audit",
        "fights",
        "replay",
        "events --format json",
        "import",
        "compare soir.txt",
        "report",
        "report --format bbcode",
        "report --format markdown",
    ],
)
@pytest.mark.parametrize(("realm", "is_said"), [("-Ysondre", False), ("", True)])
def test_every_output_says_when_a_forged_roll_would_not_show(run, command, realm, is_said):
    write("soir.txt", [line.replace("-Ysondre", realm) for line in CLEAN])
    _, out, err = run(command, "soir.txt")
    assert ("cannot tell a true roll from a typed one" in out + err) == is_said


def test_a_bug_is_not_taken_for_a_violation(run, monkeypatch):
    monkeypatch.setattr("sel_audit.api.auditing.find_fights", None)
    status, _, err = run("audit", write("soir.txt", CLEAN))
    assert status == 70
    assert "not a verdict" in err


def test_one_bad_file_does_not_cost_the_others(run):
    result = run("audit absent.txt --format json", write("soir.txt", DISPUTED))
    assert (result.status, len(result.json["findings"])) == (2, 1)
    assert "absent.txt" in result.err


@pytest.mark.parametrize("folder", [".", "logs"])
def test_a_campaign_file_is_found_unasked_and_named(run, folder):
    log = write("logs/soir.txt", DISPUTED)
    campaign = Path(folder, "campaign.toml")
    campaign.write_text("pa = 120")
    assert run("audit", log).status == 0
    assert run("audit --format json", log).json["sources"][0]["campaign"] == str(campaign)
    for command in ("audit", "fights", "replay", "events", "report", "report --format bbcode"):
        _, out, err = run(command, log)
        assert "campaign.toml" in out + err


def test_a_dismissed_violation_stays_dismissed_with_no_flag(run, finding_id):
    run("import soir.txt")
    run(f"ruling {finding_id} --dismiss --by Orsolya --reason", "coup offert")
    status, out, _ = run("audit soir.txt")
    assert status == 0
    assert "rulings: campaign.duckdb" in out
    assert "dismissed[pa-overspend]" in out
    assert "Dismissed by Orsolya" in out
    assert run("audit soir.txt --format json").status == 0


@pytest.mark.parametrize("flags", ["", "--rules sel --campaign maison.toml --db maison.duckdb"])
def test_the_command_printed_beside_an_unread_line_mends_it(run, flags):
    Path("maison.toml").write_text("pa = 110")
    lines = [*CLEAN]
    lines[3] = party("Maëlys", "(mes PA zglorb)")
    out = run(f"audit {flags}", write("mon soir.txt", lines)).out
    (command,) = [line for line in out.splitlines() if "sel-audit correct" in line]
    words = shlex.split(command.replace("WHAT WAS MEANT", "je frappe"))
    assert run(*words[1:]).status == 0
    assert "\nNo violation.\n" in run(f"audit {flags}", "mon soir.txt").out


@pytest.mark.parametrize("name", [name for name in game_names() if name != "sel"])
def test_a_file_of_another_game_is_pointed_out(run, name):
    talk = [party("Bill", f"({mark})") for mark in load_game(name).hallmarks]
    assert f"--rules {name}" in run("audit", write("soir.txt", talk)).err


def test_a_fight_with_none_of_its_games_own_words_is_pointed_out_too(run):
    assert "--rules sel" in run("audit --rules zanki", write("soir.txt", CLEAN)).err


def in_process_of_its_own(code, **environment):
    call = [sys.executable, "-c", f"import sys; from sel_audit.cli import main; {code}"]
    return subprocess.run(call, capture_output=True, env=os.environ | environment, check=False)


def test_an_old_windows_code_page_stops_nothing():
    write("soir.txt", [line.replace("Tancrède", "Боря") for line in DISPUTED])
    code = "main('replay soir.txt --lang=fr'.split()); main('audit soir.txt --format=json'.split())"
    done = in_process_of_its_own(code, PYTHONIOENCODING="cp850")
    text, brace, data = done.stdout.partition(b"{")
    assert done.stderr == b""
    assert "Maëlys 100 -> 60 PA" in text.decode("cp850")
    assert json.loads(brace + data)["fights"][0]["fighters"][1]["name"] == "Боря"


@pytest.mark.parametrize(("log", "status"), [(CLEAN, 0), (DISPUTED, 1)])
def test_a_closed_pipe_leaves_the_exit_status_alone(log, status):
    reader, writer = os.pipe()
    os.close(reader)
    call = [sys.executable, "-u", "-m", "sel_audit", "audit", write("soir.txt", log)]
    done = subprocess.run(call, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"")


def test_an_audit_loads_only_what_it_needs():
    write("soir.txt", DISPUTED)
    done = in_process_of_its_own(
        "main(['audit', 'soir.txt']); print(*sys.modules, file=sys.stderr)"
    )
    loaded = set(done.stderr.decode().split())
    assert "sel_audit.games.sel" in loaded
    assert not loaded & {"duckdb", "jinja2", "selectolax", "pydantic", "sel_audit.games.zanki"}


def test_a_doubt_that_a_referee_upheld_is_a_fault_for_scripts_too(run):
    audit = run("audit --format json", write("soir.txt", UNSURE))
    assert audit.status == 0
    run(f"ruling {audit.json['findings'][0]['id']} --log soir.txt --uphold --reason vu")
    assert [run(f"audit soir.txt --format {f}").status for f in ("text", "json")] == [1, 1]
