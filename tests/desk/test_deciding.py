import subprocess
import sys
from datetime import datetime
from pathlib import Path
from string import Formatter

import pytest
from cli.evening import CLEAN, START, stamped
from desk.playing import DISMISSED, LOG, MISREAD
from jinja2 import Environment, nodes

import sel_audit
from sel_audit.api.importing import SAMPLES, sample
from sel_audit.cli import main
from sel_audit.games import game_names

AT_FIRST = "3 violations, 1 doubt"


def editor(visitor, fight, line):
    return visitor.page(f"{fight}/lines/{line}").css_first("#editor")


def test_whatever_is_sent_twice_is_recorded_once(visitor):
    visitor.drop(LOG)
    fight = visitor.fight_of(LOG, name="copie.txt")
    page = visitor.page(fight)
    forms = [
        (page.css_first(".finding form"), {"ruling": "dismiss", "reason": "vu"}),
        (page.css_first(".folds form"), {"winner": "Maëlys"}),
        (editor(visitor, fight, MISREAD), {"0.kind": "arc"}),
        (visitor.page(f"{fight}/questions").css_first(".choices"), {"choice": "arc"}),
    ]
    for form, changes in forms * 2:
        assert "error" not in visitor.submit(form, changes)
    assert visitor.sql("SELECT author FROM rulings") == [("the referee",)] * 4
    assert "Fight won by Maëlys" in visitor.page(fight).text()
    for form in visitor.page(f"{fight}/decisions").css(".list form") * 2:
        assert "error" not in visitor.submit(form)
    assert visitor.sql("SELECT count(*) FROM rulings") == [(8,)]
    assert visitor.sql("SELECT count(*) FROM sources") == [(1,)]
    assert visitor.verdict(fight) == AT_FIRST


def test_the_file_does_not_grow_by_a_block_for_each_decision(visitor):
    form, sizes = visitor.page(visitor.fight_of(LOG)).css_first(".finding form"), []
    for rank in range(24):
        visitor.submit(form, {"ruling": "dismiss", "reason": f"motif {rank}"})
        sizes.append(visitor.desk.db.stat().st_size)
    assert max(sizes[12:]) - max(sizes[:12]) < 1_000_000


def test_shows_at_once_what_the_command_line_decides(visitor):
    fight = visitor.fight_of(LOG)
    finding = visitor.page(fight).css_first(".finding").id
    assert main(["ruling", finding, "--dismiss", "--reason", "vu à la table"]) == 0
    assert "vu à la table" in visitor.page(fight).css_first(".finding .ruling").text()


def test_sets_a_figure_a_count_and_what_a_die_was_for(visitor):
    fight = visitor.fight_of(LOG)
    count = {"1.kind": "sets", "1.actor": "Maëlys", "1.figure.pa": "40"}
    visitor.submit(editor(visitor, fight, DISMISSED - 1), count)
    assert visitor.verdict(fight) == "2 violations, 1 doubt"
    visitor.submit(editor(visitor, fight, 4), {"0.figure.precision": "10", "0.target": "Tancrède"})
    assert "31 + 10" in visitor.page(fight).css_first('[id^="line-5-"]').text()
    visitor.submit(editor(visitor, fight, 5), {"0.figure.aside": "on"})
    assert "31 + 10" not in visitor.page(fight).text()


@pytest.mark.parametrize("name", SAMPLES)
def test_a_form_saved_as_it_stands_changes_no_sure_act(visitor, name):
    """So the menus hold all that each game's transcript says."""
    fight = visitor.fight_of(sample(name).read_bytes(), name=name)
    acts = visitor.desk.dockets.of(fight.rpartition("/")[2]).fight.transcript.acts
    unsure = {(act.at.line, act.at.post) for act in acts if not act.is_sure}
    links = {link.attributes["href"] for link in visitor.page(fight).css(".mend")}
    assert len(links) > 10
    for link in sorted(links):
        *post, line = map(int, link.rpartition("/")[2].split("."))
        if (line, next(iter(post), None)) not in unsure:
            assert "error" not in visitor.submit(visitor.page(link).css_first("#editor")), link
    assert visitor.sql("SELECT post, line FROM rulings") == []


