import json

import pytest
from store.logs import (
    THIRD_BLOW,
    audited,
    column,
    day,
    duel,
    evening,
    party,
    roll,
    save,
    stamped,
    stored_fight,
)

from sel_audit.api.selection import Selection
from sel_audit.events import InputError, Status


def faults(path):
    found = (finding for fight in audited(path) for finding in fight.findings)
    return [finding.at.line for finding in found if finding.severity == "violation"]


@pytest.fixture
def finding(history, imported):
    return column(imported, "SELECT id FROM findings")[0]


def test_a_dismissal_outlives_growth_renaming_and_rebuild(history, log, finding, run):
    assert run("audit", log)[0] == 1
    assert run("ruling", finding, "--dismiss", "--reason", "lag", "--by", "Oswin")[0] == 0
    grown = save(log.with_name("mars.txt"), evening(0) + evening(7, blows=2))
    history.add(grown)
    history.rebuild()
    assert history.sql("SELECT id, status, reason FROM findings").rows == [
        (finding, "dismissed", "lag")
    ]
    status, out, _ = run("audit", grown, "--format", "json")
    assert (status, json.loads(out)["findings"][0]["status"]) == (0, "dismissed")


def test_undo_goes_back_one_ruling_and_erases_nothing(history, finding):
    history.rule(finding, Status.UPHELD, "vu", by="Oswin")
    history.dismiss(finding, "lag", by="Aude")
    assert history.undo_ruling(finding, by="Aude")[0] is Status.UPHELD
    assert history.undo_ruling(finding, by="Oswin")[0] is Status.OPEN
    with pytest.raises(InputError, match="no ruling"):
        history.undo_ruling(finding)
    assert history.sql("SELECT kind, author, undone, undoes FROM rulings").rows == [
        ("uphold", "Oswin", True, None),
        ("dismiss", "Aude", True, None),
        ("undo", "Aude", False, 2),
        ("undo", "Oswin", False, 1),
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["ruling", "0123456789", "--dismiss", "--reason", "x"], "No stored finding"),
        (["ruling", "0123456789", "--dismiss"], "reason"),
        (["ruling", "0123456789", "--dismiss", "--uphold"], "one of"),
        (["correct", "WoWChatLog.txt", "--line", "999", "--void"], "line 999"),
        (["correct", "WoWChatLog.txt", "--line", "3"], "one of"),
        (["correct", "WoWChatLog.txt", "--line", "3", "--pool", "-4"], "--pool"),
        (["correct", "WoWChatLog.txt", "--line", "3", "--undo"], "no correction"),
        (["correct", "WoWChatLog.txt", "--line", "3", "--void", "--actor", "Maëlys"], "--pool"),
        (["correct", "WoWChatLog.txt", "--line", "3", "--pool", "5", "--actor", "X"], "Tancrède"),
        (["correct", "WoWChatLog.txt", "--line", "3", "--void", "--rules", "sol"], '"sel"'),
        (["correct", "absent.txt", "--line", "3", "--void"], "absent.txt"),
    ],
)
def test_a_bad_ruling_is_refused_and_not_recorded(history, log, run, words, cause):
    save(log, evening(0))
    status, _, errors = run(*words)
    assert status == 2
    assert cause in errors
    assert column(history, "SELECT count(*) FROM rulings") == [0]


def test_a_correction_needs_no_import_and_stores_no_log(log, run):
    save(log, evening(0))
    assert run("correct", log, "--line", THIRD_BLOW - 1, "--pool", 40, "--actor", "maelys")[0] == 0
    assert faults(log) == []
    assert run("sql", "SELECT count(*) AS n FROM sources", "--format", "csv")[1] == "n\n0\n"
    run("import", log)
    assert "pa-overspend" not in run("sql", "FROM findings")[1]


def test_correct_says_what_the_new_words_were_taken_for(history, log, run):
    words = "correct", save(log, evening(0)), "--line", 3, "--as"
    assert "now taken for" in run(*words, "je charge")[1]
    assert "now plays no action" in run(*words, "il fait beau")[1]


