"""The sample tournament: its evening report, its standings and its workbook."""

import gzip
import re
import shutil
from datetime import datetime
from pathlib import Path

import pytest
from cli.evening import party, roll, write
from openpyxl import load_workbook
from selectolax.lexbor import LexborHTMLParser

from sel_audit.api.season import character_record
from sel_audit.cli import main

ROOT = Path(__file__).parents[2]
LOG = ROOT / "sample_logs" / "tournoi_lanterne.txt"
SHEETS = """
[characters.Thibaude]
class = "paladin"
weapons = ["épée"]
side = "Aube"
[characters.Brannoc]
weapons = ["épée"]
[season]
win = 2
draw = 0
loss = -1
"""


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    path = tmp_path_factory.mktemp("tournament") / "campaign.duckdb"
    assert main(["import", str(LOG), "--year", "2026", "--db", str(path)]) == 0
    return path


@pytest.fixture
def imported(database):
    shutil.copy(database, "campaign.duckdb")


def rows(run, words, *more):
    return [tuple(row.values()) for row in run(words, *more, "--format", "json").json]


def standings(run, flags=""):
    page = LexborHTMLParser(run(f"season --format html {flags}").out)
    cells = (row.css("th, td") for row in page.css("#standings tbody tr"))
    return [" ".join(cell.text(strip=True) for cell in row[:3]) for row in cells]


def test_the_winners(run):
    fights = run("audit --format json", LOG).json["fights"]
    assert [(fight["winner"], len(fight["fighters"])) for fight in fights] == [
        ("Brannoc", 2),
        ("Thibaude", 2),
        (None, 2),
        ("Thibaude", 2),
    ]


def test_the_manual_shows_the_true_evening_and_season(run, imported):
    manual = (ROOT / "docs" / "reports.md").read_text(encoding="utf-8")
    evening, season = re.findall(r"```text\n((?:Evening of|The season).*?)…\n```", manual, re.S)
    assert run("report --fight all --format text --year 2026", LOG).out.startswith(evening)
    assert run("report --fight all --format text").out.startswith(evening)
    assert run("season").out.startswith(season)


def test_the_evenings_page_holds_each_fight_and_its_links_lead_somewhere(run):
    page = LexborHTMLParser(run("report --fight all", LOG).out)
    assert len(page.css(".bout")) == 4
    ids = [node.id for node in page.css("[id]")]
    assert len(ids) == len(set(ids))
    assert {link.attributes["href"] for link in page.css("a[href]")} <= {f"#{i}" for i in ids}
    assert "triché" not in page.text()


def test_an_evening_is_not_cut_to_a_round(run):
    assert run("report --fight all --round 1", LOG).status == 2


def test_a_long_report_comes_as_discord_messages(run):
    messages = re.split(
        r"\n\n-+ message \d+ of \d+ -+\n\n", run("report --fight 2 --format markdown", LOG).out
    )
    assert len(messages) > 1
    assert all(len(message) <= 2000 and message.startswith("*") for message in messages)


def test_equals_share_a_rank(run, imported):
    assert standings(run) == ["1 Thibaude 6", "2 Brannoc 3", "3 Mirabelle 1", "3 Sorrel 1"]
    assert standings(run, "--since 2026-11-08") == []


def test_the_campaign_file_gives_points_and_sheets(run):
    Path("campaign.toml").write_text(SHEETS, encoding="utf-8")
    run("import", LOG)
    expected = ["1 Thibaude 4", "2 Brannoc 1", "3 Mirabelle -1", "3 Sorrel -1"]
    assert standings(run) == expected
    Path("campaign.toml").unlink()
    assert standings(run) == expected
    assert rows(run, "query wins-by") == [
        ("weapon", "épée", 4, 3, 0, 1, 75.0),
        ("side", "Aube", 2, 2, 0, 0, 100.0),
        ("class", "paladin", 2, 2, 0, 0, 100.0),
        ("armour", "2", 8, 3, 2, 3, 37.5),
    ]


