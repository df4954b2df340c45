"""Each way to decide: what it stores, what it changes and what it says."""

import json
import re
from pathlib import Path

import pytest
from store.logs import (
    THIRD_BLOW,
    audited,
    column,
    contents,
    day,
    duel,
    evening,
    party,
    roll,
    save,
    stamped,
)

from sel_audit.api.docket import Docket
from sel_audit.events import Correction, InputError, Status

SAMPLES = Path(__file__).parents[2] / "sample_logs"


@pytest.fixture
def doubtful(log):
    """The third blow is told by its dice alone, so it may have been a cheaper move."""
    lines = duel()
    del lines[THIRD_BLOW - 1]
    return save(log, stamped(day(0), lines))


def asked(path):
    (finding,) = audited(path)[0].findings
    assert finding.severity == "doubt"
    return finding.questions[0]


def kinds(history):
    return column(history, "SELECT kind FROM rulings")


def test_an_answer_needs_no_import_and_says_what_changed(doubtful, run):
    question = asked(doubtful)
    status, out, _ = run("answer", doubtful, question.id, question.choices[0].key)
    assert (status, "regraded" in out, "1 violation" in out) == (0, True, True)
    assert run("audit", doubtful)[0] == 1
    assert run("sql", "SELECT count(*) AS n FROM sources", "--format", "csv")[1] == "n\n0\n"


def test_an_answer_is_stored_once_and_another_replaces_it(history, doubtful, run):
    question = asked(doubtful)
    history.add(doubtful)
    first, stale = history.docket(doubtful), history.docket(doubtful)
    assert first.answer(question.id, "melee").recorded == (1,)
    assert stale.answer(question.id, "melee").recorded == ()
    assert column(history, "SELECT severity FROM findings") == ["violation"]
    with pytest.raises(InputError, match="Its choices are: melee"):
        first.answer(question.id, "dance")
    assert kinds(history) == ["answer"]
    assert first.answer(question.id, "arc").fight.findings == ()
    assert column(history, "SELECT state FROM rulings") == ["undone", None, "in_force"]
    assert column(history, "SELECT severity FROM findings") == []


def test_a_bad_answer_makes_no_database(doubtful, run):
    assert run("answer", doubtful, "0123456789", "melee")[0] == 2
    assert run("answer", doubtful, asked(doubtful).id, "dance")[0] == 2
    assert list(doubtful.parent.iterdir()) == [doubtful]


def with_a_word(seed):
    lines = duel(seed, blows=2)
    lines.insert(6, party("Maëlys", "(je suis à 60 grelots)"))
    lines.append(party("Maëlys", "(plus que 40 grelots)"))
    return stamped(day(seed), lines)


def test_a_tables_word_holds_for_the_whole_campaign(history, log, run):
    other = save(log.with_name("avril.txt"), with_a_word(20))
    history.add(other)
    question = asked(save(log, with_a_word(0)))
    assert column(history, "SELECT severity FROM findings") == ["doubt"]
    assert "in every log" in run("answer", log, question.id, "pa")[1]
    assert column(history, "SELECT severity FROM findings") == ["violation"]
    assert run("audit", other)[0] == 1
    run("answer", log, question.id, "filler")
    assert column(history, "SELECT severity FROM findings") == []
    run("rulings", "--undo", 3)
    assert column(history, "SELECT severity FROM findings") == ["doubt"]


def test_an_act_and_its_target_are_set_directly(imported, log, run):
    out = run("correct", log, "--line", THIRD_BLOW, "--act", "arc >tancrede")[1]
    assert "(je frappe Tancrède)" in out
    assert "arc >Tancrède" in out
    assert "went" in out
    assert "arc de cercle" in run("rulings", log, "--lang", "fr")[1].lower()
    assert imported.sql(f"SELECT action, target FROM actions WHERE line = {THIRD_BLOW}").rows == [
        ("arc", "Tancrède")
    ]


