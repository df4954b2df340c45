"""What d100 and Zanki owe alike: true examples, samples, drafts, and calm before any input."""

from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import fights_of

from sel_audit.campaign import Campaign, Settings
from sel_audit.events import FighterState, Severity
from sel_audit.games import load_game
from sel_audit.parsers.detect import read_bytes
from sel_audit.replay.examples import thread

ROOT = Path(__file__).parents[3]
SAMPLES = {"d100": "d100_ecluse.html", "zanki": "zanki_carriere.html"}
CHECKS = [(name, check) for name in SAMPLES for check in load_game(name).checks]


def sample(name):
    return (ROOT / "sample_logs" / name).read_text(encoding="utf-8")


def verdicts(log, game, campaign=""):
    fights = fights_of(log, game, campaign)
    return [(f.rule, f.actor, f.at.post, f.severity) for fight in fights for f in fight.findings]


def bare_settings(game):
    return Settings(load_game(game).rulebook, Campaign())


def drafted(log, game):
    source = read_bytes(log.encode(), "page.html", modified=datetime(2026, 6, 1))
    return load_game(game).draft(source.messages(), bare_settings(game))


@pytest.mark.parametrize(("game", "check"), CHECKS, ids=[f"{n}-{c.code}" for n, c in CHECKS])
def test_each_check_has_true_examples_and_is_documented(game, check):
    (legal,) = fights_of(check.legal, game)
    assert legal.findings == ()
    severity = Severity.DOUBT if check.code == "edited-post" else Severity.VIOLATION
    assert [(v[0], v[3]) for v in verdicts(check.illegal, game)] == [(check.code, severity)]
    assert f"`{check.code}`" in (ROOT / "docs" / "games" / f"{game}.md").read_text(encoding="utf-8")


def test_the_d100_sample():
    (fight,) = fights_of(sample(SAMPLES["d100"]), "d100")
    assert [(f.rule, f.actor, f.at.post) for f in fight.findings] == [
        ("wrong-outcome", "Honorine", 5),
        ("wrong-wound-location", "Lanterne", 11),
        ("illegal-riposte", "Honorine", 12),
    ]
    assert (fight.rolls_explained, fight.unread, fight.referee) == (2, (), "Lanterne")


def test_the_zanki_sample():
    (fight,) = fights_of(sample(SAMPLES["zanki"]), "zanki")
    assert [(f.rule, f.actor, f.at.post) for f in fight.findings] == [
        ("wrong-balance", "Orvald", 5),
        ("edited-post", "Orvald", 5),
        ("find-without-search", "Suzu", 6),
        ("wrong-formula", "Cendre", 7),
    ]
    assert [(f.hp, f.mana) for f in fight.fighters] == [(72, 60), (89, 80)]
    changes = [c for step in fight.steps for c in step.changes if c.resource == "hp"]
    assert [(c.fighter, c.before, c.after) for c in changes][:2] == [
        ("Suzu", 90, 72),
        ("Orvald", 110, 99),
    ]


def test_drafts_take_sheets_from_posts_and_from_signatures():
    d100 = drafted(sample(SAMPLES["d100"]), "d100")
    assert d100.referees == ("Lanterne",)
    assert {name: (c.stats, c.traits) for name, c in d100.characters.items()} == {
        "Honorine": ({"vitesse": 11}, ("blade",)),
        "Gratien": ({"vitesse": 8}, ("tough",)),
    }
    lines = sample(SAMPLES["zanki"]).splitlines()
    signatures_only = "\n".join(line for line in lines if " : Vit " not in line)
    suzu = drafted(signatures_only, "zanki").characters["Suzu"]
    assert (suzu.stats["vit"], suzu.armour, suzu.hp, suzu.mana) == (19, 2, 90, 60)


