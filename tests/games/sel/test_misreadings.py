"""Ways of writing that lead a reader to accuse falsely, or to miss a fault."""

import pytest
from games.sel.notation import DUEL, REFEREED, cases, check, final, paid, replay

from sel_audit.reports.verdict import Understanding

MISS = "Ana: mêlée | Bob esquive"
HIT = "Ana: mêlée | Bob esquive 70 v 30"
RULED = f"Maud: j'arbitre. 5 pv et cuir pour tous | {DUEL}"
SHEETS = f"Ana: 5 pv et cuir chacun | {DUEL}"


@pytest.mark.parametrize(
    **cases(
        balance=f"{MISS} | Ana: il me reste 80 PA | Ana: 60*",
        precision="Ana: mêlée précision +50 | Ana: pardon, +15 | Bob: esquive | Ana 30 | Bob 60",
        wounds=f"{HIT} | Ana 6/6 | Bob: 4 pv | Bob: oups 3",
        feint="Ana: feinte 1 3 | Ana: 1 3 5 | Bob 2/6",
    )
)
def test_a_figure_typed_again_replaces_the_first(script):
    check(script, opening=SHEETS)


@pytest.mark.parametrize(
    **cases(
        idiom=f"{MISS} | Ana: Maud se charge de compter",
        cover_kept="Ana: je me mets à couvert | Ana: je reste à couvert | " + MISS,
        round_to_come=f"{MISS} | Bob: on verra au tour 2 | Ana: il me reste 60 PA",
        round_number="Ana: t3 mêlée | Bob esquive",
    )
)
def test_words_that_only_sound_like_a_move(script):
    fight = check(script)
    assert [cost for _, action, cost in paid(fight) if action != "cover"] == [40]


def test_an_action_is_paid_where_it_is_declared_and_not_where_it_is_told():
    check(f"*Ana frappe du pied, prête à bondir. | Ana: il me reste 100 PA | {MISS}")


def test_a_bonus_with_no_name_is_paid_as_precision():
    assert paid(replay("Ana: mêlée +20 | Bob esquive")) == [("Ana", "melee", 60)]


def test_a_referee_s_leave_in_unknown_words_is_asked_about():
    script = (
        f"{MISS} | {MISS} | Maud: zou, fais-toi plaiz | Ana: mêlée [?pa-overspend] | Bob esquive"
    )
    fight = check(script, opening=REFEREED)
    assert fight.findings[0].questions[0].at.speaker == "Maud"


def test_a_word_that_the_table_explains_is_read():
    fight = check("Ana: bourrade | Bob esquive", opening=f"Bob: bourrade = charge | {DUEL}")
    assert (paid(fight), fight.questions) == ([("Ana", "charge", 80)], ())


def test_a_recurring_unknown_word_is_one_question():
    script = (
        f"{MISS} | Ana: je suis à 60 grelots | {MISS} | Ana: plus que 40 grelots [?wrong-balance]"
    )
    fight = check(script)
    [question] = fight.findings[0].questions
    assert (question.topic, question.choices[0].key) == ("word grelot", "pa")
    check(script.replace("[?", "[!"), 'words.pa = ["grelots"]')


def test_an_attack_in_unread_words_may_have_been_a_cheap_one():
    fight = check(
        "Ana: charge | Bob esquive | Ana: et vlan | Bob: esquive | Ana 30 [?pa-overspend] | Bob 60"
    )
    [question] = fight.findings[0].questions
    assert question.at.text == "et vlan"
    assert {"melee", "arc"} <= {choice.key for choice in question.choices}


def test_a_table_s_word_for_a_blow_is_one_question():
    blow = "Ana: zbim | Bob esquive"
    fight = replay(
        f"{blow} | {blow} | {blow} | Bob: mêlée | Ana esquive | Bob: mêlée | Ana esquive"
    )
    assert [question.topic for question in fight.findings[0].questions] == ["word zbim"]


def test_a_ledger_may_name_fighters_by_their_initials():
    fight = check(f"{HIT} | Ana 1/6 | Maud: A: 100-40=60pa 3pv | Maud: B: 5pv", opening=RULED)
    assert final(fight, "hp") == {"Ana": 3, "Bob": 5}


def test_a_count_under_an_unknown_label_proves_nothing():
    check(f"{HIT} | Ana 1/6 | Maud: Z: 4pv", opening=RULED, doubts=False)


def test_a_sheet_in_brackets_is_its_name_s():
    opening = f"Maud: j'arbitre. Ana (cuir) contre Bob (plaque), 5 pv pour tous | {DUEL}"
    check(f"{HIT} | Ana 4/6 | Ana: tu perds 1 pv [!wrong-damage]", opening=opening)


