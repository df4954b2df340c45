import io
import json
from pathlib import Path

import duckdb
import pytest
from store.logs import column, evening, save

from sel_audit.store.schema import views


@pytest.fixture(autouse=True)
def database(history):
    return history


def test_a_table(run):
    status, out, errors = run("sql", "FROM (VALUES ('[/b]é', 5), (NULL, 120)) AS t(who, pa)")
    assert status == 0
    assert out.splitlines() == ["who     pa", "-----  ---", "[/b]é    5", "       120"]
    assert "campaign.duckdb" in errors


def test_json_has_plain_values(run):
    sql = "SELECT 1.5 a, sum(2) b, DATE '2026-03-14' c, [1] d, 1/0 e, 7 e, 'x'::BLOB f"
    assert json.loads(run("sql", sql, "--format", "json")[1]) == [
        {"a": 1.5, "b": 2, "c": "2026-03-14", "d": [1], "e": None, "e_": 7, "f": "eA=="}
    ]


def test_what_json_cannot_hold_is_refused(run):
    assert "Cast it" in run("sql", "SELECT MAP {true: 1}", "--format", "json")[2]


def test_csv_cells_stay_text(run):
    sql = "SELECT '=1+1' a, ' @x' b, '-30 PA' c, -30 d, 'é;,' e, 1.5 f"
    assert (
        run("sql", sql, "--format", "csv")[1] == "a,b,c,d,e,f\n'=1+1,' @x,'-30 PA,-30,\"é;,\",1.5\n"
    )
    run("sql", sql, "--format", "excel", "-o", "out.csv")
    expected = "\ufeffa;b;c;d;e;f\n'=1+1;' @x;'-30 PA;-30;\"é;,\";1,5\n"
    assert Path("out.csv").read_text(encoding="utf-8") == expected


@pytest.mark.parametrize("format", ["text", "json", "csv"])
def test_escapes_do_not_reach_the_terminal(run, format):
    out = run("sql", "SELECT chr(27) || '[2J' || chr(155) || chr(8238) a", "--format", format)[1]
    assert "[2J" in out
    assert not set(out) & {"\x1b", "\x9b", "\u202e"}


def test_sql_from_a_file_or_standard_input(run, monkeypatch):
    save(Path("question.sql"), "SELECT $who AS é;".encode("utf-16"))
    assert run("sql", "question.sql", "--param", "who=Aude", "--format", "csv")[1] == "é\nAude\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"SELECT 2 AS n")))
    assert run("sql", "-", "--format", "csv")[1] == "n\n2\n"
    assert run("sql", "SELECT 1 -- " + "long " * 2000)[0] == 0
    assert "absent.sql" in run("sql", "absent.sql")[2]
    assert run("sql", " ")[0] == 2


def test_temporary_tables_and_pivots_are_allowed(run):
    sql = "CREATE TEMP TABLE t AS SELECT 'pa' AS k, 5 AS n; PIVOT t ON k USING sum(n)"
    assert run("sql", sql, "--format", "csv")[1] == "pa\n5\n"


def test_a_mistake_gets_the_explanation_and_the_tables(run):
    status, _, errors = run("sql", "SELECT valeu FROM rolls")
    assert status == 2
    assert '"value"' in errors
    assert all(view in errors for view in views())


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM facts.rulings",
        "CREATE TABLE t (a INTEGER)",
        "COPY (SELECT 1) TO 'out.csv'",
        "WITH x AS (COPY (SELECT 1) TO 'out.csv') SELECT 1",
        "COPY (SELECT 1) TO 'campaign.duckdb.wal'",
        "FROM read_text('notes.csv')",
        "FROM 'notes.csv'",
        "FROM glob('*')",
        "ATTACH 'other.duckdb'",
        "EXPORT DATABASE 'dump'",
        "SET enable_external_access = true",
        "USE memory; DETACH history; ATTACH '{db}' AS h; DROP VIEW h.rolls",
        "USE memory; DETACH history; COPY (SELECT 1) TO '{db}.wal'",
    ],
)
def test_sql_cannot_write_or_reach_other_files(run, history, tmp_path, sql):
    Path("notes.csv").write_text("a\n1\n")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert run("sql", sql.format(db=history.path))[0] == 2
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("target", ["campaign.duckdb", "question.sql"])
def test_an_answer_replaces_neither_the_database_nor_its_question(run, target):
    save(Path("question.sql"), "SELECT 1")
    before = Path(target).read_bytes()
    assert "would write over" in run("sql", "question.sql", "-o", target)[2]
    assert Path(target).read_bytes() == before


@pytest.mark.parametrize("format", ["parquet", "csv"])
def test_export_writes_every_view(history, log, run, format):
    history.add(save(log, evening(0)))
    assert run("export", "l'été", "--format", format)[0] == 0
    assert {path.name for path in Path("l'été").iterdir()} == {f"{v}.{format}" for v in views()}
    read = duckdb.connect().execute(f'SELECT value FROM "l\'été/rolls.{format}"').fetchall()
    assert [value for (value,) in read] == column(history, "SELECT value FROM rolls")
    assert "Cannot write in" in run("export", log, "--format", format)[2]
