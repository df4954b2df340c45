"""Each code of Oltréé!: what is legal, what is proved, and what stays a doubt or a note."""

import pytest
from support import fights_of

from sel_audit.replay.examples import chat

CAMPAIGN = """
referees = ["Odile"]
[characters.Anseau]
side = "patrol"
hp = 16
armour = 2
armour_class = 13
shield = true
stats = { soldat = 2, guerrier = 1, voyageur = 3 }
[characters.Berthe]
side = "patrol"
hp = 12
armour = 0
armour_class = 11
shield = false
stats = { soldat = 1, archer = 2, guerrier = 0 }
[characters.Ogre]
side = "foe"
player = "Odile"
hp = 25
armour_class = 12
stats = { hit_dice = 3 }
"""
CALL = "Odile: Tour 1, initiative"
ROLLS = ("Anseau 7", "Berthe 5", "Odile 1")
OPEN = (CALL, *ROLLS, "Odile: Anseau 9, Berthe 6, ogre 4")
AGAIN = ("Odile: Tour 2, initiative", *OPEN[1:])
STRIKE = "Anseau: je frappe l'ogre"
MISS = (STRIKE, "Anseau 2 3", "Anseau: 7, raté")
SHOT = ("Berthe: je tire sur l'ogre", "Berthe 3 4", "Berthe: 8, raté")
SWING = ("Odile: L'ogre frappe Anseau", "Odile 1 2", "Odile: 6, raté")
ON_BERTHE = ("Odile: L'ogre frappe Berthe", *SWING[1:])
ROUND = (*OPEN, *MISS, *SHOT, *SWING)
HURT = (*OPEN, *MISS, *SHOT, SWING[0], "Odile 8 5", "Odile: 16, touché, 12 dégâts")
HIT = (*OPEN, STRIKE, "Anseau 5 7")
MARK = (*OPEN, "Anseau: je marque l'ogre et je frappe", *MISS[1:], *SHOT)
GRAB = ("Anseau: je saisis l'ogre, prouesse fixée à 4", "Anseau 7")
HELD = (*OPEN, *MISS, *SHOT, "Odile: L'ogre saisit Anseau", "Odile 7", "Odile: 14, il te tient")
DOWN = (*HURT, "Odile: Anseau est inconscient")


def verdicts(rows):
    (fight,) = fights_of(chat(*rows, die=8), "oltree", CAMPAIGN)
    return [(finding.severity.value, finding.rule, finding.actor) for finding in fight.findings]


LEGAL = {
    "a plain round": ROUND,
    "an exploding initiative die": (CALL, "Anseau 8 3", "Anseau: 13", *ROLLS[1:], *MISS),
    "an initiative that only repeats the die": (
        CALL,
        "Anseau 7",
        "Anseau: un 7 !",
        *ROLLS[1:],
        *MISS,
    ),
    "initiative rolled before the round is called": (*ROLLS, "Odile: Tour 1", *MISS, *SHOT),
    "a round opened by the dice alone": (*ROUND, *ROLLS, *MISS, *SHOT),
    "initiative kept by the referee": (*ROUND, "Odile: Tour 2, on garde le même ordre", *MISS),
    "a delay": (
        *OPEN,
        "Anseau: je retarde",
        *SHOT,
        *SWING,
        STRIKE,
        "Anseau 2 3",
        "Anseau: 9, raté",
    ),
    "a pass": (*OPEN, "Anseau: je passe", *SHOT),
    "a blow declared early and rolled in its turn": (*OPEN, SHOT[0], *MISS, *SHOT[1:]),
    "a threat that is never rolled": (*OPEN, "Berthe: je tire sur l'ogre", *MISS),
    "a question about two actions": (*OPEN, "Anseau: je peux dégainer et frapper ?", *MISS),
    "a step and a blow": (*OPEN, "Anseau: j'avance de deux pas et je frappe l'ogre", *MISS[1:]),
    "Défendre with its simple action": (*OPEN, "Anseau: je défends Berthe et j'attaque", *MISS[1:]),
    "a flask drawn and thrown": (
        *OPEN,
        "Anseau: je sors une fiole et je la lance sur l'ogre",
        *MISS[1:],
    ),
    "a saving throw": (*OPEN, *MISS, "Odile: Anseau, jet de sauvegarde", "Anseau 4 4", *SHOT),
    "a free attack": (
        *OPEN,
        *MISS,
        *SHOT,
        "Odile: L'ogre court vers le pont. Attaque gratuite !",
        *MISS,
    ),
    "aid for an ally who delayed": (*OPEN, "Anseau: je retarde", "Berthe: j'aide Anseau"),
    "Immobiliser after a hold": (*OPEN, *GRAB, "Anseau: 13, saisi", "Berthe: j'immobilise l'ogre"),
    "Sécuriser on the spot": (*OPEN, "Anseau: je sécurise Berthe (+2) et je frappe", *MISS[1:]),
    "a mark obeyed": (*MARK, *SWING),
    "a mark whose author has fallen": (*MARK, "Odile: Anseau est inconscient", *ON_BERTHE),
    "armour and shield together": (
        *HURT,
        "Anseau: je sacrifie mon bouclier et 1 point d'armure, rien ne passe, 16 PV",
    ),
    "armour thought of and kept": (*HURT, "Anseau: je pourrais sacrifier mon armure... non. 4 PV"),
    "a total equal to the armour class, as a hit": (
        *OPEN,
        STRIKE,
        "Anseau 5 5",
        "Anseau: 12, touché",
    ),
    "the same, as a miss": (*OPEN, STRIKE, "Anseau 5 5", "Odile: 12, raté"),
    "a bonus that the referee announced": (
        *OPEN,
        "Odile: +2 pour la hauteur",
        STRIKE,
        "Anseau 4 5",
        "Anseau: 13, touché",
    ),
    "an arrow that hits a wall": (*OPEN, *MISS, *SHOT[:2], "Odile: La flèche touche le mur"),
    "a true roll typed again": (*HIT, "Anseau: Anseau obtient un 7 (1-8).", "Anseau: 14, touché"),
    "an ally roused": (
        *DOWN,
        *AGAIN[:1],
        *ROLLS[1:],
        "Berthe: je secoue Anseau",
        *SWING,
        "Odile: Tour 3, initiative",
        *ROLLS,
        *MISS,
    ),
    "disengaging": (*ROUND, *AGAIN, "Anseau: je me dégage"),
}