def test_hit_points_are_set_for_whoever_is_named_and_nobody_else(log, run):
    assert (
        run("correct", save(log, evening(0)), "--line", 3, "--hp", 2, "--actor", "Tancrède")[0] == 0
    )
    (fight,) = audited(log)
    assert {state.name: state.hp for state in fight.fighters} == {"Maëlys": None, "Tancrède": 2}
    assert [finding.at.line for finding in fight.findings] == [THIRD_BLOW]


def test_a_die_is_given_to_a_line(history, log, run):
    lines = duel(blows=1)
    lines[3] = roll("Maëlys", 7)
    history.add(save(log, stamped(day(0), lines)))
    attack = "SELECT value FROM rolls WHERE purpose = 'attack'"
    run("correct", log, "--line", 4, "--act", "d100=7 aside")
    assert 7 not in column(history, attack)
    assert "d100=7 attack for 3" in run("correct", log, "--line", 4, "--for", 3)[1]
    assert column(history, attack) == [7]
    assert "holds no die" in run("correct", log, "--line", 3, "--for", 5)[2]


@pytest.mark.parametrize(
    ("sample", "rules", "die", "purpose"),
    [
        ("soiree_disputee.txt", "sel", 10, 8),
        ("soiree_disputee.txt", "sel", 12, 8),
        ("duel_lavoir.txt", "duel", 9, 7),
        ("oltree_tourbe.txt", "oltree", 13, 11),
    ],
)
def test_a_second_die_given_to_a_line_displaces_the_first(
    history, log, run, sample, rules, die, purpose
):
    lines = (SAMPLES / sample).read_text(encoding="utf-8").splitlines(keepends=True)
    lines.insert(die, re.sub(r"un \d+", "un 2", lines[die - 1]))
    save(log, "".join(lines))

    def played():
        fight = history.docket(log, rules=rules).fight
        bound = {d.at.line for d in fight.dice if d.answers and d.answers.line == purpose}
        return bound & {die, die + 1}, "reroll" in [finding.rule for finding in fight.findings]

    flags = "correct", log, "--rules", rules, "--line", die + 1
    assert f"The die of line {die} no longer counts" in run(*flags, "--for", purpose)[1]
    assert played() == ({die + 1}, False)
    run(*flags, "--undo")
    assert played() == ({die, die + 1}, True)


def test_a_die_that_is_one_of_a_pair_displaces_nothing(history, run):
    words = SAMPLES / "oltree_tourbe.txt", "--rules", "oltree", "--line", 13, "--for", 11
    assert "changes nothing" in run("correct", *words)[1]


def test_a_correction_that_changes_nothing_says_so(history, log, run):
    words = "correct", save(log, evening(0)), "--line", 3, "--as", "je frappe fort Tancrède"
    assert "changes nothing" in run(*words)[1]
    assert "already recorded" in run(*words)[1]
    assert kinds(history) == ["read_as"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--line", 3, "--act", "melle"], 'Did you mean "melee"'),
        (["--line", 3, "--act", "melee >Zorglub"], "Zorglub"),
        (["--line", 3, "--act", "d100=99"], "no such die"),
        (["--line", 3, "--hp", -1], "--hp"),
        (["--line", 4, "--for", "trois"], "--for takes"),
        (["--line", 4, "--for", 900], "line 900"),
        (["--act", "melee"], "--line"),
        (["--winner", "Maëlys"], "--fight"),
        (["--winner", "Zorglub", "--fight", 1], "Maëlys, Tancrède"),
        (["--winner", "Maëlys", "--draw"], "one of"),
        (["--draw", "--fight", 3], "no fight 3"),
        (["--draw", "--line", 3], "no --line"),
        (["--undo", "--fight", 1], "No result"),
    ],
)
def test_a_bad_correction_is_refused_and_makes_no_database(log, run, flags, cause):
    status, _, errors = run("correct", save(log, evening(0) + evening(7)), *flags)
    assert (status, cause in errors) == (2, True), errors
    assert list(log.parent.iterdir()) == [log]


