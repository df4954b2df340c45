"""Words that the reader does not know may make a move legal, so they never let it accuse."""

import pytest
from games.d100.brawl import CAMPAIGN, doubts, found, log
from support import fights_of

ATTACK = "Odile attaque en premier. Seuil 50, dé 20. "
HURT = ATTACK + "Dégâts sur Basile : "
RIPOSTE = ("Basile", "Basile riposte d'un coup de poing.")
TRY = ("Odile", "HJ : je tente de crocheter la grille.")
OPENS = ("Odile", "La grille cède.")
OWN_DIE = ("Odile", "HJ : j'ai lancé mon dé, 12, donc réussi.")
SLOWER = "Basile attaque en premier. Seuil 40, dé 20."
DICE = " Seuil 40, dé 20."

MAY_BE_LEGAL = {
    "wrong-first-attacker": [
        ["Odile a les pieds pris dans le filet. " + SLOWER],
        ["Avec sa cheville foulée Odile ne vaut plus que 2.", SLOWER],
        [("Odile", "HJ : je lui laisse le premier coup, par panache."), SLOWER],
        ["Ici les armes à distance passent toujours avant le contact.", SLOWER],
    ],
    "wrong-level": [
        ["Dague d'Odile, bénie par le curé : +2 niveaux." + DICE],
        ["Odile tient sa dague de la mauvaise main, -1." + DICE],
        ["Basile a pris des cours de tir.", "Mousquet de Basile : +2 niveaux." + DICE],
    ],
    "wrong-wound": [
        [HURT + "64, égratignures. Le plastron divise tout par trois."],
        [HURT + "64. Sa cuirasse prend le plus gros. Égratignures."],
    ],
    "illegal-riposte": [
        [HURT + "85. Je divise par deux, il a son plastron.", RIPOSTE],
        [HURT + "60.", "Test de cran pour Basile : 12, ça tient.", RIPOSTE],
        [HURT + "78.", ("Basile", "HJ : un baroud, ça se négocie ?"), "Va.", RIPOSTE],
        [HURT + "78.", ("Basile", "Basile riposte par un gargouillis.")],
        [HURT + "78.", ("Basile", "HJ : je riposte... non je blague.")],
        [ATTACK + "Odile colle 78 de dégâts au pauvre homme.", ("Odile", "HJ : je riposte.")],
    ],
    "wrong-outcome": [
        [TRY, "Seuil 40, dé 73. La rouille fait le travail à ta place.", OPENS],
        [TRY, "Difficulté 40 à dépasser, dé 73.", OPENS],
        [TRY, "Seuil 40, dé 73, raté.", "Le concierge arrive et tend sa clef.", OPENS],
    ],
    "player-roll": [
        [TRY, "Seuil 40. Odile, je te fais confiance pour le tirage.", OWN_DIE],
        [TRY, "Seuil 40.", ("Odile", "HJ : comme convenu, j'ai lancé mon dé : 12, donc réussi.")],
    ],
    "wrong-wound-location": [
        [("Basile", "HJ : finalement plutôt le carafon."), HURT + "40, plaie ouverte à la tête."],
    ],
    "acts-while-out": [
        [HURT + "20. Basile est mort de rire.", RIPOSTE],
        [HURT + "20. Le cheval de Basile est mort.", RIPOSTE],
        [HURT + "99. Le prêtre accourt et fait un miracle.", ("Basile", "HJ : je frappe Odile.")],
    ],
}


@pytest.mark.parametrize(
    ("code", "posts"), [(code, posts) for code, own in MAY_BE_LEGAL.items() for posts in own]
)
def test_unknown_words_make_a_doubt(code, posts):
    assert [rule for rule, _ in doubts(*posts)] == [code]


def test_a_call_to_write_on_excuses_nothing():
    ruling = HURT + "78. Je vous laisse raconter, mes chers agneaux."
    assert found(ruling, RIPOSTE) == [("illegal-riposte", "Basile")]


def test_the_same_slip_twice_may_be_a_house_rule():
    again = "Seuil 50, dé 30. Dégâts sur Basile : 45, égratignures."
    assert found(HURT + "40, égratignures.") == [("wrong-wound", "Régie")]
    assert doubts(HURT + "40, égratignures.", again) == [("wrong-wound", "Régie")] * 2


@pytest.mark.parametrize(
    "ruling",
    ["1re attaque : Basile.", "Priorité | Basile\nSeuil | 40", "Basile d'abord.", "basile en 1er"],
)
def test_shorthand_gives_the_first_attack(ruling):
    assert found(ruling + "\nSeuil 40, dé 20.") == [("wrong-first-attacker", "Régie")]


@pytest.mark.parametrize(
    ("ruling", "blows"),
    [
        (HURT + "20.", [("Odile", "Basile", True)]),
        ("Odile attaque Basile en premier. Seuil 50, dé 20.", [("Odile", "Basile", True)]),
        ("Odile attaque Basile en premier. Seuil 50, dé 70.", [("Odile", "Basile", False)]),
        (
            "Odile attaque Basile en premier. Seuil 50, dé 70. Dégâts sur Odile : 8.",
            [("Odile", "Basile", False), ("Basile", "Odile", True)],
        ),
        ("Odile crochète la grille. Seuil 50, dé 70.", []),
    ],
)
def test_each_attack_is_recorded_once_with_its_outcome(ruling, blows):
    (fight,) = fights_of(log(ruling), "d100", CAMPAIGN)
    assert [(s.actor, s.target, s.blow.hit) for s in fight.steps if s.blow] == blows