def test_a_log_is_cut_into_evenings_and_dated_from_its_file(visitor):
    late = stamped(CLEAN, START.replace(day=15, hour=1))
    log = LOG + late + stamped(CLEAN, START.replace(day=21)).replace(" 31 ", " 32 ")
    visitor.drop(log, modified=str(int(datetime(2024, 6, 1).timestamp() * 1000)))
    evenings = [item.text().split()[2:4] for item in visitor.page("/").css(".list li")]
    assert evenings == [["2024-03-21", "1"], ["2024-03-14", "2"]]


def test_the_games_own_log_is_one_click_away(visitor, tmp_path, monkeypatch):
    log = tmp_path / "programs" / "World of Warcraft" / "_retail_" / "Logs" / "WoWChatLog.txt"
    log.parent.mkdir(parents=True)
    log.write_bytes(LOG.encode())
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path / "programs"))
    button = visitor.page("/").css_first("[data-with] button")
    assert button.text() == "Read WoWChatLog.txt (retail)"
    reply = visitor.submit(button.parent, {"log": button.attributes["value"]})
    assert AT_FIRST in visitor.page(reply["address"]).text()


def test_the_game_can_be_changed_and_the_file_erased(visitor):
    evening = visitor.drop(sample("duel_lavoir.txt").read_bytes(), rules="zanki")["address"]
    game, erase = visitor.page(evening).css("h2 + .card form")
    visitor.submit(game, {"rules": "duel"})
    assert visitor.sql("SELECT rules FROM fights") == [("duel",)]
    visitor.submit(erase)
    visitor.drop(LOG, name="autre.txt")
    visitor.submit(erase)
    assert visitor.sql("SELECT name FROM sources") == [("autre.txt",)]


def test_two_tabs_on_the_table_keep_each_others_changes(visitor):
    visitor.desk.campaign.path.write_text('[words]\nmelee = ["tatane"]\n', encoding="utf-8")
    form = visitor.page("/table").css_first("form[data-guarded]")
    visitor.submit(form, {'["costs", "melee"]': "30", 'new["characters"]': "Ana"})
    for _ in range(2):
        visitor.submit(form, {'["words", ""]': "mandale", 'new["words"]': "melee"})
    campaign = visitor.desk.campaign.load()[1].campaign
    assert (campaign.costs, list(campaign.characters)) == ({"melee": 30}, ["Ana"])
    assert campaign.words == {"melee": ("tatane", "mandale")}
    assert "Give a name" in visitor.submit(form, {'["characters", "", "hp"]': "5"})["error"]


def test_each_text_of_a_template_is_in_both_languages():
    calls = [
        call
        for path in Path(sel_audit.__file__).parent.glob("**/templates/*.html")
        for call in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call)
        if getattr(call.node, "name", "") == "t"
    ]
    assert len(calls) > 150
    for call in calls:
        holes = [{n for _, n, _, _ in Formatter().parse(text.value) if n} for text in call.args]
        assert holes == [{keyword.key for keyword in call.kwargs}] * 2, call.args


def test_other_commands_do_not_load_the_desk():
    script = (
        "import sys; from sel_audit.cli import main; main(['audit', sys.argv[1]]); "
        "sys.exit(len({'flask', 'waitress', 'tomlkit', 'sel_audit.desk'} & set(sys.modules)))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, sample("soiree_disputee.txt")], capture_output=True
    )
    assert (done.returncode, b"3 violations" in done.stdout) == (0, True)


@pytest.mark.parametrize("rules", game_names())
def test_tells_each_games_log_from_a_duels(visitor, rules):
    """Other games state hit points and damage too, and count no PA."""
    (name,) = [name for name in SAMPLES if name.startswith(rules.replace("sel", "soiree"))]
    log = sample(name).read_text(encoding="utf-8")
    if rules in ("oltree", "actaee"):
        first, _, rest = log.partition("\n")
        log = f"{first} (3 pv chacun, 1 dégât par touche, le plus haut gagne)\n{rest}"
    visitor.drop(log, name=name)
    assert visitor.sql("SELECT DISTINCT rules FROM fights") == [(rules,)]
