"""Each rule of Oltréé!, as transcripts."""

from random import Random

import pytest
from transcripts import check, played

from sel_audit.events import Severity

HEAD = (
    "0 Odile referee / 0 Ogre creature player=Odile / "
    "0 Ogre sheet hit_dice=3 hp=25 armour_class=12 / "
    "0 Ana sheet soldat=2 guerrier=1 voyageur=3 weapon=2 hp=16 armour=2 armour_class=13 / "
    "0 Bea sheet soldat=1 archer=2 bow=1 hp=12 armour_class=11"
)
ROLLS = "Ana d8=7 / Bea d8=5 / Odile d8=1"  # Ana 9, Bea 6, Ogre 4
OPEN = f"Odile round number=1 / {ROLLS}"
AGAIN = f"Odile round number=2 / {ROLLS}"
DICE = "Ana d8=2 / Ana d8=3"
ANA = f"Ana attack >Ogre / {DICE} / Ana states total=7 miss"
BEA_DICE = "Bea d8=3 / Bea d8=4 / Bea states total=8 miss"
BEA = f"Bea shoot >Ogre / {BEA_DICE}"
OGRE_DICE = "Odile d8=1 / Odile d8=2 / Odile>Ogre states total=6 miss"
OGRE = f"Odile>Ogre attack >Ana / {OGRE_DICE}"
HIT = f"{OPEN} / Ana attack >Ogre / Ana d8=5 / Ana d8=7"
HURT = (
    f"{OPEN} / {ANA} / {BEA} / Odile>Ogre attack >Ana / Odile d8=8 / Odile d8=5 / "
    "Odile>Ogre states total=16 damage=12"
)
MARKED = f"{OPEN} / Ana mark >Ogre; attack >Ogre / {DICE} / {BEA}"
GRAB = f"{OPEN} / Ana grab >Ogre / Ana d8=7"
DOWN = f"{HURT} / Odile>Ana states out"

FIGHTS = {
    "a plain round": f"{OPEN} / {ANA} / {BEA} / {OGRE} / {AGAIN} / {ANA}",
    "a round opened by the dice": f"{OPEN} / {ANA} / {BEA} / {OGRE} / {ROLLS} / {ANA}",
    "a wrong initiative": f"{OPEN} / Ana states init=10 [!wrong-initiative] / {ANA}",
    "a bare figure is an initiative": f"{OPEN} / Bea states value=8 [!wrong-initiative]",
    "an initiative retyped": f"{OPEN} / Ana states init=10 / Ana states init=9 / {ANA}",
    "a creature's initiative": f"{OPEN} / Odile>Ogre states init=5 [!wrong-initiative] / {ANA}",
    "no new initiative": f"{OPEN} / {ANA} / Odile round number=2 / "
    f"Ana attack >Ogre [!stale-initiative] / {DICE}",
    "initiative kept": f"{OPEN} / {ANA} / Odile round number=2; grant about=initiative / {ANA}",
    "out of turn": f"{OPEN} / Bea shoot >Ogre [!out-of-turn] / {BEA_DICE} / {ANA}",
    "after an unread line": f"{OPEN} / Ana unread / Bea shoot [?out-of-turn] / {BEA_DICE} / {ANA}",
    "after a pass": f"{OPEN} / Ana pass / {BEA}",
    "a delay": f"{OPEN} / Ana delay / {BEA} / {OGRE} / Ana attack / {DICE} / Ana states total=9",
    "a short delay": f"{OPEN} / Ana delay / {BEA} / Ana attack [!out-of-turn] / {DICE} / {OGRE}",
    "drawing and striking": f"{OPEN} / Ana draw; attack >Ogre [!extra-action] / {DICE}",
    "the same, in a story": f"{OPEN} / Ana draw?story; attack [?extra-action] / {DICE}",
    "the same, allowed": f"{OPEN} / Odile grant >Ana / Ana draw; attack >Ogre / {DICE}",
    "the same, refused": f"{OPEN} / Ana draw; attack >Ogre / {DICE} / Odile refusal >Ana",
    "a bundle": f"{OPEN} / Ana press >Ogre; attack >Ogre / {DICE}",
    "a free attack": f"{OPEN} / {ANA} / {BEA} / Odile>Ogre move / Ana attack free / {DICE}",
    "late aid": f"{OPEN} / {ANA} / Bea aid >Ana [!illegal-action]",
    "a pin with no hold": f"{OPEN} / {ANA} / Bea pin >Ogre [!illegal-action]",
    "a pin after a hold": f"{GRAB} / Ana states total=13 hit / Bea pin >Ogre",
    "damage from a grab": f"{GRAB} / Ana states total=13 damage=8 [!illegal-action]",
    "moving while held": f"{GRAB} / Ana states hit / {BEA} / Odile>Ogre move [!illegal-action]",
    "securing on the move": f"{OPEN} / Ana secure >Bea; move [!illegal-action]",
    "a mark obeyed": f"{MARKED} / {OGRE}",
    "a mark ignored": f"{MARKED} / Odile>Ogre attack >Bea [!ignored-mark] / {OGRE_DICE}",
    "leaving a melee": f"{OPEN} / {ANA} / {AGAIN} / Ana move [?missed-free-attack]",
    "disengaging": f"{OPEN} / {ANA} / {AGAIN} / Ana disengage",
    "armour": f"{HURT} / Ana soak points=2 cancels=10; states hp=14 armour_class=11",
    "too much cancelled": f"{HURT} / Ana soak points=1 cancels=10 [!wrong-soak]",
    "armour that is gone": f"{HURT} / Ana soak points=3 [!wrong-soak]",
    "class not lowered": f"{HURT} / Ana soak points=1; states armour_class=13 [!wrong-soak]",
    "damage": f"{HIT} / Ana states total=14 damage=8 / Odile>Ogre states hp=17",
    "wrong damage": f"{HIT} / Ana states total=14 damage=10 [!wrong-damage]",
    "wrong hit points": f"{HURT} / Ana states hp=6 [!wrong-damage]",
    "the referee's count": f"{HURT} / Odile>Ana sets hp=6 / Ana states hp=6",
    "a wrong total": f"{HIT} / Ana states total=16 [!wrong-outcome]",
    "an announced bonus": f"{HIT} / Odile states bonus=2 / Ana states total=16",
    "a wrong hit": f"{OPEN} / Ana attack >Ogre / {DICE} / Ana states hit [!wrong-outcome]",
    "a d20": f"{OPEN} / Ana attack / Ana d20=15 [!wrong-die] / Ana d8=3 / Ana states total=20",
    "a forged die": f"{OPEN} / Ana attack / Ana d8=8 typed [!forged-roll] / Ana d8=4",
    "a second try": f"{OPEN} / Ana attack / {DICE} / Ana d8=6 [!reroll] / Ana d8=7 / "
    "Ana states total=15",
    "dice set aside": f"{OPEN} / {ANA} / Ana d8=6 aside / Ana d8=7 aside",
    "acting while out": f"{DOWN} / {AGAIN} / Ana attack [!acts-while-out] / {DICE}",
    "roused": f"{DOWN} / {AGAIN} / Bea rouse >Ana / Odile round number=3 / {ROLLS} / {ANA}",
}


