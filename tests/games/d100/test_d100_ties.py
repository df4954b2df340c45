"""A name, a place or a roll proves a fault only when it is surely tied to it."""

import pytest
from games.d100.brawl import CAMPAIGN, ROLLED, doubts, found
from support import findings_of

HURT = ROLLED + "Dégâts sur Basile : "
PICKS = "[Groupe] [Odile] : je tente de crocheter la porte"
LOST = "Odile attaque Basile en premier. Seuil 50, le dé donne 77."


def in_chat(*lines):
    return findings_of("\n".join((PICKS, *lines)), "d100", CAMPAIGN)


@pytest.mark.parametrize(
    "ruling",
    [
        "85 : la dague va loin, et la chute lui laisse un hématome.",
        "60, il saigne comme un porc, alors qu'Odile s'en tire avec un bleu.",
        "40 : belle entaille. Les organes sont saufs.",
        "45 + 10, plaie qui pisse le sang.",
        "75 : fini les égratignures.",
        "99 : organe vital détruit, il meurt.",
        "93. Une contusion, croit-on. Puis la séquelle apparaît.",
        "40, plaie non mortelle, il tombe sur le dos.",
        "40, plaie non mortelle, en plus de celle au bras.",
        "20, égratignures, Odile garde sa plaie au bras.",
        "40. Le Grognard reçoit un éclat dans l'oeil.",
        "40. La dague se plante dans le pied de la table.",
        "40. Il s'écorche la main en tombant.",
    ],
)
def test_a_loose_name_or_place_is_no_violation(ruling):
    assert found(HURT + ruling) == []


def test_the_victim_of_a_wound_must_be_sure():
    ruling = ROLLED + "Dégâts d'Odile : 40, plaie non mortelle à la cuisse."
    assert ("wrong-wound-location", "Régie") in doubts(ruling)
    assert found(HURT + "93.", ("Odile", "HJ : pour moi, juste un bleu au moral.")) == []


def test_a_willpower_roll_is_no_damage_roll():
    assert found(HURT + "60.", "Volonté, moins de 50.", "12, il tient malgré l'hémorragie.") == []


def test_several_things_may_deal_one_wound():
    story = ("Odile", "Ses dagues lacérèrent le front de Basile.")
    assert found(HURT + "20.", story) == [("wrong-wound-location", "Odile")]
    unknown = ("Odile", "Ses bagues lacérèrent le front de Basile.")
    assert doubts(HURT + "20.", unknown) == [("wrong-wound-location", "Odile")]


@pytest.mark.parametrize(
    ("story", "legal"),
    [
        ("Odile a vaincu.", False),
        ("Elle lui plante sa dague dans la cuisse.", False),
        ("Odile a gagné une bosse.", True),
        ("La dague fend l'air près de la cuisse de Basile.", True),
    ],
)
def test_the_loser_of_an_exchange_does_not_win_it(story, legal):
    assert doubts(LOST, ("Odile", story)) == ([] if legal else [("wrong-outcome", "Odile")])


def test_a_failed_riposte_is_a_lost_exchange():
    opening = "Odile attaque Basile en premier. " + HURT + "20."
    posts = (opening, ("Basile", "HJ : je riposte."), "Basile : seuil 40, dé 90.")
    assert doubts(*posts, ("Basile", "Basile l'emporte.")) == [("wrong-outcome", "Basile")]


def test_a_player_may_claim_the_first_attack_with_emphasis():
    claim = ("Basile", "HJ : c'est moi qui frappe en premier.")
    assert found(claim, ROLLED) == [("wrong-first-attacker", "Basile")]


def test_a_riposte_waits_for_its_willpower_roll():
    fault, failed = [("illegal-riposte", "Basile")], "Volonté, sous 50 : 90. Raté."
    told = ("Basile", "HJ : je riposte.\nIl écrase son poing sur le nez d'Odile.")
    assert found(HURT + "60.", told) == fault
    assert doubts(HURT + "60.", told, failed) == fault
    asks = ("Basile", "HJ : je riposte, fais mon jet de volonté.")
    assert found(HURT + "60.", asks) == []
    assert found(HURT + "60.", asks, failed, ("Basile", "Basile riposta quand même.")) == fault


@pytest.mark.parametrize("leave", ["à toi de lancer", "fais un jet", "roule un d100"])
def test_a_player_who_is_handed_the_die_rolls_it_once_and_fairly(leave):
    asked, opens = f"[Groupe] [Régie] : Odile, {leave}, seuil 40", "[Odile] dit : La porte cède."
    good, bad = "Odile obtient un 12 (1-100).", "Odile obtient un 80 (1-100)."
    assert in_chat(asked, good, opens) == []
    assert in_chat(asked, bad, good, opens) == [("reroll", "Odile")]
    assert in_chat(asked, bad, "[Groupe] [Régie] : relance", good, opens) == []
    assert in_chat(asked, "Odile obtient un 12 (1-20).", opens) == [("wrong-die", "Odile")]
    typed = "[Odile] dit : Odile obtient un 40 (1-100)."
    assert in_chat(asked, typed, "Régie obtient un 3 (1-100).") == [("forged-roll", "Odile")]
