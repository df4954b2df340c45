"""Each rule of Actaée, as transcripts."""

from random import Random

import pytest
from transcripts import check, played

from sel_audit.events import Severity

HEAD = (
    "0 Myrto referee / 0 Bias creature player=Myrto / 0 Io creature player=Myrto / "
    "0 Ana sheet instinct=4 courage=3 / 0 Bea sheet instinct=3 courage=2 / "
    "0 Bias sheet instinct=2 courage=4 / 0 Io sheet instinct=2 courage=1 / "
    "0 * system faces=6 dice=2 success_from=5"
)
FREE = "Myrto>Bias attack >Ana / Ana states successes=1"
OPEN, AGAIN = f"{FREE} / Myrto round number=1", "Myrto round number=2"
A, B = "Ana states successes=2", "Bea states successes=1"
STRIKE = "Ana attack >Bias"
ANA, BEA = f"{STRIKE} / {A}", f"Bea attack >Io / {B}"
BIAS, IO = f"Myrto>Bias attack >Bea / {B}", f"Myrto>Io attack >Ana / {A}"
ROUND = f"{OPEN} / {ANA} / {BEA} / {BIAS} / {IO}"
CROWD = f"{OPEN} / {ANA} / {BEA} / {BIAS} / Myrto>Io attack >Bea"
ROLLED = f"{OPEN} / {STRIKE} / Ana d6=5 / Ana d6=2"
OUT = f"{OPEN} / {ANA} / Myrto>Bias states out / {BEA}"

FIGHTS = {
    "two rounds": f"{ROUND} / {AGAIN} / {ANA} / {BEA}",
    "a round that nobody calls": f"{ROUND} / {ANA} / {BEA}",
    "out of turn": f"{OPEN} / Bea attack >Io [!out-of-turn] / {B} / {ANA}",
    "Courage breaks a tie": f"{OPEN} / {ANA} / {BEA} / Myrto>Io attack >Ana [!out-of-turn] / "
    f"{A} / {BIAS}",
    "after an unread line": f"{OPEN} / Ana unread / Bea attack >Io [?out-of-turn] / {B} / {ANA}",
    "after a pass": f"{OPEN} / Ana pass / {BEA}",
    "after another deed": f"{OPEN} / Ana deed / {BEA} / {BIAS}",
    "the referee's own order": f"{OPEN} / Myrto order >Bea >Ana / {BEA} / {ANA}",
    "a riposte": f"{OPEN} / {ANA} / {BEA} / {BIAS} / Bea riposte >Bias / {B} / {IO}",
    "an opening": f"{OPEN} / {ANA} / {BEA} / {BIAS} / Myrto opening / Bea attack >Bias / {B}",
    "a second turn": f"{OPEN} / {ANA} / {BEA} / {STRIKE} [!extra-action] / {A} / {BIAS}",
    "two blows in a row": f"{OPEN} / {ANA} / {STRIKE} [?extra-action] / {A} / {BEA}",
    "two targets": f"{OPEN} / {STRIKE} >Io [!extra-action] / {A}",
    "the same, in a story": f"{OPEN} / Ana attack?story >Bias >Io [?extra-action] / {A}",
    "the same, allowed": f"{OPEN} / Myrto grant >Ana / {STRIKE} >Io / {A}",
    "the same, refused": f"{OPEN} / {STRIKE} >Io / Myrto refusal / {ANA}",
    "a turn put off": f"{OPEN} / Ana delay / {BEA} / {STRIKE} [!illegal-delay] / {A}",
    "a delay never used": f"{OPEN} / Ana delay / {BEA} / {BIAS}",
    "a delay allowed": f"{OPEN} / Ana delay / Myrto grant about=delay / {BEA} / {BIAS} / {ANA}",
    "the crowd counted": f"{CROWD} / Bea states instinct=2 successes=1",
    "the crowd ignored": f"{CROWD} / Bea states instinct=3 successes=1 [!wrong-instinct]",
    "the crowd remembered": f"{CROWD} / Bea states instinct=3 / Bea states instinct=2",
    "the crowd ignored in a sum": f"0 * system adds=instinct / {CROWD} / Bea d6=4 / "
    "Bea states value=7 terms=4,3 [!wrong-instinct]",
    "the crowd ignored in a total": f"0 * system adds=instinct / {CROWD} / Bea d6=4 / "
    "Bea states value=7 [?wrong-instinct]",
    "the crowd counted in a total": f"0 * system adds=instinct / {CROWD} / Bea d6=4 / "
    "Bea states value=6",
    "a total at a table that adds no Instinct": f"{CROWD} / Bea d6=4 / Bea states value=7",
    "a turn that is said to be late": f"{OPEN} / Ana unread / {BEA} / "
    f"{STRIKE} own_turn late [?illegal-delay] / {A} / {BIAS}",
    "a delay in the last round": f"{OPEN} / Ana delay / {BEA} / {BIAS} / {IO} / "
    f"{STRIKE} [!illegal-delay] / {A}",
    "a refused delay": f"{OPEN} / Ana delay / Myrto refusal?wordy / {BEA} / {BIAS} / {IO} / "
    f"{STRIKE} [?illegal-delay] / {A}",
    "a call to play is for one turn": f"{OPEN} / {ANA} / Myrto grant?wordy >Bea about=turn / "
    f"{BEA} / {AGAIN} / Bea attack >Io [!out-of-turn] / {B} / {ANA}",
    "surprise ignored": f"Myrto>Bea states surprised / {OPEN} / {ANA} / Myrto>Bias attack >Bea / "
    "Bea states instinct=3 [!wrong-instinct]",
    "a leap": f"{OPEN} / Ana hard [?missing-roll] / {BEA}",
    "a long run": f"{OPEN} / Ana move metres=30 [?missing-roll] / {BEA}",
    "a leap with its test": f"{OPEN} / Ana hard / Myrto test / {A} / {BEA}",
    "successes": f"{ROLLED} / Ana states successes=1",
    "too many successes": f"{ROLLED} / {A} [!wrong-outcome]",
    "Bonus dice": f"{ROLLED} / Myrto states bonus / {A} [?wrong-outcome]",
    "the loser wins": f"{ROLLED} / Myrto d6=6 / Myrto d6=5 / "
    "Myrto states value=1 against=2 hit [!wrong-outcome]",
    "a d20": f"{OPEN} / {STRIKE} / Ana d20=15 [!wrong-die] / Ana d6=5 / {A}",
    "a forged die": f"{OPEN} / {STRIKE} / Ana d6=6 typed [!forged-roll] / Ana d6=5 / {A}",
    "a second try": f"{ROLLED} / Ana d6=6 [!reroll] / Ana d6=5 / {A}",
    "acting while out": f"{OUT} / Myrto>Bias attack >Bea [!acts-while-out] / {B}",
    "after a heal": f"{OUT} / Myrto heal / Myrto>Bias attack >Bea [?acts-while-out] / {B}",
    "put out by the referee": f"{OPEN} / {ANA} / Myrto>Io sets hp=0 / {BEA} / {BIAS} / "
    f"Myrto>Io attack >Ana [!acts-while-out] / {A}",
    "brought back by the referee": f"{OUT} / Myrto>Bias sets hp=3 / {BIAS}",
    "back in the fight": f"{OUT} / Myrto>Bias states back / {BIAS}",
}