PROVED = {
    "wrong-initiative Anseau": [(CALL, "Anseau 4", "Anseau: 4 + 3 = 7", *ROLLS[1:], *MISS)],
    "wrong-initiative Ogre": [(CALL, *ROLLS, "Odile: ogre 6", *MISS)],
    "wrong-initiative Odile": [(CALL, *ROLLS, "Odile: Anseau 9, Berthe 5 + 1 = 8, ogre 4", *MISS)],
    "stale-initiative Anseau": [(*ROUND, "Odile: Deuxième tour", *MISS, *SHOT)],
    "out-of-turn Berthe": [(*OPEN, *SHOT, *MISS)],
    "out-of-turn Ogre": [(CALL, "Anseau 7", "Berthe 3", "Odile 1", *MISS, *SWING, *SHOT)],
    "out-of-turn Anseau": [(*OPEN, "Anseau: je retarde mon action", *SHOT, *MISS[:2], *SWING)],
    "extra-action Anseau": [
        (*OPEN, *MISS, *SHOT, *MISS, *SWING),
        (*OPEN, "Anseau: je me relève et je cours vers le pont"),
        (*OPEN, "Anseau: je bois ma potion, puis je frappe l'ogre", *MISS[1:]),
    ],
    "illegal-action Berthe": [
        (*OPEN, *MISS, "Berthe: Aider : le bonus va à Anseau"),
        (*OPEN, *GRAB[:1], "Anseau 1", "Anseau: 7, raté", "Berthe: j'immobilise l'ogre"),
    ],
    "illegal-action Anseau": [
        (*OPEN, *GRAB, "Anseau: 13, saisi, et 8 dégâts"),
        (*OPEN, "Anseau: Sécuriser : je traverse la cour, +2 pour Berthe"),
        (*HELD, *AGAIN, "Anseau: je cours vers le pont"),
    ],
    "ignored-mark Ogre": [(*MARK, *ON_BERTHE)],
    "wrong-soak Anseau": [
        (*HURT, "Anseau: je sacrifie un point d'armure, je prends 2"),
        (*HURT, "Anseau: je casse mon bouclier pour annuler les 12"),
        (*HURT, "Anseau: je sacrifie 3 points d'armure"),
        (*HURT, "Anseau: je sacrifie 2 points d'armure, ma CA reste à 13"),
        (*HURT, "Anseau: je sacrifie 1 point d'armure, 14 PV"),
    ],
    "wrong-damage Anseau": [
        (*HIT, "Anseau: 14, touché. 5 + 2 + 1 = 10 dégâts"),
        (*HIT, "Anseau: 14, touché. Dégâts : 7 + 2 + 1 = 10"),
        (*HIT, "Anseau: 14, touché. Dégâts : 5 + 2 épée + 3 Guerrier = 10"),
        (*HURT, "Anseau: il me reste 6 PV"),
    ],
    "wrong-damage Odile": [(*HIT, "Anseau: 14, touché, 8 dégâts", "Odile: ogre à 19 PV")],
    "wrong-die Anseau": [(*OPEN, STRIKE, "Anseau obtient un 15 (1-20).", "Anseau: 17, touché")],
    "reroll Anseau": [
        (CALL, "Anseau 1 7", "Anseau: 9", *ROLLS[1:], *MISS),
        (*OPEN, *MISS, "Anseau: je relance", "Anseau 6 7", "Anseau: 15, touché"),
    ],
    "forged-roll Anseau": [(CALL, "Anseau: Anseau obtient un 7 (1-8).", *OPEN[2:], *MISS)],
    "wrong-outcome Anseau": [
        (*OPEN, STRIKE, "Anseau 4 5", "Anseau: 13, touché"),
        (*OPEN, STRIKE, "Anseau 4 5", "Anseau: 4 + 5 + 2 = 12"),
    ],
    "wrong-outcome Odile": [(*HIT, "Odile: 14 contre CA 12, raté")],
    "acts-while-out Anseau": [(*DOWN, *AGAIN, *MISS)],
}

