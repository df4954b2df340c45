import json
from datetime import datetime, timedelta

import pytest
from store.logs import SAVED, column, contents, day, duel, evening, party, roll, save, stamped

from sel_audit.events import InputError
from sel_audit.store import archive, deriving, importing

SEASON = "".join(evening(number, chatter=5) for number in (0, 7, 14, 21))


def test_import_stores_fights_dice_and_findings(history, log):
    (imported,) = history.add(save(log, evening(0) + stamped(day(1), [roll("Oswin", 4, 6)])))
    assert (imported.fights, imported.findings) == (1, 1)
    assert history.sql("SELECT rule, actor, line, status FROM findings").rows == [
        ("pa-overspend", "Maëlys", 11, "open")
    ]
    assert history.sql("SELECT count(*), count(fight_id) FROM rolls").rows == [(9, 8)]
    assert history.sql("SELECT started_at, rolls FROM fights").rows == [(day(0), 8)]
    spent = "SELECT after FROM ledger WHERE actor = 'Maëlys' AND cause = 'melee' ORDER BY seq"
    assert column(history, spent)[:2] == [60, 20]


def test_twice_renamed_and_older_copies_add_nothing(history, log):
    history.add(save(log, SEASON))
    once = contents(history)
    renamed = save(log.with_name("copie [1] d'été.txt"), SEASON, SAVED + timedelta(days=400))
    older = save(log.with_name("avant.txt"), SEASON[:900])
    assert not any(result.changed for result in history.add([log, renamed, older]))
    assert contents(history) == once


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_log_that_grows_equals_one_import(history, reference, log, monkeypatch, encoding):
    monkeypatch.setattr(archive, "CHUNK_SIZE", 700)
    data = SEASON.encode(encoding)
    # Cut at an evening's end, in a fight, and in the middle of a line.
    for share in (0.25, 0.62, 0.93, 1):
        history.add(save(log.with_name(f"{share}.txt"), data[: int(len(data) * share) // 2 * 2]))
    reference.add(save(log, data))
    assert contents(history) == contents(reference)
    assert column(history, "SELECT rolls FROM fights") == [8] * 4


def test_growth_reads_only_the_end_of_the_log(history, log, monkeypatch):
    history.add(save(log, SEASON))
    starts, read = [], deriving.stored_source
    monkeypatch.setattr(deriving, "stored_source", lambda *at: starts.append(at[2]) or read(*at))
    (imported,) = history.add(save(log, SEASON + evening(28)))
    assert imported.fights == 1
    assert starts == [3 * 19 + 1]


def test_lines_written_during_an_import_wait_for_the_next(history, log, monkeypatch):
    def keep_then_play(*arguments):
        archive.keep(*arguments)
        save(log, evening(0) + evening(7))

    monkeypatch.setattr(importing, "keep", keep_then_play)
    assert history.add(save(log, evening(0)))[0].fights == 1
    assert history.add(log)[0].fights == 1


def test_twin_fights_keep_the_ids_of_a_whole_reading(history, reference, log):
    twins = [stamped(day(number), duel()) for number in (0, 7, 14)]
    history.add(save(log, "".join(twins[:2])))
    history.add(save(log, "".join(twins)))
    reference.add(log)
    assert contents(history) == contents(reference)
    assert column(history, "SELECT count(DISTINCT id) FROM findings") == [3]


def test_a_cooldown_carries_over_to_the_new_lines(history, reference, log, tmp_path):
    save(tmp_path / "campaign.toml", '[spells."Nova de givre"]\ncast = 0\ncooldown = 1000')
    nova = [party("Maëlys", "(je lance Nova de givre sur Tancrède)"), roll("Maëlys", 60)]
    morning, night = (
        stamped(day(7) - timedelta(hours=hours), duel(hours, blows=1) + nova) for hours in (9, 0)
    )
    cut = evening(0) + morning + stamped(day(7) - timedelta(hours=1), [roll("Oswin", 2, 6)])
    history.add(save(log, cut))
    history.add(save(log, cut + night))
    reference.add(log)
    assert "cooldown" in column(history, "SELECT rule FROM findings")
    assert contents(history) == contents(reference)


def test_a_new_log_under_an_old_name_is_a_new_source(imported, log):
    imported.add(save(log, evening(7)))
    assert column(imported, "SELECT source_id FROM fights") == [1, 2]


def test_a_bad_file_does_not_cost_the_others(history, log):
    with pytest.raises(InputError, match="empty"):
        history.add([save(log.with_name("vide.txt"), ""), save(log, evening(0))])
    assert column(history, "SELECT count(*) FROM fights") == [1]


def test_import_can_be_scripted(history, log, run):
    status, out, _ = run("import", save(log, evening(0)), "absent.txt", "--format", "json")
    result = json.loads(out)
    assert (status, result["db"], len(result["errors"])) == (2, "campaign.duckdb", 1)
    assert result["sources"][0].items() >= {"new_fights": 1, "new_findings": 1}.items()


def test_import_points_out_another_game(history, log, run):
    assert "--rules sel" in run("import", save(log, evening(0)), "--rules", "zanki")[2]


def test_a_folders_own_database_is_used(empty_database, tmp_path, run):
    folder = tmp_path / "guilde"
    folder.mkdir()
    save(folder / "campaign.duckdb", empty_database.read_bytes())
    save(folder / "soir.txt", evening(0))
    assert run("import", folder)[0] == 0
    assert list(tmp_path.iterdir()) == [folder]


def test_progress_goes_forward(history, log, monkeypatch):
    monkeypatch.setattr(deriving, "LINES_BETWEEN_REPORTS", 20)
    history.add(save(log, SEASON))
    shares = []
    history.rebuild(progress=lambda name, share: shares.append(share))
    assert len(shares) > 2
    assert shares == sorted(shares)


class TestYears:
    def years(self, history):
        return column(history, "SELECT year(started_at) FROM fights")

    def test_the_turn_of_the_year(self, history, log):
        history.add(save(log, evening(280), datetime(2026, 12, 20)))
        history.add(save(log, evening(280) + evening(300), datetime(2027, 1, 9)))
        assert self.years(history) == [2026, 2027]

    def test_thirteen_months_away_leave_old_fights_in_their_year(self, history, log):
        history.add(save(log, evening(0) + evening(7), datetime(2024, 3, 22)))
        history.add(save(log, evening(0) + evening(7) + evening(40), datetime(2025, 4, 24)))
        assert self.years(history) == [2024, 2024, 2025]
        history.rebuild()
        assert self.years(history) == [2024, 2024, 2025]

    def test_a_late_copy_does_not_split_a_cut_fight(self, history, log):
        history.add(save(log, stamped(day(0), duel()[:8])), year=2021)
        history.add(save(log, evening(0)))
        assert history.sql("SELECT year(ended_at), rolls FROM fights").rows == [(2021, 8)]

    def test_the_year_can_be_mended(self, imported, log):
        imported.add(log, year=2019)
        assert self.years(imported) == [2019]


class TestSettings:
    @pytest.fixture
    def generous(self, tmp_path):
        return save(tmp_path / "saison2.toml", "pa = 120")

    def test_new_house_rules_leave_old_fights_alone(self, history, log, generous):
        history.add(save(log, evening(0)))
        (imported,) = history.add(save(log, evening(0) + evening(7)), campaign=generous)
        assert imported.other_settings
        judged = "SELECT campaign FROM fights JOIN settings ON settings.id = settings_id"
        assert column(history, f"{judged} ORDER BY number") == ["", "pa = 120"]
        assert column(history, "SELECT line FROM findings") == [11]
        before = contents(history)
        log.unlink()
        generous.unlink()
        changes = history.rebuild()
        assert (changes.appeared, changes.went) == ((), ())
        assert contents(history) == before

    def test_rebuild_judges_again_when_asked(self, history, log, generous):
        history.add(save(log, evening(0) + evening(7)))
        changes = history.rebuild(campaign=generous, since="2026-03-20")
        assert [finding.line for finding in changes.went] == [25]
        changes = history.rebuild(campaign=save(generous, "pa = 100"))
        assert [finding.line for finding in changes.appeared] == [25]

    def test_another_games_campaign_file_is_not_applied(self, imported, generous):
        assert imported.rebuild(campaign=save(generous, 'rules = "oltree"')).went == ()
        assert column(imported, "SELECT rules FROM fights") == ["sel"]


class TestTwoPlayers:
    @pytest.fixture
    def theirs(self, tmp_path):
        """Another clock and other chatter."""
        lines = [party("Oswin", "bonsoir"), *duel()]
        return save(tmp_path / "tancrede.txt", stamped(day(0) + timedelta(seconds=3607), lines))

    def test_one_fight_counts_once(self, history, log, theirs):
        _, second = history.add([save(log, evening(0)), theirs])
        assert (second.fights, second.copies) == (0, 1)
        views = ("fights", "findings", "rolls", "fighters", "copies", "sources")
        counts = ", ".join(f"(SELECT count(*) FROM {view})" for view in views)
        assert history.sql(f"SELECT {counts}").rows == [(1, 1, 8, 2, 1, 2)]

    def test_the_fuller_copy_counts_and_inherits_the_ruling(self, history, log, theirs):
        history.add(save(log, stamped(day(0), duel()[:-2])))
        history.dismiss(column(history, "SELECT id FROM findings")[0], "lag")
        history.add(theirs)
        assert history.sql("SELECT source_id, status FROM findings").rows == [(2, "dismissed")]

    def test_the_same_dice_on_another_day_are_another_fight(self, history, log):
        other = save(log.with_name("autre.txt"), stamped(day(3) + timedelta(minutes=5), duel()))
        history.add([save(log, evening(0)), other])
        assert column(history, "SELECT count(*) FROM fights") == [2]

    def test_dice_outside_fights_count_once(self, history, log):
        game = [roll("Oswin", value, 1000) for value in (731, 12, 460, 998, 305)]
        mine = save(log, stamped(day(0), game))
        later = stamped(day(0) + timedelta(seconds=41), [*game, roll("Oswin", 77, 1000)])
        pasted = save(log.with_name("extrait.txt"), "\n".join(game))
        history.add([pasted, mine, save(log.with_name("autre.txt"), later)])
        assert column(history, "SELECT count(*) FROM rolls") == [6]

    def test_forgetting_one_copy_lets_the_other_count(self, history, log, theirs):
        history.add([save(log, evening(0)), theirs])
        history.forget(log.name)
        assert column(history, "SELECT source_id FROM fights") == [2]
