"""Who attacks first, and what the weapons are worth."""

import pytest
from games.d100.brawl import ROLLED, doubts, found, log
from support import fights_of


@pytest.mark.parametrize(
    "ruling",
    [
        "Basile attaque Odile en premier.",
        "Premier attaquant : Basile. Odile suit.",
        "Initiative à Basile.",
        "Plus vif qu'Odile, le charretier ouvre les hostilités.",
        "Basile frappe avant Odile.",
        "La première attaque revient à Basile.",
        "Basile est le plus rapide. Il frappe le premier.",
        "Basile, plus rapide, ouvre.",
        "Ordre d'attaque : Basile, puis Odile.",
    ],
)
def test_the_slower_is_not_given_the_first_attack(ruling):
    assert found(f"{ruling}\n{ROLLED}") == [("wrong-first-attacker", "Régie")]


@pytest.mark.parametrize(
    "ruling",
    [
        "Basile est plus lent, Odile attaque en premier.",
        "Basile a beau charger, c'est Odile qui frappe la première.",
        "Basile arrive le premier à la porte.",
        "Basile n'attaque pas en premier.",
        "Face à Basile, Odile a l'initiative.",
        "Basile encaisse le premier coup.",
        "Basile prend l'initiative de parlementer.",
        "Basile surgit par surprise et attaque en premier.",
    ],
)
def test_other_firsts_are_no_fault(ruling):
    assert found(f"{ruling}\n{ROLLED}") == []


def test_the_wounded_attack_first_in_a_riposte_and_an_unknown_speed_is_said_unchecked():
    assert found("Dégâts sur Basile : 20.", f"Basile attaque en premier. {ROLLED}") == []
    (fight,) = fights_of(log(f"Basile attaque en premier. {ROLLED}"), "d100")
    assert not fight.findings
    assert "Vitesse" in fight.unchecked[0].render("en")


@pytest.mark.parametrize(
    ("ruling", "legal"),
    [
        ("Dague d'Odile : +1. Mousquet de Basile : -1.", True),
        ("+1 pour la dague d'Odile et -1 pour le mousquet de Basile.", True),
        ("Basile sait tirer au mousquet : +2 niveaux, soit un niveau d'avance sur la dague.", True),
        ("Odile gagne un niveau avec sa dague, et un niveau pour sa description.", True),
        ("Odile, avec sa dague et sa belle description : +2 niveaux.", True),
        ("Le mousquet de Basile : -1 niveau au lieu de +2.", True),
        ("Un mousquet donne +2 à qui sait s'en servir, mais Basile perd un niveau.", True),
        ("Sa dague baisse la difficulté d'un niveau.", True),
        ("Dague d'Odile : +2 niveaux.", False),
        ("Odile (dague, +2) contre Basile (mousquet, -1).", False),
        ("Le mousquet vaut deux niveaux à Basile.", False),
        ("Basile ne sait pas se servir du mousquet : malus de 2 niveaux.", False),
        ("Odile perd un niveau à cause de sa dague.", False),
        ("Odile a une dague. Elle gagne donc trois niveaux.", False),
    ],
)
def test_weapon_levels(ruling, legal):
    assert found(f"{ruling}\n{ROLLED}") == ([] if legal else [("wrong-level", "Régie")])


def test_no_bonus_for_a_blade_is_a_doubt():
    assert doubts(f"Aucun bonus pour la dague d'Odile. {ROLLED}") == [("wrong-level", "Régie")]
