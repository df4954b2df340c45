"""The price of each action, and what stances and cover add to a roll."""

import pytest
from games.sel.notation import check, final, paid, totals


@pytest.mark.parametrize(
    ("script", "price"),
    [
        ("je bois une potion", 10),
        ("mêlée | Bob esquive", 40),
        ("tir sur Bob | Ana 50", 40),
        ("je lance un couteau sur Bob | Ana 50", 40),
        ("je lance un objet lourd sur Bob | Ana 50", 80),
        ("charge | Bob esquive", 80),
        ("tir dégainé | Ana 50", 20),
        ("arc de cercle | Bob esquive", 20),
        ("je désarme Bob | Bob esquive", 40),
        ("feinte 1 2 3 | Bob 5/6", 20),
        ("sort instantané sur Bob | Ana 50", 20),
        ("sort de 1,5 s sur Bob | Ana 50", 60),
        ("sort de 2 s, précision -30 | Ana 50", 50),
        ("posture neutre", 10),
        ("posture de combat", 10),
        ("posture de tir", 20),
        ("posture défensive", 10),
        ("posture berserker", 10),
        ("transe", 10),
        ("je me mets à couvert", 10),
        ("j'avance de 3 m", 45),
    ],
)
def test_price(script, price):
    fight = check(f"Ana: {script} | Ana: fini | Bob: mêlée | Bob 50")
    assert sum(cost for actor, _, cost in paid(fight) if actor == "Ana") == price


@pytest.mark.parametrize(("armour", "price"), [(1, 30), (2, 30), (3, 60), (4, 90)])
def test_armour_slows_a_move(armour, price):
    fight = check(
        "Ana: j'avance de 2 m | Bob: mêlée | Ana esquive", f"characters.Ana.armour = {armour}"
    )
    assert final(fight, "pa")["Ana"] == 100 - price


@pytest.mark.parametrize(
    ("script", "total"),
    [
        ("Ana: posture de combat | Ana: tir sur Bob | Ana 70", 40),
        ("Ana: posture de tir | Ana: tir sur Bob | Ana 70", 70),
        ("Ana: tir dégainé | Ana 70", 20),
        ("Ana: arc de cercle | Ana 70", 20),
        ("Ana: posture berserker | Ana: mêlée | Ana 50", 80),
        ("Ana: posture défensive | Ana: mêlée | Ana 50", 20),
        ("Ana: posture défensive | Bob: mêlée | Bob 50", 20),
        ("Ana: transe | Ana: sort instantané sur Bob | Ana 50", 80),
        ("Ana: sort de 2 s, précision -20 | Ana 50", 30),
        ("Ana: couvert léger | Bob: mêlée | Bob 50", 60),
        ("Ana: couvert fort | Bob: mêlée | Bob 50", 80),
        ("Ana: couvert moyen | Bob: posture de tir, tir | Bob 50", 30),
    ],
)
def test_modifier(script, total):
    assert totals(check(f"{script} | Bob: mêlée | Bob 10"))[0] == total


def test_the_defender_may_buy_precision():
    fight = check("Ana: mêlée | Bob: parade précision +25 | Ana 50 | Bob 40 | Bob: paré")
    assert (totals(fight), final(fight, "pa")["Bob"]) == ([50, 65], 75)


def test_an_arc_may_parry():
    fight = check("Ana: mêlée | Bob: je pare avec un arc de cercle | Ana 20 | Bob 90")
    assert (totals(fight), final(fight, "pa")["Bob"]) == ([20, 40], 80)


def test_an_arc_gives_the_combat_stance():
    check("Ana: posture neutre | Ana: arc de cercle | Bob esquive | Ana: mêlée | Bob esquive")


def test_a_move_ends_the_defensive_stance():
    fight = check("Ana: posture défensive | Ana: je recule de 1 m | Bob: mêlée | Bob 50")
    assert totals(fight) == [50]


@pytest.mark.parametrize(("die", "pools"), [(91, (60, 0)), (90, (60, 100)), (10, (0, 100))])
def test_claws_widen_criticals_and_fumbles(die, pools):
    fight = check(f"Ana: mêlée | Bob esquive {die} v 50", 'characters.Ana.weapons = ["griffes"]')
    assert tuple(final(fight, "pa").values()) == pools


def test_a_shield_hinders_the_attacker():
    fight = check(
        "Ana: mêlée | Bob esquive 50 v 45", 'characters.Bob.weapons = ["épée", "bouclier"]'
    )
    assert totals(fight) == [40, 45]


@pytest.mark.parametrize(("attack", "left"), [("tir sur Bob", 4), ("javelot de glace sur Bob", 5)])
def test_a_bullet_gets_through_plate_where_a_spell_does_not(attack, left):
    campaign = 'characters.Ana.weapons = ["fusil"]\ncharacters.Bob = { hp = 5, armour = 4 }'
    assert final(check(f"Ana: {attack} | Ana 80 | Ana 3/6", campaign), "hp")["Bob"] == left


def test_a_disarm_never_wounds():
    script = (
        "Ana: je désarme Bob | Bob esquive 90 v 20 | Ana 5/6 | Ana: tu perds 1 pv [!wrong-damage]"
    )
    check(script, "characters.Bob = { hp = 5, armour = 1 }")


def test_a_heal_works_on_a_low_roll_and_drains_nobody_on_a_high_one():
    check("Ana: soins rapides sur moi | Ana 6 | Ana: réussi")
    fight = check("Ana: soins rapides sur moi | Ana 99 | Bob: mêlée | Ana esquive")
    assert final(fight, "pa") == {"Ana": 40, "Bob": 60}


def test_a_spell_may_be_resisted():
    check("Ana: cri psychique sur Bob | Bob: je résiste | Ana 40 | Bob 70 | Bob: résisté")


def test_a_death_knight_does_not_tire():
    script = "Ana: toucher de glace, 20 PA | Ana 50 | Ana: frappe de peste, 20 PA | Ana 50"
    fight = check(script, 'characters.Ana.class = "chevalier de la mort"')
    assert final(fight, "pa")["Ana"] == 60
