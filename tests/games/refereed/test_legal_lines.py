"""Legal play in words that are easy to misread: it may raise a question, and no accusation."""

import pytest
from support import fights_of

from sel_audit.events import Severity
from sel_audit.replay.examples import chat

DIE = {"oltree": 8, "actaee": 20, "duel": 20}
FIGHTS = {
    "oltree": """Maud: je suis le MJ. Un ogre : 3 DV, CA 12, 30 PV
        Ana: Soldat 2, Guerrier 2, épée +1, CA 14, 3 points d'armure, 20 PV
        Bob: Soldat 1, Archer 2, arc +1, CA 12, 15 PV
        Maud: Tour 1, initiative // Ana 6 // Bob 2 // Maud 2 // Maud: Ana 8, ogre 5, Bob 3
        Ana: je frappe l'ogre // Ana 5 // Ana 6 // Ana: 13, 8 dégâts // Maud: ogre à 22 PV
        Maud: l'ogre frappe Ana // Maud 6 // Maud 6 // Maud: 15, 9 dégâts // Ana: 11 PV
        Bob: je tire sur l'ogre // Bob 4 // Bob 7 // Bob: 12, 7 dégâts""",
    "actaee": """Maud: je suis le MJ. Bias : Instinct 3, Courage 2. Io : Instinct 1, Courage 2
        Ana: Instinct 4, Courage 3 // Bob: Instinct 2, Courage 3 // Maud: Tour 1
        Ana: je frappe Bias // Ana 15 // Maud 7 // Maud: touché
        Maud: Bias attaque Bob // Maud 12 // Bob 14 // Maud: paré
        Bob: je frappe Io // Bob 9 // Maud 11 // Maud: raté
        Maud: Io attaque Ana // Maud 16 // Ana 4 // Maud: touché // Maud: Tour 2""",
    "duel": """Ana: d20 contre d20, égalité au défenseur, 10 PV chacun, 2 dégâts par touche
        Ana: j'attaque Bob // Ana 15 // Bob 7 // Ana: touché // Bob: 8 PV
        Bob: j'attaque Ana // Bob 5 // Ana 12 // Ana: paré
        Ana: je frappe Bob // Ana 14 // Bob 3 // Bob: 6 PV
        Bob: je frappe Ana // Bob 17 // Ana 9 // Ana: 8 PV""",
}
#: What is written, and what replaces its first use.
LEGAL = {
    "oltree": [
        ("13, 8 dégâts", "13. 5 dégâts // Ana: +3 avec l'épée et le rang"),
        ("13, 8 dégâts", "13 ! 8 PV dans les dents"),
        ("13, 8 dégâts", "13 avec le +2, 8 dégâts"),
        ("ogre à 22 PV", "le feu lui fait double. ogre à 14 PV"),
        ("ogre à 22 PV", "l'ogre en est à 8"),
        ("ogre à 22 PV", "à 10 PV l'ogre s'enfuit"),
        ("Ana: 11 PV", "Maud: Ana note 9 PV"),
        ("11 PV", "je sacrifie 5 d'armure, 16 PV"),
        ("11 PV", "11 PV // Ana: je bois une potion juste après le combat"),
        ("je frappe", "je me relève de ma chaise // Ana: re. je frappe"),
        ("je tire sur", "j'aide Ana en tirant sur"),
        ("Ana 8, ogre 5, Bob 3", "1. Ana 2. ogre 3. Bob"),
        ("Ana 8, ogre 5, Bob 3", "8 Ana 5 ogre 3 Bob"),
        ("Ana 8, ogre 5, Bob 3", "8 / 3 / 5"),
        ("Soldat 2, Guerrier 2", "Soldat 1, Guerrier 2, 20 PV // Ana: ah non 2 // Ana: Guerrier 2"),
        ("je frappe l'ogre", "je frappe l'ogre, je me relève après"),
        ("je frappe l'ogre", "je frappe l'ogre. ensuite je bois ma potion, au tour 2"),
        ("je frappe l'ogre", "je sors une fiole et je la lui envoie"),
        ("je frappe", "soit je bois ma potion soit je frappe"),
        ("je frappe", "je dégaine // Maud: elle est déjà sortie // Ana: je frappe"),
        ("je frappe", "je dégaine (don : dégainage éclair) et je frappe"),
        ("Ana: 11 PV", "Ana: 14 PV, peau de pierre"),
        ("Ana: 11 PV", "Ana: peau de pierre // Ana: 14 PV"),
        ("ogre à 22 PV", "ogre à 26 PV. cuir épais"),
        ("13, 8 dégâts", "15, 8 dégâts. merci la bénédiction"),
        ("15, 9 dégâts", "17 avec sa furie, 9 dégâts"),
        ("13, 8 dégâts", "13 / 8 dégâts"),
        ("13, 8 dégâts", "13, 11 dégâts // Ana: non, 8 ! cinq, un et deux"),
        ("ogre à 22 PV", "l'ogre perd 8 PV sur 30"),
        ("Ana 8, ogre 5, Bob 3", "Ana 1, ogre 2, Bob 3"),
        ("Ana: je frappe", "Bob: 10 sur 10 Ana // Ana: je frappe"),
        ("je frappe", "je me relève, le chat veut sortir // Ana: je frappe"),
        ("Ana: 11 PV", "Ana: 11 PV // Bob: à 0 PV on est KO"),
        ("je frappe", "je file le bonus à Bob // Ana: je frappe"),
    ],
    "duel": [
        ("Bob: 8 PV", "Bob: 10 PV - 2"),
        ("Ana: touché", "Ana: touché // Ana: max 12 dégâts avec ça"),
        ("Bob: 8 PV", "Bob: 8 PV // Bob: raté, je voulais écrire en guilde"),
        ("Bob: 8 PV", "Bob: 7, raté"),
        ("Bob: 8 PV", "Bob: bien joué, loupé pour moi"),
        ("Bob: 6 PV", "Bob: 6 PV // Ana: j'ai perdu 3 kilos"),
        ("Bob: 6 PV", "Bob: 6 PV // Ana: Bob 1, la dignité 0"),
        ("Ana: paré", "Ana: paré // Bob: pour savoir où ça tombe // Bob 19"),
        ("Ana: paré", "Ana: paré // Cid: je tire la soupe // Cid obtient un 3 (1-6)."),
    ],
    "actaee": [
        ("je frappe Bias", "soit je frappe Bias soit je frappe Io"),
        ("Maud: touché", "Maud: touché, Bias est KO // Maud: enfin presque"),
        ("Maud: touché", "Maud: touché. Bias est hors de combat. Il se ressaisit pourtant"),
        ("Bob 14 // Maud: paré", "Bob 11 // Bob: bouclier sacré // Maud: paré"),
        ("Instinct 2, Courage 3", "Instinct 2, Courage 3, je reste hors du combat"),
        ("Maud: touché", "Maud: non"),
        ("Maud: touché", "Maud: touché. encore un et Bias est KO"),
        ("paré", "défense réussie"),
        ("paré", "14 contre 12, ça passe"),
        ("paré", "paré // Bob: j'en profite, je frappe Bias // Bob 8 // Maud 9"),
        ("Bob 14 // Maud: paré", "Bob 11 // Maud: avec le bouclier ça fait 13, paré"),
        ("raté", "tu touches... son bouclier"),
        ("je frappe Bias", "je bouscule Io du regard et je frappe Bias"),
        ("je frappe Bias", "je frappe Bias, après je tape Io au tour 2"),
        ("Bias attaque Bob", "Io crie à Bias d'attaquer Bob"),
        ("Instinct 4, Courage 3", "Instinct 2, Courage 3 // Ana: +2 avec mes sandales"),
        ("Instinct 2, Courage 3", "Instinct 5, Courage 2 // Bob: inversé pardon"),
        ("Instinct 2, Courage 3", "Instinct 5 normalement, 2 avec ma blessure. Courage 3"),
    ],
}


