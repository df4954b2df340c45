"""The book's worked examples and quizzes, and the cases at the edge of its numbers."""

import pytest
from games.sel.notation import DUEL, TRIO, check, final, paid, rolls, totals

STRICT_ORDER = "options.silent_delay = false"
FOUR = "Ana 13/20 | Bob 9/20 | Cyd 9/20 | Dov 16/20"
HEAL = 'spells."Lumière sacrée" = { cast = 2.5, heals = true }'
FIREBALL = 'spells."Boule de feu" = { cast = 2.5 }'


def armed(*weapons):
    return f"characters.Ana.weapons = {list(weapons)}"


@pytest.mark.parametrize(("third", "fourth"), [("Bob", "Cyd"), ("Cyd", "Bob")])
def test_v1_initiative_runs_downwards_and_a_tie_goes_either_way(third, fourth):
    script = f"""
        Dov: mêlée sur Ana | Ana esquive | Dov: fini
        Ana: mêlée sur Dov | Dov esquive | Ana: fini
        {third}: mêlée sur Dov | Dov esquive | {third}: fini
        {fourth}: mêlée sur Dov | Dov esquive
    """
    fight = check(script, STRICT_ORDER, FOUR)
    assert [step.hand for step in fight.steps if step.cost] == ["Dov", "Ana", third, fourth]
    assert fight.rounds == 1


def test_v1_the_second_may_not_play_before_the_first():
    check("Ana: mêlée sur Dov [!out-of-turn] | Dov esquive", STRICT_ORDER, FOUR)


@pytest.mark.parametrize(
    "ending", ["Ana 83 | Ana: ça passe", "Ana 47 | Ana: ça passe [!wrong-outcome]"]
)
def test_v2_an_object_gives_way_above_its_number(ending):
    check(f"Ana: je frappe la grille, il faut plus de 60 | {ending} | Bob: mêlée | Ana esquive")


def test_v3_an_exchange_needs_no_initiative_named_defence_or_wound_roll():
    fight = check("Bob: j'attaque Ana | Bob 55 | Ana 27 | Bob: mêlée | Ana esquive", opening="")
    assert totals(fight)[:2] == [55, 27]
    assert final(fight, "pa") == {"Bob": 20, "Ana": 100}


def test_v4_an_ambush_works_and_a_critical_shot_empties_the_pool():
    script = "Ana: embuscade sur Bob, chiffre 2 | Bob 4/6 | Ana: je tire sur Bob | Ana 97"
    fight = check(script, opening="")
    assert final(fight, "pa") == {"Ana": 60, "Bob": 0}
    assert rolls(fight, "attack")[0].critical


def test_v4_the_stance_is_paid_when_it_is_declared():
    script = "Ana: embuscade, chiffre 2 | Bob 4/6 | Ana: posture de tir puis tir sur Bob | Ana 97"
    assert final(check(script, opening=""), "pa") == {"Ana": 40, "Bob": 0}


@pytest.mark.parametrize(
    "first_blow", ["Bob: mêlée | Ana esquive", "Ana: mêlée [!out-of-turn] | Bob esquive"]
)
def test_v5_a_matching_number_gives_the_intruder_the_hand(first_blow):
    opening = "Bob: je sais où tu te caches | Ana: embuscade, chiffres 3, 4 et 6 | Bob 6/6"
    check(first_blow, STRICT_ORDER, opening)


def test_v6_a_bonus_makes_no_critical():
    fight = check("Ana: mêlée précision +30 | Bob esquive 70 v 20")
    assert totals(fight) == [100, 20]
    assert not rolls(fight, "attack")[0].critical
    assert final(fight, "pa") == {"Ana": 30, "Bob": 100}


@pytest.mark.parametrize(
    ("metres", "hits", "misses"), [(1, 6, 5), (3, 21, 20), (7, 61, 60), (10, 91, 90), (12, 96, 90)]
)
def test_v7_a_throw_must_exceed_ten_for_each_metre_after_the_first(metres, hits, misses):
    throw = f"Ana: je lance une pierre sur Bob, il est à {metres} m"
    assert paid(check(f"{throw} | Ana {hits} | Ana: touché")) == [("Ana", "throw", 40)]
    check(f"{throw} | Ana {misses} | Ana: touché [!wrong-outcome]")


@pytest.mark.parametrize(("words", "left"), [("je charge", 20), ("posture de combat, charge", 10)])
def test_v8_a_charge_drains_its_margin(words, left):
    fight = check(f"Ana: {words} | Bob esquive 85 v 40", opening="Ana 16/20 | Bob 13/20")
    assert final(fight, "pa") == {"Ana": left, "Bob": 55}