def test_numbered_creatures_are_told_apart():
    opening = "Maud: j'arbitre. Gnoll 1 et Gnoll 2 : 3 pv, cuir | Ana 15/20 | Maud 3/20"
    first = "Ana: mêlée sur Gnoll 1 | Maud esquive 70 v 20 | Ana 6/6 | Maud: Gnoll 1 : 1 pv"
    second = "Ana: mêlée sur Gnoll 2 | Maud esquive 70 v 20 | Ana 4/6 | Maud: Gnoll 2 : 2 pv"
    fight = check(f"{first} | {second} | Maud: Gnoll 2 attaque Ana | Ana esquive", opening=opening)
    assert final(fight, "hp") == {"Ana": None, "Gnoll 1": 1, "Gnoll 2": 2}
    assert len(paid(fight)) == 3


def test_a_price_set_in_mid_fight_holds_from_there():
    script = f"{MISS} | Maud: désormais la mêlée coûte 30 | {MISS} | {MISS}"
    assert [cost for *_, cost in paid(check(script, opening=RULED))] == [40, 30, 30]


def test_a_stance_that_is_kept_costs_nothing():
    fight = check("Ana: posture de tir | Ana: toujours en posture | Ana: tir | Ana 50")
    assert final(fight, "pa")["Ana"] == 40


def test_a_feint_s_numbers_may_take_several_lines():
    check("Ana: feinte | Ana: 1 4 | Ana: et 5 | Bob 2/6 | " + MISS)


def test_a_disarming_needs_its_margin():
    check("Ana: je le désarme | Bob esquive 70 v 30 | Ana: désarmé ! [!wrong-outcome]")
    check("Ana: je le désarme | Bob esquive 85 v 30 | Ana: désarmé !")


def test_a_spell_s_times_may_be_given_before_the_fight():
    cast = "Ana: voile mortel | Ana 50"
    opening = f"Ana: voile mortel, instantané, 2 minutes de recharge | {DUEL}"
    check(f"{cast} | Ana: voile mortel [!cooldown] | Ana 50", opening=opening)


@pytest.mark.parametrize("call", ["Tour II", "Deuxième manche.", "tour deux"])
def test_a_round_s_number_may_be_spelt(call):
    fight = check(f"{MISS} | {MISS} | Maud: {call} | {MISS}", opening=RULED)
    assert fight.transcript.of_kind("round")[0].number("number") == 2


def test_a_unit_that_the_arithmetic_bears_out_proves():
    opening = f"Ana: 5 quilles, cuir | {DUEL}"
    fight = check(f"{HIT} | Ana 6/6 | Bob: 4 quilles [!wrong-damage]", opening=opening)
    assert [question.topic for question in fight.questions] == ["word quille"]


def test_a_total_shows_what_an_unknown_word_added():
    script = "Ana: mêlée, panache 45 [?illegal-precision] | Bob esquive 30 v 60 | Ana: 75, touché"
    check(script)


def test_a_plan_that_is_rejected_on_its_own_line_costs_nothing():
    fight = check("Ana: charge + mêlée = 120 non. mêlée | Bob esquive")
    assert paid(fight) == [("Ana", "melee", 40)]


def test_a_second_blow_is_no_cast_time():
    assert paid(replay("Ana: une seconde botte | Bob esquive")) == [("Ana", "melee", 40)]


def test_a_spell_that_is_then_thrown_is_one_spell():
    check("Ana: boule de feu, 3 s [!unpaid-spell] | Ana: et je la lance | Ana 70 | Ana 4/6")


def test_a_spell_goes_by_its_first_word_once_it_has_been_named():
    script = "Ana: javelot de glace, 20 PA | Ana 50 | Ana: un autre javelot, 20 PA [!wrong-cost]"
    check(f"{script} | Ana 50")


def test_a_rest_is_over_when_its_round_is():
    cast = "Ana: javelot de glace, 20 PA | Ana 50 | Ana: fini"
    rest = "Maud: tour 2 | Ana: repos | Maud: tour 3 | Ana: délai | Bob: mêlée | Ana esquive"
    check(f"{cast} | Bob: je passe | {rest} | Bob: fini | {cast}", opening=RULED)


def test_what_is_left_after_an_instant_spell_is_no_price():
    fight = check(f"Ana: javelot de glace [80] | Ana 50 | {MISS}")
    assert final(fight, "pa")["Ana"] == 40


def test_a_count_may_go_from_one_figure_to_another():
    check(f"{HIT} | Ana 6/6 | Maud: Bob passe de 5 à 4 [!wrong-damage]", opening=RULED)


