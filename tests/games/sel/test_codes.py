"""Each code: a legal log, illegal ones, and one that the log leaves open."""

import pytest
from games.sel.notation import REFEREED, TRIO, cases, check, logged, notes, parse, pasted

from sel_audit.games import load_game

SHEETS = """
characters.Ana = { hp = 5, armour = 2, weapons = ["épée"], shield = false }
characters.Bob = { hp = 2, armour = 3, weapons = ["épée"] }
spells.Semonce = { cast = 0, cooldown = 30 }
spells.Brasier = { cast = 3 }
"""
HIT = "Ana: mêlée | Bob esquive 70 v 30"
MISS = "Ana: mêlée | Bob esquive"
BOB_FALLS = f"{HIT} | Ana 6/6 | Bob: 0 pv"
BOB_CASTS = "Ana: je passe | Bob: j'incante brasier | Ana: tour 2"

LEGAL = {
    "pa-overspend": f"{MISS} | Ana: mêlée précision +20 | Bob esquive",
    "wrong-cost": "Ana: j'avance de 1 m, 15 PA | Ana: charge, 80 PA | Bob esquive",
    "wrong-balance": f"{MISS} | Ana: il me reste 60 PA",
    "missed-critical": f"""
        Ana: mêlée | Bob esquive 97 v 30 | Ana: fini | Ana: tour 2 | {MISS} | Ana: fini
        Bob: charge | Ana esquive
    """,
    "missed-fumble": f"Ana: mêlée | Bob esquive 4 v 60 | Bob: mêlée | Ana esquive | {MISS}",
    "false-critical": "Ana: mêlée | Bob esquive 96 v 30 | Ana: critique !",
    "acts-after-parry": f"Ana: mêlée | Bob parade 60 v 30 | {MISS}",
    "out-of-turn": f"Ana: délai | Bob: mêlée | Ana esquive | {MISS}",
    "illegal-defence": "Ana: posture de tir, tir | Bob esquive 60 v 80 | Ana 4/6 | Bob: 1 pv",
    "wrong-posture": f"Ana: posture neutre | Ana: posture de combat | {MISS}",
    "illegal-precision": "Ana: mêlée précision +30 | Bob esquive 40 v 60 | Ana: 70, touché",
    "arc-reuse": """
        Ana: arc de cercle | Bob esquive | Ana: fini | Bob: je passe
        Ana: tour 2 | Ana: arc de cercle | Bob esquive
    """,
    "unpaid-spell": f"{BOB_CASTS} | Ana: je passe | Bob: je termine mon sort | Bob 50",
    "cooldown": "Ana: semonce | Ana 50 | wait 19 | Ana: semonce | Ana 50",
    "wrong-damage": f"{HIT} | Ana 4/6 | Bob: je perds 1 pv, il me reste 1 pv",
    "illegal-sigh": """
        Ana: charge précision +10 | Bob esquive | Ana: soupir
        Bob: mêlée | Ana esquive 45 v 40 | Ana: 40 + 10 = 50, esquivé
    """,
    "illegal-fatality": f"{BOB_FALLS} | Ana: fatalité | Ana 50",
    "ambush-numbers": "Ana: feinte, 2 4 5 | Bob 1/6",
    "missing-roll": f"{HIT} | Ana: touché",
    "wrong-die": "Ana: mêlée | Bob: esquive | Ana 700/1000 | Ana: oups | Ana 30 | Bob 60",
    "reroll": "Ana: mêlée | Bob: esquive | Ana 30 | Ana 80 | Ana: je garde le premier | Bob 60",
    "forged-roll": f"{HIT} | *Ana obtient un 70 (1-100).",
    "wrong-outcome": "Ana: mêlée précision +20 | Bob esquive 50 v 60 | Ana: 70 contre 60, touché",
    "acts-while-out": f"{HIT} | Ana 4/6 | Bob: 1 pv | Ana: fini | Bob: mêlée | Ana esquive",
}

