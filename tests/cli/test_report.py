import re
import webbrowser
from pathlib import Path
from textwrap import dedent

import pytest
from cli.evening import CLEAN, DISPUTED, party, write
from selectolax.lexbor import LexborHTMLParser
from support import fights_of

from sel_audit.games import load_game
from sel_audit.reports.html.chart import Chart

FORMATS = ["html", "bbcode", "markdown", "text"]
PRIVATE = ["secret de famille", "cotisation", "tisse-mage"]
AWKWARD = "[hrp] [/code][b] <img src=x> ``` @everyone :smile: \x1b[31m \x9b \u202e"


@pytest.fixture
def awkward_log():
    lines = [*DISPUTED]
    lines[len(CLEAN)] = party("Maëlys", f"(je frappe Tancrède) {AWKWARD}")
    return write("soir.txt", lines)


@pytest.mark.parametrize("format", [*FORMATS, "html --fight all"])
def test_private_chat_and_folders_stay_out_unless_asked_for(run, format):
    log = write("jdupont/soir.txt", DISPUTED)
    plain = run(f"report --format {format}", log).out
    assert not [words for words in [*PRIVATE, "jdupont"] if words in plain]
    everything = run(f"report --format {format} --all-chat", log).out
    assert all(words in everything for words in PRIVATE)


@pytest.mark.parametrize("format", ["bbcode", "markdown"])
def test_a_post_leads_with_the_verdict_and_gives_the_ruling_under_its_finding(
    run, finding_id, format
):
    words = f"report soir.txt --format {format}"
    assert "Referee's decision" not in run(words).out
    run("import soir.txt")
    run(f"ruling {finding_id} --uphold --by Orsolya --reason", "trois coups font 120 PA")
    post = run(words).out
    assert "1 violation" in post.splitlines()[0]
    assert re.search(f"{finding_id}\n.*Upheld by Orsolya.*trois coups font 120 PA", post)


@pytest.mark.parametrize("format", FORMATS)
def test_a_report_can_be_cut(run, finding_id, format):
    first_round = run(f"report soir.txt --format {format} --round 1").out
    assert "(je charge)" in first_round
    assert "(je frappe Tancrède)" not in first_round
    one_finding = run(f"report soir.txt --format {format} --finding {finding_id}").out
    assert "(je charge)" not in one_finding
    assert "(je frappe Tancrède)" in one_finding


@pytest.mark.parametrize(
    "words",
    ["audit", "replay", "events", "replay --format json"]
    + [f"report --format {format}" for format in FORMATS],
)
def test_no_output_carries_a_terminal_escape(run, awkward_log, words):
    out = run(words, awkward_log).out
    assert "hrp" in out
    assert ":smile:" in out
    assert not re.search("[\x1b\x9b\u202e]", out)


def test_colour_leaves_players_brackets_alone(run, awkward_log, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    out = run("audit", awkward_log).out
    assert "\x1b[1" in out
    assert "[hrp] [/code][b]" in out


def test_players_text_opens_no_tag(run, awkward_log):
    page = LexborHTMLParser(run("report", awkward_log).out)
    assert not page.css("img")
    assert "<img src=x>" in page.css_first(".proof .at").text()
    post = run("report --format bbcode", awkward_log).out
    assert post.count("[code]") == post.count("[/code]")
    message = run("report --format markdown", awkward_log).out
    assert {line for line in message.splitlines() if "```" in line} == {"```"}
    assert "@everyone" not in message


def test_every_link_of_the_page_leads_somewhere(run, finding_id):
    for cut in ("", "--round 1", f"--finding {finding_id}"):
        page = LexborHTMLParser(run(f"report soir.txt {cut}").out)
        ids = [node.id for node in page.css("[id]")]
        assert len(ids) == len(set(ids))
        assert {link.attributes["href"] for link in page.css("a[href]")} <= {f"#{i}" for i in ids}


def test_the_chart_marks_every_finding_even_a_referees(run):
    check = load_game("zanki").check("wrong-initiative")
    Path("campaign.toml").write_text(dedent(check.campaign), encoding="utf-8")
    page = LexborHTMLParser(
        run("report --rules zanki", write("log.txt", dedent(check.illegal))).out
    )
    assert len(page.css(".lane .mark.violation")) == len(page.css(".finding.violation")) == 1


def test_open_writes_a_page_and_hands_it_to_the_browser(run, finding_id, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    assert run("report soir.txt --open").status == 0
    (page,) = Path().glob("*.html")
    assert opened == [page.resolve().as_uri()]
    assert finding_id in page.read_text(encoding="utf-8")


def test_the_files_ending_picks_the_format(run, finding_id):
    run("report soir.txt -o verdict.md")
    assert Path("verdict.md").read_text(encoding="utf-8").startswith("**")


def test_the_chart_reaches_a_pool_that_was_refilled_with_no_step():
    thread = Path(__file__).parents[2] / "sample_logs" / "zanki_carriere.html"
    (fight,) = fights_of(thread.read_text(encoding="utf-8"), "zanki")
    (lane,) = [lane for lane in Chart(fight).lanes if lane.fighter == "Suzu"]
    assert (lane.strips[0].resource, lane.strips[0].highest) == ("pa", 4)


@pytest.mark.parametrize("format", ["bbcode", "markdown", "text"])
def test_a_post_names_a_check_by_its_title(run, finding_id, format):
    Path("campaign.toml").write_text("checks.out-of-turn = false", encoding="utf-8")
    post, sel = run(f"report soir.txt --format {format} --lang fr").out, load_game("sel")
    for code in ("pa-overspend", "out-of-turn"):
        assert sel.check(code).title.render("fr") in post
        assert code not in post


def test_an_ending_that_names_no_markup_gives_a_page_as_in_the_release(run, finding_id):
    run("report soir.txt -o rapport.txt")
    assert Path("rapport.txt").read_text(encoding="utf-8").lower().startswith("<!doctype html")
