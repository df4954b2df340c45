"""A duel's rules, on transcripts."""

import pytest
from transcripts import check, played

OPPOSED = "* system die=20 resolution=opposed tie=defender hp=2 damage=1 / "
THRESHOLD = "* system die=20 resolution=threshold threshold=11 hp=2 damage=1 / "
BONUS = "Bob sheet defence=2 / " + OPPOSED
REFEREED = "Maud referee / " + OPPOSED


def blow(attacker, attack, defence=None, mark=""):
    defender = "Bob" if attacker == "Ana" else "Ana"
    answer = f"{defender} d20={defence} / " if defence else ""
    return f"{attacker} attack {mark} / {attacker} d20={attack} / {answer}".replace("  ", " ")


HIT, MISS, BACK = blow("Ana", 15, 4), blow("Ana", 4, 15), blow("Bob", 4, 15)

OUTCOMES = {
    "a true hit": OPPOSED + HIT + "Ana hit",
    "a miss called a hit": OPPOSED + MISS + "Ana hit [!wrong-outcome]",
    "a hit called a miss": OPPOSED + HIT + "Bob miss [!wrong-outcome]",
    "to one's own cost": OPPOSED + HIT + "Ana miss",
    "errors both ways": OPPOSED + HIT + "Ana miss / " + BACK + "Bob hit [?wrong-outcome]",
    "taken back": OPPOSED + MISS + "Ana hit / Bob objects / Ana take_back",
    "only disputed": OPPOSED + MISS + "Ana hit [?wrong-outcome] / Bob objects",
    "told as a story": OPPOSED + MISS + "Ana hit?story [?wrong-outcome]",
    "the referee's own error": REFEREED + HIT + "Maud miss [!wrong-outcome]",
    "overruled": REFEREED + MISS + "Ana hit / Maud miss",
    "a tie goes to the defender": OPPOSED + blow("Ana", 9, 9) + "Ana hit [!wrong-outcome]",
    "a bonus counts": "Ana sheet attack=1 / " + OPPOSED + blow("Ana", 9, 9) + "Ana hit",
    "a swollen total": BONUS + HIT + "Bob states pair=15,16 [!wrong-outcome]",
    "a bonus may be untold": OPPOSED + HIT + "Bob states total=16 [?wrong-outcome]",
    "a wrong sum": BONUS + HIT + "Bob states sum=4,2,16 [!wrong-outcome]",
    "on the threshold": THRESHOLD + blow("Ana", 11) + "Ana hit",
    "under the threshold": THRESHOLD + blow("Ana", 10) + "Ana hit [!wrong-outcome]",
    "no threshold, no check": "* system resolution=threshold hp=2 / " + blow("Ana", 1) + "Ana hit",
    "a rule may be unread": "Ana unread / " + OPPOSED + MISS + "Ana hit [?wrong-outcome]",
}
HIT_POINTS = {
    "counted rightly": OPPOSED + HIT + "Bob states hp=1",
    "not counted": OPPOSED + HIT + "Bob states hp=2 [!wrong-damage]",
    "put right": OPPOSED + HIT + "Bob states hp=2 / Bob states hp=1",
    "too great a loss": OPPOSED + HIT + "Ana states loss=2 [!wrong-damage]",
    "out of the whole": OPPOSED + HIT + "Bob states pair=2,2 [!wrong-damage]",
    "a bare number": OPPOSED + HIT + "Bob states count=2 [?wrong-damage]",
    "a critical": "* system critical=15 critical_damage=2 / "
    + OPPOSED
    + HIT
    + "Bob states hp=1 [!wrong-damage]",
    "all that was lost so far": "Bob sheet hp=3 / "
    + OPPOSED
    + HIT
    + BACK
    + HIT
    + "Ana states loss=2",
    "another was hit": THRESHOLD + "Cy attack >Ana / Cy d20=2 / Bob attack >Ana / Bob d20=2 / "
    "Ana attack >Bob / Ana d20=15 / Cy states hp=1",
    "a count shows who was hit": THRESHOLD
    + "Ana attack / Ana d20=15 / Bob states hp=1 / Bob attack >Cy / Bob d20=15 / "
    "Cy states hp=2 [!wrong-damage] / Cy attack >Bob / Cy d20=2",
    "a sheet": "Bob sheet hp=3 / " + OPPOSED + HIT + "Bob states hp=2",
    "play goes on from the table": OPPOSED + MISS + "Ana hit [!wrong-outcome] / Bob states hp=1",
    "silently out": OPPOSED + HIT + BACK + HIT + blow("Bob", 4, 15, "[!acts-while-out]"),
    "healed": REFEREED + HIT + BACK + HIT + "Maud heal >Bob / " + BACK,
    "a hit that takes nothing": "* system resolution=opposed hp=2 / "
    + HIT
    + "Bob states hp=2 [?wrong-damage]",
    "no damage, no check": "* system resolution=opposed hp=2 / " + HIT + BACK,
}
TURNS = {
    "twice running": OPPOSED + MISS + blow("Ana", 4, 15, "[!extra-action]"),
    "after a pass": OPPOSED + MISS + "Bob pass / " + MISS,
    "after what may be a pass": OPPOSED
    + MISS
    + "Bob unread / "
    + blow("Ana", 4, 15, "[?extra-action]"),
    "with leave": REFEREED + MISS + "Maud grant >Ana / " + MISS,
    "leave given beforehand": REFEREED + "Maud grant >Ana / " + MISS + MISS,
    "after dice that may be no blow": OPPOSED
    + "Ana d20=9 / Bob d20=12 / "
    + blow("Ana", 4, 15, "[?extra-action]"),
    "a heal is no attack": THRESHOLD
    + "Ana attack / Ana d20=2 / Bob attack / Bob d20=2 / Ana heal / Ana d20=9 / "
    + blow("Ana", 2),
    "refused": REFEREED + MISS + MISS + "Maud refusal / " + BACK,
    "after initiative": OPPOSED + MISS + "Ana d20=9 initiative / Bob d20=3 initiative / " + MISS,
    "an ally is skipped": THRESHOLD
    + "Ana attack >Bob / Ana d20=2 / Cy attack >Bob / Cy d20=2 / Bob attack >Ana / Bob d20=2 / "
    "Ana attack >Bob / Ana d20=2 / Bob attack >Ana [!extra-action] / Bob d20=2 / Cy gesture",
    "a story with dice": "Bob attack / Bob d20=7 / Ana attack / Ana d20=2 / "
    "Ana attack [?extra-action] / Ana d20=9 / Bob attack / Bob d20=5",
}
DICE = {
    "the better is kept": THRESHOLD + "Ana attack / Ana d20=3 / Ana d20=14 [!reroll] / Ana hit",
    "its wound is counted": THRESHOLD
    + "Ana attack / Ana d20=3 / Ana d20=14 [!reroll] / Bob states hp=1 / "
    + blow("Bob", 2),
    "nobody says which": THRESHOLD
    + "Ana attack / Ana d20=3 / Ana d20=14 [?reroll] / "
    + blow("Bob", 2),
    "the first is kept": THRESHOLD
    + "Ana attack / Ana d20=3 / Ana d20=14 / Ana keep / "
    + blow("Bob", 2),
    "with leave": "Maud referee / "
    + THRESHOLD
    + "Ana attack / Ana d20=3 / Maud reroll / Ana d20=14 / Ana hit",
    "a defence rolled twice": OPPOSED + HIT + "Bob d20=19 [!reroll] / Bob miss / " + BACK,
    "a tie rolled again": OPPOSED.replace("defender", "reroll")
    + blow("Ana", 9, 9)
    + "Ana d20=12 / Bob d20=3 / Ana hit",
    "the defender is quicker": OPPOSED + "Ana attack / Bob d20=4 / Ana d20=15 / Bob states hp=1",
    "quicker than a story": OPPOSED + "Ana gesture / Bob d20=4 / Ana d20=15 / Bob states hp=1",
    "a wrong die": OPPOSED + "Ana attack / Ana d100=70 [!wrong-die] / Bob d20=4 / " + BACK,
    "a wrong die mended late": OPPOSED
    + "Ana attack / Ana d100=70 / Bob d20=4 / Ana d20=2 / "
    + BACK,
    "typed": OPPOSED + "Ana attack / Ana d20=19 typed [!forged-roll] / Bob d20=4 / " + BACK,
    "a true roll typed again": OPPOSED
    + "Ana attack / Ana d20=19 / Ana d20=19 typed / Bob d20=4 / "
    + BACK,
}
CASES = OUTCOMES | HIT_POINTS | TURNS | {f"dice: {name}": rows for name, rows in DICE.items()}


@pytest.mark.parametrize("rows", CASES.values(), ids=CASES)
def test_a_duel_gives_the_findings_that_it_marks(rows):
    check(rows, "duel")


def test_the_last_one_standing_wins():
    replay = played(OPPOSED + HIT + BACK + HIT, "duel")
    assert (replay.winner, [fighter.hp for fighter in replay.fighters]) == ("Ana", [2, 0])


def test_the_campaign_file_gives_the_system_and_the_bonuses():
    campaign = '[options]\nresolution = "opposed"\n[characters.Bob]\nstats = { defence = 12 }'
    check(HIT + "Ana hit [!wrong-outcome] / " + BACK, "duel", campaign)


def test_a_check_that_is_switched_off_reports_nothing_and_says_so():
    replay = check(OPPOSED + MISS + MISS, "duel", "[checks]\nextra-action = false")
    assert "switched off" in replay.unchecked[-1].render("en")
