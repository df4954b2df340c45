"""How a table tells its system, and where its duels begin."""

from pathlib import Path

import pytest
from support import fights_of, findings_of

from sel_audit.cli import main
from sel_audit.events import Severity

SAMPLE = Path(__file__).parents[3] / "sample_logs" / "duel_lavoir.txt"


def blow(attacker, defender, attack, defence, faces=20):
    rolls = f"{attacker} obtient un {attack} (1-{faces}).\n"
    rolls += f"{defender} obtient un {defence} (1-{faces}).\n"
    return f"[Groupe] {attacker} : j'attaque\n{rolls}"


def stated(words, faces=20):
    log = (
        f"[Groupe] Ana : {words}\n"
        + blow("Ana", "Bob", 3, 2, faces)
        + blow("Bob", "Ana", 3, 2, faces)
    )
    (fight,) = fights_of(log, "duel")
    acts = fight.transcript.of_kind("system", "sheet")
    return {
        " ".join(filter(None, (a.actor, role))): v for a in acts for role, v in a.figures.items()
    }


@pytest.mark.parametrize(
    ("words", "terms"),
    [
        ("rand 20 en opposition", {"die": 20, "resolution": "opposed"}),
        ("d20, ça touche à partir de 12", {"die": 20, "threshold": 12, "resolution": "threshold"}),
        ("il faut faire plus de 10", {"threshold": 11, "resolution": "threshold"}),
        ("11 ou plus pour toucher", {"threshold": 11, "resolution": "threshold"}),
        ("en cas d'égalité, l'attaquant gagne", {"tie": "attacker"}),
        ("égalité = on relance", {"tie": "reroll"}),
        ("10 pv chacun, 2 par touche", {"hp": 10, "damage": 2}),
        ("on a 5 points de vie et chaque coup en retire un", {"hp": 5, "damage": 1}),
        ("d20 contre d20, 5 la touche", {"die": 20, "resolution": "opposed", "damage": 5}),
        ("une touche = 1 pv", {"damage": 1}),
        ("crit sur 19+, 4 dégâts", {"critical": 19, "critical_damage": 4}),
        ("2 dégâts, 3 sur un 20 naturel", {"damage": 2, "critical": 20, "critical_damage": 3}),
        ("2 dégâts, un 20 nat fait double", {"damage": 2, "critical": 20, "critical_damage": 4}),
        ("sans critique", {"critical": 0}),
        ("moi +2 en attaque, Bob +1 en def", {"Ana attack": 2, "Bob defence": 1}),
        ("Bob : attaque +3, défense -1", {"Bob attack": 3, "Bob defence": -1}),
        ("j'ai 6 pv et Bob 4 pv", {"Ana hp": 6, "Bob hp": 4}),
        ("le premier à 3 touches gagne", {"hp": 3, "damage": 1}),
        ("1 dégât, 2 sur un 20", {"damage": 1, "critical": 20, "critical_damage": 2}),
        ("Ana 6 pv, Bob 4", {"Ana hp": 6, "Bob hp": 4}),
        ("le + haut gagne", {"resolution": "opposed"}),
        ("Six points de vie, deux par blessure.", {"hp": 6, "damage": 2}),
        ("un coup = -1, 18 et + = -2", {"damage": 1, "critical": 18, "critical_damage": 2}),
        ("3 par coup, 5 à partir de 19", {"damage": 3, "critical": 19, "critical_damage": 5}),
        ("Critique : 19-20, 4 dégâts.", {"critical": 19, "critical_damage": 4}),
        ("de 1 à 9 c'est raté", {"threshold": 10, "resolution": "threshold"}),
        ("d20 + bonus contre 12", {"die": 20, "threshold": 12, "resolution": "threshold"}),
        ("il faut égaler le défenseur", {"resolution": "opposed", "tie": "attacker"}),
        ("égalité = pas touché", {"tie": "defender"}),
        ("1 pv par touche, 2 pv sur un 20", {"damage": 1, "critical": 20, "critical_damage": 2}),
        ("la défense doit égaler l'attaque", {"resolution": "opposed", "tie": "defender"}),
        ("au moins 12 sur 20", {"die": 20, "threshold": 12, "resolution": "threshold"}),
        ("tout le monde commence à 5 pv", {"hp": 5}),
        ("Bob a un malus de 1 en défense", {"Bob defence": -1}),
        ("j'ai pris 2 coups de soleil", {}),
        ("Vous avez 5 PV", {"hp": 5}),
        ("j'ajoute un point à mes attaques", {"Ana attack": 1}),
        ("+2 attaque +1 def", {"Ana attack": 2, "Ana defence": 1}),
        ("mise de 50 po, 2 contre 1, une attaque par tour", {}),
    ],
)
def test_a_table_tells_its_system(words, terms):
    assert stated(words) == terms