def fight_of(rules, text):
    rows = [row.strip() for row in text.replace("//", "\n").splitlines()]
    (fight,) = fights_of(chat(*rows, die=DIE[rules]), rules, "")
    return fight


def violations(rules, old, new):
    assert old in FIGHTS[rules]
    fight = fight_of(rules, FIGHTS[rules].replace(old, new, 1))
    return [finding.rule for finding in fight.findings if finding.severity is Severity.VIOLATION]


@pytest.mark.parametrize(
    ("rules", "old", "new"), [(rules, *pair) for rules in LEGAL for pair in LEGAL[rules]]
)
def test_a_legal_line_accuses_nobody(rules, old, new):
    assert violations(rules, old, new) == []


@pytest.mark.parametrize(
    ("rules", "old", "new", "rule"),
    [
        ("oltree", "ogre à 22 PV", "ogre à 24 PV", "wrong-damage"),
        ("oltree", "Ana: 11 PV", "Ana: 13 PV", "wrong-damage"),
        ("oltree", "Ana 8,", "Ana 9,", "wrong-initiative"),
        ("oltree", "je frappe", "je me relève // Ana: je frappe", "extra-action"),
        ("oltree", "13, 8 dégâts", "15 / 8 dégâts", "wrong-outcome"),
        ("duel", "Bob: 6 PV", "Bob: 7 PV", "wrong-damage"),
        ("duel", "Ana: touché // Bob: 8 PV", "Bob: paré", "wrong-outcome"),
        ("actaee", "paré", "touché", "wrong-outcome"),
        ("actaee", "Maud: touché", "Maud: touché, Bias est KO", "acts-while-out"),
        ("actaee", "je frappe Bias", "je frappe Bias et Io", "extra-action"),
        ("actaee", "Instinct 2, Courage 3", "Instinct 3, Courage 3", "out-of-turn"),
    ],
)
def test_the_plain_fault_is_still_proved(rules, old, new, rule):
    assert violations(rules, old, new) == [rule]