def test_a_draw_is_neither_a_loss_nor_undecided(run, imported):
    (record,) = run("query record --param character=Sorrel --format json").json
    assert [record[key] for key in ("wins", "losses", "draws", "undecided")] == [0, 1, 1, 0]
    assert rows(run, "query head-to-head --param character=Sorrel") == [
        ("Sorrel", "Mirabelle", 1, 0, 0, 1),
        ("Sorrel", "Thibaude", 1, 0, 1, 0),
    ]
    assert rows(run, "query streaks --param character=Brannoc") == [("Brannoc", 1, 0)]
    grids = {grid.key: grid for grid in character_record("campaign.duckdb", "sorrel")}
    assert [row[3] for row in grids["results"].said("fr")[1]] == ["défaite", "nul"]


def blow(attacker, target):
    return [
        party(attacker, f"(j'attaque {target})"),
        party(target, "(esquive)"),
        roll(attacker, 70),
        roll(target, 30),
    ]


@pytest.mark.parametrize(
    ("result", "tally"),
    [("Ana et Cid gagnent", (1, 1, 0, 0)), ("match nul", (1, 0, 0, 1))],
)
def test_team_mates_are_no_opponents(run, result, tally):
    dice = [roll(name, 19 - n, 20) for n, name in enumerate(["Ana", "Bob", "Cid", "Dan"])]
    blows = [*blow("Ana", "Bob"), *blow("Bob", "Cid"), *blow("Cid", "Dan"), *blow("Dan", "Ana")]
    opening = party("Maud", "(j'arbitre, initiative)")
    run("import", write("soir.txt", [opening, *dice, *blows, party("Maud", f"({result})")]))
    for name in ("Ana", "Cid"):
        found = rows(run, f"query head-to-head --param character={name}")
        assert found == [(name, "Bob", *tally), (name, "Dan", *tally)]


def test_exchanges_and_acts_hold_the_play(run, imported):
    columns = "attacker, target, action, defence, attack_total, defence_total, outcome, damage"
    assert rows(run, "sql", f"SELECT {columns} FROM exchanges ORDER BY seq LIMIT 3") == [
        ("Brannoc", "Mirabelle", "melee", "dodge", 71, 34, "hit", 1),
        ("Mirabelle", "Brannoc", "melee", "dodge", 28, 55, "miss", 0),
        ("Brannoc", "Mirabelle", "melee", "dodge", 80, 46, "hit", 2),
    ]
    columns = "actor, kind, value, for_line, figures->>'hp', read_by"
    assert rows(run, "sql", f"SELECT {columns} FROM acts WHERE line IN (9, 12) ORDER BY seq") == [
        ("Brannoc", "die", 71, 7, None, "reader"),
        ("Mirabelle", "states", None, None, "2", "reader"),
    ]


def test_a_duels_damage_is_counted(run):
    run("import --rules duel", ROOT / "sample_logs" / "duel_lavoir.txt")
    assert rows(run, "query damage")[0][:4] == ("Pervenche", 3, 3, 3)


def test_an_upheld_doubt_is_a_fault_everywhere(run):
    lines = LOG.read_text(encoding="utf-8").splitlines(keepends=True)
    lines.insert(
        39, "11/7 21:09:40.000  |Hchannel:RAID|h[Raid]|h Ysolde-KirinTor : (zblorg bon)\n"
    )  # a leave?
    run("import", write("soir.txt", "".join(lines)))
    (doubt,) = run("audit soir.txt --format json").json["findings"]
    assert doubt["severity"] == "doubt"

    def counts():
        asked = {"fights": "violations", "fault-ranking": "faults", "faults-by-rule": "faults"}
        answers = {name: run(f"query {name} --format json").json for name in asked}
        return [sum(row[column] for row in answers[name]) for name, column in asked.items()]

    def sections():
        evening = run("report soir.txt --fight all --format text").out
        return re.findall("^(Faults|Open questions)$", evening, re.M)

    assert (counts(), sections()) == ([0, 0, 0], ["Open questions"])
    run(f"ruling {doubt['id']} --uphold --reason vu")
    assert (counts(), sections()) == ([1, 1, 1], ["Faults"])


def test_french_headings_are_for_people_only(run, imported):
    for format in ("text", "markdown"):
        assert re.search(
            "(?s)attaques.*mêlée", run(f"query hit-rate --lang fr --format {format}").out
        )
    for format in ("csv", "excel", "json"):
        assert re.search(
            "(?s)(?=.*attacks).*melee", run(f"query hit-rate --lang fr --format {format}").out
        )


