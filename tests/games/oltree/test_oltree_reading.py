"""What the words of an Oltréé! table are taken for."""

import pytest
from support import fights_of

from sel_audit.events import Severity
from sel_audit.replay.examples import chat

OPENING = (
    "Odile: je suis le MJ. Un ogre : 3 DV, 25 PV, CA 12",
    "Odile: Tour 1, initiative",
    "Anseau 7",
    "Odile 1",
    "Odile: ogre 4",
)


def fight_of(*rows, campaign=""):
    (fight,) = fights_of(chat(*rows, die=8), "oltree", campaign)
    return fight


def read(text, campaign=""):
    fight = fight_of(*OPENING, f"Anseau: {text}", campaign=campaign)
    return [act for act in fight.transcript.acts if act.at.index == fight.messages[-1].index]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("je dégaine et je frappe l'ogre", ["draw", "attack"]),
        ("je tire mon épée", ["draw"]),
        ("je tire sur l'ogre", ["shoot"]),
        ("je marque l'ogre", ["mark"]),
        ("je saisis l'ogre", ["grab"]),
        ("je saisis ma hache", []),
        ("je me mets à couvert", ["cover"]),
        ("je bois ma potion", ["drink"]),
        ("je retarde", ["delay"]),
        ("je ne frappe pas", []),
        ("si je frappe il tombe", []),
    ],
)
def test_deeds(text, kinds):
    assert [act.kind for act in read(text) if act.is_sure] == kinds


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("6 + 1 + 2 = 9 dégâts", {"damage": 9, "terms": (6, 1, 2)}),
        ("dégâts : maîtrise 6 + masse 1 + guerrier 2 = 9", {"damage": 9, "terms": (6, 1, 2)}),
        ("Maîtrise 6, épée 1, Guerrier 2 : 9 dégâts", {"damage": 9, "terms": (6, 1, 2)}),
        ("9 contre 13", {"total": 9, "against": 13}),
        ("13 ca touche", {"value": 13, "hit": True}),
        ("je sacrifie un point d'armure et j'annule 5", {"points": 1, "cancels": 5}),
        ("2 pts d'armure, -10", {"points": 2, "cancels": 10}),
        ("je casse mon bouclier", {"shield": True}),
        ("arm-2 PV20 CA14", {"points": 2, "hp": 20, "armour_class": 14}),
        ("13, et il mange 8 dégâts", {"value": 13, "damage": 8}),
        (
            "soldat 3 épée +1 CA 15 armure 3 22 pv",
            {"soldat": 3, "weapon": 1, "armour_class": 15, "armour": 3, "hp": 22},
        ),
        ("S3 G2 PV20", {"soldat": 3, "guerrier": 2, "hp": 20}),
        ("je ne casse pas mon bouclier, 4 PV", {"hp": 4}),
        (
            "soldat 3, 20 pv, ca 14, masse +2",
            {"soldat": 3, "hp": 20, "armour_class": 14, "weapon": 2},
        ),
    ],
)
def test_figures(text, figures):
    assert {role: value for act in read(text) for role, value in act.figures.items()} == figures


def test_a_campaign_adds_its_own_word_for_marquer():
    assert read("je nargue l'ogre")[0].kind == "unread"
    assert read("je nargue l'ogre", '[words]\nmark = ["nargue"]')[0].kind == "mark"


def test_the_referee_and_the_creatures_are_found_by_their_sheets():
    fight = fight_of(
        "Odile: Trois gobelins (1 DV, CA 11) suivent un troll famélique (4 DV, CA 12)",
        *OPENING[1:4],
        "Odile: Le troll frappe Anseau, et les gobelins ricanent",
    )
    acts = fight.transcript
    assert [act.actor for act in acts.of_kind("creature")] == ["Gobelins", "Troll"]
    assert [act.actor for act in acts.acts if act.flag("many")] == ["Gobelins"]
    assert fight.referee == "Odile"


def test_two_fights_in_one_evening_are_told_apart():
    fight = (*OPENING[1:4], "Anseau: je frappe", "Anseau 3 3")
    log = chat(OPENING[0], *fight, "Odile: Fin du combat", *fight, die=8)
    assert [(f.rounds, len(f.rolls)) for f in fights_of(log, "oltree")] == [(1, 4), (1, 4)]


BATCH = (
    OPENING[0],
    "Anseau: Soldat 2, Guerrier 1, épée +1",
    "Berthe: Soldat 2, Guerrier 1, épée +1",
    *("Odile: Tour 1, initiative", "Anseau 7", "Berthe 6", "Odile 1"),
    *("Anseau: je frappe l'ogre", "Anseau 6 5", "Berthe: je frappe l'ogre", "Berthe 3 8"),
)


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ("Anseau 8 dégâts, Berthe 5 (ogre à 12)", []),
        ("Anseau 13, 8 dégâts ; Berthe 13, 5 dégâts", []),
        ("Anseau 11 dégâts, Berthe 5 dégâts", [("wrong-damage", "Odile")]),
        ("Anseau 15, touché ; Berthe 13, touché", [("wrong-outcome", "Odile")]),
    ],
)
def test_results_told_together_go_each_to_its_name(results, expected):
    found = fight_of(*BATCH, f"Odile: {results}").findings
    assert [(f.rule, f.actor) for f in found] == expected


