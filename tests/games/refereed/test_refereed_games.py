"""What holds for both games: their examples, their samples, their pages and strange input."""

from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import fights_of, findings_of

from sel_audit.campaign import Campaign, Settings
from sel_audit.events import Severity
from sel_audit.games import load_game
from sel_audit.parsers.detect import read_bytes
from sel_audit.replay.examples import chat

ROOT = Path(__file__).parents[3]
GAMES = ("oltree", "actaee")
CHECKS = [(name, check) for name in GAMES for check in load_game(name).checks]
ALWAYS_A_DOUBT = ("missed-free-attack", "missing-roll")
SAMPLES = {
    "oltree": ("oltree_tourbe.txt", [("wrong-soak", "Anseau"), ("extra-action", "Berthe")]),
    "actaee": ("actaee_citerne.txt", [("wrong-instinct", "Kleon"), ("illegal-delay", "Daphne")]),
}


def sample(name):
    return (ROOT / "sample_logs" / name).read_text(encoding="utf-8")


def graded(log, rules, campaign=""):
    (fight,) = fights_of(log, rules, campaign)
    return [(f.rule, f.severity) for f in fight.findings if f.severity is not Severity.NOTE]


@pytest.mark.parametrize(("rules", "check"), CHECKS, ids=[f"{n}-{c.code}" for n, c in CHECKS])
def test_each_check_has_a_legal_and_an_illegal_example(rules, check):
    severity = Severity.DOUBT if check.code in ALWAYS_A_DOUBT else Severity.VIOLATION
    assert graded(check.legal, rules, check.campaign) == []
    assert graded(check.illegal, rules, check.campaign) == [(check.code, severity)]


@pytest.mark.parametrize("rules", GAMES)
def test_the_sample_holds_its_two_faults_and_every_roll_is_explained(rules):
    name, faults = SAMPLES[rules]
    (fight,) = fights_of(sample(name), rules)
    assert findings_of(sample(name), rules) == faults
    assert (fight.rolls_explained, fight.unread) == (len(fight.rolls), ())


@pytest.mark.parametrize("rules", GAMES)
def test_the_page_lists_every_check_and_every_number(rules):
    game = load_game(rules)
    page = (ROOT / "docs" / "games" / f"{rules}.md").read_text(encoding="utf-8")
    keys = [check.code for check in game.checks] + [*game.rulebook.numbers, *game.rulebook.options]
    assert [key for key in keys if f"`{key}`" not in page] == []


@pytest.mark.parametrize(
    ("rules", "name", "stats"),
    [
        ("oltree", "Berthe", {"soldat": 1, "archer": 2}),
        ("actaee", "Bias", {"instinct": 3, "courage": 1}),
    ],
)
def test_a_campaign_is_drafted_from_the_sheets_in_the_log(rules, name, stats):
    game = load_game(rules)
    source = read_bytes(sample(SAMPLES[rules][0]).encode(), "a.txt", modified=datetime(2026, 6, 1))
    draft = game.draft(source.messages(), Settings(game.rulebook, Campaign()))
    assert draft.characters[name].stats == stats
    assert len(draft.referees) == 1


@pytest.mark.parametrize("rules", GAMES)
def test_another_games_log_or_mere_chatter_holds_no_fight(rules):
    (other,) = set(GAMES) - {rules}
    chatter = chat(
        "Aude: qui a fait le succès du raid ?", "Bill: on tire au sort", "Bill 8", die=100
    )
    for log in (sample("soiree_disputee.txt"), sample(SAMPLES[other][0]), chatter):
        assert fights_of(log, rules) == []


@pytest.mark.parametrize("rules", GAMES)
@settings(max_examples=40, derandomize=True, deadline=None)
@given(data=st.data())
def test_any_jumble_of_a_fights_words_replays_in_both_languages(rules, data):
    lines = sample(SAMPLES[rules][0]).splitlines()
    words = st.sampled_from(" ".join(line.rpartition(": ")[2] for line in lines).split())
    for _ in range(8):
        place = data.draw(st.integers(0, len(lines) - 1))
        head, colon, _ = data.draw(st.sampled_from(lines)).partition("\u00a0: ")
        lines[place] = head + colon + " ".join(data.draw(st.lists(words, max_size=6))) * bool(colon)
    for fight in fights_of("\n".join(lines), rules):
        texts = [step.reading for step in fight.steps] + [f.message for f in fight.findings]
        assert all(text.render("en") and text.render("fr") for text in texts)
        assert {f.at.index for f in fight.findings} <= {m.index for m in fight.messages}
