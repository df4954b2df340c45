"""The rules, on transcripts."""

from random import Random

import pytest
from transcripts import check, played

from sel_audit.events import Severity

SHEETS = (
    "0 Maud referee / 0 Ana sheet speed=7 can=blade cannot=tough,firearm / "
    "0 Bob sheet speed=3 can=tough,firearm / "
    "Ana choice zone=shoulder side=left / Bob choice zone=thigh / "
)
TRY = "Ana attempt / Maud>Ana threshold value=40 / "
ASKED = TRY + "Maud invites >Ana / "
BRAWL = "Maud>Ana first >Bob; threshold value=50; roll value=20 / "


def hurt(name, value):
    lost = BRAWL.replace("value=20", "value=70") if name == "Ana" else BRAWL
    return f"{lost}Maud>{name} damage value={value} / "


WILL = "Maud>Bob will; threshold value=60 / "
CASES = {
    "a success under the target": TRY + "Maud d100=39 / Ana success",
    "a success over it": TRY + "Maud d100=41 / Ana success [!wrong-outcome]",
    "a success on it": TRY + "Maud d100=40 / Ana success [?wrong-outcome]",
    "a success in a story": TRY + "Maud d100=41 / Ana success?story [?wrong-outcome]",
    "a bent die": TRY + "Maud d100=77 / Maud>Ana success / Ana success",
    "a later success": TRY + "Maud d100=77 / Ana failure / Bob talk / Ana success",
    "a success taken back": TRY + "Maud d100=77 / Ana success / Ana take_back",
    "two targets, each with its die": TRY
    + "Maud>Bob threshold value=80 / Maud>Bob roll value=60 / Bob success",
    "two targets and a nameless die": TRY
    + "Maud>Bob threshold value=80 / Maud d100=60 / Ana success [?wrong-outcome]",
    "the loser wins": "Maud>Ana first >Bob; threshold value=50; roll value=70 / "
    "Ana wins [!wrong-outcome]",
    "an own die played": TRY + "Ana d100=9 / Ana roll value=9 played [!player-roll]",
    "an own die offered": TRY + "Ana roll value=9 [?player-roll]",
    "an own die for fun": TRY + "Ana d100=9 aside / Ana success",
    "an own die refused": TRY + "Ana roll value=9 played / Maud refusal >Ana about=roll",
    "the master's die repeated": TRY + "Maud d100=9 / Ana roll value=9 played",
    "an own die with leave": ASKED + "Ana d100=9 / Ana success",
    "a failure with leave": ASKED + "Ana d100=90 / Ana success [!wrong-outcome]",
    "a leave that has lapsed": ASKED
    + "Ana d100=9 / Ana success / Maud d100=5 / Ana roll value=7 played [?player-roll]",
    "a lower second die": ASKED + "Ana d100=90 / Ana d100=9 [!reroll] / Ana success",
    "a second die asked for": ASKED + "Ana d100=90 / Maud reroll / Ana d100=9 / Ana success",
    "a small die": ASKED + "Ana d20=9 [!wrong-die] / Ana success",
    "a small die mended": ASKED + "Ana d20=9 / Ana d100=12 / Ana success",
    "a small die with no leave": TRY
    + "Ana d20=9 [!wrong-die] / Ana roll value=9 played [!player-roll]",
    "a small die only shown": TRY + "Ana d20=9 / Ana roll value=9 [?player-roll]",
    "the master's small die": TRY + "Maud d20=9 [?wrong-die]",
    "a typed die": ASKED + "Ana d100=9 typed [!forged-roll]",
    "the slower first": "Maud>Bob first >Ana [!wrong-first-attacker Maud]",
    "the slower by surprise": "Maud>Bob first >Ana surprise",
    "a claim": "Bob first >Ana [!wrong-first-attacker] / Maud>Bob first >Ana",
    "a claim of surprise": "Bob first >Ana surprise [?wrong-first-attacker]",
    "a claim overruled": "Bob first >Ana / Maud>Ana first >Bob",
    "the slower in a riposte": hurt("Bob", 20) + "Bob riposte / Maud>Bob first >Ana",
    "the slower after hidden dice": "Maud>Ana first >Bob / Bob riposte / Maud>Bob first >Ana",
    "the slower, unexplained": BRAWL
    + "Ana talk / Maud>Bob first >Ana [?wrong-first-attacker Maud]",
    "an order put right": "Maud>Bob first >Ana / Bob talk / Maud take_back; Ana: first >Bob",
    "levels": "Maud>Ana level weapon=blade value=1; level weapon=firearm value=-1 / "
    "Maud>Bob level weapon=firearm value=2",
    "a blade too good": "Maud>Ana level weapon=blade value=2 [!wrong-level Maud] / Ana talk / "
    "Maud>Ana level weapon=blade value=2",
    "an unknown gun": "Maud>Ana level weapon=firearm value=2 [!wrong-level Maud]",
    "an unknown skill": "Maud>Bob level weapon=blade value=-1",
    "no level": "Maud>Ana level weapon=blade value=0 [?wrong-level Maud]",
    "both bands of 31": hurt("Bob", 31) + "Maud wound band=scratches / Bob wound band=open_wound",
    "a wrong band": hurt("Bob", 64) + "Bob wound band=bruise [!wrong-wound]",
    "a band put right": hurt("Bob", 64) + "Maud>Bob wound band=bruise / Maud take_back about=wound",
    "a band said again, rightly": hurt("Bob", 64)
    + "Maud>Bob wound band=bruise [?wrong-wound Maud] / Ana talk / Bob talk"
    + " / Maud>Bob wound band=bleeding",
    "a second die is likely damage": BRAWL + "Maud d100=80 / Bob riposte [?illegal-riposte]",
    "a graver word in a story": hurt("Bob", 20) + "Bob wound?story band=organ [?wrong-wound]",
    "a milder word in a story": hurt("Bob", 80) + "Bob wound?story band=bruise",
    "the chosen limb": hurt("Bob", 40) + "Ana blow >Bob zone=leg",
    "another place": hurt("Bob", 40) + "Ana blow >Bob zone=face [!wrong-wound-location]",
    "a neighbouring place": hurt("Bob", 40) + "Ana blow >Bob zone=knee [?wrong-wound-location]",
    "the other side": hurt("Ana", 40)
    + "Bob blow >Ana zone=shoulder side=right [!wrong-wound-location]",
    "a waived choice": "Bob choice / " + hurt("Bob", 40) + "Ana blow >Bob zone=face",
    "the victim's own telling": hurt("Bob", 40) + "Bob blow >Bob zone=face",
    "damage to the winner": BRAWL + "Maud>Ana damage value=80 / Ana riposte [?illegal-riposte]",
    "a remark after the wound": hurt("Bob", 80)
    + "Maud remark about=riposte / Bob riposte [?illegal-riposte]",
    "a remark before it": "Maud remark about=riposte / "
    + hurt("Bob", 80)
    + "Bob riposte [!illegal-riposte]",
    "a remark to another": hurt("Bob", 80)
    + "Maud remark >Ana about=riposte / Bob riposte [!illegal-riposte]",
    "a riposte at 50": hurt("Ana", 50) + "Ana riposte",
    "a riposte at 51": hurt("Ana", 51) + "Ana riposte [!illegal-riposte]",
    "the tough with willpower": hurt("Bob", 70) + WILL + "Maud d100=12 / Bob riposte",
    "the tough who fail": hurt("Bob", 70) + WILL + "Maud d100=88 / Bob riposte [!illegal-riposte]",
    "the tough without it": hurt("Bob", 70) + "Bob riposte [!illegal-riposte]",
    "the tough who ask": hurt("Bob", 70) + "Bob riposte declared / " + WILL + "Maud d100=88",
    "the tough at 71": hurt("Bob", 71) + "Bob riposte declared [!illegal-riposte]",
    "a riposte allowed": hurt("Bob", 80) + "Maud grant >Bob about=riposte / Bob riposte",
    "a riposte refused": hurt("Bob", 80) + "Bob riposte / Maud refusal about=riposte",
    "leave for something else": hurt("Bob", 80)
    + "Maud grant about=level / Bob riposte [!illegal-riposte]",
    "an unread ruling": hurt("Bob", 80) + "Maud unread / Bob riposte [?illegal-riposte]",
    "the dead act": hurt("Bob", 99) + "Bob deed [!acts-while-out]",
    "the dead tell their fall": hurt("Bob", 99) + "Bob deed; out",
    "the stunned act": hurt("Bob", 80) + "Maud>Bob out / Bob deed [!acts-while-out]",
    "the revived act": hurt("Bob", 99) + "Maud>Bob revived / Bob deed",
    "the referee sets them up": hurt("Bob", 99) + "Maud>Bob sets hp=1 / Bob deed",
}


