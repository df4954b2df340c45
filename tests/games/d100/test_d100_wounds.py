"""What a wound is called, and where it is put."""

import pytest
from games.d100.brawl import CAMPAIGN, ROLLED, doubts, found, log, notes
from support import fights_of

NAMES = {
    "hématome": (1, 10),
    "égratignures": (11, 30, 31),
    "plaie ouverte non mortelle": (31, 32, 49, 50),
    "plaie qui pisse le sang": (51, 70),
    "un organe est touché": (71, 90),
    "séquelle définitive": (91, 97),
    "blessure mortelle": (98, 100),
}


@pytest.mark.parametrize("roll", sorted({roll for rolls in NAMES.values() for roll in rolls}))
def test_each_roll_has_its_wounds_and_no_other(roll):
    accepted = [name for name in NAMES if not found(f"Dégâts sur Basile : {roll}, {name}.")]
    assert accepted == [name for name, rolls in NAMES.items() if roll in rolls]


@pytest.mark.parametrize(
    "ruling",
    [
        "Basile prend 64 aux dégâts : simples égratignures.",
        "Jet n°2 (dégâts) → 64 → hématome",
        "Dé de dégâts : soixante-quatre. Un organe est touché.",
        "Dégâts : 64/100\nBlessure : égratignures",
        "Pour la blessure, j'ai tiré un 64, ce qui donne une séquelle définitive à Basile.",
        "DEGATS BASILE = 64 (plaie non mortelle)",
        "2) Dégâts : 64, soit « blessure mortelle »",
    ],
)
def test_a_wrong_wound_is_found_in_any_layout(ruling):
    assert found(ROLLED + ruling) == [("wrong-wound", "Régie")]


@pytest.mark.parametrize(
    "ruling",
    [
        "Dégâts : 64 (51-70), plaie qui pisse le sang, mais aucun organe n'est touché.",
        "Dégâts : 70. À 71, c'était l'organe.",
        "Dégâts : 64. Ce ne sont pas des égratignures.",
        "Dégâts : 00, blessure mortelle.",
        "Dégâts : 80, grave mais pas mortelle.",
        "Dégâts : 93, une plaie qui pisse le sang et dont il ne se remettra jamais vraiment, "
        "séquelle comprise.",
        "Rappel du barème : 1 à 10 hématome, 11 à 31 égratignures, 98 à 100 mortelle.",
        "Si les dégâts avaient fait 95, c'était la séquelle. Dégâts : 12, égratignures.",
    ],
)
def test_wounds_that_are_only_spoken_of_are_no_fault(ruling):
    assert found(ROLLED + ruling) == []


def test_a_wound_put_right_is_a_note_and_a_graver_word_in_the_story_a_doubt():
    slip = "Dégâts sur Basile : 64, égratignures."
    assert notes(slip, "Je rectifie : 64, plaie qui pisse le sang.") == [("wrong-wound", "Régie")]
    story = ("Basile", "Il en gardera des séquelles.")
    assert doubts("Dégâts sur Basile : 20.", story) == [("wrong-wound", "Basile")]


@pytest.mark.parametrize(
    ("story", "legal"),
    [
        ("La dague entaille la cuisse de Basile.", True),
        ("Elle vise la gorge, mais la lame se plante dans la jambe.", True),
        ("D'un coup de pied, puis d'un revers de la main gauche, elle le renverse.", True),
        ("Elle essuie son front et ouvre la main.", True),
        ("Son coeur cogne dans sa poitrine.", True),
        ("Elle plonge la main dans sa poche.", True),
        ("Le souffle du mousquet lui brûle le visage, mais elle frappe.", True),
        ("La dague s'enfonça dans le ventre du charretier.", False),
        ("La pointe trace une longue estafilade sur le bras de Basile.", False),
    ],
)
def test_the_wound_goes_where_it_was_asked(story, legal):
    expected = [] if legal else [("wrong-wound-location", "Odile")]
    assert found("Dégâts sur Basile : 40.", ("Odile", story)) == expected


def test_the_other_side_is_wrong_a_neighbouring_place_a_doubt_and_a_waived_choice_nothing():
    misplaced = [("wrong-wound-location", "Régie")]
    assert found("Dégâts sur Odile : 20, égratignures à l'épaule droite.") == misplaced
    assert doubts("Dégâts sur Basile : 20, égratignures au genou.") == misplaced
    waiver = ("Basile", "HJ : finalement, blesse-moi où tu veux.")
    assert found(waiver, "Dégâts sur Basile : 20, égratignures au front.") == []


def test_a_story_that_does_not_name_the_victim_is_asked_about():
    story = ("Odile", "Elle lui ouvre la joue jusqu'à l'os.")
    assert doubts("Dégâts sur Basile : 40.", story) == [("wrong-wound-location", "Odile")]


@pytest.mark.parametrize(
    ("ruling", "zone", "faults"),
    [
        ("Basile reçoit le coup dans la cuisse pour 64 de dégâts.", "thigh", []),
        ("Basile est touché au ventre pour 64 de dégâts.", "belly", ["wrong-wound-location"]),
        ("Dégâts sur Basile : 64. La lame ouvre la cuisse en 2 endroits.", "thigh", []),
    ],
)
def test_a_figure_after_a_body_part_keeps_its_value(ruling, zone, faults):
    (fight,) = fights_of(log(ROLLED + ruling), "d100", CAMPAIGN)
    (damage,), (blow,) = fight.transcript.of_kind("damage"), fight.transcript.of_kind("blow")
    assert (damage.actor, damage.number("value"), blow.word("zone")) == ("Basile", 64, zone)
    assert [finding.rule for finding in fight.findings] == faults


@pytest.mark.parametrize(
    ("typed", "value"),
    [("septante-trois", 73), ("quatre-vingt-treize", 93), ("80.\n8, pardon", 8)],
)
def test_a_damage_roll_is_read_however_it_is_typed(typed, value):
    (fight,) = fights_of(log(f"Dégâts sur Basile : {typed}."), "d100", CAMPAIGN)
    assert [act.number("value") for act in fight.transcript.of_kind("damage", "roll")] == [value]


def test_a_hand_can_be_chosen_though_its_words_also_give_the_initiative():
    choice = ("Basile", "HJ : finalement, blessure à la main gauche.")
    ruling = ROLLED + "Dégâts sur Basile : 40, plaie ouverte {}."
    assert found(choice, ruling.format("à la main gauche")) == []
    assert found(choice, ruling.format("à la cuisse"))
