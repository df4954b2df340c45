"""What the HTML report says, on the samples."""

import re
from pathlib import Path

import pytest
from desk.playing import LOG
from selectolax.lexbor import LexborHTMLParser

import sel_audit

SAMPLES = Path(__file__).parents[2] / "sample_logs"
GAMES = {
    "sel": "soiree_disputee.txt",
    "duel": "duel_lavoir.txt",
    "oltree": "oltree_tourbe.txt",
    "actaee": "actaee_citerne.txt",
    "d100": "d100_ecluse.html",
    "zanki": "zanki_carriere.html",
}


def page_of(game, lang="en"):
    return LexborHTMLParser(sel_audit.report(SAMPLES / GAMES[game], rules=game, lang=lang))


def row(page, line):
    return page.css_first(f'[id^="line-{line}-"]')


def test_everyones_pa_and_hit_points_show_at_every_line():
    page = page_of("sel")
    assert {len(row.css(".gauges span")) for row in page.css(".row")} == {2}
    levels = [[cell.text() for cell in row(page, n).css(".gauges span > *")] for n in (13, 14, 17)]
    assert levels == [["20", "5", "15", "4"], ["20", "5", "15", "4"], ["20", "4", "15", "4"]]


def test_says_that_the_table_played_on_against_the_rules():
    said = row(page_of("sel"), 45).text()
    assert "the table played on as if Gorvak had 60 PA; the rules gave 0" in said
    assert "0 → 60" not in said


def test_a_card_quotes_the_sheet_that_it_rests_on():
    assert "5 pv, cuir tous les deux" in page_of("sel").css(".finding .proof")[-1].text()


def test_a_critical_is_not_styled_like_a_guess():
    assert [p.text() for p in row(page_of("sel"), 32).css("p.critical, p.unsure")] == ["critical"]
    assert not row(page_of("sel"), 32).css("p.unsure")


def test_a_doubt_is_named_at_the_top_and_leads_once_upheld(run):
    Path("soir.txt").write_text(LOG, encoding="utf-8")
    findings = run("audit soir.txt --format json").json["findings"]
    doubt = LexborHTMLParser(run("report soir.txt").out).css_first(".verdict li.doubt a")
    assert (doubt.text(), doubt.attributes["href"]) == (
        "Maëlys, PA overspent",
        f"#{findings[-1]['id']}",
    )
    for finding in findings:
        ruling = "--uphold" if finding["severity"] == "doubt" else "--dismiss"
        run(f"ruling {finding['id']} {ruling} --log soir.txt --reason vu")
    verdict = LexborHTMLParser(run("report soir.txt").out).css_first(".verdict.violation h1")
    assert not verdict.text().startswith("No violation")


@pytest.mark.parametrize("game", GAMES)
def test_draws_only_what_the_game_has_and_shows_no_code(game):
    page = page_of(game, "fr")
    assert bool(page.css("#chart")) == bool(page.css(".strip"))
    assert bool(page.css("#dice")) == bool(page.css("#dice .die, #dice li")) == (game != "zanki")
    said = page.css_first("main").text(separator=" ")
    assert not [
        c["code"] for c in sel_audit.checks(rules=game) if "-" in c["code"] and c["code"] in said
    ]
    assert not re.search(r"→ -(?!\d)|- →", said)
    rounds = re.search(r"(\d+) tours?", page.css_first(".verdict .faint").text())[1]
    assert page.css(".round > h3")[-1].text() == f"Tour {rounds}"
