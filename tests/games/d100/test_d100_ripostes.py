"""What the wounded may still do: ripostes, and nothing once they are out."""

import pytest
from games.d100.brawl import CAMPAIGN, doubts, found, log, notes
from support import fights_of

from sel_audit.events import Severity


@pytest.mark.parametrize(
    ("roll", "legal"), [(1, True), (31, True), (50, True), (51, False), (71, False), (97, False)]
)
def test_an_ordinary_character_ripostes_up_to_50(roll, legal):
    posts = (f"Dégâts sur Odile : {roll}.", ("Odile", "HJ : je riposte."))
    assert found(*posts) == ([] if legal else [("illegal-riposte", "Odile")])


@pytest.mark.parametrize(
    ("roll", "will", "legal"),
    [
        (51, "Jet de volonté, sous 60 : 12.", True),
        (70, "Sa volonté tient bon, je garde le dé secret.", True),
        (70, "Jet de volonté, sous 60 : 88. Raté.", False),
        (70, "Il faudra un jet de volonté pour riposter.", False),
        (70, "", False),
        (71, "", False),
    ],
)
def test_the_tough_riposte_up_to_70_with_willpower(roll, will, legal):
    posts = (f"Dégâts sur Basile : {roll}. {will}", ("Basile", "Basile riposta aussitôt."))
    assert found(*posts) == ([] if legal else [("illegal-riposte", "Basile")])


@pytest.mark.parametrize(
    "answer",
    [
        "Elle voudrait riposter.",
        "Elle ne riposte pas.",
        "Trop faible pour riposter, elle s'assoit.",
        "Elle tente de riposter, mais son bras retombe.",
        "« Je riposte quand je veux ! »",
        "HJ : je peux riposter ?",
        "HJ : pas de riposte pour moi, donc.",
        "HJ : adieu ma riposte.",
        "Basile riposte et la jette à terre.",
        "Toute riposte est impossible.",
        "Elle songe à une riposte, puis y renonce.",
    ],
)
def test_talk_of_a_riposte_is_none(answer):
    assert found("Dégâts sur Odile : 80.", ("Odile", answer)) == []


def test_a_riposte_may_be_asked_before_its_willpower_roll_refused_or_allowed():
    asks = ("Basile", "HJ : je riposte.")
    assert found("Dégâts sur Basile : 60.", asks, "Volonté, sous 50 : 90. Raté.") == []
    assert found("Dégâts sur Basile : 60.", asks) == []
    noted = [("illegal-riposte", "Basile")]
    assert notes("Dégâts sur Basile : 80.", asks, "HJ : non, pas de riposte à 80.") == noted
    assert notes("Dégâts sur Basile : 80. Je t'autorise une riposte.", asks) == noted
    assert doubts("Dégâts sur Basile : 60.", asks, "Seuil 40, le dé donne 12.") == noted


def test_a_creature_answers_for_its_own_riposte():
    posts = ("Dégâts sur le Grognard : 85. Le Grognard riposte aussitôt.",)
    assert found(*posts) == [("illegal-riposte", "Grognard")]


@pytest.mark.parametrize(
    ("story", "severity"),
    [
        ("Basile se releva et prit la fuite.", Severity.DOUBT),
        ("HJ : je tire sur Odile.", Severity.VIOLATION),
        ("Basile se redresse une dernière fois, puis s'effondre.", None),
        ("Basile ne se relève pas.", None),
        ("HJ : belle mort, je prépare un autre personnage.", None),
        ("Il frappe dans le vide.", Severity.DOUBT),
    ],
)
def test_the_dead_do_not_act(story, severity):
    (fight,) = fights_of(log("Dégâts sur Basile : 99.", ("Basile", story)), "d100", CAMPAIGN)
    assert [f.severity for f in fight.findings] == ([severity] if severity else [])


def test_the_revived_act_again():
    posts = ("Dégâts sur Basile : 80. Basile est assommé.", "Un seau d'eau ranime Basile.")
    assert found(*posts, ("Basile", "Basile se relève.")) == []