def test_a_bonus_added_to_a_die_that_is_already_rolled():
    script = "Ana: mêlée | Bob esquive 44 v 61 | Ana: javais mis +20 donc 64 [?illegal-precision]"
    check(f"{script} | Ana 4/6")


def test_a_curt_referee_may_be_ruling():
    check(f"{MISS} | Ana: il me reste 70 PA [?wrong-balance] | Maud: Vraiment.", opening=RULED)


def test_a_sheet_said_after_the_initiative_is_no_count():
    opening = (
        "Maud: j'arbitre. le troll a 3 pv, cuir | Ana 15/20 | Maud 4/20 | Maud: vous avez 5 pv"
    )
    fight = check(
        "Ana: mêlée sur le troll | Maud esquive | Maud: le troll attaque Ana | Ana esquive",
        opening=opening,
    )
    assert final(fight, "hp")["Troll"] == 3


def test_a_count_after_a_number_that_was_not_used_is_a_question():
    first = (
        f"{HIT} | Ana 6/6 | Bob: 3 pv | Maud: Le vieux totem ramène doucement Bob vers 4 étoiles."
    )
    check(f"{first} | {HIT} | Ana 4/6 | Bob: 3 pv [?wrong-damage]", opening=RULED)


def test_a_parry_named_before_the_attack_ends_no_turn():
    check("Bob: parade | Ana: mêlée | Ana 30 | Bob 60 | " + MISS)


def test_a_feint_s_price_is_none_of_its_numbers():
    check("Ana: feinte, 2 doublons, je prends 1 3 5 | Bob 4/6 | " + MISS)


def test_pa_alone_on_a_line_may_be_a_wrong_balance():
    check(f"{MISS} | Ana: 70 PA [?wrong-balance]")
    check(f"{MISS} | Ana: 60 PA")


def test_an_overspend_after_a_count_that_differs_from_ours_is_a_question():
    drained = "Ana: charge | Bob esquive 65 v 40 | Bob: 85 PA | Ana: fini"
    blow = "Bob: mêlée{} | Ana esquive"
    check(f"{drained} | {blow.format('')} | {blow.format(' [?pa-overspend]')}")


def test_a_retouch_may_open_a_line_that_goes_on():
    check("Ana: j'avance de 3 m, 30 PA | Ana: 45* oui. et mêlée | Bob esquive")


def test_a_spell_that_takes_no_pa_leaves_the_game_the_sel():
    opening = f"Ana: mon cri fait peur, sans perte de PA | {DUEL}"
    assert paid(check("Ana: mêlée, 40 | Bob esquive", opening=opening)) == [("Ana", "melee", 40)]


def test_att_may_mean_wait():
    check(f"{MISS} | {MISS} | Ana: att je surveille mon riz | Ana: fini | Bob: att | Ana esquive")


def test_a_second_price_from_the_same_player_may_correct_the_first():
    check("Ana: charge pour 60 PA [?wrong-cost] | Ana: je compte 80 PA | Ana 30 | Bob 60")


def test_a_shot_with_no_target_is_at_the_only_creature():
    opening = "Maud: j'arbitre. le troll a 3 pv, cuir | Ana 15/20 | Bob 9/20 | Maud 4/20"
    shot = "Ana: tir | Ana 98 | Ana: fini | Bob: je passe"
    check(
        f"{shot} | Maud: le troll attaque Ana [!missed-critical Troll] | Ana esquive",
        opening=opening,
    )


def test_a_cast_time_counts_no_spells():
    fight = check("Ana: lame de fond, 2 secondes, 80 PA | Bob: je résiste | Ana 50 | Bob 60")
    assert paid(fight) == [("Ana", "spell", 80)]
    assert "times" not in fight.transcript.of_kind("spell")[0].figures


def test_a_parried_spell_with_no_known_name():
    script = "Ana: rayon astral, instantané, 20 PA | Bob: je pare le sort | Ana 50 | Bob 80"
    check(f"{script} | Bob: paré [!illegal-defence]")


def test_a_rune_of_the_story_spares_no_fatigue():
    cast = "Ana: javelot de glace, 20 PA"
    story = "*Ana dessine lentement dans les airs une rune aux reflets pâles."
    check(f"{cast} | Ana 50 | {story} | {cast} [!wrong-cost] | Ana 50")


def test_a_charge_of_fatigue_is_no_charge():
    fight = check(f"{MISS} | Maud: Ana 60 PA, une charge", opening=REFEREED)
    assert final(fight, "pa") == {"Ana": 60, "Bob": 100}
    assert "charge" not in {act.kind for act in fight.transcript.acts}