def test_a_markdown_table_keeps_its_cells_apart(run, imported):
    out = run("sql --format markdown", "SELECT 'a|*b*' AS my_text, -2 AS n").out
    assert out.splitlines() == ["| my_text  |  n |", "| -------- | -- |", r"| a\|\*b\* | -2 |"]


def test_a_workbook_has_typed_cells_and_no_formula(run, imported):
    texts = ["=1+1", "{=1+1}", "http://exemple.test", "12", "<r>&</r>"]
    values = ", ".join(f"'{text}'" for text in texts)
    sql = f"SELECT 2, 1.5, true, NULL, TIMESTAMP '2026-11-07 21:00', 'nan'::DOUBLE, {values}"
    assert run("sql -o r.XLSX", sql).status == 0
    cells = load_workbook("r.XLSX").active[2]
    expected = [2, 1.5, True, None, datetime(2026, 11, 7, 21), "nan"]
    assert [cell.value for cell in cells[:6]] == expected
    assert [(c.value.strip(), c.data_type, c.hyperlink) for c in cells[6:]] == [
        (text, "s", None) for text in texts
    ]


def test_the_seasons_workbook_has_a_sheet_for_each_table(run, imported):
    run("season --lang fr -o saison.xlsx")
    book = load_workbook("saison.xlsx")
    assert book.sheetnames[:2] == ["Classement", "Fautes"]
    assert [row[:3] for row in book["Classement"].values][:2] == [
        ("rang", "personnage", "points"),
        (1, "Thibaude", 6),
    ]
    assert run("sql -o vide.xlsx", "FROM rulings").status == 0


def test_no_other_command_writes_text_into_a_workbook(run):
    refused = run("audit -o soir.xlsx", LOG)
    assert (refused.status, "workbook" in refused.err) == (2, True)
    assert not Path("soir.xlsx").exists()


def test_fights_of_the_first_release_keep_their_winners_and_ask_for_a_rebuild(run):
    stored = ROOT / "tests" / "fixtures" / "store" / "format-1.duckdb.gz"
    Path("campaign.duckdb").write_bytes(gzip.decompress(stored.read_bytes()))
    fights = run("query fights --format json").json
    assert [f["winners"] for f in fights] == [[f["winner"]] if f["winner"] else [] for f in fights]
    assert "rebuild" in run("season").err
    assert "rebuild" in run("query damage").err
    run("rebuild")
    damage = run("query damage --format json")
    assert damage.json
    assert "rebuild" not in damage.err


def test_an_oltree_fight_gives_its_exchanges(run):
    run("import --rules oltree", ROOT / "sample_logs" / "oltree_tourbe.txt")
    assert rows(run, "query damage --param character=Anseau")[0][:4] == ("Anseau", 18, 2, 2)


def test_an_evening_of_two_logs_links_each_fault_to_its_own_line(run):
    text = LOG.read_text(encoding="utf-8")
    Path("other.txt").write_text(text.replace("Sorrel", "Ysaline"), encoding="utf-8")
    page = LexborHTMLParser(run("report --fight all", LOG, "other.txt").out)
    assert len(page.css(".bout")) == 8
    ids = [node.id for node in page.css("[id]")]
    assert len(ids) == len(set(ids))
    links = [(bout, link) for bout in page.css(".bout") for link in bout.css("a.go")]
    assert len(links) == 2
    assert all(bout.css(link.attributes["href"]) for bout, link in links)


def test_a_referee_s_creature_is_not_ranked(run):
    lines = [
        "[Groupe] Maud : j'arbitre. d20, 10 ou plus, 1 pv chacun, 1 par touche",
        "[Groupe] Maud : Le Troll a 1 pv. Le Troll frappe Ana",
        "Maud obtient un 3 (1-20).",
        "[Groupe] Ana : j'attaque le Troll",
        "Ana obtient un 15 (1-20).",
    ]
    Path("troll.txt").write_text("\n".join(lines), encoding="utf-8")
    run("import troll.txt --rules duel")
    assert rows(run, "sql", "SELECT name, is_creature FROM fighters ORDER BY name DESC") == [
        ("Troll", True),
        ("Ana", False),
    ]
    assert standings(run) == ["1 Ana 3"]
