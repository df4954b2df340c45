"""Rulings laid out as forms, and lines that only look like play."""

import pytest
from games.d100.brawl import ROLLED, doubts, found

HURT = "Odile attaque Basile en premier. " + ROLLED + "Dégâts sur Basile : "
PICKS = ("Odile", "HJ : je tente de crocheter la serrure.")
OPENS = ("Odile", "La serrure cède.")


@pytest.mark.parametrize(
    "ruling",
    [
        "Crochetage (40) : 73",
        "Jet de crochetage (40 %) = 73",
        "1° Seuil : 40.\n2° Jet : 73.",
        "Seuil ........ 40\nTirage ....... 073",
        "Seuil 40 ==> jet 73",
    ],
)
def test_a_form_gives_the_target_and_the_roll(ruling):
    assert found(PICKS, ruling, OPENS) == [("wrong-outcome", "Odile")]
    assert found(PICKS, ruling.replace("73", "23"), OPENS) == []


@pytest.mark.parametrize(
    "ruling", ["1ER | Basile", "Initiative ...... Basile", "1° Priorité : M. Basile."]
)
def test_a_form_gives_the_first_attack(ruling):
    assert found(ruling + "\nSeuil 40, dé 20.") == [("wrong-first-attacker", "Régie")]


def test_a_story_may_be_written_behind_chevrons():
    story = ("Odile", "> La serrure cède.")
    assert found(PICKS, "Seuil 40, dé 73.", story) == [("wrong-outcome", "Odile")]


def test_an_amount_after_the_fight_may_be_a_reward():
    assert doubts(HURT + "20.", "Odile dague +3") == [("wrong-level", "Régie")]
    assert found(HURT + "20.", "Odile dague +3\nSeuil 50, dé 30.") == [("wrong-level", "Régie")]


@pytest.mark.parametrize(
    "striker",
    ["Le rire", "Un sourire", "Un rictus", "Une vilaine grimace", "La surprise", "Sa joie"],
)
def test_a_figure_of_speech_is_no_wound(striker):
    assert found(HURT + "40.", ("Odile", f"{striker} fend le visage de Basile.")) == []


@pytest.mark.parametrize("striker", ["La dague", "Elle", "Sa lame"])
def test_a_weapon_leaves_a_wound(striker):
    story = ("Odile", f"{striker} fend le visage de Basile.")
    assert found(HURT + "40.", story) == [("wrong-wound-location", "Odile")]


def test_to_counter_may_be_to_riposte():
    assert doubts(HURT + "78.", ("Basile", "HJ : je contre.")) == [("illegal-riposte", "Basile")]
    assert doubts(HURT + "78.", ("Basile", "HJ : je ne contre pas.")) == []


def test_a_place_may_be_preferred_to_another():
    choice = ("Basile", "HJ : si je suis blessé c'est au poignet pas le visage.")
    story = ("Odile", "La dague entaille la cuisse de Basile.")
    assert found(choice, HURT + "40.", story) == [("wrong-wound-location", "Odile")]


def test_a_story_may_tell_of_a_missing_skill():
    story = ("Firmin", "Il lève le mousquet. Il ne sait pas s'en servir.")
    ruling = "Le mousquet de Firmin : +2 niveaux. Seuil 50, dé 20."
    assert doubts(story, ruling) == [("wrong-level", "Régie")]


def test_a_wound_that_was_narrowly_missed_is_not_named():
    assert doubts(HURT + "70. Un point de plus, et un organe était atteint.") == []


@pytest.mark.parametrize(
    "story",
    [
        "Elle transperce la nuque de Basile du regard.",
        "Elle plante ses yeux dans le dos de Basile.",
    ],
)
def test_a_look_is_no_wound(story):
    assert found(HURT + "40.", ("Odile", story)) == []
