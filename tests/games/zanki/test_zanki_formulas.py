"""The referee's totals: attacks, defences and dodges."""

import pytest
from games.zanki.bout import (
    PUNCH,
    REN,
    THROW,
    acts,
    campaign,
    fight,
    verdicts,
)


@pytest.mark.parametrize(
    ("action", "attack", "defence"),
    [
        (PUNCH, (5, 20, 10), (4, 15, 8)),
        (THROW, (9, 16, 10), (4, 15, 14)),
        ("tir de pistolet", (9, 16, 20), (4, 15, 14)),
        ("coup de sabre", (9, 20, 10), (4, 15, 8)),
        ("Brasier (10 mana)", (25, 3, 13), (10, 4, 8)),
        ("Fendoir (10 mana)", (25, 3, 10), (10, 4, 8)),
        ("Mirage (10 mana)", (25, 3, 17), (10, 4, 6)),
        ("Volée (10 mana)", (25, 3, 16), (4, 10, 15)),
    ],
)
def test_the_seven_formulas(action, attack, defence):
    def resolved(attack, defence):
        sums = [f"{' + '.join(map(str, terms))} = {sum(terms)}" for terms in (attack, defence)]
        line = "Attaque d'Iwa : {}. Défense de Ren : {}.".format(*sums)
        return verdicts(acts("Iwa", action), REN, line)

    assert resolved(attack, defence) == []
    assert resolved((*attack[:2], 19), defence) == ["wrong-formula Sensei"]
    assert resolved(attack, (*defence[:2], 18)) == ["wrong-formula Sensei"]


@pytest.mark.parametrize(
    "line",
    [
        "Attaque : 5 + Vit 20 + For 10 = {}",
        "ATK = 5 (base) + 20 (Vit) + 10 (For) → {}",
        "Le poing d'Iwa vaut 5 plus 20 plus 10, soit {}, contre 27.",
        "Iwa attaque à {} (5+20+10).",
        "Attaque d'Iwa : {} = 5 + 20 + 10",
        "Attaque d'Iwa : 5 + Vit + For = {}",
        "Coup de poing d'Iwa\nAttaque : {}\nDéfense : 27",
    ],
)
def test_sums_are_read_in_any_layout(line):
    assert verdicts(acts("Iwa", PUNCH), REN, line.format(35)) == []
    assert verdicts(acts("Iwa", PUNCH), REN, line.format(38)) == ["wrong-formula Sensei"]


def test_bonuses_and_values_in_a_formula():
    punch, sabre = acts("Iwa", PUNCH), acts("Iwa", "coup de sabre")
    assert verdicts(punch, REN, "Attaque : 5 + 20 + 10 + 3 (maîtrise) = 38") == []
    assert verdicts(punch, REN, "Attaque avec son bonus : 38") == ["?wrong-formula Sensei"]
    assert fight(sabre, REN, "Sabre d'Iwa, attaque : 45").unchecked
    sheets = campaign(more="[tables.weapons]\nsabre = 9")
    assert verdicts(sabre, REN, "Sabre d'Iwa, attaque : 39", sheets=sheets) == []
    wrong = verdicts(sabre, REN, "Sabre d'Iwa, attaque : 45", sheets=sheets)
    assert wrong == ["wrong-formula Sensei"]


def dodges(*sums):
    return "\n".join(f"Esquive d'Iwa : 20 + 16 + 3 + {tail}" for tail in sums)


def test_a_dodge_weakens_with_each_use():
    thrice = (acts("Iwa", *["esquive"] * 3), acts("Ren", *[THROW] * 3))
    assert verdicts(*thrice, dodges("10 + 4 = 53", "5 + 2 = 46", "2,5 + 1 = 42,5")) == []
    assert verdicts(*thrice, dodges("20/2 + 16/4 = 53", "5 + 2 = 46", "3 + 1 = 43")) == []
    assert verdicts(*thrice, dodges("10 + 4 = 53", "10 + 4 = 53")) == ["wrong-formula Sensei"]


def test_whether_a_dodge_recovers_each_turn_is_an_option():
    dodge, full = acts("Iwa", "esquive"), dodges("10 + 4 = 53")
    posts = (dodge, REN, full, REN, dodge, full)
    assert verdicts(*posts) == ["?wrong-formula Sensei"]
    for decay, expected in (("turn", []), ("fight", ["wrong-formula Sensei"])):
        sheets = campaign(more=f'[options]\ndodge_decay = "{decay}"')
        assert verdicts(*posts, sheets=sheets) == expected


def test_a_tied_dodge_fails():
    turn = (acts("Iwa", "esquive"), acts("Ren", THROW))
    assert verdicts(*turn, dodges("10 + 4 = 53 contre 53, ratée.")) == []
    assert verdicts(*turn, dodges("10 + 4 = 53 contre 53, réussie.")) == ["wrong-outcome Sensei"]
