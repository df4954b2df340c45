"""Action summaries, and what they cost."""

import pytest
from games.zanki.bout import (
    AWAY,
    CLOSE,
    REN,
    THROW,
    acts,
    campaign,
    fight,
    verdicts,
)
from support import fights_of


@pytest.mark.parametrize(
    "summary",
    [
        "ACTION 1,2: Onde de choc\nACTION 3: esquive\nACTION 4: parade",
        "Actions 1 à 3 : Onde de choc\nAction 4 : parade",
        "Actions 1+2 - Onde de choc / Actions 3 & 4 - Mur de vent, puis esquive",
        "Action 1 : tir\nAction 2 : tir\nAction 3 : tir\nAction 4,5 : Onde de choc",
        "1. tir\n2. tir\n3. esquive\n4. parade",
        "1/ tir 2/ tir 3/ esquive 4/ parade",
        "① tir\n② tir\n③ esquive\n④ parade",
        "I - tir\nII - tir\nIII - esquive\nIV - parade",
        "PA1 tir, PA2 tir, PA3 esquive, PA4 parade",
        "1re action : tir\n2e et 3e actions : Onde de choc\n4e action : parade",
        "Action une : tir. Action deux : tir. Action trois : tir. Action quatre : tir.",
        "Résumé :\n- tir\n- tir\n- esquive\n- parade",
        "Résumé : tir, tir, esquive, puis parade",
        "- tir x3\n- esquive",
        "2 PA : Onde de choc (10 mana)\n2 PA : tir",
        "Action n°1 → tir\nAction n°2 → tir\nAction n°3 → tir\nAction n°4 → tir",
    ],
)
def test_summaries_are_counted_in_any_layout(summary):
    assert verdicts(("Iwa", summary)) == ["pa-overspend Iwa"]


@pytest.mark.parametrize(
    "last",
    [
        "Action 4 : rien",
        "Action 4 : sort de sa cachette",
        "Action 3 bis : s'il approche, esquive",
        "Action gratuite : un salut",
        "Je réponds à ton action 4 : bien joué.",
        "HRP : pour l'action 4, j'attendrai.",
        "Rappel :\n1. shuriken valeur 8\n2. maîtrise rang 1",
    ],
)
def test_what_costs_nothing(last):
    assert verdicts(acts("Iwa", THROW, THROW, THROW, after=last)) == []


def test_pa_without_a_sheet_with_a_boost_or_a_grant():
    assert verdicts(acts("Iwa", *[THROW] * 5), sheets="") == []
    assert verdicts(acts("Iwa", *[THROW] * 6), sheets="") == ["pa-overspend Iwa"]
    four = acts("Iwa", *[THROW] * 4)
    assert verdicts(acts("Iwa", "Pas du vent (+6 Vit, 10 mana)"), REN, REN, four) == []
    vague = acts("Iwa", "Hâte, accélère (10 mana)")
    assert verdicts(vague, REN, REN, four) == ["?pa-overspend Iwa"]
    assert verdicts("Iwa, je t'accorde un PA de plus.", four) == ["~pa-overspend Iwa"]
    assert verdicts(four, "Iwa, ton action 4 est refusée.") == ["~pa-overspend Iwa"]


def test_the_books_worked_posts_are_legal():
    assert verdicts(acts("Iwa", CLOSE, "frappe Ren avec ses poings", AWAY)) == []
    assert verdicts(acts("Iwa", "frappe Ren après l'action 1 de Ren"), acts("Ren", CLOSE)) == []
    pierce = ("Ren", "ACTION 1,2: Transperce Iwa, technique à 30 mana\nACTION 3: Sourit")
    assert verdicts(acts("Iwa", CLOSE, "AD", "frappe Ren"), pierce) == []
    hides = acts("Iwa", "Se cache", "ADI (deux illusions)")
    assert verdicts(hides, acts("Ren", "Cherche Iwa", "Trouve Iwa", "Tape Iwa")) == []


@pytest.mark.parametrize(
    ("post", "pa", "mana"),
    [
        (acts("Iwa", "AD (-15 mana)"), 2, 85),
        (acts("Iwa", "se cache", "ADI (-10 mana)"), 1, 90),
        (acts("Iwa", "se cache", "ADI", "ADI", after="Récapitulatif : -70 mana"), 0, 30),
    ],
)
def test_secret_actions_cost_pa_and_mana(post, pa, mana):
    played = fight(post, REN)
    assert (played.fighters[0].pa, played.fighters[0].mana, played.findings) == (pa, mana, ())


def test_in_chat_a_summary_may_be_interrupted():
    chat = """
        [Groupe] [Sensei] : terrain plat, initiative Iwa
        [Groupe] [Iwa] : action 1 : je vais au cac
        [Groupe] [Iwa] : action 2 : je frappe
        [Groupe] [Ren] : aïe
        [Groupe] [Iwa] : action 3 : je frappe
        [Groupe] [Iwa] : action 4 : je frappe
        [Groupe] [Ren] : action 1 : parade
    """
    (only,) = fights_of(chat, "zanki", campaign())
    assert [(f.rule, f.actor, f.at.line) for f in only.findings] == [("pa-overspend", "Iwa", 6)]
    assert [step.after[0].pa for step in only.steps if step.actor == "Iwa"][1:] == [2, 1, 0, 0]


@pytest.mark.parametrize(
    "summary",
    [
        "[b]1)[/b] tir\n[b]2)[/b] tir\n[color=red]3)[/color] esquive\n4) parade",
        "1 ➤ tir\n2 ➤ tir\n3 ➤ esquive\n4 ➤ parade",
        "En somme : 1 tir, 2 tir, 3 esquive, 4 AD.",
        "En bref : un tir, un autre, une esquive, puis une parade.",
    ],
)
def test_other_marks_and_headings_number_a_summary(summary):
    assert verdicts(("Iwa", summary)) == ["pa-overspend Iwa"]


def test_a_tables_heading_and_its_word_for_a_reserve_are_learnt():
    first = ("Iwa", "Au menu : deux tirs et un PA au frigo.")
    second = ("Ren", "Au menu : une parade et un PA au frigo.")
    four = ("Ren", "Au menu : quatre parades.")
    assert verdicts(first, second, four) == []
    assert verdicts(first, ("Ren", "Au menu : une parade."), "Tour 2.", four) == [
        "pa-overspend Ren"
    ]


def test_an_unknown_action_may_have_been_a_reserve():
    four = acts("Iwa", *[THROW] * 4)
    assert verdicts(acts("Iwa", THROW, "cagnotte"), REN, REN, four) == ["?pa-overspend Iwa"]
    assert verdicts(acts("Iwa", THROW, "parade"), REN, REN, four) == ["pa-overspend Iwa"]


def test_actions_told_in_a_posts_last_line_give_a_doubt():
    told = "Elle frissonna longuement.\nJe tire trois flèches et je pare."
    assert verdicts(("Iwa", told), REN) == ["?pa-overspend Iwa"]