@pytest.mark.parametrize("game", SAMPLES)
def test_other_games_and_ordinary_threads_hold_no_fight(game):
    others = [p for p in (ROOT / "sample_logs").iterdir() if p.suffix in (".txt", ".html")]
    logs = [sample(path.name) for path in others if path.name != SAMPLES[game]]
    recipe = thread(
        (
            "Agathe",
            "Ma tarte :\n1) étaler la pâte\n2) couper 4 pommes\n3) cuire moins de 40 minutes",
        ),
        ("Blaise", "Je me lance ! Résultat : 2 brûlures et un hématome."),
    )
    assert [fight for log in (*logs, recipe) for fight in fights_of(log, game)] == []


def test_a_later_page_of_a_zanki_thread_accuses_only_on_what_it_shows():
    log = thread(
        ("Arbitre", "Tour 5. Initiative : Iwa, qui déclare."),
        ("Iwa", "Action 1 : trouve Ren\nAction 2 : Gel, paralysie totale (20 mana)"),
        ("Ren", "Action 1 : ADI\nAction 2 : parade"),
    )
    (fight,) = fights_of(log, "zanki")
    assert [f.severity for f in fight.findings] == [Severity.DOUBT]
    assert "begins after" in fight.unchecked[0].render("en")


def test_two_zanki_fights_in_one_thread_are_told_apart():
    bout = (
        ("Arbitre", "Terrain plat. Iwa : 50 PV. Ren : 50 PV. Initiative : Iwa."),
        ("Iwa", "Action 1 : coup de poing"),
        ("Ren", "Action 1 : parade"),
        ("Arbitre", "Ren perd 50 PV. Ren : 0 PV."),
    )
    fights = fights_of(thread(*bout, *bout), "zanki")
    assert [(fight.winner, fight.findings) for fight in fights] == [("Iwa", ())] * 2


@pytest.mark.parametrize(
    ("answer", "is_riposte"),
    [
        ("*se redresse* jriposte direct", True),
        ("Elle lui rendit la pareille.", True),
        ("Elle tire pourtant sur Ren.", True),
        ("jpeux pas riposter dc jriposte pas", False),
        ("Elle riposterait volontiers.", False),
        ("— Je riposte, et tu vas voir !", False),
    ],
)
def test_shorthand_past_tenses_and_speech(answer, is_riposte):
    log = thread(("Ren", "Il attaque."), ("MJ", "degats pr iwa : 80, un organe"), ("Iwa", answer))
    assert [v[0] for v in verdicts(log, "d100")] == ["illegal-riposte"] * is_riposte


def test_a_table_gives_its_headings_to_its_cells():
    log = thread(
        (
            "Arbitre",
            "Terrain plat.\nNom | Vit | Adr\nIwa | 10 | 10\nRen | 12 | 9\nInitiative : Iwa.",
        ),
        ("Iwa", "Action 1 : parade"),
        ("Ren", "Action 1 : parade"),
    )
    assert [v[:2] for v in verdicts(log, "zanki")] == [("wrong-initiative", "Arbitre")]


@pytest.mark.parametrize("game", SAMPLES)
def test_the_fallen_have_no_move(game):
    moves = load_game(game).legal_moves
    assert moves(FighterState("Iwa"), bare_settings(game))
    assert moves(FighterState("Iwa", out=True), bare_settings(game)) == []


@pytest.mark.parametrize("game", SAMPLES)
@settings(derandomize=True, max_examples=60, deadline=None)
@given(data=st.data())
def test_a_garbled_thread_is_replayed_and_worded_in_both_languages(game, data):
    pieces = sample(SAMPLES[game]).split(" ")
    spoken = [rank for rank, piece in enumerate(pieces) if not set(piece) & set('<>"=')]
    noise = st.sampled_from(
        [*(pieces[rank] for rank in spoken), "0", "00", "/0", "(", "+", "?", "4,5"]
    )
    for rank, piece in data.draw(st.lists(st.tuples(st.sampled_from(spoken), noise), max_size=40)):
        pieces[rank] = piece
    for fight in fights_of(" ".join(pieces), game):
        texts = [step.reading for step in fight.steps] + [f.message for f in fight.findings]
        assert all(text.render("en") and text.render("fr") for text in texts)
        assert all(
            finding.settle for finding in fight.findings if finding.severity is Severity.DOUBT
        )
