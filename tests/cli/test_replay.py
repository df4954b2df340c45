import re
from pathlib import Path

import pytest
from cli.evening import CLEAN, DISPUTED, FAULT_LINE, write

SAMPLES = Path(__file__).parents[2] / "sample_logs"


def test_each_line_stands_beside_its_reading(run, finding_id):
    status, out, _ = run("replay soir.txt")
    (row,) = [line for line in out.splitlines() if "(je charge)" in line]
    assert status == 0
    assert "Charge" in row.partition(" | ")[2]
    for expected in ("Round 2", "Tancrède has the hand", "Tancrède 100 → 20 PA", "[pa-overspend]"):
        assert expected in out


def test_one_round_only(run, finding_id):
    lines = run("replay soir.txt --round 1 --format json").json["lines"]
    assert {line["round"] for line in lines} == {1}
    assert (lines[0]["line"], lines[-1]["line"]) == (1, 18)


def test_a_moment_tells_what_the_fighter_could_do(run, finding_id):
    out = run(f"replay soir.txt --line {FAULT_LINE}").out
    (could,) = [line for line in out.splitlines() if line.startswith("Maëlys could: ")]
    assert "Before: Maëlys 20 PA" in out
    assert "Mêlée" not in could
    assert finding_id in out
    (line,) = run("replay soir.txt --line 11 --format json").json["lines"]
    assert (line["hand"], line["before"][0]["pa"], line["after"][0]["pa"]) == ("Maëlys", 60, 20)
    assert any("Mêlée" in move for move in line["could"])


def test_the_last_fight_is_taken_unless_a_line_says_otherwise(run):
    write("soir.txt", DISPUTED, CLEAN)
    assert run("replay soir.txt --format json").json["fight"]["number"] == 2
    assert run("replay soir.txt --line 4 --format json").json["fight"]["number"] == 1


def test_a_guess_is_marked(run):
    write("soir.txt", [line for line in CLEAN if "charge" not in line])
    assert "guessed from the dice" in run("replay soir.txt").out


def test_the_store_replays_like_the_file(run, finding_id):
    from_file = run("replay soir.txt --format json").json["lines"]
    run("import soir.txt")
    Path("soir.txt").unlink()
    assert run("replay --format json").json["lines"] == from_file
    assert finding_id in run(f"report --finding {finding_id} --format markdown").out


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(
    "words",
    ["audit soir.txt", "fights soir.txt", "replay soir.txt", "rules pa-overspend", "report --help"],
)
def test_output_fits_80_columns(run, finding_id, monkeypatch, words, lang):
    monkeypatch.setenv("COLUMNS", "80")
    assert max(map(len, run(f"{words} --lang {lang}").out.splitlines())) <= 80


def test_a_fighter_could_spend_the_pa_of_the_round_that_his_post_opens(run):
    words = "replay --rules zanki"
    lines = run(f"{words} --post 5 --line 2 --format json", SAMPLES / "zanki_carriere.html").json
    (line,) = lines["lines"]
    assert {state["name"]: state["pa"] for state in line["before"]}["Orvald"] == 3
    assert "dodge" in line["could"]
    assert "could do nothing" not in run(f"{words} --round 2", SAMPLES / "zanki_carriere.html").out


def test_a_defender_is_not_offered_the_attackers_moves(run):
    out = run("replay --rules actaee --round 1", SAMPLES / "actaee_citerne.txt").out
    hand, lawful = None, out.partition("violation[")[0]
    for name, what in re.findall(r"(\w+) (has the hand|could:)", lawful):
        hand = name if what == "has the hand" else hand
        assert name == hand
    assert lawful.count("could:") > 1