def test_a_fight_whose_declarations_were_guessed_is_not_well_read():
    blows = [f"Ana: {word} | Bob esquive" for word in ("zbim", "vrouf", "kapow", "tchak")]
    assert Understanding.of(replay(" | Ana: tour suivant | ".join(blows))).is_poor


def test_a_wound_s_arithmetic_gives_both_figures():
    fight = check(f"{HIT} | Ana 6/6 | Bob: 4 pv [!wrong-damage]", opening=SHEETS)
    assert "3 are due and 4 are stated" in fight.findings[0].message.render("en")


def test_a_penalty_typed_again_is_no_precision():
    check("Ana: arc de cercle, -5 | Ana: -50* | Bob esquive 90 v 10")


def test_not_one_point_left_is_not_one_point():
    opening = f"Ana: 2 pv et cuir chacun | {DUEL}"
    fight = check(f"{HIT} | Ana 6/6 | Bob: plus un pv | Ana: fatalité | Ana 50", opening=opening)
    assert final(fight, "hp")["Bob"] == 0


def test_a_count_beside_the_right_one_is_a_question():
    check(f"{HIT} | Ana 6/6 | Bob: 4 pv, 3 [?wrong-damage]", opening=SHEETS)


def test_a_spell_named_under_attack_is_not_cast():
    fight = check("Ana: mêlée | Bob: adieu ma boule de feu, j'esquive | Ana 30 | Bob 60")
    assert final(fight, "pa")["Bob"] == 100


def test_points_put_into_precision_are_no_instalment():
    fight = check("Ana: mêlée | Bob: esquive, j'y mets 20 de précision | Ana 70 | Bob 60")
    assert final(fight, "pa")["Bob"] == 80


def test_the_first_count_shows_whom_a_missile_wounded():
    opening = f"Maud: j'arbitre. 5 pv et cuir pour tous | {DUEL} | Cyd 3/20"
    fight = check("Ana: tir sur Bob | Ana 70 | Ana 4/6 | Maud: Cyd 4 pv", opening=opening)
    assert final(fight, "hp") == {"Ana": 5, "Bob": 5, "Cyd": 4}


def test_an_archer_s_count_is_their_lone_foe_s():
    check("Ana: tir | Ana 70 | Ana 5/6 | Ana: 2 pv en moins [!wrong-damage]", opening=SHEETS)


def test_a_wrong_sum_shows_whatever_the_attack_was_called():
    check(f"{MISS} | Ana: zbim | Bob esquive 33 v 71 | Ana: 33 + 30 = 73 [!wrong-outcome]")


def test_an_attack_whose_die_may_be_a_defence_proves_nothing():
    check(f"{MISS} | {MISS} | Ana: ça frappe [?pa-overspend] | Bob 60 | Ana 18")


def test_a_price_in_an_unknown_unit_is_a_question():
    check("Ana: charge à 60 grelots [?wrong-cost] | Bob esquive")


def test_a_referee_s_apology_mends_nobody_s_claim():
    claim = "Ana: mêlée précision +30 | Bob esquive 67 v 20 | Ana: 97, critique [!false-critical]"
    check(f"{claim} | Maud: désolée", opening=RULED)


def test_a_count_mended_on_its_own_line_is_given_once():
    fight = check(f"{HIT} | Ana 4/6 | Maud: Bob 3 pv, pardon, 4", opening=RULED)
    assert [act.figures for act in fight.transcript.of_kind("states")] == [{"hp": 4}]


@pytest.mark.parametrize(
    **cases(
        on_its_own_line="Ana: mêlée | Ana: +10 | Bob: esquive | Ana 54 | Bob 60 | Ana 1/6",
        repeated="Ana: mêlée +10 | Bob esquive | Ana: même chose | Bob esquive 60 v 65 | Ana 1/6",
    )
)
def test_a_bonus_that_was_given_may_explain_a_hit(script):
    check(script)


def test_a_long_time_beside_a_spell_is_its_cooldown():
    cast = "Ana: cri psychique, 20 PA | Ana 50 | wait 5 | Ana: cri psychique [!cooldown] | Ana 50"
    check(cast, opening=f"Ana: cri psychique, 30 secondes | {DUEL}")


def test_a_fighter_who_has_just_counted_their_points_is_not_dead():
    check(f"{HIT} | Ana 4/6 | Bob: 4 pv | Bob: mort | Ana: fini | Bob: mêlée | Ana esquive")


def test_two_rolls_around_a_sign_are_no_balance():
    check("Ana: mêlée | Bob esquive 75 v 64 | Ana: 75 > 64")


