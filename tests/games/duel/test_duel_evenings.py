"""Telling an evening's duels apart, and who won each."""

from itertools import chain

import pytest
from games.sel.notation import render
from support import fights_of

SYSTEM = "Maud: j'arbitre. d20 opposé, 2 pv, 1 par touche"


def blow(attacker, defender, attack=15, defence=4):
    return f"{attacker}: j'attaque | {attacker} {attack}/20 | {defender} {defence}/20"


def even(one="Ana", other="Bob"):
    return f"{blow(one, other)} | {blow(other, one, 3)}"


def won(winner="Ana", loser="Bob"):
    return f"{even(winner, loser)} | {blow(winner, loser)} | {loser}: 0 pv"


def evening(*parts):
    fights = fights_of(render(" | ".join((SYSTEM, *parts))), "duel")
    assert [finding.rule for fight in fights for finding in fight.findings] == []
    return fights


@pytest.mark.parametrize(
    ("words", "winners", "ending"),
    [
        ("Maud: Ana l'emporte par abandon", ("Ana",), "forfeit"),
        ("Bob: je me rends", ("Ana",), "forfeit"),
        ("Maud: victoire de Bob aux points", ("Bob",), "decision"),
        ("Maud: Ana gagne avec 2 pv", ("Ana",), "decision"),
        ("Maud: match nul", (), "draw"),
        ("Bob: je gagne", (), None),
        ("Maud: je donne le combat à Bob", ("Bob",), "decision"),
        ("Maud: Bob a perdu", ("Ana",), "decision"),
        ("Maud: belle victoire sur Bob", ("Ana",), "decision"),
        ("Maud: Ana remporte la joute", ("Ana",), "decision"),
        ("Maud: Ana gagne du terrain", (), None),
        ("Maud: le vainqueur rencontrera Bob", (), None),
    ],
)
def test_a_stated_result(words, winners, ending):
    [fight] = evening(even(), words)
    assert (fight.winners, fight.ending) == (winners, ending)


def test_a_tie_after_the_last_dice_may_be_a_draw():
    [fight] = evening(even(), "Maud: temps écoulé, égalité")
    assert (fight.ending, [question.topic for question in fight.questions]) == (
        None,
        ["result kind"],
    )


def test_first_blood_holds_for_one_duel():
    fights = evening("Maud: au premier sang", even(), "Maud: revanche", even("Bob", "Ana"))
    assert [fight.winners for fight in fights] == [("Ana",), ()]


def test_a_tournament_keeps_each_result_with_its_duel():
    fights = evening(
        won(),
        "Maud: victoire d'Ana",
        won("Cyd", "Dov"),
        "Maud: Ana contre Cyd",
        even("Ana", "Cyd"),
        "Maud: Cyd gagne aux points",
    )
    assert [fight.winners for fight in fights] == [("Ana",), ("Cyd",), ("Cyd",)]


def test_the_system_outlasts_a_pause_and_gives_way_to_a_new_one():
    fights = evening(
        "Bob: moi 3 pv", even(), "wait 60", even("Cyd", "Dov"), "Maud: revanche, 5 pv", even()
    )
    assert [[one.hp for one in fight.fighters] for fight in fights] == [[2, 2], [2, 1], [5, 4]]


@pytest.mark.parametrize("call", ["Maud: Ana contre Bob, et Cyd contre Dov", "Maud: allez-y"])
def test_two_duels_at_once(call):
    ours = [blow("Ana", "Bob"), blow("Bob", "Ana", 3), blow("Ana", "Bob"), "Bob: 0 pv"]
    theirs = [f"{blow('Cyd', 'Dov', 3)} | {even('Dov', 'Cyd')}", blow("Dov", "Cyd"), "Dov: gg"]
    named = [part.replace("Cyd: j'attaque", "Cyd: j'attaque Dov") for part in theirs]
    fights = evening(call, *chain(*zip(ours, named, strict=False)), ours[-1])
    assert [fight.winners for fight in fights] == [("Ana",), ("Dov",)]


def test_a_team_wins_when_the_last_of_the_other_falls():
    turn = [blow("Ana", "Bob"), blow("Bob", "Cyd", 3), blow("Cyd", "Dov"), blow("Dov", "Ana", 3)]
    [fight] = evening("Maud: Ana et Cyd contre Bob et Dov", *turn, turn[0], turn[2])
    assert (fight.winners, fight.ending) == (("Ana", "Cyd"), "knockout")


def test_a_duel_resumed_the_next_day_keeps_its_wounds():
    [fight] = evening(even(), "wait 1400", "Ana: on reprend le duel", blow("Ana", "Bob"))
    assert fight.winners == ("Ana",)
