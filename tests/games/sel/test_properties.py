"""What must hold for any fight. Every case comes from a seed."""

import os
import subprocess
import sys
import tomllib
from importlib.resources import files
from itertools import count, islice
from random import Random

import pytest
from games.sel.generator import CAMPAIGN, FAULTS, NAMES, Table
from games.sel.notation import DUEL, check, logged, pasted, render, replay, verdicts
from support import fights_of

CHATTER = [
    "{}: haha",
    "{}: deux minutes, on sonne à la porte",
    "{}: la charge coûte combien déjà ?",
    "{}: si j'avais su je serais resté en posture de tir",
    "{}: au prochain tour je me repose",
    "{}@Guilde: quelqu'un pour un donjon demain ?",
    "*{} essuie son front.",
    "Zoé: allez, frappe plus fort !",
    "Zoé: 20 po sur le plus petit",
    "Zoé@2. Commerce: vends 40 potions, 15 pa pièce",
]


def faulty_fights(fault):
    scripts = (Table(seed, fault).play() for seed in count())
    return (script for script in scripts if "[!" in script)


def outcome(fight):
    findings = [verdict[1:] for verdict in verdicts(fight)]
    return findings, fight.rounds, sorted((f.name, f.pa, f.fatigue) for f in fight.fighters)


@pytest.mark.parametrize("seed", range(50))
def test_a_legal_fight_gives_no_violation(seed):
    style = logged if seed % 2 else pasted
    fight = check(Table(seed).play(), CAMPAIGN, opening="", style=style, doubts=False)
    assert fight.rolls_explained == len(fight.rolls)


@pytest.mark.parametrize("rank", range(6))
@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found_once_at_its_line(fault, rank):
    script = next(islice(faulty_fights(fault), rank, None))
    check(script, CAMPAIGN, opening="", doubts=False)


@pytest.mark.parametrize("seed", range(20))
def test_chatter_changes_nothing(seed):
    random = Random(seed)
    table = Table(seed, random.choice([None, *FAULTS]))
    quiet = replay(table.play(), CAMPAIGN, opening="")
    for talk in random.choices(CHATTER, k=8):
        speaker = random.choice(table.fighters).name
        table.entries.insert(random.randrange(len(table.entries)), talk.format(speaker))
    noisy = replay("\n".join(table.entries), CAMPAIGN, opening="")
    assert outcome(noisy) == outcome(quiet)


def test_the_same_log_gives_the_same_bytes_whatever_the_hash_seed(tmp_path):
    evening = "\nwait 180\n".join(next(faulty_fights(fault)) for fault in FAULTS)
    (tmp_path / "soir.txt").write_text(render(evening, logged), encoding="utf-8")
    (tmp_path / "campaign.toml").write_text(CAMPAIGN, encoding="utf-8")
    command = [sys.executable, "-m", "sel_audit", "audit", "soir.txt", "--format", "json"]
    first, second = (
        subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True
        )
        for seed in ("1", "2")
    )
    assert first.returncode == 1
    assert first.stdout == second.stdout


@pytest.fixture(scope="module")
def rule_words():
    """Every phrase that the SEL knows, with its first spelling for each word."""
    kinds = tomllib.loads((files("sel_audit.games.sel") / "words.toml").read_text("utf-8"))
    return [
        [" ".join(word.split("|")[0].strip("=*") for word in phrase.split()) for phrase in phrases]
        for phrases in kinds.values()
    ]


def soup(random, rule_words):
    def token():
        number = random.choice([0, 1, 2, 3, 6, 20, 40, 100, 999999])
        loose = [f"{number}", f"-{number}", f"+{number}", f"{number} pa", f"{number} pv"]
        loose += [f"{number} m", f"{number} s", f"tour {number}", "je", ",", "=", "?", *NAMES]
        return random.choice(random.choice(rule_words) if random.random() < 0.6 else loose)

    for _ in range(60):
        speaker = random.choice(["Ana", "Bob", "Maud", NAMES[0]])
        faces = random.choice([100, 100, 100, 6, 6, 20, 1, 1000])
        if random.random() < 0.4:
            yield f"{speaker} {random.choice([1, faces, random.randint(1, faces)])}/{faces}"
        else:
            yield f"{speaker}: {' '.join(token() for _ in range(random.randint(1, 5)))}"


@pytest.mark.parametrize("seed", range(25))
def test_no_soup_of_words_and_dice_breaks_the_replay(seed, rule_words):
    start = f"Maud: je suis MJ | {DUEL} | Ana: mêlée | Bob esquive"
    fights = fights_of(render("\n".join([start, *soup(Random(seed), rule_words)])))
    assert fights
    for fight in fights:
        assert all(fighter.pa is None or fighter.pa >= 0 for fighter in fight.fighters)
        texts = [step.reading for step in fight.steps] + [f.message for f in fight.findings]
        assert all(text.render("fr") and text.render("en") for text in texts)
