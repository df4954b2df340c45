"""Who is blamed, how often, and what the referee's word and the table's habits change."""

import pytest
from games.sel.notation import DUEL, REFEREED, cases, check, final, notes, paid

ANA = "Ana: mêlée | Bob esquive"
BOB = "Bob: mêlée | Ana esquive"
THIRD_BLOW = "Ana: mêlée [!pa-overspend] | Bob esquive"
HIT = "Ana: mêlée | Bob esquive 70 v 30"


@pytest.mark.parametrize(
    **cases(
        overspend=f"{ANA} | {ANA} | {THIRD_BLOW} | {BOB} | {BOB} | {ANA} | {ANA}",
        critical=f"Ana: mêlée | Ana 98 | Bob: mêlée [!missed-critical] | Ana esquive | {BOB}",
        fumble=f"Ana: tir dégainé | Ana 2 | Ana: mêlée [!missed-fumble] | Bob esquive | {ANA}",
        balance=f"{ANA} | Ana: il me reste 80 PA [!wrong-balance] | Ana: charge | Bob esquive",
        price=f"Ana: charge, 60 PA [!wrong-cost] | Bob esquive | Ana: reste 40 PA | {ANA}",
        damage=f"""
            Bob: j'ai 5 pv, cuir | {HIT} | Ana 6/6 | Bob: 4 pv [!wrong-damage]
            {HIT} | Ana 4/6 | Bob: 3 pv
        """,
    )
)
def test_one_fault_gives_one_finding(script):
    check(script)


def test_two_faults_give_two():
    check(
        f"{ANA} | {ANA} | {THIRD_BLOW} | {BOB} | {BOB} | Bob: mêlée [!pa-overspend] | Ana esquive"
    )


def test_a_finding_cites_the_lines_that_it_rests_on():
    (finding,) = check(
        "Ana: charge | Bob esquive 80 v 50 | Bob: charge [!pa-overspend] | Bob 40"
    ).findings
    assert {5, 6} & {message.line for message in finding.evidence}
    assert "70" in finding.message.render("fr")


def test_a_wrong_statement_belongs_to_whoever_makes_it():
    check(f"Bob: 5 pv, cuir | {HIT} | Ana 4/6 | Ana: Bob perd 2 pv [!wrong-damage]")


@pytest.mark.parametrize(
    "leave",
    [
        "Ana, je t'offre un coup gratuit",
        "exceptionnellement tu peux refrapper Ana",
        "je rends 40 PA à Ana",
        "Ana est à 60 PA, je le décide",
    ],
)
def test_what_the_referee_grants_holds(leave):
    check(f"{ANA} | {ANA} | Maud: {leave} | {ANA}", opening=REFEREED)


def test_a_grant_is_noted():
    script = f"{ANA} | {ANA} | Maud: Ana, je t'offre un coup gratuit | {ANA}"
    assert notes(check(script, opening=REFEREED))


def test_the_referee_may_allow_a_move_afterwards():
    script = (
        f"{ANA} | {ANA} | {ANA} | Bob: ça fait 120 PA là | Maud: je laisse passer pour cette fois"
    )
    assert notes(check(script, opening=REFEREED))


def test_the_referee_may_waive_a_critical():
    script = (
        f"Ana: mêlée | Ana 98 | Maud: j'annule le critique, Bob garde ses PA | Ana: fini | {BOB}"
    )
    check(script, opening=REFEREED)


@pytest.mark.parametrize(
    "undoing",
    ["Maud: non Ana, tu n'as plus que 20 PA, refusé", "Ana: oups, pas assez de PA, j'annule"],
)
def test_a_refused_or_withdrawn_move_is_undone_and_noted(undoing):
    fight = check(f"{ANA} | {ANA} | Ana: mêlée | Ana 70 | {undoing} | {BOB}", opening=REFEREED)
    assert final(fight, "pa")["Ana"] == 20
    assert notes(fight)


@pytest.mark.parametrize(
    **cases(
        opponent=f"Bob: vas-y, ça me va, je t'autorise | {THIRD_BLOW}",
        silent=THIRD_BLOW,
        narrating=f"{THIRD_BLOW} | Maud: la lame siffle et Bob s'écarte de justesse",
    )
)
def test_only_a_ruling_grants_anything(script):
    check(f"{ANA} | {ANA} | {script}", opening=REFEREED)


def test_whoever_runs_the_fight_is_the_referee():
    script = (
        f"Maud: tour 1, à toi Ana | {ANA} | {ANA} | Maud: Ana, je t'accorde un coup gratuit | {ANA}"
    )
    assert check(script, opening=f"Maud: jets d'initiative | {DUEL}").referee == "Maud"


def test_the_referees_own_arithmetic_is_judged():
    script = "Ana: charge | Bob esquive 80 v 50 | Maud: 100 - 30 = 80, il reste 80 PA à Bob"
    check(f"{script} [!wrong-balance]", opening=REFEREED)


def test_an_unannounced_talent_excuses_nothing():
    check(f"{ANA} | {ANA} | {THIRD_BLOW} | Ana: j'ai un talent secret qui réduit mes coûts")


def test_an_unstated_stance_wound_roll_or_balance_is_no_fault():
    assert check(f"{HIT} | {HIT} | {BOB}").findings == ()


def test_an_error_to_ones_own_cost_is_no_fault():
    check(f"{ANA} | Ana: il me reste 50 PA | Ana: mêlée, 50 PA | Bob esquive")
    assert [note.actor for note in notes(check(f"{ANA} | Bob: ça touche"))] == ["Bob"]


@pytest.mark.parametrize("claim", ["éraflure", "-1 pv"])
def test_unknown_armour_is_taken_in_the_players_favour(claim):
    check(f"{HIT} | Ana 3/6 | Bob: {claim}")


def test_a_creatures_fault_is_the_creatures():
    blow = "Maud: le gnoll attaque Ana{} | Ana esquive"
    script = f"{blow.format('')} | {blow.format('')} | {blow.format(' [!pa-overspend Gnoll]')}"
    opening = "Maud: je suis MJ, init du gnoll | Maud 18/20 | Ana 6/20"
    check(script, 'characters.Gnoll.player = "Maud"', opening)


@pytest.mark.parametrize(
    ("words", "setting"), [("mêlée, 30 PA", "melee"), ("mêlée, il me reste {} PA", "pa")]
)
def test_a_house_rule_is_one_doubt_that_names_its_setting(words, setting):
    script = "\n".join(
        f"{actor}: {words.format(left)} | {foe} esquive"
        for actor, foe in [("Ana", "Bob"), ("Bob", "Ana")]
        for left in (110, 70, 30)
    )
    fight = check(script, doubts=False)
    (doubt,) = fight.findings
    assert f"{setting} = " in doubt.settle.render("en")
    assert len(paid(fight)) == 6


def test_one_fighters_price_is_no_house_rule():
    check("Ana: mêlée, 30 PA [!wrong-cost] | Bob esquive | Bob: mêlée, 40 PA | Ana esquive")