def test_a_referee_s_two_counts_are_one_fighter_s():
    script = "Ana: charge | Bob esquive 70 v 40 | Ana 4/6 | Maud: Bob 4 pv, 60 PA"
    assert final(check(script, opening=RULED), "pa") == {"Ana": 20, "Bob": 60}


def test_a_referee_s_bare_yes_may_be_leave():
    script = f"{MISS} | {MISS} | Maud: ok | Ana: mêlée [?pa-overspend] | Bob esquive"
    check(script, opening=REFEREED)


def test_a_round_word_that_comes_back_is_learnt():
    first = f"Maud: salve 1 | {MISS} | {MISS} | Ana: fini | Bob: je passe"
    fight = check(f"{first} | Maud: deuxième salve | {MISS}", opening=RULED)
    assert [act.number("number") for act in fight.transcript.of_kind("round")] == [1, 2]


@pytest.mark.parametrize("words", ["des 5 m j'en fais 2", "j'avance de 5 m, enfin 2, 30 PA"])
def test_a_distance_that_its_line_cuts_down_is_the_lesser(words):
    assert paid(check(f"Ana: {words} | {MISS}"))[0] == ("Ana", "move", 30)


@pytest.mark.parametrize(
    **cases(
        half="Ana: je cours 6 m, enfin la moitié, 45 PA [?wrong-cost] | " + MISS,
        cast_time="Ana: sort de 3 s ramené à 1, 40 PA [?wrong-cost] | Bob esquive",
        balance=f"{MISS} | Ana: il me reste 100 moins 40 [?wrong-balance]",
    )
)
def test_a_figure_that_its_line_may_lessen_proves_nothing(script):
    check(script)


@pytest.mark.parametrize(
    "words", ["coup de grâce, mêlée 40", "je charge, mêlée 40", "mêlée en arc de cercle, 40"]
)
def test_of_two_names_the_priced_one_is_the_action(words):
    fight = check(f"Ana: {words} | Bob esquive", opening=SHEETS)
    assert paid(fight) == [("Ana", "melee", 40)]


def test_a_fatality_at_the_price_of_a_blow_is_a_doubt():
    wound = f"{HIT} | Ana 4/6 | Bob: 4 pv"
    check(f"{wound} | Ana: coup de grâce, 40 [?illegal-fatality] | Bob esquive", opening=SHEETS)


@pytest.mark.parametrize(
    "words",
    [
        "2 de plus et crit",
        "crit à 2 près",
        "un poil et crit",
        "crit, dans mes rêves [?false-critical]",
        "124, crit [!false-critical]",
    ],
)
def test_a_critical_is_false_only_if_it_is_claimed_outright(words):
    check(f"Ana: mêlée précision 30 | Ana 94 | Ana: {words} | Bob: esquive | Bob 20")


def test_a_coin_toss_is_no_shot():
    fight = check(f"{MISS} | {MISS} | Ana: fini | Bob: je tire à pile ou face | Bob 2/2")
    assert [actor for actor, _, _ in paid(fight)] == ["Ana", "Ana"]


def test_a_wrong_die_that_nobody_heeds_is_a_doubt():
    check(f"{MISS} | Ana: je tire les cartes | Ana 12/52 [?wrong-die]")


def test_another_s_apology_does_not_give_up_a_second_roll():
    rolls = "Ana: mêlée | Ana 14 | Ana 85 [!reroll] | Bob: esquive | Bob 50 | Ana 4/6"
    check(f"{rolls} | Bob: 4 pv | Bob: dsl le chat", opening=SHEETS)


def test_an_outcome_that_may_rest_on_the_other_roll_is_a_doubt():
    rolls = "Ana: mêlée | Ana 14 | Ana 85 | Ana: oups | Bob: esquive | Bob 50"
    check(f"{rolls} | Ana 4/6 [?wrong-outcome] | Bob: 4 pv", opening=SHEETS)


def test_a_referee_s_tale_is_no_sure_leave():
    third = "Ana: mêlée [?pa-overspend] | Maud@Dire: Je rends la caisse ! | Ana 12"
    check(f"{MISS} | {MISS} | {third}", opening=REFEREED)


def test_a_sigh_for_the_next_roll_is_played_now():
    sigh = "Ana: soupir, +20 au prochain jet [!illegal-sigh]"
    answer = "Bob: mêlée | Ana: esquive +20 | Bob 50 | Ana 40 | Ana: 40+20 = 60, esquivé"
    check(f"{MISS} | {MISS} | {sigh} | {answer}")


def test_an_arc_that_is_asked_for_again_is_no_bow():
    check("Ana: arc de cercle | Bob esquive | Ana: arc encore [!arc-reuse] | Bob esquive")