def test_a_result_is_set_replaced_and_taken_back(history, log, run):
    history.add(save(log, evening(0) + evening(7)))
    results = "SELECT winners, ending FROM fights"
    assert "won by Tancrède" in run("correct", log, "--fight", 1, "--winner", "tancrede")[1]
    assert history.sql(results).rows == [(["Tancrède"], "decision"), ([], None)]
    run("correct", log, "--fight", 1, "--draw")
    assert history.sql(results).rows[0] == ([], "draw")
    run("correct", log, "--fight", 1, "--undo")
    assert "already taken back" in run("rulings", "--undo", 2)[1]
    assert "in force: Fight won by Tancrède" in run("rulings")[1]
    assert history.sql(results).rows[0] == (["Tancrède"], "decision")
    assert column(history, "SELECT count(*) FROM findings") == [2]


def test_an_edited_transcript_is_stored_as_its_differences(history, log, run, tmp_path):
    save(log, evening(0) + evening(7))
    rows = run("transcript", log, "--fight", 2)[1].splitlines()
    typed = save(tmp_path / "t.txt", "\n".join(rows))
    assert "nothing was recorded" in run("correct", log, "--transcript", typed)[1]
    rows = [row.replace("melee", "arc") if row.split()[0] == "25" else row for row in rows]
    save(typed, "\n".join([rows[0], "0 * sheet hp=9", *rows[1:]]))
    edited = json.loads(run("audit", log, "--transcript", typed, "--format", "json")[1])
    for _ in range(2):
        assert run("correct", log, "--transcript", typed)[0] == 0
        assert kinds(history) == ["act", "act"]
    stored = json.loads(run("audit", log, "--format", "json")[1])
    assert (stored["fights"], stored["findings"]) == (edited["fights"], edited["findings"])
    assert [[state.hp for state in fight.fighters] for fight in audited(log)] == [
        [None] * 2,
        [9] * 2,
    ]


def test_an_assistants_reading_is_kept_under_its_name(imported, log):
    imported.docket(log).correct([Correction(THIRD_BLOW, acts="melee | arc", reader="mistral")])
    imported.rebuild()
    assert column(imported, f"SELECT read_by FROM acts WHERE line = {THIRD_BLOW}") == ["mistral"]
    assert column(imported, "SELECT severity FROM findings") == ["doubt"]


def test_a_cancelled_move_is_undone_and_its_fault_stays(imported, log, run):
    (finding,) = column(imported, "SELECT id FROM findings")
    blows = "SELECT count(*) FROM actions WHERE action = 'melee'"
    assert run("ruling", finding, "--uphold", "--cancel", "--reason", "120 PA")[0] == 0
    assert column(imported, blows) == [2]
    assert column(imported, "SELECT pa FROM fighters WHERE name = 'Maëlys'") == [20]
    assert imported.sql("SELECT id, status FROM findings").rows == [(finding, "upheld")]
    assert "move cancelled" in run("audit", log)[1]
    run("ruling", finding, "--undo")
    assert column(imported, blows) == [3]
    assert run("ruling", finding, "--dismiss", "--cancel", "--reason", "x")[0] == 2


def test_cancelling_a_move_keeps_the_sheet_that_its_line_gives(history, log):
    lines = duel(blows=2)
    lines.insert(6, party("Maëlys", "(il me reste 60 PA)"))
    docket = history.docket(save(log, stamped(day(0), lines)))
    docket.correct([Correction(7, acts="sheet hp=9; states pa=90")])
    (finding,) = docket.fight.findings
    fight = docket.rule(finding.id, Status.UPHELD, "60 PA", cancel=True).fight
    assert {state.name: state.hp for state in fight.fighters}["Maëlys"] == 9
    assert [(f.id, f.status) for f in fight.findings] == [(finding.id, Status.UPHELD)]


