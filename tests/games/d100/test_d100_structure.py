"""What grammar and layout show, in words and forms that no list holds."""

import pytest
from games.d100.brawl import CAMPAIGN, ROLLED, doubts, found, log, notes
from support import fights_of, findings_of

from sel_audit.events import Severity
from sel_audit.replay.examples import thread

HURT = "Odile attaque Basile en premier. " + ROLLED + "Dégâts sur Basile : "
RIPOSTE = ("Basile", "Basile riposte d'un coup de poing.")
FIRST, LEVEL = [("wrong-first-attacker", "Régie")], [("wrong-level", "Régie")]


def speeds(opening):
    posts = ("Régie", opening), ("Odile", "HJ : présente."), ("Régie", ROLLED)
    (fight,) = fights_of(thread(*posts), "d100")
    sheets = fight.transcript.of_kind("sheet")
    return {act.actor: act.number("speed") for act in sheets if act.number("speed")}


@pytest.mark.parametrize(
    "opening",
    [
        "Odile a 7 en vitesse et Trognon en a 12.",
        "Vitesses :\n- Odile 7\n- Trognon 12\nVoici venir Trognon.",
        "[Vitesse — Odile 7 ; Trognon 12]",
        "Odile V7, PNJ Trognon V12.",
        "Un certain Trognon, dont la vitesse est de 12, attend Odile (vitesse 7).",
    ],
)
def test_a_vitesse_goes_to_the_name_before_it_even_a_strangers(opening):
    assert speeds(opening) == {"Odile": 7, "Trognon": 12}


def test_the_first_roll_and_its_wound_show_who_attacked():
    assert doubts(ROLLED + "Dégâts sur Odile : 20.") == FIRST
    assert doubts(ROLLED + "Dégâts sur Basile : 20.") == []
    assert doubts("Seuil 50, le dé donne 80. Dégâts sur Odile : 20.") == []


@pytest.mark.parametrize(
    "ruling",
    [
        "Basile, tu subis la première attaque.",
        "Basile perd l'initiative.",
        "Désolé Basile, elle tire la première.",
        "Basile est trop lent pour attaquer en premier.",
        "Du calme, Basile : un cran à Odile, et c'est elle qui commence.",
        "Basile (vitesse 3) vous attend, un mousquet à la main.",
    ],
)
def test_a_name_beside_the_first_attack_may_not_have_it(ruling):
    assert found(f"{ruling} {ROLLED}") == []


def test_each_pair_of_a_list_has_its_own_first_attack_and_wound():
    pairs = "1. Basile attaque Odile en premier\n2. Grognard attaque Perrine en premier\n"
    assert found(("Perrine", "HJ : vitesse 1."), pairs + ROLLED) == FIRST
    rows = "1. Odile contre Grognard : seuil 50, jet 20. Dégâts 84.\n2. Grognard riposte."
    assert found(rows) == [("illegal-riposte", "Grognard")]


def test_a_round_number_beside_a_roll_is_likely_its_target():
    posts = ROLLED, ("Odile", "HJ : je tente la serrure."), "Perche 30, dé 54."
    assert doubts(*posts, ("Odile", "La serrure cède.")) == [("wrong-outcome", "Odile")]


def test_an_amount_with_no_weapon_is_likely_for_the_one_held():
    story = "Odile dégaine sa dague.\nHJ : {} pour moi."
    assert doubts(("Odile", story.format("+2")), ROLLED) == [("wrong-level", "Odile")]
    assert doubts(("Odile", story.format("+1")), ROLLED) == []


@pytest.mark.parametrize(
    ("ruling", "is_proved"),
    [
        ("La dague d'Odile lui fait gagner deux niveaux, ce qui nous mène loin.", True),
        ("Odile gagne deux niveaux avec sa dague et son élan.", False),
        ("Odile a sa dague, Basile glisse : +2 niveaux.", False),
        ("Odile a deux niveaux en dague.", False),
    ],
)
def test_only_words_that_may_add_to_a_level_make_it_a_doubt(ruling, is_proved):
    assert (found if is_proved else doubts)(f"{ruling} {ROLLED}") == LEVEL


