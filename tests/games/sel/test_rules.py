"""Each rule on transcripts alone: what it allows, and the least step past it."""

import pytest
from transcripts import check

from sel_audit.games import load_game

START = """
0 * sheet hp=3 armour=2; house weapon_rules=off; Ana: sheet no_shield
Ana d20=15 / Bob d20=8
"""
CAMPAIGN = "spells.Zap = { cast = 0, cooldown = 30 }\nspells.Blaze = { cast = 3 }"


def blow(attack=30, defence=60, act="melee", guard="dodge", by="Ana", mark=""):
    foe = "Bob" if by == "Ana" else "Ana"
    return f"{by} {act}{mark} / {foe} {guard} / {by} d100={attack} / {foe} d100={defence}"


def at_fault(code, **how):
    return blow(mark=f" [!{code}]", **how)


MISS, HIT = blow(), blow(70, 30)
FALL = f"{HIT} / Ana d6=6 / {HIT} / Ana d6=4 / Bob states hp=0"
SIGH = "Ana sigh{} / " + blow(50, 40, by="Bob") + " / Ana states sum=40,{},{}; dodged"

# code: legal, illegal
RULES = {
    "pa-overspend": (
        f"{MISS} / {blow(act='melee precision=20')}",
        f"{MISS} / {at_fault('pa-overspend', act='melee precision=21')}",
    ),
    "wrong-cost": (blow(act="charge price=80"), at_fault("wrong-cost", act="charge price=75")),
    "wrong-balance": (
        f"{MISS} / Ana states pa=60",
        f"{MISS} / Ana states pa=65 [!wrong-balance]",
    ),
    "missed-critical": (
        f"{blow(95, 30)} / Ana pass / {blow(by='Bob')}",
        f"{blow(96, 30)} / Ana pass / {at_fault('missed-critical', by='Bob')}",
    ),
    "missed-fumble": (f"{blow(6)} / {MISS}", f"{blow(5)} / {at_fault('missed-fumble')}"),
    "false-critical": (
        f"{blow(96, 30)} / Ana critical",
        f"{blow(90, 30, 'melee precision=10')} / Ana critical [!false-critical]",
    ),
    "acts-after-parry": (
        f"{blow(60, 30, guard='parry')} / {MISS}",
        f"{blow(guard='parry')} / {at_fault('acts-after-parry')}",
    ),
    "out-of-turn": (f"Ana delay / {blow(by='Bob')}", blow(by="Bob", mark=" [?out-of-turn]")),
    "illegal-defence": (
        f"{blow(60, 80, 'spell spell=Zap')} / Bob dodged",
        f"{blow(60, 80, 'spell spell=Zap', 'parry')} / Bob parried [!illegal-defence]",
    ),
    "wrong-posture": (
        f"Ana neutral_stance / Ana combat_stance / {MISS}",
        f"Ana neutral_stance / {at_fault('wrong-posture')}",
    ),
    "illegal-precision": (
        blow(act="melee precision=30"),
        at_fault("illegal-precision", act="melee precision=31"),
    ),
    "arc-reuse": (
        f"{blow(act='arc')} / {MISS}",
        f"{blow(act='arc')} / {at_fault('arc-reuse', act='arc')}",
    ),
    "unpaid-spell": (
        "Ana spell spell=Blaze / Bob pass / Ana round / Ana spell instalment / Ana d100=60",
        "Ana spell >Bob spell=Blaze [!unpaid-spell] / Ana d100=60 / Ana d6=4",
    ),
    "cooldown": (
        "Ana spell spell=Zap / Ana d100=50 / +19m Ana spell spell=Zap / Ana d100=50",
        "Ana spell spell=Zap / Ana d100=50 / +17m Ana spell spell=Zap [!cooldown] / Ana d100=50",
    ),
    "wrong-damage": (
        f"{HIT} / Ana d6=2 / Bob states hp=3",
        f"{HIT} / Ana d6=3 / Bob states hp=3 [!wrong-damage]",
    ),
    "illegal-sigh": (
        f"{blow(act='charge precision=6')} / {SIGH.format('', 14, 54)}",
        f"{blow(act='charge')} / {SIGH.format(' [!illegal-sigh]', 20, 60)}",
    ),
    "illegal-fatality": (
        f"{FALL} / Ana fatality / Ana d100=50",
        f"{HIT} / Ana d6=6 / Ana fatality [!illegal-fatality] / Ana d100=50",
    ),
    "ambush-numbers": (
        "Ana feint numbers=1,2,3 / Bob d6=4",
        "Ana feint numbers=1,2 [!ambush-numbers] / Bob d6=4",
    ),
    "missing-roll": (f"{HIT} / Ana d6=5", f"Ana melee [?missing-roll] / Ana d6=5 / {MISS}"),
    "wrong-die": (
        f"{HIT} / Ana d6=5 / Bob states hp=2",
        f"{HIT} / Ana d4-6=5 [!wrong-die] / Bob states hp=2",
    ),
    "reroll": (
        "Ana melee / Bob dodge / Ana d100=20 / Ana d100=80 / Ana keep / Bob d100=60",
        "Ana melee / Bob dodge / Ana d100=20 / Ana d100=80 [!reroll] / Bob d100=60 / Ana d6=4",
    ),
    "forged-roll": (
        f"{HIT} / Ana d100=70 typed",
        "Ana melee / Bob dodge / Ana d100=88 typed [!forged-roll] / Bob d100=60 / Ana d6=4",
    ),
    "wrong-outcome": (f"{blow(61)} / Ana hit", f"{blow(59)} / Ana hit [!wrong-outcome]"),
    "acts-while-out": (
        f"{HIT} / Ana d6=6 / Bob states hp=1 / Ana pass / {blow(by='Bob')}",
        f"{FALL} / Ana pass / {at_fault('acts-while-out', by='Bob')}",
    ),
}