def test_a_cancelled_hit_accuses_nobody_else_and_its_dice_stay_understood(history, run):
    log = SAMPLES / "oltree_tourbe.txt"
    before = history.docket(log, rules="oltree").fight
    flags = "--uphold", "--cancel", "--reason", "vu", "--log", log, "--rules", "oltree"
    assert "Fight 1: 2 violations." in run("ruling", before.findings[-1].id, *flags)[1]
    after = history.docket(log, rules="oltree").fight
    assert [f.id for f in after.findings] == [f.id for f in before.findings]
    assert len(after.roll_uses) < after.rolls_explained == before.rolls_explained


def test_new_acts_keep_the_count_that_was_set_on_their_line(history, log, run):
    words = "correct", save(log, evening(0)), "--line", 3
    assert (
        "Tancrède now ends with: 100 PA, 2 HP" in run(*words, "--hp", 2, "--actor", "Tancrède")[1]
    )
    assert "could not be read" in run(*words, "--as", "il fait beau")[1]
    assert "arc; Tancrède: sets hp=2" in run(*words, "--act", "arc")[1]


def test_a_die_that_no_act_of_the_line_waits_for_is_told(history, log, run):
    out = run("correct", save(log, evening(0)), "--line", 4, "--for", 1)[1]
    assert "Line 1 has no act that waits for this die" in out


def test_before_any_database_a_referee_is_shown_the_way(run):
    assert run("rulings")[:2] == (0, "No decision is recorded.\n")
    assert "--log FILE" in run("ruling", "0123456789", "--dismiss", "--reason", "lag")[2]


def test_an_audit_warns_of_its_own_decisions_that_match_nothing(history, log, run):
    first, second = (fight.findings[0].id for fight in audited(save(log, evening(0) + evening(7))))
    for finding, reason in ((first, "lag"), (first, "vu"), (second, "lag")):
        run("ruling", finding, "--dismiss", "--reason", reason, "--log", log)
    run("correct", log, "--line", 17, "--act", "melee >Tancrède")
    assert run("audit", log)[2] == ""

    run("correct", log, "--line", THIRD_BLOW, "--act", "arc")
    renamed = save(log.with_name("mars.txt"), evening(0) + evening(7))
    assert "were not applied: 2." in run("audit", renamed)[2]
    assert run("audit", renamed, "--fight", 2)[2] == ""
    assert "2  no longer matches anything" in run("rulings", renamed)[1]

    lines = (evening(0) + evening(7)).splitlines(keepends=True)
    del lines[16]
    (source,) = json.loads(run("audit", save(log, "".join(lines)), "--format", "json")[1])[
        "sources"
    ]
    assert ", 4." in source["warnings"][0]
    assert run("audit", save(log, evening(30)))[2] == ""  # the same name, another evening


def test_forget_warns_of_the_decisions_that_it_leaves_idle(holding, log, run):
    history = holding(WoWChatLog=evening(0), avril=evening(20))
    history.dismiss(audited(log)[0].findings[0].id, "lag")
    assert run("forget", "avril.txt")[2] == ""
    assert "no longer match anything, and are kept: 1." in run("forget", log.name)[2]


def test_an_upheld_doubt_is_a_fault_and_needs_no_import(doubtful, run):
    (finding,) = audited(doubtful)[0].findings
    assert run("audit", doubtful)[0] == 0
    words = "ruling", finding.id, "--uphold", "--reason", "vu", "--log", doubtful
    assert run(*words)[0] == 0
    assert "already recorded" in run(*words)[1]
    assert run("audit", doubtful)[0] == run("audit", doubtful, "--format", "json")[0] == 1
    run("import", doubtful)
    assert json.loads(run("query", "faults-by-player", "--format", "json")[1])[0]["faults"] == 1