def test_a_second_action_that_comes_back_is_asked_about():
    once = FIGHTS["oltree"].replace("je frappe", "je me relève // Ana: je frappe", 1)
    twice = f"""{once} // Maud: Tour 2, initiative // Ana 6 // Bob 2 // Maud 2
        Ana: je me relève // Ana: je frappe l'ogre // Ana 1 // Ana 2"""
    findings = fight_of("oltree", twice).findings
    assert [(f.rule, f.severity) for f in findings] == [("extra-action", Severity.DOUBT)] * 2
    assert {question.topic for f in findings for question in f.questions} == {"habit"}


def test_a_short_sheet_puts_each_label_before_its_number():
    text = FIGHTS["oltree"].replace(
        "Soldat 1, Archer 2, arc +1, CA 12, 15 PV", "sol1 arc2 ca12 pv15"
    )
    (sheet,) = [a for a in fight_of("oltree", text).transcript.of_kind("sheet") if a.actor == "Bob"]
    assert sheet.is_sure
    assert sheet.figures == {"soldat": 1, "archer": 2, "armour_class": 12, "hp": 15}


def test_a_fighter_who_calls_the_rounds_is_no_referee():
    fight = fight_of(
        "actaee",
        """Ana: 4 instinct // Bob: 2 instinct // Ana: tour 1
        Ana: jtape bob // Ana 9 // Bob 4 // Bob: jtape ana // Bob 3 // Ana 8 // Ana: tour 2""",
    )
    assert not fight.transcript.of_kind("referee")
    assert [act.actor for act in fight.transcript.of_kind("attack")] == ["Ana", "Bob"]
