"""A database of version 1.0.0, with each of its games and each kind of decision, opens whole."""

import tempfile
from pathlib import Path

import duckdb
import pytest
from store.children import killed_at
from store.logs import audited, column, contents, released, save, stored_fight

from sel_audit.api.season import gaps
from sel_audit.api.selection import Selection
from sel_audit.store import database

SAMPLES = Path(__file__).parents[2] / "sample_logs"
STATES = "SELECT list(id ORDER BY id) FROM rulings WHERE state = $state"
RULED = "SELECT id, status FROM findings WHERE status <> 'open' ORDER BY id"


@pytest.fixture
def old(tmp_path):
    return released(tmp_path / "campaign.duckdb")


def states(history):
    names = "in_force", "replaced", "undone", "unmatched"
    return [history.sql(STATES, {"state": name}).rows[0][0] for name in names]


def test_every_released_view_gives_the_same_rows(old):
    with duckdb.connect(old.path, read_only=True) as connection:
        assert connection.execute("FROM facts.sel_audit").fetchall() == [(1,)]
        views = connection.execute(
            """SELECT table_name, string_agg('"' || column_name || '"', ', ' ORDER BY column_index)
            FROM duckdb_columns() WHERE schema_name = 'main' AND NOT internal GROUP BY ALL"""
        ).fetchall()
        queries = [f"SELECT {columns} FROM {view} ORDER BY ALL" for view, columns in views]
        before = [connection.execute(sql).fetchall() for sql in queries]
    assert [old.sql(sql).rows for sql in queries] == before
    assert len(set(column(old, "SELECT rules FROM fights"))) == 5


def test_every_decision_still_holds_once_the_fights_are_judged_again(old):
    expected = [[1, 3, 6, 7, 8, 9, 10, 11, 12, 13, 16, 17], [2], [4, 14], None]
    ruled = old.sql(RULED).rows
    assert (states(old), len(ruled)) == (expected, 7)
    old.rebuild()
    assert (states(old), old.sql(RULED).rows) == (expected, ruled)
    assert gaps(old.path) == []
    (fight,) = column(old, "SELECT id FROM fights WHERE source = 'soiree_propre.txt'")
    corrections = stored_fight(Selection.of(fight))[0].corrections
    assert [(c.line, c.void, c.pool) for c in corrections] == [(25, True, None), (16, False, 10)]


def test_its_decisions_now_hold_in_a_copy_with_another_clock(old, log):
    text = (SAMPLES / "soiree_disputee.txt").read_text(encoding="utf-8")
    later = text.replace(" 21:", " 15:")
    assert later != text
    (fight,) = audited(save(log, later))
    assert [finding.status for finding in fight.findings] == ["dismissed", "upheld", "open"]
    assert [correction.line for correction in fight.corrections] == [25]


def test_one_that_may_only_be_read_is_read_through_a_copy(old, run, monkeypatch, tmp_path):
    attach, before = database._attach, old.path.read_bytes()

    def refuse(connection, path, name, options):  # a file's mode would not stop root
        if path.samefile(old.path) and options == "READ_WRITE":
            raise duckdb.IOException("IO Error: Read-only file system")
        attach(connection, path, name, options)

    monkeypatch.setattr(database, "_attach", refuse)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    assert "dismissed" in run("audit", SAMPLES / "soiree_disputee.txt")[1]
    assert run("sql", "DELETE FROM facts.rulings")[0] == 2
    assert "Read-only" in run("rebuild")[2]
    assert (old.path.read_bytes() == before, list(scratch.iterdir())) == (True, [])


def test_whoever_asks_for_what_it_lacks_is_told_to_rebuild(old, run):
    for words in ("sql", "FROM Acts"), ("query", "hit-rate"), ("export", "tables"):
        assert "sel-audit rebuild" in run(*words)[2]
    assert "rebuild" not in run("sql", "FROM rolls")[2]
    old.add(SAMPLES / "duel_lavoir.txt", rules="duel")
    assert "sel-audit rebuild" in run("sql", "FROM exchanges")[2]


@pytest.mark.parametrize("step", ["keep_subjects", "match_rulings"])
def test_a_migration_that_is_killed_is_done_again(old, tmp_path, step):
    assert killed_at(f"sel_audit.store.upgrading:{step}", "rulings")
    with duckdb.connect(old.path, read_only=True) as connection:
        assert connection.execute("FROM facts.sel_audit").fetchall() == [(1,)]
    assert contents(old) == contents(released(tmp_path / "other.duckdb"))