SYSTEM = "[Groupe] Ana : d20 opposé, 5 pv chacun, 1 par touche\n"
EVEN = SYSTEM + blow("Ana", "Bob", 15, 2) + blow("Bob", "Ana", 2, 15) + blow("Ana", "Bob", 15, 2)


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("esquive réussie", ["wrong-outcome"]),
        ("esquive loupée", []),
        ("je perds 0 pv", ["wrong-damage"]),
        ("j'ai perdu 2 pv", []),
        ("mon chat a 9 vies", []),
        ("raté presque", []),
        ("4 pv pardon 3", []),
        ("raté, enfin 3 pv", []),
        ("sept et deux font 19", []),
        ("2 et 2 font 16", ["wrong-outcome"]),
    ],
)
def test_what_is_said_after_a_second_hit(words, found):
    (fight,) = fights_of(f"{EVEN}[Groupe] Bob : {words}\n", "duel")
    assert [f.rule for f in fight.findings if f.severity is not Severity.NOTE] == found


def test_a_table_s_own_word_for_hit_points_is_learnt():
    log = SYSTEM.replace("pv", "chopes") + blow("Ana", "Bob", 15, 2) + "[Groupe] Bob : 4 chopes\n"
    log += blow("Bob", "Ana", 2, 15) + blow("Ana", "Bob", 15, 2) + "[Groupe] Bob : 4 chopes\n"
    assert findings_of(log, "duel") == [("wrong-damage", "Bob")]


def test_a_referee_s_story_gives_the_next_die_its_target():
    log = "[Groupe] Maud : j'arbitre. d20, 10 ou plus, 3 pv, 1 par touche\n"
    for words, roller in [
        ("Ana lève sa masse sur Bob.", "Ana"),
        ("L'épaule craque, Bob à 2. Il crache une ombre sur Cyd.", "Bob"),
        ("Cyd blêmit, 2 PV. Elle se jette sur Ana.", "Cyd"),
    ]:
        log += f"[Groupe] Maud : {words}\n{roller} obtient un 15 (1-20).\n"
    (fight,) = fights_of(log, "duel")
    assert [step.target for step in fight.steps] == ["Bob", "Cyd", "Ana"]
    assert fight.findings == ()


def test_the_sample_has_its_two_faults():
    found = findings_of(SAMPLE.read_text(encoding="utf-8"), "duel")
    assert found == [("wrong-damage", "Gaubert"), ("extra-action", "Gaubert")]


def test_a_rematch_starts_afresh_under_the_same_system():
    first = "[Groupe] Ana : d20 opposé, 1 pv chacun, 1 dégât\n" + blow("Bob", "Ana", 2, 9)
    first += blow("Ana", "Bob", 15, 2)
    second = blow("Bob", "Ana", 15, 2)
    assert findings_of(first + second, "duel") == [("acts-while-out", "Bob")]
    fights = fights_of(
        first + "[Groupe] Bob : revanche !\n" + second + "[Groupe] Ana : 0 pv", "duel"
    )
    assert [(fight.winner, fight.findings) for fight in fights] == [("Ana", ()), ("Bob", ())]


@pytest.mark.parametrize("rules", ["on joue sans PA, le plus haut gagne", "1 dégât par touche"])
def test_a_log_with_no_action_points_is_pointed_to_the_duel(rules, tmp_path, capsys):
    log = f"[Groupe] Ana : {rules}\n" + 2 * (
        blow("Ana", "Bob", 60, 20, 100) + blow("Bob", "Ana", 30, 50, 100)
    )
    (tmp_path / "log.txt").write_text(log, encoding="utf-8")
    main(["audit", str(tmp_path / "log.txt"), "--lang", "en"])
    assert "Try --rules duel" in capsys.readouterr().err


def test_a_table_that_has_no_action_points_is_not_judged_by_them():
    fight = blow("Ana", "Bob", 99, 20, 100) + 2 * blow("Bob", "Ana", 30, 20, 100)
    assert findings_of(fight)
    assert fights_of("[Groupe] Ana : pas de PA ici\n" + fight) == []