@pytest.mark.parametrize(("seconds", "minutes"), [(1200, 720), (30, 18), (10, 6)])
def test_v9_a_cooldown_lasts_36_times_longer(seconds, minutes):
    campaign = f"spells.Semonce = {{ cast = 0, cooldown = {seconds} }}"
    first = "Ana: semonce sur Bob | Ana 50"
    check(f"{first} | wait {min(minutes - 1, 19)} | Ana: semonce [!cooldown] | Ana 50", campaign)


@pytest.mark.parametrize(("seconds", "minutes"), [(30, 18), (10, 6)])
def test_v9_a_technique_is_back_after_its_cooldown(seconds, minutes):
    campaign = f"spells.Semonce = {{ cast = 0, cooldown = {seconds} }}"
    fight = check(f"Ana: semonce | Ana 50 | wait {minutes} | Ana: semonce | Ana 50", campaign)
    assert final(fight, "pa")["Ana"] == 40


INTERRUPTED_HEAL = """
    Ana: je passe
    Bob: mêlée précision +20 | Ana esquive | Bob: j'incante lumière sacrée
    Ana: tour 2 | Ana: mêlée | Ana 62
"""


def test_v10_a_spell_is_begun_with_what_is_left():
    script = (
        "Ana: je passe | Bob: mêlée précision +20 | Ana esquive | Bob: j'incante lumière sacrée"
    )
    fight = check(script, HEAL)
    assert (final(fight, "pa")["Bob"], final(fight, "fatigue")["Bob"]) == (0, 0)


def test_v10_an_abandoned_cast_leaves_the_pool_and_no_fatigue():
    fight = check(f"{INTERRUPTED_HEAL} Bob: j'abandonne mon sort", HEAL)
    assert (final(fight, "pa")["Bob"], final(fight, "fatigue")["Bob"]) == (100, 0)


def test_v10_upkeep_costs_the_attackers_roll():
    fight = check(f"{INTERRUPTED_HEAL} Bob: je maintiens", HEAL)
    assert final(fight, "pa")["Bob"] == 38


def test_v10_after_upkeep_22_are_still_owed():
    kept = f"{INTERRUPTED_HEAL} Bob: je maintiens | Ana: fini"
    check(f"{kept} | Bob: je termine mon sort [!unpaid-spell] | Bob 50", HEAL)
    next_round = "Bob: je continue mon sort | Ana: tour 3 | Ana: je passe"
    fight = check(f"{kept} | {next_round} | Bob: je termine mon sort | Bob 50", HEAL)
    assert (final(fight, "pa")["Bob"], final(fight, "fatigue")["Bob"]) == (78, 1)


@pytest.mark.parametrize("upkeep", ["124 PA", "62 PA [!wrong-cost]"])
def test_v10_a_trance_doubles_upkeep(upkeep):
    script = f"""
        Ana: je passe | Bob: transe | Bob: j'incante lumière sacrée
        Ana: tour 2 | Ana: mêlée | Ana 62 | Bob: je maintiens pour {upkeep}
    """
    check(script, HEAL)


def tired(charges):
    """Ana takes on fatigue through instant spells, and starts a round with a full pool."""
    script = []
    for price in range(20, 20 * charges + 1, 20):
        if price > 100:
            script += ["Ana: j'incante javelot de glace | Bob: je passe | Bob: nouveau tour"]
        words = "je termine mon sort" if price > 100 else "javelot de glace sur Bob"
        script += [f"Ana: {words} | Ana 50 | Ana: fini | Bob: je passe | Bob: nouveau tour"]
    return "\n".join(script)


@pytest.mark.parametrize(
    ("spell", "charges", "price"),
    [
        ("boule de feu", 0, 100),
        ("boule de feu", 1, 200),
        ("boule de feu", 2, 300),
        ("boule de feu", 3, 400),
        ("un sort de 3 secondes", 3, 480),
        ("un sort instantané", 8, 180),
    ],
)
def test_v11_v15_each_charge_of_fatigue_adds_the_price_once_more(spell, charges, price):
    start = f"Ana: mêlée | Bob esquive | Bob: je passe | Bob: nouveau tour\n{tired(charges)}"
    fight = check(f"{start}\nAna: j'incante {spell}, ça coûte {price} PA", FIREBALL)
    assert final(fight, "fatigue")["Ana"] == charges
    check(f"{start}\nAna: j'incante {spell}, ça coûte {price - 20} PA [!wrong-cost]", FIREBALL)


def test_v15_a_spell_of_180_takes_two_rounds_and_leaves_nine_charges():
    begun = f"{tired(8)}\nAna: j'incante un sort instantané, 180 PA"
    ended = "Bob: je passe | Bob: nouveau tour | Ana: je termine mon sort | Ana 50"
    fight = check(f"{begun} | {ended}")
    assert (final(fight, "pa")["Ana"], final(fight, "fatigue")["Ana"]) == (20, 9)


