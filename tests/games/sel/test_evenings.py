"""Telling an evening's fights apart, and who won each."""

from random import Random

import pytest
from games.sel.generator import CAMPAIGN, Table
from games.sel.notation import DUEL, render
from support import fights_of

from sel_audit.events import Severity

BLOW = "Ana: mêlée | Bob esquive 70 v 20 | Ana 6/6"
MISS = "Ana: mêlée | Bob esquive"
OTHERS = "Cyd 12/20 | Dov 4/20 | Cyd: mêlée | Dov esquive 70 v 20 | Cyd 6/6"


def evening(script):
    return fights_of(render(script))


def faults(fights):
    return [
        (f.rule, f.actor, f.severity.value)
        for fight in fights
        for f in fight.findings
        if f.severity is not Severity.NOTE
    ]


def casts(fights):
    return [sorted(fighter.name for fighter in fight.fighters) for fight in fights]


@pytest.mark.parametrize(
    ("words", "winners", "ending"),
    [
        ("Maud: Ana l'emporte par abandon", ("Ana",), "forfeit"),
        ("Bob: je me rends", ("Ana",), "forfeit"),
        ("Maud: victoire de Bob aux points", ("Bob",), "decision"),
        ("Maud: Ana s'incline", ("Bob",), "decision"),
        ("Maud: match nul", (), "draw"),
        ("Maud: Bob gagne l'initiative", (), None),
    ],
)
def test_a_stated_result(words, winners, ending):
    [fight] = evening(f"Maud: j'arbitre | {DUEL} | {MISS} | {words}")
    assert (fight.winners, fight.ending) == (winners, ending)


def test_a_boast_is_a_question_and_no_result():
    [fight] = evening(f"{DUEL} | {MISS} | Bob: je gagne")
    assert fight.winners == ()
    assert [question.topic for question in fight.questions] == ["result kind"]


def test_first_blood_ends_the_fight():
    [fight] = evening(f"Maud: j'arbitre, 5 pv, cuir, au premier sang | {DUEL} | {BLOW} | Bob: 3 pv")
    assert fight.winners == ("Ana",)


def test_a_rematch_needs_no_initiative():
    again = "Bob: revanche ! | Bob: mêlée | Ana esquive"
    fights = evening(f"Ana: 2 pv et tissu chacun | {DUEL} | {BLOW} | Bob: 0 pv | {again}")
    assert [fight.winners for fight in fights] == [("Ana",), ()]
    assert faults(fights) == []


def test_a_team_wins_when_the_last_of_the_other_falls():
    start = "Maud: j'arbitre, Ana et Cyd contre Bob et Dov. 2 pv et tissu pour tous"
    dice = "Ana 18/20 | Cyd 14/20 | Bob 9/20 | Dov 2/20"
    first = "Ana: mêlée sur Bob | Bob esquive 70 v 20 | Ana 6/6 | Bob: 0 pv | Ana: fini"
    second = "Cyd: mêlée sur Dov | Dov esquive 70 v 20 | Cyd 6/6 | Dov: 0 pv"
    [fight] = evening(f"{start} | {dice} | {first} | {second}")
    assert (fight.winners, fight.ending) == (("Ana", "Cyd"), "knockout")


@pytest.mark.parametrize(
    "sheet",
    [
        "Ana contre Bob, 4 pv et maille pour tous",
        "Ana contre Bob : 4 pv, maille",
        "4 pv, maille, pour tout le monde",
    ],
)
def test_a_sheet_for_both_fighters(sheet):
    fights = evening(
        f"Maud: j'arbitre. {sheet} | {DUEL} | Ana: fini | Bob: mêlée | "
        "Ana esquive 70 v 20 | Bob 6/6 | Ana: 3 pv"
    )
    assert faults(fights) == [("wrong-damage", "Ana", "violation")]


def test_the_evening_s_sheet_holds_for_its_later_fights():
    start = "Maud: j'arbitre. toute la soirée, 4 pv et maille pour tous"
    fights = evening(f"{start} | {DUEL} | {BLOW} | Bob: 2 pv | wait 20 | {OTHERS} | Dov: 3 pv")
    assert casts(fights) == [["Ana", "Bob"], ["Cyd", "Dov"]]
    assert faults(fights) == [("wrong-damage", "Dov", "violation")]


def test_what_is_said_for_one_fight_leaves_the_evening_s_sheet_alone():
    start = "Maud: j'arbitre. 4 pv et maille pour tous"
    first = f"Maud: 7 pv chacun, au premier sang | {DUEL} | {BLOW} | Bob: 5 pv"
    fights = evening(f"{start} | {first} | wait 20 | {OTHERS} | Dov: 2 pv")
    assert [(fight.winners, fight.findings) for fight in fights] == [(("Ana",), ()), ((), ())]


def test_players_win_together_against_the_referee_s_creature():
    start = "Maud: j'arbitre. le troll a 2 pv, cuir | Ana 15/20 | Bob 9/20 | Maud 2/20"
    fall = "Ana: mêlée sur le troll | Maud esquive 70 v 20 | Ana 6/6 | Maud: le troll a 0 pv"
    [fight] = evening(f"{start} | {fall}")
    assert fight.winners == ("Ana", "Bob")


def test_a_fight_resumed_the_next_day_keeps_its_wounds():
    first = f"Ana: 6 pv et cuir chacun | {DUEL} | {BLOW} | Bob: 4 pv | Ana: pause, à demain"
    second = f"wait 1400 | Ana: on reprend le duel | Ana: tour 2 | {BLOW} | Bob: 5 pv"
    fights = evening(f"{first} | {second}")
    assert len(fights) == 1
    assert faults(fights) == [("wrong-damage", "Bob", "violation")]


def duels():
    tables = (Table(seed) for seed in range(1000))
    return (table for table in tables if len(table.fighters) == 2)


def test_two_legal_duels_shuffled_together_are_two_clean_fights():
    tables = duels()
    for seed in range(20):
        other = next(tables).play().replace("Aude", "Gwen").replace("Brieuc", "Hoël")
        queues = [next(tables).play().splitlines(), other.splitlines()]
        turns = [rank for rank, queue in enumerate(queues) for _ in queue]
        Random(seed).shuffle(turns)
        script = "\n".join(queues[rank].pop(0) for rank in turns)
        fights = fights_of(render(script), campaign=CAMPAIGN)
        assert sorted(casts(fights)) == [["Aude", "Brieuc"], ["Gwen", "Hoël"]], seed
        assert "violation" not in [severity for *_, severity in faults(fights)], seed


def test_a_sheet_from_an_earlier_fight_keeps_the_order_of_its_values():
    first = f"Ana: épée, plaque, 5 pv | {DUEL} | {BLOW} | Bob: je me rends"
    earlier, later = evening(f"{first} | {DUEL} | {BLOW}")
    given, kept = (
        [role for act in fight.transcript.of_kind("sheet") for role in act.figures]
        for fight in (earlier, later)
    )
    assert len(given) == 3
    assert kept == given