@pytest.mark.parametrize("rows", CASES.values(), ids=CASES)
def test_a_thread_gives_the_findings_that_it_marks(rows):
    check(SHEETS + rows, "d100")


def test_whoever_deals_the_last_wound_wins_unless_a_result_says_otherwise():
    rows = SHEETS + hurt("Bob", 99) + "Ana talk"
    replay = played(rows, "d100")
    assert (replay.winners, replay.ending) == (("Ana",), "knockout")
    assert played(rows + " / Maud result >Bob", "d100").winners == ("Bob",)


def test_a_campaign_sets_the_numbers():
    check(SHEETS + hurt("Ana", 60) + "Ana riposte", "d100", "[numbers]\nfree_riposte = 60")


BANDS = {10: "bruise", 30: "scratches", 50: "open_wound", 70: "bleeding", 90: "organ"}
PLACES = {"Ana": "zone=shoulder", "Bob": "zone=thigh"}


def legal_brawl(chance):
    attacker, other = "Ana", "Bob"
    for _ in range(chance.randint(1, 8)):
        target, roll, damage = (chance.randint(1, 90) for _ in range(3))
        winner, loser = (attacker, other) if roll < target else (other, attacker)
        band = next(name for highest, name in BANDS.items() if damage <= highest)
        yield f"Maud>{attacker} first >{other}; threshold value={target}"
        if chance.random() < 0.5:
            yield from (f"Maud d100={roll}", f"Maud d100={damage}")
        yield f"Maud>{attacker} roll value={roll}"
        yield f"Maud>{loser} damage value={damage}; wound band={band}"
        yield f"{winner} wins; blow >{loser} {PLACES[loser]}"
        if damage > 50:
            return
        yield f"{loser} riposte"
        attacker, other = loser, winner


@pytest.mark.parametrize("seed", range(25))
def test_a_legal_brawl_gives_no_finding(seed):
    replay = played(SHEETS + " / ".join(legal_brawl(Random(seed))), "d100")
    assert [f.rule for f in replay.findings if f.severity is not Severity.NOTE] == []
    assert not any(use.inferred for step in replay.steps for use in step.rolls)