@pytest.mark.parametrize("words", [["audit"], ["report", "--format", "markdown", "-o", "-"]])
def test_evidence_quotes_the_player_with_the_correction_beside(log, run, words):
    run("correct", save(log, evening(0)), "--line", 3, "--as", "je charge", "--by", "Oswin")
    line = next(row for row in run(words[0], log, *words[1:])[1].splitlines() if "je charge" in row)
    assert 'Maëlys: (je frappe Tancrède) [Read as "je charge"' in line


def test_a_pool_that_is_set_for_one_fighter_leaves_the_others_faults(run):
    sample = SAMPLES / "actaee_citerne.txt"

    def kleons():
        found = json.loads(run("audit", sample, "--rules", "actaee", "--format", "json")[1])
        return [(f["id"], f["severity"]) for f in found["findings"] if f["actor"] == "Kleon"]

    before = kleons()
    flags = "--line", 30, "--pool", 1, "--actor", "Straton", "--rules", "actaee"
    assert run("correct", sample, *flags)[0] == 0
    assert kleons() == before != []


@pytest.mark.parametrize(
    ("flag", "count", "warning"),
    [("--pool", 5, "counts no PA"), ("--hp", 5, "counts no hit points"), ("--hp", 0, None)],
)
def test_a_count_that_the_game_does_not_keep_is_warned_of(run, flag, count, warning):
    flags = "--line", 30, flag, count, "--actor", "Straton", "--rules", "actaee"
    status, _, errors = run("correct", SAMPLES / "actaee_citerne.txt", *flags)
    assert status == 0
    assert warning in errors if warning else "counts no" not in errors


def test_a_stored_fight_is_decided_on_without_its_file_or_its_other_evenings(history, log):
    history.add(save(log, "".join(evening(number) for number in (0, 7, 14, 21))))
    log.unlink()
    docket = Docket.stored(history.path, column(history, "SELECT id FROM fights")[1])
    assert {message.time.date() for message in docket.source.messages()} == {
        day(7).date(),
        day(14).date(),  # its first line only
    }
    (finding,) = docket.fight.findings
    outcome = docket.rule(finding.id, Status.UPHELD, "120 PA", cancel=True)
    assert (outcome.fight.number, outcome.fight.findings[0].status) == (2, Status.UPHELD)
    assert docket.correct([Correction(17, acts="charge")]).changes.lapsed == (1,)
    assert [decision.state for decision in docket.decisions()] == ["unmatched", "in_force"]
    spliced = contents(history)
    history.rebuild()
    assert contents(history) == spliced


def test_one_answer_settles_the_twin_acts_of_a_line_and_no_other(history, log):
    docket = history.docket(save(log, evening(0)))
    docket.correct([Correction(3, acts="melee?; melee?; dodge?")])
    (answer,) = docket.answer(asked(log).id, "melee").corrections
    assert answer.acts == "Maëlys  melee; melee; dodge?"


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_later_evening_is_corrected_in_any_encoding(history, log, encoding):
    text = "".join(evening(n) for n in (0, 7, 14, 21, 28)).replace("'", "’")
    history.add(save(log, text.encode(encoding)))
    docket = Docket.stored(history.path, column(history, "SELECT id FROM fights")[2])
    assert docket.correct([Correction(28 + THIRD_BLOW, acts="arc")]).recorded
    spliced = contents(history)
    history.rebuild()
    assert contents(history) == spliced
    assert column(history, "SELECT line FROM findings WHERE rule = 'pa-overspend'") == [
        11,
        25,
        53,
        67,
    ]


def test_a_log_of_another_game_is_warned_of_until_it_is_imported_as_that_game(history, run):
    sample = SAMPLES / "oltree_tourbe.txt"
    assert "--rules oltree" in run("correct", sample, "--line", 1, "--void")[2]
    history.add(sample, rules="oltree")
    assert history.docket(sample).fight.rules == "oltree"
