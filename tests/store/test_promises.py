"""What the file promises whatever happens to it: damage, locks, kills and a full disk."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import duckdb
import pytest
from store.children import killed_at
from store.logs import column, contents, evening, save

from sel_audit.api import exporting
from sel_audit.events import InputError
from sel_audit.store import database

BLOCK, HEADERS = 262_144, 12_288


@pytest.fixture
def stored(holding):
    return holding(WoWChatLog=evening(0), avril=evening(20))


def first_finding(history):
    return column(history, "SELECT id FROM findings")[0]


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def block_of_the_logs(history):
    sql = "SELECT max(block_id) FROM pragma_storage_info('facts.chunks') WHERE column_name = 'data'"
    return HEADERS + column(history, sql)[0] * BLOCK


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data, at: data[:-1],
        lambda data, at: data[:at],
        lambda data, at: flipped(data, at + 99),
    ],
    ids=["one byte short", "cut", "flipped"],
)
def test_every_command_that_writes_refuses_a_damaged_file_untouched(stored, log, run, spoil):
    finding = first_finding(stored)
    damaged = spoil(stored.path.read_bytes(), block_of_the_logs(stored))
    stored.path.write_bytes(damaged)
    for words in (
        ("import", save(log.with_name("mai.txt"), evening(50))),
        ("ruling", finding, "--dismiss", "--reason", "lag"),
        ("correct", log, "--line", 3, "--void"),
        ("rebuild",),
        ("forget", "avril.txt"),
    ):
        status, _, errors = run(*words)
        assert (status, "damaged" in errors) == (2, True), words
    assert stored.path.read_bytes() == damaged
    assert list(log.parent.glob("campaign.*")) == [stored.path]


def test_a_byte_flipped_in_any_block_is_noticed(stored):
    stored.forget("avril.txt")  # the new file has no free block
    sound = stored.path.read_bytes()
    for at in (20, 5000, 9000, *range(HEADERS + 1000, len(sound), BLOCK)):
        stored.path.write_bytes(flipped(sound, at))
        with pytest.raises(InputError, match="damaged"), database.writing(stored.path):
            pass


def test_the_journal_of_a_deleted_database_is_set_aside(history, log, run):
    journal = Path("campaign.duckdb.wal")
    with database.writing(history.path) as old:
        old.insert("facts.settings", settings_id=9, rules="sel", campaign="secret", parsed="{}")
        old.run("PRAGMA disable_checkpoint_on_shutdown")
    left = journal.read_bytes()
    history.path.unlink()
    status, _, errors = run("import", save(log, evening(0)))
    assert (status, "set aside as campaign.duckdb.wal.old" in errors) == (0, True)
    assert column(history, "SELECT campaign FROM settings") == [""]
    assert Path("campaign.duckdb.wal.old").read_bytes() == left


def test_the_copy_that_a_killed_forget_left_goes_at_the_next_command(stored, log):
    before = contents(stored)
    assert killed_at("pathlib.Path:replace", "forget", "avril.txt")
    assert list(log.parent.glob("*.part"))
    assert contents(stored) == before
    assert list(log.parent.glob("campaign.*")) == [stored.path]


def test_a_ruling_made_just_before_forget_swaps_its_files_is_kept(stored, monkeypatch):
    finding, swap = first_finding(stored), Path.replace

    def late_swap(draft, target):
        monkeypatch.setattr(Path, "replace", swap)
        stored.dismiss(finding, "lag")
        return swap(draft, target)

    monkeypatch.setattr(Path, "replace", late_swap)
    stored.forget("avril.txt")
    assert stored.sql("SELECT id, status FROM findings").rows == [(finding, "dismissed")]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot replace a file that is open")
def test_a_file_that_was_swapped_while_it_was_opened_is_opened_again(stored, monkeypatch):
    finding, attach, swapped = first_finding(stored), database._attach, []

    def attach_then_swap(connection, path, name, options):
        attach(connection, path, name, options)
        if options == "READ_WRITE" and not swapped:
            swapped.append(Path(shutil.copy(path, "new")).replace(path))

    monkeypatch.setattr(database, "_attach", attach_then_swap)
    stored.dismiss(finding, "lag")
    assert swapped
    assert column(stored, "SELECT status FROM findings") == ["dismissed", "open"]


def test_a_failed_export_leaves_the_earlier_files_whole(stored, run, monkeypatch):
    run("export", "tables", "--format", "csv")
    before = {path: path.read_bytes() for path in Path("tables").iterdir()}
    stored.forget("avril.txt")
    write_csv = exporting.write_csv

    def until_the_disk_is_full(stream, columns, rows, **options):
        if "severity" in columns:
            raise OSError(28, "No space left on device")
        write_csv(stream, columns, rows, **options)

    monkeypatch.setattr(exporting, "write_csv", until_the_disk_is_full)
    status, _, errors = run("export", "tables", "--format", "csv")
    assert (status, "No space left" in errors) == (2, True)
    assert {path: path.read_bytes() for path in Path("tables").iterdir()} == before


def test_a_lock_is_known_in_the_words_of_a_french_windows(stored, run, monkeypatch):
    def refuse(_, path, *__):
        raise duckdb.IOException(
            f'IO Error: Cannot open file "{path}": Le processus ne peut pas accéder au fichier car '
            "ce fichier est utilisé par un autre processus."
        )

    monkeypatch.setattr(database, "PATIENCE", 0.1)
    monkeypatch.setattr(database, "_attach", refuse)
    assert "locked by another program" in run("rebuild")[2]


def test_a_brief_lock_is_waited_for(stored):
    finding = first_finding(stored)
    holder = "import duckdb; c = duckdb.connect('campaign.duckdb'); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holder], **pipes) as process:
        process.stdout.readline()
        release = threading.Timer(0.3, process.communicate, [b"\n"])
        release.start()
        stored.dismiss(finding, "lag")
        release.join()
    assert column(stored, "SELECT status FROM findings") == ["dismissed", "open"]


def test_sql_cannot_write_the_journal(stored, run):
    status = run("sql", f"COPY (SELECT 1) TO '{stored.path.resolve()}.wal' (FORMAT csv)")[0]
    assert (status, Path("campaign.duckdb.wal").exists()) == (2, False)
