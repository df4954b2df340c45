"""A decision holds wherever the same play is told, and nowhere else."""

import json
import time
from datetime import timedelta

import pytest
from msgspec.structs import replace
from store.logs import THIRD_BLOW, audited, column, day, duel, evening, party, roll, save, stamped

from sel_audit.events import Ruling, Status
from sel_audit.pipeline.anchors import Rulings, subjects
from sel_audit.store import judging

TALK = party("Oswin", "belle soirée")


def fuller(lines):
    """Another player's log: another clock, more talk, and the fight's last blow."""
    more = [party("Tancrède", "(je frappe Maëlys)"), roll("Tancrède", 12)]
    return stamped(
        day(0) + timedelta(hours=6, seconds=7), [TALK, *lines[:5], TALK, *lines[5:], *more]
    )


def pasted(lines):
    return "\n".join(lines).replace("|Hchannel:PARTY|h[Groupe]|h", "[Groupe]")


def with_a_stray_die(lines):
    return stamped(day(0), [*lines[:8], roll("Passant", 3, 6), *lines[8:]])


def overspent(path):
    findings = (finding for fight in audited(path) for finding in fight.findings)
    return [finding.status for finding in findings if finding.rule == "pa-overspend"]


COPIES = pytest.mark.parametrize("copy", [fuller, pasted, with_a_stray_die])


@COPIES
@pytest.mark.parametrize("how", [{"text": "arc de cercle"}, {"acts": "arc >Tancrède"}])
def test_a_correction_holds_in_another_players_copy(history, log, copy, how):
    other = save(log.with_name("autre.txt"), copy(duel()))
    assert overspent(other) == ["open"]
    history.add(save(log, evening(0)))
    history.mend(log, THIRD_BLOW, **how)
    history.add(other)
    assert overspent(other) == []
    history.forget(log.name)
    assert column(history, "SELECT action FROM actions WHERE actor = 'Maëlys'").count("arc") == 1
    assert column(history, "SELECT state FROM rulings") == ["in_force"]


def test_a_correction_reaches_a_copy_that_is_stored_already(history, log):
    history.add(save(log.with_name("autre.txt"), fuller(duel())))
    assert history.mend(save(log, pasted(duel())), THIRD_BLOW, acts="arc").sources == 1
    assert column(history, "SELECT count(*) FROM findings WHERE rule = 'pa-overspend'") == [0]


@COPIES
def test_a_dismissal_outlives_the_copy_that_it_was_made_on(imported, log, copy):
    imported.dismiss(column(imported, "SELECT id FROM findings")[0], "lag")
    other = save(log.with_name("autre.txt"), copy(duel()))
    assert overspent(other) == ["dismissed"]
    imported.add(other)
    imported.forget(log.name)
    imported.rebuild()
    stored = "SELECT id, status FROM findings WHERE rule = 'pa-overspend'"
    ((finding, status),) = imported.sql(stored).rows
    assert status == "dismissed"
    assert imported.undo_ruling(finding)[0] is Status.OPEN
    assert overspent(other) == ["open"]


def test_the_line_that_a_die_was_for_is_renumbered_in_a_copy(history, log):
    die = audited(save(log, evening(0)))[0].messages[THIRD_BLOW]
    history.mend(log, die.line, adds=f"d100={die.roll.value} for {THIRD_BLOW}")
    (fight,) = audited(save(log, fuller(duel())))
    assert [(c.line, c.adds.partition(" ")[2]) for c in fight.corrections] == [(14, "for 13")]


def test_a_result_holds_in_a_copy_that_ends_otherwise(history, log):
    docket = history.docket(save(log, evening(0)))
    docket.set_result(docket.fight, ["Tancrède"])
    assert audited(save(log, fuller(duel())))[0].winners == ("Tancrède",)


def test_a_correction_never_slips_to_the_same_words_nearby(history, log):
    history.mend(save(log, evening(0)), 7, acts="arc")
    lines = duel()
    del lines[6]
    assert audited(save(log, fuller(lines)))[0].corrections == ()


def test_no_decision_reaches_another_fight(imported, log):
    imported.dismiss(column(imported, "SELECT id FROM findings")[0], "lag")
    imported.mend(log, 3, acts="charge")
    for seed in range(1, 9):
        (fight,) = audited(save(log, pasted(duel(seed))))
        assert (fight.corrections, [f.status for f in fight.findings]) == ((), ["open"])