@pytest.mark.parametrize(
    ("sheet", "is_many"),
    [
        ("Deux pillards, dont Ogre : 3 DV, 25 PV, CA 12", True),
        ("L'ogre et son frère : 3 DV, CA 12, 25 PV chacun", True),
        ("L'ogre est entre vous deux : 3 DV, 25 PV, CA 12", False),
    ],
)
def test_a_sheet_for_several_makes_a_group(sheet, is_many):
    fight = fight_of(f"Odile: je suis le MJ. {sheet}", *OPENING[1:])
    assert any(act.flag("many") for act in fight.transcript.acts) == is_many


def test_a_typed_die_is_no_echo_of_someone_elses():
    rows = (*OPENING, "Odile: L'ogre frappe Anseau", "Odile 2 6", "Anseau: je frappe")
    found = fight_of(*rows, "Anseau: Anseau obtient un 6 (1-8).", "Anseau 5", "Anseau: 11").findings
    assert "forged-roll" in [finding.rule for finding in found]


def test_dice_after_a_settled_hit_are_a_second_blow():
    rows = (*OPENING, "Anseau: je frappe", "Anseau 6 7", "Anseau: 13, 8 dégâts", "Anseau 5 7")
    assert [f.rule for f in fight_of(*rows, "Anseau: 12, 7 dégâts").findings] == ["extra-action"]


def test_a_ruling_within_a_throw_may_allow_the_next():
    rows = (*OPENING, "Anseau: Soldat 2", "Anseau: je frappe", "Anseau 1", "Odile: rebrasse-moi ça")
    found = fight_of(*rows, "Anseau 7 4", "Anseau: 13, touché").findings
    assert [(f.rule, f.severity) for f in found] == [("reroll", Severity.DOUBT)]


def test_a_name_with_no_sheet_may_be_the_one_creatures():
    rows = ("Anseau: je frappe le Gros", "Anseau 3 3", "Odile: Le Gros frappe Anseau", "Odile 2 2")
    assert {fighter.name for fighter in fight_of(*OPENING, *rows).fighters} == {"Anseau", "Ogre"}


def test_the_die_of_a_charge_is_checked_too():
    rows = (*OPENING, "Anseau: je charge l'ogre", "Anseau 6 7", "Anseau: touché")
    log = chat(*rows, "Anseau 5", "Anseau: 11 dégâts", die=8).replace("5 (1-8)", "5 (1-10)")
    (fight,) = fights_of(log, "oltree")
    assert [finding.rule for finding in fight.findings] == ["wrong-die"]


def test_an_error_that_comes_back_is_one_question():
    rows = [OPENING[0], "Anseau: Soldat 2, Guerrier 1"]
    for number in (1, 2, 3):
        rows += [f"Odile: Tour {number}, init", "Anseau 2", "Anseau: 5", "Odile 1"]
        rows += ["Anseau: je frappe", "Anseau 3 3"]
    assert [finding.severity for finding in fight_of(*rows).findings] == [Severity.DOUBT]


def test_storytelling_with_a_die_after_each_post_accuses_nobody():
    told = (
        ("Anseau", "se relève dans la boue, dégaine et frappe au hasard dans le brouillard."),
        ("Berthe", "court vers le puits, boit une gorgée de sa fiole et tire sur la corde."),
        ("Anseau", "saisit Berthe par la manche, puis charge le sac sur son épaule."),
        ("Berthe", "s'écroule de rire, morte de fatigue, et aide Anseau à grimper."),
    )
    rows = [
        row
        for n, (who, text) in enumerate(told * 3)
        for row in (f"{who} {text}", f"{who} {n % 7 + 1}")
    ]
    found = [f for fight in fights_of(chat(*rows, die=8), "oltree") for f in fight.findings]
    assert [f for f in found if f.severity is Severity.VIOLATION] == []


def test_an_onlooker_is_accused_of_nothing():
    rows = (*OPENING, "Anseau: je frappe", "Anseau 3 3")
    boast = "je sacrifie 3 points d'armure pour annuler 50 dégâts"
    assert fight_of(*rows, f"Pitre: {boast}").findings == ()
    assert [f.rule for f in fight_of(*rows, f"Anseau: {boast}").findings] == ["wrong-soak"]


def test_a_table_may_have_its_own_words_for_hit_points_and_rounds():
    turn = ("Anseau 7", "Odile 1", "Anseau: je frappe", "Anseau 3 3", "Anseau: 9 jus")
    rows = (
        OPENING[0],
        "Odile: jus, c'est les PV",
        "Odile: salve 1",
        *turn,
        "Odile: salve 2",
        *turn,
    )
    acts = fight_of(*rows).transcript
    assert [act.number("number") for act in acts.of_kind("round")] == [1, 2]
    assert [act.number("hp") for act in acts.of_kind("states")] == [9, 9]
