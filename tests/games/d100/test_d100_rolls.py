"""Who rolls, and how the result is told."""

import pytest
from games.d100.brawl import CAMPAIGN, ROLLED, doubts, found, log
from support import fights_of

from sel_audit.events import Severity

ATTEMPT = ("Odile", "HJ : je tente d'escalader le mur.")


@pytest.mark.parametrize(
    ("roll", "story", "severity"),
    [
        (39, "Elle atteint le sommet sans peine.", None),
        (41, "Elle atteint le sommet sans peine.", Severity.DOUBT),
        (41, "Elle réussit à escalader le mur.", Severity.VIOLATION),
        (40, "Elle réussit à escalader le mur.", Severity.DOUBT),
        (77, "Elle se hissa sur le faîte et sauta dans le jardin.", Severity.DOUBT),
        (77, "HJ : 77, c'est réussi, je suis en haut.", Severity.VIOLATION),
        (77, "Elle ne parvient pas à trouver de prise.", None),
        (77, "Elle atteint la corniche, puis dérape et retombe.", None),
        (77, "Elle ne réussit qu'à s'arracher un ongle.", None),
        (77, "Une pierre cède sous son pied et elle se retrouve par terre.", None),
        (77, "Une fenêtre s'ouvre : on l'a entendue.", None),
    ],
)
def test_success_is_under_the_target(roll, story, severity):
    (fight,) = fights_of(log(ATTEMPT, f"Odile : seuil 40, dé {roll}.", ("Odile", story)), "d100")
    assert [f.severity for f in fight.findings] == ([severity] if severity else [])


def test_the_game_master_may_bend_a_roll_and_a_campaign_may_name_the_targets():
    story = ("Odile", "Elle réussit à escalader le mur.")
    assert found(ATTEMPT, "Seuil 40, dé 77, mais ça passe.", story) == []
    tables = CAMPAIGN + '[tables.targets]\n"très difficile" = 20\ndifficile = 35\n'
    ruling = "Action très difficile, le dé donne 30."
    assert found(ATTEMPT, ruling, story, campaign=tables) == [("wrong-outcome", "Odile")]


@pytest.mark.parametrize(
    ("post", "legal"),
    [
        ("HJ : j'ai jeté un d100 de mon côté, 9, ça passe.", False),
        ("Elle franchit le mur.\n(Mon jet : 9 sous 40, réussite.)", False),
        ("HJ : j'ai lancé un dé pour rire, 9, quel dommage.", True),
        ("HJ : je peux lancer le dé moi-même ? Il me faut 40.", True),
        ("Elle lance les dés sur le comptoir : 11, elle gagne la tournée.", True),
        ("HJ : mon jet de la semaine dernière, 9, me manque.", True),
    ],
)
def test_only_the_game_master_rolls(post, legal):
    posts = ("Pour le mur, seuil 40, je lancerai le dé.", ROLLED, ("Odile", post))
    assert found(*posts) == ([] if legal else [("player-roll", "Odile")])


def test_an_own_roll_that_is_only_offered_is_a_doubt_and_one_asked_for_is_nothing():
    offer = ("Odile", "HJ : j'ai lancé mon dé, 9. Tu le prends ?")
    assert doubts(ROLLED, offer) == [("player-roll", "Odile")]
    own = ("Odile", "HJ : j'ai lancé mon dé, 9, c'est réussi.")
    assert found(ROLLED, "Odile, lance toi-même ton dé.", own) == []


def test_in_chat_the_true_dice_are_explained_with_their_arithmetic():
    chat = """
        [Groupe] [Odile] : je l'attaque, si je suis blessée c'est à la main
        [Groupe] [Régie] : Odile attaque Basile en premier, il faut moins de 60
        Régie obtient un 72 (1-100).
        [Groupe] [Régie] : raté, dégâts pour Odile
        Régie obtient un 83 (1-100).
        [Groupe] [Odile] : je riposte
    """
    (fight,) = fights_of(chat, "d100", CAMPAIGN)
    readings = [use.reading.render("en") for use in fight.roll_uses.values()]
    assert readings == ["roll 72 >= 60: failure", "damage 83: organ hit"]
    assert [(f.rule, f.actor) for f in fight.findings] == [("illegal-riposte", "Odile")]
    assert fight.winner == "Basile"


@pytest.mark.parametrize("leave", [", lance ton dé", ""])
def test_a_wrong_die_is_reported_at_the_die_with_the_line_that_plays_it(leave):
    chat = f"""
        [Groupe] [Régie] : Odile, seuil 40{leave}
        Odile obtient un 13 (1-20).
        [Groupe] [Odile] : mon dé donne 13, réussi
    """
    (fight,) = fights_of(chat, "d100", CAMPAIGN)
    (finding,) = (f for f in fight.findings if f.rule == "wrong-die")
    assert finding.at.roll.value == 13
    assert [line.text for line in finding.evidence] == ["mon dé donne 13, réussi"]


@pytest.mark.parametrize(("story", "asked"), [("\nElle franchit le mur.", True), ("", False)])
def test_a_dice_post_that_goes_on_with_a_story_may_be_typed(story, asked):
    die = "Le membre 'Odile' a effectué l'action suivante : Lancer de dés\n'D100' : 4"
    posts = ("Odile, seuil 40, lance ton dé.", ("Odile", die + story))
    assert doubts(*posts) == [("forged-roll", "Odile")] * asked