@pytest.mark.parametrize(
    ("weapon", "armour", "die", "left"),
    [
        ("épée", 2, 4, 4),
        ("épée", 3, 3, 5),
        ("épée", 4, 4, 5),
        ("épée", 4, 5, 4),
        ("épée", 4, 6, 3),
        ("hache", 4, 2, 5),
        ("hache", 4, 3, 4),
    ],
)
def test_v12_a_wound_roll_must_exceed_the_armour(weapon, armour, die, left):
    campaign = f"{armed(weapon)}\ncharacters.Bob = {{ hp = 5, armour = {armour} }}"
    fight = check(f"Ana: mêlée | Bob esquive 70 v 30 | Ana {die}/6", campaign)
    assert final(fight, "hp")["Bob"] == left


def test_v12_plate_and_leather_protect_like_mail():
    opening = f"Bob: j'ai 5 pv, je porte de la plaque et du cuir | {DUEL}"
    check("Ana: mêlée | Bob esquive 70 v 30 | Ana 4/6 | Bob: 4 pv", opening=opening)
    check("Ana: mêlée | Bob esquive 70 v 30 | Ana 3/6 | Bob: 5 pv", opening=opening)


def test_v13_a_fatality_adds_the_whole_pool_and_harms_nobody_else():
    script = """
        Ana: je passe | Bob: mêlée sur Cyd | Cyd esquive 70 v 30 | Bob 6/6 | Bob: fini
        Bob: tour 2 | Ana: fatalité sur Cyd | Ana 100
    """
    fight = check(script, "characters.Cyd = { hp = 2, armour = 1 }", TRIO)
    assert list(fight.roll_uses.values())[-1].total == 200
    assert (final(fight, "pa")["Ana"], final(fight, "pa")["Bob"]) == (0, 100)


QUIZ_ORDER = "Ana 13/20 | Bob 11/20 | Cyd 5/20"
ANA_SPENT, BOB_SPENT = (f"{name}: charge précision +20 | Cyd esquive" for name in ("Ana", "Bob"))


def test_v14_after_a_parry_the_hand_skips_an_empty_pool():
    script = f"""
        {ANA_SPENT} | Bob: mêlée sur Cyd | Cyd parade | Cyd: mêlée sur Bob | Bob parade
        Bob: mêlée sur Cyd | Cyd esquive
    """
    fight = check(script, STRICT_ORDER, QUIZ_ORDER)
    assert (fight.rounds, final(fight, "pa")) == (1, {"Ana": 0, "Bob": 20, "Cyd": 60})


def test_v14_with_nobody_else_to_play_the_parried_fighter_goes_on():
    script = (
        f"{ANA_SPENT} | {BOB_SPENT} | Cyd: mêlée sur Bob | Bob parade | Cyd: mêlée | Bob esquive"
    )
    fight = check(script, STRICT_ORDER, QUIZ_ORDER)
    assert (fight.rounds, final(fight, "pa")) == (1, {"Ana": 0, "Bob": 0, "Cyd": 20})


def test_v14_when_every_pool_is_empty_the_first_plays_a_new_round():
    script = f"""
        {ANA_SPENT} | {BOB_SPENT} | Cyd: charge précision +20 sur Bob | Bob parade
        Ana: mêlée sur Bob | Bob esquive
    """
    fight = check(script, STRICT_ORDER, QUIZ_ORDER)
    assert (fight.rounds, final(fight, "pa")) == (2, {"Ana": 60, "Bob": 100, "Cyd": 100})


@pytest.mark.parametrize(
    ("weapons", "attack", "dodge", "parry", "price"),
    [
        pytest.param(["dague"], 10, 0, -20, 40, id="v16"),
        pytest.param(["masse à deux mains"], 10, -10, -30, 40, id="v17"),
        pytest.param(["bâton à deux mains"], 10, -10, 10, 40, id="v18"),
        pytest.param(["hache à deux mains", "hache à deux mains"], 10, -10, -30, 50, id="v19"),
        pytest.param(["hache", "dague"], 0, 0, -20, 50, id="v20 axe"),
        pytest.param(["dague", "hache"], 10, 0, -20, 50, id="v20 dagger"),
        (["épée"], 0, 0, 0, 40),
        (["épée", "bouclier"], -10, 0, 0, 40),
        (["mains nues"], 0, 0, -30, 40),
        (["hallebarde à deux mains"], 20, -10, 0, 50),
    ],
)
def test_weapons_change_rolls_and_prices(weapons, attack, dodge, parry, price):
    script = f"""
        Ana: mêlée avec ma {weapons[0]} | Bob esquive 30 v 90 | Ana: fini
        Bob: mêlée | Ana esquive 20 v 80 | Bob: mêlée | Ana parade 20 v 80
    """
    fight = check(script, armed(*weapons))
    own = [use.total for use in rolls(fight, "attack", "defence") if use.actor == "Ana"]
    assert own == [30 + attack, 80 + dodge, 80 + parry]
    assert paid(fight)[0] == ("Ana", "melee", price)


