"""When a round begins, who has the hand, and when PA are paid or lost."""

import pytest
from games.sel.notation import TRIO, cases, check, final

STRICT_ORDER = "options.silent_delay = false"
SPELLS = "spells.Brasier = { cast = 3 }\nspells.Semonce = { cast = 0 }"
ANA = "Ana: mêlée sur Bob | Bob esquive"
BOB = "Bob: mêlée sur Ana | Ana esquive"
CYD = "Cyd: mêlée sur Ana | Ana esquive"
ANA_CHARGES = "Ana: charge sur Bob | Bob esquive"
ANA_EMPTIES = "Ana: charge précision +20 sur Bob | Bob esquive"
ANA_OVERSPENDS = "Ana: charge sur Bob [!pa-overspend] | Bob esquive"


@pytest.mark.parametrize(
    "call",
    [
        "tour 2",
        "T2",
        "round 2, à moi",
        "nouveau tour",
        "deuxième tour",
        "tout le monde récupère ses PA",
        "bon bah on attaque le tour 2",
    ],
)
def test_an_announced_round_fills_every_pool(call):
    fight = check(f"{ANA_CHARGES} | {BOB} | Bob: {call}")
    assert (fight.rounds, final(fight, "pa")) == (2, {"Ana": 100, "Bob": 100})


@pytest.mark.parametrize(**cases(acted=BOB, passed="Bob: je passe", delayed="Bob: délai"))
def test_a_round_begins_unannounced_once_everyone_had_the_hand(script):
    fight = check(f"{ANA_CHARGES} | {script} | {ANA_CHARGES}")
    assert (fight.rounds, final(fight, "pa")) == (2, {"Ana": 20, "Bob": 100})


def test_a_fighter_who_lost_their_pa_need_not_play():
    assert check(f"Ana: charge | Bob esquive 98 v 30 | {ANA_CHARGES}").rounds == 2


def test_no_round_begins_while_a_third_fighter_is_due():
    check(f"{ANA_CHARGES} | {BOB} | {ANA_OVERSPENDS} | {CYD}", opening=TRIO, doubts=False)


def test_a_fallen_fighter_holds_no_round_back():
    script = f"Ana: charge sur Cyd | Cyd esquive 70 v 60 | Ana 6/6 | {BOB} | {ANA_CHARGES}"
    assert check(script, "characters.Cyd = { hp = 2, armour = 1 }", TRIO).rounds == 2


def test_only_the_first_in_order_opens_a_round():
    check(f"{ANA_CHARGES} | {BOB} | {BOB} | Bob: mêlée [!pa-overspend] | Ana esquive")


def test_the_second_opens_a_round_in_which_the_first_has_no_pa():
    script = f"{ANA_EMPTIES} | Bob: charge | Ana esquive 97 v 30 | Bob: charge | Ana esquive"
    fight = check(script)
    assert (fight.rounds, final(fight, "pa")) == (2, {"Ana": 0, "Bob": 20})


def test_a_pass_opens_a_round():
    fight = check(f"{ANA_CHARGES} | {BOB} | {BOB} | Ana: je passe | {BOB}")
    assert (fight.rounds, final(fight, "pa")["Bob"]) == (2, 60)


def test_leftover_pa_are_lost():
    check(f"{ANA_CHARGES} | {BOB} | {ANA} | {ANA} | Ana: mêlée [!pa-overspend] | Bob esquive")


@pytest.mark.parametrize("hasty", ["arc de cercle | Ana esquive", "tir dégainé | Bob 30"])
def test_a_hasty_action_out_of_turn_is_not_the_hand(hasty):
    check(f"{ANA} | Bob: {hasty} | {ANA} | Ana: mêlée [!pa-overspend] | Bob esquive")


def test_a_silent_delay_does_not_excuse_playing_on_after_a_parry():
    check("Ana: mêlée | Bob parade | Ana: mêlée [!acts-after-parry] | Bob esquive")


def test_a_fighter_who_played_on_after_a_spell_is_still_due():
    script = f"Ana: semonce sur Bob | Ana 50 | Ana: fini | {BOB} | Bob: tour 2 | Ana: mêlée"
    check(f"{script} | Bob parade | Ana: mêlée [!acts-after-parry] | Bob esquive", SPELLS)


def test_an_announced_delay_excuses_it():
    fight = check(f"Ana: mêlée | Bob parade | Bob: délai | {ANA}")
    assert final(fight, "pa")["Bob"] == 100


def test_nobody_gives_up_pa_that_would_pay_for_their_next_action():
    script = f"Ana: mêlée | Bob esquive 97 v 30 | {ANA}"
    fight = check(script)
    assert (fight.rounds, final(fight, "pa")) == (1, {"Ana": 20, "Bob": 0})


@pytest.mark.parametrize(("balance", "rounds"), [(20, 1), (60, 2)])
def test_a_stated_balance_tells_whether_a_parried_fighter_kept_their_pa(balance, rounds):
    script = f"Ana: mêlée | Bob parade | {BOB} | {BOB} | {ANA} | Ana: il me reste {balance} PA"
    fight = check(script)
    assert (fight.rounds, final(fight, "pa")["Ana"]) == (rounds, balance)


def test_a_parried_fighter_may_let_their_pa_go():
    assert check(f"Ana: mêlée | Bob parade | {BOB} | {ANA_CHARGES}").rounds == 2


def test_a_parried_fighter_who_claims_their_pa_is_due():
    script = "Ana: mêlée | Bob parade | Ana: il me reste 60 PA, je les garde pour après"
    check(f"{script} | Bob: mêlée | Ana parade | Bob: mêlée [!acts-after-parry] | Ana esquive")