def test_every_rule_is_here():
    assert set(RULES) == {rule.code for rule in load_game("sel").checks}


@pytest.mark.parametrize("code", RULES)
def test_a_rule_allows_and_forbids(code):
    legal, illegal = RULES[code]
    check(START + legal, "sel", CAMPAIGN)
    assert code in {finding.rule for finding in check(START + illegal, "sel", CAMPAIGN).findings}


def test_an_unsure_act_gives_a_question_whose_first_choice_upholds():
    rows = f"{MISS} / {blow(act='melee | charge')}"
    [finding] = check(START + rows.replace("charge", "charge [?pa-overspend]"), "sel").findings
    assert [choice.key for choice in finding.questions[0].choices][:2] == ["charge", "melee"]


def test_an_unread_line_of_the_referee_makes_a_doubt():
    overspend = blow(mark=" [?pa-overspend]")
    check(f"0 Maud referee / {START} {MISS} / {MISS} / Maud unread / {overspend}", "sel")


def test_the_referee_s_leave_makes_a_note():
    rows = f"0 Maud referee / {START} {MISS} / {MISS} / Maud grant >Ana / {MISS}"
    assert [f.severity.value for f in check(rows, "sel").findings] == ["note"]


def test_a_bystander_is_asked_about_and_not_accused():
    joke = "Zoe melee precision=40 [?illegal-precision] / Zoe d100=50"
    check(f"{START} {MISS} / Ana pass / Bob pass / {joke}", "sel")


def test_a_count_that_rises_after_a_wound():
    rows = f"{HIT} / Ana d6=6 / Bob states hp=1 / {HIT} / Ana d6=1 / Bob states hp=2"
    check(f"{START} {rows} [!wrong-damage]", "sel")


def test_the_rule_is_quoted_with_the_table_s_prices():
    rows = f"{blow(act='charge')} / {at_fault('pa-overspend', act='charge')}"
    [finding] = check(START + rows, "sel", "costs.charge = 65").findings
    assert "65" in finding.law.render("en")
    assert "80" not in finding.law.render("en")