def test_v17_a_mace_drains_its_margin():
    fight = check("Ana: mêlée | Bob esquive 60 v 30", armed("masse à deux mains"))
    assert final(fight, "pa") == {"Ana": 60, "Bob": 60}


def test_v18_a_staff_never_wounds():
    campaign = f"{armed('bâton à deux mains')}\ncharacters.Bob = {{ hp = 5, armour = 1 }}"
    fight = check("Ana: mêlée | Bob esquive 60 v 30 | Ana 6/6", campaign)
    assert final(fight, "hp")["Bob"] == 5


@pytest.mark.parametrize("weapons", [["hache à deux mains"] * 2, ["hache", "dague"]])
def test_v19_v20_two_weapons_keep_the_hand_and_an_axe_pierces(weapons):
    campaign = f"{armed(*weapons)}\ncharacters.Bob = {{ hp = 5, armour = 4 }}"
    script = "Ana: mêlée | Bob parade | Ana: mêlée à la hache | Bob esquive 70 v 30 | Ana 3/6"
    fight = check(script, campaign)
    assert (final(fight, "pa")["Ana"], final(fight, "hp")["Bob"]) == (0, 4)


def test_three_blows_in_one_turn_are_too_many():
    check("Ana: mêlée | Bob esquive\n" * 2 + "Ana: mêlée [!pa-overspend] | Bob esquive")


def test_three_careless_blows_prove_nothing():
    check("Ana: mêlée précision -10 | Bob esquive\n" * 3, doubts=False)


def test_a_parried_fighter_plays_again_once_the_other_has_spent_all():
    script = """
        Ana: mêlée | Bob parade | Bob: charge précision +20 | Ana esquive
        Ana: mêlée, il me reste 20 PA | Bob esquive
    """
    fight = check(script)
    assert (fight.rounds, final(fight, "pa")) == (1, {"Ana": 20, "Bob": 0})


@pytest.mark.parametrize(
    ("bonus", "die", "pools"),
    [
        (10, 95, (50, 100)),
        (10, 96, (50, 0)),
        (30, 3, (0, 100)),
        (10, 5, (0, 100)),
        (10, 6, (50, 100)),
    ],
)
def test_only_the_natural_roll_makes_a_critical_or_a_fumble(bonus, die, pools):
    fight = check(f"Ana: mêlée précision +{bonus} | Bob esquive {die} v 50")
    assert tuple(final(fight, "pa").values()) == pools


def test_a_low_initiative_is_no_fumble():
    fight = check("Ana: je passe | Bob: charge | Ana esquive", opening="Ana 15/20 | Bob 3/20")
    assert final(fight, "pa")["Bob"] == 20


def test_an_undefended_critical_takes_a_full_pool():
    check("Ana: mêlée | Ana 98 | Ana: fini | Bob: mêlée [!missed-critical] | Ana esquive")


@pytest.mark.parametrize(
    ("dice", "choice", "pools"),
    [
        ("80 v 30", "Bob: je ramasse mon arme, je tombe à 1 PA", (60, 1)),
        ("80 v 30", "Bob: je continue à mains nues", (60, 100)),
        ("79 v 30", "", (60, 100)),
        ("20 v 70", "Ana: je ramasse mon arme, je tombe à 1 PA", (1, 100)),
        ("20 v 70", "Ana: je continue à mains nues", (60, 100)),
    ],
)
def test_whoever_loses_a_disarm_by_50_chooses(dice, choice, pools):
    fight = check(f"Ana: je désarme Bob | Bob esquive {dice}\n{choice}")
    assert tuple(final(fight, "pa").values()) == pools


@pytest.mark.parametrize(("die", "pools"), [(2, (30, 100)), (5, (80, 50))])
def test_the_loser_of_a_feint_loses_50(die, pools):
    fight = check(f"Ana: feinte, 1 2 3 | Bob {die}/6")
    assert tuple(final(fight, "pa").values()) == pools


def sigh_at(left):
    return f"Ana: charge précision +{20 - left} | Bob esquive | Ana: soupir"


def test_a_sigh_at_14_adds_14_to_the_next_roll():
    fight = check(f"{sigh_at(14)} | Bob: mêlée | Ana esquive 50 v 40")
    assert totals(fight)[-2:] == [50, 54]
    assert final(fight, "pa")["Ana"] == 0


def test_a_sigh_at_15_is_not_allowed():
    check(
        f"{sigh_at(15)} [!illegal-sigh] | Bob: mêlée | Ana esquive 50 v 40"
        " | Ana: 40 + 15 = 55, esquivé"
    )