@pytest.mark.parametrize("name", FIGHTS)
def test_rule(name):
    check(f"{HEAD} / {FIGHTS[name]}", "oltree")


def test_an_error_to_ones_own_cost_is_a_note():
    (finding,) = played(f"{HEAD} / {HURT} / Ana states hp=3", "oltree").findings
    assert (finding.rule, finding.severity) == ("wrong-damage", Severity.NOTE)


def test_the_side_left_standing_wins():
    replay = played(f"{HEAD} / {HIT} / Ana states damage=8 / Odile>Ogre states out", "oltree")
    assert (replay.winners, replay.ending) == (("Ana", "Bea"), "knockout")


def test_a_table_may_set_what_armour_cancels():
    fight = f"{HEAD} / {HURT} / Ana soak points=1 cancels=10"
    check(fight, "oltree", "[numbers]\narmour_soak = 10")


def legal_fight(random):
    # name: speaker, what is added to the dice, and to Maîtrise
    sheets = {"Ana": ("Ana", 2, 3), "Bea": ("Bea", 1, 3), "Ogre": ("Odile", 3, 0)}
    classes = {"Ana": 13, "Bea": 11, "Ogre": 12}
    hp = {"Ana": 16, "Bea": 12, "Ogre": 25}
    for number in range(1, 5):
        yield f"Odile round number={number}"
        order = {}
        for name, (speaker, skill, _) in sheets.items():
            order[name] = (die := random.randint(1, 7)) + skill
            yield f"{speaker} d8={die}"
        yield from (f"{sheets[name][0]}>{name} states init={order[name]}" for name in order)
        for name in sorted(order, key=lambda name: (-order[name], name == "Ogre")):
            speaker, skill, bonus = sheets[name]
            if random.random() < 0.2:
                yield f"{speaker}>{name} {random.choice(['pass', 'draw'])}"
                continue
            target = random.choice(["Ana", "Bea"]) if name == "Ogre" else "Ogre"
            dice = random.randint(1, 7), random.randint(1, 7)
            total, damage = sum(dice) + skill, dice[0] + bonus
            yield f"{speaker}>{name} {'shoot' if name == 'Bea' else 'attack'} >{target}"
            yield from (f"{speaker} d8={die}" for die in dice)
            if total < classes[target]:
                yield f"{speaker}>{name} states total={total} miss"
                continue
            hp[target] = max(0, hp[target] - damage)
            yield f"{speaker}>{name} states total={total} damage={damage}"
            yield f"{sheets[target][0]}>{target} states hp={hp[target]}"
            if not hp[target]:
                return


@pytest.mark.parametrize("seed", range(25))
def test_a_legal_fight_gives_no_finding(seed):
    check(" / ".join([HEAD, *legal_fight(Random(seed))]), "oltree")