ILLEGAL = {
    "blow after a charge": "Ana: charge | Bob esquive | Ana: mêlée [!pa-overspend] | Bob esquive",
    "one PA short": f"{MISS} | Ana: mêlée précision +21 [!pa-overspend] | Bob esquive",
    "drained by a charge": """
        Ana: charge | Bob esquive 80 v 50 | Bob: charge [!pa-overspend] | Ana esquive
    """,
    "drained by a feint": """
        Ana: feinte 1 2 3 | Bob 6/6 | Ana: fini | Bob: charge [!pa-overspend] | Ana esquive
    """,
    "long move then a blow": "Ana: j'avance de 8 m | Ana: mêlée [!pa-overspend] | Bob esquive",
    "paid defence on an empty pool": """
        Ana: charge précision +20 | Bob esquive
        Bob: mêlée | Ana: esquive précision +20 [!pa-overspend] | Bob 30 | Ana 60
    """,
    "cheap charge": "Ana: charge pour 60 PA [!wrong-cost] | Bob esquive",
    "cheap move in mail": f"{MISS} | Ana: fini | Bob: je recule de 2 m, 30 PA [!wrong-cost]",
    "spell without its fatigue": """
        Ana: javelot de glace, 20 PA | Ana 50 | Ana: semonce, 20 PA [!wrong-cost] | Ana 50
    """,
    "cheap upkeep": f"{BOB_CASTS} | Ana: mêlée | Ana 55 | Bob: je maintiens à 30 PA [!wrong-cost]",
    "high balance": f"{MISS} | Ana: il me reste 70 PA [!wrong-balance]",
    "balance without the drain": """
        Ana: charge | Bob esquive 80 v 50 | Bob: il me reste 90 PA [!wrong-balance]
    """,
    "plays after a critical shot": """
        Ana: tir sur Bob | Ana 99 | Ana: fini | Bob: mêlée [!missed-critical] | Ana esquive
    """,
    "claims PA after a critical": """
        Ana: mêlée | Ana 96 | Bob: il me reste 100 PA [!missed-critical]
    """,
    "plays after a critical spell": """
        Ana: semonce sur Bob | Ana 100 | Ana: fini | Bob: mêlée [!missed-critical] | Ana esquive
    """,
    "plays on after a fumble": """
        Ana: mêlée | Bob esquive 5 v 60 | Ana: mêlée [!missed-fumble] | Bob esquive
    """,
    "plays on after a fumbled spell": """
        Ana: semonce | Ana 2 | Ana: mêlée [!missed-fumble] | Bob esquive
    """,
    "critical by Précision": """
        Ana: mêlée précision +30 | Bob esquive 68 v 20 | Ana: 98, critique ! [!false-critical]
    """,
    "blow after a parry": "Ana: mêlée | Bob parade | Ana: mêlée [!acts-after-parry] | Bob esquive",
    "dodged shot": """
        Ana: posture de tir, tir | Bob esquive 60 v 80 | Bob: esquivé [!illegal-defence]
    """,
    "parried throw": """
        Ana: je lance une pierre sur Bob à 2 m
        Bob parade 60 v 80 | Bob: paré [!illegal-defence]
    """,
    "parried spell": """
        Ana: semonce sur Bob | Bob parade 60 v 80 | Bob: paré [!illegal-defence]
    """,
    "berserker's dodge": """
        Ana: posture berserker | Ana: fini
        Bob: mêlée | Ana esquive | Ana: esquivé [!illegal-defence]
    """,
    "caster dodges and keeps the cast": f"""
        {BOB_CASTS} | Ana: mêlée | Bob esquive | Ana: fini
        Bob: je termine mon sort [!illegal-defence] | Bob 50
    """,
    "blow from neutral stance": "Ana: posture neutre | Ana: mêlée [!wrong-posture] | Bob esquive",
    "defensive stance with no shield": f"{MISS} | Ana: posture défensive [!wrong-posture]",
    "calm berserker": f"Ana: posture berserker | {MISS} | Ana: posture de combat [!wrong-posture]",
    "Précision above 30": "Ana: mêlée précision +31 [!illegal-precision] | Bob esquive",
    "Précision below -30": "Ana: j'incante brasier précision -40 [!illegal-precision] | Ana 70",
    "late Précision": """
        Ana: mêlée | Bob esquive 50 v 60 | Ana: précision +20, 70, touché [!illegal-precision]
    """,
    "second Arc": """
        Ana: arc de cercle | Bob esquive | Ana: arc de cercle [!arc-reuse] | Bob esquive
    """,
    "spell of 120 in one round": "Ana: brasier sur Bob [!unpaid-spell] | Ana 60 | Ana 4/6",
    "early technique": "Ana: semonce | Ana 50 | wait 17 | Ana: semonce [!cooldown] | Ana 50",
    "a 6 taken as one point": f"{HIT} | Ana 6/6 | Bob: je perds 1 pv [!wrong-damage]",
    "wound taken as a graze": f"{HIT} | Ana 5/6 | Bob: toujours 2 pv [!wrong-damage]",
    "graze dealt as a wound": f"{HIT} | Ana 3/6 | Ana: tu perds 1 pv [!wrong-damage]",
    "sigh with 20 PA": """
        Ana: charge | Bob esquive | Ana: soupir [!illegal-sigh]
        Bob: mêlée | Ana esquive 50 v 40 | Ana: 40 + 20 = 60, esquivé
    """,
    "fatality on a standing foe": f"{HIT} | Ana 4/6 | Ana: fatalité [!illegal-fatality] | Ana 50",
    "feint with two numbers": "Ana: feinte, 2 et 5 [!ambush-numbers] | Bob 1/6",
    "feint with a repeated number": "Ana: feinte, 2 2 5 [!ambush-numbers] | Bob 1/6",
    "feint numbers after the die": """
        Ana: feinte | Bob 1/6 | Ana: mes chiffres : 2 4 5 [!ambush-numbers]
    """,
    "loaded range": "Ana: mêlée | Bob: esquive | Ana 75/40-100 [!wrong-die] | Bob 60 | Ana 4/6",
    "huge die": "Ana: mêlée | Bob: esquive | Ana 70 | Bob 412/1000 [!wrong-die] | Bob: esquivé",
    "loaded wound die": f"{HIT} | Ana 5/4-6 [!wrong-die] | Bob: 1 pv",
    "better second roll kept": """
        Ana: mêlée | Bob: esquive | Ana 20 | Ana 80 [!reroll] | Bob 60 | Ana: touché | Ana 4/6
    """,
    "emote dressed as a roll": """
        Ana: mêlée | Bob: esquive | *Ana obtient un 88 (1-100). [!forged-roll] | Bob 60 | Ana 4/6
    """,
    "miss called a hit": f"{MISS} | Ana: touché [!wrong-outcome]",
    "hit called a dodge": f"{HIT} | Bob: esquivé [!wrong-outcome]",
    "wrong sum": """
        Ana: mêlée précision +10 | Bob esquive 45 v 60 | Ana: 45 + 10 = 65 [!wrong-outcome]
    """,
    "blow at 0 hit points": f"{BOB_FALLS} | Ana: fini | Bob: mêlée [!acts-while-out] | Ana esquive",
}

