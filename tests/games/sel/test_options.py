"""Each option turns what the book leaves open into a fault, or clears it."""

import pytest
from games.sel.notation import DUEL, check, final

THREE_CRITICALS = "".join(
    f"Ana: tour {number} | Ana: mêlée | Ana 97 | Ana: fini\n" for number in (1, 2, 3)
)


def settle(option, script, **verdicts):
    """`script` has a `{}` where each value of the option puts its mark. `unset` is no value.

    With none, what the option's default allows may or may not earn a doubt.
    """
    for value, mark in verdicts.items():
        written = value if value in ("true", "false") else f'"{value}"'
        campaign = "" if value == "unset" else f"options.{option} = {written}"
        check(script.format(f" [{mark}]" if mark else ""), campaign, doubts=bool(mark or campaign))


def test_defence_criticals_and_a_fumbled_dodge():
    script = "Ana: mêlée | Bob esquive 50 v 2 | Ana: fini | Bob: mêlée{} | Ana esquive"
    settle("defence_criticals", script, unset="?missed-fumble", true="!missed-fumble", false=None)


def test_defence_criticals_and_a_critical_dodge():
    script = "Ana: mêlée | Bob esquive 50 v 98 | Ana: mêlée{} | Bob esquive"
    settle(
        "defence_criticals", script, unset="?missed-critical", true="!missed-critical", false=None
    )


def test_critical_ladder():
    script = THREE_CRITICALS + "Ana: tour 4 | Ana: je passe | Bob: mêlée{} | Ana esquive"
    settle("critical_ladder", script, unset=None, count="!acts-while-out", state=None)


def test_a_tie_taken_by_the_defender():
    script = "Ana: mêlée | Bob esquive 50 v 50 | Bob: esquivé{}"
    settle("tie", script, unset=None, defender=None, attacker="!wrong-outcome")


def test_a_tie_taken_by_the_attacker():
    script = "Ana: mêlée | Bob esquive 50 v 50 | Ana: touché{}"
    settle("tie", script, attacker=None, defender="!wrong-outcome", unset="?wrong-outcome")


@pytest.mark.parametrize("campaign", ["", 'options.tie = "reroll"'])
def test_a_tie_may_be_rolled_again(campaign):
    script = "Ana: mêlée | Bob esquive 50 v 50 | Ana 70 | Bob 20 | Ana: mêlée | Bob esquive"
    assert final(check(script, campaign, doubts=bool(campaign)), "pa") == {"Ana": 20, "Bob": 100}


def test_margin():
    script = "Ana: charge précision +20 | Bob esquive 60 v 45 | Bob: charge{} | Ana esquive"
    settle("margin", script, unset="?pa-overspend", total="!pa-overspend", natural=None)


def test_abandoned_cast():
    script = """
        Ana: je passe | Bob: j'incante un sort de 4 s | Bob: j'abandonne mon sort
        Bob: mêlée{} | Ana esquive
    """
    settle("abandoned_cast", script, unset=None, spent="!pa-overspend", refunded=None)


def test_silent_delay():
    script = "Bob: mêlée{} | Ana esquive"
    settle("silent_delay", script, unset="?out-of-turn", false="!out-of-turn")


def test_a_table_that_allows_silent_delays_is_not_accused():
    check("Bob: mêlée | Ana esquive", "options.silent_delay = true", doubts=False)


def test_weapon_rules():
    script = """
        Ana: je me bats avec ma masse | Ana: mêlée | Bob esquive 80 v 30 | Ana: fini
        Bob: charge{} | Ana esquive
    """
    settle("weapon_rules", script, true="!pa-overspend", false=None, unset="?pa-overspend")


def test_weapons_on_a_sheet_turn_the_weapon_rules_on():
    script = "Ana: mêlée | Bob esquive 80 v 30 | Ana: fini | Bob: charge{} | Ana esquive"
    sheet = 'characters.Ana.weapons = ["masse"]'
    check(script.format(" [!pa-overspend]"), sheet)
    check(script.format(""), f"{sheet}\noptions.weapon_rules = false")


def test_two_weapons_named_in_the_log_excuse_a_blow_after_a_parry():
    script = "Ana: mêlée | Bob parade | Ana: mêlée{} | Bob esquive"
    opening = f"Ana: je me bats avec deux épées | {DUEL}"
    check(script.format(""), "options.weapon_rules = true", opening)
    check(script.format(" [!acts-after-parry]"), "options.weapon_rules = false", opening)


@pytest.mark.parametrize(
    ("campaign", "mark"),
    [
        ("", ""),
        ("options.shot_threshold = 39", ""),
        ("options.shot_threshold = 40", " [!wrong-outcome]"),
    ],
)
def test_shot_threshold(campaign, mark):
    check(f"Ana: posture de tir, tir sur Bob | Ana 40 | Ana: touché{mark}", campaign)