@pytest.mark.parametrize(
    ("story", "is_proved"),
    [
        ("La lame lui entaille la joue.", True),
        ("Elle lui casse la figure.", False),
        ("Elle lui chiffonne l'oreille.", False),
        ("Sa dague lui enfonce le chapeau sur la tête.", False),
    ],
)
def test_lui_shows_whose_body_it_is_and_a_weapon_proves_the_blow(story, is_proved):
    asked = (found if is_proved else doubts)(HURT + "40.", ("Odile", story))
    assert asked == [("wrong-wound-location", "Odile")]


@pytest.mark.parametrize(
    "ruling",
    [
        "Basile tient debout par pure hargne.",
        "Ce soir tout le monde rend les coups.",
        "Son tonique fait effet : on compte ça comme un petit bobo.",
    ],
)
def test_words_about_the_wounded_may_let_them_riposte(ruling):
    assert doubts(f"{HURT}80. {ruling}", RIPOSTE) == [("illegal-riposte", "Basile")]


def test_scenery_lets_nobody_riposte():
    ruling = HURT + "80. Un volet claque, des mouettes tournoient."
    assert found(ruling, RIPOSTE) == [("illegal-riposte", "Basile")]


def test_a_refusal_is_about_its_own_wound():
    later = "Seuil 40, dé 10. Dégâts sur Grognard : 86. Pas de riposte."
    assert found(HURT + "80.", RIPOSTE, later) == [("illegal-riposte", "Basile")]


@pytest.mark.parametrize("words", ["HJ : RIP ma cuisse.", "HJ : ma riposte, ce sera au tribunal."])
def test_a_word_that_may_be_no_riposte_is_asked_about(words):
    assert doubts(HURT + "80.", ("Basile", words)) == [("illegal-riposte", "Basile")]


def test_an_edit_that_names_nothing_clears_nothing():
    post = ("Basile", "Basile riposte.\nedit : orthographe")
    assert doubts(HURT + "80.", post) == [("illegal-riposte", "Basile")]


def test_a_slip_that_is_said_otherwise_is_never_proved():
    slip = HURT + "26, hématome."
    assert notes(slip, "26, égratignures.") == [("wrong-wound", "Régie")]
    assert doubts(slip + " Heu non, j'ai la berlue.") == [("wrong-wound", "Régie")]


def test_leave_to_roll_is_no_leave_to_roll_twice():
    chat = """
        [Groupe] [Régie] : Odile, je t'autorise à lancer ton dé toi-même, seuil 40
        Odile obtient un 83 (1-100).
        Odile obtient un 25 (1-100).
        [Groupe] [Odile] : mon dé donne 25, réussi
        [Groupe] [Régie] : je lance les dégâts sur Basile
    """
    assert findings_of(chat, "d100", CAMPAIGN) == [("reroll", "Odile")]


def test_a_campaign_extends_the_words_that_are_looked_for_beside_others():
    posts = (HURT + "80. Le grigri vibre.", RIPOSTE)
    campaign = CAMPAIGN + '[words]\nnear_easing = ["grigri"]\n'
    assert found(*posts) == [("illegal-riposte", "Basile")]
    assert findings_of(log(*posts), "d100", campaign, Severity.DOUBT) == found(*posts)


@pytest.mark.parametrize(
    "answer",
    [
        "Non. Basile gît dans la paille.",
        "Doucement, les grands blessés restent couchés.",
        ("Basile", "Oups, j'annule ma riposte, j'avais mal lu le tableau des blessures."),
    ],
)
def test_a_protest_or_a_take_back_inside_a_story_leaves_no_violation(answer):
    assert found(HURT + "80.", RIPOSTE, answer) == []


def test_an_empty_field_is_no_riposte_and_a_weapon_grants_nothing():
    assert doubts(HURT + "88.\nRiposte : néant.") == []
    ruling = "La dague accorde deux niveaux à Odile. Seuil 50, dé 20."
    assert found(ruling) + found(ruling, severity=Severity.DOUBT) == [("wrong-level", "Régie")]