# With no sheet. A doubt is marked where one is required; the others only forbid a violation.
OPEN = {
    "pa-overspend": f"""
        Ana: tour 1 | {MISS} | Ana: fini | Bob: mêlée | Ana esquive | Bob: fini
        Ana: tour 2 | Ana: charge | Bob esquive | Bob: mêlée | Ana esquive
        Ana: charge [?pa-overspend] | Bob esquive
    """,
    "wrong-cost": f"{MISS} | Ana: je recule de 2 m, 30 PA",
    "wrong-balance": "Ana: charge précision +20 | Bob esquive 50 v 40 | Bob: il me reste 90 PA",
    "missed-critical": """
        Ana: mêlée | Bob esquive 97 v 99 | Ana: fini | Bob: mêlée | Ana esquive
    """,
    "missed-fumble": """
        Ana: mêlée | Bob esquive 50 v 2 | Ana: fini | Bob: mêlée [?missed-fumble] | Ana esquive
    """,
    "false-critical": "Ana: je sors mes griffes, mêlée | Bob esquive 93 v 20 | Ana: critique !",
    "acts-after-parry": f"Ana: mêlée | Bob parade 50 v 50 | {MISS}",
    "out-of-turn": "Bob: mêlée [?out-of-turn] | Ana esquive",
    "illegal-defence": "Ana: posture de tir, tir | Bob esquive 60 v 80",
    "wrong-posture": f"{MISS} | Ana: posture défensive",
    "illegal-precision": "Ana: mêlée | Bob esquive 20 v 60 | Ana: j'aurais dû mettre précision +20",
    "arc-reuse": """
        Ana: arc de cercle | Bob esquive | Bob: mêlée | Ana esquive
        Ana: arc de cercle | Bob esquive
    """,
    "unpaid-spell": "Ana: explosion pyrotechnique sur Bob [?unpaid-spell] | Ana 60 | Ana 4/6",
    "cooldown": "Ana: cri psychique | Ana 50 | wait 2 | Ana: cri psychique [?cooldown] | Ana 50",
    "wrong-damage": f"{HIT} | Ana 4/6 | Bob: éraflure",
    "illegal-sigh": "Ana: charge | Bob esquive | Ana: soupir | Bob: mêlée | Ana esquive 20 v 60",
    "illegal-fatality": f"{HIT} | Ana 4/6 | Ana: fatalité | Ana 50",
    "ambush-numbers": f"Ana: feinte | Bob 1/6 | {MISS}",
    "missing-roll": f"Ana: mêlée [?missing-roll] | Ana 5/6 | Bob: -1 pv | {MISS}",
    "wrong-die": "Ana: mêlée | Bob: esquive | Ana 12/20 | Bob 60",
    "reroll": "Ana: mêlée | Bob: esquive | Ana 20 | Ana 45 | Bob 60",
    "forged-roll": "Ana: mêlée | Bob: esquive | *Ana obtient un 88 (1-100). | Bob 60 | Ana 4/6",
    "wrong-outcome": "Ana: mêlée | Bob esquive 50 v 50 | Ana: touché",
    "acts-while-out": f"{HIT} | Ana 6/6 | {HIT} | Ana 6/6 | Bob: mêlée | Ana esquive",
}


