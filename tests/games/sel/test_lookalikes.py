"""Lines that look like one thing and mean another."""

import pytest
from games.sel.notation import DUEL, REFEREED, cases, check, final, paid

ANA = "Ana: mêlée | Bob esquive"
BOB = "Bob: mêlée | Ana esquive"
HIT = "Ana: mêlée | Bob esquive 70 v 30"
SPELLS = "spells.Brasier = { cast = 3 }\nspells.Semonce = { cast = 0 }"


@pytest.mark.parametrize(
    **cases(
        no_more_fatigue="Ana: voilà, plus de charge. semonce, 20 PA | Ana 50 | Ana: reste 80 PA",
        rule_recalled="Ana: tir | Bob esquive 60 v 80 | Ana: un tir ne se pare pas | Ana 4/6",
        upkeep_is_no_turn="""
            Ana: je passe | Bob: j'incante brasier | Ana: tour 2 | Ana: mêlée | Ana 15
            Bob: je maintiens mon sort | Ana: mêlée | Ana 12
        """,
        failed_dodge="Ana: charge | Bob esquive 70 v 40 | Bob: raté | Bob: reste 70 PA",
        own_dodge_succeeds=f"{ANA} | Bob: réussi",
    )
)
def test_nothing_is_found(script):
    assert check(script, SPELLS).findings == ()


def test_a_defenders_failure_is_a_hit():
    assert final(check("Ana: charge | Bob esquive 70 v 40 | Bob: loupé"), "pa")["Bob"] == 70


def test_expecting_trouble_is_no_delay():
    opening = "Bob: je m'attends au pire | Ana: embuscade, chiffre 3 | Bob 5/6"
    script = f"{ANA} | Ana: fini | Bob: mêlée | Bob 4 | Bob: mêlée [!missed-fumble] | Ana esquive"
    check(script, opening=opening)


def test_modifiers_that_cancel_out_take_nothing_back():
    script = """
        Ana: posture berserker | Ana: fini | Bob: mêlée | Ana esquive
        Ana: esquivé [!illegal-defence] | Bob: posture défensive
        Ana: tour 2, mêlée, les bonus s'annulent | Bob esquive
    """
    check(script)


def test_precision_put_on_a_rolled_blow_is_no_second_blow():
    script = "Ana: mêlée | Bob esquive 50 v 60"
    late = "Ana: j'ajoute précision +15 à cette attaque, touché [!illegal-precision]"
    assert final(check(f"{script} | {late} | Ana 4/6"), "pa")["Ana"] == 45


def test_a_narrated_charge_on_a_named_foe_is_a_charge():
    check("*Ana serre les dents et charge Bob. | Bob esquive | Ana: cac [!pa-overspend] | Ana 40")


def test_a_discount_holds_for_one_action():
    script = "Ana: charge | Maud: je t'accorde la charge à 60 | Bob esquive | Ana: mêlée | Ana 40"
    assert paid(check(script, opening=REFEREED))[-1] == ("Ana", "melee", 40)


def test_hit_points_regained_are_not_hit_points_left():
    script = f"Bob: 5 pv, cuir | {HIT} | Ana 6/6 | Bob: potion, je récupère 1 pv"
    check(f"{script} | {HIT} | Ana 4/6 | Bob: mêlée | Ana esquive", doubts=False)


def test_keeping_ones_weapon_costs_the_pool():
    script = "Ana: je désarme Bob | Bob esquive 90 v 20 | Bob: je garde mon épée | Ana: fini"
    check(f"{script} | Bob: mêlée [!pa-overspend] | Ana esquive")


def test_a_percentage_is_no_price():
    assert check("Ana: je frappe, la porte est à 30% | Bob esquive").findings == ()


def test_a_blow_by_a_stranger_is_not_the_speakers():
    script = "Ana: charge | Ana: le dragon frappe fort | Bob esquive 70 v 40"
    assert paid(check(script)) == [("Ana", "charge", 80)]


def test_a_bystanders_die_is_no_initiative():
    assert check(ANA, opening="Ana 15/20 | Zoé 63 | Bob 8/20").findings == ()


LEGAL = {
    "old count and loss": "{hit} | Ana 4/6 | Bob: 5 pv moins 1",
    "old count and new": "{hit} | Ana 4/6 | Bob: de 5 pv je passe à 4",
    "a brave word": "{hit} | Ana 4/6 | Bob: juste une égratignure",
    "after a count that was off": "{hit} | Ana 4/6 | Bob: 3 pv | {hit} | Ana 4/6 | Bob: 3 pv",
    "gold": "{miss} | Ana: il me reste 80 po",
    "a distance": "{miss} | Ana: 2 m nous séparent | {miss}",
    "a real sigh": "{miss} | Ana: soupir... | {miss}",
    "precision bought": "Ana: mêlée, je dépense 20 pour la précision | Bob esquive",
    "a hit unsaid": "{miss} | Ana: touché... ah non",
    "the other's success": "{miss} | Ana: tu as réussi",
    "an idle hit": "{hit} | Ana 1/6 | {miss} | Ana: dans le mille",
    "two defences": "Ana: mêlée | Bob: au lieu de parer j'esquive | Ana 30 | Bob 60 | {miss}",
    "two attacks": "{miss} | Ana: trop près pour charger donc mêlée | Bob esquive",
    "a flourish": "{hit} | Ana 4/6 | Bob: 4 pv | Ana: mêlée, le coup de grâce ! | Bob esquive",
    "a stance that is left": "Ana: fini la posture neutre | {miss}",
    "a pass in other words": "{miss} | {miss} | Ana: fini | Bob: vas-y | {miss}",
    "a free attack": "{miss} | {miss} | Maud: Ana a droit à une attaque | {miss}",
    "one metre's price": "Ana: j'avance de 2 m à 15 PA le mètre | {miss}",
    "two distances": "Ana: je recule de 2 m pour être à 6 m, 30 PA | {miss}",
    "a range of numbers": "Ana: feinte de 1 à 3 | Bob 6/6",
    "numbers counted": "Ana: feinte, 3 chiffres : 1 2 5 | Bob 6/6",
}


@pytest.mark.parametrize("script", LEGAL.values(), ids=list(LEGAL))
def test_legal_play_in_misleading_words_is_no_violation(script):
    script = script.format(miss="Ana: mêlée | Bob esquive", hit="Ana: mêlée | Bob esquive 70 v 30")
    opening = f"Maud: j'arbitre. 5 pv et cuir pour tous | {DUEL}"
    check(f"{script} | Bob: mêlée | Ana esquive", opening=opening, doubts=False)
