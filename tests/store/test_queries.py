"""The ready-made queries and the manual's questions, on the two sample evenings."""

import json
import re
from datetime import date
from pathlib import Path

import pytest
from store.logs import History, column, day, duel, party, save, stamped

from sel_audit.campaign.settings import packaged_toml
from sel_audit.store.queries import all_queries

ROOT = Path(__file__).parents[2]
OCTOBER = date(2026, 10, 1)
# For each query: its parameters, some of its columns, and the rows that they hold.
KNOWN = {
    "activity": ({}, "period fights rolls", [(OCTOBER, 2, 44)]),
    "criticals": (
        {},
        "character rolls criticals fumbles",
        [("Aliénor", 23, 1, 0), ("Tibalt", 9, 0, 0), ("Gorvak", 12, 0, 1)],
    ),
    "damage": ({"character": "Tibalt"}, "damage hits attacks best_blow", [(1, 1, 2, 1)]),
    "disputes": (
        {},
        "rule actor line",
        [
            ("pa-overspend", "Aliénor", 19),
            ("missed-fumble", "Gorvak", 45),
            ("wrong-damage", "Gorvak", 55),
        ],
    ),
    "fairness": (
        {},
        "player rolls flagged",
        [("Aliénor", 24, False), ("Gorvak", 12, False), ("Tibalt", 10, False)],
    ),
    "fault-ranking": (
        {},
        "player faults fights faults_per_fight",
        [("Gorvak", 2, 1, 2.0), ("Aliénor", 1, 2, 0.5), ("Tibalt", 0, 1, 0.0)],
    ),
    "faults-by-player": (
        {},
        "player period faults",
        [("Aliénor", OCTOBER, 1), ("Gorvak", OCTOBER, 2)],
    ),
    "faults-by-rule": (
        {"rule": "missed-fumble", "period": "day"},
        "rule period faults",
        [("missed-fumble", date(2026, 10, 10), 1)],
    ),
    "favourite-moves": (
        {"top": "1"},
        "character action times",
        [("Aliénor", "melee", 8), ("Gorvak", "dodge", 5), ("Tibalt", "dodge", 3)],
    ),
    "fights": (
        {},
        "number fighters winner violations",
        [(1, "Aliénor, Tibalt", "Aliénor", 0), (2, "Aliénor, Gorvak", "Aliénor", 3)],
    ),
    "head-to-head": (
        {"character": "ALIENOR", "opponent": "gorvak"},
        "character opponent fights wins losses",
        [("Aliénor", "Gorvak", 1, 1, 0)],
    ),
    "hit-rate": (
        {"character": "Tibalt"},
        "action attacks percent_hit",
        [("charge", 1, 0.0), ("melee", 1, 100.0)],
    ),
    "pa-by-action": (
        {"character": "Gorvak"},
        "action times pa",
        [("melee", 3, 120), ("charge", 1, 80)],
    ),
    "record": (
        {},
        "character fights wins losses",
        [("Aliénor", 2, 2, 0), ("Gorvak", 1, 0, 1), ("Tibalt", 1, 0, 1)],
    ),
    "results": (
        {"character": "Aliénor"},
        "fight others result ending",
        [(1, "Tibalt", "win", "knockout"), (2, "Gorvak", "win", "forfeit")],
    ),
    "streaks": ({"character": "Aliénor"}, "longest_streak current_streak", [(2, 2)]),
    "unread": ({}, "line", []),
    "wins-by": ({"trait": "armour"}, "value fights wins", [("2", 4, 2)]),
    "wounds": ({"character": "Tibalt"}, "wounds hp_lost worst_wound", [(2, 3, 2)]),
}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    history = History(tmp_path_factory.mktemp("samples") / "campaign.duckdb")
    logs = [ROOT / "sample_logs" / name for name in ("soiree_propre.txt", "soiree_disputee.txt")]
    history.add(logs, year=2026)
    return history


@pytest.mark.parametrize("name", [query.name for query in all_queries()])
def test_each_query_gives_known_values_for_its_season_with_french_headings(samples, name):
    parameters, columns, expected = KNOWN[name]
    records = samples.query(name, parameters, since="2026-10-03", until="2026-10-10").records()
    assert [tuple(row[column] for column in columns.split()) for row in records] == expected
    between = samples.query(name, since="2026-10-04", until="2026-10-09")
    assert between.rows == []
    french = packaged_toml("sel_audit.reports", "headings.toml")["columns"]
    assert set(between.columns) <= set(french)


def test_unread_lines_are_listed_with_their_place(history, log):
    lines = duel(blows=2)
    lines.insert(2, party("Maëlys", "(zblorg de PA)"))
    history.add(save(log, stamped(day(0), lines)))
    assert history.query("unread").rows == [(str(log), None, 3, "Maëlys", "(zblorg de PA)")]


def test_a_dismissed_finding_is_no_fault_and_no_dispute(history, log):
    history.add(save(log, stamped(day(0), duel())))
    history.dismiss(column(history, "SELECT id FROM findings")[0], "lag")
    assert history.query("faults-by-player").rows == [("Maëlys", date(2026, 3, 1), 0, 0, 1)]
    assert history.query("faults-by-rule").rows == history.query("disputes").rows == []


def test_two_sources_may_give_two_fights_one_id(history, log):
    history.add([save(log.with_name(f"{n}.txt"), stamped(day(n), duel())) for n in (0, 7)])
    listed = [(row["fighters"], row["violations"]) for row in history.query("fights").records()]
    assert listed == [("Maëlys, Tancrède", 1)] * 2


def test_the_list_needs_no_database_and_matches_the_manual(run):
    listed = json.loads(run("query", "--format", "json")[1])
    assert [query["name"] for query in listed] == sorted(KNOWN)
    manual = (ROOT / "docs/database.md").read_text(encoding="utf-8")
    for query in listed:
        parameters = ", ".join(f"`{name}`" for name in query["parameters"])
        assert re.search(rf"\| `{query['name']}` \|.*\| {parameters} \|", manual)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["fairnes"], 'Did you mean "fairness"'),
        (["record", "--param", "who=Gorvak"], "It takes: character"),
        (["record", "--param", "Gorvak"], "KEY=VALUE"),
        (["record", "--since", "hier"], "not a date"),
        (["favourite-moves", "--param", "top=trois"], "trois"),
    ],
)
def test_a_bad_question_names_its_cause(samples, run, words, cause):
    status, _, errors = run("query", *words, "--db", samples.path)
    assert status == 2
    assert cause in errors


def test_the_manuals_questions_have_answers(samples):
    manual = (ROOT / "docs/database.md").read_text(encoding="utf-8")
    questions = re.findall(r"```sql\n(.*?)```", manual, re.DOTALL)
    assert [bool(samples.sql(sql).rows) for sql in questions] == [True] * 3