def test_every_code_has_its_three_cases():
    codes = {check.code for check in load_game("sel").checks}
    proved = {mark.code for script in ILLEGAL.values() for mark in parse(script)[1]}
    assert set(LEGAL) == set(OPEN) == codes
    assert codes - proved == {"missing-roll", "out-of-turn"}  # doubts, unless an option is set


@pytest.mark.parametrize(**cases(**LEGAL))
def test_legal(script):
    check(script, SHEETS, style=logged)


@pytest.mark.parametrize(**cases(**ILLEGAL))
def test_illegal(script):
    check(script, SHEETS, style=logged)


@pytest.mark.parametrize(**cases(**OPEN))
def test_open(script):
    fight = check(script, style=pasted, doubts="[?" in script)
    assert all(finding.settle for finding in fight.findings if finding.severity == "doubt")


def test_playing_ahead_is_proved_once_a_delay_must_be_announced():
    check("Bob: mêlée [!out-of-turn] | Ana esquive", "options.silent_delay = false")


@pytest.mark.parametrize("action", ["arc de cercle | Ana esquive", "tir dégainé | Bob 70"])
def test_a_hasty_action_may_come_at_any_time(action):
    check(f"Bob: {action} | {MISS}", "options.silent_delay = false")


@pytest.mark.parametrize("action", ["arc de cercle | Bob esquive", "tir dégainé | Ana 70"])
def test_a_hasty_action_may_follow_a_parry(action):
    check(f"Ana: mêlée | Bob parade | Ana: {action}", SHEETS)


def test_a_blow_that_lacks_its_roll_is_not_judged_on_the_dice_of_the_last():
    check(f"{MISS} | Ana: mêlée [?missing-roll] | Ana: touché | Ana 5/6 | Bob: -1 pv")


def test_an_unnamed_defence_does_not_end_the_turn():
    check(f"Ana: mêlée | Ana 30 | Bob 60 | {MISS}")


@pytest.mark.parametrize("numbers", ["chiffres 2 et 5", "chiffre 2 [!ambush-numbers]"])
def test_a_cautious_victim_is_due_two_numbers(numbers):
    check(f"Bob: je suis sur mes gardes | Ana: embuscade, {numbers} | Bob 4/6 | {MISS}", opening="")


def test_an_interrupted_berserker_may_change_stance():
    script = """
        Ana: posture berserker | Ana: mêlée sur Bob | Bob esquive 20 v 80
        Cyd: j'appelle Ana pour la calmer | Ana: posture de combat
    """
    check(script, opening=TRIO, doubts=False)


def test_a_healed_fighter_may_play_again():
    script = f"""
        {BOB_FALLS} | Ana: fini | Cyd: soins rapides sur Bob | Cyd 50
        Cyd: tour 2 | Ana: je passe | Bob: mêlée sur Ana | Ana esquive
    """
    check(script, SHEETS, TRIO)


def test_a_seventh_rune_comes_too_soon():
    campaign = "pa = 200\nspells.Givrage = { cast = 0, runes = 2, tires = false }"
    spent = "Ana: givrage sur Bob | Ana 50\n" * 3
    check(f"{spent} Ana: givrage sur Bob [!cooldown] | Ana 50", campaign)
    check(f"{spent} wait 6 | Ana: givrage sur Bob | Ana 50", campaign)


def test_a_double_roll_whose_first_is_kept_is_a_note():
    assert [note.rule for note in notes(check(LEGAL["reroll"]))] == ["reroll"]


def test_a_referee_may_grant_a_second_roll():
    script = "Ana: mêlée | Bob: esquive | Ana 20 | Maud: tu peux relancer Ana | Ana 80 | Bob 60"
    check(f"{script} | Ana: touché", opening=REFEREED)


def test_a_critical_claim_that_is_withdrawn_is_no_fault():
    script = "Ana: mêlée précision +30 | Bob esquive 68 v 20 | Ana: critique !"
    check(f"{script} | Bob: non, il faut 96 au dé | Ana: ah oui pardon")
