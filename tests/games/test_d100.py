"""The d100 game: each code's legal, illegal and ambiguous cases, in the ways that forums type."""

import pytest
from support import fights_of, findings_of

from sel_audit.events import Severity
from sel_audit.replay.forum.examples import thread

CAMPAIGN = """
referees = ["Régie"]
[characters.Odile]
weapons = ["dague"]
traits = ["blade"]
stats = { vitesse = 7 }
[characters.Basile]
aliases = ["le charretier"]
weapons = ["mousquet"]
traits = ["tough"]
stats = { vitesse = 3 }
[characters.Grognard]
player = "Régie"
stats = { vitesse = 5 }
"""
OPENING = (
    ("Odile", "HJ : je sors ma dague. En cas de blessure, l'épaule gauche."),
    ("Basile", "HJ : je me défends. Si je suis touché, ce sera à la cuisse."),
)
ROLLED = "Seuil 50, le dé donne 20. "


def log(*posts):
    """A bare string is the game master's post."""
    return thread(*OPENING, *(("Régie", p) if isinstance(p, str) else p for p in posts))


def found(*posts, severity=Severity.VIOLATION, campaign=CAMPAIGN):
    assert fights_of(log(*posts), "d100", campaign)
    return findings_of(log(*posts), "d100", campaign, severity)


def doubts(*posts):
    assert found(*posts) == []
    return found(*posts, severity=Severity.DOUBT)


def notes(*posts):
    assert found(*posts) == []
    return found(*posts, severity=Severity.NOTE)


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
        ("Elle lui ouvre la joue jusqu'à l'os.", False),
        ("La pointe trace une longue estafilade sur le bras de Basile.", False),
        ("C'est l'épaule de Basile qui prend le coup.", False),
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


ATTEMPT = ("Odile", "HJ : je tente d'escalader le mur.")


@pytest.mark.parametrize(
    ("roll", "story", "severity"),
    [
        (39, "Elle atteint le sommet sans peine.", None),
        (41, "Elle atteint le sommet sans peine.", Severity.VIOLATION),
        (40, "Elle atteint le sommet sans peine.", Severity.DOUBT),
        (77, "Elle se hissa sur le faîte et sauta dans le jardin.", Severity.VIOLATION),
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
    story = ("Odile", "Elle atteint le sommet.")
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


@pytest.mark.parametrize(
    ("story", "severity"),
    [
        ("Basile se releva et prit la fuite.", Severity.VIOLATION),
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