@pytest.mark.parametrize("name", FIGHTS)
def test_rule(name):
    check(f"{HEAD} / {FIGHTS[name]}", "actaee")


def test_the_timer():
    fight = f"{HEAD} / {OPEN} / Myrto grant >Ana about=turn / +1m {STRIKE}"
    check(f"{fight} / {A}", "actaee")
    check(f"{fight} [!slow-turn] / {A}", "actaee", "[options]\nturn_timer = true")


def test_an_error_to_ones_own_cost_is_a_note():
    (finding,) = played(f"{HEAD} / {ROLLED} / Ana states successes=0", "actaee").findings
    assert (finding.rule, finding.severity) == ("wrong-outcome", Severity.NOTE)


def test_the_side_left_standing_wins():
    replay = played(f"{HEAD} / {OUT} / Myrto>Io states out", "actaee")
    assert (replay.winners, replay.ending) == (("Ana", "Bea"), "knockout")


def legal_fight(random):
    instincts = {"Ana": 4, "Bea": 3, "Bias": 2, "Io": 2}
    foes = dict.fromkeys(("Ana", "Bea"), ("Bias", "Io")) | dict.fromkeys(
        ("Bias", "Io"), ("Ana", "Bea")
    )
    is_called = random.random() < 0.5

    def row(name, act):
        return f"{name} {act}" if name in foes["Io"] else f"Myrto>{name} {act}"

    def test(name):
        dice = [random.randint(1, 6), random.randint(1, 6)]
        yield from (f"{name if name in foes['Io'] else 'Myrto'} d6={value}" for value in dice)
        if random.random() < 0.5:
            yield row(name, f"states successes={sum(value >= 5 for value in dice)}")

    yield FREE
    for number in range(1, 5):
        yield from [f"Myrto round number={number}"] * is_called
        attackers = dict.fromkeys(instincts, 0)
        for name in instincts:
            if random.random() < 0.2:
                yield row(name, random.choice(["pass", "move"]))
                continue
            target = random.choice(foes[name])
            yield from (row(name, f"attack >{target}"), *test(name))
            yield row(target, f"defence; states instinct={instincts[target] - attackers[target]}")
            yield from test(target)
            attackers[target] += 1
            if random.random() < 0.3:
                yield from (row(target, f"riposte >{name}"), *test(target), *test(name))


@pytest.mark.parametrize("seed", range(25))
def test_a_legal_fight_gives_no_finding(seed):
    check(" / ".join([HEAD, *legal_fight(Random(seed))]), "actaee")


@pytest.mark.parametrize(("first", "kept", "mark"), [(80, 30, " [!reroll]"), (30, 50, "")])
def test_where_one_rolls_under_the_lower_die_is_the_better(first, kept, mark):
    head = HEAD.replace("faces=6 dice=2 success_from=5", "faces=100 dice=1 hit_to=60")
    opening = "Myrto>Bias attack >Ana / Ana d100=20 / Myrto round number=1"
    dice = f"Ana d100={first} / Ana d100={kept}{mark} / Ana states value={kept}"
    check(f"{head} / {opening} / {STRIKE} / {dice}", "actaee")
