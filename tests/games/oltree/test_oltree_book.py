"""The values that follow from the combat chapter, which has no worked example of its own."""

import pytest
from support import fights_of

from sel_audit.replay.examples import chat

SHEETS = (
    "Odile: je suis le MJ. Un ogre : 2 DV, 40 PV, CA 10",
    "Anseau: Soldat 3, Guerrier 2, Voyageur 3, 30 PV, CA 14, armure 4, épée +1",
    "Odile: Tour 1, initiative",
)
FIRST = ("Anseau 6", "Odile 1")
STRIKE = ("Anseau: je frappe l'ogre", "Anseau 1 2", "Anseau: 6, raté")
SWING = ("Odile: L'ogre frappe Anseau", "Odile 1 2", "Odile: 5, raté")


def play(*rows):
    (fight,) = fights_of(chat(*SHEETS, *rows, die=8), "oltree")
    return fight


def codes(*rows):
    return [(finding.rule, finding.severity.value) for finding in play(*rows).findings]


def struck(damage):
    return (*FIRST, *STRIKE, SWING[0], "Odile 8 7", f"Odile: 17, touché, {damage} dégâts")


def test_a_patroller_wins_a_tie():
    tie = ("Anseau 5", "Odile 6")
    assert codes(*tie, *STRIKE, *SWING) == []
    assert codes(*tie, *SWING, *STRIKE) == [("out-of-turn", "violation")]


def test_a_delay_goes_last_with_two_more():
    fight = play(*FIRST, "Anseau: je retarde", *SWING, *STRIKE[:2], "Anseau: 8, raté")
    assert fight.findings == ()
    assert fight.steps[-1].rolls[0].reading.render("en") == "attack: 1 + 2 + 3 + 2 = 8"


@pytest.mark.parametrize(
    ("blow", "dice", "damage"), [("frappe", "6 5", 9), ("charge", "6 5 4", 13)]
)
def test_damage_is_mastery_weapon_rank_and_charge(blow, dice, damage):
    rows = (*FIRST, f"Anseau: je {blow} l'ogre", f"Anseau {dice}")
    assert codes(*rows, f"Anseau: 14, touché, {damage} dégâts") == []
    assert codes(*rows, f"Anseau: 14, touché, {damage + 1} dégâts") == [
        ("wrong-damage", "violation")
    ]


@pytest.mark.parametrize(
    ("damage", "given_up", "hp", "armour_class"),
    [
        (12, "2 points d'armure", 28, 12),
        (12, "3 points d'armure", 30, 11),
        (17, "mon bouclier et 1 point d'armure", 28, 13),
    ],
)
def test_armour_and_shield_cancel_damage(damage, given_up, hp, armour_class):
    rows = (*struck(damage), f"Anseau: je sacrifie {given_up}")
    assert {state.name: state.hp for state in play(*rows).fighters}["Anseau"] == hp
    assert codes(*rows, f"Anseau: CA {armour_class}") == []
    assert codes(*rows, f"Anseau: CA {armour_class + 1}") == [("wrong-soak", "violation")]


def test_cover_takes_voyageur_off_a_shot():
    rows = (*FIRST, "Anseau: je me mets à couvert", "Odile: L'ogre tire sur Anseau", "Odile 7 6")
    assert codes(*rows, "Odile: 12, raté") == []
    assert codes(*rows, "Odile: total 17, touché") == [("wrong-outcome", "violation")]
    assert codes(*rows, "Odile: 11, raté") == [("wrong-outcome", "doubt")]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("je dégaine mon épée et j'attaque l'ogre", [("extra-action", "violation")]),
        ("je sors une fiole et je la jette sur l'ogre", []),
        ("je presse l'ogre et je l'attaque", []),
    ],
)
def test_what_is_one_action(words, expected):
    assert codes(*FIRST, f"Anseau: {words}", *STRIKE[1:]) == expected


def test_a_creature_with_two_actions_has_two_initiatives():
    rows = ("Anseau 2", "Odile 7 1", "Odile: ogre à 9 et à 3", *SWING)
    assert codes(*rows, *STRIKE, *SWING) == []
    assert codes(*rows, *SWING, *STRIKE) == [("out-of-turn", "violation")]


def test_steps_show_the_hand_the_dice_and_the_wound():
    step = play(*struck(12)).steps[-1]
    assert (step.actor, step.action, step.target, step.hand) == ("Ogre", "attack", "Anseau", "Ogre")
    assert [(use.purpose, use.total) for use in step.rolls] == [("attack", 17)] * 2
    assert [(change.fighter, change.before, change.after) for change in step.changes] == [
        ("Anseau", 30, 18)
    ]
