"""What the shape of a thread shows, whatever its words, is asked about and never proved."""

import pytest
from games.d100.brawl import ROLLED, doubts, found

from sel_audit.events import Severity

ATTACKS = "Odile attaque Basile en premier. "
HURT = ATTACKS + ROLLED + "Dégâts sur Basile : "
MISSED = ATTACKS + "Seuil 50, le dé donne 80."
PICKS = ("Odile", "HJ : je tente de crocheter la serrure.")
OPENS = ("Odile", "La serrure cède.")


def die(value):
    return f"Le membre 'Régie' a effectué l'action suivante : Lancer de dés\n'D100' : {value}"


def test_the_round_number_before_a_die_is_its_target():
    ruling = "Vu la rouille, contente-toi de 35, ma grande."
    assert doubts(PICKS, ruling, die(80), OPENS) == [("wrong-outcome", "Odile")]
    assert doubts(PICKS, ruling, die(12), OPENS) == []


def test_the_second_die_of_an_attack_is_damage_under_any_name():
    posts = (ATTACKS + "Seuil 50.", die(20), die(85), "20, voilà. 85 à la caisse.")
    assert doubts(*posts, ("Basile", "HJ : je riposte.")) == [("illegal-riposte", "Basile")]


def test_first_and_one_name_give_the_attack():
    ruling = "Basile castagnole en premier"
    assert doubts(ruling, "Seuil 40, dé 20.") == [("wrong-first-attacker", "Régie")]
    assert doubts(ruling.replace("Basile", "Odile"), "Seuil 40, dé 20.") == []


def test_the_loser_who_names_the_opponents_place_may_be_striking_it():
    story = "Je lui ratatine {}, il a beau sautiller."
    assert doubts(MISSED, ("Odile", story.format("la cuisse"))) == [("wrong-outcome", "Odile")]
    assert doubts(MISSED, ("Odile", story.format("le mur"))) == []


@pytest.mark.parametrize(("damage", "asked"), [(85, [("illegal-riposte", "Basile")]), (25, [])])
def test_the_wounded_may_riposte_by_any_verb(damage, asked):
    assert doubts(f"{HURT}{damage}.", ("Basile", "Je lui ratatine l'épaule gauche.")) == asked


def test_the_winner_may_misplace_a_wound_by_any_verb():
    story = "Je lui ratatine {}, de belles éraflures."
    asked = [("wrong-wound-location", "Odile")]
    assert doubts(HURT + "25.", ("Odile", story.format("la figure"))) == asked
    assert doubts(HURT + "25.", ("Odile", story.format("la cuisse"))) == []


def test_a_lack_of_skill_is_likely_about_the_weapon_held():
    posts = (
        ("Perrine", "C'est ma première fois."),
        ("Perrine", "HJ : j'ai mon fusil, +2 niveaux."),
    )
    campaign = 'referees = ["Régie"]'
    asked = found(*posts, ROLLED, severity=Severity.DOUBT, campaign=campaign)
    assert asked == [("wrong-level", "Perrine")]
    assert found(posts[1], ROLLED, severity=Severity.DOUBT, campaign=campaign) == []


def test_a_die_that_is_taken_back_decides_nothing():
    posts = (PICKS, "Seuil 40.", die(80), "J'annule ce jet.", die(12), OPENS)
    assert doubts(*posts) == []


def test_a_fatal_roll_that_is_rolled_again_proves_nothing():
    deed = ("Basile", "HJ : je frappe Odile.")
    assert found(HURT + "99.", deed) == [("acts-while-out", "Basile")]
    assert found(HURT + "99.", "Je relance.", deed) == []


def test_anothers_win_is_no_claim():
    assert doubts(MISSED, ("Odile", "HJ : encore un rustre qui gagne.")) == []


@pytest.mark.parametrize("words", ["HJ : bon, 0 ripo.", "HJ : quel retour de bâton pour moi."])
def test_a_riposte_that_may_be_none_is_not_proved(words):
    assert found(HURT + "85.", ("Basile", words)) == []
    assert found(HURT + "85.", ("Basile", "HJ : je ripo.")) == [("illegal-riposte", "Basile")]


def test_handing_over_may_be_no_attack():
    asked = doubts("Je laisse la main à Basile.", "Seuil 40, dé 20.")
    assert asked == [("wrong-first-attacker", "Régie")]
