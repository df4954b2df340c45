"""`rules`, the examples that it shows, and `init`."""

import tomllib
from pathlib import Path
from textwrap import dedent

import pytest
from cli.evening import CLEAN, party, write
from support import fights_of

from sel_audit.events import Severity
from sel_audit.games import game_names, load_game

CHECKS = [
    pytest.param(name, check, id=f"{name}-{check.code}")
    for name in game_names()
    for check in load_game(name).checks
]


def faults(log, rules, campaign):
    fights = fights_of(log, rules, campaign)
    assert fights, "an example must be a fight"
    return [f for fight in fights for f in fight.findings if f.severity is not Severity.NOTE]


@pytest.mark.parametrize(("rules", "check"), CHECKS)
def test_a_checks_examples_are_what_they_claim(rules, check):
    assert faults(check.legal, rules, check.campaign) == []
    assert {f.rule for f in faults(check.illegal, rules, check.campaign)} == {check.code}
    assert set(check.options) <= set(load_game(rules).rulebook.options)


@pytest.mark.parametrize("rules", game_names())
def test_every_game_is_listed_replayed_reported_and_drafted(run, rules):
    checks = load_game(rules).checks
    listing = run(f"rules --rules {rules}").out
    assert all(check.code in listing for check in checks)
    check = checks[0]
    write("log.txt", dedent(check.illegal).lstrip("\n"))
    Path("campaign.toml").write_text(dedent(check.campaign), encoding="utf-8")
    for words in ("replay", "replay --format json", "report"):
        assert check.code in run(f"{words} log.txt --rules {rules} --lang fr").out
    assert check.title.render("en") in run(f"report --format bbcode log.txt --rules {rules}").out
    assert run(f"init log.txt --rules {rules} -o draft.toml").status == 0
    data = run("audit log.txt --campaign draft.toml --format json").json
    assert data["sources"][0]["rules"] == rules


def test_a_check_is_explained_with_its_examples_and_options(run):
    Path("campaign.toml").write_text("pa = 120\n[options]\nsilent_delay = false")
    check = load_game("sel").check("out-of-turn")
    out = run("rules out-of-turn").out
    assert check.rule.render("en") in out
    assert all(line.strip() in out for line in (check.legal + check.illegal).splitlines())
    assert "silent_delay = true | false (set to false)" in out
    assert "pa = 120" in out


def test_another_games_code_is_found_without_a_flag(run):
    assert run("rules illegal-hide --format json").json[0]["rules"] == "zanki"


def test_init_drafts_what_the_log_states(run):
    write("soir.txt", [party("Maëlys", "(j'ai 6 PV)"), *CLEAN])
    status, out, _ = run("init soir.txt")
    text = Path("campaign.toml").read_text(encoding="utf-8")
    assert (status, out) == (0, text)
    assert tomllib.loads(text)["characters"]["Maëlys"]["hp"] == 6
    assert "# melee = 40" in text


def test_init_never_overwrites(run):
    write("soir.txt", CLEAN)
    Path("campaign.toml").write_text("pa = 120")
    assert "left as it is" in run("init soir.txt").err
    assert run("init soir.txt -o campaign.toml").status == 2
    assert Path("campaign.toml").read_text() == "pa = 120"
