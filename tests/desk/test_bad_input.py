import re
import socket
import subprocess
import sys
from io import BytesIO
from threading import Event

import pytest
from desk.playing import LOG, MISREAD

from sel_audit.cli import main
from sel_audit.desk import season, start, working

A_FLAG = re.compile(r"--[a-z]|`sel-audit")
HOLD = "import duckdb, sys; c = duckdb.connect(sys.argv[1]); print(flush=True); input()"


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "soir.txt is empty"),
        (b"\x89PNG\r\n" + bytes(range(256)), "soir.txt is not a text file"),
        (b"Trois oeufs et du beurre.", "soir.txt is in no known format"),
    ],
)
def test_a_bad_file_is_refused_by_its_name(visitor, tmp_path, data, said):
    assert said in visitor.drop(data)["error"]
    assert not list(tmp_path.iterdir())


def test_a_bad_file_does_not_cost_the_good_one(visitor):
    files = [(BytesIO(b""), "vide.txt"), (BytesIO(LOG.encode()), "soir.txt")]
    notices = visitor.page(visitor.post("/logs", {"files": files})["address"]).css(".notice")
    assert [notice.text().split()[:3] for notice in notices] == [
        ["soir.txt:", "1", "new"],
        ["vide.txt", "is", "empty."],
    ]


def test_too_much_is_refused_with_the_limit(visitor):
    visitor.app.config.update(MAX_CONTENT_LENGTH=len(LOG))
    assert "500 MB" in visitor.drop(LOG)["error"]
    assert not visitor.desk.db.exists()


def test_a_log_with_no_fight_says_what_it_holds(visitor):
    said = visitor.page(visitor.drop("".join(LOG.splitlines(True)[7:10]))["address"]).text()
    assert "No fight found in soir.txt" in said


def test_a_locked_database_loses_nothing(visitor, monkeypatch):
    monkeypatch.setattr("sel_audit.store.database.PATIENCE", 0.1)
    fight = visitor.fight_of(LOG)
    form, ruling = (
        visitor.page(fight).css_first(".finding form"),
        {"ruling": "dismiss", "reason": "vu"},
    )
    command = [sys.executable, "-c", HOLD, visitor.desk.db]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        assert "locked by another program" in visitor.submit(form, ruling)["error"]
        assert "locked by another program" in visitor.client.get("/").text
        holder.communicate(b"\n")
    visitor.submit(form, ruling)
    assert visitor.sql("SELECT kind FROM rulings") == [("dismiss",)]


@pytest.mark.parametrize(("keep", "said"), [(5000, "is damaged"), (3, "not a sel-audit database")])
def test_a_damaged_database_is_left_untouched(visitor, keep, said):
    visitor.drop(LOG)
    db = visitor.desk.db
    db.write_bytes(damaged := db.read_bytes()[:keep] + b"\xff" * 20_000)
    assert said in visitor.client.get("/").text
    error = visitor.drop(LOG)["error"]
    assert said in error
    assert not A_FLAG.search(error)
    assert db.read_bytes() == damaged


def test_a_broken_campaign_file_can_be_mended_in_the_desk(visitor):
    visitor.desk.campaign.path.write_text("# à nous\n[costs]\nmele = 30\n", encoding="utf-8")
    assert 'Did you mean "melee"' in visitor.drop(LOG)["error"]
    form = visitor.page("/table").css_first("main form")
    visitor.submit(form, {"text": form.css_first("textarea").text().replace("mele", "melee")})
    assert visitor.desk.campaign.text == "# à nous\n[costs]\nmelee = 30\n"


@pytest.mark.parametrize(
    ("path", "data", "said"),
    [
        (f"lines/{MISREAD}", {"act": "0", "0.kind": "melee", "0.figure.price": "cher"}, "price=20"),
        (f"lines/{MISREAD}", {"act": "0", "0.kind": "die"}, "no longer fits"),
        (f"lines/{MISREAD + 1}", {"act": "0", "0.kind": "talk"}, "no longer fits"),
        ("lines/999", {}, "no line 999"),
        ("findings/0123456789", {"ruling": "dismiss", "reason": "vu"}, "no longer in this fight"),
        ("findings/0123456789", {"ruling": "dismiss", "reason": " "}, "reason"),
        ("questions/0123456789", {"choice": "yes"}, "0123456789"),
        ("decisions/7/undo", {}, "no decision 7"),
        ("result", {}, "Tick who won"),
        ("result", {"winner": "Personne"}, "Personne"),
    ],
)
def test_a_wrong_decision_is_refused_without_naming_a_flag(visitor, path, data, said):
    error = visitor.post(f"{visitor.fight_of(LOG)}/{path}", data)["error"]
    assert said in error
    assert not A_FLAG.search(error)
    assert not visitor.sql("FROM rulings")


def test_endless_sql_is_stopped(visitor, monkeypatch):
    monkeypatch.setattr(season, "LONGEST_SQL", 0.1)
    visitor.drop(LOG)
    page = visitor.page("/season/sql?sql=SELECT sum(hash(range)) FROM range(1000000000000)")
    assert "was stopped" in page.css_first("main .error").text()


def test_long_work_shows_its_progress_then_leads_on(visitor, monkeypatch):
    reported, go_on, take_in = Event(), Event(), start.take_in

    def slowly(*arguments):
        arguments[-1]("soir.txt", 0.25)
        reported.set()
        go_on.wait()
        return take_in(*arguments)

    monkeypatch.setattr(start, "take_in", slowly)
    monkeypatch.setattr(working, "PATIENCE", 0.01)
    assert visitor.client.post("/logs", data={"text": LOG}).location == "/working"
    reported.wait()
    assert visitor.page("/working").css_first("progress").attributes["value"] == "0.25"
    go_on.set()
    visitor.desk.work.done.wait()
    assert "3 violations" in visitor.page("/working").css_first("article").text()


def test_a_port_in_use_or_a_missing_folder_stops_the_command(capsys, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["desk", "--no-open", "--port", str(port)]) == 2
    assert main(["desk", "--no-open", "campange"]) == 2
    out, err = capsys.readouterr()
    assert f"Port {port} is in use" in err
    assert "campange: no such file or folder" in err
    assert (out, list(tmp_path.iterdir())) == ("", [])


def test_a_journal_that_is_set_aside_is_told_of(visitor):
    visitor.desk.db.with_name("campaign.duckdb.wal").write_bytes(b"left by a crash")
    assert "was set aside" in visitor.page(visitor.drop(LOG)["address"]).text()