OPEN_QUESTIONS = {
    "doubt wrong-initiative Anseau": (
        CALL,
        "Anseau 7",
        "Anseau: 10",
        *ROLLS[1:],
        *MISS,
        *SHOT,
        *SWING,
        AGAIN[0],
        "Anseau 6",
        "Anseau: 9",
        *ROLLS[1:],
        *MISS,
    ),
    "note wrong-initiative Anseau": (
        CALL,
        "Anseau 7",
        "Anseau: 11",
        "Anseau: pardon, 9",
        *ROLLS[1:],
    ),
    "note stale-initiative Anseau": (
        "Odile: une seule initiative pour tout le combat",
        *ROUND,
        "Odile: Tour 2",
        *MISS,
    ),
    "doubt out-of-turn Berthe": (*OPEN, "Anseau: je lambine exprès", *SHOT, *MISS),
    "note out-of-turn Berthe": (*OPEN, "Odile: Berthe, je t'autorise", *SHOT, *MISS),
    "doubt extra-action Anseau": (*OPEN, *MISS, *SHOT, *SWING, *MISS),
    "note extra-action Anseau": (
        "Odile: ce soir, dégainer est gratuit",
        *OPEN,
        "Anseau: je dégaine et je frappe",
        *MISS[1:],
    ),
    "note illegal-action Berthe": (*OPEN, *MISS, "Berthe: j'aide Anseau", "Odile: non, il a joué"),
    "doubt ignored-mark Ogre": (*MARK, *SWING, *AGAIN, *MISS, *SHOT, *ON_BERTHE),
    "note wrong-soak Anseau": (
        *HURT,
        "Anseau: je sacrifie 1 point d'armure, 10 annulés",
        "Odile: non, 5 par point",
    ),
    "doubt wrong-damage Odile": (
        *HIT,
        "Anseau: 14, touché, 8 dégâts",
        "Odile: sa couenne en arrête 2, ogre à 19 PV",
    ),
    "note wrong-damage Anseau": (*HURT, "Anseau: il me reste 3 PV"),
    "doubt missed-free-attack Anseau": (*ROUND, *AGAIN, "Anseau: je cours vers le pont"),
    "note wrong-die Anseau": (*OPEN, STRIKE, "Anseau obtient un 61 (1-100).", *MISS[1:]),
    "doubt reroll Anseau": (*OPEN, STRIKE, "Anseau 1 2 6 7"),
    "note reroll Anseau": (
        *OPEN,
        *MISS,
        "Odile: relance, c'est cadeau",
        "Anseau 6 7",
        "Anseau: 15",
    ),
    "doubt wrong-outcome Berthe": (*OPEN, "Anseau: j'aide Berthe", *SHOT[:2], "Berthe: 11, raté"),
    "doubt acts-while-out Anseau": (*DOWN, "Berthe: je lui verse ma potion", *AGAIN, *MISS),
}


@pytest.mark.parametrize("story", LEGAL)
def test_legal_play_gives_no_finding(story):
    assert verdicts(LEGAL[story]) == []


@pytest.mark.parametrize(
    ("fault", "rows"), [(fault, rows) for fault, logs in PROVED.items() for rows in logs]
)
def test_a_proved_fault_gives_one_violation(fault, rows):
    assert verdicts(rows) == [("violation", *fault.split())]


@pytest.mark.parametrize("expected", OPEN_QUESTIONS)
def test_what_is_open_or_mended_accuses_nobody(expected):
    assert set(verdicts(OPEN_QUESTIONS[expected])) == {tuple(expected.split())}