def test_decisions_can_be_scripted(log, finding, run):
    ruled = run("ruling", finding, "--uphold", "--reason", "vu", "--format", "json")[1]
    expected = {"schema": 1, "db": "campaign.duckdb", "id": finding, "status": "upheld"}
    assert json.loads(ruled) == expected
    corrected = run(
        "correct",
        log,
        "--line",
        THIRD_BLOW - 1,
        "--pool",
        40,
        "--actor",
        "Maëlys",
        "--format",
        "json",
    )[1]
    assert [went["id"] for went in json.loads(corrected)["went"]] == [finding]


def test_a_correction_follows_its_line_and_no_other(history, log):
    history.mend(save(log, evening(0)), THIRD_BLOW - 1, pool=40, actor="Maëlys")
    moved = save(log.with_name("tout.txt"), (evening(-7) + evening(0)).encode("cp1252"))
    assert faults(moved) == [THIRD_BLOW]
    assert [c.line for c in audited(moved)[1].corrections] == [24]
    assert faults(save(log, stamped(day(1), duel()))) == [THIRD_BLOW]


def test_a_correction_of_pasted_chat_goes_by_the_lines_before(history, log):
    def pasted(seed):
        return "\n".join(duel(seed)).replace("|Hchannel:PARTY|h[Groupe]|h", "[Groupe]")

    history.mend(save(log, pasted(0)), THIRD_BLOW, text="(je passe)")
    assert len(audited(save(log, pasted(0) + "\n[Groupe] Oswin : gg"))[0].corrections) == 1
    assert audited(save(log, pasted(1)))[0].corrections == ()


def test_the_store_follows_a_correction_and_its_undoing(history, log):
    history.add(save(log, evening(0) + evening(7) + evening(14)))
    log.unlink()
    changes = history.mend(log.name, 24, pool=40, actor="Maëlys")
    assert [finding.line for finding in changes.went] == [25]
    assert history.rebuild().appeared == ()
    changes = history.docket(log.name).undo(1).changes
    assert [finding.line for finding in changes.appeared] == [25]


def test_a_voided_die_leaves_the_replay_and_stays_a_roll(history, log):
    lines = duel(blows=2)
    lines[3] = roll("Maëlys", 44, 1000)
    lines.insert(4, roll("Maëlys", 30))
    history.add(save(log, stamped(day(0), lines)))
    assert [finding.rule for finding in history.mend(log, 4, void=True).went] == ["wrong-die"]
    assert column(history, "SELECT purpose FROM rolls WHERE high = 1000") == [None]


def test_a_misread_line_is_read_as_told(history, log):
    lines = duel(blows=2)
    lines[2] = party("Maëlys", "(hop là)")
    history.add(save(log, stamped(day(0), lines)))
    history.mend(log, 3, text="je charge")
    assert column(history, "SELECT action FROM actions WHERE line = 3") == ["charge"]
    assert column(history, "SELECT text FROM events WHERE line = 3 AND text NOTNULL") == [
        "(hop là)"
    ]


def test_replay_from_the_store_equals_replay_from_the_file(history, log, finding):
    history.add(save(log, "".join(evening(number) for number in (0, 7, 14))))
    history.dismiss(finding, "lag")
    history.mend(log, 24, pool=40, actor="Maëlys")
    from_file = audited(log)
    log.unlink()
    assert [stored_fight(Selection.of(number))[0] for number in (1, 2, 3)] == from_file
    assert stored_fight(Selection())[0] == from_file[-1]
    assert stored_fight(Selection(), finding=finding)[0] == from_file[0]
    assert stored_fight(Selection(), line=20)[0] == from_file[1]
    assert stored_fight(Selection.of(until="2026-03-21"))[0] == from_file[1]
    with pytest.raises(InputError, match="no such fight"):
        stored_fight(Selection.of(4))
    with pytest.raises(InputError, match="no such fight"):
        stored_fight(Selection(), line=10**50)


def test_a_stored_fight_is_replayed_under_its_own_settings(history, log, tmp_path):
    history.add(save(log, evening(0)), campaign=save(tmp_path / "large.toml", "pa = 120"))
    save(tmp_path / "campaign.toml", "pa = 80")
    fight, origin = stored_fight(Selection())
    assert (fight.findings, origin.settings.numbers["pa"]) == ((), 120)
