"""The order of posts, the initiative, and who may referee."""

import pytest
from games.zanki.bout import (
    DIVE,
    IWA,
    REN,
    acts,
    campaign,
    verdicts,
)
from support import fights_of

from sel_audit.events import Severity
from sel_audit.replay.forum.examples import thread


def test_the_order_changes_every_turn():
    assert verdicts(IWA, REN, REN, IWA, IWA, REN) == []
    assert verdicts(REN, IWA) == ["out-of-turn Ren"]
    assert verdicts(IWA, REN, "Tour 2.", IWA, REN) == ["out-of-turn Iwa"]
    assert verdicts(IWA, acts("Iwa", "esquive"), REN) == ["out-of-turn Iwa"]
    assert verdicts(IWA, acts("Iwa", "esquive", after="HRP : oups, je corrige."), REN) == []
    assert verdicts(*[IWA, REN] * 3) == ["?out-of-turn Iwa"]


@pytest.mark.parametrize(
    "call",
    [
        "Tour 2 : Iwa déclare.",
        "Tour 2, à toi Iwa.",
        "Tour 2. Ordre : Iwa > Ren",
        "Tour 2. Ren étant absent, Iwa peut poster avant lui.",
        "Tour 2. C'est à Iwa de commencer.",
        "Tour 2. On garde le même ordre.",
        "Tour 2. Ren déclarera en second.",
    ],
)
def test_the_referee_may_set_another_order(call):
    assert "out-of-turn Iwa" not in verdicts(IWA, REN, call, IWA, REN)


@pytest.mark.parametrize(
    ("call", "legal"),
    [
        ("Initiative : Iwa (20 contre 15).", True),
        ("Iwa a l'initiative sur Ren.", True),
        ("Ren perd l'initiative.", True),
        ("Initiative : Ren 15, Iwa 20.", True),
        ("Ren n'a pas l'initiative.", True),
        ("Initiative : Ren.", False),
        ("Ren, plus vif, prend l'initiative.", False),
        ("Initiative :\n- Ren\n- Iwa", False),
        ("Init → Ren (15) puis Iwa (20)", False),
    ],
)
def test_initiative_goes_to_the_faster(call, legal):
    expected = [] if legal else ["wrong-initiative Sensei"]
    assert verdicts(IWA, REN, opening=f"{call}\nIwa déclare.") == expected


def test_water_and_secrets_bear_on_initiative():
    call = "Tour 2, initiative à Ren."
    assert verdicts(acts("Iwa", DIVE), REN, call, terrain="eau") == []
    wrong = verdicts(acts("Iwa", DIVE), REN, "Tour 2, initiative à Iwa.", terrain="eau")
    assert wrong == ["wrong-initiative Sensei"]
    assert verdicts(IWA, acts("Ren", "AD"), call) == ["?wrong-initiative Sensei"]


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("Entraînement", []),
        ("Combat amical, sans enjeu", []),
        ("Tournoi", [Severity.VIOLATION]),
        ("Mission", [Severity.VIOLATION]),
        ("Combat amical, avec un enjeu de 100 gils", [Severity.DOUBT]),
    ],
)
def test_a_fighter_referees_only_without_stakes(kind, expected):
    log = thread(("Iwa", f"{kind}. J'arbitre. Terrain plat. Initiative : Iwa."), IWA, REN)
    (only,) = fights_of(log, "zanki", campaign().replace("Sensei", "Iwa"))
    assert [finding.severity for finding in only.findings] == expected
