import os
import subprocess
import sys
import zlib
from pathlib import Path

import duckdb
import pytest
from store.children import killed_at, on_a_full_disk
from store.logs import History, column, contents, day, evening, party, save, stamped

from sel_audit.store import database, schema

ROOT = Path(__file__).parents[2]
COMMANDS = [("import", "WoWChatLog.txt"), ("sql", "FROM rolls"), ("audit", "WoWChatLog.txt")]


@pytest.fixture
def ruled(imported):
    imported.dismiss(column(imported, "SELECT id FROM findings")[0], "lag")
    return imported


def test_a_kill_in_mid_import_loses_nothing(ruled, log):
    before = contents(ruled)
    save(log, evening(0) + evening(7))
    assert killed_at("sel_audit.store.importing:find_copies", "import", log.name)
    assert contents(ruled) == before
    ruled.add(log)
    assert column(ruled, "SELECT status FROM findings") == ["dismissed", "open"]


def import_on_a_full_disk():
    pytest.importorskip("resource")
    return on_a_full_disk("import", "WoWChatLog.txt", "--lang", "en")


def test_a_full_disk_loses_nothing(ruled, log):
    before = contents(ruled)
    noise = [party("Oswin", os.urandom(100).hex()) for _ in range(2000)]
    save(log, evening(0) + stamped(day(3), noise) + evening(7))
    status, errors = import_on_a_full_disk()
    assert status == 2
    assert "File too large" in errors
    assert "Traceback" not in errors
    assert contents(ruled) == before
    ruled.add(log)
    assert column(ruled, "SELECT status FROM findings") == ["dismissed", "open"]


def test_a_full_disk_leaves_no_half_made_database(log):
    save(log, evening(0))
    assert import_on_a_full_disk()[0] == 2
    assert list(log.parent.iterdir()) == [log]


def test_a_locked_database_is_named_so(history, log, run, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.1)
    save(log, evening(0))
    holder = "import duckdb; c = duckdb.connect('campaign.duckdb'); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holder], **pipes) as process:
        process.stdout.readline()
        results = [run(*words) for words in COMMANDS]
        process.communicate(b"\n")
    assert [(status, "locked" in errors) for status, _, errors in results] == [(2, True)] * 3


def run_sql(path, sql):
    with duckdb.connect(path) as connection:
        return connection.execute(sql).fetchall()


def overwrite(path, start, data):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(data)


def someone_elses(path):
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name TEXT)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not a sel-audit database"),
        (lambda path: path.write_text("a,b\n1,2\n"), "not a sel-audit database"),
        (lambda path: path.write_bytes(b"SQLite format 3\0" + bytes(5000)), "not a sel-audit"),
        (someone_elses, "not a sel-audit database"),
        (lambda path: os.truncate(path, 100), "damaged"),
        (lambda path: os.truncate(path, 20_000), "damaged"),
        (lambda path: overwrite(path, 13_000, b"oops" * 200_000), "damaged"),
        (lambda path: run_sql(path, "UPDATE facts.sel_audit SET format = 99"), "newer version"),
    ],
)
def test_an_unusable_database_gets_one_message_and_is_untouched(history, log, run, spoil, cause):
    save(log, evening(0))
    spoil(history.path)
    before = history.path.read_bytes()
    for words in COMMANDS:
        status, _, errors = run(*words)
        assert (status, len(errors.splitlines())) == (2, 1)
        assert cause in errors
    assert history.path.read_bytes() == before


def test_reading_a_missing_database_creates_none(run, tmp_path):
    assert run("sql", "SELECT 1")[0] == 2
    assert run("import", "absent.txt")[0] == 2
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["facts.duckdb", "l'été [1].csv"])
def test_any_name_will_do(log, name):
    history = History(Path("guilde", name))
    history.add(save(log, evening(0)))
    assert column(history, "SELECT count(*) FROM fights") == [1]


def test_an_older_format_is_migrated_whole_or_not_at_all(ruled, monkeypatch):
    before, script = contents(ruled), schema.script
    steps = {"next.sql": "ALTER TABLE facts.sources ADD season INTEGER; SELECT error('no')"}
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, tuple(steps)])
    monkeypatch.setattr(schema, "script", lambda name: steps.get(name) or script(name))
    with pytest.raises(duckdb.Error):
        contents(ruled)
    steps["next.sql"] = "ALTER TABLE facts.sources ADD season INTEGER"
    assert contents(ruled) == before
    assert ruled.sql("SELECT format, season FROM facts.sel_audit, facts.sources").rows == [
        (3, None)
    ]


def test_forget_leaves_no_trace_and_keeps_the_rest(ruled, log):
    before = contents(ruled)
    secret = stamped(day(7), ["Zéphyrine-Kirin chuchote : un secret"]) + evening(7)
    secret = secret.replace("Tancrède", "Quasimodo")
    ruled.add(save(log.with_name("journal-intime.txt"), secret))
    traces = [b"Quasimodo", b"journal-intime", zlib.compress(secret.encode(), 1)[:40]]
    assert any(trace in ruled.path.read_bytes() for trace in traces)
    ruled.forget("journal-intime.txt")
    left = b"".join(path.read_bytes() for path in ruled.path.parent.glob("campaign.*"))
    assert not any(trace in left for trace in traces)
    assert contents(ruled) == before
    assert ruled.rebuild().went == ()
    assert_pinned_and_commented(ruled)


def test_private_talk_is_in_no_view(history, log):
    whisper = stamped(day(0), ["Zéphyrine-Kirin chuchote : un secret"])
    lines = evening(0, chatter=2).splitlines(keepends=True)
    history.add(save(log, "".join([*lines[:6], whisper, *lines[6:]])))
    assert "secret" not in str(contents(history))
    assert "cuir" not in str(contents(history))


def assert_pinned_and_commented(history):
    pinned = "SELECT tags['storage_version'] FROM duckdb_databases() WHERE path NOTNULL"
    assert column(history, pinned)[0].startswith("v1.2.0")
    views = "FROM duckdb_columns() WHERE schema_name = 'main' AND NOT internal"
    assert column(history, f"SELECT count(*) > 100 AND bool_and(comment NOTNULL) {views}") == [True]


def test_the_storage_is_pinned_and_every_column_commented(ruled):
    assert_pinned_and_commented(ruled)


def test_the_manual_lists_every_column():
    manual = (ROOT / "docs/database.md").read_text(encoding="utf-8")
    for name, view in schema.views().items():
        section = manual.partition(f"### `{name}`")[2].partition("\n#")[0]
        assert [column for column in view.columns if f"`{column}`" not in section] == []