def test_with_nobody_left_a_parried_fighter_goes_on_at_once():
    fight = check(f"{ANA_EMPTIES} | Bob: mêlée | Ana parade | {BOB}")
    assert (fight.rounds, final(fight, "pa")["Bob"]) == (1, 20)


def test_no_round_lies_between_two_consecutive_numbers():
    check(f"Ana: tour 1 | {ANA_CHARGES} | {BOB} | {ANA_OVERSPENDS} | Ana: tour 2 | {ANA}")


def test_a_round_may_lie_where_a_number_is_skipped():
    script = f"Ana: tour 1 | {ANA_CHARGES} | {BOB} | {ANA_CHARGES} | {BOB} | Ana: tour 3 | {ANA}"
    assert check(script).rounds == 3


def test_after_the_last_number_an_unannounced_round_is_a_doubt():
    script = f"Ana: tour 1 | {ANA} | {BOB} | Ana: tour 2 | {ANA_CHARGES} | {BOB}"
    check(f"{script} | Ana: charge [?pa-overspend] | Bob esquive")


def test_a_fumble_on_the_last_pa_costs_the_next_round():
    script = f"Ana: charge précision +20 | Bob esquive 3 v 60 | {BOB} | Bob: tour 2"
    check(f"{script} | Ana: mêlée [!missed-fumble] | Bob esquive")


def test_a_fumble_with_pa_left_costs_only_those():
    check(f"Ana: charge | Bob esquive 3 v 60 | {BOB} | Bob: tour 2 | {ANA_CHARGES}")


def test_upkeep_that_cannot_be_paid_is_added_to_the_spell():
    script = """
        Ana: j'incante brasier | Bob: mêlée | Bob 50 | Ana: je maintiens | Bob: fini
        Bob: tour 2 | Ana: je termine mon sort | Ana 60
    """
    assert final(check(script, SPELLS), "pa")["Ana"] == 100 - 20 - 50


def test_a_critical_takes_what_is_left_even_after_a_pass():
    script = f"{ANA_CHARGES} | Ana: fini | Bob: mêlée | Bob 98 | Bob: tour 2 | {ANA_CHARGES}"
    assert final(check(script), "pa")["Ana"] == 20


def test_a_critical_on_an_empty_pool_takes_the_next_round():
    script = f"{ANA_EMPTIES} | Bob: mêlée | Bob 98 | Bob: tour 2"
    check(f"{script} | Ana: mêlée [!missed-critical] | Bob esquive")
    check(f"{script} | {BOB} | Bob: tour 3 | {ANA_CHARGES}")


def test_a_critical_with_both_rounds_gone_knocks_out():
    fight = check(f"{ANA_EMPTIES} | Bob: mêlée | Bob 98 | Bob: mêlée | Bob 96")
    assert (final(fight, "out"), fight.winner) == ({"Ana": True, "Bob": False}, "Bob")


@pytest.mark.parametrize(
    ("answer", "charges"), [("Bob 40", 0), ("Ana esquive", 1), ("Ana parade", 1)]
)
def test_a_rest_sheds_a_charge_unless_the_rester_defends(answer, charges):
    script = f"""
        Ana: semonce | Ana 50 | Bob: je passe | Bob: tour 2 | Ana: repos | Bob: mêlée | {answer}
        Bob: tour 3 | {ANA}
    """
    assert final(check(script, SPELLS), "fatigue")["Ana"] == charges


def test_a_rest_sheds_nothing_before_the_next_hand():
    fight = check("Ana: semonce | Ana 50 | Bob: je passe | Bob: tour 2 | Ana: repos", SPELLS)
    assert (final(fight, "pa")["Ana"], final(fight, "fatigue")["Ana"]) == (0, 1)


def test_with_no_initiative_the_order_is_that_of_the_first_actions():
    fight = check(f"{BOB} | {BOB} | {ANA} | {ANA} | {BOB} | {BOB}", opening="")
    assert (fight.rounds, final(fight, "pa")) == (2, {"Bob": 20, "Ana": 100})


def test_a_new_initiative_gives_a_new_order():
    script = (
        f"{ANA} | {BOB} | Ana: tour 2, on relance l'init | Ana 4/20 | Bob 17/20 | {BOB} | {ANA}"
    )
    assert check(script, STRICT_ORDER).rounds == 2


def test_a_tied_initiative_may_be_rolled_again():
    check(f"{BOB} | {ANA}", STRICT_ORDER, "Ana 11/20 | Bob 11/20 | Ana 2/20 | Bob 14/20")


def test_a_surprised_fighter_plays_last():
    check(f"Ana: je suis surprise | {BOB} | {CYD} | {ANA}", STRICT_ORDER, TRIO)


def test_a_latecomer_joins_with_a_full_pool():
    fight = check(f"{ANA} | {BOB} | Cyd: j'arrive, init | Cyd 5/20 | {CYD}")
    assert final(fight, "pa") == {"Ana": 60, "Bob": 60, "Cyd": 60}


@pytest.mark.parametrize("beyond", ["j'avance de 9 m", "repos"])
def test_a_move_or_a_rest_may_outlast_the_pool(beyond):
    check(f"Ana: semonce | Ana 50 | Ana: {beyond} | {BOB}", SPELLS)


def test_a_drain_stops_at_zero():
    script = f"{ANA_CHARGES} | Bob: charge | Ana esquive 90 v 10 | Bob: tour 2"
    assert final(check(script), "pa")["Ana"] == 100
