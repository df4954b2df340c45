from itertools import product
from pathlib import Path

import pytest

from sel_audit.api.auditing import Request
from sel_audit.api.campaign_file import CampaignFile
from sel_audit.api.importing import import_files
from sel_audit.games import game_names
from sel_audit.pipeline import limits

SAMPLES = Path(__file__).parents[2] / "sample_logs"
CROWD = ["".join(parts).title() for parts in product(*[("ba", "do", "ki", "lu", "mo", "ri")] * 3)]
OF_GAME = {
    "sel": "soiree_propre.txt",
    "duel": "duel_lavoir.txt",
    "oltree": "oltree_tourbe.txt",
    "actaee": "actaee_citerne.txt",
    "d100": "d100_ecluse.html",
    "zanki": "zanki_carriere.html",
}


def initiative(names):
    return [f"{name} obtient un {20 - rank % 20} (1-20)." for rank, name in enumerate(names)]


def brawl(names):
    lines = initiative(names)
    for one, other in zip(names, [*names[1:], names[0]], strict=True):
        lines += [f"[Groupe] {one} : (j'attaque {other})", f"[Groupe] {other} : (esquive)"]
        lines += [f"{one} obtient un 30 (1-100).", f"{other} obtient un 60 (1-100)."]
    return lines


def write(*evenings):
    rows = (f"3/{day} 20:00:00.000  {x}\n" for day, lines in enumerate(evenings, 1) for x in lines)
    Path("log.txt").write_text("".join(rows), encoding="utf-8")


def test_a_crowd_is_refused_and_the_other_fights_are_audited(run):
    write(brawl(["Ana", "Bob"]), brawl(CROWD[:201]), brawl(["Cléo", "Dan"]))
    result = run("audit log.txt --format json")
    assert result.status == 2
    assert len(result.json["fights"]) == 2
    (error,) = result.json["errors"]
    assert "lines 11 to 1015 was not audited: 201 characters" in error
    assert "the limit is 200" in error
    assert error in result.err


def test_a_fight_at_the_limit_is_audited(run):
    write(brawl(CROWD[:200]))
    assert len(run("fights log.txt --format json").json["fights"][0]["fighters"]) == 200


def test_the_other_fights_are_imported(run):
    write(brawl(CROWD), brawl(["Ana", "Bob"]))
    result = run("import log.txt --format json")
    assert result.status == 2
    assert result.json["sources"][0]["new_fights"] == 1
    assert "216 characters" in result.err
    assert "216 characters" in run("rebuild").err


def test_the_desk_is_told_of_both():
    write(brawl(CROWD), brawl(["Ana", "Bob"]))
    taken, error = import_files(
        Path("c.duckdb"), Request(["log.txt"]), None, CampaignFile(Path("c.toml"))
    )
    assert taken.brought.fights == 1
    assert "216 personnages" in error.text.render("fr")


def test_only_a_refusal_that_bears_on_the_selection_is_an_error(run):
    write(brawl(CROWD), brawl(["Ana", "Bob"]))
    assert run("audit log.txt --fight last").status == 0
    assert run("audit log.txt --year 2026 --since 2026-03-02").status == 0
    write(brawl(["Ana", "Bob"]), brawl(CROWD))
    assert run("audit log.txt --fight last").status == 2


def test_a_lottery_is_no_refused_fight(run):
    write(initiative(CROWD))
    assert run("audit log.txt").status == 0


@pytest.mark.parametrize("rules", game_names())
def test_every_game_refuses_a_fight_that_is_too_long(run, monkeypatch, rules):
    monkeypatch.setattr(limits, "LONGEST_FIGHT", 10)
    result = run(f"audit --rules {rules}", SAMPLES / OF_GAME[rules])
    assert result.status == 2
    assert "lines, and the limit is 10. If these are several fights" in result.err
    assert "No fight" not in result.out
