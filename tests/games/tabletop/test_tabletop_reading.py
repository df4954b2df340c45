"""The reader that Oltréé! and Actaée share: figures, talk, rounds, creatures and posts."""

import pytest
from sel_audit.games.oltree.speech import DIALECT
from support import fights_of

from sel_audit.campaign import Campaign, Settings
from sel_audit.events import Channel, Message
from sel_audit.french.lexicon import Lexicon
from sel_audit.games.oltree import GAME
from sel_audit.replay.examples import chat
from sel_audit.replay.forum.examples import thread
from sel_audit.replay.tabletop.table import Table

SETTINGS = Settings(GAME.rulebook, Campaign(referees=("Odile",)))
LEXICON = Lexicon(SETTINGS.vocabulary())


def table_of(*said):
    messages = [
        Message(rank, rank + 1, Channel.PARTY, *row.split(": ", 1)) for rank, row in enumerate(said)
    ]
    return Table(messages, SETTINGS, LEXICON, DIALECT)


def line_of(text, speaker="Anseau"):
    return table_of(f"{speaker}: {text}").lines[0]


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("soldat 3 guerrier 2", [("soldat", 3), ("guerrier", 2)]),
        ("20 pv, ca 14", [("hp", 20), ("armour_class", 14)]),
        ("CA 14 / 21 PV", [("armour_class", 14), ("hp", 21)]),
        ("12/20 PV", [("hp", 12)]),
        ("ca touche, 6 dgts", [("damage", 6)]),
        ("9 contre 13", [("", 9), ("against", 13)]),
        ("13 - 8 dégâts", [("", 13), ("damage", 8)]),
        ("un point d'armure", [("armour", 1)]),
        ("6+7+1, 9 dégâts", [("", 14), ("damage", 9)]),
        ("douze dégâts", [("damage", 12)]),
    ],
)
def test_each_number_has_one_role(text, figures):
    assert [(figure.role, figure.value) for figure in line_of(text).figures] == figures


@pytest.mark.parametrize(
    "text",
    [
        "6 + 1 + 2 = 9 dégâts",
        "dégâts : maîtrise 6 + masse 1 + guerrier 2 = 9",
        "Dégâts : 6 (Maîtrise) + 1 (épée) + 2 (Guerrier) = 9",
        "9 dégâts (6+1+2)",
        "6 plus 1 plus 2, soit 9 dégâts",
    ],
)
def test_a_sum_is_one_figure(text):
    (figure,) = line_of(text).figures
    assert (figure.role, figure.value, figure.working) == ("damage", 9, "6 + 1 + 2")


@pytest.mark.parametrize(
    ("text", "is_deed"),
    [
        ("je frappe", True),
        ("jattaque", True),
        ("je fais deux pas et je frappe", True),
        ("je frappe, et si je rate tant pis", True),
        ("je ne frappe pas", False),
        ("je peux frapper ?", False),
        ("si je frappe il tombe", False),
        ("je frapperai au prochain tour", False),
        ("frappe-le !", False),
        ("je crie « je frappe »", False),
    ],
)
def test_talk_is_not_action(text, is_deed):
    verbs = [verb for clause in line_of(text).clauses for verb in clause.verbs({"attack"})]
    assert bool(verbs) == is_deed


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Tour 2, initiative", 2),
        ("T3", 3),
        ("[Round IV]", 4),
        ("on passe au deuxième tour", 2),
        ("Nouveau tour !", 0),
        ("il est surpris au tour 1", None),
        ("avant le premier tour", None),
        ("on est au tour 2 ?", None),
    ],
)
def test_round_calls(text, number):
    assert line_of(text, "Odile").round_called() == number


def test_creatures_are_found_by_their_sheets_and_told_from_groups():
    table = table_of(
        "Odile: Trois gobelins (1 DV, CA 11) suivent un troll famélique (4 DV, CA 12)",
        "Odile: Le troll (12 PV) frappe Anseau, et les gobelins ricanent",
        "Anseau: aïe",
    )
    assert (table.creatures, table.groups) == (["Gobelins", "Troll"], {"Gobelins"})
    blow = next(clause for clause in table.lines[1].clauses if "attack" in clause.kinds)
    assert blow.subject == "Troll"


def test_two_fights_in_one_evening_are_told_apart():
    fight = ("Odile: Tour 1, init", "Anseau 4", "Odile 2", "Anseau: je frappe", "Anseau 3 3")
    log = chat("Odile: je suis le MJ", *fight, "Odile: Fin du combat", *fight, die=8)
    assert [(f.rounds, len(f.rolls)) for f in fights_of(log, "oltree")] == [(1, 4), (1, 4)]


def test_a_rule_that_seems_broken_all_the_time_gives_only_doubts():
    rows = ["Odile: je suis le MJ", "Anseau: Soldat 2, Guerrier 1"]
    for number in (1, 2, 3):
        rows += [f"Odile: Tour {number}, init", "Anseau 2", f"Anseau: {5 + number}", "Odile 1"]
        rows += ["Anseau: je frappe", "Anseau 3 3"]
    (fight,) = fights_of(chat(*rows, die=8), "oltree")
    assert [finding.severity.value for finding in fight.findings] == ["doubt"]


def test_in_a_post_the_bracketed_action_outranks_the_story():
    story = (
        "La pluie noyait le sentier et personne ne parlait.\nKleon bouscula Straton, frappa Bias."
    )
    opening = (
        (
            "Myrto",
            "Je suis le MJ.\nBias : Instinct 2, Courage 1.\nStraton : Instinct 1, Courage 1.",
        ),
        ("Kleon", "Instinct 4, Courage 3"),
        ("Myrto", "Pas d'action gratuite. Tour 1."),
    )

    def faults(action):
        (fight,) = fights_of(thread(*opening, ("Kleon", f"{story}\nHRP : {action}")), "actaee")
        return [(finding.rule, finding.at.post) for finding in fight.findings]

    assert faults("attaque sur Bias, 2 succès") == []
    assert faults("j'attaque Bias puis Straton, 2 succès") == [("extra-action", 4)]