def as_elephant(lines):
    def entry(rank, line):
        speaker, _, text = line.partition("|h[Groupe]|h ")[2].partition(" : ")
        kind, text = ("PARTY", text) if speaker else ("SYSTEM", line)
        fields = {"time": 1773518400 + 10 * rank, "type": kind, "arg1": text, "arg2": speaker}
        pairs = (f'["{k}"] = {json.dumps(v, ensure_ascii=False)}' for k, v in fields.items())
        return "{" + ", ".join(pairs) + "},"

    entries = "\n".join(entry(*pair) for pair in enumerate(lines))
    tab = f'{{["logs"] = {{\n{entries}\n}}}}'
    return f'ElephantDB = {{["char"] = {{["Aude - Kirin"] = {{["logs"] = {{{tab}}}}}}}}}'


@pytest.fixture
def zone(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("this system's time zone cannot be changed")
    with monkeypatch.context() as patch:
        yield lambda name: (patch.setenv("TZ", name), time.tzset())
    time.tzset()


def test_decisions_outlive_a_change_of_time_zone_and_so_do_ids(history, tmp_path, zone):
    zone("CET-1")
    saved = save(tmp_path / "Elephant.lua", as_elephant(duel()))
    history.add(saved)
    (first_id,) = column(history, "SELECT id FROM findings")
    history.dismiss(first_id, "lag")
    history.mend(saved, audited(saved)[0].messages[2].line, hp=7)
    zone("EST5")
    assert history.rebuild().lapsed == ()
    ((new_id, status),) = history.sql("SELECT id, status FROM findings").rows
    assert (new_id != first_id, status, overspent(saved)) == (True, "dismissed", ["dismissed"])
    assert column(history, "SELECT hp FROM fighters WHERE name = 'Maëlys'") == [7]
    history.rule(first_id, Status.UPHELD, "revu")
    assert column(history, "SELECT status FROM findings") == ["upheld"]


@pytest.mark.parametrize(
    ("lines_later", "actor", "fighters", "holds"),
    [
        (1, "Maëlys", ["Maëlys"], True),  # from the declaration to its die
        (0, "Dame Maëlys", ["Dame Maëlys"], True),
        (0, "Tancrède", ["Maëlys", "Tancrède"], False),
        (-4, "Maëlys", ["Maëlys"], False),  # the blow before
    ],
)
def test_a_ruling_follows_a_better_reader_only_so_far(log, lines_later, actor, fighters, holds):
    (fight,) = audited(save(log, evening(0)))
    (subject,) = subjects(fight.findings, fight.messages).values()
    at = fight.messages[THIRD_BLOW - 1 + lines_later]
    (moved,) = subjects([replace(fight.findings[0], at=at, actor=actor)], fight.messages).values()
    rulings = Rulings({"old": Ruling(Status.DISMISSED, "lag", subject=subject)})
    assert bool(list(rulings.matches({"new": moved}, fighters))) is holds


def test_a_decision_that_matches_nothing_is_reported_and_kept(history, log, run, tmp_path):
    def states(*files):
        listed = json.loads(run("rulings", *files, "--format", "json")[1])["rulings"]
        return [decision["state"] for decision in listed]

    history.add(save(log, evening(0)))
    (finding,) = column(history, "SELECT id FROM findings")
    history.rule(finding, Status.UPHELD, "vu")
    history.dismiss(finding, "lag")
    history.mend(log, 3, hp=4)
    history.undo(3)
    assert states() == states(log) == ["replaced", "in_force", "undone"]
    errors = run("rebuild", "--campaign", save(tmp_path / "large.toml", "pa = 120"))[2]
    assert "no longer match anything, and are kept: 2" in errors
    assert states()[1] == states(log, "--campaign", "large.toml")[1] == "unmatched"
    assert "no longer matches anything: Dismissed" in run("rulings")[1]
    history.rebuild(campaign=save(tmp_path / "book.toml", "pa = 100"))
    assert column(history, "SELECT status FROM findings") == ["dismissed"]


def test_an_import_warns_of_a_ruling_that_a_newer_reader_leaves_idle(
    imported, log, run, monkeypatch
):
    imported.dismiss(column(imported, "SELECT id FROM findings")[0], "lag")
    found = judging.find_fights
    monkeypatch.setattr(
        judging, "find_fights", lambda *given: (replace(f, findings=()) for f in found(*given))
    )
    assert "no longer match" in run("import", save(log, stamped(day(0), [*duel(), TALK])))[2]