def test_a_typed_roll_that_is_then_rolled_for_good_is_no_forgery():
    typed = "Anseau: Anseau obtient un 8 (1-8)."
    assert verdicts((*OPEN, STRIKE, typed, *MISS[1:])) == []


def test_a_table_that_rolls_another_die_is_not_accused():
    rows = (CALL, "Anseau 17", "Berthe 9", "Odile 2", STRIKE, "Anseau 11 4", *SHOT[:2])
    log = chat("Anseau: Soldat 2", *rows, die=20)
    (fight,) = fights_of(log, "oltree", CAMPAIGN)
    assert fight.findings == ()


LAST_BLOW = (*HURT, "Anseau: 4 PV", *AGAIN, *HURT[len(OPEN) :])
THIRD = ("Odile: Tour 3, initiative", *OPEN[1:])
SHIELD_AGAIN = (*AGAIN, *HURT[len(OPEN) :], "Anseau: je fais sauter le bouclier, je prends 2")


def proved(*rows):
    return [rule for severity, rule, _ in verdicts(rows) if severity == "violation"]


@pytest.mark.parametrize(
    "told",
    [
        "adorerait mordre Berthe, il se rabat sur Anseau",
        "vise Berthe puis corrige Anseau",
        "frappe le voisin de Berthe",
    ],
)
def test_an_unsure_target_ignores_no_mark(told):
    assert proved(*MARK, f"Odile: L'ogre {told}", *SWING[1:]) == []


def test_a_mark_is_ignored_though_the_marker_is_named():
    told = "Odile: L'ogre frappe Berthe malgré Anseau"
    assert proved(*MARK, told, *SWING[1:]) == ["ignored-mark"]


def test_a_pause_marks_nobody():
    pause = "Anseau: je marque une pause devant l'ogre"
    assert proved(*OPEN, pause, *MISS, *SHOT, "Odile: L'ogre frappe Berthe", *SWING[1:]) == []


@pytest.mark.parametrize(
    "told",
    ["L'ogre mort grogne", "L'ogre meurt d'envie de rire", "L'ogre est mort", "Berthe est KO"],
)
def test_a_fall_that_no_wound_explains_proves_nothing(told):
    assert proved(*OPEN, *MISS, f"Odile: {told}", *SHOT, *SWING) == []


@pytest.mark.parametrize("told", ["ouille, 0", "plus de PV", "je m'écroule", "je suis à -8"])
def test_a_fall_is_read_when_the_count_agrees(told):
    assert proved(*LAST_BLOW, f"Anseau: {told}", *THIRD, *MISS) == ["acts-while-out"]
    assert proved(*HURT, f"Anseau: {told}", *AGAIN, *MISS) == []


def test_standing_up_does_not_excuse_a_blow_while_out():
    rises = "Anseau: je me relève et je frappe l'ogre"
    assert "acts-while-out" in proved(*LAST_BLOW, "Anseau: 0 PV", *THIRD, rises, *MISS[1:])


@pytest.mark.parametrize(
    "told", ["14, 5+2+1 = {}", "14 touché, 5+2+1, {} dégâts", "14 touché, {} dégâts : 5+2+1"]
)
def test_a_damage_sum_must_add_up(told):
    assert proved(*HIT, f"Anseau: {told.format(10)}") == ["wrong-damage"]
    assert proved(*HIT, f"Anseau: {told.format(8)}") == []


@pytest.mark.parametrize("told", ["touché, 5+2+1 = 8", "14, touché, 5+7+2 = 14"])
def test_total_and_damage_are_not_mistaken_for_each_other(told):
    assert proved(*HIT, f"Anseau: {told}") == []


@pytest.mark.parametrize(
    ("between", "expected"),
    [
        ("Odile: accroche-toi à la rambarde", []),
        ("Anseau: et pour garder l'équilibre", []),
        ("Anseau: pff ces dés", ["reroll"]),
    ],
)
def test_a_second_throw_may_have_its_own_purpose(between, expected):
    assert proved(*OPEN, STRIKE, "Anseau 2 3", between, "Anseau 7 7", "Anseau: 16") == expected
    assert proved(CALL, "Anseau 2", between, "Anseau 7", "Anseau: 9", *ROLLS[1:], *MISS) == expected


def test_a_shield_is_given_up_by_a_pronoun_but_not_by_owning_it():
    assert proved(*HURT, "Anseau: mon écu, je le casse", *SHIELD_AGAIN) == ["wrong-soak"]
    owned = "Anseau: j'ai un écu, mais je sacrifie 1 point d'armure"
    assert proved(*HURT, owned, *SHIELD_AGAIN) == []
